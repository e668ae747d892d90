//! A study's findings in sentences.

use super::{Subject, hedge};
use crate::measures::{MEASURES, Measure, balance, ladder, luck, pace, skill};
use crate::stats::Estimate;
use crate::text::{distinct, first_few, listed};

/// The expert's game, if it was measured.
pub fn portrait(subject: &Subject<'_>) -> Option<String> {
    subject.duels.self_play()?;
    let label = subject.label();
    let player = subject.expert();
    if !subject.has_finished_games() {
        return Some(format!(
            "On {label}, no game of {player} against itself finished, so its figures say little."
        ));
    }
    let light = subject.text(&balance::LIGHT_WIN);
    let rolls = subject.text(&pace::ROLLS_MEAN);
    let mut text = format!(
        "On {label}, with {player} in both seats, the first mover wins {light} and a game lasts \
         {rolls} rolls."
    );
    let gaps = [
        (&ladder::PEOPLE_GAP_ELO, "the bot “human”"),
        (&ladder::DEPTH_ELO, "the best rules of thumb"),
    ];
    let gaps = gaps.into_iter().filter(|(measure, _)| subject.get(measure).is_some());
    let gaps = listed(
        gaps.map(|(measure, player)| format!("{} Elo above {player}", subject.text(measure))),
        "and",
    );
    if !gaps.is_empty() {
        text += &format!(" The expert is {gaps}.");
    }
    if subject.get(&luck::DICE_SHARE).is_some() {
        text += &format!(
            " Against a copy that makes one choice in five at random, the dice account for {} of the \
             swing in its chance of winning.",
            subject.text(&luck::DICE_SHARE)
        );
    }
    Some(text)
}

/// What is wrong with the games. A flaw that many variants have is said once.
pub fn flaws(subjects: &[Subject<'_>]) -> Vec<String> {
    const MOST_NAMED: usize = 3;
    let all = subjects
        .iter()
        .flat_map(|subject| subject.duels.flaws().into_iter().map(|flaw| (subject.label(), flaw)));
    let all: Vec<_> = all.collect();
    let kinds = distinct(all.iter().map(|(_, flaw)| flaw.kind));
    let of_kind = |kind| {
        let alike: Vec<_> = all.iter().filter(|(_, flaw)| flaw.kind == kind).collect();
        let (named, rest) = alike.split_at(alike.len().min(MOST_NAMED));
        let mut texts: Vec<_> =
            named.iter().map(|(label, flaw)| format!("{label}: {}", flaw.text)).collect();
        let others = distinct(rest.iter().map(|(label, _)| label.to_string()));
        if let Some(last) = texts.last_mut().filter(|_| !others.is_empty()) {
            *last += &format!(" The like is true of {}.", first_few(others, MOST_NAMED));
        }
        texts
    };
    kinds.into_iter().flat_map(of_kind).collect()
}

/// The second against the first.
pub fn contrast(first: &Subject<'_>, second: &Subject<'_>) -> String {
    let hedge = hedge(&[*first, *second]);
    let is_said_better =
        |measure: &Measure| *measure == skill::SKILL_ELO && first.plan.has_ladder();
    let differences =
        MEASURES.iter().filter(|measure| !is_said_better(measure)).filter_map(|measure| {
            let [more, less] = measure.comparatives?;
            let old = first.get(measure)?;
            let new = second.get(measure).filter(|&new| measure.is_notable(old, new))?;
            let words = if new.value > old.value { more } else { less };
            let [new, old] = measure.apart([new.value, old.value]);
            Some(format!("{words} ({new} against {old})"))
        });
    let differences = listed(differences, "and");
    let [first, second] = [first.label(), second.label()];
    if differences.is_empty() {
        format!(
            "No difference between {second} and {first} in balance, length, skill, captures or \
             changes of lead is both beyond the noise and large enough to matter."
        )
    } else {
        format!("Beside {first}, {second} {hedge}has {differences}.")
    }
}

/// The lowest and the highest.
pub fn extremes(subjects: &[Subject<'_>], measure: &Measure) -> Option<String> {
    let mut measured: Vec<_> =
        subjects.iter().filter_map(|subject| Some((subject.get(measure)?, subject))).collect();
    measured.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    let [(least, lowest), .., (most, highest)] = measured[..] else { return None };
    let range = format!(
        "from {} on {} to {} on {}",
        lowest.text(measure),
        lowest.label(),
        highest.text(measure),
        highest.label()
    );
    let remark = no_difference(measure, least, most)
        .map(|reason| format!(", a difference that is {reason}"));
    Some(format!("{}: {range}{}.", measure.caption(), remark.unwrap_or_default()))
}

/// Why the difference between two values is not worth naming, if it is not.
pub fn no_difference(measure: &Measure, first: Estimate, second: Estimate) -> Option<&'static str> {
    let is_noise = !first.differs(&second) && (first.low < first.high || second.low < second.high);
    (!measure.is_notable(first, second)).then_some(if is_noise {
        "within the noise"
    } else {
        "too small to matter"
    })
}
