//! Counting an outside bot's faults, and describing the first few.

use serde::{Deserialize, Serialize};

use crate::game::Turn;
use crate::text::{joined, listed, printable};

/// The causes whose details are kept.
const MOST_CAUSES: usize = 3;
/// The further games that are named for each cause.
const MOST_REPEATS: usize = 10;
const STDERR_LINES: usize = 10;

/// One fault.
pub struct Incident {
    /// What follows the bot's name in a sentence.
    pub cause: String,
    /// The end of the program's standard error.
    pub stderr: String,
    /// The lines that it was last sent, and any answer.
    pub exchange: String,
}

/// How an outside bot behaved on one variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub choices: u64,
    /// What those took in all, by the clock.
    pub seconds: f64,
    pub fault_count: u64,
    /// The first faults in words, each with its exchange.
    pub faults: Vec<[String; 2]>,
    /// Whether its program could not be started again.
    pub is_lost: bool,
}

impl Conduct {
    /// Adds what it did later.
    pub fn add(&mut self, later: Self) {
        self.choices += later.choices;
        self.seconds += later.seconds;
        self.fault_count += later.fault_count;
        self.faults.extend(later.faults);
        self.faults.truncate(MOST_CAUSES);
        self.is_lost |= later.is_lost;
    }

    pub fn ms_per_choice(&self) -> Option<f64> {
        (self.choices > 0).then(|| 1000.0 * self.seconds / self.choices as f64)
    }
}

impl Incident {
    pub fn in_words(&self, label: &str) -> String {
        let sentence = format!("{label} {}.", self.cause);
        let lines: Vec<&str> = self.stderr.lines().collect();
        if lines.is_empty() {
            return sentence;
        }
        let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        let indented = last.iter().map(|line| format!("    {}", printable(line)));
        format!("{sentence} Its standard error ended:\n{}", joined(indented, "\n"))
    }
}

/// The first fault with some cause.
struct Report {
    incident: Incident,
    place: String,
    /// The numbers of other games that ended for the same cause.
    repeats: Vec<u64>,
}

#[derive(Default)]
pub struct Faults {
    pub count: u64,
    /// Whether a program failed before it had answered `hello`.
    pub failed_start: bool,
    reports: Vec<Report>,
    /// The choices that were answered, and the seconds that they took.
    pub answered: (u64, f64),
}

impl Faults {
    /// `game` is the number that `replay --game` takes, where the game has one.
    pub fn add(&mut self, incident: Incident, game: Option<u64>, turn: &Turn<'_>) {
        self.count += 1;
        if let Some(report) =
            self.reports.iter_mut().find(|report| report.incident.cause == incident.cause)
        {
            if report.repeats.len() < MOST_REPEATS {
                report.repeats.extend(game);
            }
        } else if self.reports.len() < MOST_CAUSES {
            let place = match game {
                Some(game) => format!("In game {game}, at {}", situation(turn)),
                None => format!("At {}", situation(turn)),
            };
            self.reports.push(Report { incident, place, repeats: Vec::new() });
        }
    }

    pub fn conduct(&self, label: &str) -> Conduct {
        let exchanges = self.reports.iter().map(|report| report.incident.exchange.clone());
        Conduct {
            choices: self.answered.0,
            seconds: self.answered.1,
            fault_count: self.count,
            faults: self
                .in_words(label)
                .into_iter()
                .zip(exchanges)
                .map(<[String; 2]>::from)
                .collect(),
            is_lost: self.failed_start,
        }
    }

    pub fn in_words(&self, label: &str) -> Vec<String> {
        let describe = |report: &Report| {
            let again = match &report.repeats[..] {
                [] => String::new(),
                [game] => format!(" (and again in game {game})"),
                games => format!(" (and again in games {})", listed(games, "and")),
            };
            format!("{}{again}, {}", report.place, report.incident.in_words(label))
        };
        self.reports.iter().map(describe).collect()
    }
}

/// The position and the roll, as `urlab moves` takes them.
pub fn situation(turn: &Turn<'_>) -> String {
    format!("{} with a roll of {}", turn.rules().notation(turn.position()), turn.roll().notation())
}
