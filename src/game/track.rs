//! One seat's rules, compiled into sets of its own steps.

use super::quad::{Rows, by_row};
use super::{
    Cup, Effect, Exit, IfTaken, ROLLS, Route, Seat, Setup, Square, Squares, StackMoves, Step,
    StepSet,
};

/// Two seats whose tracks are equal have the same moves, though they may start differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub(super) home: Step,
    pub(super) pieces: u8,
    pub(super) to_win: u8,
    pub(super) board: StepSet,
    pub(super) rosettes: StepSet,
    pub(super) safe: StepSet,
    pub(super) extra_roll: StepSet,
    pub(super) stack: StepSet,
    /// The steps where a piece may land on a friend. A stack that moves as one can stand on others too.
    pub(super) joins: StepSet,
    pub(super) contested: StepSet,
    /// Each contested square has the same one step on both routes.
    pub(super) is_in_step: bool,
    pub(super) capture_extra_roll: bool,
    pub(super) exit: Exit,
    pub(super) cup: Cup,
    pub(super) rerolls: u8,
    pub(super) most_rerolls: u8,
    /// The steps that no move passes over.
    pub(super) stops: StepSet,
    /// The steps that a piece may leave backward.
    pub(super) retreats: StepSet,
    /// The steps that cost a turn.
    pub(super) misses: StepSet,
    /// The steps that send a piece on, to their place's `target`.
    pub(super) sends: StepSet,
    /// Those of them where it stays if the target is held.
    pub(super) stays: StepSet,
    /// Those of them where the mover may let it stay.
    pub(super) optional: StepSet,
    /// By roll, the steps that it moves a piece forward from without bouncing. Waiting is among
    /// them if it enters an identical piece at the step equal to the roll.
    pub(super) sources: [StepSet; ROLLS],
    pub(super) source_rows: Rows<StepSet>,
    /// By roll, the steps from which it bounces off home and stays on the board.
    pub(super) bounces: [StepSet; ROLLS],
    /// By roll, the steps where it launches a named piece, or else the `enter_step` if it enters.
    pub(super) launches: [StepSet; ROLLS],
    /// By roll, the `enter_step` if it enters a piece that has no launch roll.
    pub(super) entries: [StepSet; ROLLS],
    /// By roll, which named piece that is.
    pub(super) launched: [u8; ROLLS],
    places: [Place; 64],
}

/// All that a move needs to know of a step, within one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Place {
    /// The step itself, if it is on the board.
    pub step: StepSet,
    /// This seat's steps on the same square, itself included. Empty when waiting or home.
    pub own_steps: StepSet,
    /// The opponent's steps on the same square.
    pub enemy_steps: StepSet,
    pub is_rosette: bool,
    pub is_home: bool,
    pub gives_extra_roll: bool,
    /// Where a piece that lands here is sent. It is the step itself unless the square has `go`.
    pub target: Step,
}

impl Track {
    /// `setup` must already be [this seat's](Setup::for_seat).
    pub(super) fn new(setup: &Setup, seat: Seat) -> Self {
        let route = setup.route_of(seat);
        let home = Step::new(route.length() + 1);
        let pieces = setup.pieces_of(seat);
        let on = |squares: &Squares| steps_where(route, |square| squares.contains(&square));
        let rosettes = steps_where(route, |square| setup.board.is_rosette(square));
        let extra_roll = on(&setup.extra_roll);
        let with_effect = |is_meant: fn(&Effect) -> bool| {
            steps_where(route, |square| setup.effect_at(square).is_some_and(is_meant))
        };
        let places: [Place; 64] = std::array::from_fn(|number| {
            let step = Step::new(number as u8);
            let is_here = |square: Square| route.square(step.get()) == Some(square);
            let own_steps = steps_where(route, is_here);
            let go = route.square(step.get()).and_then(|square| setup.effect_at(square)?.go);
            Place {
                target: go.map_or(step, |go| Step::new(go.target(step.get(), home.get()))),
                step: own_steps & StepSet::of(step),
                own_steps,
                enemy_steps: steps_where(setup.route_of(seat.other()), is_here),
                is_rosette: rosettes.contains(step),
                is_home: step == home,
                gives_extra_roll: extra_roll.contains(step),
            }
        });
        let mut track = Self {
            home,
            pieces,
            to_win: setup.to_win.map_or(pieces, |needed| needed.min(pieces)),
            board: StepSet::between(Step::WAITING, home),
            rosettes,
            safe: on(&setup.safe),
            extra_roll,
            stack: match setup.stack_moves {
                StackMoves::Singly => on(&setup.stack),
                StackMoves::Together => StepSet::between(Step::WAITING, home),
            },
            joins: on(&setup.stack),
            contested: places
                .iter()
                .map(|place| place.step.when(!place.enemy_steps.is_empty()))
                .collect(),
            is_in_step: places
                .iter()
                .all(|place| place.enemy_steps.is_empty() || place.enemy_steps == place.step),
            capture_extra_roll: setup.capture_extra_roll,
            exit: setup.exit,
            cup: Cup::new(&setup.dice),
            rerolls: setup.rerolls,
            most_rerolls: setup.most_rerolls_of(seat),
            optional: with_effect(|effect| effect.optional),
            entries: [StepSet::EMPTY; ROLLS],
            stops: with_effect(|effect| effect.stop),
            retreats: !with_effect(|effect| effect.leave_rolls.is_some()),
            misses: with_effect(|effect| effect.miss_turn),
            sends: with_effect(|effect| effect.go.is_some()),
            stays: with_effect(|effect| effect.if_taken == IfTaken::Stay),
            sources: [StepSet::EMPTY; ROLLS],
            bounces: [StepSet::EMPTY; ROLLS],
            source_rows: Rows::default(),
            launches: [StepSet::EMPTY; ROLLS],
            launched: [0; ROLLS],
            places,
        };
        (1..ROLLS as u8).for_each(|roll| track.add_roll(setup, route, roll));
        track.source_rows = by_row(|roll| track.sources[roll.index()]);
        track
    }

