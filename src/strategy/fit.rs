//! Fitting habits to the choices made in games: a conditional logit with a normal prior.
//!
//! The choices within a game go together, so games are the unit that is held out and that intervals
//! are taken over.
//!
//! Each prior has a standard deviation of 3, around the stated weight or else 0. Each fifth of the
//! games is held out in turn. A weight's interval is the wider of the model's own and the sandwich
//! estimate. A gamble or a reroll is taken to lead to the moves that `human` would pick.

use std::array;
use std::sync::LazyLock;

use super::{ByHabit, HABITS, Habit, Strategy};
use crate::error::{Error, Result};
use crate::game::{Choice, MoveProperty, Turn};
use crate::stats::{Estimate, Matrix, dot};
use crate::text::{counted, listed, printable};

const FOLDS: usize = 5;
/// So many of the habits are fitted. The finer ones after them serve tuning: they predicted people no
/// better, and slow a bot down.
const FITTED: usize = 25;
/// The standard deviation of each weight's prior. It keeps a weight finite where a habit was always
/// followed, and gives way to a few dozen choices.
const PRIOR_SPREAD: f64 = 3.0;
/// With fewer decisions than this for each weight, the prior still shows.
const DECISIONS_A_WEIGHT: usize = 20;

/// Collects games, and fits a `habits` strategy to the choices made in them.
///
/// ```
/// use urlab::{Fitter, Game, Strategy, Variant};
///
/// let variant = Variant::load("finkel")?;
/// let greedy = Strategy::load("greedy")?;
/// let mut fitter = Fitter::default();
/// for seed in 0..3 {
///     let log = Game::new(&variant, &greedy, &greedy).seed(seed).play()?;
///     fitter.add_game(log.turns().iter().filter_map(|played| {
///         Some((variant.rules().turn(&played.position, played.roll)?, played.choice))
///     }));
/// }
/// let capture = fitter.fit()?.weights()[0];
/// assert!(capture.name == "capture" && capture.weight.value > 1.0);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Fitter {
    games: Vec<Vec<Decision>>,
}

/// The features of each choice, less those of the one that was made.
#[derive(Clone, Debug)]
struct Decision(Vec<ByHabit>);

/// One feature's part in a [`Fit`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FittedWeight {
    /// Its key in `[weights]`.
    pub name: &'static str,
    /// The weight, with its interval over games.
    pub weight: Estimate,
    /// The decisions in which the feature told the choices apart. With none, the weight is its
    /// prior.
    pub decisions: usize,
}

impl FittedWeight {
    /// Whether the games say nothing of it, and its prior is a choice other than 0.
    pub fn is_stated(&self) -> bool {
        self.decisions == 0 && self.weight.value != 0.0
    }

    /// Whether it is fitted or stated. Any other weight is 0.
    pub(crate) fn is_used(&self) -> bool {
        self.decisions > 0 || self.is_stated()
    }
}

/// Habits that were fitted to games.
#[derive(Clone, Debug)]
pub struct Fit {
    weights: Vec<FittedWeight>,
    games: usize,
    decisions: usize,
    log_loss: Option<f64>,
    log_loss_uniform: f64,
}

impl Decision {
    /// Each choice's probability, and the log-loss of the one that was made.
    fn predict(&self, weights: &ByHabit) -> (Vec<f64>, f64) {
        let scores = self.0.iter().map(|choice| dot(weights, choice));
        let best = scores.clone().fold(0.0, f64::max);
        let odds: Vec<f64> = scores.map(|score| libm::exp(score - best)).collect();
        let total: f64 = odds.iter().sum();
        (odds.iter().map(|odds| odds / total).collect(), best + libm::log(total))
    }

    /// Adds the first and second derivatives of its log-loss.
    fn add_derivatives(&self, weights: &ByHabit, gradient: &mut ByHabit, hessian: &mut Matrix) {
        let (chances, _) = self.predict(weights);
        let weighted = || self.0.iter().zip(&chances);
        let mean = ByHabit::from_fn(|habit| {
            weighted().map(|(choice, chance)| chance * choice[habit]).sum()
        });
        gradient.add(&mean, 1.0);
        for (choice, &chance) in weighted() {
            let deviation = ByHabit::from_fn(|habit| choice[habit] - mean[habit]);
            hessian.add_outer(&deviation, chance);
        }
    }
}

/// Where a weight's prior is centred, which is where it stays if the games say nothing.
#[derive(Clone, Copy)]
enum Centre {
    At(f64),
    /// At another habit's weight.
    Like(Habit),
}

impl Centre {
    /// Any but 0 is a stated choice: a throw's worth of steps is liked as much as an extra roll,
    /// and a person likes counters and is loath to stand still.
    fn of(habit: Habit) -> Option<Self> {
        match habit {
            Habit::Tempo => Some(Self::Like(Habit::Is(MoveProperty::ExtraRoll))),
            Habit::Stall => Some(Self::At(-2.5)),
            Habit::Counters => Some(Self::At(1.0)),
            _ => None,
        }
    }
}

