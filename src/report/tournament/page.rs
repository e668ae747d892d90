//! A tournament's findings and tables.

use super::figures;
use crate::error::Result;
use crate::measures::LEAST_EDGE;
use crate::report::phrase::{amount, fixed, rate, unfinished};
use crate::report::{Block, Page, Table};
use crate::run::Manifest;
use crate::text::{counted, grouped};
use crate::tournament::VariantResults;

pub fn page(variants: &[VariantResults], manifest: Manifest) -> Result<Page> {
    let mut blocks = Vec::new();
    if let Some(chart) = figures::skill(variants)? {
        let reading = "Each variant's best bot plays a copy of itself that sometimes chooses at \
                       random. The higher the curve, the more the variant rewards that bot's \
                       choices over the dice.";
        blocks.extend([
            Block::Heading("Luck versus skill".into()),
            Block::Text(reading.into()),
            Block::Chart(chart),
        ]);
    }
    for (index, results) in variants.iter().enumerate() {
        let slug = crate::report::charts::slug(index, &manifest.variants);
        blocks.extend([
            Block::Heading(results.variant().label().into()),
            Block::Table(standings(results)),
        ]);
        if results.standings().len() > 1 && results.has_ranking() {
            blocks.extend(
                [figures::win_rates(results, &slug)?, figures::ratings(results, &slug)?]
                    .map(Block::Chart),
            );
            blocks.extend([
                Block::Table(cross_table(results)),
                Block::Chart(figures::head_to_head(results, &slug)?),
            ]);
        }
        if results.rolls.is_some() {
            blocks.push(Block::Chart(figures::lengths(results, &slug)?));
        }
    }
    blocks.extend([Block::Heading("Balance and pace".into()), Block::Table(summary(variants))]);
    let games: u64 = variants.iter().map(|results| results.games).sum();
    Ok(Page {
        title: format!("Tournament: {} of Ur", counted(games, "game")),
        findings: variants.iter().flat_map(findings).collect(),
        warnings: variants
            .iter()
            .flat_map(|results| warnings(results, manifest.settings.max_rolls))
            .collect(),
        blocks,
        method: method(variants),
        manifest,
    })
}

fn standings(results: &VariantResults) -> Table {
    let some = |count: u64| if count == 0 { String::new() } else { grouped(count) };
    let rows = (1..).zip(results.standings()).map(|(place, standing): (usize, _)| {
        vec![
            if results.has_ranking() {
                format!("{place} {}", standing.strategy)
            } else {
                standing.strategy.clone()
            },
            grouped(standing.games),
            rate(standing.win_rate),
            if results.has_ranking() { amount(standing.elo, 0) } else { String::new() },
            standing.counters.map(|counters| amount(counters, 2)).unwrap_or_default(),
            some(standing.unfinished),
            some(standing.faults),
        ]
    });
    let caption = format!(
        "Standings on {}, with {}",
        results.variant().label(),
        if results.is_exact { "exact win rates and ratings" } else { "95% intervals" }
    );
    let header =
        ["Strategy", "Games", "Win rate", "Elo", "Counters a game", "Unfinished", "Faults"];
    Table::new(&caption, 1, &header, rows).without_empty_columns()
}

fn cross_table(results: &VariantResults) -> Table {
    let header: Vec<String> = std::iter::once("Strategy".into())
        .chain((1..=results.cross.len()).map(|place| place.to_string()))
        .collect();
    let rows = (1..).zip(results.standings()).zip(&results.cross).map(
        |((place, standing), rates): ((usize, _), _)| {
            let cells = rates
                .iter()
                .map(|rate| rate.map_or("–".into(), |rate| fixed(100.0 * rate.value, 1)));
            std::iter::once(format!("{place} {}", standing.strategy)).chain(cells).collect()
        },
    );
    Table::new("Cross-table: the row's wins against the column, in percent", 1, &header, rows)
}

