//! A tournament's charts.

use crate::report::charts::{Axis, Bars, Chart, Columns, Curves, Heading, Matrix, Series, Shade};
use crate::report::phrase::{fixed, percent};
use crate::stats::Estimate;
use crate::text::{counted, grouped};
use crate::tournament::{Method, SkillCurve, Standing, VariantResults};

const EXACT: &str = "The figures are exact.";
const SAMPLED: &str = "Error bars are 95% intervals.";

fn heading(
    results: &VariantResults,
    data: &'static str,
    name: String,
    title: &str,
    note: String,
) -> Heading {
    Heading { data, name, title: format!("{title} on {}", results.variant().caption()), note }
}

/// What else a reader needs to know of the win rates, each sentence after a space.
fn remarks(results: &VariantResults) -> String {
    let remarks = [
        (results.adjustment.is_some(), " The dice's luck is taken out of each result."),
        (
            !results.variant().rules().is_mirrored(),
            " The seats differ, and each bot plays half its games in each.",
        ),
        (results.unfinished > 0 && !results.is_exact, " Nobody wins an unfinished game."),
    ];
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
}

fn by_strategy(
    results: &VariantResults,
    figure: impl Fn(&Standing) -> (Estimate, String),
) -> Vec<(String, Estimate, String)> {
    let row = |standing: &Standing| {
        let (estimate, text) = figure(standing);
        (standing.strategy.clone(), estimate, text)
    };
    results.rated().map(row).collect()
}

/// What a win rate counts.
pub fn wins(results: &VariantResults) -> &'static str {
    if results.method() == Method::LuckAdjusted { "luck-adjusted wins" } else { "wins" }
}

/// What a bot's win rate is over.
pub fn rate_title(results: &VariantResults, gauntlet: Option<&str>) -> String {
    let adjusted = if results.method() == Method::LuckAdjusted { ", luck-adjusted" } else { "" };
    format!("Games won against {}{adjusted}", gauntlet.unwrap_or("all the others"))
}

/// In a gauntlet, each bot's games against the one that it is of.
pub fn win_rates(results: &VariantResults, slug: &str, gauntlet: Option<&str>) -> Chart {
    let games = counted(results.rated().map(|standing| standing.games).min().unwrap_or(0), "game");
    let sample = if results.is_exact {
        EXACT.into()
    } else {
        format!("{games} for each strategy. {SAMPLED}")
    };
    let note = format!("{sample}{}", remarks(results));
    let mut rows =
        by_strategy(results, |standing| (standing.win_rate, percent(standing.win_rate.value, 1)));
    rows.retain(|(bot, ..)| Some(bot.as_str()) != gauntlet);
    let axis = Axis::percent(&rate_title(results, gauntlet)).covering(0.0, 1.0).marked(0.5);
    Bars { rows, axis, from_zero: true }.draw(heading(
        results,
        "standings",
        format!("win-rates-{slug}"),
        "Win rates",
        note,
    ))
}

pub fn ratings(results: &VariantResults, slug: &str) -> Chart {
    let note = format!(
        "Ratings count from {}, at 0. A gap of 100 means about 64% of wins. {}{}{}",
        results.anchor().unwrap_or("the mean"),
        if results.is_exact { EXACT } else { SAMPLED },
        remarks(results),
        results
            .misfit()
            .map_or("", |_| " One scale does not fit these results: see the head to head.")
    );
    let rows = by_strategy(results, |standing| (standing.elo, fixed(standing.elo.value, 0)));
    Bars { rows, axis: Axis::plain("Elo rating").marked(0.0), from_zero: false }.draw(heading(
        results,
        "standings",
        format!("ratings-{slug}"),
        "Ratings",
        note,
    ))
}

