//! Checking a trained expert before its figures are believed.
//!
//! A bot that is trained in the same way on fewer pieces meets perfect play there. That alone would
//! pass bots that fail only with more pieces, so the expert's own choices are judged too, by looking
//! one roll further ahead than it does.

use serde::{Deserialize, Serialize};

use super::expert::{Expert, ExpertSpec, task};
use super::search::Lookahead;
use super::{Costs, Trials};
use crate::error::Result;
use crate::game::{Objective, Rules};
use crate::progress::Progress;
use crate::stats::Estimate;
use crate::store::Cache;
use crate::text::grouped;
use crate::variant::Variant;

/// An expert must win this share of its games against perfect play.
pub const LEAST_WINS: f64 = 0.45;
/// What a bot loses to perfect play, as a multiple of its regret. See docs/performance.md.
const LOSS_A_REGRET: f64 = 2.0;
/// A study first gives its expert this part of the training, and stops there if it would win at least
/// this share against perfect play.
pub const EARLY_TRY: f64 = 0.25;
const EARLY_WINS: f64 = 0.465;
/// A second try has this many times the training.
const SECOND_TRY: f64 = 4.0;
/// A second try has not been seen to divide a loss by more than this.
const MOST_GAIN: f64 = 4.0;
/// The most work for solving the smaller game, beside a full training.
const SOLVING_CORE_SECONDS: f64 = 3.0;
/// With one piece there are hardly any choices to get wrong.
const FEWEST_PIECES: u8 = 2;
const MAX_ROLLS: u32 = 10_000;
/// Training judges a long game partly by progress, and a bot can learn that other game well enough
/// to have little regret. So no more than this share of an expert's games may be long.
const MOST_LONG_GAMES: f64 = 0.1;
/// Beyond this, a larger error would be mostly the noise of the trial's games.
const MOST_ERROR_GROWTH: f64 = 5.0;

/// How a trained expert did in its check.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ExpertCheck {
    /// How it was made in the end, which may be with more training than was planned.
    pub spec: ExpertSpec,
    /// What its choices cost it in a game, as judged by looking one roll further ahead.
    pub regret: f64,
    /// The share of its games against itself that were too long for its training.
    pub long_games: f64,
    /// `None` if no smaller game could be solved.
    pub trial: Option<Trial>,
}

/// Games against perfect play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The most pieces a side. `None` if the games were of the variant itself.
    pub pieces: Option<u8>,
    pub wins: Estimate,
    /// That of the bot which played them.
    pub regret: f64,
}

/// A trained expert with its check.
pub struct Checked {
    pub check: ExpertCheck,
    pub expert: Expert,
    /// The trial's variant, with its trained expert and its perfect one.
    pub trial: Option<(Variant, [Expert; 2])>,
}

impl ExpertCheck {
    /// How far short of half its games it would fall against perfect play, by the worse evidence.
    fn loss(&self) -> f64 {
        let estimated = LOSS_A_REGRET * self.regret;
        match self.trial {
            None => estimated,
            Some(Trial { pieces: None, wins, .. }) => 0.5 - wins.value,
            Some(Trial { wins, .. }) => estimated.max(0.5 - wins.value),
        }
    }

    pub fn is_passed(&self) -> bool {
        self.loss() <= 0.5 - LEAST_WINS && !self.has_long_games()
    }

    fn has_long_games(&self) -> bool {
        self.long_games > MOST_LONG_GAMES && self.trial.is_none_or(|trial| trial.pieces.is_some())
    }

    /// How many times the errors of the trial's bot the expert's are taken to be.
    pub fn error_growth(&self) -> f64 {
        /// A bot that is all but perfect says nothing of how errors grow.
        const LEAST_REGRET: f64 = 1e-3;
        self.trial.map_or(1.0, |trial| {
            (self.regret / trial.regret.max(LEAST_REGRET)).clamp(1.0, MOST_ERROR_GROWTH)
        })
    }

    /// The label of the rules on which it met perfect play.
    pub fn checked_on(&self, variant: &Variant) -> Option<String> {
        let pieces = self.trial?.pieces.unwrap_or(u8::MAX);
        Some(variant.with_pieces_at_most(pieces)?.label().into())
    }

    /// Why it failed, if it did, as a clause.
    pub fn fault(&self, variant: &Variant) -> Option<String> {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let least = format!("{:.0}%", 100.0 * LEAST_WINS);
        Some(match (self.trial, self.checked_on(variant)) {
            _ if self.is_passed() => return None,
            (Some(trial), Some(label)) if trial.wins.value < LEAST_WINS => format!(
                "the trained bot won {} of its games against perfect play on {label}, and an expert \
                 must win {least}",
                percent(trial.wins.value)
            ),
            _ if self.has_long_games() => format!(
                "the trained bot's games stall or are too long for it to learn from: {} of them \
                 lasted over {} rolls",
                percent(self.long_games),
                grouped(self.spec.training(variant.rules()).long_game_rolls())
            ),
            _ => format!(
                "the trained bot gives away {:.1} points a game by choices that a look one roll \
                 further ahead would change, which is too much for an expert that must win {least} \
                 against perfect play",
                100.0 * self.regret
            ),
        })
    }
}

