//! How to throw a variant's dice with coins or ordinary dice.

use crate::game::{Dice, MAX_ROLL};
use crate::text::{counted, distinct, joined, listed};

/// The gamble's chance is taken to the nearest of this many parts, which three dice can show.
const CHANCE_PARTS: u64 = 216;

impl Dice {
    fn is_named(&self, name: String) -> bool {
        name.parse().as_ref() == Ok(self)
    }

    /// How many two-sided dice these are, if the roll can be read from such dice at a glance.
    #[cfg(feature = "app")]
    pub(crate) fn binary_count(&self) -> Option<u8> {
        (1..=MAX_ROLL).find(|count| {
            self.is_named(format!("{count}-binary"))
                || self.is_named(format!("{count}-binary-zero-is-{}", count + 1))
        })
    }
}

pub fn throwing(dice: &Dice) -> String {
    let is = |name: String| dice.is_named(name);
    let weights: Vec<(String, u64)> =
        dice.weights().map(|(roll, weight)| (roll.to_string(), weight.into())).collect();
    if let [(roll, _)] = &weights[..] {
        return format!("No dice are needed: every roll is {roll}.");
    }
    for count in 1..=MAX_ROLL {
        let coins = format!("Toss {} and count the heads", counted(count, "coin"));
        let or_dice = "With ordinary dice in place of coins, count the odd numbers.";
        if is(format!("{count}-binary")) {
            return format!("{coins}: that is your roll. {or_dice}");
        }
        if let Some(zero) = (1..=MAX_ROLL).find(|zero| is(format!("{count}-binary-zero-is-{zero}")))
        {
            return format!("{coins}: that is your roll, but no heads count as {zero}. {or_dice}");
        }
        if let Some(sides) = (2..=6).find(|sides| is(format!("{count}d{sides}"))) {
            let again = if sides < 6 {
                format!(" Throw a die again if it shows more than {sides}.")
            } else {
                String::new()
            };
            return match count {
                1 => format!("Throw an ordinary die.{again}"),
                _ => format!("Throw {count} ordinary dice and add them up.{again}"),
            };
        }
    }
    by_ranges(&weights)
}

pub fn yes_or_no(chance: f64) -> String {
    if chance == 0.5 {
        return "Toss a coin: heads is yes.".into();
    }
    let is_whole =
        |parts: &u64| (chance * *parts as f64 - (chance * *parts as f64).round()).abs() < 1e-9;
    let exact = (1..=CHANCE_PARTS).find(is_whole);
    let parts = exact.unwrap_or(CHANCE_PARTS);
    let yes = (chance * parts as f64).round() as u64;
    let outcomes = [("yes".into(), yes), ("no".into(), parts - yes)]
        .into_iter()
        .filter(|&(_, weight)| weight > 0);
    let nearly = if exact.is_some() {
        ""
    } else {
        " That is within a quarter of a point of the true chance."
    };
    by_ranges(&outcomes.collect::<Vec<_>>()) + nearly
}

/// Any weights, by reading ordinary dice as digits and giving each outcome a range of them.
fn by_ranges(weights: &[(String, u64)]) -> String {
    let total: u64 = weights.iter().map(|(_, weight)| weight).sum();
    let count = (1..).find(|&count| 6_u64.pow(count) >= total).unwrap_or(1);
    let all = 6_u64.pow(count);
    let digits =
        |number: u64| joined((0..count).rev().map(|place| number / 6_u64.pow(place) % 6 + 1), "");
    let range = |first: u64, end: u64| joined(distinct([digits(first), digits(end - 1)]), " to ");
    let mut first = 0;
    let mut entries = Vec::new();
    for (outcome, weight) in weights {
        let end = first + weight * (all / total);
        entries.push(format!("{} is {outcome}", range(first, end)));
        first = end;
    }
    let again = if first < all {
        format!(" On {}, throw again.", range(first, all))
    } else {
        String::new()
    };
    let how = match count {
        1 => "Throw an ordinary die".into(),
        _ => format!(
            "Throw an ordinary die {count} times, and read the throws as the digits of one number"
        ),
    };
    format!("{how}: {}.{again}", listed(entries, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    fn words(changes: &str) -> String {
        let topics =
            Variant::load(&format!("finkel+exit=overshoot{changes}")).unwrap().for_players();
        joined(topics.into_iter().map(|(_, words)| words), " ")
    }

    #[test]
    fn each_way_of_throwing_gives_the_dices_own_chances() {
        for (changes, expected) in [
            ("", "Toss 4 coins and count the heads: that is your roll."),
            ("+dice=3-binary-zero-is-4", "no heads count as 4"),
            ("+dice=d4", "again if it shows more than 4"),
            ("+behind.dice=d6", "home than the other. It has other dice. Throw an ordinary die."),
            ("+behind.dice=d6+behind.by=7", "never applies: a side that is 7 pieces behind"),
            ("+square.A1.miss_turn=true", "An extra roll is played before a turn is missed,"),
            ("+dark.dice=2d6", "Throw 2 ordinary dice and add them up."),
            ("+dice={1=1,3=2}", "1 to 2 is 1 and 3 to 6 is 3."),
            // 12, 12, 4 and 4 of the 36 throws are as 3 to 3 to 1 to 1.
            (
                "+dice={0=3,1=3,4=1,5=1}",
                "11 to 26 is 0, 31 to 46 is 1, 51 to 54 is 4 and 55 to 62 is 5. On 63 to 66, throw",
            ),
            (
                "+gamble={chance=0.4,becomes={1=5}}",
                "1 to 2 is yes and 3 to 5 is no. On 6, throw again.",
            ),
        ] {
            assert!(words(changes).contains(expected), "{}", words(changes));
        }
    }
}
