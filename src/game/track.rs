//! One seat's route, compiled into masks over its own steps.

use super::mask::{self, below, bit, has};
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
    places: [Place; 64],
}

/// All that a move needs to know of a step, in one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Place {
    /// The step's own bit, if it is on the board.
    pub at: u64,
    /// This seat's steps on the same square, itself included. Empty when waiting or home.
    pub same: u64,
    /// The opponent's steps on the same square.
    pub cross: u64,
    /// The rosettes up to and including this step.
    rosettes_so_far: u8,
    pub is_rosette: bool,
    pub is_home: bool,
    pub gives_extra_roll: bool,
}

impl Place {
    /// Whether a move from here passes over a rosette, given that it does not end on one.
    #[inline(always)]
    pub fn skips_to(&self, end: &Self, is_forward: bool) -> bool {
        self.rosettes_so_far - u8::from(self.is_rosette & !is_forward) != end.rosettes_so_far
    }
}

impl Track {
    pub fn new(setup: &Setup, seat: Seat) -> Self {
        let (route, other) = (&setup.routes[seat], &setup.routes[seat.other()]);
        let (home, pieces) = (route.length() + 1, setup.pieces[seat]);
        let on = |squares: &Squares| steps_where(route, |square| squares.contains(&square));
        let (rosettes, extra_roll) =
            (steps_where(route, |square| setup.board.is_rosette(square)), on(&setup.extra_roll));
        let place = |step: u8| {
            let [same, cross] =
                [route, other].map(|there| steps_where(there, |square| route.square(step) == Some(square)));
            Place {
                at: same & bit(step),
                same,
                cross,
                rosettes_so_far: (rosettes & (below(step) | bit(step))).count_ones() as u8,
                is_rosette: has(rosettes, step),
                is_home: step == home,
                gives_extra_roll: has(extra_roll, step),
            }
        };
        let mut track = Self {
            home,
            pieces,
            to_win: setup.house.to_win.map_or(pieces, |needed| needed.min(pieces)),
            board: below(home) & !1,
            rosettes,
            safe: on(&setup.safe),
            extra_roll,
            stack: on(&setup.house.stack),
            contested: mask::of((1..home).filter(|&step| place(step).cross != 0)),
            sources: [0; ROLLS],
            bounces: [0; ROLLS],
            launches: [0; ROLLS],
            launched: [0; ROLLS],
            places: std::array::from_fn(|step| place(step as u8)),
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

    #[inline(always)]
    pub fn place(&self, step: u8) -> &Place {
        &self.places[usize::from(step & 63)]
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
