//! Special squares in words, and the marks that stand for them on a drawn board.

use super::Variant;
use crate::game::{Backward, Effect, Go, IfTaken, MAX_EFFECTS, Square};
use crate::text::{counted, joined, listed};

const LETTERS: &[u8; MAX_EFFECTS] = b"abcdefghijklmnpqrstuvwxyz";

/// One `[[square]]` table, ready to show.
pub struct Marking {
    /// What stands for it where there is room for only one character.
    pub letter: char,
    pub name: Option<String>,
    /// A word or two for each thing that it does, such as `back 3`.
    pub labels: Vec<String>,
    /// What it does, in sentences about "here".
    pub words: String,
    pub squares: Vec<Square>,
}

impl Marking {
    pub(super) fn all(effects: &[Effect], backward: Backward) -> Vec<Self> {
        let marking = |(effect, &letter): (&Effect, &u8)| {
            let (labels, sentences): (Vec<_>, Vec<_>) =
                parts(effect, backward != Backward::Never).unzip();
            Self {
                letter: letter.into(),
                name: effect.name.clone(),
                labels,
                words: joined(sentences, " "),
                squares: effect.at.iter().copied().collect(),
            }
        };
        effects.iter().zip(LETTERS).map(marking).collect()
    }

    /// Its name and its labels.
    pub fn tags(&self) -> Vec<String> {
        self.name.iter().chain(&self.labels).cloned().collect()
    }
}

impl Variant {
    pub(crate) fn markings(&self) -> Vec<Marking> {
        Marking::all(&self.squares, self.rules.setup().backward)
    }

    /// Each square that sends a piece to another, with that other.
    #[cfg(feature = "reports")]
    pub(crate) fn rides(&self) -> Vec<[Square; 2]> {
        use crate::game::Seat;

        let of_seat = |seat: Seat| {
            let route = self.rules.route(seat);
            route.steps().filter_map(move |(step, square)| {
                Some([square, route.square(self.rules.sent_to(seat, step)?)?])
            })
        };
        crate::text::distinct(Seat::BOTH.into_iter().flat_map(of_seat).filter(|[a, b]| a != b))
    }

    pub(crate) fn marking_at(&self, square: Square) -> Option<Marking> {
        self.markings().into_iter().find(|marking| marking.squares.contains(&square))
    }

    /// Short words for all that a square does, beyond what its being a rosette says.
    #[cfg(feature = "reports")]
    pub(crate) fn tags(&self, square: Square) -> Vec<String> {
        use super::codec::Spread;
        use crate::game::Squares;

        let setup = self.rules.setup();
        let kinds =
            [(&setup.safe, "safe"), (&setup.extra_roll, "roll again"), (&setup.stack, "stack")];
        let is_special = |squares: &Squares| {
            squares.contains(&square) && Spread::of(squares, setup) == Spread::Others
        };
        let own = kinds
            .into_iter()
            .filter(|(squares, _)| is_special(squares))
            .map(|(_, word)| word.into());
        own.chain(self.marking_at(square).into_iter().flat_map(|marking| marking.labels)).collect()
    }

    /// What the letters mean, such as `a: back 3; b: stop`. `None` without special squares.
    pub(crate) fn legend(&self) -> Option<String> {
        let entry = |marking: Marking| format!("{}: {}", marking.letter, marking.tags().join(", "));
        Some(joined(self.markings().into_iter().map(entry), "; ")).filter(|text| !text.is_empty())
    }
}

/// A label and a sentence for each thing that an effect does.
fn parts(effect: &Effect, may_retreat: bool) -> impl Iterator<Item = (String, String)> {
    let go = effect.go.map(|go| {
        let (label, whither) = match go {
            Go::Waiting => ("restart".into(), "back to waiting".into()),
            Go::Home => ("home".into(), "home".into()),
            Go::Step(step) => (format!("to {step}"), format!("to step {step}")),
            Go::Back(by) => (format!("back {by}"), format!("back {}", counted(by, "step"))),
            Go::Forward(by) => (format!("ahead {by}"), format!("forward {}", counted(by, "step"))),
        };
        let stays = if effect.if_taken == IfTaken::Stay { ", unless a piece is there" } else { "" };
        match effect.optional {
            true => (
                format!("{label}?"),
                format!("A piece that lands here may go {whither}{stays}, or stay."),
            ),
            false => (label, format!("A piece that lands here is sent {whither}{stays}.")),
        }
    });
    let miss = ("miss turn".into(), "Whoever lands here misses the next turn.".into());
    let stop = ("stop".into(), "No move may pass over it.".into());
    let leave = effect.leave_rolls.as_ref().map(|rolls| {
        let back = if may_retreat { ", and none moves it back" } else { "" };
        let sentence =
            format!("Only a roll of {} moves a piece on from here{back}.", listed(rolls, "or"));
        (format!("needs {}", joined(rolls, "/")), sentence)
    });
    [go, effect.miss_turn.then_some(miss), effect.stop.then_some(stop), leave].into_iter().flatten()
}
