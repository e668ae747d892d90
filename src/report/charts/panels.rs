//! A figure of one or more plots on the same axes, laid out for a given size.

use std::str::FromStr;

use super::axes::{Axes, Frame, Ticks, y_axis_width};
use super::axis::Axis;
use super::canvas::{Canvas, WIDTH};
use super::chart::Chart;
use super::drawing::Drawing;
use super::labels::Legend;
use super::shade::Shade;
use super::style::{BODY, Paragraph, SMALL, STRONG};
use super::xy::{Form, Layer, Naming, Xy};
use crate::error::{Error, Result};
use crate::text::{distinct, quoted};

/// At this scale the text is printed at 7.5 to 8 points, whatever the figure's size.
const PIXELS_A_MILLIMETRE: f64 = 4.55;
const MARGIN: i32 = 6;
const GAP: i32 = 14;
/// The least width and height of a plot.
const SMALLEST: i32 = 60;
const ROW_HEIGHT: i32 = 300;

/// A width and a height in millimetres, read from text like `85x60mm`, `8.5x6cm` or `3.5x2.5in`.
#[derive(Clone, Copy, Debug)]
pub struct PrintSize([f64; 2]);

impl FromStr for PrintSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.to_lowercase().replace(' ', "").replace('×', "x").replace(',', ".");
        let read = |(unit, millimetres): (&str, f64)| {
            let (width, height) = plain.strip_suffix(unit)?.split_once('x')?;
            let [width, height] =
                [width, height].map(|length| length.trim_end_matches(unit).parse::<f64>().ok());
            Some([width? * millimetres, height? * millimetres])
        };
        match [("mm", 1.0), ("cm", 10.0), ("in", 25.4)].into_iter().find_map(read) {
            Some(size) if size.iter().all(|length| (25.0..=1000.0).contains(length)) => {
                Ok(Self(size))
            }
            Some(_) => Err("each side must be from 25 to 1,000 mm".into()),
            None => {
                Err(format!("{} is not a size like 85x60mm, 8.5x6cm or 3.5x2.5in", quoted(text)))
            }
        }
    }
}

#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub layers: Vec<Layer>,
    /// For a heat map: each cell's column and row, with its figure and that as text.
    pub cells: Vec<([usize; 2], (f64, String))>,
}

pub struct Panels {
    pub title: String,
    pub note: String,
    pub panels: Vec<Panel>,
    pub form: Form,
    pub x: Axis,
    pub y: Axis,
    /// The colours of a heat map.
    pub shade: Option<Shade>,
    pub size: Option<PrintSize>,
}

/// Where everything goes.
struct Layout {
    size: [i32; 2],
    title: Paragraph,
    note: Paragraph,
    frames: Vec<Frame>,
    columns: usize,
    naming: Naming,
    /// Where the plots' axes end, and a legend or the note begins.
    foot: i32,
}

impl Panels {
    pub fn draw(mut self, name: &str) -> Result<Chart> {
        let series = self.series();
        // Which series hide others depends on the layout, and saying so changes it.
        let plots = self.panels.iter().zip(self.layout(&series)?.frames);
        let hidden = distinct(plots.map(|(panel, frame)| self.plot(&panel.layers, frame).hidden()));
        self.note.extend(hidden);
        let drawing = self.paint(&self.layout(&series)?, &series);
        let title = if self.title.is_empty() { name.into() } else { self.title };
        Ok(Chart::new(name.into(), title, drawing))
    }

    /// Each series of any panel, once.
    fn series(&self) -> Vec<Layer> {
        let mut all: Vec<Layer> =
            self.panels.iter().flat_map(|panel| panel.layers.clone()).collect();
        all.sort_by_key(|layer| layer.style);
        all.dedup_by_key(|layer| layer.style);
        all
    }

