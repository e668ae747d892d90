//! The report of `urlab compare`.

use super::breakdowns;
use super::{Body, Subject, findings, overview, people, table, weakness, with_expert};
use crate::measures::{BREAKDOWNS, MEASURES, Topic, balance, drama, ladder, pace};
use crate::report::Block;
use crate::report::charts::slug;
use crate::study::{headlines, lead_skill};
use crate::text::{counted, listed};
use crate::variant::Variant;

/// With more variants than this, findings speak of the extremes rather than of each.
const FEW: usize = 4;

pub fn topic(caption: &str, subjects: &[Subject<'_>], topic: Topic) -> Option<Block> {
    let measures: Vec<_> =
        MEASURES.iter().copied().filter(|measure| measure.topic == topic).collect();
    let table = table(caption, subjects, &measures);
    (table.header.len() > 1).then(|| Block::Table(table.without_empty_rows()))
}

pub fn body(subjects: &[Subject<'_>], variants: &[Variant]) -> Body {
    let experts = &with_expert(subjects)[..];
    let mut findings: Vec<String> = subjects
        .iter()
        .take(if subjects.len() <= FEW { FEW } else { 1 })
        .flat_map(|subject| [findings::portrait(subject), people::portrait(subject)])
        .flatten()
        .collect();
    if subjects.len() > FEW {
        let figures = headlines(subjects).into_iter().chain([
            &ladder::PEOPLE_GAP_ELO,
            &drama::LEAD_CHANGES,
            &crate::measures::people::MINUTES,
        ]);
        findings.extend(figures.filter_map(|measure| findings::extremes(subjects, measure)));
    } else {
        findings
            .extend(experts.iter().skip(1).map(|subject| findings::contrast(&experts[0], subject)));
    }
    findings.extend(people::disagreements(experts));
    let mut blocks = vec![Block::Heading("Balance, luck and skill".into())];
    blocks.extend(weakness::charts(experts));
    blocks.extend(topic("Balance, length and skill", subjects, Topic::Headline));
    blocks.extend(topic("Luck against skill, over both seats", subjects, Topic::Skill));
    blocks.extend(topic(
        "The casual player's wins against the expert, by its seat",
        subjects,
        Topic::Seats,
    ));
    blocks.extend(topic("Measures from the literature", subjects, Topic::Depth));
    if experts.len() > 1 {
        let balance =
            overview::dots(experts, &balance::LIGHT_WIN, "balance", "The first mover's chance");
        let axes = [&pace::ROLLS_MEAN, lead_skill(experts)];
        let length = overview::map(
            experts,
            axes,
            experts,
            ["skill-and-length", "Skill against game length"],
        );
        blocks.extend([length, balance].map(Block::Chart));
    }
    blocks.extend(people::blocks(subjects));
    blocks.extend(experts.first().map(|_| Block::Heading("Pace and drama".into())));
    let topics = [
        ("Pace", Topic::Rolls),
        ("The middle 90% of game lengths", Topic::Length),
        ("Drama", Topic::Drama),
    ];
    blocks.extend(
        topics.into_iter().filter_map(|(caption, wanted)| topic(caption, subjects, wanted)),
    );
    for breakdown in BREAKDOWNS {
        blocks.extend(breakdown.curves(experts).map(Block::Chart));
    }
    if let Some(counters) = topic(
        "Counters between racers, which are experts that play only to win",
        subjects,
        Topic::Counters,
    ) {
        blocks.extend([
            Block::Heading("Betting".into()),
            Block::Chart(overview::counters(experts)),
            counters,
        ]);
        blocks.extend(topic("Counters and the race", subjects, Topic::Stakes));
    }
    for subject in experts {
        let slug = slug(subject.place, variants);
        blocks.extend([
            Block::Heading(format!("{}, square by square", subject.label())),
            Block::Chart(breakdowns::ledger(subject, &slug)),
        ]);
        for breakdown in BREAKDOWNS {
            blocks.extend(breakdown.chart(subject, &slug).map(Block::Chart));
        }
    }
    let names = if variants.len() <= FEW {
        listed(variants.iter().map(Variant::label), "and")
    } else {
        counted(variants.len() as u64, "variant")
    };
    Body { title: format!("A study of {names}"), headlines: Vec::new(), findings, blocks }
}
