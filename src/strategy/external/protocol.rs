//! The lines of JSON that an outside bot reads and writes. docs/protocol.md describes them.

use serde_json::{Value, json};

use crate::game::{Action, Choice, MarkerKind, Roll, Rules, Seat, Turn};
use crate::text::quoted;

/// New keys do not raise it. A change that could break a bot would, and urlab would then speak
/// both.
const VERSION: u64 = 1;

fn by_seat<T: Into<Value>>(value: impl Fn(Seat) -> T) -> Value {
    Value::Object(
        Seat::BOTH.into_iter().map(|seat| (seat.to_string(), value(seat).into())).collect(),
    )
}

fn chances(rolls: impl Iterator<Item = (Roll, f64)>) -> Value {
    rolls.map(|(roll, chance)| json!({ "roll": roll.value(), "chance": chance })).collect()
}

pub fn hello(rules: &Rules) -> String {
    let squares = |seat: Seat| {
        rules.route(seat).steps().map(|(_, square)| square.to_string()).collect::<Vec<_>>()
    };
    let message = json!({
        "type": "hello",
        "protocol": VERSION,
        "rules": rules.to_table(),
        "routes": by_seat(squares),
        "rolls": chances(rules.rolls()),
    });
    format!("{message}\n")
}

pub fn check_hello(line: &str) -> Result<(), String> {
    match parse(line)?["protocol"].as_u64() {
        Some(VERSION) => Ok(()),
        Some(other) => Err(format!("speaks protocol {other}, and this urlab speaks {VERSION}")),
        None => Err(format!(
            "answered `hello` with {}, not `{{\"protocol\": {VERSION}}}`",
            quoted(line.trim())
        )),
    }
}

pub fn game(seat: Seat, seed: u32) -> String {
    format!("{}\n", json!({ "type": "game", "seat": seat.to_string(), "seed": seed }))
}

impl Turn<'_> {
    /// The protocol's `choose` message for it, as a line of JSON.
    pub fn to_json(&self) -> String {
        choose(0, self)
    }
}

pub fn choose(id: u64, turn: &Turn<'_>) -> String {
    let rules = turn.rules();
    let position = turn.position();
    let mut message = json!({
        "type": "choose",
        "id": id,
        "position": rules.notation(position),
        "steps": by_seat(|seat| rules.steps(position, seat)),
        "roll": turn.roll().value(),
        "converted": turn.roll().is_converted(),
        "choices": turn.choices().iter().map(|choice| describe(turn, choice)).collect::<Value>(),
    });
    if rules.has_betting() {
        message["purses"] = by_seat(|seat| position.purse(seat));
        message["pot"] = position.pot().into();
    }
    if rules.has_hand() {
        message["hand"] = turn.hand().into();
        message["held"] = by_seat(|seat| position.held(seat).collect::<Vec<_>>());
        message["thrown"] = turn.roll().is_thrown().into();
    }
    for marker in rules.markers() {
        let value = |seat: Seat| match position.markers(seat)[marker] {
            value if marker.definition().kind == MarkerKind::Flag => Value::from(value > 0),
            value => value.into(),
        };
        message[marker.definition().protocol_key] = by_seat(value);
    }
    format!("{message}\n")
}

fn describe(turn: &Turn<'_>, choice: Choice) -> Value {
    let mut described = describe_action(turn, choice);
    if turn.rules().has_hand() {
        described["roll"] = turn.roll_of(choice).value().into();
    }
    if turn.declines(choice) {
        described["declines"] = true.into();
    }
    described
}

fn describe_action(turn: &Turn<'_>, choice: Choice) -> Value {
    match turn.action(choice) {
        Action::Gamble => {
            json!({ "action": "gamble", "becomes": turn.rules().gambled(turn.roll(), true).value() })
        }
        action @ (Action::Pass | Action::Hold) => {
            json!({ "action": action.name(), "position": turn.outcome_notation(choice) })
        }
        Action::Reroll => json!({
            "action": "reroll",
            "rolls": chances(turn.rules().rolls_at(&turn.after(choice).unwrap_or(*turn.position()))),
            "position": turn.after(choice).map(|next| turn.rules().notation(&next)),
        }),
        Action::Move(played) => json!({
            "action": "move",
            "from": played.from,
            "to": played.to,
            "lands": played.lands,
            "misses_turn": played.misses_turn,
            "piece": played.piece,
            "captures": played.captures,
            "rosette": played.rosette,
            "extra_roll": played.extra_roll,
            "exits": played.exits,
            "safe": played.safe,
            "counters": played.counters,
            "position": turn.outcome_notation(choice),
        }),
    }
}

pub fn read_choice(line: &str, id: u64, turn: &Turn<'_>) -> Result<Choice, String> {
    let answer = parse(line)?;
    let shown = quoted(line.trim());
    if answer["id"] != id {
        return Err(format!(
            "answered {shown}, which lacks the question's `\"id\": {id}` (is there one line for \
             each `choose`?)"
        ));
    }
    let choice = answer["choice"]
        .as_u64()
        .and_then(|place| turn.choices().iter().nth(place.try_into().ok()?));
    choice.ok_or_else(|| {
        format!(
            "answered {shown}, but `choice` must be a whole number from 0 to {}",
            turn.choices().count() - 1
        )
    })
}

fn parse(line: &str) -> Result<Value, String> {
    let answer =
        serde_json::from_str(line.trim_start_matches('\u{feff}')).ok().filter(Value::is_object);
    answer.ok_or_else(|| {
        format!(
            "wrote {}, which is not a JSON object (send notes to standard error)",
            quoted(line.trim())
        )
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_answer_is_a_legal_choice_or_a_printable_complaint(line in r#"\{"(id":1,"choice|protocol)":(-?[0-9]{1,22}(e9)?|null|"1"|\[)\}|(?s).{0,20}"#) {
            let variant = crate::Variant::load("finkel+pieces=2").unwrap();
            let position = variant.rules().parse_position("0,5/0,0/L").unwrap();
            let turn = Turn::new(variant.rules(), &position, variant.rules().roll(1).unwrap());
            match read_choice(&line, 1, &turn) {
                Ok(choice) => prop_assert!(turn.choices().contains(choice)),
                Err(complaint) => prop_assert!(!complaint.contains(char::is_control)),
            }
            prop_assert_eq!(check_hello(&line).is_ok(), line == r#"{"protocol":1}"#);
        }
    }
}
