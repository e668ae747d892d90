//! Working out a choice's features.

use fearless_simd::Simd;

use super::habit::{ByHabit, HABITS, Habit};
use crate::game::{Action, Choice, Position, Prospects, Rules, Seat, StepSet, Threat, Turn};

/// A held square hinders no more pursuers than this at a time.
const MOST_BLOCKED: u32 = 3;

/// A turn, with what all its choices are measured against.
pub struct Scene<'a> {
    turn: Turn<'a>,
    /// The steps of the pieces that can move.
    origins: StepSet,
    /// The steps to home, for the mover and for the opponent.
    routes: [f64; 2],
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

    #[inline(always)]
    fn has_any(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }
}

/// The habits that match a pattern.
macro_rules! habits {
    ($pattern:pat) => {{
        use Habit::*;
        let mut bits = 0;
        let mut place = 0;
        while place < HABITS.len() {
            bits |= (matches!(HABITS[place], $pattern) as u64) << place;
            place += 1;
        }
        Wanted(bits)
    }};
}

/// The habits that rest on what the mover's next throw could do, and on what the opponent's could.
const THREATS: [Wanted; 2] =
    [habits!(Threat | ThreatAgain | Prey), habits!(Risk | AtRisk | LeadAtRisk)];
const PROSPECTS: [Wanted; 2] = [habits!(ExtraChance | Stuck), habits!(EnemyExtraChance)];
/// With those, the habits that describe the position that a choice leaves, and not the choice itself.
const OF_POSITION: u64 = habits!(Exposed | Chased | Chasing | Blocking | Reserve).0
    | THREATS[0].0
    | THREATS[1].0
    | PROSPECTS[0].0
    | PROSPECTS[1].0;

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(turn: Turn<'a>) -> Self {
        let rules = turn.rules();
        let routes =
            [rules.home_step(turn.seat()).into(), rules.home_step(turn.seat().other()).into()];
        Self { turn, origins: rules.origins(turn.position(), turn.roll(), turn.choices()), routes }
    }

    /// Reports each wanted feature of a choice in order, with its place in [`HABITS`]. Of a gamble or
    /// a reroll that is judged by its `outcomes`, what holds afterwards is left to those.
    #[inline(always)]
    pub fn describe<S: Simd, const GENERAL: bool>(
        &self,
        simd: S,
        choice: Choice,
        by_outcomes: bool,
        wanted: Wanted,
        report: impl FnMut(usize, f64),
    ) {
        let Self { turn, .. } = self;
        let wanted = Wanted(if by_outcomes { wanted.0 & !OF_POSITION } else { wanted.0 });
        let mut after = *turn.position();
        let action = turn.rules().play_action::<GENERAL>(&mut after, turn.roll(), choice);
        let own = self.next_throw::<S, GENERAL>(simd, &after, 0, wanted);
        let enemy = self.next_throw::<S, GENERAL>(simd, &after, 1, wanted);
        let outlook = |action| Outlook { scene: self, choice, action, after: &after, own, enemy };
        // With two copies, that for a move need not ask for each habit what kind of action it has.
        match action {
            Action::Move(played) => outlook(Action::Move(played)).report(wanted, report),
            _ => outlook(action).report(wanted, report),
        }
    }

    /// What is wanted of the next throw of the mover (side 0) or of the opponent (side 1).
    #[inline(always)]
    fn next_throw<S: Simd, const GENERAL: bool>(
        &self,
        simd: S,
        after: &Position,
        side: usize,
        wanted: Wanted,
    ) -> (Threat, Prospects) {
        let has_threat = wanted.has_any(THREATS[side]);
        let has_prospects = wanted.has_any(PROSPECTS[side]);
        let mut offers = <(Threat, Prospects)>::default();
        if (has_threat || has_prospects) && !after.is_over() {
            let seat = if side == 0 { self.turn.seat() } else { self.turn.seat().other() };
            let landings = self.turn.rules().landings::<S, GENERAL>(simd, after, seat);
            if has_threat {
                offers.0 = landings.threat();
            }
            if has_prospects {
                offers.1 = landings.prospects();
            }
        }
        offers
    }
}

