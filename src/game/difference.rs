//! What a rule does to a turn, as the same position and roll under other rules show. Nothing here
//! knows any one rule.

use super::{BySeat, Choice, Choices, Hand, Markers, Position, Roll, Rules, Seat, StepSet, Turn};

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
    hand: Hand,
    /// Which named piece is where.
    named: [u8; super::MAX_NAMED],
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
            let mut side = side.filter(|side| !self.has_won(side, seat))?;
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
        let [own, others] = position.hands();
        let hands = [[own, others], [own, Hand::default()]]
            .into_iter()
            .find(|&hands| self.allows_hands(hands));
        let adopted = adopted.with_hands(hands.unwrap_or_default());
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
                hand: after.sides[seat].hand,
                named: after.sides[seat].named,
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
        if (self.rules.throws_due(self.position) == 0) != (other.throws_due(&position) == 0) {
            // Only one of the two has a throw here, so none of the choices compare.
            return Some(Difference {
                position,
                touched: self.choices,
                adds: false,
                bars: false,
                has_other_dice: true,
            });
        }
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
        let hand = |rules: &Rules| (rules.setup.hand, rules.setup.unused);
        let has_other_dice = self.roll.starts_roll()
            && self.rules.cup_at(self.position).dice() != other.cup_at(&position).dice();
        Some(Difference {
            position,
            touched,
            // A hand changes every turn, and is no option that a side could leave alone.
            adds: own > others && hand(self.rules) == hand(other),
            bars: own < others,
            has_other_dice,
        })
    }

    /// The choice of this turn that plays the same roll with the same piece as one of another turn,
    /// whose rules may number their choices otherwise.
    pub(crate) fn counterpart(&self, other: &Turn<'_>, choice: Choice) -> Option<Choice> {
        let gist = |turn: &Turn<'_>, choice: Choice| {
            let action = turn.action(choice);
            let launch = |played: &super::Move| {
                (played.from == 0 && played.piece.is_some()).then_some(played.lands)
            };
            let played =
                action.as_move().map(|played| (played.from, played.piece, launch(&played)));
            (
                action.name(),
                played,
                turn.roll_of(choice),
                choice.is_backward(),
                turn.declines(choice),
            )
        };
        self.choices.iter().find(|&own| gist(self, own) == gist(other, choice))
    }

    /// Whether a choice is something besides moving a piece on in the one way that it can go.
    pub(crate) fn is_option(&self, choice: Choice) -> bool {
        let start = |choice| {
            (
                self.roll_of(choice),
                self.action(choice).as_move().map(|played| (played.from, played.piece)),
            )
        };
        let has_twin =
            || self.choices.iter().any(|other| other != choice && start(other) == start(choice));
        !choice.is_move() || choice.is_backward() || has_twin()
    }
}
