//! Choosing at random, with better choices likelier.

use std::f64::consts::{LN_2, LOG2_E};
use std::hint::select_unpredictable;

use super::{Bot, Evaluator, Fault, Prospect};
use crate::game::{Choice, Turn};
use crate::rng::Rng;

/// A temperature counts in points, of which a whole game has this many.
pub const POINTS: f64 = 100.0;

/// How likely a choice is to be drawn, beside the one with the best score.
#[inline(always)]
fn relative_odds(score: f64, best: f64, temperature: f64) -> f64 {
    // At a temperature of 0 the best choice has 0 / 0, which `min` replaces.
    exp_of_negative(((score - best) / temperature).min(0.0))
}

/// The exponential of a number up to 0, to twelve digits. Unlike `libm`'s it has no branch, for a
/// processor to guess wrong.
#[inline(always)]
pub fn exp_of_negative(exponent: f64) -> f64 {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    const LEAST: f64 = -700.0;
    let bounded = exponent.max(LEAST);
    let doublings = bounded * LOG2_E + ROUNDER;
    let rest = bounded - (doublings - ROUNDER) * LN_2;
    // The even and the odd terms of Taylor's series are summed side by side.
    let square = rest * rest;
    let series = |factorials: [f64; 6]| {
        factorials.iter().rev().fold(0.0, |sum, factorial| sum * square + 1.0 / factorial)
    };
    let even = series([1.0, 2.0, 24.0, 720.0, 40_320.0, 3_628_800.0]);
    let odd = series([1.0, 6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0]);
    let power = f64::from_bits(doublings.to_bits().wrapping_add(1023) << 52);
    select_unpredictable(exponent < LEAST, 0.0, (even + rest * odd) * power)
}

/// Turns scores into the chances with which [`draw_by_score`] draws them.
pub fn chances(scores: &mut [f64], temperature: f64) {
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter_mut().for_each(|score| *score = relative_odds(*score, best, temperature));
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|odds| *odds /= total);
}

/// Draws a choice in proportion to exp(score / temperature), using up the scores. At a temperature
/// of 0 it draws among the best.
#[inline(always)]
pub fn draw_by_score(scores: &mut [(Choice, f64)], temperature: f64, rng: &mut Rng) -> Choice {
    let best = scores.iter().fold(f64::NEG_INFINITY, |best, &(_, score)| best.max(score));
    let mut total = 0.0;
    for (_, score) in scores.iter_mut() {
        total += relative_odds(*score, best, temperature);
        *score = total;
    }
    let drawn = total * f64::from(rng.next_u32()) / 2_f64.powi(32);
    scores[scores.iter().filter(|&&(_, up_to)| up_to <= drawn).count()].0
}

/// Draws among a turn's choices by what each costs, in points of what is played for.
pub fn draw_by_cost(
    evaluator: &mut impl Evaluator,
    turn: &Turn<'_>,
    temperature: f64,
    rng: &mut Rng,
) -> Choice {
    let points = |prospect: &Prospect| (prospect.choice, POINTS * prospect.worth);
    let mut scores: Vec<_> = evaluator.rated(turn).iter().map(points).collect();
    draw_by_score(&mut scores, temperature, rng)
}

/// The bot that makes an evaluator's best choice, or above a temperature of 0 a likely good one.
pub struct Tempered<E> {
    pub evaluator: E,
    pub temperature: f64,
}

/// The bot that always makes an evaluator's best choice.
pub fn greedy<E>(evaluator: E) -> Tempered<E> {
    Tempered { evaluator, temperature: 0.0 }
}

impl<E: Evaluator> Bot for Tempered<E> {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        if self.temperature > 0.0 {
            return Ok(draw_by_cost(&mut self.evaluator, turn, self.temperature, rng));
        }
        let turn = self.evaluator.contenders(turn);
        Ok(if turn.choices().is_forced() {
            turn.choices().first()
        } else {
            self.evaluator.best(&turn).0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_agrees_with_the_librarys() {
        for exponent in (0..70_000).map(|step| f64::from(step) * -0.01) {
            assert!(
                (exp_of_negative(exponent) / libm::exp(exponent) - 1.0).abs() < 1e-12,
                "{exponent}"
            );
        }
        assert_eq!([0.0, -701.0, f64::NEG_INFINITY].map(exp_of_negative), [1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_choice_is_drawn_in_proportion_to_the_exponential_of_its_score() {
        let mut rng = Rng::new(1);
        let mut passes = |temperature: f64| {
            let mut draw = || {
                draw_by_score(
                    &mut [(Choice::GAMBLE, 5.0), (Choice::PASS, 5.0 + 9_f64.ln())],
                    temperature,
                    &mut rng,
                )
            };
            (0..10_000).filter(|_| draw() == Choice::PASS).count()
        };
        assert!((8900..9100).contains(&passes(1.0)));
        assert!((7350..7650).contains(&passes(2.0)));
        assert_eq!(passes(0.0), 10_000);
    }
}
