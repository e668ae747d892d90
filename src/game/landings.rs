//! Where each roll could take a side's pieces.

use fearless_simd::prelude::*;

use super::generator::{Situation, Steps};
use super::quad::{Quad, Rows, distances, rolls_in};
use super::{Exit, Position, ROLLS, Roll, Rules, Seat, StepSet, Track};
use crate::simd::{self, dispatch_narrow};

/// The steps that a side's legal moves would land on if it threw next.
#[derive(Clone, Copy)]
pub struct Landings<'a, S> {
    pub(super) simd: S,
    pub(super) rules: &'a Rules,
    pub(super) position: &'a Position,
    pub(super) seat: Seat,
    pub(super) track: &'a Track,
    /// Where moves are plain shifts, the steps that they may leave and those that they may end on.
    in_play: StepSet,
    open: StepSet,
    /// Otherwise, the landings of as many rows as these rules have. A step past home stands for home.
    table: Option<&'a Rows<StepSet>>,
}

/// Room that [`Landings`] may need. Kept in them, it would be copied.
#[derive(Default)]
pub struct LandingsRoom(Option<Rows<StepSet>>);

impl Rules {
    /// The game must not be over.
    #[inline(always)]
    pub(crate) fn landings<'a, S: Simd, const GENERAL: bool>(
        &'a self,
        simd: S,
        position: &'a Position,
        seat: Seat,
        room: &'a mut LandingsRoom,
    ) -> Landings<'a, S> {
        let track = self.track_at::<GENERAL>(position, seat);
        let all = self.situation::<GENERAL>(track, position, seat, Roll::thrown(0));
        let mut table = None;
        if self.has_named() || GENERAL && (self.has_irregular_moves || self.setup.must_capture) {
            let rows = room.0.insert(Rows::default());
            self.general_landings(track, position, seat, &mut rows[..self.roll_rows()]);
            table = Some(&*rows);
        }
        Landings {
            simd,
            rules: self,
            position,
            seat,
            track,
            in_play: all.in_play,
            open: !all.closed,
            table,
        }
    }

    /// The [`Rows`] that these rules need.
    #[inline(always)]
    pub(super) fn roll_rows(&self) -> usize {
        usize::from(self.longest_roll).div_ceil(4).clamp(1, ROLLS / 4)
    }

    #[inline(never)]
    fn general_landings(
        &self,
        track: &Track,
        position: &Position,
        seat: Seat,
        rows: &mut [[StepSet; 4]],
    ) {
        let side = &position.sides[seat];
        let bouncing =
            || track.bounces[..=self.longest_roll.into()].iter().copied().collect::<StepSet>();
        let may_bounce = track.exit == Exit::Bounce && !(side.in_play() & bouncing()).is_empty();
        if self.powers.are_apart || may_bounce {
            let position = position.with_mover(seat);
            for (row, sets) in rows.iter_mut().enumerate() {
                *sets = rolls_in(row).map(|roll| self.tried_landings(&position, roll));
            }
            return;
        }
        dispatch_narrow!(simd::level(), simd => {
            let all = self.situation::<true>(track, position, seat, Roll::thrown(0));
            let obstacles = Quad::each(simd, self.obstacles(track, &all));
            let none = Quad::each(simd, StepSet::EMPTY);
            for (row, sets) in rows.iter_mut().enumerate().take(ROLLS / 4) {
                let mut at = Situation {
                    distance: distances(simd, row),
                    longest: self.longest_roll.min(4 * row as u8 + 4),
                    occupied: none.fixed(all.occupied),
                    in_play: none.fixed(all.in_play),
                    enemies: none.fixed(all.enemies),
                    sheltered: none.fixed(all.sheltered),
                    closed: none.fixed(all.closed),
                    sources: Quad::new(simd, track.source_rows[row]),
                    launches: none,
                };
                if (self.has_named() || self.setup.enter_step.is_some()) && side.waiting > 0 {
                    at.launches = Quad::new(simd, rolls_in(row).map(|roll| self.launches::<true>(track, side, roll)));
                }
                let mut moves = self.irregular_moves(track, &at, obstacles, none, false);
                moves.backward = moves.backward & Quad::with_rolls(simd, row, self.backward_rolls);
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

impl<S: Simd> Landings<'_, S> {
    /// Those of a row of rolls.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Quad<S> {
        let Self { simd, track, in_play, open, .. } = *self;
        if let Some(table) = self.table {
            return Quad::new(simd, table[row]);
        }
        let movers = Quad::new(simd, track.source_rows[row]) & Quad::each(simd, in_play);
        movers.ahead_by(distances(simd, row)) & Quad::each(simd, open)
    }

    /// Those of one roll.
    #[inline(always)]
    pub(super) fn of(&self, roll: Roll) -> StepSet {
        match self.table {
            Some(table) => table.as_flattened()[roll.index().wrapping_sub(1) % ROLLS],
            None => {
                (self.in_play & self.track.sources[roll.index()]).ahead(roll.value()) & self.open
            }
        }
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
            "pass=true",
            "exit=bounce",
            "blocked=slide",
            "backward=always",
            "backward=when-stuck",
            "backward=to-capture+backward_rolls=1,3",
            "overtake=false",
            "enter_step=6",
            "must_capture=true",
            "guard=true",
            "stack=rosettes",
            "dice=d15",
            "launch_order=true",
            "behind.dice=d6",
        ];
        let mut compared = 0;
        for (base, [first, second]) in
            bases.iter().cartesian_product(twists.iter().array_combinations())
        {
            let Ok(variant) = Variant::load(&format!("{base}+{first}+{second}")) else { continue };
            let rules = variant.rules();
            let mut game = Stepper::new(&variant, compared);
            for number in 0..80 {
                let Some(seat) = game.advance() else { break };
                let position = game.position();
                let by_roll = dispatch_narrow!(simd::level(), simd => {
                    let room = &mut LandingsRoom::default();
                    let landings = rules.landings::<_, true>(simd, position, seat, room);
                    let by_roll: [_; ROLLS] = std::array::from_fn(|roll| landings.of(Roll::thrown(roll as u8)));
                    assert_eq!(landings.row(0).sets(), by_roll[1..5]);
                    by_roll
                });
                let home = rules.tracks[seat].home;
                for roll in rules.playable_rolls().into_iter().map(Roll::thrown) {
                    let found: StepSet =
                        by_roll[roll.index()].iter().map(|step| step.min(home)).collect();
                    let context =
                        || format!("{} {} {roll:?}", variant.label(), rules.notation(position));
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
