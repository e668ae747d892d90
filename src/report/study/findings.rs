//! A study's findings in sentences.

use super::{Subject, figure, hedge};
use crate::stats::Estimate;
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
    let label = subject.label();
    let player = subject.plan.yardstick.player();
    if !subject.has_finished_games() {
        return format!("On {label}, no game of {player} against itself finished, so its figures say little.");
    }
    let [light, rolls, skill, upset, dice] =
        ["light_win", "rolls_mean", "skill_elo", "upset_rate", "dice_share"].map(|name| subject.text(figure(name)));
    let upsets = if subject.variant.rules().is_mirrored() {
        format!("{upset} of games")
    } else {
        let [light, dark] = ["upset_rate_as_light", "upset_rate_as_dark"].map(|name| subject.text(figure(name)));
        format!("{light} of its games as light and {dark} as dark")
    };
    let ledger = format!(
        " Between those two, the dice account for {dice} of the swing in the chance of winning, and choices for the rest."
    );
    format!(
        "On {label}, with {player} in both seats, the first mover wins {light} and a game lasts {rolls} rolls. \
         The skill ladder adds up to {skill} Elo. \
         A casual player, who makes one choice in five at random, beats the expert in {upsets}.{}",
        if dice.is_empty() { "" } else { &ledger }
    )
}

/// The second against the first.
pub fn contrast(first: &Subject<'_>, second: &Subject<'_>) -> String {
    let hedge = hedge(&[*first, *second]);
    let differences = COMPARED.into_iter().filter_map(|(name, more, less)| {
        let (figure, [old, new]) = (figure(name), [first, second].map(|subject| subject.get(figure(name))));
        let (old, new) = old.zip(new).filter(|&(old, new)| figure.is_notable(old, new))?;
        let words = if new.value > old.value { more } else { less };
        let [new, old] = figure.apart([new.value, old.value]);
        Some(format!("{words} ({new} against {old})"))
    });
    let (differences, [first, second]) = (listed(differences, "and"), [first.label(), second.label()]);
    if differences.is_empty() {
        format!(
            "No difference between {second} and {first} in balance, length, skill, captures or changes of lead is both beyond the noise and large enough to matter."
        )
    } else {
        format!("Beside {first}, {second} {hedge}has {differences}.")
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
    let remark = no_difference(figure, least, most).map(|reason| format!(", a difference that is {reason}"));
    Some(format!("{}: {range}{}.", figure.title, remark.unwrap_or_default()))
}

/// Why the difference between two values is not worth naming, if it is not.
pub fn no_difference(figure: &Figure, first: Estimate, second: Estimate) -> Option<&'static str> {
    let is_noise = !first.differs(&second) && (first.low < first.high || second.low < second.high);
    (!figure.is_notable(first, second)).then_some(if is_noise { "within the noise" } else { "too small to matter" })
}
