//! Why a roll has no move, for a player who wonders.

use super::{Exit, Step, Turn};
use crate::text::distinct;

impl Turn<'_> {
    /// What keeps each of the mover's pieces from going forward, as clauses. The roll must have no
    /// move.
    pub(crate) fn hindrances(&self) -> Vec<&'static str> {
        if self.rules.has_hand() {
            let rolls = self.hand().into_iter().filter(|&value| value > 0).map(super::Roll::thrown);
            return distinct(rolls.flat_map(|roll| Self { roll, ..*self }.hindrances_of_roll()));
        }
        self.hindrances_of_roll()
    }

    fn hindrances_of_roll(&self) -> Vec<&'static str> {
        let home = self.rules.home_step(self.seat());
        let steps = self.rules.steps(self.position, self.seat());
        let in_play = steps.into_iter().rev().filter(|&step| step < home);
        distinct(in_play.map(|from| self.hindrance(Step::new(from))))
    }

    fn hindrance(&self, from: Step) -> &'static str {
        let track = self.rules.track_at::<true>(self.position, self.position.mover);
        let side = &self.position.sides[self.seat()];
        let roll = self.roll.index();
        let launches = track.launches[roll];
        let is_launch = from == Step::WAITING && !launches.is_empty();
        let to =
            launches.iter().next().filter(|_| is_launch).unwrap_or(from.ahead(self.roll.value()));
        let is_launch_open = is_launch && side.step_of(track.launched[roll]) == Step::WAITING;
        if to > track.home && track.exit == Exit::Exact {
            "a piece needs the exact roll to go home"
        } else if !(track.sources[roll] | track.bounces[roll]).contains(from) && !is_launch_open {
            match from {
                Step::WAITING => "it lets no waiting piece enter",
                _ => "a piece needs another roll to leave its square",
            }
        } else if side.friends.contains(to) && !track.joins.contains(to) {
            "your own piece is in the way"
        } else if self.rules.sheltered::<true>(self.position, self.position.mover).contains(to) {
            "an enemy is safe where you would land"
        } else if side.enemies.contains(to) && self.rules.powers.are_apart {
            "a piece may not capture there"
        } else if is_launch && self.rules.setup.launch_order {
            "another piece must enter first"
        } else {
            "the way is barred"
        }
    }
}
