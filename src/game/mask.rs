//! Sets of steps as bits: bit 0 is waiting, and moving is a shift.

#[inline(always)]
pub fn bit(step: u8) -> u64 {
    1 << (step & 63)
}

#[inline(always)]
pub fn has(mask: u64, step: u8) -> bool {
    mask & bit(step) != 0
}

/// The steps before this one.
#[inline(always)]
pub fn below(step: u8) -> u64 {
    bit(step) - 1
}

/// The steps strictly between two, in either order.
#[inline(always)]
pub fn between(a: u8, b: u8) -> u64 {
    (below(a) ^ below(b)) & !(bit(a) | bit(b))
}

pub fn of(steps: impl IntoIterator<Item = u8>) -> u64 {
    steps.into_iter().fold(0, |mask, step| mask | bit(step))
}

/// The steps of a mask, ascending.
#[inline(always)]
pub fn steps(mut mask: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let step = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        step
    })
}

/// The step of a mask that has `rank` others below it.
#[inline(always)]
pub fn nth(mut mask: u64, rank: u32) -> u8 {
    // The rank is random, so a loop on it would mispredict. Few rolls offer more choices than this unrolls.
    const UNROLLED: u32 = 5;
    for skipped in 0..UNROLLED {
        mask &= mask.wrapping_sub(u64::from(rank > skipped));
    }
    for _ in UNROLLED..rank {
        mask &= mask.wrapping_sub(1);
    }
    mask.trailing_zeros() as u8
}
