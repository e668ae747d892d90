//! What a side has besides its pieces and counters. Each *marker* is a small count, and all that the
//! rest of the program knows of it is its row in [`MARKERS`].

use std::ops::{Index, IndexMut};

use super::{BySeat, Position, Rules, Seat};
use crate::text::{folded, listed, quoted};

/// A row of [`MARKERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Rerolls,
    OwedTurn,
}

/// Positions' text, the solver's index and the network's inputs have them in this order, so a new one
/// goes at the end. It changes none of those in a variant where its `most` is 0.
const MARKERS: [(Marker, Definition); 2] = [
    (
        Marker::Rerolls,
        Definition {
            key: "rerolls",
            protocol_key: "rerolls",
            kind: Kind::Tokens { token: "reroll" },
            most: |rules, seat| rules.tracks[seat].most_rerolls,
            start: |rules, seat| rules.tracks[seat].rerolls,
            caption: "Rerolls",
            turns: 0.5,
        },
    ),
    (
        Marker::OwedTurn,
        Definition {
            key: "miss",
            protocol_key: "owes_turn",
            kind: Kind::Flag,
            most: |rules, seat| (!rules.tracks[seat].misses.is_empty()).into(),
            start: |_, _| 0,
            caption: "Will miss a turn",
            turns: -1.0,
        },
    ),
];

pub struct Definition {
    /// Its name in a position's text.
    key: &'static str,
    /// Its name in the bot protocol.
    pub protocol_key: &'static str,
    pub kind: Kind,
    /// The highest value that a seat can have under some rules. At 0 for both, they do not use it.
    most: fn(&Rules, Seat) -> u8,
    /// Its value before the first roll.
    start: fn(&Rules, Seat) -> u8,
    /// What players see beside a side that has it.
    caption: &'static str,
    /// A guess at what one is worth, in turns, for a search bot's `turn` feature.
    pub turns: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A count, which is written `/KEY=LIGHT,DARK` and printed as discs with this word.
    Tokens { token: &'static str },
    /// On or off, and off once the game is over. It is written `/KEY=L`, `/KEY=D` or `/KEY=LD` while on.
    Flag,
}

/// A value for each marker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Markers([u8; MARKERS.len()]);

impl Index<Marker> for Markers {
    type Output = u8;

    #[inline(always)]
    fn index(&self, marker: Marker) -> &u8 {
        &self.0[marker as usize]
    }
}

impl IndexMut<Marker> for Markers {
    #[inline(always)]
    fn index_mut(&mut self, marker: Marker) -> &mut u8 {
        &mut self.0[marker as usize]
    }
}

impl Markers {
    #[inline(always)]
    pub fn from_fn(value: impl Fn(Marker) -> u8) -> Self {
        Self(Marker::ALL.map(value))
    }
}

impl Marker {
    pub const ALL: [Self; MARKERS.len()] = {
        let mut all = [Self::Rerolls; MARKERS.len()];
        let mut place = 0;
        while place < all.len() {
            all[place] = MARKERS[place].0;
            assert!(all[place] as usize == place, "the rows must be in the enum's order");
            place += 1;
        }
        all
    };

    #[inline(always)]
    pub const fn definition(self) -> &'static Definition {
        &MARKERS[self as usize].1
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn markers(&self, seat: Seat) -> Markers {
        self.sides[seat].markers
    }

    #[inline(always)]
    pub(crate) fn with_markers(mut self, seat: Seat, markers: Markers) -> Self {
        self.sides[seat].markers = markers;
        self
    }

    /// The reroll tokens that a side has left.
    #[inline]
    pub fn rerolls(&self, seat: Seat) -> u8 {
        self.markers(seat)[Marker::Rerolls]
    }

    /// Whether a side will miss its next turn.
    #[inline]
    pub fn owes_turn(&self, seat: Seat) -> bool {
        self.markers(seat)[Marker::OwedTurn] > 0
    }

    pub(super) fn clear_flags(&mut self) {
        for marker in
            Marker::ALL.into_iter().filter(|marker| marker.definition().kind == Kind::Flag)
        {
            self.sides.0.iter_mut().for_each(|side| side.markers[marker] = 0);
        }
    }
}

impl Rules {
    /// The highest value of each marker that a seat has room for. Stored tables and networks have
    /// room for a flag on both sides if either can have it.
    pub(crate) fn most_markers(&self, seat: Seat) -> Markers {
        Markers::from_fn(|marker| {
            let Definition { kind, most, .. } = marker.definition();
            let other = if *kind == Kind::Flag { most(self, seat.other()) } else { 0 };
            most(self, seat).max(other)
        })
    }

