//! The number that the solver keeps for a position.
//!
//! Equities are fixed-point numbers with 31 fractional bits. An `f32` is too coarse near 1 for long
//! games, and integer arithmetic gives the same result on every instruction set.

/// An equity of 1.
pub const ONE: u32 = 1 << 31;
/// Weights have this many fractional bits, and so a weighted sum has this many more than an equity.
pub const WEIGHT_BITS: u32 = 32;
pub const CELL_BYTES: usize = size_of::<u32>();
/// The cells in a vector.
pub const LANES: usize = 8;
