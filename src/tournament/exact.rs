//! Exact win rates between priority bots, from the solver.

use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Turn};
use crate::progress::Progress;
use crate::solver::{Policy, SolveLimit, SolveTask};
use crate::store::Cache;
use crate::strategy::{Kind, Preference, Priority, Strategy, Tip};
use crate::text::{joined, quoted};
use crate::variant::Variant;

/// Each seat's words and blunder rate.
struct Seating<'a>(BySeat<(&'a Priority, f64)>);

impl<'a> Seating<'a> {
    fn new(strategies: [&'a Strategy; 2]) -> Result<Self> {
        let [light, dark] = strategies.map(|strategy| match &strategy.kind {
            Kind::Priority(priority) => Ok((priority, strategy.blunder)),
            _ => Err(Error::input(format!(
                "exact win rates are for priority bots, and {} is not one",
                quoted(strategy.label())
            ))),
        });
        Ok(Self(BySeat([light?, dark?])))
    }

    fn has(&self, is_meant: fn(&Tip) -> bool) -> bool {
        self.0.0.iter().any(|(priority, _)| priority.tips().iter().any(is_meant))
    }
}

impl Policy for Seating<'_> {
    fn chances(&self, turn: &Turn<'_>, report: &mut dyn FnMut(Choice, f64)) {
        let (priority, blunder) = self.0[turn.seat()];
        let kept = priority.narrow(turn);
        for choice in turn.choices().iter().filter(|&choice| blunder > 0.0 || kept.contains(choice))
        {
            let by_words = f64::from(kept.contains(choice)) * (1.0 - blunder) / kept.count() as f64;
            report(choice, by_words + blunder / turn.choices().count() as f64);
        }
    }

    fn key(&self) -> String {
        joined(
            self.0
                .0
                .map(|(priority, blunder)| format!("{} {blunder}", joined(priority.tips(), ","))),
            " v ",
        )
    }

    fn sees_counters(&self) -> bool {
        self.has(|tip| tip.word == Preference::Counters)
    }

    fn sees_whole_opponent(&self) -> bool {
        self.has(|tip| tip.word == Preference::LeastRisk || tip.condition.is_some())
    }
}

/// Refuses a pairing that cannot be solved on this machine.
pub fn check(variant: &Variant, strategies: [&Strategy; 2], cache: &Cache) -> Result<()> {
    let [first, second] = strategies.map(Strategy::label);
    let fits = SolveTask::fixed_play(variant, &Seating::new(strategies)?)
        .check(cache, SolveLimit::Unlimited { memory: None });
    fits.map(drop).map_err(|cause| cause.within(&format!("{first} against {second}")))
}

/// Light's chance with the first bot as light, and with the second.
pub fn light_wins(
    variant: &Variant,
    [first, second]: [&Strategy; 2],
    cache: &Cache,
    progress: &dyn Progress,
) -> Result<[f64; 2]> {
    let solve = |strategies: [&Strategy; 2]| {
        let seating = Seating::new(strategies)?;
        let [light, dark] = strategies.map(Strategy::label);
        let task = SolveTask::fixed_play(variant, &seating);
        let pairing = format!("{light} against {dark}");
        progress.note(&format!("{pairing} on {}: {}.", variant.label(), task.cost()));
        task.openings(cache, SolveLimit::Unlimited { memory: None }, progress)
            .map_err(|cause| cause.within(&pairing))
    };
    let shares = solve([first, second])?;
    // Where the seats mirror each other, letting dark start is the other seating.
    if variant.rules().is_mirrored() {
        Ok(shares)
    } else {
        Ok([shares[0], solve([second, first])?[0]])
    }
}
