//! Solving stage after stage, each within its part of the tolerance and of the memory.

use rayon::prelude::*;

use super::checkpoint::Checkpoints;
use super::converge::{Phase, Proof};
use super::cost::{Cost, Method, StageCost};
use super::general::GeneralStage;
use super::index::Index;
use super::layer::{FinishedLayer, LayerFile};
use super::rows::RowStage;
use super::shape::LayerId;
use super::stage::{Stage, StageSpec};
use super::task::SolveTask;
use super::units::ONE;
use crate::error::{Error, FileContext, Result};
use crate::game::Position;
use crate::pace::Pace;
use crate::progress::{Progress, check_cancelled};
use crate::store::Location;
use crate::text::{counted, distinct};

/// The part of the tolerance that depths get in proportion to their cells. The rest is split evenly.
const TOLERANCE_BY_SIZE: f64 = 0.5;
/// A stage gets at least this part of its share, however much the earlier ones took.
const LEAST_SHARE: f64 = 0.5;
/// Bounds that come to rest this far from their midpoint are held apart by endless play. Rounding
/// would need games of a million rolls to do it.
const ENDLESS_RADIUS: f64 = 5e-4;

pub struct SolveRun<'a> {
    pub task: &'a SolveTask<'a>,
    pub index: &'a Index,
    pub key: &'a str,
    pub workspace: &'a Location,
    pub cost: Cost,
    /// The bytes of memory that it may use.
    pub memory: f64,
}

