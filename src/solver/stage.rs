//! What the two kinds of sweep are given, and what they can do.

use std::io;
use std::sync::{Mutex, MutexGuard};

use super::bounds::Changes;
use super::index::Index;
use super::layer::FinishedLayer;
use super::shape::LayerId;
use super::task::SolveTask;
use super::values::Values;
use crate::game::Position;
use crate::progress::locked;
use crate::store::{Location, Payload};

#[derive(Clone, Copy)]
pub struct StageSpec<'a> {
    pub task: &'a SolveTask<'a>,
    pub index: &'a Index,
    /// A layer and then its twin, unless it is its own twin.
    pub layers: &'a [LayerId],
    /// The solved layers that moves lead to.
    pub exits: &'a [FinishedLayer],
    /// The bytes of memory that it may use beyond its least working set.
    pub room: usize,
    /// Where what does not fit goes.
    pub folder: &'a Location,
}

/// A layer and its twin while they are solved. Every position starts with an estimate.
pub trait Stage {
    fn values(&mut self) -> &mut Values;

    /// Tells apart the orders that its values can have, since a checkpoint fits only one.
    fn layout(&self) -> &'static str {
        ""
    }

    /// More than the rounding of the weights can move one update, in fixed-point units.
    fn weight_error(&self) -> f64;

    /// Updates every cell of every plane at least once, in an order that does not depend on the
    /// threads or the memory.
    fn sweep(&mut self) -> io::Result<Changes>;

    /// Replaces each estimate by bounds at this distance from it.
    fn bracket(&mut self, radius: u32) -> io::Result<()>;

    /// Replaces each pair of bounds by its midpoint. Returns the place of the widest pair.
    fn collapse(&mut self) -> io::Result<usize>;

    fn position(&self, place: usize) -> Position;

    /// Writes the estimates of one of the stage's layers in the order of the index.
    fn export(&mut self, half: usize, payload: &mut Payload<'_>) -> io::Result<()>;
}

/// Scratch space for each thread of the pool, which lasts from wave to wave.
pub struct PerThread<T>(Vec<Mutex<T>>);

impl<T: Default> PerThread<T> {
    pub fn new() -> Self {
        Self((0..rayon::current_num_threads()).map(|_| Mutex::default()).collect())
    }

    pub fn get(&self) -> MutexGuard<'_, T> {
        locked(&self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()])
    }
}
