//! What a user asks of a study, and the settings that follow from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::players::{PlayerRecord, Players};
use crate::error::Result;
use crate::game::Seat;
use crate::measures::people::PEOPLE;
use crate::measures::stakes::GAMBLERS;
use crate::measures::{self, DuelSpec, OptionalMeasures, SELF_PLAY, ladder};
use crate::store::Cache;
use crate::strategy::{ExpertSpec, PERFECT_POSITIONS, YardstickKind};
use crate::variant::Variant;

pub const DEFAULT_GAMES: u64 = 4000;
/// Far above any real game, but low enough that games which stall do not hold a study up.
pub const DEFAULT_MAX_ROLLS: u32 = 10_000;
/// What a quick study shares out among its variants.
const QUICK_POSITIONS: f64 = 2e6;
const QUICK_BUDGET: f64 = 4e6;
const QUICK_GAMES: f64 = 1600.0;
/// However many they are, each gets this part of a full study's training and these games. With less,
/// most experts fail their check.
const QUICK_LEAST_EFFORT: f64 = 0.1;
const QUICK_LEAST_GAMES: u64 = 200;
/// A quick sweep that would train on more positions than this in all leaves the expert out.
const QUICK_MOST_BUDGET: u64 = 40_000_000;
const QUICK_MAX_ROLLS: u32 = 1500;

/// What the user asked for. `None` leaves it to the study.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub expert: YardstickKind,
    pub budget: Option<u64>,
    pub games: Option<u64>,
    pub max_rolls: Option<u32>,
    pub seed: u64,
    pub quick: bool,
    pub games_csv: bool,
    pub moves_csv: bool,
    pub players: Players,
}

/// All that decides a variant's figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// `None` if the study has only people's games.
    #[serde(
        rename = "yardstick",
        serialize_with = "write_expert",
        deserialize_with = "read_expert"
    )]
    pub expert: Option<ExpertSpec>,
    /// For each duel, or where they are shared by need, the usual number.
    pub games: u64,
    #[serde(default)]
    pub sampling: Sampling,
    pub max_rolls: u32,
    pub seed: u64,
    /// `None` in a stored run that has only the expert's games.
    #[serde(default, rename = "billing")]
    pub players: Option<PlayerRecord>,
    /// Whether single games are kept, for `games.csv` and `moves.csv`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_games: bool,
    /// Whether it has only the duels that an explanation reads. No run stores such a plan.
    #[serde(skip)]
    pub is_brief: bool,
}

/// How a study's duels get their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    /// Evenly and with luck left in, as in a stored run that does not say.
    #[default]
    Plain,
    Even,
    /// Each has as many as the figure that is read from it needs.
    ByNeed,
}

/// How stored plans and the names in a journal write that there is no expert.
pub const NO_EXPERT: ExpertSpec = ExpertSpec { perfect: false, budget: None, effort: 0.0 };

fn write_expert<S: Serializer>(expert: &Option<ExpertSpec>, to: S) -> Result<S::Ok, S::Error> {
    expert.unwrap_or(NO_EXPERT).serialize(to)
}

fn read_expert<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ExpertSpec>, D::Error> {
    Ok(Some(ExpertSpec::deserialize(from)?).filter(|&expert| expert != NO_EXPERT))
}

impl Request {
    /// `others` is how many more variants share the time of a quick study.
    pub fn plan(&self, variants: &[Variant], others: f64) -> Plan {
        let load = variants.iter().map(|variant| {
            weight(variant) * if variant.rules().counters() > 0 { 2.0 } else { 1.0 }
        });
        let count = variants.len() as f64 + others;
        let load = load.sum::<f64>() * (1.0 + others / variants.len() as f64);
        let most_positions =
            if self.quick { (QUICK_POSITIONS / count) as u64 } else { PERFECT_POSITIONS };
        let perfect = self.expert.is_perfect(variants, most_positions);
        let mut expert = ExpertSpec::new(perfect, self.budget);
        if self.quick && self.budget.is_none() {
            let usual: u64 =
                variants.iter().map(|variant| ExpertSpec::usual_budget(variant.rules())).sum();
            let effort = QUICK_BUDGET * variants.len() as f64 / (usual as f64 * count);
            expert.effort = effort.clamp(QUICK_LEAST_EFFORT, 1.0);
        }
        let games = self.games.unwrap_or(if self.quick {
            ((QUICK_GAMES / load) as u64).clamp(QUICK_LEAST_GAMES, 1000)
        } else {
            DEFAULT_GAMES
        });
        Plan {
            expert: Some(expert),
            games: games.max(4).next_multiple_of(2),
            sampling: if self.quick || self.games.is_some() {
                Sampling::Even
            } else {
                Sampling::ByNeed
            },
            max_rolls: self.max_rolls.unwrap_or(if self.quick {
                QUICK_MAX_ROLLS
            } else {
                DEFAULT_MAX_ROLLS
            }),
            seed: self.seed,
            players: Some(self.players.record()),
            keeps_games: self.games_csv || self.moves_csv,
            is_brief: false,
        }
    }

