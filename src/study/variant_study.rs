//! Playing one variant's duels into a journal, and reading them back.

use super::plan::{NO_EXPERT, Plan};
use super::players::{PlayerRecord, Players};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Objective;
use crate::journal::Journal;
use crate::measures::people::PEOPLE;
use crate::measures::{DuelSpec, DuelTallies, Role, Seats, Setting, Tally, Watch, Watching};
use crate::progress::Progress;
use crate::rng::Key;
use crate::store::Cache;
use crate::strategy::{Expert, ExpertSpec, Player, Strategy};
use crate::tournament::{Duel, Fixture, Kept, play_all};
use crate::variant::Variant;

/// What players are made with.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub players: &'a Players,
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

/// A variant's expert, and its bot for counters. A design's screening has neither.
#[derive(Clone, Copy, Default)]
pub struct Experts<'a> {
    for_win: Option<&'a Expert>,
    for_counters: Option<&'a Expert>,
}

/// One variant's entries in a study's journal.
pub struct VariantStudy<'a> {
    plan: &'a Plan,
    variant: &'a Variant,
    journal: &'a Journal,
    /// Starts each entry's name. It covers the rules, the expert, the seed and the cap on rolls.
    hash: u64,
}

impl<'a> VariantStudy<'a> {
    pub fn new(plan: &'a Plan, variant: &'a Variant, journal: &'a Journal) -> Self {
        let Plan { expert, max_rolls, seed, games: _, players: _, keeps_games: _ } = plan;
        let ExpertSpec { perfect, budget, effort } = expert.unwrap_or(NO_EXPERT);
        let budget = budget.unwrap_or(0);
        let rules = variant.rules().cache_key(true);
        let key = format!("{perfect} {budget} {effort} {max_rolls} {seed}\n{rules}");
        Self { plan, variant, journal, hash: xxhash_rust::xxh3::xxh3_64(key.as_bytes()) }
    }

