//! Variant files: their keys, their checks, and their rules in plain words.

mod checks;
mod choice_words;
mod codec;
mod diagram;
mod effects;
mod grid;
mod key;
mod keys;
mod knob;
mod own_rules;
mod read;
#[cfg(feature = "app")]
mod sketch;
mod throwing;
mod twist_checks;
mod twist_keys;
mod twist_words;
mod words;
mod write;

use std::sync::{Arc, LazyLock};

pub(crate) use grid::{Grid, Varied};
pub use knob::Knob;
pub(crate) use own_rules::OwnRule;
#[cfg(feature = "app")]
pub(crate) use {effects::Marking, key::FormField, sketch::Sketch};

use crate::error::{Error, Result};
use crate::game::{Effect, Rules, Seat, Setup};
use crate::input::{Catalogue, Document, built_in};

pub(crate) const CATALOGUE: Catalogue = Catalogue {
    noun: "variant",
    folder: "variants",
    built_ins: built_in!("variants":
        "finkel", "finkel-d4", "finkel-betting", "masters", "blitz", "aseb", "murray", "skiriuk", "tablet",
        "tournament", "regency", "aseb-entry", "aseb-no-overtaking", "race-to-four", "brisk",
        "bell", "british-museum", "murray-home", "tablet-ordered", "senet", "hounds", "rapids", "nannon", "leftovers",
    ),
    merged_tables: &["betting", "gamble", "dark", "behind"],
    growing_lists: &[("square", "at")],
};

static RULE_KEYS: LazyLock<key::Keys<Setup>> = LazyLock::new(keys::rules);

/// A named set of rules. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Variant {
    label: String,
    origin: Arc<Origin>,
    description: String,
    /// Whether that is its author's, and not a list of the keys that were changed since.
    #[cfg_attr(not(feature = "reports"), allow(dead_code, reason = "only pages read it"))]
    is_described: bool,
    source: String,
    rules: Arc<Rules>,
    /// Its special squares with their names, and those that have only a name.
    squares: Arc<[Effect]>,
    /// Where a sweep made it, the values that it got.
    varied: Option<Arc<Varied>>,
    /// The variant that its file extends.
    extended: Option<Arc<Self>>,
}

/// What a variant was read from, and so can be read from again with changes.
#[derive(Clone, Debug)]
enum Origin {
    /// A name or a path, with any overrides.
    Name(String),
    Text {
        label: String,
        text: Arc<str>,
        overrides: String,
    },
    /// A table within another file.
    Embedded,
}

impl Variant {
    /// Loads a built-in, a path, or the stem of a file in `./variants`, with any `+key=value`
    /// overrides.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel+pieces=3")?;
    /// let rules = variant.rules();
    /// assert_eq!(rules.notation(&rules.start()), "0,0,0/0,0,0/L");
    /// # Ok::<(), urlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be found or read, a key or value is wrong, or a piece could not enter or
    /// finish.
    pub fn load(name: &str) -> Result<Self> {
        Ok(Self {
            origin: Origin::Name(name.into()).into(),
            ..Self::from_document(&Document::load(&CATALOGUE, name)?)?
        })
    }

