//! A tournament whose bots are ready, and playing it.

use super::contest::LEFT_OUT;
use super::faults::FirstFaults;
use super::game::check_max_rolls;
use super::round_robin::{self, RoundRobin};
use super::schedule::{Fixture, play_all};
use super::{Duel, Entrant, EntryNames, Kept, MAX_GAMES, Tournament, exact};
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::journal::Shard;
use crate::learn::check_budget;
use crate::measures::{BLUNDER_RATES, Watch};
use crate::progress::Progress;
use crate::rng::Key;
use crate::strategy::{Conduct, ExpertSpec, PERFECT_POSITIONS, Player, Strategy};
use crate::text::{grouped, quoted};
use crate::variant::Variant;

/// A round robin's pairings grow as the square of this.
const MAX_STRATEGIES: usize = 200;

pub struct Prepared<'a> {
    tournament: &'a Tournament,
    entrants: Vec<Entrant>,
    /// By variant, then by strategy.
    players: Vec<Vec<Player>>,
    expert: Option<ExpertSpec>,
    /// By variant.
    pub faults: Vec<FirstFaults>,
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
    pub(crate) fn chosen_expert(&self) -> Option<ExpertSpec> {
        self.settings.luck_adjust.then(|| {
            let perfect = self.expert.is_perfect(&self.variants, PERFECT_POSITIONS);
            ExpertSpec::new(perfect, self.budget)
        })
    }

    /// Does all that can fail on bad input, before any game is played or file written.
    pub(crate) fn prepare(&self, progress: &dyn Progress) -> Result<Prepared<'_>> {
        self.check()?;
        let expert = self.chosen_expert();
        let entrants = self.strategies.iter().map(Entrant::from).collect();
        let faults = self.variants.iter().map(|_| FirstFaults::default()).collect();
        let mut prepared =
            Prepared { tournament: self, entrants, players: Vec::new(), expert, faults };
        for meeting in prepared.round_robin().meetings().into_iter().filter(|_| self.settings.exact)
        {
            exact::check(
                &self.variants[meeting.variant],
                meeting.bots.map(|bot| &self.strategies[bot]),
                &self.cache,
            )?;
        }
        for variant in &self.variants {
            expert.iter().try_for_each(|expert| expert.check(variant, &self.cache))?;
            if let Some(spec) = expert.filter(|spec| !spec.perfect) {
                spec.expert(variant, &self.cache, progress)?;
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
    pub fn round_robin(&self) -> RoundRobin<'_> {
        RoundRobin {
            settings: self.tournament.settings,
            variants: &self.tournament.variants,
            entrants: &self.entrants,
        }
    }

    /// Plays what the journal lacks. Returns why it stopped short, if it did.
    pub fn play(&self, journal: &Journal, progress: &dyn Progress) -> Result<Option<String>> {
        let halt = || self.players.iter().flatten().find_map(Player::halt);
        let is_contest = self.tournament.settings.is_contest;
        if is_contest {
            journal.note(LEFT_OUT, &self.tournament.left_out)?;
        }
        if self.tournament.settings.exact {
            self.solve(journal, progress)?;
        }
        self.play_meetings(journal, progress)?;
        if self.tournament.settings.skill_curve && halt().is_none() {
            self.skill_curves(journal, progress)?;
        }
        for (variant, players) in self.players.iter().enumerate() {
            let names = EntryNames::of(self.round_robin(), journal);
            let reports: Vec<String> = players.iter().flat_map(Player::fault_reports).collect();
            if is_contest {
                for (bot, player) in players.iter().enumerate() {
                    let name = names.conduct(variant, bot);
                    let mut conduct: Conduct = journal.noted(&name).unwrap_or_default();
                    conduct.add(player.conduct());
                    journal.note(&name, &conduct)?;
                }
            } else if !reports.is_empty() {
                journal.note(&names.faults(variant), &reports)?;
            }
        }
        Ok(halt())
    }

    fn solve(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Tournament { variants, strategies, settings, cache, .. } = self.tournament;
        let names = EntryNames::of(self.round_robin(), journal);
        for (job, meeting) in self.round_robin().meetings().into_iter().enumerate() {
            let name = names.meeting("exact", meeting);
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

    fn play_meetings(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Tournament { variants, settings, cache, .. } = self.tournament;
        let round_robin = self.round_robin();
        let names = EntryNames::of(round_robin, journal);
        let mut experts = Vec::new();
        if let Some(spec) = self.expert {
            journal.note(round_robin::EXPERT, &spec)?;
            for variant in variants {
                experts.push(spec.expert(variant, cache, progress)?);
            }
        }
        let fixture = |(earlier, meeting): (u64, round_robin::Meeting)| {
            let rules = variants[meeting.variant].rules();
            let players = meeting.bots.map(|bot| self.players[meeting.variant][bot].clone());
            // An outside bot cannot be asked again, so its games are kept whole for replays.
            let is_outside = players.iter().any(Player::is_outside);
            let duel = Duel {
                paired: meeting.is_paired(),
                watch: experts.get(meeting.variant).map(Watch::Ledger),
                // A contest's games get other numbers whenever its field changes.
                first_game: (!settings.is_contest).then_some(earlier * settings.games + 1),
                kept: if is_outside { Kept::Choices } else { settings.kept(self.expert.is_some()) },
                faults: Some(&self.faults[meeting.variant]),
                ..Duel::new(
                    rules,
                    players,
                    round_robin.key(meeting),
                    settings.games,
                    settings.max_rolls,
                )
            };
            Fixture { name: names.meeting("play", meeting), duel }
        };
        let fixtures: Vec<_> = (0..).zip(round_robin.meetings()).map(fixture).collect();
        play_all(&fixtures, settings.shard, journal, "Playing", progress)
    }

    /// Each variant's best bot against its blundering self. A shard cannot know the best, and plays
    /// its part for all.
    fn skill_curves(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let settings = self.tournament.settings;
        let standings = self.round_robin().results(journal, None);
        let games = round_robin::skill_games(settings.games);
        let names = EntryNames::of(self.round_robin(), journal);
        let mut fixtures = Vec::new();
        for (variant, (results, players)) in
            standings.variants().iter().zip(&self.players).enumerate()
        {
            let is_wanted = |&&bot: &&usize| settings.shard.is_some() || bot == results.best();
            for &bot in results.order.iter().filter(is_wanted) {
                fixtures.extend(BLUNDER_RATES.map(|rate| {
                    let pair = [players[bot].clone(), players[bot].blundering(rate)];
                    let key = Key::new(settings.seed, &["skill", "curve", &rate.to_string()]);
                    let duel =
                        Duel::new(results.variant().rules(), pair, key, games, settings.max_rolls);
                    Fixture { name: names.skill(variant, bot, rate), duel }
                }));
            }
        }
        play_all(&fixtures, settings.shard, journal, "Measuring skill", progress)
    }
}
