//! JSON Schemas of the values that [`Node`](super::Node) reads, in their plain spellings.

use std::ops::RangeInclusive;

use schemars::{Schema, json_schema};

pub fn whole(least: impl Into<u64>, most: impl Into<u64>) -> Schema {
    json_schema!({ "type": "integer", "minimum": least.into(), "maximum": most.into() })
}

pub fn real(range: RangeInclusive<f64>) -> Schema {
    json_schema!({ "type": "number", "minimum": range.start(), "maximum": range.end() })
}

pub fn text() -> Schema {
    json_schema!({ "type": "string" })
}

pub fn words(words: impl IntoIterator<Item: ToString>) -> Schema {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    json_schema!({ "enum": words })
}

pub fn chance() -> Schema {
    let fraction = json_schema!({ "type": "number", "minimum": 0, "maximum": 1 });
    let text = json_schema!({ "type": "string", "pattern": "^[0-9. ]+(%|/[0-9. ]+)?$" });
    json_schema!({ "anyOf": [fraction, text] })
}

/// Words in one string, or a list of them.
pub fn text_or_list(examples: &[&str]) -> Schema {
    json_schema!({ "type": ["string", "array"], "items": { "type": "string" }, "examples": examples })
}

pub fn or_word(word: &str, other: Schema) -> Schema {
    json_schema!({ "anyOf": [{ "const": word }, other] })
}

/// The text of the schema of a whole file, which has the keys of `first` and then those of the `table`.
pub fn file(
    title: &str,
    first: impl IntoIterator<Item = (&'static str, Schema)>,
    table: Schema,
) -> String {
    let mut properties: serde_json::Map<_, _> =
        first.into_iter().map(|(key, schema)| (key.to_owned(), schema.to_value())).collect();
    properties.extend(
        table.get("properties").and_then(|keys| keys.as_object()).cloned().unwrap_or_default(),
    );
    let schema = serde_json::json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        "type": "object",
        "additionalProperties": false,
        "properties": properties,
    });
    format!("{schema:#}")
}
