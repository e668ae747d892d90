//! One of several equal parts of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const MAX_COUNT: u64 = 10_000;

    pub fn check(&self) -> crate::error::Result<()> {
        self.to_string().parse::<Self>().map(drop).map_err(crate::error::Error::input)
    }

    /// This shard's part of this many units.
    pub fn range(self, units: u64) -> Range<u64> {
        units * self.index / self.count..units * (self.index + 1) / self.count
    }

    /// Whether this shard runs a job that cannot be divided.
    pub fn takes(self, job: usize) -> bool {
        job as u64 % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text
            .split_once('/')
            .map(|(index, count)| [index, count].map(|number| number.trim().parse()))
        {
            Some([Ok(index), Ok(count)]) if index < count && count <= Self::MAX_COUNT => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "{} is not a shard: write I/N, with I from 0 to N-1 and N up to 10,000",
                quoted(text)
            )),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
