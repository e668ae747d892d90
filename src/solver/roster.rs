//! Every arrangement of one side's pieces, grouped by the contested squares that it holds.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::bits;
use crate::game::{Rules, Seat, Side, Step, StepSet};

/// Keys below this are looked up in a list, and the others in a hash map.
const LISTED_KEYS: u64 = 1 << 19;

/// An arrangement's place in its roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RosterSlot {
    pub group: u32,
    pub member: u32,
    /// How many members the group has.
    pub size: u32,
}

/// Arrangements with the same contested squares. The opponent has the same moves against them all.
#[derive(Debug)]
pub struct Group {
    /// The contested squares that the group holds, as this side's steps.
    pub footprint: StepSet,
    /// The same squares, as the opponent's steps.
    pub opponent_footprint: StepSet,
    /// Those with the fewest pieces on the board come first. A capture then usually leaves each
    /// member at the same index in its new group, so that the row needs no gather.
    pub members: Vec<Side>,
}

/// One seat's arrangements.
#[derive(Debug)]
pub struct Roster {
    /// The groups for each number of pieces home.
    pub groups: Vec<Vec<Group>>,
    /// The slots of small keys, since a list is several times as fast as the map. A key that no
    /// arrangement has gets a slot of size 0.
    listed: Vec<RosterSlot>,
    mapped: FxHashMap<u64, RosterSlot>,
    key_scheme: KeyScheme,
}

/// How an arrangement is packed into a key. `home` is the step that borne-off pieces are on.
#[derive(Clone, Copy, Debug)]
enum KeyScheme {
    /// A bit for each occupied step, below the count of pieces home.
    Plain { home: u8 },
    /// A byte for each piece's step.
    Named,
    /// The sorted steps in stars-and-bars form, since several pieces may be on one step.
    Stacked { home: u8 },
}

impl KeyScheme {
    /// A number that no other arrangement has.
    #[inline(always)]
    fn key(self, side: &Side) -> u64 {
        match self {
            Self::Plain { home } => (side.occupied().bits() | u64::from(side.home()) << home) >> 1,
            Self::Named => u64::from_le_bytes(side.named()),
            Self::Stacked { home } => {
                let at_home = std::iter::repeat_n(home, side.home().into());
                let steps = side.on_board().map(Step::get).chain(at_home);
                bits::of((0..).zip(steps).map(|(before, step): (u8, u8)| step + before - 1))
            }
        }
    }
}

impl Roster {
    /// Those with at least so many pieces home.
    pub fn new(rules: &Rules, seat: Seat, least_home: u8) -> Self {
        let track = rules.track(seat);
        let key_scheme = match (rules.has_named(), track.stack().is_empty()) {
            (true, _) => KeyScheme::Named,
            (false, true) => KeyScheme::Plain { home: track.home().get() },
            (false, false) => KeyScheme::Stacked { home: track.home().get() },
        };
        let mut sorted: Vec<BTreeMap<StepSet, Vec<Side>>> =
            vec![BTreeMap::new(); track.to_win().into()];
        let reach: Vec<StepSet> =
            (0..track.pieces()).map(|piece| rules.reach(seat, piece)).collect();
        arrange(rules, seat, &reach, least_home, &mut Vec::new(), StepSet::EMPTY, &mut |side| {
            if let Some(groups) = sorted.get_mut(usize::from(side.home())) {
                let footprint = side.friends() & track.contested();
                groups.entry(footprint).or_default().push(side);
            }
        });
        let group = |(footprint, mut members): (StepSet, Vec<Side>)| {
            members
                .sort_by_cached_key(|side| (track.pieces() - side.waiting(), key_scheme.key(side)));
            Group {
                footprint,
                opponent_footprint: rules.seen_by_opponent(seat, footprint),
                members,
            }
        };
        let groups: Vec<Vec<Group>> =
            sorted.into_iter().map(|groups| groups.into_iter().map(group).collect()).collect();
        let mut listed = Vec::new();
        let mut mapped = FxHashMap::default();
        for (group, Group { members, .. }) in groups.iter().flat_map(|groups| (0..).zip(groups)) {
            for (member, side) in (0..).zip(members) {
                let key = key_scheme.key(side);
                let slot = RosterSlot { group, member, size: members.len() as u32 };
                if key < LISTED_KEYS {
                    listed.resize(listed.len().max(key as usize + 1), RosterSlot::default());
                    listed[key as usize] = slot;
                } else {
                    mapped.insert(key, slot);
                }
            }
        }
        Self { groups, listed, mapped, key_scheme }
    }

    #[inline(always)]
    pub fn key(&self, side: &Side) -> u64 {
        self.key_scheme.key(side)
    }

    /// `None` if the side has won, or has a piece where no roll can take it.
    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<RosterSlot> {
        match self.listed.get(key.min(LISTED_KEYS) as usize) {
            Some(&slot) => (slot.size > 0).then_some(slot),
            None => self.mapped.get(&key).copied(),
        }
    }

    #[inline(always)]
    pub fn slot(&self, side: &Side) -> Option<RosterSlot> {
        self.find(self.key(side))
    }
}

/// Calls `found` with each way to complete `steps`, which holds the pieces placed so far. `reach`
/// gives the steps where each piece can stand, and `taken` those that are already full.
fn arrange(
    rules: &Rules,
    seat: Seat,
    reach: &[StepSet],
    least_home: u8,
    steps: &mut Vec<u8>,
    taken: StepSet,
    found: &mut impl FnMut(Side),
) {
    let Some(&open) = reach.get(steps.len()) else { return found(rules.side(seat, steps)) };
    let track = rules.track(seat);
    let home = steps.iter().filter(|&&step| step == track.home().get()).count();
    let must_be_home = home + reach.len() - steps.len() == usize::from(least_home);
    let open = if must_be_home { open & !StepSet::before(track.home()) } else { open };
    // Identical pieces are placed in ascending order, so that each arrangement comes once.
    let least = steps.last().filter(|_| !rules.has_named()).copied().unwrap_or(0);
    for step in (open & !taken & !StepSet::before(Step::new(least))).iter() {
        steps.push(step.get());
        let closed = track.same_square(step) & !track.stack();
        arrange(rules, seat, reach, least_home, steps, taken | closed, found);
        steps.pop();
    }
}
