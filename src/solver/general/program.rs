//! Programs whose sources are single cells.
//!
//! Positions whose terms have the same weights share a vector, one to a lane. A lane with fewer
//! sources in a term repeats its last one, which leaves the maximum as it is.
//!
//! ```text
//! program  (each lane's position in the batch, whether they throw, terms)...
//! source   for each lane: place << 1 | whether the other side moves there
//! ```

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::order::{Entry, Order, Wave};
use crate::solver::index::CellLookup;
use crate::solver::stage::StageSpec;
use crate::solver::task::Quantity;
use crate::solver::terms::{self, Term, Terms};
use crate::solver::units::LANES;

/// The lookups of this many positions fit in the first-level cache.
const LOOKUP_POSITIONS: usize = 32;

/// Where positions are in the values: the stage's own, then the exits in the order of the index, and
/// then a cell for each purse of a winner.
pub struct Places<'a> {
    /// Each layer's cells in the index, and where they start in the order of the layers.
    pub layers: Vec<(Range<u64>, usize)>,
    /// The place of each of the stage's own cells. It is empty if they keep the order of the index.
    pub own: &'a [u32],
    pub endings: usize,
}

/// A position's part of a batch's terms and sources.
struct Compiled {
    /// Sorts positions with the same weights together, and then those with like source counts.
    rank: [u64; 2],
    position: u32,
    /// Whether it has a throw, which counts towards a game's length.
    throws: bool,
    terms: Range<usize>,
    first_source: usize,
}

impl Places<'_> {
    /// A cell's place if the stage's own kept the order of the index.
    #[inline(always)]
    fn number(&self, cell: u64) -> u32 {
        let found = self.layers.iter().find(|(cells, _)| cells.contains(&cell));
        let (cells, start) = found.expect("moves lead to these layers");
        (start + (cell - cells.start) as usize) as u32
    }
}

/// What the lanes of a vector must have in common. A roll with only a follow-up has no source to
/// repeat.
fn frame(terms: &[Term]) -> impl Iterator<Item = (u32, u32, bool)> {
    terms.iter().map(|term| (term.weight, term.follow_ups, term.sources == 0))
}

#[inline(always)]
fn rank(terms: &[Term]) -> [u64; 2] {
    let mut hasher = FxHasher::default();
    frame(terms).for_each(|term| term.hash(&mut hasher));
    let counts =
        terms.iter().fold(0, |counts: u64, term| counts.rotate_left(4) ^ u64::from(term.sources));
    [hasher.finish(), counts]
}

/// What compiling a batch needs room for. It lasts, so that its memory stays in the processor's cache.
#[derive(Default)]
pub struct Workspace {
    /// After compiling, those of every position of the batch.
    pub sources: Vec<u32>,
    pub code: Vec<u32>,
    lookups: Vec<CellLookup>,
    /// The source that each of those is for.
    looked_up: Vec<u32>,
    compiled: Vec<Compiled>,
}

/// Leaves the program of some of a wave's positions in the workspace, and returns the error of its weights.
#[inline(always)]
pub fn compile(
    order: &Order<'_>,
    places: &Places<'_>,
    wave: &Wave,
    entries: &[Entry],
    workspace: &mut Workspace,
) -> f64 {
    let StageSpec { task, index, .. } = order.spec;
    let Workspace { sources, code, lookups, looked_up, compiled } = workspace;
    let rules = task.rules();
    let mut terms = Terms::new(rules, task.policy);
    sources.clear();
    compiled.clear();
    // The sources in unfinished games are looked up together, so that their cache misses overlap.
    for (part, entries) in entries.chunks(LOOKUP_POSITIONS).enumerate() {
        lookups.clear();
        looked_up.clear();
        for (number, &entry) in (part * LOOKUP_POSITIONS..).zip(entries) {
            let position = order.position(wave, entry);
            let first_term = terms.list.len();
            let first_source = sources.len();
            terms.add(
                &position,
                #[inline(always)]
                |roll, choice| {
                    let mut next = position;
                    rules.play_action::<true>(&mut next, roll, choice);
                    let is_flipped =
                        task.quantity == Quantity::Equity && next.mover() != position.mover();
                    let mut source = u32::from(is_flipped);
                    if next.is_over() {
                        source |=
                            (places.endings as u32 + index.party(&next, next.mover(), 0)) << 1;
                    } else {
                        looked_up.push(sources.len() as u32);
                        lookups.push(index.begin_lookup(&next));
                    }
                    sources.push(source);
                },
            );
            let own = first_term..terms.list.len();
            compiled.push(Compiled {
                rank: rank(&terms.list[own.clone()]),
                position: number as u32,
                throws: rules.throws_due(&position) > 0,
                terms: own,
                first_source,
            });
        }
        index.find(lookups).expect("moves stay within the index");
        for lookup in lookups.iter_mut() {
            lookup.cell = places.number(lookup.cell).into();
        }
        for (lookup, &source) in lookups.iter().zip(&*looked_up) {
            let place = places.own.get(lookup.cell as usize).copied();
            sources[source as usize] |= place.unwrap_or(lookup.cell as u32) << 1;
        }
    }
    compiled.sort_unstable_by_key(|position| (position.throws, position.rank, position.position));
    let frame = |position: &Compiled| frame(&terms.list[position.terms.clone()]);
    code.clear();
    for alike in compiled.chunk_by(|a, b| a.throws == b.throws && frame(a).eq(frame(b))) {
        for vector in alike.chunks(LANES) {
            let lanes = std::array::from_fn(|lane| &vector[lane.min(vector.len() - 1)]);
            encode(lanes, &terms.list, sources, code);
        }
    }
    terms.weight_error
}

#[inline(always)]
fn encode(lanes: [&Compiled; LANES], terms: &[Term], sources: &[u32], code: &mut Vec<u32>) {
    code.extend(lanes.map(|lane| lane.position));
    code.push(lanes[0].throws.into());
    let mut next = lanes.map(|lane| lane.first_source);
    terms::encode(&terms[lanes[0].terms.clone()], code, |term, code| {
        let mut counts = [0; LANES];
        for (count, lane) in counts.iter_mut().zip(&lanes) {
            *count = terms[lane.terms.start + term].sources as usize;
        }
        let most = counts.iter().copied().fold(0, usize::max);
        for source in 0..most {
            code.extend((0..LANES).map(|lane| sources[next[lane] + source.min(counts[lane] - 1)]));
        }
        next.iter_mut().zip(&counts).for_each(|(next, count)| *next += count);
        most as u32
    });
}
