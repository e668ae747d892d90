//! Turning a uniform random number into a roll. Every throw of the main dice goes through here.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::dice::Source;
use super::quad::{Rows, by_row};
use super::{Dice, ROLLS, Roll};
use crate::rng::Rng;

/// The dice, arranged for throwing. Each roll owns as many *tickets* as its weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Cup {
    /// By roll, the tickets that it and the lower rolls own.
    running_totals: [u32; ROLLS],
    faces: [u8; ROLLS],
    dice: Dice,
    rolls: Vec<(Roll, f64)>,
    weight_rows: Rows<u64>,
    mean: f64,
    source: Source,
}

impl Cup {
    pub(super) fn new(dice: &Dice) -> Self {
        let up_to = |roll: usize| {
            dice.weights()
                .filter(|&(other, _)| usize::from(other) <= roll)
                .map(|(_, weight)| weight)
                .sum()
        };
        let with_chance = |(roll, weight): (u8, u32)| {
            (Roll::thrown(roll), f64::from(weight) / f64::from(dice.total()))
        };
        let mut cup = Self {
            dice: dice.clone(),
            source: Source::Dice,
            rolls: dice.weights().map(with_chance).collect(),
            weight_rows: by_row(|roll| if roll.value() > 0 { dice.weight(roll) } else { 0 })
                .map(|row| row.map(u64::from)),
            mean: (dice.weights().map(with_chance))
                .map(|(roll, chance)| chance * f64::from(roll.value()))
                .sum(),
            running_totals: std::array::from_fn(up_to),
            faces: std::array::from_fn(|face| face as u8),
        };
        if cup.has_even_faces() {
            cup.faces = std::array::from_fn(|face| cup.roll(face as u32 % cup.tickets()).value());
        }
        cup
    }

    /// For a turn with no throw. Its one outcome lets every loop over rolls serve there too.
    pub(super) fn empty() -> Self {
        let dice = Dice::from_weights(std::array::from_fn(|roll| (roll == 0).into()));
        let cup = Self::new(&dice.expect("one face has weight"));
        Self { rolls: vec![(Roll::NONE, 1.0)], source: Source::Hand, ..cup }
    }

    #[inline(always)]
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// Each throw with its probability.
    #[inline(always)]
    pub fn rolls(&self) -> impl Iterator<Item = (Roll, f64)> + Clone + use<'_> {
        self.rolls.iter().copied()
    }

    #[inline(always)]
    pub(super) fn outcomes(&self) -> &[(Roll, f64)] {
        &self.rolls
    }

    /// The weights of a row of rolls.
    #[inline(always)]
    pub(super) fn weights_in<S: Simd>(&self, simd: S, row: usize) -> u64x4<S> {
        u64x4::from_slice(simd, &self.weight_rows[row])
    }

    /// The mean throw. Dice that can only throw 0 are refused, so it is above 0.
    #[inline(always)]
    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn chance(&self, roll: Roll) -> f64 {
        self.rolls().find(|&(other, _)| other == roll).map_or(0.0, |(_, chance)| chance)
    }

    #[inline(always)]
    pub fn tickets(&self) -> u32 {
        self.running_totals[ROLLS - 1]
    }

    /// The roll that owns a ticket.
    #[inline(always)]
    pub fn roll(&self, ticket: u32) -> Roll {
        let value: u32 = self.running_totals.iter().map(|&total| u32::from(total <= ticket)).sum();
        let mut roll = Roll::thrown(value as u8);
        roll.source = self.source;
        roll
    }

    #[inline(never)]
    pub fn throw(&self, rng: &mut Rng) -> Roll {
        self.roll(rng.below(self.tickets()))
    }

    /// Whether four random bits can pick a face, because the tickets divide 16.
    #[inline(always)]
    pub fn has_even_faces(&self) -> bool {
        self.tickets().is_power_of_two() && self.tickets() <= 16
    }

    /// The roll that each of 16 faces shows. Where the faces are not even, each shows its own
    /// number.
    #[inline(always)]
    pub fn faces(&self) -> &[u8; ROLLS] {
        &self.faces
    }
}
