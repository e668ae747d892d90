//! A solved table, asked about many positions at once.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use urlab::{Solver, Stepper, Turn};

use crate::games::Games;
use crate::work::Watch;
use crate::{Bytes, Variant, bytes, exception, objective};

#[pyclass(frozen)]
pub struct Solution {
    solution: urlab::Solution,
    variant: urlab::Variant,
}

fn unknown(position: &str) -> PyErr {
    PyValueError::new_err(format!("no game of these rules has a turn at {position}"))
}

impl Solution {
    /// Adds a row with the cost of each legal action.
    fn add_costs(&self, turn: &Turn<'_>, costs: &mut Vec<f64>) -> PyResult<()> {
        let ranking = self
            .solution
            .rank(turn)
            .ok_or_else(|| unknown(&turn.rules().notation(turn.position())))?;
        let mut row = [f64::NAN; Stepper::ACTIONS];
        ranking.iter().for_each(|ranked| row[ranked.choice.number()] = ranked.cost);
        costs.extend(row);
        Ok(())
    }
}

#[pymethods]
impl Solution {
    #[new]
    fn new(
        py: Python<'_>,
        variant: &Variant,
        counters: bool,
        memory: Option<u64>,
        display: Py<PyAny>,
    ) -> PyResult<Self> {
        let solver = memory
            .into_iter()
            .fold(Solver::new(&variant.0).objective(objective(counters)), Solver::memory);
        let watch = Watch::new();
        Ok(Self {
            solution: watch.run(py, &display, || solver.solve_with(&*watch))?,
            variant: variant.0.clone(),
        })
    }

    fn start(&self) -> (f64, f64) {
        (self.solution.start_value(), self.solution.value_error())
    }

    fn values<'py>(&self, py: Python<'py>, positions: Vec<String>) -> PyResult<Bytes<'py>> {
        let value = |text: &String| {
            let position = self.variant.rules().parse_position(text).map_err(exception)?;
            self.solution.value(&position).ok_or_else(|| unknown(text))
        };
        Ok(bytes(py, &py.detach(|| positions.iter().map(value).collect::<PyResult<Vec<f64>>>())?))
    }

    fn costs<'py>(&self, py: Python<'py>, turns: Vec<(String, u8)>) -> PyResult<Bytes<'py>> {
        let rules = self.variant.rules();
        let mut costs = Vec::new();
        py.detach(|| {
            turns.iter().try_for_each(|(text, value)| {
                let position = rules.parse_position(text).map_err(exception)?;
                // Where a side plays on with the rolls that it holds, the only roll is a 0 that is not thrown.
                let due = rules
                    .rolls_at(&position)
                    .map(|(roll, _)| roll)
                    .find(|roll| roll.value() == *value);
                let roll =
                    due.map_or_else(|| rules.roll_at(&position, *value), Ok).map_err(exception)?;
                self.add_costs(
                    &rules.turn(&position, roll).ok_or_else(|| unknown(text))?,
                    &mut costs,
                )
            })
        })?;
        Ok(bytes(py, &costs))
    }

    /// The games must be of the same rules.
    fn costs_in<'py>(&self, py: Python<'py>, games: &Games) -> PyResult<Bytes<'py>> {
        let mut costs = Vec::new();
        py.detach(|| {
            games.environment.turns().try_for_each(|turn| {
                // With the rules that the table was solved for, it need not compare them for each turn.
                let own = self.variant.rules().turn(turn.position(), turn.roll());
                self.add_costs(&own.unwrap_or(turn), &mut costs)
            })
        })?;
        Ok(bytes(py, &costs))
    }
}
