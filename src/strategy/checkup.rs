//! Trying an outside bot out, for its author.

use std::time::Duration;

use super::external::{ExternalBot, ProcessPool};
use super::{Kind, Strategy};
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Rules, Seat, Turn};
use crate::host::Stopwatch;
use crate::rng::{Key, Rng};
use crate::sim::{Bot, Fault, GameLoop};
use crate::text::{counted, quoted};
use crate::variant::Variant;

const LONGEST_GAME: u32 = 500;

/// How an outside bot did in one respect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// As it should.
    Ok,
    /// It can play, but its author should look at this.
    Warning,
    /// It broke the protocol.
    Fail,
}

/// One result of [`Strategy::check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// How well the bot did.
    pub grade: Grade,
    /// What was found, as a sentence.
    pub text: String,
}

impl Strategy {
    /// Tries an outside bot on some games, and then on the same ones in the opposite order.
    ///
    /// # Errors
    /// If it is not of kind `external`, or its program cannot be started.
    pub fn check(&self, variant: &Variant, games: u64) -> Result<Vec<Finding>> {
        examine(self, variant, games)
    }
}

/// The outside bot with a log of its answers, or with none a random opponent.
#[derive(Default)]
struct Watched {
    bot: Option<ExternalBot>,
    answers: Vec<(Choice, Duration)>,
}

impl Bot for Watched {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        let Some(bot) = &mut self.bot else { return Ok(turn.choices().random(rng)) };
        let began = Stopwatch::start();
        bot.choose(turn, rng).inspect(|&choice| self.answers.push((choice, began.elapsed())))
    }

    fn begin(&mut self, rules: &Rules, seat: Seat) {
        self.bot.iter_mut().for_each(|bot| bot.begin(rules, seat));
    }
}

fn examine(strategy: &Strategy, variant: &Variant, games: u64) -> Result<Vec<Finding>> {
    let Kind::External(external) = &strategy.kind else {
        return Err(Error::input(format!(
            "{} is not of kind `external`, so there is no program to check",
            quoted(strategy.label())
        )));
    };
    let label = variant.label();
    let failed = |report: String| {
        vec![Finding { grade: Grade::Fail, text: format!("On {label}: {report}") }]
    };
    let pool = match ProcessPool::new(strategy.label(), external, variant.rules()) {
        Ok(pool) => pool,
        Err(error) if error.is_bad_input() => return Err(error),
        Err(error) => return Ok(failed(error.to_string())),
    };
    let mut game = GameLoop::new(variant.rules(), LONGEST_GAME);
    let mut logs = Vec::new();
    for number in (0..games).chain((0..games).rev()) {
        let mut bots = BySeat::<Watched>::default();
        let seat = Seat::BOTH[number as usize % 2];
        bots[seat].bot = Some(pool.bot());
        if game
            .play(variant.rules(), Key::new(1, &["checkup"]).numbered(number), &mut bots, |_, _| {})
            .forfeit
        {
            return Ok(failed(pool.reports().join("\n")));
        }
        logs.push(std::mem::take(&mut bots[seat].answers));
    }
    let slowest = logs.iter().flatten().map(|&(_, took)| took).max().unwrap_or_default();
    let choices = logs.iter().map(|log| log.iter().map(|&(choice, _)| choice).collect::<Vec<_>>());
    let answers = counted(logs.iter().map(|log| log.len() as u64).sum::<u64>(), "legal answer");
    let warnings = [
        (
            slowest > external.timeout / 2,
            "its slowest answer took over half of `timeout`, so a busy machine may cause faults",
        ),
        (
            choices.clone().ne(choices.rev()),
            "it played the same game in two ways, so runs will not repeat: use only each game's \
             `seed`",
        ),
        (!pool.dismiss(), "it did not exit when its input ended, and was killed"),
    ];
    let warnings = warnings.into_iter().filter(|warning| warning.0);
    let passed = Finding {
        grade: Grade::Ok,
        text: format!("On {label}: {answers}, the slowest in {slowest:.1?}."),
    };
    Ok([passed]
        .into_iter()
        .chain(warnings.map(|(_, text)| Finding {
            grade: Grade::Warning,
            text: format!("On {label}, {text}."),
        }))
        .collect())
}
