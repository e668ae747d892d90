//! The board, on as many pages as it needs to be played on.

use itertools::iproduct;
use plotters::style::WHITE;

use super::{MARGIN, Style, UNITS_A_MILLIMETRE, blank_page, head};
use crate::report::charts::drawing::{Drawing, Outline, Shape};
use crate::report::charts::style::{BODY, FAINT, MUTED};
use crate::report::picture::{BORDER, CREAM, Picture, SIDE};
use crate::variant::Variant;

/// The limits on a square's side. The least still holds a small coin.
const SMALLEST: f64 = 20.0 * UNITS_A_MILLIMETRE;
const LARGEST: f64 = 38.0 * UNITS_A_MILLIMETRE;
/// The room above the board for the heading, and below it for the key.
const HEAD: f64 = 44.0;
const FOOT: f64 = 36.0;
/// The height of a side's areas for waiting and home.
const AREA: f64 = 24.0 * UNITS_A_MILLIMETRE;
const KEY: &str = "Go from the dot along the arrows. Light follows the white ones, dark the blue ones, \
                   and both the brown ones.";
const NUMBERS: &str = "The small numbers count the steps. Where they differ, dark's are in bold.";

/// The pages, and the side of a square on them.
pub fn pages(variant: &Variant, style: Style) -> (Vec<Drawing>, f64) {
    let board = variant.rules().board();
    let counts = [board.columns(), board.rows()].map(f64::from);
    let [short, long] = style.paper.size();
    let size = if counts[0] >= counts[1] { [long, short] } else { [short, long] };
    let whole = [size[0] - 2.0 * MARGIN, size[1] - 2.0 * MARGIN - HEAD - FOOT];
    let border = 2.0 * BORDER / SIDE;
    let sheets_in = |room: [f64; 2]| {
        [0, 1].map(|way| (counts[way] / (room[way] / SMALLEST - border).floor()).ceil())
    };
    let between_areas = [whole[0], whole[1] - 2.0 * AREA];
    let has_areas = sheets_in(between_areas) == [1.0; 2];
    let room = if has_areas { between_areas } else { whole };
    let sheets = sheets_in(room);
    let key = [KEY].into_iter().chain(style.has_coordinates(variant).then_some(NUMBERS));
    let each = [0, 1].map(|way| (counts[way] / sheets[way]).ceil());
    let side =
        [0, 1].into_iter().map(|way| room[way] / (each[way] + border)).fold(LARGEST, f64::min);
    let Picture(picture) = style.picture(variant);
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
        let [x, y] = [(size[0] - width) / 2.0, MARGIN + HEAD + (whole[1] - height) / 2.0];
        let part = if total > 1 {
            format!(", part {} of {total}: cut at the edges and join", number + 1)
        } else {
            String::new()
        };
        let mut page = blank_page(size);
        page.place(&picture, scale, [x - left * scale, y - top * scale]);
        mask(&mut page, [x, y], [x + width, y + height]);
        head(&mut page, &format!("{}{part}", variant.label()));
        if has_areas {
            areas(&mut page, [y - AREA, y + height]);
        }
        for (rise, words) in [16.0, 0.0].into_iter().zip(key.clone()) {
            page.text(words, BODY.with_em(12.5), [MARGIN, size[1] - MARGIN - rise]);
        }
        page
    };
    let parts = iproduct!(0..sheets[1] as u8, 0..sheets[0] as u8).enumerate().map(sheet);
    let apart = (!has_areas).then(|| {
        let mut page = blank_page(size);
        head(&mut page, "Lay these beside the board");
        areas(&mut page, [1.0, 3.0].map(|place| MARGIN + place * AREA));
        page
    });
    (parts.chain(apart).collect(), side)
}

/// Each side's places for the pieces that wait and those that are home, from these heights down.
fn areas(page: &mut Drawing, tops: [f64; 2]) {
    const GAP: f64 = 24.0;
    let width = (page.size[0] - 2.0 * MARGIN - GAP) / 2.0;
    let titles = [["Light waits here", "Light's home"], ["Dark waits here", "Dark's home"]];
    for (top, titles) in tops.into_iter().zip(titles) {
        for (left, title) in [MARGIN, MARGIN + width + GAP].into_iter().zip(titles) {
            let area = Outline::rectangle([left, top], [left + width, top + AREA]);
            page.add(Shape { dashes: &[6, 4], ..area.filled(CREAM).stroked(FAINT, 1.5) });
            let font = BODY.with_em(18.0).coloured(MUTED).centred();
            page.text(title, font, [left + width / 2.0, top + AREA / 2.0 + 6.0]);
        }
    }
}

/// White over all of the page but a window, which hides the parts that other pages have.
fn mask(page: &mut Drawing, [left, top]: [f64; 2], [right, bottom]: [f64; 2]) {
    let [width, height] = page.size;
    page.add(Outline::rectangle([0.0, 0.0], [width, top]).filled(WHITE));
    page.add(Outline::rectangle([0.0, 0.0], [left, height]).filled(WHITE));
    page.add(Outline::rectangle([0.0, bottom], page.size).filled(WHITE));
    page.add(Outline::rectangle([right, 0.0], page.size).filled(WHITE));
}
