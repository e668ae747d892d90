//! Positions as text: `LIGHT/DARK/TURN`, then with betting `/LIGHT_PURSE,DARK_PURSE,POT`, and then
//! any markers and hands.

use super::hand_text::HAND_KEYS;
use super::{Action, BySeat, Choice, Position, Roll, Rules, Seat, Side, Step, StepSet, Turn};
use crate::error::{Error, Result};
use crate::text::{folded, joined, quoted};

impl Rules {
    /// A position as text, such as `0,0,3/0,6,15/D`.
    pub fn notation(&self, position: &Position) -> String {
        let [light, dark] = Seat::BOTH.map(|seat| joined(self.steps(position, seat), ","));
        let turn = match position.turn() {
            Some(Seat::Light) => 'L',
            Some(Seat::Dark) => 'D',
            None => '-',
        };
        let [light_purse, dark_purse] = position.purses.0;
        let pot = position.pot;
        let counters = self.setup.betting.map(|_| format!("/{light_purse},{dark_purse},{pot}"));
        let counters = counters.unwrap_or_default();
        format!(
            "{light}/{dark}/{turn}{counters}{}{}",
            self.write_markers(position),
            self.write_hands(position)
        )
    }

    /// Reads what [`Self::notation`] writes. Identical pieces may come in any order.
    ///
    /// # Errors
    /// If the text is not a position, or these rules do not allow it.
    pub fn parse_position(&self, text: &str) -> Result<Position> {
        self.read_position(text).map_err(|cause| {
            let start = self.notation(&self.start());
            Error::input(format!("position {}: {cause} (the start is {start})", quoted(text)))
        })
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        let mut parts: Vec<&str> = text.split('/').map(str::trim).collect();
        let mut markers = Vec::new();
        while let Some(marker) = parts.last().and_then(|&part| {
            part.split_once('=').or((folded(part) == "first").then_some((part, "")))
        }) {
            markers.push(marker);
            parts.pop();
        }
        let (light, dark, turn, counters) = match (&parts[..], self.setup.betting) {
            (&[light, dark, turn], None) => (light, dark, turn, None),
            (&[light, dark, turn, counters], Some(betting)) => {
                (light, dark, turn, Some((counters, betting.purse)))
            }
            (_, None) => return Err("write LIGHT/DARK/TURN".into()),
            (_, Some(_)) => {
                return Err("with betting, write LIGHT/DARK/TURN/LIGHT_PURSE,DARK_PURSE,POT".into());
            }
        };
        let sides =
            BySeat([self.read_side(Seat::Light, light)?, self.read_side(Seat::Dark, dark)?]);
        let winners: Vec<Seat> =
            Seat::BOTH.into_iter().filter(|&seat| self.has_won(&sides[seat], seat)).collect();
        let mover = match (turn, &winners[..]) {
            ("L" | "l", []) => Seat::Light,
            ("D" | "d", []) => Seat::Dark,
            ("-", [winner]) => *winner,
            ("-", []) => return Err("the turn is `-`, but neither side has won".into()),
            (_, [winner]) => return Err(format!("{winner} has won, so the turn must be `-`")),
            (_, []) => {
                return Err(format!("the turn is {}, and must be `L`, `D` or `-`", quoted(turn)));
            }
            _ => return Err("both sides have won".into()),
        };
        let mut position = Position { over: !winners.is_empty(), ..self.arrange(sides, mover) };
        let light = &position.sides[Seat::Light];
        if let Some(square) = (light.occupied & light.enemies)
            .iter()
            .find_map(|step| self.setup.route.square(step.get()))
        {
            return Err(format!("both sides have a piece on {square}"));
        }
        if let Some((counters, purse)) = counters {
            let &[light, dark, pot] = &numbers(counters)?[..] else {
                return Err("the counters must be three numbers: LIGHT_PURSE,DARK_PURSE,POT".into());
            };
            let total: u32 = [light, dark, pot].into_iter().map(u32::from).sum();
            if total != 2 * u32::from(purse) {
                return Err(format!(
                    "the counters add up to {total}, and the game has {}",
                    2 * purse
                ));
            }
            (position.purses, position.pot) = (BySeat([light, dark]), pot);
        }
        let (hands, markers): (Vec<_>, Vec<_>) =
            markers.into_iter().partition(|(key, _)| HAND_KEYS.contains(&&*folded(key)));
        self.read_markers(&mut position, &markers)?;
        self.read_hands(&mut position, &hands)?;
        Ok(position)
    }

    fn read_side(&self, seat: Seat, text: &str) -> Result<Side, String> {
        let steps = numbers(text)?;
        let home = self.tracks[seat].home;
        if let Some(step) = steps.iter().find(|&&step| step > home.get().into()) {
            return Err(format!("{seat} has no step {step}: home is {home}"));
        }
        self.checked_side(seat, &steps.into_iter().map(|step| step as u8).collect::<Vec<_>>())
    }

