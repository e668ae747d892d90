//! Charts, drawn once as SVG and rasterised from that.

mod axis;
mod banner;
mod bars;
mod board;
mod canvas;
mod columns;
mod curves;
mod fonts;
mod matrix;
mod scatter;
mod stacks;
mod style;
mod trace;

use std::path::Path;

use resvg::tiny_skia;

pub use axis::Axis;
pub use bars::Bars;
pub use board::BoardMap;
pub use columns::Columns;
pub use curves::{Curves, Series};
pub use fonts::font_warning;
pub use matrix::{Matrix, Shade};
pub use scatter::Scatter;
pub use stacks::Stacks;
pub use trace::Trace;

use crate::error::{FileContext, Result};
use crate::files;
use crate::variant::Variant;

const PNG_SCALE: f32 = 2.0;
/// The matrix of 200 bots would otherwise take gigabytes to draw. Its SVG keeps the detail.
const MAX_PIXELS: f32 = 20e6;

pub struct Heading {
    /// The stem of the chart's files.
    pub name: String,
    pub title: String,
    pub note: String,
}

#[derive(Clone)]
pub struct Chart {
    pub name: String,
    pub title: String,
    pub svg: String,
    pub size: (i32, i32),
}

impl Chart {
    pub fn write(&self, folder: &Path) -> Result<()> {
        let png = folder.join(format!("{}.png", self.name));
        files::write(&png.with_extension("svg"), &self.svg)?;
        files::write(&png, self.to_png().cannot("draw", &png)?)
    }

    fn to_png(&self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let tree = fonts::typeset(&self.svg)?;
        let size = [tree.size().width(), tree.size().height()];
        let scale = PNG_SCALE.min((MAX_PIXELS / (size[0] * size[1])).sqrt());
        let [width, height] = size.map(|length| (length * scale) as u32);
        let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the chart is too large")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(pixels.encode_png()?)
    }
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
