//! Shapes on a sheet, and their SVG. Charts, boards and printed pages are all made of these.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::style::{FAMILY, Font};
use crate::text::joined;

pub type Point = [f64; 2];

#[derive(Clone)]
pub enum Outline {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    /// Its centre and radius.
    Circle(Point, f64),
    /// The point is on its baseline.
    Text(Point, String, Font),
    /// Shapes that are scaled, and then moved by an offset.
    Group(Vec<Shape>, f64, Point),
}

#[derive(Clone)]
pub struct Shape {
    pub outline: Outline,
    pub fill: Option<RGBColor>,
    /// Its edge's colour and width.
    pub stroke: Option<(RGBColor, f64)>,
    /// The length of a dash and of the gap after it. A solid line has none.
    pub dashes: &'static [u8],
}

#[derive(Clone)]
pub struct Drawing {
    pub size: Point,
    /// Its size on paper, if that is fixed.
    pub millimetres: Option<Point>,
    pub shapes: Vec<Shape>,
}

impl Outline {
    pub fn rectangle([left, top]: Point, [right, bottom]: Point) -> Self {
        Self::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    pub fn unpainted(self) -> Shape {
        Shape { outline: self, fill: None, stroke: None, dashes: &[] }
    }

    pub fn filled(self, colour: RGBColor) -> Shape {
        Shape { fill: Some(colour), ..self.unpainted() }
    }
}

impl Shape {
    pub fn stroked(self, colour: RGBColor, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    /// Changes this shape and all that it holds.
    pub fn change(&mut self, change: fn(&mut Self)) {
        change(self);
        if let Outline::Group(shapes, ..) = &mut self.outline {
            shapes.iter_mut().for_each(|shape| shape.change(change));
        }
    }

    /// Its attributes of colour and line.
    fn paint(&self) -> String {
        let hex = |RGBColor(red, green, blue)| format!("#{red:02X}{green:02X}{blue:02X}");
        let mut paint = format!(r#"fill="{}""#, self.fill.map_or("none".into(), hex));
        if let Some((colour, width)) = self.stroke {
            paint += &format!(r#" stroke="{}" stroke-width="{width}""#, hex(colour));
        }
        if !self.dashes.is_empty() {
            paint += &format!(r#" stroke-dasharray="{}""#, joined(self.dashes, " "));
        }
        paint
    }

    fn svg(&self) -> String {
        let paint = self.paint();
        let list = |points: &[Point]| {
            joined(points.iter().map(|&[x, y]| format!("{},{}", rounded(x), rounded(y))), " ")
        };
        match &self.outline {
            Outline::Line(points) => format!(r#"<polyline {paint} points="{}"/>"#, list(points)),
            Outline::Polygon(points) => format!(r#"<polygon {paint} points="{}"/>"#, list(points)),
            Outline::Circle([x, y], radius) => {
                format!(r#"<circle {paint} cx="{x}" cy="{y}" r="{radius}"/>"#)
            }
            Outline::Text(at, words, font) => {
                let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                format!("<text {paint} {}>{words}</text>", setting(*at, *font))
            }
            Outline::Group(shapes, scale, [x, y]) => {
                let shapes = joined(shapes.iter().map(Self::svg), "\n");
                format!("<g transform=\"translate({x} {y}) scale({scale})\">\n{shapes}\n</g>")
            }
        }
    }
}

/// More decimals than two would only swell a file.
fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

/// A text's attributes of place and type.
fn setting(at: Point, font: Font) -> String {
    let [x, y, em] = [at[0], at[1], font.em].map(rounded);
    let anchor = match font.align {
        HPos::Left => "start",
        HPos::Center => "middle",
        HPos::Right => "end",
    };
    let mut setting = format!(r#"x="{x}" y="{y}" font-size="{em}" text-anchor="{anchor}""#);
    if font.is_bold {
        setting += r#" font-weight="bold""#;
    }
    if font.is_upright {
        setting += &format!(r#" transform="rotate(270 {x} {y})""#);
    }
    setting
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { size, millimetres: None, shapes: Vec::new() }
    }

    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// A line of text, whose baseline passes through the point.
    pub fn text(&mut self, words: &str, font: Font, at: Point) {
        self.add(Outline::Text(at, words.into(), font).filled(font.colour));
    }

    /// Adds another drawing, with its top left corner at a point.
    pub fn place(&mut self, other: &Self, scale: f64, corner: Point) {
        self.add(Outline::Group(other.shapes.clone(), scale, corner).unpainted());
    }

    /// Grows downward to hold another drawing. Its scale on paper stays that of the other.
    pub fn above(mut self, lower: &Self) -> Self {
        self.place(lower, 1.0, [0.0, self.size[1]]);
        self.size[1] += lower.size[1];
        let growth = self.size[1] / lower.size[1];
        self.millimetres = lower.millimetres.map(|[width, height]| [width, height * growth]);
        self
    }

    /// A copy with each shape changed.
    pub fn changed(&self, change: fn(&mut Shape)) -> Self {
        let mut copy = self.clone();
        copy.shapes.iter_mut().for_each(|shape| shape.change(change));
        copy
    }

    /// A whole SVG, on white.
    pub fn svg(&self) -> String {
        let [width, height] = self.size;
        let ([across, down], unit) = self.millimetres.map_or((self.size, ""), |size| (size, "mm"));
        format!(
            "<svg width=\"{across}{unit}\" height=\"{down}{unit}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{FAMILY}\" xmlns=\"http://www.w3.org/2000/svg\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n{}\n</svg>\n",
            joined(self.shapes.iter().map(Shape::svg), "\n")
        )
    }
}
