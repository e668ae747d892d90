//! Bots that choose by habit: a softmax over what each choice does, with no search.

mod describe;
mod habit;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
pub use habit::{ByHabit, HABITS, Habit};

use self::describe::{Scene, Wanted};
use crate::game::{Choice, Turn};
use crate::rng::Rng;
use crate::sim::{Bot, Fault, draw_by_score};
use crate::simd::{self, dispatch_narrow};

/// How a `habits` strategy scores a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    weights: ByHabit,
    /// Whether a gamble or a reroll is judged by the moves that it may lead to.
    foresight: bool,
    weighted: Wanted,
}

impl Habits {
    pub fn new(weights: ByHabit, foresight: bool) -> Self {
        Self { weights, foresight, weighted: Wanted::by(&weights) }
    }

    pub fn weights(&self) -> &ByHabit {
        &self.weights
    }

    pub fn has_foresight(&self) -> bool {
        self.foresight
    }

    /// Those of each of a turn's choices.
    pub fn scores(&self, turn: &Turn<'_>) -> Vec<f64> {
        let mut scores = Vec::new();
        self.score(turn, &mut scores);
        scores.into_iter().map(|(_, score)| score).collect()
    }

    /// Adds each of the turn's choices to the list, with its score.
    fn score(&self, turn: &Turn<'_>, scores: &mut Vec<(Choice, f64)>) {
        dispatch_narrow!(simd::level(), simd => match turn.rules().is_general() {
            true => self.score_with::<_, true>(simd, turn, scores),
            false => self.score_with::<_, false>(simd, turn, scores),
        });
    }

    #[inline(always)]
    fn score_with<S: Simd, const GENERAL: bool>(
        &self,
        simd: S,
        turn: &Turn<'_>,
        scores: &mut Vec<(Choice, f64)>,
    ) {
        let scene = Scene::new(*turn);
        for choice in turn.choices().iter() {
            let by_outcomes = self.foresight && choice.throws_again();
            let mut score = 0.0;
            scene.describe::<S, GENERAL>(
                simd,
                choice,
                by_outcomes,
                self.weighted,
                #[inline(always)]
                |habit, value| {
                    score += self.weights[habit] * value;
                },
            );
            if by_outcomes {
                // A sum of its own lets `score` stay in a register.
                let mut mean = 0.0;
                self.outcomes(turn, choice, scores, &mut |chance, _, _, best| {
                    mean += chance * best
                });
                score += mean;
            }
            scores.push((choice, score));
        }
    }

    /// Every feature of each of a turn's choices. A score is their sum by the weights.
    pub fn features(&self, turn: &Turn<'_>) -> Vec<ByHabit> {
        let scene = Scene::new(*turn);
        let of_choice = |choice: Choice| {
            let by_outcomes = self.foresight && choice.throws_again();
            let mut sums = features(&scene, choice, by_outcomes);
            if by_outcomes {
                self.outcomes(turn, choice, &mut Vec::new(), &mut |chance, next, best, _| {
                    sums.add(&features(&Scene::new(*next), best, false), chance);
                });
            }
            sums
        };
        turn.choices().iter().map(of_choice).collect()
    }

    /// Reports each turn that throwing again may give, after its chance, with its best choice and
    /// that one's score. The look ahead ends there, so it throws no third time. It works at the end of
    /// `scores`, and leaves that as it was.
    #[inline(never)]
    fn outcomes(
        &self,
        turn: &Turn<'_>,
        choice: Choice,
        scores: &mut Vec<(Choice, f64)>,
        report: &mut dyn FnMut(f64, &Turn<'_>, Choice, f64),
    ) {
        let rules = turn.rules();
        let position = rules.after(turn.position(), turn.roll(), choice);
        let first = scores.len();
        for (roll, chance) in rules.outcomes(&position, choice.next_throw(turn.roll())) {
            let choices = rules.choices(&position, roll).without_throwing_again();
            let next = Turn::with_choices(rules, &position, roll, choices);
            self.score(&next, scores);
            let best = scores.drain(first..).max_by(|a, b| a.1.total_cmp(&b.1));
            let (choice, score) = best.expect("a turn has a choice");
            report(chance, &next, choice, score);
        }
    }

    /// A bot that draws among the choices at this temperature.
    pub fn bot(self, temperature: f64) -> HabitsBot {
        HabitsBot { habits: self, temperature, scores: Vec::new() }
    }
}

fn features(scene: &Scene<'_>, choice: Choice, by_outcomes: bool) -> ByHabit {
    let mut values = ByHabit::default();
    dispatch_narrow!(simd::level(), simd => {
        scene.describe::<_, true>(simd, choice, by_outcomes, Wanted::ALL, |habit, value| values[habit] = value);
    });
    values
}

#[derive(Clone, Debug)]
pub struct HabitsBot {
    habits: Habits,
    temperature: f64,
    /// Reused from turn to turn.
    scores: Vec<(Choice, f64)>,
}

impl Bot for HabitsBot {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.scores.clear();
        self.habits.score(turn, &mut self.scores);
        Ok(draw_by_score(&mut self.scores, self.temperature, rng))
    }
}
