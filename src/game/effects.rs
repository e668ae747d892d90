//! Playing a choice, and reporting what came of it.

use std::hint::select_unpredictable;

use super::{Action, Choice, Move, Position, Roll, Rules, Seat, Side, StepSet, Track, Turn};

/// What a move did to the opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// The pieces captured.
    pub captures: u8,
    /// The opponent's steps on the square where they stood. [`Side::lose`] takes these.
    pub victims: StepSet,
}

/// One piece's change of place during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// The piece's owner, along whose route the steps count.
    pub seat: Seat,
    /// Which named piece it is, counting from 0 in the file's order.
    pub piece: Option<u8>,
    /// The step that it leaves.
    pub from: u8,
    /// The step that it reaches.
    pub to: u8,
}

impl Rules {
    /// The position after any legal choice but the gamble.
    #[inline(always)]
    pub(crate) fn after(&self, position: &Position, roll: Roll, choice: Choice) -> Position {
        let mut next = *position;
        self.play(&mut next, roll, choice);
        next
    }

    /// Plays any legal choice but the gamble.
    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, roll: Roll, choice: Choice) -> Effects {
        debug_assert!(choice != Choice::GAMBLE, "a gamble leads to a roll, not a position");
        let seat = position.mover;
        if choice == Choice::PASS && !self.has_aftermath {
            position.mover =
                select_unpredictable(self.repeat_rolls.contains(roll), seat, seat.other());
            Effects::default()
        } else if self.is_general {
            self.general_move(position, roll, choice)
        } else {
            self.make_move::<false>(position, roll, choice)
        }
    }

    #[inline(never)]
    fn general_move(&self, position: &mut Position, roll: Roll, choice: Choice) -> Effects {
        if self.has_aftermath {
            return self.play_with_aftermath(position, roll, choice);
        }
        self.make_move::<true>(position, roll, choice)
    }

    #[inline(always)]
    fn make_move<const GENERAL: bool>(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
    ) -> Effects {
        let seat = position.mover;
        let played = self.landing::<GENERAL>(position, roll, choice);
        let track = &self.tracks[seat];
        let (side, enemy) = position.sides.split_mut(seat);
        let captures = if GENERAL && self.has_stacks {
            move_among_stacks(track, side, enemy, &played)
        } else {
            move_single(track, side, enemy, &played)
        };
        side.waiting -= u8::from(played.from == 0);
        side.home += u8::from(played.exits);
        if let Some(piece) = played.piece {
            side.set_step(piece, played.end());
        }
        position.over = side.home == track.to_win;
        if self.setup.betting.is_some() {
            let gain = played.counters as i16;
            position.purses[seat] = position.purses[seat].wrapping_add_signed(gain);
            position.pot = position.pot.wrapping_add_signed(-gain);
        }
        position.mover =
            select_unpredictable(played.extra_roll | position.over, seat, seat.other());
        debug_assert!(self.is_consistent(position));
        Effects { captures, victims: track.place(played.end()).enemy_steps.when(played.captures) }
    }
}

/// Moves a piece where a square holds only one, without a branch. Returns the pieces captured.
#[inline(always)]
fn move_single(track: &Track, side: &mut Side, enemy: &mut Side, played: &Move) -> u8 {
    let from = track.place(played.start());
    let to = track.place(played.end());
    side.occupied ^= from.step ^ to.step;
    side.friends ^= from.own_steps ^ to.own_steps;
    side.enemies &= !to.own_steps;
    enemy.occupied &= !to.enemy_steps;
    enemy.friends &= !to.enemy_steps;
    enemy.enemies ^= from.enemy_steps ^ to.enemy_steps;
    enemy.waiting += u8::from(played.captures);
    if played.piece.is_some() && played.captures {
        enemy.forget_names(to.enemy_steps);
    }
    played.captures.into()
}

/// As [`move_single`], where a square may hold several pieces.
#[inline(always)]
fn move_among_stacks(track: &Track, side: &mut Side, enemy: &mut Side, played: &Move) -> u8 {
    let from = track.place(played.start());
    let to = track.place(played.end());
    if played.from != 0 {
        side.lift(played.start());
    }
    let is_emptied = (side.occupied & from.own_steps).is_empty();
    if !played.exits {
        side.put(played.end());
    }
    side.friends = side.friends & !from.own_steps.when(is_emptied) | to.own_steps;
    side.enemies &= !to.own_steps;
    enemy.enemies = enemy.enemies & !from.enemy_steps.when(is_emptied) | to.enemy_steps;
    enemy.lose(to.enemy_steps)
}

impl Turn<'_> {
    /// Every piece that a choice moves, in order: the mover's, any that it captures, and the
    /// mover's again if its square sends it on.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel+pieces=1")?;
    /// let rules = variant.rules();
    /// let position = rules.parse_position("3/5/L")?;
    /// let turn = rules.turn(&position, rules.roll(2)?).expect("the game goes on");
    /// let shifts = turn.shifts(turn.choices().first());
    /// assert_eq!((shifts[1].seat, shifts[1].from, shifts[1].to), (urlab::Seat::Dark, 5, 0));
    /// # Ok::<(), urlab::Error>(())
    /// ```
    ///
    /// # Panics
    /// If it is not one of this turn's choices.
    pub fn shifts(&self, choice: Choice) -> Vec<Shift> {
        let mut shifts = Vec::new();
        if let Action::Move(_) = self.action(choice) {
            let mut position = *self.position;
            self.rules.move_with_aftermath(&mut position, self.roll, choice, Some(&mut shifts));
        }
        shifts
    }
}
