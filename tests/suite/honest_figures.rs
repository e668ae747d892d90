//! Figures, captions and verdicts say no more than was measured.

use urlab::{Bot, Choice, Fault, Rng, Rules, Seat, Strategy, Tournament, Turn, Variant};

use crate::sandbox::{Sandbox, number, some};

/// A blockade on safe squares stops both sides for ever.
const HEAD_ON: &str = "finkel+pieces=2+route=B1 B8+dark_route=B8 B1+dice=d2";

fn charts(sandbox: &Sandbox, run: &str) -> Vec<String> {
    let paths = std::fs::read_dir(sandbox.path(run).join("charts"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let drawings = paths.filter(|path| path.extension().unwrap() == "svg");
    some(drawings).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_spread_of_counters_is_the_ante_whatever_the_purse() {
    let sandbox = Sandbox::new();
    for (purse, ante) in [(10_000, 1), (5004, 3)] {
        let variant = format!("finkel+pieces=1+betting={{purse={purse},ante={ante}}}");
        let row =
            &sandbox.json(&format!("compare '{variant}' --games 1000 --budget 1k"))["balance"][0];
        // One ante changes hands, and light wins 53%.
        let expected = f64::from(ante) * 2.0 * (0.53_f64 * 0.47).sqrt();
        for column in ["net_spread", "net_spread_low", "net_spread_high"] {
            assert!(
                (row[column].as_f64().unwrap() / expected - 1.0).abs() < 0.02,
                "{column}: {row}"
            );
        }
    }
}

#[test]
fn an_undertrained_study_says_so_first_and_everywhere_and_settles_nothing() {
    let sandbox = Sandbox::new();
    let search = "design finkel+pieces=2 --vary pieces=2..3 --want 'rolls_mean>10' --want \
                  'rolls_mean<5' --games 40";
    let (out, notes) =
        sandbox.exits(0, &format!("{search} --yardstick learned --budget 400k --out run --json"));
    let result: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert!(notes.starts_with("warning: These figures are rough"), "{notes}");
    assert!(result["warnings"][0].as_str().unwrap().contains("undertrained"));
    let findings = result["findings"].to_string();
    assert!(
        findings.contains(">10 is probably met") && findings.contains("<5 is probably missed"),
        "{findings}"
    );
    let report = sandbox.read("run/report.html");
    assert!(
        report.find("undertrained").unwrap() < report.find("The best design is probably").unwrap()
    );
    let charts = charts(&sandbox, "run");
    assert!(
        charts.len() > 1 && charts.iter().all(|svg| svg.contains("Rough: an undertrained bot"))
    );
    assert!(sandbox.csv("run/balance.csv").iter().all(|row| row["rough"] == "true"));

    let sound = sandbox.json("compare finkel+pieces=2 --quick --games 40 --out sound");
    assert!(
        sound["warnings"].as_array().unwrap().is_empty() && sound["balance"][0]["rough"] == false
    );
}

#[test]
fn figures_of_peoples_games_name_their_players_and_are_not_called_undertrained() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "sweep finkel --vary pieces=1..2 --yardstick learned --budget 2k --games 20 --weak \
         beginner --out run",
    );
    let is_rough = |path: &str| sandbox.read(path).contains("undertrained");
    assert!(is_rough("run/charts/skill-elo-by-pieces.svg"));
    assert!(!is_rough("run/charts/played-minutes-by-pieces.svg"));

    sandbox.run("plot run --table balance --x pieces --y light_win --out expert.svg");
    sandbox.run("plot run --x pieces --y played_light_win --out people.svg");
    assert!(is_rough("expert.svg") && !is_rough("people.svg"));
    assert!(sandbox.read("expert.svg").contains("The expert is a trained bot."));
    let people = sandbox.read("people.svg");
    assert!(people.contains("“human” against “beginner”") && !people.contains("expert"));
    sandbox.refuses(
        "plot run --x pieces --y played_light_win --y-range 40..55 --out none.svg",
        &["40%..55%"],
    );
}

#[test]
fn a_study_that_is_a_little_too_large_for_perfect_play_offers_it() {
    let sandbox = Sandbox::new();
    let offers = |options: &str| {
        let printed = sandbox.run(&format!("sweep finkel --dry-run {options}"));
        printed.contains("`--yardstick perfect` would")
    };
    assert!(offers("--vary pieces=3 --vary dark.rerolls=0..2"));
    assert!(!offers("--vary pieces=3 --vary dark.rerolls=0..2 --yardstick learned"));
    assert!(!offers("--vary pieces=2..3") && !offers("--vary pieces=8..9"));
    sandbox.refuses("sweep finkel --vary pieces=2-4", &["write 2..4"]);
}

#[test]
fn a_designs_scorecard_shows_what_it_aimed_for() {
    let printed = Sandbox::new()
        .run("design finkel --vary pieces=1..2 --maximize played_comeback_rate --quick --games 20");
    assert!(printed.contains("Goal: Winner had trailed, people"), "{printed}");
}

/// The share of games whose winner had trailed, and of rolls that moved nothing, with four binary
/// dice and no choices.
fn play_by_hand(rules: &Rules, games: u32) -> (f64, f64) {
    let mut rng = Rng::new(1);
    let mut comebacks = 0;
    let [mut rolls, mut idle] = [0; 2];
    for _ in 0..games {
        let mut position = rules.start();
        let mut trailed = [false; 2];
        while position.winner().is_none() {
            let roll = rules.roll((0..4).map(|_| rng.below(2) as u8).sum()).unwrap();
            let turn = rules.turn(&position, roll).unwrap();
            let next = turn.after(turn.choices().first()).unwrap();
            rolls += 1;
            idle +=
                u32::from(rules.steps(&next, turn.seat()) == rules.steps(&position, turn.seat()));
            position = next;
            for seat in Seat::BOTH {
                trailed[seat as usize] |= position.home(seat) < position.home(seat.other());
            }
        }
        comebacks += u32::from(trailed[position.winner().unwrap() as usize]);
    }
    (f64::from(comebacks) / f64::from(games), f64::from(idle) / f64::from(rolls))
}

#[test]
fn comebacks_and_idle_rolls_are_those_of_games_played_by_hand() {
    // On one private square only one piece can ever move, so every player plays alike.
    let name = "finkel+pieces=4+route=A1+exit=overshoot+enter_rolls=1";
    let (comebacks, idle) = play_by_hand(Variant::load(name).unwrap().rules(), 20_000);
    let sandbox = Sandbox::new();
    sandbox.run(&format!("compare {name} --games 4000 --out run"));
    let row = &sandbox.csv("run/balance.csv")[0];
    assert_eq!(number(row, "real_choices"), 0.0);
    assert!((number(row, "comeback_rate") - comebacks).abs() < 0.03, "{comebacks}: {row:?}");
    assert!((number(row, "idle_rolls") - idle).abs() < 0.01, "{idle}: {row:?}");
}

#[test]
fn a_failed_gamble_is_an_idle_roll_but_no_lost_turn() {
    // Only the gamble's yes moves a piece.
    let variant =
        "finkel+pieces=1+route=A1+dice={1=1}+enter_rolls=2+gamble={chance=0.25,becomes={1=2}}";
    let row = &Sandbox::new().json(&format!("compare '{variant}' --games 2000"))["balance"][0];
    assert!(
        row["lost_turns"] == 0.0 && (row["idle_rolls"].as_f64().unwrap() - 0.75).abs() < 0.02,
        "{row}"
    );
}

#[test]
fn unlike_seats_are_reported_apart() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("compare finkel+pieces=3+dark_pieces=1 --games 400");
    let figure = |name: &str| result["balance"][0][name].as_f64().unwrap();
    // Dark has a third of the distance to go.
    assert!(figure("upset_rate_as_light") < 0.2 && figure("upset_rate_as_dark") > 0.8);
    let tournament =
        sandbox.run("tournament -v finkel+pieces=3+dark_pieces=1 -s greedy -s random --games 100");
    assert!(tournament.contains("The seats differ"), "{tournament}");
}

