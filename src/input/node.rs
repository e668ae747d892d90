//! TOML values that remember where they were written, and reading them as the types that keys want.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::number::{parse_chance, parse_count};
use super::problem::{Origin, Problem, Problems};
use super::source::Source;
use crate::error::Result;
use crate::text::{folded, printable, quoted, suggestion};

/// Keys are in lower case, with `_` for `-`.
pub type Table = BTreeMap<String, Node>;

#[derive(Clone, Debug)]
pub enum Value {
    /// A string, number or truth value. They are all read from text, so quoting one changes
    /// nothing.
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// The key, for messages.
    pub name: String,
    pub origin: Origin,
    pub key_origin: Origin,
    /// How late it was given: 0 in the deepest `extends`, rising to the last override.
    pub layer: usize,
}

pub fn key_form(key: &str) -> String {
    folded(key).replace(['-', ' '], "_")
}

/// Builds nodes from one source.
pub struct Builder<'a> {
    pub source: &'a Arc<Source>,
    pub layer: usize,
    /// Where the parsed text starts within the source.
    pub offset: usize,
    pub problems: Problems,
}

impl Builder<'_> {
    pub fn document(source: &Arc<Source>, layer: usize) -> Result<Table> {
        let mut builder = Builder { source, layer, offset: 0, problems: Problems::default() };
        let (table, mut errors) = DeTable::parse_recoverable(&source.text);
        // One slip often sets off several complaints about the same line.
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let same_line = |a: usize, b: usize| {
            !source.text.get(a..b).is_some_and(|between| between.contains('\n'))
        };
        errors.dedup_by(|later, first| {
            first.span().zip(later.span()).is_some_and(|(a, b)| same_line(a.start, b.start))
        });
        for error in &errors {
            let origin = builder.origin(error.span().unwrap_or(0..0));
            let problem = origin.problem(printable(error.message()));
            builder.problems.0.push(if builder.problems.0.len() < 20 {
                with_repair(problem, &origin)
            } else {
                problem
            });
        }
        let table = builder.table(table.get_ref());
        builder.problems.finish(Some(table))
    }

    pub fn origin(&self, span: Range<usize>) -> Origin {
        Origin {
            source: Arc::clone(self.source),
            span: span.start + self.offset..span.end + self.offset,
        }
    }

    fn table(&mut self, table: &DeTable<'_>) -> Table {
        let mut nodes = Table::new();
        for (key, value) in table {
            let name = key_form(key.get_ref());
            let key_origin = self.origin(key.span());
            if let Some(twin) = nodes.insert(name.clone(), self.node(&name, &key_origin, value)) {
                self.problems
                    .0
                    .push(twin.key_origin.problem(format!("{} is given twice", quoted(&name))));
            }
        }
        nodes
    }

    pub fn node(
        &mut self,
        name: &str,
        key_origin: &Origin,
        spanned: &Spanned<DeValue<'_>>,
    ) -> Node {
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(whole) => {
                let decimal = i64::from_str_radix(whole.as_str(), whole.radix())
                    .map(|whole| whole.to_string());
                Value::Text(decimal.unwrap_or_else(|_| whole.to_string()))
            }
            DeValue::Float(real) => Value::Text(real.as_str().into()),
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(name, key_origin, item)).collect())
            }
            DeValue::Table(table) => Value::Table(self.table(table)),
        };
        Node {
            value,
            name: name.into(),
            origin: self.origin(spanned.span()),
            key_origin: key_origin.clone(),
            layer: self.layer,
        }
    }
}

/// Shows a line that is not TOML as it was probably meant.
fn with_repair(problem: Problem, origin: &Origin) -> Problem {
    let text = &origin.source.text;
    let start = text
        .get(..origin.span.start)
        .and_then(|before| before.rfind('\n'))
        .map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or("");
    let Some((key, value)) =
        line.split_once('=').or_else(|| line.split_once(':')).filter(|_| line.len() < 200)
    else {
        return problem;
    };
    let key = key.trim();
    let value = value.split(" #").next().unwrap_or(value).trim();
    let is_bare =
        |value: &str| !value.is_empty() && !value.contains(['"', '\'', '[', ']', '{', '}']);
    let words = value
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|words| is_bare(words));
    let repairs = [
        Some(value.to_owned()),
        value.contains('\\').then(|| value.replace('"', "'")),
        is_bare(value).then(|| value.to_lowercase().replace(',', ".")),
        spoken_value(value),
        is_bare(value).then(|| format!("{value:?}")),
        words.map(|words| format!("{:?}", words.split(',').map(str::trim).collect::<Vec<_>>())),
    ];
    let mended = repairs
        .into_iter()
        .flatten()
        .map(|value| format!("{key} = {value}"))
        .find(|line| DeTable::parse(line).is_ok());
    match mended {
        Some(mended) if DeTable::parse(line).is_err() => {
            problem.help(format!("write `{}`", printable(&mended)))
        }
        _ => problem,
    }
}

