//! A report as Markdown, beside a folder of its charts.

use super::{Block, Page};
use crate::text::joined;

/// Text that Markdown will show as it is.
fn plain(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_[]<>|&".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {}", plain(heading)),
        Block::Text(text) => plain(text),
        Block::Chart(chart) => format!("![{}](charts/{}.png)", plain(&chart.title), chart.name),
        Block::Table(table) => {
            let row = |cells: &Vec<String>| format!("| {} |", joined(cells.iter().map(|cell| plain(cell)), " | "));
            let (header, rule) = (row(&table.header), "|---".repeat(table.header.len()));
            format!("**{}**\n\n{header}\n{rule}|\n{}", plain(&table.caption), joined(table.rows.iter().map(row), "\n"))
        }
    }
}

pub fn page(page: &Page) -> String {
    // An item that starts with "1." would open a list of its own.
    let item = |text: &String| match plain(text).split_once('.') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => format!("- {number}\\.{rest}"),
        _ => format!("- {}", plain(text)),
    };
    let list = |items: &[String]| joined(items.iter().map(item), "\n");
    let opening = [format!("# {}", plain(&page.title)), list(&[&page.findings[..], &page.warnings].concat())];
    let ending = [
        "## Method".into(),
        list(&page.method),
        format!("This page is written by:\n\n    {}\n", page.manifest.command),
    ];
    joined(opening.into_iter().chain(page.blocks.iter().map(block)).chain(ending), "\n\n")
}