#[test]
fn an_exact_difference_that_nobody_could_notice_is_not_a_finding() {
    let result = Sandbox::new().json(
        "compare finkel+pieces=1 'finkel+pieces=1+dice={0=100,1=400,2=601,3=400,4=100}' --games 4",
    );
    assert_ne!(result["balance"][0]["light_win"], result["balance"][1]["light_win"]);
    assert!(
        !result["findings"].to_string().contains("chance for the first mover"),
        "{}",
        result["findings"]
    );
}

#[test]
fn a_run_with_no_finished_game_names_no_best_bot_and_warns_first() {
    let sandbox = Sandbox::new();
    let out = sandbox.run("tournament -s greedy -s random --games 20 --max-rolls 5 --out run");
    assert!(out.contains("no game finished") && !out.contains("rated highest"), "{out}");
    let report = sandbox.read("run/report.html");
    assert!(report.find("reached the cap").unwrap() < report.find("<ul>").unwrap());
    assert!(!report.contains("best bot") && !sandbox.path("run/skill.csv").exists());
}

/// Forfeits the games in which it is dark.
struct Quitter;

impl Bot for Quitter {
    fn choose(&mut self, turn: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
        if turn.seat() == Seat::Dark { Err(Fault::new("no")) } else { Ok(turn.choices().first()) }
    }
}

