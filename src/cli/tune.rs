//! `urlab tune`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use super::options::{ExpertArgs, Given, Overwrite, Threads, count_up_to, parse_seed};
use super::table::terminal::draw_turn;
use crate::game::Turn;
use crate::host::files;
use crate::report::phrase::{amount, fixed, rate};
use crate::report::{Table, terminal};
use crate::strategy::HABITS;
use crate::text::{counted, joined, printable, shell_word};
use crate::tournament::DEFAULT_SEED;
use crate::{Example, Result, TunedBot, TunedTip, Tuner, Variant};

/// Find the best `habits` bot for a variant, or its best few rules of thumb in words
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab tune finkel+pieces=3 --out tuned.toml\n  urlab tune \
                        finkel+pieces=3 --tips 5 --out tips.toml")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    /// The strategy file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Find at most this many ordered rules that a person can remember, instead of weights
    #[arg(long, value_name = "N", value_parser = count_up_to::<usize>(Tuner::MAX_TIPS as u64))]
    tips: Option<usize>,
    #[command(flatten)]
    expert: ExpertArgs,
    /// The seed of all dice
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        files::check_replaceable(&self.out, self.overwrite.is_asked, |_| false)?;
        let tuned = Tuner::new(&variant)
            .seed(self.seed)
            .given(self.tips, Tuner::tips)
            .given(self.expert.kind, Tuner::yardstick)
            .given(self.expert.budget, Tuner::budget)
            .given(self.threads.count, Tuner::threads)
            .tune_with(console)?;
        let what = match self.tips {
            Some(_) => format!("{} for", counted(tuned.tips.len() as u64, "tip")),
            None => "Habits tuned to".into(),
        };
        files::write(&self.out, tuned.to_toml(&format!("{what} {}", variant.label())))?;
        let out = self.out.to_string_lossy();
        let text = || {
            let body = if self.tips.is_some() { tips(&tuned, &variant) } else { weights(&tuned) };
            let expert =
                if tuned.has_perfect_expert { "perfect play" } else { "the trained expert" };
            let (built_in, its_wins) = &tuned.built_in;
            format!(
                "{body}\n\nAgainst {expert} this bot wins {}. The best built-in bot like it, \
                 {built_in}, wins {}.\nTry it: urlab tournament -v {} -s {} -s {built_in}",
                rate(tuned.wins),
                rate(*its_wins),
                shell_word(variant.name()),
                shell_word(&printable(&out))
            )
        };
        let json = || {
            let tips = tuned.tips.iter().map(|tip| tip_json(tip, &variant));
            json!({
                "variant": variant.label(),
                "out": out,
                "yardstick": if tuned.has_perfect_expert { "perfect" } else { "learned" },
                "wins": tuned.wins,
                "built_in": { "strategy": tuned.built_in.0, "wins": tuned.built_in.1 },
                "weights": tuned.strategy.to_table().get("weights"),
                "tips": tips.collect::<Vec<_>>(),
            })
        };
        console.show(text, json)
    }
}

fn weights(tuned: &TunedBot) -> String {
    let weights = tuned.strategy.habits().into_iter().flat_map(|habits| habits.weights().0);
    let weighted = HABITS.iter().zip(weights).filter(|&(_, weight)| weight != 0.0);
    let rows = weighted.map(|(habit, weight)| vec![habit.name().into(), fixed(weight, 2)]);
    terminal::table(&Table::new("The weights", 1, &["Feature", "Weight"], rows))
}

fn tips(tuned: &TunedBot, variant: &Variant) -> String {
    if tuned.tips.is_empty() {
        return "No tip is worth anything here: choosing at random does as well.".into();
    }
    let tip = |(number, tip): (usize, &TunedTip)| {
        let worth = amount(tip.worth.scaled(100.0), 1);
        let example = tip.example.map(|example| format!("\n\n{}", shown(&example, variant)));
        format!(
            "{number}. {}\n   It is worth {worth} points.{}",
            tip.words,
            example.unwrap_or_default()
        )
    };
    format!(
        "Take the tips in order. Each narrows the choices that those before it leave, and one that \
         fits none is skipped.\nA tip's worth is what the list loses without it, in points of the \
         chance of winning. Steps count along the route.\n\n{}",
        joined((1..).zip(&tuned.tips).map(tip), "\n\n")
    )
}

fn turn<'a>(example: &'a Example, variant: &'a Variant) -> Turn<'a> {
    Turn::new(variant.rules(), &example.position, example.roll)
}

/// The board, with the piece that the tip moves in brackets.
fn shown(example: &Example, variant: &Variant) -> String {
    let turn = turn(example, variant);
    let text = format!(
        "{}\nWith {}, {} plays “{}”. Without this tip it might play “{}”, which costs {} points.",
        draw_turn(variant, &turn, example.choice),
        turn.rolls_in_words(),
        turn.seat(),
        turn.in_words(example.choice),
        turn.in_words(example.instead),
        fixed(100.0 * example.cost, 1)
    );
    textwrap::indent(&text, "   ")
}

pub fn tip_json(tip: &TunedTip, variant: &Variant) -> serde_json::Value {
    let example = |example: Example| {
        let words = |choice| turn(&example, variant).in_words(choice);
        json!({
            "position": variant.rules().notation(&example.position),
            "roll": example.roll.value(),
            "choice": words(example.choice),
            "instead": words(example.instead),
            "cost": example.cost,
        })
    };
    json!({ "rule": tip.rule, "words": tip.words, "worth": tip.worth, "example": tip.example.map(example) })
}