/// Each weight's prior, as a sum of weights and that sum's expected value, in standard deviations.
fn priors() -> impl Iterator<Item = (ByHabit, f64)> {
    HABITS.into_iter().map(|habit| {
        let mut terms = ByHabit::default();
        terms[habit.place()] = 1.0 / PRIOR_SPREAD;
        match Centre::of(habit).unwrap_or(Centre::At(0.0)) {
            Centre::At(weight) => (terms, weight / PRIOR_SPREAD),
            Centre::Like(other) => {
                terms[other.place()] = -1.0 / PRIOR_SPREAD;
                (terms, 0.0)
            }
        }
    })
}

fn prior_precision() -> Matrix {
    let mut precision = Matrix::zeros(HABITS.len());
    priors().for_each(|(terms, _)| precision.add_outer(&terms, 1.0));
    precision
}

fn log_loss(games: &[&[Decision]], weights: &ByHabit) -> f64 {
    games.iter().copied().flatten().map(|decision| decision.predict(weights).1).sum()
}

/// The weights of greatest posterior density, by Newton's method.
fn most_likely(games: &[&[Decision]]) -> ByHabit {
    let loss = |weights: &ByHabit| {
        let squares = priors().map(|(terms, centre)| (dot(&terms, weights) - centre).powi(2));
        log_loss(games, weights) + squares.sum::<f64>() / 2.0
    };
    let mut weights = ByHabit::default();
    for _ in 0..100 {
        let mut gradient = ByHabit::default();
        priors().for_each(|(terms, centre)| gradient.add(&terms, dot(&terms, &weights) - centre));
        let mut hessian = prior_precision();
        for decision in games.iter().copied().flatten() {
            decision.add_derivatives(&weights, &mut gradient, &mut hessian);
        }
        let step = hessian.cholesky().expect("the prior makes it definite").solve(&gradient);
        // A full step can overshoot, so it is halved until the loss falls.
        let stepped = |halvings: i32| -> ByHabit {
            ByHabit::from_fn(|habit| weights[habit] - step[habit] * 0.5_f64.powi(halvings))
        };
        let to_beat = loss(&weights) - 1e-9;
        let Some(better) = (0..12).map(stepped).find(|next| loss(next) < to_beat) else { break };
        weights = better;
    }
    weights
}

/// Each weight with the wider of two intervals: the model's own, and the sandwich estimate over
/// games, which allows for players who differ but needs many games to show that.
fn with_intervals(games: &[&[Decision]], weights: &ByHabit) -> [Estimate; HABITS.len()] {
    let count = games.len() as f64;
    let mut hessian = prior_precision();
    let mut scatter = Matrix::zeros(HABITS.len());
    for game in games {
        let mut gradient = ByHabit::default();
        game.iter()
            .for_each(|decision| decision.add_derivatives(weights, &mut gradient, &mut hessian));
        scatter.add_outer(&gradient, count / (count - 1.0).max(1.0));
    }
    let factors = hessian.cholesky().expect("the prior makes it definite");
    array::from_fn(|habit| {
        let unit = ByHabit::from_fn(|other| f64::from(other == habit));
        let influence = factors.solve(&unit);
        let variance = dot(&influence, &scatter.times(&influence)).max(influence[habit]);
        Estimate::student(weights[habit], variance, count - 1.0)
    })
}

/// The total log-loss of each game under a fit to the folds that it is not in.
fn held_out_loss(games: &[&[Decision]]) -> f64 {
    let fold_loss = |fold: usize| {
        let part = |is_held_out: bool| -> Vec<&[Decision]> {
            let numbered = games.iter().copied().enumerate();
            numbered
                .filter(|(place, _)| (place % FOLDS == fold) == is_held_out)
                .map(|(_, game)| game)
                .collect()
        };
        log_loss(&part(true), &most_likely(&part(false)))
    };
    (0..FOLDS.min(games.len())).map(fold_loss).sum()
}

