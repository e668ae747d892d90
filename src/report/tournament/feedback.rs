//! A page for each entrant of a contest: its results, its faults and its mistakes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::error::{FileContext, Result};
use crate::game::Turn;
use crate::host::files;
use crate::play::{Adviser, Mistakes, PlayerMistakes, Record};
use crate::progress::check_cancelled;
use crate::report::charts::Heading;
use crate::report::phrase::{amount, fixed, percent, rate};
use crate::report::picture::Picture;
use crate::report::{Block, GameSource, Opening, Page, Table};
use crate::run::{CHARTS, Manifest};
use crate::strategy::Conduct;
use crate::text::{counted, grouped};
use crate::tournament::{Recall, Results, VariantResults};

const FOLDER: &str = "feedback";
/// About this many of each entrant's games on a variant are judged.
const JUDGED_GAMES: u64 = 100;
const MOST_KINDS: usize = 5;
const MOST_DRAWN: usize = 3;

impl Results {
    pub(in crate::report) fn write_feedback(
        &self,
        manifest: &Manifest,
        source: GameSource<'_>,
        place: &Path,
    ) -> Result<()> {
        let place = place.join(FOLDER);
        let charts = place.join(CHARTS);
        fs::create_dir_all(&charts).cannot("create", &charts)?;
        let mut names = BTreeSet::new();
        let mut write = |label: &str, intro: String, blocks: Vec<Block>| {
            let mut page = Page {
                title: format!("Feedback for {label}"),
                opening: Opening { intro, is_unfolded: true, ..Opening::default() },
                findings: Vec::new(),
                warnings: Vec::new(),
                blocks,
                method: Vec::new(),
                // An entrant is not shown the others' strategies.
                manifest: Manifest {
                    entrants: Vec::new(),
                    command: String::new(),
                    ..manifest.clone()
                },
            };
            let mut name: String = label
                .chars()
                .map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' })
                .collect();
            while !names.insert(name.to_lowercase()) {
                name.push('_');
            }
            for block in &mut page.blocks {
                if let Block::Chart(chart) = block {
                    chart.name = format!("{name}-{}", chart.name);
                    chart.write(&charts)?;
                }
            }
            files::write(&place.join(format!("{name}.html")), page.to_html()?)
        };
        for out in self.left_out() {
            let reason = (out.conduct.faults.is_empty() && out.reason != out.summary())
                .then(|| Block::Verbatim(out.reason.clone()));
            let details = reason
                .into_iter()
                .flat_map(|reason| [Block::Heading("What went wrong".into()), reason]);
            write(
                &out.label,
                format!("It is left out of the contest: {}", out.summary()),
                details.chain(faults(&out.conduct)).collect(),
            )?;
        }
        let judged = (0..self.variants().len()).map(|variant| judge(manifest, variant, source));
        let judged = judged.collect::<Result<Vec<_>>>()?;
        for label in self.strategies() {
            let mut blocks = Vec::new();
            for (variant, (results, (mistakes, basis))) in
                self.variants().iter().zip(&judged).enumerate()
            {
                let conduct = self.conduct(variant, label).cloned().unwrap_or_default();
                blocks.extend(standing(results, label, &conduct));
                blocks.extend(faults(&conduct));
                blocks.extend(
                    mistakes
                        .players
                        .get(label)
                        .into_iter()
                        .flat_map(|own| costliest(own, basis, variant)),
                );
            }
            write(label, String::new(), blocks)?;
        }
        Ok(())
    }
}

