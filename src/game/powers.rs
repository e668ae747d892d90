//! Named pieces that differ in more than their launch: how they enter, and what they may capture.

use super::generator::Situation;
use super::{
    Backward, Choice, Choices, NamedPiece, Position, Roll, Rules, Seat, Setup, Side, StackMoves,
    Step, StepSet, Track,
};
use crate::bits;

/// Sets of named pieces, with a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Powers {
    immune: u64,
    harmless: u64,
    decisive: u64,
    /// Those with no launch roll.
    plain: u64,
    /// Whether each piece's moves have to be found apart from the others'.
    pub are_apart: bool,
}

impl Powers {
    pub fn of(setup: &Setup) -> Self {
        let with = |has: fn(&NamedPiece) -> bool| {
            bits::of(
                (0..).zip(&setup.piece).filter(|(_, piece)| has(piece)).map(|(number, _)| number),
            )
        };
        let harmless = with(|piece| piece.harmless);
        let plain = with(|piece| piece.enter_roll.is_none());
        let has_named_stacks = !setup.piece.is_empty() && setup.stack_moves == StackMoves::Together;
        Self {
            immune: with(|piece| piece.immune),
            harmless,
            decisive: with(|piece| piece.decisive),
            plain,
            are_apart: harmless | plain != 0 || has_named_stacks,
        }
    }
}

/// The steps of some named pieces.
#[inline(always)]
fn steps_of(side: &Side, pieces: u64) -> StepSet {
    bits::members(pieces).map(|piece| side.step_of(piece)).collect()
}

impl Rules {
    #[inline(always)]
    pub(super) fn has_immune(&self) -> bool {
        self.powers.immune != 0
    }

    /// The steps on the board of a side's immune pieces.
    #[inline(always)]
    pub(super) fn immune(&self, position: &Position, seat: Seat) -> StepSet {
        steps_of(&position.sides[seat], self.powers.immune) & position.sides[seat].occupied
    }

    #[inline(always)]
    pub(super) fn is_decisive(&self, piece: Option<u8>) -> bool {
        piece.is_some_and(|piece| bits::has(self.powers.decisive, piece))
    }

    #[inline(always)]
    pub(super) fn has_won(&self, side: &Side, seat: Seat) -> bool {
        let track = &self.tracks[seat];
        side.home >= track.to_win || steps_of(side, self.powers.decisive).contains(track.home)
    }

    /// The moves of one piece after another. `all` is the situation of them all together.
    #[inline(never)]
    pub(super) fn moves_apart(
        &self,
        track: &Track,
        side: &Side,
        roll: Roll,
        all: &Situation<StepSet>,
    ) -> Choices {
        let obstacles = self.obstacles(track, all);
        let together = self.setup.stack_moves == StackMoves::Together;
        let mut choices = Choices::default();
        for piece in 0..track.pieces {
            let step = side.step_of(piece);
            let is_waiting = step == Step::WAITING;
            let goes_with_first = if is_waiting { self.setup.launch_order } else { together };
            if step == track.home || goes_with_first && side.piece_at(step) != piece {
                continue;
            }
            let is_plain = bits::has(self.powers.plain, piece);
            let is_harmless = match together && !is_waiting {
                true => steps_of(side, self.powers.harmless).contains(step),
                false => bits::has(self.powers.harmless, piece),
            };
            let launches = match is_plain {
                true => track.entries[roll.index()],
                false => track.launches[roll.index()].when(track.launched[roll.index()] == piece),
            };
            let at = Situation {
                occupied: StepSet::of(step).when(!is_waiting),
                in_play: StepSet::of(step).when(!is_waiting || is_plain),
                closed: all.closed | all.enemies.when(is_harmless),
                launches: launches.when(is_waiting),
                ..*all
            };
            let moves = self.irregular_moves(
                track,
                &at,
                obstacles,
                track.legal_bounces(&at, obstacles),
                is_plain,
            );
            choices.ahead |= u64::from(!moves.forward.is_empty()) << (Choice::NAMED + piece)
                | moves.launches.bits();
            choices.behind |= u64::from(!moves.backward.is_empty()) << (Choice::NAMED + piece);
        }
        if self.setup.backward == Backward::WhenStuck && choices.ahead != 0 {
            choices.behind = 0;
        }
        choices
    }
}
