//! `urlab match`.

use serde_json::json;

use super::Console;
use super::options::{Given, SeedArgs, Threads, count_up_to, load_all};
use crate::error::{Error, Result};
use crate::input::parse_chance;
use crate::progress::Progress;
use crate::report::phrase::{amount, fixed, rate};
use crate::text::{counted, grouped};
use crate::tournament::{MAX_GAMES, SprtMatch};
use crate::{Strategy, Variant};

/// Test whether one bot is stronger than another, playing only as many games as that takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab match -v finkel anchor greedy --elo1 10")]
pub struct Args {
    /// The bot on trial
    #[arg(value_name = "A")]
    challenger: String,
    /// The bot to beat
    #[arg(value_name = "B")]
    holder: String,
    /// The variant to play
    #[arg(short, long, default_value = "finkel")]
    variant: String,
    /// The Elo gap of A over B that counts as no better
    #[arg(long, value_name = "ELO", default_value_t = 0.0, allow_negative_numbers = true)]
    elo0: f64,
    /// The gap that counts as better
    #[arg(long, value_name = "ELO", default_value_t = 5.0, allow_negative_numbers = true)]
    elo1: f64,
    /// The chance of calling A better when the gap is --elo0
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_risk)]
    alpha: f64,
    /// The chance of calling it no better when the gap is --elo1
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_risk)]
    beta: f64,
    /// Give up without a verdict after this many games
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = count_up_to::<u64>(MAX_GAMES))]
    max_games: u64,
    #[command(flatten)]
    seeding: SeedArgs,
    #[command(flatten)]
    threads: Threads,
}

fn parse_risk(text: &str) -> Result<f64, String> {
    Some(parse_chance(text)?)
        .filter(|&risk| risk > 0.0 && risk < 0.5)
        .ok_or("it must be above 0 and below 0.5".into())
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            return Err(Error::input("--elo0 must be below --elo1, and both from -1000 to 1000"));
        }
        let variant = Variant::load(&self.variant)?;
        let names = [self.challenger.clone(), self.holder.clone()];
        let strategies = Strategy::told_apart(load_all(&names, Strategy::load)?);
        let result = SprtMatch::new(&variant, &strategies[0], &strategies[1])
            .elo(self.elo0, self.elo1)
            .risks(self.alpha, self.beta)
            .max_games(self.max_games)
            .seed(self.seeding.seed)
            .max_rolls(self.seeding.max_rolls)
            .given(self.threads.count, SprtMatch::threads)
            .run_with(console)?;
        let [a, b] = [0, 1].map(|bot| strategies[bot].label());
        let ratio = result.test.log_ratio(&result.counts);
        let bounds = result.test.bounds();
        let text = || {
            let verdict = match result.passes() {
                Some(true) => {
                    format!(
                        "{a} passes against {b}: a gap of {} Elo is accepted over one of {}.",
                        self.elo1, self.elo0
                    )
                }
                Some(false) => {
                    format!(
                        "{a} fails against {b}: a gap of {} Elo is accepted over one of {}.",
                        self.elo0, self.elo1
                    )
                }
                None => format!("There is no verdict on {a} against {b}."),
            };
            let games = counted(result.games(), "game");
            let score = rate(result.score());
            let elo = amount(result.elo(), 0);
            let [lost, half_lost, split, half_won, won] = result.counts.map(grouped);
            let mut pairs = format!(
                "Each set of dice is played twice, with the seats swapped. {a} won both games of \
                 {won} pairs, one of {split}, and neither of {lost}."
            );
            if result.unfinished > 0 {
                pairs +=
                    &format!(" Beside an unfinished game, it won {half_won} and lost {half_lost}.");
            }
            let [ratio, lower, upper] =
                [ratio, bounds[0], bounds[1]].map(|figure| fixed(figure, 2));
            format!(
                "{verdict}\nIn {games} on {} it scored {score}, which is {elo} Elo. Stopping \
                 early tends to exaggerate that.\nThe log-likelihood ratio is {ratio}, with \
                 bounds {lower} and {upper}.\n{pairs}",
                variant.label(),
            )
        };
        let json = || {
            json!({
                "variant": variant.label(), "a": a, "b": b,
                "verdict": result.passes().map_or("undecided", |passes| if passes { "pass" } else { "fail" }),
                "games": result.games(), "pairs": result.counts, "score": result.score(), "elo": result.elo(),
                "llr": ratio, "llr_bounds": bounds, "unfinished": result.unfinished, "faults": result.faults,
            })
        };
        console.show(text, json)?;
        let oddities = [
            (result.unfinished, "reached the cap on rolls and counted as half a win each".into()),
            (result.faults[0], format!("went to {b} by a fault")),
            (result.faults[1], format!("went to {a} by a fault")),
        ];
        for (games, what) in oddities.into_iter().filter(|&(games, _)| games > 0) {
            console.warn(&format!("{} {what}.", counted(games, "game")));
        }
        result.fault_reports.iter().for_each(|report| console.warn(report));
        result.stopped().map_or(Ok(()), |cause| {
            Err(Error::failure(format!("the match stopped early: {cause}")))
        })
    }
}
