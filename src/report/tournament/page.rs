//! A tournament's findings and tables.

use super::findings::{even_handicaps, findings, headlines, misfit};
use super::{figures, varied};
use crate::report::phrase::{amount, fixed, percent, rate, unfinished};
use crate::report::{Block, Opening, Page, Table};
use crate::run::Manifest;
use crate::text::{counted, grouped};
use crate::tournament::{Method, VariantResults};

/// With up to this many variants, the terminal shows the tables of each.
const FEW: usize = 3;
/// A scorecard has no room for more bots.
const MOST_SCORED: usize = 8;

pub fn page(variants: &[VariantResults], manifest: Manifest) -> Page {
    let bots: Vec<&str> = manifest.entrants.iter().map(|entrant| entrant.label.as_str()).collect();
    let gauntlet = manifest.settings.gauntlet.filter(|_| bots.len() > 1).map(|bot| bots[bot]);
    let mut blocks = Vec::new();
    let across =
        if bots.len() > 1 { varied::charts(variants, &bots, gauntlet) } else { Vec::new() };
    let mut leading = across.into_iter().chain(figures::skill(variants));
    let chart = leading.next();
    let others: Vec<Block> = leading.map(Block::Chart).collect();
    if !others.is_empty() {
        blocks.push(Block::Heading("Across the variants".into()));
        blocks.extend(others);
    }
    for (index, results) in variants.iter().enumerate() {
        let slug = crate::report::charts::slug(index, &manifest.variants);
        blocks.extend([
            Block::Heading(results.variant().caption().into()),
            Block::Table(standings(results)),
        ]);
        if results.rated().count() > 1 && results.has_ranking() {
            blocks.extend(
                [figures::win_rates(results, &slug, gauntlet), figures::ratings(results, &slug)]
                    .map(Block::Chart),
            );
            blocks.extend([
                Block::Table(cross_table(results)),
                Block::Chart(figures::head_to_head(results, &slug)),
            ]);
        }
        if results.rolls.is_some() {
            blocks.push(Block::Chart(figures::lengths(results, &slug)));
        }
    }
    blocks.extend([Block::Heading("Balance and pace".into()), Block::Table(summary(variants))]);
    let games: u64 = variants.iter().map(|results| results.games).sum();
    Page {
        title: format!("Tournament: {} of Ur", counted(games, "game")),
        opening: Opening {
            headlines: headlines(variants, gauntlet),
            scorecard: Some(scorecard(variants, &bots, gauntlet)),
            key: "The sections give each figure's 95% interval.".into(),
            charts: Vec::from_iter(chart),
            has_few_tables: variants.len() <= FEW,
            ..Opening::default()
        },
        findings: (even_handicaps(variants, gauntlet).into_iter())
            .chain(variants.iter().flat_map(|results| findings(results, gauntlet)))
            .collect(),
        warnings: variants
            .iter()
            .flat_map(|results| warnings(results, manifest.settings.max_rolls))
            .collect(),
        blocks,
        method: method(variants),
        manifest,
    }
}

/// Win rates, with the bots across where there are several variants and down where there is one.
fn scorecard(variants: &[VariantResults], bots: &[&str], gauntlet: Option<&str>) -> Table {
    if let [results] = variants {
        return standings(results);
    }
    let bots: Vec<&str> =
        bots.iter().copied().filter(|&bot| bots.len() > 1 && Some(bot) != gauntlet).collect();
    let shown = &bots[..bots.len().min(MOST_SCORED)];
    let row = |results: &VariantResults| {
        let rate = |bot: &&str| {
            let standing = results.standings().iter().find(|standing| standing.strategy == *bot);
            standing
                .filter(|standing| standing.has_results())
                .map(|standing| percent(standing.win_rate.value, 1))
                .unwrap_or_default()
        };
        let rest = [
            if results.has_ranking() { percent(results.light_win.value, 1) } else { String::new() },
            results.rolls.map(|rolls| fixed(rolls.value, 0)).unwrap_or_default(),
        ];
        [results.variant().caption().into()]
            .into_iter()
            .chain(shown.iter().map(rate))
            .chain(rest)
            .collect()
    };
    let header = [&["Variant"], shown, &["First mover wins", "Rolls a game"]].concat();
    let caption = match bots.len() {
        0 => "The bot against itself".into(),
        count if count > MOST_SCORED => {
            format!(
                "{}, for the first {MOST_SCORED} bots",
                figures::rate_title(&variants[0], gauntlet)
            )
        }
        _ => figures::rate_title(&variants[0], gauntlet),
    };
    Table::new(&caption, 1, &header, variants.iter().map(row))
}

