//! The players of a run, in words.

use crate::measures::people::Clock;
use crate::measures::{Games, Measure};
use crate::strategy::ExpertSpec;
use crate::study::PlayerRecord;
use crate::text::{counted, grouped};

impl PlayerRecord {
    /// It says "bot", since a reader of a chart might take `human` for people.
    pub fn in_words(&self) -> String {
        match self.strong_seat {
            Some(seat) => format!("the bot “{}” as {seat} against “{}”", self.strong, self.weak),
            None if self.are_alike => format!("the bot “{}” against itself", self.strong),
            None => format!("the bot “{}” against “{}”", self.strong, self.weak),
        }
    }

    pub fn evening_in_words(&self) -> String {
        let sentence = |games: u32| {
            format!(
                "An evening is {}, and ends in a bust if a side cannot pay the ante.",
                counted(games, "game")
            )
        };
        self.evening.map(sentence).unwrap_or_default()
    }
}

impl Clock {
    pub fn in_words(self) -> String {
        format!(
            "Minutes assume {} s a roll, and {} s more where there is a choice.",
            self.roll, self.choice
        )
    }
}

impl ExpertSpec {
    /// What a chart calls it.
    pub fn player(&self) -> &'static str {
        if self.perfect { "a perfect player" } else { "a trained bot" }
    }

    pub fn in_words(&self) -> String {
        let (budget, each) = self.budget.map_or(
            (Self::BUDGET_A_STEP, " for each piece and step of a variant's route"),
            |budget| (budget, ""),
        );
        match self.perfect {
            true => "perfect play, from each variant's solved table".into(),
            false => format!(
                "a learned bot, trained by self-play on {} positions{each}",
                grouped((budget as f64 * self.effort).ceil())
            ),
        }
    }
}

impl Measure {
    /// A sentence on who plays the games behind it, where the expert is "a perfect player" or the
    /// like.
    pub(super) fn players(&self, expert: &str, people: &str) -> String {
        if self.is_of_people() {
            format!("Games are of {people}.")
        } else {
            self.games.in_words(expert)
        }
    }
}

impl Games {
    pub fn in_words(self, expert: &str) -> String {
        match self {
            Self::People => "Games are of the strong player against the weak one.".into(),
            Self::SameDice => "The bot “human” plays itself twice on each set of dice.".into(),
            Self::Searches => "Tree searches play others with half their budget.".into(),
            Self::Check => "A bot that is trained as the expert is meets perfect play, on as many pieces as can be solved quickly.".into(),
            Self::SelfPlay => format!("Games are of {expert} against itself."),
            Self::BlunderSteps => format!(
                "The summed Elo adds up seven gaps, between copies of {expert} that choose \
                 at random ever more often."
            ),
            Self::ExpertAgainstCasual => {
                format!(
                    "The expert is {expert}, and the casual player is a copy that makes one \
                     choice in five at random."
                )
            }
            Self::ExpertAgainstTuned => format!("For depth, {expert} meets a bot of habits that is tuned to each variant."),
            Self::ExpertAgainst(player) => format!("The expert, {expert}, meets {player}."),
            Self::Gamblers => "Games are of a trained bot that plays for counters, against itself.".into(),
            Self::ForCounters => {
                format!(
                    "A trained bot that plays for counters is set beside {expert}, who plays to \
                     win."
                )
            }
        }
    }
}
