//! A run's manifest, with the command that remakes it.
//!
//! The command spells out every default that decides the results, and leaves out all that does not.

use std::collections::BTreeMap;
use std::path::Path;

use super::Manifest;
use crate::measures::people::Clock;
use crate::sim::DEFAULT_MAX_ROLLS;
use crate::strategy::{Strategy, YardstickKind};
use crate::study::{Kind, Planned};
use crate::text::{joined, shell_word};
use crate::tournament::{Entrant, Settings, Tournament};
use crate::variant::{Knob, Variant};

/// A command line that a shell would read back as these words.
pub fn command_line(words: &[String]) -> String {
    format!("urlab {}", joined(words.iter().map(|word| shell_word(word)), " "))
}

#[derive(Default)]
struct Command {
    words: Vec<String>,
    /// The options that [`Settings`] does not hold, by which a resumed run is checked.
    options: BTreeMap<String, String>,
}

impl Command {
    fn words<T: ToString>(mut self, words: impl IntoIterator<Item = T>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.to_string()));
        self
    }

    /// An option whose values the manifest holds elsewhere.
    fn setting<T: ToString>(self, flag: &str, values: impl IntoIterator<Item = T>) -> Self {
        self.words(values.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]))
    }

    fn option<T: ToString>(mut self, flag: &str, values: impl IntoIterator<Item = T>) -> Self {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        if !values.is_empty() {
            self.options.insert(flag.into(), values.join(" ").trim().into());
        }
        self.setting(flag, values)
    }

    /// Bots are compared by their labels, so that their files may move before a run is resumed.
    fn bots<'a>(mut self, flag: &str, bots: impl IntoIterator<Item = &'a Strategy>) -> Self {
        let bots: Vec<&Strategy> = bots.into_iter().collect();
        if !bots.is_empty() {
            self.options.insert(flag.into(), joined(bots.iter().map(|bot| bot.label()), " "));
        }
        self.setting(flag, bots.iter().map(|bot| bot.name()))
    }

    fn switch(mut self, flag: &str, is_given: bool) -> Self {
        self.options.extend(is_given.then(|| (flag.into(), "given".into())));
        self.words(is_given.then_some(flag))
    }

    fn yardstick(self, kind: YardstickKind, budget: Option<u64>) -> Self {
        self.option("--yardstick", kind.word()).option("--budget", budget)
    }

    fn manifest(
        self,
        settings: Settings,
        variants: &[Variant],
        entrants: Vec<Entrant>,
    ) -> Manifest {
        let manifest = Manifest::new(
            &self.words[0],
            &command_line(&self.words),
            settings,
            variants.into(),
            entrants,
        );
        Manifest { options: self.options, ..manifest }
    }
}

impl Manifest {
    pub fn of_tournament(tournament: &Tournament) -> Self {
        let Tournament { variants, strategies, settings, bases, knobs, .. } = tournament;
        Command::default()
            .words(["tournament"])
            .setting("-v", bases.iter().map(Variant::name))
            .option("--vary", knobs)
            .setting("-s", strategies.iter().map(Strategy::name))
            .setting("--games", [settings.games])
            .setting("--seed", [settings.seed])
            .setting(
                "--max-rolls",
                Some(settings.max_rolls).filter(|&cap| cap != DEFAULT_MAX_ROLLS),
            )
            .yardstick(tournament.yardstick, tournament.budget)
            .bots("--gauntlet", settings.gauntlet.map(|bot| &strategies[bot]))
            .switch("--games-csv", settings.games_csv)
            .switch("--moves-csv", settings.moves_csv)
            .switch("--no-skill-curve", !settings.skill_curve)
            .switch("--exact", settings.exact)
            .switch("--luck-adjust", settings.luck_adjust)
            .manifest(*settings, variants, strategies.iter().map(Entrant::from).collect())
    }

    pub fn of_study(Planned { study, plan, search }: &Planned<'_>) -> Self {
        let names = study.variants().iter().map(Variant::name);
        let (command, knobs): (_, &[Knob]) = match &study.kind {
            Kind::Compare => (Command::default().words(["compare"]).words(names), &[]),
            Kind::Sweep { base, grid } => {
                (Command::default().words(["sweep", base.name()]), &grid.knobs)
            }
            Kind::Design { knobs, .. } => {
                (Command::default().words(["design"]).words(names), knobs)
            }
        };
        let request = &study.request;
        let lineup = &request.lineup;
        let usual = Clock::default();
        let mut command = command
            .setting("--games", request.games)
            .setting("--max-rolls", request.max_rolls)
            .setting("--seed", [request.seed])
            .yardstick(request.yardstick, request.budget)
            .option("--vary", knobs)
            .switch("--quick", request.quick)
            .bots("--strong", &lineup.strong)
            .bots("--weak", &lineup.weak)
            .bots("--ladder", &lineup.ladder)
            .option(
                "--seconds-per-roll",
                Some(lineup.clock.roll).filter(|&seconds| seconds != usual.roll),
            )
            .option(
                "--seconds-per-choice",
                Some(lineup.clock.choice).filter(|&seconds| seconds != usual.choice),
            )
            .option("--weakness", lineup.weaknesses.iter().map(|weakness| weakness.name()))
            .switch("--skill-trace", lineup.skill_trace)
            .switch("--played-details", lineup.played_details)
            .switch("--games-csv", request.games_csv)
            .switch("--moves-csv", request.moves_csv);
        if let Some(search) = search {
            let goal = &search.goal;
            command = command
                .option("--want", goal.wants.iter().map(|want| &want.text))
                .option(if goal.maximize { "--maximize" } else { "--minimize" }, [&goal.figure])
                .option("--candidates", [search.candidates]);
        }
        let settings = Settings {
            games: plan.games,
            seed: plan.seed,
            max_rolls: plan.max_rolls,
            shard: study.shard,
            games_csv: request.games_csv,
            moves_csv: request.moves_csv,
            ..Settings::default()
        };
        command.manifest(settings, study.variants(), lineup.named().map(Entrant::from).collect())
    }

    /// The command that continues the run in this folder. `flags` are those that decide only how it
    /// is written.
    pub fn resume_command(&self, folder: &Path, flags: &[&str]) -> String {
        let rest = Command::default()
            .setting("--shard", self.settings.shard)
            .words(flags)
            .setting("--out", [folder.to_string_lossy()])
            .words(["--resume"]);
        format!("{} {}", self.command, joined(rest.words.iter().map(|word| shell_word(word)), " "))
    }
}
