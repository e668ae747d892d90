//! A record as a TOML file. docs/playing.md describes it.

use toml::{Table, Value};

use super::{Record, royalur};
use crate::error::{Error, Result};
use crate::game::{Action, Choice, Roll, Seat, Turn};
use crate::input::{Document, Fields, Node, Problems};
use crate::play::{Playtest, foreign};
use crate::text::{counted, folded, joined, listed, quoted};
use crate::variant::Variant;

/// Raise this only if records of every older format can still be read.
const FORMAT: u32 = 1;
const KINDS_READ: &str = "urlab reads its own TOML records, and games in RoyalUr's JSON notation.";
const KEYS: &[&str] = &["format", "variant", "light", "dark", "turns", "rules", "end"];
const SEATS: &[(&str, Seat)] = &[("light", Seat::Light), ("dark", Seat::Dark)];

/// The ways in which a game can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Own,
    RoyalUr,
}

impl Notation {
    /// The one that a text is meant to be in, whole or not. `None` for text of another kind.
    pub fn of(text: &str) -> Option<Self> {
        let has_key = |line: &str| {
            let key = folded(line.split(['=', ':']).next().unwrap_or_default());
            ["format", "turns"].contains(&key.as_str())
        };
        if text.contains(royalur::MARK) && text.trim_start().starts_with('{') {
            Some(Self::RoyalUr)
        } else {
            text.lines().any(has_key).then_some(Self::Own)
        }
    }
}

impl Record {
    /// The text of its file.
    pub fn to_toml(&self) -> String {
        self.to_toml_with(&Table::new())
    }

    /// `notes` go in `[end]`, for the front end that saves the game.
    pub(crate) fn to_toml_with(&self, notes: &Table) -> String {
        let names = [
            ("variant", self.variant.label()),
            ("light", &self.players.0[0]),
            ("dark", &self.players.0[1]),
        ];
        let names = joined(names.map(|(key, name)| format!("{key} = {}", Value::from(name))), "\n");
        let line = |(turn, choice): (Turn<'_>, Choice)| {
            let text =
                format!("{} {}: {}", turn.seat(), turn.roll().notation(), notation(&turn, choice));
            format!("  {},\n", Value::from(text))
        };
        let rules = Table::from_iter([("rules".into(), self.variant.to_table().into())]);
        let endings = [("forfeited_by", self.forfeited_by()), ("resigned_by", self.resigned_by())];
        let forfeit: String = endings
            .into_iter()
            .filter_map(|(key, seat)| Some(format!("{key} = \"{}\"\n", seat?)))
            .collect();
        // The count comes last, so that a file that was cut short anywhere lacks it or has it
        // wrong.
        format!(
            "# A game of Ur, for `urlab replay`. {}\nformat = {FORMAT}\n{names}\n\nturns = \
             [\n{}]\n\n{rules}\n[end]\n{forfeit}{notes}turns = {}\n",
            self.result(),
            joined(self.turns().map(line), ""),
            self.played.len()
        )
    }

    /// Reads what [`Self::to_toml`] writes, or a game in RoyalUr's JSON notation. Errors call it
    /// `label`. No file that it names is opened.
    ///
    /// # Errors
    /// If it is not a whole and legal game.
    pub fn from_bytes(label: &str, bytes: &[u8]) -> Result<Self> {
        let text = foreign::decode(label, bytes)
            .map_err(|error| Error::input(format!("{}. {KINDS_READ}", error.headline())))?;
        match Notation::of(&text) {
            _ if Playtest::is_in(&text) => Err(Error::input(format!(
                "{label} holds a playtester's games: `urlab review` and `urlab fit` read it"
            ))),
            Some(Notation::Own) => Self::parse(label, &text),
            Some(Notation::RoyalUr) => royalur::parse(label, &text),
            None => Err(Error::input(format!(
                "{label} is not a game record, or is cut short. {KINDS_READ}"
            ))),
        }
    }

