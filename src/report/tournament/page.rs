//! A tournament's findings and tables.

use super::figures;
use crate::error::Result;
use crate::report::phrase::{amount, fixed, rate, unfinished};
use crate::report::{Block, Manifest, Page, Table};
use crate::text::{counted, grouped};
use crate::tournament::VariantResults;

pub fn page(variants: &[VariantResults], manifest: Manifest) -> Result<Page> {
    let mut blocks = Vec::new();
    if let Some(chart) = figures::skill(variants)? {
        let reading = "Each variant's best bot plays a copy of itself that sometimes chooses at random. \
                       The higher the curve, the more the variant rewards that bot's choices over the dice.";
        blocks.extend([Block::Heading("Luck versus skill".into()), Block::Text(reading.into()), Block::Chart(chart)]);
    }
    for (index, results) in variants.iter().enumerate() {
        let slug = crate::report::charts::slug(index, &manifest.variants);
        blocks.extend([Block::Heading(results.variant().label().into()), Block::Table(standings(results))]);
        if results.standings().len() > 1 {
            blocks.extend([figures::win_rates(results, &slug)?, figures::ratings(results, &slug)?].map(Block::Chart));
            blocks.extend([Block::Table(cross_table(results)), Block::Chart(figures::head_to_head(results, &slug)?)]);
        }
        blocks.push(Block::Chart(figures::lengths(results, &slug)?));
    }
    blocks.extend([Block::Heading("Balance and pace".into()), Block::Table(summary(variants))]);
    let games: u64 = variants.iter().map(|results| results.games).sum();
    Ok(Page {
        title: format!("Tournament: {} of Ur", counted(games, "game")),
        findings: variants.iter().flat_map(findings).collect(),
        warnings: variants.iter().flat_map(|results| warnings(results, manifest.settings.max_rolls)).collect(),
        blocks,
        method: method(variants),
        manifest,
    })
}

fn standings(results: &VariantResults) -> Table {
    let some = |count: u64| if count == 0 { String::new() } else { grouped(count) };
    let rows = (1..).zip(results.standings()).map(|(place, standing): (usize, _)| {
        vec![
            format!("{place} {}", standing.strategy),
            grouped(standing.games),
            rate(standing.win_rate),
            amount(standing.elo, 0),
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
    let header = ["Strategy", "Games", "Win rate", "Elo", "Counters a game", "Unfinished", "Faults"];
    Table::new(&caption, 1, &header, rows).without_empty_columns()
}

fn cross_table(results: &VariantResults) -> Table {
    let header: Vec<String> =
        std::iter::once("Strategy".into()).chain((1..=results.cross.len()).map(|place| place.to_string())).collect();
    let rows = (1..).zip(results.standings()).zip(&results.cross).map(|((place, standing), rates): ((usize, _), _)| {
        let cells = rates.iter().map(|rate| rate.map_or("–".into(), |rate| fixed(100.0 * rate.value, 1)));
        std::iter::once(format!("{place} {}", standing.strategy)).chain(cells).collect()
    });
    Table::new("Cross-table: the row's wins against the column, in percent", 1, &header, rows)
}

fn summary(variants: &[VariantResults]) -> Table {
    let rows = variants.iter().map(|results| {
        vec![
            results.variant().label().into(),
            rate(results.light_win),
            amount(results.rolls, 1),
            amount(results.captures, 1),
            results.light_net.map(|counters| amount(counters, 2)).unwrap_or_default(),
        ]
    });
    let header = ["Variant", "First mover wins", "Rolls a game", "Captures a game", "First mover's counters"];
    Table::new("Over all pairings", 1, &header, rows).without_empty_columns()
}

fn findings(results: &VariantResults) -> impl Iterator<Item = String> {
    let label = results.variant().label();
    let leader = match (results.standings(), results.cross.first().and_then(|rates| *rates.get(1)?)) {
        ([first, second, ..], Some(duel)) => {
            let verdict = match duel {
                _ if results.unfinished > 0 => "",
                _ if duel.low > 0.5 => ", a clear edge",
                _ if duel.high < 0.5 => ", so it leads only by doing better against the others",
                _ => ", which is within the noise of an even match",
            };
            let (first, second) = (&first.strategy, &second.strategy);
            Some(format!(
                "On {label}, {first} is rated highest. It wins {} against {second}, the runner-up{verdict}.",
                rate(duel)
            ))
        }
        _ => None,
    };
    let balance = format!(
        "On {label}, the first mover wins {} of these games, and a game lasts {} rolls on average.",
        rate(results.light_win),
        fixed(results.rolls.value, 0)
    );
    let adjusted = results.adjustment.map(|(yardstick, saving)| {
        format!(
            "On {label}, win rates and ratings are luck-adjusted by {}. Plain results would take {} times as many games for the same intervals.",
            yardstick.in_words(),
            fixed(saving, 1)
        )
    });
    leader.into_iter().chain([balance]).chain(adjusted)
}

fn warnings(results: &VariantResults, max_rolls: u32) -> impl Iterator<Item = String> {
    let label = results.variant().label();
    let unfinished = unfinished(results.variant(), [results.unfinished, results.games], max_rolls);
    let faulty = results.standings().iter().filter(|standing| standing.faults > 0);
    let faults = faulty
        .map(move |bot| format!("On {label}, {} forfeited {} by faults.", bot.strategy, counted(bot.faults, "game")));
    unfinished.into_iter().chain(faults).chain(results.faults.iter().cloned())
}

fn method(variants: &[VariantResults]) -> Vec<String> {
    let zero = variants.first().and_then(|results| results.anchor).unwrap_or("the mean");
    let exact = variants.iter().any(|results| results.is_exact).then(|| {
        "Win rates, ratings and the first mover's share are solved over every position, to within 0.000001. \
         The other figures come from the games."
            .into()
    });
    let sampled = [
        "Two bots play each set of dice twice, swapping seats. Figures in brackets and error bars are 95% intervals over \
         those pairs. A bot that plays itself gets fresh dice for every game."
            .into(),
        format!(
            "Elo is the Bradley-Terry fit to all finished games, with {zero} at 0. A weak prior of one drawn game for each \
             pairing keeps it finite at 0% and 100%. The first mover's share is nearer 50% between unequal bots than between equal ones."
        ),
    ];
    exact.into_iter().chain(sampled).collect()
}
