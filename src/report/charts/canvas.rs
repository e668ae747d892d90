//! The marks that charts are made of, drawn by plotters in whole pixels.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};

use super::backend::Recorder;
use super::drawing::Drawing;
use super::style::{Font, PALETTE, Paragraph};

pub const WIDTH: i32 = 760;
pub const MARGIN: i32 = 20;
/// Series differ in dashes and markers, so that greyscale tells them apart too. The number of
/// dashes shares no factor with that of the colours or of the markers, so no two of the first
/// hundreds of series look alike.
const DASHES: [&[u8]; 5] = [&[], &[9, 4], &[2, 3], &[16, 5], &[5, 5]];
/// Each marker's corners. No corners make a circle.
const MARKERS: [&[Pixel]; 6] = [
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

pub type Pixel = (i32, i32);

pub fn colour(series: usize) -> RGBColor {
    PALETTE[series % PALETTE.len()]
}

pub struct Canvas {
    recorder: Rc<RefCell<Recorder>>,
    area: DrawingArea<Recorder, Shift>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let drawing = Drawing::new([width, height].map(f64::from));
        let recorder = Rc::new(RefCell::new(Recorder { drawing, dashes: &[] }));
        Self { area: DrawingArea::from(&recorder), recorder }
    }

    pub fn width(&self) -> i32 {
        self.area.dim_in_pixel().0 as i32
    }

    pub fn finish(self) -> Drawing {
        std::mem::replace(&mut self.recorder.borrow_mut().drawing, Drawing::new([0.0; 2]))
    }

    fn draw<E: Drawable<Recorder>>(&self, element: E)
    where
        for<'a> &'a E: PointCollection<'a, Pixel>,
    {
        self.area.draw(&element).expect("recording cannot fail");
    }

    /// A line of text, whose middle is level with the pixel.
    pub fn text(&self, text: &str, font: Font, at: Pixel) {
        let weight = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        let turn = if font.is_upright { FontTransform::Rotate270 } else { FontTransform::None };
        let face = FontDesc::new(FontFamily::SansSerif, font.em, weight).transform(turn);
        let style = face.color(&font.colour).pos(Pos::new(font.align, VPos::Center));
        self.area.draw_text(text, &style, at).expect("recording cannot fail");
    }

    /// Lines of text, whose middle is level with the pixel.
    pub fn paragraph(&self, paragraph: &Paragraph, (x, y): Pixel) {
        let font = paragraph.font;
        for (number, line) in (0..).zip(&paragraph.lines) {
            let offset =
                number * font.line_height() - (paragraph.height() - font.line_height()) / 2;
            self.text(line, font, if font.is_upright { (x + offset, y) } else { (x, y + offset) });
        }
    }

    pub fn path(&self, points: impl Into<Vec<Pixel>>, colour: RGBColor, width: u32) {
        self.draw(PathElement::new(points, colour.stroke_width(width)));
    }

    pub fn dashed(&self, points: &[Pixel], colour: RGBColor, width: u32, dashes: &'static [u8]) {
        self.recorder.borrow_mut().dashes = dashes;
        self.path(points, colour, width);
        self.recorder.borrow_mut().dashes = &[];
    }

    pub fn block(&self, corner: Pixel, opposite: Pixel, colour: RGBColor) {
        self.draw(Rectangle::new([corner, opposite], colour.filled()));
    }

    pub fn frame(&self, corner: Pixel, opposite: Pixel, colour: RGBColor) {
        self.draw(Rectangle::new([corner, opposite], colour.stroke_width(2)));
    }

    pub fn dot(&self, at: Pixel, radius: i32, colour: RGBColor) {
        self.draw(Circle::new(at, radius, colour.filled()));
    }

    /// A horizontal or vertical line with a cap at each end.
    pub fn error_bar(&self, ends: [Pixel; 2], is_vertical: bool, colour: RGBColor) {
        let (across, down) = if is_vertical { (4, 0) } else { (0, 5) };
        self.path(ends, colour, 1);
        for (x, y) in ends {
            self.path([(x - across, y - down), (x + across, y + down)], colour, 1);
        }
    }

    pub fn series_line(&self, points: &[Pixel], series: usize) {
        self.dashed(points, colour(series), 2, DASHES[series % DASHES.len()]);
    }

    /// Six shapes, filled and open by turns, make twelve markers.
    pub fn marker(&self, (x, y): Pixel, series: usize) {
        let is_open = (series + series / MARKERS.len()) % 2 == 1;
        let fill = if is_open { WHITE } else { colour(series) };
        let corners = MARKERS[series % MARKERS.len()].iter();
        let corners: Vec<Pixel> = corners.map(|(across, down)| (x + across, y + down)).collect();
        if corners.is_empty() {
            self.dot((x, y), 4, fill);
            self.draw(Circle::new((x, y), 4, colour(series)));
        } else {
            self.draw(Polygon::new(corners.clone(), fill));
            self.path([&corners[..], &corners[..2]].concat(), colour(series), 1);
        }
    }
}
