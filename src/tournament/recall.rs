//! Games of a saved tournament, played again. No outside program is started.

use std::ops::Range;

use super::round_robin::RoundRobin;
use super::{Entrant, KeptDuel};
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Roll, Turn};
use crate::journal::Journal;
use crate::progress::Progress;
use crate::sim::GameLoop;
use crate::store::Cache;
use crate::strategy::{Kind, Player, Strategy};
use crate::text::grouped;
use crate::variant::Variant;

/// A game of a saved tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recalled {
    /// As in `games.csv`.
    pub number: u64,
    /// Its rules.
    pub variant: Variant,
    /// Light and dark.
    pub players: [String; 2],
    /// Every turn, forced ones too.
    pub turns: Vec<(Roll, Choice)>,
    /// Whether the side to move after those turns lost by a fault.
    pub forfeit: bool,
}

/// What playing a run's games again needs.
#[derive(Clone, Copy)]
pub struct Recall<'a> {
    pub round_robin: RoundRobin<'a>,
    pub journal: &'a Journal,
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

impl Entrant {
    pub fn strategy(&self) -> Result<Strategy> {
        let is_custom = self.keys.get("kind").is_some_and(|kind| kind.as_str() == Some("custom"));
        if is_custom || self.keys.contains_key("extends") {
            return Err(Error::input(format!(
                "{} was compiled into another program, so its games cannot be replayed",
                self.label
            )));
        }
        Strategy::from_toml(&self.label, &self.keys.to_string())
    }
}

impl Recall<'_> {
    /// `number` is as in `games.csv`.
    pub fn game(self, number: u64) -> Result<Recalled> {
        let games = self.round_robin.settings.games.max(1);
        let meetings = self.round_robin.meetings().len() as u64;
        if !(1..=games.saturating_mul(meetings)).contains(&number) {
            let all = grouped(games.saturating_mul(meetings));
            return Err(Error::input(format!(
                "there is no game {number}: the run's games are 1 to {all}"
            )));
        }
        let place = (number - 1) % games;
        let mut found = self.games(((number - 1) / games) as usize, place..place + 1)?;
        found.pop().ok_or_else(|| {
            Error::input(format!(
                "an outside bot plays in game {number}, and this run does not hold its choices"
            ))
        })
    }

    /// Some games of the meeting with this place. An outside bot's games are left out unless they
    /// were kept.
    pub fn games(self, meeting: usize, places: Range<u64>) -> Result<Vec<Recalled>> {
        let duel = self.round_robin.kept_duels(self.journal).swap_remove(meeting);
        let bots = self.round_robin.meetings()[meeting].bots;
        let [first, second] = bots.map(|bot| self.round_robin.entrants[bot].strategy());
        let strategies = [first?, second?];
        if strategies.iter().any(|strategy| matches!(strategy.kind, Kind::External(_))) {
            return self.kept_games(&duel, places);
        }
        let [first, second] = strategies
            .map(|strategy| Player::new(&strategy, duel.variant, self.cache, self.progress));
        let players = [first?, second?];
        let rules = duel.variant.rules();
        let mut game = GameLoop::new(rules, duel.max_rolls);
        let play = |place: u64| {
            let (unit, light) = duel.seating(place);
            let mut recalled = duel.blank(duel.first_number + place, light);
            let mut bots = BySeat([light, 1 - light].map(|bot| players[bot].seat()));
            let watch = |turn: &Turn<'_>, choice| recalled.turns.push((turn.roll(), choice));
            recalled.forfeit = game.play(rules, duel.key.numbered(unit), &mut bots, watch).forfeit;
            recalled
        };
        Ok(places.map(play).collect())
    }

    fn kept_games(self, duel: &KeptDuel<'_>, places: Range<u64>) -> Result<Vec<Recalled>> {
        let mut all = Vec::new();
        duel.games(self.journal, |game| {
            if places.contains(&(game.number - duel.first_number)) {
                let mut recalled = duel.blank(game.number, game.light);
                duel.replay(&game, |turn, choice| recalled.turns.push((turn.roll(), choice)));
                all.push(Recalled { forfeit: game.stored.outcome.forfeit, ..recalled });
            }
            Ok(())
        })?;
        Ok(all)
    }
}

impl KeptDuel<'_> {
    fn blank(&self, number: u64, light: usize) -> Recalled {
        let players = self.players(light).0.map(str::to_owned);
        Recalled {
            number,
            variant: self.variant.clone(),
            players,
            turns: Vec::new(),
            forfeit: false,
        }
    }
}
