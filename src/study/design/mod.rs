//! Searching a space of rules. People's games screen many candidates, the expert studies the
//! most promising, and the finalists get a full study on dice that played no part in picking them.
//!
//! Each candidate for the expert is picked by a forecast from its screening and from the candidates
//! studied before it. Where possible, the finalists differ from each other in at least two knobs.
//! While one is broken and none is sound, up to four more candidates are confirmed.

mod candidate;
mod forecast;
mod limit;
mod rounds;
mod space;

use serde::{Deserialize, Serialize};

use self::candidate::{Candidate, Figures};
pub use self::limit::Limit;
use self::rounds::Rounds;
use self::space::{Space, TRIES};
use super::variant_study::{self, VariantStudy};
use super::{Goal, Layout, Plan, Request, Resources, StudyTallies};
use crate::Knob;
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::measures::{DuelTallies, Measure, Topic, depth, people};
use crate::rng::{Key, Purpose, Rng};
use crate::text::duration;
use crate::variant::Variant;

/// The time of the expert's study of a candidate, as a share of a finalist's.
const A_CANDIDATE: f64 = 0.5;
const FINALISTS: usize = 3;
/// These are confirmed in turn while a finalist has a flaw and none is sound.
const RESERVES: usize = 4;
const CONFIRMING_MULTIPLE: u64 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub goal: Goal,
    #[serde(rename = "looks")]
    pub results: Vec<CandidateResult>,
    /// Each finalist's label and file, best first. Their tallies follow the starting variant's.
    pub finalists: Vec<(String, String)>,
    /// One for each want that the best finalist misses.
    #[serde(default)]
    pub limits: Vec<Limit>,
    /// Whether every combination was screened.
    #[serde(default)]
    pub is_exhaustive: bool,
}

/// One candidate in one round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CandidateResult {
    pub label: String,
    pub round: usize,
    pub games: u64,
    pub figures: Figures,
    /// Whether it has only people's games, and none of the expert's.
    #[serde(default)]
    pub is_screening: bool,
}

#[derive(Clone, Debug)]
pub struct DesignSearch {
    space: Space,
    pub goal: Goal,
    /// The most that are screened.
    pub candidates: usize,
    request: Request,
}

/// A variant with its full study, unless that is not finished.
struct Confirmed {
    variant: Variant,
    duels: Option<DuelTallies>,
}

impl Confirmed {
    fn has_flaw(&self) -> bool {
        self.duels.as_ref().is_some_and(|duels| !duels.flaws().is_empty())
    }
}

impl DesignSearch {
    pub fn new(
        base: Variant,
        knobs: Vec<Knob>,
        goal: Goal,
        candidates: usize,
        mut request: Request,
    ) -> Result<Self> {
        let measures = goal.measures();
        let of_weak = measures.iter().find(|measure| measure.topic == Topic::PeopleBySeat);
        let is_even = request.players.record().are_alike && request.players.strong_seat.is_none();
        if let Some(measure) = of_weak.filter(|_| is_even) {
            return Err(Error::input(format!(
                "`{}` needs a weak player that differs from the strong one, such as `beginner`",
                measure.name
            )));
        }
        request.players.optional.skill_trace |= measures.contains(&&depth::SKILL_TRACE);
        Ok(Self { space: Space::new(base, knobs)?, goal, candidates, request })
    }

    /// The plan of a full study of these variants, within this search's share of a quick study's
    /// time.
    pub fn plan(&self, variants: &[Variant]) -> Plan {
        self.request.plan(variants, self.load() - variants.len() as f64)
    }

    /// Gives people more games where the goal names one of their measures. Those games are cheap,
    /// and a narrow want needs many.
    fn with_more_people(&self, mut plan: Plan) -> Plan {
        let is_wanted = self.goal.measures().iter().any(|measure| measure.is_of_people());
        if let Some(players) = plan.players.as_mut().filter(|_| is_wanted) {
            players.multiple = CONFIRMING_MULTIPLE;
        }
        plan
    }

    /// The candidates that it will screen, at most.
    pub fn pool_size(&self) -> usize {
        self.space.size().map_or(self.candidates, |size| size.min(self.candidates))
    }

    /// The candidates that the expert usually studies. Meeting a want takes more than pushing a
    /// measure.
    fn studies(&self) -> usize {
        let is_costly =
            |name: &String| Measure::named(name).is_ok_and(|measure| !people::is_cheap(measure));
        let usual = match self.goal.wants.iter().any(|want| is_costly(&want.figure)) {
            true => 8,
            false if is_costly(&self.goal.figure) => 6,
            false => 0,
        };
        if self.request.quick { usual / 2 } else { usual }
    }

    /// A quick study shares out too few games to screen with, and people's games are cheap.
    fn least_games(&self) -> u64 {
        if self.request.games.is_none() { 1000 } else { 0 }
    }

    /// The expert's work in the whole search, in full studies of one variant.
    fn load(&self) -> f64 {
        (self.studies().min(self.pool_size()) + FINALISTS + 1) as f64
    }

    /// A rough time on the current thread pool, by a few random candidates.
    pub fn seconds(&self) -> f64 {
        let mut rng = Rng::keyed(Key::new(0, &["forecast"]), Purpose::Bot);
        let draw = |_| self.space.build(&mut self.space.vary(None, &mut rng), &mut rng).ok();
        let drawn = (0..TRIES).filter_map(draw).take(FINALISTS + 2);
        let sample: Vec<Variant> = drawn.chain([self.space.base.clone()]).collect();
        let a_study =
            self.with_more_people(self.plan(&sample)).seconds(&sample) / sample.len() as f64;
        let studies = self.studies().min(self.pool_size()) as f64;
        self.screening_seconds() + a_study * (A_CANDIDATE * studies + (FINALISTS + 1) as f64)
    }