    fn parse(label: &str, text: &str) -> Result<Self> {
        let document = foreign::document(label, text, &[]).map_err(|error| {
            error.within(&format!("{label} is damaged, cut short or not a game record"))
        })?;
        let label = document.label.clone();
        let keys = document.table.clone();
        let format = keys.get("format").filter(|_| !keys.contains_key("tallies"));
        let format = format.ok_or_else(|| {
            Error::input(format!("{label} is not a game record, or is cut short"))
        })?;
        let format = format.whole(1..=u32::MAX)?;
        if format > FORMAT {
            return Err(Error::input(format!(
                "{label} has format {format}, and this urlab reads up to {FORMAT}: use a newer \
                 urlab"
            )));
        }
        let end = keys.get("end").and_then(|end| end.table().ok());
        let count = end.and_then(|end| end.get("turns"));
        let count = count.ok_or_else(|| {
            Error::input(format!("{label} is cut short: it has no [end] with `turns`"))
        })?;

        let mut problems = Problems::default();
        let whole = Node { name: label, ..count.clone() };
        let mut fields = Fields::new(&keys, KEYS, &[], &mut problems);
        let [name, light, dark] =
            ["variant", "light", "dark"].map(|key| fields.require(&whole, key, Node::prose));
        let turns = fields.require(&whole, "turns", Node::items);
        let rules = fields.require(&whole, "rules", |node| node.table().cloned());
        let parts = || Some((name?, [light?, dark?], turns?, rules?));
        let (name, players, turns, rules) = problems.finish(parts())?;
        if count.whole(0..=usize::MAX)? != turns.len() {
            let cause = format!(
                "the record is cut short or edited: it lists {}",
                counted(turns.len() as u64, "turn")
            );
            return Err(count.problem(cause).help("if that is right, put that number here").into());
        }

        let mut record = Self::new(variant(document, name, rules)?, players);
        for node in &turns {
            let (roll, choice) = node.parsed(|text| record.read_turn(text))?;
            record.push(roll, choice, None);
        }
        if let Some(node) = end.and_then(|end| end.get("forfeited_by")) {
            let seat = node.word(SEATS)?;
            if record.position().turn() != Some(seat) {
                return Err(node
                    .problem(format!("{seat} cannot forfeit here, because it is not to move"))
                    .into());
            }
            record.forfeit();
        }
        if let Some(node) = end.and_then(|end| end.get("resigned_by")) {
            record.resign(node.word(SEATS)?);
        }
        Ok(record)
    }

    /// The next turn, which must be one that the rules allow.
    fn read_turn(&self, text: &str) -> Result<(Roll, Choice), String> {
        let rules = self.rules();
        let position = self.position();
        let text = plain(text);
        let malformed = || format!("{} is not a turn like `light 2: 5 to 7`", quoted(&text));
        let (thrown, chosen) = text.split_once(':').ok_or_else(malformed)?;
        let (seat, value) = thrown.trim().split_once(' ').ok_or_else(malformed)?;
        let mover: Seat = position.turn().ok_or("the game is already over")?;
        if seat != mover.to_string() {
            return Err(format!("it is {mover}'s turn here, not that of {}", quoted(seat)));
        }
        let outcomes = rules.outcomes(position, self.now().due);
        let rolls: Vec<Roll> = outcomes.map(|(roll, _)| roll).collect();
        let roll = *rolls
            .iter()
            .find(|roll| {
                value.parse().map_or(value.into(), |value: u8| value.to_string()) == roll.notation()
            })
            .ok_or_else(|| {
                format!(
                    "the roll here is {}, not {}",
                    listed(rolls.iter().map(|roll| roll.notation()), "or"),
                    quoted(value)
                )
            })?;
        let turn = Turn::new(rules, position, roll);
        let choice =
            turn.choices().iter().find(|&choice| plain(&notation(&turn, choice)) == chosen.trim());
        choice.map(|choice| (roll, choice)).ok_or_else(|| {
            let legal = turn.choices().iter().map(|choice| quoted(&notation(&turn, choice)));
            format!(
                "{} is not legal here: {mover} can play {}",
                quoted(chosen.trim()),
                listed(legal, "or")
            )
        })
    }
}

/// Reads `[rules]` as a variant file of its own. Errors still point at the record's lines.
fn variant(mut document: Document, label: String, rules: crate::input::Table) -> Result<Variant> {
    if let Some(parent) = rules.get("extends") {
        return Err(parent
            .problem("a record cannot have `extends`: it must hold all of its own rules")
            .into());
    }
    document.label = label;
    document.table = rules;
    Variant::from_document(&document)
}

