//! Pieces, tokens and counters to cut out.

use super::{BOLD, MARGIN, Paper, UNITS_A_MILLIMETRE, heading};
use crate::game::{MarkerKind, Seat};
use crate::report::charts::style::BODY;
use crate::report::picture::text;
use crate::text::counted;
use crate::variant::Variant;

/// A piece's width, as a share of a square's.
const PIECE_SHARE: f64 = 0.72;
const COUNTER_WIDTH: f64 = 14.0 * UNITS_A_MILLIMETRE;
const GAP: f64 = 10.0;
/// More counters than this are better kept on paper.
const MOST_COUNTERS: u16 = 60;

/// A page that is filled from the top.
struct Sheet {
    elements: String,
    width: f64,
    top: f64,
}

impl Sheet {
    fn caption(&mut self, words: &str) {
        self.elements += &text([MARGIN, self.top + 24.0], 15.0, "start", BOLD, words);
        self.top += 36.0;
    }

    /// Rows of discs, each with its name.
    fn discs(&mut self, names: &[String], width: f64, [fill, ink]: [&str; 2]) {
        let columns = ((self.width - 2.0 * MARGIN + GAP) / (width + GAP)) as usize;
        for row in names.chunks(columns) {
            for (column, name) in (0..).zip(row) {
                let [x, y] = [MARGIN + f64::from(column) * (width + GAP), self.top]
                    .map(|edge| edge + width / 2.0);
                for (share, colour) in [(0.5, "#000000"), (0.43, ink)] {
                    self.elements += &format!(
                        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" fill=\"{fill}\" \
                         stroke=\"{colour}\"/>\n",
                        share * width
                    );
                }
                let em = (width / 4.0)
                    .min(20.0 * 0.72 * width / f64::from(BODY.with_em(20.0).width(name).max(1)));
                self.elements +=
                    &text([x, y + em / 3.0], em, "middle", &format!("fill=\"{ink}\""), name);
            }
            self.top += width + GAP;
        }
    }
}

/// `side` is that of the board's squares.
pub fn page(variant: &Variant, paper: Paper, side: f64) -> String {
    let rules = variant.rules();
    let size = paper.size();
    let mut sheet = Sheet {
        elements: heading("Pieces to cut out", size[0]),
        width: size[0],
        top: MARGIN + 30.0,
    };
    let colours = [["#fffaf0", "#2a2118"], ["#1f3564", "#ffffff"]];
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
            if let MarkerKind::Supply { token } = marker.definition().kind {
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
        sheet.discs(&vec!["1".into(); counters.into()], COUNTER_WIDTH, ["#f6dd8c", "#2a2118"]);
    }
    super::page(size, &sheet.elements)
}
