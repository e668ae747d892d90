//! The little linear algebra that ratings and fits need. A crate for it would add a minute to every
//! first build.

use std::ops::{Index, IndexMut};

/// A square matrix.
#[derive(Clone, Debug)]
pub struct Matrix {
    size: usize,
    /// Row by row.
    cells: Vec<f64>,
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    pub fn diagonal(size: usize, value: f64) -> Self {
        let mut matrix = Self::zeros(size);
        (0..size).for_each(|place| matrix[(place, place)] = value);
        matrix
    }

    /// Adds the vector times its own transpose, times a weight.
    pub fn add_outer(&mut self, vector: &[f64], weight: f64) {
        for (row, left) in self.cells.chunks_mut(self.size).zip(vector) {
            row.iter_mut().zip(vector).for_each(|(cell, right)| *cell += weight * left * right);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, other)| *cell += other);
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|row| dot(self.row(row), vector)).collect()
    }

    /// `None` unless this symmetric matrix is positive definite.
    pub fn cholesky(&self) -> Option<Cholesky> {
        let mut lower = Self::zeros(self.size);
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[(row, column)]
                    - dot(&lower.row(row)[..column], &lower.row(column)[..column]);
                lower[(row, column)] = match column == row {
                    true => Some(rest).filter(|&pivot| pivot > 0.0)?.sqrt(),
                    false => rest / lower[(column, column)],
                };
            }
        }
        Some(Cholesky(lower))
    }
}

/// The lower triangle L for which L Lᵀ is the matrix.
pub struct Cholesky(Matrix);

impl Cholesky {
    /// Solves A x = `target`, where A is the matrix that was factored.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let Self(lower) = self;
        let mut solution = target.to_vec();
        for row in 0..lower.size {
            let known = dot(&lower.row(row)[..row], &solution);
            solution[row] = (solution[row] - known) / lower[(row, row)];
        }
        for row in (0..lower.size).rev() {
            let known: f64 =
                (row + 1..lower.size).map(|later| lower[(later, row)] * solution[later]).sum();
            solution[row] = (solution[row] - known) / lower[(row, row)];
        }
        solution
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.size + column]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_solved_and_an_indefinite_one_is_refused() {
        let matrix =
            Matrix { size: 3, cells: vec![4.0, 2.0, -2.0, 2.0, 10.0, 2.0, -2.0, 2.0, 6.0] };
        assert_eq!(matrix.cholesky().unwrap().solve(&[2.0, 28.0, 20.0]), [1.0, 2.0, 3.0]);
        assert!(Matrix { size: 2, cells: vec![1.0, 2.0, 2.0, 1.0] }.cholesky().is_none());
    }
}
