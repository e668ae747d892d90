//! Why a variant plays as it does: what each of its own rules does, and what is wrong with it.

use itertools::Itertools;

use super::Study;
use super::audit::{Audit, Usage};
use super::plan::{Plan, Sampling};
use super::variant_study::{Resources, VariantStudy};
use crate::error::{Error, Result};
use crate::host::on_threads;
use crate::journal::Journal;
use crate::measures::{
    DuelTallies, Flaw, Measure, Row, Sheet, balance, drama, ladder, pace, people,
};
use crate::progress::{Progress, check_cancelled};
use crate::stats::Estimate;
use crate::strategy::{Expert, ExpertSpec, Player, Strategy};
use crate::tune::{Practice, TunedTip};
use crate::variant::{OwnRule, Variant};

/// What the game without each rule is measured by, with what a game has that has more of it, and
/// less.
pub static EFFECTS: [(&Measure, [&str; 2]); 7] = [
    (&people::ROLLS_MEAN, ["more rolls between people", "fewer rolls between people"]),
    (&pace::ROLLS_MEAN, ["more rolls between experts", "fewer rolls between experts"]),
    (
        &people::LIGHT_WIN,
        [
            "more wins for the first mover between people",
            "fewer wins for the first mover between people",
        ],
    ),
    (
        &balance::LIGHT_WIN,
        [
            "more wins for the first mover between experts",
            "fewer wins for the first mover between experts",
        ],
    ),
    (&ladder::DEPTH_ELO, ["more depth", "less depth"]),
    (&people::COMEBACK_RATE, ["more comebacks between people", "fewer comebacks between people"]),
    (&drama::COMEBACK_RATE, ["more comebacks between experts", "fewer comebacks between experts"]),
];

/// The rolls that are watched for each game of a duel.
const WATCHED_ROLLS_A_GAME: u64 = 50;
const TIPS: usize = 5;
const TIPS_ROLLS: u64 = 30_000;
/// Each pair of rules that is tried takes one more study.
const MOST_PAIRS: usize = 3;
/// Two rules matter only together if each alone does less than this share of what the other adds to it.
const NEGLIGIBLE: f64 = 1.0 / 3.0;

/// What each of a variant's own rules does, and what is wrong with the game. [`Study::explain`] makes
/// one.
#[cfg_attr(not(feature = "reports"), allow(dead_code, reason = "the report reads it"))]
pub struct Explanation {
    pub(crate) whole: Measured,
    pub(crate) base: Variant,
    pub(crate) rules: Vec<RuleAccount>,
    pub(crate) pairs: Vec<Interaction>,
    flaws: Vec<Flaw>,
    tips: Vec<TunedTip>,
}

/// A variant with its brief study.
pub struct Measured {
    pub variant: Variant,
    pub plan: Plan,
    duels: DuelTallies,
    expert: Option<Expert>,
}

pub struct RuleAccount {
    pub rule: OwnRule,
    /// Whether it is in play at every roll, as the number of pieces is.
    pub sets_scene: bool,
    pub people: Usage,
    pub expert: Option<Usage>,
    pub without: Option<Measured>,
}

/// Two rules that change a measure only together.
#[cfg_attr(not(feature = "reports"), allow(dead_code, reason = "the report reads it"))]
pub struct Interaction {
    pub rules: [String; 2],
    /// Its place in [`EFFECTS`].
    pub effect: usize,
    /// With both, without the first, without the second, and with neither.
    pub figures: [f64; 4],
}

impl Measured {
    #[cfg(feature = "reports")]
    pub fn subject(&self) -> super::Subject<'_> {
        super::Subject { variant: &self.variant, duels: &self.duels, plan: &self.plan, place: 0 }
    }

    /// The figure with a rule and without it, if they differ beyond the noise and enough to matter.
    pub fn change(&self, without: &Self, measure: &Measure) -> Option<[f64; 2]> {
        let [with, without] = [measure.of(&self.duels)?, measure.of(&without.duels)?];
        measure.is_notable(with, without).then_some([with.value, without.value])
    }
}