    /// As [`Self::plan`]. A quick sweep that has no time to train an expert well enough does without
    /// one, unless an option asks for it.
    pub fn plan_sweep(&self, variants: &[Variant]) -> Plan {
        let mut plan = self.plan(variants, 0.0);
        let needs_expert = self.expert != YardstickKind::Automatic
            || self.budget.is_some()
            || plan.keeps_games
            || self.players.optional.played_details
            || !self.players.ladder.is_empty()
            || !self.players.optional.weaknesses.is_empty();
        let is_too_slow = |expert: ExpertSpec| {
            let budgets = variants.iter().map(|variant| expert.training(variant.rules()).budget);
            !expert.perfect && budgets.sum::<u64>() > QUICK_MOST_BUDGET
        };
        if self.quick && !needs_expert && plan.expert.is_some_and(is_too_slow) {
            plan.expert = None;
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
    /// The duels of a variant that has counters. Any other has those of them that need none.
    pub fn duels(&self) -> Vec<DuelSpec> {
        let mut duels = match &self.players {
            Some(players) => measures::duels(&players.optional, players.ladder.len()),
            None => measures::duels(&OptionalMeasures::default(), 0),
        };
        duels.retain(|duel| self.expert.is_some() || !duel.needs_expert());
        duels.retain(|duel| self.players.is_some() || duel.is_between_experts());
        duels.retain(|duel| self.has_stakes() || *duel != GAMBLERS);
        duels.retain(|duel| {
            !self.is_brief || [SELF_PLAY, PEOPLE, ladder::AGAINST_TUNED].contains(duel)
        });
        duels.retain(|duel| self.has_ladder() || !ladder::DUELS.contains(duel));
        duels
    }

    /// False of a stored run that has no ladder of direct gaps, and varies no stated choice.
    pub fn has_ladder(&self) -> bool {
        self.players.as_ref().is_some_and(|players| players.built_in_draws.is_some())
    }

    /// False of a stored run that has no evenings, no gamblers and no check of single rules.
    pub fn has_stakes(&self) -> bool {
        self.players.as_ref().is_some_and(|players| players.evening.is_some())
    }

    /// As in the CSV files.
    pub fn expert_name(&self) -> String {
        self.expert.map_or("none".into(), |expert| expert.to_string())
    }

    pub fn has_learned_expert(&self) -> bool {
        self.expert.is_some_and(|expert| !expert.perfect)
    }

    /// Whether the expert has less training than a full study gives it, which biases every
    /// figure.
    pub fn is_rough(&self, variant: &Variant) -> bool {
        self.has_learned_expert() && self.is_undertrained(variant)
    }

    /// Whether any bot that is trained for this variant has less training than a full study gives
    /// it.
    pub fn is_undertrained(&self, variant: &Variant) -> bool {
        let trains = self.has_learned_expert() || variant.rules().counters() > 0;
        trains && self.expert.is_some_and(|expert| expert.training_fraction(variant.rules()) < 1.0)
    }

    /// What to say before any figure, if a bot is undertrained or there is no expert.
    pub fn warning(&self, variants: &[Variant]) -> Option<String> {
        let Some(expert) = self.expert else {
            return Some(
                "These are people's figures only: a quick study has no time to train an expert for so many \
                 variants. For the expert's, sweep fewer or add --yardstick learned."
                    .into(),
            );
        };
        let undertrained = variants.iter().filter(|variant| self.is_undertrained(variant));
        let least = undertrained
            .map(|variant| expert.training_fraction(variant.rules()))
            .reduce(f64::min)?;
        let training = format!(
            "as little as {:.0}% of a full study's training",
            (100.0 * least).ceil().min(99.0)
        );
        let remedy = "Run the study without --quick or --budget for figures to quote.";
        Some(if expert.perfect {
            format!(
                "The figures of playing for counters are rough: the bot that does so is \
                 undertrained, with {training}. The intervals do not cover that bias. {remedy}"
            )
        } else {
            format!(
                "These figures are rough: the bot that measures them is undertrained, with \
                 {training}. Lengths can be off by several percent or more. {remedy}"
            )
        })
    }

    pub fn check(&self, variants: &[Variant], cache: &Cache) -> Result<()> {
        let Some(expert) = self.expert else { return Ok(()) };
        variants.iter().try_for_each(|variant| expert.check(variant, cache))
    }
}