fn standings(results: &VariantResults) -> Table {
    let some = |count: u64| if count == 0 { String::new() } else { grouped(count) };
    let rows = (1..).zip(results.standings()).map(|(place, standing): (usize, _)| {
        let is_ranked = results.has_ranking() && standing.is_rated;
        vec![
            if is_ranked {
                format!("{place} {}", standing.strategy)
            } else {
                standing.strategy.clone()
            },
            grouped(standing.games),
            if standing.has_results() { rate(standing.win_rate) } else { String::new() },
            if is_ranked { amount(standing.elo, 0) } else { String::new() },
            standing.above_next.filter(|_| !results.is_exact).map(confidence).unwrap_or_default(),
            standing.counters.map(|counters| amount(counters, 2)).unwrap_or_default(),
            some(standing.unfinished),
            some(standing.faults),
        ]
    });
    let caption = format!(
        "Standings on {}{}, with {}",
        results.variant().caption(),
        if results.is_by_counters { " by counters" } else { "" },
        match results.method() {
            Method::Exact => "exact win rates and ratings",
            Method::LuckAdjusted => "luck-adjusted win rates and ratings, and 95% intervals",
            Method::Sampled => "95% intervals",
        }
    );
    let header = [
        "Strategy",
        "Games",
        "Win rate",
        "Elo",
        "Above next",
        "Counters a game",
        "Unfinished",
        "Faults",
    ];
    Table::new(&caption, 1, &header, rows).without_empty_columns()
}

/// Sampling never makes anything certain.
fn confidence(share: f64) -> String {
    if share > 0.995 { ">99%".into() } else { percent(share, 0) }
}

fn cross_table(results: &VariantResults) -> Table {
    let header: Vec<String> = std::iter::once("Strategy".into())
        .chain((1..=results.rated().count()).map(|place| place.to_string()))
        .collect();
    let rows = (1..).zip(results.rated()).zip(&results.cross).map(
        |((place, standing), rates): ((usize, _), _)| {
            let cells = rates[..header.len() - 1]
                .iter()
                .map(|rate| rate.map_or("–".into(), |rate| fixed(100.0 * rate.value, 1)));
            std::iter::once(format!("{place} {}", standing.strategy)).chain(cells).collect()
        },
    );
    let caption =
        format!("Cross-table: the row's {} against the column, in percent", figures::wins(results));
    Table::new(&caption, 1, &header, rows)
}

fn summary(variants: &[VariantResults]) -> Table {
    let rows = variants.iter().map(|results| {
        vec![
            results.variant().caption().into(),
            if results.has_ranking() { rate(results.light_win) } else { String::new() },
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

fn warnings(results: &VariantResults, max_rolls: u32) -> impl Iterator<Item = String> {
    let label = results.variant().caption();
    let unfinished = unfinished(results.variant(), [results.unfinished, results.games], max_rolls);
    let faulty = results.standings().iter().filter(|standing| standing.faults > 0);
    let faults = faulty.map(move |bot| {
        let games = counted(bot.faults, "game");
        format!(
            "On {label}, {} forfeited {games} by faults. Lengths and captures leave forfeits out.",
            bot.strategy
        )
    });
    unfinished
        .into_iter()
        .chain(misfit(results))
        .chain(faults)
        .chain(results.fault_reports().iter().cloned())
}

fn method(variants: &[VariantResults]) -> Vec<String> {
    let zero = variants.first().and_then(VariantResults::anchor).unwrap_or("the mean");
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
        "“Above next” is the confidence that a bot is stronger than the next one down. It comes from \
         the gap between their ratings, which is often surer than either rating."
            .into(),
    ];
    exact.into_iter().chain(sampled).collect()
}
