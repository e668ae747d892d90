//! A tournament between other people's bots, which goes on without those that cannot play.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Entrant, Results, Tournament};
use crate::error::{Error, Result};
use crate::game::BySeat;
use crate::progress::{Progress, check_cancelled};
use crate::rng::Key;
use crate::sim::GameLoop;
use crate::strategy::{Conduct, Entry, External, Player, Strategy, entries};
use crate::text::{counted, duration, joined, listed};

/// The journal's note of who is left out.
pub const LEFT_OUT: &str = "left out";
/// The rolls of a game in which a bot's speed is tried.
const TRIAL_ROLLS: u32 = 20;
/// A bot is named as slow if a choice takes it this many milliseconds.
const SLOW_MS: f64 = 10.0;
/// About how many choices a side has in a game.
const CHOICES_A_GAME: f64 = 50.0;

/// An entrant that is in nobody's ratings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    pub label: String,
    pub reason: String,
    /// If it was left out for its faults, what it was then. It is tried again once that changes.
    identity: Option<String>,
    pub conduct: Conduct,
}

/// What only a contest's results have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ContestTallies {
    pub left_out: Vec<LeftOut>,
    /// By bot.
    pub conduct: Vec<Conduct>,
}

impl LeftOut {
    fn new(label: &str, reason: &Error) -> Self {
        Self {
            label: label.into(),
            reason: reason.to_string(),
            identity: None,
            conduct: Conduct::default(),
        }
    }

    /// The reason's first line.
    pub fn summary(&self) -> &str {
        self.reason.lines().next().unwrap_or_default()
    }
}

/// With its limits, since a longer time may mend its faults.
fn identity(bot: &Strategy) -> String {
    let entrant = Entrant::from(bot);
    format!("{} {:?}", entrant.fingerprint(), entrant.keys.get("timeout").map(ToString::to_string))
}

impl Tournament {
    /// Makes it a contest, and enters every strategy file, script and folder in a folder. Their
    /// programs get `move_time` for a choice, and run with the caller's rights.
    ///
    /// One that does not load is left out. So is one that keeps faulting, if the contest is played
    /// into a folder.
    ///
    /// # Errors
    /// If the folder has no entrant.
    pub fn entrants(
        mut self,
        folder: impl AsRef<Path>,
        move_time: Duration,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let folder = folder.as_ref();
        let (entries, others) = entries(folder, move_time)?;
        if entries.is_empty() {
            return Err(Error::input(format!(
                "{} has no strategy file, script or folder",
                folder.display()
            )));
        }
        if !others.is_empty() {
            progress.note(&format!(
                "Passing over what is no strategy file and no script: {}.",
                listed(others, "and")
            ));
        }
        for Entry { label, bot } in entries {
            let is_taken = self.strategies.iter().any(|own| own.label() == label);
            match bot {
                Ok(_) if is_taken => self.left_out.push(LeftOut::new(
                    &format!("{label} (entrant)"),
                    &Error::input("one of the organiser's bots has its name"),
                )),
                Ok(bot) => self.strategies.push(bot),
                Err(error) => self.left_out.push(LeftOut::new(&label, &error)),
            }
        }
        self.settings.is_contest = true;
        let games = self.settings.games;
        Ok(self.games(games))
    }

    /// Leaves out the bots that cannot start, and those that faulted in the run that is continued and have
    /// not changed. It names those that are slow.
    pub(crate) fn admit(
        &mut self,
        earlier: Option<&Results>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let choices = CHOICES_A_GAME
            * self.settings.games as f64
            * (self.strategies.len().max(2) - 1) as f64
            * self.variants.len() as f64;
        for bot in std::mem::take(&mut self.strategies) {
            check_cancelled(progress)?;
            let is_it =
                |out: &&LeftOut| out.label == bot.label() && out.identity == Some(identity(&bot));
            if let Some(out) = earlier.and_then(|results| results.left_out().iter().find(is_it)) {
                self.left_out.push(out.clone());
                continue;
            }
            match self.trial(&bot, progress) {
                Err(error) if bot.is_outside() => {
                    self.left_out.push(LeftOut::new(bot.label(), &error))
                }
                conduct => {
                    if let Some(ms) = conduct?.ms_per_choice().filter(|&ms| ms >= SLOW_MS) {
                        let time = duration(choices * ms / 1000.0 / crate::host::cores() as f64);
                        progress.warn(&format!(
                            "{} takes {ms:.0} ms a choice, so its games will take roughly {time}.",
                            bot.label()
                        ));
                    }
                    self.strategies.push(bot);
                }
            }
        }
        self.check_field()
    }

    /// How a bot behaves in the first rolls of each variant.
    fn trial(&self, bot: &Strategy, progress: &dyn Progress) -> Result<Conduct> {
        let mut conduct = Conduct::default();
        for variant in self.variants.iter().filter(|_| bot.is_outside()) {
            let player = Player::new(bot, variant, &self.cache, progress)?;
            let mut bots =
                BySeat([player.seat(), Player::of(&Strategy::built_in("random")).seat()]);
            let rules = variant.rules();
            GameLoop::new(rules, TRIAL_ROLLS).play(
                rules,
                Key::new(0, &["trial"]),
                &mut bots,
                |_, _| {},
            );
            conduct.add(player.conduct());
        }
        Ok(conduct)
    }

    /// Leaves out the bots that have faulted too often, and tells whether there were any.
    pub(crate) fn dismiss(&mut self, results: &Results, progress: &dyn Progress) -> Result<bool> {
        let count = self.left_out.len();
        for (place, bot) in std::mem::take(&mut self.strategies).into_iter().enumerate() {
            let mut all = results
                .tallies
                .iter()
                .filter_map(|tallies| tallies.contest.as_ref()?.conduct.get(place));
            let Some(conduct) = all.find(|conduct| {
                conduct.is_lost || conduct.fault_count >= External::USUAL_MAX_FAULTS
            }) else {
                self.strategies.push(bot);
                continue;
            };
            let first = conduct.faults.first().map(|[words, _]| words.as_str()).unwrap_or_default();
            let fault = match conduct.is_lost {
                true => "it could not be started again".into(),
                false => format!(
                    "it reached the limit of {}",
                    counted(External::USUAL_MAX_FAULTS, "fault")
                ),
            };
            let out = LeftOut {
                label: bot.label().into(),
                reason: format!("{fault}. {first}"),
                identity: Some(identity(&bot)),
                conduct: conduct.clone(),
            };
            progress.note(&format!("Playing on without {}: {fault}.", out.label));
            self.left_out.push(out);
        }
        self.check_field().map(|()| self.left_out.len() > count)
    }

    fn check_field(&self) -> Result<()> {
        if !self.strategies.is_empty() {
            return Ok(());
        }
        let reasons = self.left_out.iter().map(|out| format!("{}: {}", out.label, out.reason));
        Err(Error::input(format!(
            "no entrant can play.
{}",
            joined(
                reasons, "
"
            )
        )))
    }
}

impl Results {
    pub(crate) fn left_out(&self) -> &[LeftOut] {
        self.tallies
            .first()
            .and_then(|tallies| tallies.contest.as_ref())
            .map_or(&[], |contest| &contest.left_out)
    }

    /// How a bot behaved on the variant with this place, in a contest.
    pub(crate) fn conduct(&self, variant: usize, label: &str) -> Option<&Conduct> {
        let place = self.strategies().position(|own| own == label)?;
        self.tallies[variant].contest.as_ref()?.conduct.get(place)
    }
}
