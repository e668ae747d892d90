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