impl SolveRun<'_> {
    pub fn file(&self, id: LayerId) -> LayerFile {
        LayerFile::new(self.workspace, self.key, id, self.index.layer(id).cells())
    }

    /// The cell of an unfinished position as a fraction of 1, and the bound on its error.
    pub fn opening(&self, position: &Position) -> Result<(f64, f64)> {
        let id = self.index.layer_of(position);
        let cell =
            self.index.cell(position).expect("the start is in the index") - self.index.first(id);
        let layer = self.file(id).open()?;
        let mut value = [0];
        layer.view(0).copy(cell as usize, &mut value).cannot("read", &self.workspace.path)?;
        Ok((f64::from(value[0]) / f64::from(ONE), layer.bound))
    }

    fn cells(&self, stage: &[LayerId]) -> u64 {
        stage.iter().map(|&id| self.index.layer(id).cells() as u64).sum()
    }

    pub fn solve(&self, progress: &dyn Progress) -> Result<()> {
        let stages = self.index.shape.stages(self.task.rules());
        let (done, left): (Vec<_>, Vec<_>) = (stages.iter().zip(&self.cost.stages))
            .partition(|(stage, _)| stage.iter().all(|&id| self.file(id).is_whole()));
        if !done.is_empty() {
            let layers: u64 = done.iter().map(|(stage, _)| stage.len() as u64).sum();
            progress.note(&format!("Continuing after {}.", counted(layers, "finished layer")));
        }
        let label = self.task.label();
        let positions = left.iter().map(|(stage, _)| self.cells(stage)).sum();
        progress.begin(&format!("Solving {label}"), positions, "positions");
        let mut pace = Pace::new(left.iter().map(|(_, cost)| cost.core_seconds).sum());
        let shares = self.tolerance_shares(&stages);
        let memory = self.memory - self.cost.fixed_memory;
        for depth in left.chunk_by(|a, b| a.0[0].depth() == b.0[0].depth()) {
            // Stages of one depth are independent, and threads gain more from a stage each than
            // from sharing one.
            let full_memory: f64 = depth.iter().map(|(_, cost)| cost.full_memory).sum();
            for together in depth.chunks(if full_memory <= memory { depth.len() } else { 1 }) {
                let full_memory: f64 = together.iter().map(|(_, cost)| cost.full_memory).sum();
                let solve = |&(layers, cost): &(&Vec<LayerId>, &StageCost)| {
                    let room = memory * cost.full_memory / full_memory - cost.least_memory;
                    let shares = &shares[..=usize::from(layers[0].depth())];
                    self.solve_stage(layers, shares, room as usize, progress)
                };
                // The scope moves the work into the pool, where handing out a wave is cheap.
                // Collecting every result makes the error that is reported independent of timing.
                let results: Vec<_> =
                    rayon::scope(|_| together.par_iter().with_max_len(1).map(solve).collect());
                results.into_iter().collect::<Result<()>>()?;
                pace.finish(together.iter().map(|(_, cost)| cost.core_seconds).sum(), progress);
            }
        }
        Ok(())
    }

    /// Each depth's part of the tolerance. Errors add up along a game, which passes a depth once.
    fn tolerance_shares(&self, stages: &[Vec<LayerId>]) -> Vec<f64> {
        let depths = stages[0][0].depth() + 1;
        let share = |depth: u8| {
            let peers = stages.iter().filter(|stage| stage[0].depth() == depth);
            let cells: u64 = peers.map(|stage| self.cells(stage)).sum();
            TOLERANCE_BY_SIZE * cells as f64 / self.index.cells() as f64
                + (1.0 - TOLERANCE_BY_SIZE) / f64::from(depths)
        };
        (0..depths).map(share).collect()
    }

    /// The error that a stage may add. `shares` has those of the depths that are left, with the
    /// stage's own last, and they divide what the earlier depths did not use.
    fn budget(&self, shares: &[f64], inherited: f64) -> f64 {
        let tolerance = self.task.tolerance;
        let unused = (tolerance - inherited) / shares.iter().sum::<f64>();
        shares[shares.len() - 1] * unused.max(LEAST_SHARE * tolerance)
    }

    fn solve_stage(
        &self,
        layers: &[LayerId],
        shares: &[f64],
        room: usize,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Self { task, index, workspace, .. } = *self;
        let path = &workspace.path;
        let exits =
            distinct(layers.iter().flat_map(|&id| index.shape.successors(task.rules(), id)));
        let exits: Vec<FinishedLayer> =
            exits.into_iter().map(|id| self.file(id).open()).collect::<Result<_>>()?;
        // The equity of a finished game may be rounded too.
        let inherited = exits.iter().map(|exit| exit.bound).fold(0.5 / f64::from(ONE), f64::max);
        let spec = StageSpec { task, index, layers, exits: &exits, room, folder: workspace };

        let mut stage: Box<dyn Stage> = match self.cost.method {
            Method::Rows => Box::new(RowStage::new(spec).cannot("solve in", path)?),
            Method::General => Box::new(GeneralStage::new(spec).cannot("solve in", path)?),
        };

        let label = task.variant.label();
        let mut checkpoints = Checkpoints::new(
            &self.file(layers[0]),
            stage.layout(),
            label,
            task.checkpoint_interval,
        );
        let cells = self.cells(layers);
        let mut shown = 0;
        let mut report = |fraction: f64| {
            let reached = ((fraction * cells as f64) as u64).max(shown);
            progress.advance(reached - std::mem::replace(&mut shown, reached));
            check_cancelled(progress)
        };
        let budget = self.budget(shares, inherited);
        let restored = checkpoints.restore(stage.values()).cannot("solve in", path)?;
        let mut phase = restored.unwrap_or_else(Phase::first);

        let Proof { radius, is_stalled } = loop {
            if let Some(proof) = phase.advance(&mut *stage, budget).cannot("solve in", path)? {
                break proof;
            }
            checkpoints.save_if_due(stage.values(), &phase, progress)?;
            report(phase.fraction(budget))?;
        };

        let widest = stage.collapse().cannot("solve in", path)?;
        if is_stalled && radius > ENDLESS_RADIUS {
            return Err(self.endless_error(&stage.position(widest)));
        }
        task.check_settled(inherited + radius)?;
        for (half, &id) in layers.iter().enumerate() {
            self.file(id).write(label, (inherited + radius).min(1.0), |payload| {
                stage.export(half, payload)
            })?;
        }

        checkpoints.remove()?;
        report(1.0)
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
