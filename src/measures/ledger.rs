//! Where a game's result came from. All is in light's chance of winning, and
//! `result - start = luck + choices + drift`.

use crate::game::{Choice, Seat, Turn};
use crate::sim::{Evaluator, Prospect, Prospects};
use crate::strategy::Draw;

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// What the dice gave light. Its mean is 0 for any evaluator.
    pub luck: f64,
    /// What dark's choices cost dark, less what light's cost light.
    pub choices: f64,
    /// How far the evaluator disagreed with itself a roll later. It is only rounding for a solved
    /// table.
    pub drift: f64,
    /// The mover's chance after the last choice. A further throw of the same roll starts from it.
    chosen: f64,
    /// What the bots' own draws gave light, where their odds are known. It is a part of `choices`,
    /// and its mean is 0 too.
    pub draws: f64,
    /// Of each choice of the last turn.
    worths: Vec<f64>,
}

/// One turn's entry, in the mover's chance.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Before the throw.
    pub before: f64,
    pub luck: f64,
    pub cost: f64,
    pub best: Choice,
    pub best_worth: f64,
    /// The worth of the next best choice, if there is one.
    pub second_worth: Option<f64>,
}

impl Ledger {
    /// Every turn of a game must be entered, in order.
    pub fn enter(&mut self, expert: &mut impl Evaluator, turn: &Turn<'_>, choice: Choice) -> Entry {
        let rules = turn.rules();
        let follow_up_worth = self.chosen;
        let mut best = choice;
        let mut best_worth = f64::NEG_INFINITY;
        let mut second_worth = f64::NEG_INFINITY;
        let position = turn.position();
        let cup = rules.cup_at(position);
        let starts_roll = turn.roll().starts_roll();
        let other_rolls = cup.rolls().filter(|&(roll, _)| starts_roll && roll != turn.roll());
        let mut prospects = Prospects::new();
        Prospect::all_of(turn, &mut prospects);
        for (roll, _) in other_rolls.clone() {
            Prospect::all_of(&Turn::new(rules, position, roll), &mut prospects);
        }
        expert.rate(rules, position, &mut prospects);
        let (own, others) = prospects.split_at(turn.choices().count());
        self.worths.clear();
        for &Prospect { choice: option, worth, .. } in own {
            self.worths.push(worth);
            second_worth = second_worth.max(worth.min(best_worth));
            if worth > best_worth {
                best = option;
                best_worth = worth;
            }
            if option == choice {
                self.chosen = worth;
            }
        }
        // The chance before the throw, and the mean of the best chance after it over all throws.
        let mut before = follow_up_worth;
        let mut mean = follow_up_worth;
        if starts_roll {
            before = expert.movers_equity(rules, position);
            mean = Prospect::mean_best(others, other_rolls) + cup.chance(turn.roll()) * best_worth;
        }
        let entry = Entry {
            before,
            luck: best_worth - mean,
            cost: best_worth - self.chosen,
            best,
            best_worth,
            second_worth: second_worth.is_finite().then_some(second_worth),
        };
        let sign = if turn.seat() == Seat::Light { 1.0 } else { -1.0 };
        self.luck += sign * entry.luck;
        self.choices -= sign * entry.cost;
        self.drift += sign * (mean - before);
        entry
    }

    /// Enters the luck of the draw by which the last turn's choice was made.
    pub fn enter_draw(&mut self, turn: &Turn<'_>, draw: &Draw) {
        if self.worths.len() > 1
            && let Some(mean) = draw.mean_worth(turn, &self.worths)
        {
            let luck = self.chosen - mean;
            self.draws += if turn.seat() == Seat::Light { luck } else { -luck };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::BySeat;
    use crate::rng::Key;
    use crate::sim::GameLoop;
    use crate::stats::Sample;
    use crate::store::Cache;
    use crate::strategy::{ExpertSpec, Player};
    use crate::{Strategy, Variant};

    #[test]
    fn the_luck_of_a_bots_draws_has_mean_zero_only_by_its_true_odds() {
        let variant = Variant::load("finkel+pieces=2").unwrap();
        let rules = variant.rules();
        let expert =
            ExpertSpec::new(true, None).expert(&variant, &Cache::in_memory(), &()).unwrap();
        let human = Strategy::load("human+blunder=0.1+temperature=0.5").unwrap();
        let is_unbiased = |light: Player, draw: Draw| {
            let mut bots = BySeat([light.seat(), Player::from(expert.clone()).seat()]);
            let mut game = GameLoop::new(rules, 100_000);
            let luck = (0..5000).map(|number| {
                let mut ledger = Ledger::default();
                game.play(rules, Key::new(number, &[]), &mut bots, |turn, choice| {
                    ledger.enter(&mut &expert, turn, choice);
                    if turn.seat() == Seat::Light {
                        ledger.enter_draw(turn, &draw);
                    }
                });
                (ledger.draws, 1.0)
            });
            let mean = Sample::mean(&[Sample::of(luck)]);
            mean.value.abs() < mean.high - mean.low
        };
        let casual = || Player::from(expert.clone()).blundering(0.2);
        assert!(is_unbiased(Player::of(&human), Draw::of(&human)));
        assert!(!is_unbiased(Player::of(&human), Draw::of(&Strategy::human())));
        assert!(is_unbiased(casual(), Draw::Best { blunder: 0.2 }));
        assert!(!is_unbiased(casual(), Draw::Best { blunder: 0.3 }));
    }

    #[test]
    fn the_entries_add_up_to_the_result_and_luck_has_mean_zero_for_any_evaluator() {
        let variant = Variant::load(
            "blitz+pieces=2+rerolls=1+dark.dice=d4+repeat_rolls=0+gamble={chance=0.3,becomes={1=5,\
             2=6}}",
        )
        .unwrap();
        let rules = variant.rules();
        let folder = tempfile::tempdir().unwrap();
        for perfect in [true, false] {
            let spec = ExpertSpec::new(perfect, Some(10_000));
            let expert = spec.expert(&variant, &Cache::from(folder.path()), &()).unwrap();
            let mut bots = BySeat(
                ["greedy", "random"].map(|name| Player::of(&Strategy::load(name).unwrap()).seat()),
            );
            let mut game = GameLoop::new(rules, 100_000);
            let start = (&expert).equity(rules, &rules.start(), Seat::Light);
            let mut play = |number: u64| {
                let mut ledger = Ledger::default();
                let watch = |turn: &Turn<'_>, choice| {
                    assert!(ledger.enter(&mut &expert, turn, choice).cost >= 0.0)
                };
                let result = f64::from(
                    game.play(rules, Key::new(number, &[]), &mut bots, watch).winner
                        == Some(Seat::Light),
                );
                assert!(
                    (result - start - ledger.luck - ledger.choices - ledger.drift).abs() < 1e-9,
                    "{ledger:?}"
                );
                ledger
            };
            let ledgers: Vec<Ledger> = (0..5000).map(&mut play).collect();
            let luck = Sample::mean(&[Sample::of(ledgers.iter().map(|ledger| (ledger.luck, 1.0)))]);
            assert!(luck.value.abs() < luck.high - luck.low, "{luck:?}");
            assert_eq!(ledgers.iter().all(|ledger| ledger.drift.abs() < 5e-4), perfect);
        }
    }
}