fn summary(variants: &[VariantResults]) -> Table {
    let rows = variants.iter().map(|results| {
        vec![
            results.variant().label().into(),
            rate(results.light_win),
            results.rolls.map(|rolls| amount(rolls, 1)).unwrap_or_default(),
            results.captures.map(|captures| amount(captures, 1)).unwrap_or_default(),
            results.light_net.map(|counters| amount(counters, 2)).unwrap_or_default(),
        ]
    });
    let header = [
        "Variant",
        "First mover wins",
        "Rolls a game",
        "Captures a game",
        "First mover's counters",
    ];
    Table::new("Over all pairings", 1, &header, rows).without_empty_columns()
}

/// The highest rated bot's games against the next.
fn leader(results: &VariantResults) -> Option<String> {
    let [first, second, ..] = results.standings() else { return None };
    let first = &first.strategy;
    let second = &second.strategy;
    let duel = results.cross[0][1]?;
    let verdict = match duel {
        _ if results.unfinished > 0 && !results.is_exact => {
            ", with unfinished games counted as not won"
        }
        _ if (duel.low..=duel.high).contains(&0.5) && !results.is_exact => {
            ", which is within the noise of an even match"
        }
        _ if (duel.value - 0.5).abs() < LEAST_EDGE => ", which is as good as an even match",
        _ if duel.value > 0.5 => ", a clear edge",
        _ => ", so it leads only by doing better against the others",
    };
    let by_seat = results
        .win_rates_by_seat(first, second)
        .filter(|_| !results.variant().rules().is_mirrored());
    let by_seat = by_seat.map(|[light, dark]| {
        format!(" The seats differ: it wins {} as light and {} as dark.", rate(light), rate(dark))
    });
    Some(format!(
        "On {}, {first} is rated highest. It wins {} against {second}, the runner-up{verdict}.{}",
        results.variant().label(),
        rate(duel),
        by_seat.unwrap_or_default()
    ))
}

fn findings(results: &VariantResults) -> Vec<String> {
    let label = results.variant().label();
    if !results.has_ranking() {
        return vec![format!(
            "On {label}, no game finished, so nothing shows which bot or which seat is better."
        )];
    }
    let length = results
        .rolls
        .map(|rolls| format!(", and a game lasts {} rolls on average", fixed(rolls.value, 0)));
    let balance = format!(
        "On {label}, the first mover wins {} of these games{}.",
        rate(results.light_win),
        length.unwrap_or_default()
    );
    let adjusted = results.adjustment.map(|(yardstick, saving)| {
        format!(
            "On {label}, win rates and ratings are luck-adjusted by {}. Plain results would take \
             {} times as many games for the same intervals.",
            yardstick.in_words(),
            fixed(saving, 1)
        )
    });
    leader(results).into_iter().chain([balance]).chain(adjusted).collect()
}

fn warnings(results: &VariantResults, max_rolls: u32) -> impl Iterator<Item = String> {
    let label = results.variant().label();
    let unfinished = unfinished(results.variant(), [results.unfinished, results.games], max_rolls);
    let faulty = results.standings().iter().filter(|standing| standing.faults > 0);
    let faults = faulty.map(move |bot| {
        let games = counted(bot.faults, "game");
        format!(
            "On {label}, {} forfeited {games} by faults. Lengths and captures leave forfeits out.",
            bot.strategy
        )
    });
    unfinished.into_iter().chain(faults).chain(results.faults.iter().cloned())
}

fn method(variants: &[VariantResults]) -> Vec<String> {
    let zero = variants.first().and_then(|results| results.anchor).unwrap_or("the mean");
    let exact = variants.iter().any(|results| results.is_exact).then(|| {
        "Win rates, ratings and the first mover's share are solved over every position, to within \
         0.000001. The other figures come from the games."
            .into()
    });
    let sampled = [
        "Two bots play each set of dice twice, swapping seats. Figures in brackets and error bars \
         are 95% intervals over those pairs. A bot that plays itself gets fresh dice for every \
         game."
            .into(),
        format!(
            "Elo is the Bradley-Terry fit to all finished games, with {zero} at 0. A weak prior \
             of one drawn game for each pairing keeps it finite at 0% and 100%. The first mover's \
             share is nearer 50% between unequal bots than between equal ones."
        ),
    ];
    exact.into_iter().chain(sampled).collect()
}
