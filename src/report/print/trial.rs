//! What a rulebook learns from playing the game: how long it takes, a turn to show, and tips.

use crate::error::Result;
use crate::game::{BySeat, Choice, Position, Roll, Seat, Turn};
use crate::measures::people::Clock;
use crate::progress::Progress;
use crate::rng::Key;
use crate::sim::GameLoop;
use crate::store::Cache;
use crate::strategy::{ExpertSpec, Player, Strategy, YardstickKind};
use crate::tune::Tuner;
use crate::variant::Variant;

const GAMES: u64 = 200;
const MAX_ROLLS: u32 = 3000;
const TIPS: usize = 5;
/// Solving this many positions takes a second or two.
const MOST_POSITIONS: u64 = 4_000_000;

pub struct Trial {
    /// The mean of `human` against itself. `None` if a game did not end.
    pub minutes: Option<f64>,
    /// A turn of light's with two moves.
    pub example: Option<(Position, Roll, [Choice; 2])>,
    /// The pieces a side with which they were found, and the tips in order.
    pub tips: Option<(u8, Vec<String>)>,
}

impl Trial {
    pub fn new(variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Self> {
        let rules = variant.rules();
        let mut bots = BySeat::from_fn(|_| Player::of(&Strategy::human()).seat());
        let mut games = GameLoop::new(rules, MAX_ROLLS);
        let mut seconds = 0.0;
        let mut example = None;
        let mut best = 0;
        let all_end = (0..GAMES).all(|game| {
            let key = Key::new(game, &["rulebook"]);
            let outcome = games.play(rules, key, &mut bots, |turn, _| {
                seconds += Clock::default().seconds(turn);
                if let Some((interest, moves)) = interest(turn).filter(|&(own, _)| own > best) {
                    best = interest;
                    example = Some((*turn.position(), turn.roll(), moves));
                }
            });
            outcome.rolls < MAX_ROLLS
        });
        let minutes = all_end.then_some(seconds / 60.0 / GAMES as f64);
        Ok(Self { minutes, example, tips: tips(variant, cache, progress)? })
    }
}

/// How much a turn would show a newcomer, with its first two moves.
fn interest(turn: &Turn<'_>) -> Option<(usize, [Choice; 2])> {
    let mut choices =
        turn.choices().iter().filter(|&choice| turn.action(choice).as_move().is_some());
    let pair = [choices.next()?, choices.next()?];
    let home = turn.rules().home_step(turn.seat());
    let moves: Vec<_> = turn.moves().collect();
    let merits = [
        turn.choices().iter().count() == 2,
        turn.roll_of(pair[0]).value() > 1,
        turn.roll_of(pair[0]) != turn.roll_of(pair[1]),
        moves.iter().any(|played| played.captures),
        moves.iter().any(|played| played.extra_roll || played.to != played.lands),
        moves[0].from != moves[1].from && moves[0].lands != moves[1].lands,
    ];
    let is_on_board = moves.iter().all(|played| played.from > 0 && played.lands < home);
    let interest = 1 + merits.into_iter().filter(|&merit| merit).count();
    (turn.seat() == Seat::Light && is_on_board).then_some((interest, pair))
}

/// Against perfect play, with as many pieces as can be solved at once.
fn tips(
    variant: &Variant,
    cache: &Cache,
    progress: &dyn Progress,
) -> Result<Option<(u8, Vec<String>)>> {
    let counts = (2..=variant.rules().most_pieces()).rev();
    let mut smaller = counts.filter_map(|count| Some((count, variant.with_pieces_at_most(count)?)));
    let is_quick = |(_, small): &(u8, Variant)| {
        ExpertSpec::can_solve(std::slice::from_ref(small), MOST_POSITIONS)
    };
    let Some((count, small)) = smaller.find(is_quick) else { return Ok(None) };
    let tuner =
        Tuner::new(&small).tips(TIPS).yardstick(YardstickKind::Perfect).cache(cache.clone());
    match tuner.tune_with(progress) {
        // Rules whose games need not end cannot be solved.
        Err(error) if error.is_bad_input() => Ok(None),
        tuned => {
            let words: Vec<String> = tuned?.tips.into_iter().map(|tip| tip.words).collect();
            Ok((!words.is_empty()).then_some((count, words)))
        }
    }
}
