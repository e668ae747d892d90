//! One game, and many at once.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use urlab::{Cache, Environment, Next, Observations, Roll, Seat, Stepper, Strategy, Turn};

use crate::work::Watch;
use crate::{Bytes, Variant, bytes, exception, objective};

/// The observations and the masks of so many turns.
pub fn observe<'py, 'a>(
    py: Python<'py>,
    layout: &Observations,
    count: usize,
    turns: impl Iterator<Item = Turn<'a>>,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let mut observations = vec![0.0; count * layout.size()];
    let masks = PyByteArray::new_with(py, count * Stepper::ACTIONS, |masks| {
        let rows = observations.chunks_mut(layout.size()).zip(masks.chunks_mut(Stepper::ACTIONS));
        for (turn, (observation, mask)) in turns.zip(rows) {
            layout.write(
                turn.rules(),
                turn.position(),
                turn.seat(),
                Some(turn.roll()),
                observation,
            );
            turn.choices().iter().for_each(|choice| mask[choice.number()] = 1);
        }
        Ok(())
    })?;
    Ok((bytes(py, &observations), masks))
}

fn seat(number: usize) -> PyResult<Seat> {
    Seat::BOTH
        .get(number)
        .copied()
        .ok_or_else(|| PyValueError::new_err("a seat is 0 for light or 1 for dark"))
}

#[pyclass]
pub struct Games {
    pub environment: Environment,
    layout: Observations,
    count: usize,
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        py: Python<'_>,
        variant: &Variant,
        count: usize,
        counters: bool,
        opponent: Option<&str>,
        display: Py<PyAny>,
    ) -> PyResult<Self> {
        let Variant(variant) = variant;
        let mut environment = Environment::new(variant, count, objective(counters));
        if let Some(name) = opponent {
            let watch = Watch::new();
            let against =
                || environment.against(&Strategy::load(name)?, variant, &Cache::default(), &*watch);
            environment = watch.run(py, &display, against)?;
        }
        Ok(Self { environment, layout: Observations::new(variant.rules()), count })
    }

    fn reset(&mut self, py: Python<'_>, seed: u64) -> PyResult<()> {
        py.detach(|| self.environment.reset(seed)).map_err(exception)
    }

    /// Takes 64-bit actions. It returns the rewards, and for each game 0 if it goes on, 1 if it was
    /// won and 2 if it was stopped.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let actions: Vec<usize> =
            actions.as_chunks().0.iter().map(|&word| i64::from_ne_bytes(word) as usize).collect();
        let endings = py.detach(|| self.environment.step(&actions)).map_err(exception)?;
        let rewards: Vec<f32> = endings
            .iter()
            .map(|ending| ending.map_or(0.0, |ending| ending.reward as f32))
            .collect();
        let ends: Vec<u8> = endings
            .iter()
            .map(|ending| ending.map_or(0, |ending| 2 - u8::from(ending.is_finished)))
            .collect();
        Ok((bytes(py, &rewards), bytes(py, &ends)))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        observe(py, &self.layout, self.count, self.environment.turns())
    }

    fn seats<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        bytes(py, &self.environment.turns().map(|turn| turn.seat() as u8).collect::<Vec<_>>())
    }

    fn rolls<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        bytes(py, &self.environment.turns().map(|turn| turn.roll().value()).collect::<Vec<_>>())
    }

    fn positions(&self) -> Vec<String> {
        self.environment.turns().map(|turn| turn.rules().notation(turn.position())).collect()
    }
}

#[pyclass]
pub struct Game(Stepper);

impl Game {
    fn chances(&self) -> Vec<(Roll, f64)> {
        match self.0.next() {
            Next::Throw(_, throw) => self.0.rules().outcomes(self.0.position(), throw).collect(),
            _ => Vec::new(),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(variant: &Variant, seed: u64) -> Self {
        Self(Stepper::new(&variant.0, seed))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn position(&self) -> String {
        self.0.rules().notation(self.0.position())
    }

    fn seat(&self) -> Option<usize> {
        match self.0.next() {
            Next::Throw(seat, _) | Next::Choice(seat) => Some(seat as usize),
            Next::End => None,
        }
    }

    fn winner(&self) -> Option<usize> {
        self.0.position().winner().map(|seat| seat as usize)
    }

    fn roll(&self) -> Option<u8> {
        self.0.turn().map(|turn| turn.roll().value())
    }

    fn outcomes(&self) -> Vec<(u8, f64)> {
        self.chances().into_iter().map(|(roll, chance)| (roll.value(), chance)).collect()
    }

    fn throw(&mut self, value: u8) -> PyResult<()> {
        let found = self.chances().into_iter().find(|(roll, _)| roll.value() == value);
        let (roll, _) = found.ok_or_else(|| {
            PyValueError::new_err(format!("no throw that can give {value} is due"))
        })?;
        self.0.throw(roll).map_err(exception)
    }

    fn advance(&mut self) {
        self.0.advance();
    }

    fn actions(&self) -> Vec<usize> {
        self.0
            .turn()
            .iter()
            .flat_map(|turn| turn.choices().iter())
            .map(|choice| choice.number())
            .collect()
    }

    fn act(&mut self, action: usize) -> PyResult<()> {
        self.0.act(action).map_err(exception)
    }

    fn reward(&self, number: usize, counters: bool) -> PyResult<f64> {
        Ok(self.0.reward(seat(number)?, objective(counters)))
    }

    fn observe<'py>(&self, py: Python<'py>, number: usize) -> PyResult<Bytes<'py>> {
        let layout = Observations::new(self.0.rules());
        let mut observation = vec![0.0; layout.size()];
        let roll = self.0.turn().map(|turn| turn.roll());
        layout.write(self.0.rules(), self.0.position(), seat(number)?, roll, &mut observation);
        Ok(bytes(py, &observation))
    }
}
