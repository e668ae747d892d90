//! A study's findings in sentences.

use super::{Subject, figure};
use crate::study::Figure;
use crate::text::listed;

/// The figures that comparisons are made on, each with the words for more of it and for less.
const COMPARED: [(&str, &str, &str); 6] = [
    ("light_win", "a higher chance for the first mover", "a lower chance for the first mover"),
    ("rolls_mean", "longer games", "shorter games"),
    ("skill_elo", "more skill", "less skill"),
    ("skill_per_100_rolls", "more skill for its length", "less skill for its length"),
    ("captures_mean", "more captures", "fewer captures"),
    ("lead_changes", "more changes of lead", "fewer changes of lead"),
];

pub fn portrait(subject: &Subject<'_>) -> String {
    let [light, rolls, skill, upset, dice] =
        ["light_win", "rolls_mean", "skill_elo", "upset_rate", "dice_share"].map(|name| subject.text(figure(name)));
    let ledger = format!(
        " Between those two, the dice account for {dice} of the swing in the chance of winning, and choices for the rest."
    );
    format!(
        "On {}, the first mover wins {light}, a game lasts {rolls} rolls, and skill spans {skill} Elo. \
         A casual player, who blunders one choice in five, beats the expert in {upset} of games.{}",
        subject.label(),
        if dice.is_empty() { "" } else { &ledger }
    )
}

/// The second against the first.
pub fn contrast(first: &Subject<'_>, second: &Subject<'_>) -> String {
    let differences = COMPARED.into_iter().filter_map(|(name, more, less)| {
        let (figure, [old, new]) = (figure(name), [first, second].map(|subject| subject.get(figure(name))));
        let (old, new) = old.zip(new).filter(|(old, new)| old.differs(new))?;
        let words = if new.value > old.value { more } else { less };
        let [new, old] = figure.apart([new.value, old.value]);
        Some(format!("{words} ({new} against {old})"))
    });
    let (differences, [first, second]) = (listed(differences, "and"), [first.label(), second.label()]);
    if differences.is_empty() {
        format!(
            "No difference between {second} and {first} in balance, length, skill, captures or changes of lead exceeds the noise."
        )
    } else {
        format!("Beside {first}, {second} has {differences}.")
    }
}

/// The lowest and the highest.
pub fn extremes(subjects: &[Subject<'_>], figure: &Figure) -> Option<String> {
    let mut measured: Vec<_> = subjects.iter().filter_map(|subject| Some((subject.get(figure)?, subject))).collect();
    measured.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    let [(least, lowest), .., (most, highest)] = measured[..] else { return None };
    let range = format!(
        "from {} on {} to {} on {}",
        lowest.text(figure),
        lowest.label(),
        highest.text(figure),
        highest.label()
    );
    Some(format!("{}: {range}{}.", figure.title, if least.differs(&most) { "" } else { ", which is within the noise" }))
}
