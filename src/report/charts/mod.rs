//! Charts, each recorded once as a drawing. SVG, PNG and PDF are made from that.
//!
//! Dashes, greys, banners and sizes on paper belong to the drawing, and only `drawing` writes SVG
//! and escapes users' text. Text is measured in the embedded font, so a layout is the same on every
//! machine. `resvg` turns the SVG into a PNG, and `pdf` writes the same tree of shapes.

mod axes;
mod axis;
mod backend;
mod bars;
mod board_map;
mod canvas;
mod chart;
mod columns;
mod curves;
pub mod drawing;
mod export;
mod fonts;
mod labels;
mod matrix;
mod panels;
pub mod pdf;
mod shade;
pub mod stamp;
pub mod style;
mod xy;

pub use axis::Axis;
pub use bars::{Bars, Stacks};
pub use board_map::BoardMap;
pub use canvas::WIDTH;
pub use chart::{Chart, Heading};
pub use columns::Columns;
pub use curves::{Curves, Scatter, Series, Trace};
pub use export::Format;
pub use fonts::font_warning;
pub use matrix::Matrix;
pub use panels::{Panel, Panels, PrintSize};
pub use shade::Shade;
pub use stamp::is_own_picture;
pub use xy::{Form, Layer};

use crate::variant::Variant;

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
