//! Self-play, and the gradient that it teaches.
//!
//! A position's target is the mean over *all* rolls of the best next value, so that no luck is in
//! it, plus a fading share of the corrections that the game went on to find.

use crate::simd::dispatch;

use super::network::{HIDDEN, HIDDEN_ONE, Network, parts};
use crate::game::{Choice, Objective, Position, Roll, Rules, Seat, Turn};
use crate::rng::{Key, Purpose, Rng};
use crate::sim::{DiceSource, Evaluator, GameState};

/// An actor's games each go on by this many rolls between two updates of the weights.
const ROLLS: usize = 16;
const GAMES: usize = 8;
pub const POSITIONS: usize = GAMES * ROLLS;
/// How much of a later correction is passed back over each roll.
const TD_LAMBDA: f64 = 0.7;
/// Each game has one of these chances of a random choice, so that positions after poor play are
/// valued too.
const EXPLORING: [f64; 8] = [0.0, 0.0, 0.0, 0.02, 0.05, 0.1, 0.3, 0.8];
/// From this roll on, each has a small chance of ending the game as judged by progress. Where the
/// real end is thousands of rolls away, values would otherwise go flat, and the bot would learn to
/// stall.
const LONG: u32 = 400;
const JUDGED: f64 = 0.01;
/// A game that stalls is dropped after this many rolls.
const LONGEST: u32 = 3000;

#[derive(Clone, Copy)]
struct Episode {
    game: GameState,
    exploring: f64,
}

/// A position that was played from.
struct Transition {
    position: Position,
    /// Light's share one roll ahead.
    ahead: f64,
    /// Whether the next step follows from the best choice here.
    leads_on: bool,
}

pub struct Actor {
    rng: Rng,
    episodes: [Episode; GAMES],
    steps: Vec<Transition>,
    pub gradient: Vec<f32>,
}

impl Episode {
    fn new(rules: &Rules, rng: &mut Rng) -> Self {
        Self {
            game: GameState::new(rules.start(), LONGEST),
            exploring: EXPLORING[rng.below(EXPLORING.len() as u32) as usize],
        }
    }

    fn is_long(&self) -> bool {
        self.game.rolls() >= LONG
    }

    fn advance(&mut self, rules: &Rules, mut network: &Network, rng: &mut Rng) -> Transition {
        let position = *self.game.position();
        let is_long = self.is_long();
        self.game.throw(rules, &mut TrainingDice(rng));
        let thrown = self.game.turn(rules);
        let mut ahead = 0.0;
        let mut best = Choice::PASS;
        for (roll, chance) in rules.rolls() {
            let (choice, worth) = network.best(&Turn::new(rules, &position, roll));
            ahead += chance * worth;
            best = if roll == thrown.roll() { choice } else { best };
        }
        if is_long {
            ahead += JUDGED * (verdict(rules, network.objective, &position) - ahead);
        }
        let mut choice =
            if rng.chance(self.exploring) { thrown.choices().random(rng) } else { best };
        let leads_on = choice == best;
        while !self.game.play(rules, choice, &mut TrainingDice(rng)) {
            choice = network.best(&self.game.turn(rules)).0;
        }
        let has_ended = self.game.has_ended();
        if has_ended {
            *self = Self::new(rules, rng);
        }
        Transition {
            position,
            ahead: position.equity_for(Seat::Light, ahead),
            leads_on: leads_on && !has_ended,
        }
    }
}

/// The mover's share if progress alone decided.
fn verdict(rules: &Rules, objective: Objective, position: &Position) -> f64 {
    let score = |seat: Seat| {
        let side = position.side(seat);
        0.5 * f64::from(side.home())
            + 0.3 * side.on_board().map(|step| f64::from(step.get())).sum::<f64>()
                / f64::from(rules.home_step(seat))
    };
    objective.equity_by_race(
        rules,
        position,
        1.0 / (1.0 + libm::exp(score(position.mover().other()) - score(position.mover()))),
    )
}

/// Both dice take one word each from an actor's only stream. Stored networks were trained this way.
struct TrainingDice<'a>(&'a mut Rng);

impl DiceSource for TrainingDice<'_> {
    fn throw(&mut self, rules: &Rules, _: Seat) -> Roll {
        let ticket = u64::from(self.0.next_u32()) * u64::from(rules.cup().tickets()) >> 32;
        rules.cup().roll(ticket as u32)
    }

    fn gamble(&mut self, rules: &Rules, _: Seat) -> bool {
        f64::from(self.0.next_u32()) / 4_294_967_296.0 < rules.gamble_chance().unwrap_or(0.0)
    }
}

impl Actor {
    pub fn new(rules: &Rules, network: &Network, key: Key) -> Self {
        let mut rng = Rng::keyed(key, Purpose::Dice);
        let episodes = std::array::from_fn(|_| Episode::new(rules, &mut rng));
        Self { rng, episodes, steps: Vec::new(), gradient: vec![0.0; network.weight_count()] }
    }

    /// The share of its games that are being judged by progress.
    pub fn long_fraction(&self) -> f64 {
        self.episodes.iter().filter(|episode| episode.is_long()).count() as f64 / GAMES as f64
    }

    /// Plays on, and replaces the gradient with that of the new positions. `output` is the
    /// network's output row.
    pub fn work(&mut self, rules: &Rules, network: &Network, output: &[f32; HIDDEN]) {
        self.gradient.fill(0.0);
        for episode in &mut self.episodes {
            self.steps.clear();
            self.steps.extend((0..ROLLS).map(|_| episode.advance(rules, network, &mut self.rng)));
            dispatch!(network.level, _simd => learn(rules, network, output, &self.steps, &mut self.gradient));
        }
    }
}

/// Adds the gradient of the cross-entropy. Floats are only ever added lane by lane, so any vector
/// width gives the same.
#[inline(always)]
fn learn(
    rules: &Rules,
    network: &Network,
    output: &[f32; HIDDEN],
    steps: &[Transition],
    gradient: &mut [f32],
) {
    let (by_hidden, by_output, by_linear) = parts(gradient);
    let mut correction = 0.0;
    for Transition { position, ahead, leads_on } in steps.iter().rev() {
        let target = ahead + if *leads_on { TD_LAMBDA * correction } else { 0.0 };
        let active = network.inputs.active(rules, position);
        let (least, span) = network.scale(rules, position);
        let (units, value) = network.forward(&active);
        correction = target - position.equity_for(Seat::Light, least + span * f64::from(value));
        let error = value
            - ((position.equity_for(Seat::Light, target) - least) / span).clamp(0.0, 1.0) as f32;
        let mut gradient = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            by_output[unit] += f32::from(units.0[unit]) * (error / HIDDEN_ONE);
            gradient[unit] = if units.0[unit] > 0 { error * output[unit] } else { 0.0 };
        }
        for input in active.iter() {
            by_hidden[input].iter_mut().zip(&gradient).for_each(|(sum, gradient)| *sum += gradient);
            by_linear[input] += error;
        }
    }
}