/// A choice and what comes of it.
struct Outlook<'a> {
    scene: &'a Scene<'a>,
    choice: Choice,
    action: Action,
    after: &'a Position,
    own: (Threat, Prospects),
    enemy: (Threat, Prospects),
}

impl Outlook<'_> {
    #[inline(always)]
    fn report(&self, wanted: Wanted, mut report: impl FnMut(usize, f64)) {
        // A loop would leave the kind of each habit to be tested while the bot plays.
        macro_rules! report_each {
            ($($place:literal)*) => {
                const _: () = assert!([$($place),*].len() == HABITS.len());
                $(if wanted.has($place) {
                    report($place, self.value(HABITS[$place]));
                })*
            };
        }
        report_each!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34
        );
    }

    #[inline(always)]
    fn value(&self, habit: Habit) -> f64 {
        let Self {
            scene: &Scene { turn, origins, routes: [route, enemy_route] },
            choice,
            action,
            after,
            ..
        } = *self;
        let [(threat, prospects), (danger, enemy_prospects)] = [self.own, self.enemy];
        let rules = turn.rules();
        let seat = turn.seat();
        match (habit, action) {
            (Habit::Is(property), _) => property.holds(action).into(),
            (Habit::Risk, _) => danger.chance,
            (Habit::Threat, _) => threat.chance,
            (Habit::ThreatAgain, _) if after.mover() == seat => threat.chance,
            (Habit::AtRisk, _) => danger.steps / route,
            (Habit::LeadAtRisk, _) if danger.steps > 0.0 => {
                rules.lead(turn.position(), seat) * danger.steps / route
            }
            (Habit::Prey, _) => threat.steps / enemy_route,
            (Habit::Exposed, _) => rules.exposed_pieces(after, seat).len().into(),
            (Habit::Chased, _) => chased(rules, after, seat),
            (Habit::Chasing, _) => chased(rules, after, seat.other()),
            (Habit::Blocking, _) => blocking(rules, after, seat),
            (Habit::Reserve, _) => (after.waiting(seat) > 0).into(),
            (Habit::ExtraChance, _) => prospects.extra_roll,
            (Habit::EnemyExtraChance, _) => enemy_prospects.extra_roll,
            (Habit::Stuck, _) => prospects.stuck,
            (Habit::Rescue, Action::Reroll) => origins.is_empty().into(),
            (Habit::Tempo, Action::Reroll) => -1.0,
            (Habit::Tempo, Action::Pass | Action::Hold) => {
                rules.holdings_gained(turn.position(), after)
            }
            (Habit::Stall, Action::Pass) => 1.0,
            (Habit::Front, Action::Move(played)) => (origins.last() == Some(played.start())).into(),
            (Habit::Back, Action::Move(played)) => {
                (origins & StepSet::before(played.start())).is_empty().into()
            }
            (Habit::Start, Action::Move(played)) => f64::from(played.from) / route,
            (Habit::StartSquared, Action::Move(played)) => (f64::from(played.from) / route).powi(2),
            (Habit::Victim, Action::Move(played)) => {
                let square = StepSet::of(played.landing()).when(played.captures);
                f64::from(rules.leading_victim(turn.position(), seat, square)) / enemy_route
            }
            (Habit::Sent, Action::Move(played)) => {
                (f64::from(played.to) - f64::from(played.lands)) / route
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
            (Habit::Counters, Action::Move(played))
                if rules.has_betting() && played.counters != 0 =>
            {
                let stakes = f64::from(played.counters) / f64::from(rules.largest_stake().max(1));
                stakes.clamp(-1.0, 1.0)
            }
            _ => 0.0,
        }
    }
}

#[inline(never)]
fn chased(rules: &Rules, position: &Position, seat: Seat) -> f64 {
    let exposed = rules.exposed_pieces(position, seat).iter();
    exposed.filter(|&step| rules.pursuers(position, seat, step) > 0).count() as f64
}

#[inline(never)]
fn blocking(rules: &Rules, position: &Position, seat: Seat) -> f64 {
    let held = position.side(seat).occupied() & rules.track(seat).strongholds();
    let blocked = |step| rules.pursuers(position, seat, step).min(MOST_BLOCKED);
    f64::from(held.iter().map(blocked).sum::<u32>()) / f64::from(MOST_BLOCKED)
}
