//! One game between two strategies, turn by turn.

use super::{DEFAULT_SEED, setters};
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Position, Roll, Seat, Turn};
use crate::progress::Progress;
use crate::rng::Key;
use crate::sim::{DEFAULT_MAX_ROLLS, Fault, GameLoop, Outcome};
use crate::store::Cache;
use crate::strategy::{Player, Strategy};
use crate::variant::Variant;

/// One seeded game.
///
/// ```
/// use urlab::{Game, Strategy, Variant};
///
/// let variant = Variant::load("finkel+pieces=2")?;
/// let [light, dark] = [Strategy::load("greedy")?, Strategy::load("random")?];
/// let log = Game::new(&variant, &light, &dark).seed(7).play()?;
/// assert_eq!(log.turns()[0].position, variant.rules().start());
/// assert_eq!(log.winner(), log.turns().last().and_then(|turn| turn.position.turn()));
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    variant: Variant,
    strategies: BySeat<Strategy>,
    seed: u64,
    max_rolls: u32,
    cache: Cache,
}

/// A roll and what was done with it. A gamble's converted roll is a turn of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedTurn {
    /// The position before it.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// The choice, which may have been forced.
    pub choice: Choice,
}

/// What happened in a [`Game`].
#[derive(Clone, Debug)]
pub struct GameLog {
    turns: Vec<PlayedTurn>,
    outcome: Outcome,
    fault: Option<Fault>,
}

impl Game {
    /// Light moves first.
    pub fn new(variant: &Variant, light: &Strategy, dark: &Strategy) -> Self {
        Self {
            variant: variant.clone(),
            strategies: BySeat([light.clone(), dark.clone()]),
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            cache: Cache::default(),
        }
    }

    setters! {
        /// The seed of the dice and the bots' draws. The default is 1.
        seed(seed: u64) => seed;

        /// The game is stopped as unfinished after this many rolls. The default is 100,000.
        max_rolls(max_rolls: u32) => max_rolls;

        /// Where tables and trained bots are kept: a folder, or any [`Cache`].
        cache(cache: impl Into<Cache>) => cache;
    }

    /// Plays it.
    ///
    /// # Errors
    /// If a bot cannot be made ready.
    pub fn play(&self) -> Result<GameLog> {
        self.play_with(&())
    }

    /// As [`Self::play`], reporting the progress of any solving or training.
    ///
    /// # Errors
    /// As [`Self::play`], or if it is cancelled.
    pub fn play_with(&self, progress: &dyn Progress) -> Result<GameLog> {
        check_max_rolls(self.max_rolls)?;
        let rules = self.variant.rules();
        let player =
            |seat: Seat| Player::new(&self.strategies[seat], &self.variant, &self.cache, progress);
        let mut bots = BySeat([player(Seat::Light)?.seat(), player(Seat::Dark)?.seat()]);
        let mut turns = Vec::new();
        let watch = |turn: &Turn<'_>, choice: Choice| {
            turns.push(PlayedTurn { position: *turn.position(), roll: turn.roll(), choice });
        };
        let key = Key::new(self.seed, &["game"]);
        let mut game = GameLoop::new(rules, self.max_rolls);
        let outcome = game.play(rules, key, &mut bots, watch);
        Ok(GameLog { turns, outcome, fault: game.fault })
    }
}

pub fn check_max_rolls(max_rolls: u32) -> Result<()> {
    if max_rolls == 0 {
        Err(Error::input("the cap on a game's rolls must be at least 1"))
    } else {
        Ok(())
    }
}

impl GameLog {
    /// Every turn, in order.
    pub fn turns(&self) -> &[PlayedTurn] {
        &self.turns
    }

    /// `None` if the game reached the cap on rolls.
    pub fn winner(&self) -> Option<Seat> {
        self.outcome.winner
    }

    /// Whether the loser's bot faulted.
    pub fn is_forfeit(&self) -> bool {
        self.outcome.forfeit
    }

    /// Why the game was forfeited, if it was, with any cause that the bot gave.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The counters that light won, with betting.
    pub fn light_net(&self) -> i32 {
        self.outcome.light_net
    }
}
