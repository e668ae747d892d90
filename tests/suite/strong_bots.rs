//! The bots that evaluate, and `match`.

use urlab::{
    Bot, Choice, Fault, Position, Rng, Roll, Rules, Seat, Solver, Strategy, Tournament, Turn,
    Variant,
};

use crate::generated::{Size, random};
use crate::sandbox::{Sandbox, number};

const KINDS: [&str; 4] =
    ["expectimax", "rollout+rollouts=2", "learned+budget=5k", "learned-search+budget=5k"];

#[test]
fn a_bot_whose_games_are_too_long_to_learn_from_still_ends_them() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v tournament -s learned+budget=500k --games 20 --max-rolls 5000 --no-skill-curve --out run");
    assert_eq!(sandbox.csv("run/summary.csv")[0]["unfinished"], "0");
}

#[test]
fn every_kind_plays_every_sort_of_variant_for_either_objective_without_a_fault() {
    let cache = tempfile::tempdir().unwrap();
    let variant = |seed: u64| {
        let size = if seed.is_multiple_of(5) {
            Size { steps: 48, pieces: 15 }
        } else {
            Size { steps: 10, pieces: 3 }
        };
        Variant::from_toml(&seed.to_string(), &random(seed, size).1.to_toml()).unwrap()
    };
    let variants: Vec<Variant> = (0..25).map(variant).collect();
    // Without betting the two objectives are the same.
    assert!(variants.iter().any(|variant| variant.to_toml().contains("[betting]")));
    for keys in ["+objective=win", "+objective=counters+blunder=0.1"] {
        let strategies = KINDS.map(|kind| Strategy::load(&format!("{kind}{keys}")).unwrap());
        let tournament = Tournament::new(variants.clone(), strategies).cache(cache.path());
        let results = tournament.games(2).max_rolls(30).skill_curve(false).run().unwrap();
        let standings: Vec<_> =
            results.variants().iter().flat_map(|results| results.standings()).collect();
        assert_eq!(standings.len(), variants.len() * KINDS.len());
        assert!(standings.iter().all(|bot| bot.games == 6 && bot.faults == 0), "{keys}");
    }
}

/// Expectimax on progress alone, written on the public API with light's chance as the value.
struct PlainSearch(u8);

fn light_chance(rules: &Rules, position: &Position, rolls_left: u8) -> f64 {
    let progress = |seat| {
        rules.steps(position, seat).iter().map(|&step| f64::from(step)).sum::<f64>()
            / f64::from(rules.home_step(seat))
    };
    match position.winner() {
        Some(winner) => f64::from(winner == Seat::Light),
        None if rolls_left == 0 => {
            1.0 / (1.0 + (progress(Seat::Dark) - progress(Seat::Light)).exp())
        }
        None => mean_of_best(rules, position, rules.rolls().collect(), rolls_left - 1),
    }
}

fn mean_of_best(
    rules: &Rules,
    position: &Position,
    rolls: Vec<(Roll, f64)>,
    rolls_left: u8,
) -> f64 {
    rolls
        .into_iter()
        .map(|(roll, chance)| chance * best(&rules.turn(position, roll).unwrap(), rolls_left).1)
        .sum()
}

fn best(turn: &Turn<'_>, rolls_left: u8) -> (Choice, f64) {
    let rules = turn.rules();
    let sign = if turn.seat() == Seat::Light { 1.0 } else { -1.0 };
    let worth = |choice| match turn.after(choice) {
        Some(next) => light_chance(rules, &next, rolls_left),
        None => mean_of_best(
            rules,
            turn.position(),
            rules.gamble_rolls(turn.roll()).collect(),
            rolls_left,
        ),
    };
    let worths = turn.choices().iter().map(|choice| (choice, worth(choice)));
    worths
        .reduce(|best, other| if sign * (other.1 - best.1) > 1e-12 { other } else { best })
        .unwrap()
}

impl Bot for PlainSearch {
    fn choose(&mut self, turn: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        Ok(best(turn, self.0 - 1).0)
    }
}

