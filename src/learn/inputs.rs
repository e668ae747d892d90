//! The network's one-hot inputs. A position is the list of those that are active, from the point of
//! view of the side to move.

use std::hint::select_unpredictable;
use std::iter::repeat_n;

use itertools::Itertools;

use super::Recipe;
use crate::game::{
    BySeat, MAX_HAND, MAX_NAMED, MAX_PIECES, Marker, Objective, Position, Rules, Seat, StepSet,
    Striking,
};

/// Each side activates at most a step for each piece or two for each named piece, two counts, a purse,
/// its markers and its hand. The pot and the bias add two more.
const MAX_ACTIVE: usize = 2 * (2 * MAX_NAMED + 3 + Marker::ALL.len() + MAX_HAND) + 2;
const _: () = assert!(MAX_PIECES as usize <= 2 * MAX_NAMED);
const PURSE_LEVELS: usize = 12;
const POT_LEVELS: usize = 64;
/// The levels of danger above none.
const DANGER_LEVELS: usize = 8;

pub struct ActiveInputs {
    inputs: [u16; MAX_ACTIVE.next_power_of_two()],
    count: usize,
    /// The contested steps that are held, the mover's and then the opponent's, each as its place
    /// among those of both sides. A side's rolls in hand follow its steps. Every two of them activate
    /// an input.
    paired: [u8; (2 * (MAX_PIECES as usize + MAX_HAND)).next_power_of_two()],
    paired_count: usize,
    first_pair: usize,
}

/// How many pairs there are among so many things.
#[inline(always)]
fn pairs_among(count: usize) -> usize {
    count * count.saturating_sub(1) / 2
}

impl ActiveInputs {
    pub const EMPTY: Self =
        Self { inputs: [0; _], count: 0, paired: [0; _], paired_count: 0, first_pair: 0 };

    #[inline(always)]
    fn add(&mut self, input: usize) {
        self.inputs[self.count % self.inputs.len()] = input as u16;
        self.count += 1;
    }

    #[inline(always)]
    fn pair(&mut self, place: usize) {
        self.paired[self.paired_count % self.paired.len()] = place as u8;
        self.paired_count += 1;
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for &input in &self.inputs[..self.count] {
            visit(input.into());
        }
        let paired = &self.paired[..self.paired_count];
        for (before, &later) in paired.iter().enumerate() {
            let first = self.first_pair + pairs_among(later.into());
            for &earlier in &paired[..before] {
                visit(first + usize::from(earlier));
            }
        }
    }
}

/// Where one side's inputs start.
#[derive(Clone, Copy, Debug, Default)]
struct SideInputs {
    steps: usize,
    /// A step's input here is active once for each piece on it after the first.
    piles: usize,
    waiting: usize,
    home: usize,
    named: usize,
    purse: usize,
    /// Each marker has an input for each of its values above 0.
    markers: [usize; Marker::ALL.len()],
    /// A piece that is guarded, or is part of a blockade, has its input here and not in `steps`.
    guarded: usize,
    blockading: usize,
    /// So has one that the opponent could capture, by the step's place among those exposed and
    /// then by its level of danger.
    endangered: usize,
    hand: usize,
}

/// The layout of the inputs. Stored networks depend on this order.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// For each seat to move, its own inputs and the opponent's. Like seats use the same ones.
    sides: BySeat<[SideInputs; 2]>,
    pot: usize,
    /// For each seat to move, where the inputs for pairs start. `None` if there are none.
    pairs: Option<BySeat<usize>>,
    /// The places that a side's rolls in hand have among the things that are paired.
    paired_rolls: usize,
    /// `None` if there are no inputs for danger.
    striking: Option<BySeat<Striking>>,
    /// Each input for danger, with the plain input for its step. Its weights are stored as a
    /// difference from that one's.
    pub refinements: Vec<[usize; 2]>,
    /// How many inputs there are. Input 0 is the bias, which is always active.
    pub count: usize,
    /// The largest stake and the counters that can plausibly change hands, where counters are
    /// played for.
    pub stakes: Option<(usize, usize)>,
}

