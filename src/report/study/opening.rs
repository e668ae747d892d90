//! The first screen of a study: a scorecard and a few sentences.

use super::{Subject, hedge, is_any_rough, with_expert};
use crate::measures::{Measure, balance, drama, ladder, pace, people, skill, stakes};
use crate::report::Table;
use crate::report::phrase::{fixed, percent};
use crate::stats::{Estimate, expected_score};
use crate::study::lead_skill;

/// Up to this many variants each have a column. More have a row each.
const MOST_COLUMNS: usize = 4;
/// Longer labels than this, taken together, leave a terminal no room for the names of the measures.
const MOST_HEADER_CHARACTERS: usize = 52;
const MOST_ROWS: usize = 24;

/// Each measure of the scorecard, with its name in a row and over a column.
static SCORES: [(&Measure, &str, &str); 15] = [
    (&people::LIGHT_WIN, "Fairness: first mover wins, people", "First mover, people"),
    (&balance::LIGHT_WIN, "Fairness: first mover wins, expert", "First mover, expert"),
    (&people::WEAK_WIN, "Fairness: weak player wins", "Weak player wins"),
    (&people::MINUTES, "Length: minutes, people", "Minutes, people"),
    (&people::ROLLS_MEAN, "Length: rolls, people", "Rolls, people"),
    (&pace::ROLLS_MEAN, "Length: rolls, expert", "Rolls, expert"),
    (&ladder::PEOPLE_GAP_ELO, "Skill: Elo from people to expert", "Elo from people to expert"),
    (
        &ladder::DEPTH_ELO,
        "Depth: Elo from rules of thumb to expert",
        "Elo from rules of thumb to expert",
    ),
    (&people::LEAD_CHANGES, "Drama: lead changes, people", "Lead changes, people"),
    (&drama::LEAD_CHANGES, "Drama: lead changes, expert", "Lead changes, expert"),
    (&stakes::NET_SPREAD, "Stakes: spread of counters, people", "Spread of counters, people"),
    (
        &stakes::GAMBLER_NET_SPREAD,
        "Stakes: spread of counters, gamblers",
        "Spread of counters, gamblers",
    ),
    (
        &stakes::GAMBLER_WINNER_LOSES_COUNTERS,
        "Stakes: winner loses counters, gamblers",
        "Winner loses counters, gamblers",
    ),
    (&stakes::BUST_RATE, "Stakes: evenings with a bust, people", "Busts, people"),
    (
        &stakes::STRONG_AHEAD,
        "Stakes: strong player ends ahead, people",
        "Strong ends ahead, people",
    ),
];

/// A figure, marked if it differs from the first variant's beyond the noise and enough to matter.
fn cell(subject: &Subject<'_>, first: &Subject<'_>, measure: &Measure) -> String {
    let Some(figure) = subject.get(measure) else { return String::new() };
    let is_trusted =
        !(measure.depends_on_expert() && (subject.is_unchecked() || first.is_unchecked()));
    let mark =
        match first.get(measure).filter(|&first| is_trusted && measure.is_notable(first, figure)) {
            Some(first) if figure.value > first.value => "▲ ",
            Some(_) => "▼ ",
            None => "",
        };
    format!("{mark}{}", measure.brief(figure.value))
}

/// The table, and its key. `aims` are the measures of a design's goal, which it must show.
pub fn scorecard(subjects: &[Subject<'_>], aims: &[&Measure]) -> Option<(Table, String)> {
    let first = subjects.first()?;
    let added = aims.iter().filter(|&&aim| SCORES.iter().all(|&(measure, ..)| measure != aim));
    let added: Vec<_> = added.map(|&aim| (aim, format!("Goal: {}", aim.full_title()))).collect();
    let added = added.iter().map(|(aim, name)| (*aim, name.as_str(), name.as_str()));
    let summed = (&skill::SKILL_ELO, "Skill: summed Elo", "Summed Elo");
    let mut scores: Vec<_> =
        added.chain(SCORES).chain((!first.plan.has_ladder()).then_some(summed)).collect();
    let has_stakes = subjects.iter().any(|subject| subject.get(&stakes::BUST_RATE).is_some());
    let rough = if is_any_rough(subjects) { " (rough)" } else { "" };
    let header_characters: usize =
        subjects.iter().map(|subject| subject.label().chars().count()).sum();
    let fits_columns = subjects.len() <= 2
        || subjects.len() <= MOST_COLUMNS && header_characters <= MOST_HEADER_CHARACTERS;
    let table = if fits_columns {
        let header: Vec<&str> =
            ["Measure"].into_iter().chain(subjects.iter().map(Subject::label)).collect();
        let row = |&(measure, name, _): &(&Measure, &str, &str)| {
            [name.into()]
                .into_iter()
                .chain(subjects.iter().map(|subject| cell(subject, first, measure)))
                .collect()
        };
        Table::new(&format!("Scorecard{rough}"), 1, &header, scores.iter().map(row))
            .without_empty_rows()
    } else {
        // With a column each, stakes leave no room for drama.
        let is_crowded_out = |measure: &Measure| {
            has_stakes
                && [&people::LEAD_CHANGES, &drama::LEAD_CHANGES].contains(&measure)
                && !aims.contains(&measure)
        };
        scores.retain(|(measure, ..)| !is_crowded_out(measure));
        let header: Vec<&str> =
            ["Variant"].into_iter().chain(scores.iter().map(|&(.., name)| name)).collect();
        let row = |subject: &Subject<'_>| {
            [subject.label().into()]
                .into_iter()
                .chain(scores.iter().map(|(measure, ..)| cell(subject, first, measure)))
                .collect()
        };
        let part = if subjects.len() > MOST_ROWS {
            format!(" of the first {MOST_ROWS} variants")
        } else {
            String::new()
        };
        Table::new(
            &format!("Scorecard{part}{rough}"),
            1,
            &header,
            subjects.iter().take(MOST_ROWS).map(row),
        )
        .without_empty_columns()
    };
    let marks = match subjects.len() {
        1 => String::new(),
        _ => format!(
            "▲ and ▼ mark a difference from {} that is beyond the noise and large enough to \
             matter. ",
            first.label()
        ),
    };
    let people = first.plan.players.as_ref().map(|players| {
        format!("“People” is {}. {} ", players.in_words(), players.clock.in_words())
    });
    let expert = subjects.iter().any(Subject::has_expert).then(|| {
        format!(
            "The expert is {}. {}", first.expert(),
            if first.plan.has_ladder() { "It meets “human” for skill, and a bot of habits that is tuned to each variant for depth. " } else { "" }
        )
    });
    let stakes = first.plan.players.as_ref().filter(|_| has_stakes).map(|players| {
        format!(
            "“Gamblers” are trained bots that play for counters. {} ",
            players.evening_in_words()
        )
    });
    let key = format!(
        "{marks}{}{}{}The other figures, and all intervals, are in the report's sections.",
        people.unwrap_or_default(),
        expert.unwrap_or_default(),
        stakes.unwrap_or_default()
    );
    Some((table, key))
}

