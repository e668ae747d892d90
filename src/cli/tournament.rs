//! `urlab tournament`.

use super::Console;
use super::options::{Dealing, Output, Threads, Yard, command_line, count_up_to, load_all, present};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::report::{GamesFile, Manifest};
use crate::strategy::Kind;
use crate::tournament::{DEFAULT_GAMES, Entrant, GameRow, MAX_GAMES};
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
        if self.strategies.is_empty() {
            self.strategies = QUICK_BOTS.map(String::from).into();
            // A file in ./strategies can stand in for a built-in, but no program starts that the user did not name.
            if let Some(bot) =
                load_all(&self.strategies, Strategy::load)?.iter().find(|bot| matches!(bot.kind, Kind::External(_)))
            {
                let name = bot.label();
                return Err(Error::input(format!(
                    "./strategies/{name}.toml starts a program: enter it with `-s {name}` if you mean to"
                )));
            }
        }
        self.threads.install(|| self.play(console))
    }

    fn play(&self, console: &Console) -> Result<()> {
        let (variants, strategies) =
            (load_all(&self.variants, Variant::load)?, load_all(&self.strategies, Strategy::load)?);
        let tournament =
            Tournament::new(variants.clone(), strategies.clone()).games(self.games).skill_curve(!self.no_skill_curve);
        let mut tournament = tournament
            .luck_adjust(self.luck_adjust)
            .seed(self.dealing.seed)
            .max_rolls(self.dealing.max_rolls)
            .exact(self.exact);
        tournament.yardstick = (self.yard.perfect, self.yard.budget);
        if !self.luck_adjust && !self.yard.words().is_empty() {
            return Err(Error::input(
                "--yardstick and --budget are for --luck-adjust; a bot's own budget is `-s learned+budget=N`",
            ));
        }
        self.output.check()?;
        let prepared = tournament.prepare(console)?;
        let settings = prepared.settings();
        if settings.games != self.games {
            console.note(&format!("Games come in pairs, so each pairing plays {}.", settings.games));
        }
        let entrants = strategies.iter().map(Entrant::from).collect();
        let manifest = Manifest::new("tournament", &self.command(), settings, variants.clone(), entrants);
        let folder = self.output.create(&manifest)?;
        let results = if self.games_csv {
            let labels = variants.iter().map(Variant::label).chain(strategies.iter().map(Strategy::label));
            let mut file = GamesFile::create(&folder, settings.seed, labels)?;
            let results = prepared.play(console, Some(&mut |row: &GameRow<'_>| file.write(row)))?;
            file.finish().map(|()| results)?
        } else {
            prepared.play(console, None)?
        };
        present(console, &results.write(&folder, manifest)?, &folder)?;
        results.stopped().map_or(Ok(()), |cause| Err(Error::failure(format!("the run stopped early: {cause}"))))
    }

    /// With every default that decides the results spelled out, and nothing that does not.
    fn command(&self) -> String {
        let mut words = vec!["tournament".to_owned()];
        for (flag, names) in [("-v", &self.variants), ("-s", &self.strategies)] {
            words.extend(names.iter().flat_map(|name| [flag.into(), name.clone()]));
        }
        words.extend(["--games".into(), self.games.to_string()].into_iter().chain(self.dealing.words()));
        let flags = [
            (self.games_csv, "--games-csv"),
            (self.no_skill_curve, "--no-skill-curve"),
            (self.exact, "--exact"),
            (self.luck_adjust, "--luck-adjust"),
        ];
        words.extend(flags.into_iter().filter(|&(given, _)| given).map(|(_, flag)| flag.into()));
        command_line(&[words, self.yard.words()].concat())
    }
}
