//! Working out a choice's features.

use super::habit::{ByHabit, HABITS, Habit};
use crate::game::{Action, Choice, Position, Prospects, Seat, StepSet, Threat, Turn};

/// A held square hinders no more pursuers than this at a time.
const MOST_BLOCKED: u32 = 3;

/// A turn, with what all its choices are measured against.
pub struct Scene<'a> {
    turn: Turn<'a>,
    /// The steps of the most and the least advanced piece that can move.
    front: Option<u8>,
    back: Option<u8>,
}

/// The features that are wanted, as a bit for each place in [`HABITS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wanted(u64);

impl Wanted {
    pub const ALL: Self = Self(u64::MAX);

    /// Those that have a weight.
    pub fn by(weights: &ByHabit) -> Self {
        Self(weights.iter().rev().fold(0, |bits, &weight| bits << 1 | u64::from(weight != 0.0)))
    }

    #[inline(always)]
    fn has(self, place: usize) -> bool {
        self.0 >> place & 1 != 0
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(turn: Turn<'a>) -> Self {
        let mut front = None;
        let mut back = u8::MAX;
        for choice in turn.choices().iter() {
            let origin = turn.rules().origin(turn.position(), turn.roll(), choice);
            front = front.max(origin);
            back = back.min(origin.unwrap_or(u8::MAX));
        }
        Self { turn, front, back: front.map(|_| back) }
    }

    /// Reports each wanted feature of a choice in order, with its place in [`HABITS`]. Of a gamble or
    /// a reroll that is judged by its `outcomes`, what holds afterwards is left to those.
    #[inline(always)]
    pub fn describe(
        &self,
        choice: Choice,
        by_outcomes: bool,
        wanted: Wanted,
        mut report: impl FnMut(usize, f64),
    ) {
        let Self { turn, .. } = self;
        let after = turn.rules().after(turn.position(), turn.roll(), choice);
        let mut outlook = Outlook {
            scene: self,
            choice,
            action: turn.rules().action(turn.position(), turn.roll(), choice),
            after: &after,
            danger: None,
            threat: None,
            prospects: None,
        };
        // A loop would leave the kind of each habit to be tested while the bot plays.
        macro_rules! report_each {
            ($($place:literal)*) => {
                const _: () = assert!([$($place),*].len() == HABITS.len());
                $(if wanted.has($place) && !(by_outcomes && HABITS[$place].is_of_position()) {
                    report($place, outlook.value(HABITS[$place]));
                })*
            };
        }
        report_each!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34
        );
    }
}

impl Habit {
    /// Whether it describes the position that a choice leaves, and not the choice itself.
    #[inline(always)]
    fn is_of_position(self) -> bool {
        use Habit::*;
        matches!(
            self,
            Risk | Threat
                | ThreatAgain
                | AtRisk
                | LeadAtRisk
                | Prey
                | Exposed
                | Chased
                | Chasing
                | Blocking
                | Reserve
                | ExtraChance
                | EnemyExtraChance
                | Stuck
        )
    }
}

/// A choice and what comes of it. What several features share is worked out for the first of them.
struct Outlook<'a> {
    scene: &'a Scene<'a>,
    choice: Choice,
    action: Action,
    after: &'a Position,
    danger: Option<Threat>,
    threat: Option<Threat>,
    prospects: Option<Prospects>,
}

