//! Searching a space of rules: many candidates get a rough look, the better ones a closer one, and
//! the finalists a full study on dice that played no part in picking them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Goal, Knob, Layout, Plan, Request, StudyTallies, Surveyor, survey};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::game::{BySeat, Route, Seat, Squares};
use crate::journal::Journal;
use crate::measures::{MEASURES, Measure, Survey};
use crate::progress::{Progress, Silenced};
use crate::rng::{Key, Purpose, Rng};
use crate::stats::Estimate;
use crate::strategy::Yardstick;
use crate::text::{counted, joined};
use crate::variant::Variant;

/// The share of a full study's training and games in the first round, and in the second.
const EFFORTS: [f64; 2] = [1.0 / 12.0, 1.0 / 3.0];
/// The first round comes in this many generations. Each after the first varies the best so far.
const GENERATIONS: usize = 4;
const FINALISTS: usize = 3;
/// Tries for one new candidate, before the space counts as used up.
const TRIES: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub goal: Goal,
    pub looks: Vec<Look>,
    /// Each finalist's label and file, best first. Their surveys follow the starting variant's.
    pub finalists: Vec<(String, String)>,
}

/// One candidate in one round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    pub label: String,
    pub round: usize,
    pub games: u64,
    pub figures: BTreeMap<String, Estimate>,
}

#[derive(Clone, Debug)]
pub struct DesignSearch {
    base: Variant,
    knobs: Vec<Knob>,
    /// How many of the route's steps may be rosettes, if they are free to move.
    rosettes: Option<Vec<usize>>,
    pub goal: Goal,
    pub candidates: usize,
    request: Request,
}

#[derive(Clone, Default)]
struct Genes {
    values: Vec<usize>,
    rosettes: BTreeSet<u8>,
}

#[derive(Clone)]
struct Candidate {
    genes: Genes,
    variant: Variant,
    rank: (f64, f64),
}

fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

impl DesignSearch {
    pub fn new(
        base: Variant,
        mut knobs: Vec<Knob>,
        goal: Goal,
        candidates: usize,
        request: Request,
    ) -> Result<Self> {
        Knob::check_all(&knobs)?;
        let counts = |knob: &Knob| match &knob.values[..] {
            [any] if any.eq_ignore_ascii_case("any") => Some((1..=6).collect()),
            values => values.iter().map(|value| value.parse().ok()).collect(),
        };
        let free = knobs.iter().position(|knob| knob.key == "rosettes" && counts(knob).is_some());
        let rosettes = free.and_then(|place| counts(&knobs.remove(place)));
        let search = Self { base, knobs, rosettes, goal, candidates, request };
        let mut rng = Rng::new(0);
        let mut tries =
            (0..TRIES).map(|_| search.build(&mut search.vary(None, &mut rng), &mut rng));
        let first = tries.next().expect("there is a try");
        if let Err(error) = first.or_else(|error| tries.find(Result::is_ok).unwrap_or(Err(error))) {
            return Err(error.within("no combination that was tried is a game"));
        }
        Ok(search)
    }

    /// The plan of a full study of these variants, within this search's share of a quick study's
    /// time.
    pub fn plan(&self, variants: &[Variant]) -> Plan {
        self.request.plan(variants, self.load() - variants.len() as f64)
    }

    /// The work of the whole search, in full studies of one variant.
    pub fn load(&self) -> f64 {
        self.candidates as f64 * (EFFORTS[0] + EFFORTS[1] / 4.0) + (FINALISTS + 1) as f64
    }

    /// Random genes, or a parent's with one change.
    fn vary(&self, parent: Option<&Genes>, rng: &mut Rng) -> Genes {
        let mut genes = parent
            .cloned()
            .unwrap_or_else(|| Genes { values: vec![0; self.knobs.len()], ..Genes::default() });
        // Rosettes can stand in so many ways that they get as many changes as all knobs together.
        let changed = rng
            .below((self.knobs.len().max(1) * (1 + usize::from(self.rosettes.is_some()))) as u32)
            as usize;
        for (place, knob) in
            self.knobs.iter().enumerate().filter(|&(place, _)| parent.is_none() || place == changed)
        {
            genes.values[place] = rng.below(knob.values.len() as u32) as usize;
        }
        if let Some(counts) =
            self.rosettes.as_ref().filter(|_| parent.is_none() || changed >= self.knobs.len())
        {
            let mut kept = Vec::from_iter(genes.rosettes);
            let count = pick(counts, rng).min(48);
            while !kept.is_empty() && kept.len() >= count {
                kept.remove(rng.below(kept.len() as u32) as usize);
            }
            // Steps past the route's end are placed once the route is known.
            genes.rosettes = kept.into_iter().chain(100..).take(count).collect();
        }
        genes
    }