pub fn head_to_head(results: &VariantResults, slug: &str) -> Chart {
    let margin = results
        .cross
        .iter()
        .flatten()
        .flatten()
        .map(|rate| (rate.high - rate.value).max(rate.value - rate.low))
        .fold(0.0, f64::max);
    let widest =
        format!("No 95% interval is wider than ±{}.", fixed((1000.0 * margin).ceil() / 10.0, 1));
    let precision = if results.is_exact { EXACT } else { &widest };
    let note =
        format!("The row's wins against the column, in percent. {precision}{}", remarks(results));
    let cell =
        |rate: &Option<Estimate>| rate.map(|rate| (rate.value, fixed(100.0 * rate.value, 1)));
    let rated = results.rated().count();
    let names = results.rated().map(|standing| &standing.strategy);
    let matrix = Matrix {
        rows: (1..)
            .zip(names)
            .map(|(place, name): (usize, _)| format!("{place}  {name}"))
            .collect(),
        columns: (1..=rated).map(|place| place.to_string()).collect(),
        cells: results.cross[..rated]
            .iter()
            .map(|rates| rates[..rated].iter().map(cell).collect())
            .collect(),
        row_title: "Strategy".into(),
        column_title: "Opponent, by its number".into(),
        shade: Shade::diverging(Axis::percent("Win rate"), 0.5, 0.5),
    };
    matrix.draw(heading(results, "pairings", format!("head-to-head-{slug}"), "Head to head", note))
}

pub fn lengths(results: &VariantResults, slug: &str) -> Chart {
    let lengths = &results.lengths;
    let [short, median, long] = [0.05, 0.5, 0.95].map(|share| grouped(lengths.quantile(share)));
    let players = match results.standings() {
        [alone] => format!("{} against itself", alone.strategy),
        all => format!("all pairings of {} bots", all.len()),
    };
    let mut note = format!(
        "{} of {players}. The dashed line is the median, {median}; the middle 90% last {short} to \
         {long} rolls.",
        counted(lengths.total(), "game")
    );
    if results.unfinished > 0 {
        note += " Unfinished games count at the cap.";
    }
    let axis = Axis::plain("Rolls in a game").marked(lengths.quantile(0.5).into());
    Columns { histogram: lengths, axis, noun: "games" }.draw(heading(
        results,
        "lengths",
        format!("game-lengths-{slug}"),
        "Game lengths",
        note,
    ))
}

pub fn skill(variants: &[VariantResults]) -> Option<Chart> {
    let curves: Vec<_> = variants
        .iter()
        .filter_map(|results| Some((results.variant().caption(), results.skill.as_ref()?)))
        .collect();
    // More curves than a dozen cannot be told apart.
    let shown: Vec<_> = curves.iter().copied().step_by(curves.len().div_ceil(12).max(1)).collect();
    skill_curves(&shown, curves.len())
}

/// `total` counts the variants that have a curve, shown or not.
pub fn skill_curves(curves: &[(&str, &SkillCurve)], total: usize) -> Option<Chart> {
    if curves.is_empty() {
        return None;
    }
    let part = match curves.len() {
        shown if shown < total => format!(" It shows {shown} of the {total} variants."),
        _ => String::new(),
    };
    let games = counted(curves.first().map_or(0, |(_, curve)| curve.games), "game");
    let bot = curves.first().map_or("", |(_, curve)| &curve.player);
    let is_one_bot = curves.iter().all(|(_, curve)| curve.player == bot);
    let player = if is_one_bot { format!(", all played by {bot}") } else { String::new() };
    let note = format!(
        "A bot against a copy that sometimes chooses at random, over both seats{player}. Pure \
         luck would stay at 50%. At least {games} a point, with 95% intervals.{part}"
    );
    let series = |&(label, curve): &(&str, &SkillCurve)| Series {
        label: if is_one_bot {
            label.into()
        } else {
            format!("{label}, played by {}", curve.player)
        },
        points: curve.points.clone(),
    };
    let chart = Curves {
        series: curves.iter().map(series).collect(),
        x: Axis::plain("The copy's chance of choosing at random instead").covering(0.0, 1.0),
        y: Axis::percent("Games won against the copy").covering(0.5, 1.0).marked(0.5),
    };
    Some(chart.draw(Heading {
        data: "skill",
        name: "luck-versus-skill".into(),
        title: "Luck versus skill".into(),
        note,
    }))
}
