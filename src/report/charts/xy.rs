//! Series of points between two axes, as lines, markers or bars, each with its name.

use super::axes::Axes;
use super::canvas::{Canvas, MARGIN, Pixel, WIDTH, colour};
use super::chart::{Chart, Heading};
use super::labels::{EndLabels, Legend, beside_points};
use super::style::{INK, NAME, tint};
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
pub struct Xy<'a> {
    pub axes: Axes,
    /// None of them is empty.
    pub layers: &'a [Layer],
    pub form: Form,
}

/// How the series are named.
pub enum Naming {
    Nowhere,
    AtEnds(EndLabels),
    Beside(Vec<Pixel>),
    Below(Legend),
}

impl Naming {
    pub fn height(&self) -> i32 {
        if let Self::Below(legend) = self { legend.height() } else { 0 }
    }
}

impl Xy<'_> {
    /// A chart of this plot alone. `backdrop` draws what lies behind the series.
    pub fn chart(mut self, mut heading: Heading, backdrop: impl Fn(&Canvas, &Axes)) -> Chart {
        let naming = self.name([MARGIN, WIDTH - MARGIN]);
        heading.note += &self.hidden();
        let canvas = self.axes.canvas(naming.height());
        self.axes.draw_marks(&canvas);
        backdrop(&canvas, &self.axes);
        self.draw_series(&canvas);
        self.draw_names(&canvas, &naming, self.axes.foot());
        heading.above(canvas)
    }

    /// On an axis of names, each series is moved aside to a place of its own.
    fn shift(&self, layer: usize) -> f64 {
        let count = self.layers.len() as f64;
        let share = match self.form {
            Form::Bars => GROUP_WIDTH,
            Form::Points if !self.axes.x.names.is_empty() => GROUP_WIDTH / 2.0,
            _ => 0.0,
        };
        share * ((layer as f64 + 0.5) / count - 0.5)
    }

    fn pixels(&self, layer: usize) -> Vec<Pixel> {
        let pixel = |[x, y]: &[Estimate; 2]| self.axes.at(x.value + self.shift(layer), y.value);
        self.layers[layer].points.iter().map(pixel).collect()
    }

    /// Names each series directly where there is room, which may narrow the frame, and otherwise in
    /// a legend that spans these pixels.
    pub fn name(&mut self, [left, right]: [i32; 2]) -> Naming {
        let names: Vec<&str> = self.layers.iter().map(|layer| layer.label.as_str()).collect();
        if names.iter().all(|name| name.is_empty()) {
            return Naming::Nowhere;
        }
        let frame = self.axes.frame;
        if self.form == Form::Lines
            && let Some(labels) =
                EndLabels::new(&names, (right - left) / 3, frame.bottom - frame.top)
        {
            self.axes.frame.right = right - labels.width();
            return Naming::AtEnds(labels);
        }
        let pixels: Vec<Pixel> = (0..names.len()).flat_map(|layer| self.pixels(layer)).collect();
        let are_single = self.form == Form::Points && pixels.len() == names.len();
        match are_single.then(|| beside_points(&names, &pixels, frame)).flatten() {
            Some(places) => Naming::Beside(places),
            None => Naming::Below(Legend::new(&names, [left, right])),
        }
    }

    /// A sentence, after a space, on the series that others cover. Empty if there are none.
    pub fn hidden(&self) -> String {
        let pixels: Vec<_> = (0..self.layers.len()).map(|layer| self.pixels(layer)).collect();
        let is_near =
            |a: &Pixel, b: &Pixel| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= HIDING_DISTANCE;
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

    pub fn draw_series(&self, canvas: &Canvas) {
        for (place, &Layer { style, ref points, .. }) in self.layers.iter().enumerate() {
            let pixels = self.pixels(place);
            let is_crowded = points.len() > MOST_MARKERS;
            let ink = if self.form == Form::Bars { INK } else { colour(style) };
            if self.form == Form::Lines {
                canvas.series_line(&pixels, style);
            }
            for (&[across, up], (x, y)) in points.iter().zip(pixels) {
                if self.form == Form::Bars {
                    self.draw_bar(canvas, (x, y), style);
                }
                if up.low < up.high {
                    let ends = [up.low, up.high].map(|end| (x, self.axes.at(0.0, end).1));
                    canvas.error_bar(ends, true, ink);
                }
                if across.low < across.high {
                    let ends = [across.low, across.high].map(|end| self.axes.at(end, up.value));
                    canvas.error_bar(ends, false, ink);
                }
                match self.form {
                    Form::Points if is_crowded => canvas.dot((x, y), 1, ink),
                    Form::Bars if self.layers.len() == 1 => {}
                    _ if is_crowded => {}
                    _ => canvas.marker((x, y), style),
                }
            }
        }
    }

    fn draw_bar(&self, canvas: &Canvas, (x, y): Pixel, style: usize) {
        let [(left, ground), (right, _)] = [-0.5, 0.5].map(|edge| self.axes.at(edge, 0.0));
        let width = f64::from(right - left) * GROUP_WIDTH / self.layers.len() as f64;
        let half = (width as i32 / 2 - 1).max(1);
        let strength = [0.55, 0.25, 0.8][style % 3];
        canvas.block((x - half, y), (x + half, ground), tint(colour(style), strength));
    }

    /// `top` is where a legend goes.
    pub fn draw_names(&self, canvas: &Canvas, naming: &Naming, top: i32) {
        match naming {
            Naming::Nowhere => {}
            Naming::AtEnds(labels) => {
                let end =
                    |layer: usize| Some((self.pixels(layer).pop()?, self.layers[layer].style));
                let ends: Vec<_> = (0..self.layers.len()).filter_map(end).collect();
                labels.draw(canvas, self.axes.frame, &ends);
            }
            Naming::Beside(places) => {
                for (layer, &at) in self.layers.iter().zip(places) {
                    canvas.text(&layer.label, NAME, at);
                }
            }
            Naming::Below(legend) => legend.draw(canvas, top, |(x, y), entry| {
                let style = self.layers[entry].style;
                if self.form == Form::Lines {
                    canvas.series_line(&[(x - 18, y), (x + 18, y)], style);
                }
                canvas.marker((x, y), style);
            }),
        }
    }
}