    /// Reads the text of a variant file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_toml(label: &str, text: &str) -> Result<Self> {
        Self::from_text(label, text.into(), String::new())
    }

    fn from_text(label: &str, text: Arc<str>, overrides: String) -> Result<Self> {
        let variant =
            Self::from_document(&Document::parse_with(&CATALOGUE, label, &text, &overrides)?)?;
        Ok(Self { origin: Origin::Text { label: label.into(), text, overrides }.into(), ..variant })
    }

    /// The variant with one key changed, as `+key=value` would.
    ///
    /// ```
    /// let own = urlab::Variant::from_toml("own", "pieces = 2")?.with("dice", "d4")?;
    /// assert_eq!(own.label(), "own+dice=d4");
    /// # Ok::<(), urlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn with(&self, key: &str, value: &str) -> Result<Self> {
        self.overridden(&format!("+{key}={value}"))
    }

    /// With any number of overrides, which are checked together.
    pub(crate) fn overridden(&self, changes: &str) -> Result<Self> {
        match &*self.origin {
            Origin::Name(name) => Self::load(&format!("{name}{changes}")),
            Origin::Text { label, text, overrides } => {
                Self::from_text(label, Arc::clone(text), format!("{overrides}{changes}"))
            }
            Origin::Embedded => Self::from_text(&self.label, self.to_toml().into(), changes.into()),
        }
    }

    /// The variant with no more than so many pieces a side, labelled as one would ask for it.
    pub(crate) fn with_pieces_at_most(&self, most: u8) -> Option<Self> {
        if most >= self.rules.most_pieces() {
            return Some(self.clone());
        }
        let label = if self.rules.has_named() {
            format!("{} with its first {most} pieces", self.label)
        } else {
            let has_more = |seat: Seat| self.rules.track(seat).pieces() > most;
            let has_own_count = self.rules.setup().dark_pieces.is_some();
            let keys = [
                ("pieces", has_more(Seat::Light)),
                ("dark_pieces", has_own_count && has_more(Seat::Dark)),
            ];
            let changed = keys.into_iter().filter(|&(_, is_changed)| is_changed);
            changed.fold(self.label.clone(), |label, (key, _)| {
                let prefix = format!("{key}=");
                let others = label.split('+').filter(|part| !part.starts_with(&prefix));
                format!("{}+{prefix}{most}", crate::text::joined(others, "+"))
            })
        };
        let rules = Arc::new(self.rules.with_pieces_at_most(most)?);
        Some(Self { label, rules, origin: Origin::Embedded.into(), varied: None, ..self.clone() })
    }

    /// A variant file that stands alone and gives these rules.
    pub fn to_toml(&self) -> String {
        crate::input::saved(&self.to_table())
    }

    /// What outputs call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Reads what a run saved, which must not make urlab open other files.
    pub(crate) fn from_saved(label: &str, text: &str) -> Result<Self> {
        let keys: toml::Table =
            text.parse().map_err(|_| Error::input("a saved variant is not TOML"))?;
        if keys.keys().any(|key| crate::text::folded(key) == "extends") {
            return Err(Error::input("a saved variant cannot extend another"));
        }
        Self::from_toml(label, &keys.to_string())
    }

    pub(crate) fn labelled(&self, label: &str) -> Self {
        Self { label: label.into(), ..self.clone() }
    }

    /// The same variants, labelled by their paths where their labels are equal.
    pub(crate) fn told_apart(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let all: Vec<Self> = all.into_iter().collect();
        let entries: Vec<_> = all.iter().map(|variant| [variant.label(), variant.name()]).collect();
        let labels = crate::text::told_apart(&entries);
        all.iter().zip(labels).map(|(variant, label)| variant.labelled(&label)).collect()
    }

    pub(crate) fn varied(&self) -> Option<&Varied> {
        self.varied.as_deref()
    }

    pub(crate) fn with_varied(self, varied: Option<Varied>) -> Self {
        Self { varied: varied.map(Arc::new), ..self }
    }

    /// What tables, charts and sentences call it: in a sweep only what varies, and else its label.
    #[cfg(feature = "reports")]
    pub(crate) fn caption(&self) -> &str {
        self.varied().map_or(&self.label, |varied| &varied.caption)
    }

    pub(crate) fn described(&self, description: &str, source: &str) -> Self {
        let is_described = !description.is_empty();
        Self {
            description: description.into(),
            is_described,
            source: source.into(),
            ..self.clone()
        }
    }

    /// What to type for it in a command.
    pub(crate) fn name(&self) -> &str {
        if let Origin::Name(name) = &*self.origin { name } else { &self.label }
    }

    /// The file's `description`.
    pub fn description(&self) -> &str {
        &self.description
    }

    #[cfg(feature = "reports")]
    pub(crate) fn own_description(&self) -> Option<&str> {
        self.is_described.then_some(&self.description)
    }

    /// The file's `source`: where the rules come from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The rules, ready to play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
