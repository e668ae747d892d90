//! Figures as they read in tables and sentences.

use crate::stats::Estimate;
use crate::text::counted;
use crate::variant::Variant;

/// Without the sign that a tiny negative number would keep.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.bytes().any(|digit| (b'1'..=b'9').contains(&digit)) {
        text
    } else {
        text.replace('-', "")
    }
}

pub fn percent(share: f64, decimals: usize) -> String {
    format!("{}%", fixed(100.0 * share, decimals))
}

/// The fewest decimals, from `least` up, that show the interval's width.
fn decimals(estimate: Estimate, least: usize) -> usize {
    let width = estimate.high - estimate.low;
    (least..least + 2)
        .find(|&decimals| {
            width < 1e-9
                || least == 0 && width >= 1.0
                || width >= 4.0 * 0.1_f64.powi(decimals as i32)
        })
        .unwrap_or(least + 2)
}

/// "51.2% (50.9 to 51.5)", or the figure alone where it is exact.
pub fn rate(estimate: Estimate) -> String {
    let percent = estimate.scaled(100.0);
    let decimals = if estimate.low == estimate.high { 2 } else { decimals(percent, 1) };
    format!("{}%{}", fixed(percent.value, decimals), interval(percent, decimals))
}

/// "116.6 (116.4 to 116.8)".
pub fn amount(estimate: Estimate, least_decimals: usize) -> String {
    let decimals = decimals(estimate, least_decimals);
    format!("{}{}", fixed(estimate.value, decimals), interval(estimate, decimals))
}

fn interval(Estimate { low, high, .. }: Estimate, decimals: usize) -> String {
    match [low, high].map(|end| end.is_finite().then(|| fixed(end, decimals))) {
        _ if low == high => String::new(),
        [Some(low), Some(high)] => format!(" ({low} to {high})"),
        [Some(low), None] => format!(" ({low} or more)"),
        [None, Some(high)] => format!(" ({high} or less)"),
        [None, None] => " (too few games for an interval)".into(),
    }
}

/// A warning, if any of these games reached the cap on rolls.
pub fn unfinished(
    variant: &Variant,
    [unfinished, games]: [u64; 2],
    max_rolls: u32,
) -> Option<String> {
    let cause = variant.rules().stalling_rules().map_or_else(
        || {
            "Raise --max-rolls if games are only long; otherwise look for a blockade on `safe` \
             squares, or endless captures."
                .into()
        },
        |keys| {
            format!(
                "Unless the cap is just too low, the likely cause is {keys}, with which both \
                 sides can stall."
            )
        },
    );
    let label = variant.label();
    let share = percent(unfinished as f64 / games as f64, 2);
    let cap = counted(max_rolls, "roll");
    (unfinished > 0).then(|| {
        format!(
            "On {label}, {} ({share}) reached the cap of {cap} unfinished, and nobody won them, \
             which lowers its win rates and lengths. {cause}",
            counted(unfinished, "game")
        )
    })
}

/// A finite number such as `0.3` or `30%`.
pub fn number(text: &str) -> Option<f64> {
    let (digits, scale) =
        text.trim().strip_suffix('%').map_or((text.trim(), 1.0), |digits| (digits, 100.0));
    digits
        .trim_end()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())
        .map(|number| number / scale)
}
