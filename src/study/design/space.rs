//! The rules that a design search may try.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::game::{BySeat, Route, Seat, Squares};
use crate::rng::Rng;
use crate::text::{counted, joined};
use crate::variant::Knob;
use crate::variant::Variant;

/// Tries for one new candidate, before the space counts as used up.
pub const TRIES: usize = 200;

#[derive(Clone, Debug)]
pub struct Space {
    pub base: Variant,
    pub knobs: Vec<Knob>,
    placings: Vec<Placing>,
}

/// A key whose squares may be anywhere on the route: the rosettes, or those of one effect.
#[derive(Clone, Debug)]
struct Placing {
    key: String,
    /// How many of the route's steps may have it.
    counts: Vec<usize>,
}

impl Placing {
    /// `None` unless the knob's key takes squares, and its values are counts or `any`.
    fn of(knob: &Knob) -> Option<Self> {
        let is_effect = knob.key.starts_with("square.") && knob.key.ends_with(".at");
        let most = if is_effect { 3 } else { 6 };
        let counts = match &knob.values[..] {
            [any] if any.eq_ignore_ascii_case("any") => (1..=most).collect(),
            values => values.iter().map(|value| value.parse().ok()).collect::<Option<_>>()?,
        };
        (is_effect || knob.key == "rosettes").then(|| Self { key: knob.key.clone(), counts })
    }
}

/// A point of the space.
#[derive(Clone, Default)]
pub struct Genes {
    /// By knob, the place of its value.
    pub values: Vec<usize>,
    /// By placing, its steps.
    steps: Vec<BTreeSet<u8>>,
}

impl Genes {
    /// The knobs in which two differ. A placing counts as one if most of its steps have moved.
    pub fn distance(&self, other: &Self) -> usize {
        let turned =
            self.values.iter().zip(&other.values).filter(|(own, other)| own != other).count();
        let has_moved = |(own, other): &(&BTreeSet<u8>, &BTreeSet<u8>)| {
            2 * own.intersection(other).count() < own.len().max(other.len())
        };
        turned + self.steps.iter().zip(&other.steps).filter(has_moved).count()
    }
}

pub fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

impl Space {
    pub fn new(base: Variant, mut knobs: Vec<Knob>) -> Result<Self> {
        Knob::check_all(&knobs)?;
        let placings = knobs.iter().filter_map(Placing::of).collect();
        knobs.retain(|knob| Placing::of(knob).is_none());
        let space = Self { base, knobs, placings };
        let mut rng = Rng::new(0);
        let mut attempt = || space.build(&mut space.vary(None, &mut rng), &mut rng);
        if let Err(error) = attempt()
            && !(1..TRIES).any(|_| attempt().is_ok())
        {
            return Err(error.within("no combination that was tried is a game"));
        }
        Ok(space)
    }

    /// The number of combinations. `None` where squares are free to move, and make very many.
    pub fn size(&self) -> Option<usize> {
        let size =
            self.knobs.iter().fold(1_usize, |size, knob| size.saturating_mul(knob.values.len()));
        self.placings.is_empty().then_some(size)
    }

    /// The combination with this number, which is below [`Self::size`].
    pub fn numbered(&self, mut number: usize) -> Genes {
        let digit = |knob: &Knob| {
            let value = number % knob.values.len();
            number /= knob.values.len();
            value
        };
        Genes { values: self.knobs.iter().map(digit).collect(), ..Genes::default() }
    }

    /// Random genes, or a parent's with one change.
    pub fn vary(&self, parent: Option<&Genes>, rng: &mut Rng) -> Genes {
        let mut genes = parent.cloned().unwrap_or_else(|| Genes {
            values: vec![0; self.knobs.len()],
            steps: vec![BTreeSet::new(); self.placings.len()],
        });
        // Squares can be placed in so many ways that each placing gets as many changes as all
        // knobs together.
        let share = self.knobs.len().max(1);
        let changed = rng.below((share * (1 + self.placings.len())) as u32) as usize;
        let moved =
            changed.checked_sub(self.knobs.len()).map(|beyond| beyond % self.placings.len().max(1));
        for (place, knob) in
            self.knobs.iter().enumerate().filter(|&(place, _)| parent.is_none() || place == changed)
        {
            genes.values[place] = rng.below(knob.values.len() as u32) as usize;
        }
        for (place, placing) in self.placings.iter().enumerate() {
            if parent.is_some() && moved != Some(place) {
                continue;
            }
            let mut kept = Vec::from_iter(std::mem::take(&mut genes.steps[place]));
            let count = pick(&placing.counts, rng).min(48);
            while !kept.is_empty() && kept.len() >= count {
                kept.remove(rng.below(kept.len() as u32) as usize);
            }
            // Steps past the route's end are placed once the route is known.
            genes.steps[place] = kept.into_iter().chain(100..).take(count).collect();
        }
        genes
    }

    pub fn build(&self, genes: &mut Genes, rng: &mut Rng) -> Result<Variant> {
        let settings: String = self
            .knobs
            .iter()
            .zip(&genes.values)
            .map(|(knob, &value)| knob.setting(value))
            .collect();
        let plain = self.base.overridden(&settings)?;
        if self.placings.is_empty() {
            return Ok(plain);
        }
        let routes = BySeat::from_fn(|seat| plain.rules().route(seat));
        let mut placements = String::new();
        for (Placing { key, .. }, steps) in self.placings.iter().zip(&mut genes.steps) {
            let squares = place(&routes, steps, rng)?;
            let squares = if squares.is_empty() { "none".into() } else { joined(squares, " ") };
            placements += &format!("+{key}={squares}");
        }
        plain.overridden(&placements)
    }
}

/// As many squares on each route as there are `steps`, keeping those steps where it
/// can.
///
/// A step's square may lie on the other seat's route too, at another step, and then counts for
/// both.
fn place(routes: &BySeat<&Route>, steps: &mut BTreeSet<u8>, rng: &mut Rng) -> Result<Squares> {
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
        counted(wanted as u64, "marked square")
    )))
}
