//! Bots that choose by habit: a softmax over what each choice does, with no search.

mod describe;
mod habit;
#[cfg(test)]
mod tests;

pub use habit::{ByHabit, HABITS, Habit};

use self::describe::{Candidate, Wanted, examine};
use crate::game::{Choice, Choices, Position, ROLLS, Roll, Rules, Turn};
use crate::rng::Rng;
use crate::sim::{Bot, Fault, draw_by_score};
use crate::simd::{self, dispatch_narrow};

/// How a `habits` strategy scores a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    weights: ByHabit,
    /// Whether a gamble or a reroll is judged by the moves that it may lead to.
    foresight: bool,
    weighted: Wanted,
}

impl Habits {
    pub fn new(weights: ByHabit, foresight: bool) -> Self {
        Self { weights, foresight, weighted: Wanted::by(&weights) }
    }

    pub fn weights(&self) -> &ByHabit {
        &self.weights
    }

    pub fn has_foresight(&self) -> bool {
        self.foresight
    }

    /// Those of each of a turn's choices.
    pub fn scores(&self, turn: &Turn<'_>) -> Vec<f64> {
        self.of_turn(turn, &mut Default::default())
            .iter()
            .map(|candidate| candidate.score)
            .collect()
    }

    /// A turn's choices with their scores.
    #[inline(always)]
    fn of_turn<'a>(&self, turn: &Turn<'_>, [room, further]: &'a mut Rooms) -> &'a [Candidate] {
        let candidates = self.score(
            turn.rules(),
            turn.position(),
            &[(turn.roll(), turn.choices())],
            self.weighted,
            room,
        );
        if self.foresight && turn.choices().can_throw_again() {
            for candidate in
                candidates.iter_mut().filter(|candidate| candidate.choice.throws_again())
            {
                self.outcomes(
                    turn,
                    candidate.choice,
                    self.weighted,
                    further,
                    &mut |chance, _, best| candidate.score += chance * best.score,
                );
            }
        }
        candidates
    }

    /// The choices of some rolls, each with the score of its own features. `wanted` must have those with a weight.
    #[inline(never)]
    fn score<'a>(
        &self,
        rules: &Rules,
        position: &Position,
        rolls: &[(Roll, Choices)],
        wanted: Wanted,
        room: &'a mut Vec<Candidate>,
    ) -> &'a mut [Candidate] {
        dispatch_narrow!(simd::level(), simd => {
            let candidates = match rules.is_general() {
                true => examine::<_, true>(simd, rules, position, rolls, wanted, room),
                false => examine::<_, false>(simd, rules, position, rolls, wanted, room),
            };
            for candidate in &mut *candidates {
                let wanted = self.weighted.by_outcomes(self.foresight && candidate.choice.throws_again());
                let mut score = 0.0;
                candidate.describe(rules, position, wanted, #[inline(always)] |habit, value| score += self.weights[habit] * value);
                candidate.score = score;
            }
            candidates
        })
    }

    /// Every feature of each of a turn's choices. A score is their sum by the weights.
    pub fn features(&self, turn: &Turn<'_>) -> Vec<ByHabit> {
        let rules = turn.rules();
        let [room, further] = &mut Rooms::default();
        let candidates =
            self.score(rules, turn.position(), &[(turn.roll(), turn.choices())], Wanted::ALL, room);
        let of_choice = |candidate: &Candidate| {
            let by_outcomes = self.foresight && candidate.choice.throws_again();
            let mut sums =
                features(rules, turn.position(), candidate, Wanted::ALL.by_outcomes(by_outcomes));
            if by_outcomes {
                self.outcomes(
                    turn,
                    candidate.choice,
                    Wanted::ALL,
                    further,
                    &mut |chance, before, best| {
                        sums.add(&features(rules, before, best, Wanted::ALL), chance);
                    },
                );
            }
            sums
        };
        candidates.iter().map(of_choice).collect()
    }

    /// Reports the chance of each roll that throwing again may give, with the position then and the
    /// best choice. The look ahead ends there, so it throws no third time.
    #[inline(never)]
    fn outcomes(
        &self,
        turn: &Turn<'_>,
        choice: Choice,
        wanted: Wanted,
        room: &mut Vec<Candidate>,
        report: &mut dyn FnMut(f64, &Position, &Candidate),
    ) {
        let rules = turn.rules();
        let position = &rules.after(turn.position(), turn.roll(), choice);
        let outcomes = rules.outcomes(position, choice.next_throw(turn.roll()));
        let rolls = &mut [(turn.roll(), turn.choices()); ROLLS][..outcomes.len()];
        for (entry, (roll, _)) in rolls.iter_mut().zip(outcomes.clone()) {
            *entry = (roll, rules.choices(position, roll).without_throwing_again());
        }
        let mut candidates = &*self.score(rules, position, rolls, wanted, room);
        for ((_, choices), (_, chance)) in rolls.iter().zip(outcomes) {
            let own = candidates.split_off(..choices.count()).unwrap_or_default();
            let best = own.iter().max_by(|a, b| a.score.total_cmp(&b.score));
            report(chance, position, best.expect("a turn has a choice"));
        }
    }

    /// A bot that draws among the choices at this temperature.
    pub fn bot(self, temperature: f64) -> HabitsBot {
        HabitsBot { habits: self, temperature, rooms: Rooms::default(), scores: Vec::new() }
    }
}

/// For a turn's own choices, and for those after throwing again.
type Rooms = [Vec<Candidate>; 2];

fn features(rules: &Rules, before: &Position, candidate: &Candidate, wanted: Wanted) -> ByHabit {
    let mut values = ByHabit::default();
    candidate.describe(rules, before, wanted, |habit, value| values[habit] = value);
    values
}

#[derive(Clone, Debug)]
pub struct HabitsBot {
    habits: Habits,
    temperature: f64,
    /// These two are reused from turn to turn.
    rooms: Rooms,
    scores: Vec<(Choice, f64)>,
}

impl Bot for HabitsBot {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        let candidates = self.habits.of_turn(turn, &mut self.rooms);
        self.scores.clear();
        self.scores.extend(candidates.iter().map(|candidate| (candidate.choice, candidate.score)));
        Ok(draw_by_score(&mut self.scores, self.temperature, rng))
    }
}
