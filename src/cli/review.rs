//! `urlab review`.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Console;
use super::options::Threads;
use super::playtests::Opinion;
use super::records::Sources;
use super::table::Advice;
use super::table::terminal::draw_turn;
use crate::game::Turn;
use crate::play::{Adviser, Basis, Mistakes, PlayerMistakes, Playtest};
use crate::report::phrase::{amount, fixed, percent, rate};
use crate::report::{Table, terminal};
use crate::text::{distinct, folded, grouped, joined, printable, quoted, suggestion};
use crate::{Error, Estimate, Progress, Result};

/// So many of a player's worst mistakes are drawn, with the piece that should have moved in brackets.
const MOST_DRAWN: usize = 2;

/// Say where players or bots lose, over many games
///
/// Choices are valued by the solved table where that is small or in the cache (see `urlab solve`),
/// and otherwise by a briefly trained network.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab review playtests/\n  urlab review \
                        results/run-001-tournament --player greedy")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Show only the player with this name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    advice: Advice,
    #[command(flatten)]
    threads: Threads,
}

struct Reviewer<'a> {
    args: &'a Args,
    console: &'a Console,
    /// By the rules' cache key.
    advisers: HashMap<String, Adviser>,
    mistakes: Mistakes,
    opinions: Vec<Opinion>,
}

impl Reviewer<'_> {
    fn add(&mut self, name: &str, game: &Playtest) -> Result<()> {
        self.opinions.extend(Opinion::of(name, game));
        let record = &game.record;
        let key = record.rules().cache_key(false);
        if !self.advisers.contains_key(&key) {
            let adviser = self.args.advice.adviser(&record.variant, self.console)?;
            adviser.fault().iter().for_each(|fault| self.console.warn(fault));
            self.advisers.insert(key.clone(), adviser);
        }
        self.mistakes.add(&printable(name), record, &self.advisers[&key]);
        Ok(())
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut reviewer = Reviewer {
            args: &self,
            console,
            advisers: HashMap::new(),
            mistakes: Mistakes::default(),
            opinions: Vec::new(),
        };
        self.threads
            .install(|| self.sources.each(console, |name, game| reviewer.add(name, &game)))?;
        let Mistakes { players, all, .. } = &reviewer.mistakes;
        let is_wanted =
            |name: &str| self.player.as_ref().is_none_or(|wanted| folded(wanted) == folded(name));
        let shown: Vec<_> = players
            .iter()
            .map(|(name, player)| (name.as_str(), player))
            .filter(|(name, _)| is_wanted(name))
            .collect();
        if let Some(wanted) = self.player.as_ref().filter(|_| shown.is_empty()) {
            let hint = suggestion(wanted, &players.keys().collect::<Vec<_>>());
            return Err(Error::input(format!("no game has a player {}: {hint}", quoted(wanted))));
        }
        let mut bases = distinct(reviewer.advisers.values().map(Adviser::basis));
        bases.sort_unstable();
        let basis = joined(&bases, ", or for some rules ");
        let json = || {
            let players: Value =
                shown.iter().map(|&(name, player)| to_json(name, player)).collect();
            json!({ "basis": basis, "players": players, "all": to_json("all", all), "opinions": reviewer.opinions })
        };
        let text = || {
            let everyone = (shown.len() > 1).then_some(("All together", all));
            let details = shown
                .iter()
                .filter(|(_, player)| !player.worst.is_empty())
                .map(|&(name, player)| details(name, player));
            let ending = format!("A point is 1% of the chance of winning. Chances are {basis}.");
            joined(
                details
                    .chain([
                        terminal::table(&summary(shown.iter().copied().chain(everyone))),
                        ending,
                    ])
                    .chain(Opinion::in_words(&reviewer.opinions)),
                "\n\n",
            )
        };
        console.show(text, json)?;
        if bases.iter().any(|&basis| basis != Basis::Exact) {
            console.note(
                "These figures are rough. After `urlab solve` of the games' rules, they are exact.",
            );
        }
        Ok(())
    }
}

fn to_json(name: &str, player: &PlayerMistakes) -> Value {
    let mut json = json!({ "name": name, "games": player.games, "decisions": player.decisions });
    for (key, figure) in [("best_share", player.best_share()), ("cost_mean", player.cost_mean())] {
        json[key] = figure.map(|figure| figure.value).into();
        json[format!("{key}_low")] = figure.map(|figure| figure.low).into();
        json[format!("{key}_high")] = figure.map(|figure| figure.high).into();
    }
    json["kinds"] = json!(player.kinds());
    json["phases"] = json!(player.phases());
    json["worst"] = json!(player.worst);
    json
}

fn summary<'a>(players: impl Iterator<Item = (&'a str, &'a PlayerMistakes)>) -> Table {
    let row = |(name, player): (&str, &PlayerMistakes)| {
        let points = |cost: Estimate| amount(cost.scaled(100.0), 2);
        vec![
            name.into(),
            grouped(player.games),
            grouped(player.decisions),
            player.best_share().map(rate).unwrap_or_default(),
            player.cost_mean().map(points).unwrap_or_default(),
        ]
    };
    let header = ["Player", "Games", "Decisions", "Best choice", "Points lost a decision"];
    Table::new("The players, with 95% intervals over games", 1, &header, players.map(row))
}

fn details(name: &str, player: &PlayerMistakes) -> String {
    let kinds = player.kinds().into_iter().map(|kind| {
        vec![
            kind.rule.map_or(kind.kind.into(), |rule| format!("{} `{rule}`", kind.kind)),
            grouped(kind.count),
            fixed(100.0 * kind.cost / kind.count as f64, 2),
            percent(kind.share, 0),
        ]
    });
    let header = ["It was a mistake that it", "Times", "Points each", "Share of the loss"];
    let phases = player.phases().into_iter().filter(|phase| phase.decisions > 0).map(|phase| {
        vec![
            phase.phase.into(),
            grouped(phase.decisions),
            fixed(100.0 * phase.cost / phase.decisions as f64, 2),
            percent(phase.share, 0),
        ]
    });
    let phases = Table::new(
        &format!("When {name} loses"),
        1,
        &["Phase", "Decisions", "Points each", "Share of the loss"],
        phases,
    );
    let worst = player.worst.iter().enumerate().map(|(place, mistake)| {
        let (variant, position, roll, [best, _]) = &mistake.scene;
        let turn = Turn::new(variant.rules(), position, *roll);
        let text = format!(
            "{} points in {}, turn {}: with {} in {} it played “{}”, and the best was “{}”.",
            fixed(100.0 * mistake.cost, 1),
            mistake.game,
            mistake.turn,
            turn.rolls_in_words(),
            mistake.position,
            mistake.played,
            mistake.best
        );
        let board = (place < MOST_DRAWN).then(|| {
            let board = draw_turn(variant, &turn, *best);
            format!("\n{}\n", textwrap::indent(&board, "  "))
        });
        terminal::paragraph("- ", &text) + &board.unwrap_or_default()
    });
    format!(
        "{}\n\n{}\n\n{}",
        terminal::table(&Table::new(&format!("Where {name} loses"), 1, &header, kinds)),
        terminal::table(&phases),
        joined(worst, "\n")
    )
}
