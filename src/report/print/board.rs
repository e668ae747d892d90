//! The board, on as many pages as it needs to be played on.

use itertools::iproduct;
use plotters::style::WHITE;

use super::{MARGIN, Paper, UNITS_A_MILLIMETRE, blank_page, head};
use crate::report::charts::drawing::{Drawing, Outline};
use crate::report::charts::style::BODY;
use crate::report::picture::{BORDER, Picture, SIDE};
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
pub fn pages(variant: &Variant, paper: Paper) -> (Vec<Drawing>, f64) {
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
    let Picture(picture) = Picture::of(variant);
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
        let mut page = blank_page(size);
        page.place(&picture, scale, [x - left * scale, y - top * scale]);
        mask(&mut page, [x, y], [x + width, y + height]);
        head(&mut page, &format!("{}{part}", variant.label()));
        for (rise, words) in [18.0, 0.0].into_iter().zip(KEY) {
            page.text(words, BODY.with_em(12.5), [MARGIN, size[1] - MARGIN - rise]);
        }
        page
    };
    (iproduct!(0..sheets[1] as u8, 0..sheets[0] as u8).enumerate().map(sheet).collect(), side)
}

/// White over all of the page but a window, which hides the parts that other pages have.
fn mask(page: &mut Drawing, [left, top]: [f64; 2], [right, bottom]: [f64; 2]) {
    let [width, height] = page.size;
    page.add(Outline::rectangle([0.0, 0.0], [width, top]).filled(WHITE));
    page.add(Outline::rectangle([0.0, 0.0], [left, height]).filled(WHITE));
    page.add(Outline::rectangle([0.0, bottom], page.size).filled(WHITE));
    page.add(Outline::rectangle([right, 0.0], page.size).filled(WHITE));
}
