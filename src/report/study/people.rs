//! People's game beside the expert's.

use itertools::Itertools;

use super::{Subject, compare, hedge, is_any_rough};
use crate::measures::{Form, MEASURES, Measure, Topic, pace, people};
use crate::report::charts::{Axis, Bars, Chart, Heading};
use crate::report::{Block, Table};
use crate::stats::Estimate;
use crate::study::PlayerRecord;
use crate::text::counted;

fn players<'a>(subjects: &[Subject<'a>]) -> Option<&'a PlayerRecord> {
    subjects.first()?.plan.players.as_ref()
}

fn measures() -> impl Iterator<Item = &'static Measure> {
    MEASURES.iter().copied().filter(|measure| measure.topic == Topic::People)
}

pub fn method(players: &PlayerRecord) -> String {
    format!(
        "People's figures come from games of {}. {} The built-in `human` has habits fitted to \
         23 games by crowds on one rule set, and `beginner` follows them loosely, so neither is a \
         sample of all players. Where a rule makes one of their stated weights matter, their games \
         are played again with a third of it and with twice it, and the intervals cover what changes.",
        players.in_words(),
        players.clock.in_words()
    )
}

pub fn faults(subject: &Subject<'_>) -> Option<String> {
    let forfeits: u64 =
        subject.duels.all().map(|tally| tally.total(|seating| seating.faults.iter().sum())).sum();
    (forfeits > 0).then(|| {
        format!("On {}, a bot lost {} by a fault.", subject.label(), counted(forfeits, "game"))
    })
}

pub fn portrait(subject: &Subject<'_>) -> Option<String> {
    let players = subject.plan.players.as_ref()?;
    subject.duels.of(people::PEOPLE)?;
    let [minutes, rolls, captures, light] =
        [&people::MINUTES, &people::ROLLS_MEAN, &people::CAPTURES_MEAN, &people::LIGHT_WIN]
            .map(|measure| subject.text(measure));
    let weak = match players.are_alike && players.strong_seat.is_none() {
        true => String::new(),
        false if subject.variant.rules().is_mirrored() || players.strong_seat.is_some() => {
            format!(" “{}” wins {}.", players.weak, subject.text(&people::WEAK_WIN))
        }
        false => format!(
            " “{}” wins {} as light and {} as dark.",
            players.weak,
            subject.text(&people::WEAK_WIN_AS_LIGHT),
            subject.text(&people::WEAK_WIN_AS_DARK)
        ),
    };
    Some(format!(
        "With {}, a game of {} takes {rolls} rolls and {minutes} minutes, with {captures} \
         captures, and the first mover wins {light}.{weak} {}",
        players.in_words(),
        subject.label(),
        players.clock.in_words()
    ))
}

