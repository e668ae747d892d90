//! A position whose pieces can be told apart, which the engine has no need for.

use crate::game::{Action, BySeat, Choice, Position, Rules, Seat, Throw, Turn};

#[derive(Clone, Debug)]
pub struct Moment {
    pub position: Position,
    /// The throw that comes next, unless the game is over.
    pub due: Throw,
    /// The step of each piece. A piece keeps its place in the list all game.
    pub steps: BySeat<Vec<u8>>,
    /// Throws of the main dice so far.
    pub rolls: BySeat<u32>,
}

impl Moment {
    pub fn start(rules: &Rules) -> Self {
        Self::at(rules, rules.start())
    }

    /// The start of a game from this position.
    pub fn at(rules: &Rules, position: Position) -> Self {
        Self {
            position,
            due: Throw::USUAL,
            steps: BySeat::from_fn(|seat| rules.steps(&position, seat)),
            rolls: BySeat([0; 2]),
        }
    }

    /// The pieces that could make a choice's move. There are several where like pieces wait or
    /// stand together.
    pub fn movers(&self, turn: &Turn<'_>, choice: Choice) -> Vec<usize> {
        let Action::Move(played) = turn.action(choice) else { return Vec::new() };
        let steps = &self.steps[turn.seat()];
        match played.piece {
            Some(_) => {
                let shifts =
                    turn.shifts(choice).into_iter().filter(|shift| shift.seat == turn.seat());
                crate::text::distinct(shifts.filter_map(|shift| shift.piece.map(usize::from)))
            }
            None => (0..steps.len()).filter(|&piece| steps[piece] == played.from).collect(),
        }
    }

    /// The piece that makes a choice's move: `wanted` if that one can, and otherwise the first that
    /// can.
    pub fn mover(&self, turn: &Turn<'_>, choice: Choice, wanted: Option<usize>) -> Option<usize> {
        let movers = self.movers(turn, choice);
        wanted.filter(|piece| movers.contains(piece)).or(movers.first().copied())
    }

    pub fn after(&self, turn: &Turn<'_>, choice: Choice, piece: Option<usize>) -> Self {
        let seat = turn.seat();
        let mut next = self.clone();
        next.position = turn.after(choice).unwrap_or(self.position);
        next.due = choice.next_throw(turn.roll());
        next.rolls[seat] += u32::from(turn.roll().is_thrown());
        for shift in turn.shifts(choice) {
            let steps = &mut next.steps[shift.seat];
            let chosen = piece.filter(|&piece| shift.seat == seat && steps[piece] == shift.from);
            let first_there = || steps.iter().position(|&step| step == shift.from);
            if let Some(piece) = shift.piece.map(usize::from).or(chosen).or_else(first_there) {
                steps[piece] = shift.to;
            }
        }
        next
    }

    pub fn total_rolls(&self) -> u32 {
        self.rolls[Seat::Light] + self.rolls[Seat::Dark]
    }
}