impl ExpertSpec {
    /// Whether a study tries a part of its training first.
    pub fn may_stop_early(&self) -> bool {
        self.budget.is_none() && self.effort >= 1.0
    }

    /// As [`Self::checked`], after an early try that may already be good enough.
    pub fn checked_early(
        &self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Checked> {
        if self.may_stop_early() {
            let solved = self.solve_nearest(variant, cache, progress)?;
            let early = Self { effort: EARLY_TRY * self.effort, ..*self };
            let early = early.attempt(variant, solved.as_ref(), cache, progress)?;
            if early.check.is_passed() && early.check.loss() <= 0.5 - EARLY_WINS {
                return Ok(early);
            }
        }
        self.checked(variant, cache, progress)
    }

    /// Trains an expert and checks it. One that fails is trained once more for longer, unless its
    /// budget was given or more training could not be enough.
    pub fn checked(
        &self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Checked> {
        let solved = self.solve_nearest(variant, cache, progress)?;
        let first = self.attempt(variant, solved.as_ref(), cache, progress)?;
        let is_hopeless =
            first.check.long_games > 0.5 || first.check.loss() > MOST_GAIN * (0.5 - LEAST_WINS);
        let fault = first.check.fault(variant).filter(|_| self.budget.is_none() && !is_hopeless);
        let Some(fault) = fault else { return Ok(first) };
        progress.note(&format!("On {}, {fault}. It trains again for longer.", variant.label()));
        let harder = Self { effort: SECOND_TRY * self.effort, ..*self };
        harder.attempt(variant, solved.as_ref(), cache, progress)
    }

    /// The variants that a trial may be on, with the most pieces first.
    pub fn trial_variants(&self, variant: &Variant) -> Vec<Variant> {
        let most = variant.rules().most_pieces();
        let fewest = FEWEST_PIECES.min(most);
        let allowed = SOLVING_CORE_SECONDS * self.training_fraction(variant.rules()).min(1.0);
        let affordable = |pieces: u8| {
            let smaller = variant.with_pieces_at_most(pieces)?;
            let cost = task(&smaller).cost();
            (cost.core_seconds <= allowed || pieces == fewest && cost.is_quick()).then_some(smaller)
        };
        let mut variants: Vec<Variant> = (fewest..=most).map_while(affordable).collect();
        variants.reverse();
        variants
    }

    fn solve_nearest(
        &self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Option<(Variant, Expert)>> {
        for smaller in self.trial_variants(variant) {
            match Self::new(true, None).expert(&smaller, cache, progress) {
                Ok(perfect) => return Ok(Some((smaller, perfect))),
                // Its games need not end.
                Err(error) if error.kind() == crate::ErrorKind::Unsolvable => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    /// The spec that gives other rules the same share of their usual training as it gives its own.
    pub fn scaled(&self, own: &Rules, other: &Rules) -> Self {
        let scale = Self::usual_budget(other) as f64 / Self::usual_budget(own) as f64;
        Self { budget: self.budget.map(|budget| (budget as f64 * scale).ceil() as u64), ..*self }
    }

    fn attempt(
        &self,
        variant: &Variant,
        solved: Option<&(Variant, Expert)>,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Checked> {
        let rolls = (self.training(variant.rules()).budget / 100).clamp(10_000, 100_000);
        let self_play = |spec: &Self, variant: &Variant, expert: &Expert| {
            let judge = || Lookahead::of_one_roll(expert);
            let max_rolls = spec.training(variant.rules()).long_game_rolls();
            trials(variant, expert, rolls, max_rolls).costs(&expert.clone().into(), judge)
        };
        let expert = self.learn(variant, Objective::Win, cache, progress)?;
        let Costs { a_game, unfinished } = self_play(self, variant, &expert);
        let mut check =
            ExpertCheck { spec: *self, regret: a_game.value, long_games: unfinished, trial: None };
        let Some((smaller, perfect)) = solved else {
            return Ok(Checked { check, expert, trial: None });
        };
        let spec = self.scaled(variant.rules(), smaller.rules());
        let trained = spec.learn(smaller, Objective::Win, cache, progress)?;
        let costs = trials(smaller, perfect, 4 * rolls, MAX_ROLLS)
            .costs(&trained.clone().into(), || perfect);
        let pieces = smaller.rules().most_pieces();
        check.trial = Some(Trial {
            pieces: (pieces < variant.rules().most_pieces()).then_some(pieces),
            wins: costs.wins().mapped(|wins| wins.clamp(0.0, 0.5)),
            regret: self_play(&spec, smaller, &trained).a_game.value,
        });
        Ok(Checked { check, expert, trial: Some((smaller.clone(), [trained, perfect.clone()])) })
    }
}

fn trials<'a>(
    variant: &'a Variant,
    opponent: &'a Expert,
    rolls: u64,
    max_rolls: u32,
) -> Trials<'a> {
    Trials { rules: variant.rules(), opponent, name: "check", seed: 0, rolls, max_rolls }
}