/// For each measure, the pair of variants on which people and the expert disagree the most.
pub fn disagreements(subjects: &[Subject<'_>]) -> Vec<String> {
    let Some(players) = players(subjects).filter(|_| subjects.len() > 1) else { return Vec::new() };
    let found: Vec<String> =
        measures().filter_map(|measure| disagreement(subjects, measure, players)).collect();
    if found.is_empty() {
        return vec![format!(
            "No two variants are clearly ranked differently by the expert and by {}, in length, \
             captures, balance or drama.",
            players.in_words()
        )];
    }
    found
}

fn disagreement(
    subjects: &[Subject<'_>],
    played: &Measure,
    players: &PlayerRecord,
) -> Option<String> {
    let expert = played.namesake?;
    let figures = |subject: &Subject<'_>| Some([subject.get(expert)?, subject.get(played)?]);
    let measured: Vec<_> =
        subjects.iter().filter_map(|subject| Some((subject.label(), figures(subject)?))).collect();
    let mut disputes = Vec::new();
    for (low, high) in measured.iter().cartesian_product(&measured) {
        // Either may be the one that sees a gap.
        for [sure, other] in [[0, 1], [1, 0]] {
            let pairs = [sure, other].map(|side| [low.1[side], high.1[side]]);
            disputes.extend(
                dispute(played, pairs[0], pairs[1])
                    .map(|size| (size, [low.0, high.0], sure, pairs)),
            );
        }
    }
    let (_, [low, high], sure, [seen, doubted]) =
        disputes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let sides = ["for the expert".into(), format!("with {}", players.in_words())];
    let [seen_low, seen_high] = played.apart(seen.map(|figure| figure.value));
    let [doubted_low, doubted_high] = doubted.map(|figure| played.brief(figure.value));
    let is_reversed = played.is_notable(doubted[0], doubted[1]);
    Some(format!(
        "Who plays changes the ranking by “{}”: {} {low} is {}below {high} ({seen_low} against \
         {seen_high}), but {} {} ({doubted_low} against {doubted_high}).",
        expert.title,
        sides[sure],
        hedge(subjects),
        sides[1 - sure],
        if is_reversed { "the order is reversed" } else { "they are not clearly different" }
    ))
}

/// Given two variants' figures for some players and for others, how far the others' second figure
/// is below where the first players' order would put it. `None` unless only the first players see a
/// notable rise, and the shortfall is beyond the noise.
fn dispute(measure: &Measure, seen: [Estimate; 2], doubted: [Estimate; 2]) -> Option<f64> {
    let rises = |[first, second]: [Estimate; 2]| {
        first.value < second.value && measure.is_notable(first, second)
    };
    let expected = match measure.form {
        Form::Rate => doubted[0].mapped(|rate| rate + seen[1].low - seen[0].high),
        Form::Amount { .. } => doubted[0].scaled(seen[1].low / seen[0].high.max(1e-9)),
    };
    let is_disputed = rises(seen) && !rises(doubted) && doubted[1].high < expected.low;
    is_disputed.then_some(expected.value - doubted[1].value)
}

pub fn blocks(subjects: &[Subject<'_>]) -> Vec<Block> {
    let Some(players) = players(subjects) else { return Vec::new() };
    let mut blocks = vec![
        Block::Heading("People's game and the expert's".into()),
        Block::Chart(lengths(subjects, players)),
        Block::Table(side_by_side(subjects, players)),
    ];
    blocks.extend(compare::topic(
        &format!("With {}", players.in_words()),
        subjects,
        Topic::PeopleBySeat,
    ));
    let caption = format!("Stakes, with {}. {}", players.in_words(), players.evening_in_words());
    blocks.extend(compare::topic(&caption, subjects, Topic::PeoplesStakes));
    blocks.extend(compare::topic(
        "Stakes between trained bots that play for counters",
        subjects,
        Topic::Gamblers,
    ));
    blocks
}

pub fn side_by_side(subjects: &[Subject<'_>], players: &PlayerRecord) -> Table {
    let header: Vec<&str> =
        ["Variant", "Players"].into_iter().chain(measures().map(|measure| measure.title)).collect();
    let pairing = format!("{} v {}", players.strong, players.weak);
    let rows = subjects.iter().flat_map(|subject| {
        let row = |who: &str, text: &dyn Fn(&'static Measure) -> String| {
            [subject.label().into(), who.into()].into_iter().chain(measures().map(text)).collect()
        };
        let experts = |measure: &Measure| {
            measure.namesake.map(|namesake| subject.text(namesake)).unwrap_or_default()
        };
        let peoples = row(&pairing, &|measure| subject.text(measure));
        [peoples].into_iter().chain(subject.has_expert().then(|| row("the expert", &experts)))
    });
    let rough = if is_any_rough(subjects) { " (rough)" } else { "" };
    let beside = if subjects.iter().any(Subject::has_expert) { " and the expert's" } else { "" };
    Table::new(
        &format!("People's game{beside}{rough}. {}", players.clock.in_words()),
        2,
        &header,
        rows,
    )
}

fn lengths(subjects: &[Subject<'_>], players: &PlayerRecord) -> Chart {
    let rows = subjects.iter().flat_map(|subject| {
        [(&people::ROLLS_MEAN, "people"), (&pace::ROLLS_MEAN, "the expert")].into_iter().filter_map(
            |(measure, who)| {
                let rolls = subject.get(measure)?;
                Some((format!("{}: {who}", subject.label()), rolls, measure.brief(rolls.value)))
            },
        )
    });
    let expert = subjects.first().map_or("", Subject::expert);
    let note = format!(
        "“People” is {}, and the expert is {expert} against itself. Error bars are 95% \
         intervals.",
        players.in_words()
    );
    Bars { rows: rows.collect(), axis: Axis::plain("Rolls a game"), from_zero: true }.draw(
        Heading {
            data: "balance",
            name: "people-and-expert".into(),
            title: "How long a game is, by who plays".into(),
            note,
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_ranking_that_people_clearly_do_not_share_is_disputed() {
        let near = |value: f64| Estimate { value, low: value - 1.0, high: value + 1.0 };
        let is_disputed = |expert: [f64; 2], played: [f64; 2]| {
            dispute(&people::ROLLS_MEAN, expert.map(near), played.map(near)).is_some()
        };
        assert!(is_disputed([174.0, 200.0], [150.0, 150.5]));
        assert!(is_disputed([174.0, 200.0], [150.0, 130.0]));
        assert!(!is_disputed([174.0, 200.0], [130.0, 150.0]));
        assert!(!is_disputed([199.0, 200.0], [150.0, 150.0]));
        // The same 2.5% that the expert sees would be within people's noise.
        assert!(!is_disputed([195.0, 200.0], [50.0, 50.5]));
    }
}
