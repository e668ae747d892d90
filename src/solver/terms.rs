//! A position's rolls and choices as the *terms* of a program, for both kinds of sweep.
//!
//! An equity is the weighted mean of its terms, usually one for each roll. A term is the maximum of
//! its *sources*, which are what the roll's choices lead to.
//!
//! ```text
//! term     GAMBLE? | source count, weight, source..., and after GAMBLE a count and those terms
//! ```

use super::Policy;
use super::kernel::ONE;
use crate::game::{Choice, Position, Roll, Rules, Turn};

/// Marks a term whose roll may be gambled.
pub const GAMBLE: u32 = 1 << 16;

/// Turns probabilities into fixed-point weights. It rounds the running total rather than each
/// weight, so that the weights add up to exactly one.
#[derive(Default)]
struct Weights {
    chance: f64,
    allotted: u32,
}

impl Weights {
    fn next(&mut self, chance: f64) -> u32 {
        self.chance += chance;
        let allotted = ((self.chance * f64::from(ONE) + 0.5) as u32).min(ONE);
        let weight = allotted - self.allotted;
        self.allotted = allotted;
        weight
    }
}

/// Appends a position's terms to `code`, and returns how many they are. `source` gives the word for
/// what a choice leads to. Without a policy, both sides play their best.
#[inline(always)]
pub fn emit(
    rules: &Rules,
    policy: Option<&dyn Policy>,
    position: &Position,
    code: &mut Vec<u32>,
    source: &mut impl FnMut(Roll, Choice) -> u32,
) -> u32 {
    match policy {
        None => best_terms(rules, position, rules.rolls_at(position), code, source),
        Some(policy) => fixed_terms(rules, position, policy, code, source),
    }
}

/// A term for each roll.
fn best_terms(
    rules: &Rules,
    position: &Position,
    rolls: impl Iterator<Item = (Roll, f64)>,
    code: &mut Vec<u32>,
    source: &mut impl FnMut(Roll, Choice) -> u32,
) -> u32 {
    let mut weights = Weights::default();
    let mut count = 0;
    for (roll, chance) in rolls {
        let choices = rules.choices(position, roll);
        let gambles = choices.contains(Choice::GAMBLE);
        let sources = choices.count() as u32 - u32::from(gambles);
        code.extend([sources | (GAMBLE * u32::from(gambles)), weights.next(chance)]);
        for choice in choices.iter().filter(|&choice| choice != Choice::GAMBLE) {
            code.push(source(roll, choice));
        }
        if gambles {
            code.push(rules.gamble_rolls(roll).count() as u32);
            best_terms(rules, position, rules.gamble_rolls(roll), code, source);
        }
        count += 1;
    }
    count
}

/// A term for each choice that the policy may make.
fn fixed_terms(
    rules: &Rules,
    position: &Position,
    policy: &dyn Policy,
    code: &mut Vec<u32>,
    source: &mut impl FnMut(Roll, Choice) -> u32,
) -> u32 {
    let mut weights = Weights::default();
    let mut count = 0;
    let mut rolls: Vec<(Roll, f64)> = rules.rolls_at(position).collect();
    while let Some((roll, chance)) = rolls.pop() {
        policy.chances(&Turn::new(rules, position, roll), &mut |choice, probability| {
            if choice == Choice::GAMBLE {
                let gambled = chance * probability;
                let converted = rules.gamble_rolls(roll);
                rolls.extend(converted.map(|(roll, odds)| (roll, gambled * odds)));
            } else {
                code.extend([1, weights.next(chance * probability), source(roll, choice)]);
                count += 1;
            }
        });
    }
    count
}
