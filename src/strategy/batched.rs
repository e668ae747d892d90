//! A program's own bot that chooses for many games at once.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use crate::game::{Choice, Choices, Position, Roll, Turn};
use crate::sim::Fault;

type Choose = dyn Fn(&[Turn<'_>]) -> Result<Vec<Choice>, Fault> + Send + Sync;

#[derive(Clone)]
pub struct Chooser(pub Arc<Choose>);

impl fmt::Debug for Chooser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Chooser")
    }
}

#[derive(Clone, Debug)]
pub struct BatchedBot {
    chooser: Chooser,
    /// The turns that it will be asked about next, in order.
    expected: Vec<(Position, Roll, Choices)>,
    answers: VecDeque<Result<Choice, Fault>>,
}

impl BatchedBot {
    pub fn new(chooser: Chooser) -> Self {
        Self { chooser, expected: Vec::new(), answers: VecDeque::new() }
    }

    pub fn expect(&mut self, turn: &Turn<'_>) {
        self.expected.push((*turn.position(), turn.roll(), turn.choices()));
    }

    pub fn choose(&mut self, turn: &Turn<'_>) -> Result<Choice, Fault> {
        if self.answers.is_empty() {
            if self.expected.is_empty() {
                self.expect(turn);
            }
            let expected = std::mem::take(&mut self.expected);
            let turns = expected.iter().map(|(position, roll, choices)| {
                Turn::with_choices(turn.rules(), position, *roll, *choices)
            });
            self.answers = match self.chooser.0(&turns.collect::<Vec<_>>()) {
                Ok(choices) if choices.len() == expected.len() => {
                    choices.into_iter().map(Ok).collect()
                }
                Ok(_) => vec![
                    Err(Fault::new("it did not give one choice for each turn"));
                    expected.len()
                ]
                .into(),
                Err(fault) => vec![Err(fault); expected.len()].into(),
            };
        }
        self.answers.pop_front().expect("each turn has an answer")
    }
}
