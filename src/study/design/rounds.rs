//! The rounds of one search.
//!
//! The seed and the games decide every step. So a search can be read back from its journal by taking
//! the same steps with no [`Resources`]. A step then gives `None` if the journal lacks its games.

use std::collections::BTreeSet;

use super::candidate::{self, Candidate, Figures};
use super::space::{Genes, TRIES, pick};
use super::{CandidateResult, DesignSearch, forecast};
use crate::error::Result;
use crate::journal::Journal;
use crate::measures::{DuelTallies, Measure, Seating, Tally, depth, people};
use crate::progress::{Progress, Silenced};
use crate::rng::{Key, Purpose, Rng};
use crate::study::plan::Sampling;
use crate::study::variant_study::{MadeBots, Resources, play_whole};
use crate::study::{Plan, VariantStudy};
use crate::variant::Variant;

/// The first screening comes in this many generations. Each later one varies the best so far.
const GENERATIONS: usize = 4;
/// For each screening, what the games of a full study and the number of candidates are divided by.
const SCREENINGS: [(u64, usize); 3] = [(32, 1), (8, 4), (1, 64)];
/// No screening has fewer candidates than this, unless there are no more.
const FEWEST_SCREENED: usize = 12;
/// People do not play a longer game, and stalled ones would take most of the time.
const SCREENING_MAX_ROLLS: u32 = 2000;
/// Candidates are screened this many at a time, which bounds the outside bots that run at once.
const BATCH: usize = 16;

pub struct Rounds<'a> {
    search: &'a DesignSearch,
    journal: &'a Journal,
    resources: Option<Resources<'a>>,
    pub candidates: Vec<Candidate>,
    pub results: Vec<CandidateResult>,
    /// The rounds that have begun.
    begun: usize,
}

impl<'a> Rounds<'a> {
    pub fn new(
        search: &'a DesignSearch,
        journal: &'a Journal,
        resources: Option<Resources<'a>>,
    ) -> Self {
        Self { search, journal, resources, candidates: Vec::new(), results: Vec::new(), begun: 0 }
    }

