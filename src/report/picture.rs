//! A variant's board as a picture, with its routes and special squares, for print and for reports.

use std::f64::consts::TAU;

use super::charts::style::{BODY, FAMILY};
use crate::game::{Seat, Square};
use crate::text::joined;
use crate::variant::Variant;

/// The side of a square, in the picture's units.
pub const SIDE: f64 = 100.0;
/// The room around the board, for its letters and numbers and the arrows onto and off it.
pub const BORDER: f64 = 34.0;
const INK: &str = "#2a2118";
const ROSETTE: &str = "#b8432e";
/// Light's route is solid and dark's is dashed, so that they differ in greyscale.
const ROUTE_STYLES: [(&str, &str); 2] = [("#a86a00", "none"), ("#1f4a94", "9 6")];

type Point = [f64; 2];

/// SVG elements, with the size of the box that they fill.
pub struct Picture {
    pub elements: String,
    pub size: Point,
}

/// A line of text. `anchor` is `start`, `middle` or `end`.
pub fn text([x, y]: Point, em: f64, anchor: &str, attributes: &str, words: &str) -> String {
    let Ok(words) = askama::filters::escape(words, askama::filters::Html);
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-family=\"{FAMILY}\" font-size=\"{em:.2}\" \
         text-anchor=\"{anchor}\" {attributes}>{words}</text>\n"
    )
}

fn centre(square: Square) -> Point {
    [square.column, square.row].map(|place| BORDER + SIDE * (f64::from(place) + 0.5))
}

fn moved(point: Point, way: Point, distance: f64) -> Point {
    [point[0] + way[0] * distance, point[1] + way[1] * distance]
}

fn points(list: impl IntoIterator<Item = Point>) -> String {
    joined(list.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")), " ")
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
        let grey = "fill=\"#777777\"";
        let letters = (0..board.rows()).zip('A'..).map(|(row, letter)| {
            text(
                [BORDER / 2.0, centre(Square { row, column: 0 })[1] + 40.0],
                15.0,
                "middle",
                grey,
                &letter.to_string(),
            )
        });
        let numbers = (0..board.columns()).map(|column| {
            text(
                [centre(Square { row: 0, column })[0] - 38.0, BORDER - 8.0],
                15.0,
                "middle",
                grey,
                &(column + 1).to_string(),
            )
        });
        let elements = letters
            .chain(numbers)
            .chain(board.squares().map(|square| ground(variant, square)))
            .chain(Seat::BOTH.map(|seat| route(variant, seat)))
            .chain(board.squares().map(|square| labels(variant, square)));
        Self { elements: elements.collect(), size }
    }

    /// A whole SVG, which takes the width that it is given.
    pub fn svg(&self) -> String {
        let [width, height] = self.size;
        format!(
            "<svg viewBox=\"0 0 {width} {height}\" xmlns=\"http://www.w3.org/2000/svg\">\n{}</svg>",
            self.elements
        )
    }
}

fn ground(variant: &Variant, square: Square) -> String {
    let rules = variant.rules();
    let [x, y] = centre(square);
    let fill = match Seat::BOTH.map(|seat| rules.route(seat).visits(square)) {
        [true, true] => "#f1e6cc",
        [false, false] => "#e2e2e2",
        _ => "#fffaf0",
    };
    let [left, top] = [x, y].map(|middle| middle - SIDE / 2.0);
    let mut svg = format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{SIDE}\" height=\"{SIDE}\" fill=\"{fill}\" \
         stroke=\"{INK}\" stroke-width=\"2.5\"/>\n"
    );
    if rules.board().is_rosette(square) {
        for petal in 0..8 {
            let angle = TAU * f64::from(petal) / 8.0;
            let way = [libm::cos(angle), libm::sin(angle)];
            let waist = moved([x, y], way, 22.0);
            let corners = [
                [x, y],
                moved(waist, right_of(way), 8.0),
                moved([x, y], way, 36.0),
                moved(waist, right_of(way), -8.0),
            ];
            svg += &format!(
                "<polygon points=\"{}\" fill=\"#eab9ab\" stroke=\"{ROSETTE}\" \
                 stroke-width=\"1.2\"/>\n",
                points(corners)
            );
        }
    }
    svg
}

/// A line through the route's squares, with arrows. It keeps to the right of the middle, so that a
/// route which doubles back, and the two sides' routes, stay apart.
fn route(variant: &Variant, seat: Seat) -> String {
    let (colour, dashes) = ROUTE_STYLES[seat as usize];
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
    let tip = moved(last, ways[ways.len() - 1], 68.0);
    line.push(moved(last, ways[ways.len() - 1], 60.0));
    let arrow = |tip: Point, way: Point, size: f64| {
        let base = moved(tip, way, -size);
        let corners =
            [tip, moved(base, right_of(way), size / 2.4), moved(base, right_of(way), -size / 2.4)];
        format!("<polygon points=\"{}\" fill=\"{colour}\"/>\n", points(corners))
    };
    let between = middles.iter().zip(&ways[1..middles.len()]).map(|(&middle, &way)| {
        arrow(moved(moved(middle, right_of(way), offset), way, 68.0), way, 11.0)
    });
    format!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.6\" \
         stroke-dasharray=\"{dashes}\"/>\n<circle cx=\"{}\" cy=\"{}\" r=\"7\" \
         fill=\"{colour}\"/>\n{}{}",
        points(line),
        first[0],
        first[1],
        between.collect::<String>(),
        arrow(tip, ways[ways.len() - 1], 20.0)
    )
}

/// The steps in the top corners, and along the bottom whatever the square does.
fn labels(variant: &Variant, square: Square) -> String {
    let [x, y] = centre(square);
    let [light, dark] = Seat::BOTH.map(|seat| {
        let steps = variant.rules().route(seat).steps().filter(|&(_, at)| at == square);
        joined(steps.map(|(step, _)| step), "/")
    });
    let paint = |colour: &str| format!("fill=\"{colour}\"");
    let mut svg = if light == dark {
        text([x - 45.0, y - 33.0], 14.0, "start", &paint(INK), &light)
    } else {
        text([x - 45.0, y - 33.0], 14.0, "start", &paint(ROUTE_STYLES[0].0), &light)
            + &text(
                [x + 45.0, y - 33.0],
                14.0,
                "end",
                &format!("{} font-weight=\"bold\"", paint(ROUTE_STYLES[1].0)),
                &dark,
            )
    };
    let tags = variant.tags(square);
    let lines =
        if tags.is_empty() { Vec::new() } else { BODY.with_em(14.0).wrap(&tags.join(", "), 92) };
    for (below, line) in (0..).zip(lines.iter().rev()) {
        let bottom = y + SIDE / 2.0 - 16.0 * f64::from(below);
        svg += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{SIDE}\" height=\"17\" fill=\"{INK}\"/>\n",
            x - SIDE / 2.0,
            bottom - 17.0
        );
        svg += &text([x, bottom - 4.0], 14.0, "middle", &paint("#ffffff"), line);
    }
    svg
}
