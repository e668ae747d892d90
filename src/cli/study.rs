//! `urlab compare`, `urlab sweep` and `urlab design`.

use super::Console;
use super::conduct::Output;
use super::options::{Split, Terms, Threads, Yard, count_up_to, load_all, parse_seed};
use crate::cache::Cache;
use crate::error::Result;
use crate::progress::Progress;
use crate::report::{Manifest, Tallied};
use crate::study::{Figure, Goal, Grid, Knob, Layout, Plan, Request, Search, Study, Want};
use crate::text::{counted, duration, joined};
use crate::tournament::{DEFAULT_SEED, Journal, MAX_GAMES, Settings, Shard};
use crate::variant::Variant;

/// Measure variants side by side: balance, pace, luck against skill, drama and squares
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab compare finkel blitz aseb tablet\n  urlab compare finkel finkel+dice=d4 --quick"
)]
pub struct Compare {
    /// Names or paths, with any +key=value; the others are compared with the first
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    #[command(flatten)]
    split: Split,
    #[command(flatten)]
    common: Common,
}

/// Measure every combination of some rules
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  urlab sweep finkel --vary pieces=2..4 --vary dice=4-binary,d4 --vary route=bell,masters"
)]
pub struct Sweep {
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
    common: Common,
}

/// Search for rules that meet your wants, and write the best as variant files
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  urlab design finkel --vary pieces=3..7 --vary dice=4-binary,d4 --vary rosettes=any \\\n    \
                        --want 'light_win=0.49..0.51' --want 'rolls_mean<120' --maximize skill_elo"
)]
pub struct Design {
    /// The variant to start from
    variant: String,
    /// A key and its values, as for sweep; rosettes=any or rosettes=2..4 puts that many anywhere on the route
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<Knob>,
    /// A range for a measure of balance.csv: NAME=LOW..HIGH, NAME<HIGH or NAME>LOW; repeat for several
    #[arg(long, value_name = "RANGE")]
    want: Vec<Want>,
    /// The measure to raise [default: skill_elo]
    #[arg(long, value_name = "MEASURE", value_parser = parse_figure)]
    maximize: Option<String>,
    /// The measure to lower
    #[arg(long, value_name = "MEASURE", value_parser = parse_figure, conflicts_with = "maximize")]
    minimize: Option<String>,
    /// Candidates to try [default: 48, or 16 with --quick]
    #[arg(long, value_name = "N", value_parser = count_up_to::<usize>(10_000))]
    candidates: Option<usize>,
    #[command(flatten)]
    common: Common,
}

fn parse_figure(name: &str) -> Result<String, String> {
    Figure::named(name).map(|figure| figure.name.into())
}

#[derive(clap::Args)]
struct Common {
    /// Games for each of a variant's duels [default: 4000]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_GAMES))]
    games: Option<u64>,
    /// Take a rough look in a few seconds, with less training and fewer games; its figures can be biased
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    yard: Yard,
    /// The seed of all dice and all bots' draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    /// Stop a game as unfinished after this many rolls [default: 10000, or 1500 with --quick]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u32>(100_000))]
    max_rolls: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Common {
    fn request(&self) -> Request {
        let Self { games, quick, seed, max_rolls, .. } = *self;
        Request { perfect: self.yard.perfect, budget: self.yard.budget, games, max_rolls, seed, quick }
    }

    fn terms(&self, knobs: &[Knob]) -> Terms {
        let knobs = knobs.iter().map(|knob| format!("{}={}", knob.key, joined(&knob.values, ",")));
        self.yard.terms().values("--vary", knobs).flag("--quick", self.quick)
    }

    /// `words` are the command's name and its variants.
    fn manifest(
        &self,
        (mut words, terms): (Vec<String>, Terms),
        plan: &Plan,
        variants: &[Variant],
        shard: Option<Shard>,
    ) -> Manifest {
        let given =
            [("--games", self.games), ("--max-rolls", self.max_rolls.map(u64::from)), ("--seed", Some(self.seed))];
        words.extend(given.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?.to_string()])).flatten());
        let settings =
            Settings { games: plan.games, seed: plan.seed, max_rolls: plan.max_rolls, shard, ..Settings::default() };
        terms.manifest(words, settings, variants, Vec::new())
    }

    fn survey(
        &self,
        console: &Console,
        command: (Vec<String>, Terms),
        layout: Layout,
        variants: &[Variant],
        split: &Split,
    ) -> Result<()> {
        let (plan, cache) = (self.request().plan(variants, 0.0), Cache::default());
        let manifest = self.manifest(command, &plan, variants, split.shard);
        self.output.check(&manifest)?;
        plan.check(variants, &cache)?;
        let work = |journal: &Journal| {
            plan.warning(variants).iter().for_each(|warning| console.warn(warning));
            console.note(&estimate(&plan, variants));
            Study::play((plan, layout), variants, split.shard, journal, &cache, console).map(|()| None)
        };
        self.output.conduct((console, &self.threads), &manifest, work, |journal, stopped| {
            Tallied::gather(&manifest, journal, stopped)
        })
    }
}

