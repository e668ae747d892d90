//! Where each roll could take a side's pieces.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::generator::{Situation, Steps};
use super::quad::Quad;
use super::{Position, ROLLS, Roll, Rules, Seat, StepSet, Track};
use crate::simd::{self, dispatch_narrow};

/// The steps that a side's legal moves would land on if it threw next.
pub struct Landings<'a> {
    pub(super) rules: &'a Rules,
    pub(super) position: &'a Position,
    pub(super) seat: Seat,
    pub(super) track: &'a Track,
    /// For the rolls from 1 on, as far as these rules have them. A step past home stands for home.
    by_roll: ByRoll,
}

type ByRoll = [[StepSet; 4]; ROLLS / 4];

/// The four rolls of a row of [`ByRoll`]. The last of all is 16, which reads as 0 and has no moves.
#[inline(always)]
fn rolls_in(row: usize) -> [Roll; 4] {
    from_fn(|place| Roll::thrown((4 * row + place + 1) as u8))
}

impl Rules {
    /// The game must not be over.
    #[inline(always)]
    pub(crate) fn landings<'a, const GENERAL: bool>(&'a self, position: &'a Position, seat: Seat) -> Landings<'a> {
        let track = self.track_at::<GENERAL>(position, seat);
        let mut landings = Landings { rules: self, position, seat, track, by_roll: Default::default() };
        let all = self.situation::<GENERAL>(track, position, seat, Roll::thrown(0));
        let rows = usize::from(self.longest_roll).div_ceil(4).min(ROLLS / 4);
        let rows = &mut landings.by_roll[..rows];
        if self.has_named() || GENERAL && (self.has_irregular_moves || self.setup.must_capture) {
            self.general_landings(track, position, seat, &all, rows);
        } else {
            for (row, sets) in rows.iter_mut().enumerate() {
                let reached = |roll: Roll| (all.in_play & track.sources[roll.index()]).ahead(roll.value());
                *sets = rolls_in(row).map(|roll| reached(roll) & !all.closed);
            }
        }
        landings
    }

    /// `all` has what the rolls have in common.
    #[inline(never)]
    fn general_landings(&self, track: &Track, position: &Position, seat: Seat, all: &Situation<StepSet>, rows: &mut [[StepSet; 4]]) {
        if self.powers.are_apart || !(all.in_play & track.bouncing).is_empty() {
            let position = position.with_mover(seat);
            for (row, sets) in rows.iter_mut().enumerate() {
                *sets = rolls_in(row).map(|roll| self.tried_landings(&position, roll));
            }
            return;
        }
        dispatch_narrow!(simd::level(), simd => {
            let each = |steps: StepSet| Quad::new(simd, [steps; 4]);
            let obstacles = each(self.obstacles(track, all));
            let none = each(StepSet::EMPTY);
            for (row, sets) in rows.iter_mut().enumerate() {
                let rolls = rolls_in(row);
                let mut at = Situation {
                    distance: u64x4::from_slice(simd, &rolls.map(|roll| roll.value().into())),
                    longest: self.longest_roll.min(4 * row as u8 + 4),
                    occupied: each(all.occupied),
                    in_play: each(all.in_play),
                    enemies: each(all.enemies),
                    sheltered: each(all.sheltered),
                    closed: each(all.closed),
                    sources: Quad::new(simd, rolls.map(|roll| track.sources[roll.index()])),
                    launches: none,
                };
                if self.has_named() || self.setup.enter_step.is_some() {
                    let side = &position.sides[seat];
                    let launches = |roll| self.launches::<true>(track, side, roll).when(side.waiting > 0);
                    at.launches = Quad::new(simd, rolls.map(launches));
                }
                let mut moves = self.irregular_moves(track, &at, obstacles, none, false);
                if self.setup.backward_rolls.is_some() {
                    let allowed = |roll| (!StepSet::EMPTY).when(self.backward_rolls.contains(roll));
                    moves.backward = moves.backward & Quad::new(simd, rolls.map(allowed));
                }
                let mut landings = at.landings(&moves);
                if self.setup.must_capture {
                    let captures = landings & at.enemies;
                    landings = captures | landings.if_empty(captures);
                }
                *sets = landings.sets();
            }
        });
    }

    /// The mover's landings, found by trying each move.
    fn tried_landings(&self, position: &Position, roll: Roll) -> StepSet {
        let moves = self.narrow_choices(position, roll).iter().filter(|choice| choice.is_move());
        moves.map(|choice| self.landing::<true>(position, roll, choice).landing()).collect()
    }
}

impl Landings<'_> {
    /// Those of one roll.
    #[inline(always)]
    pub(super) fn of(&self, roll: Roll) -> StepSet {
        self.by_roll.as_flattened()[roll.index().wrapping_sub(1) % ROLLS]
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{Stepper, Variant};

    #[test]
    fn masks_give_the_landings_of_trying_every_move() {
        let bases = ["finkel", "murray", "senet", "rapids", "tablet", "bell", "hounds", "nannon"];
        let twists = [
            "pass=true", "exit=bounce", "blocked=slide", "backward=always", "backward=when-stuck",
            "backward=to-capture+backward_rolls=1,3", "overtake=false", "enter_step=6", "must_capture=true",
            "guard=true", "stack=rosettes", "dice=d15", "launch_order=true", "behind.dice=d6",
        ];
        let mut compared = 0;
        for (base, [first, second]) in bases.iter().cartesian_product(twists.iter().array_combinations()) {
            let Ok(variant) = Variant::load(&format!("{base}+{first}+{second}")) else { continue };
            let rules = variant.rules();
            let mut game = Stepper::new(&variant, compared);
            for number in 0..80 {
                let Some(seat) = game.advance() else { break };
                let position = game.position();
                let landings = rules.landings::<true>(position, seat);
                let home = rules.tracks[seat].home;
                for roll in rules.playable_rolls().into_iter().map(Roll::thrown) {
                    let found: StepSet = landings.of(roll).iter().map(|step| step.min(home)).collect();
                    let context = || format!("{} {} {roll:?}", variant.label(), rules.notation(position));
                    // Of two moves that lead to one position, only one is a choice.
                    let tried = rules.tried_landings(position, roll);
                    let kept = !rules.tracks[seat].sends;
                    assert!((tried & !found).is_empty(), "{}", context());
                    if rules.tracks[seat].sends.is_empty() || (found & !kept).is_empty() {
                        assert_eq!(found, tried, "{}", context());
                    }
                    compared += 1;
                }
                let choices = game.turn().unwrap().choices();
                game.act(choices.iter().nth(number % choices.count()).unwrap().number()).unwrap();
            }
        }
        assert!(compared > 100_000, "{compared}");
    }
}
