//! Charts, drawn once as SVG. PNG and PDF are made from that.

mod axis;
mod banner;
mod bars;
mod board;
mod canvas;
mod columns;
mod curves;
mod export;
mod fonts;
mod labels;
mod matrix;
mod panels;
pub mod pdf;
mod pen;
mod scatter;
mod stacks;
mod stamp;
pub mod style;
mod trace;
mod xy;

pub use axis::Axis;
pub use bars::Bars;
pub use board::BoardMap;
pub use columns::Columns;
pub use curves::{Curves, Series};
pub use export::Format;
pub use fonts::font_warning;
pub use matrix::{Matrix, Shade};
pub use panels::{Panel, Panels, PrintSize};
pub use scatter::Scatter;
pub use stacks::Stacks;
pub use stamp::is_own_picture;
pub use trace::Trace;
pub use xy::{Form, Layer};

use crate::variant::Variant;

pub struct Heading {
    /// The stem of the chart's files.
    pub name: String,
    pub title: String,
    pub note: String,
    /// The stem of the CSV file that has its figures.
    pub data: &'static str,
}

#[derive(Clone)]
pub struct Chart {
    pub name: String,
    pub title: String,
    pub svg: String,
    pub size: (i32, i32),
    /// The path of its CSV file from the report, if it has one.
    pub data: Option<String>,
    /// False where it is known to show only people's games, which no expert's training can bias.
    pub may_need_expert: bool,
}

/// A variant's part of a file name. It is valid on every system, and differs from the other
/// variants'.
pub fn slug(index: usize, variants: &[Variant]) -> String {
    let plain = |variant: &Variant| {
        let words = variant
            .label()
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        crate::text::joined(words, "-").to_ascii_lowercase().chars().take(60).collect::<String>()
    };
    let slug = plain(&variants[index]);
    let is_shared =
        slug.is_empty() || variants.iter().filter(|other| plain(other) == slug).count() > 1;
    if is_shared { format!("{slug}_{}", index + 1) } else { slug }
}
