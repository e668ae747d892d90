//! A finished chart, and what goes above it.

use plotters::style::RGBColor;

use super::canvas::{Canvas, MARGIN};
use super::drawing::{Drawing, Shape};
use super::style::{NAME, PALETTE, SMALL, TITLE};

const BANNER: RGBColor = RGBColor(253, 232, 214);
/// In greyscale no series is lighter than this, so that thin lines stay visible.
const LIGHTEST_SERIES: u8 = 105;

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
    pub drawing: Drawing,
    pub svg: String,
    /// The path of its CSV file from the report, if it has one.
    pub data: Option<String>,
    /// False where it is known to show only people's games, which no expert's training can bias.
    pub may_need_expert: bool,
}

impl Heading {
    pub(super) fn above(self, body: Canvas) -> Chart {
        self.above_drawing(&body.finish())
    }

    pub fn above_drawing(self, body: &Drawing) -> Chart {
        let width = body.size[0] as i32;
        let title = TITLE.wrap(&self.title, width - 2 * MARGIN);
        let note = SMALL.wrap(&self.note, width - 2 * MARGIN);
        let note_top = MARGIN + title.height() + 4;
        let head = Canvas::new(width, note_top + note.height() + 14);
        head.paragraph(&title, (MARGIN, MARGIN + title.height() / 2));
        head.paragraph(&note, (MARGIN, note_top + note.height() / 2));
        let data = (!self.data.is_empty()).then(|| format!("{}.csv", self.data));
        Chart { data, ..Chart::new(self.name, self.title, head.finish().above(body)) }
    }
}

impl Chart {
    pub(super) fn new(name: String, title: String, drawing: Drawing) -> Self {
        Self { name, title, svg: drawing.svg(), drawing, data: None, may_need_expert: true }
    }

    fn redraw(&mut self, drawing: Drawing) {
        self.svg = drawing.svg();
        self.drawing = drawing;
    }

    /// Puts a warning across the top, since a picture travels without its report.
    pub fn add_banner(&mut self, text: &str) {
        let width = self.drawing.size[0] as i32;
        let warning = NAME.wrap(text, width - 2 * MARGIN);
        let height = warning.height() + 16;
        let banner = Canvas::new(width, height);
        banner.block((0, 0), (width, height), BANNER);
        banner.paragraph(&warning, (MARGIN, height / 2));
        self.redraw(banner.finish().above(&self.drawing));
    }

    /// Replaces every colour by a grey.
    pub fn make_grey(&mut self) {
        self.redraw(self.drawing.changed(|Shape { fill, stroke, .. }| {
            *fill = fill.map(grey);
            *stroke = stroke.map(|(colour, width)| (grey(colour), width));
        }));
    }
}

fn grey(colour: RGBColor) -> RGBColor {
    let [red, green, blue] = [colour.0, colour.1, colour.2].map(u32::from);
    let level = ((299 * red + 587 * green + 114 * blue) / 1000) as u8;
    let level = if PALETTE.contains(&colour) { level.min(LIGHTEST_SERIES) } else { level };
    RGBColor(level, level, level)
}
