//! The manifest of a run that is about to be played.

use std::fmt::Display;
use std::path::Path;

use super::manifest::{Manifest, RunKind};
use super::options::{AsText, On, Options};
use crate::game::Objective;
use crate::strategy::{Strategy, YardstickKind};
use crate::study::{Kind, Planned};
use crate::text::{joined, shell_word};
use crate::tournament::{Entrant, Settings, Tournament};
use crate::variant::Variant;

impl Manifest {
    pub fn new(
        kind: RunKind,
        settings: Settings,
        variants: Vec<Variant>,
        entrants: Vec<Entrant>,
    ) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self {
            version,
            kind,
            command: String::new(),
            settings,
            variants,
            entrants,
            options: Options::default(),
        }
    }

    pub fn of_tournament(tournament: &Tournament) -> Self {
        let Tournament { settings, variants, strategies, .. } = tournament;
        let entrants = strategies.iter().map(Entrant::from).collect();
        let manifest = Self::new(RunKind::Tournament, *settings, variants.clone(), entrants);
        Self { options: Options::of_tournament(tournament), ..manifest }
    }

    pub fn of_study(planned: &Planned<'_>) -> Self {
        let Planned { study, plan, .. } = planned;
        let kind = match study.kind {
            Kind::Compare => RunKind::Compare,
            Kind::Sweep(_) => RunKind::Sweep,
            Kind::Design { .. } => RunKind::Design,
        };
        let settings = Settings {
            games: plan.games,
            seed: plan.seed,
            max_rolls: plan.max_rolls,
            shard: study.shard,
            games_csv: study.request.games_csv,
            moves_csv: study.request.moves_csv,
            ..Settings::default()
        };
        let entrants = study.request.players.named().map(Entrant::from).collect();
        let manifest = Self::new(kind, settings, study.variants().into(), entrants);
        Self { options: Options::of_study(planned), ..manifest }
    }

    /// The command that continues the run in this folder, if the run has a command.
    pub fn resume_command(&self, folder: &Path) -> Option<String> {
        let shard =
            self.settings.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        let folder = shell_word(&folder.to_string_lossy());
        (!self.command.is_empty())
            .then(|| format!("{}{shard} --out {folder} --resume", self.command))
    }
}

fn on(is_on: bool) -> Option<On> {
    is_on.then_some(On::Given)
}

fn list(items: impl IntoIterator<Item: Display>) -> Option<String> {
    Some(joined(items, " ").trim().to_owned()).filter(|text| !text.is_empty())
}

impl Options {
    fn of_tournament(tournament: &Tournament) -> Self {
        let Tournament { settings, strategies, knobs, .. } = tournament;
        Self {
            expert: Some(tournament.expert).filter(|&kind| kind != YardstickKind::Automatic),
            budget: tournament.budget.map(AsText),
            knobs: list(knobs),
            gauntlet: list(settings.gauntlet.map(|bot| strategies[bot].label())),
            games_csv: on(settings.games_csv),
            moves_csv: on(settings.moves_csv),
            no_skill_curve: on(!settings.skill_curve),
            exact: on(settings.exact),
            luck_adjust: on(settings.luck_adjust),
            rank_by: list(settings.ranks_by_counters.then_some(Objective::Counters)),
            ..Self::default()
        }
    }

    fn of_study(Planned { study, search, .. }: &Planned<'_>) -> Self {
        let request = &study.request;
        let players = &request.players;
        let goal = search.as_ref().map(|search| &search.goal);
        let pushed =
            |up: bool| list(goal.filter(|goal| goal.maximize == up).map(|goal| &goal.figure));
        Self {
            expert: Some(request.expert).filter(|&kind| kind != YardstickKind::Automatic),
            budget: request.budget.map(AsText),
            knobs: match &study.kind {
                Kind::Compare => None,
                Kind::Sweep(grid) => list(&grid.knobs),
                Kind::Design { knobs, .. } => list(knobs),
            },
            quick: on(request.quick),
            strong: list(players.strong.iter().map(Strategy::label)),
            strong_seat: list(players.strong_seat),
            evening: players.evening.map(AsText),
            weak: list(players.weak.iter().map(Strategy::label)),
            ladder: list(players.ladder.iter().map(Strategy::label)),
            seconds_per_roll: players.seconds_per_roll.map(AsText),
            seconds_per_choice: players.seconds_per_choice.map(AsText),
            weaknesses: list(players.optional.weaknesses.iter().map(|weakness| weakness.name())),
            skill_trace: on(players.optional.skill_trace),
            played_details: on(players.optional.played_details),
            games_csv: on(request.games_csv),
            moves_csv: on(request.moves_csv),
            wants: list(goal.iter().flat_map(|goal| &goal.wants).map(|want| &want.text)),
            maximize: pushed(true),
            minimize: pushed(false),
            candidates: search.as_ref().map(|search| AsText(search.candidates)),
            ..Self::default()
        }
    }
}
