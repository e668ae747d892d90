//! Counting positions without listing them, so that even rules with 10³⁰ are sized at once.

use std::collections::BTreeMap;

use super::Shape;
use super::index::LayerId;
use crate::bits;
use crate::game::{BySeat, Rules, Seat, Square, Step, StepSet};

/// How finely one side's arrangements are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Members,
    Groups,
}

/// Ways to fill the board, by the pieces that light and dark have on it. Counts are exact up to
/// 2⁵³.
type Fillings = BTreeMap<[u32; 2], f64>;

pub struct Census<'a> {
    rules: &'a Rules,
    shape: Shape,
    cells: Fillings,
    /// By the side to move.
    rows: BySeat<Fillings>,
    blocks: Fillings,
}

/// The size of some layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub cells: f64,
    pub rows: f64,
    pub blocks: f64,
    /// Pairs of parties, whether or not they can meet.
    pub pairs: f64,
}

impl<'a> Census<'a> {
    pub fn new(rules: &'a Rules, shape: Shape) -> Self {
        let cells = fill(rules, [Detail::Members; 2]);
        let count = |details| if shape.lone_members { cells.clone() } else { fill(rules, details) };
        let rows = BySeat(
            [[Detail::Members, Detail::Groups], [Detail::Groups, Detail::Members]].map(count),
        );
        Self { rules, shape, rows, blocks: count([Detail::Groups; 2]), cells }
    }

    pub fn count(&self, layers: impl IntoIterator<Item = LayerId>) -> Count {
        let purses = f64::from(self.shape.purses(self.rules));
        let splits = purses * (purses + 1.0) / 2.0;
        let group = if self.shape.lone_members { Detail::Members } else { Detail::Groups };
        layers.into_iter().fold(Count::default(), |sum, LayerId { mover, homes }| {
            let by_seat =
                |details: [Detail; 2]| BySeat::from_fn(|seat| details[usize::from(seat != mover)]);
            let off_board = |seat: Seat, used: u32, detail: Detail| {
                let free = u32::from(self.rules.track(seat).pieces()) - used;
                let home = homes[usize::from(seat != mover)];
                let ways = choose(free, home.into());
                if detail == Detail::Members && self.rules.has_named() {
                    ways
                } else {
                    ways.min(1.0)
                }
            };
            let total = |fillings: &Fillings, details: BySeat<Detail>| -> f64 {
                let whole = |used: [u32; 2]| {
                    Seat::BOTH.map(|seat| off_board(seat, used[seat as usize], details[seat]))
                };
                fillings
                    .iter()
                    .map(|(&used, ways)| ways * whole(used).iter().product::<f64>())
                    .sum()
            };
            let parties = Seat::BOTH.map(|seat| {
                let alone = self.blocks.iter().filter(|(used, _)| used[seat.other() as usize] == 0);
                purses
                    * alone
                        .map(|(used, ways)| ways * off_board(seat, used[seat as usize], group))
                        .sum::<f64>()
            });
            Count {
                cells: sum.cells + splits * total(&self.cells, by_seat([Detail::Members; 2])),
                rows: sum.rows
                    + splits * total(&self.rows[mover], by_seat([Detail::Members, group])),
                blocks: sum.blocks + splits * total(&self.blocks, by_seat([group; 2])),
                pairs: sum.pairs + parties[0] * parties[1],
            }
        })
    }

    /// One side's arrangements with no enemy on the board, counting each number of pieces home
    /// once.
    pub fn arrangements(&self, seat: Seat) -> f64 {
        let alone = self.cells.iter().filter(|(used, _)| used[seat.other() as usize] == 0);
        let off_board = |free: u32| {
            if self.rules.has_named() { f64::from(1 << free) } else { f64::from(free + 1) }
        };
        alone
            .map(|(used, ways)| {
                ways * off_board(u32::from(self.rules.track(seat).pieces()) - used[seat as usize])
            })
            .sum()
    }
}

fn choose(from: u32, count: u32) -> f64 {
    (0..count).fold(1.0, |ways, taken| {
        ways * f64::from(from.saturating_sub(taken)) / f64::from(taken + 1)
    })
}

/// Goes square by square. A side's state is how many of its pieces are placed, or for named ones,
/// which.
fn fill(rules: &Rules, details: [Detail; 2]) -> Fillings {
    let sides = BySeat::from_fn(|seat| Placer::new(rules, seat, details[seat as usize]));
    let across = sides[Seat::Dark].states();
    let mut ways = vec![0.0; sides[Seat::Light].states() * across];
    ways[0] = 1.0;
    for square in rules.board().squares() {
        let [light, dark] = sides.0.each_ref().map(|side| side.placings(square));
        let before = ways.clone();
        for (from, to, times) in light {
            (0..across).for_each(|other| {
                ways[to * across + other] += times * before[from * across + other]
            });
        }
        for (from, to, times) in dark {
            (0..before.len())
                .step_by(across)
                .for_each(|row| ways[row + to] += times * before[row + from]);
        }
    }
    let mut fillings = Fillings::new();
    for (state, ways) in ways.into_iter().enumerate() {
        let used =
            [sides[Seat::Light].used(state / across), sides[Seat::Dark].used(state % across)];
        *fillings.entry(used).or_default() += ways;
    }
    fillings
}

struct Placer<'a> {
    rules: &'a Rules,
    seat: Seat,
    detail: Detail,
    /// By piece, the steps where it can stand.
    reach: Vec<StepSet>,
}

impl<'a> Placer<'a> {
    fn new(rules: &'a Rules, seat: Seat, detail: Detail) -> Self {
        Self {
            rules,
            seat,
            detail,
            reach: (0..rules.track(seat).pieces()).map(|piece| rules.reach(seat, piece)).collect(),
        }
    }

    fn is_by_name(&self) -> bool {
        self.rules.has_named() && self.detail == Detail::Members
    }

    fn states(&self) -> usize {
        if self.is_by_name() { 1 << self.reach.len() } else { self.reach.len() + 1 }
    }

    fn used(&self, state: usize) -> u32 {
        if self.is_by_name() { state.count_ones() } else { state as u32 }
    }

    /// Each change of state that putting pieces on a square makes, with the ways to make it.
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
        let ways = |added: usize| match self.detail {
            Detail::Groups => {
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
