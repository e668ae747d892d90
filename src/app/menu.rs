//! The variants and bots that a request can pick. A name in a request is looked up in these lists,
//! and never read as a path.

use serde::Deserialize;

use super::view;
use crate::error::{Error, Result};
use crate::play::foreign;
use crate::play::seating::{HUMAN_BOT, PERSON, USUAL_OPPONENT};
use crate::strategy::{CATALOGUE, Strategy};
use crate::text::{printable, quoted};
use crate::variant::Variant;

/// What errors call rules that were posted as text.
pub const DRAFT: &str = "your variant";

/// Offered to a newcomer. It is small enough for perfect play at once.
const SHORT_GAME: &str = "finkel+pieces=3";

/// What the lobby calls some bots.
const LEVELS: [(&str, &str); 4] =
    [("Easy", "beginner"), ("Medium", HUMAN_BOT), ("Hard", USUAL_OPPONENT), ("Perfect", "perfect")];

/// A player or a variant as the page speaks of it. Records keep the names that commands know.
pub fn shown_name(name: &str) -> String {
    match LEVELS.iter().find(|(_, bot)| *bot == name) {
        Some((level, _)) => format!("{level} bot"),
        None if name == SHORT_GAME => "A short game".into(),
        None => name.into(),
    }
}

pub struct Menu {
    variants: Vec<Variant>,
    strategies: Vec<Strategy>,
    /// The bot that is offered first.
    opponent: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Source {
    /// A variant file's text, and what to call it.
    Text {
        toml: String,
        name: Option<String>,
    },
    Name {
        name: String,
    },
}

impl Menu {
    /// Offers the given variants and bots first, and then the built-ins that have other names.
    pub fn new(mut variants: Vec<Variant>, mut strategies: Vec<Strategy>) -> Result<Self> {
        for strategy in strategies.iter_mut().filter(|strategy| strategy.label() == PERSON) {
            *strategy = strategy.labelled(HUMAN_BOT);
        }
        let opponent = strategies.first().map_or(USUAL_OPPONENT, Strategy::label).into();
        let short = foreign::variant(SHORT_GAME, "extends = 'finkel'\npieces = 3")?;
        let short = short.described("A short game: Finkel's rules with three pieces a side", "");
        for variant in foreign::built_in_variants()?.into_iter().chain([short]) {
            if variants.iter().all(|given| given.label() != variant.label()) {
                variants.push(variant);
            }
        }
        for &(name, _) in CATALOGUE.built_ins {
            let label = if name == PERSON { HUMAN_BOT } else { name };
            if strategies.iter().all(|given| given.label() != label) {
                strategies.push(Strategy::built_in(name).labelled(label));
            }
        }
        Ok(Self { variants, strategies, opponent })
    }

    pub fn variant(&self, source: &Source) -> Result<Variant> {
        match source {
            Source::Text { toml, name } => {
                let variant = foreign::variant(DRAFT, toml)?;
                Ok(name.as_ref().map_or(variant.clone(), |name| variant.labelled(&printable(name))))
            }
            Source::Name { name } => {
                let found = self.variants.iter().find(|variant| variant.label() == name);
                found.cloned().ok_or_else(|| absent("variant", name, 'v'))
            }
        }
    }

    /// The bot of this name, or `None` if the name stands for a person.
    pub fn player(&self, name: &str) -> Result<Option<&Strategy>> {
        if name == PERSON {
            return Ok(None);
        }
        let found = self.strategies.iter().find(|bot| bot.label() == name);
        found.map(Some).ok_or_else(|| absent("bot", name, 's'))
    }

    pub fn view(&self) -> view::Menu {
        let entry = |name: &str, description: &str| view::Entry {
            name: name.into(),
            title: shown_name(name),
            description: description.into(),
        };
        let variants =
            self.variants.iter().map(|variant| entry(variant.label(), variant.description()));
        let mut players = vec![entry(PERSON, "A person at this table")];
        players.extend(self.strategies.iter().map(|bot| entry(bot.label(), bot.description())));
        view::Menu {
            variants: variants.collect(),
            layouts: self.variants.iter().map(view::layout).collect(),
            short_game: SHORT_GAME,
            players,
            levels: LEVELS.into(),
            person: PERSON,
            opponent: self.opponent.clone(),
        }
    }
}

fn absent(noun: &str, name: &str, flag: char) -> Error {
    Error::input(format!(
        "this table has no {noun} {}: `urlab serve -{flag} NAME` adds one",
        quoted(name)
    ))
}
