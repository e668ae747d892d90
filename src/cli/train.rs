//! `urlab train`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use super::options::{Given, Threads, count_up_to};
use super::solve::Aim;
use crate::error::Result;
use crate::input::parse_count;
use crate::learn::{DEFAULT_BUDGET, MAX_BUDGET, Trainer, Training};
use crate::report::{terminal, training};
use crate::run::RunFolder;
use crate::text::{printable, shell_word};
use crate::variant::Variant;

/// Learn an evaluator by self-play, and keep it in the cache for the `learned` strategy
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab train finkel\n  urlab train tablet --objective \
                        counters --budget 20m --out curve")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    #[command(flatten)]
    aim: Aim,
    /// Positions to learn from
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, value_parser = count_up_to::<u64>(MAX_BUDGET))]
    budget: u64,
    /// The seed of the first weights and of the games
    #[arg(long, value_name = "S", default_value_t = Training::default().seed, value_parser = parse_count)]
    seed: u64,
    /// A folder for the learning curve, as a chart and a CSV file
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        let objective = self.aim.on(&variant)?;
        self.out.iter().try_for_each(|folder| RunFolder::check_free(folder, false))?;
        let trainer =
            Trainer::new(&variant).objective(objective).budget(self.budget).seed(self.seed);
        let trained = trainer.given(self.threads.count, Trainer::threads).train_with(console)?;
        let curve =
            training::Curve { variant: variant.label(), objective, points: trained.curve() };
        self.out.iter().try_for_each(|folder| curve.write(folder))?;
        let changes = [
            (objective != Default::default(), format!("+objective={objective}")),
            (self.budget != DEFAULT_BUDGET, format!("+budget={}", self.budget)),
            (self.seed != Training::default().seed, format!("+seed={}", self.seed)),
        ];
        let strategy = changes
            .into_iter()
            .filter(|change| change.0)
            .fold("learned".to_owned(), |name, change| name + &change.1);
        let path = trained.path().to_string_lossy();
        let text = || {
            let table = terminal::table(&curve.table());
            let name = shell_word(variant.name());
            format!(
                "{table}\n\nThe bot is in {}\nTry it: urlab tournament -v {name} -s {strategy} -s \
                 cautious",
                printable(&path)
            )
        };
        let json = || {
            json!({
                "variant": variant.label(),
                "strategy": strategy,
                "bot": path,
                "curve": curve.sheet().to_json(),
            })
        };
        console.show(text, json)
    }
}
