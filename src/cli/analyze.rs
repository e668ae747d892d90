//! `urlab analyze`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Console;
use super::moves::parse_turn;
use super::options::Threads;
use super::solve::TableArgs;
use super::table::Advice;
use crate::cache::Cache;
use crate::error::{Error, FileContext, Result};
use crate::game::{Objective, Turn};
use crate::progress::Progress;
use crate::report::phrase::{fixed, percent};
use crate::report::{Table, terminal};
use crate::sim::RankedChoice;
use crate::text::joined;
use crate::ui::{self, Record, Review};
use crate::variant::Variant;

/// Give a position's value under perfect play, and rank the moves of a roll; or review a recorded
/// game
///
/// It solves the variant first if that is quick. A review uses a briefly trained network where it
/// is not.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab analyze finkel+pieces=3 0,3,8/0,0,5/L --roll 2\n  \
                        urlab analyze --record game.toml --out charts")]
pub struct Args {
    /// A name or a path, with any +key=value
    #[arg(required_unless_present = "record", conflicts_with_all = ["out", "budget"])]
    variant: Option<String>,
    /// LIGHT/DARK/TURN, and with betting /LIGHT_PURSE,DARK_PURSE,POT [default: the start]
    position: Option<String>,
    /// Rank the choices that this roll gives
    #[arg(long, value_name = "R")]
    roll: Option<String>,
    /// Mark each roll's luck and each choice's cost in this game, in place of a variant and a
    /// position
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "roll", "objective", "tolerance"])]
    record: Option<PathBuf>,
    /// With --record, a folder for the chart of the chance of winning, as SVG and PNG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    advice: Advice,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if let Some(path) = &self.record {
            return self.review(path, console);
        }
        let variant = Variant::load(self.variant.as_deref().unwrap_or_default())?;
        let rules = variant.rules();
        let aim = &self.table.aim;
        let position =
            self.position.as_ref().map_or(Ok(rules.start()), |text| rules.parse_position(text))?;
        let turn = self.roll.as_ref().map(|roll| parse_turn(rules, &position, roll)).transpose()?;
        let solution = self
            .table
            .solve(&self.table.solver(&variant, &self.threads)?.only_if_quick(), console)?;
        let notation = rules.notation(&position);
        let value = solution.value(&position).ok_or_else(|| {
            Error::input(format!(
                "{notation} cannot arise: it has a piece on a step that no roll leads to"
            ))
        })?;
        let ranked = turn.and_then(|turn| Some((turn, solution.rank(&turn)?)));
        let text = || {
            let headline =
                format!("{} from {notation}.", aim.sentence(value, solution.value_error()));
            let table = ranked
                .iter()
                .map(|(turn, ranked)| terminal::table(&table(turn, ranked, aim.objective)));
            joined([headline].into_iter().chain(table), "\n\n")
        };
        let json = || {
            let mut json = json!({ "variant": variant.label(), "position": notation, aim.key(): value, "error": solution.value_error() });
            if let Some((turn, ranked)) = &ranked {
                let row = |row: &RankedChoice| {
                    json!({
                        "move": turn.in_words(row.choice),
                        "position": turn.outcome_notation(row.choice),
                        aim.key(): row.light_value,
                        "cost": row.cost,
                    })
                };
                json["roll"] = turn.roll().value().into();
                json["moves"] = ranked.iter().map(row).collect::<Value>();
            }
            json
        };
        console.show(text, json)
    }

    fn review(&self, path: &Path, console: &Console) -> Result<()> {
        let record = Record::load(path)?;
        let judge = self
            .threads
            .install(|| self.advice.adviser().judge(&record.variant, &Cache::default(), console))?;
        let review = Review::new(&record, &judge);
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).cannot("create", folder)?;
            review.chart()?.write(folder)?;
            console.note(&format!("Wrote chance.svg and chance.png to {}", folder.display()));
        }
        console.show(|| ui::terminal::review(&review), || review.to_json())
    }
}

fn table(turn: &Turn<'_>, ranked: &[RankedChoice], objective: Objective) -> Table {
    let figure =
        |value: f64| if objective == Objective::Win { percent(value, 3) } else { fixed(value, 3) };
    let rows = ranked.iter().map(|row| {
        vec![
            turn.in_words(row.choice),
            turn.outcome_notation(row.choice),
            figure(row.value),
            figure(row.cost),
        ]
    });
    let caption = format!(
        "The choices of {} with a roll of {}, best first",
        turn.seat(),
        turn.roll().value()
    );
    let worth = if objective == Objective::Win { "Mover wins" } else { "Mover's counters" };
    Table::new(&caption, 2, &["Choice", "Leads to", worth, "Cost"], rows)
}
