//! `urlab fit --score`.

use std::collections::HashMap;

use serde_json::json;

use super::Console;
use crate::game::BySeat;
use crate::play::Record;
use crate::report::phrase::{amount, fixed};
use crate::stats::Ratio;
use crate::strategy::Predictor;
use crate::text::{counted, grouped};
use crate::{Cache, Error, Result, Strategy};

/// Shows a bot's log-loss on the choices of the wanted `seats` of each record.
pub fn show(
    bot: &Strategy,
    records: &[Record],
    seats: &[BySeat<bool>],
    console: &Console,
) -> Result<()> {
    let mut predictors = HashMap::new();
    let mut loss = Ratio::default();
    let mut uniform_loss = 0.0;
    let mut decisions = 0_u64;
    let mut ruled_out = 0_u64;
    for (record, seats) in records.iter().zip(seats) {
        let key = record.rules().cache_key(true);
        if !predictors.contains_key(&key) {
            let predictor = Predictor::new(bot, &record.variant, &Cache::default(), console)?;
            predictors.insert(key.clone(), predictor);
        }
        let mut chances = Vec::new();
        for (turn, made) in record.turns() {
            if seats[turn.seat()] && !turn.choices().is_forced() {
                chances.push(predictors[&key].chance(&turn, made));
                uniform_loss += libm::log(turn.choices().count() as f64);
            }
        }
        if !chances.is_empty() {
            let possible = chances.iter().filter(|&&chance| chance > 0.0);
            decisions += chances.len() as u64;
            ruled_out += (chances.len() - possible.clone().count()) as u64;
            loss.add(possible.map(|&chance| -libm::log(chance)).sum(), chances.len() as f64);
        }
    }
    let games = loss.units();
    let loss = loss.amount().ok_or_else(|| {
        Error::input("no turn of these games had a choice, so there is nothing to score")
    })?;
    let loss = (ruled_out == 0).then_some(loss);
    let uniform_loss = uniform_loss / decisions as f64;
    let text = || {
        let basis = format!("On {} in {}", counted(decisions, "decision"), counted(games, "game"));
        let label = bot.label();
        let uniform = fixed(uniform_loss, 3);
        match loss {
            Some(loss) => format!(
                "{basis}, the log-loss of {label} is {}, against {uniform} for random choices. \
                 Lower is better.",
                amount(loss, 3)
            ),
            None => format!(
                "{basis}, {label} gives no chance to {} of the choices that were made, so its \
                 log-loss is infinite. Let it err, as in {label}+blunder=0.3.",
                grouped(ruled_out)
            ),
        }
    };
    let json = || {
        json!({
            "strategy": bot.label(),
            "games": games,
            "decisions": decisions,
            "ruled_out": ruled_out,
            "log_loss": loss.map(|loss| loss.value),
            "log_loss_low": loss.map(|loss| loss.low),
            "log_loss_high": loss.map(|loss| loss.high),
            "log_loss_uniform": uniform_loss,
        })
    };
    console.show(text, json)
}
