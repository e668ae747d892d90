//! A tournament whose bots are ready, and playing it.

use super::bracket::{self, Bracket};
use super::game::check_max_rolls;
use super::schedule::{Fixture, play_all};
use super::{Duel, Entrant, Kept, MAX_GAMES, Roster, Tournament, exact};
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::journal::Shard;
use crate::learn::check_budget;
use crate::measures::{BLUNDER_RATES, ObserverConfig, Watch};
use crate::progress::Progress;
use crate::rng::Key;
use crate::strategy::{ExpertSpec, PERFECT_POSITIONS, Player, Strategy};
use crate::text::{grouped, quoted};
use crate::variant::Variant;

/// A round robin's pairings grow as the square of this.
const MAX_STRATEGIES: usize = 200;

pub struct Prepared<'a> {
    tournament: &'a Tournament,
    entrants: Vec<Entrant>,
    /// By variant, then by strategy.
    players: Vec<Vec<Player>>,
    yardstick: Option<ExpertSpec>,
}

fn check_labels<'a>(noun: &str, labels: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut labels: Vec<&str> = labels.collect();
    labels.sort_unstable();
    match labels.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::input(format!(
            "the {noun} {} is entered twice: drop one, or give it another `name`",
            quoted(pair[0])
        ))),
        None if labels.is_empty() => {
            Err(Error::input(format!("a tournament needs at least one {noun}")))
        }
        None => Ok(()),
    }
}

impl Tournament {
    /// The checks that take no time.
    pub(crate) fn check(&self) -> Result<()> {
        check_labels("variant", self.variants.iter().map(Variant::label))?;
        check_labels("strategy", self.strategies.iter().map(Strategy::label))?;
        if self.strategies.len() > MAX_STRATEGIES {
            return Err(Error::input(format!(
                "a tournament may have at most {MAX_STRATEGIES} strategies"
            )));
        }
        if !(1..=MAX_GAMES).contains(&self.settings.games) {
            return Err(Error::input(format!(
                "a pairing must have from 1 to {} games",
                grouped(MAX_GAMES)
            )));
        }
        check_max_rolls(self.settings.max_rolls)?;
        self.budget.into_iter().try_for_each(check_budget)?;
        self.settings.shard.iter().try_for_each(Shard::check)
    }

    /// What measures the luck that is taken out, if any is.
    pub(crate) fn chosen_yardstick(&self) -> Option<ExpertSpec> {
        self.settings.luck_adjust.then(|| {
            let perfect = self.yardstick.is_perfect(&self.variants, PERFECT_POSITIONS);
            ExpertSpec { perfect, budget: self.budget, effort: 1.0 }
        })
    }

    /// Does all that can fail on bad input, before any game is played or file written.
    pub(crate) fn prepare(&self, progress: &dyn Progress) -> Result<Prepared<'_>> {
        self.check()?;
        let yardstick = self.chosen_yardstick();
        let entrants = self.strategies.iter().map(Entrant::from).collect();
        let mut prepared = Prepared { tournament: self, entrants, players: Vec::new(), yardstick };
        for meeting in prepared.bracket().meetings().into_iter().filter(|_| self.settings.exact) {
            exact::check(
                &self.variants[meeting.variant],
                meeting.bots.map(|bot| &self.strategies[bot]),
                &self.cache,
            )?;
        }
        for variant in &self.variants {
            yardstick.iter().try_for_each(|yardstick| yardstick.check(variant, &self.cache))?;
            if let Some(yardstick) = yardstick.filter(|yardstick| !yardstick.perfect) {
                yardstick.expert(variant, &self.cache, progress)?;
            }
            let ready = self
                .strategies
                .iter()
                .map(|strategy| Player::new(strategy, variant, &self.cache, progress));
            prepared.players.push(ready.collect::<Result<_>>()?);
        }
        Ok(prepared)
    }
}

