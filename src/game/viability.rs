//! Refusing rules under which a lone piece already shows that the game cannot be played out.

use super::reach::closure;
use super::{Captured, Rules, Seat, Step, StepSet};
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
        self.widths.map_or(Ok(()), |widths| widths.check(self.setup.hand))?;
        if self.setup.first_dice.is_some() {
            return Self::unchecked(super::Setup { first_dice: None, ..self.setup.clone() })
                .check_viable();
        }
        self.check_seat(Seat::Light)?;
        self.check_seat(Seat::Dark).map_err(|flaw| match self.setup.dark {
            Some(_) => Flaw { keys: &["dark"], ..flaw },
            None => flaw,
        })?;
        for seat in Seat::BOTH {
            let Some(mut behind) = self.setup.when_behind(seat) else { continue };
            // The other seat keeps its own start, so that the two do not collide.
            behind.start.clone_from(&self.setup.start);
            behind.dark = Some(super::Dark {
                start: Some(self.setup.start_of(Seat::Dark)),
                ..Default::default()
            });
            Self::unchecked(behind).check_seat(seat).map_err(|flaw| Flaw {
                reason: format!("while it is behind, {}", flaw.reason),
                keys: &["behind"],
                ..flaw
            })?;
        }
        Ok(())
    }

    fn check_seat(&self, seat: Seat) -> Result<(), Flaw> {
        let rolls = self.setup.for_seat(seat).playable_rolls();
        if rolls.iter().all(|&roll| roll == 0) {
            return Err(Flaw {
                reason: "the dice only ever throw 0, so no piece can enter".into(),
                remedy: "give a weight to a roll above 0",
                keys: &["dice"],
            });
        }
        if rolls.is_subset(&self.setup.repeat_rolls) && !self.setup.repeat_needs_move {
            return Err(Flaw {
                reason: format!(
                    "every roll is rolled again, so {} never gets a turn",
                    seat.other()
                ),
                remedy: "leave a roll out of `repeat_rolls`",
                keys: &["repeat_rolls"],
            });
        }
        let rolls = listed(rolls.into_iter().filter(|&roll| roll > 0), "or");
        let kinds = if self.has_named() { self.tracks[seat].pieces } else { 1 };
        (0..kinds).try_for_each(|piece| self.check_piece(seat, piece, &rolls))
    }

    fn check_piece(&self, seat: Seat, piece: u8, rolls: &str) -> Result<(), Flaw> {
        let home = self.tracks[seat].home;
        let name = self.setup.piece.get(usize::from(piece)).map_or("piece", |piece| &piece.name);
        let ends = self.lone_ends(seat, piece);
        if ends[0].is_empty() && self.can_wait(seat) {
            return Err(Flaw {
                reason: format!("a {seat} {name} cannot enter the board with a roll of {rolls}"),
                remedy: "let the dice throw a roll that enters it",
                keys: &["enter_rolls", "enter_step", "piece", "gamble", "dice", "route"],
            });
        }
        let reach = |from: Step| closure(&ends, from);
        let visited: StepSet = self.first_steps(seat, piece).iter().map(reach).collect();
        match visited.iter().filter(|&step| !reach(step).contains(home)).last() {
            None => Ok(()),
            Some(step) => Err(Flaw {
                reason: format!(
                    "a {seat} {name} at step {step} can never finish: home is step {home}, and a \
                     roll is {rolls}"
                ),
                remedy: "set `exit = \"overshoot\"`, or let the dice throw a 1",
                keys: &["dice", "exit", "route", "dark_route", "start", "enter_step", "captured"],
            }),
        }
    }

    /// The steps where a piece can find itself without having moved there.
    fn first_steps(&self, seat: Seat, piece: u8) -> StepSet {
        if self.setup.captured != Captured::Waiting {
            return self.resting_steps()[seat];
        }
        let start = &self.start().sides[seat];
        let own = if self.has_named() { StepSet::of(start.step_of(piece)) } else { start.occupied };
        own | StepSet::of(Step::WAITING)
    }
}
