//! The game loop.

use super::Bot;
use crate::game::{BySeat, Choice, Choices, Position, Roll, Rules, Seat, Throws, Turn};
use crate::rng::{Key, Purpose, Rng};

pub const DEFAULT_MAX_ROLLS: u32 = 100_000;

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// None if it was stopped at the cap on rolls.
    pub winner: Option<Seat>,
    /// The loser's bot faulted.
    pub forfeit: bool,
    pub rolls: u32,
    pub captures: u32,
    /// Counters that light won. An unfinished game is void.
    pub light_net: i32,
}

/// Sees every turn of a game, forced ones too, before it is played.
pub trait Observer {
    fn see(&mut self, turn: &Turn<'_>, choice: Choice);
}

impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: &Turn<'_>, _: Choice) {}
}

/// A game in progress, with its dice. It is restarted rather than rebuilt, because its streams are large.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    rules: &'a Rules,
    max_rolls: u32,
    position: Position,
    throws: BySeat<Throws>,
    gambles: BySeat<Rng>,
    minds: BySeat<Rng>,
    /// What the gamble die has just given.
    converted: Option<Roll>,
    outcome: Outcome,
}

/// A roll with more than one choice, waiting for a bot.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    roll: Roll,
    choices: Choices,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, max_rolls: u32) -> Self {
        let streams = || BySeat::from_fn(|_| Rng::new(0));
        let (position, throws) = (rules.start(), Throws::unkeyed());
        Self {
            rules,
            max_rolls,
            position,
            throws,
            gambles: streams(),
            minds: streams(),
            converted: None,
            outcome: Outcome::default(),
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, key: Key, position: &Position) {
        (self.position, self.converted, self.outcome) = (*position, None, Outcome::default());
        Throws::restart(&mut self.throws, key);
        if self.rules.setup.gamble.is_some() {
            Rng::restart_both(self.gambles.0.each_mut(), key, Purpose::Gamble);
        }
        Seat::BOTH.into_iter().for_each(|seat| self.minds[seat].restart(key, Purpose::Bot, seat as usize));
    }

    /// Plays from the start to the end.
    #[inline(always)]
    pub fn play<B: Bot>(&mut self, key: Key, bots: &mut BySeat<B>, observer: &mut impl Observer) -> Outcome {
        self.restart(key, &self.rules.start());
        Seat::BOTH.into_iter().for_each(|seat| bots[seat].begin(self.rules, seat));
        self.finish(bots, observer)
    }

    /// Plays from where the game stands to the end.
    #[inline(always)]
    pub fn finish<B: Bot>(&mut self, bots: &mut BySeat<B>, observer: &mut impl Observer) -> Outcome {
        while let Some(decision) = self.advance(observer) {
            self.decide(decision, &mut bots[self.position.mover], observer);
        }
        self.outcome()
    }

    /// Throws and plays forced turns until a side has a choice. `None` when the game has ended.
    #[inline(always)]
    pub fn advance(&mut self, observer: &mut impl Observer) -> Option<Decision> {
        loop {
            let roll = match self.converted.take() {
                Some(roll) => roll,
                None if self.position.over || self.outcome.rolls == self.max_rolls => return None,
                None => {
                    self.outcome.rolls += 1;
                    Roll::thrown(self.throws[self.position.mover].next(&self.rules.cup))
                }
            };
            let decision = Decision { roll, choices: self.rules.choices(&self.position, roll) };
            if !decision.choices.is_forced() {
                return Some(decision);
            }
            self.apply(decision, decision.choices.first(), observer);
        }
    }

    #[inline(always)]
    pub fn turn(&self, Decision { roll, choices }: Decision) -> Turn<'_> {
        Turn { rules: self.rules, position: &self.position, roll, choices }
    }

    /// Asks the mover's bot, and plays its answer.
    #[inline(always)]
    pub fn decide(&mut self, decision: Decision, bot: &mut impl Bot, observer: &mut impl Observer) {
        let turn = Turn { rules: self.rules, position: &self.position, roll: decision.roll, choices: decision.choices };
        match bot.choose(&turn, &mut self.minds[self.position.mover]) {
            Ok(choice) if decision.choices.contains(choice) => self.apply(decision, choice, observer),
            _ => self.forfeit(),
        }
    }

    #[inline(always)]
    fn apply(&mut self, decision: Decision, choice: Choice, observer: &mut impl Observer) {
        observer.see(&self.turn(decision), choice);
        if choice == Choice::GAMBLE {
            let yes = self.gambles[self.position.mover].beats(self.rules.gamble_odds);
            self.converted = Some(self.rules.gambled(decision.roll, yes));
        } else {
            self.outcome.captures += u32::from(self.rules.play(&mut self.position, decision.roll, choice));
        }
    }

    #[cold]
    fn forfeit(&mut self) {
        let position = &mut self.position;
        (position.mover, position.over, self.outcome.forfeit) = (position.mover.other(), true, true);
        position.purses[position.mover] += std::mem::take(&mut position.pot);
    }

    #[inline(always)]
    pub fn outcome(&self) -> Outcome {
        let light_net = if self.position.over { self.rules.net_counters(&self.position, Seat::Light) } else { 0 };
        Outcome { winner: self.position.winner(), light_net, ..self.outcome }
    }
}
