//! The board, on as many pages as it needs to be played on.

use itertools::iproduct;

use super::{MARGIN, Paper, UNITS_A_MILLIMETRE, heading, page};
use crate::report::picture::{BORDER, Picture, SIDE, text};
use crate::variant::Variant;

/// The limits on a square's side. The least still holds a small coin.
const SMALLEST: f64 = 20.0 * UNITS_A_MILLIMETRE;
const LARGEST: f64 = 38.0 * UNITS_A_MILLIMETRE;
/// The room above the board for the heading, and below it for the key.
const HEAD: f64 = 44.0;
const FOOT: f64 = 52.0;
const KEY: [&str; 2] = [
    "Light follows the solid line and dark the dashed one, from the dot to the large arrow, which \
     points home.",
    "The small numbers count the steps: light's on the left and dark's in bold on the right, \
     where they differ.",
];

/// The pages, and the side of a square on them.
pub fn pages(variant: &Variant, paper: Paper) -> (Vec<String>, f64) {
    let board = variant.rules().board();
    let counts = [board.columns(), board.rows()].map(f64::from);
    let [short, long] = paper.size();
    let size = if counts[0] >= counts[1] { [long, short] } else { [short, long] };
    let room = [size[0] - 2.0 * MARGIN, size[1] - 2.0 * MARGIN - HEAD - FOOT];
    let border = 2.0 * BORDER / SIDE;
    let sheets = [0, 1].map(|way| (counts[way] / (room[way] / SMALLEST - border).floor()).ceil());
    let each = [0, 1].map(|way| (counts[way] / sheets[way]).ceil());
    let side =
        [0, 1].into_iter().map(|way| room[way] / (each[way] + border)).fold(LARGEST, f64::min);
    let picture = Picture::of(variant);
    let total = (sheets[0] * sheets[1]) as usize;
    let sheet = |(number, (down, across)): (usize, (u8, u8))| {
        // The part of the picture on this page. Only the board's own edges have a border.
        let [left, top] = [(across, 0), (down, 1)].map(|(place, way)| match place {
            0 => 0.0,
            _ => BORDER + f64::from(place) * each[way] * SIDE,
        });
        let [right, bottom] = [(across, 0), (down, 1)].map(|(place, way)| {
            let end = (f64::from(place) + 1.0) * each[way];
            if end >= counts[way] { picture.size[way] } else { BORDER + end * SIDE }
        });
        let scale = side / SIDE;
        let [width, height] = [right - left, bottom - top].map(|length| length * scale);
        let [x, y] = [(size[0] - width) / 2.0, MARGIN + HEAD + (room[1] - height) / 2.0];
        let part = if total > 1 {
            format!(", part {} of {total}: cut at the edges and join", number + 1)
        } else {
            String::new()
        };
        let key = (0..).zip(KEY).map(|(line, words)| {
            text(
                [MARGIN, size[1] - MARGIN - 18.0 + 18.0 * f64::from(line)],
                12.5,
                "start",
                "",
                words,
            )
        });
        let elements = format!(
            "<g transform=\"translate({} {}) scale({scale})\">{}</g>\n{}{}{}",
            x - left * scale,
            y - top * scale,
            picture.elements,
            frame(size, [x, y], [width, height]),
            heading(&format!("{}{part}", variant.label()), size[0]),
            key.collect::<String>()
        );
        page(size, &elements)
    };
    (iproduct!(0..sheets[1] as u8, 0..sheets[0] as u8).enumerate().map(sheet).collect(), side)
}

/// White over all of the page but a window, which hides the parts that other pages have.
fn frame(
    [page_width, page_height]: [f64; 2],
    [x, y]: [f64; 2],
    [width, height]: [f64; 2],
) -> String {
    format!(
        "<path fill=\"#ffffff\" d=\"M0 0H{page_width}V{page_height}H0Z M{x} \
         {y}v{height}h{width}v-{height}Z\"/>\n"
    )
}