impl Study {
    /// Explains the first variant by the rules in which it differs from a base. That is by default
    /// the variant that its file extends, or `finkel`.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel+pieces=2+blockade=9")?;
    /// let base = urlab::Variant::load("finkel+pieces=2")?;
    /// let study = urlab::Study::compare([variant]).games(100).cache(urlab::Cache::in_memory());
    /// let explanation = study.explain(Some(&base), &())?;
    /// assert_eq!(explanation.flaws()[0].kind, urlab::FlawKind::NeverApplies);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::run_with`].
    pub fn explain(&self, base: Option<&Variant>, progress: &dyn Progress) -> Result<Explanation> {
        self.check()?;
        let variant = &self.variants[0];
        let base = base.cloned().unwrap_or_else(|| variant.base());
        on_threads(self.threads, || Explainer { study: self, variant, base, progress }.run())
    }
}

struct Explainer<'a> {
    study: &'a Study,
    variant: &'a Variant,
    base: Variant,
    progress: &'a dyn Progress,
}

impl Explainer<'_> {
    /// Each variant has the best expert that it allows. One that is larger than the variant that is
    /// explained, and would have to train, has only people's games.
    fn measure(&self, variant: &Variant) -> Result<Measured> {
        let Study { request, cache, .. } = self.study;
        let usual = request.plan(std::slice::from_ref(variant), 0.0);
        let mut plan = Plan { sampling: Sampling::Even, is_brief: true, ..usual };
        let size = |variant: &Variant| ExpertSpec::usual_budget(variant.rules());
        if plan.has_learned_expert() && size(variant) > size(self.variant) {
            plan.expert = None;
        }
        let resources = Resources { players: &request.players, cache, progress: self.progress };
        let journal = Journal::default();
        let stage = format!("Studying {}", variant.label());
        VariantStudy::new(&plan, variant, &journal).play(&stage, resources)?;
        if VariantStudy::new(&plan, variant, &journal).unsolvable().is_some() {
            plan.expert = plan.expert.map(|expert| ExpertSpec { perfect: false, ..expert });
            VariantStudy::new(&plan, variant, &journal).play(&stage, resources)?;
        }
        let study = VariantStudy::new(&plan, variant, &journal);
        let duels = study.read().ok_or_else(|| Error::failure("the study did not finish"))?;
        let expert = plan.expert.map(|spec| study.expert(spec, resources)).transpose()?.flatten();
        Ok(Measured { variant: variant.clone(), plan, duels, expert })
    }

    fn run(self) -> Result<Explanation> {
        let whole = self.measure(self.variant)?;
        let rules = self.variant.own_rules(&self.base);
        let withouts = rules
            .iter()
            .map(|rule| rule.without.as_ref().map(|without| self.measure(without)).transpose());
        let withouts: Vec<Option<Measured>> = withouts.collect::<Result<_>>()?;
        let others: Vec<_> =
            withouts.iter().map(|without| without.as_ref()?.expert.as_ref()).collect();
        let expert = whole.expert.as_ref();
        let audit = Audit {
            variant: self.variant,
            rules: &rules,
            expert,
            others: &others,
            plan: &whole.plan,
        };
        let rolls = WATCHED_ROLLS_A_GAME * whole.plan.games.max(100);
        check_cancelled(self.progress)?;
        let people = audit.watch(&Player::of(&Strategy::human()), rolls);
        let experts = expert.map(|expert| audit.watch(&expert.clone().into(), rolls));
        let flaws = [whole.duels.flaws(), audit.flaws()].concat();
        let scenes: Vec<bool> = rules.iter().map(|rule| audit.comparable(rule).is_none()).collect();
        let account = |(place, ((rule, people), without)): (usize, _)| RuleAccount {
            rule,
            sets_scene: scenes[place],
            people,
            expert: experts.as_ref().map(|experts: &Vec<Usage>| experts[place].clone()),
            without,
        };
        let rules: Vec<_> =
            rules.into_iter().zip(people).zip(withouts).enumerate().map(account).collect();
        let pairs = self.interactions(&whole, &rules)?;
        let tips = self.tips(&whole)?;
        Ok(Explanation { whole, base: self.base, rules, pairs, flaws, tips })
    }

    /// Two rules can matter only together where the game changes in the same way without either.
    fn interactions(&self, whole: &Measured, rules: &[RuleAccount]) -> Result<Vec<Interaction>> {
        let suspects = rules.iter().filter(|account| !account.sets_scene).array_combinations();
        let suspects = suspects.filter_map(|pair: [&RuleAccount; 2]| {
            let shared = |(effect, (measure, _)): (usize, &(&Measure, _))| {
                let [first, second] =
                    pair.map(|account| whole.change(account.without.as_ref()?, measure));
                let ([with, first], [_, second]) = first.zip(second)?;
                ((with > first) == (with > second)).then_some((effect, [with, first, second]))
            };
            let effects: Vec<_> = EFFECTS.iter().enumerate().filter_map(shared).collect();
            (!effects.is_empty()).then_some((pair, effects))
        });
        let mut found = Vec::new();
        for (pair, effects) in
            suspects.sorted_by_key(|(_, effects)| usize::MAX - effects.len()).take(MOST_PAIRS)
        {
            let Some(neither) =
                self.variant.without_both(&self.base, pair.map(|account| &account.rule))
            else {
                continue;
            };
            let neither = self.measure(&neither)?;
            for (effect, [with, first, second]) in effects {
                let Some(Estimate { value: plain, .. }) = EFFECTS[effect].0.of(&neither.duels)
                else {
                    continue;
                };
                // What one rule does alone, as a share of what it does beside the other.
                let is_idle = |alone: f64, other_alone: f64| {
                    (alone - plain) / (with - other_alone) < NEGLIGIBLE
                };
                if is_idle(first, second) && is_idle(second, first) {
                    let rules = pair.map(|account| account.rule.title());
                    found.push(Interaction {
                        rules,
                        effect,
                        figures: [with, first, second, plain],
                    });
                }
            }
        }
        Ok(found)
    }

    fn tips(&self, whole: &Measured) -> Result<Vec<TunedTip>> {
        let Some(expert) = &whole.expert else { return Ok(Vec::new()) };
        let Plan { seed, max_rolls, .. } = whole.plan;
        let rules = self.variant.rules();
        let practice =
            Practice { rules, expert, seed, rolls: TIPS_ROLLS, max_rolls, progress: self.progress };
        practice.explain(practice.best_tips(TIPS, self.variant.label())?.bot.tips())
    }
}

