//! `urlab tournament`.

use std::path::PathBuf;
use std::time::Duration;

use super::Console;
use super::options::{
    ExpertArgs, Given, SeedArgs, SingleGames, Split, Threads, count_up_to, load_all,
};
use super::output::{OutputArgs, Typed, note_skipped, present};
use crate::run::RunKind;
use crate::strategy::SECONDS;
use crate::strategy::{External, Kind};
use crate::tournament::{DEFAULT_GAMES, MAX_GAMES};
use crate::{Error, Knob, Objective, Progress, Result, Strategy, Tournament, Variant};

const QUICK_BOTS: [&str; 7] =
    ["random", "rearguard", "runner", "greedy", "anchor", "cautious", "human"];

/// Play a round robin on each variant, and write CSV files, charts and a report
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab tournament\n  urlab tournament -v finkel -v tablet -s \
                        greedy -s greedy+blunder=0.1 --games 100k\n  urlab tournament --vary \
                        pieces=2..7 -s greedy -s runner --gauntlet human")]
pub struct Args {
    #[command(flatten)]
    typed: Typed,
    /// A variant to play; repeat for several
    #[arg(short, long = "variant", value_name = "VARIANT", default_value = "finkel")]
    variants: Vec<String>,
    /// A strategy to enter; repeat for several. One alone plays itself [default: the quick
    /// built-ins]
    #[arg(short, long = "strategy", value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Hold a contest between every strategy file, script and folder in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["gauntlet", "exact", "shard"])]
    entrants: Option<PathBuf>,
    /// The seconds that an entrant's program has for a choice [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "entrants", value_parser = parse_seconds)]
    move_time: Option<Duration>,
    /// A key and its values, such as pieces=3..7; every combination is a variant
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<Knob>,
    /// Play only this strategy's pairings
    #[arg(long, value_name = "STRATEGY")]
    gauntlet: Option<String>,
    /// What ranks the bots where there are counters: win or counters [default: win]
    #[arg(long, value_name = "WORD", value_parser = super::solve::parse_objective)]
    rank_by: Option<Objective>,
    /// Games for each pairing, half in each seating
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = count_up_to::<u64>(MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    seeding: SeedArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    split: Split,
    #[command(flatten)]
    single: SingleGames,
    /// Skip the extra games behind the luck-versus-skill chart
    #[arg(long)]
    no_skill_curve: bool,
    /// Solve for the win rates of priority bots instead of sampling them, if that fits in memory
    #[arg(long)]
    exact: bool,
    /// Take what the dice gave out of each result, which narrows the intervals
    #[arg(long, conflicts_with = "exact")]
    luck_adjust: bool,
    #[command(flatten)]
    expert: ExpertArgs,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| SECONDS.contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("write a number of seconds from {} to {}", SECONDS.start(), SECONDS.end())
    })
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let tournament = self.load(console)?;
        note_skipped(console, tournament.skipped());
        if tournament.settings.games != self.games {
            console.note(&format!(
                "Games come in pairs, so each pairing plays {}.",
                tournament.settings.games
            ));
        }
        let output = self.output.output().command(&self.command());
        let report = tournament.run_into(&output, console.until_signal()?)?;
        present(console, &report, self.output.details)
    }

    pub fn command(&self) -> String {
        self.typed.remaking::<Self>(RunKind::Tournament)
    }

    /// Reads and checks all that the command names.
    pub fn load(&self, console: &Console) -> Result<Tournament> {
        let variants = load_all(&self.variants, Variant::load)?;
        let strategies = self.strategies(console)?;
        if !self.luck_adjust && (self.expert.kind.is_some() || self.expert.budget.is_some()) {
            return Err(Error::input(
                "--yardstick and --budget are for --luck-adjust; a bot's own budget is `-s \
                 learned+budget=N`",
            ));
        }
        let mut tournament = Tournament::new(variants, strategies);
        if let Some(folder) = &self.entrants {
            tournament = tournament.entrants(
                folder,
                self.move_time.unwrap_or(External::USUAL_TIMEOUT),
                console,
            )?;
        }
        let tournament = tournament
            .vary(self.vary.clone())?
            .given(
                self.gauntlet.as_deref().map(|name| console.strategy(name)).transpose()?,
                Tournament::gauntlet,
            )
            .given(self.rank_by, Tournament::rank_by)
            .games(self.games)
            .seed(self.seeding.seed)
            .max_rolls(self.seeding.max_rolls)
            .skill_curve(!self.no_skill_curve)
            .exact(self.exact)
            .luck_adjust(self.luck_adjust)
            .games_csv(self.single.games_csv)
            .moves_csv(self.single.moves_csv)
            .given(self.expert.kind, Tournament::yardstick)
            .given(self.expert.budget, Tournament::budget)
            .given(self.threads.count, Tournament::threads)
            .given(self.split.shard, |tournament, shard| {
                tournament.shard(shard.index, shard.count)
            });
        let has_counters = tournament.variants.iter().any(|variant| variant.rules().has_betting());
        if self.rank_by == Some(Objective::Counters) && !has_counters {
            return Err(Error::input("--rank-by counters needs a variant with `[betting]`"));
        }
        // A contest checks its field once it has tried each entrant.
        if self.entrants.is_some() {
            Ok(tournament)
        } else {
            tournament.check().map(|()| tournament)
        }
    }

    fn strategies(&self, console: &Console) -> Result<Vec<Strategy>> {
        if !self.strategies.is_empty() || self.entrants.is_some() {
            return load_all(&self.strategies, |name| console.strategy(name));
        }
        let strategies = load_all(&QUICK_BOTS.map(String::from), Strategy::load)?;
        // A file in ./strategies can stand in for a built-in, but no program starts that the user
        // did not name.
        match strategies
            .iter()
            .find(|bot| matches!(bot.kind, Kind::External(_)))
            .map(Strategy::label)
        {
            Some(name) => Err(Error::input(format!(
                "./strategies/{name}.toml starts a program: enter it with `-s {name}` if you mean \
                 to"
            ))),
            None => Ok(strategies),
        }
    }
}
