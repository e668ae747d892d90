//! What a tournament promises: its figures, and that they repeat.

use std::sync::{Arc, Mutex};

use urlab::{
    Bot, Choice, Fault, Rng, Rules, Seat, Strategy, Tournament, Turn, Variant, VariantResults,
};

use crate::sandbox::{Sandbox, number, some};

pub fn play(variant: &str, bots: &[&str], games: u64, seed: u64) -> VariantResults {
    let bots = bots.iter().map(|name| Strategy::load(name).unwrap());
    let tournament = Tournament::new([Variant::load(variant).unwrap()], bots)
        .games(games)
        .seed(seed)
        .skill_curve(false);
    tournament.run().unwrap().variants()[0].clone()
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_any_thread_count() {
    let sandbox = Sandbox::new();
    for (out, more) in [("one", "--threads 1"), ("three", "--threads 3"), ("other", "--seed 2")] {
        sandbox.run(&format!(
            "tournament -v finkel+pieces=2 -s cautious -s greedy -s random --games 9000 \
             --games-csv --out {out} {more}"
        ));
    }
    for file in ["pairings.csv", "standings.csv", "summary.csv", "skill.csv", "games.csv"] {
        let [one, three, other] =
            ["one", "three", "other"].map(|out| sandbox.read(&format!("{out}/{file}")));
        assert!(one == three && one != other, "{file}");
    }
}

#[test]
fn adding_a_bot_or_a_variant_changes_no_other_pairing() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v blitz -s runner -s random --games 500 --no-skill-curve --out few");
    sandbox.run(
        "tournament -v aseb -v blitz -s greedy -s random -s runner --games 500 --no-skill-curve \
         --out more",
    );
    let more = sandbox.csv("more/pairings.csv");
    assert!(sandbox.csv("few/pairings.csv").iter().all(|row| more.contains(row)));
}

#[test]
fn like_bots_split_every_pair_and_self_play_does_not_repeat_games() {
    let twins = play("finkel", &["greedy", "greedy+blunder=0"], 2000, 1);
    assert!(
        some(twins.standings())
            .all(|bot| bot.wins == 1000 && bot.win_rate.low < 0.5 && bot.win_rate.low > 0.495)
    );
    let sandbox = Sandbox::new();
    sandbox.run("tournament -s greedy --games 101 --games-csv --no-skill-curve --out run");
    let games = sandbox.csv("run/games.csv");
    assert_eq!(games.len(), 101);
    assert!(games.windows(2).filter(|two| two[0]["rolls"] == two[1]["rolls"]).count() < 15);
}

#[test]
fn self_play_matches_outside_engines() {
    // From 400,000 games or more: RoyalUr-Java for finkel and aseb, and raynmetal/game-of-ur for
    // the tablet game.
    for (variant, bot, light_win, rolls) in [
        ("finkel", "random", 0.51077, 156.489),
        ("aseb", "greedy", 0.50983, 99.329),
        ("tablet", "random", 0.50543, 96.691),
    ] {
        let results = play(variant, &[bot], 100_000, 1);
        assert!((results.light_win_rate().value - light_win).abs() < 0.007, "{variant}");
        assert!((results.rolls_mean().value / rolls - 1.0).abs() < 0.004, "{variant}");
    }
}

#[test]
fn intervals_of_real_tournaments_cover_the_truth_95_times_in_100() {
    // One piece a side gives no choices. An independent model solves it to 0.53004984 for light.
    let covered = (0..400).filter(|&seed| {
        let light = play("finkel+pieces=1", &["random"], 500, seed).light_win_rate();
        (light.low..=light.high).contains(&0.53004984)
    });
    assert!((368..=392).contains(&covered.count()));
    let truth =
        play("finkel+pieces=2", &["greedy", "random"], 1_000_000, 999).standings()[0].clone();
    let samples: Vec<_> = (0..400)
        .map(|seed| {
            play("finkel+pieces=2", &["greedy", "random"], 600, seed).standings()[0].clone()
        })
        .collect();
    let rates = samples
        .iter()
        .filter(|bot| (bot.win_rate.low..=bot.win_rate.high).contains(&truth.win_rate.value));
    let ratings =
        samples.iter().filter(|bot| (bot.elo.low..=bot.elo.high).contains(&truth.elo.value));
    assert!([rates.count(), ratings.count()].iter().all(|covered| (368..=392).contains(covered)));
}

#[test]
fn the_skill_curve_runs_from_an_even_match_to_the_edge_over_random() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -s greedy -s random --out run");
    let curve = sandbox.csv("run/skill.csv");
    let rates: Vec<f64> = curve.iter().map(|row| number(row, "win_rate")).collect();
    assert!(curve[0]["yardstick"] == "greedy" && rates[0] == 0.5 && rates[3..].is_sorted());
    // RoyalUr-Java has greedy winning 94.7% against random.
    assert!((rates.last().unwrap() - 0.947).abs() < 0.015);
}

/// Notes each game's rolls by seat. It can always pass, so it sees nearly all of them.
struct Passer(Arc<Mutex<Log>>, usize);

type Log = Vec<(Seat, Vec<u8>)>;

impl Bot for Passer {
    fn begin(&mut self, _: &Rules, seat: Seat) {
        let mut games = self.0.lock().unwrap();
        self.1 = games.len();
        games.push((seat, vec![]));
    }

    fn choose(&mut self, turn: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        self.0.lock().unwrap()[self.1].1.push(turn.roll().value());
        Ok(turn.choices().iter().last().unwrap())
    }
}

#[test]
fn each_seat_keeps_its_dice_through_a_pair() {
    let logs = [Arc::default(), Arc::default()];
    let bots = ["a", "b"]
        .into_iter()
        .zip(logs.clone())
        .map(|(name, log)| Strategy::custom(name, move || Passer(Arc::clone(&log), 0)));
    Tournament::new([Variant::load("finkel-d4+pass=true").unwrap()], bots)
        .games(2)
        .max_rolls(60)
        .skill_curve(false)
        .run()
        .unwrap();
    let [a, b] = logs.map(|log| log.lock().unwrap().clone());
    assert_eq!((&a[0], &a[1]), (&b[1], &b[0]));
    assert!(a[0].1.len() == 30 && a[0].1 != a[1].1);
}

struct Broken;

impl Bot for Broken {
    fn choose(&mut self, _: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        Err(Fault::new("no idea"))
    }
}

#[test]
fn a_fault_forfeits_the_game_and_ratings_stay_finite() {
    let bots = [Strategy::custom("broken", || Broken), Strategy::load("random").unwrap()];
    let results =
        Tournament::new([Variant::load("finkel").unwrap()], bots).games(50).run().unwrap();
    let broken = &results.variants()[0].standings()[1];
    assert_eq!((broken.wins, broken.faults), (0, 50));
    assert!(broken.elo.low.is_finite() && broken.elo.high < 0.0 && broken.win_rate.high > 0.0);
}
