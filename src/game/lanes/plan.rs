//! The rules' sets of steps, in the form that lanes use.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;

use super::house::{MAX_SENDS, PASS, REROLL};
use super::{Vector, look_up};
use crate::game::in_force::CatchUp;
use crate::game::track::Place;
use crate::game::{
    Backward, Blocked, BySeat, Captured, Demand, Exit, ROLLS, Rules, Seat, Step, StepSet, Track,
};

/// The longest route that fits. Sets are signed 32-bit numbers, so that an arithmetic shift right
/// fills in with the steps beyond home.
const MAX_HOME: Step = Step::new(31);
/// A longer route leaves no bit for the gamble, and is played as house rules are.
const MAX_PLAIN_HOME: Step = Step::new(29);

pub struct LaneRules<'a> {
    pub(super) rules: &'a Rules,
    pub(super) seats: BySeat<LaneTrack>,
    has_house_rules: bool,
    /// The bits of the choices that move nothing, under house rules.
    pub(super) idle: i32,
}

pub(super) struct LaneTrack {
    pub pieces: i32,
    pub board: i32,
    pub safe: i32,
    pub extra_roll: i32,
    /// The steps past home, if a piece may not reach them.
    pub overshoot: i32,
    pub rosettes: i32,
    /// All ones if a capture gives an extra roll.
    pub capture_extra_roll_mask: i32,
    pub named: Vec<Launch>,
    /// From this seat's steps to its other steps on the same squares.
    pub to_own_steps: StepMap,
    /// From this seat's steps to the opponent's steps on the same squares.
    pub to_enemy_steps: StepMap,
    /// Each roll above 0, with its weight.
    pub throws: Vec<(u32, i32)>,
    // Only house rules use the rest.
    pub longest_roll: u8,
    pub to_win: i32,
    pub enter_step: Option<u32>,
    /// How many pieces can stand on another.
    pub piles: usize,
    pub sources: ByRoll,
    /// Those of a side that has at least so many fewer pieces home.
    pub catch_up: Option<(i32, ByRoll)>,
    /// Each step that sends a piece on. It is empty where the scalar engine has to do that.
    pub sends: Vec<Send>,
    pub bounces: ByRoll,
    pub launches: ByRoll,
    /// The steps past home, if a piece bounces back from them.
    pub bounced: i32,
    /// Each step that a bounce can end on, with its distance from the step that the move aims at.
    pub mirror: Vec<(i32, u32)>,
}

/// A step that sends a piece on. Each step is a bit.
#[derive(Clone, Copy)]
pub(super) struct Send {
    pub step: i32,
    pub target: i32,
    pub stays: bool,
}

/// A set of steps for each roll, as a table for each of its bytes. A roll of 0 has none.
pub(super) struct ByRoll([[u8; ROLLS]; 4]);

impl ByRoll {
    fn new(sets: [StepSet; ROLLS]) -> Self {
        Self(std::array::from_fn(|byte| sets.map(|steps| lane_bits(steps).to_le_bytes()[byte])))
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, roll: Vector<S>) -> Vector<S> {
        let mut steps = Vector::<S>::splat(simd, 0);
        for (shift, table) in (0..32_u32).step_by(8).zip(&self.0) {
            steps |= look_up(simd, table, roll << shift);
        }
        steps
    }
}

/// The roll that launches a named piece, and the steps where it may.
pub(super) struct Launch {
    pub roll: i32,
    pub steps: i32,
}

/// A map between steps. It is stored as the steps that move by each distance, so that applying it
/// takes one shift for each distance.
pub(super) struct StepMap {
    pub has_no_shifts: bool,
    pub unmoved: i32,
    /// Each set of steps that moves, with its distance.
    pub forward: Vec<(i32, u32)>,
    pub backward: Vec<(i32, u32)>,
}

