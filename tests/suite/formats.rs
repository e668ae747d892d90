//! What a release stored must open in every later one. The samples are never remade.

use std::path::Path;

use urlab::Results;

use crate::sandbox::Sandbox;

fn with_sample_run() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["run.toml", "tallies.json"] {
        sandbox
            .write(&format!("run/{file}"), std::fs::read(Path::new("tests/samples/tournament-1").join(file)).unwrap());
    }
    sandbox
}

#[test]
fn a_format_1_tournament_opens_and_its_command_gives_the_same_games() {
    let sandbox = with_sample_run();
    sandbox.run("plot run");
    assert!(sandbox.read("run/report.html").contains("storm-bird"));
    let manifest: toml::Table = sandbox.read("run/run.toml").parse().unwrap();
    sandbox.run(&format!("{} --out again", &manifest["command"].as_str().unwrap()["urlab ".len()..]));
    let figures = |folder: &str| {
        let results = Results::open(sandbox.path(folder)).unwrap();
        let figures = results.variants().iter().map(|results| (results.standings()[0].wins, results.rolls_mean()));
        figures.collect::<Vec<_>>()
    };
    assert_eq!(figures("run"), figures("again"));
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    type Edit = fn(String) -> String;
    let edits: [(&str, Edit, &str); 5] = [
        ("run.toml", |text| text.replace("format = 1", "format = 2"), "newer urlab"),
        ("run.toml", |text| text[..text.rfind("[[strategy]]").unwrap()].into(), "cut short"),
        ("run.toml", |text| text.replace("games = 40", "games = 42"), "not those of its run.toml"),
        ("tallies.json", |text| text[..text.len() / 2].into(), "cut short"),
        ("tallies.json", |text| text.replacen("\"games\":20", "\"games\":21", 1), "checksum"),
    ];
    for (file, edit, cause) in edits {
        let (sandbox, file) = (with_sample_run(), format!("run/{file}"));
        sandbox.write(&file, edit(sandbox.read(&file)));
        sandbox.refuses("plot run", &[cause]);
    }
}

/// A sandbox whose cache holds a sample's files.
fn with_sample_cache(sample: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(Path::new("tests/samples").join(sample)).unwrap().map(Result::unwrap) {
        sandbox.write(&format!("cache/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn format_1_tables_open_and_give_what_solving_anew_does() {
    let (old, new) = (with_sample_cache("tables-1"), Sandbox::new());
    for question in [
        "finkel+pieces=2 3,7/3,11/L",
        "'finkel+pieces=2+dark_pieces=1+stack=all+route=A2 A1 B1 B3+dark_route=B2 B1 C1' 2,2/1/D --tolerance 1e-7",
        r#"'finkel-betting+route=A1 B1 B3+betting={purse=2,ante=1}+piece=[{name="a",enter_roll=1},{name="b",enter_roll=2}]' 3,0/0,2/D/1,0,3 --objective counters"#,
    ] {
        let line = format!("analyze {question} --json");
        let [(old, notes), (new, _)] = [&old, &new].map(|sandbox| sandbox.exits(0, &line));
        let [old, new] = [old, new].map(|out| serde_json::from_str::<serde_json::Value>(&out).unwrap());
        let value = |answer: &serde_json::Value| answer["light_win"].as_f64().or(answer["light_net"].as_f64()).unwrap();
        assert!(notes.is_empty() && (value(&old) - value(&new)).abs() < 1e-4, "{line}: {notes}");
    }
}
