//! `urlab fit`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::forecast::Forecast;
use super::options::{Overwrite, Threads};
use super::playtests::Pace;
use super::records::Sources;
use super::{Console, score};
use crate::game::{BySeat, Seat};
use crate::host::files;
use crate::play::seating::{HUMAN_BOT, PERSON, PERSON_NAME};
use crate::play::{Playtest, Record};
use crate::report::phrase::{amount, fixed};
use crate::report::{Table, terminal};
use crate::stats::Sample;
use crate::strategy::{CATALOGUE, SECONDS_KEYS};
use crate::text::{
    counted, distinct, folded, grouped, joined, listed, printable, quoted, shell_word, suggestion,
};
use crate::{Error, Estimate, Fit, FittedWeight, Fitter, Progress, Result, Strategy, Tournament};

/// The games that the fitted bot plays, to be set beside the records.
const TRIAL_GAMES: u64 = 2000;
const TRIAL_MAX_ROLLS: u32 = 10_000;

/// Fit a `habits` strategy to recorded games, or score how well a bot predicts them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab fit playtests/ --out my-players.toml\n  urlab fit playtests/ --score human"
)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The strategy file to write
    #[arg(long, value_name = "FILE", required_unless_present = "score")]
    out: Option<PathBuf>,
    /// Say how well this bot predicts the choices, and fit nothing
    #[arg(long, value_name = "BOT", conflicts_with_all = ["out", "description"])]
    score: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Fit only the choices of the player with this name in the records [default: people's, and not bots']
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
        let bot = self.score.as_deref().map(Strategy::load).transpose()?;
        if let Some(out) = &self.out {
            files::check_replaceable(out, self.overwrite.is_asked, |_| false)?;
        }
        let games = self.threads.install(|| self.load(console))?;
        let records: Vec<Record> = games.iter().map(|game| game.record.clone()).collect();
        let seats = self.wanted_seats(&records, console)?;
        match (&bot, &self.out) {
            (Some(bot), _) => self.threads.install(|| score::show(bot, &records, &seats, console)),
            (None, out) => {
                self.fit(&games, &seats, out.as_ref().expect("clap asks for one"), console)
            }
        }
    }

    fn fit(
        &self,
        games: &[Playtest],
        seats: &[BySeat<bool>],
        out: &Path,
        console: &Console,
    ) -> Result<()> {
        let mut fitter = Fitter::default();
        for (Playtest { record, .. }, seats) in games.iter().zip(seats) {
            if seats.0.contains(&true) {
                fitter.add_game(record.turns().filter(|(turn, _)| seats[turn.seat()]));
            }
        }
        // A game's length says something of the fitted players only if they had both seats.
        let own = games.iter().zip(seats).filter(|(_, seats)| seats.0 == [true; 2]);
        let records: Vec<Record> = own.map(|(game, _)| game.record.clone()).collect();
        let pace = Pace::of(games, seats);
        let fit = fitter.fit()?;
        let basis = format!(
            "{} in {}",
            counted(fit.decisions() as u64, "decision"),
            counted(fit.games() as u64, "game")
        );
        let description = self.description.clone().unwrap_or(format!("Habits fitted to {basis}"));
        let seconds = pace.iter().flat_map(|pace| SECONDS_KEYS.into_iter().zip(pace.rounded()));
        let seconds = joined(seconds.map(|(key, seconds)| format!("{key} = {seconds:.1}\n")), "");
        files::write(out, fit.to_toml_with(&description, &seconds))?;
        let forecasts = self.threads.install(|| Forecast::all(games, seats))?;
        let means = self.threads.install(|| compare_games(&records, &fit.strategy("fitted")?))?;
        let out = out.to_string_lossy();
        let text = || {
            let tables = [
                Some(weights_table(&fit)),
                means.as_ref().map(means_table),
                Forecast::table(&forecasts),
            ];
            let pace = pace.map_or(String::new(), |pace| {
                let [roll, choice] = [pace.seconds_per_roll, pace.seconds_per_choice].map(|seconds| amount(seconds, 1));
                format!("\nOn screen they took {roll} seconds a roll, and {choice} more for a choice. Studies with this bot use those times.")
            });
            let loss = fit.log_loss().map_or(String::new(), |loss| {
                let [loss, uniform] = [loss, fit.log_loss_uniform()].map(|loss| fixed(loss, 3));
                format!(
                    " On games held out, the log-loss is {loss}, against {uniform} for random \
                     choices."
                )
            });
            let ending = format!(
                "Fitted to {basis}.{loss}{pace}\nTo use it, add this to a study of your rules: --strong {0} --weak {0}",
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
                "seconds_per_roll": pace.map(|pace| pace.seconds_per_roll),
                "seconds_per_choice": pace.map(|pace| pace.seconds_per_choice),
                "playtests": forecasts,
                "notes": fit.notes(),
            })
        };
        console.show(text, json)?;
        fit.notes().iter().for_each(|note| console.note(note));
        Ok(())
    }

    fn load(&self, console: &Console) -> Result<Vec<Playtest>> {
        if let Some(out) = self.out.as_ref().filter(|out| self.sources.has(out)) {
            let out = printable(&out.to_string_lossy());
            return Err(Error::input(format!(
                "{out} is one of the records: choose another file to write"
            )));
        }
        let mut records = Vec::new();
        self.sources.each(console, |_, game| {
            records.push(game);
            Ok(())
        })?;
        Ok(records)
    }

    /// The seats of each record whose choices are fitted: the named player's, or else people's. Where
    /// only bots played, all count.
    fn wanted_seats(&self, records: &[Record], console: &Console) -> Result<Vec<BySeat<bool>>> {
        let seats = |is_wanted: &dyn Fn(&Record, Seat) -> bool| -> Vec<BySeat<bool>> {
            records.iter().map(|record| BySeat::from_fn(|seat| is_wanted(record, seat))).collect()
        };
        let has_any = |seats: &[BySeat<bool>]| seats.iter().any(|seats| seats.0.contains(&true));
        let names = |is_meant: fn(&Record, Seat) -> bool| {
            let all = records.iter().flat_map(|record| Seat::BOTH.map(|seat| (record, seat)));
            let meant = all.filter(|&(record, seat)| is_meant(record, seat));
            distinct(meant.map(|(record, seat)| &record.players[seat]))
        };
        if let Some(name) = &self.player {
            let named = seats(&|record, seat| folded(name) == folded(&record.players[seat]));
            return has_any(&named).then_some(named).ok_or_else(|| {
                let hint = suggestion(name, &names(|_, _| true));
                Error::input(format!("no record has a player {}: {hint}", quoted(name)))
            });
        }
        let people = seats(&|record, seat| !is_bot(record, seat));
        if !has_any(&people) {
            return Ok(seats(&|_, _| true));
        }
        let bots = names(is_bot);
        if !bots.is_empty() {
            let bots = listed(bots, "and");
            console.note(&format!("Bots' choices are left out ({bots}). --player picks any name."));
        }
        Ok(people)
    }
}

/// Whether a record's names show that a bot had this seat. A person is called plain "Player" only
/// against a bot.
fn is_bot(record: &Record, seat: Seat) -> bool {
    let stem = record.players[seat].split(['+', ' ']).next().unwrap_or_default();
    let is_built_in = CATALOGUE.built_ins.iter().any(|&(name, _)| name == stem && name != PERSON);
    is_built_in
        || stem == HUMAN_BOT
        || record.players[seat.other()] == PERSON_NAME && stem != PERSON_NAME
}

/// The finished records, and the bot against itself on the same mix of rules. `None` if no record
/// is of a finished game.
fn compare_games(records: &[Record], bot: &Strategy) -> Result<Option<[Means; 2]>> {
    let finished: Vec<&Record> =
        records.iter().filter(|record| record.position().winner().is_some()).collect();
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
            0 => format!("{} (stated)", fixed(fitted.weight.value, 2)),
            _ => amount(fitted.weight, 2),
        };
        vec![fitted.name.into(), weight, grouped(fitted.decisions)]
    };
    let header = ["Feature", "Weight", "Decisions where it varied"];
    Table::new(
        "The weights, with 95% intervals over games",
        1,
        &header,
        fit.weights().iter().filter(|weight| weight.is_used()).map(row),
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
