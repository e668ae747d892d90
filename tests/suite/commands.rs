//! The binary's commands, and the files that a run leaves.

use crate::sandbox::{Sandbox, number};

const SMALL: &str = "tournament -s greedy -s random --games 200";

#[test]
fn every_file_in_the_folders_is_a_built_in_but_the_one_that_needs_its_program() {
    for folder in ["variants", "strategies"] {
        let listed = Sandbox::new().json(folder);
        let mut names: Vec<String> = listed
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| format!("{}.toml", entry["name"].as_str().unwrap()))
            .collect();
        let files = std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut files: Vec<String> =
            files.filter(|name| name.ends_with(".toml") && name != "external.toml").collect();
        names.sort();
        files.sort();
        assert_eq!(names, files);
        assert!(!listed.to_string().contains("Cannot be loaded"));
    }
}

#[test]
fn show_gives_the_routes_and_the_rules_in_words() {
    let shown = Sandbox::new().run("show murray+exit=bounce");
    for part in ["27 steps", "5/23", "walks the excess back", "1 (3 in 8)"] {
        assert!(shown.contains(part), "no {part:?} in\n{shown}");
    }
}

#[test]
fn moves_answers_each_line_of_its_input() {
    let input = "0,0,0,0,0/0,0,0,0,0/L/15,15,20 1\r\n\n0,0,0,0,0/0,0,0,0,0/L/15,15,20 10\n";
    let sandbox = Sandbox::new();
    let mut command = assert_cmd::Command::from_std(sandbox.command("moves tablet"));
    command
        .write_stdin(input)
        .assert()
        .success()
        .stdout("gamble\n0,0,0,0,10/0,0,0,0,0/D/15,15,20\n");
}

#[test]
fn the_main_job_needs_no_arguments_and_never_reuses_a_folder() {
    let sandbox = Sandbox::new();
    let (out, err) = sandbox.exits(0, "tournament --games 100");
    assert!(
        out.contains("Standings on finkel")
            && out.contains("Cross-table")
            && err.contains("report.html")
    );
    for chart in [
        "win-rates-finkel",
        "head-to-head-finkel",
        "ratings-finkel",
        "game-lengths-finkel",
        "luck-versus-skill",
    ] {
        let svg = sandbox.read(&format!("results/run-001-tournament/charts/{chart}.svg"));
        assert!(
            sandbox
                .read("results/run-001-tournament/report.html")
                .contains(svg.split_inclusive("</svg>").next().unwrap())
        );
        assert!(
            std::fs::read(sandbox.path(&format!("results/run-001-tournament/charts/{chart}.png")))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    assert!(sandbox.json(SMALL)["out"].as_str().unwrap().ends_with("run-002-tournament"));
}

#[test]
fn a_run_is_replaced_only_on_request_and_then_wholly() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SMALL} --out run --games-csv"));
    sandbox.write("run/notes.csv", "mine");
    sandbox.refuses(&format!("{SMALL} --out run"), &["--overwrite"]);
    sandbox.refuses("tournament -v nonsense --out run --overwrite", &["no variant"]);
    assert!(sandbox.path("run/games.csv").exists());
    sandbox.run(&format!("{SMALL} --out run --overwrite --no-skill-curve"));
    assert!(
        !sandbox.path("run/games.csv").exists()
            && !sandbox.path("run/charts/luck-versus-skill.svg").exists()
    );
    assert_eq!(sandbox.read("run/notes.csv"), "mine");
}

#[test]
fn the_recorded_command_remakes_the_run_and_plot_redraws_it() {
    let sandbox = Sandbox::new();
    sandbox.write("my rules.toml", "extends = \"tablet\"");
    sandbox.run(&format!("{SMALL} -v 'my rules.toml' --seed 0xffffffffffffffff --out first"));
    let manifest: toml::Table = sandbox.read("first/run.toml").parse().unwrap();
    sandbox.run(&format!(
        "{} --out second",
        manifest["command"].as_str().unwrap().strip_prefix("urlab ").unwrap()
    ));
    let report = sandbox.read("first/report.html");
    assert_eq!(sandbox.read("second/report.html"), report);
    for gone in ["my rules.toml", "first/report.html", "first/standings.csv", "first/pairings.csv"]
    {
        std::fs::remove_file(sandbox.path(gone)).unwrap();
    }
    sandbox.run("plot first");
    assert_eq!(sandbox.read("first/report.html"), report);
}

#[test]
fn the_rows_of_games_add_up_to_the_pairings() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "tournament -v tablet -s banker -s random -s runner --games 301 --max-rolls 100 \
         --games-csv --out run",
    );
    let games = sandbox.csv("run/games.csv");
    let pairings = sandbox.csv("run/pairings.csv");
    assert_eq!((games.len(), pairings.len()), (3 * 302, 6));
    for pairing in pairings {
        let own: Vec<_> = games
            .iter()
            .filter(|game| game["light"] == pairing["light"] && game["dark"] == pairing["dark"])
            .collect();
        for (winner, column) in
            [("light", "light_wins"), ("dark", "dark_wins"), ("unfinished", "unfinished")]
        {
            assert_eq!(
                own.iter().filter(|game| game["winner"] == winner).count() as f64,
                number(&pairing, column)
            );
        }
        for column in ["rolls", "captures", "light_net"] {
            let mean = own.iter().map(|game| number(game, column)).sum::<f64>() / 151.0;
            assert!((mean - number(&pairing, &format!("{column}_mean"))).abs() < 1e-6);
        }
    }
}

#[test]
fn games_that_never_end_are_unfinished_and_nobodys_win() {
    let sandbox = Sandbox::new();
    let (_, err) = sandbox.exits(
        0,
        "tournament -v finkel+pass=true -s random+prefer=pass -s runner+prefer=pass --games 20 \
         --max-rolls 500 --out run",
    );
    assert!(err.contains("20 games") && err.contains("`pass`"), "{err}");
    for row in sandbox.csv("run/pairings.csv") {
        assert_eq!(
            ["light_wins", "dark_wins", "unfinished", "rolls_mean"]
                .map(|column| number(&row, column)),
            [0.0, 0.0, 10.0, 500.0]
        );
    }
    assert!(
        sandbox
            .csv("run/standings.csv")
            .iter()
            .all(|row| number(row, "win_rate") == 0.0 && number(row, "elo_high").is_finite())
    );
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=<b>é&.toml", "description = \"<script>\\u001b[2J\"");
    let shown = sandbox.run("show '=<b>é&.toml'");
    sandbox.run(
        "tournament -v '=<b>é&.toml' -s '=<b>é&.toml' -s 'greedy+description=../../x' --games 20 \
         --out run",
    );
    let report = sandbox.read("run/report.html");
    assert!(
        !report.contains("<script>")
            && !report.contains("<b>")
            && !(report + &shown).contains('\u{1b}')
    );
    assert_eq!(sandbox.csv("run/standings.csv")[0]["variant"], "'=<b>é&");
    assert!(sandbox.path("run/charts/ratings-b.png").exists());
}
