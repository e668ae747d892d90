//! `urlab compare`, `urlab sweep` and `urlab design`.

use super::Console;
use super::lineup::PlayerArgs;
use super::options::{
    ExpertArgs, Given, SingleGames, Split, Threads, count_up_to, load_all, parse_seed,
};
use super::output::{OutputArgs, Typed, note_skipped, present};
use crate::run::RunKind;

use crate::text::joined;
use crate::tournament::{DEFAULT_SEED, MAX_GAMES};
use crate::{Goal, Knob, Result, Study, Variant, Want};

/// Measure variants side by side: balance, pace, luck against skill, drama and squares
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab compare finkel blitz aseb tablet\n  urlab compare \
                        finkel finkel+dice=d4 --quick")]
pub struct Compare {
    #[command(flatten)]
    typed: Typed,
    /// Names or paths, with any +key=value; the others are compared with the first
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    #[command(flatten)]
    split: Split,
    #[command(flatten)]
    single: SingleGames,
    #[command(flatten)]
    common: Common,
}

/// Measure every combination of some rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab sweep finkel --vary pieces=2..4 --vary \
                        dice=4-binary,d4 --vary route=bell,masters")]
pub struct Sweep {
    #[command(flatten)]
    typed: Typed,
    /// The variant to start from
    variant: String,
    /// A key and its values: a range like 2..9, or a list like a,b,c; repeat for several
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<Knob>,
    /// Only list the variants and estimate the cost
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    split: Split,
    #[command(flatten)]
    single: SingleGames,
    #[command(flatten)]
    common: Common,
}

/// Search for rules that meet your wants, and write the best as variant files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab design finkel --vary pieces=3..7 --vary \
                        dice=4-binary,d4 --vary rosettes=any \\\n    --want \
                        'light_win=0.49..0.51' --want 'rolls_mean<120' --maximize depth_elo")]
pub struct Design {
    #[command(flatten)]
    typed: Typed,
    /// The variant to start from
    variant: String,
    /// A key and its values, as for sweep; rosettes=any or rosettes=2..4 puts that many anywhere on
    /// the route, and square.1.at=any does the same for the first [[square]] effect
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<Knob>,
    /// A range for a measure of balance.csv: NAME=LOW..HIGH, NAME<HIGH or NAME>LOW; repeat for
    /// several
    #[arg(long, value_name = "RANGE")]
    want: Vec<Want>,
    /// The measure to raise [default: depth_elo]
    #[arg(long, value_name = "MEASURE", value_parser = Goal::maximize)]
    maximize: Option<Goal>,
    /// The measure to lower
    #[arg(long, value_name = "MEASURE", value_parser = Goal::minimize, conflicts_with = "maximize")]
    minimize: Option<Goal>,
    /// Candidates to screen [default: 1000, or 100 with --quick]
    #[arg(long, value_name = "N", value_parser = count_up_to::<usize>(Study::MAX_CANDIDATES as u64))]
    candidates: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// Games for each of a variant's duels [default: as many as its figure needs]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_GAMES))]
    games: Option<u64>,
    /// Take a rough look in some seconds a variant, with less training and fewer games; it can be
    /// biased
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    expert: ExpertArgs,
    /// The seed of all dice and all bots' draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    /// Stop a game as unfinished after this many rolls [default: 10000, or 1500 with --quick]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u32>(100_000))]
    max_rolls: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputArgs,
}

impl SingleGames {
    fn apply(&self, study: Study) -> Study {
        study.games_csv(self.games_csv).moves_csv(self.moves_csv)
    }
}

impl Common {
    fn apply(&self, study: Study, split: Option<&Split>, console: &Console) -> Result<Study> {
        let study = study
            .quick(self.quick)
            .seed(self.seed)
            .given(self.games, Study::games)
            .given(self.max_rolls, Study::max_rolls)
            .given(self.expert.kind, Study::yardstick)
            .given(self.expert.budget, Study::budget)
            .given(self.threads.count, Study::threads)
            .given(split.and_then(|split| split.shard), |study, shard| {
                study.shard(shard.index, shard.count)
            });
        self.players.apply(study, console)
    }

    fn run(&self, study: &Study, command: &str, console: &Console) -> Result<()> {
        let output = self.output.output().command(command);
        let report = study.run_into(&output, console.until_signal()?)?;
        present(console, &report, self.output.details)
    }
}

impl Compare {
    pub fn command(&self) -> String {
        self.typed.remaking::<Self>(RunKind::Compare)
    }

    pub fn load(&self, console: &Console) -> Result<Study> {
        let study = Study::compare(load_all(&self.variants, Variant::load)?);
        self.common.apply(self.single.apply(study), Some(&self.split), console)
    }

    pub fn run(self, console: &Console) -> Result<()> {
        self.common.run(&self.load(console)?, &self.command(), console)
    }
}

impl Sweep {
    pub fn command(&self) -> String {
        self.typed.remaking::<Self>(RunKind::Sweep)
    }

    pub fn load(&self, console: &Console) -> Result<Study> {
        let study = Study::sweep(&Variant::load(&self.variant)?, self.vary.clone())?;
        self.common.apply(self.single.apply(study), Some(&self.split), console)
    }

    pub fn run(self, console: &Console) -> Result<()> {
        let study = self.load(console)?;
        note_skipped(console, study.skipped());
        if !self.dry_run {
            return self.common.run(&study, &self.command(), console);
        }
        let planned = study.plan()?;
        let labels: Vec<&str> = study.variants().iter().map(Variant::label).collect();
        let text = || format!("{}\n\n{}", joined(&labels, "\n"), planned.estimate());
        let json = || {
            serde_json::json!({
                "variants": labels,
                "skipped": study.skipped(),
                "yardstick": planned.plan.expert_name(),
                "seconds": planned.plan.seconds(study.variants()),
            })
        };
        self.common.threads.install(|| console.show(text, json))
    }
}

impl Design {
    pub fn command(&self) -> String {
        self.typed.remaking::<Self>(RunKind::Design)
    }

    pub fn load(&self, console: &Console) -> Result<Study> {
        let goal = self.minimize.clone().or(self.maximize.clone()).unwrap_or_default();
        let goal = self.want.iter().cloned().fold(goal, Goal::want);
        let study = Study::design(&Variant::load(&self.variant)?, self.vary.clone(), goal);
        self.common.apply(study.given(self.candidates, Study::candidates), None, console)
    }

    pub fn run(self, console: &Console) -> Result<()> {
        self.common.run(&self.load(console)?, &self.command(), console)
    }
}
