//! Solved values, against published figures and a plain iteration over a map of positions.

use itertools::Itertools;
use proptest::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use urlab::{
    Objective, Position, Roll, Rules, Seat, Solution, Solver, Strategy, Tournament, Variant,
};

use crate::generated::{Size, random, seeded};
use crate::sandbox::Sandbox;

fn solve(variant: &Variant, objective: Objective, tolerance: f64) -> urlab::Result<Solution> {
    Solver::new(variant)
        .objective(objective)
        .tolerance(tolerance)
        .cache(tempfile::tempdir().unwrap().path())
        .solve()
}

/// Light's value one roll ahead, where light seeks the most and dark the least.
fn backed_up(
    rules: &Rules,
    position: &Position,
    rolls: Vec<(Roll, f64)>,
    value: &mut dyn FnMut(&Position) -> f64,
) -> f64 {
    let best = if position.turn() == Some(Seat::Light) { f64::max } else { f64::min };
    let mut after = |roll: Roll| {
        let turn = rules.turn(position, roll).unwrap();
        let worth = |choice| match turn.after(choice) {
            Some(next) => value(&next),
            None => backed_up(rules, position, rules.gamble_rolls(roll).collect(), value),
        };
        turn.choices().iter().map(worth).reduce(best).unwrap()
    };
    rolls.into_iter().map(|(roll, chance)| chance * after(roll)).sum()
}

/// The first positions that play reaches, breadth first.
pub fn reachable(rules: &Rules, most: usize) -> Vec<Position> {
    let mut found = vec![rules.start()];
    let mut seen = FxHashSet::from_iter([rules.start()]);
    let mut next = 0;
    while let Some(&position) = found.get(next).filter(|_| found.len() < most) {
        backed_up(rules, &position, rules.rolls_at(&position).collect(), &mut |next| {
            found.extend(Some(*next).filter(|next| next.turn().is_some() && seen.insert(*next)));
            0.0
        });
        next += 1;
    }
    found
}

fn assert_bellman(variant: &Variant, objective: Objective, solution: &Solution) {
    let rules = variant.rules();
    let mut value = |position: &Position| match (position.winner(), objective) {
        (Some(_), Objective::Counters) => rules.net_counters(position, Seat::Light).into(),
        (Some(winner), _) => f64::from(winner == Seat::Light),
        (None, _) => solution.value(position).unwrap(),
    };
    for position in reachable(rules, 5000) {
        let residual = backed_up(rules, &position, rules.rolls_at(&position).collect(), &mut value)
            - value(&position);
        assert!(
            residual.abs() <= 2.0 * solution.value_error() + 1e-8,
            "{residual} at {}\n{}",
            rules.notation(&position),
            variant.to_toml()
        );
    }
}

/// Light's chance in each position if endless play counts as a loss for light, and if it counts as
/// a win.
fn plain_values(rules: &Rules, positions: &[Position]) -> [FxHashMap<Position, f64>; 2] {
    [0.0, 1.0].map(|endless| {
        let mut values: FxHashMap<Position, f64> =
            positions.iter().map(|&position| (position, endless)).collect();
        let mut change = 1.0;
        while change > 1e-13 {
            change = 0.0_f64;
            for position in positions.iter().rev() {
                let mut value = |next: &Position| {
                    next.winner()
                        .map_or_else(|| values[next], |winner| f64::from(winner == Seat::Light))
                };
                let new =
                    backed_up(rules, position, rules.rolls_at(position).collect(), &mut value);
                change = change.max((new - values.insert(*position, new).unwrap()).abs());
            }
        }
        values
    })
}

/// Plain iteration stops a little short of the truth, by less than this.
const PLAIN_ERROR: f64 = 1e-9;

