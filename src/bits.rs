//! Small sets of numbers below 64, as the bits of a word.

#[inline(always)]
pub fn bit(number: u8) -> u64 {
    1 << (number & 63)
}

#[inline(always)]
pub fn has(set: u64, number: u8) -> bool {
    set & bit(number) != 0
}

/// The numbers below this one.
#[inline(always)]
pub fn below(number: u8) -> u64 {
    bit(number) - 1
}

pub fn of(numbers: impl IntoIterator<Item = u8>) -> u64 {
    numbers.into_iter().fold(0, |set, number| set | bit(number))
}

/// A set's numbers, ascending.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The member that has `rank` others below it.
#[inline(always)]
pub fn nth(mut set: u64, rank: u32) -> u8 {
    // The rank is random, so a loop on it would mispredict. Few rolls offer more choices than this.
    const UNROLLED: u32 = 5;
    for skipped in 0..UNROLLED {
        set &= set.wrapping_sub(u64::from(rank > skipped));
    }
    for _ in UNROLLED..rank {
        set &= set.wrapping_sub(1);
    }
    set.trailing_zeros() as u8
}
