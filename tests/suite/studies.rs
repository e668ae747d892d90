//! The design studies, on cases whose answers are known.

use rustc_hash::FxHashMap;
use urlab::{Position, Rules, Seat, Solution, Solver, Variant};

use crate::sandbox::{Row, Sandbox, number};
use crate::solver::reachable;

/// Whether the truth is within twice the interval, which a fixed seed then holds for good.
fn is_near(row: &Row, column: &str, truth: f64) -> bool {
    (number(row, column) - truth).abs()
        <= number(row, &format!("{column}_high")) - number(row, &format!("{column}_low")) + 1e-5
}

#[test]
fn one_piece_has_no_choices_and_so_no_skill() {
    let sandbox = Sandbox::new();
    sandbox.run("compare finkel+pieces=1 --games 400 --out run");
    let row = &sandbox.csv("run/balance.csv")[0];
    assert_eq!(
        ["skill_elo", "real_choices", "telling_choices", "dice_share"]
            .map(|name| number(row, name)),
        [0.0, 0.0, 0.0, 1.0]
    );
    assert_eq!((row["yardstick"].as_str(), row["match_length"].as_str()), ("perfect", ""));
    assert!(sandbox.csv("run/skill.csv").iter().all(|row| number(row, "win_rate") == 0.5));
}

