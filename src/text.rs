//! Small pieces of English, and users' text made safe to show.

use std::fmt::Display;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// Replaces what a terminal would obey or XML would reject. Line breaks become spaces, and accents
/// are composed.
pub fn printable(text: &str) -> String {
    text.nfc().map(|c| if c.is_whitespace() { ' ' } else { visible(c) }).collect()
}

/// The character itself, unless it is a control, a direction override or a non-character.
pub fn visible(c: char) -> char {
    let hidden = c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    if hidden { char::REPLACEMENT_CHARACTER } else { c }
}

/// A user's text as it is quoted in a message: printable, and cut if long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(&text.chars().take(LONGEST).collect::<String>()))
}

/// The form in which words are compared: letter case, `_` against `-` and how accents are encoded
/// do not matter.
pub fn folded(word: &str) -> String {
    word.trim().to_lowercase().replace('_', "-").nfc().collect()
}

/// Lists some names, and counts those beyond the `most`.
#[cfg(feature = "reports")]
pub fn first_few(mut names: Vec<String>, most: usize) -> String {
    if names.len() > most {
        let rest = names.split_off(most);
        names.push(format!("{} more", rest.len()));
    }
    listed(names, "and")
}

/// "a, b and c", with `last` in place of "and".
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The items with a separator between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().join(separator)
}

/// The first of each item, in order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Labels for things that were named by a label and a typed name each. Where two labels are equal
/// but their names are not, as for `old/bot.toml` and `new/bot.toml`, the names serve instead.
pub fn told_apart(entries: &[[&str; 2]]) -> Vec<String> {
    let label = |&[label, name]: &[&str; 2]| {
        let is_shared = entries.iter().any(|other| other[0] == label && other[1] != name);
        if is_shared { printable(&name.replacen(".toml", "", 1)) } else { label.into() }
    };
    entries.iter().map(label).collect()
}

/// "1 piece", "1,200 pieces".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A whole number with commas between thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    joined(groups, ",")
}

/// "276 MB", in powers of 1,000.
pub fn bytes(count: f64) -> String {
    const UNITS: [&str; 6] = ["bytes", "kB", "MB", "GB", "TB", "PB"];
    let power = (0..UNITS.len()).find(|&power| count < 999.5 * 1e3_f64.powi(power as i32));
    power.map_or(format!("{count:.0e} bytes"), |power| {
        let amount = count / 1e3_f64.powi(power as i32);
        format!("{amount:.*} {}", usize::from(power > 0 && amount < 9.95), UNITS[power])
    })
}

/// "40 seconds", in the largest unit that it has two of.
pub fn duration(seconds: f64) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let (length, unit) =
        units.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "second"));
    counted((seconds / length).round().max(1.0) as u64, unit)
}

/// Text that a shell reads back as this one word.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "+=-_./,:".contains(c));
    if is_plain { word.into() } else { shlex::try_quote(word).unwrap_or_default().into() }
}

/// The known word nearest to a mistyped one, or else the only one that it is a part of.
pub fn likely_word<'a, S: AsRef<str>>(typed: &str, known: &'a [S]) -> Option<&'a str> {
    let typed: String = folded(typed).chars().take(64).collect();
    let likeness = |word: &S| strsim::jaro_winkler(&typed, &folded(word.as_ref()));
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let has_typed = |word: &&S| folded(word.as_ref()).split(['_', '-']).any(|part| part == typed);
    let wholes: Vec<&S> = known.iter().filter(has_typed).collect();
    let whole = wholes.first().copied().filter(|_| wholes.len() == 1);
    nearest.filter(|word| likeness(word) > 0.8).or(whole).map(S::as_ref)
}

/// Names the [`likely_word`], or failing that lists all the known ones.
pub fn suggestion<S: AsRef<str>>(typed: &str, known: &[S]) -> String {
    let all = known.iter().map(|word| format!("`{}`", word.as_ref()));
    match likely_word(typed, known) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("choose from {}", listed(all, "or")),
    }
}

#[cfg(feature = "reports")]
pub fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_word_is_suggested_and_a_far_one_gets_the_list() {
        assert_eq!(suggestion("peices", &["piece", "pieces", "dice"]), "did you mean `pieces`?");
        assert_eq!(suggestion("minutes", &["played_minutes"]), "did you mean `played_minutes`?");
        assert_eq!(suggestion("zzz", &["a", "b", "c"]), "choose from `a`, `b` or `c`");
    }

    #[test]
    fn escapes_do_not_survive() {
        assert_eq!(printable("a\u{1b}[2J\nb"), "a\u{fffd}[2J b");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([grouped(0), grouped(999), grouped(137_870_097)], ["0", "999", "137,870,097"]);
    }
}