    /// A side with its pieces at these steps of its route, if these rules allow that.
    pub(super) fn checked_side(&self, seat: Seat, steps: &[u8]) -> Result<Side, String> {
        let track = &self.tracks[seat];
        if steps.len() != usize::from(track.pieces) {
            return Err(format!(
                "{seat} has {} pieces, and {} are listed",
                track.pieces,
                steps.len()
            ));
        }
        let mut taken = StepSet::EMPTY;
        for &step in steps {
            if let Some(square) = self
                .route(seat)
                .square(step)
                .filter(|_| (taken & !track.stack).contains(Step::new(step)))
            {
                return Err(format!("{seat} has two pieces on {square}"));
            }
            taken |= track.same_square(Step::new(step));
        }
        Ok(self.side(seat, steps))
    }
}

impl Roll {
    /// Its value, or `-` for a turn with no throw.
    pub(crate) fn notation(self) -> String {
        if self == Self::NONE { "-".into() } else { self.value().to_string() }
    }

    /// The words for it that follow a player's name, as in "rolls 2".
    pub(crate) fn in_words(self) -> String {
        match self.value() {
            value if self.is_thrown() => format!("rolls {value}"),
            _ if self.starts_roll() => "plays on".into(),
            0 => "loses the gamble".into(),
            value => format!("wins the gamble, for {value}"),
        }
    }
}

impl Turn<'_> {
    /// The position that a choice leads to, or its name if the mover throws again instead.
    pub(crate) fn outcome_notation(&self, choice: Choice) -> String {
        match self.after(choice) {
            Some(next) if !choice.throws_again() => self.rules.notation(&next),
            _ => self.action(choice).name().into(),
        }
    }

    /// What the mover has to play, as in "a 2" or "1 and 3".
    #[cfg(feature = "reports")]
    pub(crate) fn rolls_in_words(&self) -> String {
        match &self.hand()[..] {
            [] => format!("a {}", self.roll.value()),
            [roll] => format!("a {roll}"),
            rolls => crate::text::listed(rolls, "and"),
        }
    }

    /// A choice as a player would say it, such as `5 to 7 (B3), captures`.
    pub(crate) fn in_words(&self, choice: Choice) -> String {
        let played = match self.action(choice) {
            Action::Move(played) => played,
            Action::Gamble => {
                return format!("gamble for a {}", self.rules.gambled(self.roll, true).value());
            }
            _ if self.is_lost() => return "no move".into(),
            Action::Pass if self.rules.has_hand() => {
                return format!("pass with the {}", self.roll_of(choice).value());
            }
            action => return action.name().into(),
        };
        let name = played
            .piece
            .map(|piece| format!("{}: ", self.rules.setup.piece[usize::from(piece)].name))
            .unwrap_or_default();
        let start = match played.from {
            0 => "enter at".into(),
            from if from > played.lands => format!("{from} back to"),
            from => format!("{from} to"),
        };
        let place = |step: u8| self.rules.step_in_words(self.seat(), step);
        let effects = [
            played.captures.then(|| self.capture_in_words(choice)),
            (played.to != played.lands).then(|| format!("is sent to {}", place(played.to))),
            self.declines(choice).then(|| "stays".into()),
            played.extra_roll.then(|| "rolls again".into()),
            played.misses_turn.then(|| "costs a turn".into()),
            (played.counters != 0).then(|| format!("{:+} counters", played.counters)),
        ];
        let with =
            self.rules.has_hand().then(|| format!(" with the {}", self.roll_of(choice).value()));
        let landing = format!("{name}{start} {}{}", place(played.lands), with.unwrap_or_default());
        joined([landing].into_iter().chain(effects.into_iter().flatten()), ", ")
    }

    fn capture_in_words(&self, choice: Choice) -> String {
        let opponent = self.seat().other();
        let victim = self.shifts(choice).into_iter().find(|shift| shift.seat == opponent);
        match victim.filter(|shift| shift.to != 0) {
            Some(shift) => {
                format!("sends the enemy to {}", self.rules.step_in_words(opponent, shift.to))
            }
            None => "captures".into(),
        }
    }
}

impl Rules {
    fn step_in_words(&self, seat: Seat, step: u8) -> String {
        match self.route(seat).square(step) {
            Some(square) => format!("{step} ({square})"),
            None if step == 0 => "waiting".into(),
            None => "home".into(),
        }
    }
}

fn numbers(text: &str) -> Result<Vec<u16>, String> {
    let number = |word: &str| {
        word.trim().parse::<u16>().map_err(|_| format!("{} is not a step or a count", quoted(word)))
    };
    text.split(',').map(number).collect()
}
