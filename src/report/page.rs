//! A report's content, which the terminal and the HTML page each show in their own way.

use askama::Template;

use super::charts::Chart;
use super::picture::Picture;
use crate::error::{Error, Result};
use crate::run::Manifest;
use crate::variant::Variant;

const MOST_BOARDS: usize = 6;
const MOST_PICTURES: usize = 30;
/// A table with more columns becomes a list of cards on a narrow screen.
const MOST_NARROW_COLUMNS: usize = 5;
/// A longer figure, such as one with its interval, leaves room for fewer columns.
const LONGEST_NARROW_FIGURE: usize = 12;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
pub struct Page {
    pub title: String,
    pub opening: Opening,
    /// All that was found, in plain sentences.
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    pub blocks: Vec<Block>,
    /// How the figures were made, for the end of the page.
    pub method: Vec<String>,
    pub manifest: Manifest,
}

/// The first screen of a report.
#[derive(Default)]
pub struct Opening {
    /// A paragraph before all else.
    pub intro: String,
    /// Whether the boards are left to the rules at the end, since the page is about too many.
    pub hides_boards: bool,
    /// At most three short sentences.
    pub headlines: Vec<String>,
    pub scorecard: Option<Table>,
    /// What the scorecard's marks and players are.
    pub key: String,
    /// The charts that follow, side by side where there is room.
    pub charts: Vec<Chart>,
    /// Whether the terminal shows every table, even where only a summary was asked for.
    pub has_few_tables: bool,
    /// Whether the sections are open, since they are the point of the page.
    pub is_unfolded: bool,
}

/// A heading with the blocks under it.
struct Section<'a> {
    title: &'a str,
    blocks: &'a [Block],
}

/// A board, with the variants that are played on it.
struct BoardPicture {
    caption: String,
    svg: String,
}

pub enum Block {
    Heading(String),
    Text(String),
    /// Text whose lines and spaces are kept.
    Verbatim(String),
    Table(Table),
    Chart(Chart),
    /// Tables and charts that stay shut under a summary until the reader asks for them.
    Folded(String, Vec<Block>),
}

impl Block {
    /// Itself, or the blocks that it holds.
    pub fn unfolded(&self) -> &[Self] {
        if let Self::Folded(_, blocks) = self { blocks } else { std::slice::from_ref(self) }
    }
}

#[derive(Clone)]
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

    /// The class that says how a page fits it to its width.
    fn fitting(&self) -> &'static str {
        let is_prose = self.words == self.header.len();
        let mut figures = self.rows.iter().flat_map(|row| row.iter().skip(self.words));
        let is_wide = is_prose || figures.any(|cell| cell.chars().count() > LONGEST_NARROW_FIGURE);
        let most_columns = if is_wide { 3 } else { MOST_NARROW_COLUMNS };
        if self.header.len() > most_columns { "cards" } else { "" }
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
        let charts = self.blocks.iter().flat_map(Block::unfolded).filter_map(|block| match block {
            Block::Chart(chart) => Some(chart),
            _ => None,
        });
        self.opening.charts.iter().chain(charts)
    }

    fn sections(&self) -> Vec<Section<'_>> {
        let runs = self.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_)));
        let sections = runs.map(|run| match run {
            [Block::Heading(title), blocks @ ..] => Section { title, blocks },
            blocks => Section { title: "Figures", blocks },
        });
        sections.collect()
    }

    /// The first few different boards.
    fn boards(&self) -> Vec<BoardPicture> {
        let mut boards = Vec::<(String, Vec<&str>)>::new();
        for variant in self.manifest.variants.iter().filter(|_| !self.opening.hides_boards) {
            let svg = Picture::of(variant).svg();
            match boards.iter().position(|(other, _)| *other == svg) {
                Some(place) => boards[place].1.push(variant.caption()),
                None if boards.len() < MOST_BOARDS => boards.push((svg, vec![variant.caption()])),
                None => {}
            }
        }
        let picture = |(svg, names): (String, Vec<&str>)| match names[..] {
            [first, _, _, _, ..] => {
                BoardPicture { caption: format!("{first} and {} more", names.len() - 1), svg }
            }
            _ => BoardPicture { caption: names.join("; "), svg },
        };
        boards.into_iter().map(picture).collect()
    }

    /// A variant's board, unless there are so many variants that pictures would swell the page.
    fn picture(&self, variant: &Variant) -> String {
        if self.manifest.variants.len() > MOST_PICTURES {
            String::new()
        } else {
            Picture::of(variant).svg()
        }
    }

    /// Puts a sentence before the findings and the headlines.
    pub fn lead_with(&mut self, sentence: String) {
        self.findings.insert(0, sentence.clone());
        self.opening.headlines.insert(0, sentence);
        self.opening.headlines.truncate(3);
    }

    /// Puts a warning on each chart that `is_affected` picks.
    pub fn warn_on_charts(&mut self, text: &str, is_affected: impl Fn(&Chart) -> bool) {
        let charts = self.blocks.iter_mut().filter_map(|block| match block {
            Block::Chart(chart) => Some(chart),
            _ => None,
        });
        let charts = self.opening.charts.iter_mut().chain(charts);
        charts.filter(|chart| is_affected(chart)).for_each(|chart| chart.add_banner(text));
    }

    pub fn to_html(&self) -> Result<String> {
        self.render().map_err(|cause| Error::failure(format!("cannot make the report: {cause}")))
    }
}
