//! `urlab analyze`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Console;
use super::moves::parse_turn;
use super::options::Threads;
use super::solve::Goal;
use super::table::Advice;
use crate::cache::Cache;
use crate::error::{Error, FileContext, Result};
use crate::game::{Objective, Seat, Turn};
use crate::play::Evaluator;
use crate::progress::Progress;
use crate::report::phrase::{fixed, percent};
use crate::report::{Table, terminal};
use crate::solver::{Patience, Solution};
use crate::text::joined;
use crate::ui::{self, Record, Review};
use crate::variant::Variant;

/// Give a position's value under perfect play, and rank the moves of a roll; or review a recorded game
///
/// It solves the variant first if that is quick. A review uses a briefly trained network where it is not.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab analyze finkel+pieces=3 0,3,8/0,0,5/L --roll 2\n  urlab analyze --record game.toml --out charts"
)]
pub struct Args {
    /// A name or a path, with any +key=value
    #[arg(required_unless_present = "record", conflicts_with_all = ["out", "budget"])]
    variant: Option<String>,
    /// LIGHT/DARK/TURN, and with betting /LIGHT_PURSE,DARK_PURSE,POT [default: the start]
    position: Option<String>,
    /// Rank the choices that this roll gives
    #[arg(long, value_name = "R")]
    roll: Option<String>,
    /// Mark each roll's luck and each choice's cost in this game, in place of a variant and a position
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "roll", "objective", "tolerance"])]
    record: Option<PathBuf>,
    /// With --record, a folder for the chart of the chance of winning, as SVG and PNG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    advice: Advice,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    threads: Threads,
}

struct Ranked {
    words: String,
    /// The position that it leads to, or `gamble`.
    outcome: String,
    light: f64,
    mover: f64,
    /// What the mover loses against the best choice.
    cost: f64,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if let Some(path) = &self.record {
            return self.review(path, console);
        }
        let variant = Variant::load(self.variant.as_deref().unwrap_or_default())?;
        let (rules, aim) = (variant.rules(), &self.goal.aim);
        let position = self.position.as_ref().map_or(Ok(rules.start()), |text| rules.parse_position(text))?;
        let turn = self.roll.as_ref().map(|roll| parse_turn(rules, &position, roll)).transpose()?;
        let solution = self.threads.install(|| self.goal.solve(&variant, Patience::Quick, console))?;
        let notation = rules.notation(&position);
        let value = solution.value(&position).ok_or_else(|| {
            Error::input(format!("{notation} cannot arise: it has a piece on a step that no roll leads to"))
        })?;
        let ranked = turn.map(|turn| (turn, rank(&solution, &turn)));
        let text = || {
            let headline = format!("{} from {notation}.", aim.sentence(value, solution.value_error()));
            let table = ranked.iter().map(|(turn, ranked)| terminal::table(&table(turn, ranked, aim.objective)));
            joined([headline].into_iter().chain(table), "\n\n")
        };
        let json = || {
            let mut json = json!({ "variant": variant.label(), "position": notation, aim.key(): value, "error": solution.value_error() });
            if let Some((turn, ranked)) = &ranked {
                let row = |row: &Ranked| json!({ "move": row.words, "position": row.outcome, aim.key(): row.light, "cost": row.cost });
                (json["roll"], json["moves"]) = (turn.roll().value().into(), ranked.iter().map(row).collect::<Value>());
            }
            json
        };
        console.show(text, json)
    }

    fn review(&self, path: &Path, console: &Console) -> Result<()> {
        let record = Record::load(path)?;
        let judge =
            self.threads.install(|| self.advice.adviser().judge(&record.variant, &Cache::default(), console))?;
        let review = Review::new(&record, &judge);
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).cannot("create", folder)?;
            review.chart()?.write(folder)?;
            console.note(&format!("Wrote chance.svg and chance.png to {}", folder.display()));
        }
        console.show(|| ui::terminal::review(&review), || review.to_json())
    }
}

fn rank(mut solution: &Solution, turn: &Turn<'_>) -> Vec<Ranked> {
    let (objective, best) = (solution.objective(), solution.best(turn).1);
    let amount = |share: f64| objective.amount(turn.rules(), share);
    let mut ranked = Vec::new();
    for choice in turn.choices().iter() {
        let share = solution.worth(turn, choice);
        ranked.push(Ranked {
            words: turn.in_words(choice),
            outcome: turn.outcome_notation(choice),
            light: amount(turn.position().share_for(Seat::Light, share)),
            mover: amount(share),
            cost: amount(best) - amount(share),
        });
    }
    ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    ranked
}

fn table(turn: &Turn<'_>, ranked: &[Ranked], objective: Objective) -> Table {
    let figure = |value: f64| if objective == Objective::Win { percent(value, 3) } else { fixed(value, 3) };
    let rows =
        ranked.iter().map(|row| vec![row.words.clone(), row.outcome.clone(), figure(row.mover), figure(row.cost)]);
    let caption = format!("The choices of {} with a roll of {}, best first", turn.seat(), turn.roll().value());
    let worth = if objective == Objective::Win { "Mover wins" } else { "Mover's counters" };
    Table::new(&caption, 2, &["Choice", "Leads to", worth, "Cost"], rows)
}
