//! Random hands, first dice, earned tokens, optional rides and pieces with powers.

use urlab::Rng;

use crate::generated::{some, upto, weights};
use crate::naive::{Bird, Naive};

pub fn add_choices(naive: &mut Naive, rng: &mut Rng) {
    if naive.gamble.is_empty() && rng.chance(0.6) {
        naive.hand = Some((upto(rng, 2, 3), ["drop", "keep", "give", "play"][upto(rng, 0, 3)]));
    }
    naive.first_dice = rng.chance(0.2).then(|| [(1, 97), (5, 1)].into());
    if rng.chance(0.4) {
        naive.earn_rerolls = some(rng, &["no-move", "capture", "captured", "rosette", "exit"], 0.5);
        naive.most_rerolls = (!naive.earn_rerolls.is_empty() && rng.chance(0.5)).then_some(2);
    }
    naive.backward_rolls = (naive.backward != "never" && rng.chance(0.5)).then(|| vec![2, 3]);
    naive.together = !naive.stack.is_empty() && rng.chance(0.7);
    for special in naive.specials.iter_mut().filter(|special| special.go.is_some()) {
        special.optional = rng.chance(0.5);
    }
    if naive.birds.is_empty()
        && naive.pieces[1] <= naive.pieces[0]
        && naive.pieces[0] <= 8
        && rng.chance(0.4)
    {
        naive.birds = vec![Bird::default(); naive.pieces[0]];
    }
    for bird in &mut naive.birds {
        [bird.immune, bird.harmless, bird.decisive] = [0; 3].map(|_| rng.chance(0.25));
        bird.roll *= usize::from(rng.chance(0.7));
    }
    if naive.birds.iter().any(|bird| bird.roll == 0) && rng.chance(0.3) {
        naive.enter_step = Some(1);
    }
}

pub fn choice_keys(naive: &Naive) -> Vec<String> {
    let keys = [
        naive.hand.map(|(size, unused)| format!("hand = {size}\nunused = {unused:?}")),
        naive.first_dice.as_ref().map(|dice| format!("first_dice = {}", weights(dice))),
        Some(format!("earn_rerolls = {:?}", naive.earn_rerolls)),
        naive.most_rerolls.map(|most| format!("most_rerolls = {most}")),
        naive.backward_rolls.as_ref().map(|rolls| format!("backward_rolls = {rolls:?}")),
        naive.together.then(|| "stack_moves = 'together'".into()),
    ];
    keys.into_iter().flatten().collect()
}
