//! Series of points between two axes, as lines, markers or bars, each with its name.

use plotters::style::text_anchor::HPos;

use super::Axis;
use super::canvas::{Canvas, DrawResult, Frame, Legend, Point};
use super::labels::{EndLabels, beside_points};
use super::pen::colour;
use super::style::{INK, SMALL, tint};
use crate::stats::Estimate;
use crate::text::listed;

/// Markers this many pixels apart, or fewer, cannot be told from each other.
const HIDING_DISTANCE: i32 = 3;
/// A series with more points than this has small dots, or a bare line.
const MOST_MARKERS: usize = 200;
/// The share of its place on the x axis that a group of bars fills.
const GROUP_WIDTH: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Lines,
    Points,
    Bars,
}

#[derive(Clone)]
pub struct Layer {
    pub label: String,
    /// The number of its colour, dashes and marker.
    pub style: usize,
    pub points: Vec<[Estimate; 2]>,
}

/// One plot.
#[derive(Clone, Copy)]
pub struct Xy<'a> {
    /// None of them is empty.
    pub layers: &'a [Layer],
    pub form: Form,
    pub x: &'a Axis,
    pub y: &'a Axis,
}

/// How the series are named.
pub enum Naming {
    Nowhere,
    AtEnds(EndLabels),
    Beside(Vec<Point>),
    Below(Legend),
}

impl Naming {
    pub fn height(&self) -> i32 {
        if let Self::Below(legend) = self { legend.height() } else { 0 }
    }
}