    fn build(&self, genes: &mut Genes, rng: &mut Rng) -> Result<Variant> {
        let settings: String = self
            .knobs
            .iter()
            .zip(&genes.values)
            .map(|(knob, &value)| knob.setting(value))
            .collect();
        let plain = self.base.overridden(&settings)?;
        if self.rosettes.is_none() {
            return Ok(plain);
        }
        let squares = place_rosettes(
            &BySeat::from_fn(|seat| plain.rules().route(seat)),
            &mut genes.rosettes,
            rng,
        )?;
        plain.with(
            "rosettes",
            &if squares.is_empty() { "none".into() } else { joined(squares, " ") },
        )
    }

    /// The search's course follows from the seed and the surveys. So without a cache to play with,
    /// it is retraced as far as the journal goes.
    pub fn run(
        &self,
        journal: &Journal,
        cache: Option<&Cache>,
        progress: &dyn Progress,
    ) -> Result<StudyTallies> {
        let mut trail = Trail { journal, cache, progress, looks: Vec::new() };
        let variants = self
            .finalists(&mut trail)?
            .map(|finalists| [vec![self.base.clone()], finalists].concat())
            .unwrap_or(vec![self.base.clone()]);
        let plan = self.plan(&variants);
        let mut surveyed = Vec::new();
        for variant in variants {
            let survey = trail.survey(
                &plan,
                &variant,
                &format!("Confirming {}", variant.label()),
                progress,
            )?;
            surveyed.push((variant, survey));
        }
        sort(&mut surveyed[1..], |(_, survey)| {
            survey.as_ref().map_or((f64::MAX, 0.0), |survey| self.goal.rank(survey, 0.0))
        });
        let file = |(place, (variant, _)): (usize, &(Variant, _))| {
            (
                format!("design-{place}"),
                variant.described(variant.label(), "Found by `urlab design`").to_toml(),
            )
        };
        // The finalists are reported by their files' names.
        let labelled = |(place, (variant, _)): (usize, &(Variant, _))| match place {
            0 => variant.clone(),
            _ => variant.labelled(&format!("design-{place}")),
        };
        let unsolvable = survey::unsolvable(
            &plan,
            &surveyed.iter().enumerate().map(labelled).collect::<Vec<_>>(),
            journal,
        );
        let design = Design {
            goal: self.goal.clone(),
            looks: trail.looks,
            finalists: surveyed.iter().enumerate().skip(1).map(file).collect(),
        };
        Ok(StudyTallies {
            plan,
            layout: Layout::Design(design),
            surveys: surveyed.into_iter().map(|(_, survey)| survey).collect(),
            stopped: None,
            unsolvable,
        })
    }

    /// `None` if the journal ends first.
    fn finalists(&self, trail: &mut Trail<'_>) -> Result<Option<Vec<Variant>>> {
        let mut rng = Rng::keyed(Key::new(self.request.seed, &["design"]), Purpose::Bot);
        let mut seen = BTreeSet::new();
        let mut field = Vec::<Candidate>::new();
        trail.progress.begin("First round", self.candidates as u64, "candidates");
        for generation in 1..=GENERATIONS {
            let parents: Vec<Genes> = field
                .iter()
                .take(field.len().div_ceil(4))
                .map(|candidate| candidate.genes.clone())
                .collect();
            while field.len() < self.candidates * generation / GENERATIONS {
                let novel = (0..TRIES).find_map(|tried| {
                    let parent = (!parents.is_empty() && tried < TRIES / 2)
                        .then(|| pick(&parents, &mut rng));
                    let mut genes = self.vary(parent.as_ref(), &mut rng);
                    let variant = self
                        .build(&mut genes, &mut rng)
                        .ok()
                        .filter(|variant| seen.insert(variant.rules().cache_key(true)))?;
                    Some(Candidate { genes, variant, rank: (0.0, 0.0) })
                });
                let Some(candidate) = novel else { break };
                let Some(ranked) = self.look(candidate, 0, trail)? else { return Ok(None) };
                field.push(ranked);
            }
            sort(&mut field, |candidate| candidate.rank);
        }
        field.truncate(field.len().div_ceil(4).max(FINALISTS));
        trail.progress.begin("Second round", field.len() as u64, "candidates");
        let closer: Option<Vec<_>> = field
            .into_iter()
            .map(|candidate| self.look(candidate, 1, trail))
            .collect::<Result<_>>()?;
        Ok(closer.map(|mut field| {
            sort(&mut field, |candidate| candidate.rank);
            field.into_iter().take(FINALISTS).map(|candidate| candidate.variant).collect()
        }))
    }

