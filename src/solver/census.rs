//! Counting positions without listing them, so that even rules with 10³⁰ are sized at once.

use std::collections::BTreeMap;

use super::shape::{LayerId, Shape};
use crate::bits;
use crate::game::{BySeat, Rules, Seat, Square, Step, StepSet};

/// Whether a count is of one side's single arrangements or of its groups.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Granularity {
    Members,
    Groups,
}

/// Ways to fill the board, by the pieces that light and dark have on it. Counts are exact up to
/// 2⁵³.
type Fillings = BTreeMap<[u32; 2], f64>;

/// The ways to fill the board, at the granularities that count cells, rows and blocks.
pub struct Census<'a> {
    rules: &'a Rules,
    shape: Shape,
    can_wait: BySeat<bool>,
    cells: Fillings,
    /// By the side to move.
    rows: BySeat<Fillings>,
    blocks: Fillings,
}

/// The size of some layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerSizes {
    pub cells: f64,
    pub rows: f64,
    pub blocks: f64,
    /// Pairs of parties, whether or not they can meet.
    pub pairs: f64,
}

impl<'a> Census<'a> {
    pub fn new(rules: &'a Rules, shape: Shape) -> Self {
        let cells = count_fillings(rules, [Granularity::Members; 2]);
        let count = |granularities| count_fillings(rules, granularities);
        let rows = BySeat(
            [
                [Granularity::Members, Granularity::Groups],
                [Granularity::Groups, Granularity::Members],
            ]
            .map(count),
        );
        let can_wait = BySeat::from_fn(|seat| rules.can_wait(seat));
        Self { rules, shape, can_wait, rows, blocks: count([Granularity::Groups; 2]), cells }
    }

    pub fn count(&self, layers: impl IntoIterator<Item = LayerId>) -> LayerSizes {
        let purses = f64::from(self.shape.purses(self.rules));
        // The ways to give both sides a purse from the counters that the game has.
        let purse_pairs = purses * (purses + 1.0) / 2.0;
        let group = Granularity::Groups;
        layers.into_iter().fold(LayerSizes::default(), |sum, LayerId { mover, homes, .. }| {
            let by_seat = |granularities: [Granularity; 2]| {
                BySeat::from_fn(|seat| granularities[usize::from(seat != mover)])
            };
            // The ways to choose which of the pieces off the board are home.
            let off_board = |seat: Seat, used: u32, granularity: Granularity| {
                let free = u32::from(self.rules.track(seat).pieces()) - used;
                let home = homes[usize::from(seat != mover)];
                // A group does not say how many pieces are on private squares.
                let must_wait = granularity == Granularity::Members && free > home.into();
                let ways =
                    if must_wait && !self.can_wait[seat] { 0.0 } else { choose(free, home.into()) };
                if granularity == Granularity::Members && self.rules.has_named() {
                    ways
                } else {
                    ways.min(1.0)
                }
            };
            let total = |fillings: &Fillings, granularities: BySeat<Granularity>| -> f64 {
                let whole = |used: [u32; 2]| {
                    Seat::BOTH.map(|seat| off_board(seat, used[seat as usize], granularities[seat]))
                };
                fillings
                    .iter()
                    .map(|(&used, ways)| ways * whole(used).iter().product::<f64>())
                    .sum()
            };
            let parties = Seat::BOTH.map(|seat| {
                let alone = self.blocks.iter().filter(|(used, _)| used[seat.other() as usize] == 0);
                let groups =
                    alone.map(|(used, ways)| ways * off_board(seat, used[seat as usize], group));
                purses * groups.sum::<f64>()
            });
            LayerSizes {
                cells: sum.cells
                    + purse_pairs
                        * self.shape.states as f64
                        * total(&self.cells, by_seat([Granularity::Members; 2])),
                rows: sum.rows
                    + purse_pairs
                        * total(&self.rows[mover], by_seat([Granularity::Members, group])),
                blocks: sum.blocks + purse_pairs * total(&self.blocks, by_seat([group; 2])),
                pairs: sum.pairs + parties[0] * parties[1],
            }
        })
    }

