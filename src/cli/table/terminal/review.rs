//! A review as text.

use crate::game::Seat;
use crate::play::{Basis, Note, Performance, Review};
use crate::report::Table;
use crate::report::phrase::{fixed, percent};
use crate::report::terminal::{paragraph, table};
use crate::text::joined;

const CHART_WIDTH: usize = 80;
/// The rows above the one for 0%. The number is even, so that one row is at 50%.
const CHART_ROWS: usize = 10;
/// A roll is marked once it moves the chance this far.
const STROKE_OF_LUCK: f64 = 0.05;

pub fn review(review: &Review<'_>) -> String {
    let record = review.record;
    if review.basis == Basis::Unknown {
        return format!("{} {}", record.result(), review.basis_in_words());
    }
    let side = |seat: Seat| {
        let Performance { luck, cost, .. } = review.performance(seat);
        let [who, luck, cost] = [record.who(seat), signed(luck), points(cost)];
        paragraph(
            "- ",
            &format!(
                "{who} had {luck} points of luck from the dice, and lost {cost} by its choices."
            ),
        )
    };
    let blunder = |(index, Note { cost, best, .. }): (usize, Note)| {
        let best = record.turn(index).0.in_words(best);
        let played = record.turn_in_words(index);
        paragraph(
            "- ",
            &format!("Turn {}, {} points: {played}. Better was {best}.", index + 1, points(cost)),
        )
    };
    let blunders = match review.blunders() {
        worst if worst.is_empty() => {
            format!("No choice cost as much as {} point.", fixed(100.0 * Review::BLUNDER, 0))
        }
        worst => format!("The worst blunders\n{}", joined(worst.into_iter().map(blunder), "\n")),
    };
    let summary = format!(
        "{} {}\n{}",
        record.result(),
        review.basis_in_words(),
        joined(Seat::BOTH.map(side), "\n")
    );
    joined([table(&turns(review)), chart(&review.chances), blunders, summary], "\n\n")
}

fn points(share: f64) -> String {
    fixed(100.0 * share, 1)
}

fn signed(share: f64) -> String {
    format!("{}{}", if share >= 0.0005 { "+" } else { "" }, points(share))
}

fn turns(review: &Review<'_>) -> Table {
    let row = |(index, note): (usize, &Note)| {
        let (turn, choice) = review.record.turn(index);
        let marks = [
            (note.luck >= STROKE_OF_LUCK, "lucky"),
            (note.luck <= -STROKE_OF_LUCK, "unlucky"),
            (note.cost >= Review::BLUNDER, "blunder"),
        ];
        vec![
            (index + 1).to_string(),
            note.seat.to_string(),
            format!(
                "{}{}",
                if turn.roll().starts_roll() { "" } else { "→" },
                turn.roll().notation()
            ),
            turn.in_words(choice),
            joined(marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)), ", "),
            signed(note.luck),
            if note.is_decision { points(note.cost) } else { String::new() },
            review.chances[index + 1].map(|chance| percent(chance, 1)).unwrap_or_default(),
        ]
    };
    let header = ["Turn", "Side", "Roll", "Choice", "", "Luck", "Cost", "Light wins"];
    let caption = "Luck and cost are in points of the mover's chance of winning";
    Table::new(caption, 5, &header, review.rated().map(row))
}

/// Bars from the 50% line, up for light and down for dark.
fn chart(chances: &[Option<f64>]) -> String {
    let width = chances.len().min(CHART_WIDTH);
    let last = chances.len() - 1;
    let level = |column: usize| {
        let chance = chances[column * last / (width - 1).max(1)]?;
        Some((chance * CHART_ROWS as f64).round() as usize)
    };
    let line = |row: usize| {
        let middle = CHART_ROWS / 2;
        let cell = |column: usize| match level(column) {
            Some(level) if level == row => '●',
            _ if row == middle => '─',
            Some(level) if (level.min(middle)..level.max(middle)).contains(&row) => '│',
            _ => ' ',
        };
        format!("{:>3}% ┤{}", row * 100 / CHART_ROWS, (0..width).map(cell).collect::<String>())
            .trim_end()
            .to_owned()
    };
    let lines = joined((0..=CHART_ROWS).rev().map(line), "\n");
    format!("Light's chance of winning\n{lines}\n      0{:>1$}", format!(" turn {last}"), width - 1)
}
