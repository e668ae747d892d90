//! Self-play, and the TD(λ) gradient of the positions that it visits.
//!
//! A position's target starts from a one-roll lookahead: the mean over *all* rolls of the best next
//! equity, which has none of the noise of the roll that was thrown. The TD errors of later
//! positions are added to it, discounted by λ for each roll. As in Watkins's Q(λ), an exploratory
//! move cuts the trace.

use fearless_simd::Simd;

use crate::simd::dispatch;

use super::inputs::ActiveInputs;
use super::network::{HIDDEN, HIDDEN_ONE, Network, split_weights};
use crate::game::{Choice, Coin, DiceSource, Objective, Position, Roll, Rules, Seat, Throw, Turn};
use crate::rng::{Key, Purpose, Rng};
use crate::sim::{Evaluator, GameState, Next, Prospect, Prospects};

/// Each of an actor's games advances by this many rolls between two updates of the weights.
const ROLLS_PER_ROUND: usize = 16;
/// The games that one actor keeps in progress.
const GAMES: usize = 8;
pub const POSITIONS_PER_ACTOR: usize = GAMES * ROLLS_PER_ROUND;
/// The λ of TD(λ): how much of a later TD error is passed back over each roll.
const TD_LAMBDA: f64 = 0.7;
/// Each game draws its ε for ε-greedy play from these, so that the network also learns the
/// positions that follow poor play.
const EXPLORATION_RATES: [f64; 8] = [0.0, 0.0, 0.0, 0.02, 0.05, 0.1, 0.3, 0.8];
/// In a [long game](super::Training::long_game_rolls), targets are mixed with an equity judged by
/// progress alone, as if each roll had this chance of ending the game. Where the real end is too far
/// off to be learned from, equities would otherwise go flat, and the bot would learn to stall.
const PROGRESS_WEIGHT: f64 = 0.01;
/// When progress is judged, what a piece home is worth, and what a whole route of steps is.
const HOME_LOG_ODDS: f64 = 0.5;
const ROUTE_LOG_ODDS: f64 = 0.3;
/// A game that stalls is dropped after this many rolls.
const MAX_ROLLS: u32 = 3000;

#[derive(Clone, Copy)]
struct Episode {
    game: GameState,
    exploration_rate: f64,
}

/// A position that was played from.
struct Transition {
    position: Position,
    /// Light's equity by a one-roll lookahead.
    lookahead: f64,
    /// Whether the next transition follows from the greedy choice here, in the same game.
    continues_trace: bool,
}

pub struct Actor {
    rng: Rng,
    long_game_rolls: u32,
    episodes: [Episode; GAMES],
    transitions: Vec<Transition>,
    pub gradient: Gradient,
}

/// The gradient of the loss, laid out as the weights are.
pub struct Gradient {
    pub weights: Vec<f32>,
    /// By input, whether it was active in any position. Most inputs for pairs are not.
    pub was_active: Vec<bool>,
}

impl Episode {
    fn new(rules: &Rules, rng: &mut Rng) -> Self {
        Self {
            game: GameState::new(rules.start(), MAX_ROLLS),
            exploration_rate: EXPLORATION_RATES[rng.below(EXPLORATION_RATES.len() as u32) as usize],
        }
    }

    /// Plays one roll, and starts a new game if that ends this one.
    fn advance(
        &mut self,
        rules: &Rules,
        mut network: &Network,
        long_game_rolls: u32,
        rng: &mut Rng,
    ) -> Transition {
        let position = *self.game.position();
        let is_long = self.game.rolls() >= long_game_rolls;
        self.game.throw(rules, Throw::USUAL, &mut TrainingDice(rng));
        let thrown = self.game.turn(rules);
        let mut prospects = Prospects::new();
        for (roll, _) in rules.rolls_at(&position) {
            Prospect::all_of(&Turn::new(rules, &position, roll), &mut prospects);
        }
        network.rate(rules, &position, &mut prospects);
        let mut lookahead = 0.0;
        let mut best = Choice::PASS;
        for ((roll, chance), own) in rules.rolls_at(&position).zip(Prospect::by_roll(&prospects)) {
            let (choice, equity) = Prospect::best(own);
            lookahead += chance * equity;
            best = std::hint::select_unpredictable(roll == thrown.roll(), choice, best);
        }
        if is_long {
            lookahead += PROGRESS_WEIGHT
                * (equity_by_progress(rules, network.objective, &position) - lookahead);
        }
        let choice =
            if rng.chance(self.exploration_rate) { thrown.choices().random(rng) } else { best };
        let continues_trace = choice == best;
        let mut throw = self.game.play(rules, choice);
        while !throw.starts_roll() {
            self.game.throw(rules, throw, &mut TrainingDice(rng));
            throw = self.game.play(rules, network.best(&self.game.turn(rules)).0);
        }
        let has_ended = self.game.next() == Next::End;
        if has_ended {
            *self = Self::new(rules, rng);
        }
        Transition {
            position,
            lookahead: position.equity_for(Seat::Light, lookahead),
            continues_trace: continues_trace && !has_ended,
        }
    }
}

