//! Refusing rules under which a lone piece already shows that the game cannot be played out.

use super::mask::{self, below, bit, has};
use super::{Backward, BySeat, Roll, Rules, Seat, Side, Turn};
use crate::text::listed;

/// Why a variant cannot be played.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub reason: String,
    pub remedy: &'static str,
    /// The keys that may be to blame, likeliest first.
    pub keys: &'static [&'static str],
}

impl Rules {
    pub(super) fn check_viable(&self) -> Result<(), Flaw> {
        let rolls = self.setup.playable_rolls();
        if rolls.iter().all(|&roll| roll == 0) {
            let reason = "the dice only ever throw 0, so no piece can enter".into();
            return Err(Flaw { reason, remedy: "give a weight to a roll above 0", keys: &["dice"] });
        }
        if rolls.is_subset(&self.setup.house.repeat_rolls) {
            let reason = "every roll is rolled again, so dark never gets a turn".into();
            return Err(Flaw { reason, remedy: "leave a roll out of `repeat_rolls`", keys: &["repeat_rolls"] });
        }
        for seat in Seat::BOTH {
            let kinds = if self.has_named() { self.tracks[seat].pieces } else { 1 };
            (0..kinds).try_for_each(|piece| self.check_piece(seat, piece))?;
        }
        Ok(())
    }

    fn check_piece(&self, seat: Seat, piece: u8) -> Result<(), Flaw> {
        let home = self.tracks[seat].home;
        let name = self.setup.named.get(usize::from(piece)).map_or("piece", |piece| &piece.name);
        let rolls = listed(self.setup.playable_rolls().into_iter().filter(|&roll| roll > 0), "or");
        let ends: Vec<u64> = (0..home).map(|step| self.lone_ends(seat, piece, step)).collect();
        if ends[0] == 0 {
            return Err(Flaw {
                reason: format!("a {seat} {name} cannot enter the board with a roll of {rolls}"),
                remedy: "let the dice throw a roll that enters it",
                keys: &["enter_rolls", "piece", "gamble", "dice", "route"],
            });
        }
        let reach = |from: u8| closure(&ends, from);
        match mask::steps(reach(0)).filter(|&step| !has(reach(step), home)).last() {
            None => Ok(()),
            Some(step) => Err(Flaw {
                reason: format!(
                    "a {seat} {name} at step {step} can never finish: home is step {home}, and a roll is {rolls}"
                ),
                remedy: "set `exit = \"overshoot\"`, or let the dice throw a 1",
                keys: &["dice", "exit", "route", "dark_route"],
            }),
        }
    }

    /// The steps where a piece can be in a game, waiting and home included. It may name more, but never fewer.
    pub(crate) fn reach(&self, seat: Seat, piece: u8) -> u64 {
        let (home, house) = (self.tracks[seat].home, &self.setup.house);
        // These take a piece where it would not get alone.
        if house.slide || house.backward != Backward::Never {
            return below(home + 1);
        }
        let piece = if self.has_named() { piece } else { 0 };
        closure(&(0..home).map(|step| self.lone_ends(seat, piece, step)).collect::<Vec<_>>(), 0)
    }

    /// The steps that one roll can take a piece to when it is alone in the game.
    fn lone_ends(&self, seat: Seat, piece: u8, step: u8) -> u64 {
        let mut steps = vec![self.tracks[seat].home; self.setup.named.len().max(1)];
        steps[usize::from(piece)] = step;
        let mut sides = BySeat::<Side>::default();
        sides[seat] = self.side(seat, &steps);
        let position = self.arrange(sides, seat);
        let turns =
            self.setup.playable_rolls().into_iter().map(|roll| Turn::new(self, &position, Roll::converted(roll)));
        mask::of(turns.flat_map(Turn::moves).map(|played| played.to))
    }
}

/// The steps that any number of moves lead to, given by step where one does.
fn closure(ends: &[u64], from: u8) -> u64 {
    let widen =
        |seen: u64| mask::steps(seen).filter_map(|step| ends.get(usize::from(step))).fold(seen, |all, to| all | to);
    ends.iter().fold(bit(from), |seen, _| widen(seen))
}
