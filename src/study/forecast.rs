//! How long a study will take, from short trials of its own rules on this machine.

use super::plan::{Plan, Sampling};
use super::side_duels;
use crate::game::BySeat;
use crate::learn::core_seconds_a_position;
use crate::rng::Key;
use crate::sim::GameLoop;
use crate::strategy::{EARLY_TRY, ExpertSpec, Player, Strategy};
use crate::variant::Variant;

/// More variants than this are judged by a sample of them.
const MOST_TRIED: usize = 6;
const TRIAL_GAMES: u64 = 40;
/// The rolls of the game for which a duel states its time.
const USUAL_ROLLS: f64 = 160.0;
/// What one roll of each of the expert's duels takes in all, in positions of training.
const TRAINED_POSITIONS_A_ROLL: f64 = 9.0;
/// This is for a table that fits in the processor's cache, which is one of about so many positions.
const PERFECT_POSITIONS_A_ROLL: f64 = 5.0;
const CACHED_POSITIONS: f64 = 260e3;
/// What each stated weight that matters adds to the time of the games.
const A_STATED_WEIGHT: f64 = 0.22;
/// The share of the games' time that is people's.
const PEOPLES_SHARE: f64 = 0.2;
/// Duels that get the games they need take this many times as long as with the usual number.
const BY_NEED: f64 = 1.3;

/// The mean length of a few games between people.
fn rolls(variant: &Variant, max_rolls: u32) -> f64 {
    let rules = variant.rules();
    let mut bots = BySeat::from_fn(|_| Player::of(&Strategy::human()).seat());
    let mut game = GameLoop::new(rules, max_rolls);
    let play =
        |number| game.play(rules, Key::new(number, &["forecast"]), &mut bots, |_, _| {}).rolls;
    (0..TRIAL_GAMES).map(play).map(f64::from).sum::<f64>() / TRIAL_GAMES as f64
}

/// Looking a position up is slower, the larger the table is.
fn perfect_positions_a_roll(variant: &Variant) -> f64 {
    let size = ExpertSpec::positions(variant) / CACHED_POSITIONS;
    PERFECT_POSITIONS_A_ROLL * size.max(1.0).powf(0.25)
}

impl Plan {
    /// The time on the current thread pool, with nothing in the cache.
    pub fn seconds(&self, variants: &[Variant]) -> f64 {
        self.core_seconds(variants).iter().sum::<f64>() / crate::host::cores() as f64
    }

    /// The work of each variant.
    pub fn core_seconds(&self, variants: &[Variant]) -> Vec<f64> {
        if variants.len() <= MOST_TRIED {
            return variants.iter().map(|variant| self.work_of(variant)).collect();
        }
        let sample = (0..MOST_TRIED)
            .map(|part| &variants[(2 * part + 1) * variants.len() / (2 * MOST_TRIED)]);
        vec![
            sample.map(|variant| self.work_of(variant)).sum::<f64>() / MOST_TRIED as f64;
            variants.len()
        ]
    }

    fn work_of(&self, variant: &Variant) -> f64 {
        let all_rolls = rolls(variant, self.max_rolls) * self.games as f64;
        let mut duels = self.duels();
        duels.retain(|duel| !duel.is_between_experts() && !duel.needs_counters());
        let a_game: f64 =
            duels.iter().map(|duel| duel.core_seconds / duel.games_divisor as f64).sum();
        let others = a_game * all_rolls / USUAL_ROLLS;
        let Some(expert) = self.expert else { return others };

        let a_position = core_seconds_a_position(variant.rules());
        let is_early = !expert.perfect && expert.may_stop_early();
        let expert =
            ExpertSpec { effort: expert.effort * if is_early { EARLY_TRY } else { 1.0 }, ..expert };
        let budget = expert.training(variant.rules()).budget as f64;
        let a_roll = if expert.perfect {
            perfect_positions_a_roll(variant)
        } else {
            TRAINED_POSITIONS_A_ROLL
        };
        let playing =
            a_roll * all_rolls * if self.sampling == Sampling::ByNeed { BY_NEED } else { 1.0 };
        let stated = Strategy::human().stated().to_vec();
        let varied = side_duels::telling(stated, variant.rules(), self.max_rolls).len() as f64;
        let multiple = self.players.as_ref().map_or(1, |players| players.multiple) as f64;
        let playing =
            playing * (1.0 + A_STATED_WEIGHT * varied) * (1.0 + PEOPLES_SHARE * (multiple - 1.0));
        let for_counters = if variant.rules().counters() > 0 { budget } else { 0.0 };
        let making = match expert.perfect {
            true => ExpertSpec::solving_core_seconds(variant),
            false => a_position * budget + self.checking(expert, variant),
        };
        others + making + a_position * (playing + for_counters)
    }

    /// The work of a trained expert's trial against perfect play.
    fn checking(&self, expert: ExpertSpec, variant: &Variant) -> f64 {
        let Some(smaller) = expert.trial_variants(variant).into_iter().next() else { return 0.0 };
        let is_smaller = smaller.rules().most_pieces() < variant.rules().most_pieces();
        let budget =
            expert.scaled(variant.rules(), smaller.rules()).training(smaller.rules()).budget;
        let training = if is_smaller { budget as f64 } else { 0.0 };
        let all_rolls = rolls(&smaller, self.max_rolls) * side_duels::games(self.games) as f64;
        let playing = (TRAINED_POSITIONS_A_ROLL + PERFECT_POSITIONS_A_ROLL) * all_rolls;
        ExpertSpec::solving_core_seconds(&smaller)
            + core_seconds_a_position(smaller.rules()) * (training + playing)
    }
}