impl<'a> LaneRules<'a> {
    /// `None` where the rules need the scalar engine.
    pub fn new(rules: &'a Rules) -> Option<Self> {
        let longest_home = rules.tracks.0.iter().map(|track| track.home).max()?;
        let has_house_rules = rules.demands(Demand::HouseLanes) || longest_home > MAX_PLAIN_HOME;
        let fits = |track: &Track| {
            let excess = if track.exit == Exit::Bounce { longest_roll(track) - 1 } else { 0 };
            track.home.ahead(excess) <= MAX_HOME && track.cup.tickets() < i32::MAX as u32
        };
        let has_rerolls = rules.tracks.0.iter().any(|track| track.rerolls > 0);
        let catch_up_bounces = |rule: &CatchUp| {
            rule.tracks.0.iter().chain(&rules.tracks.0).any(|track| track.exit == Exit::Bounce)
        };
        let is_unknown = rules.demands(Demand::NoLanes)
            || has_rerolls && longest_home == MAX_HOME
            || rules.catch_up.as_deref().is_some_and(catch_up_bounces)
            || has_house_rules && has_extras(rules)
            || rules.has_stacks && rules.setup.captured != Captured::Waiting;
        let seats = || BySeat::from_fn(|seat| LaneTrack::new(rules, seat));
        (rules.tracks.0.iter().all(fits) && !is_unknown).then(|| Self {
            rules,
            seats: seats(),
            has_house_rules,
            idle: if has_rerolls { PASS | REROLL } else { PASS },
        })
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub fn has_extras(&self) -> bool {
        has_extras(self.rules)
    }

    #[inline(always)]
    pub fn has_house_rules(&self) -> bool {
        self.has_house_rules
    }

    /// Whether any square has two step numbers, for one seat or between the seats.
    pub fn has_shifts(&self) -> bool {
        let mut maps =
            self.seats.0.iter().flat_map(|track| [&track.to_own_steps, &track.to_enemy_steps]);
        maps.any(|map| !map.has_no_shifts)
    }

    #[inline(always)]
    pub fn has_rerolls(&self) -> bool {
        self.idle != PASS
    }

    /// Whether there are tokens, rides or a catch-up rule.
    pub fn has_twists(&self) -> bool {
        self.has_rerolls()
            || self.seats.0.iter().any(|track| !track.sends.is_empty() || track.catch_up.is_some())
    }

    pub fn has_backward_moves(&self) -> bool {
        self.rules.setup.backward != Backward::Never
    }

    #[inline(always)]
    pub fn has_gamble(&self) -> bool {
        self.rules.setup.gamble.is_some()
    }

    /// The most choices that one roll can give a seat.
    pub fn most_choices(&self, seat: Seat) -> u32 {
        let track = &self.rules.tracks[seat];
        let launches = track.launches.iter().map(|steps| steps.len()).max().unwrap_or(0).max(1);
        let backward = u32::from(track.pieces) * u32::from(self.has_backward_moves());
        let others = u32::from(self.has_gamble())
            + u32::from(self.rules.setup.pass)
            + u32::from(self.has_rerolls());
        u32::from(track.pieces) - 1 + launches + backward + others
    }
}

/// Whether there are named pieces, betting or a gamble.
fn has_extras(rules: &Rules) -> bool {
    rules.has_named() || rules.setup.gamble.is_some() || rules.has_betting()
}

fn longest_roll(track: &Track) -> u8 {
    track.cup.dice().weights().last().map_or(1, |(roll, _)| roll.max(1))
}

/// The low 32 steps of a set, as a lane holds them.
pub(super) fn lane_bits(steps: StepSet) -> i32 {
    steps.bits() as i32
}

impl LaneTrack {
    fn new(rules: &Rules, seat: Seat) -> Self {
        let track = &rules.tracks[seat];
        let setup = &rules.setup;
        // Otherwise two pieces can land on one step, or two choices lead to one position in many ways.
        let has_plain_sends = !rules.has_stacks
            && !setup.pass
            && setup.enter_step.is_none()
            && setup.blocked == Blocked::Stop
            && track.exit != Exit::Bounce
            && matches!(setup.backward, Backward::Never | Backward::WhenStuck)
            && track.sends.len() as usize <= MAX_SENDS;
        let sends = track.sends.when(has_plain_sends).iter().map(|step| Send {
            step: lane_bits(StepSet::of(step)),
            target: lane_bits(StepSet::of(track.place(step).target)),
            stays: track.stays.contains(step),
        });
        let named = rules.setup.piece.iter().take(track.pieces.into()).map(|piece| Launch {
            roll: piece.enter_roll.unwrap_or(0).into(),
            steps: lane_bits(track.launches[usize::from(piece.enter_roll.unwrap_or(0))]),
        });
        let past_home = !StepSet::before(track.home.ahead(1));
        let bounces = track.exit == Exit::Bounce;
        let mirror =
            (1..longest_roll(track).min(track.home.get())).filter(|_| bounces).map(|excess| {
                (lane_bits(StepSet::of(track.home.behind(excess))), 2 * u32::from(excess))
            });
        let throws = track.cup.dice().weights().filter(|&(roll, _)| roll > 0);
        Self {
            throws: throws.map(|(roll, weight)| (roll.into(), weight as i32)).collect(),
            longest_roll: longest_roll(track),
            to_win: track.to_win.into(),
            enter_step: rules.setup.enter_step.map(|step| u32::from(step).min(31)),
            piles: if rules.has_stacks { usize::from(track.pieces) - 1 } else { 0 },
            sources: ByRoll::new(track.sources),
            catch_up: rules
                .catch_up
                .as_ref()
                .map(|rule| (rule.by.into(), ByRoll::new(rule.tracks[seat].sources))),
            sends: sends.collect(),
            bounces: ByRoll::new(track.bounces),
            launches: ByRoll::new(track.launches),
            bounced: lane_bits(past_home.when(bounces)),
            mirror: mirror.collect(),
            pieces: track.pieces.into(),
            board: lane_bits(track.board),
            safe: lane_bits(track.safe),
            extra_roll: lane_bits(track.extra_roll),
            overshoot: lane_bits(past_home.when(track.exit == Exit::Exact)),
            rosettes: lane_bits(track.rosettes),
            capture_extra_roll_mask: -i32::from(track.capture_extra_roll),
            named: named.collect(),
            to_own_steps: StepMap::new(track, |place| place.own_steps),
            to_enemy_steps: StepMap::new(track, |place| place.enemy_steps),
        }
    }
}

impl StepMap {
    fn new(track: &Track, targets: fn(&Place) -> StepSet) -> Self {
        let mut by_distance = BTreeMap::<i32, i32>::new();
        for from in track.board.iter() {
            for to in targets(track.place(from)).iter() {
                let distance = i32::from(to.get()) - i32::from(from.get());
                *by_distance.entry(distance).or_default() |= lane_bits(StepSet::of(from));
            }
        }
        let term = |(distance, &steps): (&i32, &i32)| (steps, distance.unsigned_abs());
        Self {
            has_no_shifts: by_distance.keys().all(|&distance| distance == 0),
            unmoved: by_distance.get(&0).copied().unwrap_or(0),
            forward: by_distance.range(1..).map(term).collect(),
            backward: by_distance.range(..0).map(term).collect(),
        }
    }
}