/// The variants with the lowest figure and the highest.
fn extremes<'a>(
    subjects: &'a [Subject<'a>],
    measure: &Measure,
) -> Option<[(&'a str, Estimate); 2]> {
    let figures =
        || subjects.iter().filter_map(|subject| Some((subject.label(), subject.get(measure)?)));
    let order = |a: &(&str, Estimate), b: &(&str, Estimate)| a.1.value.total_cmp(&b.1.value);
    Some([figures().min_by(order)?, figures().max_by(order)?])
}

/// One sentence each on length, skill and fairness.
pub fn headlines(subjects: &[Subject<'_>]) -> Vec<String> {
    if subjects.iter().all(|subject| subject.has_expert() && !subject.has_finished_games()) {
        return vec![
            "No game of the expert against itself finished, so the figures say little.".into(),
        ];
    }
    let experts = &with_expert(subjects);
    [length(subjects), skill(experts), fairness(experts)].into_iter().flatten().collect()
}

fn length(subjects: &[Subject<'_>]) -> Option<String> {
    let (measure, who, unit) = match subjects.first()?.get(&people::MINUTES) {
        Some(_) => (&people::MINUTES, "The stand-ins for people take", "minutes"),
        None => (&pace::ROLLS_MEAN, "The expert takes", "rolls"),
    };
    let [(shortest, least), (longest, most)] = extremes(subjects, measure)?;
    let [low, high] = [least, most]
        .map(|figure| fixed(figure.value, usize::from(most.value < 15.0 || least.value < 1.5)));
    Some(match measure.is_notable(least, most) && low != high {
        true => format!("{who} from {low} {unit} a game on {shortest} to {high} on {longest}."),
        false => format!("{who} about {low} {unit} a game."),
    })
}

fn skill(subjects: &[Subject<'_>]) -> Option<String> {
    let hedge = hedge(subjects);
    let measure = lead_skill(subjects);
    let [(lowest, least), (highest, most)] = extremes(subjects, measure)?;
    let what = if *measure == ladder::DEPTH_ELO { "Skill beyond rules of thumb" } else { "Skill" };
    Some(match subjects {
        [only] => {
            let wins = |measure| Some(percent(expected_score(-only.get(measure)?.value), 0));
            format!(
                "Against the expert, the bot “human” {hedge}scores {} and the best rules of thumb {}.",
                wins(&ladder::PEOPLE_GAP_ELO)?,
                wins(&ladder::DEPTH_ELO)?
            )
        }
        _ if measure.is_notable(least, most) => {
            // Only the two ends are known to differ, so neither is called the best or the worst.
            let others = if subjects.len() > 2 { " No other pair is further apart." } else { "" };
            format!("{what} {hedge}counts more on {highest} than on {lowest}.{others}")
        }
        _ => format!("{what} does not clearly count more on one variant than on another."),
    })
}

fn fairness(subjects: &[Subject<'_>]) -> Option<String> {
    let measure = &balance::LIGHT_WIN;
    let hedge = hedge(subjects);
    let [(lowest, least), (highest, most)] = extremes(subjects, measure)?;
    let [low, high] = [least, most].map(|figure| measure.brief(figure.value));
    Some(match measure.is_notable(least, most) && low != high {
        true => format!(
            "Between experts, the first mover {hedge}wins from {low} on {lowest} to {high} on \
             {highest}."
        ),
        false if low == high => {
            format!("Between experts, the first mover {hedge}wins {low} of games.")
        }
        false => format!(
            "Between experts, the first mover {hedge}wins about as often on each: {low} to {high}."
        ),
    })
}
