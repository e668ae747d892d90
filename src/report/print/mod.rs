//! A variant as a PDF to print and play: the board, pieces to cut out, and a rulebook.

mod board;
mod pieces;
mod rulebook;
mod trial;

use std::path::Path;

use super::charts::drawing::Drawing;
use super::charts::pdf;
use super::charts::style::STRONG;
use crate::error::{FileContext, Result};
use crate::progress::Progress;
use crate::report::picture::Picture;
use crate::store::Cache;
use crate::variant::Variant;

/// Pages are drawn in units of a quarter of a millimetre.
const UNITS_A_MILLIMETRE: f64 = 4.0;
/// No printer reaches the edge of its paper.
const MARGIN: f64 = 12.0 * UNITS_A_MILLIMETRE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// Its width and height when upright.
    fn size(self) -> [f64; 2] {
        let millimetres = if self == Self::A4 { [210.0, 297.0] } else { [215.9, 279.4] };
        millimetres.map(|length| length * UNITS_A_MILLIMETRE)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub paper: Paper,
    /// Whether to number the board even if its rules can be followed without.
    pub coordinates: bool,
}

impl Style {
    fn has_coordinates(self, variant: &Variant) -> bool {
        self.coordinates || variant.needs_coordinates()
    }

    pub fn picture(self, variant: &Variant) -> Picture {
        if self.has_coordinates(variant) { Picture::of(variant) } else { Picture::plain(variant) }
    }
}

fn blank_page(size: [f64; 2]) -> Drawing {
    let millimetres = size.map(|length| length / UNITS_A_MILLIMETRE);
    Drawing { millimetres: Some(millimetres), ..Drawing::new(size) }
}

/// Writes a page's heading, cut short where it would leave the page.
fn head(page: &mut Drawing, words: &str) {
    let heading = STRONG.with_em(24.0).wrap_to(words, (page.size[0] - 2.0 * MARGIN) as i32, 1);
    page.text(&heading.lines.concat(), heading.font, [MARGIN, MARGIN + 20.0]);
}

pub struct PrintAndPlay {
    title: String,
    pub pages: Vec<Drawing>,
    /// The side of a square on paper, in millimetres.
    pub square: f64,
}

impl PrintAndPlay {
    /// It takes a few seconds to find the tips.
    pub fn new(
        variant: &Variant,
        style: Style,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (mut pages, side) = board::pages(variant, style);
        pages.push(pieces::page(variant, style.paper, side));
        pages.extend(rulebook::pages(
            variant,
            style,
            &trial::Trial::new(variant, cache, progress)?,
        ));
        Ok(Self { title: variant.label().into(), pages, square: side / UNITS_A_MILLIMETRE })
    }

    /// `path` is only for a message.
    pub fn to_pdf(&self, path: &Path) -> Result<Vec<u8>> {
        pdf::document(&self.title, &self.pages).cannot("draw", path)
    }
}