    fn progress(&self) -> &'a dyn Progress {
        self.resources.map_or(&(), |resources| resources.progress)
    }

    fn begin_round(&mut self, stage: &str, candidates: usize) {
        self.begun += 1;
        self.progress().begin(stage, candidates as u64, "candidates");
    }

    /// A share of a full study's games, on dice of this round's own.
    fn round_plan(&self, full: Plan, divisor: u64) -> Plan {
        let key = Key::new(full.seed, &["round"]).numbered(self.begun as u64);
        Plan {
            games: (full.games / divisor).max(8).next_multiple_of(2),
            sampling: Sampling::Even,
            seed: Rng::keyed(key, Purpose::Dice).next_u64(),
            ..full
        }
    }

    /// Those that have had the most screenings come first, and among them the most promising.
    fn sort(&mut self) {
        candidate::sort(&mut self.candidates, |candidate| candidate.prospect(&self.search.goal));
        self.candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.screenings));
    }

    /// Plays every round, and leaves the candidates sorted.
    pub fn play(&mut self) -> Result<Option<()>> {
        let (cheap, costly): (Vec<_>, Vec<_>) =
            self.search.goal.measures().into_iter().partition(|measure| people::is_cheap(measure));
        if self.first_screening(!cheap.is_empty())?.is_none() {
            return Ok(None);
        }
        for (screening, &(_, divisor)) in
            SCREENINGS.iter().enumerate().skip(1).filter(|_| !cheap.is_empty())
        {
            // A forecast keeps the candidates that look good only by the expert's measures.
            costly.iter().for_each(|measure| forecast::update(&mut self.candidates, measure));
            self.sort();
            let count =
                (self.candidates.len() / divisor).max(FEWEST_SCREENED).min(self.candidates.len());
            self.begin_round("Screening again", count);
            if self.screen(0..count, screening)?.is_none() {
                return Ok(None);
            }
        }
        if !costly.is_empty() && self.study_the_promising(&costly)?.is_none() {
            return Ok(None);
        }
        self.sort();
        Ok(Some(()))
    }

    /// `is_guided` says whether people's games tell good candidates from bad.
    fn first_screening(&mut self, is_guided: bool) -> Result<Option<()>> {
        let DesignSearch { space, candidates: wanted, request, .. } = self.search;
        let mut rng = Rng::keyed(Key::new(request.seed, &["design"]), Purpose::Bot);
        let mut seen = BTreeSet::new();
        let mut novel = |mut genes: Genes, rng: &mut Rng| {
            let variant = space.build(&mut genes, rng).ok()?;
            seen.insert(variant.rules().cache_key(true)).then(|| Candidate::new(genes, variant))
        };
        self.begin_round("Screening", self.search.pool_size());
        if let Some(size) = space.size().filter(|size| size <= wanted) {
            self.candidates
                .extend((0..size).filter_map(|number| novel(space.numbered(number), &mut rng)));
            // Equal prospects keep their order, which should favour no value.
            self.candidates.sort_by_cached_key(|_| rng.next_u32());
            return self.screen(0..self.candidates.len(), 0);
        }
        for generation in 1..=GENERATIONS {
            let before = self.candidates.len();
            let parents = self.candidates.iter().take(before.div_ceil(4)).filter(|_| is_guided);
            let parents: Vec<Genes> = parents.map(|candidate| candidate.genes.clone()).collect();
            while self.candidates.len() < wanted * generation / GENERATIONS {
                let Some(candidate) = (0..TRIES).find_map(|tried| {
                    let parent = (!parents.is_empty() && tried < TRIES / 2)
                        .then(|| pick(&parents, &mut rng));
                    novel(space.vary(parent.as_ref(), &mut rng), &mut rng)
                }) else {
                    break;
                };
                self.candidates.push(candidate);
            }
            if self.screen(before..self.candidates.len(), 0)?.is_none() {
                return Ok(None);
            }
            self.sort();
        }
        Ok(Some(()))
    }

    /// People's games on some candidates, with no table or training.
    fn screen(&mut self, places: std::ops::Range<usize>, screening: usize) -> Result<Option<()>> {
        let full = self.search.plan(std::slice::from_ref(&self.search.space.base));
        let max_rolls = full.max_rolls.min(SCREENING_MAX_ROLLS);
        let plan = self.round_plan(
            Plan { max_rolls, games: full.games.max(self.search.least_games()), ..full },
            SCREENINGS[screening].0,
        );
        for first in places.clone().step_by(BATCH) {
            let batch = first..places.end.min(first + BATCH);
            let Some(tallies) = self.played_games(&plan, &self.candidates[batch.clone()])? else {
                return Ok(None);
            };
            for (place, tally) in batch.zip(tallies) {
                let candidate = &mut self.candidates[place];
                candidate.unfinished =
                    tally.total(Seating::unfinished) as f64 / tally.games() as f64;
                let mut duels = VariantStudy::new(&plan, &candidate.variant, self.journal).blank();
                duels.add(people::PEOPLE, tally);
                let figures = candidate::figures(&duels, people::is_cheap);
                candidate.known.extend(figures.clone());
                candidate.screenings += 1;
                if screening == 0 {
                    candidate.first = figures.clone();
                }
                self.record(place, &plan, figures);
            }
        }
        Ok(Some(()))
    }

    fn played_games(&self, plan: &Plan, candidates: &[Candidate]) -> Result<Option<Vec<Tally>>> {
        let studies: Vec<_> = candidates
            .iter()
            .map(|candidate| VariantStudy::new(plan, &candidate.variant, self.journal))
            .collect();
        if let Some(resources) = self.resources {
            let resources = Resources { progress: &Silenced(resources.progress), ..resources };
            let unplayed = studies.iter().filter(|study| study.tally(people::PEOPLE).is_none());
            let fixtures =
                unplayed.map(|study| study.fixture(people::PEOPLE, MadeBots::default(), resources));
            play_whole(
                &fixtures.collect::<Result<Vec<_>>>()?,
                self.journal,
                "",
                resources.progress,
            )?;
        }
        Ok(studies.iter().map(|study| study.tally(people::PEOPLE)).collect())
    }

    /// Has the expert measure the most promising candidate, and learns from that which is next.
    /// It goes on for up to twice as many while none seems to meet the wants.
    fn study_the_promising(&mut self, measures: &[&Measure]) -> Result<Option<()>> {
        let goal = &self.search.goal;
        let usual = self.search.studies();
        self.begin_round("Studying the most promising", usual.min(self.candidates.len()));
        for done in 0..2 * usual {
            measures.iter().for_each(|measure| forecast::update(&mut self.candidates, measure));
            self.sort();
            let is_found = self
                .candidates
                .iter()
                .any(|candidate| candidate.is_studied && candidate.is_fit(goal));
            let next = self.candidates.iter().position(|candidate| !candidate.is_studied);
            let Some(place) = next.filter(|_| done < usual || !is_found) else { break };
            if self.study(place)?.is_none() {
                return Ok(None);
            }
        }
        measures.iter().for_each(|measure| forecast::update(&mut self.candidates, measure));
        Ok(Some(()))
    }

    /// The expert has all its training, since an undertrained one is biased, but fewer games.
    fn study(&mut self, place: usize) -> Result<Option<()>> {
        let variant = self.candidates[place].variant.clone();
        let mut plan = self.round_plan(self.search.plan(std::slice::from_ref(&variant)), 4);
        if let Some(players) = &mut plan.players {
            players.optional.weaknesses.clear();
            players.ladder.clear();
            players.optional.played_details = false;
            players.optional.skill_trace =
                self.search.goal.measures().contains(&&depth::SKILL_TRACE);
        }
        let duels = self.measure(&plan, &variant, "", &Silenced(self.progress()))?;
        let is_endless = VariantStudy::new(&plan, &variant, self.journal).unsolvable().is_some();
        if duels.is_none() && !is_endless {
            return Ok(None);
        }
        let figures =
            duels.as_ref().map(|duels| candidate::figures(duels, |_| true)).unwrap_or_default();
        let candidate = &mut self.candidates[place];
        // The last screening had more games than this, so its figures stand.
        let screened = std::mem::replace(&mut candidate.known, figures.clone());
        if candidate.screenings == SCREENINGS.len() {
            candidate.known.extend(
                screened.into_iter().filter(|(name, _)| candidate.first.contains_key(name)),
            );
        }
        let unfinished = figures.get(crate::measures::balance::UNFINISHED.name);
        candidate.unfinished =
            unfinished.map_or(1.0, |unfinished| unfinished.value).max(candidate.unfinished);
        candidate.is_studied = true;
        candidate.has_flaw = duels.is_some_and(|duels| !duels.flaws().is_empty());
        self.record(place, &plan, figures);
        Ok(Some(()))
    }

    pub fn measure(
        &self,
        plan: &Plan,
        variant: &Variant,
        stage: &str,
        progress: &dyn Progress,
    ) -> Result<Option<DuelTallies>> {
        let study = VariantStudy::new(plan, variant, self.journal);
        if let Some(resources) = self.resources {
            study.play(stage, Resources { progress, ..resources })?;
        }
        Ok(study.read())
    }

    fn record(&mut self, place: usize, plan: &Plan, figures: Figures) {
        let Candidate { variant, is_studied, .. } = &self.candidates[place];
        self.results.push(CandidateResult {
            label: variant.label().into(),
            round: self.begun,
            games: plan.games,
            figures,
            is_screening: !is_studied,
        });
        self.progress().advance(1);
    }
}

/// A guess at the games that screening this many candidates takes, in full duels.
pub fn screening_load(candidates: usize) -> f64 {
    let load = |(games, share): (u64, usize)| {
        (candidates / share).max(FEWEST_SCREENED) as f64 / games as f64
    };
    SCREENINGS.into_iter().map(load).sum()
}
