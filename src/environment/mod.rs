//! Many games that a learning agent steps through together.

mod observation;

pub use observation::Observations;

use crate::error::{Error, Result};
use crate::game::{Objective, Seat, Turn};
use crate::progress::Progress;
use crate::rng::{Key, Purpose, Rng};
use crate::sim::{Bot, Stepper};
use crate::store::Cache;
use crate::strategy::{BotInstance, Player, Strategy};
use crate::variant::Variant;

/// After so many games in a row with no choice for the caller, the rules are taken to have none.
const MOST_EMPTY_GAMES: u32 = 1000;

/// Games that each wait at a real choice, and start again when they end.
///
/// ```
/// use urlab::{Environment, Objective, Variant};
///
/// let mut games = Environment::new(&Variant::load("finkel")?, 4, Objective::Win);
/// games.reset(1)?;
/// let first_legal: Vec<usize> = games.turns().map(|turn| turn.choices().first().number()).collect();
/// assert_eq!(games.step(&first_legal)?, [None; 4]);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Environment {
    objective: Objective,
    opponent: Option<Player>,
    games: Vec<Game>,
    key: Key,
    /// How many games have begun, which numbers their dice.
    begun: u64,
    opponent_draws: Rng,
}

#[derive(Clone, Debug)]
struct Game {
    stepper: Stepper,
    /// `None` if the caller has both.
    callers_seat: Option<Seat>,
}

/// How a game ended, for the side that chose last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// As [`Stepper::reward`].
    pub reward: f64,
    /// False if it was stopped at the cap on rolls.
    pub is_finished: bool,
}

impl Game {
    /// Plays on to the caller's next choice, and tells whether there is one.
    #[inline]
    fn advance(&mut self, opponent: &mut Option<BotInstance>, rng: &mut Rng) -> Result<bool> {
        while let Some(seat) = self.stepper.advance() {
            let bot = opponent.as_mut().filter(|_| self.callers_seat != Some(seat));
            let Some((bot, turn)) = bot.zip(self.stepper.turn()) else { return Ok(true) };
            let choice = bot
                .choose(&turn, rng)
                .map_err(|fault| Error::failure(format!("the opponent faulted: {fault}")))?;
            self.stepper.act(choice.number())?;
        }
        Ok(false)
    }
}

impl Environment {
    /// Games in which the caller chooses for both sides. They begin with [`Self::reset`].
    pub fn new(variant: &Variant, games: usize, objective: Objective) -> Self {
        Self {
            objective,
            opponent: None,
            games: vec![Game { stepper: Stepper::new(variant, 0), callers_seat: None }; games],
            key: Key::new(0, &[]),
            begun: 0,
            opponent_draws: Rng::new(0),
        }
    }

    /// The same against a bot. The caller has light and dark in turn, from one game to the next.
    ///
    /// # Errors
    /// If the bot cannot be made ready, or is an outside one, which follows one game at a time.
    pub fn against(
        self,
        bot: &Strategy,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if bot.is_outside() {
            return Err(Error::input(
                "a bot of kind `external` follows one game at a time, so it cannot be the opponent of many",
            ));
        }
        Ok(Self { opponent: Some(Player::new(bot, variant, cache, progress)?), ..self })
    }

    /// Starts every game afresh. The same seed and actions give the same games.
    ///
    /// # Errors
    /// If the rules never give the caller a choice.
    pub fn reset(&mut self, seed: u64) -> Result<()> {
        self.key = Key::new(seed, &["environment"]);
        self.begun = seed % 2;
        self.opponent_draws = Rng::keyed(self.key, Purpose::Bot);
        let opponent = &mut self.opponent.as_ref().map(Player::seat);
        (0..self.games.len()).try_for_each(|place| self.begin(place, opponent))
    }

    fn begin(&mut self, place: usize, opponent: &mut Option<BotInstance>) -> Result<()> {
        let game = &mut self.games[place];
        for _ in 0..MOST_EMPTY_GAMES {
            game.stepper.restart(self.key.numbered(self.begun));
            game.callers_seat = opponent.as_ref().map(|_| Seat::BOTH[(self.begun % 2) as usize]);
            self.begun += 1;
            if game.advance(opponent, &mut self.opponent_draws)? {
                return Ok(());
            }
        }
        Err(Error::input("these rules never give a player a choice"))
    }

    /// The turn that each game waits at. There are none before the first reset.
    pub fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        self.games.iter().filter_map(|game| game.stepper.turn())
    }

    /// Makes a choice in each game, by its [number](crate::Choice::number), and tells which games that ends.
    ///
    /// # Errors
    /// If an action is missing or not legal. No game has then changed.
    pub fn step(&mut self, actions: &[usize]) -> Result<Vec<Option<Ending>>> {
        if actions.len() != self.games.len() {
            return Err(Error::input(format!(
                "there are {} games, and {} actions",
                self.games.len(),
                actions.len()
            )));
        }
        for (place, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            let turn =
                game.stepper.turn().ok_or_else(|| Error::input("the games have not been reset"))?;
            if turn.choice(action).is_none() {
                return Err(Error::input(format!(
                    "action {} is not legal in game {place}",
                    action.cast_signed()
                )));
            }
        }
        let opponent = &mut self.opponent.as_ref().map(Player::seat);
        let mut endings = vec![None; actions.len()];
        for (place, &action) in actions.iter().enumerate() {
            let game = &mut self.games[place];
            let seat = game.stepper.position().mover();
            game.stepper.act(action)?;
            if !game.advance(opponent, &mut self.opponent_draws)? {
                let reward = game.stepper.reward(seat, self.objective);
                endings[place] =
                    Some(Ending { reward, is_finished: game.stepper.position().is_over() });
                self.begin(place, opponent)?;
            }
        }
        Ok(endings)
    }
}