    fn look(
        &self,
        candidate: Candidate,
        round: usize,
        trail: &mut Trail<'_>,
    ) -> Result<Option<Candidate>> {
        let full = self.plan(std::slice::from_ref(&self.base));
        let plan = Plan {
            yardstick: Yardstick { perfect: false, effort: EFFORTS[round], ..full.yardstick },
            games: ((full.games as f64 * EFFORTS[round]) as u64).max(8).next_multiple_of(2),
            seed: Rng::keyed(Key::new(full.seed, &["round"]).numbered(round as u64), Purpose::Dice)
                .next_u64(),
            ..full
        };
        let Some(survey) =
            trail.survey(&plan, &candidate.variant, "", &Silenced(trail.progress))?
        else {
            return Ok(None);
        };
        // JSON cannot hold an interval with an open end.
        let bounded = |measure: &Measure| {
            measure.of(&survey).filter(|estimate| (estimate.high - estimate.low).is_finite())
        };
        let figures = MEASURES
            .iter()
            .filter_map(|measure| Some((measure.name.into(), bounded(measure)?)))
            .collect();
        trail.looks.push(Look {
            label: candidate.variant.label().into(),
            round: round + 1,
            games: plan.games,
            figures,
        });
        trail.progress.advance(1);
        Ok(Some(Candidate { rank: self.goal.rank(&survey, [0.5, 0.0][round]), ..candidate }))
    }
}

/// The squares of as many rosettes on each route as there are `steps`, keeping those steps where it
/// can.
///
/// A step's square may lie on the other seat's route too, at another step, and then counts for
/// both.
fn place_rosettes(
    routes: &BySeat<&Route>,
    steps: &mut BTreeSet<u8>,
    rng: &mut Rng,
) -> Result<Squares> {
    let wanted = steps.len();
    let length = routes[Seat::Light].length();
    let counts = |squares: &Squares| {
        routes
            .0
            .each_ref()
            .map(|route| squares.iter().filter(|&&square| route.visits(square)).count())
    };
    let inherited = std::mem::take(steps).into_iter().filter(|&step| step <= length);
    let random = std::iter::repeat_with(|| 1 + rng.below(length.into()) as u8).take(TRIES);
    let mut squares = Squares::new();
    for step in inherited.chain(random) {
        let mut more = squares.clone();
        more.extend(routes.0.iter().filter_map(|route| route.square(step)));
        if more != squares && counts(&more).iter().all(|&count| count <= wanted) {
            steps.insert(step);
            squares = more;
        }
        if counts(&squares) == [wanted; 2] {
            return Ok(squares);
        }
    }
    Err(Error::input(format!(
        "these routes cannot have exactly {} each",
        counted(wanted as u64, "rosette")
    )))
}

/// Where a search gets its surveys, and what it has seen.
struct Trail<'a> {
    journal: &'a Journal,
    cache: Option<&'a Cache>,
    progress: &'a dyn Progress,
    looks: Vec<Look>,
}

impl Trail<'_> {
    fn survey(
        &self,
        plan: &Plan,
        variant: &Variant,
        stage: &str,
        progress: &dyn Progress,
    ) -> Result<Option<Survey>> {
        let surveyor = Surveyor::new(plan, variant, self.journal);
        self.cache.iter().try_for_each(|cache| surveyor.play(cache, stage, progress))?;
        Ok(surveyor.read())
    }
}

fn sort<T>(items: &mut [T], rank: impl Fn(&T) -> (f64, f64)) {
    items.sort_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
}
