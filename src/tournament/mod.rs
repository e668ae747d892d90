//! Round robins: who meets whom, on which dice, and what comes of it.

mod contest;
mod duel;
mod exact;
mod lanes;
mod results;
mod schedule;
mod standings;
mod tally;

pub(crate) use contest::Contest;
pub(crate) use duel::Duel;
pub use results::Results;
pub(crate) use results::{Entrant, Settings, VariantTallies};
pub(crate) use schedule::play_all;
pub(crate) use standings::{Pairing, SkillCurve};
pub use standings::{Standing, VariantResults};
pub(crate) use tally::{Seating, Tally};

use self::duel::Played;
use self::results::{PairingTally, SkillTallies};
use crate::analysis::Lens;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::play::{DEFAULT_MAX_ROLLS, Outcome};
use crate::progress::{Progress, on_threads};
use crate::rng::Key;
use crate::strategy::{PERFECT_POSITIONS, Player, Strategy, Yardstick};
use crate::text::{grouped, quoted};
use crate::variant::Variant;

pub(crate) const DEFAULT_GAMES: u64 = 20_000;
pub(crate) const DEFAULT_SEED: u64 = 1;
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
pub(crate) const BLUNDER_RATES: [f64; 8] = [0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0];

/// A round robin on each variant. The same settings give the same results on any machine and thread count.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    variants: Vec<Variant>,
    strategies: Vec<Strategy>,
    settings: Settings,
    threads: Option<usize>,
    cache: Cache,
    /// What measures luck, where the user chose: whether it is perfect, and its training budget.
    pub(crate) yardstick: (Option<bool>, Option<u64>),
}

/// One game of a round robin.
pub(crate) struct GameRow<'a> {
    pub variant: &'a Variant,
    pub light: &'a str,
    pub dark: &'a str,
    /// Which of its pairing's dice it was played on.
    pub unit: u64,
    pub outcome: Outcome,
}

