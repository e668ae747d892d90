//! Tables and reports as plain text.

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};

use super::{Block, Page, Table};
use crate::text::joined;

const WIDTH: usize = 100;
/// A longer word may be cut.
const MOST_UNBROKEN: usize = 40;

pub fn table(table: &Table) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─').junction('─')));
    drawn.set_header(&table.header).add_rows(&table.rows);
    drawn.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    // Prose and headings wrap, and a figure may drop its interval to a second line. No number is
    // ever cut in two, even if the table is then too wide.
    for (place, column) in drawn.column_iter_mut().enumerate() {
        let cells = table.rows.iter().map(|row| &row[place]);
        let parts = cells.flat_map(|cell| match place < table.words {
            true => cell.split(' ').collect::<Vec<_>>(),
            false => cell.split(" (").collect(),
        });
        let parts = parts.map(|part| part.chars().count() + usize::from(part.ends_with(')')));
        let widest =
            parts.chain(table.header[place].split(' ').map(|word| word.chars().count())).max();
        let least = widest.unwrap_or(0).min(MOST_UNBROKEN) as u16 + 2;
        column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(least)));
    }
    drawn
        .column_iter_mut()
        .skip(table.words)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    format!("{}\n{}", paragraph("", &table.caption), drawn.trim_fmt())
        .trim_start_matches('\n')
        .into()
}

/// Wrapped, with later lines indented as far as `lead` is long.
pub fn paragraph(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.chars().count());
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH)
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .break_words(false),
    )
}

/// The tables and then the sentences, which are then what stays on the screen. Without
/// `has_details` it is the report's first screen.
pub fn page(page: &Page, has_details: bool) -> String {
    let opening = &page.opening;
    let tables = page.blocks.iter().filter_map(|block| match block {
        Block::Table(shown) if has_details || opening.has_few_tables => Some(table(shown)),
        _ => None,
    });
    let scorecard = opening.scorecard.iter().filter(|_| !opening.has_few_tables);
    let scorecard =
        scorecard.map(|scorecard| format!("{}\n{}", table(scorecard), paragraph("", &opening.key)));
    let shows_all = has_details || opening.has_few_tables;
    let sentences = if shows_all { &page.findings } else { &opening.headlines };
    let sentences = joined(sentences.iter().map(|sentence| paragraph("- ", sentence)), "\n");
    joined(tables.chain(scorecard).chain([sentences]), "\n\n").trim_end().into()
}
