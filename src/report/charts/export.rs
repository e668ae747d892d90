//! A finished chart as a file.

use std::path::Path;

use resvg::tiny_skia;

use super::style::PALETTE;
use super::{Chart, fonts, pdf, stamp};
use crate::error::{Error, FileContext, Result};
use crate::files;

/// Pixels for each of the SVG's, of which an inch has 96.
const SCREEN_SCALE: f32 = 2.0;
/// 600 dots an inch, which journals ask of line art.
const PRINT_SCALE: f32 = 6.25;
const SVG_PIXELS_A_METRE: f32 = 96.0 / 0.0254;
/// The matrix of 200 bots would otherwise take gigabytes to draw. Its SVG keeps the detail.
const MAX_PIXELS: f32 = 20e6;
/// In greyscale no series is lighter than this, so that thin lines stay visible.
const LIGHTEST_SERIES: u32 = 105;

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
        files::write(&png.with_extension("svg"), stamp::svg(&self.svg))?;
        files::write(&png, self.to_png(SCREEN_SCALE).cannot("draw", &png)?)
    }

    /// Writes one file for print, of the kind that its name says.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = match Format::of(path)? {
            Format::Svg => Ok(stamp::svg(&self.svg)),
            Format::Png => self.to_png(PRINT_SCALE),
            Format::Pdf => pdf::document(&self.title, std::slice::from_ref(&self.svg)),
        };
        files::write(path, bytes.cannot("draw", path)?)
    }

    fn to_png(&self, scale: f32) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let tree = fonts::typeset(&self.svg)?;
        let size = [tree.size().width(), tree.size().height()];
        let scale = scale.min((MAX_PIXELS / (size[0] * size[1])).sqrt());
        let [width, height] = size.map(|length| (length * scale) as u32);
        let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the chart is too large")?;
        pixels.fill(tiny_skia::Color::WHITE);
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let density = (scale * SVG_PIXELS_A_METRE).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.write_header()?.write_image_data(pixels.data())?;
        Ok(stamp::png(bytes))
    }

    /// Replaces every colour by a grey. Text cannot hold what is matched here, since its quotes
    /// are escaped.
    pub fn greyed(mut self) -> Self {
        let mut parts = self.svg.split("=\"#");
        let mut svg = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (digits, rest) = part.split_at(6);
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap_or(0).to_be_bytes();
            let is_series =
                PALETTE.iter().any(|colour| (colour.0, colour.1, colour.2) == (red, green, blue));
            let grey =
                (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
            let grey = if is_series { grey.min(LIGHTEST_SERIES) } else { grey };
            svg += &format!("=\"#{:06X}{rest}", grey * 0x01_01_01);
        }
        self.svg = svg;
        self
    }
}
