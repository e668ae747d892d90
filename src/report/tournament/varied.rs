//! The bots' win rates across a rule that was varied.

use super::figures::rate_title;
use crate::report::charts::{Axis, Chart, Form, Layer, Panel, Panels};
use crate::report::phrase::number;
use crate::stats::Estimate;
use crate::text::{distinct, joined, listed};
use crate::tournament::VariantResults;

const MOST_PANELS: usize = 12;
const MOST_NAMES: usize = 24;

/// A chart for each knob that has several values, with a panel for each setting of the others.
pub fn charts(variants: &[VariantResults], bots: &[&str], gauntlet: Option<&str>) -> Vec<Chart> {
    let knobs = variants
        .first()
        .and_then(|results| results.variant().varied())
        .map_or(0, |varied| varied.values.len());
    (0..knobs).filter_map(|knob| chart(variants, knob, bots, gauntlet)).collect()
}

fn chart(
    variants: &[VariantResults],
    knob: usize,
    bots: &[&str],
    gauntlet: Option<&str>,
) -> Option<Chart> {
    // Each variant with the knob's key and value, and the rest of its settings in words.
    let has_bases = distinct(
        variants.iter().map(|results| results.variant().varied().map(|varied| &varied.base)),
    )
    .len()
        > 1;
    let place = |results: &VariantResults| {
        let varied = results.variant().varied()?;
        let others = varied.values.iter().enumerate().filter(|&(other, _)| other != knob);
        let others = others.map(|(_, (key, value))| format!("{key}={value}"));
        let rest = joined(has_bases.then(|| varied.base.clone()).into_iter().chain(others), ", ");
        Some((varied.values.get(knob)?.clone(), rest))
    };
    let places = variants.iter().map(place).collect::<Option<Vec<_>>>()?;
    let key = &places[0].0.0;
    let values = distinct(places.iter().map(|((_, value), _)| value.clone()));
    let is_numeric = values.iter().all(|value| number(value).is_some());
    if values.len() < 2 || !is_numeric && values.len() > MOST_NAMES {
        return None;
    }
    let x_of = |value: &String| match number(value).filter(|_| is_numeric) {
        Some(number) => number,
        None => values.iter().position(|other| other == value).unwrap_or(0) as f64,
    };
    let layer = |rest: &String, (style, &bot): (usize, &&str)| {
        let point = |(results, ((_, value), _)): (&VariantResults, &((String, String), String))| {
            let standing = results
                .standings()
                .iter()
                .find(|standing| standing.strategy == bot && standing.games > 0)?;
            Some([Estimate::exact(x_of(value)), standing.win_rate])
        };
        let own = variants.iter().zip(&places).filter(|(_, (_, other))| other == rest);
        let mut points: Vec<_> = own.filter_map(point).collect();
        points.sort_by(|a, b| a[0].value.total_cmp(&b[0].value));
        (!points.is_empty() && Some(bot) != gauntlet).then(|| Layer {
            label: bot.into(),
            style,
            points,
        })
    };
    let rests = distinct(places.iter().map(|(_, rest)| rest));
    let panel = |&rest: &&String| Panel {
        title: if rests.len() > 1 { rest.clone() } else { String::new() },
        layers: bots.iter().enumerate().filter_map(|bot| layer(rest, bot)).collect(),
        cells: Vec::new(),
    };
    let panels: Vec<Panel> = rests.iter().take(MOST_PANELS).map(panel).collect();
    let rates = panels.iter().flat_map(|panel| &panel.layers).flat_map(|layer| &layer.points);
    let y = Axis::percent(&rate_title(&variants[0], gauntlet))
        .marked(0.5)
        .holding(rates.flat_map(|[_, rate]| rate.points()));
    let x = match is_numeric {
        true if values.iter().all(|value| x_of(value).fract() == 0.0) => Axis::whole(key),
        true => Axis::plain(key),
        false => Axis::named(key, values.clone()),
    };
    let notes = [
        Some(
            if variants[0].is_exact {
                "The figures are exact"
            } else {
                "Error bars are 95% intervals"
            }
            .into(),
        ),
        (rests.len() > MOST_PANELS)
            .then(|| format!("`urlab plot` draws the other {} panels", rests.len() - MOST_PANELS)),
    ];
    let figure = Panels {
        title: format!("Win rates by {key}"),
        note: listed(notes.into_iter().flatten(), "and") + ".",
        panels,
        form: if is_numeric { Form::Lines } else { Form::Points },
        x: x.holding(values.iter().map(x_of)).padded(0.04),
        y: y.padded(0.05),
        shade: None,
        size: None,
    };
    // A chart that cannot be laid out is no reason to lose the run's other results.
    let chart = figure
        .draw(&format!("win-rates-by-{}", key.replace(|c: char| !c.is_ascii_alphanumeric(), "-")))
        .ok();
    chart.map(|chart| Chart { data: Some("standings.csv".into()), ..chart })
}
