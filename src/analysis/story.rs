//! What is measured of a game as a whole: its drama, its comebacks and its counters.

use super::meters::{Measure, Meters, Notes, SCORES};
use crate::game::{Position, Rules, Seat};
use crate::play::Outcome;

/// A side leads once its chance is this far above even, so that hovering at 50% changes no lead.
const LEAD: f64 = 0.05;
/// A game is decided once the winner's chance stays above this.
const DECIDED: f64 = 0.75;

#[derive(Default)]
pub struct Story {
    /// Light's chance before each roll.
    chances: Vec<f64>,
    /// Light's and dark's pieces home, each time that they change.
    scores: Vec<[u8; 2]>,
    pot_ran_dry: bool,
    pub moves: u32,
}

impl Story {
    pub fn roll(&mut self, position: &Position, movers_chance: f64) {
        self.chances.push(position.share_for(Seat::Light, movers_chance));
        let score = Seat::BOTH.map(|seat| position.home(seat));
        self.scores.extend(Some(score).filter(|score| self.scores.last() != Some(score)));
        // A pot that starts empty has not run dry.
        self.pot_ran_dry |= position.pot == 0 && self.moves > 0;
    }

    pub fn end(self, rules: &Rules, outcome: &Outcome, notes: &mut Notes, meters: &mut Meters) {
        notes.count(Measure::Moves, 0_u8, self.moves);
        meters.moves.add(self.moves, 1);
        notes.add(Measure::IdleRolls, 0, (outcome.rolls - self.moves).into(), outcome.rolls.into());
        let Some(winner) = outcome.winner else { return };
        let chances = self.chances.iter().map(|&light| if winner == Seat::Light { light } else { 1.0 - light });
        let mut leaders: Vec<bool> =
            chances.clone().filter(|chance| (chance - 0.5).abs() > LEAD).map(|chance| chance > 0.5).collect();
        leaders.push(true);
        leaders.dedup();
        notes.count(Measure::LeadChanges, 0_u8, leaders.len() as u32 - 1);
        notes.count(Measure::WinnersLowest, 0_u8, chances.clone().fold(1.0, f64::min));
        let open = chances.clone().rposition(|chance| chance < DECIDED).map_or(0, |last| last + 1);
        notes.count(Measure::DecidedAt, 0_u8, open as f64 / self.chances.len() as f64);
        for seat in Seat::BOTH {
            let scores =
                self.scores.iter().map(|score| [seat, seat.other()].map(|seat| usize::from(score[seat as usize])));
            let behind = scores.filter(|[own, other]| own < other);
            behind
                .clone()
                .for_each(|[own, other]| notes.count(Measure::WinsByScore, own * SCORES + other, seat == winner));
            let worst = behind.map(|[own, other]| other - own).max().unwrap_or(0);
            (1..=worst).for_each(|deficit| notes.count(Measure::Comebacks, deficit, seat == winner));
            if seat == winner {
                notes.count(Measure::WinnerTrailed, 0_u8, worst > 0);
            }
        }
        if let Some(betting) = rules.setup.betting {
            if betting.ante > 0 {
                notes.count(Measure::PotRunsDry, 0_u8, self.pot_ran_dry);
            }
            let winners_net = if winner == Seat::Light { outcome.light_net } else { -outcome.light_net };
            notes.count(Measure::WinnerLosesCounters, 0_u8, winners_net < 0);
            meters.purses.add(u32::from(betting.purse).saturating_add_signed(outcome.light_net), 1);
        }
    }
}
