//! A game that a program steps through with whole numbers, as learning agents and searches do.

use super::game::SeatDice;
use super::{DEFAULT_MAX_ROLLS, GameState, Next};
use crate::error::{Error, Result};
use crate::game::{Choice, Objective, Position, Roll, Rules, Seat, Turn};
use crate::rng::Key;
use crate::variant::Variant;

/// One game, a step at a time. A copy goes on from the same place with the same dice.
///
/// An *action* is a choice's number, below [`Self::ACTIONS`]. For pieces with no names, a move's number
/// is the step that it leaves, plus 64 if it goes backward. With a hand or an optional ride, moves are
/// numbered by roll and then by piece, from the lowest of each.
///
/// ```
/// use urlab::{Stepper, Variant};
///
/// let mut game = Stepper::new(&Variant::load("tablet")?, 7);
/// while game.advance().is_some() {
///     let first_legal = game.mask().iter().position(|&is_legal| is_legal).unwrap();
///     game.act(first_legal)?;
/// }
/// assert!(game.position().winner().is_some());
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stepper {
    variant: Variant,
    state: GameState,
    dice: SeatDice,
}

impl Stepper {
    /// The length of a mask, under any rules.
    pub const ACTIONS: usize = 128;

    /// A game at its start. It has the dice of a [`Game`](crate::Game) with this seed, and ends
    /// unfinished after 100,000 rolls.
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let mut dice = SeatDice::new();
        dice.restart(variant.rules(), Key::new(seed, &["game"]));
        let state = GameState::new(variant.rules().start(), DEFAULT_MAX_ROLLS);
        Self { variant: variant.clone(), state, dice }
    }

    /// Starts again on other dice.
    #[inline]
    pub(crate) fn restart(&mut self, key: Key) {
        self.dice.restart(self.variant.rules(), key);
        self.state.restart(&self.variant.rules().start());
    }

    /// What a side has won: 1 or -1 for the game, or else counters. It is 0 until there is a winner.
    pub fn reward(&self, seat: Seat, objective: Objective) -> f64 {
        match self.position().winner() {
            None => 0.0,
            Some(_) if objective.under(self.rules()) == Objective::Counters => {
                self.rules().net_counters(self.position(), seat).into()
            }
            Some(winner) => {
                if winner == seat {
                    1.0
                } else {
                    -1.0
                }
            }
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    /// Where the pieces are.
    pub fn position(&self) -> &Position {
        self.state.position()
    }

    /// What the game needs next.
    pub fn next(&self) -> Next {
        self.state.next()
    }

    /// The roll that waits to be played, if one does.
    pub fn turn(&self) -> Option<Turn<'_>> {
        matches!(self.next(), Next::Choice(_)).then(|| self.state.turn(self.rules()))
    }

    /// Makes every throw and every forced choice until a side has a real choice, and returns that
    /// side. `None` at the end.
    pub fn advance(&mut self) -> Option<Seat> {
        let rules = self.variant.rules();
        while self.state.advance(rules, &mut self.dice) {
            let turn = self.state.turn(rules);
            if !turn.choices().is_forced() {
                return Some(turn.seat());
            }
            self.state.play(rules, turn.choices().first());
        }
        None
    }

    /// Makes the throw that is due come out as this one of its [outcomes](Rules::outcomes).
    ///
    /// # Errors
    /// If no throw is due, or it cannot give this roll.
    pub fn throw(&mut self, roll: Roll) -> Result<()> {
        let rules = self.variant.rules();
        match self.next() {
            Next::Throw(_, throw)
                if rules.outcomes(self.position(), throw).any(|(own, _)| own == roll) =>
            {
                self.state.give(rules, roll);
                Ok(())
            }
            _ => Err(Error::input(format!("no throw that can give {} is due", roll.value()))),
        }
    }

    /// Whether each action is legal now. None is unless a choice is due.
    pub fn mask(&self) -> [bool; Self::ACTIONS] {
        let mut mask = [false; Self::ACTIONS];
        for choice in self.turn().into_iter().flat_map(|turn| turn.choices().iter()) {
            mask[choice.number()] = true;
        }
        mask
    }

    /// Makes the choice with this number.
    ///
    /// # Errors
    /// If it is not legal now.
    pub fn act(&mut self, action: usize) -> Result<()> {
        let choice = self.turn().and_then(|turn| turn.choice(action));
        let choice =
            choice.ok_or_else(|| Error::input(format!("action {action} is not legal now")))?;
        self.state.play(self.variant.rules(), choice);
        Ok(())
    }
}

impl Turn<'_> {
    /// The choice with this [number](Choice::number), if it is legal.
    #[inline]
    pub fn choice(&self, action: usize) -> Option<Choice> {
        let choice = (action < Stepper::ACTIONS).then(|| Choice::from_code(action as u8));
        choice.filter(|&choice| self.choices().contains(choice))
    }
}
