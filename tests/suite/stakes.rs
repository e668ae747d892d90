//! What counters do to people and to gamblers, and handicaps.

use crate::sandbox::{Sandbox, number};

/// Every throw is a 1 and nobody has a choice, so light always wins the pot.
const WALK: &str = "finkel+pieces=1+route=A3 A1+dice={1=1}+extra_roll=none";

#[test]
fn evenings_of_a_race_with_no_luck_are_counted_by_hand() {
    let sandbox = Sandbox::new();
    let figures = |options: &str| {
        let line = format!(
            "compare '{WALK}+betting={{purse=10,ante=3}}' --games 100 --budget 1000 {options}"
        );
        let row = &sandbox.json(&line)["balance"][0];
        ["played_net_mean", "played_net_spread", "played_bust_rate", "played_strong_ahead"]
            .map(|column| row[column].as_f64().unwrap())
    };
    // Taking turns to start, the first starter is 3 up after five games and level after four.
    assert_eq!(figures(""), [0.0, 3.0, 0.0, 0.5]);
    assert_eq!(figures("--evening 4 --weak random"), [0.0, 3.0, 0.0, 0.0]);
    // Dark has 7, then 4 and then 1, which is less than the ante.
    assert_eq!(figures("--strong-seat light --evening 2"), [3.0, 0.0, 0.0, 1.0]);
    assert_eq!(figures("--strong-seat light --evening 3"), [3.0, 0.0, 1.0, 1.0]);
    assert_eq!(figures("--strong-seat dark"), [-3.0, 0.0, 1.0, 0.0]);
    sandbox.refuses("compare finkel --evening 0", &["--evening"]);
    sandbox.refuses("compare finkel --strong-seat drak", &["did you mean `dark`"]);
}

#[test]
fn gamblers_figures_are_those_of_bots_that_play_for_counters() {
    let sandbox = Sandbox::new();
    let variant =
        "finkel-betting+pieces=2+betting.purse=8+betting.ante=1+betting.land=2+betting.skip=2";
    sandbox.run(&format!("compare {variant} --games 3000 --out run"));
    assert!(sandbox.read("run/report.html").contains("Stakes: spread of counters, gamblers"));
    let row = &sandbox.csv("run/balance.csv")[0];
    sandbox.run(&format!("tournament -v {variant} -s perfect+objective=counters --games 6000 --games-csv --no-skill-curve --out exact"));
    let games = sandbox.csv("exact/games.csv");
    let mean = |figure: &dyn Fn(&crate::sandbox::Row) -> f64| {
        games.iter().map(figure).sum::<f64>() / games.len() as f64
    };
    let net = |game: &crate::sandbox::Row| number(game, "light_net");
    let spread = (mean(&|game| net(game).powi(2)) - mean(&net).powi(2)).sqrt();
    let pays = mean(&|game| {
        f64::from(if game["winner"] == "light" { net(game) < 0.0 } else { net(game) > 0.0 })
    });
    assert!((number(row, "gambler_net_spread") / spread - 1.0).abs() < 0.1, "{spread} {row:?}");
    assert!((number(row, "gambler_winner_loses_counters") - pays).abs() < 0.05, "{pays} {row:?}");
    assert!(
        (number(row, "gambler_rolls_mean") / mean(&|game| number(game, "rolls")) - 1.0).abs()
            < 0.05
    );
    assert!(
        number(row, "winner_loses_counters_high")
            < number(row, "gambler_winner_loses_counters_low")
    );
}

#[test]
fn a_design_sets_the_stakes_by_people_s_evenings() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(
        "design finkel-betting+pieces=2 --strong human --weak random --vary betting.ante=1,3,12 \
         --want 'played_bust_rate<5%' --maximize played_net_spread --games 600 --budget 20k --out run",
    );
    assert!(
        found["headlines"]
            .to_string()
            .contains("betting.ante=3. On fresh dice, played_bust_rate<5% is met"),
        "{}",
        found["headlines"]
    );
}

#[test]
fn a_tournament_ranks_by_counters_when_asked() {
    let sandbox = Sandbox::new();
    let line = "tournament -v tablet -s greedy -s banker -s cautious --no-skill-curve --out run";
    let first = || sandbox.csv("run/standings.csv")[0]["strategy"].clone();
    assert!(sandbox.run(line).contains("banker wins the most counters"));
    assert_eq!(first(), "greedy");
    sandbox.run(&format!("{line} --rank-by counters --resume"));
    assert_eq!(first(), "banker");
    let nets: Vec<f64> =
        sandbox.csv("run/standings.csv").iter().map(|row| -number(row, "net_mean")).collect();
    assert!(nets.is_sorted());
    sandbox.refuses("tournament --rank-by counters", &["needs a variant with `[betting]`"]);
}

#[test]
fn a_parent_and_a_child_keep_their_seats() {
    let sandbox = Sandbox::new();
    let line = "tournament -v finkel+pieces=3 --vary dark_pieces=1..3 -s random --gauntlet human --games 10000";
    let found = sandbox.json(&format!("{line} --no-skill-curve --out duels"));
    let pairings = sandbox.csv("duels/pairings.csv");
    let lights_wins = |light: &str, pieces: &str| {
        let row = pairings
            .iter()
            .find(|row| row["light"] == light && row["vary_dark_pieces"] == pieces)
            .unwrap();
        number(row, "light_wins") / number(row, "games")
    };
    let fairest = ["1", "2", "3"]
        .into_iter()
        .min_by_key(|pieces| (1e3 * (lights_wins("human", pieces) - 0.5).abs()) as u32);
    assert!(
        found["headlines"][0]
            .as_str()
            .unwrap()
            .contains(&format!("dark_pieces={} for random", fairest.unwrap()))
    );
    for (seat, other, light, childs) in [
        ("light", "dark", "human", 1.0 - lights_wins("human", "2")),
        ("dark", "light", "random", lights_wins("random", "2")),
    ] {
        let study = format!(
            "compare finkel+pieces=3+dark_pieces=2 --weak random --strong-seat {seat} --games 2000"
        );
        sandbox.run(&format!("{study} --games-csv --out run --overwrite"));
        let row = &sandbox.csv("run/balance.csv")[0];
        assert!((number(row, "played_weak_win") - childs).abs() < 0.03, "{seat} {childs} {row:?}");
        assert!((number(row, "played_light_win") - lights_wins(light, "2")).abs() < 0.03);
        assert_eq!(
            (
                &row[&format!("played_weak_win_as_{other}")],
                &*row[&format!("played_weak_win_as_{seat}")]
            ),
            (&row["played_weak_win"], "")
        );
        let games = sandbox.csv("run/games.csv");
        let mut peoples =
            crate::sandbox::some(games.iter().filter(|game| game["duel"] == "people"));
        assert!(peoples.all(|game| game[seat] == "human"));
    }
}
