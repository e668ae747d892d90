//! What the README and the tutorial show works, the manual's links lead somewhere, and every
//! command has an example.

use std::path::Path;

use crate::sandbox::{Sandbox, some};

/// Each fenced block's first line and the rest.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(page).unwrap();
    let block = |block: &str| {
        block.split_once('\n').map(|(info, body)| (info.into(), body.into())).unwrap()
    };
    text.split("```").skip(1).step_by(2).map(block).collect()
}

#[test]
fn the_files_and_commands_of_the_readme_and_the_tutorial_work() {
    for page in ["README.md", "docs/tutorial.md", "docs/research.md", "docs/figures.md"] {
        let sandbox = Sandbox::new();
        let mut commands = 0;
        for (info, body) in blocks(page) {
            if let Some(name) = info.strip_prefix("toml ") {
                sandbox.write(name, &body);
            }
            if info == "sh playtests" {
                let sample = include_str!("../samples/playtests-1/playtests.json");
                sandbox.write("playtests/a.json", sample);
            }
            if info == "console" {
                let (command, shown) = body.split_once('\n').unwrap();
                let printed = sandbox.run(command.strip_prefix("$ urlab ").unwrap());
                assert!(printed.contains(shown), "{page}: {printed}");
                commands += 1;
            }

            for line in body.replace("\\\n", "").lines().filter_map(|line| {
                line.strip_prefix("urlab ").or(line.strip_prefix("cargo run --release -- "))
            }) {
                // Long commands are tried on a small scale.
                let scale = match &*info {
                    "sh long" => "--candidates 8 --games 16 --yardstick learned --budget 2k",
                    _ if line.starts_with("tournament  ") => "--games 200",
                    _ => "",
                };
                let command = line.split('#').next().unwrap();
                sandbox.run(&format!("{command} {scale}"));
                commands += 1;
            }
        }
        assert!(commands >= 3, "{page}");
    }
}

#[test]
fn links_within_the_project_lead_to_a_file_and_a_heading() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let mut links = 0;
    for page in some(pages)
        .chain(["README.md", "results/README.md", "results/tablet/README.md"].map(Into::into))
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0)
            .filter(|link| !link.contains("://"))
        {
            links += 1;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.parent().unwrap_or(Path::new("")).join(file)
            };
            let slug = |heading: &str| {
                let words = heading.to_lowercase().replace(['#', '`', '\'', '?', '.'], "");
                words.trim().replace(' ', "-")
            };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
    assert!(links > 0);
}

#[test]
fn the_five_commands_that_the_help_starts_with_work() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help");
    let steps = help.lines().filter_map(|line| line.strip_prefix("  urlab ")?.split("  ").next());
    let steps: Vec<&str> = steps.collect();
    assert_eq!(steps.len(), 5);
    for step in steps {
        let scale = match step.split(' ').next() {
            Some("serve") => "--help",
            Some("compare" | "explain") => "--games 16",
            _ => "",
        };
        sandbox.run(&format!("{step} {scale}"));
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help");
    let completions = sandbox.run("completions bash");
    let listing = help.split_once("Usage:").unwrap().1.split_once("Options:").unwrap().0;
    let commands: Vec<&str> = listing
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
        .collect();
    assert!(commands.len() > 15);
    for command in commands {
        let help = sandbox.run(&format!("{command} --help"));
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, examples)| examples.contains(&format!("urlab {command}"))),
            "{command}"
        );
        assert!(completions.contains(&format!("urlab,{command})")), "{command}");
    }
}

#[test]
fn a_dossier_judges_claims_by_the_intervals_of_its_runs() {
    let sandbox = Sandbox::new();
    let dossier = r#"
        title = "Two pieces"
        runs.small = "compare finkel+pieces=1 finkel+pieces=2 --games 200"
        figures.one = "small balance light_win variant=finkel+pieces=1"
        figures.two = "small balance light_win variant=finkel+pieces=2"
        figures.even = "small skill win_rate variant=finkel+pieces=2 blunder=0"
        [[claim]]
        title = "A <b>start</b> helps"
        text = '# With two pieces it wins {two%}.'
        answer = "It gives {one%} at most."
        charts = ["small/balance"]
        checks = [["More with one", "one > two"], ["Not much", "two = 49%..51%"], ["Noise", "even >= 50%"]]"#;
    sandbox.write("page/dossier.toml", dossier);
    sandbox.run("publish page/dossier.toml");
    let results: Vec<String> =
        sandbox.csv("page/claims.csv").iter().map(|row| row["result"].clone()).collect();
    assert_eq!(results, ["true", "false", "undecided"]);
    let [html, markdown] =
        ["report.html", "findings.md"].map(|name| sandbox.read(&format!("page/{name}")));
    assert!(
        html.contains("wins 51.86%.")
            && html.contains("partly supported")
            && html.contains("It gives 5")
            && !html.contains("<b>")
            && !markdown.contains("<b>")
    );
    assert!(
        sandbox.path("page/charts/small-balance.png").exists()
            && sandbox.path("page/data/small/balance.csv").exists()
    );
    sandbox.write("page/dossier.toml", dossier.replace("{two%}", "{twoo%}"));
    assert!(sandbox.exits(2, "publish page/dossier.toml").1.contains("did you mean `two`"));
    assert!(markdown.contains("\n\\# With two"), "{markdown}");
    sandbox.write("page/dossier.toml", dossier.replace("49%..51%", "51%..49%"));
    sandbox.refuses("publish page/dossier.toml", &["reversed"]);
    sandbox.write("page/dossier.toml", "title = 'Nothing'");
    sandbox.refuses("publish page/dossier.toml", &["no [[claim]]"]);
}