impl Prepared<'_> {
    pub fn bracket(&self) -> Bracket<'_> {
        Bracket {
            settings: self.tournament.settings,
            variants: &self.tournament.variants,
            entrants: &self.entrants,
        }
    }

    /// Plays what the journal lacks. Returns why it stopped short, if it did.
    pub fn play(&self, journal: &Journal, progress: &dyn Progress) -> Result<Option<String>> {
        let halt = || self.players.iter().flatten().find_map(Player::halt);
        if self.tournament.settings.exact {
            self.solve(journal, progress)?;
        }
        self.round_robin(journal, progress)?;
        if self.tournament.settings.skill_curve && halt().is_none() {
            self.skill_curves(journal, progress)?;
        }
        for (variant, players) in self.players.iter().enumerate() {
            let reports: Vec<String> = players.iter().flat_map(Player::fault_reports).collect();
            if !reports.is_empty() {
                journal.note(&Roster::of(self.bracket(), journal).faults(variant), &reports)?;
            }
        }
        Ok(halt())
    }

    fn solve(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Tournament { variants, strategies, settings, cache, .. } = self.tournament;
        let roster = Roster::of(self.bracket(), journal);
        for (job, meeting) in self.bracket().meetings().into_iter().enumerate() {
            let name = roster.meeting("exact", meeting);
            let bots = meeting.bots.map(|bot| &strategies[bot]);
            if settings.shard.is_none_or(|shard| shard.takes(job))
                && journal.noted::<[f64; 2]>(&name).is_none()
            {
                journal.note(
                    &name,
                    &exact::light_wins(&variants[meeting.variant], bots, cache, progress)?,
                )?;
            }
        }
        Ok(())
    }

    fn round_robin(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Tournament { variants, settings, cache, .. } = self.tournament;
        let bracket = self.bracket();
        let roster = Roster::of(bracket, journal);
        let mut observer_configs = Vec::new();
        if let Some(yardstick) = self.yardstick {
            journal.note(bracket::YARDSTICK, &yardstick)?;
            for variant in variants {
                observer_configs.push(ObserverConfig {
                    expert: yardstick.expert(variant, cache, progress)?,
                    detailed: false,
                    for_counters: None,
                });
            }
        }
        let fixture = |(earlier, meeting): (u64, bracket::Meeting)| {
            let duel = Duel {
                rules: variants[meeting.variant].rules(),
                players: meeting.bots.map(|bot| self.players[meeting.variant][bot].clone()),
                key: bracket.key(meeting),
                paired: meeting.is_paired(),
                games: settings.games,
                max_rolls: settings.max_rolls,
                watch: observer_configs.get(meeting.variant).cloned().map(Watch::judged),
                varies_draws: false,
                first_game: Some(earlier * settings.games + 1),
                // An outside bot cannot be asked again, so its games are kept whole for replays.
                kept: match meeting
                    .bots
                    .iter()
                    .any(|&bot| self.players[meeting.variant][bot].is_outside())
                {
                    true => Kept::Choices,
                    false => settings.kept(self.yardstick.is_some()),
                },
            };
            Fixture { name: roster.meeting("play", meeting), duel }
        };
        play_all(
            &(0..).zip(bracket.meetings()).map(fixture).collect::<Vec<_>>(),
            settings.shard,
            journal,
            "Playing",
            progress,
        )
    }

    /// Each variant's best bot against its blundering self. A shard cannot know the best, and plays
    /// its part for all.
    fn skill_curves(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let settings = self.tournament.settings;
        let standings = self.bracket().results(journal, None);
        let games = bracket::skill_games(settings.games);
        let roster = Roster::of(self.bracket(), journal);
        let mut fixtures = Vec::new();
        for (variant, (results, players)) in
            standings.variants().iter().zip(&self.players).enumerate()
        {
            let is_wanted = |&&bot: &&usize| settings.shard.is_some() || bot == results.best();
            for &bot in results.order.iter().filter(is_wanted) {
                fixtures.extend(BLUNDER_RATES.map(|rate| {
                    let duel = Duel {
                        rules: results.variant().rules(),
                        players: [players[bot].clone(), players[bot].blundering(rate)],
                        key: Key::new(settings.seed, &["skill", "curve", &rate.to_string()]),
                        paired: true,
                        games,
                        max_rolls: settings.max_rolls,
                        watch: None,
                        varies_draws: false,
                        first_game: None,
                        kept: Kept::Totals,
                    };
                    Fixture { name: roster.skill(variant, bot, rate), duel }
                }));
            }
        }
        play_all(&fixtures, settings.shard, journal, "Measuring skill", progress)
    }
}
