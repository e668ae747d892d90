//! Pieces, tokens and counters to cut out.

use plotters::style::{BLACK, RGBColor, WHITE};

use super::{MARGIN, Paper, UNITS_A_MILLIMETRE, blank_page, head};
use crate::game::{MarkerKind, Seat};
use crate::report::charts::drawing::{Drawing, Outline};
use crate::report::charts::style::{BODY, STRONG};
use crate::report::picture::{CREAM, INK, NAVY};
use crate::text::counted;
use crate::variant::Variant;

/// A piece's width, as a share of a square's.
const PIECE_SHARE: f64 = 0.72;
const COUNTER_WIDTH: f64 = 14.0 * UNITS_A_MILLIMETRE;
const GOLD: RGBColor = RGBColor(246, 221, 140);
const GAP: f64 = 10.0;
/// More counters than this are better kept on paper.
const MOST_COUNTERS: u16 = 60;

/// A page that is filled from the top.
struct Sheet {
    page: Drawing,
    top: f64,
}

impl Sheet {
    fn caption(&mut self, words: &str) {
        self.page.text(words, STRONG.with_em(15.0), [MARGIN, self.top + 24.0]);
        self.top += 36.0;
    }

    /// Rows of discs, each with its name.
    fn discs(&mut self, names: &[String], width: f64, [fill, ink]: [RGBColor; 2]) {
        let columns = ((self.page.size[0] - 2.0 * MARGIN + GAP) / (width + GAP)) as usize;
        for row in names.chunks(columns) {
            for (column, name) in (0..).zip(row) {
                let [x, y] = [MARGIN + f64::from(column) * (width + GAP), self.top]
                    .map(|edge| edge + width / 2.0);
                for (share, edge) in [(0.5, BLACK), (0.43, ink)] {
                    let disc = Outline::Circle([x, y], share * width);
                    self.page.add(disc.filled(fill).stroked(edge, 1.0));
                }
                let ems = f64::from(BODY.with_em(20.0).width(name).max(1)) / 20.0;
                let em = (width / 4.0).min(0.72 * width / ems);
                self.page.text(name, BODY.with_em(em).coloured(ink).centred(), [x, y + em / 3.0]);
            }
            self.top += width + GAP;
        }
    }
}

/// `side` is that of the board's squares.
pub fn page(variant: &Variant, paper: Paper, side: f64) -> Drawing {
    let rules = variant.rules();
    let mut sheet = Sheet { page: blank_page(paper.size()), top: MARGIN + 30.0 };
    head(&mut sheet.page, "Pieces to cut out");
    let colours = [[CREAM, INK], [NAVY, WHITE]];
    let pieces = Seat::BOTH.map(|seat| rules.track(seat).pieces());
    // Many pieces are made smaller, so that all fit on the page.
    let width = (PIECE_SHARE * side).min(if pieces[0].max(pieces[1]) > 8 { 80.0 } else { 110.0 });
    for (seat, colours) in Seat::BOTH.into_iter().zip(colours) {
        let names = rules.piece_names();
        let name =
            |piece: u8| names.get(usize::from(piece)).copied().unwrap_or_default().to_owned();
        let count = pieces[seat as usize];
        sheet.caption(&format!("{} for {seat}", counted(count, "piece")));
        sheet.discs(&(0..count).map(name).collect::<Vec<_>>(), width, colours);
        for marker in rules.markers() {
            if let MarkerKind::Tokens { token } = marker.definition().kind {
                let tokens = rules.most_markers(seat)[marker];
                sheet.discs(&vec![token.into(); tokens.into()], COUNTER_WIDTH, colours);
            }
        }
    }
    let counters = rules.counters();
    if counters > MOST_COUNTERS {
        sheet.caption(&format!("Keep the {counters} counters as a score on paper, or use beans"));
    } else if counters > 0 {
        sheet.caption(&counted(counters, "counter"));
        sheet.discs(&vec!["1".into(); counters.into()], COUNTER_WIDTH, [GOLD, INK]);
    }
    sheet.page
}
