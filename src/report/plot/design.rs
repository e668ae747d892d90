//! Choosing a plot's form and series to suit its data, and sorting the rows into them.

use std::collections::BTreeMap;

use super::data::Data;
use super::players::Players;
use super::{Plot, titles};
use crate::error::{Error, Result};
use crate::report::charts::{Axis, Form, Layer, Panel, Panels, Shade};
use crate::report::phrase::{fixed, number, percent};
use crate::stats::Estimate;
use crate::text::{distinct, grouped, quoted};
use crate::tournament::Method;

const MOST_SERIES: usize = 40;
const MOST_PANELS: usize = 24;
/// A numeric x with more values than this, and no order of its own, is a cloud of points.
const MOST_STEPS: usize = 60;

/// A plot whose open choices have been made from its data. Columns are places in the data.
pub struct Design<'a> {
    plot: &'a Plot,
    data: &'a Data,
    x: usize,
    /// The column of the figures: y, or that of a heat map.
    value: usize,
    /// For a heat map, this is y.
    series: Option<usize>,
    panels: Option<usize>,
    form: Form,
    /// Whether x is a row of names.
    has_names: bool,
    /// Whether rows with the same x make one point.
    averages: bool,
}

/// A row's place in a figure: its panel, its series, and the number of its point.
type Spot = [usize; 3];
/// Each point, with how many rows it is the mean of.
type Points = BTreeMap<Spot, ([Estimate; 2], usize)>;

impl<'a> Design<'a> {
    pub fn new(plot: &'a Plot, data: &'a Data) -> Result<Self> {
        let x = data.place(&plot.x);
        let value = data.place(plot.heat.as_ref().unwrap_or(&plot.y));
        if let Some(text) = data.first_text(value) {
            let name = quoted(&data.columns[value]);
            return Err(Error::input(format!(
                "{name} holds {}, which is not a number: it can be --x, --series or --panels",
                quoted(text)
            )));
        }
        for column in [x, value] {
            titles::check_chances(data, column)?;
        }
        let is_heat = plot.heat.is_some();
        let is_numeric = data.is_numeric(x);
        let read_x = data.figures(x);
        let is_sequence = data.columns[x] == "roll_number" || data.table == "lengths";
        let is_measured = is_numeric
            && (data.rows.iter().filter_map(|row| read_x(row)).any(|x| x.low < x.high)
                || data.values(x).len() > MOST_STEPS && !is_sequence);
        // Bars start from 0, which would flatten figures that lie around an even chance.
        let has_zero = titles::axis(data, value).mark.is_none();
        let form = plot.form.unwrap_or(match (is_numeric, is_measured, has_zero) {
            (true, false, _) => Form::Lines,
            (false, _, true) => Form::Bars,
            _ => Form::Points,
        });
        let has_names = is_heat || !is_numeric || form == Form::Bars;
        let mut design = Self {
            plot,
            data,
            x,
            value,
            series: if is_heat { Some(&plot.y) } else { plot.series.as_ref() }
                .map(|name| data.place(name)),
            panels: plot.panels.as_ref().map(|name| data.place(name)),
            form,
            has_names,
            averages: has_names || form == Form::Lines,
        };
        if design.series.is_none() {
            design.series = design.likely_series();
        }
        Ok(design)
    }

    /// The first column that tells apart rows which would otherwise be merged or look alike.
    fn likely_series(&self) -> Option<usize> {
        let splits = |&column: &usize| {
            let mut seen = BTreeMap::new();
            self.data.values(column).len() <= 12
                && self.data.rows.iter().any(|row| {
                    let place =
                        (self.averages.then(|| &row[self.x]), self.panels.map(|panel| &row[panel]));
                    *seen.entry(place).or_insert(&row[column]) != &row[column]
                })
        };
        let variant = self.data.place("variant");
        let has_one_row_each =
            !self.averages && self.data.values(variant).len() == self.data.rows.len();
        let first = has_one_row_each.then_some(variant);
        first.into_iter().chain(self.data.subjects()).find(splits)
    }

