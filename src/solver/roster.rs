//! Every arrangement of one side's pieces, grouped by what the opponent can see of it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Shape;
use crate::bits;
use crate::game::{Rules, Seat, Side, Step, StepSet};

const LISTED_KEYS: u64 = 1 << 19;

/// An arrangement's place in its roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub group: u32,
    pub member: u32,
    /// How many members the group has.
    pub size: u32,
}

/// Arrangements with the same contested squares. The opponent has the same moves against them all.
#[derive(Debug)]
pub struct Group {
    /// The steps on those squares: this side's, and the opponent's.
    pub footprint: StepSet,
    pub shadow: StepSet,
    /// Fewest pieces on the board first. A capture then usually leaves each member at the same
    /// place in its new group.
    pub members: Vec<Side>,
}

/// One seat's arrangements.
#[derive(Debug)]
pub struct Roster {
    /// By the number of pieces home.
    pub groups: Vec<Vec<Group>>,
    /// By key. Small keys index a list, which is several times as fast as the map. Its gaps have
    /// size 0.
    listed: Vec<Spot>,
    mapped: FxHashMap<u64, Spot>,
    naming: Naming,
}

#[derive(Clone, Copy, Debug)]
enum Naming {
    Plain { home: u8 },
    Named,
    Stacked { home: u8 },
}

impl Naming {
    /// A number that no other arrangement has.
    #[inline(always)]
    fn key(self, side: &Side) -> u64 {
        match self {
            Self::Plain { home } => (side.occupied().bits() | u64::from(side.home()) << home) >> 1,
            Self::Named => u64::from_le_bytes(side.named()),
            Self::Stacked { home } => {
                let steps = side
                    .on_board()
                    .map(Step::get)
                    .chain(std::iter::repeat_n(home, side.home().into()));
                bits::of((0..).zip(steps).map(|(before, step): (u8, u8)| step + before - 1))
            }
        }
    }
}

impl Roster {
    pub fn new(rules: &Rules, seat: Seat, shape: Shape) -> Self {
        let track = rules.track(seat);
        let naming = match (rules.has_named(), track.stack().is_empty()) {
            (true, _) => Naming::Named,
            (false, true) => Naming::Plain { home: track.home().get() },
            (false, false) => Naming::Stacked { home: track.home().get() },
        };
        let mut sorted: Vec<BTreeMap<(StepSet, u64), Vec<Side>>> =
            vec![BTreeMap::new(); track.to_win().into()];
        let reach: Vec<StepSet> =
            (0..track.pieces()).map(|piece| rules.reach(seat, piece)).collect();
        arrange(rules, seat, &reach, &mut Vec::new(), StepSet::EMPTY, &mut |side| {
            if let Some(groups) = sorted.get_mut(usize::from(side.home())) {
                let alone = if shape.lone_members { naming.key(&side) } else { 0 };
                groups.entry((side.friends() & track.contested(), alone)).or_default().push(side);
            }
        });
        let group = |((footprint, _), mut members): ((StepSet, u64), Vec<Side>)| {
            members.sort_by_cached_key(|side| (track.pieces() - side.waiting(), naming.key(side)));
            Group { footprint, shadow: rules.seen_by_opponent(seat, footprint), members }
        };
        let groups: Vec<Vec<Group>> =
            sorted.into_iter().map(|groups| groups.into_iter().map(group).collect()).collect();
        let mut listed = Vec::new();
        let mut mapped = FxHashMap::default();
        for (group, Group { members, .. }) in groups.iter().flat_map(|groups| (0..).zip(groups)) {
            for (member, side) in (0..).zip(members) {
                let key = naming.key(side);
                let spot = Spot { group, member, size: members.len() as u32 };
                if key < LISTED_KEYS {
                    listed.resize(listed.len().max(key as usize + 1), Spot::default());
                    listed[key as usize] = spot;
                } else {
                    mapped.insert(key, spot);
                }
            }
        }
        Self { groups, listed, mapped, naming }
    }

    #[inline(always)]
    pub fn key(&self, side: &Side) -> u64 {
        self.naming.key(side)
    }

    /// `None` if the side has won, or has a piece where no roll can take it.
    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Spot> {
        match self.listed.get(key.min(LISTED_KEYS) as usize) {
            Some(&spot) => (spot.size > 0).then_some(spot),
            None => self.mapped.get(&key).copied(),
        }
    }

    #[inline(always)]
    pub fn spot(&self, side: &Side) -> Option<Spot> {
        self.find(self.key(side))
    }
}

/// Finds each way to place the remaining pieces, off the steps in `taken`.
fn arrange(
    rules: &Rules,
    seat: Seat,
    reach: &[StepSet],
    steps: &mut Vec<u8>,
    taken: StepSet,
    found: &mut impl FnMut(Side),
) {
    let Some(&open) = reach.get(steps.len()) else { return found(rules.side(seat, steps)) };
    let track = rules.track(seat);
    // Identical pieces are placed in ascending order, so that each arrangement comes once.
    let least = steps.last().filter(|_| !rules.has_named()).copied().unwrap_or(0);
    for step in (open & !taken & !StepSet::before(Step::new(least))).iter() {
        steps.push(step.get());
        let closed = track.same_square(step) & !track.stack();
        arrange(rules, seat, reach, steps, taken | closed, found);
        steps.pop();
    }
}
