//! Intervals and ratings: numbers in, numbers out. Every interval is 95%.

mod elo;
mod histogram;
mod sample;

pub use elo::{Meeting, ratings};
pub use histogram::Histogram;
pub use sample::{Estimate, Sample, Sums};
