//! How many games a duel needs for the figure that is read from it.

use serde::{Deserialize, Serialize};

use super::duel::Need;
use super::skill::{self, BLUNDER_RATES};
use super::tally::Tally;
use crate::stats::Sample;

/// The margins of error that a study aims for.
const LIGHT_WIN_MARGIN: f64 = 0.003;
const WIN_RATE_MARGIN: f64 = 0.01;
const SKILL_ELO_MARGIN: f64 = 10.0;
/// The first games only estimate the spread, so this many times enough are played.
const SAFETY: f64 = 1.1;
/// A duel gets no further games beyond this many rolls, which bounds the time of long games.
const MOST_ROLLS: u64 = 20_000_000;

/// Taking luck out makes a game about this many times as slow.
const WATCHING_COST: f64 = 6.0;

/// What a duel gets after its first games.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allotment {
    /// In all.
    pub games: u64,
    /// Whether the further games are watched too. Between weak players the expert's chances explain
    /// little, and more games are the quicker way to the same interval.
    pub is_watched: bool,
}

impl Need {
    /// The games that a duel starts with, of a study's usual number.
    pub fn first_games(self, usual: u64) -> u64 {
        if self == Self::LightWin { usual } else { (usual / 4).next_multiple_of(2) }
    }

    /// What a duel needs, given its first games.
    pub fn allotment(self, first: &Tally) -> Allotment {
        let shortfall = match self {
            Self::LightWin => first.light_win().margin() / LIGHT_WIN_MARGIN,
            Self::WinRate => first.win_rate(0).margin() / WIN_RATE_MARGIN,
            Self::EloGap => {
                let gaps = (BLUNDER_RATES.len() - 1) as f64;
                skill::elo_gap(first).margin() * gaps.sqrt() / SKILL_ELO_MARGIN
            }
        };
        let saving =
            (Sample::rate(&[first.scores(0)]).margin() / first.win_rate(0).margin()).powi(2);
        // The games that give the first mover's wins are watched for much else.
        let is_watched = self == Self::LightWin || shortfall <= 1.0 || saving >= WATCHING_COST;
        let multiple = SAFETY * shortfall * shortfall * if is_watched { 1.0 } else { saving };
        let played = first.games();
        let wanted = (played as f64 * multiple) as u64;
        let affordable = MOST_ROLLS * played / first.total(|seating| seating.rolls).max(1);
        Allotment { games: wanted.min(affordable).next_multiple_of(100).max(played), is_watched }
    }
}
