//! What a choice does, and doing it.

use std::hint::select_unpredictable;

use super::mask::{self, has};
use super::{Choice, Exit, Position, Roll, Rules, Side, Track};

/// What a [`Choice`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Moves a piece.
    Move(Move),
    /// Throws the gamble die instead of moving.
    Gamble,
    /// Moves nothing, by choice or for want of a move.
    Pass,
}

/// One piece's move. Steps count along the mover's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The step that the piece leaves; 0 when it enters.
    pub from: u8,
    /// The step where it ends.
    pub to: u8,
    /// Which named piece it is, counting from 0 in the file's order.
    pub piece: Option<u8>,
    /// It sends an enemy back to waiting.
    pub captures: bool,
    /// It lands on a rosette.
    pub rosette: bool,
    /// The mover rolls again.
    pub extra_roll: bool,
    /// It bears the piece off.
    pub exits: bool,
    /// It ends where the piece cannot be captured: a safe square, one off the opponent's route, or home.
    pub safe: bool,
    /// It leaves a safe square that both routes visit.
    pub leaves_safe: bool,
    /// Counters that the mover gains, or pays if negative. A winning move gains the pot.
    pub counters: i32,
}

impl Rules {
    #[inline(always)]
    pub(crate) fn action(&self, position: &Position, roll: Roll, choice: Choice) -> Action {
        match self.has_house {
            true => self.action_with::<true>(position, roll, choice),
            false => self.action_with::<false>(position, roll, choice),
        }
    }

    /// For a hot loop, which tests `has_house` once outside.
    #[inline(always)]
    pub(crate) fn action_with<const HOUSE: bool>(&self, position: &Position, roll: Roll, choice: Choice) -> Action {
        match choice {
            Choice::GAMBLE => Action::Gamble,
            Choice::PASS => Action::Pass,
            _ => Action::Move(self.describe::<HOUSE>(position, roll, choice)),
        }
    }

    /// The position after a move or a pass.
    #[inline(always)]
    pub(crate) fn after(&self, position: &Position, roll: Roll, choice: Choice) -> Position {
        let mut next = *position;
        self.play(&mut next, roll, choice);
        next
    }

