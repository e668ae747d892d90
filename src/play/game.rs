//! One game in progress, and the loop that plays it.

use super::Bot;
use crate::game::{BySeat, Choice, Choices, Objective, Position, Roll, Rules, Seat, Throws, Turn};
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

impl Outcome {
    /// A seat's share of what was played for. An unfinished game is even.
    pub fn share(&self, rules: &Rules, objective: Objective, seat: Seat) -> f64 {
        let light = match objective {
            Objective::Win => self.winner.map_or(0.5, |winner| f64::from(winner == Seat::Light)),
            Objective::Counters => 0.5 + f64::from(self.light_net) / f64::from(rules.counters()),
        };
        if seat == Seat::Light { light } else { 1.0 - light }
    }
}

/// A position with its dice and its bots' streams. It is restarted rather than rebuilt, because those are large.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    roll: Roll,
    choices: Choices,
    outcome: Outcome,
    max_rolls: u32,
    throws: BySeat<Throws>,
    gambles: BySeat<Rng>,
    minds: BySeat<Rng>,
}

impl Game {
    pub fn new(rules: &Rules, max_rolls: u32) -> Self {
        let streams = || BySeat::from_fn(|_| Rng::new(0));
        Self {
            position: rules.start(),
            roll: Roll::thrown(0),
            choices: Choices::default(),
            outcome: Outcome::default(),
            max_rolls,
            throws: BySeat::from_fn(|_| Throws::unkeyed()),
            gambles: streams(),
            minds: streams(),
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, rules: &Rules, key: Key, position: &Position) {
        (self.position, self.outcome) = (*position, Outcome::default());
        Throws::restart(self.throws.0.each_mut(), key, &rules.cup);
        if rules.setup.gamble.is_some() {
            Rng::restart_both(self.gambles.0.each_mut(), key, Purpose::Gamble);
        }
        Rng::restart_both(self.minds.0.each_mut(), key, Purpose::Bot);
    }

    /// Plays from the start to the end. `watch` sees every turn, forced ones too, with the choice about to be played.
    #[inline(always)]
    pub fn play<B: Bot>(
        &mut self,
        rules: &Rules,
        key: Key,
        bots: &mut BySeat<B>,
        mut watch: impl FnMut(&Turn<'_>, Choice),
    ) -> Outcome {
        self.restart(rules, key, &rules.start());
        Seat::BOTH.into_iter().for_each(|seat| bots[seat].begin(rules, seat));
        while !self.has_ended() {
            self.throw(rules);
            loop {
                let seat = self.position.mover;
                let choice = if self.choices.is_forced() {
                    Some(self.choices.first())
                } else {
                    self.ask(rules, &mut bots[seat])
                };
                let Some(choice) = choice else { break };
                watch(&self.turn(rules), choice);
                if choice != Choice::GAMBLE {
                    self.apply(rules, choice);
                    break;
                }
                self.gamble(rules);
                self.find_choices(rules);
            }
        }
        self.outcome(rules)
    }

    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        self.position.over | (self.outcome.rolls == self.max_rolls)
    }

    /// The roll last thrown, until a choice is applied.
    #[inline(always)]
    pub fn turn<'a>(&'a self, rules: &'a Rules) -> Turn<'a> {
        Turn { rules, position: &self.position, roll: self.roll, choices: self.choices }
    }

    /// Throws the main dice.
    #[inline(always)]
    pub fn throw(&mut self, rules: &Rules) {
        self.outcome.rolls += 1;
        let roll = Roll::thrown(self.throws[self.position.mover].next(&rules.cup));
        (self.roll, self.choices) = (roll, rules.choices(&self.position, roll));
    }

    /// Throws the gamble die, and tells whether the new roll is above 0. [`Self::find_choices`] comes next.
    #[inline(always)]
    pub fn gamble(&mut self, rules: &Rules) -> bool {
        self.roll = rules.gambled(self.roll, self.gambles[self.position.mover].beats(rules.gamble_odds));
        self.roll.value() > 0
    }

    #[inline(always)]
    pub fn find_choices(&mut self, rules: &Rules) {
        self.choices = rules.choices(&self.position, Roll::converted(self.roll.value()));
    }

    /// The bot's choice, or `None` if it has forfeited the game.
    #[inline(always)]
    pub fn ask(&mut self, rules: &Rules, bot: &mut impl Bot) -> Option<Choice> {
        let turn = Turn { rules, position: &self.position, roll: self.roll, choices: self.choices };
        match bot.choose(&turn, &mut self.minds[self.position.mover]) {
            Ok(choice) if self.choices.contains(choice) => Some(choice),
            _ => {
                self.forfeit();
                None
            }
        }
    }

    /// Plays a move or a pass.
    #[inline(always)]
    pub fn apply(&mut self, rules: &Rules, choice: Choice) {
        self.outcome.captures += u32::from(rules.play(&mut self.position, self.roll, choice));
    }

    #[cold]
    fn forfeit(&mut self) {
        let position = &mut self.position;
        (position.mover, position.over, self.outcome.forfeit) = (position.mover.other(), true, true);
        position.purses[position.mover] += std::mem::take(&mut position.pot);
    }

    #[inline(always)]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        let light_net = if self.position.over { rules.net_counters(&self.position, Seat::Light) } else { 0 };
        Outcome { winner: self.position.winner(), light_net, ..self.outcome }
    }
}