#[test]
fn forfeits_do_not_shorten_the_game() {
    let length = |bot: Strategy| {
        let bots = [bot, Strategy::load("rearguard").unwrap()];
        let tournament = Tournament::new([Variant::load("finkel+pieces=3").unwrap()], bots);
        tournament.games(4000).skill_curve(false).run().unwrap().variants()[0].rolls_mean().value
    };
    let whole = length(Strategy::load("rearguard+blunder=0").unwrap());
    assert!((length(Strategy::custom("quitter", || Quitter)) / whole - 1.0).abs() < 0.03);
}

#[test]
fn one_pair_of_games_gives_no_interval() {
    let sandbox = Sandbox::new();
    let out = sandbox.run("tournament -s greedy -s random --games 2 --out run");
    let row = &sandbox.csv("run/summary.csv")[0];
    assert!(
        number(row, "rolls_mean") > 0.0
            && row["rolls_mean_low"].is_empty()
            && row["rolls_mean_high"].is_empty()
    );
    assert!(out.contains("(too few games for an"), "{out}");
    for study in [
        "compare finkel+pieces=1 finkel-betting+pieces=2",
        "design finkel+pieces=1 --vary pieces=1..2",
    ] {
        let out = sandbox.run(&format!("{study} --games 2 --budget 1k --out study --overwrite"));
        sandbox.run("plot study");
        let shown = charts(&sandbox, "study").concat() + &out;
        assert!(!shown.contains("inf") && !shown.contains("NaN"), "{study}");
    }
}

#[test]
fn a_design_has_the_rosettes_that_were_asked_for_on_each_route() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "design masters+pieces=1 --vary rosettes=1 --candidates 16 --games 4 --budget 1k --out run",
    );
    let candidates = sandbox.csv("run/candidates.csv");
    // These four squares are on both routes, as each other's mirror images.
    for row in &candidates {
        let squares = row["variant"].split_once("rosettes=").unwrap().1;
        assert!(
            ["A7", "A8", "C7", "C8"].iter().all(|square| !squares.contains(square)),
            "{squares}"
        );
    }
    assert!(candidates.len() > 12);
}

#[test]
fn a_solve_that_ends_above_its_tolerance_says_so() {
    let sandbox = Sandbox::new();
    for (tolerance, is_missed) in [(1e-8, true), (1e-6, false)] {
        let (out, notes) =
            sandbox.exits(0, &format!("solve finkel+pieces=3 --tolerance {tolerance} --json"));
        let result: serde_json::Value = serde_json::from_str(&out).unwrap();
        assert_eq!(result["error"].as_f64().unwrap() > tolerance, is_missed);
        assert_eq!(notes.contains("was not reached"), is_missed, "{notes}");
    }
}

#[test]
fn changed_rules_do_not_keep_the_description_of_the_old_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = 'finkel'\npieces = 4");
    for name in ["finkel+pieces=4", "mine.toml"] {
        let shown = sandbox.run(&format!("show {name}"));
        assert!(!shown.contains("seven") && shown.contains("Changed from: Irving"), "{shown}");
    }
    assert!(sandbox.run("show finkel").contains("seven pieces"));
}

#[test]
fn rules_in_words_leave_out_payments_of_nothing() {
    let sandbox = Sandbox::new();
    let payments = |name: &str| {
        let shown = sandbox.run(&format!("show {name}"));
        let words = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        ["Landing on a rosette takes", "passes over rosettes pays"].map(|rule| words.contains(rule))
    };
    assert_eq!(payments("bell"), [false, false]);
    assert_eq!(payments("bell+betting.skip=2"), [false, true]);
    assert_eq!(payments("tablet"), [true, true]);
}

#[test]
fn a_variant_whose_games_need_not_end_is_listed_and_the_study_goes_on() {
    let sandbox = Sandbox::new();
    let (_, notes) =
        sandbox.exits(0, &format!("sweep '{HEAD_ON}' --vary safe=none,all --games 40 --out run"));
    assert!(notes.contains("for ever"), "{notes}");
    assert_eq!(sandbox.csv("run/balance.csv")[0]["vary_safe"], "none");
    assert!(sandbox.csv("run/skipped.csv")[0]["variant"].ends_with("safe=all"));
    for shard in 0..2 {
        sandbox.run(&format!(
            "sweep '{HEAD_ON}' --vary safe=none,all --games 40 --shard {shard}/2 --out {shard}"
        ));
    }
    sandbox.run("merge 0 1 --out merged");
    assert_eq!(sandbox.read("merged/skipped.csv"), sandbox.read("run/skipped.csv"));
    sandbox.refuses(&format!("compare '{HEAD_ON}+safe=all'"), &["for ever", "--yardstick learned"]);
}

