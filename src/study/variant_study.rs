//! Playing one variant's duels into a journal, and reading them back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::audit::Audit;
use super::plan::{NO_EXPERT, Plan, Sampling};
use super::players::{PlayerRecord, Players};
use super::side_duels;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Objective, Seat};
use crate::journal::Journal;
use crate::learn::Recipe;
use crate::measures::Evening;
use crate::measures::people::{PEOPLE, Sitting};
use crate::measures::{
    Allotment, DuelSpec, DuelTallies, Need, Role, Seats, Setting, Tally, Watch, Watching,
};
use crate::progress::Progress;
use crate::rng::Key;
use crate::store::Cache;
use crate::strategy::{Checked, Draw, Expert, ExpertCheck, ExpertSpec, Player, Strategy};
use crate::tournament::{Duel, Fixture, Kept, play_all};
use crate::tune::Practice;
use crate::variant::Variant;

/// The rolls of each round of tuning. docs/performance.md says how near the best that comes.
const TUNING_ROLLS: u64 = 20_000;

/// What players are made with.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub players: &'a Players,
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

/// The bots that are made for one variant. A design's screening has none.
#[derive(Clone, Copy, Default)]
pub struct MadeBots<'a> {
    pub expert: Option<&'a Expert>,
    pub for_counters: Option<&'a Expert>,
    pub tuned: Option<&'a Strategy>,
}

/// One variant's entries in a study's journal.
pub struct VariantStudy<'a> {
    pub plan: &'a Plan,
    pub variant: &'a Variant,
    journal: &'a Journal,
    /// Starts each entry's name. It covers the rules, the expert, the seed and the cap on rolls.
    hash: u64,
}

impl<'a> VariantStudy<'a> {
    pub fn new(plan: &'a Plan, variant: &'a Variant, journal: &'a Journal) -> Self {
        let Plan { expert, max_rolls, seed, sampling, .. } = plan;
        let ExpertSpec { perfect, budget, effort } = expert.unwrap_or(NO_EXPERT);
        let budget = budget.unwrap_or(0);
        let rules = variant.rules().cache_key(true);
        let adjusted = if *sampling == Sampling::Plain { "" } else { " adjusted" };
        let key = format!("{perfect} {budget} {effort} {max_rolls} {seed}{adjusted}\n{rules}");
        Self { plan, variant, journal, hash: xxhash_rust::xxh3::xxh3_64(key.as_bytes()) }
    }

