//! Tables and reports as plain text.

use comfy_table::{CellAlignment, ContentArrangement, LineStyle, TableStyle};

use super::{Block, Page, Table};
use crate::text::joined;

const WIDTH: usize = 100;

pub fn table(table: &Table) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─').junction('─')));
    drawn.set_header(&table.header).add_rows(&table.rows);
    // Figures are never wrapped, but prose is.
    if table.words == table.header.len() {
        drawn.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    }
    drawn
        .column_iter_mut()
        .skip(table.words)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    format!("{}\n{}", table.caption, drawn.trim_fmt()).trim_start_matches('\n').into()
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

/// The tables, then the findings, which are then what stays on the screen.
pub fn page(page: &Page) -> String {
    let tables = page.blocks.iter().filter_map(|block| {
        if let Block::Table(shown) = block { Some(table(shown)) } else { None }
    });
    let findings = joined(page.findings.iter().map(|finding| paragraph("- ", finding)), "\n");
    joined(tables.chain([findings]), "\n\n")
}
