//! Numbers as people type them.

use crate::text::quoted;

/// A whole number: `1000000`, `1_000_000`, `1e6`, `1000k` or `1m`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.trim().to_lowercase().replace('_', "");
    let (digits, zeros) =
        match (plain.strip_suffix('k'), plain.strip_suffix('m'), plain.split_once('e')) {
            (Some(digits), ..) => (digits, Some(3)),
            (_, Some(digits), _) => (digits, Some(6)),
            (.., Some((digits, exponent))) => (digits, exponent.parse::<u32>().ok()),
            _ => (&plain[..], Some(0)),
        };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let count = || {
        let zeros = zeros?.checked_sub(fraction.len() as u32)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
    };
    count().ok_or_else(|| {
        format!("{} is not a whole number: write one like 20000, 20k or 2e4", quoted(text))
    })
}

/// A size in bytes: `8G`, `1.5 GB`, `512MiB` or a plain count.
#[cfg(feature = "cli")]
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<bytesize::ByteSize>().ok().filter(|size| size.as_u64() > 0);
    size.map(|size| size.as_u64())
        .ok_or_else(|| format!("{} is not a size: write one like 500M or 8G", quoted(text)))
}

/// A probability: `0.25`, `25%` or `1/4`.
pub fn parse_chance(text: &str) -> Result<f64, String> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let chance = match (text.trim().strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
        (_, Some((above, below))) => {
            number(above).zip(number(below)).map(|(above, below)| above / below)
        }
        _ => number(text),
    };
    let chance = chance.filter(|chance| (0.0..=1.0).contains(chance)).map(f64::abs);
    chance.ok_or_else(|| {
        format!("{} is not a chance from 0 to 1: write one like 0.25, 25% or 1/4", quoted(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly_or_refused() {
        for text in ["1500000", "1_500_000", "1.5e6", "1500K", "1.5m"] {
            assert_eq!(parse_count(text), Ok(1_500_000), "{text}");
        }
        for text in ["", "k", "1.5", "1.000", "1,000", "-1", "1e30", "1e-1"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn chances_take_three_forms() {
        assert_eq!(["0.25", "25%", "1/4"].map(parse_chance), [Ok(0.25), Ok(0.25), Ok(0.25)]);
        for text in ["25", "nan", "1/0", "0/0", "0,25", "-0.1"] {
            assert!(parse_chance(text).is_err(), "{text}");
        }
    }
}
