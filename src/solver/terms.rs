//! A position's rolls and choices as the *terms* of a program, for both kinds of sweep.
//!
//! An equity is the weighted mean of its terms, usually one for each roll. A term is the maximum of
//! its *sources*, which are what the roll's choices lead to.
//!
//! ```text
//! terms    count, term...
//! term     GAMBLE? | source count, weight, source..., and after GAMBLE the gamble's terms
//! ```

use super::Policy;
use super::kernel::{ONE, WEIGHT_BITS};
use crate::game::{Choice, Position, Roll, Rules, Turn};

/// Marks a term whose roll may be gambled.
pub const GAMBLE: u32 = 1 << 16;
/// A weight of 1.
const CERTAIN: f64 = (1_u64 << WEIGHT_BITS) as f64;
/// Far more, in fixed-point units, than floating point can have moved any mean.
const FLOAT_ERROR: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub weight: u32,
    pub sources: u32,
    /// How many of the next terms belong to this roll's gamble.
    pub gambled: u32,
}

/// Turns probabilities into fixed-point weights. It rounds the running total rather than each
/// weight, so that the errors do not add up.
#[derive(Default)]
struct Weights {
    total: f64,
    allotted: i64,
    /// The sum of the amounts by which weights are too large, and of those by which they are too
    /// small.
    excess: f64,
    deficit: f64,
}

impl Weights {
    #[inline(always)]
    fn next(&mut self, chance: f64) -> u32 {
        let exact = chance * CERTAIN;
        self.total += exact;
        let weight = ((self.total + 0.5) as i64 - self.allotted).min(u32::MAX.into());
        self.allotted += weight;
        let error = weight as f64 - exact;
        *(if error > 0.0 { &mut self.excess } else { &mut self.deficit }) += error.abs();
        weight as u32
    }

    /// More than the rounding can move a mean of equities, in fixed-point units.
    fn error(&self) -> f64 {
        self.excess.max(self.deficit) * f64::from(ONE) / CERTAIN + FLOAT_ERROR
    }
}

/// The terms of some positions, end to end.
pub struct Terms<'a> {
    rules: &'a Rules,
    /// Without a policy, both sides play their best.
    policy: Option<&'a dyn Policy>,
    pub list: Vec<Term>,
    /// The largest error that the weights of any position so far can cause, in fixed-point units.
    pub weight_error: f64,
}

impl<'a> Terms<'a> {
    pub fn new(rules: &'a Rules, policy: Option<&'a dyn Policy>) -> Self {
        Self { rules, policy, list: Vec::new(), weight_error: 0.0 }
    }

    /// Appends a position's terms, and calls `source` for each of their sources in order.
    #[inline(always)]
    pub fn add(&mut self, position: &Position, source: &mut impl FnMut(Roll, Choice)) {
        match self.policy {
            None => self.add_best(position, self.rules.rolls_at(position), source),
            Some(policy) => self.add_fixed(position, policy, source),
        }
    }

    /// A term for each roll.
    fn add_best(
        &mut self,
        position: &Position,
        rolls: impl Iterator<Item = (Roll, f64)>,
        source: &mut impl FnMut(Roll, Choice),
    ) {
        let rules = self.rules;
        let mut weights = Weights::default();
        for (roll, chance) in rolls {
            let choices = rules.choices(position, roll);
            let gambles = choices.contains(Choice::GAMBLE);
            self.list.push(Term {
                weight: weights.next(chance),
                sources: choices.count() as u32 - u32::from(gambles),
                gambled: if gambles { rules.gamble_rolls(roll).count() as u32 } else { 0 },
            });
            for choice in choices.iter().filter(|&choice| choice != Choice::GAMBLE) {
                source(roll, choice);
            }
            if gambles {
                self.add_best(position, rules.gamble_rolls(roll), source);
            }
        }
        self.weight_error = self.weight_error.max(weights.error());
    }

    /// A term for each choice that the policy may make.
    fn add_fixed(
        &mut self,
        position: &Position,
        policy: &dyn Policy,
        source: &mut impl FnMut(Roll, Choice),
    ) {
        let rules = self.rules;
        let mut weights = Weights::default();
        let mut rolls: Vec<(Roll, f64)> = rules.rolls_at(position).collect();
        while let Some((roll, chance)) = rolls.pop() {
            policy.chances(&Turn::new(rules, position, roll), &mut |choice, probability| {
                let chance = chance * probability;
                if choice == Choice::GAMBLE {
                    rolls
                        .extend(rules.gamble_rolls(roll).map(|(roll, odds)| (roll, chance * odds)));
                } else {
                    self.list.push(Term { weight: weights.next(chance), sources: 1, gambled: 0 });
                    source(roll, choice);
                }
            });
        }
        self.weight_error = self.weight_error.max(weights.error());
    }
}

/// Appends the code of one position's terms. `sources` appends the sources of the term with this
/// index, and returns how many they are.
#[inline(always)]
pub fn encode(
    terms: &[Term],
    code: &mut Vec<u32>,
    mut sources: impl FnMut(usize, &mut Vec<u32>) -> u32,
) {
    code.push(terms.len() as u32 - terms.iter().map(|term| term.gambled).sum::<u32>());
    for (index, term) in terms.iter().enumerate() {
        let head = code.len();
        code.extend([0, term.weight]);
        code[head] = sources(index, code);
        if term.gambled > 0 {
            code[head] |= GAMBLE;
            code.push(term.gambled);
        }
    }
}
