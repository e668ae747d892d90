//! TOML from someone else, such as a record or a browser's request. Reading it opens no file that
//! it names.

use toml::de::DeTable;

use crate::error::{Error, Result};
use crate::input::{Catalogue, Document, Place, Source};
use crate::text::{folded, listed, printable};
use crate::variant::{CATALOGUE, Variant};

/// With no folder, a local file cannot stand in for a built-in.
const BUILT_INS: Catalogue = Catalogue { folder: "", ..CATALOGUE };

/// A file's bytes as text, decoded and tidied as those of any variant file.
pub fn decode(label: &str, bytes: &[u8]) -> Result<String> {
    Source::from_bytes(printable(label), bytes.into(), Place::Typed).map(|source| source.text)
}

/// The keys of text whose `extends`, if it has one, names one of `parents`.
pub fn document(label: &str, text: &str, parents: &[&str]) -> Result<Document> {
    let text = fully_tidied(label, text)?;
    let (keys, _) = DeTable::parse_recoverable(&text);
    for (_, parent) in keys.get_ref().iter().filter(|(key, _)| folded(key.get_ref()) == "extends") {
        if !parent.get_ref().as_str().is_some_and(|name| parents.contains(&folded(name).as_str())) {
            return Err(Error::input(match parents {
                [] => format!("{label} cannot have `extends`: it must hold all of its own rules"),
                _ => format!(
                    "here `extends` can name only a built-in variant: {}",
                    listed(parents, "or")
                ),
            }));
        }
    }
    Document::parse(&BUILT_INS, label, &text)
}

/// Tidies text until it no longer changes. Parsing tidies it again, and that must not uncover a key
/// that was not checked.
pub fn fully_tidied(label: &str, text: &str) -> Result<String> {
    let mut text = text.to_owned();
    for _ in 0..4 {
        let tidied = decode(label, text.as_bytes())?;
        if tidied == text {
            return Ok(text);
        }
        text = tidied;
    }
    Err(Error::input(format!("{label} is not TOML")))
}

/// The keys of a variant that may extend only a built-in.
pub fn variant_document(label: &str, text: &str) -> Result<Document> {
    let names: Vec<&str> = BUILT_INS.built_ins.iter().map(|&(name, _)| name).collect();
    document(label, text, &names)
}

pub fn variant(label: &str, text: &str) -> Result<Variant> {
    Variant::from_document(&variant_document(label, text)?)
}

pub fn built_in_variants() -> Result<Vec<Variant>> {
    let load =
        |&(name, _): &(&str, &str)| Variant::from_document(&Document::load(&BUILT_INS, name)?);
    BUILT_INS.built_ins.iter().map(load).collect()
}