fn assert_truth_is_within_bounds(
    variant: &Variant,
    positions: &[Position],
    solutions: &[Solution],
) {
    let rules = variant.rules();
    for (truth, solution) in plain_values(rules, positions).iter().cartesian_product(solutions) {
        let [low, high] = solution.start_bounds().unwrap();
        let start = truth[&rules.start()];
        assert!(low - PLAIN_ERROR <= start && start <= high + PLAIN_ERROR, "{}", variant.to_toml());
        for (position, value) in truth {
            let error = (solution.value(position).unwrap() - value).abs();
            assert!(
                error <= solution.value_error() + PLAIN_ERROR,
                "{error}\n{}",
                variant.to_toml()
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn generated_variants_are_solved_rightly_or_refused_as_endless(seed: u64) {
        let (_, variant) = random(seed, Size { steps: 7, pieces: 2 });
        let solution = match solve(&variant, Objective::Win, 1e-7) {
            Err(error) => {
                assert!(error.to_string().contains("for ever"), "{error}\n{}", variant.to_toml());
                return Err(TestCaseError::reject("endless"));
            }
            Ok(solution) => solution,
        };
        assert_bellman(&variant, Objective::Win, &solution);
        let positions = reachable(variant.rules(), 500);
        if positions.len() < 500 {
            let rough = solve(&variant, Objective::Win, 1e-2).unwrap();
            assert_truth_is_within_bounds(&variant, &positions, &[solution, rough]);
        }
    }
}

#[test]
fn values_of_counters_and_of_wide_rows_obey_the_bellman_equation() {
    for (name, objective) in [
        (
            "finkel-betting+pieces=2+betting={purse=3,ante=1,land=2,skip=1}+gamble={chance=0.4,\
             becomes={1=5,3=8}}",
            Objective::Counters,
        ),
        (
            "finkel-betting+pieces=2+dark_pieces=1+repeat_rolls=1+betting.purse=6",
            Objective::Counters,
        ),
        (
            "tablet+gamble.becomes={1=5}+betting={purse=5,ante=1}+piece=[{name='a',enter_roll=2,\
             enter_steps=[3,7],stake=3},{name='b',enter_roll=5}]",
            Objective::Counters,
        ),
        ("bell+pieces=2+betting={purse=2,ante=1,capture=1,left=1}", Objective::Counters),
        (
            "finkel-betting+pieces=1+rerolls=1+betting={purse=3,ante=1,skip_each=true}",
            Objective::Counters,
        ),
        ("finkel+pieces=3+route=A4 A1 B1 B8 A8 A7+dark_route=C1 C4 B4 B5", Objective::Win),
    ] {
        let variant = Variant::load(name).unwrap();
        assert_bellman(&variant, objective, &solve(&variant, objective, 1e-7).unwrap());
    }
}

#[test]
fn finkels_last_piece_endgames_and_small_starts_are_as_published() {
    let variant = Variant::load("finkel+pieces=2").unwrap();
    for (tolerance, allowed) in [(1e-6, 2e-5), (1e-8, 3e-8)] {
        let solution = solve(&variant, Objective::Win, tolerance).unwrap();
        // Heled's fractions, and the start from RoyalUr-Java's solver.
        for (position, expected) in [
            ("14,15/14,15/L", 4.0 / 7.0),
            ("13,15/14,15/L", 116.0 / 161.0),
            ("14,15/13,15/L", 74.0 / 161.0),
            ("0,0/0,0/L", 0.51857291),
        ] {
            let error =
                (solution.value(&variant.rules().parse_position(position).unwrap()).unwrap()
                    - expected)
                    .abs();
            assert!(
                error < allowed && error < solution.value_error() + 1e-8,
                "{position}: {error}"
            );
        }
    }
}

#[test]
fn a_standoff_is_refused_with_its_rule_but_a_gamble_that_nobody_would_stall_with_is_not() {
    let stalled = Variant::load(
        "finkel+pieces=1+dice={1=1}+pass=true+route=B1 B4+dark_route=B4 B1+safe=none",
    )
    .unwrap();
    let [low, high] = plain_values(stalled.rules(), &reachable(stalled.rules(), 500))
        .map(|values| values[&stalled.rules().start()]);
    assert!(high - low > 0.5);
    let error = solve(&stalled, Objective::Win, 1e-6).unwrap_err();
    assert!(
        error.is_bad_input()
            && error.to_string().contains("for ever")
            && error.to_string().contains("`pass`"),
        "{error}"
    );
    let tablet =
        Variant::load("tablet+piece=[{name='a',enter_roll=2},{name='b',enter_roll=5}]").unwrap();
    assert_bellman(&tablet, Objective::Win, &solve(&tablet, Objective::Win, 1e-6).unwrap());
}

#[test]
fn simulated_perfect_play_wins_as_often_as_the_table_says() {
    let cache = tempfile::tempdir().unwrap();
    for name in [
        "finkel+pieces=3+dark_pieces=2",
        "finkel+pieces=2+rerolls=1+dark.dice=d4+behind.dice=d6+square.B5.miss_turn=true",
        "blitz+pieces=2+gamble={chance=0.6,becomes={1=4}}",
    ] {
        let variant = Variant::load(name).unwrap();
        let expected = Solver::new(&variant).cache(cache.path()).solve().unwrap().start_value();
        let tournament =
            Tournament::new([variant], [Strategy::load("perfect").unwrap()]).cache(cache.path());
        let played = tournament.games(100_000).skill_curve(false).run().unwrap().variants()[0]
            .light_win_rate();
        assert!(
            (played.value - expected).abs() < played.high - played.low,
            "{name}: {played:?}, not {expected}"
        );
    }
}

#[test]
fn bounds_hold_where_a_slow_mode_hides_behind_a_fast_one() {
    for name in [
        "finkel+route=A2 A1 B1 B4 A4+pieces=2+dark_pieces=1+dice={1=1,2=999}",
        "finkel+route=A4 A1 B1 B3+pieces=2+dark_pieces=1+dice={1=1,2=199}+guard=true",
        "finkel+route=A1 B1 B6+pieces=1+safe=none+dice=2-binary+backward=to-capture",
    ] {
        let variant = Variant::load(name).unwrap();
        let solutions =
            [1e-2, 1e-4, 1e-8].map(|tolerance| solve(&variant, Objective::Win, tolerance).unwrap());
        assert!(solutions[0].start_error() <= 1e-2 && solutions[1].start_error() <= 1e-4, "{name}");
        assert_truth_is_within_bounds(
            &variant,
            &reachable(variant.rules(), usize::MAX),
            &solutions,
        );
    }
}

#[test]
fn the_length_of_perfect_play_is_that_of_a_known_race_and_of_played_games() {
    let sandbox = Sandbox::new();
    // Each side needs three steps at a chance of a half each. Light, who starts, needs `l` rolls and
    // dark `d`, each with a negative binomial chance.
    let race = "finkel+pieces=1+route=A1 A2+dice={0=1,1=1}+extra_roll=none";
    let chance = |rolls: i32| f64::from((rolls - 1) * (rolls - 2) / 2) * 0.5_f64.powi(rolls);
    let lengths = (3..80).cartesian_product(3..80);
    let expected: f64 =
        lengths.map(|(l, d)| chance(l) * chance(d) * f64::from((2 * l - 1).min(2 * d))).sum();
    let length = |name: &str| {
        sandbox.json(&format!("solve '{name}' --length"))["rolls_mean"].as_f64().unwrap()
    };
    assert!((length(race) - expected).abs() < 2e-3, "{expected}");

    let name = "finkel+pieces=2+rerolls=1+gamble={chance=0.5,becomes={1=4}}";
    let exact = length(name);
    sandbox.run(&format!(
        "tournament -v '{name}' -s perfect --games 20000 --no-skill-curve --out run"
    ));
    let played = |column: &str| crate::sandbox::number(&sandbox.csv("run/summary.csv")[0], column);
    assert!(
        (played("rolls_mean") - exact).abs() < played("rolls_mean_high") - played("rolls_mean_low")
    );
}

#[test]
fn an_endgame_has_the_whole_games_values_and_no_others() {
    for (name, objective) in [
        ("finkel+pieces=3", Objective::Win),
        ("finkel+pieces=3+dark_pieces=2+capture_extra_roll=true", Objective::Win),
        ("finkel+pieces=2+rerolls=1+square.B5.miss_turn=true+stack=rosettes", Objective::Win),
        ("finkel-betting+pieces=2+betting={purse=2,ante=1}", Objective::Counters),
        ("tablet+piece=[{name='a',enter_roll=2},{name='b',enter_roll=5}]", Objective::Win),
    ] {
        let variant = Variant::load(name).unwrap();
        let solver = Solver::new(&variant).objective(objective).cache(urlab::Cache::in_memory());
        let whole = solver.solve().unwrap();
        let mut positions = Vec::new();
        for seed in 0..30 {
            let mut game = urlab::Stepper::new(&variant, seed);
            while game.advance().is_some() {
                positions.push(*game.position());
                game.act(game.mask().iter().rposition(|&is_legal| is_legal).unwrap()).unwrap();
            }
        }
        let homes = |position: &Position| Seat::BOTH.map(|seat| position.home(seat));
        let starts = positions.iter().unique_by(|start| homes(start)).collect_vec();
        assert!(starts.len() >= 3, "{name}");
        for start in starts {
            let endgame = solver.clone().endgame(start).solve().unwrap();
            let is_whole = homes(start) == [0, 0];
            assert_eq!(endgame.positions() == whole.positions(), is_whole, "{name}");
            assert_eq!(endgame.value(&variant.rules().start()).is_some(), is_whole, "{name}");
            assert!(is_whole || solver.rolls_mean(&endgame, &()).is_err(), "{name}");
            for position in &positions {
                let follows =
                    Seat::BOTH.iter().all(|&seat| position.home(seat) >= start.home(seat));
                let Some(value) = endgame.value(position) else {
                    assert!(!follows, "{name}");
                    continue;
                };
                let gap = (value - whole.value(position).unwrap()).abs();
                assert!(gap <= endgame.value_error() + whole.value_error(), "{name}: {gap}");
            }
        }
    }
}