#[test]
fn a_review_of_such_a_variant_falls_back_to_the_network() {
    let sandbox = Sandbox::new();
    let rules = "pieces = 2\nroute = 'B1 B8'\ndark_route = 'B8 B1'\ndice = 'd2'\nsafe = 'all'";
    let names = "variant = 'head-on'\nlight = 'a'\ndark = 'b'";
    sandbox.write(
        "game.toml",
        format!(
            "format = 1\n{names}\nturns = ['light 1: 0 to 1']\n[rules]\n{rules}\n[end]\nturns = 1"
        ),
    );
    let review = sandbox.json("analyze --record game.toml --budget 5k");
    assert!(review["basis"].as_str().unwrap().contains("network"));
}

#[test]
fn a_dossier_settles_nothing_on_a_rough_run() {
    let sandbox = Sandbox::new();
    let dossier = r#"
        title = "Length"
        [runs]
        rough = "compare finkel+pieces=2 --games 40 --yardstick learned --budget 200k"
        [figures]
        rolls = "rough balance rolls_mean"
        [[claim]]
        title = "Games take a while."
        text = "They take {rolls}."
        checks = [["More than ten rolls", "rolls > 10"]]
    "#;
    sandbox.write("dossier.toml", dossier);
    let (_, notes) = sandbox.exits(0, "publish dossier.toml");
    assert!(notes.contains("warning: These figures are rough"), "{notes}");
    let claim = &sandbox.csv("claims.csv")[0];
    assert_eq!([&claim["verdict"], &claim["result"]], ["probably supported", "probably true"]);
    assert!(sandbox.read("findings.md").contains("roughly"));
}

#[test]
fn no_message_advises_an_option_that_its_command_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("taken/notes.txt", "mine");
    sandbox.run("tournament -v finkel+pieces=1 -s random --games 4 --shard 0/1 --out part");
    let endless = format!("'{HEAD_ON}+safe=all'");
    let mut advised = 0;
    for line in [
        "train finkel+pieces=1 --budget 1k --out taken".into(),
        "merge part --out taken".into(),
        "compare finkel+pieces=1 --out taken".into(),
        format!("solve {endless}"),
        format!("compare {endless} --yardstick perfect"),
        format!("analyze {endless}"),
        format!("tournament -v {endless} -s perfect --games 4"),
    ] {
        let notes = sandbox.command(&line).output().unwrap().stderr;
        let notes = String::from_utf8(notes).unwrap();
        let help = sandbox.run(&format!("{} --help", line.split(' ').next().unwrap()));
        // Advice to run another command carries that command's options.
        let own = notes.lines().filter_map(|line| line.split("urlab ").next());
        let words = own.flat_map(|line| line.split([' ', '`', ',', '.']));
        for option in words.filter(|word| word.starts_with("--") && word.len() > 3) {
            assert!(help.contains(option), "`{line}` advises {option}: {notes}");
            advised += 1;
        }
    }
    assert!(advised > 0);
}

#[test]
fn an_interval_with_an_open_end_is_stored_and_drawn() {
    let sandbox = Sandbox::new();
    // With no choices, every pair of games between two bots has the same result.
    let line =
        "train finkel-betting+pieces=1+dice={1=1} --objective counters --budget 1k --out curve";
    assert!(sandbox.json(line)["curve"][0]["net_mean_high"].is_null());
    assert!(sandbox.read("curve/learning-curve.svg").contains("Learning curve"));
}

#[test]
fn a_quick_sweep_with_no_time_for_an_expert_gives_only_peoples_figures() {
    let sandbox = Sandbox::new();
    let sweep =
        "sweep finkel --vary pieces=10..15 --vary dice=4-binary,d4,d3,d5 --quick --games 10";
    let (out, notes) = sandbox.exits(0, &format!("{sweep} --out run"));
    assert!(!notes.contains("Training") && (out + &notes).contains("people's figures only"));
    let rows = sandbox.csv("run/balance.csv");
    assert_eq!(rows.len(), 24);
    assert!(!sandbox.read("run/report.html").contains("Skill in Elo"));
    for row in rows {
        assert!(number(&row, "played_rolls_mean") > 100.0 && row["yardstick"] == "none");
        for column in ["rolls_mean", "light_win", "skill_elo", "upset_rate", "lead_changes"] {
            assert_eq!(row[column], "", "{column}");
        }
    }
    assert_eq!(
        sandbox.json(&format!("{sweep} --yardstick learned --dry-run"))["yardstick"],
        "learned"
    );
}