/// Unlike [`Turn::in_words`], this is part of the format and never changes.
fn notation(turn: &Turn<'_>, choice: Choice) -> String {
    let action = turn.action(choice);
    let plays_roll = turn.rules().has_hand() && matches!(action, Action::Move(_) | Action::Pass);
    let with =
        if plays_roll { format!(" with {}", turn.roll_of(choice).value()) } else { String::new() };
    let stays = if turn.declines(choice) { " stays" } else { "" };
    let Action::Move(played) = action else { return format!("{}{with}", action.name()) };
    let name =
        played.piece.map(|piece| format!("{} ", turn.rules().piece_names()[usize::from(piece)]));
    format!("{}{} to {}{with}{stays}", name.unwrap_or_default(), played.from, played.lands)
}

fn plain(text: &str) -> String {
    joined(folded(text).split_whitespace(), " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::BySeat;
    use crate::rng::{Key, Rng};
    use crate::sim::GameLoop;
    use crate::strategy::{Player, Strategy};

    const SAMPLE: &str = include_str!("../../../tests/samples/record-1/tablet.toml");

    #[test]
    fn a_game_of_any_rules_survives_its_file_and_its_pieces_keep_their_numbers() {
        let house = [
            "finkel+stack=all+backward=always+pass=true+pieces=3",
            "tablet+stack=all+exit=bounce+blocked=slide",
            "finkel+stack=all+captured=back 2+rerolls=3+behind.dice=d6+square.B3.go=forward \
             3+square.B5.miss_turn=true",
        ];
        let house = house.map(|name| Variant::load(name).unwrap());
        for variant in foreign::built_in_variants().unwrap().into_iter().chain(house) {
            let rules = variant.rules();
            let mut record = Record::new(variant.clone(), ["a\"b", "c"]);
            let mut last = String::new();
            let mut bots =
                BySeat::from_fn(|_| Player::of(&Strategy::load("random").unwrap()).seat());
            let outcome = GameLoop::new(rules, 3000).play(
                rules,
                Key::new(4, &[]),
                &mut bots,
                |turn, choice| {
                    record.push(turn.roll(), choice, None);
                    last = turn.outcome_notation(choice);
                },
            );
            let text = record.to_toml();
            let read = Record::parse("game", &text).unwrap();
            assert_eq!(rules.notation(&read.now().position), last, "{}", variant.label());
            assert_eq!((read.now().total_rolls(), read.to_toml()), (outcome.rolls, text));
            for (moment, seat) in
                read.moments.iter().flat_map(|moment| Seat::BOTH.map(|seat| (moment, seat)))
            {
                let mut both = [moment.steps[seat].clone(), rules.steps(&moment.position, seat)];
                both.iter_mut().for_each(|steps| steps.sort_unstable());
                assert_eq!(both[0], both[1]);
            }
        }
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        for end in 0..SAMPLE.trim_end().len() {
            assert!(
                Record::parse("game", &SAMPLE[..end]).is_err_and(|error| error.is_bad_input()),
                "cut at {end}"
            );
        }
    }

    #[test]
    fn no_text_panics_the_reader() {
        let mut rng = Rng::new(8);
        let mut accepted = 0;
        let scraps = [
            "",
            "0",
            "7",
            "15",
            "99999999999999999999",
            "\"",
            "“",
            "\n",
            ":",
            "[",
            "]",
            "é",
            "gamble",
            "\0",
            "#",
        ];
        for _ in 0..1500 {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            for _ in 0..=rng.below(3) {
                let at = rng.below(bytes.len() as u32) as usize;
                let end = bytes.len().min(at + rng.below(4) as usize);
                let noise = [rng.next_u32() as u8];
                let scrap =
                    scraps.get(rng.below(17) as usize).map_or(&noise[..], |scrap| scrap.as_bytes());
                bytes.splice(at..end, scrap.iter().copied());
            }
            match Record::from_bytes("game", &bytes) {
                Ok(_) => accepted += 1,
                Err(error) => assert!(error.is_bad_input(), "{error}"),
            }
        }
        assert!((1..750).contains(&accepted), "{accepted} of the damaged files were read");
    }
}
