//! A variant's board as a picture, with its routes and special squares, for print and for reports.

use std::f64::consts::TAU;

use plotters::style::{RGBColor, WHITE};

use super::charts::drawing::{Drawing, Outline, Point, Shape};
use super::charts::style::{BODY, STRONG};
use crate::game::{Choice, Seat, Square, Step, Turn};
use crate::text::joined;
use crate::variant::Variant;

/// The side of a square, in the picture's units.
pub const SIDE: f64 = 100.0;
/// The room around the board, for its letters and numbers and the arrows onto and off it.
pub const BORDER: f64 = 34.0;
pub const INK: RGBColor = RGBColor(42, 33, 24);
pub const CREAM: RGBColor = RGBColor(255, 250, 240);
const SHARED: RGBColor = RGBColor(241, 230, 204);
const UNUSED: RGBColor = RGBColor(226, 226, 226);
const GREY: RGBColor = RGBColor(119, 119, 119);
const PETAL: RGBColor = RGBColor(234, 185, 171);
const PETAL_EDGE: RGBColor = RGBColor(184, 67, 46);
const BEST: RGBColor = RGBColor(0, 114, 178);
const ROUTE_COLOURS: [RGBColor; 2] = [RGBColor(168, 106, 0), RGBColor(31, 74, 148)];
/// Light's route is solid and dark's is dashed, so that they differ in greyscale.
const ROUTE_DASHES: [&[u8]; 2] = [&[], &[9, 6]];

pub struct Picture(pub Drawing);

fn centre(square: Square) -> Point {
    [square.column, square.row].map(|place| BORDER + SIDE * (f64::from(place) + 0.5))
}

fn moved(point: Point, way: Point, distance: f64) -> Point {
    [point[0] + way[0] * distance, point[1] + way[1] * distance]
}

/// The direction to the right of one, on a page whose y grows downward.
fn right_of([x, y]: Point) -> Point {
    [-y, x]
}

impl Picture {
    pub fn of(variant: &Variant) -> Self {
        let board = variant.rules().board();
        let size =
            [board.columns(), board.rows()].map(|count| 2.0 * BORDER + SIDE * f64::from(count));
        let mut drawing = Drawing::new(size);
        let font = BODY.with_em(15.0).coloured(GREY).centred();
        for (row, letter) in (0..board.rows()).zip('A'..) {
            let [_, y] = centre(Square { row, column: 0 });
            drawing.text(&letter.to_string(), font, [BORDER / 2.0, y + 40.0]);
        }
        for column in 0..board.columns() {
            let [x, _] = centre(Square { row: 0, column });
            drawing.text(&(column + 1).to_string(), font, [x - 38.0, BORDER - 8.0]);
        }
        board.squares().for_each(|square| ground(&mut drawing, variant, square));
        Seat::BOTH.into_iter().for_each(|seat| route(&mut drawing, variant, seat));
        board.squares().for_each(|square| labels(&mut drawing, variant, square));
        Self(drawing)
    }

    /// With the pieces that are on the board, and for each of two moves a dot on the piece and a
    /// ring where it lands. The first is blue and the second red.
    pub fn with_turn(mut self, turn: &Turn<'_>, choices: [Choice; 2]) -> Self {
        let rules = turn.rules();
        for seat in Seat::BOTH {
            let (fill, ink) = if seat == Seat::Light { (WHITE, INK) } else { (INK, WHITE) };
            let side = turn.position().side(seat);
            for (step, square) in rules.route(seat).steps() {
                let count = side.count(Step::new(step));
                if count > 0 {
                    let [x, y] = centre(square);
                    self.0.add(Outline::Circle([x, y], 25.0).filled(fill).stroked(INK, 3.0));
                    let label = if count > 1 { count.to_string() } else { String::new() };
                    self.0.text(&label, STRONG.with_em(20.0).coloured(ink).centred(), [x, y + 7.0]);
                }
            }
        }
        for (choice, colour) in choices.into_iter().zip([BEST, PETAL_EDGE]).rev() {
            let Some(played) = turn.action(choice).as_move() else { continue };
            let place = |step: u8| rules.route(turn.seat()).square(step).map(centre);
            if let Some(at) = place(played.lands) {
                self.0.add(Outline::Circle(at, 33.0).unpainted().stroked(colour, 6.0));
            }
            if let Some(at) = place(played.from) {
                self.0.add(
                    Outline::Circle(at, if colour == BEST { 8.0 } else { 14.0 }).filled(colour),
                );
            }
        }
        self
    }

    pub fn svg(&self) -> String {
        self.0.svg()
    }
}

