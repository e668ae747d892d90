//! How a series is drawn. Its colour, dashes and marker each differ, so it can be told from others
//! in greyscale too.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::canvas::{Canvas, DrawResult, Point};
use super::style::PALETTE;

/// The length of a dash and of the gap after it. Their number shares no factor with that of the
/// colours or of the markers, so no two of the first hundreds of series look alike.
const DASHES: [Option<(u32, u32)>; 5] =
    [None, Some((9, 4)), Some((2, 3)), Some((16, 5)), Some((5, 5))];
/// Each shape's corners. No corners make a circle.
const SHAPES: [&[Point]; 6] = [
    &[],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
    &[
        (-2, -6),
        (2, -6),
        (2, -2),
        (6, -2),
        (6, 2),
        (2, 2),
        (2, 6),
        (-2, 6),
        (-2, 2),
        (-6, 2),
        (-6, -2),
        (-2, -2),
    ],
];

pub fn colour(series: usize) -> RGBColor {
    PALETTE[series % PALETTE.len()]
}

impl Canvas<'_> {
    /// Six shapes, filled and open by turns, make twelve markers.
    pub fn marker(&self, (x, y): Point, series: usize) -> DrawResult {
        let is_open = (series + series / SHAPES.len()) % 2 == 1;
        let fill = if is_open { WHITE } else { colour(series) }.filled();
        let edge = colour(series).stroke_width(1);
        let corners: Vec<Point> = SHAPES[series % SHAPES.len()]
            .iter()
            .map(|(across, down)| (x + across, y + down))
            .collect();
        if corners.is_empty() {
            self.0.draw(&Circle::new((x, y), 4, fill))?;
            return self.0.draw(&Circle::new((x, y), 4, edge));
        }
        self.0.draw(&Polygon::new(corners.clone(), fill))?;
        self.0.draw(&PathElement::new([&corners[..], &corners[..2]].concat(), edge))
    }

    pub fn series_line(&self, points: Vec<Point>, series: usize) -> DrawResult {
        match DASHES[series % DASHES.len()] {
            None => self.path(points, colour(series), 2),
            Some((dash, gap)) => self.0.draw(&DashedPathElement::new(
                points,
                dash,
                gap,
                colour(series).stroke_width(2),
            )),
        }
    }
}
