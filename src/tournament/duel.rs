//! The games between two players on one variant.

use std::ops::Range;

use fearless_simd::Level;

use super::faults::FirstFaults;
use super::kept::Kept;
use crate::game::lanes::LaneRules;
use crate::game::{BySeat, Rules, Seat};
use crate::measures::Evening;
use crate::measures::{Meters, Notes, Played, Watch};
use crate::rng::Key;
use crate::sim::{Bot, GameBatch, GameLoop, LaneGames, Outcome};
use crate::strategy::{Draw, Player};

/// A unit's games depend only on the key and the unit's number, so any thread may play any of them.
pub struct Duel<'a> {
    pub rules: &'a Rules,
    pub players: [Player; 2],
    pub key: Key,
    /// Whether a unit is two games on the same dice with seats swapped, or one game.
    pub paired: bool,
    pub games: u64,
    pub max_rolls: u32,
    /// What the games are watched for, if they are.
    pub watch: Option<Watch<'a>>,
    /// The odds of each player's choices, by which watchers take their luck out too.
    pub draws: [Draw; 2],
    /// Whether the bots draw afresh in the second game of a pair, as like players must to differ.
    pub varies_draws: bool,
    /// What the players also play for each unit, where there are counters.
    pub evening: Option<Evening>,
    /// The number that `replay --game` takes for the first game, where games can be replayed.
    pub first_game: Option<u64>,
    pub kept: Kept,
    /// Where the faults of its numbered games go.
    pub faults: Option<&'a FirstFaults>,
}

impl<'a> Duel<'a> {
    /// A paired duel that keeps only its totals.
    pub fn new(
        rules: &'a Rules,
        players: [Player; 2],
        key: Key,
        games: u64,
        max_rolls: u32,
    ) -> Self {
        Self {
            rules,
            players,
            key,
            paired: true,
            games,
            max_rolls,
            watch: None,
            draws: Default::default(),
            varies_draws: false,
            evening: None,
            first_game: None,
            kept: Kept::Totals,
            faults: None,
        }
    }

    pub fn games_a_unit(&self) -> u64 {
        1 + u64::from(self.paired)
    }

    pub fn units(&self) -> u64 {
        self.games / self.games_a_unit()
    }

    /// Some units, in runs that take some milliseconds each.
    pub fn chunks(&self, units: Range<u64>) -> impl Iterator<Item = Range<u64>> + use<> {
        let size = match (self.lanes(0), self.is_stateless()) {
            (Some(_), true) => 4096,
            (None, true) => 512,
            (_, false) => 16,
        };
        units.clone().step_by(size).map(move |first| first..units.end.min(first + size as u64))
    }

    /// Why it must not go on, if so.
    pub fn halt(&self) -> Option<String> {
        self.players.iter().find_map(Player::halt)
    }

    /// Fewer units come back if it is halted meanwhile.
    pub fn play(&self, units: Range<u64>) -> Played {
        if !self.is_stateless() {
            return self.play_in_turn(units);
        }
        let seating = |light: usize| match self.lanes(light) {
            Some(games) => {
                games.play(crate::simd::level(), self.key, units.clone(), self.max_rolls)
            }
            None => self.play_batch(crate::simd::level(), light, units.clone()),
        };
        Played {
            first_unit: units.start,
            seatings: [seating(0), if self.paired { seating(1) } else { Vec::new() }],
            meters: Meters::default(),
            choices: Vec::new(),
        }
    }

    fn seated(&self, light: usize) -> BySeat<&Player> {
        BySeat([&self.players[light], &self.players[1 - light]])
    }