/// The mover's equity as a logistic function of its lead in the race.
fn equity_by_progress(rules: &Rules, objective: Objective, position: &Position) -> f64 {
    let score = |seat: Seat| {
        let side = position.side(seat);
        let steps: f64 = side.on_board().map(|step| f64::from(step.get())).sum();
        HOME_LOG_ODDS * f64::from(side.home())
            + ROUTE_LOG_ODDS * steps / f64::from(rules.home_step(seat))
    };
    let deficit = score(position.mover().other()) - score(position.mover());
    objective.equity_by_race(rules, position, 1.0 / (1.0 + libm::exp(deficit)))
}

/// Each throw takes one word from an actor's only stream. Changing that
/// would change the weights that a seed trains.
struct TrainingDice<'a>(&'a mut Rng);

impl DiceSource for TrainingDice<'_> {
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll {
        let cup = rules.cup_at(position);
        let ticket = u64::from(self.0.next_u32()) * u64::from(cup.tickets()) >> 32;
        cup.roll(ticket as u32)
    }

    fn toss(&mut self, coin: Coin, _: Seat) -> bool {
        f64::from(self.0.next_u32()) / 4_294_967_296.0 < coin.chance
    }
}

impl Actor {
    pub fn new(rules: &Rules, network: &Network, long_game_rolls: u32, key: Key) -> Self {
        let mut rng = Rng::keyed(key, Purpose::Dice);
        let episodes = std::array::from_fn(|_| Episode::new(rules, &mut rng));
        let gradient = Gradient {
            weights: vec![0.0; network.weight_count()],
            was_active: vec![false; network.inputs.count],
        };
        Self { rng, long_game_rolls, episodes, transitions: Vec::new(), gradient }
    }

    /// Advances every game, and adds to the gradient that of the new positions. `output` is
    /// the output layer's weights as floats.
    pub fn play_round(&mut self, rules: &Rules, network: &Network, output: &[f32; HIDDEN]) {
        for episode in &mut self.episodes {
            self.transitions.clear();
            self.transitions.extend(
                (0..ROLLS_PER_ROUND)
                    .map(|_| episode.advance(rules, network, self.long_game_rolls, &mut self.rng)),
            );
            dispatch!(network.level, simd => {
                accumulate_gradient(simd, rules, network, output, &self.transitions, &mut self.gradient)
            });
        }
    }
}

/// Backpropagates the cross-entropy loss and adds the result to `gradient`. Floats are only added
/// element by element, never across SIMD lanes, so every vector width gives the same sums.
#[inline(always)]
fn accumulate_gradient<S: Simd>(
    simd: S,
    rules: &Rules,
    network: &Network,
    output: &[f32; HIDDEN],
    transitions: &[Transition],
    gradient: &mut Gradient,
) {
    let (hidden_gradient, output_gradient, linear_gradient) = split_weights(&mut gradient.weights);
    let mut correction = 0.0;
    let mut active = ActiveInputs::EMPTY;
    for Transition { position, lookahead, continues_trace } in transitions.iter().rev() {
        let target = lookahead + if *continues_trace { TD_LAMBDA * correction } else { 0.0 };
        network.inputs.activate(rules, position, &mut active);
        let (lowest, span) = network.output_range(rules, position);
        let (units, log_odds) = network.forward(simd, &active);
        let value = network.output(log_odds);
        correction = target - position.equity_for(Seat::Light, lowest + span * f64::from(value));
        let target_output = (position.equity_for(Seat::Light, target) - lowest) / span;
        let error = value - target_output.clamp(0.0, 1.0) as f32;
        let mut unit_gradients = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let activation = f32::from(units.0[unit]) / HIDDEN_ONE;
            output_gradient[unit] += error * activation * activation;
            unit_gradients[unit] = 2.0 * error * activation * output[unit];
        }
        active.for_each(
            #[inline(always)]
            |input| {
                for (sum, part) in hidden_gradient[input].iter_mut().zip(&unit_gradients) {
                    *sum += part;
                }
                linear_gradient[input] += error;
                gradient.was_active[input] = true;
            },
        );
    }
}
