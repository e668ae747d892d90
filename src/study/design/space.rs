//! The rules that a design search may try.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::game::{BySeat, Route, Seat, Squares};
use crate::rng::Rng;
use crate::study::Knob;
use crate::text::{counted, joined};
use crate::variant::Variant;

/// Tries for one new candidate, before the space counts as used up.
pub const TRIES: usize = 200;

#[derive(Clone, Debug)]
pub struct Space {
    pub base: Variant,
    pub knobs: Vec<Knob>,
    /// How many of the route's steps may be rosettes, if they are free to move.
    rosettes: Option<Vec<usize>>,
}

/// A point of the space.
#[derive(Clone, Default)]
pub struct Genes {
    /// By knob, the place of its value.
    pub values: Vec<usize>,
    /// The steps that are rosettes, if they are free to move.
    rosettes: BTreeSet<u8>,
}

impl Genes {
    /// The knobs in which two differ. Rosettes count as one if most have moved.
    pub fn distance(&self, other: &Self) -> usize {
        let turned =
            self.values.iter().zip(&other.values).filter(|(own, other)| own != other).count();
        let kept = self.rosettes.intersection(&other.rosettes).count();
        turned + usize::from(2 * kept < self.rosettes.len().max(other.rosettes.len()))
    }
}

pub fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

impl Space {
    pub fn new(base: Variant, mut knobs: Vec<Knob>) -> Result<Self> {
        Knob::check_all(&knobs)?;
        let counts = |knob: &Knob| match &knob.values[..] {
            [any] if any.eq_ignore_ascii_case("any") => Some((1..=6).collect()),
            values => values.iter().map(|value| value.parse().ok()).collect(),
        };
        let free = knobs.iter().position(|knob| knob.key == "rosettes" && counts(knob).is_some());
        let rosettes = free.and_then(|place| counts(&knobs.remove(place)));
        let space = Self { base, knobs, rosettes };
        let mut rng = Rng::new(0);
        let mut attempt = || space.build(&mut space.vary(None, &mut rng), &mut rng);
        if let Err(error) = attempt()
            && !(1..TRIES).any(|_| attempt().is_ok())
        {
            return Err(error.within("no combination that was tried is a game"));
        }
        Ok(space)
    }

    /// The number of combinations. `None` where rosettes are free, and make very many.
    pub fn size(&self) -> Option<usize> {
        let size =
            self.knobs.iter().fold(1_usize, |size, knob| size.saturating_mul(knob.values.len()));
        self.rosettes.is_none().then_some(size)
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

    pub fn build(&self, genes: &mut Genes, rng: &mut Rng) -> Result<Variant> {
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
