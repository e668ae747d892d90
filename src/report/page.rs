//! A report's content, which the terminal and the HTML page each show in their own way.

use askama::Template;

use super::charts::Chart;
use crate::error::{Error, Result};
use crate::run::Manifest;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
pub struct Page {
    pub title: String,
    /// Plain sentences that open the report.
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    pub blocks: Vec<Block>,
    /// How the figures were made, for the end of the page.
    pub method: Vec<String>,
    pub manifest: Manifest,
}

pub enum Block {
    Heading(String),
    Text(String),
    Table(Table),
    Chart(Chart),
}

pub struct Table {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// This many columns at the left hold words. The rest hold figures.
    pub words: usize,
}

impl Table {
    pub fn new<H: ToString>(
        caption: &str,
        words: usize,
        header: &[H],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            caption: caption.into(),
            header: header.iter().map(H::to_string).collect(),
            rows: rows.into_iter().collect(),
            words,
        }
    }

    /// Drops the rows that have no figure.
    pub fn without_empty_rows(mut self) -> Self {
        self.rows.retain(|row| row[self.words..].iter().any(|cell| !cell.is_empty()));
        self
    }

    /// Drops the columns that no row fills.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (self.words..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}

impl Page {
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks
            .iter()
            .filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
    }

    /// Puts a warning on each chart that `is_affected` picks by its name.
    pub fn warn_on_charts(&mut self, text: &str, is_affected: impl Fn(&str) -> bool) -> Result<()> {
        self.blocks.iter_mut().try_for_each(|block| match block {
            Block::Chart(chart) if is_affected(&chart.name) => chart.add_banner(text),
            _ => Ok(()),
        })
    }

    pub fn to_html(&self) -> Result<String> {
        self.render().map_err(|cause| Error::failure(format!("cannot make the report: {cause}")))
    }
}
