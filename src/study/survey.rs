//! Playing one variant's survey into a journal, and reading it back.

use super::Plan;
use super::extras::{Experts, Resources};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Objective;
use crate::journal::Journal;
use crate::measures::{DuelSpec, ObserverConfig, Survey, Watch};
use crate::progress::Progress;
use crate::rng::Key;
use crate::strategy::{Expert, ExpertSpec, Player};
use crate::tournament::{Duel, Fixture, Kept, KeptDuel, play_all};
use crate::variant::Variant;

/// One variant's entries in a study's journal.
pub struct Surveyor<'a> {
    pub(super) plan: &'a Plan,
    pub(super) variant: &'a Variant,
    pub(super) journal: &'a Journal,
    /// Of all that decides the entries but the number of games.
    pub(super) hash: u64,
}

impl<'a> Surveyor<'a> {
    pub fn new(plan: &'a Plan, variant: &'a Variant, journal: &'a Journal) -> Self {
        let Plan {
            yardstick: ExpertSpec { perfect, budget, effort },
            max_rolls,
            seed,
            games: _,
            billing: _,
            keeps_games: _,
        } = plan;
        let budget = budget.unwrap_or(0);
        let key = format!(
            "{perfect} {budget} {effort} {max_rolls} {seed}\n{}",
            variant.rules().cache_key(true)
        );
        Self { plan, variant, journal, hash: xxhash_rust::xxh3::xxh3_64(key.as_bytes()) }
    }

    fn entry_name(&self, kind: &str, [first, second]: [f64; 2]) -> String {
        format!("{:016x}/{kind}/{first}/{second}", self.hash)
    }

    fn duel_name(&self, spec: DuelSpec) -> String {
        self.entry_name(spec.kind(), spec.blunder_rates())
    }

    /// Dice do not depend on the variant, so that equal rules give equal figures.
    fn key(&self, spec: DuelSpec) -> Key {
        Key::new(self.plan.seed, &["study", spec.kind(), &format!("{:?}", spec.blunder_rates())])
    }

    /// The expert's games against itself, as the journal keeps them.
    pub(super) fn kept_self_play(&self, first_number: u64) -> KeptDuel<'a> {
        KeptDuel {
            name: self.duel_name(DuelSpec::SelfPlay),
            variant: self.variant,
            labels: [0; 2].map(|_| self.plan.yardstick.to_string()),
            key: self.key(DuelSpec::SelfPlay),
            is_paired: false,
            max_rolls: self.plan.max_rolls,
            first_number,
            yardstick: Some(self.plan.yardstick),
        }
    }

    fn solved_name(&self) -> String {
        self.entry_name("solved", [0.0; 2])
    }

    fn unsolvable_name(&self) -> String {
        self.entry_name("unsolvable", [0.0; 2])
    }

    pub(super) fn has_counters(&self) -> bool {
        self.variant.rules().counters() > 0
    }

    /// `None` unless the journal has all its games.
    pub fn read(&self) -> Option<Survey> {
        let whole_tally = |spec: DuelSpec| {
            let tally = self.journal.tally(&self.duel_name(spec));
            (tally.games() == spec.games(self.plan.games)).then_some(tally)
        };
        let survey = match self.plan.yardstick.is_absent() {
            true => Survey::default(),
            false => Survey::gather(
                self.journal.noted(&self.solved_name())?,
                self.has_counters(),
                whole_tally,
            )?,
        };
        let extras = self.extras().into_iter().map(|duel| Some((duel, self.extra_tally(duel)?)));
        Some(survey.with_extras(extras.collect::<Option<_>>()?))
    }

    /// Why the variant has no perfect play, if that has been found.
    pub fn unsolvable(&self) -> Option<String> {
        self.journal.noted(&self.unsolvable_name())
    }

    /// Plays what the journal lacks. A variant that has no perfect play is noted there instead.
    pub fn play(&self, stage: &str, resources: Resources<'_>) -> Result<()> {
        let Resources { cache, progress, .. } = resources;
        if self.read().is_some() {
            return Ok(());
        }
        let yardstick = &self.plan.yardstick;
        if yardstick.is_absent() {
            let fixture = |duel| self.extra_fixture(duel, Experts::default(), resources);
            let fixtures: Result<Vec<_>> = self.extras().into_iter().map(fixture).collect();
            return play_whole(&fixtures?, self.journal, stage, progress);
        }
        let expert = match yardstick.expert(self.variant, cache, progress) {
            Err(error) if error.kind() == ErrorKind::Unsolvable => {
                return self.journal.note(&self.unsolvable_name(), &error.to_string());
            }
            expert => expert?,
        };
        let learn_counters = || yardstick.learn(self.variant, Objective::Counters, cache, progress);
        let for_counters = self.has_counters().then(learn_counters).transpose()?;
        let solved =
            if let Expert::Table(solution) = &expert { Some(solution.start_value()) } else { None };
        self.journal.note(&self.solved_name(), &solved)?;
        let fixture = |spec: DuelSpec| self.fixture(spec, &expert, for_counters.as_ref());
        let mut fixtures: Vec<_> =
            DuelSpec::all(self.has_counters()).into_iter().map(fixture).collect();
        let experts = Experts { for_win: Some(&expert), for_counters: for_counters.as_ref() };
        for duel in self.extras() {
            fixtures.push(self.extra_fixture(duel, experts, resources)?);
        }
        play_whole(&fixtures, self.journal, stage, progress)
    }

    fn fixture(
        &self,
        spec: DuelSpec,
        expert: &Expert,
        for_counters: Option<&Expert>,
    ) -> Fixture<'a> {
        let rates = spec.blunder_rates();
        let mut players = rates.map(|rate| Player::from(expert.clone()).blundering(rate));
        if let (DuelSpec::Counters, Some(for_counters)) = (spec, for_counters) {
            players[0] = for_counters.clone().into();
        }
        let expert = expert.clone();
        let observer = match spec {
            DuelSpec::SelfPlay => {
                Some(ObserverConfig { expert, detailed: true, for_counters: for_counters.cloned() })
            }
            DuelSpec::Ledger(_) => {
                Some(ObserverConfig { expert, detailed: false, for_counters: None })
            }
            DuelSpec::Curve(_) | DuelSpec::Gap(_) | DuelSpec::Counters => None,
        };
        let duel = Duel {
            rules: self.variant.rules(),
            players,
            key: self.key(spec),
            paired: spec.is_paired(),
            games: spec.games(self.plan.games),
            max_rolls: self.plan.max_rolls,
            watch: observer.map(Watch::judged),
            varies_draws: false,
            first_game: None,
            kept: if spec == DuelSpec::SelfPlay { self.plan.kept() } else { Kept::Totals },
        };
        Fixture { name: self.duel_name(spec), duel }
    }
}

/// A study has no use for part of a duel, so an outside bot that faults too often is an error.
pub fn play_whole(
    fixtures: &[Fixture<'_>],
    journal: &Journal,
    stage: &str,
    progress: &dyn Progress,
) -> Result<()> {
    play_all(fixtures, None, journal, stage, progress)?;
    let halt = fixtures.iter().find_map(|fixture| fixture.duel.halt());
    halt.map_or(Ok(()), |cause| Err(Error::failure(format!("the study stopped early: {cause}"))))
}

/// The label of each variant that was found to have no perfect play, with the reason.
pub fn unsolvable(plan: &Plan, variants: &[Variant], journal: &Journal) -> Vec<(String, String)> {
    let entry = |variant: &Variant| {
        Some((variant.label().into(), Surveyor::new(plan, variant, journal).unsolvable()?))
    };
    variants.iter().filter_map(entry).collect()
}
