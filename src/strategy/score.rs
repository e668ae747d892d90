//! How well a bot predicts the choices that were made in games.

use super::{Expert, Habits, Kind, Priority, Strategy};
use crate::error::{Error, Result};
use crate::game::{Choice, Turn};
use crate::progress::Progress;
use crate::sim::{Evaluator, POINTS, chances};
use crate::store::Cache;
use crate::text::quoted;
use crate::variant::Variant;

/// A bot whose chance of making each choice can be worked out, ready for one variant.
pub struct Predictor {
    scorer: Scorer,
    temperature: f64,
    blunder: f64,
}

enum Scorer {
    Priority(Priority),
    Habits(Box<Habits>),
    Expert(Expert),
}

impl Predictor {
    pub fn new(
        bot: &Strategy,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let scorer = match &bot.kind {
            Kind::Priority(priority) => Scorer::Priority(priority.clone()),
            Kind::Habits(habits, _) => Scorer::Habits(habits.clone()),
            _ => Scorer::Expert(bot.expert(variant, cache, progress)?.ok_or_else(|| {
                Error::input(format!(
                    "the odds by which {} chooses are not known: score a bot of the kind `habits`, \
                     `priority`, `learned` or `perfect`",
                    quoted(bot.label())
                ))
            })?),
        };
        Ok(Self { scorer, temperature: bot.temperature, blunder: bot.blunder })
    }

    /// The chance that the bot makes this choice.
    pub fn chance(&self, turn: &Turn<'_>, made: Choice) -> f64 {
        let choices = turn.choices().iter();
        let mut scores: Vec<f64> = match &self.scorer {
            Scorer::Priority(priority) => {
                let kept = priority.narrow(turn);
                choices.clone().map(|choice| kept.contains(choice).into()).collect()
            }
            Scorer::Habits(habits) => habits.scores(turn),
            Scorer::Expert(expert) => {
                choices.clone().map(|choice| POINTS * { expert }.worth(turn, choice)).collect()
            }
        };
        chances(&mut scores, self.temperature);
        let meant = choices.zip(&scores).find(|&(choice, _)| choice == made);
        (1.0 - self.blunder) * meant.map_or(0.0, |(_, &chance)| chance)
            + self.blunder / scores.len() as f64
    }
}
