//! What a choice would do.

use std::hint::select_unpredictable;

use super::{Blocked, Choice, Choices, Exit, Position, Roll, Rules, Step, StepSet, Track};
use crate::bits;

/// What a [`Choice`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Moves a piece.
    Move(Move),
    /// Throws the gamble die instead of moving.
    Gamble,
    /// Moves nothing, by choice or for want of a move.
    Pass,
    /// Spends a token to throw the main dice again.
    Reroll,
    /// Keeps the roll in a hand that is not yet full, and throws the next.
    Hold,
}

/// One piece's move. Steps count along the mover's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The step that the piece leaves; 0 when it enters.
    pub from: u8,
    /// The step where it ends up.
    pub to: u8,
    /// The step where it lands. That is `to`, unless the square there sends it on.
    pub lands: u8,
    /// Which named piece it is, counting from 0 in the file's order.
    pub piece: Option<u8>,
    /// It lands on an enemy, and sends it away.
    pub captures: bool,
    /// It ends up on a rosette.
    pub rosette: bool,
    /// The mover rolls again.
    pub extra_roll: bool,
    /// The mover will miss its next turn.
    pub misses_turn: bool,
    /// It bears the piece off.
    pub exits: bool,
    /// It ends where the piece cannot be captured: a safe square, one off the opponent's route,
    /// beside a friend that guards it, or home.
    pub safe: bool,
    /// It leaves a safe square that both routes visit.
    pub leaves_safe: bool,
    /// Counters that the mover gains, or pays if negative. A winning move gains the pot.
    pub counters: i32,
}

/// How the front ends speak of an action that moves no piece.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the front ends read it"))]
pub struct Wording {
    /// Its word in records and in JSON and CSV files, which never changes.
    pub name: &'static str,
    /// What a player is asked to do.
    pub command: &'static str,
    /// What chooses it on a keyboard.
    pub key: char,
    /// Other words that choose it in the terminal.
    pub aliases: &'static [&'static str],
    /// The topic of the rules that explains it.
    pub topic: &'static str,
}

/// Every action but a move, in the order in which a prompt offers them.
const WORDINGS: [(Action, Wording); 4] = [
    (
        Action::Hold,
        Wording { name: "hold", command: "Keep it", key: 'k', aliases: &["keep"], topic: "Hand" },
    ),
    (
        Action::Gamble,
        Wording {
            name: "gamble",
            command: "Throw the gamble die",
            key: 'g',
            aliases: &[],
            topic: "Gamble",
        },
    ),
    (
        Action::Reroll,
        Wording {
            name: "reroll",
            command: "Spend a reroll",
            key: 't',
            aliases: &["token"],
            topic: "Rerolls",
        },
    ),
    (
        Action::Pass,
        Wording { name: "pass", command: "Pass", key: 'p', aliases: &[], topic: "Moving" },
    ),
];

/// How the front ends speak of the yes/no die that a follow-up throws.
#[cfg_attr(not(feature = "app"), allow(dead_code, reason = "the front ends read it"))]
pub struct FollowUpDie {
    pub name: &'static str,
    /// The heading for a count of its yeses.
    pub yeses: &'static str,
}

impl Action {
    /// The wording of every action but a move.
    pub(crate) fn wordings() -> impl Iterator<Item = &'static (Self, Wording)> {
        WORDINGS.iter()
    }

    /// `None` for a move.
    pub(crate) fn wording(self) -> Option<&'static Wording> {
        Self::wordings().find(|(action, _)| *action == self).map(|(_, wording)| wording)
    }

    /// Its word in JSON and CSV files.
    pub(crate) fn name(self) -> &'static str {
        self.wording().map_or("move", |wording| wording.name)
    }

    pub(crate) fn as_move(self) -> Option<Move> {
        if let Self::Move(played) = self { Some(played) } else { None }
    }
}

impl Choice {
    /// The action of a choice that is no move.
    #[inline(always)]
    pub(super) fn idle_action(self) -> Action {
        match self {
            Self::GAMBLE => Action::Gamble,
            Self::REROLL => Action::Reroll,
            Self::HOLD => Action::Hold,
            _ => Action::Pass,
        }
    }
}

impl Move {
    #[inline(always)]
    pub(crate) fn start(&self) -> Step {
        Step::new(self.from)
    }

    #[inline(always)]
    pub(crate) fn end(&self) -> Step {
        Step::new(self.to)
    }

    #[inline(always)]
    pub(crate) fn landing(&self) -> Step {
        Step::new(self.lands)
    }
}

impl Rules {
    /// `None` if no choice calls for a follow-up.
    pub(crate) fn follow_up_die(&self) -> Option<FollowUpDie> {
        self.has_coin().then_some(FollowUpDie { name: "The gamble die", yeses: "Gambles won" })
    }

    #[inline(always)]
    pub(crate) fn action(&self, position: &Position, roll: Roll, choice: Choice) -> Action {
        match self.is_general {
            true => self.action_with::<true>(position, roll, choice),
            false => self.action_with::<false>(position, roll, choice),
        }
    }

