//! What a rule does to a turn, as the same position and roll under other rules show. Nothing here
//! knows any one rule.

use super::{BySeat, Choice, Choices, Markers, Position, Roll, Rules, Seat, StepSet, Turn};

/// How a turn differs from the same one under other rules.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// The position as the other rules have it.
    pub position: Position,
    /// The choices that do something which none does under the other rules.
    pub touched: Choices,
    /// Whether it has more choices than under those, and whether it has fewer. A lost turn has none.
    pub adds: bool,
    pub bars: bool,
    /// Whether the roll came from other dice.
    pub has_other_dice: bool,
}

/// All that a choice does, in terms that mean the same under any rules.
#[derive(PartialEq)]
enum Result {
    /// The rolls that may follow, with their chances.
    FollowUp(Vec<(Roll, f64)>),
    Change {
        sides: BySeat<SideChange>,
        mover: Seat,
        is_over: bool,
    },
}

#[derive(PartialEq)]
struct SideChange {
    occupied: StepSet,
    piles: [u64; 3],
    home: u8,
    counters: i32,
    /// What each has gained, which wraps round for a loss.
    markers: Markers,
}

impl Difference {
    pub fn is_any(&self) -> bool {
        !self.touched.is_empty() || self.bars || self.has_other_dice
    }
}

impl Rules {
    /// A position of other rules as these have it. `None` if they have no such position, as with
    /// other pieces or a route of another length.
    pub(crate) fn adopt(&self, other: &Self, position: &Position) -> Option<Position> {
        let side = |seat: Seat| {
            let is_alike = self.home_step(seat) == other.home_step(seat)
                && self.has_named() == other.has_named();
            let side =
                is_alike.then(|| self.checked_side(seat, &other.steps(position, seat)).ok())?;
            let mut side = side.filter(|side| side.home < self.tracks[seat].to_win)?;
            let most = self.most_markers(seat);
            side.markers =
                Markers::from_fn(|marker| position.markers(seat)[marker].min(most[marker]));
            Some(side)
        };
        let mut adopted =
            self.arrange(BySeat([side(Seat::Light)?, side(Seat::Dark)?]), position.mover);
        if self.counters() == other.counters() {
            (adopted.purses, adopted.pot) = (position.purses, position.pot);
        }
        let light = &adopted.sides[Seat::Light];
        (light.occupied & light.enemies).is_empty().then_some(adopted)
    }

    /// Each choice with its result. Flags are put aside, since what they do was counted when they
    /// were set.
    fn results(&self, position: &Position, roll: Roll) -> Vec<(Choice, Result)> {
        let mut before = *position;
        before.clear_flags();
        let result = |choice: Choice| {
            let throw = choice.next_throw(roll);
            if !throw.starts_roll() {
                return Result::FollowUp(self.outcomes(&before, throw).collect());
            }
            let after = self.after(&before, roll, choice);
            let sides = BySeat::from_fn(|seat| SideChange {
                occupied: after.sides[seat].occupied,
                piles: after.sides[seat].piles,
                home: after.sides[seat].home,
                counters: i32::from(after.purses[seat]) - i32::from(before.purses[seat]),
                markers: Markers::from_fn(|marker| {
                    after.markers(seat)[marker].wrapping_sub(before.markers(seat)[marker])
                }),
            });
            Result::Change { sides, mover: after.mover, is_over: after.over }
        };
        self.choices(&before, roll).iter().map(|choice| (choice, result(choice))).collect()
    }
}

impl Turn<'_> {
    /// `None` if the other rules have no such position.
    pub(crate) fn beside(&self, other: &Rules) -> Option<Difference> {
        let position = other.adopt(self.rules, self.position)?;
        let own = self.rules.results(self.position, self.roll);
        let others = other.results(&position, self.roll);
        let mut touched = Choices::default();
        for (choice, result) in &own {
            if others.iter().all(|(_, other)| other != result) {
                touched.insert(*choice);
            }
        }
        let count = |turn: &Turn<'_>| if turn.is_lost() { 0 } else { turn.choices().count() };
        let [own, others] = [count(self), count(&Turn::new(other, &position, self.roll))];
        let has_other_dice = self.roll.starts_roll()
            && self.rules.cup_at(self.position).dice() != other.cup_at(&position).dice();
        Some(Difference {
            position,
            touched,
            adds: own > others,
            bars: own < others,
            has_other_dice,
        })
    }

    /// Whether a choice is something besides moving a piece on in the one way that it can go.
    pub(crate) fn is_option(&self, choice: Choice) -> bool {
        let origin = |choice| self.rules.origin(self.position, self.roll, choice);
        let has_twin =
            || self.choices.iter().any(|other| other != choice && origin(other) == origin(choice));
        !choice.is_move() || choice.is_backward() || has_twin()
    }
}
