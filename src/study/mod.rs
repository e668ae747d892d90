//! Design studies: the same measures of several variants, by one yardstick.

mod builder;
mod design;
mod extras;
mod goal;
mod lineup;
mod results;
mod survey;

pub use builder::{Kind, MAX_CANDIDATES, Planned, Study};
pub use design::{Design, DesignSearch, Limit, Look};
use extras::Resources;
pub use goal::{Goal, Want};
pub use lineup::{Billing, Lineup};
pub use results::{StudyResults, VariantFigures};
use serde::{Deserialize, Serialize};
use survey::Surveyor;

use crate::error::{Error, Remedy, Result};
use crate::game::Seat;
use crate::journal::{Journal, Shard};
use crate::measures::Survey;
use crate::store::Cache;

use crate::strategy::{ExpertSpec, PERFECT_POSITIONS, YardstickKind};
use crate::text::distinct;
use crate::tournament::{Kept, KeptDuel};
use crate::variant::{Grid, Variant};

pub const DEFAULT_GAMES: u64 = 4000;
/// Far above any real game, but low enough that games which stall do not hold a study up.
pub const DEFAULT_MAX_ROLLS: u32 = 10_000;
/// What a quick study shares out among its variants.
const QUICK_POSITIONS: f64 = 2e6;
const QUICK_BUDGET: f64 = 4e6;
const QUICK_GAMES: f64 = 1600.0;
/// However many they are, each gets this part of a full study's training and these games. With less,
/// lengths are often wrong by more than 6%.
const QUICK_LEAST_EFFORT: f64 = 0.05;
const QUICK_LEAST_GAMES: u64 = 200;
/// A quick sweep that would train on more positions than this in all leaves the expert out.
const QUICK_MOST_BUDGET: u64 = 20_000_000;
const QUICK_MAX_ROLLS: u32 = 1500;

/// What the user asked for. `None` leaves it to the study.
#[derive(Clone, Debug)]
pub struct Request {
    pub yardstick: YardstickKind,
    pub budget: Option<u64>,
    pub games: Option<u64>,
    pub max_rolls: Option<u32>,
    pub seed: u64,
    pub quick: bool,
    pub games_csv: bool,
    pub moves_csv: bool,
    pub lineup: Lineup,
}

/// All that decides a variant's figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub yardstick: ExpertSpec,
    /// For each duel.
    pub games: u64,
    pub max_rolls: u32,
    pub seed: u64,
    /// `None` in runs from before people's games were measured.
    #[serde(default)]
    pub billing: Option<Billing>,
    /// Whether the expert's and people's single games are kept, for `games.csv` and `moves.csv`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_games: bool,
}

impl Request {
    /// `others` counts work besides these variants, in variants.
    pub fn plan(&self, variants: &[Variant], others: f64) -> Plan {
        let load = variants.iter().map(|variant| {
            weight(variant) * if variant.rules().counters() > 0 { 2.0 } else { 1.0 }
        });
        let count = variants.len() as f64 + others;
        let load = load.sum::<f64>() * (1.0 + others / variants.len() as f64);
        let most_positions =
            if self.quick { (QUICK_POSITIONS / count) as u64 } else { PERFECT_POSITIONS };
        let perfect = self.yardstick.is_perfect(variants, most_positions);
        let mut yardstick = ExpertSpec { perfect, budget: self.budget, effort: 1.0 };
        if self.quick && self.budget.is_none() {
            let usual: u64 =
                variants.iter().map(|variant| ExpertSpec::usual_budget(variant.rules())).sum();
            let effort = QUICK_BUDGET * variants.len() as f64 / (usual as f64 * count);
            yardstick.effort = effort.clamp(QUICK_LEAST_EFFORT, 1.0);
        }
        let games = self.games.unwrap_or(if self.quick {
            ((QUICK_GAMES / load) as u64).clamp(QUICK_LEAST_GAMES, 1000)
        } else {
            DEFAULT_GAMES
        });
        Plan {
            yardstick,
            games: games.max(4).next_multiple_of(2),
            max_rolls: self.max_rolls.unwrap_or(if self.quick {
                QUICK_MAX_ROLLS
            } else {
                DEFAULT_MAX_ROLLS
            }),
            seed: self.seed,
            billing: Some(self.lineup.billing()),
            keeps_games: self.games_csv || self.moves_csv,
        }
    }

