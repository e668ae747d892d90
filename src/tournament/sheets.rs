//! A tournament's results as tables.

use super::results::Results;
use super::standings::{Pairing, Standing, VariantResults};
use crate::measures::{Row, Sheet};
use crate::strategy::Conduct;

impl Results {
    /// The tables `standings`, `pairings`, `summary`, `skill` and `lengths`.
    pub fn sheets(&self) -> Vec<Sheet> {
        let sheet = |name: &'static str, rows_of: &dyn Fn(usize, &VariantResults) -> Vec<Row>| {
            // The columns of the knobs come last, so that the others keep their places.
            let rows = self.variants().iter().enumerate().flat_map(|(place, results)| {
                rows_of(place, results).into_iter().map(|row| row.varied(results.variant()))
            });
            Sheet::new(name, rows).marked(self.stopped().is_some())
        };
        vec![
            sheet("standings", &|place, _| self.standings(place)),
            sheet("pairings", &|_, results| {
                results.pairings.iter().map(|row| pairing(results, row)).collect()
            }),
            sheet("summary", &|_, results| vec![summary(results)]),
            sheet("skill", &|_, results| skill(results).collect()),
            sheet("lengths", &|_, results| lengths(results).collect()),
        ]
    }

    fn standings(&self, variant: usize) -> Vec<Row> {
        let results = &self.variants()[variant];
        let rated = results.standings().iter().map(|own| (standing(results, own), own));
        if !self.settings.is_contest {
            return rated.map(|(row, _)| row).collect();
        }
        let with_status = |row: Row, status: String, conduct: Option<&Conduct>| {
            row.with("status", status.as_str())
                .with("ms_per_choice", conduct.and_then(Conduct::ms_per_choice))
        };
        let left_out = self.left_out().iter().map(|out| {
            let given = row(results)
                .with("strategy", out.label.as_str())
                .with("faults", out.conduct.fault_count);
            let filled = given.in_columns_of(&standing(results, &results.standings()[0]));
            with_status(filled, format!("left out: {}", out.summary()), Some(&out.conduct))
        });
        let rated = rated
            .map(|(row, own)| with_status(row, "ok".into(), self.conduct(variant, &own.strategy)));
        rated.chain(left_out).collect()
    }

    /// One of [`Self::sheets`], by its name.
    pub fn sheet(&self, name: &str) -> Option<Sheet> {
        self.sheets().into_iter().find(|sheet| sheet.name == name)
    }
}

fn lengths(results: &VariantResults) -> impl Iterator<Item = Row> {
    results
        .lengths
        .counts()
        .map(|(rolls, games)| row(results).with("rolls", rolls).with("games", games))
}

fn row(results: &VariantResults) -> Row {
    Row::of(results.variant())
}

fn standing(results: &VariantResults, standing: &Standing) -> Row {
    row(results)
        .with("strategy", standing.strategy.as_str())
        .with("games", standing.games)
        .with("wins", standing.wins)
        .estimate("win_rate", standing.has_results().then_some(standing.win_rate))
        .estimate("elo", standing.is_rated.then_some(standing.elo))
        .with("unfinished", standing.unfinished)
        .with("faults", standing.faults)
        .estimate("net_mean", standing.counters)
        .with("above_next", standing.above_next)
        .with("method", results.method().word())
}

fn pairing(results: &VariantResults, Pairing { light, dark, seating, exact }: &Pairing) -> Row {
    let mean =
        |total: u64| (seating.played_out() > 0).then(|| total as f64 / seating.played_out() as f64);
    row(results)
        .with("light", light.as_str())
        .with("dark", dark.as_str())
        .with("games", seating.games)
        .with("light_wins", seating.wins[0])
        .with("dark_wins", seating.wins[1])
        .with("unfinished", seating.unfinished())
        .with("rolls_mean", mean(seating.rolls))
        .with("captures_mean", mean(seating.captures))
        .with(
            "light_net_mean",
            results.light_net.map(|_| seating.light_net as f64 / seating.games as f64),
        )
        .with("light_faults", seating.faults[0])
        .with("dark_faults", seating.faults[1])
        .with("light_win_exact", *exact)
}

fn summary(results: &VariantResults) -> Row {
    let length = |share: f64| results.rolls.map(|_| results.lengths.quantile(share));
    row(results)
        .with("games", results.games)
        .with("unfinished", results.unfinished)
        .estimate("light_win", (results.games > 0 || results.is_exact).then_some(results.light_win))
        .estimate("rolls_mean", results.rolls)
        .with("rolls_p05", length(0.05))
        .with("rolls_median", length(0.5))
        .with("rolls_p95", length(0.95))
        .estimate("captures_mean", results.captures)
        .estimate("light_net_mean", results.light_net)
        .with("luck_adjust_saving", results.adjustment.map(|(_, saving)| saving))
        .with("method", results.method().word())
}

fn skill(results: &VariantResults) -> impl Iterator<Item = Row> {
    results.skill.iter().flat_map(move |curve| {
        curve.points.iter().map(move |&(blunder, win_rate)| {
            let row =
                row(results).with("yardstick", curve.player.as_str()).with("blunder", blunder);
            row.estimate("win_rate", win_rate).with("games", curve.games)
        })
    })
}
