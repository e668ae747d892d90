//! `urlab show`.

use serde_json::json;

use super::Console;
use crate::Variant;
use crate::error::Result;
use crate::report::terminal::paragraph;
use crate::text::joined;

/// Show a variant's board, its routes, and every rule in plain words
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab show tablet\n  urlab show finkel+route=masters --toml \
                        > mine.toml")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    /// Print the resolved rules as a variant file
    #[arg(long, conflicts_with = "json")]
    toml: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        if self.toml {
            return console.print(variant.to_toml().trim_end());
        }
        let start = variant.rules().notation(&variant.rules().start());
        let json = || {
            let words: serde_json::Map<_, _> = variant
                .in_words()
                .into_iter()
                .map(|(topic, words)| (topic.into(), words.into()))
                .collect();
            json!({ "name": variant.label(), "rules": variant.to_table(), "start": start, "words": words })
        };
        console.show(|| text(&variant, &start), json)
    }
}

fn text(variant: &Variant, start: &str) -> String {
    let title =
        format!("{}\n{}", variant.label(), paragraph("", variant.description())).trim_end().into();
    let diagrams = variant.diagrams().map(|(heading, diagram)| format!("{heading}\n{diagram}"));
    let more = vec![("Start", start.into()), ("Source", variant.source().into())];
    let topics = topics([variant.in_words(), more].concat());
    joined([title].into_iter().chain(diagrams).chain([topics]), "\n\n")
}

/// A paragraph for each topic that has any words.
pub fn topics(mut topics: Vec<(&str, String)>) -> String {
    topics.retain(|(_, words)| !words.is_empty());
    joined(topics.iter().map(|(topic, words)| paragraph(&format!("{topic:13}"), words)), "\n")
}