    fn players(&self) -> &'a PlayerRecord {
        self.plan.players.as_ref().expect("a plan with no players has only the expert's duels")
    }

    fn has_counters(&self) -> bool {
        self.variant.rules().counters() > 0
    }

    fn duels(&self) -> impl Iterator<Item = DuelSpec> {
        self.plan.duels().into_iter().filter(|duel| self.has_counters() || !duel.needs_counters())
    }

    fn note_name(&self, what: &str) -> String {
        format!("{:016x}/{what}/0/0", self.hash)
    }

    fn entry_name(&self, duel: DuelSpec) -> String {
        if let Setting::Blunders([first, second]) = duel.setting {
            return format!("{:016x}/{}/{first}/{second}", self.hash, duel.name);
        }
        let PlayerRecord { rungs, fingerprint, .. } = self.players();
        // A bot of the ladder has a fingerprint of its own, so that others can join it.
        let own = if let [_, Role::Ladder(place)] = duel.players {
            rungs.get(place as usize)
        } else {
            None
        };
        format!(
            "{:016x}/{}/{}",
            self.hash,
            own.unwrap_or(fingerprint),
            label(duel.name, duel.setting)
        )
    }

    /// Dice do not depend on the variant, so that equal rules give equal figures.
    fn key(&self, duel: DuelSpec) -> Key {
        let name = duel.dice_of.unwrap_or(duel.name);
        match duel.setting {
            Setting::Blunders(rates) => {
                Key::new(self.plan.seed, &["study", name, &format!("{rates:?}")])
            }
            setting => Key::new(self.plan.seed, &["study", &label(name, setting)]),
        }
    }

    fn games(&self, duel: DuelSpec) -> u64 {
        duel.games(self.plan.games) * if duel == PEOPLE { self.players().multiple } else { 1 }
    }

    fn is_paired(&self, duel: DuelSpec) -> bool {
        let are_alike = match duel.players {
            [Role::Strong, Role::Weak] => self.players().are_alike,
            [first, second] => first == second,
        };
        !(duel.seats == Seats::SwappedUnlessAlike && are_alike)
    }

    /// The duels that keep their single games, which are numbered from `first_number`.
    #[cfg(feature = "reports")]
    pub fn kept_duels(
        &self,
        first_number: u64,
    ) -> impl Iterator<Item = crate::tournament::KeptDuel<'a>> {
        use crate::tournament::KeptDuel;

        let label = |role| match role {
            Role::Strong => self.players().strong.clone(),
            Role::Weak => self.players().weak.clone(),
            _ => self.plan.expert_name(),
        };
        let kept = self.duels().filter(|duel| duel.keeps_games);
        (0..).zip(kept).map(move |(before, duel)| KeptDuel {
            name: self.entry_name(duel),
            variant: self.variant,
            labels: duel.players.map(label),
            key: self.key(duel),
            is_paired: self.is_paired(duel),
            max_rolls: self.plan.max_rolls,
            first_number: first_number + before * self.plan.games,
            expert: self.plan.expert,
        })
    }

    /// `None` unless the journal has all the duel's games.
    pub fn tally(&self, duel: DuelSpec) -> Option<Tally> {
        let tally = self.journal.tally(&self.entry_name(duel));
        (tally.games() == self.games(duel)).then_some(tally)
    }

    /// `None` unless the journal has all the variant's games.
    pub fn read(&self) -> Option<DuelTallies> {
        let mut tallies = DuelTallies::default();
        if self.plan.expert.is_some() {
            tallies.solved = self.journal.noted(&self.note_name("solved"))?;
        }
        for duel in self.duels() {
            tallies.add(duel, self.tally(duel)?);
        }
        Some(tallies)
    }

    /// Why the variant has no perfect play, if that has been found.
    pub fn unsolvable(&self) -> Option<String> {
        self.journal.noted(&self.note_name("unsolvable"))
    }

    /// Plays what the journal lacks. A variant that has no perfect play is noted there instead.
    pub fn play(&self, stage: &str, resources: Resources<'_>) -> Result<()> {
        let Resources { cache, progress, .. } = resources;
        if self.read().is_some() {
            return Ok(());
        }
        let Some(spec) = self.plan.expert else {
            return self.play_duels(stage, Experts::default(), resources);
        };
        let expert = match spec.expert(self.variant, cache, progress) {
            Err(error) if error.kind() == ErrorKind::Unsolvable => {
                return self.journal.note(&self.note_name("unsolvable"), &error.to_string());
            }
            expert => expert?,
        };
        let learn_counters = || spec.learn(self.variant, Objective::Counters, cache, progress);
        let for_counters = self.has_counters().then(learn_counters).transpose()?;
        let solved =
            if let Expert::Table(solution) = &expert { Some(solution.start_value()) } else { None };
        self.journal.note(&self.note_name("solved"), &solved)?;
        let experts = Experts { for_win: Some(&expert), for_counters: for_counters.as_ref() };
        self.play_duels(stage, experts, resources)
    }

    fn play_duels(
        &self,
        stage: &str,
        experts: Experts<'_>,
        resources: Resources<'_>,
    ) -> Result<()> {
        let fixtures = self.duels().map(|duel| self.fixture(duel, experts, resources));
        play_whole(&fixtures.collect::<Result<Vec<_>>>()?, self.journal, stage, resources.progress)
    }

    pub fn fixture(
        &self,
        spec: DuelSpec,
        experts: Experts<'a>,
        resources: Resources<'_>,
    ) -> Result<Fixture<'a>> {
        let Experts { for_win, for_counters } = experts;
        let watch = match spec.watching {
            Watching::Nothing => None,
            Watching::Ledger => for_win.map(Watch::Ledger),
            Watching::Details => {
                for_win.map(|expert| Watch::Details { expert, for_counters: None })
            }
            Watching::DetailsAndCounters => {
                for_win.map(|expert| Watch::Details { expert, for_counters })
            }
            Watching::People => {
                Some(Watch::People { clock: self.players().clock, expert: for_win })
            }
        };
        let [first, second] = spec.players.map(|role| self.player(role, experts, resources));
        let rules = self.variant.rules();
        let duel = Duel {
            paired: self.is_paired(spec),
            watch,
            varies_draws: spec.seats == Seats::SwappedWithNewDraws,
            kept: if spec.keeps_games && self.plan.keeps_games {
                Kept::Choices
            } else {
                Kept::Totals
            },
            ..Duel::new(
                rules,
                [first?, second?],
                self.key(spec),
                self.games(spec),
                self.plan.max_rolls,
            )
        };
        Ok(Fixture { name: self.entry_name(spec), duel })
    }

    fn player(&self, role: Role, experts: Experts<'_>, resources: Resources<'_>) -> Result<Player> {
        let Resources { players, cache, progress } = resources;
        let ready = |strategy: &Strategy| Player::new(strategy, self.variant, cache, progress);
        let copy = |expert: Option<&Expert>| {
            expert.expect("a duel that lacks its expert is left out").clone()
        };
        match role {
            Role::Expert(rate) => Ok(Player::from(copy(experts.for_win)).blundering(rate)),
            Role::ForCounters(rate) => {
                Ok(Player::from(copy(experts.for_counters)).blundering(rate))
            }
            Role::Tempered(temperature) => Ok(Player::tempered(copy(experts.for_win), temperature)),
            Role::Search(iterations) => Ok(Player::searching(iterations, Objective::Win)),
            Role::Strong => ready(&players.people()[0]),
            Role::Weak => ready(&players.people()[1]),
            Role::Human => ready(&Strategy::human()),
            Role::Ladder(place) => ready(&players.ladder[place as usize]),
        }
    }
}

/// As in `people` and `search:4`.
fn label(name: &str, setting: Setting) -> String {
    match setting {
        Setting::None => name.into(),
        _ => format!("{name}:{}", serde_json::json!(setting)),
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
        Some((variant.label().into(), VariantStudy::new(plan, variant, journal).unsolvable()?))
    };
    variants.iter().filter_map(entry).collect()
}
