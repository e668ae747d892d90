//! The features that a `habits` bot weighs, and a number for each of them.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::game::MoveProperty;

/// A number that describes a choice, on the same scale in every variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// 1 if the choice has the property.
    Is(MoveProperty),
    /// 1 for a move of the most advanced piece that can move.
    Front,
    /// 1 for a move of the least advanced one.
    Back,
    /// The progress of the piece that moves, in routes.
    Start,
    /// The square of that.
    StartSquared,
    /// The progress of the piece that it captures.
    Victim,
    /// Afterwards, the chance that the opponent's next throw can capture.
    Risk,
    /// Afterwards, the chance that the mover's can.
    Threat,
    /// That chance, if the mover throws next.
    ThreatAgain,
    /// Afterwards, the progress that the opponent's next throw can take, on average.
    AtRisk,
    /// That, times the mover's lead.
    LeadAtRisk,
    /// Afterwards, the progress that the mover's next throw can take, on average.
    Prey,
    /// Afterwards, the mover's squares on which it can be captured.
    Exposed,
    /// Those of them that an enemy has yet to pass.
    Chased,
    /// Afterwards, the same count for the opponent.
    Chasing,
    /// Afterwards, the safe shared squares that the mover holds while enemies have yet to pass them.
    Blocking,
    /// 1 if a piece of the mover's is still waiting afterwards.
    Reserve,
    /// Afterwards, the chance that the mover's next throw can earn another roll.
    ExtraChance,
    /// The same for the opponent.
    EnemyExtraChance,
    /// Afterwards, the chance that the mover's next throw has no move.
    Stuck,
    /// 1 for a move backward.
    Backward,
    /// Counters gained, in units of the largest stake.
    Counters,
    /// 1 for a reroll of a throw that has no move.
    Rescue,
    /// The progress that the piece gains by being sent on, in routes. A loss is negative.
    Sent,
    /// The steps gained or left in hand, in mean throws. A missed turn or a token counts as one.
    Tempo,
    /// 1 for a choice that takes no piece forward.
    Stall,
}

/// Stored runs hold weights in this order, so new ones go at the end.
pub const HABITS: [Habit; 35] = [
    Habit::Is(MoveProperty::Capture),
    Habit::Is(MoveProperty::ExtraRoll),
    Habit::Is(MoveProperty::Enter),
    Habit::Is(MoveProperty::Exit),
    Habit::Is(MoveProperty::Safe),
    Habit::Is(MoveProperty::LeaveSafe),
    Habit::Front,
    Habit::Start,
    Habit::Victim,
    Habit::Risk,
    Habit::Threat,
    Habit::AtRisk,
    Habit::Exposed,
    Habit::Is(MoveProperty::Gamble),
    Habit::Is(MoveProperty::Pass),
    Habit::Backward,
    Habit::Counters,
    Habit::Is(MoveProperty::Reroll),
    Habit::Rescue,
    Habit::Is(MoveProperty::MissTurn),
    Habit::Sent,
    Habit::Tempo,
    Habit::Stall,
    Habit::Back,
    Habit::EnemyExtraChance,
    Habit::StartSquared,
    Habit::ThreatAgain,
    Habit::LeadAtRisk,
    Habit::Prey,
    Habit::Chased,
    Habit::Chasing,
    Habit::Blocking,
    Habit::Reserve,
    Habit::ExtraChance,
    Habit::Stuck,
];

impl Habit {
    /// Its key in `[weights]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Is(MoveProperty::ExtraRoll) => "extra_roll",
            Self::Is(MoveProperty::LeaveSafe) => "leave_safe",
            Self::Is(MoveProperty::MissTurn) => "miss_turn",
            Self::Is(property) => property.name(),
            Self::Front => "front",
            Self::Back => "back",
            Self::Start => "start",
            Self::StartSquared => "start_squared",
            Self::Victim => "victim",
            Self::Risk => "risk",
            Self::Threat => "threat",
            Self::ThreatAgain => "threat_again",
            Self::AtRisk => "at_risk",
            Self::LeadAtRisk => "lead_at_risk",
            Self::Prey => "prey",
            Self::Exposed => "exposed",
            Self::Chased => "chased",
            Self::Chasing => "chasing",
            Self::Blocking => "blocking",
            Self::Reserve => "reserve",
            Self::ExtraChance => "extra_chance",
            Self::EnemyExtraChance => "enemy_extra_chance",
            Self::Stuck => "stuck",
            Self::Backward => "backward",
            Self::Counters => "counters",
            Self::Rescue => "rescue",
            Self::Sent => "sent",
            Self::Tempo => "tempo",
            Self::Stall => "stall",
        }
    }

    /// Its place in [`HABITS`].
    pub fn place(self) -> usize {
        HABITS.iter().position(|&habit| habit == self).expect("every habit is listed")
    }
}

/// A number for each of [`HABITS`]. A stored list that is shorter has 0 for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<f64>", into = "Vec<f64>")]
pub struct ByHabit(pub [f64; HABITS.len()]);

impl ByHabit {
    pub fn from_fn(number: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(number))
    }

    /// Adds a multiple of some others.
    pub fn add(&mut self, others: &[f64], times: f64) {
        self.iter_mut().zip(others).for_each(|(sum, other)| *sum += times * other);
    }
}

impl Default for ByHabit {
    fn default() -> Self {
        Self([0.0; HABITS.len()])
    }
}

impl Deref for ByHabit {
    type Target = [f64];

    #[inline(always)]
    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl DerefMut for ByHabit {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }
}

impl From<Vec<f64>> for ByHabit {
    fn from(numbers: Vec<f64>) -> Self {
        Self::from_fn(|place| numbers.get(place).copied().unwrap_or(0.0))
    }
}

impl From<ByHabit> for Vec<f64> {
    fn from(numbers: ByHabit) -> Self {
        numbers.to_vec()
    }
}
