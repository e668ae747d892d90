//! Choices under rules where a move is more than a piece and a way: it may also pick a roll of the
//! hand, or decline a ride.
//!
//! Such a *wide* choice unpacks into a roll and a *narrow* choice, which the rest of the engine
//! plays as it would under any rules. Each half of the codes, forward and backward, has a block for
//! each different roll. Within it, a move is numbered by its place among those that the pieces could
//! have at all, times two if rides can be declined.

use super::{
    Blocked, Choice, Choices, Exit, Flaw, Marker, Position, Roll, Rules, Seat, Setup, Turn, Unused,
};
use crate::bits;

/// Marks a narrow choice whose piece stays where it lands. No set of choices holds one.
const DECLINES: u8 = 128;

impl Choice {
    /// Only for a narrow choice.
    #[inline(always)]
    pub(super) fn declines(self) -> bool {
        self.0 & DECLINES != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Widths {
    /// 2 if a ride can be declined, and otherwise 1.
    ways: u8,
    /// The codes of a block.
    block: u8,
    /// Whether two moves can lead to one position.
    may_coincide: bool,
}

impl Widths {
    /// `None` if the rules have only narrow choices.
    pub fn of(setup: &Setup) -> Option<Self> {
        let ways = 1 + u8::from(setup.square.iter().any(|effect| effect.optional));
        let slides = setup.blocked == Blocked::Slide;
        let launches =
            setup.piece.iter().map(|piece| piece.enter_steps.len() as u8).max().unwrap_or(0);
        let pieces = setup.pieces.max(setup.pieces_of(Seat::Dark));
        let mut owns = Seat::BOTH
            .into_iter()
            .flat_map(|seat| [Some(setup.for_seat(seat)), setup.when_behind(seat)]);
        let may_coincide = slides
            || setup.enter_step.is_some()
            || setup.square.iter().any(|effect| effect.go.is_some())
            || owns.any(|own| own.is_some_and(|own| own.exit != Exit::Exact));
        let block = (pieces + (launches << u8::from(slides))).saturating_mul(ways);
        (setup.hand > 1 || ways > 1).then_some(Self { ways, block, may_coincide })
    }

    pub fn check(self, hand: u8) -> Result<(), Flaw> {
        let codes = u32::from(self.block) * u32::from(hand);
        if codes <= Choice::MOVES.into() {
            return Ok(());
        }
        Err(Flaw {
            reason: format!(
                "a turn could have {codes} moves forward, and the limit is {}",
                Choice::MOVES
            ),
            remedy: "use fewer pieces or launching steps, a smaller `hand`, or no `optional` square",
            keys: &["hand", "square", "piece", "pieces"],
        })
    }
}

impl Rules {
    /// The narrow codes that this roll's moves could have, whether or not they are legal.
    #[inline(always)]
    fn candidates(&self, position: &Position, roll: Roll) -> u64 {
        let side = &position.sides[position.mover];
        if !self.has_named() {
            return side.in_play().bits();
        }
        let track = self.track_at::<true>(position, position.mover);
        let launches = track.launches[roll.index()];
        let launches = launches | launches.ahead(1).when(self.setup.blocked == Blocked::Slide);
        let by_name = ((1 << track.pieces) - 1) << Choice::NAMED;
        launches.bits() | if self.chooses_by_name { by_name } else { side.occupied.bits() }
    }

    /// A bit for each different roll that the mover can choose among.
    #[inline(always)]
    fn playable(&self, position: &Position, roll: Roll) -> u64 {
        if self.has_hand() {
            self.filled_hand(position, roll).set()
        } else {
            bits::bit(roll.value())
        }
    }

    /// The roll of this value, among those.
    #[inline(always)]
    fn played(&self, roll: Roll, value: u8) -> Roll {
        if self.has_hand() { Roll::thrown(value) } else { roll }
    }

    #[inline(always)]
    pub(super) fn has_move(&self, position: &Position, roll: Roll) -> bool {
        self.narrow_choices(position, roll).iter().any(Choice::is_move)
    }

    #[inline(always)]
    pub(super) fn wide_choices(&self, widths: Widths, position: &Position, roll: Roll) -> Choices {
        let mut choices = Choices::default();
        if self.throws_due(position) > 1 {
            choices.insert(Choice::HOLD);
        } else {
            for (slot, value) in (0..).zip(bits::members(self.playable(position, roll))) {
                self.add_roll(widths, position, self.played(roll, value), slot, &mut choices);
            }
            choices.offer(Choice::PASS, choices.is_empty());
            let passes = Choice::PASSES.iter().filter(|&&pass| choices.contains(pass)).count();
            if widths.may_coincide || passes > 1 {
                choices = self.distinct(position, roll, choices);
            }
        }
        let has_token = position.markers(position.mover)[Marker::Rerolls] > 0;
        choices.offer(Choice::REROLL, has_token && roll.is_thrown());
        choices
    }

    #[inline(always)]
    fn add_roll(
        &self,
        widths: Widths,
        position: &Position,
        roll: Roll,
        slot: u8,
        choices: &mut Choices,
    ) {
        let narrow = self.find_choices::<true>(position, roll);
        let candidates = self.candidates(position, roll);
        let moves = [narrow.ahead, narrow.behind].map(|half| half & bits::below(Choice::MOVES));
        // Riding comes last, so that it is what is left where both lead to one position.
        let first = slot * widths.block + widths.ways - 1;
        let code = |narrow: u8| {
            first + (candidates & bits::below(narrow)).count_ones() as u8 * widths.ways
        };
        choices.ahead |= bits::of(bits::members(moves[0]).map(code));
        choices.behind |= bits::of(bits::members(moves[1]).map(code));
        if widths.ways > 1 {
            let optional = self.tracks[position.mover].optional;
            for choice in narrow.iter().filter(|choice| choice.is_move()) {
                if optional.contains(self.landing::<true>(position, roll, choice).landing()) {
                    choices.insert(Choice(
                        (choice.0 & Choice::BEHIND) + code(choice.0 % Choice::BEHIND) - 1,
                    ));
                }
            }
        }
        let is_lost = moves[0] | moves[1] == 0;
        let passes =
            narrow.contains(Choice::PASS) & !(is_lost & (self.setup.unused == Unused::Play));
        if passes {
            choices.insert(Choice::PASSES[usize::from(slot)]);
        }
        choices.offer(Choice::GAMBLE, narrow.contains(Choice::GAMBLE));
    }

    /// The roll that a choice plays, and the narrow choice that it is of that roll.
    #[inline(always)]
    pub(super) fn unpack(&self, position: &Position, roll: Roll, choice: Choice) -> (Roll, Choice) {
        let Some(Widths { ways, block, .. }) = self.widths else { return (roll, choice) };
        let rolls = self.playable(position, roll);
        let played = |slot: u8| {
            let later = rolls & (rolls - u64::from(slot > 0));
            let later = later & later.wrapping_sub(u64::from(slot > 1));
            self.played(roll, later.trailing_zeros() as u8)
        };
        if !choice.is_move() {
            let slot = Choice::PASSES.iter().position(|&pass| pass == choice);
            return slot.map_or((roll, choice), |slot| (played(slot as u8), Choice::PASS));
        }
        // There are at most three slots and two ways, which spares the divisions.
        let code = choice.0 % Choice::BEHIND;
        let slot = u8::from(code >= block) + u8::from(code >= 2 * block);
        let roll = played(slot);
        let place = code - slot * block;
        let narrow = bits::nth(self.candidates(position, roll), (place >> (ways - 1)).into());
        let declines = (!place & (ways - 1)) * DECLINES;
        (roll, Choice((choice.0 & Choice::BEHIND) + narrow + declines))
    }

    #[inline(always)]
    pub(crate) fn roll_of(&self, position: &Position, roll: Roll, choice: Choice) -> Roll {
        self.unpack(position, roll, choice).0
    }

    /// As [`Self::unpack`], and the roll that is played leaves the hand.
    #[inline(always)]
    pub(super) fn take(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
    ) -> (Roll, Choice) {
        let (played, choice) = self.unpack(position, roll, choice);
        if self.has_hand() {
            position.sides[position.mover].hand =
                self.filled_hand(position, roll).without(played.value());
        }
        (played, choice)
    }
}

impl Turn<'_> {
    /// The roll that a choice plays. Under rules with a hand it may be one that was held.
    #[inline(always)]
    pub fn roll_of(&self, choice: Choice) -> Roll {
        self.rules.roll_of(self.position, self.roll, choice)
    }

    /// Whether a move stays on a square whose optional ride it could take.
    pub fn declines(&self, choice: Choice) -> bool {
        self.rules.unpack(self.position, self.roll, choice).1.declines()
    }

    /// The rolls that the mover has, ascending, with the one just thrown. Empty without a hand.
    pub fn hand(&self) -> Vec<u8> {
        let hand = self.rules.has_hand().then(|| self.rules.filled_hand(self.position, self.roll));
        hand.unwrap_or_default().values().collect()
    }

    /// Whether there is nothing to do but hold the roll and throw the next.
    #[inline(always)]
    pub(crate) fn is_held(&self) -> bool {
        self.choices.is_forced() && self.choices.first() == Choice::HOLD
    }

    /// Whether it is no follow-up, and more than a step in filling a hand.
    #[inline(always)]
    pub(crate) fn starts_play(&self) -> bool {
        self.roll.starts_roll() && !self.is_held()
    }
}