#[test]
fn search_plays_as_a_plain_expectimax_does_across_extra_rolls_and_the_gamble() {
    let variant =
        Variant::load("blitz+pieces=2+repeat_rolls=4+gamble={chance=0.45,becomes={1=5}}").unwrap();
    let play = |bot: Strategy| {
        let results =
            Tournament::new([variant.clone()], [bot]).games(40).skill_curve(false).run().unwrap();
        (results.variants()[0].rolls_mean(), results.variants()[0].light_win_rate())
    };
    let search = |depth: u8| {
        Strategy::from_toml("bot", &format!("kind = 'search'\ndepth = {depth}")).unwrap()
    };
    for depth in [2, 3] {
        assert_eq!(
            play(search(depth)),
            play(Strategy::custom("bot", move || PlainSearch(depth))),
            "{depth}"
        );
    }
    assert_ne!(play(search(2)), play(search(3)));
}

#[test]
fn a_short_training_nears_perfect_play_and_rollouts_beat_their_own_policy() {
    let cache = tempfile::tempdir().unwrap();
    let variant = Variant::load("finkel+pieces=3").unwrap();
    let win_rate = |bots: [&str; 2], games: u64| {
        let tournament =
            Tournament::new([variant.clone()], bots.map(|name| Strategy::load(name).unwrap()))
                .cache(cache.path());
        let results = tournament.games(games).skill_curve(false).run().unwrap();
        results.variants()[0]
            .standings()
            .iter()
            .find(|bot| bot.strategy == bots[0])
            .unwrap()
            .win_rate
    };
    Solver::new(&variant).cache(cache.path()).solve().unwrap();
    assert!(win_rate(["learned+budget=600k", "perfect"], 10_000).low > 0.46);
    assert!(win_rate(["greedy", "perfect"], 10_000).high < 0.44);
    assert!(win_rate(["rollout+prefer=[]+rollouts=24", "random"], 400).low > 0.58);
}

#[test]
fn a_trained_bot_is_cached_by_its_settings_and_shows_its_learning_curve() {
    let sandbox = Sandbox::new();
    let trained = sandbox.json("train finkel-betting+pieces=3 --budget 200k --out curve");
    let curve = sandbox.csv("curve/learning-curve.csv");
    // Each point is played against the finished bot, so the untrained one must clearly lose.
    assert_eq!(number(&curve[0], "positions"), 0.0);
    assert!(number(&curve[0], "win_rate_high") < 0.5, "{curve:?}");
    assert!(number(curve.last().unwrap(), "positions") >= 200_000.0);
    assert!(sandbox.path("curve/learning-curve.png").exists());
    let (_, notes) = sandbox.exits(
        0,
        &format!(
            "tournament -v finkel+pieces=3 -s {} --games 2",
            trained["strategy"].as_str().unwrap()
        ),
    );
    assert!(!notes.contains("Training"));
    for other in ["--seed 2", "--objective counters"] {
        assert_ne!(
            sandbox.json(&format!("train finkel-betting+pieces=3 --budget 200k {other}"))["bot"],
            trained["bot"]
        );
    }
}

#[test]
fn keys_of_another_kind_and_depths_past_the_limit_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tournament -s greedy+depth=2", &["`depth` has no use", "`search`"]);
    sandbox.refuses(
        "tournament -s expectimax+depth=7+weights.progres=1+budget=5",
        &["1 to 6", "did you mean `progress`", "`budget`"],
    );
    sandbox.refuses("tournament -s greedy+kind=external", &["needs the key `command`"]);
    sandbox.run("tournament -v finkel+pieces=1 -s greedy+kind=perfect --games 2");
}

#[test]
fn a_match_ends_at_the_same_pair_on_any_thread_count_even_between_like_or_hopeless_bots() {
    let sandbox = Sandbox::new();
    for (bots, verdict) in [
        ("anchor anchor+blunder=0.05", "pass"),
        ("greedy greedy", "fail"),
        ("anchor rearguard", "pass"),
        ("rearguard expectimax+depth=1", "fail"),
        ("random runner --max-games 10", "undecided"),
    ] {
        let [one, three] =
            [1, 3].map(|threads| sandbox.json(&format!("match {bots} --threads {threads}")));
        assert_eq!((&one["verdict"], &one), (&verdict.into(), &three), "{bots}");
    }
    sandbox.refuses("match greedy random --elo0 5 --elo1 5", &["--elo0"]);
}
