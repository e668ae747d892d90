//! A learning curve as a table, a CSV file and a chart.

use std::path::Path;

use super::charts::{Axis, Curves, Heading, Series};
use super::phrase::{amount, rate};
use super::sheet::Row;
use super::{Sheet, Table};
use crate::error::{FileContext, Result};
use crate::game::Objective;
use crate::learn::Checkpoint;
use crate::text::grouped;

pub struct Curve<'a> {
    pub variant: &'a str,
    pub objective: Objective,
    pub points: &'a [Checkpoint],
}

impl Curve<'_> {
    fn for_win<T>(&self, win: T, counters: T) -> T {
        if self.objective == Objective::Win { win } else { counters }
    }

    pub fn table(&self) -> Table {
        let row = |point: &Checkpoint| {
            vec![
                grouped(point.positions),
                self.for_win(rate(point.result), amount(point.result, 2)),
            ]
        };
        let caption = format!(
            "Learning {}: the bot against its finished self, with 95% intervals",
            self.variant
        );
        Table::new(
            &caption,
            0,
            &["Positions", self.for_win("Win rate", "Counters a game")],
            self.points.iter().map(row),
        )
    }

    pub fn sheet(&self) -> Sheet {
        let column = self.for_win("win_rate", "net_mean");
        let row = |point: &Checkpoint| {
            Row::default().with("positions", point.positions).estimate(column, point.result)
        };
        Sheet::new("learning-curve", self.points.iter().map(row))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder).cannot("create", folder)?;
        self.sheet().write(folder, super::Dialect::Commas)?;
        let points =
            self.points.iter().map(|point| (point.positions as f64 / 1e6, point.result)).collect();
        let chart = Curves {
            series: vec![Series { label: self.variant.into(), points }],
            x: Axis::plain("Positions learned from, in millions"),
            y: self.for_win(
                Axis::percent("Games won").marked(0.5),
                Axis::plain("Counters won a game").marked(0.0),
            ),
        };
        let note =
            "The bot at each stage against its finished self. Error bars are 95% intervals.".into();
        chart
            .draw(Heading {
                data: "",
                name: "learning-curve".into(),
                title: "Learning curve".into(),
                note,
            })
            .write(folder)
    }
}
