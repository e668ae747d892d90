//! Bots that choose by habit: a softmax over what each choice does, with no look ahead.

use crate::game::{Action, Choice, MoveProperty, Position, Seat, StepSet, Threat, Turn};
use crate::rng::Rng;
use crate::sim::{Bot, Fault, draw_by_score};
use crate::simd::{self, dispatch_narrow};

/// A number that describes a choice, on the same scale in every variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// 1 if the choice has the property.
    Is(MoveProperty),
    /// 1 for a move of the most advanced piece that can move.
    Front,
    /// The progress of the piece that moves, in routes.
    Start,
    /// The progress of the piece that it captures.
    Victim,
    /// Afterwards, the chance that the opponent's next throw can capture.
    Risk,
    /// Afterwards, the chance that the mover's can.
    Threat,
    /// Afterwards, the progress that the opponent's next throw can take, on average.
    AtRisk,
    /// Afterwards, the mover's squares on which it can be captured.
    Exposed,
    /// 1 for a move backward.
    Backward,
    /// Counters gained, in units of the largest stake.
    Counters,
    /// 1 for a reroll of a throw that has no move.
    Rescue,
    /// The progress that the piece gains by being sent on, in routes. A loss is negative.
    Sent,
}

pub const HABITS: [Habit; 21] = [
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
];

/// A number for each of [`HABITS`].
pub type ByHabit = [f64; HABITS.len()];

impl Habit {
    /// Its key in `[weights]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Is(MoveProperty::ExtraRoll) => "extra_roll",
            Self::Is(MoveProperty::LeaveSafe) => "leave_safe",
            Self::Is(MoveProperty::MissTurn) => "miss_turn",
            Self::Is(property) => property.name(),
            Self::Front => "front",
            Self::Start => "start",
            Self::Victim => "victim",
            Self::Risk => "risk",
            Self::Threat => "threat",
            Self::AtRisk => "at_risk",
            Self::Exposed => "exposed",
            Self::Backward => "backward",
            Self::Counters => "counters",
            Self::Rescue => "rescue",
            Self::Sent => "sent",
        }
    }

    /// The weight that a fit starts from, and keeps where the games say nothing. Those that are not
    /// 0 are stated choices: a person seldom gives up a move or goes back, likes counters and
    /// shortcuts, keeps tokens for throws with no move, and minds a missed turn about as much as an
    /// extra roll is liked.
    pub fn prior(self) -> f64 {
        match self {
            Self::Is(MoveProperty::Pass) => -3.0,
            Self::Backward => -2.0,
            Self::Counters => 1.0,
            Self::Is(MoveProperty::Reroll) => -4.0,
            Self::Rescue | Self::Sent => 3.0,
            Self::Is(MoveProperty::MissTurn) => -2.0,
            _ => 0.0,
        }
    }
}

/// Each of a turn's choices, with its features.
pub fn features<'a>(turn: &'a Turn<'a>) -> impl Iterator<Item = (Choice, ByHabit)> + 'a {
    let front = front(turn);
    turn.choices().iter().map(move |choice| {
        let mut values = [0.0; HABITS.len()];
        describe(turn, choice, front, |habit, value| values[habit] = value);
        (choice, values)
    })
}

/// The step of the most advanced piece that can move.
#[inline(always)]
fn front(turn: &Turn<'_>) -> Option<u8> {
    let mut front = None;
    for choice in turn.choices().iter() {
        front = front.max(turn.rules().origin(turn.position(), turn.roll(), choice));
    }
    front
}

/// Reports each of a choice's features in order, with its place in [`HABITS`].
#[inline(always)]
fn describe(
    turn: &Turn<'_>,
    choice: Choice,
    front: Option<u8>,
    mut report: impl FnMut(usize, f64),
) {
    let rules = turn.rules();
    let seat = turn.seat();
    let action = rules.action(turn.position(), turn.roll(), choice);
    let after = rules.after(turn.position(), turn.roll(), choice);
    let outlook = Outlook {
        turn,
        choice,
        front,
        action,
        danger: rules.threat(&after, seat.other()),
        after: &after,
    };
    // A loop would leave the kind of each habit to be tested while the bot plays.
    macro_rules! report_each {
        ($($place:literal)*) => {
            const _: () = assert!([$($place),*].len() == HABITS.len());
            $(report($place, outlook.value(HABITS[$place]));)*
        };
    }
    report_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
}

