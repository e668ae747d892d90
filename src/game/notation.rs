//! Positions as text: `LIGHT/DARK/TURN`, then with betting `/LIGHT_PURSE,DARK_PURSE,POT`, with
//! tokens `/rerolls=LIGHT,DARK`, and while a turn is owed `/miss=L`, `/miss=D` or `/miss=LD`.

use super::{Action, BySeat, Choice, Position, Rules, Seat, Side, Step, StepSet, Turn};
use crate::error::{Error, Result};
use crate::text::{counted, folded, joined, quoted};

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
        let [light_tokens, dark_tokens] = Seat::BOTH.map(|seat| position.rerolls(seat));
        let tokens = self.has_rerolls().then(|| format!("/rerolls={light_tokens},{dark_tokens}"));
        let debtors = match Seat::BOTH.map(|seat| position.owes_turn(seat)) {
            [false, false] => "",
            [true, false] => "/miss=L",
            [false, true] => "/miss=D",
            [true, true] => "/miss=LD",
        };
        let [counters, tokens] = [counters, tokens].map(Option::unwrap_or_default);
        format!("{light}/{dark}/{turn}{counters}{tokens}{debtors}")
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
        let debtors = take_suffix(&mut parts, "miss");
        let tokens = take_suffix(&mut parts, "rerolls");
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
        let winners: Vec<Seat> = Seat::BOTH
            .into_iter()
            .filter(|&seat| sides[seat].home >= self.tracks[seat].to_win)
            .collect();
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
        self.read_tokens(&mut position, tokens)?;
        debtors.map_or(Ok(()), |debtors| self.read_debtors(&mut position, debtors))?;
        Ok(position)
    }

    fn read_tokens(&self, position: &mut Position, text: Option<&str>) -> Result<(), String> {
        let counts = match (text.map(numbers).transpose()?.as_deref(), self.has_rerolls()) {
            (None, false) => return Ok(()),
            (Some(&[light, dark]), true) => [light, dark],
            (Some(_), false) => return Err("these rules have no rerolls".into()),
            (_, true) => return Err("with rerolls, add the tokens as /rerolls=LIGHT,DARK".into()),
        };
        for (seat, count) in Seat::BOTH.into_iter().zip(counts) {
            let most = self.tracks[seat].rerolls;
            if count > most.into() {
                return Err(format!("{seat} starts with {}, not {count}", counted(most, "reroll")));
            }
            position.sides[seat].rerolls = count as u8;
        }
        Ok(())
    }

    fn read_debtors(&self, position: &mut Position, text: &str) -> Result<(), String> {
        let seats: &[Seat] = match folded(text).as_str() {
            _ if position.over => return Err("no turn is owed once the game is over".into()),
            "l" => &[Seat::Light],
            "d" => &[Seat::Dark],
            "ld" | "dl" => &Seat::BOTH,
            _ => return Err(format!("`miss` is {}, and must be `L`, `D` or `LD`", quoted(text))),
        };
        for &seat in seats {
            if self.tracks[seat].misses.is_empty() {
                return Err(format!("under these rules {seat} never misses a turn"));
            }
            position.sides[seat].owes_turn = true;
        }
        Ok(())
    }

    fn read_side(&self, seat: Seat, text: &str) -> Result<Side, String> {
        let track = &self.tracks[seat];
        let steps = numbers(text)?;
        if steps.len() != usize::from(track.pieces) {
            return Err(format!(
                "{seat} has {} pieces, and {} are listed",
                track.pieces,
                steps.len()
            ));
        }
        if let Some(step) = steps.iter().find(|&&step| step > track.home.get().into()) {
            return Err(format!("{seat} has no step {step}: home is {}", track.home));
        }
        let steps: Vec<u8> = steps.into_iter().map(|step| step as u8).collect();
        let mut taken = StepSet::EMPTY;
        for &step in &steps {
            if let Some(square) = self
                .route(seat)
                .square(step)
                .filter(|_| (taken & !track.stack).contains(Step::new(step)))
            {
                return Err(format!("{seat} has two pieces on {square}"));
            }
            taken |= track.same_square(Step::new(step));
        }
        Ok(self.side(seat, &steps))
    }
}

impl Turn<'_> {
    /// The position that a choice leads to, or `gamble` or `reroll`.
    pub(crate) fn outcome_notation(&self, choice: Choice) -> String {
        match self.after(choice) {
            None => "gamble".into(),
            Some(_) if choice == Choice::REROLL => "reroll".into(),
            Some(next) => self.rules.notation(&next),
        }
    }

    /// A choice as a player would say it, such as `5 to 7 (B3), captures`.
    pub(crate) fn in_words(&self, choice: Choice) -> String {
        let played = match self.action(choice) {
            Action::Move(played) => played,
            Action::Gamble => {
                return format!("gamble for a {}", self.rules.gambled(self.roll, true).value());
            }
            Action::Reroll => return "reroll".into(),
            Action::Pass => {
                return if self.choices.is_forced() { "no move" } else { "pass" }.into();
            }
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
            played.extra_roll.then(|| "rolls again".into()),
            played.misses_turn.then(|| "costs a turn".into()),
            (played.counters != 0).then(|| format!("{:+} counters", played.counters)),
        ];
        let landing = format!("{name}{start} {}", place(played.lands));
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

/// Removes the last part if it is `name=VALUE`, and returns the value.
fn take_suffix<'a>(parts: &mut Vec<&'a str>, name: &str) -> Option<&'a str> {
    let (_, value) = parts.last()?.split_once('=').filter(|(key, _)| folded(key) == name)?;
    parts.pop();
    Some(value.trim())
}

fn numbers(text: &str) -> Result<Vec<u16>, String> {
    let number = |word: &str| {
        word.trim().parse::<u16>().map_err(|_| format!("{} is not a step or a count", quoted(word)))
    };
    text.split(',').map(number).collect()
}