fn estimate(plan: &Plan, variants: &[Variant]) -> String {
    let (count, time) = (counted(variants.len() as u64, "variant"), duration(plan.seconds(variants)));
    format!("{count}, measured by `{}`: roughly {time} with an empty cache.", plan.yardstick)
}

impl Compare {
    /// A variant that comes again is numbered.
    pub fn load(&self) -> Result<Vec<Variant>> {
        let loaded = load_all(&self.variants, Variant::load)?;
        let numbered = |(place, variant): (usize, &Variant)| match loaded[..place]
            .iter()
            .filter(|other| other.label() == variant.label())
            .count()
        {
            0 => variant.clone(),
            before => variant.labelled(&format!("{} ({})", variant.label(), before + 1)),
        };
        Ok(loaded.iter().enumerate().map(numbered).collect())
    }

    pub fn run(self, console: &Console) -> Result<()> {
        let words = ["compare".into()].into_iter().chain(self.variants.clone()).collect();
        self.common.survey(console, (words, self.common.terms(&[])), Layout::Compare, &self.load()?, &self.split)
    }
}

impl Sweep {
    pub fn load(&self) -> Result<(Grid, Vec<Variant>)> {
        Grid::new(&self.variant, self.vary.clone())
    }

    pub fn run(self, console: &Console) -> Result<()> {
        let (grid, variants) = self.load()?;
        grid.skipped.iter().for_each(|(label, reason)| console.note(&format!("Skipping {label}: {reason}")));
        if !self.dry_run {
            let command = (vec!["sweep".into(), self.variant.clone()], self.common.terms(&self.vary));
            return self.common.survey(console, command, Layout::Sweep(grid), &variants, &self.split);
        }
        let (plan, labels) =
            (self.common.request().plan(&variants, 0.0), variants.iter().map(Variant::label).collect::<Vec<_>>());
        self.common.threads.install(|| {
            console.show(
                || format!("{}\n\n{}", joined(&labels, "\n"), estimate(&plan, &variants)),
                || serde_json::json!({ "variants": labels, "skipped": grid.skipped, "yardstick": plan.yardstick.to_string(), "seconds": plan.seconds(&variants) }),
            )
        })
    }
}

impl Design {
    pub fn run(self, console: &Console) -> Result<()> {
        let (common, base) = (&self.common, [Variant::load(&self.variant)?]);
        let candidates = self.candidates.unwrap_or(if common.quick { 16 } else { 48 });
        let figure = self.minimize.clone().or(self.maximize.clone()).unwrap_or("skill_elo".into());
        let goal = Goal { wants: self.want.clone(), figure, maximize: self.minimize.is_none() };
        let terms = common.terms(&self.vary).values("--want", goal.wants.iter().map(|want| &want.text));
        let terms = terms
            .values(if goal.maximize { "--maximize" } else { "--minimize" }, [&goal.figure])
            .values("--candidates", [candidates]);
        let search = Search::new(base[0].clone(), self.vary.clone(), goal, candidates, common.request())?;
        let (plan, cache) = (search.plan(&base), Cache::default());
        let manifest = common.manifest((vec!["design".into(), self.variant.clone()], terms), &plan, &base, None);
        common.output.check(&manifest)?;
        plan.check(&base, &cache)?;
        let work = |journal: &Journal| {
            plan.warning(&base).iter().for_each(|warning| console.warn(warning));
            let time = duration(plan.seconds(&base) * search.load());
            console.note(&format!("{}: roughly {time} with an empty cache.", counted(candidates as u64, "candidate")));
            search.run(journal, Some(&cache), console).map(|_| None)
        };
        let tally = |journal: &Journal, stopped: Option<&str>| {
            Ok(Tallied::Study(Box::new(Study {
                stopped: stopped.map(str::to_owned),
                ..search.run(journal, None, &())?
            })))
        };
        common.output.conduct((console, &common.threads), &manifest, work, tally)
    }
}
