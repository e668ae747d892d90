//! A variant's measures as they read in tables and on charts.

use crate::measures::{Form, Measure, Seating, Topic, people};
use crate::report::Table;
use crate::report::charts::{Axis, Chart};
use crate::report::phrase::{amount, fixed, percent, rate};
use crate::stats::Estimate;
use crate::study::{PlayerRecord, Subject};
use crate::text::{distinct, joined};

impl Measure {
    /// Without its interval.
    pub(super) fn brief(&self, value: f64) -> String {
        self.with_more_decimals(value, 0)
    }

    /// Two values, with enough decimals to tell them apart.
    pub(super) fn apart(&self, values: [f64; 2]) -> [String; 2] {
        let texts = |more: usize| values.map(|value| self.with_more_decimals(value, more));
        (0..4).map(texts).find(|[first, second]| first != second).unwrap_or_else(|| texts(4))
    }

    pub(crate) fn with_interval(&self, estimate: Estimate) -> String {
        match self.form {
            Form::Rate => rate(estimate),
            Form::Amount { decimals } => amount(estimate, decimals),
        }
    }

    fn with_more_decimals(&self, value: f64, more: usize) -> String {
        match self.form {
            Form::Rate => percent(value, 1 + more),
            Form::Amount { decimals } => fixed(value, decimals + more),
        }
    }

    pub(super) fn axis(&self) -> Axis {
        let axis = if self.form == Form::Rate {
            Axis::percent(&self.caption())
        } else {
            Axis::plain(&self.caption())
        };
        self.even.into_iter().fold(axis, Axis::marked)
    }
}

impl Subject<'_> {
    /// What tables, charts and sentences call it.
    pub fn label(&self) -> &str {
        self.variant.caption()
    }

    /// What a chart calls the player that measured it.
    pub fn expert(&self) -> &'static str {
        self.plan.expert.map_or("no expert", |expert| expert.player())
    }

    /// Whether any game of the expert against itself had a winner.
    pub fn has_finished_games(&self) -> bool {
        self.duels.self_play().is_some_and(|tally| tally.games() > tally.total(Seating::unfinished))
    }

    /// With its interval. Empty where the measure does not apply.
    pub fn text(&self, measure: &Measure) -> String {
        let Some(estimate) = self.get(measure) else { return String::new() };
        let figure = measure.with_interval(estimate);
        if measure.is_exact(self.duels) { format!("{figure} (exact)") } else { figure }
    }
}

/// Whether any of these variants was measured by an undertrained expert.
pub fn is_any_rough(subjects: &[Subject<'_>]) -> bool {
    subjects.iter().any(|subject| subject.has_expert() && subject.plan.is_rough(subject.variant))
}

/// The word that goes before a claim about these variants, if one is needed.
pub fn hedge(subjects: &[Subject<'_>]) -> &'static str {
    if is_any_rough(subjects) { "probably " } else { "" }
}

/// Who plays the games behind some measures, as a chart's note says it.
pub fn players(subjects: &[Subject<'_>], measures: &[&Measure]) -> String {
    let Some(subject) = subjects.first() else { return String::new() };
    let record = subject.plan.players.as_ref();
    let people = record.map(PlayerRecord::in_words).unwrap_or_default();
    let sentences = measures.iter().flat_map(|&measure| {
        let timed = record.filter(|_| *measure == people::MINUTES);
        [
            Some(measure.players(subject.expert(), &people)),
            timed.map(|record| record.clock.in_words()),
            record
                .filter(|_| measure.topic == Topic::PeoplesStakes)
                .map(PlayerRecord::evening_in_words),
        ]
    });
    joined(distinct(sentences.flatten()), " ")
}

impl Chart {
    /// Notes which measures it shows, and warns if an undertrained bot took only those. Where the
    /// expert itself is undertrained, the whole page is marked instead.
    pub(super) fn showing(mut self, subjects: &[Subject<'_>], measures: &[&Measure]) -> Self {
        self.may_need_expert = !measures.iter().all(|measure| people::is_cheap(measure));
        if has_rough_figure(subjects, measures) && !is_any_rough(subjects) {
            self.add_banner("Rough: the bot that plays for counters is undertrained.");
        }
        self
    }
}

fn has_rough_figure(subjects: &[Subject<'_>], measures: &[&Measure]) -> bool {
    measures.iter().any(|measure| subjects.iter().any(|subject| subject.is_rough(measure)))
}

/// A row for each variant, and a column for each measure that applies to any.
pub fn table(caption: &str, subjects: &[Subject<'_>], measures: &[&Measure]) -> Table {
    let header: Vec<String> = ["Variant".into()]
        .into_iter()
        .chain(measures.iter().map(|measure| measure.caption()))
        .collect();
    let row = |subject: &Subject<'_>| {
        let figures = measures.iter().map(|measure| subject.text(measure));
        [subject.label().into()].into_iter().chain(figures).collect()
    };
    let is_rough = has_rough_figure(subjects, measures);
    let caption = if is_rough { format!("{caption} (rough)") } else { caption.into() };
    Table::new(&caption, 1, &header, subjects.iter().map(row)).without_empty_columns()
}
