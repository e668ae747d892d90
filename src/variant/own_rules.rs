//! The rules in which a variant differs from another, and the variant without them. They are found
//! from the keys as written, so a new key needs no code here.

use itertools::Itertools;
use toml::{Table, Value};

use super::{CATALOGUE, Variant};
use crate::input::Document;
use crate::text::{distinct, joined};

const SQUARES: &str = "square";
const MOST_COMPANIONS: usize = 2;
const NO_VALUE: &str = "the default";

/// One rule in which a variant differs from its base.
#[derive(Clone, Debug)]
pub struct OwnRule {
    /// Its key, or `square.N`.
    pub name: String,
    /// Much as a file would give it, on one line.
    pub value: String,
    /// Itself, and then any rules that have to go when it does.
    parts: Vec<Part>,
    /// `None` if the other rules are no game without it.
    pub without: Option<Variant>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    /// Of the special squares, this stands for those that only the base has.
    Key(String),
    /// A special square, by its place.
    Square(usize),
}

impl Part {
    fn name(&self) -> String {
        match self {
            Self::Key(key) => key.clone(),
            Self::Square(place) => format!("{SQUARES}.{}", place + 1),
        }
    }
}

impl OwnRule {
    /// Whether it only does away with something that the base has.
    pub fn is_absence(&self) -> bool {
        [NO_VALUE, "none"].contains(&self.value.as_str())
    }

    /// Its name, with its value if that is short.
    pub fn title(&self) -> String {
        const LONGEST_VALUE: usize = 48;
        match self.value.chars().count() <= LONGEST_VALUE {
            true => format!("{} = {}", self.name, self.value),
            false => self.name.clone(),
        }
    }

    /// Its name, and those of the rules that have to go when it does.
    #[cfg(feature = "reports")]
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.parts.iter().map(Part::name)
    }
}

/// A variant's keys beside its base's.
struct Pair<'a> {
    variant: &'a Variant,
    own: Table,
    base: Table,
}

fn squares(keys: &Table) -> Vec<Value> {
    keys.get(SQUARES).and_then(Value::as_array).cloned().unwrap_or_default()
}

fn is_same_square(one: &Value, other: &Value) -> bool {
    one.get("at") == other.get("at")
}

impl<'a> Pair<'a> {
    fn new(variant: &'a Variant, base: &Variant) -> Self {
        Self { variant, own: variant.needed_keys(), base: base.needed_keys() }
    }

    fn lost_squares(&self) -> Vec<Value> {
        let own = squares(&self.own);
        let mut lost = squares(&self.base);
        lost.retain(|square| !own.iter().any(|other| is_same_square(square, other)));
        lost
    }

    fn parts(&self) -> Vec<Part> {
        let mut keys = distinct(self.own.keys().chain(self.base.keys()));
        keys.retain(|&key| match key.as_str() {
            SQUARES => !self.lost_squares().is_empty(),
            _ => self.own.get(key) != self.base.get(key),
        });
        let inherited = squares(&self.base);
        let own = squares(&self.own).into_iter().enumerate();
        let own = own
            .filter(|(_, square)| !inherited.contains(square))
            .map(|(place, _)| Part::Square(place));
        keys.into_iter().cloned().map(Part::Key).chain(own).collect()
    }

    /// What the variant calls a special square.
    fn name(&self, part: &Part) -> Option<String> {
        let Part::Square(place) = *part else { return None };
        let square = *self.variant.rules.setup().square.get(place)?.at.first()?;
        self.variant.marking_at(square)?.name
    }

    fn value(&self, part: &Part) -> String {
        let value = match part {
            Part::Key(key) if key == SQUARES => return "fewer than the base has".into(),
            Part::Key(key) => self.own.get(key).cloned(),
            Part::Square(place) => squares(&self.own).get(*place).cloned(),
        };
        value.map_or(NO_VALUE.into(), |value| match value {
            Value::String(text) => joined(text.lines(), " / "),
            Value::Table(keys) if matches!(part, Part::Square(_)) => {
                let said = |(key, value): (&String, &Value)| match value {
                    Value::String(text) if ["at", "go"].contains(&key.as_str()) => text.clone(),
                    Value::Boolean(true) => key.clone(),
                    other => {
                        format!("{key} {}", other.as_str().map_or(other.to_string(), str::to_owned))
                    }
                };
                joined(keys.iter().map(said), ", ")
            }
            other => other.to_string(),
        })
    }

