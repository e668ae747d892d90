//! Charts of points and lines between two axes of numbers.

use super::axes::Axes;
use super::axis::Axis;
use super::chart::{Chart, Heading};
use super::style::FAINT;
use super::xy::{Form, Layer, Xy};
use crate::stats::Estimate;

pub struct Series {
    pub label: String,
    pub points: Vec<(f64, Estimate)>,
}

/// Lines through points with intervals.
pub struct Curves {
    pub series: Vec<Series>,
    pub x: Axis,
    pub y: Axis,
}

impl Curves {
    pub fn draw(self, heading: Heading) -> Chart {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = self.x.holding(points().map(|&(x, _)| x)).padded(0.02);
        let y = self.y.holding(points().flat_map(|(_, y)| y.points())).padded(0.03);
        // A series with no points keeps its style, so that the others have theirs in every chart.
        let layer = |(style, Series { label, points }): (usize, Series)| {
            let points: Vec<_> = points.into_iter().map(|(x, y)| [Estimate::exact(x), y]).collect();
            (!points.is_empty()).then_some(Layer { label, style, points })
        };
        let layers: Vec<Layer> = self.series.into_iter().enumerate().filter_map(layer).collect();
        let plot = Xy { axes: Axes::new(x, y, 372), layers: &layers, form: Form::Lines };
        plot.chart(heading, |_, _| {})
    }
}

/// Points with an interval each way.
pub struct Scatter {
    /// Those with a name get a marker of their own. The others are grey.
    pub points: Vec<(Option<String>, [Estimate; 2])>,
    pub x: Axis,
    pub y: Axis,
}

impl Scatter {
    pub fn draw(self, heading: Heading) -> Chart {
        let ends = |way: usize| self.points.iter().flat_map(move |(_, point)| point[way].points());
        let x = self.x.holding(ends(0)).padded(0.05);
        let y = self.y.holding(ends(1)).padded(0.05);
        let named = self.points.iter().filter_map(|(name, point)| Some((name.clone()?, *point)));
        let layer = |(style, (label, point))| Layer { label, style, points: vec![point] };
        let layers: Vec<Layer> = named.enumerate().map(layer).collect();
        let plot = Xy { axes: Axes::new(x, y, 352), layers: &layers, form: Form::Points };
        plot.chart(heading, |canvas, axes| {
            for (_, [x, y]) in self.points.iter().filter(|(name, _)| name.is_none()) {
                canvas.path([axes.at(x.low, y.value), axes.at(x.high, y.value)], FAINT, 1);
                canvas.path([axes.at(x.value, y.low), axes.at(x.value, y.high)], FAINT, 1);
                canvas.dot(axes.at(x.value, y.value), 3, FAINT);
            }
        })
    }
}

/// One value through time, with a few moments picked out.
pub struct Trace {
    /// At times 0, 1, 2 and so on. The line passes over those that are missing.
    pub values: Vec<Option<f64>>,
    /// The times that get a marker.
    pub marked: Vec<usize>,
    pub x: Axis,
    pub y: Axis,
}

impl Trace {
    pub fn draw(self, heading: Heading) -> Chart {
        let x = self.x.covering(0.0, self.values.len().saturating_sub(1) as f64).padded(0.01);
        let y = self.y.holding(self.values.iter().copied().flatten()).padded(0.02);
        let plot = Xy { axes: Axes::new(x, y, 292), layers: &[], form: Form::Lines };
        plot.chart(heading, |canvas, axes| {
            let at = |time: usize| Some(axes.at(time as f64, self.values[time]?));
            canvas.series_line(&Vec::from_iter((0..self.values.len()).filter_map(at)), 0);
            self.marked
                .iter()
                .filter_map(|&time| at(time))
                .for_each(|point| canvas.marker(point, 1));
        })
    }
}
