//! Every key of a strategy file, with its JSON Schema. The reader accepts these keys and no others.

use schemars::{Schema, json_schema};

use super::features::FEATURES;
use super::habits::{HABITS, Habit};
use super::mcts::MAX_ITERATIONS;
use super::read::{KINDS, MAX_FAULTS, MAX_TEMPERATURE, MAX_WEIGHT, SECONDS};
use super::rollout::MAX_ROLLOUTS;
use super::search::MAX_DEPTH;
use super::{MOST_SECONDS, Preference, SECONDS_KEYS};
use crate::game::Objective;
use crate::input::schema::{chance, file, real, text, whole, words};
use crate::learn::MAX_BUDGET;

/// Each key's name, description and values.
pub fn all() -> Vec<(&'static str, &'static str, Schema)> {
    let conditional =
        json_schema!({ "type": "string", "pattern": " if ", "examples": ["capture if from >= 6"] });
    let preferences = json_schema!({ "type": "array", "items": { "anyOf": [words(Preference::all()), conditional] } });
    let stated = json_schema!({ "type": "array", "items": words(HABITS.map(Habit::name)) });
    let budget = json_schema!({ "anyOf": [whole(1_u8, MAX_BUDGET), { "type": "string", "examples": ["40m"] }] });
    let command = json_schema!({ "type": "array", "minItems": 1, "items": text() });
    vec![
        (
            "extends",
            "A name, or a path relative to this file, that supplies the keys left out.",
            text(),
        ),
        ("name", "Its label in results. It is not inherited.", text()),
        ("description", "What the bot does.", text()),
        ("kind", "How it chooses.", words(KINDS.iter().map(|kind| kind.name))),
        ("blunder", "The chance of a random choice instead.", chance()),
        ("prefer", "Words that narrow the choices in turn, each with any condition.", preferences),
        ("objective", "What it plays for.", words(Objective::WORDS.iter().map(|(word, _)| word))),
        ("depth", "Moves that a search looks ahead.", whole(1_u8, MAX_DEPTH)),
        (
            "margin",
            "A search skips choices that look worse than the best by more than this.",
            chance(),
        ),
        ("evaluator", "What values the ends of a search.", words(["features", "learned"])),
        ("weights", "The weight of each feature.", weights()),
        (
            "foresight",
            "Whether a gamble or a reroll is judged by the moves that it may lead to.",
            json_schema!({ "type": "boolean" }),
        ),
        ("stated", "The weights that no games stand behind, which a study varies.", stated),
        (
            SECONDS_KEYS[0],
            "The seconds that its people take for a roll and its move.",
            real(0.0..=MOST_SECONDS),
        ),
        (
            SECONDS_KEYS[1],
            "The further seconds that they take for a choice.",
            real(0.0..=MOST_SECONDS),
        ),
        ("budget", "Positions to learn from.", budget),
        ("seed", "The seed of training.", json_schema!({ "type": "integer", "minimum": 0 })),
        ("rollouts", "Games played on from each choice.", whole(1_u8, MAX_ROLLOUTS)),
        (
            "iterations",
            "A tree search's playouts for each legal choice.",
            whole(1_u8, MAX_ITERATIONS),
        ),
        (
            "temperature",
            "How loosely it follows its scores, or its costs in points.",
            real(0.0..=MAX_TEMPERATURE),
        ),
        ("command", "A program and its arguments.", command),
        ("timeout", "Seconds for each choice.", real(SECONDS)),
        ("start_timeout", "Seconds to start.", real(SECONDS)),
        ("max_faults", "Faults that stop a run.", whole(1_u8, MAX_FAULTS)),
        (
            "log",
            "A file for all that the program is sent and writes.",
            json_schema!({ "type": "string", "minLength": 1 }),
        ),
    ]
}

fn weights() -> Schema {
    let weight = |name: &str| (name.to_owned(), real(-MAX_WEIGHT..=MAX_WEIGHT).to_value());
    let names = FEATURES.iter().map(|&(name, _)| name).chain(HABITS.map(Habit::name));
    let properties: serde_json::Map<_, _> = names.map(weight).collect();
    json_schema!({ "type": "object", "additionalProperties": false, "properties": properties })
}

pub fn schema() -> String {
    let described = |(name, about, mut schema): (_, &str, Schema)| {
        schema.insert("description".into(), about.into());
        (name, schema)
    };
    file("A urlab strategy", all().into_iter().map(described), Schema::default())
}
