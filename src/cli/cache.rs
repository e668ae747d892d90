//! `urlab cache`.

use serde_json::{Value, json};

use super::Console;
use crate::error::{Error, Result};
use crate::report::{Table, terminal};
use crate::store::{Cache, CacheEntry};
use crate::text::{self, joined, printable, quoted};

/// List or remove solved tables and trained bots
///
/// They are kept in the folder that URLAB_CACHE names, or in the platform's cache folder.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab cache\n  urlab cache remove finkel+pieces=5")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List what the cache holds (the default)
    #[command(after_help = "Example:\n  urlab cache list")]
    List,
    /// Remove entries
    #[command(after_help = "Example:\n  urlab cache remove --all")]
    Remove {
        /// An id or a variant, as listed
        #[arg(required_unless_present = "all")]
        names: Vec<String>,
        /// Remove every entry
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let path = Cache::default().folder()?.path;
        let mut entries = CacheEntry::all_in(&path)?;
        let folder = printable(&path.to_string_lossy());
        let mut caption = format!("In {folder}");
        if let Some(Action::Remove { names, all }) = self.action {
            let is_called =
                |entry: &CacheEntry, name: &String| [&entry.id, &entry.label].contains(&name);
            if let Some(name) =
                names.iter().find(|name| !entries.iter().any(|entry| is_called(entry, name)))
            {
                return Err(Error::input(format!(
                    "the cache has no {}: `urlab cache` lists what it has",
                    quoted(name)
                )));
            }
            entries.retain(|entry| all || names.iter().any(|name| is_called(entry, name)));
            entries.iter().try_for_each(CacheEntry::remove)?;
            caption = format!("Removed from {folder}");
        }
        let text = || {
            let row = |entry: &CacheEntry| {
                vec![
                    entry.id.clone(),
                    entry.label.clone(),
                    entry.about.clone(),
                    text::bytes(entry.bytes as f64),
                ]
            };
            match entries.len() {
                0 => joined([&caption, "nothing"], ": "),
                _ => terminal::table(&Table::new(
                    &caption,
                    3,
                    &["Id", "Variant", "Holds", "Size"],
                    entries.iter().map(row),
                )),
            }
        };
        let row = |entry: &CacheEntry| {
            json!({
                "id": entry.id,
                "variant": entry.label,
                "holds": entry.about,
                "bytes": entry.bytes,
                "path": entry.path.to_string_lossy(),
            })
        };
        console.show(text, || entries.iter().map(row).collect::<Value>())
    }
}