impl Inputs {
    pub fn new(rules: &Rules, objective: Objective, recipe: Recipe) -> Self {
        let danger_levels = if recipe == Recipe::Second { DANGER_LEVELS } else { 0 };
        let highest = rules.thrown_rolls().last().copied().filter(|_| rules.has_hand());
        let paired_rolls = highest.map_or(0, |roll| usize::from(roll) + 1);
        let mut refinements = Vec::new();
        let stakes = (objective == Objective::Counters).then(|| {
            let stake = usize::from(rules.largest_stake()).max(1);
            (stake, (2 * rules.start().pot() as usize + 16 * stake).min(rules.counters().into()))
        });
        let mut count = 1;
        let mut allocate = |inputs: usize| {
            count += inputs;
            count - inputs
        };
        let mut side = |seat: Seat| {
            let track = rules.track(seat);
            let steps = track.home().index();
            let counts = usize::from(track.pieces()) + 1;
            let inputs = SideInputs {
                steps: allocate(steps),
                piles: allocate(if track.stack().is_empty() { 0 } else { steps }),
                waiting: allocate(counts),
                home: allocate(counts),
                named: allocate(if rules.has_named() { (counts - 1) * (steps + 1) } else { 0 }),
                purse: allocate(stakes.map_or(0, |_| PURSE_LEVELS)),
                markers: Marker::ALL
                    .map(|marker| allocate(rules.most_markers(seat)[marker].into())),
                guarded: allocate(if rules.has_formations() { steps } else { 0 }),
                blockading: allocate(if rules.has_formations() { steps } else { 0 }),
                endangered: allocate(danger_levels * track.exposed().len() as usize),
                hand: allocate(rules.hand_facts()),
            };
            let plain = track
                .exposed()
                .iter()
                .flat_map(|step| repeat_n(inputs.steps + step.index(), danger_levels));
            refinements.extend((inputs.endangered..).zip(plain).map(<[usize; 2]>::from));
            inputs
        };
        let light = Seat::BOTH.map(&mut side);
        let dark = if rules.has_like_seats() { light } else { [Seat::Dark, Seat::Light].map(side) };
        let pot = allocate(stakes.map_or(0, |_| POT_LEVELS));
        let pairs = (recipe == Recipe::Third).then(|| {
            let contested = Seat::BOTH.map(|seat| rules.track(seat).contested().len() as usize);
            let count = pairs_among(contested.into_iter().sum::<usize>() + 2 * paired_rolls);
            let light = allocate(count);
            BySeat([light, if rules.has_like_seats() { light } else { allocate(count) }])
        });
        let striking =
            (danger_levels > 0).then(|| BySeat::from_fn(|seat| Striking::new(rules, seat)));
        Self {
            sides: BySeat([light, dark]),
            pot,
            pairs,
            paired_rolls,
            striking,
            refinements,
            count,
            stakes,
        }
    }