    /// The variant with these parts as the base has them.
    fn without(&self, parts: &[Part]) -> Option<Variant> {
        let inherited = squares(&self.base);
        let own = squares(&self.own).into_iter().enumerate();
        let kept = own.filter_map(|(place, square)| match parts.contains(&Part::Square(place)) {
            true => inherited.iter().find(|other| is_same_square(&square, other)).cloned(),
            false => Some(square),
        });
        let mut kept: Vec<Value> = kept.collect();
        let mut keys = self.own.clone();
        let mut switched_off = String::new();
        for part in parts {
            match part {
                Part::Key(key) if key == SQUARES => kept.extend(self.lost_squares()),
                Part::Key(key) => match (self.base.get(key), keys.remove(key)) {
                    (Some(value), _) => drop(keys.insert(key.clone(), value.clone())),
                    // An override also drops what other keys say about the table, such as a stake.
                    (None, _) if CATALOGUE.merged_tables.contains(&key.as_str()) => {
                        switched_off += &format!("+{key}=none")
                    }
                    (None, _) => {}
                },
                Part::Square(_) => {}
            }
        }
        keys.remove(SQUARES);
        keys.extend((!kept.is_empty()).then(|| (SQUARES.into(), kept.into())));
        let label = format!(
            "{} without {}",
            self.variant.label,
            joined(parts.iter().map(Part::name), " and ")
        );
        Some(Variant::from_text("", keys.to_string().into(), switched_off).ok()?.labelled(&label))
    }

    /// A part goes alone if it can, and otherwise with as few others as will do, as a route may with
    /// its board.
    fn rule(&self, part: &Part, all: &[Part]) -> OwnRule {
        let others = all.iter().filter(|other| *other != part).cloned();
        let company = (0..=MOST_COMPANIONS).flat_map(|count| others.clone().combinations(count));
        let mut tries = company.map(|others| [vec![part.clone()], others].concat());
        let found = tries.find_map(|parts| Some((self.without(&parts)?, parts)));
        let (without, parts) = found.unzip();
        OwnRule {
            name: part.name(),
            value: joined(self.name(part).into_iter().chain([self.value(part)]), ": "),
            parts: parts.unwrap_or(vec![part.clone()]),
            without,
        }
    }
}

impl Variant {
    /// The variant that it extends, or else Finkel's rules.
    pub(crate) fn base(&self) -> Self {
        self.extended.as_deref().cloned().unwrap_or_else(Self::finkel)
    }

    /// The built-in, whatever files of that name there are.
    pub(crate) fn finkel() -> Self {
        let finkel = Document::built_in(&CATALOGUE, "finkel");
        finkel.and_then(|finkel| Self::from_document(&finkel)).expect("a built-in is valid")
    }

    pub(crate) fn own_rules(&self, base: &Self) -> Vec<OwnRule> {
        let pair = Pair::new(self, base);
        let parts = pair.parts();
        parts.iter().map(|part| pair.rule(part, &parts)).collect()
    }

    /// The variant with neither of two of its rules, if that is a game.
    pub(crate) fn without_both(&self, base: &Self, rules: [&OwnRule; 2]) -> Option<Self> {
        Pair::new(self, base).without(&distinct(rules.iter().flat_map(|rule| rule.parts.clone())))
    }

    /// Its keys, less those that follow from the others, as dark's route usually does.
    fn needed_keys(&self) -> Table {
        let all = self.rules.to_table();
        let mut needed = all.clone();
        for key in all.keys().rev() {
            let mut fewer = needed.clone();
            fewer.retain(|other, _| other != key);
            if Self::from_toml("", &fewer.to_string())
                .is_ok_and(|same| same.rules.to_table() == all)
            {
                needed = fewer;
            }
        }
        needed
    }
}
