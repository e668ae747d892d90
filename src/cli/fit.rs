//! `urlab fit`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Console;
use super::options::Threads;
use crate::game::Seat;
use crate::report::phrase::{amount, fixed};
use crate::report::{Table, terminal};
use crate::stats::Sample;
use crate::text::{
    counted, distinct, folded, grouped, joined, printable, quoted, shell_word, suggestion,
};
use crate::ui::Record;
use crate::{
    Error, Estimate, Fit, FittedWeight, Fitter, Progress, Result, Strategy, Tournament, files,
};

/// The games that the fitted bot plays, to be set beside the records.
const TRIAL_GAMES: u64 = 2000;
const TRIAL_MAX_ROLLS: u32 = 10_000;

/// Fit a `habits` strategy to recorded games, such as your own playtests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab fit playtests/ --out my-players.toml")]
pub struct Args {
    /// Game records, or folders whose .toml and .json files are records
    #[arg(required = true, value_name = "RECORD")]
    records: Vec<PathBuf>,
    /// The strategy file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace the file if it is there
    #[arg(long)]
    overwrite: bool,
    /// Fit only the choices of the player with this name in the records
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The strategy's description [default: what it was fitted to]
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

/// The means of some games.
#[derive(serde::Serialize)]
struct Means {
    games: u64,
    rolls_mean: Estimate,
    captures_mean: Estimate,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if self.out.exists() && !self.overwrite {
            return Err(Error::input(format!(
                "{} is there already: choose another file, or add --overwrite",
                self.out.display()
            )));
        }
        let records = self.load()?;
        let mut fitter = Fitter::default();
        for record in &records {
            fitter.add_game(record.turns().filter(|(turn, _)| self.is_wanted(record, turn.seat())));
        }
        let fit = fitter.fit()?;
        let basis = format!(
            "{} in {}",
            counted(fit.decisions() as u64, "decision"),
            counted(fit.games() as u64, "game")
        );
        let description = self.description.clone().unwrap_or(format!("Habits fitted to {basis}"));
        files::write(&self.out, fit.to_toml(&description))?;
        let means = self.threads.install(|| compare_games(&records, &fit.strategy("fitted")?))?;
        let out = self.out.to_string_lossy();
        let text = || {
            let tables = [Some(weights_table(&fit)), means.as_ref().map(means_table)];
            let loss = fit.log_loss().map_or(String::new(), |loss| {
                let [loss, uniform] = [loss, fit.log_loss_uniform()].map(|loss| fixed(loss, 3));
                format!(
                    " On games held out, the log-loss is {loss}, against {uniform} for random \
                     choices."
                )
            });
            let ending = format!(
                "Fitted to {basis}.{loss}\nTry it: urlab compare finkel --strong {0} --weak {0}",
                shell_word(&printable(&out))
            );
            joined(tables.iter().flatten().map(terminal::table).chain([ending]), "\n\n")
        };
        let json = || {
            let weight = |fitted: &FittedWeight| {
                json!({
                    "name": fitted.name,
                    "weight": fitted.weight,
                    "decisions": fitted.decisions,
                })
            };
            json!({
                "out": out,
                "games": fit.games(),
                "decisions": fit.decisions(),
                "log_loss": fit.log_loss(),
                "log_loss_uniform": fit.log_loss_uniform(),
                "weights": fit.weights().iter().map(weight).collect::<Vec<_>>(),
                "records": means.as_ref().map(|[recorded, _]| recorded),
                "bot": means.as_ref().map(|[_, played]| played),
                "notes": fit.notes(),
            })
        };
        console.show(text, json)?;
        fit.notes().iter().for_each(|note| console.note(note));
        Ok(())
    }

    fn is_wanted(&self, record: &Record, seat: Seat) -> bool {
        self.player.as_ref().is_none_or(|name| folded(name) == folded(&record.players[seat]))
    }

