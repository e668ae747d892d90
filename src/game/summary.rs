//! A choice as someone at the table would say it.

use super::{Action, Choice, Move, Turn};
use crate::text::{capitalised, counted, listed};

impl Turn<'_> {
    /// A [`Self::summary`] in a word or two, for a narrow button.
    pub(crate) fn brief(&self, choice: Choice) -> String {
        let played = self.action(choice).as_move().filter(|played| !played.captures);
        match played {
            Some(played) if played.misses_turn => "Miss a turn".into(),
            Some(played) if played.to > played.lands => "Ride on".into(),
            Some(played) if played.to < played.lands => "Be sent back".into(),
            _ => self.verb(choice),
        }
    }

    /// The first words of a [`Self::summary`].
    fn verb(&self, choice: Choice) -> String {
        let action = self.action(choice);
        let Action::Move(Move { from, lands, captures, piece, .. }) = action else {
            return capitalised(action.name());
        };
        let is_twin = |other: Choice| {
            let played = self
                .action(other)
                .as_move()
                .filter(|_| self.roll_of(other) == self.roll_of(choice));
            played.is_some_and(|played| {
                played.from == 0 && played.piece == piece && played.lands != lands
            })
        };
        let has_twin = self.choices().iter().any(is_twin);
        match from {
            _ if lands == self.rules().home_step(self.seat()) => "Go home".into(),
            _ if self.declines(choice) => "Land and stay".into(),
            0 if has_twin => format!("Enter at {lands}"),
            _ if captures => "Capture".into(),
            0 => "Enter".into(),
            _ if choice.is_backward() => "Back".into(),
            _ => "Move".into(),
        }
    }

    /// A choice as in "Capture on a rosette and roll again". It names no step, since the board shows
    /// the move.
    pub(crate) fn summary(&self, choice: Choice) -> String {
        let action = self.action(choice);
        let Action::Move(played) = action else {
            return action.wording().map(|wording| wording.command.into()).unwrap_or_default();
        };
        let Move { to, lands, counters, .. } = played;
        let verb = self.verb(choice);
        let place = match played.rosette && to == lands {
            true if played.captures || played.from == 0 => " on a rosette",
            true => " to a rosette",
            false => "",
        };
        let step = format!("{verb}{place}");
        let capture = (played.captures && verb != "Capture").then(|| "capture".into());
        let sent = match to {
            _ if to == lands => None,
            0 => Some("be sent back to wait".into()),
            _ if played.exits => Some("be sent home".into()),
            _ if to > lands => Some(format!("ride on {}", to - lands)),
            _ => Some(format!("be sent back {}", lands - to)),
        };
        let payment = (counters != 0).then(|| {
            format!(
                "{} {}",
                if counters > 0 { "take" } else { "pay" },
                counted(counters.unsigned_abs(), "counter")
            )
        });
        let again = played.extra_roll.then(|| "roll again".into());
        let missed = played.misses_turn.then(|| "miss a turn".into());
        let parts = [Some(step), capture, sent, payment, again, missed].into_iter().flatten();
        let name = played
            .piece
            .map(|piece| format!("{}: ", self.rules().piece_names()[usize::from(piece)]));
        format!("{}{}", name.unwrap_or_default(), listed(parts, "and"))
    }
}

#[cfg(test)]
mod tests {
    use crate::Variant;

    #[test]
    fn a_brief_choice_says_what_its_square_does() {
        let squares = "square.B2.go=forward 3+square.B2.optional=true+square.B7.miss_turn=true";
        let variant = Variant::load(&format!("finkel+pieces=3+{squares}")).unwrap();
        let rules = variant.rules();
        let position = rules.parse_position("1,4,9/0,0,0/L").unwrap();
        let turn = rules.turn(&position, rules.roll(2).unwrap()).unwrap();
        let words: Vec<String> = turn.choices().iter().map(|choice| turn.brief(choice)).collect();
        assert_eq!(words, ["Move", "Land and stay", "Ride on", "Miss a turn"]);
    }
}