    /// Plays a legal move or a pass, and returns how many pieces it captured.
    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, roll: Roll, choice: Choice) -> u8 {
        debug_assert!(choice != Choice::GAMBLE, "a gamble leads to a roll, not a position");
        let seat = position.mover;
        if choice == Choice::PASS {
            position.mover = select_unpredictable(has(self.repeat_rolls, roll.value()), seat, seat.other());
            return 0;
        }
        if self.has_house {
            self.house_move(position, roll, choice)
        } else {
            self.make_move::<false>(position, roll, choice)
        }
    }

    #[inline(never)]
    fn house_move(&self, position: &mut Position, roll: Roll, choice: Choice) -> u8 {
        self.make_move::<true>(position, roll, choice)
    }

    #[inline(always)]
    fn make_move<const HOUSE: bool>(&self, position: &mut Position, roll: Roll, choice: Choice) -> u8 {
        let (seat, played) = (position.mover, self.describe::<HOUSE>(position, roll, choice));
        let (track, (side, enemy)) = (&self.tracks[seat], position.sides.split_mut(seat));
        let captured = if HOUSE && self.stacking {
            shift_pile(track, side, enemy, &played)
        } else {
            shift(track, side, enemy, &played)
        };
        enemy.waiting += captured;
        side.waiting -= u8::from(played.from == 0);
        side.home += u8::from(played.exits);
        if let Some(piece) = played.piece {
            side.set_step(piece, played.to);
            if played.captures {
                enemy.named = enemy.named.map(|step| step * u8::from(!has(track.place(played.to).cross, step)));
            }
        }
        position.over = side.home == track.to_win;
        if self.setup.betting.is_some() {
            let gain = played.counters as i16;
            position.purses[seat] = position.purses[seat].wrapping_add_signed(gain);
            position.pot = position.pot.wrapping_add_signed(-gain);
        }
        position.mover = select_unpredictable(played.extra_roll | position.over, seat, seat.other());
        debug_assert!(self.is_consistent(position));
        captured
    }

    #[inline(always)]
    fn describe<const HOUSE: bool>(&self, position: &Position, roll: Roll, choice: Choice) -> Move {
        let (track, side) = (&self.tracks[position.mover], &position.sides[position.mover]);
        let (slot, steps) = (choice.0 % Choice::BEHIND, roll.value());
        let launched = track.launched[usize::from(steps)];
        let ahead = |from: u8| {
            let reached = if HOUSE && self.irregular {
                self.irregular_end(track, side, from, steps, choice)
            } else {
                from + steps
            };
            reached.min(track.home)
        };
        let (from, to, piece) = if !self.has_named() {
            (slot, ahead(slot), None)
        } else if HOUSE && self.by_piece {
            let piece = slot.checked_sub(Choice::NAMED).unwrap_or(launched);
            let from = side.named[usize::from(piece & 7)];
            (from, if slot < Choice::NAMED { slot } else { ahead(from) }, Some(piece))
        } else {
            let moves = has(side.at, slot);
            let piece = select_unpredictable(moves, side.piece_at(slot), launched);
            (select_unpredictable(moves, slot, 0), select_unpredictable(moves, ahead(slot), slot), Some(piece))
        };
        let (start, end, captures) = (track.place(from), track.place(to), has(side.foe, to));
        let mut played = Move {
            from,
            to,
            piece,
            captures,
            rosette: end.is_rosette,
            extra_roll: end.gives_extra_roll | captures & self.setup.capture_extra_roll | has(self.repeat_rolls, steps),
            exits: end.is_home,
            safe: has(track.sheltered(), to),
            leaves_safe: has(track.safe & track.contested, from),
            counters: 0,
        };
        if let Some(betting) = &self.setup.betting {
            let (land, skip) = self.stakes[usize::from(piece.unwrap_or(0) & 7)];
            let (pot, purse) = (i32::from(position.pot), i32::from(position.purses[position.mover]));
            let skips = start.skips_to(end, !HOUSE || to > from) & (from != 0) & (betting.skip_on_exit | !end.is_home);
            // Masks rather than conditions, which the compiler would turn into branches.
            let paid = purse.min(skip.into()) & -i32::from(skips & !end.is_rosette);
            let taken = pot.min(land.into()) & -i32::from(end.is_rosette);
            played.counters = if end.is_home & (side.home + 1 == track.to_win) { pot } else { taken - paid };
        }
        played
    }

    #[inline(always)]
    fn irregular_end(&self, track: &Track, side: &Side, from: u8, steps: u8, choice: Choice) -> u8 {
        let ahead = from + steps;
        let forward = if self.setup.exit == Exit::Bounce && ahead > track.home {
            (2 * track.home).wrapping_sub(ahead)
        } else {
            // A legal move ends on an enemy's safe square only if it slides.
            ahead + u8::from(has(side.foe & track.safe, ahead))
        };
        select_unpredictable(choice.0 >= Choice::BEHIND, from.wrapping_sub(steps), forward)
    }
}

/// Moves a piece's masks where a square holds one piece, without a branch. Returns the pieces captured.
#[inline(always)]
fn shift(track: &Track, side: &mut Side, enemy: &mut Side, played: &Move) -> u8 {
    let (from, to) = (track.place(played.from), track.place(played.to));
    side.at ^= from.at ^ to.at;
    side.own ^= from.same ^ to.same;
    side.foe &= !to.same;
    enemy.at &= !to.cross;
    enemy.own &= !to.cross;
    enemy.foe ^= from.cross ^ to.cross;
    played.captures.into()
}

/// As [`shift`], where a square may hold several pieces.
#[inline(always)]
fn shift_pile(track: &Track, side: &mut Side, enemy: &mut Side, played: &Move) -> u8 {
    let (from, to) = (track.place(played.from), track.place(played.to));
    if played.from != 0 {
        side.lift(played.from);
    }
    let emptied = u64::from(side.at & from.same == 0);
    if !played.exits {
        side.put(played.to);
    }
    side.own = side.own & !(from.same * emptied) | to.same;
    enemy.foe = enemy.foe & !(from.cross * emptied) | to.cross;
    let mut captured = 0;
    for step in mask::steps(enemy.at & to.cross) {
        while has(enemy.at, step) {
            enemy.lift(step);
            captured += 1;
        }
    }
    side.foe &= !to.same;
    enemy.own &= !to.cross;
    captured
}
