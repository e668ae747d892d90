//! A warning across the top of a finished chart, since a picture travels without its report.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::canvas::{MARGIN, sheet};
use super::style::{INK, SMALL};
use crate::error::Result;

const BACKGROUND: RGBColor = RGBColor(253, 232, 214);
const PADDING: i32 = 8;

impl Chart {
    pub fn add_banner(&mut self, text: &str) -> Result<()> {
        let (width, height) = self.size;
        let lines = SMALL.wrap(text, width - 2 * MARGIN);
        let banner_height = lines.len() as i32 * SMALL.line_height() + 2 * PADDING;
        self.size = (width, height + banner_height);
        let banner = sheet(&self.name, self.size, |canvas| {
            canvas.block((0, 0), (width, banner_height), BACKGROUND)?;
            canvas.lines(&lines, SMALL.coloured(INK), (MARGIN, banner_height / 2), HPos::Left)
        })?;
        let content =
            self.svg.split_once('>').map_or("", |(_opening_tag, rest)| without_end_tag(rest));
        let shifted = format!("<g transform=\"translate(0 {banner_height})\">{content}</g>");
        self.svg = format!("{}{shifted}\n</svg>\n", without_end_tag(&banner));
        Ok(())
    }
}

fn without_end_tag(svg: &str) -> &str {
    svg.trim_end().trim_end_matches("</svg>")
}