    fn lanes(&self, light: usize) -> Option<LaneGames<'_>> {
        let rules = LaneRules::new(self.rules)?;
        let [light, dark] = Seat::BOTH.map(|seat| self.seated(light)[seat].lane_bot(&rules, seat));
        Some(LaneGames { bots: BySeat([light?, dark?]), rules })
    }

    fn is_stateless(&self) -> bool {
        self.watch.is_none()
            && self.evening.is_none()
            && !self.varies_draws
            && self.kept < Kept::Choices
            && self.players.iter().all(Player::is_stateless)
    }

    fn play_batch(&self, level: Level, light: usize, units: Range<u64>) -> Vec<Outcome> {
        let mut bots = BySeat(self.seated(light).0.map(Player::seat));
        let start = self.rules.start();
        let deal = |game: usize| (self.key.numbered(units.start + game as u64), start);
        GameBatch::new(self.rules, self.max_rolls).play(
            level,
            self.rules,
            &mut bots,
            (units.end - units.start) as usize,
            &deal,
        )
    }

    fn play_in_turn(&self, units: Range<u64>) -> Played {
        let mut game = GameLoop::new(self.rules, self.max_rolls);
        let mut bots = BySeat(self.seated(0).0.map(Player::seat));
        let first_unit = units.start;
        let mut seatings = <[Vec<Outcome>; 2]>::default();
        let mut notes = Notes::default();
        let keeps_choices = self.kept == Kept::Choices;
        let mut choices = Vec::new();
        for unit in units.take_while(|_| self.halt().is_none()) {
            for first in Seat::BOTH.into_iter().take(self.games_a_unit() as usize) {
                let place = unit * self.games_a_unit() + first as u64;
                let number = self.first_game.map(|first_game| first_game + place);
                bots.0.iter_mut().for_each(|bot| bot.number_game(number));
                game.has_other_draws = self.varies_draws && first == Seat::Dark;
                let draws = BySeat::from_fn(|seat| &self.draws[usize::from(seat != first)]);
                let mut observer = self.watch.map(|watch| watch.observer(draws));
                let mut made = Vec::new();
                let outcome =
                    game.play(self.rules, self.key.numbered(unit), &mut bots, |turn, choice| {
                        if let Some(observer) = &mut observer {
                            observer.turn(turn, choice, &mut notes);
                        }
                        if keeps_choices && !turn.choices().is_forced() {
                            made.push(choice);
                        }
                    });
                if let Some(observer) = observer {
                    observer.end(self.rules, &outcome, first, &mut notes);
                }
                if let (Some(faults), Some(number), Some(fault)) =
                    (self.faults, number, game.fault.take())
                {
                    faults.add(number, fault);
                }
                choices.extend(keeps_choices.then_some(made));
                seatings[first as usize].push(outcome);
                bots.0.rotate_left(self.paired.into());
            }
            if let Some(evening) = self.evening.filter(|_| unit < Evening::MOST) {
                let [first, second] = &mut bots.0;
                let mut pair: [&mut dyn Bot; 2] = [first, second];
                pair.rotate_left(evening.strong_seat.map_or(0, |seat| seat as usize));
                evening.play(self.rules, (self.key, unit), &mut game, pair, &mut notes);
            }
            notes.end_unit();
        }
        Played { first_unit, seatings, meters: notes.meters, choices }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::strategy::Strategy as _;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::simd::instruction_sets;
    use crate::store::Cache;
    use crate::strategy::Preference;
    use crate::{Strategy, Variant};

    const HOUSE_RULES: &[&str] = &[
        "exit=bounce",
        "exit=overshoot",
        "blocked=slide",
        "to_win=2",
        "enter_rolls=1,2",
        "repeat_rolls=0,2",
        "stack=all",
        "stack=rosettes",
        "pass=true",
        "backward=always",
        "backward=to-capture",
        "backward=when-stuck",
        "overtake=false",
        "start=1,3",
        "enter_step=8",
        "captured=swap",
        "captured=back 3",
        "captured=step 6",
        "must_capture=true",
        "guard=true",
        "blockade=2",
        "repeat_needs_move=true",
        "dark.dice=d6",
        "dark.exit=bounce",
        "square.B3.go=back 2",
        "square.B6.go=home",
        "square.B2.go=forward 3+square.B2.if_taken=stay",
        "square.B4.go=waiting",
        "rerolls=2",
        "dark.rerolls=1",
        "behind.exit=overshoot",
        "square.B5.stop=true",
        "square.B2.leave_rolls=1,2",
        "safe=all",
        "capture_extra_roll=true",
    ];

    /// Priority bots made of any words.
    fn players() -> impl proptest::strategy::Strategy<Value = Player> {
        let mut words: Vec<String> = Preference::all().map(|word| word.to_string()).collect();
        // It has the most code in the lanes.
        words.extend(vec!["least-risk".to_owned(); 8]);
        (
            prop::collection::vec(prop::sample::select(words), 0..4),
            prop::sample::select(&[0.0, 0.0, 0.3, 1.0]),
        )
            .prop_map(|(words, blunder)| {
                Strategy::from_toml("bot", &format!("prefer = {words:?}\nblunder = {blunder}"))
                    .unwrap()
            })
            .prop_map(|strategy| Player::of(&strategy))
    }

    /// `perfect` looks positions up for a whole batch at once, and must keep its place in that list
    /// when it blunders.
    #[test]
    fn batches_give_the_game_loops_outcomes_for_perfect_play_habits_and_least_risk() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::from(folder.path());
        let pairings = [
            ["perfect", "perfect"],
            ["perfect+blunder=0.3", "perfect"],
            ["perfect", "random+prefer=['least-risk']"],
            ["human", "beginner"],
            ["random+prefer=['least-risk']+blunder=0.3", "perfect+blunder=1"],
        ];
        for name in [
            "finkel+pieces=2",
            "blitz+pieces=2+gamble={chance=0.45,becomes={1=5}}",
            "finkel-betting+pieces=2",
        ] {
            let variant = Variant::load(name).unwrap();
            let ready =
                |bot| Player::new(&Strategy::load(bot).unwrap(), &variant, &cache, &()).unwrap();
            for (bots, max_rolls) in
                pairings.into_iter().flat_map(|bots| [(bots, 37), (bots, 2000)])
            {
                let duel =
                    Duel::new(variant.rules(), bots.map(ready), Key::new(7, &bots), 0, max_rolls);
                assert!(duel.is_stateless(), "{bots:?} would not be played in batches");
                for (light, expected) in duel.play_in_turn(5..205).seatings.iter().enumerate() {
                    for level in instruction_sets() {
                        assert_eq!(
                            &duel.play_batch(level, light, 5..205),
                            expected,
                            "{name}, {bots:?}, {level:?}"
                        );
                    }
                }
            }
        }
    }

    /// The tests below pass over what the lanes refuse, so this one holds what that may be.
    #[test]
    fn the_lanes_play_every_rule_and_word_but_those_that_the_manual_lists() {
        let has_lanes = |name: &str, word: &str| {
            let variant = Variant::load(name).unwrap();
            let bot = Strategy::from_toml("bot", &format!("prefer = ['{word}']")).unwrap();
            let players = [&bot, &bot].map(Player::of);
            Duel::new(variant.rules(), players, Key::new(1, &[]), 0, 1).lanes(0).is_some()
        };
        for rule in HOUSE_RULES {
            assert!(has_lanes(&format!("finkel+repeat_rolls=1+{rule}"), "front"), "{rule}");
        }
        for name in [
            "rapids",
            "murray",
            "aseb",
            "senet",
            "hounds",
            "tournament",
            "finkel-betting",
            "tablet",
        ] {
            assert!(has_lanes(name, "front"), "{name}");
        }
        for word in Preference::all().map(|word| word.to_string()) {
            assert!(has_lanes("finkel", &word), "{word}");
        }
        for name in ["finkel+hand=2", "tablet+pass=true", "finkel+stack=all+captured=swap"] {
            assert!(!has_lanes(name, "front"), "{name}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn lanes_give_the_game_loops_outcomes_on_every_instruction_set(
            base in prop::sample::select(&["finkel", "masters", "blitz", "aseb", "murray", "skiriuk", "finkel+dark_route=C7 C8 B8 B1 C1", "finkel-betting", "murray+betting={purse=4,ante=1,land=2,skip=3}+gamble={chance=0.4,becomes={1=5,3=8}}", "tablet", "tablet+betting=none+capture_extra_roll=true", "tablet+board=standard+route=skiriuk+betting.purse=12"]),
            dice in prop::sample::select(&["4-binary", "d4", "d6", "3-binary-zero-is-4", "d15", "5-binary"]),
            squares in prop::sample::select(&["", "+safe=all", "+safe=none+extra_roll=B2 B5", "+exit=overshoot", "+dark_pieces=2"]),
            pieces in 1..=15,
            max_rolls in prop::sample::select(&[1, 37, 150, 2000]),
            first in players(),
            second in players(),
            seed: u64,
        ) {
            let count = if base.starts_with("tablet") { String::new() } else { format!("+pieces={pieces}+dice={dice}") };
            let variant = Variant::load(&format!("{base}{count}{squares}")).unwrap();
            let duel = Duel::new(variant.rules(), [first, second], Key::new(seed, &[]), 0, max_rolls);
            prop_assume!(duel.lanes(0).is_some());
            let expected = duel.play_in_turn(5..85).seatings[0].clone();
            for level in instruction_sets() {
                prop_assert_eq!(&duel.lanes(0).unwrap().play(level, duel.key, 5..85, max_rolls), &expected, "{:?}", level);
            }
        }

        #[test]
        fn lanes_give_the_game_loops_outcomes_under_house_rules(
            base in prop::sample::select(&["finkel", "masters", "murray", "senet", "rapids", "hounds", "tournament", "finkel+dark_route=C7 C8 B8 B1 C1"]),
            changes in prop::sample::subsequence(HOUSE_RULES, 1..4),
            first in players(),
            second in players(),
            seed: u64,
        ) {
            let variant = Variant::load(&format!("{base}+{}", changes.join("+")));
            prop_assume!(variant.is_ok());
            let variant = variant.unwrap();
            let duel = Duel { paired: false, ..Duel::new(variant.rules(), [first, second], Key::new(seed, &[]), 0, 400) };
            prop_assume!(duel.lanes(0).is_some());
            let expected = duel.play_in_turn(0..20).seatings[0].clone();
            for level in instruction_sets() {
                prop_assert_eq!(&duel.lanes(0).unwrap().play(level, duel.key, 0..20, 400), &expected, "{:?}", level);
            }
        }

        #[test]
        fn batches_give_the_game_loops_outcomes_on_every_instruction_set(
            base in prop::sample::select(&["tablet", "finkel-betting", "murray+exit=bounce", "tablet+stack=all+backward=always"]),
            max_rolls in prop::sample::select(&[1, 37, 400]),
            first in players(),
            second in players(),
            seed: u64,
        ) {
            let variant = Variant::load(base).unwrap();
            let duel = Duel::new(variant.rules(), [first, second], Key::new(seed, &[]), 0, max_rolls);
            let expected = duel.play_in_turn(5..85).seatings[1].clone();
            for level in instruction_sets() {
                prop_assert_eq!(&duel.play_batch(level, 1, 5..85), &expected, "{:?}", level);
            }
        }
    }
}