#[test]
fn a_race_with_no_dice_has_the_figures_that_can_be_counted_by_hand() {
    let sandbox = Sandbox::new();
    // Each side walks its own three squares, and light is home after 7 rolls. It takes the pot's 2
    // on its rosette.
    let rules = "board = \"o*o\\nooo\"\nroute = 'A1 A3'\npieces = 1\ndice = { 1 = 1 }\nextra_roll \
                 = 'none'\n[betting]\npurse = 5\nante = 1\nland = 2";
    sandbox.write("walk.toml", rules);
    sandbox.run("compare walk.toml --games 40 --budget 5k --out run");
    let row = &sandbox.csv("run/balance.csv")[0];
    let names = [
        "light_win",
        "rolls_median",
        "moves_mean",
        "captures_mean",
        "lost_turns",
        "lead_changes",
        "decided_at",
        "light_net_mean",
        "pot_dry",
    ];
    assert_eq!(names.map(|name| number(row, name)), [1.0, 7.0, 7.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    let details = sandbox.csv("run/details.csv");
    let held = |square: &str| {
        number(
            details
                .iter()
                .find(|row| row["measure"] == "occupancy" && row["key"] == square)
                .unwrap(),
            "value",
        )
    };
    assert_eq!(["A1", "A3", "B3"].map(|square| (7.0 * held(square)).round()), [2.0, 2.0, 1.0]);
}

/// Light's chance and the rolls to come, when each side plays from the table but blunders at its
/// rate.
fn exact(rules: &Rules, solution: &Solution, blunders: [f64; 2]) -> [f64; 2] {
    let positions = reachable(rules, usize::MAX);
    let successors: Vec<_> =
        positions.iter().map(|position| successors(rules, solution, position, blunders)).collect();
    let mut values = FxHashMap::<Position, [f64; 2]>::default();
    for (position, nexts) in (0..60).flat_map(|_| positions.iter().zip(&successors).rev()) {
        let mut sums = [0.0, 1.0];
        for (next, chance) in nexts {
            let value = match next.winner() {
                Some(winner) => [f64::from(winner == Seat::Light), 0.0],
                None => values.get(next).copied().unwrap_or([0.5, 0.0]),
            };
            sums = [0, 1].map(|figure| sums[figure] + chance * value[figure]);
        }
        values.insert(*position, sums);
    }
    values[&rules.start()]
}

/// Each position that the next roll may lead to, with its chance.
fn successors(
    rules: &Rules,
    solution: &Solution,
    position: &Position,
    blunders: [f64; 2],
) -> Vec<(Position, f64)> {
    let seat = position.turn().unwrap();
    let blunder = blunders[seat as usize];
    let mut successors = Vec::new();
    for (roll, chance) in rules.rolls() {
        let turn = rules.turn(position, roll).unwrap();
        let mut nexts: Vec<Position> =
            turn.choices().iter().map(|choice| turn.after(choice).unwrap()).collect();
        nexts.sort_by_key(|next| {
            (solution.value(next).unwrap() * if seat == Seat::Light { -1e9 } else { 1e9 }) as i64
        });
        for (place, &next) in nexts.iter().enumerate() {
            let share = blunder / nexts.len() as f64 + f64::from(place == 0) * (1.0 - blunder);
            successors.push((next, chance * share));
        }
    }
    successors
}

#[test]
fn two_piece_figures_match_exact_ones_by_either_expert() {
    let sandbox = Sandbox::new();
    let name = "finkel+pieces=2+route=A2 A1 B1 B6";
    let variant = Variant::load(name).unwrap();
    let solution = Solver::new(&variant).cache(sandbox.path("cache")).solve().unwrap();
    let [light_win, rolls] = exact(variant.rules(), &solution, [0.0; 2]);
    let score = |better: f64, worse: f64| {
        (exact(variant.rules(), &solution, [better, worse])[0] + 1.0
            - exact(variant.rules(), &solution, [worse, better])[0])
            / 2.0
    };
    let gaps = [0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0]
        .array_windows()
        .map(|&[better, worse]| score(better, worse));
    let skill: f64 = gaps.map(|score| 400.0 * (score / (1.0 - score)).log10()).sum();
    for yardstick in ["perfect", "learned"] {
        sandbox.run(&format!(
            "compare '{name}' --yardstick {yardstick} --budget 600k --games 6000 --out {yardstick}"
        ));
        let row = &sandbox.csv(&format!("{yardstick}/balance.csv"))[0];
        assert_eq!(row["light_win_is_exact"], (yardstick == "perfect").to_string());
        assert!(
            is_near(row, "light_win", light_win) && is_near(row, "skill_elo", skill),
            "{light_win}, {skill}: {row:?}"
        );
        assert!(is_near(row, "upset_rate", 1.0 - score(0.0, 0.2)), "{row:?}");
        assert!(
            is_near(row, "rolls_mean", rolls)
                || yardstick == "learned" && (number(row, "rolls_mean") / rolls - 1.0).abs() < 0.03,
            "{rolls}: {row:?}"
        );
        assert!(is_near(
            sandbox.csv(&format!("{yardstick}/skill.csv")).last().unwrap(),
            "win_rate",
            score(0.0, 1.0)
        ));
    }
}

#[test]
fn a_variant_does_not_differ_from_itself_and_neither_threads_nor_the_cache_change_a_study() {
    let sandbox = Sandbox::new();
    let study =
        "compare blitz+pieces=2 blitz+pieces=2 finkel+pieces=2+pass=true --games 200 --budget 30k";
    let findings = sandbox.json(&format!("{study} --threads 1 --out cold"))["findings"].to_string();
    assert!(
        findings.contains("No difference between blitz+pieces=2 (2) and")
            && findings.contains("a learned bot"),
        "{findings}"
    );
    sandbox.run("solve blitz+pieces=2");
    sandbox.run(&format!("{study} --threads 3 --out warm"));
    std::fs::remove_file(sandbox.path("warm/report.html")).unwrap();
    sandbox.run("plot warm");
    for file in ["balance.csv", "skill.csv", "ledger.csv", "details.csv", "report.html"] {
        assert!(
            sandbox.read(&format!("cold/{file}")) == sandbox.read(&format!("warm/{file}")),
            "{file}"
        );
    }
}

#[test]
fn a_small_exact_difference_is_shown_with_the_digits_that_make_it() {
    // 51.857% and 51.918%, by an independent model of the rules.
    let findings = Sandbox::new()
        .json("compare finkel+pieces=2 finkel+pieces=2+stack=rosettes --games 4")["findings"]
        .to_string();
    assert!(findings.contains("(51.92% against 51.86%)"), "{findings}");
}

#[test]
fn luck_adjusted_win_rates_are_unbiased_even_by_a_poor_evaluator_and_save_games_by_a_good_one() {
    let sandbox = Sandbox::new();
    let duel = "tournament -v finkel+pieces=2 -s greedy -s random --no-skill-curve --games 20k";
    let truth = sandbox.json(&format!("{duel} --exact"))["standings"][0].clone();
    let width = |row: &Row| number(row, "win_rate_high") - number(row, "win_rate_low");
    sandbox.run(&format!("{duel} --out plain"));
    let plain_width = width(&sandbox.csv("plain/standings.csv")[0]);
    for (yardstick, is_good) in [("perfect", true), ("learned --budget 1", false)] {
        sandbox.run(&format!("{duel} --luck-adjust --yardstick {yardstick} --out run --overwrite"));
        let row = &sandbox.csv("run/standings.csv")[0];
        assert!(
            ["win_rate", "elo"].iter().all(|&name| is_near(
                row,
                name,
                truth[name].as_f64().unwrap()
            )),
            "{row:?}"
        );
        // An interval narrows as the root of the games, so the saving can be read off a plain run
        // on the same dice.
        let saving = number(&sandbox.csv("run/summary.csv")[0], "luck_adjust_saving");
        assert!((saving / (plain_width / width(row)).powi(2) - 1.0).abs() < 0.01, "{saving}");
        assert_eq!(saving > 3.0, is_good, "{saving}");
    }
}

#[test]
fn a_saving_that_only_rounding_limits_is_not_given_in_digits() {
    let printed = Sandbox::new().json(
        "tournament -v finkel+pieces=2 -s perfect --games 200 --luck-adjust --yardstick perfect \
         --no-skill-curve",
    );
    assert!(printed["findings"].to_string().contains("over 10,000 times"), "{printed}");
}

#[test]
fn a_sweep_runs_the_grid_and_lists_what_is_impossible() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "sweep finkel --vary pieces=1..2 --vary 'dice=4-binary,{2=1,3=1}' --vary \
         exit=exact,overshoot --games 200 --out run",
    );
    let balance = sandbox.csv("run/balance.csv");
    let skipped = sandbox.csv("run/skipped.csv");
    assert_eq!((balance.len(), skipped.len()), (6, 2));
    assert!(skipped.iter().all(|row| row["reason"].contains("can never finish")));
    // From an independent model of the rules.
    let row = balance
        .iter()
        .find(|row| row["variant"] == "finkel+pieces=2+dice=4-binary+exit=overshoot")
        .unwrap();
    assert!(is_near(row, "light_win", 0.52026585) && row["vary_pieces"] == "2");
    // Only the dice that go with both exits count towards the exit's effect.
    let effects = sandbox.csv("run/effects.csv");
    let effect = effects
        .iter()
        .find(|row| (&row["value"][..], &row["measure"][..]) == ("overshoot", "light_win"))
        .unwrap();
    assert!(
        is_near(
            effect,
            "mean",
            (number(row, "light_win") + number(&balance[1], "light_win")) / 2.0
        ),
        "{effect:?}"
    );
    assert!(sandbox.path("run/charts/depth-elo-by-pieces-and-dice.png").exists());
    sandbox.refuses("sweep finkel --vary peices=2,3", &["did you mean `pieces`"]);
    sandbox.refuses(
        "sweep finkel --vary pieces=1..15 --vary betting.purse=1..100",
        &["1,500", "limit"],
    );
    sandbox.refuses("sweep finkel --vary pieces=1..99999999999", &["limit"]);
    sandbox.refuses("sweep finkel --vary pieces=2 --vary pieces=3", &["twice"]);
}

