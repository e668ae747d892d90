//! Playing duels on all threads, into a journal.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{Duel, Kept};
use crate::error::Result;
use crate::journal::{Journal, Shard};
use crate::progress::{Progress, check_cancelled};

/// A duel with its name in the journal.
pub struct Fixture<'a> {
    pub name: String,
    pub duel: Duel<'a>,
}

/// Plays what the journal lacks of a shard's part of each duel. If one of them is halted, all stop
/// short.
pub fn play_all(
    fixtures: &[Fixture<'_>],
    shard: Option<Shard>,
    journal: &Journal,
    stage: &str,
    progress: &dyn Progress,
) -> Result<()> {
    let mut left = Vec::new();
    for fixture in fixtures {
        let units =
            shard.map_or(0..fixture.duel.units(), |shard| shard.range(fixture.duel.units()));
        left.push((fixture, journal.remaining(&fixture.name, units)?));
    }
    let games =
        left.iter().map(|(fixture, units)| (units.end - units.start) * fixture.duel.games_a_unit());
    progress.begin(stage, games.fold(0, u64::saturating_add), "games");
    let is_halted = AtomicBool::new(false);
    let chunks = left
        .into_iter()
        .flat_map(|(fixture, units)| fixture.duel.chunks(units).map(move |chunk| (fixture, chunk)));
    let played = chunks
        .take_while(|_| !is_halted.load(Ordering::Relaxed))
        .par_bridge()
        .try_for_each(|(fixture, units)| {
            check_cancelled(progress)?;
            let played = fixture.duel.play(units);
            // A bot may have given up its games because the run was cancelled.
            check_cancelled(progress)?;
            is_halted.fetch_or(fixture.duel.halt().is_some(), Ordering::Relaxed);
            progress.advance(played.seatings.iter().map(|games| games.len() as u64).sum());
            journal.record(&fixture.name, &played, fixture.duel.kept > Kept::Totals)
        });
    played.and(journal.save())
}