    /// One side's arrangements in the endgame with no enemy on the board, counting each number of
    /// pieces home once.
    pub fn arrangements(&self, seat: Seat) -> f64 {
        let alone = self.cells.iter().filter(|(used, _)| used[seat.other() as usize] == 0);
        let least_home = u32::from(self.shape.endgame.least_home(self.rules, seat));
        let off_board = |free: u32| -> f64 {
            let ways = |home: u32| if self.rules.has_named() { choose(free, home) } else { 1.0 };
            (least_home..=free).map(ways).sum()
        };
        alone
            .map(|(used, ways)| {
                ways * off_board(u32::from(self.rules.track(seat).pieces()) - used[seat as usize])
            })
            .sum()
    }
}

/// The binomial coefficient.
fn choose(from: u32, count: u32) -> f64 {
    (0..count).fold(1.0, |ways, taken| {
        ways * f64::from(from.saturating_sub(taken)) / f64::from(taken + 1)
    })
}

/// Counts by dynamic programming over the squares. A side's state is how many of its pieces are
/// placed, or for named pieces a bit for each one that is.
fn count_fillings(rules: &Rules, granularities: [Granularity; 2]) -> Fillings {
    let sides = BySeat::from_fn(|seat| Placer::new(rules, seat, granularities[seat as usize]));
    let dark_states = sides[Seat::Dark].states();
    let mut ways = vec![0.0; sides[Seat::Light].states() * dark_states];
    ways[0] = 1.0;
    for square in rules.board().squares() {
        let [light, dark] = sides.0.each_ref().map(|side| side.placings(square));
        let before = ways.clone();
        for (from, to, times) in light {
            for other in 0..dark_states {
                ways[to * dark_states + other] += times * before[from * dark_states + other];
            }
        }
        for (from, to, times) in dark {
            for row in (0..before.len()).step_by(dark_states) {
                ways[row + to] += times * before[row + from];
            }
        }
    }
    let mut fillings = Fillings::new();
    for (state, ways) in ways.into_iter().enumerate() {
        let used = [
            sides[Seat::Light].used(state / dark_states),
            sides[Seat::Dark].used(state % dark_states),
        ];
        *fillings.entry(used).or_default() += ways;
    }
    fillings
}

/// One side's states and transitions in [`count_fillings`].
struct Placer<'a> {
    rules: &'a Rules,
    seat: Seat,
    granularity: Granularity,
    /// By piece, the steps where it can stand.
    reach: Vec<StepSet>,
}

impl<'a> Placer<'a> {
    fn new(rules: &'a Rules, seat: Seat, granularity: Granularity) -> Self {
        Self {
            rules,
            seat,
            granularity,
            reach: (0..rules.track(seat).pieces()).map(|piece| rules.reach(seat, piece)).collect(),
        }
    }

    fn is_by_name(&self) -> bool {
        self.rules.has_named() && self.granularity == Granularity::Members
    }

    fn states(&self) -> usize {
        if self.is_by_name() { 1 << self.reach.len() } else { self.reach.len() + 1 }
    }

    fn used(&self, state: usize) -> u32 {
        if self.is_by_name() { state.count_ones() } else { state as u32 }
    }

    /// Each transition that putting pieces on a square makes: the state before, the state after,
    /// and the number of ways.
    fn placings(&self, square: Square) -> Vec<(usize, usize, f64)> {
        let Some((step, _)) =
            self.rules.route(self.seat).steps().find(|&(_, other)| other == square)
        else {
            return Vec::new();
        };
        let step = Step::new(step);
        let track = self.rules.track(self.seat);
        let steps = |reach: StepSet| (reach & track.same_square(step)).len();
        let any_piece = steps(self.reach.iter().copied().collect());
        let ways = |added: usize| match self.granularity {
            Granularity::Groups => {
                f64::from(added == 1 && any_piece > 0 && track.contested().contains(step))
            }
            _ if self.used(added) > 1 && !track.stack().contains(step) => 0.0,
            _ if self.is_by_name() => {
                let pieces =
                    (0..).zip(&self.reach).filter(|&(piece, _)| bits::has(added as u64, piece));
                pieces.map(|(_, &reach)| f64::from(steps(reach))).product()
            }
            _ => choose(any_piece + added as u32 - 1, added as u32),
        };
        let possible =
            (1..self.states()).map(|added| (added, ways(added))).filter(|&(_, ways)| ways > 0.0);
        let fits = |from: usize, added: usize| {
            from + added < self.states() && !(self.is_by_name() && from & added != 0)
        };
        possible
            .flat_map(|(added, ways)| {
                (0..self.states())
                    .filter(move |&from| fits(from, added))
                    .map(move |from| (from, from + added, ways))
            })
            .collect()
    }
}
