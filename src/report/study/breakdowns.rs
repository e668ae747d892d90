//! Charts of the measures that have a figure for each of several keys, and of the ledger.

use super::Subject;
use crate::game::Square;
use crate::measures::luck::LedgerSizes;
use crate::measures::squares::{LANDINGS, RIDES};
use crate::measures::{Breakdown, Games, KeyKind, SELF_PLAY};
use crate::report::charts::{
    Axis, Bars, BoardMap, Chart, Curves, Heading, Matrix, Series, Shade, Stacks,
};
use crate::report::phrase::{fixed, percent};
use crate::stats::Estimate;
use crate::text::listed;

/// Keys that came up in fewer games are too rough to draw.
const FEWEST_GAMES: u64 = 20;

impl Breakdown {
    fn drawable(&self, subject: &Subject<'_>) -> Vec<(usize, Estimate)> {
        let details = self.details(subject.duels, SELF_PLAY).into_iter();
        details
            .filter(|detail| detail.games >= FEWEST_GAMES)
            .map(|detail| (detail.key, detail.figure))
            .collect()
    }

    fn value_axis(&self) -> Axis {
        if self.is_percent() { Axis::percent(self.axis) } else { Axis::plain(self.axis) }
    }

    /// Without a percent sign, which a square has no room for.
    fn cell_text(&self, value: f64) -> String {
        if self.is_percent() {
            fixed(100.0 * value, usize::from(!self.is_share()))
        } else {
            fixed(value, 2)
        }
    }

    /// The widest margin of error, rounded up.
    fn precision(&self, figures: &[(usize, Estimate)]) -> String {
        let margins = figures
            .iter()
            .map(|(_, figure)| (figure.high - figure.value).max(figure.value - figure.low));
        let margin = margins.fold(0.0, f64::max);
        if self.is_percent() {
            format!(
                "Figures are in percent, each within ±{} (95%).",
                fixed(100.0 * margin + 0.05, 1)
            )
        } else {
            format!("Figures are all within ±{} (95%).", fixed(margin + 0.005, 2))
        }
    }

    /// One chart for all variants, where the keys are numbers.
    pub(super) fn curves(&self, subjects: &[Subject<'_>]) -> Option<Chart> {
        let KeyKind::Numbers(key_title) = self.keys else { return None };
        let series = |subject: &Subject<'_>| Series {
            label: subject.label().into(),
            points: self
                .drawable(subject)
                .into_iter()
                .map(|(key, figure)| (key as f64, figure))
                .collect(),
        };
        let series: Vec<Series> = subjects.iter().map(series).collect();
        if series.iter().all(|series| series.points.is_empty()) {
            return None;
        }
        let note = format!(
            "{} Error bars are 95% intervals.",
            Games::SelfPlay.in_words(subjects[0].expert())
        );
        let chart =
            Curves { series, x: Axis::whole(key_title), y: self.value_axis().holding([0.0]) };
        Some(chart.draw(Heading {
            data: "details",
            name: self.name.into(),
            title: self.title.into(),
            note,
        }))
    }

    /// A sentence for the chart of landings, on how many of them are sent on.
    fn rides(&self, subject: &Subject<'_>) -> String {
        let rules = subject.variant.rules();
        let ride = |(key, rides): (usize, Estimate)| {
            format!("{} from {}", fixed(rides.value, 2), RIDES.keys.text(rules, key))
        };
        let rides = listed(RIDES.drawable(subject).into_iter().map(ride), "and");
        if self.name == LANDINGS.name && !rides.is_empty() {
            format!(" Rides a game: {rides}.")
        } else {
            String::new()
        }
    }

    /// A chart of one variant, where the keys are its own.
    pub(super) fn chart(&self, subject: &Subject<'_>, slug: &str) -> Option<Chart> {
        let figures = self.drawable(subject);
        if figures.is_empty() || self.name == RIDES.name {
            return None;
        }
        let rules = subject.variant.rules();
        let heading = |more: &str| Heading {
            data: "details",
            name: format!("{}-{slug}", self.name),
            title: format!("{} on {}", self.title, subject.label()),
            note: format!(
                "{} {}{more}",
                Games::SelfPlay.in_words(subject.expert()),
                self.precision(&figures)
            ),
        };
        let cell = |wanted: usize| {
            let (_, figure) = figures.iter().find(|&&(key, _)| key == wanted)?;
            Some((figure.value, self.cell_text(figure.value)))
        };
        let shade = Shade::from_zero(
            self.value_axis().holding(figures.iter().map(|(_, figure)| figure.value)),
        );
        let chart = match self.keys {
            KeyKind::Numbers(_) => return None,
            KeyKind::Squares => {
                let cell = |square: Square| cell(KeyKind::of_square(rules, square));
                BoardMap { variant: subject.variant, cell: &cell, shade }
                    .draw(heading(&self.rides(subject)))
            }
            KeyKind::Pieces => {
                let row = |&(key, figure): &(usize, Estimate)| {
                    (self.keys.text(rules, key), figure, self.cell_text(figure.value))
                };
                Bars {
                    rows: figures.iter().map(row).collect(),
                    axis: self.value_axis(),
                    from_zero: true,
                }
                .draw(heading(""))
            }
            KeyKind::Scores => {
                let most =
                    figures.iter().map(|&(key, _)| KeyKind::leaders_score(key)).max().unwrap_or(1);
                let row = |trailer: usize| {
                    (1..=most).map(|leader| cell(KeyKind::of_score(trailer, leader))).collect()
                };
                let matrix = Matrix {
                    rows: (0..most).map(|trailer| trailer.to_string()).collect(),
                    columns: (1..=most).map(|leader| leader.to_string()).collect(),
                    cells: (0..most).map(row).collect(),
                    row_title: "Trailer".into(),
                    column_title: "Leader".into(),
                    shade,
                };
                matrix.draw(heading(" Rows and columns count pieces home."))
            }
        };
        Some(chart)
    }
}

pub fn ledger(subject: &Subject<'_>, slug: &str) -> Chart {
    let row = |(players, sizes): ([&str; 2], LedgerSizes)| {
        let points = [sizes.dice, sizes.choices, sizes.drift].map(|size| size.scaled(100.0));
        let share = format!("dice's share {}", percent(sizes.dice_share.value, 0));
        (players.join(" v "), points, share)
    };
    let note = format!(
        "How far each cause moves the chance of winning over a game, in either direction, with \
         95% intervals. The dice's share is their part of what dice and choices moved together. \
         The expert is {}, the casual player makes one choice in five at random, and the novice \
         all of them.",
        subject.expert()
    );
    let chart = Stacks {
        parts: ["What the dice gave", "What choices cost, net", "Error in the estimates"],
        rows: subject.ledgers().map(row).collect(),
        axis: Axis::plain("Mean swing in a game, in points of winning chance"),
    };
    chart.draw(Heading {
        data: "ledger",
        name: format!("ledger-{slug}"),
        title: format!("What decides a game of {}", subject.label()),
        note,
    })
}