    /// The values of the column that makes the series or the panels.
    fn parts(&self, column: Option<usize>, most: usize) -> Result<Vec<&'a str>> {
        let Some(column) = column else { return Ok(vec![""]) };
        let values = self.data.values(column);
        if values.len() > most {
            let name = quoted(&self.data.columns[column]);
            return Err(Error::input(format!(
                "{name} has {} values, and the limit is {most}: pick some with --where",
                values.len()
            )));
        }
        Ok(values)
    }

    /// A value as a series or a panel is called. A bare number says what it counts.
    fn part_name(&self, column: Option<usize>, value: &str) -> String {
        match column.map(|column| &self.data.columns[column]) {
            Some(name) if number(value).is_some() || ["true", "false", "none"].contains(&value) => {
                format!("{} {value}", titles::plain(name).to_lowercase())
            }
            Some(name) if name == "measure" => {
                titles::players(self.data, value).unwrap_or(value).into()
            }
            _ => value.into(),
        }
    }

    fn points(&self, panels: &[&str], series: &[&str]) -> Points {
        let data = self.data;
        let steps: BTreeMap<&str, usize> = data.values(self.x).into_iter().zip(0..).collect();
        let [read_x, read_y] = [self.x, self.value].map(|column| data.figures(column));
        let bare = |figure: Estimate| {
            if self.plot.has_intervals { figure } else { Estimate::exact(figure.value) }
        };
        let mut spots = BTreeMap::<Spot, Vec<[Estimate; 2]>>::new();
        for (number, row) in data.rows.iter().enumerate() {
            let part = |column: Option<usize>, values: &[&str]| {
                column
                    .and_then(|column| values.iter().position(|&value| value == row[column]))
                    .unwrap_or(0)
            };
            let step = steps[row[self.x].as_str()];
            let x = if self.has_names { Some(Estimate::exact(step as f64)) } else { read_x(row) };
            if let Some((x, y)) = x.zip(read_y(row)) {
                let spot = [
                    part(self.panels, panels),
                    part(self.series, series),
                    if self.averages { step } else { number },
                ];
                spots.entry(spot).or_default().push([x, y].map(bare));
            }
        }
        let mean = |(spot, rows): (Spot, Vec<[Estimate; 2]>)| {
            let y = Estimate::cautious_mean(rows.iter().map(|[_, y]| *y))?;
            Some((spot, ([rows[0][0], y], rows.len())))
        };
        spots.into_iter().filter_map(mean).collect()
    }

    fn axis(&self, column: usize, way: usize, has_names: bool) -> Axis {
        let values = self.data.values(column);
        let usual = titles::axis(self.data, column);
        let is_whole =
            values.iter().filter_map(|value| number(value)).all(|value| value.fract() == 0.0);
        let mut axis = if has_names {
            Axis::named(&usual.title, values.into_iter().map(String::from).collect())
        } else if is_whole && !usual.is_percent() {
            Axis::whole(&usual.title)
        } else {
            usual
        };
        axis.title = self.plot.labels[way].clone().unwrap_or(axis.title);
        axis.limits = axis.limits.or(self.plot.ranges[way]);
        axis
    }

    pub fn figure(&self) -> Result<Panels> {
        let panel_values = self.parts(self.panels, MOST_PANELS)?;
        let series = self.parts(self.series, MOST_SERIES)?;
        let mut points = self.points(&panel_values, &series);
        let ends = |way: usize| points.values().flat_map(move |(point, _)| point[way].points());
        let x = self.axis(self.x, 0, self.has_names).holding(ends(0)).padded(0.04);
        let values = self.axis(self.value, 1, false).holding(ends(1));
        let mut y =
            if self.form == Form::Bars { values.holding([0.0]) } else { values.padded(0.05) };
        y.mark = y.mark.filter(|&mark| y.shows(mark));
        let all = points.len();
        let is_heat = self.plot.heat.is_some();
        points
            .retain(|_, ([across, up], _)| x.shows(across.value) && (is_heat || y.shows(up.value)));
        if points.is_empty() {
            let name = quoted(&self.data.columns[self.value]);
            let cause =
                if all == 0 { "is empty in these rows" } else { "has no figure within the ranges" };
            let has_percent = all > 0 && (x.is_percent() || y.is_percent());
            let hint = if has_percent { ". Write a range of shares like 40%..55%" } else { "" };
            return Err(Error::input(format!("{name} {cause}, so there is nothing to draw{hint}")));
        }
        let titled =
            |value: &&str| Panel { title: self.part_name(self.panels, value), ..Panel::default() };
        let mut figure = Panels {
            title: self.plot.title.clone(),
            note: self.note(&points, all - points.len()),
            panels: panel_values.iter().map(titled).collect(),
            form: self.form,
            x,
            y,
            shade: None,
            size: self.plot.size,
        };
        match self.series.filter(|_| is_heat) {
            Some(rows) => self.fill_cells(&mut figure, &points, rows),
            None => self.fill_layers(&mut figure, &points, &series),
        }
        Ok(figure)
    }

    fn fill_layers(&self, figure: &mut Panels, points: &Points, series: &[&str]) {
        for (&[panel, style, _], &(point, _)) in points {
            let layers = &mut figure.panels[panel].layers;
            match layers.last_mut().filter(|layer| layer.style == style) {
                Some(layer) => layer.points.push(point),
                None => layers.push(Layer {
                    label: self.part_name(self.series, series[style]),
                    style,
                    points: vec![point],
                }),
            }
        }
    }

    fn fill_cells(&self, figure: &mut Panels, points: &Points, rows: usize) {
        let values = || points.values().map(|([_, up], _)| up.value);
        let axis = titles::axis(self.data, self.value);
        let largest = values().fold(0.0, |largest, value| value.abs().max(largest));
        let decimals = [100.0, 10.0].iter().filter(|&&limit| largest < limit).count();
        let text =
            |value: f64| if axis.is_percent() { percent(value, 1) } else { fixed(value, decimals) };
        for (&[panel, row, column], &([_, up], _)) in points {
            figure.panels[panel].cells.push(([column, row], (up.value, text(up.value))));
        }
        let margin =
            points.values().map(|([_, up], _)| (up.high - up.low) / 2.0).fold(0.0, f64::max);
        if margin > 0.0 {
            figure.note += &format!(" The widest 95% interval is ±{}.", text(margin));
        }
        match figure.title.is_empty() {
            true => figure.title.clone_from(&axis.title),
            false => figure.note = format!("{}. {}", axis.title, figure.note),
        }
        figure.y = self.axis(rows, 1, true);
        let reach = |even: f64| values().fold(1e-3, |reach, value| (value - even).abs().max(reach));
        figure.shade = Some(match axis.mark {
            Some(even) => Shade::diverging(axis, even, reach(even)),
            None => Shade::from_lowest(axis.holding(values())),
        });
    }

    fn is_luck_adjusted(&self) -> bool {
        let is_adjusted =
            |&axis: &usize| ["win_rate", "elo", "light_win"].contains(&&*self.data.columns[axis]);
        self.data.values(self.data.place("method")).contains(&Method::LuckAdjusted.word())
            && [self.x, self.value].iter().any(is_adjusted)
    }

    /// What a reader must know that the axes do not say.
    fn note(&self, points: &Points, outside: usize) -> String {
        let has_bars = self.plot.heat.is_none()
            && points.values().flat_map(|(point, _)| point).any(|figure| figure.low < figure.high);
        let counts = distinct(points.values().map(|&(_, rows)| rows));
        let most = counts.iter().copied().max().unwrap_or(0);
        let up_to = if counts.len() > 1 { "up to " } else { "" };
        let players = Players::of(self.data, [self.x, self.value]);
        let is_rough = self.data.has_flag("rough") && !players.is_free_of_expert();
        let sentences = [
            is_rough.then(|| "Rough: an undertrained bot measured this.".into()),
            self.data.has_flag("partial").then(|| "Partial: not all games were played.".into()),
            self.is_luck_adjusted().then(|| "The dice's luck is taken out of the results.".into()),
            players.expert(),
            players.people(),
            has_bars.then(|| "Error bars are 95% intervals.".into()),
            (most > 1)
                .then(|| format!("Each figure is the mean of {up_to}{} rows.", grouped(most))),
            (outside > 0).then(|| format!("Outside the range: {outside} not shown.")),
        ];
        crate::text::joined(sentences.into_iter().flatten(), " ")
    }
}
