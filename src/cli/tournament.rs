//! `urlab tournament`.

use super::Console;
use super::conduct::Output;
use super::options::{Dealing, Split, Threads, Yard, count_up_to, load_all};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::report::{Manifest, Tallied};
use crate::strategy::Kind;
use crate::tournament::{DEFAULT_GAMES, Entrant, MAX_GAMES};
use crate::{Strategy, Tournament, Variant};

const QUICK_BOTS: [&str; 6] = ["random", "rearguard", "runner", "greedy", "anchor", "cautious"];

/// Play a round robin on each variant, and write CSV files, charts and a report
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab tournament\n  urlab tournament -v finkel -v tablet -s greedy -s greedy+blunder=0.1 --games 100k"
)]
pub struct Args {
    /// A variant to play; repeat for several
    #[arg(short, long = "variant", value_name = "VARIANT", default_value = "finkel")]
    variants: Vec<String>,
    /// A strategy to enter; repeat for several. One alone plays itself [default: the quick built-ins]
    #[arg(short, long = "strategy", value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Games for each pairing, half in each seating
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = count_up_to::<u64>(MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    dealing: Dealing,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    split: Split,
    /// Also write games.csv, with a row for every game
    #[arg(long)]
    games_csv: bool,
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
    yard: Yard,
}

impl Args {
    pub fn run(mut self, console: &Console) -> Result<()> {
        let tournament = self.load()?;
        let manifest = self.manifest(&tournament);
        self.output.check(&manifest)?;
        let prepared = self.threads.install(|| tournament.prepare(console))?;
        if tournament.settings.games != self.games {
            console.note(&format!("Games come in pairs, so each pairing plays {}.", tournament.settings.games));
        }
        let tally = |journal: &_, stopped: Option<&str>| Tallied::gather(&manifest, journal, stopped);
        self.output.conduct((console, &self.threads), &manifest, |journal| prepared.play(journal, console), tally)
    }

    /// Reads and checks all that the command names.
    pub fn load(&mut self) -> Result<Tournament> {
        let are_named = !self.strategies.is_empty();
        if !are_named {
            self.strategies = QUICK_BOTS.map(String::from).into();
        }
        let (variants, strategies) =
            (load_all(&self.variants, Variant::load)?, load_all(&self.strategies, Strategy::load)?);
        // A file in ./strategies can stand in for a built-in, but no program starts that the user did not name.
        if let Some(name) =
            strategies.iter().find(|bot| !are_named && matches!(bot.kind, Kind::External(_))).map(Strategy::label)
        {
            return Err(Error::input(format!(
                "./strategies/{name}.toml starts a program: enter it with `-s {name}` if you mean to"
            )));
        }
        if !self.luck_adjust && (self.yard.perfect.is_some() || self.yard.budget.is_some()) {
            return Err(Error::input(
                "--yardstick and --budget are for --luck-adjust; a bot's own budget is `-s learned+budget=N`",
            ));
        }
        let tournament = Tournament::new(variants, strategies)
            .games(self.games)
            .seed(self.dealing.seed)
            .max_rolls(self.dealing.max_rolls);
        let mut tournament =
            tournament.skill_curve(!self.no_skill_curve).exact(self.exact).luck_adjust(self.luck_adjust);
        tournament.yardstick = (self.yard.perfect, self.yard.budget);
        (tournament.settings.games_csv, tournament.settings.shard) = (self.games_csv, self.split.shard);
        tournament.check().map(|()| tournament)
    }

    /// Its command has every default that decides the results spelled out, and nothing that does not.
    fn manifest(&self, tournament: &Tournament) -> Manifest {
        let mut words = vec!["tournament".to_owned()];
        for (flag, names) in [("-v", &self.variants), ("-s", &self.strategies)] {
            words.extend(names.iter().flat_map(|name| [flag.into(), name.clone()]));
        }
        words.extend(["--games".into(), self.games.to_string()].into_iter().chain(self.dealing.words()));
        let terms = self.yard.terms().flag("--games-csv", self.games_csv).flag("--no-skill-curve", self.no_skill_curve);
        let terms = terms.flag("--exact", self.exact).flag("--luck-adjust", self.luck_adjust);
        terms.manifest(
            words,
            tournament.settings,
            &tournament.variants,
            tournament.strategies.iter().map(Entrant::from).collect(),
        )
    }
}
