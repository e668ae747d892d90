//! A statement about figures, and what their intervals say of it.

use crate::error::Result;
use crate::stats::Estimate;
use crate::text::quoted;

pub struct Check {
    pub says: String,
    /// Figures or numbers, each of which should be below the next.
    pub rising: Vec<String>,
}

impl Check {
    /// `test` is `A < B`, `A > B` or `A = LOW..HIGH`.
    pub fn new(says: String, test: &str) -> Result<Self, String> {
        let range = test
            .split_once('=')
            .and_then(|(figure, range)| range.split_once("..").map(|(low, high)| vec![low, figure, high]));
        let order = || {
            test.split_once('<')
                .or(test.split_once('>').map(|(more, less)| (less, more)))
                .map(|(less, more)| vec![less, more])
        };
        let rising = range
            .or_else(order)
            .ok_or_else(|| format!("{} is not a test: write A < B, A > B or A = LOW..HIGH", quoted(test)))?;
        Ok(Self { says, rising: rising.into_iter().map(|term| term.trim().into()).collect() })
    }

    /// `None` where the intervals leave it open.
    pub fn holds(&self, figure: impl Fn(&str) -> Result<Estimate>) -> Result<Option<bool>> {
        let terms = self
            .rising
            .iter()
            .map(|term| term.parse().map(Estimate::exact).or_else(|_| figure(term)))
            .collect::<Result<Vec<_>>>()?;
        let fails = terms.array_windows().any(|[less, more]| less.low >= more.high);
        Ok((fails || terms.array_windows().all(|[less, more]| less.high < more.low)).then_some(!fails))
    }
}

pub fn word(holds: Option<bool>) -> &'static str {
    holds.map_or("undecided", |holds| if holds { "true" } else { "false" })
}

pub fn verdict(checks: &[Option<bool>]) -> &'static str {
    match [true, false].map(|holds| checks.iter().filter(|&&check| check == Some(holds)).count()) {
        [0, 0] => "undecided",
        [0, _] => "not supported",
        [held, _] if held == checks.len() => "supported",
        _ => "partly supported",
    }
}
