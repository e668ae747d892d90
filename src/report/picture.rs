//! A variant's board as a picture, with its routes and special squares, for print and for reports.

use std::f64::consts::TAU;

use plotters::style::{RGBColor, WHITE};

use super::charts::drawing::{Drawing, Outline, Point, Shape};
use super::charts::style::{BODY, STRONG};
use super::charts::{Chart, Heading, WIDTH};
use crate::game::{Choice, Seat, Square, Step, Turn};
use crate::text::{distinct, joined};
use crate::variant::Variant;

/// The side of a square, in the picture's units.
pub const SIDE: f64 = 100.0;
/// The room around the board, for its letters and numbers and the arrows onto and off it.
pub const BORDER: f64 = 34.0;
pub const INK: RGBColor = RGBColor(42, 33, 24);
pub const CREAM: RGBColor = RGBColor(255, 250, 240);
const SHARED: RGBColor = RGBColor(241, 230, 204);
const SPECIAL: RGBColor = RGBColor(208, 232, 226);
const UNUSED: RGBColor = RGBColor(226, 226, 226);
const GREY: RGBColor = RGBColor(119, 119, 119);
const PETAL: RGBColor = RGBColor(234, 185, 171);
const PETAL_EDGE: RGBColor = RGBColor(184, 67, 46);
const BEST: RGBColor = RGBColor(0, 114, 178);
pub const NAVY: RGBColor = RGBColor(31, 53, 100);
/// An arrow that both sides follow. Light's are white and dark's navy, so the three differ in greyscale.
const BOTH: RGBColor = RGBColor(176, 140, 92);
const RIDE: RGBColor = RGBColor(0, 128, 110);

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
    /// With the letters of its rows, the numbers of its columns, and each square's steps.
    pub fn of(variant: &Variant) -> Self {
        let board = variant.rules().board();
        let Self(mut drawing) = Self::plain(variant);
        let font = BODY.with_em(15.0).coloured(GREY).centred();
        for (row, letter) in (0..board.rows()).zip('A'..) {
            let [_, y] = centre(Square { row, column: 0 });
            drawing.text(&letter.to_string(), font, [BORDER / 2.0, y + 40.0]);
        }
        for column in 0..board.columns() {
            let [x, _] = centre(Square { row: 0, column });
            drawing.text(&(column + 1).to_string(), font, [x - 38.0, BORDER - 8.0]);
        }
        board.squares().for_each(|square| steps(&mut drawing, variant, square));
        Self(drawing)
    }

    pub fn plain(variant: &Variant) -> Self {
        let board = variant.rules().board();
        let size =
            [board.columns(), board.rows()].map(|count| 2.0 * BORDER + SIDE * f64::from(count));
        let mut drawing = Drawing::new(size);
        board.squares().for_each(|square| ground(&mut drawing, variant, square));
        variant.rides().into_iter().for_each(|ends| ride(&mut drawing, ends.map(centre)));
        board.squares().for_each(|square| labels(&mut drawing, variant, square));
        routes(&mut drawing, variant);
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

    /// A turn with two of its choices marked, as a chart. The heading's note must name them in order.
    pub fn two_choices(
        variant: &Variant,
        turn: &Turn<'_>,
        choices: [Choice; 2],
        heading: Heading,
    ) -> Chart {
        let Self(board) = Self::of(variant).with_turn(turn, choices);
        let width = f64::from(WIDTH);
        let scale = (width / board.size[0]).min(0.8);
        let mut drawing = Drawing::new([width, scale * board.size[1]]);
        drawing.place(&board, scale, [(width - scale * board.size[0]) / 2.0, 0.0]);
        let position = turn.position();
        let [light, dark] = Seat::BOTH.map(|seat| {
            format!(
                "{seat} has {} waiting and {} home",
                position.waiting(seat),
                position.home(seat)
            )
        });
        let note = format!(
            "{} The first is marked in blue and the second in red. Off the board, {light}, and {dark}.",
            heading.note
        );
        Heading { note, ..heading }.above_drawing(&drawing)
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
    let fill = if variant.marking_at(square).is_some() { SPECIAL } else { fill };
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
    let [right, left] = [size, -size].map(|aside| moved(base, right_of(way), aside / 2.2));
    Outline::Polygon(vec![tip, right, left])
}

fn heading(from: Point, to: Point) -> Point {
    let length = libm::hypot(to[0] - from[0], to[1] - from[1]);
    [0, 1].map(|axis| (to[axis] - from[axis]) / length)
}

/// A small arrow on each edge that a route crosses, a dot where it starts and a large arrow where it
/// ends. Arrows keep to the right where the edge is crossed both ways.
fn routes(drawing: &mut Drawing, variant: &Variant) {
    let middles = Seat::BOTH.map(|seat| {
        let squares = variant.rules().route(seat).steps();
        squares.map(|(_, square)| centre(square)).collect::<Vec<_>>()
    });
    let edges =
        middles.each_ref().map(|route| route.array_windows().copied().collect::<Vec<[Point; 2]>>());
    let colour = |users: [bool; 2]| match users {
        [true, true] => BOTH,
        [true, false] => WHITE,
        _ => NAVY,
    };
    let all = distinct(edges.concat());
    for &edge @ [from, to] in &all {
        let way = heading(from, to);
        let aside = if all.contains(&[to, from]) { 13.0 } else { 0.0 };
        let tip = moved(moved(from, way, SIDE / 2.0 + 9.0), right_of(way), aside);
        let fill = colour(edges.each_ref().map(|own| own.contains(&edge)));
        drawing.add(arrowhead(tip, way, 17.0).filled(fill).stroked(INK, 1.2));
    }
    let ends = middles.each_ref().map(|route| {
        let way =
            |edge: Option<&[Point; 2]>| edge.map_or([1.0, 0.0], |&[from, to]| heading(from, to));
        let [first, last] = [way(route.first_chunk()), way(route.last_chunk())];
        [(route[0], first), (route[route.len() - 1], last)]
    });
    for [start, end] in ends {
        let fill = colour(ends.map(|[own, _]| own == start));
        let dot = Outline::Circle(moved(start.0, start.1, -SIDE / 2.0), 9.0);
        drawing.add(dot.filled(fill).stroked(INK, 1.5));
        let fill = colour(ends.map(|[_, own]| own == end));
        let arrow = arrowhead(moved(end.0, end.1, SIDE / 2.0 + 22.0), end.1, 30.0);
        drawing.add(arrow.filled(fill).stroked(INK, 1.5));
    }
}

/// A bowed arrow from a square to the one that it sends a piece to.
fn ride(drawing: &mut Drawing, [from, to]: [Point; 2]) {
    const PARTS: u8 = 24;
    let way = heading(from, to);
    // It bows upward, clear of the labels along the bottom of a square.
    let bow = if right_of(way)[1] > 0.0 { -30.0 } else { 30.0 };
    let [from, to] = [moved(from, way, 8.0), moved(to, way, -20.0)];
    let point = |part: u8| {
        let share = f64::from(part) / f64::from(PARTS);
        let straight = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        moved(straight, right_of(way), bow * (0.3 + 3.6 * share * (1.0 - share)))
    };
    let line = Outline::Line((0..=PARTS).map(point).collect()).unpainted().stroked(RIDE, 3.0);
    drawing.add(Shape { dashes: &[7, 5], ..line });
    drawing.add(Outline::Circle(point(0), 5.0).filled(RIDE));
    let last = heading(point(PARTS - 1), point(PARTS));
    drawing.add(arrowhead(moved(point(PARTS), last, 10.0), last, 20.0).filled(RIDE));
}

/// In the top corners: light's on the left, and dark's in bold on the right if they differ.
fn steps(drawing: &mut Drawing, variant: &Variant, square: Square) {
    let [x, y] = centre(square);
    let [light, dark] = Seat::BOTH.map(|seat| {
        let steps = variant.rules().route(seat).steps().filter(|&(_, at)| at == square);
        joined(steps.map(|(step, _)| step), "/")
    });
    drawing.text(&light, BODY.with_em(14.0).coloured(INK), [x - 45.0, y - 33.0]);
    if light != dark {
        drawing.text(
            &dark,
            STRONG.with_em(14.0).flush_right().coloured(NAVY),
            [x + 45.0, y - 33.0],
        );
    }
}

/// Its name and what it does, along the bottom.
fn labels(drawing: &mut Drawing, variant: &Variant, square: Square) {
    let [x, y] = centre(square);
    let name = variant.marking_at(square).and_then(|marking| marking.name).unwrap_or_default();
    let paragraphs = [
        STRONG.with_em(13.0).wrap_to(&name, 92, 2),
        BODY.with_em(13.0).wrap_to(&variant.tags(square).join(", "), 92, 4),
    ];
    let lines = paragraphs.iter().flat_map(|text| text.lines.iter().map(|line| (line, text.font)));
    for (below, (line, font)) in (0..).zip(lines.filter(|(line, _)| !line.is_empty()).rev()) {
        let baseline = y + SIDE / 2.0 - 7.0 - 15.0 * f64::from(below);
        let half = f64::from(font.width(line)) / 2.0 + 2.0;
        let patch = Outline::rectangle([x - half, baseline - 12.0], [x + half, baseline + 4.0]);
        drawing.add(patch.filled(CREAM));
        drawing.text(line, font.coloured(INK).centred(), [x, baseline]);
    }
}

impl Variant {
    /// Its board, as an SVG picture.
    pub fn to_svg(&self) -> String {
        Picture::of(self).svg()
    }
}
