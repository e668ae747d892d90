//! A report as Markdown, beside a folder of its charts.

use super::{Block, Page};
use crate::text::joined;
use crate::variant::Variant;

/// Characters that can be markup anywhere in a line. `#` can close a heading, and on GitHub `$`
/// opens a formula.
const MARKUP: &str = "\\`*_[]<>|&#~$";

/// Text that Markdown will show as it is, within a line. Line breaks and indents could start a
/// block, so they go.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in joined(text.split_whitespace(), " ").chars() {
        if MARKUP.contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// As [`plain`], for the start of a line, where `-`, `+`, `1.` and `1)` would open a list or draw a
/// rule.
fn paragraph(text: &str) -> String {
    let text = plain(text);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let is_marker = match digits {
        "" => text.starts_with(['-', '+']),
        _ => matches!(after_digits.split(' ').next(), Some("." | ")")),
    };
    if is_marker { format!("{digits}\\{after_digits}") } else { text }
}

fn list(items: &[String]) -> String {
    let items = items.iter().filter(|item| !item.is_empty());
    joined(items.map(|item| format!("- {}", paragraph(item))), "\n")
}

/// The blank lines make the summary and the content Markdown again.
fn folded(summary: &str, content: &str) -> String {
    format!("<details><summary>\n\n{}\n\n</summary>\n\n{content}\n\n</details>", paragraph(summary))
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {}", plain(heading)),
        Block::Text(text) | Block::Verbatim(text) => paragraph(text),
        Block::Chart(chart) => format!("![{}](charts/{}.png)", plain(&chart.title), chart.name),
        Block::Folded(summary, blocks) => {
            folded(summary, &joined(blocks.iter().map(self::block), "\n\n"))
        }
        Block::Table(table) => {
            let row = |cells: &Vec<String>| {
                format!("| {} |", joined(cells.iter().map(|cell| plain(cell)), " | "))
            };
            let header = row(&table.header);
            let rule = "|---".repeat(table.header.len());
            let caption = match plain(&table.caption) {
                caption if caption.is_empty() => caption,
                caption => format!("**{caption}**\n\n"),
            };
            format!("{caption}{header}\n{rule}|\n{}", joined(table.rows.iter().map(row), "\n"))
        }
    }
}

/// A variant's rules under its board, which is in `boards/` with this stem.
pub fn rules(variant: &Variant, stem: &str) -> String {
    let topics: Vec<String> =
        variant.in_words().into_iter().map(|(topic, words)| format!("{topic}: {words}")).collect();
    let label = plain(variant.label());
    let content = format!("![The board of {label}](boards/{stem}.svg)\n\n{}", list(&topics));
    folded(variant.label(), &content)
}

/// `rules` has the text of each variant.
pub fn page(page: &Page, rules: &[String]) -> String {
    let scorecard = page.opening.scorecard.clone().map(|table| block(&Block::Table(table)));
    let opening = [
        format!("# {}", plain(&page.title)),
        paragraph(&page.opening.intro),
        list(&page.warnings),
        scorecard.unwrap_or_default(),
    ];
    let ending = [
        "## The rules".into(),
        joined(rules, "\n\n"),
        "## Method".into(),
        list(&page.method),
        format!("This page is written by:\n\n    {}\n", page.manifest.command),
    ];
    let parts = opening.into_iter().chain(page.blocks.iter().map(block)).chain(ending);
    joined(parts.filter(|part| !part.is_empty()), "\n\n")
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    /// The text that a Markdown reader finds, and how many elements it opens.
    fn read(markdown: &str) -> (String, usize) {
        let mut text = String::new();
        let mut elements = 0;
        let extensions =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        for event in Parser::new_ext(markdown, extensions) {
            match event {
                Event::Text(part) => text += &part,
                Event::End(_) => {}
                _ => elements += 1,
            }
        }
        (text, elements)
    }

    #[test]
    fn users_text_stays_text_in_a_paragraph_a_heading_and_a_list() {
        let unchanged = [
            "# Big",
            "Ends with #",
            "- a",
            "+ a",
            "* a",
            "1. a",
            "12) a",
            "3.",
            "> a",
            "---",
            "- - -",
            "***",
            "___",
            "===",
            "~~~",
            "```",
            "~~a~~",
            "$a$",
            "<div>",
            "[a]: b",
            "![a](b)",
            "a | b",
            "&amp;",
            "a\\",
            "51.6% won",
        ];
        let reflowed = [
            ("    code", "code"),
            ("\t# a", "# a"),
            ("a\n===", "a ==="),
            ("a\n\n    b\n- c", "a b - c"),
        ];
        for (text, shown) in unchanged.map(|text| (text, text)).into_iter().chain(reflowed) {
            assert_eq!(read(&block(&Block::Text(text.into()))), (shown.into(), 1));
            assert_eq!(read(&block(&Block::Heading(text.into()))), (shown.into(), 1));
            assert_eq!(read(&list(&[text.into()])), (shown.into(), 2));
        }
    }
}