    /// As [`Self::plan`]. A quick sweep that has no time to train an expert well enough does without
    /// one, unless an option asks for it.
    pub fn plan_sweep(&self, variants: &[Variant]) -> Plan {
        let mut plan = self.plan(variants, 0.0);
        let needs_expert = self.yardstick != YardstickKind::Automatic
            || self.budget.is_some()
            || plan.keeps_games
            || self.lineup.played_details
            || !self.lineup.ladder.is_empty()
            || !self.lineup.weaknesses.is_empty();
        let training = |variant: &Variant| plan.yardstick.training(variant.rules()).budget;
        let is_too_slow = self.quick
            && !plan.yardstick.perfect
            && variants.iter().map(training).sum::<u64>() > QUICK_MOST_BUDGET;
        if is_too_slow && !needs_expert {
            plan.yardstick.effort = 0.0;
        }
        plan
    }
}

/// A guess at the work of playing a variant, where Finkel's game is 1.
fn weight(variant: &Variant) -> f64 {
    let rules = variant.rules();
    let track = variant.rules().track(Seat::Light);
    let danger = f64::from(track.exposed().len().max(7)) / 7.0;
    let branching = if rules.stalling_rules().is_some() { 2.0 } else { 1.0 };
    f64::from(track.pieces()) * f64::from(track.home().get()) / 105.0 * danger * branching
}

impl Plan {
    fn kept(&self) -> Kept {
        if self.keeps_games { Kept::Choices } else { Kept::Totals }
    }

    /// A rough time on the current thread pool, with nothing in the cache.
    pub fn seconds(&self, variants: &[Variant]) -> f64 {
        const CORE_SECONDS_A_GAME: f64 = 1e-3;
        let experts = if self.yardstick.is_absent() { 0.0 } else { CORE_SECONDS_A_GAME };
        let a_game = experts + self.billing.as_ref().map_or(0.0, Billing::core_seconds_a_game);
        let each = |variant: &Variant| {
            self.yardstick.core_seconds(variant) + a_game * weight(variant) * self.games as f64
        };
        variants.iter().map(each).sum::<f64>() / crate::progress::cores() as f64
    }

    /// Whether the yardstick has less training than a full study gives it, which biases every
    /// figure.
    pub fn is_rough(&self, variant: &Variant) -> bool {
        !self.yardstick.perfect && self.is_undertrained(variant)
    }

    /// Whether any bot that is trained for this variant has less training than a full study gives
    /// it.
    pub fn is_undertrained(&self, variant: &Variant) -> bool {
        let trains = !self.yardstick.perfect || variant.rules().counters() > 0;
        trains
            && !self.yardstick.is_absent()
            && self.yardstick.training_fraction(variant.rules()) < 1.0
    }

    /// What to say before any figure, if a bot is undertrained or there is no expert.
    pub fn warning(&self, variants: &[Variant]) -> Option<String> {
        if self.yardstick.is_absent() {
            return Some(
                "These are people's figures only: --quick has no time to train an expert for so many \
                 variants. For the expert's, sweep fewer or add --yardstick learned."
                    .into(),
            );
        }
        let undertrained = variants.iter().filter(|variant| self.is_undertrained(variant));
        let least = undertrained
            .map(|variant| self.yardstick.training_fraction(variant.rules()))
            .reduce(f64::min)?;
        let training = format!(
            "as little as {:.0}% of a full study's training",
            (100.0 * least).ceil().min(99.0)
        );
        let remedy = "Run the study without --quick or --budget for figures to quote.";
        Some(if self.yardstick.perfect {
            format!(
                "The figures of playing for counters are rough: the bot that does so is \
                 undertrained, with {training}. The intervals do not cover that bias. {remedy}"
            )
        } else {
            format!(
                "These figures are rough: the bot that measures them is undertrained, with \
                 {training}. Lengths can be off by several percent or more, and the intervals do not \
                 cover that bias. {remedy}"
            )
        })
    }

    pub fn check(&self, variants: &[Variant], cache: &Cache) -> Result<()> {
        variants.iter().try_for_each(|variant| self.yardstick.check(variant, cache))
    }
}

/// What kind of study it is, with what only that kind keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Compare,
    Sweep(Grid),
    Design(Design),
}

