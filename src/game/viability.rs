//! Refusing rules under which a lone piece already shows that the game cannot be played out.

use super::{BySeat, Demand, Roll, Rules, Seat, Side, Step, StepSet, Turn};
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
            return Err(Flaw {
                reason,
                remedy: "give a weight to a roll above 0",
                keys: &["dice"],
            });
        }
        if rolls.is_subset(&self.setup.repeat_rolls) {
            let reason = "every roll is rolled again, so dark never gets a turn".into();
            return Err(Flaw {
                reason,
                remedy: "leave a roll out of `repeat_rolls`",
                keys: &["repeat_rolls"],
            });
        }
        for seat in Seat::BOTH {
            let kinds = if self.has_named() { self.tracks[seat].pieces } else { 1 };
            (0..kinds).try_for_each(|piece| self.check_piece(seat, piece))?;
        }
        Ok(())
    }

    fn check_piece(&self, seat: Seat, piece: u8) -> Result<(), Flaw> {
        let home = self.tracks[seat].home;
        let name = self.setup.piece.get(usize::from(piece)).map_or("piece", |piece| &piece.name);
        let rolls = listed(self.setup.playable_rolls().into_iter().filter(|&roll| roll > 0), "or");
        let ends = self.lone_ends(seat, piece);
        if ends[0].is_empty() {
            return Err(Flaw {
                reason: format!("a {seat} {name} cannot enter the board with a roll of {rolls}"),
                remedy: "let the dice throw a roll that enters it",
                keys: &["enter_rolls", "piece", "gamble", "dice", "route"],
            });
        }
        let reach = |from: Step| closure(&ends, from);
        match reach(Step::WAITING).iter().filter(|&step| !reach(step).contains(home)).last() {
            None => Ok(()),
            Some(step) => Err(Flaw {
                reason: format!(
                    "a {seat} {name} at step {step} can never finish: home is step {home}, and a \
                     roll is {rolls}"
                ),
                remedy: "set `exit = \"overshoot\"`, or let the dice throw a 1",
                keys: &["dice", "exit", "route", "dark_route"],
            }),
        }
    }

    /// The steps where a piece can be in a game, waiting and home included. It may name more, but
    /// never fewer.
    pub(crate) fn reach(&self, seat: Seat, piece: u8) -> StepSet {
        if self.demands(Demand::LeavesLonePaths) {
            return StepSet::before(self.tracks[seat].home.ahead(1));
        }
        let piece = if self.has_named() { piece } else { 0 };
        closure(&self.lone_ends(seat, piece), Step::WAITING)
    }

    /// By step, where one roll can take a piece that is alone in the game.
    fn lone_ends(&self, seat: Seat, piece: u8) -> Vec<StepSet> {
        let home = self.home_step(seat);
        let ends_from = |step: u8| {
            let mut steps = vec![home; self.setup.piece.len().max(1)];
            steps[usize::from(piece)] = step;
            let mut sides = BySeat::<Side>::default();
            sides[seat] = self.side(seat, &steps);
            let position = self.arrange(sides, seat);
            let rolls = self.playable_rolls().into_iter().map(Roll::converted);
            rolls
                .flat_map(|roll| Turn::new(self, &position, roll).moves())
                .map(|played| played.end())
                .collect()
        };
        (0..home).map(ends_from).collect()
    }
}

/// The steps that any number of moves lead to, given by step where one move does.
fn closure(ends: &[StepSet], from: Step) -> StepSet {
    let mut seen = StepSet::of(from);
    for _ in ends {
        seen |= seen.iter().filter_map(|step| ends.get(step.index()).copied()).collect();
    }
    seen
}
