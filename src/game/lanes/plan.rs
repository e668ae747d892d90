//! The rules' sets of steps, in the form that lanes use.

use std::collections::BTreeMap;

use crate::game::track::Place;
use crate::game::{BySeat, Demand, Exit, Rules, Seat, Step, StepSet, Track};

/// The longest route that fits. Sets are signed 32-bit numbers, so that an arithmetic shift right
/// fills in with the steps beyond home.
const MAX_HOME: Step = Step::new(29);

pub struct LaneRules<'a> {
    pub(super) rules: &'a Rules,
    pub(super) seats: BySeat<LaneTrack>,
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
        let fits = rules.tracks.0.iter().all(|track| track.home <= MAX_HOME);
        let seats = || BySeat::from_fn(|seat| LaneTrack::new(rules, &rules.tracks[seat]));
        (fits && !rules.demands(Demand::NoLanes)).then(|| Self { rules, seats: seats() })
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// Whether there are named pieces, betting or a gamble.
    pub fn has_extras(&self) -> bool {
        self.rules.has_named() || self.has_gamble() || self.rules.has_betting()
    }

    #[inline(always)]
    pub fn has_gamble(&self) -> bool {
        self.rules.setup.gamble.is_some()
    }

    /// The most choices that one roll can give a seat.
    pub fn most_choices(&self, seat: Seat) -> u32 {
        let track = &self.rules.tracks[seat];
        let launches = track.launches.iter().map(|steps| steps.len()).max().unwrap_or(0).max(1);
        u32::from(track.pieces) - 1 + launches + u32::from(self.has_gamble())
    }
}

/// The low 32 steps of a set, as a lane holds them.
pub(super) fn lane_bits(steps: StepSet) -> i32 {
    steps.bits() as i32
}

impl LaneTrack {
    fn new(rules: &Rules, track: &Track) -> Self {
        let named = rules.setup.piece.iter().take(track.pieces.into()).map(|piece| Launch {
            roll: piece.enter_roll.into(),
            steps: lane_bits(track.launches[usize::from(piece.enter_roll)]),
        });
        let past_home = !StepSet::before(track.home.ahead(1));
        Self {
            pieces: track.pieces.into(),
            board: lane_bits(track.board),
            safe: lane_bits(track.safe),
            extra_roll: lane_bits(track.extra_roll),
            overshoot: lane_bits(past_home.when(rules.setup.exit == Exit::Exact)),
            rosettes: lane_bits(track.rosettes),
            capture_extra_roll_mask: -i32::from(rules.setup.capture_extra_roll),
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