impl Xy<'_> {
    /// On an axis of names, each series is moved aside to a place of its own.
    fn shift(&self, layer: usize) -> f64 {
        let count = self.layers.len() as f64;
        let share = match self.form {
            Form::Bars => GROUP_WIDTH,
            Form::Points if !self.x.names.is_empty() => GROUP_WIDTH / 2.0,
            _ => 0.0,
        };
        share * ((layer as f64 + 0.5) / count - 0.5)
    }

    fn pixels(&self, frame: Frame, layer: usize) -> Vec<Point> {
        let pixel = |[x, y]: &[Estimate; 2]| {
            (frame.x(self.x, x.value + self.shift(layer)), frame.y(self.y, y.value))
        };
        self.layers[layer].points.iter().map(pixel).collect()
    }

    /// Names each series directly where there is room, which may narrow the frame, and otherwise in
    /// a legend that spans these pixels.
    pub fn name(&self, frame: &mut Frame, [left, right]: [i32; 2]) -> Naming {
        let names: Vec<&str> = self.layers.iter().map(|layer| layer.label.as_str()).collect();
        if names.iter().all(|name| name.is_empty()) {
            return Naming::Nowhere;
        }
        let room = (right - left) / 3;
        if self.form == Form::Lines
            && let Some(labels) = EndLabels::new(&names, room, frame.bottom - frame.top)
        {
            frame.right = right - labels.width;
            return Naming::AtEnds(labels);
        }
        let pixels: Vec<Point> =
            (0..names.len()).flat_map(|layer| self.pixels(*frame, layer)).collect();
        let named: Vec<_> = names.iter().copied().zip(pixels.iter().copied()).collect();
        let are_single = self.form == Form::Points && pixels.len() == names.len();
        match are_single.then(|| beside_points(&named, &pixels, *frame)).flatten() {
            Some(places) => Naming::Beside(places),
            None => Naming::Below(Legend::within(names.into_iter(), left, right - left)),
        }
    }

    /// A sentence, after a space, on the series that others cover. Empty if there are none.
    pub fn hidden(&self, frame: Frame) -> String {
        let pixels: Vec<_> =
            (0..self.layers.len()).map(|layer| self.pixels(frame, layer)).collect();
        let is_near =
            |a: &Point, b: &Point| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= HIDING_DISTANCE;
        let covered = |lower: usize| {
            let points = Some(&pixels[lower]).filter(|points| points.len() <= MOST_MARKERS)?;
            let covers =
                |upper: &usize| points.iter().all(|a| pixels[*upper].iter().any(|b| is_near(a, b)));
            let upper = (lower + 1..pixels.len()).rev().find(covers)?;
            Some(format!("“{}” hides “{}”", self.layers[upper].label, self.layers[lower].label))
        };
        let pairs: Vec<String> = (0..pixels.len()).filter_map(covered).collect();
        match pairs.len() {
            0 => String::new(),
            1..=3 => format!(" {}.", listed(pairs, "and")),
            count => format!(" {count} series are hidden by others with nearly the same figures."),
        }
    }

    pub fn draw_axes(&self, canvas: &Canvas<'_>, frame: Frame) -> DrawResult {
        canvas.y_axis(frame, self.y)?;
        canvas.x_axis(frame, self.x)?;
        canvas.x_mark(frame, self.x)?;
        canvas.y_mark(frame, self.y)
    }

    pub fn draw_series(&self, canvas: &Canvas<'_>, frame: Frame) -> DrawResult {
        for (place, Layer { style, points, .. }) in self.layers.iter().enumerate() {
            let pixels = self.pixels(frame, place);
            let is_crowded = points.len() > MOST_MARKERS;
            if self.form == Form::Lines {
                canvas.series_line(pixels.clone(), *style)?;
            }
            for (&[across, up], (x, y)) in points.iter().zip(pixels) {
                if self.form == Form::Bars {
                    self.draw_bar(canvas, frame, (x, y), *style)?;
                }
                let ink = if self.form == Form::Bars { INK } else { colour(*style) };
                if up.low < up.high {
                    let [low, high] = [up.low, up.high].map(|end| (x, frame.y(self.y, end)));
                    canvas.error_bar(low, high, true, ink)?;
                }
                if across.low < across.high {
                    let [low, high] =
                        [across.low, across.high].map(|end| (frame.x(self.x, end), y));
                    canvas.error_bar(low, high, false, ink)?;
                }
                match self.form {
                    Form::Points if is_crowded => canvas.speck((x, y), colour(*style))?,
                    Form::Bars if self.layers.len() == 1 => {}
                    _ if is_crowded => {}
                    _ => canvas.marker((x, y), *style)?,
                }
            }
        }
        Ok(())
    }

    fn draw_bar(
        &self,
        canvas: &Canvas<'_>,
        frame: Frame,
        (x, y): Point,
        style: usize,
    ) -> DrawResult {
        let place = f64::from(frame.x(self.x, 0.5) - frame.x(self.x, -0.5));
        let half = ((place * GROUP_WIDTH / self.layers.len() as f64 / 2.0) as i32 - 1).max(1);
        let strength = [0.55, 0.25, 0.8][style % 3];
        canvas.block((x - half, y), (x + half, frame.y(self.y, 0.0)), tint(colour(style), strength))
    }

    /// `top` is where a legend goes.
    pub fn draw_names(
        &self,
        canvas: &Canvas<'_>,
        frame: Frame,
        naming: &Naming,
        top: i32,
    ) -> DrawResult {
        match naming {
            Naming::Nowhere => Ok(()),
            Naming::AtEnds(labels) => {
                let end = |(place, layer): (usize, &Layer)| {
                    Some((*self.pixels(frame, place).last()?, layer.style))
                };
                labels.draw(
                    canvas,
                    frame,
                    &self.layers.iter().enumerate().filter_map(end).collect::<Vec<_>>(),
                )
            }
            Naming::Beside(places) => {
                self.layers.iter().zip(places).try_for_each(|(layer, &at)| {
                    canvas.text(&layer.label, SMALL.coloured(INK), at, HPos::Left)
                })
            }
            Naming::Below(legend) => legend.draw(canvas, top, |(x, y), entry| {
                let style = self.layers[entry].style;
                if self.form == Form::Lines {
                    canvas.series_line(vec![(x - 18, y), (x + 18, y)], style)?;
                }
                canvas.marker((x, y), style)
            }),
        }
    }
}
