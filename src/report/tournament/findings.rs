//! What a tournament found, in sentences.

use crate::measures::LEAST_EDGE;
use crate::report::phrase::{amount, fixed, percent, rate};
use crate::text::{distinct, joined, listed};
use crate::tournament::{Standing, VariantResults};

/// Between perfect bots the adjusted noise is only rounding, so a huge saving is not precise.
fn times(saving: f64) -> String {
    if saving > 10_000.0 {
        "over 10,000".into()
    } else {
        fixed(saving, usize::from(saving < 100.0))
    }
}

pub fn headlines(variants: &[VariantResults], gauntlet: Option<&str>) -> Vec<String> {
    let ranked: Vec<_> = variants.iter().filter(|results| results.has_ranking()).collect();
    if variants.len() == 1 || ranked.is_empty() {
        return variants.iter().flat_map(|results| findings(results, gauntlet)).take(2).collect();
    }
    let leaders = distinct(ranked.iter().map(|results| &results.standings()[0].strategy));
    let undecided = ranked.iter().filter(|results| results.loses_to_next(0));
    let undecided: Vec<&str> = undecided.map(|results| results.variant().caption()).collect();
    let leading = match &leaders[..] {
        _ if ranked[0].standings().len() == 1 => None,
        _ if !undecided.is_empty() => Some(format!(
            "No bot is best on {}, where the highest rated lost its match with the runner-up.",
            listed(undecided, "or")
        )),
        _ if ranked.iter().any(|results| results.is_by_counters) => Some(format!(
            "With counters deciding where there are any, first place goes to {}.",
            listed(&leaders, "or")
        )),
        [leader] if ranked.len() < variants.len() => {
            Some(format!("The highest rated bot is {leader} on every variant with results."))
        }
        [leader] => Some(format!("The highest rated bot is {leader} on every variant.")),
        _ => Some(format!(
            "Which bot is rated highest depends on the variant: {}.",
            listed(leaders, "or")
        )),
    };
    let lengths = || {
        ranked
            .iter()
            .filter_map(|results| Some((results.rolls?.value, results.variant().caption())))
    };
    let ends = lengths()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .zip(lengths().max_by(|a, b| a.0.total_cmp(&b.0)));
    let length = ends.map(|((least, shortest), (most, longest))| {
        format!(
            "These bots' games last from {} rolls on {shortest} to {} on {longest}.",
            fixed(least, 0),
            fixed(most, 0)
        )
    });
    let richest = ranked.iter().find_map(|results| richest(results));
    even_handicaps(variants, gauntlet)
        .or(leading)
        .into_iter()
        .chain(richest)
        .chain(length)
        .collect()
}

/// How the bot of a gauntlet did against each of the others.
fn gauntlet_run(results: &VariantResults, bot: &str) -> String {
    let result = |other: &Standing| {
        Some(format!(
            "{} against {}",
            rate(results.win_rate(bot, &other.strategy)?),
            other.strategy
        ))
    };
    format!(
        "On {}, {bot} wins {}.",
        results.variant().caption(),
        listed(results.standings().iter().filter_map(result), "and")
    )
}

/// The highest rated bot's games against the next.
fn leader(results: &VariantResults) -> Option<String> {
    let [first, second, ..] = results.standings() else { return None };
    let first = &first.strategy;
    let second = &second.strategy;
    let duel = results.cross[0][1]?;
    if results.loses_to_next(0) {
        return Some(format!(
            "On {}, no bot is best: {second} wins {} against {first}, which does better against the \
             others.",
            results.variant().caption(),
            rate(results.cross[1][0]?)
        ));
    }
    let verdict = match duel {
        _ if results.unfinished > 0 && !results.is_exact => {
            ", with unfinished games counted as not won"
        }
        _ if (duel.low..=duel.high).contains(&0.5) && !results.is_exact => {
            ", which is within the noise of an even match"
        }
        _ if (duel.value - 0.5).abs() < LEAST_EDGE => ", which is as good as an even match",
        _ => ", a clear edge",
    };
    let by_seat = results
        .win_rates_by_seat(first, second)
        .filter(|_| !results.variant().rules().is_mirrored());
    let by_seat = by_seat.map(|[light, dark]| {
        format!(" The seats differ: it wins {} as light and {} as dark.", rate(light), rate(dark))
    });
    Some(format!(
        "On {}, {first} is rated highest. It wins {} against {second}, the runner-up{verdict}.{}",
        results.variant().caption(),
        rate(duel),
        by_seat.unwrap_or_default()
    ))
}

/// The bot that wins the most counters, beside the highest rated if that is another.
fn richest(results: &VariantResults) -> Option<String> {
    let earners = || results.rated().filter_map(|bot| Some((bot, bot.counters?)));
    let (richest, most) = earners().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let (strongest, its) = earners().max_by(|a, b| a.0.elo.value.total_cmp(&b.0.elo.value))?;
    let other = (strongest.strategy != richest.strategy).then(|| {
        format!(" The highest rated bot, {}, wins {}.", strongest.strategy, amount(its, 2))
    });
    (results.standings().len() > 1).then(|| {
        format!(
            "On {}, {} wins the most counters: {} a game.{}",
            results.variant().caption(),
            richest.strategy,
            amount(most, 2),
            other.unwrap_or_default()
        )
    })
}

/// Where variants treat the seats differently, the one that is fairest to each opponent of a
/// gauntlet's bot, with that bot as light.
pub fn even_handicaps(variants: &[VariantResults], gauntlet: Option<&str>) -> Option<String> {
    let has_handicaps = variants.iter().any(|results| !results.variant().rules().is_mirrored());
    let giver = gauntlet.filter(|_| has_handicaps && variants.len() > 1)?;
    let fairest = |taker: &Standing| {
        let wins = variants.iter().filter_map(|results| {
            let [_, as_dark] = results.win_rates_by_seat(&taker.strategy, giver)?;
            Some((results.variant().caption(), as_dark))
        });
        let (variant, wins) =
            wins.min_by(|a, b| (a.1.value - 0.5).abs().total_cmp(&(b.1.value - 0.5).abs()))?;
        Some(format!("{variant} for {}, which then wins {}", taker.strategy, rate(wins)))
    };
    let takers = variants[0].standings().iter().filter(|bot| bot.strategy != giver);
    Some(format!(
        "With {giver} as light, the handicap that is nearest to even is {}.",
        joined(takers.filter_map(fairest), "; ")
    ))
}

/// A warning, if the ratings mispredict some match.
pub fn misfit(results: &VariantResults) -> Option<String> {
    let ([first, second], predicted) = results.misfit()?;
    let [name, other] = [first, second].map(|place| &results.standings()[place].strategy);
    Some(format!(
        "On {}, one scale of ratings does not fit the results. By their ratings {name} would win {} \
         against {other}, but it wins {}. Read the cross-table instead.",
        results.variant().caption(),
        percent(predicted, 0),
        rate(results.cross[first][second]?)
    ))
}

pub fn findings(results: &VariantResults, gauntlet: Option<&str>) -> Vec<String> {
    let label = results.variant().caption();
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
    let adjusted = results.adjustment.map(|(expert, saving)| {
        format!(
            "On {label}, win rates and ratings are luck-adjusted by {}. Plain results would take \
             {} times as many games for the same intervals.",
            expert.in_words(),
            times(saving)
        )
    });
    let first = gauntlet
        .map(|bot| gauntlet_run(results, bot))
        .or_else(|| leader(results).filter(|_| !results.is_by_counters));
    first.into_iter().chain(richest(results)).chain([balance]).chain(adjusted).collect()
}