    fn screening_seconds(&self) -> f64 {
        const CORE_SECONDS_A_GAME: f64 = 1e-4;
        let games = self.plan(std::slice::from_ref(&self.space.base)).games.max(self.least_games());
        rounds::screening_load(self.pool_size()) * games as f64 * CORE_SECONDS_A_GAME
            / crate::host::cores() as f64
    }

    /// Plays what the journal lacks. Without resources it only reads what the journal has.
    pub fn run(&self, journal: &Journal, resources: Option<Resources<'_>>) -> Result<StudyTallies> {
        let mut rounds = Rounds::new(self, journal, resources);
        let is_whole = rounds.play()?.is_some();
        let close = if is_whole { self.closely_measured(&rounds.candidates) } else { Vec::new() };
        let picked = candidate::varied(&close, &self.goal, FINALISTS + RESERVES);
        let mut variants = vec![self.space.base.clone()];
        variants.extend(picked.iter().map(|candidate| candidate.variant.clone()));
        let reserves = variants.split_off(variants.len().min(1 + FINALISTS));
        let plan = self.with_more_people(self.plan(&variants));
        let progress = resources.map_or(&() as _, |resources| resources.progress);
        let is_left =
            |variant: &Variant| VariantStudy::new(&plan, variant, journal).read().is_none();
        if resources.is_some() && variants.iter().all(is_left) {
            let time = duration(plan.seconds(&variants));
            progress.note(&format!("The finalists take roughly {time} with an empty cache."));
        }
        let confirm = |variant: Variant| -> Result<Confirmed> {
            let stage = format!("Confirming {}", variant.label());
            Ok(Confirmed { duels: rounds.measure(&plan, &variant, &stage, progress)?, variant })
        };
        let mut confirmed = variants.into_iter().map(confirm).collect::<Result<Vec<_>>>()?;
        let is_within_reach = |variant: &Variant| {
            plan.has_learned_expert()
                || !self.plan(std::slice::from_ref(variant)).has_learned_expert()
        };
        for reserve in reserves.into_iter().filter(is_within_reach) {
            let finalists = &confirmed[1..];
            if !finalists.iter().any(Confirmed::has_flaw)
                || finalists.iter().any(|one| self.is_sound(one))
            {
                break;
            }
            confirmed.push(confirm(reserve)?);
        }
        let mut finalists = confirmed.split_off(1);
        if finalists.iter().any(|finalist| self.is_sound(finalist)) {
            finalists.retain(|finalist| !finalist.has_flaw());
        }
        candidate::sort(&mut finalists, |finalist| {
            finalist.duels.as_ref().map_or([f64::MAX; 3], |duels| self.goal.rank(duels))
        });
        confirmed.extend(finalists.into_iter().take(FINALISTS));
        let best = confirmed.get(1).and_then(|finalist| finalist.duels.as_ref());
        let limits =
            best.map_or(Vec::new(), |duels| self.limits(duels, &rounds.candidates, &close));
        let mut files = Vec::new();
        for (place, finalist) in confirmed.iter_mut().enumerate().skip(1) {
            // Reports read the finalist's changes from its description.
            let file = finalist
                .variant
                .described(finalist.variant.label(), "Found by urlab's design search")
                .to_toml();
            // A finalist is reported by its file's name.
            finalist.variant = finalist.variant.labelled(&format!("design-{place}"));
            files.push((finalist.variant.label().into(), file));
        }
        let (variants, tallies): (Vec<_>, Vec<_>) =
            confirmed.into_iter().map(|one| (one.variant, one.duels)).unzip();
        let unsolvable = variant_study::unsolvable(&plan, &variants, journal);
        let design = Design {
            goal: self.goal.clone(),
            results: rounds.results,
            finalists: files,
            limits,
            is_exhaustive: self.space.size().is_some_and(|size| size <= self.candidates),
        };
        Ok(StudyTallies {
            plan,
            layout: Layout::Design(design),
            tallies,
            stopped: None,
            unsolvable,
        })
    }

    /// Whether a finalist meets the wants, and has no flaw.
    fn is_sound(&self, finalist: &Confirmed) -> bool {
        finalist.duels.as_ref().is_some_and(|duels| self.goal.rank(duels)[..2] == [0.0; 2])
    }

    /// The candidates of the last round, best first.
    fn closely_measured<'a>(&self, candidates: &'a [Candidate]) -> Vec<&'a Candidate> {
        let most = candidates.first().map_or(0, |best| best.screenings);
        let is_close = |candidate: &&Candidate| {
            if self.studies() > 0 { candidate.is_studied } else { candidate.screenings == most }
        };
        let mut close: Vec<_> = candidates.iter().filter(is_close).collect();
        candidate::sort(&mut close, |candidate| candidate.prospect(&self.goal));
        close
    }

    fn limits(&self, best: &DuelTallies, all: &[Candidate], close: &[&Candidate]) -> Vec<Limit> {
        let limit = |want: &super::Want| {
            let figure = Measure::named(&want.figure).ok()?.of(best)?;
            Limit::find(want, figure.value, &self.space.knobs, all, close)
        };
        self.goal.wants.iter().filter_map(limit).collect()
    }
}
