//! Playing duels on all threads, with results taken in order.

use std::ops::Range;

use rayon::prelude::*;

use super::duel::{Duel, Played};
use super::tally::Tally;
use crate::error::Result;
use crate::progress::Progress;

/// Threads wait for each other once in this many chunks each. It bounds the games held in memory.
const CHUNKS_A_WAVE: usize = 64;

/// Is handed each run of games with its duel's index, in order.
pub type GameSink<'a> = &'a mut (dyn FnMut(usize, &Played) -> Result<()> + Send);

/// A tally for each duel. If one of them is halted, all stop short.
pub fn play_all(duels: &[Duel<'_>], progress: &dyn Progress, mut sink: Option<GameSink<'_>>) -> Result<Vec<Tally>> {
    let mut tallies = vec![Tally::default(); duels.len()];
    let mut chunks = duels.iter().enumerate().flat_map(|(index, duel)| duel.chunks().map(move |units| (index, units)));
    let keeps_games = sink.is_some();
    loop {
        let wave: Vec<(usize, Range<u64>)> =
            chunks.by_ref().take(CHUNKS_A_WAVE * rayon::current_num_threads()).collect();
        if wave.is_empty() || duels.iter().any(|duel| duel.halt().is_some()) {
            return Ok(tallies);
        }
        let play = |(index, units): (usize, Range<u64>)| {
            let played = duels[index].play(units);
            let tally = Tally::of(&played);
            progress.advance(tally.total(|seating| seating.games));
            (index, tally, keeps_games.then_some(played))
        };
        for (index, tally, played) in wave.into_par_iter().with_max_len(1).map(play).collect::<Vec<_>>() {
            tallies[index].merge(&tally);
            if let (Some(sink), Some(played)) = (&mut sink, played) {
                sink(index, &played)?;
            }
        }
    }
}
