//! Working out a choice's features.

use fearless_simd::Simd;

use super::habit::{ByHabit, HABITS, Habit};
use crate::game::{
    Action, Choice, Choices, LandingsRoom, Position, Prospects, Roll, Rules, Seat, StepSet, Threat,
};

/// A held square hinders no more pursuers than this at a time.
const MOST_BLOCKED: u32 = 3;

/// A choice and what comes of it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub roll: Roll,
    pub choice: Choice,
    pub score: f64,
    /// The steps of the pieces that its roll can move.
    origins: StepSet,
    action: Action,
    after: Position,
    /// What the mover's next throw offers, and what the opponent's does.
    offers: [(Threat, Prospects); 2],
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

impl Wanted {
    /// Of a gamble or a reroll that is judged by its outcomes, what holds afterwards is left to those.
    #[inline(always)]
    pub fn by_outcomes(self, is_so: bool) -> Self {
        Self(if is_so { self.0 & !OF_POSITION } else { self.0 })
    }
}

/// Works out the choices of some rolls in one position, in room that grows as needed. Each step is a
/// loop of its own, so that the processor overlaps the work of several choices.
#[inline(always)]
pub fn examine<'a, S: Simd, const GENERAL: bool>(
    simd: S,
    rules: &Rules,
    position: &Position,
    rolls: &[(Roll, Choices)],
    wanted: Wanted,
    room: &'a mut Vec<Candidate>,
) -> &'a mut [Candidate] {
    let mut count = 0;
    for &(roll, choices) in rolls {
        let origins = rules.origins(position, roll, choices);
        for choice in choices.iter() {
            if count == room.len() {
                room.push(Candidate {
                    roll,
                    choice,
                    score: 0.0,
                    origins,
                    action: Action::Pass,
                    after: *position,
                    offers: Default::default(),
                });
            }
            let candidate = &mut room[count];
            (candidate.roll, candidate.choice, candidate.origins) = (roll, choice, origins);
            candidate.after = *position;
            candidate.action = rules.play_action::<GENERAL>(&mut candidate.after, roll, choice);
            count += 1;
        }
    }
    let candidates = &mut room[..count];
    for side in 0..2 {
        let seat = if side == 0 { position.mover() } else { position.mover().other() };
        let has_threat = wanted.has_any(THREATS[side]);
        let has_prospects = wanted.has_any(PROSPECTS[side]);
        for Candidate { after, offers, .. } in candidates.iter_mut() {
            offers[side] = Default::default();
            if (has_threat || has_prospects) && !after.is_over() {
                let room = &mut LandingsRoom::default();
                let landings = rules.landings::<S, GENERAL>(simd, after, seat, room);
                if has_threat {
                    offers[side].0 = landings.threat();
                }
                if has_prospects {
                    offers[side].1 = landings.prospects();
                }
            }
        }
    }
    candidates
}

impl Candidate {
    /// Reports each wanted feature in order, with its place in [`HABITS`].
    #[inline(always)]
    pub fn describe(
        &self,
        rules: &Rules,
        before: &Position,
        wanted: Wanted,
        report: impl FnMut(usize, f64),
    ) {
        let outlook = |action| Outlook { rules, before, candidate: self, action };
        // With two copies, that for a move need not ask for each habit what kind of action it has.
        match self.action {
            Action::Move(played) => outlook(Action::Move(played)).report(wanted, report),
            action => outlook(action).report(wanted, report),
        }
    }
}

struct Outlook<'a> {
    rules: &'a Rules,
    before: &'a Position,
    candidate: &'a Candidate,
    action: Action,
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
        let Self { rules, before, candidate, action } = *self;
        let Candidate { roll, choice, origins, ref after, .. } = *candidate;
        let [(threat, prospects), (danger, enemy_prospects)] = &candidate.offers;
        let seat = before.mover();
        let route = f64::from(rules.home_step(seat));
        let enemy_route = f64::from(rules.home_step(seat.other()));
        match (habit, action) {
            (Habit::Is(property), _) => property.holds(action).into(),
            (Habit::Risk, _) => danger.chance,
            (Habit::Threat, _) => threat.chance,
            (Habit::ThreatAgain, _) if after.mover() == seat => threat.chance,
            (Habit::AtRisk, _) => danger.steps / route,
            (Habit::LeadAtRisk, _) if danger.steps > 0.0 => {
                rules.lead(before, seat) * danger.steps / route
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
            (Habit::Tempo, Action::Pass | Action::Hold) => rules.holdings_gained(before, after),
            (Habit::Stall, Action::Pass) => 1.0,
            (Habit::Front, Action::Move(played)) => (origins.last() == Some(played.start())).into(),
            (Habit::Back, Action::Move(played)) => {
                (origins & StepSet::before(played.start())).is_empty().into()
            }
            (Habit::Start, Action::Move(played)) => f64::from(played.from) / route,
            (Habit::StartSquared, Action::Move(played)) => (f64::from(played.from) / route).powi(2),
            (Habit::Victim, Action::Move(played)) => {
                let square = StepSet::of(played.landing()).when(played.captures);
                f64::from(rules.leading_victim(before, seat, square)) / enemy_route
            }
            (Habit::Sent, Action::Move(played)) => {
                (f64::from(played.to) - f64::from(played.lands)) / route
            }
            (Habit::Tempo, Action::Move(played)) => {
                let steps = f64::from(rules.steps_gained(
                    before,
                    rules.roll_of(before, roll, choice),
                    &played,
                ));
                let holdings = rules.holdings_gained(before, after);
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