#[test]
fn a_design_meets_its_wants_and_is_written_ready_to_play() {
    let sandbox = Sandbox::new();
    let search = "design finkel+pieces=2 --vary pieces=1..3 --vary rosettes=0..3 --candidates 12 \
                  --games 400 --budget 100k";
    sandbox.run(&format!("{search} --want 'rolls_mean<45' --maximize skill_elo --out run"));
    // One piece has no skill, and three take too long.
    let best = &sandbox.csv("run/balance.csv")[1];
    assert!(
        best["variant"] == "design-1"
            && number(best, "rolls_mean") < 45.0
            && number(best, "skill_elo_low") > 0.0,
        "{best:?}"
    );
    assert_eq!(sandbox.json("show run/design-1.toml")["rules"]["pieces"], 2);
    assert!(sandbox.read("run/report.html").contains("saved as design-1.toml: finkel+pieces=2"));
    assert!(is_near(
        best,
        "light_win",
        sandbox.json("solve run/design-1.toml")["light_win"].as_f64().unwrap()
    ));
    sandbox.run("plot run");
    let futile = sandbox.json("design finkel+pieces=2 --vary pieces=1 --games 200 --budget 10k");
    assert!(futile["findings"].to_string().contains("No finalist measured better"));
    sandbox.refuses(&format!("{search} --want 'rols_mean<45'"), &["did you mean `rolls_mean`"]);
    sandbox.refuses(&format!("{search} --want light_win=49..51"), &["fraction"]);
}

#[test]
fn a_variant_keeps_its_colour_where_an_earlier_one_has_no_curve() {
    let sandbox = Sandbox::new();
    sandbox.run("compare finkel+pieces=1 finkel+pieces=2 --games 200 --out run");
    let has_colours = |chart: &str| {
        ["#0072B2", "#D55E00"]
            .map(|colour| sandbox.read(&format!("run/charts/{chart}.svg")).contains(colour))
    };
    // With one piece, nobody is behind in pieces home until the game is over.
    assert_eq!([has_colours("pressure"), has_colours("comebacks")], [[true, true], [false, true]]);
}