pub(crate) type RowSink<'a> = &'a mut (dyn FnMut(&GameRow<'_>) -> Result<()> + Send);

impl Tournament {
    /// Each strategy meets each other on each variant. One strategy alone plays itself.
    pub fn new(variants: impl IntoIterator<Item = Variant>, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        let settings = Settings {
            games: DEFAULT_GAMES,
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            skill_curve: true,
            ..Settings::default()
        };
        Self {
            variants: variants.into_iter().collect(),
            strategies: strategies.into_iter().collect(),
            settings,
            threads: None,
            cache: Cache::default(),
            yardstick: (None, None),
        }
    }

    /// Games for each pairing, half in each seating; an odd number is rounded up. The default is 20,000.
    pub fn games(mut self, games: u64) -> Self {
        self.settings.games = if self.strategies.len() > 1 { games.saturating_add(games % 2) } else { games };
        self
    }

    /// The seed of all dice and all bots' draws. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// A game is stopped as unfinished after this many rolls. The default is 100,000.
    pub fn max_rolls(mut self, max_rolls: u32) -> Self {
        self.settings.max_rolls = max_rolls;
        self
    }

    /// Whether each variant's best bot also plays its blundering self, for the luck-versus-skill chart. It does by default.
    pub fn skill_curve(mut self, play: bool) -> Self {
        self.settings.skill_curve = play;
        self
    }

    /// Whether win rates and ratings are solved for rather than sampled. All strategies must be priority bots, and each
    /// pairing takes about as much as solving the variant. Games are still played, for the other figures.
    pub fn exact(mut self, exact: bool) -> Self {
        self.settings.exact = exact;
        self
    }

    /// Whether what the dice gave is taken out of each result. That leaves win rates unbiased, and between strong bots
    /// makes their intervals several times narrower. It needs each variant solved or learned first.
    pub fn luck_adjust(mut self, adjust: bool) -> Self {
        self.settings.luck_adjust = adjust;
        self
    }

    /// The folder for tables and trained bots, as for [`Solver::cache`](crate::Solver::cache).
    pub fn cache(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
        self.cache = Cache(Some(folder.into()));
        self
    }

    /// How many threads play. The default, and 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Plays every game, unless an outside bot faults so often that the run is [stopped](Results::stopped).
    ///
    /// # Errors
    /// If there is nothing to play, two entries share a label, or a bot cannot be made ready.
    pub fn run(&self) -> Result<Results> {
        on_threads(self.threads, || self.prepare(&())?.play(&(), None))
    }

    /// Does all that can fail on bad input, before any game is played or file written.
    pub(crate) fn prepare(&self, progress: &dyn Progress) -> Result<Prepared<'_>> {
        check_labels("variant", self.variants.iter().map(Variant::label))?;
        check_labels("strategy", self.strategies.iter().map(Strategy::label))?;
        if !(1..=MAX_GAMES).contains(&self.settings.games) {
            return Err(Error::input(format!("a pairing must have from 1 to {} games", grouped(MAX_GAMES))));
        }
        if self.settings.max_rolls == 0 {
            return Err(Error::input("the cap on a game's rolls must be at least 1"));
        }
        let (mut players, mut exact) = (Vec::new(), Vec::new());
        if self.settings.exact {
            let meetings = self.meetings().into_iter().map(|bots| bots.map(|bot| &self.strategies[bot]));
            let pairings = self.variants.iter().flat_map(|variant| meetings.clone().map(move |bots| (variant, bots)));
            pairings.clone().try_for_each(|(variant, bots)| exact::check(variant, bots, &self.cache))?;
            exact = pairings
                .map(|(variant, bots)| exact::light_wins(variant, bots, &self.cache, progress))
                .collect::<Result<_>>()?;
        }
        for variant in &self.variants {
            let ready = self.strategies.iter().map(|strategy| Player::new(strategy, variant, &self.cache, progress));
            players.push(ready.collect::<Result<_>>()?);
        }
        let yardstick = self.settings.luck_adjust.then(|| {
            let perfect = self.yardstick.0.unwrap_or_else(|| Yardstick::can_solve(&self.variants, PERFECT_POSITIONS));
            Yardstick { perfect, budget: self.yardstick.1, effort: 1.0 }
        });
        let lens = |variant: &Variant| {
            let judge = yardstick.map(|yardstick| yardstick.judge(variant, &self.cache, progress)).transpose()?;
            Ok(judge.map(|judge| Lens { judge, detailed: false, for_counters: None }))
        };
        let lenses = self.variants.iter().map(lens).collect::<Result<_>>()?;
        Ok(Prepared { tournament: self, players, exact, yardstick, lenses })
    }

    /// Who meets whom. The first of two is the one whose label sorts first, so the order of entry changes no game.
    fn meetings(&self) -> Vec<[usize; 2]> {
        let ordered =
            |a: usize, b: usize| if self.strategies[a].label() < self.strategies[b].label() { [a, b] } else { [b, a] };
        match self.strategies.len() {
            1 => vec![[0, 0]],
            count => (0..count).flat_map(|a| (a + 1..count).map(move |b| ordered(a, b))).collect(),
        }
    }
}

fn check_labels<'a>(noun: &str, labels: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut labels: Vec<&str> = labels.collect();
    labels.sort_unstable();
    match labels.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            Err(Error::input(format!("the {noun} {} is entered twice: drop one, or rename its file", quoted(pair[0]))))
        }
        None if labels.is_empty() => Err(Error::input(format!("a tournament needs at least one {noun}"))),
        None => Ok(()),
    }
}

pub(crate) struct Prepared<'a> {
    tournament: &'a Tournament,
    /// By variant, then by strategy.
    players: Vec<Vec<Player>>,
    /// By variant and meeting, if asked for.
    exact: Vec<[f64; 2]>,
    yardstick: Option<Yardstick>,
    /// By variant.
    lenses: Vec<Option<Lens>>,
}