    /// Makes `active` the inputs of a position. Returning them would cost a copy.
    #[inline(always)]
    pub fn activate(&self, rules: &Rules, position: &Position, active: &mut ActiveInputs) {
        active.first_pair = self.pairs.map_or(0, |pairs| pairs[position.mover()]);
        // The bias stays in the first place.
        active.count = 1;
        active.paired_count = 0;
        let mut first_place = 0;
        let seats = [position.mover(), position.mover().other()];
        for (inputs, &seat) in self.sides[position.mover()].iter().zip(&seats) {
            let side = position.side(seat);
            let track = rules.track(seat);
            if self.pairs.is_some() {
                let contested = track.contested();
                for step in (side.occupied() & contested).iter() {
                    active.pair(first_place + (contested & StepSet::before(step)).len() as usize);
                }
                first_place += contested.len() as usize;
                if self.paired_rolls > 0 {
                    position
                        .held(seat)
                        .dedup()
                        .for_each(|roll| active.pair(first_place + usize::from(roll)));
                    first_place += self.paired_rolls;
                }
            }
            let mut alone = side.occupied();
            if rules.has_formations() {
                let blockading = rules.blockades(alone);
                let guarded = rules.guarded(position, seat) & !blockading;
                blockading.iter().for_each(|step| active.add(inputs.blockading + step.index()));
                guarded.iter().for_each(|step| active.add(inputs.guarded + step.index()));
                alone &= !(blockading | guarded);
            }
            if let Some(striking) = &self.striking {
                for step in alone.iter() {
                    let danger = striking[seat.other()].danger(rules, position, seat, step);
                    let level = (usize::from(danger) * DANGER_LEVELS).div_ceil(256);
                    let place = (track.exposed() & StepSet::before(step)).len() as usize;
                    let endangered = inputs.endangered + place * DANGER_LEVELS + level - 1;
                    active.add(select_unpredictable(
                        level == 0,
                        inputs.steps + step.index(),
                        endangered,
                    ));
                }
            } else {
                alone.iter().for_each(|step| active.add(inputs.steps + step.index()));
            }
            for step in (side.occupied() & track.stack()).iter() {
                (1..side.count(step)).for_each(|_| active.add(inputs.piles + step.index()));
            }
            active.add(inputs.waiting + usize::from(side.waiting()));
            active.add(inputs.home + usize::from(side.home()));
            if rules.has_named() {
                for (piece, &step) in side.named()[..track.pieces().into()].iter().enumerate() {
                    let first = inputs.named + piece * (track.home().index() + 1);
                    active.add(first + usize::from(step));
                }
            }
            for (&marker, first) in Marker::ALL.iter().zip(&inputs.markers) {
                if let Some(level) = position.markers(seat)[marker].checked_sub(1) {
                    active.add(first + usize::from(level));
                }
            }
            position.hands()[usize::from(seat != position.mover())]
                .facts(|fact| active.add(inputs.hand + fact));
            if let Some((stake, _)) = self.stakes {
                // A purse matters only when it is nearly too empty to pay.
                let level = 3 * position.purse(seat) as usize / stake;
                active.add(inputs.purse + level.min(PURSE_LEVELS - 1));
            }
        }
        if let Some((_, in_play)) = self.stakes {
            let pot = (position.pot() as usize).min(in_play);
            active.add(self.pot + pot * POT_LEVELS / (in_play + 1).max(POT_LEVELS));
        }
    }

    /// How many inputs come before those for pairs.
    pub fn unpaired_count(&self) -> usize {
        self.pairs.map_or(self.count, |pairs| pairs[Seat::Light])
    }

    /// First weights for the linear path. They favour whoever is further along, so that even the
    /// first games end.
    pub fn initial_linear_weights(&self, rules: &Rules) -> Vec<f32> {
        let mut weights = vec![0.0; self.count];
        for mover in Seat::BOTH {
            for ((inputs, seat), sign) in
                self.sides[mover].iter().zip([mover, mover.other()]).zip([0.5, -0.5])
            {
                let track = rules.track(seat);
                for step in 0..track.home().get() {
                    let progress = sign * f32::from(step) / f32::from(track.home().get());
                    weights[inputs.steps + usize::from(step)] = progress;
                    if rules.has_formations() {
                        weights[inputs.guarded + usize::from(step)] = progress;
                        weights[inputs.blockading + usize::from(step)] = progress;
                    }
                    if !track.stack().is_empty() {
                        weights[inputs.piles + usize::from(step)] = progress;
                    }
                }
                for home in 0..=track.pieces() {
                    weights[inputs.home + usize::from(home)] = sign * f32::from(home);
                }
            }
        }
        weights
    }
}
