//! The things that a choice does or does not do, which bots tell choices apart by.

use super::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveProperty {
    Capture,
    Rosette,
    ExtraRoll,
    Enter,
    Exit,
    Safe,
    LeaveSafe,
    Gamble,
    Pass,
    Reroll,
    MissTurn,
    SentForward,
    SentBack,
}

impl MoveProperty {
    pub const ALL: [Self; 13] = [
        Self::Capture,
        Self::Rosette,
        Self::ExtraRoll,
        Self::Enter,
        Self::Exit,
        Self::Safe,
        Self::LeaveSafe,
        Self::Gamble,
        Self::Pass,
        Self::Reroll,
        Self::MissTurn,
        Self::SentForward,
        Self::SentBack,
    ];

    /// Its word in a strategy file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Capture => "capture",
            Self::Rosette => "rosette",
            Self::ExtraRoll => "extra-roll",
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Safe => "safe",
            Self::LeaveSafe => "leave-safe",
            Self::Gamble => "gamble",
            Self::Pass => "pass",
            Self::Reroll => "reroll",
            Self::MissTurn => "miss-turn",
            Self::SentForward => "sent-forward",
            Self::SentBack => "sent-back",
        }
    }

    #[inline(always)]
    pub fn holds(self, action: Action) -> bool {
        match (self, action) {
            (Self::Capture, Action::Move(played)) => played.captures,
            (Self::Rosette, Action::Move(played)) => played.rosette,
            (Self::ExtraRoll, Action::Move(played)) => played.extra_roll,
            (Self::Enter, Action::Move(played)) => played.from == 0,
            (Self::Exit, Action::Move(played)) => played.exits,
            (Self::Safe, Action::Move(played)) => played.safe,
            (Self::LeaveSafe, Action::Move(played)) => played.leaves_safe,
            (Self::MissTurn, Action::Move(played)) => played.misses_turn,
            (Self::SentForward, Action::Move(played)) => played.to > played.lands,
            (Self::SentBack, Action::Move(played)) => played.to < played.lands,
            (Self::Gamble, Action::Gamble)
            | (Self::Pass, Action::Pass)
            | (Self::Reroll, Action::Reroll) => true,
            _ => false,
        }
    }
}