    fn add_roll(&mut self, setup: &Setup, route: &Route, roll: u8) {
        let index = usize::from(roll);
        let may_enter = setup.enter_rolls.as_ref().is_none_or(|rolls| rolls.contains(&roll));
        let enters = may_enter && setup.has_plain_entry();
        let waiting = StepSet::of(Step::WAITING).when(enters && setup.enter_step.is_none());
        if let Some(step) = setup.enter_step.filter(|_| enters) {
            self.entries[index] = StepSet::of(Step::new(step)) & self.board;
            self.launches[index] = self.entries[index].when(setup.piece.is_empty());
        }
        let may_leave = |square: Square| {
            let rolls = setup.effect_at(square).and_then(|effect| effect.leave_rolls.as_ref());
            rolls.is_none_or(|rolls| rolls.contains(&roll))
        };
        for from in (waiting | steps_where(route, may_leave)).iter() {
            let reached = from.ahead(roll);
            if reached <= self.home || setup.exit == Exit::Overshoot {
                self.sources[index] |= StepSet::of(from);
            } else if setup.exit == Exit::Bounce && reached.get() < 2 * self.home.get() {
                self.bounces[index] |= StepSet::of(from);
            }
        }
        let mut named = (0..self.pieces).zip(&setup.piece);
        if let Some((number, piece)) =
            named.find(|(_, piece)| may_enter && piece.enter_roll == Some(roll))
        {
            let steps: StepSet = piece.enter_steps.iter().copied().map(Step::new).collect();
            self.launches[index] = steps & self.board;
            self.launched[index] = number;
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, step: Step) -> &Place {
        &self.places[step.index() % 64]
    }

    /// The step after the last square.
    #[inline(always)]
    pub fn home(&self) -> Step {
        self.home
    }

    #[inline(always)]
    pub fn pieces(&self) -> u8 {
        self.pieces
    }

    /// The pieces home that win.
    #[inline(always)]
    pub fn to_win(&self) -> u8 {
        self.to_win
    }

    /// Every step but waiting and home.
    #[inline(always)]
    pub fn board(&self) -> StepSet {
        self.board
    }

    /// The steps whose square can hold several of this side's pieces.
    #[inline(always)]
    pub fn stack(&self) -> StepSet {
        self.stack
    }

    /// The steps whose square the opponent's route visits too.
    #[inline(always)]
    pub fn contested(&self) -> StepSet {
        self.contested
    }

    /// The contested steps where a piece can be captured.
    #[inline(always)]
    pub fn exposed(&self) -> StepSet {
        self.contested & !self.safe
    }

    /// The contested steps where a piece is safe, and so shuts the opponent out.
    #[inline(always)]
    pub fn strongholds(&self) -> StepSet {
        self.contested & self.safe
    }

    /// The steps on the same square as this one, itself included. Empty when waiting or home.
    #[inline(always)]
    pub fn same_square(&self, step: Step) -> StepSet {
        self.place(step).own_steps
    }
}

fn steps_where(route: &Route, is_wanted: impl Fn(Square) -> bool) -> StepSet {
    route
        .steps()
        .filter(|&(_, square)| is_wanted(square))
        .map(|(step, _)| Step::new(step))
        .collect()
}