fn ground(drawing: &mut Drawing, variant: &Variant, square: Square) {
    let rules = variant.rules();
    let middle = centre(square);
    let fill = match Seat::BOTH.map(|seat| rules.route(seat).visits(square)) {
        [true, true] => SHARED,
        [false, false] => UNUSED,
        _ => CREAM,
    };
    let [corner, opposite] = [-0.5, 0.5].map(|half| moved(middle, [SIDE; 2], half));
    drawing.add(Outline::rectangle(corner, opposite).filled(fill).stroked(INK, 2.5));
    if rules.board().is_rosette(square) {
        for petal in 0..8 {
            let angle = TAU * f64::from(petal) / 8.0;
            let way = [libm::cos(angle), libm::sin(angle)];
            let waist = moved(middle, way, 22.0);
            let [right, left] = [8.0, -8.0].map(|aside| moved(waist, right_of(way), aside));
            let outline = Outline::Polygon(vec![middle, right, moved(middle, way, 36.0), left]);
            drawing.add(outline.filled(PETAL).stroked(PETAL_EDGE, 1.2));
        }
    }
}

fn arrowhead(tip: Point, way: Point, size: f64) -> Outline {
    let base = moved(tip, way, -size);
    let [right, left] = [size, -size].map(|aside| moved(base, right_of(way), aside / 2.4));
    Outline::Polygon(vec![tip, right, left])
}

/// A line through the route's squares, with arrows. It keeps to the right of the middle, so that a
/// route which doubles back, and the two sides' routes, stay apart.
fn route(drawing: &mut Drawing, variant: &Variant, seat: Seat) {
    let colour = ROUTE_COLOURS[seat as usize];
    let middles: Vec<Point> =
        variant.rules().route(seat).steps().map(|(_, square)| centre(square)).collect();
    let mut ways: Vec<Point> = middles
        .array_windows()
        .map(|[from, to]| [0, 1].map(|axis| (to[axis] - from[axis]) / SIDE))
        .collect();
    ways.insert(0, ways.first().copied().unwrap_or([1.0, 0.0]));
    ways.push(ways[ways.len() - 1]);
    let offset = [4.0, 13.0][seat as usize];
    let mut line = Vec::new();
    for (&middle, &[before, after]) in middles.iter().zip(ways.array_windows()) {
        let aside = moved(middle, right_of(before), offset);
        match before[0] * after[0] + before[1] * after[1] {
            0.0 => line.push(moved(aside, right_of(after), offset)),
            1.0 => line.push(aside),
            _ => line.extend([aside, moved(middle, right_of(after), offset)]),
        }
    }
    let [first, last] = [line[0], line[line.len() - 1]];
    let homeward = ways[ways.len() - 1];
    line.push(moved(last, homeward, 60.0));
    let line = Outline::Line(line).unpainted().stroked(colour, 2.6);
    drawing.add(Shape { dashes: ROUTE_DASHES[seat as usize], ..line });
    drawing.add(Outline::Circle(first, 7.0).filled(colour));
    for (&middle, &way) in middles.iter().zip(&ways[1..middles.len()]) {
        let aside = moved(middle, right_of(way), offset);
        drawing.add(arrowhead(moved(aside, way, 68.0), way, 11.0).filled(colour));
    }
    drawing.add(arrowhead(moved(last, homeward, 68.0), homeward, 20.0).filled(colour));
}

/// The steps in the top corners, and along the bottom whatever the square does.
fn labels(drawing: &mut Drawing, variant: &Variant, square: Square) {
    let [x, y] = centre(square);
    let [light, dark] = Seat::BOTH.map(|seat| {
        let steps = variant.rules().route(seat).steps().filter(|&(_, at)| at == square);
        joined(steps.map(|(step, _)| step), "/")
    });
    let font = BODY.with_em(14.0);
    if light == dark {
        drawing.text(&light, font.coloured(INK), [x - 45.0, y - 33.0]);
    } else {
        let bold = STRONG.with_em(font.em).flush_right();
        drawing.text(&light, font.coloured(ROUTE_COLOURS[0]), [x - 45.0, y - 33.0]);
        drawing.text(&dark, bold.coloured(ROUTE_COLOURS[1]), [x + 45.0, y - 33.0]);
    }
    let tags = font.wrap(&variant.tags(square).join(", "), 92);
    let [left, right] = [x - SIDE / 2.0, x + SIDE / 2.0];
    for (below, line) in (0..).zip(tags.lines.iter().rev()) {
        let bottom = y + SIDE / 2.0 - 16.0 * f64::from(below);
        drawing.add(Outline::rectangle([left, bottom - 17.0], [right, bottom]).filled(INK));
        drawing.text(line, font.coloured(WHITE).centred(), [x, bottom - 4.0]);
    }
}
