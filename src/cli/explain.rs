//! `urlab explain`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use super::options::{ExpertArgs, Given, Threads, count_up_to, parse_seed};
use super::output::{Csv, Typed, note_folder};
use super::table::terminal::draw_turn;
use super::tune::tip_json;
use crate::game::Turn;
use crate::report::terminal;
use crate::run::RunKind;
use crate::text::joined;
use crate::tournament::DEFAULT_SEED;
use crate::{Output, Progress, Result, Study, Variant};

/// Say what each of a variant's rules does, and what is wrong with the game
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab explain ferry.toml\n  urlab explain finkel+pieces=3+captured=swap \
                        --base finkel+pieces=3"
)]
pub struct Args {
    #[command(flatten)]
    typed: Typed,
    /// A name or a path, with any +key=value
    variant: String,
    /// Explain the rules in which it differs from this one [default: the one that it extends, or finkel]
    #[arg(long, value_name = "VARIANT")]
    base: Option<String>,
    /// Games of each kind of player, with each rule and without it [default: 4000]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(100_000))]
    games: Option<u64>,
    /// Take a rough look, with less training and fewer games
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    expert: ExpertArgs,
    /// The seed of all dice and all bots' draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// The folder for the page [default: a new one under ./results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is already in the folder
    #[arg(long, requires = "out")]
    overwrite: bool,
    #[command(flatten)]
    csv: Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        let base = self.base.as_deref().map(Variant::load).transpose()?;
        let study = Study::compare([variant.clone()])
            .quick(self.quick)
            .seed(self.seed)
            .given(self.games, Study::games)
            .given(self.expert.kind, Study::yardstick)
            .given(self.expert.budget, Study::budget)
            .given(self.threads.count, Study::threads);
        let output = self.out.as_ref().map_or_else(Output::default, Output::new);
        let output = if self.overwrite { output.overwrite() } else { output };
        let output = output
            .decimal_comma(self.csv.decimal_comma)
            .command(&self.typed.remaking::<Self>(RunKind::Explain));
        let (explanation, report) = study.explain_into(base.as_ref(), &output, console)?;
        let telling =
            explanation.telling().map(|(_, telling)| telling).zip(explanation.telling_in_words());
        let text = || {
            let position = telling.iter().map(|(telling, words)| {
                let turn = Turn::new(variant.rules(), &telling.position, telling.roll);
                format!(
                    "Where a rule most changes the best move\n{}\n{}",
                    draw_turn(&variant, &turn, telling.best),
                    terminal::paragraph("", words)
                )
            });
            joined(position.chain([terminal::page(&report.page, false)]), "\n\n")
        };
        let json = || {
            let position = telling.as_ref().map(|(telling, words)| {
                json!({ "position": variant.rules().notation(&telling.position), "roll": telling.roll.value(), "text": words })
            });
            json!({
                "out": report.folder().map(|folder| folder.to_string_lossy()),
                "variant": variant.label(),
                "base": explanation.base.label(),
                "warnings": explanation.flaws(),
                "notes": report.warnings()[explanation.flaws().len()..],
                "findings": report.findings(),
                "rules": explanation.sheet().to_json(),
                "tips": explanation.tips().iter().map(|tip| tip_json(tip, &variant)).collect::<Vec<_>>(),
                "telling": position,
            })
        };
        console.show(text, json)?;
        report.warnings().iter().for_each(|warning| console.warn(warning));
        note_folder(console, &report);
        Ok(())
    }
}