    pub fn players(&self) -> &'a PlayerRecord {
        self.plan.players.as_ref().expect("a plan with no players has only the expert's duels")
    }

    fn has_counters(&self) -> bool {
        self.variant.rules().counters() > 0
    }

    /// The trained expert's check, once it is made.
    pub fn check(&self) -> Option<ExpertCheck> {
        self.journal.noted(&self.note_name("check"))
    }

    /// Those that the variant has. An expert that fails its check plays none.
    pub fn duels(&self) -> Vec<DuelSpec> {
        let mut duels = self.plan.duels();
        let has_failed = self.check().is_some_and(|check| !check.is_passed());
        duels.retain(|duel| self.has_counters() || !duel.needs_counters());
        duels.retain(|duel| !(has_failed && duel.needs_expert()));
        duels
    }

    fn note_name(&self, what: &str) -> String {
        format!("{:016x}/{what}/0/0", self.hash)
    }

    pub fn entry_name(&self, duel: DuelSpec) -> String {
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
        format!("{:016x}/{}/{}", self.hash, own.unwrap_or(fingerprint), duel.label())
    }

    /// Dice do not depend on the variant, so that equal rules give equal figures.
    pub fn key(&self, duel: DuelSpec) -> Key {
        let name = duel.dice_of.unwrap_or(duel.name);
        match duel.setting {
            Setting::Blunders(rates) => {
                Key::new(self.plan.seed, &["study", name, &format!("{rates:?}")])
            }
            _ => Key::new(self.plan.seed, &["study", &DuelSpec { name, ..duel }.label()]),
        }
    }

    fn need(&self, duel: DuelSpec) -> Option<Need> {
        duel.need.filter(|_| self.plan.sampling == Sampling::ByNeed)
    }

    fn first_games(&self, duel: DuelSpec) -> u64 {
        let usual =
            duel.games(self.plan.games) * if duel == PEOPLE { self.players().multiple } else { 1 };
        self.need(duel).map_or(usual, |need| need.first_games(usual))
    }

    fn first_allotment(&self, duel: DuelSpec) -> Allotment {
        Allotment { games: self.first_games(duel), is_watched: true }
    }

    /// The note of how many games a duel needs.
    fn games_note(&self, duel: DuelSpec) -> String {
        format!("{}/after/{}", self.entry_name(duel), self.first_games(duel))
    }

    /// `None` while that depends on first games which are still to be played.
    fn allotment(&self, duel: DuelSpec) -> Option<Allotment> {
        match self.need(duel) {
            None => Some(self.first_allotment(duel)),
            Some(_) => self.journal.noted(&self.games_note(duel)),
        }
    }

    /// The seat that the strong player keeps in this duel, if it keeps one.
    fn kept_seat(&self, duel: DuelSpec) -> Option<Seat> {
        self.plan.players.as_ref()?.strong_seat.filter(|_| duel.players == PEOPLE.players)
    }

    /// The duel's players, of whom the first starts as light.
    pub fn roles(&self, duel: DuelSpec) -> [Role; 2] {
        let [first, second] = duel.players;
        if self.kept_seat(duel) == Some(Seat::Dark) { [second, first] } else { [first, second] }
    }

    /// Tallies with no duels yet.
    pub fn blank(&self) -> DuelTallies {
        let mut tallies = DuelTallies::default();
        tallies.strong_seat = self.kept_seat(PEOPLE);
        tallies
    }

    pub fn is_paired(&self, duel: DuelSpec) -> bool {
        let are_alike = match duel.players {
            [Role::Strong, Role::Weak] => self.players().are_alike,
            [first, second] => first == second,
        };
        !(duel.seats == Seats::SwappedUnlessAlike && are_alike) && self.kept_seat(duel).is_none()
    }

    pub fn draws(&self, duel: DuelSpec) -> [Draw; 2] {
        let built_in = |place: usize| {
            self.players()
                .built_in_draws
                .as_ref()
                .map_or(Draw::Unknown, |draws| draws[place].clone())
        };
        self.roles(duel).map(|role| match role {
            Role::Expert(blunder) => Draw::Best { blunder },
            Role::Strong => self.players().draws[0].clone(),
            Role::Weak => self.players().draws[1].clone(),
            Role::Human => built_in(0),
            Role::Beginner => built_in(1),
            _ => Draw::Unknown,
        })
    }

    /// `None` unless the journal has all the duel's games.
    pub fn tally(&self, duel: DuelSpec) -> Option<Tally> {
        let tally = self.journal.tally(&self.entry_name(duel));
        (tally.games() == self.allotment(duel)?.games).then_some(tally)
    }

    /// `None` unless the journal has all the variant's games.
    pub fn read(&self) -> Option<DuelTallies> {
        let mut tallies = self.blank();
        if self.plan.has_stakes() && !self.plan.is_brief {
            tallies.rule_flaws = self.journal.noted(&self.note_name("flaws"))?;
        }
        if self.plan.expert.is_some() {
            tallies.solved = self.journal.noted(&self.note_name("solved"))?;
            tallies.check = self.check();
            tallies.trial = self.noted_tallies(&self.note_name("trial"));
        }
        if self.plan.has_ladder() {
            tallies.varied = self.noted_tallies(&self.varied_note())?;
        }
        for duel in self.duels() {
            tallies.add(duel, self.tally(duel)?);
        }
        Some(tallies)
    }

    fn varied_note(&self) -> String {
        format!("{}/varied/{}", self.entry_name(PEOPLE), self.plan.games)
    }

    /// As text, since a note's own numbers are too short for a tally's sums.
    fn note_tallies(&self, name: &str, tallies: &impl Serialize) -> Result<()> {
        self.journal.note(name, &serde_json::to_string(tallies).expect("tallies are plain data"))
    }

    fn noted_tallies<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(&self.journal.noted::<String>(name)?).ok()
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
            return self.play_duels(stage, MadeBots::default(), resources);
        };
        let expert = match self.expert(spec, resources) {
            Err(error) if error.kind() == ErrorKind::Unsolvable => {
                return self.journal.note(&self.note_name("unsolvable"), &error.to_string());
            }
            expert => expert?,
        };
        // The bot that plays for counters has no check, and stops early where the expert did.
        let effort = self.check().map_or(spec.effort, |check| check.spec.effort.min(spec.effort));
        let spec = ExpertSpec { effort, ..spec };
        let learn_counters = || spec.learn(self.variant, Objective::Counters, cache, progress);
        let needs_counters = self.duels().iter().any(DuelSpec::needs_counters);
        let for_counters = needs_counters.then(learn_counters).transpose()?;
        let solved = if let Some(Expert::Table(solution)) = &expert {
            Some(solution.start_value())
        } else {
            None
        };
        self.journal.note(&self.note_name("solved"), &solved)?;
        let tuned = expert.as_ref().map(|expert| self.tuned(expert, progress)).transpose()?;
        let bots = MadeBots {
            expert: expert.as_ref(),
            for_counters: for_counters.as_ref(),
            tuned: tuned.as_ref(),
        };
        self.play_duels(stage, bots, resources)
    }

    /// The run keeps its file, so that the same bot plays when the run is continued.
    fn tuned(&self, expert: &Expert, progress: &dyn Progress) -> Result<Strategy> {
        if let Some(keys) = self.journal.noted::<String>(&self.note_name("tuned")) {
            return Strategy::from_toml("tuned", &keys);
        }
        let Plan { seed, max_rolls, .. } = *self.plan;
        let rules = self.variant.rules();
        let practice = Practice { rules, expert, seed, rolls: TUNING_ROLLS, max_rolls, progress };
        let tuned = practice.best_habits(self.variant.label())?.bot;
        self.journal.note(&self.note_name("tuned"), &tuned.to_table().to_string())?;
        Ok(tuned)
    }

    /// `None` if it is a trained one, and fails its check.
    pub fn expert(&self, spec: ExpertSpec, resources: Resources<'_>) -> Result<Option<Expert>> {
        let Resources { cache, progress, .. } = resources;
        let make = |spec: ExpertSpec| spec.expert(self.variant, cache, progress);
        // A run of an older recipe keeps its bots, and no other can be trained as they were.
        if spec.perfect || Recipe::of(cache) != Recipe::NEWEST {
            return make(spec).map(Some);
        }
        let is_tuned = self.journal.noted::<String>(&self.note_name("tuned")).is_some();
        // A stored run's trial may lack the ladder, and is then played again.
        if let Some(check) = self.check().filter(|check| is_tuned || !check.is_passed()) {
            return check.is_passed().then(|| make(check.spec)).transpose();
        }
        let Checked { check, expert, trial } = spec.checked_early(self.variant, cache, progress)?;
        if let Some((variant, experts)) = trial.filter(|_| check.is_passed()) {
            let tuned = self.tuned(&expert, progress)?;
            let tallies =
                side_duels::with_each_expert(self.plan, &variant, &experts, &tuned, resources)?;
            self.note_tallies(&self.note_name("trial"), &tallies)?;
        }
        self.journal.note(&self.note_name("check"), &check)?;
        Ok(check.is_passed().then_some(expert))
    }

    /// Duels whose games are shared by need play their first ones, and then the rest.
    fn play_duels(&self, stage: &str, bots: MadeBots<'_>, resources: Resources<'_>) -> Result<()> {
        let play = |duels: &[DuelSpec], stage: &str| {
            let fixtures = duels.iter().map(|&duel| self.fixture(duel, bots, resources));
            play_whole(
                &fixtures.collect::<Result<Vec<_>>>()?,
                self.journal,
                stage,
                resources.progress,
            )
        };
        let duels = self.duels();
        let unsized_duels: Vec<_> =
            duels.iter().copied().filter(|&duel| self.allotment(duel).is_none()).collect();
        if !unsized_duels.is_empty() {
            play(&unsized_duels, &format!("{stage}, first games"))?;
        }
        for duel in unsized_duels {
            let first = self.journal.tally(&self.entry_name(duel));
            let is_slow = duel.players.into_iter().any(|role| resources.players.is_slow(role));
            let need = duel.need.filter(|_| !is_slow);
            let allotment = need.map_or(self.first_allotment(duel), |need| need.allotment(&first));
            self.journal.note(&self.games_note(duel), &allotment)?;
        }
        play(&duels, stage)?;
        if self.journal.noted::<String>(&self.varied_note()).is_none() {
            let varied = side_duels::with_other_choices(self, bots, resources)?;
            self.note_tallies(&self.varied_note(), &varied)?;
        }
        if !self.plan.is_brief {
            let rules = self.variant.own_rules(&self.variant.base());
            let audit = Audit {
                variant: self.variant,
                rules: &rules,
                expert: bots.expert,
                others: &[],
                plan: self.plan,
            };
            self.journal.note(&self.note_name("flaws"), &audit.flaws())?;
        }
        Ok(())
    }

    pub fn fixture(
        &self,
        spec: DuelSpec,
        bots: MadeBots<'a>,
        resources: Resources<'_>,
    ) -> Result<Fixture<'a>> {
        let MadeBots { expert: for_win, for_counters, .. } = bots;
        let Allotment { games, is_watched } =
            self.allotment(spec).unwrap_or(self.first_allotment(spec));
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
                let PlayerRecord { clock, strong_seat, are_alike, .. } = *self.players();
                Some(Watch::People {
                    sitting: Sitting { clock, strong_seat, are_alike },
                    expert: for_win,
                })
            }
            Watching::Stakes => Some(Watch::Stakes),
        };
        let [first, second] = self.roles(spec).map(|role| self.player(role, bots, resources));
        let rules = self.variant.rules();
        let duel = Duel {
            paired: self.is_paired(spec),
            watch: watch.filter(|_| is_watched),
            evening: (spec == PEOPLE && self.has_counters()).then(|| self.evening()).flatten(),
            draws: self.draws(spec),
            varies_draws: spec.seats == Seats::SwappedWithNewDraws,
            kept: if self.plan.keeps_games { Kept::Choices } else { Kept::Totals },
            ..Duel::new(rules, [first?, second?], self.key(spec), games, self.plan.max_rolls)
        };
        Ok(Fixture { name: self.entry_name(spec), duel })
    }

    fn evening(&self) -> Option<Evening> {
        Some(Evening { games: self.players().evening?, strong_seat: self.players().strong_seat })
    }

    fn player(&self, role: Role, bots: MadeBots<'_>, resources: Resources<'_>) -> Result<Player> {
        let Resources { players, cache, progress } = resources;
        let ready = |strategy: &Strategy| Player::new(strategy, self.variant, cache, progress);
        let copy = |expert: Option<&Expert>| {
            expert.expect("a duel that lacks its expert is left out").clone()
        };
        match role {
            Role::Expert(rate) => Ok(Player::from(copy(bots.expert)).blundering(rate)),
            Role::ForCounters(rate) => Ok(Player::from(copy(bots.for_counters)).blundering(rate)),
            Role::Tempered(temperature) => Ok(Player::tempered(copy(bots.expert), temperature)),
            Role::Search(iterations) => Ok(Player::searching(iterations, Objective::Win)),
            Role::Strong | Role::Weak | Role::Human | Role::Beginner => {
                ready(&players.stand_in(role))
            }
            Role::Tuned => ready(bots.tuned.expect("it is made with the expert")),
            Role::Ladder(place) => ready(&players.ladder[place as usize]),
        }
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
