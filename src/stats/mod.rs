//! Intervals and ratings: numbers in, numbers out. Every interval is 95%.

mod elo;
mod histogram;
mod matrix;
mod ratio;
mod sample;
mod sequential;
mod student;

pub use elo::{HeadToHead, Ratings, expected_score, ratings};
pub use histogram::Histogram;
pub use matrix::{Matrix, dot};
pub use ratio::Ratio;
pub use sample::{Estimate, Sample, Sums};
pub use sequential::{PairCounts, Sequential, elo_of, match_length};