    /// For a hot loop, which tests [`Self::is_general`] once outside.
    #[inline(always)]
    pub(crate) fn action_with<const GENERAL: bool>(
        &self,
        position: &Position,
        roll: Roll,
        choice: Choice,
    ) -> Action {
        match choice {
            _ if !choice.is_move() => choice.idle_action(),
            _ if GENERAL && self.has_aftermath => {
                let (played, narrow) = self.unpack(position, roll, choice);
                let landed = self.landing::<true>(position, played, narrow);
                let is_sent = self.tracks[position.mover].sends.contains(landed.landing());
                let goes_on = is_sent || self.has_betting() || self.has_protection();
                Action::Move(if goes_on {
                    self.whole_move(*position, roll, choice, None)
                } else {
                    landed
                })
            }
            _ => {
                let played = self.landing::<GENERAL>(position, roll, choice);
                Action::Move(Move { counters: self.gain(position, &played), ..played })
            }
        }
    }

    /// The steps that these choices' moves leave, which take less work to find than their actions.
    #[inline(always)]
    pub(crate) fn origins(&self, position: &Position, roll: Roll, choices: Choices) -> StepSet {
        if !self.has_named() && self.widths.is_none() {
            return StepSet::from_bits(
                (choices.ahead | choices.behind) & bits::below(Choice::MOVES),
            );
        }
        self.decoded_origins(position, roll, choices)
    }

    #[inline(never)]
    fn decoded_origins(&self, position: &Position, roll: Roll, choices: Choices) -> StepSet {
        let track = &self.tracks[position.mover];
        let origin = |choice: Choice| {
            let (roll, choice) = self.unpack(position, roll, choice);
            self.decode::<true>(track, position, roll, choice).0
        };
        choices.iter().filter(|choice| choice.is_move()).map(origin).collect()
    }

    /// A narrow choice's move as far as its landing, with nothing paid yet.
    #[inline(always)]
    pub(super) fn landing<const GENERAL: bool>(
        &self,
        position: &Position,
        roll: Roll,
        choice: Choice,
    ) -> Move {
        let track = self.track_at::<GENERAL>(position, position.mover);
        let side = &position.sides[position.mover];
        let (from, to, piece) = self.decode::<GENERAL>(track, position, roll, choice);
        let end = track.place(to);
        let captures = side.enemies.contains(to);
        Move {
            from: from.get(),
            to: to.get(),
            lands: to.get(),
            misses_turn: GENERAL && track.misses.contains(to),
            piece,
            captures,
            rosette: end.is_rosette,
            extra_roll: end.gives_extra_roll
                | captures & track.capture_extra_roll
                | self.repeat_rolls.contains(roll),
            exits: end.is_home,
            safe: !track.exposed().contains(to),
            leaves_safe: track.strongholds().contains(from),
            counters: 0,
        }
    }

    /// The steps where a move starts and ends, and its named piece. [`Choice`] has the encoding.
    #[inline(always)]
    fn decode<const GENERAL: bool>(
        &self,
        track: &Track,
        position: &Position,
        roll: Roll,
        choice: Choice,
    ) -> (Step, Step, Option<u8>) {
        let side = &position.sides[position.mover];
        let code = choice.0 % Choice::BEHIND;
        let step = Step::new(code);
        let launched = track.launched[roll.index()];
        let (from, is_launch, piece) = if !self.has_named() {
            (step, false, None)
        } else if GENERAL && self.chooses_by_name {
            let piece = code.checked_sub(Choice::NAMED).unwrap_or(launched);
            (side.step_of(piece), code < Choice::NAMED, Some(piece))
        } else {
            let is_launch = !side.occupied.contains(step);
            let piece = select_unpredictable(is_launch, launched, side.piece_at(step));
            (select_unpredictable(is_launch, Step::WAITING, step), is_launch, Some(piece))
        };
        let reached = if GENERAL && self.has_irregular_moves {
            self.irregular_end(track, position, from, roll, choice)
        } else {
            from.ahead(roll.value())
        };
        (from, select_unpredictable(is_launch, step, reached.min(track.home)), piece)
    }

    /// Where a move lands that may enter at a fixed step, bounce, slide on or go back.
    #[inline(always)]
    fn irregular_end(
        &self,
        track: &Track,
        position: &Position,
        from: Step,
        roll: Roll,
        choice: Choice,
    ) -> Step {
        let reached = match self.setup.enter_step {
            Some(step) if from == Step::WAITING => Step::new(step),
            _ => from.ahead(roll.value()),
        };
        let forward = if track.exit == Exit::Bounce && reached > track.home {
            track.bounced(reached)
        } else if self.setup.blocked == Blocked::Slide {
            reached.ahead(self.sheltered::<true>(position, position.mover).contains(reached).into())
        } else {
            reached
        };
        select_unpredictable(choice.is_backward(), from.behind(roll.value()), forward)
    }
}
