//! Luck against skill under other models of a weak player.

use super::{Subject, hedge};
use crate::measures::weakness::{Model, Rung};
use crate::measures::{DuelTallies, betting};
use crate::report::Block;
use crate::report::charts::{Axis, Bars, Chart, Curves, Heading, Series};
use crate::report::phrase::percent;
use crate::stats::Estimate;
use crate::study::other_models;

/// For each model, whether the variants keep the order that blunders give them.
pub fn findings(subjects: &[Subject<'_>]) -> Vec<String> {
    let finding = |model: Model| {
        let opponents = match model {
            Model::Temperature => "its copies at a temperature",
            Model::Search => "small tree searches",
            Model::Ladder => "the bots of the ladder",
            Model::Blunder | Model::Counters => return None,
        };
        let edges = |subject: &Subject<'_>| {
            Some([
                Model::Blunder.mean_win_rate(subject.duels)?,
                model.mean_win_rate(subject.duels)?,
            ])
        };
        let measured: Vec<_> = subjects
            .iter()
            .filter_map(|subject| Some((subject.label(), edges(subject)?)))
            .collect();
        let mut pairs =
            measured.iter().flat_map(|first| measured.iter().map(move |second| (first, second)));
        let is_above = |first: Estimate, second: Estimate| first.low > second.high;
        let reversed = pairs.find(|(first, second)| {
            is_above(first.1[0], second.1[0]) && is_above(second.1[1], first.1[1])
        });
        Some(match reversed {
            Some(((first, _), (second, _))) => format!(
                "The model of weakness matters: against blunderers the expert {}wins more on \
                 {first} than on {second}, but against {opponents} it wins more on {second}.",
                hedge(subjects)
            ),
            None => format!(
                "Against {opponents}, no two variants clearly swap the order of the expert's wins \
                 that blunders give."
            ),
        })
    };
    other_models(subjects).into_iter().filter(|_| subjects.len() > 1).filter_map(finding).collect()
}

pub fn charts(subjects: &[Subject<'_>]) -> Vec<Block> {
    other_models(subjects).into_iter().map(|model| Block::Chart(chart(subjects, model))).collect()
}

fn chart(subjects: &[Subject<'_>], model: Model) -> Chart {
    let expert = subjects.first().map_or("", Subject::expert);
    let wins = Axis::percent("Games that the expert wins").covering(0.5, 1.0).marked(0.5);
    let heading = |title: &str, players: String| Heading {
        data: "weakness",
        name: format!("luck-versus-skill-{}", model.name()),
        title: format!("Luck versus skill, {title}"),
        note: format!("{players}, over both seats. Error bars are 95% intervals."),
    };
    let curves = |point: fn(&Rung) -> Option<(f64, Estimate)>, x: Axis, y: Axis| {
        let series = |subject: &Subject<'_>| Series {
            label: subject.label().into(),
            points: model.rungs(subject.duels).iter().filter_map(point).collect(),
        };
        Curves { series: subjects.iter().map(series).collect(), x, y }
    };
    match model {
        Model::Blunder | Model::Temperature => {
            let x =
                Axis::plain("The copy's temperature, in points of winning chance").holding([0.0]);
            let players = format!(
                "The expert, {expert}, against a copy that makes a mistake the less often the \
                 more it costs"
            );
            curves(|rung| Some((rung.level, rung.win_rate)), x, wins)
                .draw(heading("by temperature", players))
        }
        Model::Search => {
            let x = Axis::whole("Doublings of the search's budget, from 1 playout for each choice");
            let players =
                format!("The expert, {expert}, against a tree search with random playouts");
            curves(|rung| Some((libm::log2(rung.level), rung.win_rate)), x, wins)
                .draw(heading("by search", players))
        }
        Model::Counters => {
            let x =
                Axis::plain("The copy's chance of choosing at random instead").covering(0.0, 1.0);
            let y = Axis::plain("Counters won from the copy in a game").marked(0.0);
            let players = "A trained bot that plays for counters against a copy that sometimes \
                           chooses at random"
                .into();
            curves(|rung| Some((rung.level, rung.counters?)), x, y)
                .draw(heading("in counters", players))
                .showing(subjects, &[&betting::SKILL_COUNTERS])
        }
        Model::Ladder => {
            let rows = subjects.iter().flat_map(|subject| {
                model.rungs(subject.duels).into_iter().map(move |rung| {
                    let name =
                        format!("{} on {}", subject.level_text(model, &rung), subject.label());
                    (name, rung.win_rate, percent(rung.win_rate.value, 1))
                })
            });
            let players = format!("The expert, {expert}, against each bot");
            Bars { rows: rows.collect(), axis: wins, from_zero: false }
                .draw(heading("by bot", players))
        }
    }
}

impl Model {
    /// The expert's mean win rate over the rungs, by which variants can be put in order.
    fn mean_win_rate(self, duels: &DuelTallies) -> Option<Estimate> {
        let rungs = self.rungs(duels);
        let total = Estimate::sum(rungs.iter().map(|rung| rung.win_rate));
        (!rungs.is_empty()).then(|| total.scaled(1.0 / rungs.len() as f64))
    }
}
