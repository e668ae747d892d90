//! Solving stage after stage. Each finished layer is a file, from which later stages read and a
//! killed run continues.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::general::GeneralStage;
use super::index::{Index, LayerId};
use super::kernel::ONE;
use super::stage::{Arena, Stage};
use super::sweep::Sweeper;
use super::{SolveTask, converge, endless};
use crate::cache::{Header, Sealed};
use crate::error::{Error, FileContext, Result};
use crate::game::{Objective, Position};
use crate::progress::{Progress, check_cancelled};
use crate::text::counted;

/// The fraction of the tolerance that depths get in proportion to their cells.
const TOLERANCE_BY_SIZE: f64 = 0.75;
/// The fraction of the tolerance that is split evenly among depths.
const TOLERANCE_BY_DEPTH: f64 = 0.2;
/// The check for endless play clears the two lowest bits of each equity. Adding this puts the
/// equity in the middle of the range that it may have had.
const MARK_MIDPOINT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct LayerDetails {
    /// The layer's estimated error, including what it inherits from the layers that it reads.
    error: f64,
}

pub struct SolveRun<'a> {
    pub task: &'a SolveTask<'a>,
    pub index: &'a Index,
    pub key: &'a str,
    pub workspace: &'a Path,
}

impl SolveRun<'_> {
    /// The path of a layer's file, and the key that the file must carry.
    fn file(&self, LayerId { mover, homes: [mine, theirs], spent }: LayerId) -> (PathBuf, String) {
        let spent =
            if spent == [0; 2] { String::new() } else { format!("-{}-{}", spent[0], spent[1]) };
        let name = format!("{mover}-{mine}-{theirs}{spent}.layer");
        (self.workspace.join(&name), format!("{}\n{name}", self.key))
    }

    /// A finished layer's unrounded equities, and their estimated error.
    pub fn layer(&self, id: LayerId) -> Result<(Sealed, f64)> {
        let (path, key) = self.file(id);
        let sealed = Sealed::open(&path, &key).cannot("read", &path)?;
        let details = sealed
            .details::<LayerDetails>()
            .filter(|_| sealed.payload::<u32>().len() == self.index.layer(id).cells());
        Ok((sealed, details.ok_or("it is not this layer").cannot("read", &path)?.error))
    }

    /// The mover's equity in an unfinished position, and its estimated error.
    pub fn opening(&self, position: &Position) -> Result<(f64, f64)> {
        let id = self.index.layer_of(position);
        let cell =
            self.index.cell(position).expect("the start is in the index") - self.index.first(id);
        let (sealed, error) = self.layer(id)?;
        Ok((f64::from(sealed.payload::<u32>()[cell as usize]) / f64::from(ONE), error))
    }

    pub fn solve(&self, progress: &dyn Progress) -> Result<()> {
        let stages = self.index.shape.stages(self.task.rules());
        let cells = |stage: &[LayerId]| {
            stage.iter().map(|&id| self.index.layer(id).cells() as u64).sum::<u64>()
        };
        let (done, left): (Vec<_>, Vec<_>) =
            stages.iter().partition(|stage| stage.iter().all(|&id| self.layer(id).is_ok()));
        if !done.is_empty() {
            let layers: u64 = done.iter().map(|stage| stage.len() as u64).sum();
            progress.note(&format!("Continuing after {}.", counted(layers, "finished layer")));
        }
        progress.begin(
            &format!("Solving {}", self.task.variant.label()),
            left.iter().map(|stage| cells(stage)).sum(),
            "positions",
        );
        // Stages of one depth are independent, and threads gain more from a stage each than from
        // sharing one.
        left.chunk_by(|a, b| a[0].depth() == b[0].depth()).try_for_each(|depth| {
            // Errors add up along a game, which passes each depth once. Large layers get most of
            // the tolerance.
            let peers = stages.iter().filter(|peer| peer[0].depth() == depth[0][0].depth());
            let depth_cells: u64 = peers.map(|peer| cells(peer)).sum();
            let depths = stages[0][0].depth() + 1;
            let share = TOLERANCE_BY_SIZE * depth_cells as f64 / self.index.cells() as f64
                + TOLERANCE_BY_DEPTH / f64::from(depths);
            let solve = |stage: &&Vec<LayerId>| {
                let mut shown = 0;
                let mut report = |fraction: f64| {
                    let reached = ((fraction * cells(stage) as f64) as u64).max(shown);
                    progress.advance(reached - shown);
                    shown = reached;
                    check_cancelled(progress)
                };
                let budget = share * self.task.tolerance;
                match self.index.shape.is_general {
                    true => self.solve_general_stage(stage, budget, &mut report)?,
                    false => self.solve_stage(stage[0], budget, &mut report)?,
                }
                report(1.0)
            };
            // Collecting every result first makes the error that is reported independent of timing.
            let results: Vec<_> = depth.par_iter().with_max_len(1).map(solve).collect();
            results.into_iter().collect()
        })
    }

    fn solve_stage(
        &self,
        first: LayerId,
        budget: f64,
        report: impl FnMut(f64) -> Result<()>,
    ) -> Result<()> {
        let stage = Stage::new(self.task.rules(), self.index, first);
        let (mut arena, inherited) = self.prepare(&stage)?;
        let mut sweeper = Sweeper::new(self.task, &stage);
        let sweep = || converge::sweep_rows(&mut sweeper, arena.cells(), stage.batches.len());
        let error = converge::converge(sweep, budget, report)?;
        self.check_settled(endless::find(&stage, &mut sweeper, arena.cells(), error), error)?;
        let arena = arena.cells();
        let error = inherited + error + f64::from(MARK_MIDPOINT) / f64::from(ONE);
        stage.halves().try_for_each(|half| {
            let (path, key) = self.file(stage.layers[half]);
            let mut cells = Vec::new();
            let header =
                Header::new(&key, self.task.variant.label(), "a layer", &LayerDetails { error });
            header.write_unsynced(&path, |payload| {
                stage.equities(half).try_for_each(|(_, block)| {
                    cells.clear();
                    cells.extend(
                        arena[block].iter().map(|equity| (equity + MARK_MIDPOINT).min(ONE)),
                    );
                    payload.add(&cells)
                })
            })
        })
    }

    fn solve_general_stage(
        &self,
        layers: &[LayerId],
        budget: f64,
        report: impl FnMut(f64) -> Result<()>,
    ) -> Result<()> {
        let mut stage = GeneralStage::new(self.task, self.index, layers);
        let mut arena = vec![ONE / 2; stage.layout.endings];
        let purses = self.index.shape.purses(self.task.rules()) as usize;
        arena.extend((0..purses).map(|purse| self.ending(purse)));
        let mut inherited = 0.0_f64;
        for (id, cells) in stage.layout.solved() {
            let (sealed, error) = self.layer(*id)?;
            arena[cells.clone()].copy_from_slice(sealed.payload());
            inherited = inherited.max(error);
        }
        let error = converge::converge(|| stage.sweep(&mut arena), budget, report)?;
        self.check_settled(stage.find_endless(&arena, error), error)?;
        stage.layout.own().iter().try_for_each(|(id, cells)| {
            let (path, key) = self.file(*id);
            let details = LayerDetails { error: inherited + error };
            Header::new(&key, self.task.variant.label(), "a layer", &details)
                .write_unsynced(&path, |payload| payload.add(&arena[cells.clone()]))
        })
    }

    fn check_settled(&self, endless: Option<Position>, error: f64) -> Result<()> {
        if let Some(position) = endless {
            return Err(self.endless_error(&position));
        }
        if error > self.task.tolerance.max(super::DEFAULT_TOLERANCE) {
            let label = self.task.variant.label();
            return Err(Error::unsolvable(format!(
                "cannot solve {label}: its games are so long that the values do not settle"
            )));
        }
        Ok(())
    }

    /// The equity of a winner with this purse.
    fn ending(&self, purse: usize) -> u32 {
        match self.task.objective {
            Objective::Win => ONE,
            Objective::Counters => {
                let equity = (purse as f64 / f64::from(self.task.rules().counters())).min(1.0);
                (f64::from(ONE) * equity).round() as u32
            }
        }
    }

    /// An arena with finished games and solved layers filled in, and the largest error among those
    /// layers.
    fn prepare(&self, stage: &Stage<'_>) -> Result<(Arena, f64)> {
        let rules = stage.rules;
        let mut inherited = 0.0_f64;
        let mut arena = stage.arena(|purse| self.ending(purse))?;
        for half in stage.halves() {
            for (way, exit) in
                self.index.shape.exits(rules, stage.layers[half]).into_iter().enumerate()
            {
                let Some(id) = exit else { continue };
                let (sealed, error) = self.layer(id)?;
                stage.load_exit(arena.cells(), half, way, id, sealed.payload());
                inherited = inherited.max(error);
            }
        }
        Ok((arena, inherited))
    }

    fn endless_error(&self, position: &Position) -> Error {
        let rules = self.task.rules();
        let label = self.task.variant.label();
        let cause = rules.stalling_rules().map_or_else(
            || {
                "Look for a blockade on `safe` squares, or for captures that are forced in a loop."
                    .into()
            },
            |keys| format!("The likely cause is {keys}, with which both sides can stall."),
        );
        let position = rules.notation(position);
        Error::unsolvable(format!(
            "cannot solve {label}: play can go on for ever from {position}, so it has no exact \
             value. {cause}"
        ))
    }
}
