//! Self-play, and the gradient that it teaches.
//!
//! A position's target is the mean over *all* rolls of the best next value, so that no luck is in it, plus a fading
//! share of the corrections that the game went on to find.

use fearless_simd::dispatch;

use super::network::{HIDDEN, HIDDEN_ONE, Network, parts};
use crate::game::{Choice, Objective, Position, Roll, Rules, Seat, Turn};
use crate::play::Evaluator;
use crate::rng::{Key, Purpose, Rng};

/// An actor's games each go on by this many rolls between two updates of the weights.
const ROLLS: usize = 16;
const GAMES: usize = 8;
pub const POSITIONS: usize = GAMES * ROLLS;
/// How much of a later correction is passed back over each roll.
const FADE: f64 = 0.7;
/// Each game has one of these chances of a random choice, so that positions after poor play are valued too.
const EXPLORING: [f64; 8] = [0.0, 0.0, 0.0, 0.02, 0.05, 0.1, 0.3, 0.8];
/// From this roll on, each has a small chance of ending the game as judged by progress. Where the real end is thousands
/// of rolls away, values would otherwise go flat, and the bot would learn to stall.
const LONG: u32 = 400;
const JUDGED: f64 = 0.01;
/// A game that stalls is dropped after this many rolls.
const LONGEST: u32 = 3000;

#[derive(Clone, Copy)]
struct Episode {
    position: Position,
    rolls: u32,
    exploring: f64,
}

/// A position that was played from.
struct Step {
    position: Position,
    /// Light's share one roll ahead.
    ahead: f64,
    /// Whether the next step follows from the best choice here.
    leads_on: bool,
}

pub struct Actor {
    rng: Rng,
    episodes: [Episode; GAMES],
    steps: Vec<Step>,
    pub gradient: Vec<f32>,
}

impl Episode {
    fn new(rules: &Rules, rng: &mut Rng) -> Self {
        Self { position: rules.start(), rolls: 0, exploring: EXPLORING[rng.below(EXPLORING.len() as u32) as usize] }
    }

    fn is_long(&self) -> bool {
        self.rolls >= LONG
    }

    fn advance(&mut self, rules: &Rules, mut network: &Network, rng: &mut Rng) -> Step {
        let (position, thrown, mut ahead, mut best) = (self.position, draw(rules.rolls(), rng), 0.0, Choice::PASS);
        for (roll, chance) in rules.rolls() {
            let (choice, worth) = network.best(&Turn::new(rules, &position, roll));
            ahead += chance * worth;
            best = if roll == thrown { choice } else { best };
        }
        if self.is_long() {
            ahead += JUDGED * (verdict(rules, network.objective, &position) - ahead);
        }
        let mut turn = Turn::new(rules, &position, thrown);
        let mut choice = if rng.chance(self.exploring) { turn.choices.random(rng) } else { best };
        let leads_on = choice == best;
        if choice == Choice::GAMBLE {
            turn = Turn::new(rules, &position, draw(rules.gamble_rolls(thrown), rng));
            choice = network.best(&turn).0;
        }
        (self.position, self.rolls) = (rules.after(&position, turn.roll, choice), self.rolls + 1);
        let has_ended = self.position.over || self.rolls == LONGEST;
        if has_ended {
            *self = Self::new(rules, rng);
        }
        Step { position, ahead: position.share_for(Seat::Light, ahead), leads_on: leads_on && !has_ended }
    }
}

/// The mover's share if progress alone decided.
fn verdict(rules: &Rules, objective: Objective, position: &Position) -> f64 {
    let score = |seat: Seat| {
        let side = &position.sides[seat];
        0.5 * f64::from(side.home)
            + 0.3 * side.on_board().map(f64::from).sum::<f64>() / f64::from(rules.tracks[seat].home)
    };
    objective.share_by_race(
        rules,
        position,
        1.0 / (1.0 + libm::exp(score(position.mover.other()) - score(position.mover))),
    )
}

fn draw(rolls: impl Iterator<Item = (Roll, f64)>, rng: &mut Rng) -> Roll {
    let mut ticket = f64::from(rng.next_u32()) / 4_294_967_296.0;
    let drawn = rolls.reduce(|drawn, next| {
        ticket -= drawn.1;
        if ticket < 0.0 { (drawn.0, 0.0) } else { next }
    });
    drawn.expect("dice have a roll").0
}

impl Actor {
    pub fn new(rules: &Rules, network: &Network, key: Key) -> Self {
        let mut rng = Rng::keyed(key, Purpose::Dice);
        let episodes = std::array::from_fn(|_| Episode::new(rules, &mut rng));
        Self { rng, episodes, steps: Vec::new(), gradient: vec![0.0; network.weight_count()] }
    }

    /// The share of its games that are being judged by progress.
    pub fn long_share(&self) -> f64 {
        self.episodes.iter().filter(|episode| episode.is_long()).count() as f64 / GAMES as f64
    }

    /// Plays on, and replaces the gradient with that of the new positions. `output` is the network's output row.
    pub fn work(&mut self, rules: &Rules, network: &Network, output: &[f32; HIDDEN]) {
        self.gradient.fill(0.0);
        for episode in &mut self.episodes {
            self.steps.clear();
            self.steps.extend((0..ROLLS).map(|_| episode.advance(rules, network, &mut self.rng)));
            dispatch!(network.level, _simd => learn(rules, network, output, &self.steps, &mut self.gradient));
        }
    }
}

/// Adds the gradient of the cross-entropy. Floats are only ever added lane by lane, so any vector width gives the same.
#[inline(always)]
fn learn(rules: &Rules, network: &Network, output: &[f32; HIDDEN], steps: &[Step], gradient: &mut [f32]) {
    let ((by_hidden, by_output, by_linear), mut correction) = (parts(gradient), 0.0);
    for Step { position, ahead, leads_on } in steps.iter().rev() {
        let target = ahead + if *leads_on { FADE * correction } else { 0.0 };
        let (active, (least, span)) = (network.inputs.active(rules, position), network.scale(rules, position));
        let (units, value) = network.forward(&active);
        correction = target - position.share_for(Seat::Light, least + span * f64::from(value));
        let error = value - ((position.share_for(Seat::Light, target) - least) / span).clamp(0.0, 1.0) as f32;
        let mut blame = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            by_output[unit] += f32::from(units.0[unit]) * (error / HIDDEN_ONE);
            blame[unit] = if units.0[unit] > 0 { error * output[unit] } else { 0.0 };
        }
        for input in active.iter() {
            by_hidden[input].iter_mut().zip(&blame).for_each(|(sum, blame)| *sum += blame);
            by_linear[input] += error;
        }
    }
}