impl Fitter {
    /// Adds one game's turns, each with the choice that was made. Forced ones are passed over.
    ///
    /// # Panics
    /// If a choice is not one of its turn's.
    pub fn add_game<'a>(&mut self, turns: impl IntoIterator<Item = (Turn<'a>, Choice)>) {
        // The moves that a gamble or a reroll leads to are those that the built-in bot would pick.
        static HUMAN: LazyLock<Strategy> = LazyLock::new(Strategy::human);
        let habits = HUMAN.habits().expect("it is a bot of habits");
        let decision = |(turn, made): (Turn<'a>, Choice)| {
            let choices = habits.features(&turn);
            let made = turn.choices().iter().position(|choice| choice == made);
            let chosen = choices[made.expect("the choice is legal")];
            let relative = |values: &ByHabit| {
                ByHabit::from_fn(
                    |habit| if habit < FITTED { values[habit] - chosen[habit] } else { 0.0 },
                )
            };
            Decision(choices.iter().map(relative).collect())
        };
        let real = turns.into_iter().filter(|(turn, _)| !turn.choices().is_forced());
        let decisions: Vec<Decision> = real.map(decision).collect();
        if !decisions.is_empty() {
            self.games.push(decisions);
        }
    }

    /// Fits the weights.
    ///
    /// # Errors
    /// If no turn had more than one choice.
    pub fn fit(&self) -> Result<Fit> {
        let games: Vec<&[Decision]> = self.games.iter().map(Vec::as_slice).collect();
        if games.is_empty() {
            return Err(Error::input(
                "no turn of these games had a choice, so there is nothing to fit",
            ));
        }
        let all = || self.games.iter().flatten();
        let decisions = all().count();
        let weights = most_likely(&games);
        let estimates = with_intervals(&games, &weights);
        let fitted = |habit: usize| FittedWeight {
            name: HABITS[habit].name(),
            weight: estimates[habit],
            decisions: all()
                .filter(|decision| decision.0.iter().any(|choice| choice[habit] != 0.0))
                .count(),
        };
        Ok(Fit {
            weights: (0..FITTED).map(fitted).collect(),
            games: games.len(),
            decisions,
            log_loss: (games.len() > 1).then(|| held_out_loss(&games) / decisions as f64),
            log_loss_uniform: log_loss(&games, &ByHabit::default()) / decisions as f64,
        })
    }
}

impl Fit {
    /// Every feature's weight.
    pub fn weights(&self) -> &[FittedWeight] {
        &self.weights
    }

    /// The games that had a decision.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The turns that had more than one choice.
    pub fn decisions(&self) -> usize {
        self.decisions
    }

    /// The mean natural log-loss of a decision, on games held out in five folds. `None` for one
    /// game.
    pub fn log_loss(&self) -> Option<f64> {
        self.log_loss
    }

    /// The log-loss of choosing at random.
    pub fn log_loss_uniform(&self) -> f64 {
        self.log_loss_uniform
    }

    /// Where the games say too little, in plain sentences.
    pub fn notes(&self) -> Vec<String> {
        let seen = self.weights.iter().filter(|weight| weight.decisions > 0).count();
        let stated = self.weights.iter().filter(|weight| weight.is_stated());
        let names = listed(stated.map(|weight| format!("`{}`", weight.name)), "or");
        let mut notes = Vec::new();
        if !names.is_empty() {
            notes.push(format!(
                "No choices in these games differed in {names}. Such a weight is a stated choice, \
                 not a finding."
            ));
        }
        if self.decisions < DECISIONS_A_WEIGHT * seen {
            notes.push(format!(
                "With only {}, the weights lean on their priors. About {} are needed.",
                counted(self.decisions as u64, "decision"),
                DECISIONS_A_WEIGHT * seen
            ));
        }
        if self.games == 1 {
            notes.push("One game leaves none to hold out, and gives no intervals.".into());
        }
        notes
    }

    /// A strategy file with these weights.
    pub fn to_toml(&self, description: &str) -> String {
        self.to_toml_with(description, "")
    }

    /// `more` is lines of further keys.
    pub(crate) fn to_toml_with(&self, description: &str, more: &str) -> String {
        let line = |fitted: &FittedWeight| {
            let FittedWeight { name, weight, .. } = fitted;
            let remark = match fitted.is_stated() {
                true => "a stated choice".into(),
                _ if weight.low.is_finite() => format!("{:.2} to {:.2}", weight.low, weight.high),
                _ => "no interval".into(),
            };
            format!("{name} = {:.2} # {remark}\n", weight.value)
        };
        let description = toml::Value::from(printable(description));
        let stated = self.weights.iter().filter(|weight| weight.is_stated());
        let stated = toml::Value::from(stated.map(|weight| weight.name).collect::<Vec<_>>());
        let weights: String =
            self.weights.iter().filter(|weight| weight.is_used()).map(line).collect();
        format!(
            "description = {description}\nkind = \"habits\"\nforesight = true\nstated = {stated}\n{more}\n\
             # Written by `urlab fit`. Beside each weight is its 95% interval over games.\n\
             [weights]\n{weights}"
        )
    }

    /// The strategy that [`Self::to_toml`] describes.
    ///
    /// # Errors
    /// If a weight is beyond what a strategy file allows.
    pub fn strategy(&self, label: &str) -> Result<Strategy> {
        Strategy::from_toml(label, &self.to_toml("Habits fitted to recorded games"))
    }
}