    /// The records that the wanted player is in.
    fn load(&self) -> Result<Vec<Record>> {
        let is_out = |path: &Path| {
            self.out.canonicalize().is_ok_and(|out| path.canonicalize().ok() == Some(out))
        };
        // An earlier fit that is about to be replaced may lie among the records.
        let paths = super::records::paths(&self.records, |path| {
            is_out(path) && Record::load(path).is_err()
        })?;
        if paths.iter().any(|path| is_out(path)) {
            return Err(Error::input(format!(
                "{} is one of the records: choose another file to write",
                self.out.display()
            )));
        }
        let mut records =
            paths.iter().map(|path| Record::load(path)).collect::<Result<Vec<_>>>()?;
        let names = distinct(records.iter().flat_map(|record| record.players.0.clone()));
        records.retain(|record| Seat::BOTH.into_iter().any(|seat| self.is_wanted(record, seat)));
        match &self.player {
            Some(name) if records.is_empty() => Err(Error::input(format!(
                "no record has a player {}: {}",
                quoted(name),
                suggestion(name, &names)
            ))),
            _ => Ok(records),
        }
    }
}

/// The finished records, and the bot against itself on the same mix of rules. `None` if no record
/// is of a finished game.
fn compare_games(records: &[Record], bot: &Strategy) -> Result<Option<[Means; 2]>> {
    let finished: Vec<&Record> =
        records.iter().filter(|record| record.now().position.winner().is_some()).collect();
    if finished.is_empty() {
        return Ok(None);
    }
    let key = |record: &Record| record.rules().cache_key(true);
    let mut rolls = Vec::new();
    let mut captures = Vec::new();
    let mut games = 0;
    for rules in distinct(finished.iter().map(|record| key(record))) {
        let alike: Vec<_> = finished.iter().filter(|record| key(record) == rules).collect();
        let share = (TRIAL_GAMES * alike.len() as u64).div_ceil(finished.len() as u64);
        let trial = Tournament::new([alike[0].variant.clone()], [bot.clone()]);
        let results = trial.games(share).max_rolls(TRIAL_MAX_ROLLS).skill_curve(false).run()?;
        let tally = &results.tallies[0].pairings[0].tally;
        rolls.push(tally.rolls());
        captures.push(tally.captures());
        games += share;
    }
    let mean = |count: fn(&Record) -> u32| {
        Sample::mean(&[Sample::of(finished.iter().map(|record| (count(record).into(), 1.0)))])
    };
    let recorded = Means {
        games: finished.len() as u64,
        rolls_mean: mean(|record| record.now().total_rolls()),
        captures_mean: mean(|record| {
            record.turns().map(|(turn, choice)| u32::from(turn.captures(choice))).sum()
        }),
    };
    Ok(Some([
        recorded,
        Means { games, rolls_mean: Sample::mean(&rolls), captures_mean: Sample::mean(&captures) },
    ]))
}

fn weights_table(fit: &Fit) -> Table {
    let row = |fitted: &FittedWeight| {
        let weight = match fitted.decisions {
            0 => format!("{} (a prior)", fixed(fitted.weight.value, 2)),
            _ => amount(fitted.weight, 2),
        };
        vec![fitted.name.into(), weight, grouped(fitted.decisions)]
    };
    let header = ["Feature", "Weight", "Decisions where it varied"];
    Table::new(
        "The weights, with 95% intervals over games",
        1,
        &header,
        fit.weights().iter().map(row),
    )
}

fn means_table(means: &[Means; 2]) -> Table {
    let row = |(name, means): (&str, &Means)| {
        vec![
            name.into(),
            grouped(means.games),
            amount(means.rolls_mean, 1),
            amount(means.captures_mean, 1),
        ]
    };
    let rows = ["The finished records", "The bot against itself"].into_iter().zip(means).map(row);
    Table::new(
        "Games under the records' rules",
        1,
        &["Players", "Games", "Rolls a game", "Captures a game"],
        rows,
    )
}