/// The mistakes in the first games of each pairing on a variant, and what judged them.
fn judge(
    manifest: &Manifest,
    variant: usize,
    source: GameSource<'_>,
) -> Result<(Mistakes, String)> {
    let GameSource { journal, cache, progress } = source;
    let adviser = Adviser::new(&manifest.variants[variant], None, cache, progress)?;
    let recall = Recall { round_robin: manifest.round_robin(), journal, cache, progress };
    let opponents = manifest.entrants.len().max(2) as u64 - 1;
    let games = JUDGED_GAMES.div_ceil(opponents).next_multiple_of(2).min(manifest.settings.games);
    let mut mistakes = Mistakes::default();
    for (place, meeting) in recall.round_robin.meetings().into_iter().enumerate() {
        check_cancelled(progress)?;
        let can_recall = meeting.bots.iter().all(|&bot| manifest.entrants[bot].strategy().is_ok());
        if meeting.variant == variant && can_recall {
            for game in recall.games(place, 0..games)? {
                mistakes.add(&format!("game {}", game.number), &Record::from(game), &adviser);
            }
        }
    }
    Ok((mistakes, adviser.basis().to_string()))
}

fn standing(results: &VariantResults, label: &str, conduct: &Conduct) -> Vec<Block> {
    let standings = results.standings();
    let Some(place) = standings.iter().position(|own| own.strategy == label) else {
        return Vec::new();
    };
    let speed = conduct.ms_per_choice().map(|ms| format!(" It took {ms:.2} ms a choice."));
    let text = format!(
        "It is number {} of {}, and won {} of its {}.{}",
        place + 1,
        standings.len(),
        rate(standings[place].win_rate),
        counted(standings[place].games, "game"),
        speed.unwrap_or_default()
    );
    let opponents = standings.iter().filter(|other| other.strategy != label);
    let rows = opponents.filter_map(|other| {
        Some(vec![other.strategy.clone(), rate(results.win_rate(label, &other.strategy)?)])
    });
    vec![
        Block::Heading(format!("Results on {}", results.variant().label())),
        Block::Text(text),
        Block::Table(Table::new(
            "Its wins, with 95% intervals",
            1,
            &["Opponent", "Games won"],
            rows,
        )),
    ]
}

fn faults(conduct: &Conduct) -> Vec<Block> {
    let mut blocks = Vec::new();
    if conduct.fault_count > 0 {
        blocks.push(Block::Heading("Faults".into()));
        blocks.push(Block::Text(format!(
            "It forfeited {}. The first faults follow, each with the lines that it had been sent.",
            counted(conduct.fault_count, "game")
        )));
    }
    blocks.extend(conduct.faults.iter().map(|[words, exchange]| {
        Block::Verbatim(format!(
            "{words}

{exchange}"
        ))
    }));
    blocks
}

fn costliest(own: &PlayerMistakes, basis: &str, variant: usize) -> Vec<Block> {
    let Some(cost) = own.cost_mean().filter(|_| !own.worst.is_empty()) else { return Vec::new() };
    let text = format!(
        "In {} it lost {} points a decision. A point is 1% of the chance of winning, and chances are {basis}.",
        counted(own.games, "game"),
        amount(cost.scaled(100.0), 2)
    );
    let kinds = own.kinds().into_iter().take(MOST_KINDS).map(|kind| {
        let words = kind.rule.map_or(kind.kind.into(), |rule| format!("{} “{rule}”", kind.kind));
        vec![words, grouped(kind.count), percent(kind.share, 0)]
    });
    let header = ["It was a mistake that it", "Times", "Share of the loss"];
    let mut blocks = vec![
        Block::Heading("Mistakes".into()),
        Block::Text(text),
        Block::Table(Table::new("Its costliest kinds of mistake", 1, &header, kinds)),
    ];
    for (number, mistake) in own.worst.iter().take(MOST_DRAWN).enumerate() {
        let (rules, position, roll, choices) = &mistake.scene;
        let turn = Turn::new(rules.rules(), position, *roll);
        let heading = Heading {
            data: "",
            name: format!("mistake-{variant}-{number}"),
            title: format!(
                "It {} and lost {} points",
                mistake.kind,
                fixed(100.0 * mistake.cost, 1)
            ),
            note: format!(
                "With {}, the best for {} was “{}”, and it played “{}”.",
                turn.rolls_in_words(),
                turn.seat(),
                mistake.best,
                mistake.played
            ),
        };
        blocks.push(Block::Chart(Picture::two_choices(rules, &turn, *choices, heading)));
    }
    blocks
}
