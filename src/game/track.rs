//! One seat's route, compiled into masks over its own steps.

use super::mask::{self, below, bit};
use super::{Exit, ROLLS, Route, Seat, Setup, Square, Squares};

/// Two seats whose tracks are equal play the same game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    /// The step after the last square.
    pub home: u8,
    pub pieces: u8,
    pub to_win: u8,
    /// Steps 1 to the last square.
    pub board: u64,
    pub rosettes: u64,
    pub safe: u64,
    pub extra_roll: u64,
    pub stack: u64,
    /// Steps whose square the opponent's route visits too.
    pub contested: u64,
    /// By roll, the steps it can move forward from without bouncing. Step 0 is set if it enters an identical piece.
    pub sources: [u64; ROLLS],
    /// By roll, the steps from which it bounces off home and stays on the board.
    pub bounces: [u64; ROLLS],
    /// By roll, the steps where it launches a named piece.
    pub launches: [u64; ROLLS],
    /// By roll, which named piece that is.
    pub launched: [u8; ROLLS],
    same: [u64; 64],
    cross: [u64; 64],
}

impl Track {
    pub fn new(setup: &Setup, seat: Seat) -> Self {
        let (route, other) = (&setup.routes[seat], &setup.routes[seat.other()]);
        let (home, pieces) = (route.length() + 1, setup.pieces[seat]);
        let on = |squares: &Squares| steps_where(route, |square| squares.contains(&square));
        let sharing = |route_there: &Route| -> [u64; 64] {
            std::array::from_fn(|step| steps_where(route_there, |square| route.square(step as u8) == Some(square)))
        };
        let cross = sharing(other);
        let mut track = Self {
            home,
            pieces,
            to_win: setup.house.to_win.map_or(pieces, |needed| needed.min(pieces)),
            board: below(home) & !1,
            rosettes: steps_where(route, |square| setup.board.is_rosette(square)),
            safe: on(&setup.safe),
            extra_roll: on(&setup.extra_roll),
            stack: on(&setup.house.stack),
            contested: mask::of((1..home).filter(|&step| cross[usize::from(step)] != 0)),
            sources: [0; ROLLS],
            bounces: [0; ROLLS],
            launches: [0; ROLLS],
            launched: [0; ROLLS],
            same: sharing(route),
            cross,
        };
        (1..ROLLS as u8).for_each(|roll| track.add_roll(setup, roll));
        track
    }

    fn add_roll(&mut self, setup: &Setup, roll: u8) {
        let (home, index) = (self.home, usize::from(roll));
        let may_enter = setup.house.enter_rolls.as_ref().is_none_or(|rolls| rolls.contains(&roll));
        for from in u8::from(!(may_enter && setup.named.is_empty()))..home {
            if from + roll <= home || setup.exit == Exit::Overshoot {
                self.sources[index] |= bit(from);
            } else if setup.exit == Exit::Bounce && from + roll < 2 * home {
                self.bounces[index] |= bit(from);
            }
        }
        let mut named = (0..self.pieces).zip(&setup.named);
        if let Some((number, piece)) = named.find(|(_, piece)| may_enter && piece.enter_roll == roll) {
            self.launches[index] = mask::of(piece.enter_steps.iter().copied()) & self.board;
            self.launched[index] = number;
        }
    }

    /// This seat's steps on the square of `step`, itself included. Empty when waiting or home.
    #[inline(always)]
    pub fn same(&self, step: u8) -> u64 {
        self.same[usize::from(step & 63)]
    }

    /// The opponent's steps on the square of this seat's `step`.
    #[inline(always)]
    pub fn cross(&self, step: u8) -> u64 {
        self.cross[usize::from(step & 63)]
    }

    /// Steps where a piece cannot be captured: safe or private squares, and home.
    #[inline(always)]
    pub fn sheltered(&self) -> u64 {
        self.safe | !self.contested
    }
}

fn steps_where(route: &Route, wanted: impl Fn(Square) -> bool) -> u64 {
    mask::of(route.steps().filter(|&(_, square)| wanted(square)).map(|(step, _)| step))
}