/// A study's tallies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyTallies {
    pub plan: Plan,
    pub layout: Layout,
    /// By variant.
    pub surveys: Vec<Option<Survey>>,
    /// Why some are missing.
    pub stopped: Option<String>,
    /// The variants that the yardstick could not be made for, each with the reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsolvable: Vec<(String, String)>,
}

/// The journal's note of a study's plan and layout.
const OUTLINE: &str = "study";

/// Each variant's job, by which shards divide a study. Variants that differ only in their betting
/// have the same one.
fn jobs(variants: &[Variant]) -> Vec<usize> {
    let keys: Vec<String> =
        variants.iter().map(|variant| variant.rules().cache_key(false)).collect();
    let races = distinct(&keys);
    keys.iter().map(|key| races.iter().position(|race| *race == key).unwrap_or(0)).collect()
}

impl StudyTallies {
    /// Plays what the journal lacks. Variants that share a table or a trained bot go to the same
    /// shard.
    pub fn play(
        plan: &Plan,
        layout: &Layout,
        variants: &[Variant],
        shard: Option<Shard>,
        journal: &Journal,
        resources: Resources<'_>,
    ) -> Result<()> {
        journal.note(OUTLINE, &(plan, layout))?;
        for ((number, variant), job) in (1..).zip(variants).zip(jobs(variants)) {
            if shard.is_none_or(|shard| shard.takes(job)) {
                let stage =
                    format!("Studying {} ({number} of {})", variant.label(), variants.len());
                Surveyor::new(plan, variant, journal).play(&stage, resources)?;
            }
        }
        match &survey::unsolvable(plan, variants, journal)[..] {
            all @ [(_, reason), ..] if all.len() == variants.len() && shard.is_none() => {
                Err(Error::unsolvable(reason).with_remedy(Remedy::LearnedYardstick))
            }
            _ => Ok(()),
        }
    }

    /// `None` if [`Self::play`] has not begun.
    pub fn gather(variants: &[Variant], journal: &Journal, stopped: Option<&str>) -> Option<Self> {
        let (plan, layout) = journal.noted(OUTLINE)?;
        let surveys =
            variants.iter().map(|variant| Surveyor::new(&plan, variant, journal).read()).collect();
        let unsolvable = survey::unsolvable(&plan, variants, journal);
        Some(Self { plan, layout, surveys, stopped: stopped.map(str::to_owned), unsolvable })
    }

    /// The plan of the study that a journal is of.
    pub fn plan_of(journal: &Journal) -> Option<Plan> {
        journal.noted::<(Plan, Layout)>(OUTLINE).map(|(plan, _)| plan)
    }

    /// For each variant, the expert's games against itself and then people's.
    pub fn kept_duels<'a>(
        &'a self,
        variants: &'a [Variant],
        journal: &'a Journal,
    ) -> Vec<KeptDuel<'a>> {
        let mut duels = Vec::new();
        for (before, (variant, survey)) in (0..).zip(variants.iter().zip(&self.surveys)) {
            if survey.is_some() {
                let surveyor = Surveyor::new(&self.plan, variant, journal);
                let first = 2 * before * self.plan.games + 1;
                duels.push(surveyor.kept_self_play(first));
                duels.extend(surveyor.kept_people(first + self.plan.games));
            }
        }
        duels
    }

    /// Who played besides the yardstick, in the study that a journal is of.
    pub fn billing(journal: &Journal) -> Option<Billing> {
        Self::plan_of(journal)?.billing
    }

    /// Whether a shard's journal has all that the shard was to play.
    pub fn is_complete(variants: &[Variant], shard: Shard, journal: &Journal) -> bool {
        let Some(study) = Self::gather(variants, journal, None) else { return false };
        let is_skipped =
            |variant: &Variant| study.unsolvable.iter().any(|(label, _)| label == variant.label());
        let done = variants
            .iter()
            .zip(&study.surveys)
            .map(|(variant, survey)| survey.is_some() || is_skipped(variant));
        done.zip(jobs(variants)).all(|(is_done, job)| is_done || !shard.takes(job))
    }

    /// Each design's label and file.
    pub fn finalists(&self) -> &[(String, String)] {
        if let Layout::Design(design) = &self.layout { &design.finalists } else { &[] }
    }
}
