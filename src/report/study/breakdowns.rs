//! Measures that have a figure for each of several keys: as rows of `details.csv`, and as charts.

use super::{Subject, figure, players};
use crate::analysis::{Measure, SCORES};
use crate::error::Result;
use crate::game::{Setup, Square};
use crate::report::charts::{Axis, Bars, BoardMap, Chart, Curves, Heading, Matrix, Series, Shade, Stacks};
use crate::report::phrase::{fixed, percent};
use crate::stats::Estimate;
use crate::study::LEVELS;

/// Keys that came up in fewer games are too rough to draw.
const FEWEST_GAMES: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    /// Numbers, with the title of their axis.
    Numbers(&'static str),
    Squares,
    Pieces,
    Scores,
}

pub struct Breakdown {
    pub measure: Measure,
    pub name: &'static str,
    pub keys: Keys,
    title: &'static str,
    axis: &'static str,
    is_share: bool,
}

const fn share(measure: Measure, name: &'static str, keys: Keys, title: &'static str, axis: &'static str) -> Breakdown {
    Breakdown { measure, name, keys, title, axis, is_share: true }
}

const fn amount(
    measure: Measure,
    name: &'static str,
    keys: Keys,
    title: &'static str,
    axis: &'static str,
) -> Breakdown {
    Breakdown { is_share: false, ..share(measure, name, keys, title, axis) }
}

pub const BREAKDOWNS: &[Breakdown] = &[
    share(
        Measure::Comebacks,
        "comebacks",
        Keys::Numbers("Sides that at some time were at least this many pieces home behind"),
        "Winning after falling behind",
        "The share of those sides that won",
    ),
    share(
        Measure::CapturedByDistance,
        "pressure",
        Keys::Numbers("Steps back to the nearest enemy"),
        "Pressure from behind",
        "Exposed pieces captured at the next roll",
    ),
    share(
        Measure::BlockedByOpening,
        "blocked-by-opening",
        Keys::Numbers("The opponent's pieces on its first four steps"),
        "Shutting out",
        "Rolls above 0 with no move or gamble",
    ),
    share(
        Measure::BlockedByEnding,
        "blocked-by-ending",
        Keys::Numbers("The mover's pieces on its last two steps"),
        "Clogging the exit",
        "Rolls above 0 with no move or gamble",
    ),
    share(
        Measure::GamblesTaken,
        "gambles",
        Keys::Numbers("The roll"),
        "Taking the gamble",
        "Gambles taken when there is a move too",
    ),
    share(Measure::Occupancy, "occupancy", Keys::Squares, "Occupancy", "Rolls with a piece on the square"),
    amount(Measure::SquareCaptures, "captures", Keys::Squares, "Captures", "Captures a game"),
    amount(
        Measure::SquareWorth,
        "worth",
        Keys::Squares,
        "The worth of a piece on each square",
        "Chance lost if it were waiting",
    ),
    share(Measure::SquareStays, "stays", Keys::Squares, "Staying put", "Kept there when free to move"),
    share(
        Measure::WinsByScore,
        "wins-by-score",
        Keys::Scores,
        "Winning from behind",
        "Wins by the trailer at this score",
    ),
    amount(
        Measure::PieceWorth,
        "piece-worth",
        Keys::Pieces,
        "The worth of each piece on the board",
        "Chance of winning lost if it were waiting instead",
    ),
    amount(
        Measure::PieceCounters,
        "piece-counters",
        Keys::Pieces,
        "Counters by piece",
        "Counters taken less counters paid, for one side in a game",
    ),
];

fn square(setup: &Setup, key: usize) -> Square {
    let columns = usize::from(setup.board.columns());
    Square { row: (key / columns) as u8, column: (key % columns) as u8 }
}

impl Breakdown {
    /// Each key with its figure, and the games that it came up in.
    pub fn figures(&self, subject: &Subject<'_>) -> Vec<(usize, Estimate, u64)> {
        let ratios = subject.survey.self_play.meters.by_key(self.measure);
        ratios
            .filter_map(|(key, ratio)| {
                Some((key, if self.is_share { ratio.share() } else { ratio.estimate() }?, ratio.units()))
            })
            .collect()
    }

    fn solid(&self, subject: &Subject<'_>) -> Vec<(usize, Estimate)> {
        self.figures(subject)
            .into_iter()
            .filter(|&(.., games)| games >= FEWEST_GAMES)
            .map(|(key, figure, _)| (key, figure))
            .collect()
    }

    pub fn key_text(&self, subject: &Subject<'_>, key: usize) -> String {
        let setup = &subject.variant.rules().setup;
        match self.keys {
            Keys::Numbers(_) => key.to_string(),
            Keys::Squares => square(setup, key).to_string(),
            Keys::Pieces => setup.named.get(key).map(|piece| piece.name.clone()).unwrap_or_default(),
            Keys::Scores => format!("{} to {}", key / SCORES, key % SCORES),
        }
    }

    fn is_percent(&self) -> bool {
        self.is_share || matches!(self.measure, Measure::SquareWorth | Measure::PieceWorth)
    }

    fn axis(&self) -> Axis {
        if self.is_percent() { Axis::percent(self.axis) } else { Axis::plain(self.axis) }
    }

