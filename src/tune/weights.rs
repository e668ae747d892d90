//! Tuning the weights of a `habits` bot.
//!
//! Tuning minimises the mean cost of a softmax over the choices, on the bot's own games, by damped
//! Newton steps with a pull towards 0 that weakens each round. It counts only what each choice
//! costs now. Adding a regression for what it costs later, as a natural policy gradient does,
//! gained under half a point on the long routes and lost on the others.

use rayon::prelude::*;

use super::{Found, Practice, built_ins};
use crate::error::Result;
use crate::game::Rules;
use crate::sim;
use crate::stats::{Matrix, dot};
use crate::strategy::{ByHabit, Decision, HABITS, Habits, Kind, Player, Strategy};

const ROUNDS: u64 = 4;
/// The pull of the weights towards 0, as a share of what random choices cost. It keeps the first
/// rounds' draws loose, where the cost has fewer local minima.
const FIRST_STIFFNESS: f64 = 1e-5;
const LOOSENING: f64 = 0.3;
const STEPS_A_ROUND: usize = 6;
/// Sums are taken over runs of this many decisions, so that they do not depend on the threads.
const CHUNK: usize = 256;

/// A decision's choices, each with its features and its cost.
struct Lesson(Vec<(ByHabit, f64)>);

impl Lesson {
    fn of(decision: &Decision, rules: &Rules, habits: &Habits) -> Self {
        let features = habits.features(&decision.turn(rules));
        Self(features.into_iter().zip(decision.costs.iter().copied()).collect())
    }

    /// Replaces the list with each choice's chance of being drawn, and gives the mean cost.
    fn mean_cost(&self, weights: &ByHabit, chances: &mut Vec<f64>) -> f64 {
        chances.clear();
        chances.extend(self.0.iter().map(|(features, _)| dot(features, weights)));
        sim::chances(chances, 1.0);
        self.0.iter().zip(chances).map(|((_, cost), chance)| *chance * cost).sum()
    }
}

fn total_cost(lessons: &[Lesson], weights: &ByHabit) -> f64 {
    let of_chunk = |chunk: &[Lesson]| {
        let mut chances = Vec::new();
        chunk.iter().map(|lesson| lesson.mean_cost(weights, &mut chances)).sum::<f64>()
    };
    lessons.par_chunks(CHUNK).map(of_chunk).collect::<Vec<_>>().iter().sum()
}

/// The total cost's gradient, and a positive stand-in for its curvature.
fn slopes(lessons: &[Lesson], weights: &ByHabit) -> (ByHabit, Matrix) {
    let of_chunk = |chunk: &[Lesson]| {
        let mut gradient = ByHabit::default();
        let mut curvature = Matrix::zeros(HABITS.len());
        let mut chances = Vec::new();
        for lesson in chunk {
            let mean_cost = lesson.mean_cost(weights, &mut chances);
            let mut mean = ByHabit::default();
            lesson
                .0
                .iter()
                .zip(&chances)
                .for_each(|((features, _), &chance)| mean.add(features, chance));
            for (&(mut features, cost), chance) in lesson.0.iter().zip(&chances) {
                let slope = chance * (cost - mean_cost);
                features.add(&mean, -1.0);
                gradient.add(&features, slope);
                // A choice that is all but sure adds next to nothing, and most are.
                if (0.005..0.995).contains(chance) {
                    curvature.add_outer(&features, slope.abs());
                }
            }
        }
        (gradient, curvature)
    };
    let parts: Vec<_> = lessons.par_chunks(CHUNK).map(of_chunk).collect();
    let mut gradient = ByHabit::default();
    let mut curvature = Matrix::zeros(HABITS.len());
    for (part, curving) in parts {
        gradient.add(&part, 1.0);
        curvature.add(&curving);
    }
    (gradient, curvature)
}

/// Lowers the cost of drawing by the weights, plus a pull towards 0, by damped Newton steps.
fn descend(lessons: &[Lesson], mut weights: ByHabit, stiffness: f64) -> ByHabit {
    let stiffness = stiffness * total_cost(lessons, &ByHabit::default());
    let loss =
        |weights: &ByHabit| total_cost(lessons, weights) + stiffness * dot(weights, weights) / 2.0;
    let mut least = loss(&weights);
    for _ in 0..STEPS_A_ROUND {
        let (mut gradient, mut curvature) = slopes(lessons, &weights);
        gradient.add(&weights, stiffness);
        curvature.add(&Matrix::diagonal(HABITS.len(), stiffness));
        let Some(factors) = curvature.cholesky() else { break };
        let step = factors.solve(&gradient);
        let stepped = |length: f64| {
            let next = ByHabit::from_fn(|habit| weights[habit] - length * step[habit]);
            (next, loss(&next))
        };
        let lengths = [3.0, 1.0, 0.3, 0.1].into_iter();
        let Some(better) = lengths.map(stepped).find(|&(_, loss)| loss < least) else { break };
        (weights, least) = better;
    }
    weights
}

/// Two decimals are enough, and a file then plays exactly as the bot that was measured.
fn rounded(weights: &ByHabit) -> Strategy {
    Strategy::tuned(ByHabit::from_fn(|habit| (100.0 * weights[habit]).round() / 100.0))
}

impl Practice<'_> {
    /// Starts from the games of `human`. `label` names the variant to the user.
    pub fn best_habits(&self, label: &str) -> Result<Found> {
        self.progress.begin(&format!("Tuning a bot for {label}"), ROUNDS, "rounds");
        let human = Strategy::human();
        let first = *human.habits().expect("it is a bot of habits").weights();
        let mut weights = first;
        let mut player = human;
        let mut lessons = Vec::new();
        let mut stiffness = FIRST_STIFFNESS;
        for round in 0..ROUNDS {
            let decisions = self.decisions(&Player::of(&player), &format!("round {round}"))?;
            let habits = Habits::new(weights, true);
            let lesson = |decision| Lesson::of(decision, self.rules, &habits);
            lessons.par_extend(decisions.par_iter().map(lesson));
            weights = descend(&lessons, weights, stiffness);
            stiffness *= LOOSENING;
            player = rounded(&weights);
        }
        // Where pieces hunt each other for long, the expert's costs lure a bot into games that it
        // cannot play, and a plain racer does better.
        let built_in = self.best_of(built_ins(|kind| matches!(kind, Kind::Habits(..))))?;
        let bot = self.best_of(vec![player, rounded(&first), built_in.clone()])?;
        Ok(Found { bot, built_in })
    }
}