/// The flag or small number that an everyday word stands for.
fn spoken_value(word: &str) -> Option<String> {
    const NUMBERS: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match &*folded(word) {
        "yes" | "on" => Some("true".into()),
        "no" | "off" => Some("false".into()),
        word => NUMBERS.iter().position(|&number| number == word).map(|number| number.to_string()),
    }
}

impl Node {
    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        self.origin.problem(cause)
    }

    fn wants(&self, what: impl Display) -> Problem {
        let found = match &self.value {
            Value::Text(text) => quoted(text),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        self.problem(format!("{} must be {what}, not {found}", quoted(&self.name)))
    }

    pub fn text(&self) -> Result<&str, Problem> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.wants("text in quotes")),
        }
    }

    /// Text to show to people, on one line.
    pub fn prose(&self) -> Result<String, Problem> {
        Ok(printable(self.text()?.trim()))
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.text().is_ok_and(|text| folded(text) == word)
    }

    /// Reads the text with a parser whose error is the whole cause.
    pub fn parsed<T>(&self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Problem> {
        parse(self.text()?).map_err(|cause| self.problem(cause))
    }

    pub fn whole<T: TryFrom<u64> + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        // `5.0` is how some tools write 5. `5.000` may mean five thousand, and is refused.
        let count = |text: &str| parse_count(text.strip_suffix(".0").unwrap_or(text)).ok();
        self.number("a whole number", range, |text| count(text)?.try_into().ok())
    }

    fn number<T: PartialOrd + Display>(
        &self,
        kind: &str,
        range: RangeInclusive<T>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Problem> {
        let number = self.text().ok().and_then(parse).filter(|number| range.contains(number));
        number
            .ok_or_else(|| self.wants(format!("{kind} from {} to {}", range.start(), range.end())))
    }

    /// A list of whole numbers.
    pub fn wholes(&self, range: RangeInclusive<u8>) -> Result<Vec<u8>, Problem> {
        self.items()?.iter().map(|item| item.whole(range.clone())).collect()
    }

    pub fn real(&self, range: RangeInclusive<f64>) -> Result<f64, Problem> {
        self.number("a number", range, |text| text.trim().parse().ok())
    }

    pub fn chance(&self) -> Result<f64, Problem> {
        self.parsed(parse_chance)
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        [true, false]
            .into_iter()
            .find(|flag| self.is_word(&flag.to_string()))
            .ok_or_else(|| self.wants("`true` or `false`"))
    }

    /// One of a fixed set of words.
    pub fn word<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, Problem> {
        let text = self.text()?;
        words.iter().find(|(word, _)| self.is_word(word)).map(|&(_, value)| value).ok_or_else(
            || {
                let known: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
                self.problem(format!("{} is not a value of {}", quoted(text), quoted(&self.name)))
                    .help(suggestion(text, &known))
            },
        )
    }

    /// The items of a list, or of text that separates them by commas or spaces, as overrides do.
    pub fn items(&self) -> Result<Vec<Self>, Problem> {
        match &self.value {
            Value::List(items) => Ok(items.clone()),
            Value::Text(text) => {
                let text = text.trim().trim_start_matches('[').trim_end_matches(']');
                let words = text
                    .split(|c: char| c == ',' || c.is_whitespace())
                    .filter(|word| !word.is_empty());
                Ok(words.map(|word| self.holding(Value::Text(word.into()))).collect())
            }
            Value::Table(_) => Err(self.wants("a list")),
        }
    }

    pub fn table(&self) -> Result<&Table, Problem> {
        match &self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.wants("a table")),
        }
    }

    /// Another value at this node's place.
    pub fn holding(&self, value: Value) -> Self {
        Self {
            value,
            name: self.name.clone(),
            origin: self.origin.clone(),
            key_origin: self.key_origin.clone(),
            layer: self.layer,
        }
    }

    /// This node's key as a value, for tables whose keys are numbers.
    pub fn key(&self, called: &str) -> Self {
        Self {
            name: called.into(),
            origin: self.key_origin.clone(),
            ..self.holding(Value::Text(self.name.clone()))
        }
    }
}