    /// Without a percent sign, which a square has no room for.
    fn cell(&self, value: f64) -> String {
        if self.is_percent() { fixed(100.0 * value, usize::from(!self.is_share)) } else { fixed(value, 2) }
    }

    /// One chart for all variants, where the keys are numbers.
    pub fn curves(&self, subjects: &[Subject<'_>]) -> Result<Option<Chart>> {
        let Keys::Numbers(keys) = self.keys else { return Ok(None) };
        let series = |subject: &Subject<'_>| Series {
            label: subject.label().into(),
            points: self.solid(subject).into_iter().map(|(key, figure)| (key as f64, figure)).collect(),
        };
        let series: Vec<Series> = subjects.iter().map(series).collect();
        let note = format!("{} Error bars are 95% intervals.", players(subjects, figure("rolls_mean")));
        let heading = Heading { name: self.name.into(), title: self.title.into(), note };
        series
            .iter()
            .any(|series| !series.points.is_empty())
            .then(|| Curves { series, x: Axis::whole(keys), y: self.axis().holding([0.0]) }.draw(heading))
            .transpose()
    }

    /// A chart of one variant, where the keys are its own.
    pub fn chart(&self, subject: &Subject<'_>, slug: &str) -> Result<Option<Chart>> {
        let (figures, setup) = (self.solid(subject), &subject.variant.rules().setup);
        if figures.is_empty() {
            return Ok(None);
        }
        let margin = figures
            .iter()
            .map(|(_, figure)| (figure.high - figure.value).max(figure.value - figure.low))
            .fold(0.0, f64::max);
        let margin = if self.is_percent() {
            format!("in percent, each within ±{}", fixed(100.0 * margin + 0.05, 1))
        } else {
            format!("all within ±{}", fixed(margin + 0.005, 2))
        };
        let heading = |more: &str| Heading {
            name: format!("{}-{slug}", self.name),
            title: format!("{} on {}", self.title, subject.label()),
            note: format!("{} Figures are {margin} (95%).{more}", players(&[*subject], figure("rolls_mean"))),
        };
        let cell = |wanted: &dyn Fn(usize) -> bool| {
            figures.iter().find(|(key, _)| wanted(*key)).map(|(_, figure)| (figure.value, self.cell(figure.value)))
        };
        let shade = Shade::from_zero(self.axis().holding(figures.iter().map(|(_, figure)| figure.value)));
        let chart = match self.keys {
            Keys::Numbers(_) => return Ok(None),
            Keys::Squares => {
                let cell = |wanted: Square| cell(&|key| square(setup, key) == wanted);
                BoardMap { board: &setup.board, cell: &cell, shade }.draw(heading(" Rosettes are framed."))
            }
            Keys::Pieces => {
                let rows = figures
                    .iter()
                    .map(|&(key, figure)| (self.key_text(subject, key), figure, self.cell(figure.value)))
                    .collect();
                Bars { rows, axis: self.axis(), from_zero: true }.draw(heading(""))
            }
            Keys::Scores => {
                let most = figures.iter().map(|(key, _)| key % SCORES).max().unwrap_or(1);
                let row = |own: usize| (1..=most).map(|other| cell(&|key| key == own * SCORES + other)).collect();
                let matrix = Matrix {
                    rows: (0..most).map(|own| own.to_string()).collect(),
                    columns: (1..=most).map(|other| other.to_string()).collect(),
                    cells: (0..most).map(row).collect(),
                    row_title: "Trailer".into(),
                    column_title: "Leader".into(),
                    shade,
                };
                matrix.draw(heading(" Rows and columns count pieces home."))
            }
        };
        chart.map(Some)
    }
}

/// Each pairing's name, the mean sizes of its three totals, and the dice's share.
pub fn ledger_rows(subject: &Subject<'_>) -> Vec<([&'static str; 2], [Estimate; 3], Estimate)> {
    let row = |(levels, tally): &([usize; 2], crate::tournament::Tally)| {
        let [dice, choices, drift] = [0, 1, 2].map(|part| tally.meters.get(Measure::LedgerSizes, part).estimate());
        let names = [LEVELS.get(levels[0])?.0, LEVELS.get(levels[1])?.0];
        Some((names, [dice?, choices?, drift?], tally.meters.get(Measure::DiceShare, 0).share()?))
    };
    subject.survey.ledger.iter().filter_map(row).collect()
}

pub fn ledger(subject: &Subject<'_>, slug: &str) -> Result<Chart> {
    let row = |([first, second], sizes, dice): ([&str; 2], [Estimate; 3], Estimate)| {
        let points = sizes.map(|size| size.scaled(100.0));
        (format!("{first} v {second}"), points, format!("dice's share {}", percent(dice.value, 0)))
    };
    let rows = ledger_rows(subject).into_iter().map(row);
    let note = format!(
        "How far each cause moves the chance of winning over a game, in either direction, with 95% intervals. The dice's \
         share is the blue part over the blue and the orange. The expert is {}, the casual player makes one choice in \
         five at random, and the novice all of them.",
        subject.plan.yardstick.player()
    );
    let heading =
        Heading { name: format!("ledger-{slug}"), title: format!("What decides a game of {}", subject.label()), note };
    let parts = ["What the dice gave", "What choices cost, net", "Error in the estimates"];
    Stacks { parts, rows: rows.collect(), axis: Axis::plain("Mean swing in a game, in points of winning chance") }
        .draw(heading)
}