impl Explanation {
    /// What is wrong with the game.
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// The best five rules of thumb. There are none if the expert failed its check.
    pub fn tips(&self) -> &[TunedTip] {
        &self.tips
    }

    /// The table `rules`, with a row for each of the variant's own rules.
    pub fn sheet(&self) -> Sheet {
        Sheet::new("rules", self.rules.iter().map(|account| self.row(account)))
    }

    fn row(&self, account: &RuleAccount) -> Row {
        let RuleAccount { rule, people, expert, without, sets_scene } = account;
        let mut row = Row::of(&self.whole.variant)
            .with("rule", rule.name.as_str())
            .with("value", rule.value.as_str());
        for (who, usage) in [("people", Some(people)), ("expert", expert.as_ref())] {
            let compared = usage.filter(|_| !sets_scene);
            row = row
                .estimate(&format!("fires_{who}"), usage.and_then(Usage::fires))
                .estimate(&format!("by_choice_{who}"), compared.and_then(Usage::by_choice))
                .estimate(&format!("changes_best_{who}"), compared.and_then(Usage::changes_best));
        }
        for (measure, _) in EFFECTS {
            let figure = without.as_ref().and_then(|without| measure.of(&without.duels));
            row = row.estimate(measure.name, measure.of(&self.whole.duels));
            row = row.estimate(&format!("without_{}", measure.name), figure);
        }
        row
    }

    /// The turn of the expert's games where a rule most changes what is best, with that rule.
    #[cfg(feature = "reports")]
    pub(crate) fn telling(&self) -> Option<(String, super::audit::Telling)> {
        let all = self
            .rules
            .iter()
            .filter_map(|account| Some((account.rule.title(), account.expert.as_ref()?.telling?)));
        all.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
    }
}
