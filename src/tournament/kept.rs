//! Single games as a journal keeps them, and playing them again from their choices.

use std::cell::RefCell;

use crate::error::Result;
use crate::game::{BySeat, Choice, Turn};
use crate::journal::{Journal, StoredGame};
use crate::rng::{Key, Rng};
use crate::sim::{Bot, Fault, GameLoop};
use crate::strategy::{Draw, ExpertSpec};
use crate::variant::Variant;

/// How much a journal keeps of a duel's games. Each keeps all that the one before does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    Totals,
    Outcomes,
    Choices,
}

/// A duel of a run, with all that is needed to read its games.
pub struct KeptDuel<'a> {
    /// Its entry in the journal.
    pub name: String,
    /// `None` in a tournament.
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only CSV files show it"))]
    pub in_study: Option<InStudy>,
    pub variant: &'a Variant,
    pub labels: [String; 2],
    pub key: Key,
    pub is_paired: bool,
    pub max_rolls: u32,
    /// The number of its first game. Games count from 1 over the whole run.
    pub first_number: u64,
    /// The expert that rates its games, if there is one.
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only CSV files show it"))]
    pub expert: Option<ExpertSpec>,
}

/// What a study's CSV files need of one of its duels.
#[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only CSV files show it"))]
pub struct InStudy {
    pub label: String,
    /// Whether its games go into `moves.csv`.
    pub shows_moves: bool,
    pub draws: [Draw; 2],
}

pub struct KeptGame {
    pub number: u64,
    /// Which of the duel's sets of dice it was played on.
    pub unit: u64,
    /// Which of the duel's two bots was light.
    pub light: usize,
    pub stored: StoredGame,
}

/// Makes the choices that were kept, for either seat. Where they end, a bot had forfeited.
struct Script<'a>(&'a RefCell<std::slice::Iter<'a, Choice>>);

impl Bot for Script<'_> {
    fn choose(&mut self, _: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        self.0.borrow_mut().next().copied().ok_or_else(|| Fault::new("the game was forfeited"))
    }
}

impl KeptDuel<'_> {
    /// The unit of its game with this place, counted from 0, and which bot is light in that.
    pub fn seating(&self, place: u64) -> (u64, usize) {
        if self.is_paired { (place / 2, (place % 2) as usize) } else { (place, 0) }
    }

    /// Light's label and dark's.
    pub fn players(&self, light: usize) -> BySeat<&str> {
        BySeat([&self.labels[light], &self.labels[1 - light]])
    }

    /// Each game that the journal kept, in order.
    pub fn games(
        &self,
        journal: &Journal,
        mut take: impl FnMut(KeptGame) -> Result<()>,
    ) -> Result<()> {
        let mut read = 0;
        journal.rows(&self.name, |first_unit, stored| {
            let place = first_unit * (1 + u64::from(self.is_paired)) + read;
            let (unit, light) = self.seating(place);
            read += 1;
            take(KeptGame { number: self.first_number + place, unit, light, stored })
        })
    }

    /// Plays a game again from its choices. Returns whether it ended as it had, which it does not
    /// if they were not kept.
    pub fn replay(&self, game: &KeptGame, watch: impl FnMut(&Turn<'_>, Choice)) -> bool {
        let rules = self.variant.rules();
        let script = RefCell::new(game.stored.choices.iter());
        let mut bots = BySeat::from_fn(|_| Script(&script));
        let key = self.key.numbered(game.unit);
        GameLoop::new(rules, self.max_rolls).play(rules, key, &mut bots, watch)
            == game.stored.outcome
    }
}
