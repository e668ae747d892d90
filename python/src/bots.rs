//! Python functions as bots.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use urlab::{Choice, Fault, Observations, Progress, Strategy, Turn};

use crate::games::observe;
use crate::work::Watch;

/// A label, a function, and whether that takes arrays. If not, it takes a list of the protocol's
/// messages and returns places in their choices.
#[derive(FromPyObject)]
pub struct Function(String, Py<PyAny>, bool);

impl Function {
    pub fn strategy(self, watch: &Arc<Watch>) -> Strategy {
        let watch = Arc::clone(watch);
        Strategy::batched(&self.0.clone(), move |turns| {
            // Forfeits end the games in hand quickly, and a run that is cancelled does not keep them.
            let forfeit = || Fault::new("the run was stopped");
            if watch.is_cancelled() {
                return Err(forfeit());
            }
            Python::attach(|py| self.choose(py, turns)).map_err(|exception| {
                watch.raise(exception);
                forfeit()
            })
        })
    }

    fn choose(&self, py: Python<'_>, turns: &[Turn<'_>]) -> PyResult<Vec<Choice>> {
        let Self(label, function, takes_arrays) = self;
        let answers = match takes_arrays {
            true => function.call1(
                py,
                observe(
                    py,
                    &Observations::new(turns[0].rules()),
                    turns.len(),
                    turns.iter().copied(),
                )?,
            ),
            false => function.call1(py, (turns.iter().map(Turn::to_json).collect::<Vec<_>>(),)),
        };
        let answers: Vec<i64> = answers?.extract(py)?;
        if answers.len() != turns.len() {
            return Err(PyValueError::new_err(format!(
                "{label} gave {} actions for {} turns",
                answers.len(),
                turns.len()
            )));
        }
        let choice = |(turn, answer): (&Turn<'_>, i64)| {
            let number = usize::try_from(answer).unwrap_or(usize::MAX);
            let choice =
                if *takes_arrays { turn.choice(number) } else { turn.choices().iter().nth(number) };
            let position = || turn.rules().notation(turn.position());
            choice.ok_or_else(|| {
                PyValueError::new_err(format!(
                    "{label} chose {answer} at {} with a roll of {}, which is not legal",
                    position(),
                    turn.roll().value()
                ))
            })
        };
        turns.iter().zip(answers).map(choice).collect()
    }
}