impl Outlook<'_> {
    #[inline(always)]
    fn value(&mut self, habit: Habit) -> f64 {
        let Self { scene: &Scene { turn, front, back }, choice, action, after, .. } = *self;
        let rules = turn.rules();
        let seat = turn.seat();
        let route = |seat: Seat| f64::from(rules.home_step(seat));
        let chased = |seat: Seat| {
            let exposed = rules.exposed_pieces(after, seat).iter();
            exposed.filter(|&step| rules.pursuers(after, seat, step) > 0).count() as f64
        };
        match (habit, action) {
            (Habit::Is(property), _) => property.holds(action).into(),
            (Habit::Risk, _) => self.danger().chance,
            (Habit::Threat, _) => self.threat().chance,
            (Habit::ThreatAgain, _) if after.mover() == seat => self.threat().chance,
            (Habit::AtRisk, _) => self.danger().steps / route(seat),
            (Habit::LeadAtRisk, _) if self.danger().steps > 0.0 => {
                rules.lead(turn.position(), seat) * self.danger().steps / route(seat)
            }
            (Habit::Prey, _) => self.threat().steps / route(seat.other()),
            (Habit::Exposed, _) => rules.exposed_pieces(after, seat).len().into(),
            (Habit::Chased, _) => chased(seat),
            (Habit::Chasing, _) => chased(seat.other()),
            (Habit::Blocking, _) => {
                let held = after.side(seat).occupied() & rules.track(seat).strongholds();
                let blocked = |step| rules.pursuers(after, seat, step).min(MOST_BLOCKED);
                f64::from(held.iter().map(blocked).sum::<u32>()) / f64::from(MOST_BLOCKED)
            }
            (Habit::Reserve, _) => (after.waiting(seat) > 0).into(),
            (Habit::ExtraChance, _) => self.prospects().extra_roll,
            (Habit::EnemyExtraChance, _) => rules.prospects(after, seat.other()).extra_roll,
            (Habit::Stuck, _) => self.prospects().stuck,
            (Habit::Rescue, Action::Reroll) => front.is_none().into(),
            (Habit::Tempo, Action::Reroll) => -1.0,
            (Habit::Tempo, Action::Pass | Action::Hold) => {
                rules.holdings_gained(turn.position(), after)
            }
            (Habit::Stall, Action::Pass) => 1.0,
            (Habit::Front, Action::Move(played)) => (Some(played.from) == front).into(),
            (Habit::Back, Action::Move(played)) => (Some(played.from) == back).into(),
            (Habit::Start, Action::Move(played)) => f64::from(played.from) / route(seat),
            (Habit::StartSquared, Action::Move(played)) => {
                (f64::from(played.from) / route(seat)).powi(2)
            }
            (Habit::Victim, Action::Move(played)) => {
                let square = StepSet::of(played.landing()).when(played.captures);
                f64::from(rules.leading_victim(turn.position(), seat, square)) / route(seat.other())
            }
            (Habit::Sent, Action::Move(played)) if played.to != played.lands => {
                (f64::from(played.to) - f64::from(played.lands)) / route(seat)
            }
            (Habit::Tempo, Action::Move(played)) => {
                let steps =
                    f64::from(rules.steps_gained(turn.position(), turn.roll_of(choice), &played));
                let holdings = rules.holdings_gained(turn.position(), after);
                steps / rules.cup(seat).mean() - f64::from(played.misses_turn) + holdings
            }
            (Habit::Stall, Action::Move(played)) => (played.to <= played.from).into(),
            (Habit::Backward, Action::Move(_)) => choice.is_backward().into(),
            // The limit keeps the pot, which comes with the win, on the scale of the rest.
            (Habit::Counters, Action::Move(played)) if played.counters != 0 => {
                let stakes = f64::from(played.counters) / f64::from(rules.largest_stake().max(1));
                stakes.clamp(-1.0, 1.0)
            }
            _ => 0.0,
        }
    }

    #[inline(always)]
    fn danger(&mut self) -> Threat {
        let turn = &self.scene.turn;
        *self.danger.get_or_insert_with(|| turn.rules().threat(self.after, turn.seat().other()))
    }

    #[inline(always)]
    fn threat(&mut self) -> Threat {
        let turn = &self.scene.turn;
        *self.threat.get_or_insert_with(|| turn.rules().threat(self.after, turn.seat()))
    }

    #[inline(always)]
    fn prospects(&mut self) -> Prospects {
        let turn = &self.scene.turn;
        *self.prospects.get_or_insert_with(|| turn.rules().prospects(self.after, turn.seat()))
    }
}