impl Prepared<'_> {
    pub fn settings(&self) -> Settings {
        self.tournament.settings
    }

    pub fn play(&self, progress: &dyn Progress, rows: Option<RowSink<'_>>) -> Result<Results> {
        let Tournament { variants, strategies, settings, .. } = self.tournament;
        let entrants: Vec<Entrant> = strategies.iter().map(Entrant::from).collect();
        let mut tallies = self.round_robin(progress, rows)?;
        let halt = || self.players.iter().flatten().find_map(Player::halt);
        if settings.skill_curve && halt().is_none() {
            let standings = Results::new(*settings, variants.clone(), entrants.clone(), tallies.clone());
            let best: Vec<usize> = standings.variants().iter().map(|results| results.order[0]).collect();
            tallies
                .iter_mut()
                .zip(self.skill_curves(&best, progress)?)
                .for_each(|(tallies, curve)| tallies.skill = Some(curve));
        }
        for (tallies, players) in tallies.iter_mut().zip(&self.players) {
            (tallies.stopped, tallies.faults) = (halt(), players.iter().flat_map(Player::fault_reports).collect());
        }
        Ok(Results::new(*settings, variants.clone(), entrants, tallies))
    }

    fn round_robin(&self, progress: &dyn Progress, rows: Option<RowSink<'_>>) -> Result<Vec<VariantTallies>> {
        let Tournament { variants, strategies, settings, .. } = self.tournament;
        let (meetings, labels) =
            (self.tournament.meetings(), |bots: [usize; 2]| bots.map(|bot| strategies[bot].label()));
        let mut duels = Vec::new();
        for ((variant, players), lens) in variants.iter().zip(&self.players).zip(&self.lenses) {
            duels.extend(meetings.iter().map(|&bots| Duel {
                rules: variant.rules(),
                players: bots.map(|bot| players[bot].clone()),
                key: Key::new(settings.seed, &labels(bots)),
                paired: bots[0] != bots[1],
                games: settings.games,
                lens: lens.clone(),
                max_rolls: settings.max_rolls,
            }));
        }
        let mut sink = rows.map(|rows| {
            |duel: usize, played: &Played| {
                let (variant, labels) = (&variants[duel / meetings.len()], labels(meetings[duel % meetings.len()]));
                played.games().try_for_each(|(unit, light, outcome)| {
                    rows(&GameRow { variant, light: labels[light], dark: labels[1 - light], unit, outcome })
                })
            }
        });
        progress.begin("Playing", settings.games.saturating_mul(duels.len() as u64), "games");
        let mut tallies = schedule::play_all(&duels, progress, sink.as_mut().map(|sink| sink as _))?.into_iter();
        let mut exact = self.exact.iter().copied();
        let mut pairings = || {
            meetings
                .iter()
                .zip(&mut tallies)
                .map(|(&bots, tally)| PairingTally { bots, tally, exact: exact.next() })
                .collect()
        };
        Ok(variants
            .iter()
            .map(|_| VariantTallies { pairings: pairings(), yardstick: self.yardstick, ..VariantTallies::default() })
            .collect())
    }

    /// Each variant's best bot against its blundering self.
    fn skill_curves(&self, best: &[usize], progress: &dyn Progress) -> Result<Vec<SkillTallies>> {
        let Tournament { variants, settings, .. } = self.tournament;
        let games = (settings.games / 4).clamp(settings.games.min(200), 5000).next_multiple_of(2);
        let mut duels = Vec::new();
        for ((variant, players), &bot) in variants.iter().zip(&self.players).zip(best) {
            duels.extend(BLUNDER_RATES.map(|rate| Duel {
                rules: variant.rules(),
                players: [players[bot].clone(), players[bot].blundering(rate)],
                key: Key::new(settings.seed, &["skill", "curve", &rate.to_string()]),
                paired: true,
                lens: None,
                games,
                max_rolls: settings.max_rolls,
            }));
        }
        progress.begin("Measuring skill", games * duels.len() as u64, "games");
        let mut tallies = schedule::play_all(&duels, progress, None)?.into_iter();
        Ok(best
            .iter()
            .map(|&bot| SkillTallies { bot, points: BLUNDER_RATES.into_iter().zip(&mut tallies).collect() })
            .collect())
    }
}
