//! `urlab variants` and `urlab strategies`.

use serde_json::json;

use super::Console;
use crate::error::Result;
use crate::input::{Catalogue, Listing};
use crate::progress::Progress;
use crate::report::{Table, terminal};
use crate::text::printable;
use crate::{Strategy, Variant, strategy, variant};

pub fn variants(console: &Console) -> Result<()> {
    list(console, &variant::CATALOGUE, |name| Ok(Variant::load(name)?.description().into()))
}

pub fn strategies(console: &Console) -> Result<()> {
    list(console, &strategy::CATALOGUE, |name| Ok(Strategy::load(name)?.description().into()))
}

/// A file with faults is listed all the same, with a warning, so that it does not hide the others.
fn list(
    console: &Console,
    catalogue: &Catalogue,
    describe: impl Fn(&str) -> Result<String>,
) -> Result<()> {
    let entry = |Listing { name, file }: Listing| {
        let file = file.map(|file| printable(&file.to_string_lossy()));
        let description = describe(&name).inspect_err(|error| console.warn(&error.to_string()));
        (printable(&name), file, description.unwrap_or_else(|_| "Cannot be loaded".into()))
    };
    let entries: Vec<_> = catalogue.list().into_iter().map(entry).collect();
    let row = |(name, file, description): &(String, Option<String>, String)| {
        vec![
            name.clone(),
            file.as_ref().map_or_else(
                || description.clone(),
                |file| format!("{description} [{file}]").trim().into(),
            ),
        ]
    };
    console.show(
        || terminal::table(&Table::new("", 2, &["Name", "Description"], entries.iter().map(row))),
        || {
            entries
                .iter()
                .map(|(name, file, description)| json!({ "name": name, "file": file, "description": description }))
                .collect()
        },
    )
}
