//! A turn as numbers, for a learning agent.

use std::ops::Range;

use crate::game::{Marker, Position, Roll, Rules, Seat};

/// Where each part of a variant's observations is. An observation is from the side that is to choose.
///
/// | Part | Holds |
/// |---|---|
/// | `own_steps`, `other_steps` | How many pieces are at each step, from waiting to home. Named pieces have such a row each. |
/// | `own_holdings`, `other_holdings` | Each marker that the rules use, such as rerolls; with a hand, how many rolls of each value are held; and with betting, the share of all counters that is in the purse. |
/// | `roll` | 1 at the value of the roll to play, if there is one. |
/// | `turn` | Whether the side is dark, whether its roll came from a gamble, and how many throws are due in the position. |
#[derive(Clone, Debug)]
pub struct Observations {
    steps: usize,
    rows: usize,
    markers: Vec<Marker>,
    rolls: usize,
    holdings: usize,
}

impl Observations {
    /// The layout for some rules.
    pub fn new(rules: &Rules) -> Self {
        let markers: Vec<Marker> = rules.markers().collect();
        let rolls = rules.playable_rolls().last().map_or(1, |&roll| usize::from(roll) + 1);
        Self {
            steps: usize::from(rules.home_step(Seat::Light).max(rules.home_step(Seat::Dark))) + 1,
            rows: if rules.has_named() { rules.most_pieces().into() } else { 1 },
            holdings: markers.len()
                + if rules.has_hand() { rolls } else { 0 }
                + usize::from(rules.has_betting()),
            markers,
            rolls,
        }
    }

    /// Each part's name, with its place in an observation.
    pub fn parts(&self) -> [(&'static str, Range<usize>); 6] {
        let pieces = self.rows * self.steps;
        let mut end = 0;
        [
            ("own_steps", pieces),
            ("own_holdings", self.holdings),
            ("other_steps", pieces),
            ("other_holdings", self.holdings),
            ("roll", self.rolls),
            ("turn", 3),
        ]
        .map(|(name, size)| {
            end += size;
            (name, end - size..end)
        })
    }

    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        2 * (self.rows * self.steps + self.holdings) + self.rolls + 3
    }

    /// Writes a seat's observation into [`Self::size`] zeros.
    #[inline]
    pub fn write(
        &self,
        rules: &Rules,
        position: &Position,
        seat: Seat,
        roll: Option<Roll>,
        zeros: &mut [f32],
    ) {
        let side = self.rows * self.steps + self.holdings;
        self.write_side(rules, position, seat, &mut zeros[..side]);
        self.write_side(rules, position, seat.other(), &mut zeros[side..2 * side]);
        let (rolls, turn) = zeros[2 * side..].split_at_mut(self.rolls);
        if let Some(roll) = roll.filter(|roll| roll.is_thrown() || roll.is_converted()) {
            rolls[usize::from(roll.value())] = 1.0;
            turn[1] = roll.is_converted().into();
        }
        turn[0] = (seat == Seat::Dark).into();
        turn[2] = rules.throws_due(position).into();
    }

    #[inline(always)]
    fn write_side(&self, rules: &Rules, position: &Position, seat: Seat, zeros: &mut [f32]) {
        let side = position.side(seat);
        let (steps, holdings) = zeros.split_at_mut(self.rows * self.steps);
        if rules.has_named() {
            for (row, step) in
                steps.chunks_mut(self.steps).zip(&side.named()[..rules.track(seat).pieces().into()])
            {
                row[usize::from(*step)] = 1.0;
            }
        } else {
            steps[0] = side.waiting().into();
            steps[usize::from(rules.home_step(seat))] = side.home().into();
            side.occupied().iter().for_each(|step| steps[step.index()] = side.count(step).into());
        }
        let (markers, rest) = holdings.split_at_mut(self.markers.len());
        for (value, &marker) in markers.iter_mut().zip(&self.markers) {
            *value = position.markers(seat)[marker].into();
        }
        if rules.has_hand() {
            position.held(seat).for_each(|roll| rest[usize::from(roll)] += 1.0);
        }
        if let Some(purse) = rest.last_mut().filter(|_| rules.has_betting()) {
            *purse = position.purse(seat) as f32 / f32::from(rules.counters());
        }
    }
}
