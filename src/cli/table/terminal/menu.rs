//! What a person can type for each of a turn's choices.

use crate::game::{Action, Choice, Turn};
use crate::play::Moment;
use crate::text::{joined, listed};

pub struct Menu(Vec<Item>);

struct Item {
    choice: Choice,
    /// Any of these pieces can make the move.
    pieces: Vec<usize>,
    /// What follows the number where the piece has several moves, or the whole word where no piece
    /// moves.
    suffix: String,
}

impl Item {
    fn key(&self, piece: Option<usize>) -> String {
        format!("{}{}", piece.map(|piece| (piece + 1).to_string()).unwrap_or_default(), self.suffix)
    }

    fn first_key(&self) -> String {
        self.key(self.pieces.first().copied())
    }
}

impl Menu {
    pub fn new(moment: &Moment, turn: &Turn<'_>) -> Self {
        let mut moves: Vec<_> =
            turn.choices().iter().map(|choice| (moment.movers(turn, choice), choice)).collect();
        moves.sort_by_key(|(pieces, _)| (pieces.is_empty(), pieces.first().copied()));
        let passes = turn.choices().iter().filter(|choice| choice.is_pass()).count();
        let item = |(place, (pieces, choice)): (usize, &(Vec<usize>, Choice))| {
            let alike = |moves: &[(Vec<usize>, Choice)]| {
                moves.iter().filter(|(other, _)| other == pieces).count()
            };
            let suffix = match turn.action(*choice).wording() {
                Some(wording) if choice.is_pass() && passes > 1 => {
                    format!("{}{}", wording.key, turn.roll_of(*choice).value())
                }
                Some(wording) => wording.key.into(),
                None if alike(&moves) == 1 => String::new(),
                None => {
                    let rank = alike(&moves[..place]);
                    char::from(b'a' + (rank % 26) as u8).to_string().repeat(1 + rank / 26)
                }
            };
            Item { choice: *choice, pieces: pieces.clone(), suffix }
        };
        Self(moves.iter().enumerate().map(item).collect())
    }

    pub fn movable(&self) -> Vec<usize> {
        self.0.iter().flat_map(|item| item.pieces.clone()).collect()
    }

    pub fn line(&self, turn: &Turn<'_>, choice: Choice) -> String {
        let key = self.0.iter().find(|item| item.choice == choice).map(Item::first_key);
        format!("{:>4}  {}", key.unwrap_or_default(), turn.in_words(choice))
    }

    pub fn lines(&self, turn: &Turn<'_>) -> String {
        joined(self.0.iter().map(|item| self.line(turn, item.choice)), "\n")
    }

    pub fn keys(&self) -> String {
        listed(self.0.iter().map(Item::first_key), "or")
    }

    /// The choice and the piece that an answer in lower case stands for. An empty one takes a sole
    /// choice.
    pub fn find(&self, answer: &str) -> Option<(Choice, Option<usize>)> {
        if let ("", [sole]) = (answer, &self.0[..]) {
            return Some((sole.choice, None));
        }
        let named = Action::wordings()
            .find(|(_, wording)| wording.name == answer || wording.aliases.contains(&answer));
        let answer = match named {
            Some((_, wording)) => wording.key.into(),
            None => answer.trim_start_matches(['l', 'd']).replace(' ', ""),
        };
        self.0.iter().find_map(|item| {
            let mut pieces =
                item.pieces.iter().copied().map(Some).chain(item.pieces.is_empty().then_some(None));
            pieces.find(|&piece| item.key(piece) == answer).map(|piece| (item.choice, piece))
        })
    }
}
