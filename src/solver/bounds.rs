//! What a stage holds for each position: first an estimate, and then an upper and a lower bound.

use super::units::ONE;

/// One number for every position of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Estimate,
    Upper,
    Lower,
}

impl Plane {
    /// The planes of a stage that has this many, in the order in which they are stored.
    pub fn all(planes: usize) -> &'static [Self] {
        if planes == 1 { &[Self::Estimate] } else { &[Self::Upper, Self::Lower] }
    }

    pub fn index(self) -> usize {
        usize::from(self == Self::Lower)
    }

    /// The most that one side can have is 1 less the least that the other can have.
    pub fn opposite(self) -> Self {
        match self {
            Self::Estimate => Self::Estimate,
            Self::Upper => Self::Lower,
            Self::Lower => Self::Upper,
        }
    }
}

/// The upper and the lower bound at this distance from an estimate.
#[inline(always)]
pub fn around(estimate: u32, radius: u32) -> [u32; 2] {
    [estimate.saturating_add(radius).min(ONE), estimate.saturating_sub(radius)]
}

/// The extremes of a sweep over all cells, in fixed-point units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    /// The largest rise of an upper bound or an estimate, or fall of a lower bound.
    pub outward: u32,
    /// The largest change the other way.
    pub inward: u32,
    /// The largest gap between two bounds afterwards.
    pub width: u32,
}

impl Changes {
    /// Copies `new` over `cells`, and notes the differences.
    #[inline(always)]
    pub fn replace(&mut self, plane: Plane, cells: &mut [u32], new: &[u32]) {
        let mut rise = 0;
        let mut fall = 0;
        for (cell, &new) in cells.iter_mut().zip(new) {
            let higher = new.max(*cell);
            rise = rise.max(higher - *cell);
            fall = fall.max(higher - new);
            *cell = new;
        }
        let [outward, inward] = if plane == Plane::Lower { [fall, rise] } else { [rise, fall] };
        *self = self.merged(Self { outward, inward, width: 0 });
    }

    pub fn largest(self) -> u32 {
        self.outward.max(self.inward)
    }

    pub fn merged(self, other: Self) -> Self {
        Self {
            outward: self.outward.max(other.outward),
            inward: self.inward.max(other.inward),
            width: self.width.max(other.width),
        }
    }
}