    /// The plots share one title for x, so none has its own.
    fn plot<'a>(&self, layers: &'a [Layer], frame: Frame) -> Xy<'a> {
        let axes = Axes { x: self.x.untitled(), y: self.y.clone(), frame };
        Xy { axes, layers, form: self.form }
    }

    fn layout(&self, series: &[Layer]) -> Result<Layout> {
        let count = self.panels.len();
        let pixels = self
            .size
            .map(|size| size.0.map(|length| (length * PIXELS_A_MILLIMETRE).round() as i32));
        let width = pixels.map_or(WIDTH, |[width, _]| width);
        let fitting = pixels.map_or(3.0, |[width, height]| {
            (count as f64 * f64::from(width) / f64::from(height)).sqrt().round()
        });
        let rows = count.div_ceil((fitting as usize).max(1));
        let columns = count.div_ceil(rows);
        let title = STRONG.wrap(&self.title, width - 2 * MARGIN);
        let note = SMALL.wrap(&self.note, width - 2 * MARGIN);
        let top = MARGIN + title.height();
        let natural_height = if count == 1 { 440 } else { rows as i32 * ROW_HEIGHT };
        let mut foot = pixels.map_or(top + natural_height, |[_, all]| all - note.height() - MARGIN);
        let span @ [left, right] = [MARGIN, width - MARGIN];
        let grid = |bottom: i32| self.frames(Frame { left, right, top, bottom }, columns, rows);
        let mut frames = grid(foot)?;
        let names: Vec<&str> = series.iter().map(|layer| layer.label.as_str()).collect();
        let naming = if count == 1 {
            let mut plot = self.plot(series, frames[0]);
            let naming = plot.name(span);
            frames[0] = plot.axes.frame;
            naming
        } else if names.iter().all(|name| name.is_empty()) {
            Naming::Nowhere
        } else {
            Naming::Below(Legend::new(&names, span))
        };
        if pixels.is_some() && naming.height() > 0 {
            foot -= naming.height();
            frames = grid(foot)?;
        }
        let height = foot + naming.height() + note.height() + MARGIN;
        Ok(Layout { size: [width, height], title, note, frames, columns, naming, foot })
    }

    /// The plots, which with their axes fill this room.
    fn frames(&self, room: Frame, columns: usize, rows: usize) -> Result<Vec<Frame>> {
        let Frame { left, right, top, bottom } = room;
        let above = if self.panels.len() > 1 { BODY.line_height() + 10 } else { 10 };
        let row_height = (bottom - top - BODY.line_height() - 4) / rows as i32;
        let guess = row_height - above - 26;
        let first_left = left + y_axis_width(&self.y, guess.max(SMALLEST));
        let between = GAP + y_axis_width(&self.y.untitled(), guess.max(SMALLEST));
        let width = (right - GAP - first_left + between) / columns as i32 - between;
        let height = row_height - above - 10 - Ticks::below(&self.x, width.max(SMALLEST)).tallest();
        let cells = self.panels.iter().flat_map(|panel| &panel.cells);
        let cell_width = SMALL.widest(cells.map(|(_, (_, text))| text)) + 4;
        let cells_fit = self.shade.is_none()
            || cell_width * self.x.names.len() as i32 <= width
                && Ticks::beside(&self.y, height).tallest() * self.y.names.len() as i32 <= height;
        let names_fit = SMALL.line_height() * self.x.names.len() as i32 <= width + 20;
        if width.min(height) < SMALLEST
            || !cells_fit
            || !names_fit
            || BODY.width(&self.x.title) > right - left
        {
            return Err(Error::input(
                "the chart does not fit its size with readable text: give a larger --size, \
                 shorter titles, or fewer rows by --where",
            ));
        }
        // The last guess at the height may have given the title another number of lines.
        let first_left = first_left.max(left + y_axis_width(&self.y, height));
        let width = (right - GAP - first_left + between) / columns as i32 - between;
        let frame = |place: usize| {
            let left = first_left + (place % columns) as i32 * (width + between);
            let top = top + (place / columns) as i32 * row_height + above;
            Frame { left, right: left + width, top, bottom: top + height }
        };
        Ok((0..self.panels.len()).map(frame).collect())
    }

    fn paint(&self, layout: &Layout, series: &[Layer]) -> Drawing {
        let Layout { size: [width, height], title, note, frames, columns, naming, foot } = layout;
        let canvas = Canvas::new(*width, *height);
        canvas.paragraph(title, (MARGIN, MARGIN + title.height() / 2));
        for (place, (panel, &frame)) in self.panels.iter().zip(frames).enumerate() {
            let mut plot = self.plot(&panel.layers, frame);
            if place % columns > 0 {
                plot.axes.y.title.clear();
            }
            plot.axes.draw(&canvas);
            plot.axes.draw_marks(&canvas);
            plot.draw_series(&canvas);
            if let Some(shade) = &self.shade {
                for (spot, cell) in &panel.cells {
                    shade.cell(&canvas, plot.axes.cell(*spot), Some(cell));
                }
            }
            let heading = BODY.centred().wrap_to(&panel.title, frame.right - frame.left + GAP, 1);
            canvas.paragraph(&heading, ((frame.left + frame.right) / 2, frame.top - 13));
        }
        let half = BODY.width(&self.x.title) / 2;
        let middle = ((frames[0].left + frames[columns - 1].right) / 2).min(width - MARGIN - half);
        canvas.text(&self.x.title, BODY.centred(), (middle, foot - BODY.line_height() / 2 - 3));
        self.plot(series, frames[0]).draw_names(&canvas, naming, *foot);
        canvas.paragraph(note, (MARGIN, height - MARGIN - note.height() / 2));
        Drawing { millimetres: self.size.map(|size| size.0), ..canvas.finish() }
    }
}
