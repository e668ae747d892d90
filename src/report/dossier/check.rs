//! A statement about figures, and what their intervals say of it.

use crate::error::Result;
use crate::stats::Estimate;
use crate::text::quoted;

const SIGNS: [char; 3] = ['<', '>', '='];

pub struct Check {
    pub says: String,
    /// Figures or numbers, each of which should be below the next.
    rising: Vec<String>,
    /// Whether a term may also equal the next.
    or_equal: bool,
}

/// A term such as `0.3` or `30%`. Any other is a figure's name.
fn number(term: &str) -> Option<f64> {
    let number = match term.strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().ok()? / 100.0,
        None => term.parse().ok()?,
    };
    (!number.is_nan()).then_some(number)
}

impl Check {
    /// `test` is `A < B`, `A <= B`, `A > B`, `A >= B` or `A = LOW..HIGH`.
    pub fn new(says: String, test: &str) -> Result<Self, String> {
        let malformed = || {
            format!(
                "{} is not a test: write A < B, A <= B, A > B, A >= B or A = LOW..HIGH",
                quoted(test)
            )
        };
        let (left, rest) = test.split_at(test.find(SIGNS).ok_or_else(malformed)?);
        let right = rest.trim_start_matches(SIGNS);
        let sign = &rest[..rest.len() - right.len()];
        let terms = match (sign, right.split_once("..")) {
            ("<" | "<=", None) => vec![left, right],
            (">" | ">=", None) => vec![right, left],
            ("=" | "==", Some((low, high))) => vec![low, left, high],
            _ => return Err(malformed()),
        };
        let rising: Vec<String> = terms.into_iter().map(|term| term.trim().into()).collect();
        if rising.iter().any(|term| term.is_empty() || term.contains(SIGNS)) {
            return Err(malformed());
        }
        if let [low, _, high] = &rising[..]
            && number(low).zip(number(high)).is_some_and(|(low, high)| low >= high)
        {
            return Err(format!(
                "the range in {} is reversed or empty: write the lower number first",
                quoted(test)
            ));
        }
        Ok(Self { says, rising, or_equal: matches!(sign, "<=" | ">=") })
    }

    /// The test with its lowest term first.
    pub fn test(&self) -> String {
        self.rising.join(if self.or_equal { " <= " } else { " < " })
    }

    /// The names of the figures that it tests.
    pub fn figures(&self) -> impl Iterator<Item = &str> {
        self.rising.iter().map(String::as_str).filter(|term| number(term).is_none())
    }

    /// `None` where the intervals leave it open.
    pub fn holds(&self, figure: impl Fn(&str) -> Result<Estimate>) -> Result<Option<bool>> {
        let estimate = |term: &String| {
            number(term).map_or_else(|| figure(term), |number| Ok(Estimate::exact(number)))
        };
        let terms = self.rising.iter().map(estimate).collect::<Result<Vec<_>>>()?;
        let in_order =
            |less: f64, more: f64| if self.or_equal { less <= more } else { less < more };
        let fails = terms.array_windows().any(|[less, more]| !in_order(less.low, more.high));
        let holds = terms.array_windows().all(|[less, more]| in_order(less.high, more.low));
        Ok((fails || holds).then_some(holds))
    }
}

/// What may be said of a check's result or of a verdict. `None` is undecided.
pub fn hedged(finding: Option<impl ToString>, is_rough: bool) -> String {
    let hedge = if is_rough { "probably " } else { "" };
    finding.map_or("undecided".into(), |finding| hedge.to_owned() + &finding.to_string())
}

pub fn verdict(checks: &[Option<bool>]) -> Option<&'static str> {
    match [true, false].map(|holds| checks.iter().filter(|&&check| check == Some(holds)).count()) {
        [0, 0] => None,
        [0, _] => Some("not supported"),
        [held, _] if held == checks.len() => Some("supported"),
        _ => Some("partly supported"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `rate` is from 0.4 to 0.6, and `none` is exactly 0.
    fn result(test: &str) -> String {
        let rate = Estimate { value: 0.5, low: 0.4, high: 0.6 };
        let figure = |name: &str| match name {
            "rate" => Ok(rate),
            "none" => Ok(Estimate::exact(0.0)),
            _ => panic!("{name} was taken for a figure"),
        };
        hedged(Check::new(String::new(), test).unwrap().holds(figure).unwrap(), false)
    }

    #[test]
    fn percentages_and_inclusive_signs_are_judged_by_the_intervals() {
        for (test, expected) in [
            ("rate > 30%", "true"),
            ("rate>=30 %", "true"),
            ("rate >= 50%", "undecided"),
            ("rate <= 0.3", "false"),
            ("70% >= rate", "true"),
            ("rate = 30%..70%", "true"),
            ("rate = 45%..70%", "undecided"),
            ("rate = 65%..0.7", "false"),
            ("none >= 0", "true"),
            ("none <= 0", "true"),
            ("none > 0", "false"),
        ] {
            assert_eq!(result(test), expected, "{test}");
        }
    }

    #[test]
    fn a_reversed_range_and_a_malformed_test_are_refused() {
        let refusal = |test| Check::new(String::new(), test).err().expect(test);
        for test in ["rate = 0.6..0.4", "rate = 60%..0.4", "rate = 1..1"] {
            assert!(refusal(test).contains("reversed or empty"), "{test}");
        }
        for test in
            ["rate", "rate = 1", "rate <", "rate => 1", "0 < rate < 1", "rate < 0..1", "rate = ..1"]
        {
            assert!(refusal(test).contains("is not a test"), "{test}");
        }
    }
}
