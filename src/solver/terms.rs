//! A position's rolls and choices as the *terms* of a program, for both kinds of sweep.
//!
//! An equity is the weighted mean of its terms, usually one for each roll. A term is the maximum of
//! its *sources*, which are what the roll's choices lead to.
//!
//! ```text
//! terms    count, term...
//! term     FOLLOW_UP? | source count, weight, source..., and after FOLLOW_UP that throw's terms
//! ```

use super::task::Policy;
use super::units::{ONE, WEIGHT_BITS};
use crate::game::{Choice, Position, Roll, Rules, Throw, Turn};

/// Marks a term whose roll has a choice that calls for a follow-up throw.
pub const FOLLOW_UP: u32 = 1 << 16;
/// A weight of 1.
const CERTAIN: f64 = (1_u64 << WEIGHT_BITS) as f64;
/// Far more, in fixed-point units, than floating point can have moved any mean.
const FLOAT_ERROR: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub weight: u32,
    pub sources: u32,
    /// How many of the next terms belong to this roll's follow-up.
    pub follow_ups: u32,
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
        self.excess += error.max(0.0);
        self.deficit -= error.min(0.0);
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
    pub fn add(&mut self, position: &Position, mut source: impl FnMut(Roll, Choice)) {
        match self.policy {
            None => self.add_best(position, &mut source),
            Some(policy) => self.add_fixed(position, policy, &mut source),
        }
    }

    /// A term for each roll, and after it one for each outcome of any follow-up.
    #[inline(always)]
    fn add_best(&mut self, position: &Position, source: &mut impl FnMut(Roll, Choice)) {
        let rules = self.rules;
        let mut weights = Weights::default();
        for (roll, chance) in rules.rolls_at(position) {
            let choices = match rules.is_general() {
                true => rules.inlined_choices(position, roll),
                false => rules.choices(position, roll),
            };
            let (choices, has_follow_up) = choices.split_follow_up();
            self.list.push(Term {
                weight: weights.next(chance),
                sources: choices.count() as u32,
                follow_ups: 0,
            });
            for choice in choices.iter() {
                source(roll, choice);
            }
            if has_follow_up {
                self.add_follow_up(position, Choice::FOLLOW_UP.next_throw(roll), source);
            }
        }
        self.weight_error = self.weight_error.max(weights.error());
    }

    fn add_follow_up(
        &mut self,
        position: &Position,
        throw: Throw,
        source: &mut impl FnMut(Roll, Choice),
    ) {
        let outcomes = self.rules.outcomes(position, throw);
        self.list.last_mut().expect("its roll has a term").follow_ups = outcomes.len() as u32;
        let mut weights = Weights::default();
        for (roll, chance) in outcomes {
            let choices = self.rules.choices(position, roll);
            self.list.push(Term {
                weight: weights.next(chance),
                sources: choices.count() as u32,
                follow_ups: 0,
            });
            choices.iter().for_each(|choice| source(roll, choice));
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
            let turn = Turn::new(rules, position, roll);
            policy.chances(&turn, &mut |choice, probability| {
                let chance = chance * probability;
                if let Some(throw) = turn.follow_up(choice) {
                    rolls.extend(
                        rules.outcomes(position, throw).map(|(roll, odds)| (roll, chance * odds)),
                    );
                } else {
                    self.list.push(Term {
                        weight: weights.next(chance),
                        sources: 1,
                        follow_ups: 0,
                    });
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
    code.push(terms.len() as u32 - terms.iter().map(|term| term.follow_ups).sum::<u32>());
    for (index, term) in terms.iter().enumerate() {
        let head = code.len();
        code.extend([0, term.weight]);
        code[head] = sources(index, code);
        if term.follow_ups > 0 {
            code[head] |= FOLLOW_UP;
            code.push(term.follow_ups);
        }
    }
}