    /// Whether a marker never returns, and is spent one at a time by a choice that does nothing else.
    /// The solver makes layers of such a *supply*.
    pub(crate) fn is_supply(&self, marker: Marker) -> bool {
        marker == Marker::Rerolls && self.setup.earn_rerolls.is_empty()
    }

    pub(super) fn first_markers(&self, seat: Seat) -> Markers {
        Markers::from_fn(|marker| (marker.definition().start)(self, seat))
    }

    /// The markers that these rules use.
    pub(crate) fn markers(&self) -> impl Iterator<Item = Marker> {
        let is_used =
            |&marker: &Marker| Seat::BOTH.iter().any(|&seat| self.most_markers(seat)[marker] > 0);
        Marker::ALL.into_iter().filter(is_used)
    }

    /// A side's markers as players see them, such as "Rerolls: 2".
    pub fn markers_in_words(&self, position: &Position, seat: Seat) -> Vec<String> {
        let words = |marker: Marker| {
            let Definition { kind, caption, .. } = marker.definition();
            match (kind, position.markers(seat)[marker]) {
                (Kind::Flag, value) => (value > 0).then(|| (*caption).into()),
                (_, value) => Some(format!("{caption}: {value}")),
            }
        };
        let held = Some(listed(position.held(seat), "and")).filter(|rolls| !rolls.is_empty());
        self.markers().filter_map(words).chain(held.map(|rolls| format!("Holds {rolls}"))).collect()
    }

    /// The end of a position's text.
    pub(super) fn write_markers(&self, position: &Position) -> String {
        let part = |marker: Marker| {
            let Definition { key, kind, .. } = marker.definition();
            match (kind, Seat::BOTH.map(|seat| position.markers(seat)[marker])) {
                (Kind::Flag, [0, 0]) => String::new(),
                (Kind::Flag, [_, 0]) => format!("/{key}=L"),
                (Kind::Flag, [0, _]) => format!("/{key}=D"),
                (Kind::Flag, _) => format!("/{key}=LD"),
                (_, [light, dark]) => format!("/{key}={light},{dark}"),
            }
        };
        self.markers().map(part).collect()
    }

    /// Reads the parts of a position's text that are `KEY=VALUE`.
    pub(super) fn read_markers(
        &self,
        position: &mut Position,
        parts: &[(&str, &str)],
    ) -> Result<(), String> {
        let is_known =
            |key: &str| self.markers().any(|marker| marker.definition().key == folded(key));
        if let Some((key, _)) = parts.iter().find(|(key, _)| !is_known(key)) {
            return Err(format!("these rules have no {}", quoted(key.trim())));
        }
        for marker in self.markers() {
            let Definition { key, kind, .. } = marker.definition();
            let text = parts.iter().find(|(name, _)| folded(name) == *key).map(|(_, text)| *text);
            let values = match kind {
                Kind::Flag => read_flags(key, text, position.over)?,
                _ => read_counts(key, text)?,
            };
            for seat in Seat::BOTH {
                let most = (marker.definition().most)(self, seat);
                if values[seat] > most {
                    return Err(format!(
                        "{seat}'s `{key}` can be at most {most}, not {}",
                        values[seat]
                    ));
                }
                position.sides[seat].markers[marker] = values[seat];
            }
        }
        Ok(())
    }
}

fn read_flags(key: &str, text: Option<&str>, is_over: bool) -> Result<BySeat<u8>, String> {
    let Some(text) = text else { return Ok(BySeat([0, 0])) };
    match folded(text).as_str() {
        _ if is_over => Err(format!("there is no `{key}` once the game is over")),
        "l" => Ok(BySeat([1, 0])),
        "d" => Ok(BySeat([0, 1])),
        "ld" | "dl" => Ok(BySeat([1, 1])),
        _ => Err(format!("`{key}` is {}, and must be `L`, `D` or `LD`", quoted(text))),
    }
}

fn read_counts(key: &str, text: Option<&str>) -> Result<BySeat<u8>, String> {
    let read = || {
        let (light, dark) = text?.split_once(',')?;
        Some(BySeat([light.trim().parse().ok()?, dark.trim().parse().ok()?]))
    };
    read().ok_or_else(|| format!("add each side's count as /{key}=LIGHT,DARK"))
}