/// A choice and what comes of it.
struct Outlook<'a> {
    turn: &'a Turn<'a>,
    choice: Choice,
    front: Option<u8>,
    action: Action,
    after: &'a Position,
    danger: Threat,
}

impl Outlook<'_> {
    #[inline(always)]
    fn value(&self, habit: Habit) -> f64 {
        let Self { turn, choice, front, action, after, danger } = *self;
        let rules = turn.rules();
        let seat = turn.seat();
        let route = |seat: Seat| f64::from(rules.home_step(seat));
        match (habit, action) {
            (Habit::Is(property), _) => property.holds(action).into(),
            (Habit::Risk, _) => danger.chance,
            (Habit::Threat, _) => rules.capture_chance(after, seat),
            (Habit::AtRisk, _) => danger.steps / route(seat),
            (Habit::Exposed, _) => rules.exposed_pieces(after, seat).len().into(),
            (Habit::Rescue, _) => (choice == Choice::REROLL && front.is_none()).into(),
            (Habit::Front, Action::Move(played)) => (Some(played.from) == front).into(),
            (Habit::Start, Action::Move(played)) => f64::from(played.from) / route(seat),
            (Habit::Victim, Action::Move(played)) => {
                let square = StepSet::of(played.landing()).when(played.captures);
                f64::from(rules.leading_victim(turn.position(), seat, square)) / route(seat.other())
            }
            (Habit::Sent, Action::Move(played)) if played.to != played.lands => {
                (f64::from(played.to) - f64::from(played.lands)) / route(seat)
            }
            (Habit::Backward, Action::Move(_)) => choice.is_backward().into(),
            // The limit keeps the pot, which comes with the win, on the scale of the rest.
            (Habit::Counters, Action::Move(played)) if played.counters != 0 => {
                let stakes = f64::from(played.counters) / f64::from(rules.largest_stake().max(1));
                stakes.clamp(-1.0, 1.0)
            }
            _ => 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Habits {
    pub weights: ByHabit,
    pub temperature: f64,
    /// Reused from turn to turn.
    scores: Vec<(Choice, f64)>,
}

impl Habits {
    pub fn new(weights: ByHabit, temperature: f64) -> Self {
        Self { weights, temperature, scores: Vec::new() }
    }
}

impl Bot for Habits {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.scores.clear();
        dispatch_narrow!(simd::level(), _simd => {
            let front = front(turn);
            for choice in turn.choices().iter() {
                let mut score = 0.0;
                describe(turn, choice, front, |habit, value| score += self.weights[habit] * value);
                self.scores.push((choice, score));
            }
        });
        Ok(draw_by_score(&mut self.scores, self.temperature, rng))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    /// Each choice's features that are not 0, worked out by hand in the test.
    fn described(variant: &str, position: &str, roll: u8) -> Vec<String> {
        let variant = Variant::load(variant).unwrap();
        let rules = variant.rules();
        let position = rules.parse_position(position).unwrap();
        let turn = rules.turn(&position, rules.roll(roll).unwrap()).unwrap();
        let text = |(_, values): (Choice, ByHabit)| {
            let named = HABITS.iter().zip(values).filter(|(_, value)| *value != 0.0);
            crate::text::joined(
                named.map(|(habit, value)| format!("{}={value:.3}", habit.name())),
                " ",
            )
        };
        features(&turn).map(text).collect()
    }

    #[test]
    fn features_are_those_of_the_manual_in_plain_and_general_rules() {
        // Entering leaves the piece on 7 two ahead of dark's on 5 (6 in 16). Light then captures
        // with a 2 or a 3 (10 in 16). Capturing on 9 leaves that piece four ahead (1 in 16).
        let expected = [
            "enter=1.000 safe=1.000 risk=0.375 threat=0.625 at_risk=0.175 exposed=1.000",
            "capture=1.000 front=1.000 start=0.467 victim=0.600 risk=0.062 at_risk=0.037 \
             exposed=1.000",
        ];
        for variant in ["finkel+pieces=2", "finkel+pieces=2+blocked=slide"] {
            assert_eq!(described(variant, "0,7/5,9/L", 2), expected);
        }
        let house =
            described("finkel-betting+pieces=1+backward=always+pass=true", "3/0/L/9,9,32", 1);
        for feature in ["counters=1.000", "backward=1.000", "pass=1.000"] {
            assert_eq!(
                house.iter().filter(|choice| choice.contains(feature)).count(),
                1,
                "{house:?}"
            );
        }
    }
}
