//! A finished chart as a file.

use std::path::Path;

use resvg::tiny_skia;

use super::chart::Chart;
use super::{fonts, pdf, stamp};
use crate::error::{Error, FileContext, Result};
use crate::host::files;

/// Pixels for each of the SVG's, of which an inch has 96.
const SCREEN_SCALE: f32 = 2.0;
/// 600 dots an inch, which journals ask of line art.
const PRINT_SCALE: f32 = 6.25;
const SVG_PIXELS_A_METRE: f32 = 96.0 / 0.0254;
/// The matrix of 200 bots would otherwise take gigabytes to draw. Its SVG keeps the detail.
const MAX_PIXELS: f32 = 20e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            _ => Err(Error::input(format!("{} must end in .svg, .png or .pdf", path.display()))),
        }
    }
}

impl Chart {
    /// Writes it into a folder as SVG and PNG.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let png = folder.join(format!("{}.png", self.name));
        files::write(&png.with_extension("svg"), stamp::markup(&self.svg))?;
        files::write(&png, self.to_png(SCREEN_SCALE).cannot("draw", &png)?)
    }

    /// Writes one file for print, of the kind that its name says.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = match Format::of(path)? {
            Format::Svg => Ok(stamp::markup(&self.svg)),
            Format::Png => self.to_png(PRINT_SCALE),
            Format::Pdf => pdf::document(&self.title, std::slice::from_ref(&self.drawing)),
        };
        files::write(path, bytes.cannot("draw", path)?)
    }

    fn to_png(&self, scale: f32) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let tree = fonts::typeset(&self.drawing)?;
        let size = [tree.size().width(), tree.size().height()];
        let scale = scale.min((MAX_PIXELS / (size[0] * size[1])).sqrt());
        let [width, height] = size.map(|length| (length * scale) as u32);
        let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the chart is too large")?;
        pixels.fill(tiny_skia::Color::WHITE);
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // Most rows of a chart repeat the one above, so trying other filters and searching harder
        // would take most of a short run's time and save little.
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Up);
        let density = (scale * SVG_PIXELS_A_METRE).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.write_header()?.write_image_data(pixels.data())?;
        Ok(stamp::png(bytes))
    }
}
