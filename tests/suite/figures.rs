//! Charts of one's own, printed games, labels, and what a report opens with.

use crate::sandbox::{Sandbox, number, some};

const VARIED: &str = "tournament --vary pieces=1..3 --vary dice=4-binary,d4 -s greedy -s runner \
                      --gauntlet random --games 200 --no-skill-curve --out run";

fn has(bytes: &[u8], part: &str) -> bool {
    bytes.windows(part.len()).any(|window| window == part.as_bytes())
}

#[test]
fn a_varied_gauntlet_plays_one_bots_pairings_on_every_combination() {
    let sandbox = Sandbox::new();
    sandbox.run(VARIED);
    let pairings = sandbox.csv("run/pairings.csv");
    // Six variants, two opponents and two seatings.
    assert_eq!(pairings.len(), 6 * 2 * 2);
    assert!(pairings.iter().all(|row| row["light"] == "random" || row["dark"] == "random"));
    let chart = sandbox.read("run/charts/win-rates-by-pieces.svg");
    assert!(["greedy", "runner", "dice=d4"].iter().all(|label| chart.contains(label)));

    sandbox.run("tournament -v finkel+pieces=2+dice=d4 -s greedy -s random --games 200 --out one");
    let greedy_wins = |file: &str, is_wanted: fn(&crate::sandbox::Row) -> bool| {
        let mut rows = sandbox.csv(file).into_iter();
        number(&rows.find(|row| row["strategy"] == "greedy" && is_wanted(row)).unwrap(), "wins")
    };
    assert_eq!(
        greedy_wins("run/standings.csv", |row| row["vary_pieces"] == "2"
            && row["vary_dice"] == "d4"),
        greedy_wins("one/standings.csv", |_| true)
    );
}

#[test]
fn a_plot_has_the_asked_rows_words_size_and_format() {
    let sandbox = Sandbox::new();
    sandbox.run(VARIED);
    let plot = "plot run --x pieces --y win_rate --series strategy --where dice=d4 --where \
                strategy=greedy --where strategy=random --title 'A <b> title' --size 85x60mm";
    for ending in ["svg", "png", "pdf"] {
        sandbox.run(&format!("{plot} --out chart.{ending}"));
    }
    let svg = sandbox.read("chart.svg");
    assert!(svg.contains("A &lt;b&gt; title") && svg.contains("width=\"85mm\""), "{svg}");
    assert!(svg.contains("greedy") && !svg.contains("runner"));
    assert!(std::fs::read(sandbox.path("chart.png")).unwrap().starts_with(b"\x89PNG"));
    let pdf = std::fs::read(sandbox.path("chart.pdf")).unwrap();
    // 85 mm is 240.9 points.
    assert!(pdf.starts_with(b"%PDF") && has(&pdf, "/MediaBox [0 0 240.9"));
    assert!(has(&pdf, "/FontFile2") && !has(&pdf, "/Image"));

    sandbox.run(&format!("{plot} --grey --out grey.svg"));
    let grey = sandbox.read("grey.svg");
    let colours: Vec<&str> = grey.split("=\"#").skip(1).map(|rest| &rest[..6]).collect();
    let is_grey = |colour: &&str| colour[..2] == colour[2..4] && colour[..2] == colour[4..];
    assert!(!colours.is_empty() && colours.iter().all(is_grey), "{colours:?}");
}

#[test]
fn a_plot_of_one_measures_details_says_what_they_are_and_whose() {
    let sandbox = Sandbox::new();
    sandbox.run("compare finkel+pieces=2 --games 200 --played-details --out run");
    let plotted = |filters: &str| {
        sandbox.run(&format!("plot run --x key --y value {filters} --out chart.svg"));
        sandbox.read("chart.svg")
    };
    for (measure, players) in [("pressure", "expert play"), ("played-pressure", "s play")] {
        let svg = plotted(&format!("--where measure={measure}"));
        for part in ["Exposed pieces captured", players, "Steps back to the nearest enemy", "20%"] {
            assert!(svg.contains(part), "{part}: {svg}");
        }
    }
    let both = plotted("--where measure=pressure --where measure=played-pressure");
    assert!(both.contains("expert play") && !both.contains("played-pressure"), "{both}");
    // Shares and counts have no common unit.
    assert!(!plotted("--where measure=occupancy --where measure=captures").contains("0%<"));
}

#[test]
fn a_plot_is_the_same_from_either_dialect_of_csv() {
    let sandbox = Sandbox::new();
    sandbox.run(VARIED);
    sandbox.run(&VARIED.replace("--out run", "--decimal-comma --out german"));
    for run in ["run", "german"] {
        sandbox.run(&format!("plot {run} --x pieces --y dice --heat rolls_mean --out {run}.svg"));
    }
    assert_eq!(sandbox.read("run.svg"), sandbox.read("german.svg"));
}

#[test]
fn a_plot_that_cannot_be_drawn_says_what_there_is() {
    let sandbox = Sandbox::new();
    sandbox.run(VARIED);
    let refuses = |options: &str, parts: &[&str]| {
        sandbox.refuses(&format!("plot run --x pieces {options}"), parts);
    };
    refuses("--y winrate --out a.svg", &["`win_rate`", "Its columns are", "elo"]);
    refuses("--y win_rate --where dice=d6 --out a.svg", &["4-binary and d4"]);
    refuses("--y dice --out a.svg", &["`4-binary`, which is not a number"]);
    refuses("--y win_rate --out a.jpg", &["svg", "png", "pdf"]);
    refuses("--y win_rate --y-range 1..0 --out a.svg", &["lower number first"]);
    assert!(!sandbox.path("a.svg").exists());
}

#[test]
fn a_series_that_hides_another_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("own/mine.csv", "x,y,strategy\n1,2,alpha\n2,3,alpha\n1,2,beta\n2,3,beta\n");
    sandbox.run("plot own --x x --y y --out same.svg");
    assert!(sandbox.read("same.svg").contains("hide"));
    sandbox.write("own/mine.csv", "x,y,strategy\n1,2,alpha\n2,3,alpha\n1,4,beta\n2,5,beta\n");
    sandbox.run("plot own --x x --y y --out apart.svg");
    assert!(!sandbox.read("apart.svg").contains("hide"));
}

#[test]
fn every_built_in_prints_on_both_papers_with_squares_to_play_on() {
    let sandbox = Sandbox::new();
    for (variant, paper, points) in
        [("rapids", "a4", "595.2"), ("tablet", "letter", "612"), ("hounds", "a4", "595.2")]
    {
        let json = sandbox.json(&format!("print {variant} --paper {paper} --out game.pdf"));
        assert!(json["pages"].as_u64().unwrap() >= 3, "{variant}");
        assert!(json["square_mm"].as_f64().unwrap() >= 15.0, "{variant}: {json}");
        let pdf = std::fs::read(sandbox.path("game.pdf")).unwrap();
        assert!(has(&pdf, "/FontFile2") && has(&pdf, points), "{variant}");
    }
    sandbox.refuses("print finkel --out game.png", &["must end in .pdf or .svg"]);
}

#[test]
fn the_board_alone_has_names_and_only_the_coordinates_that_are_needed_or_asked_for() {
    let sandbox = Sandbox::new();
    let board = |arguments: &str| {
        sandbox.run(&format!("print {arguments} --out board.svg"));
        sandbox.read("board.svg")
    };
    assert!(board("rapids").contains(">Whirlpool<") && !board("rapids").contains(">14<"));
    assert!(board("rapids --coordinates").contains(">14<") && board("tablet").contains(">14<"));
    sandbox.write("named.toml", "pieces = 2\n[[square]]\nat = 'B4'\nname = '<Temple>'");
    assert!(board("named.toml").contains(">&lt;Temple&gt;<"));
    let table = |variant: &str| sandbox.json(&format!("solve {variant}"))["table"].clone();
    assert!(table("named.toml").is_string() && table("named.toml") == table("finkel+pieces=2"));
}

#[test]
fn names_and_folders_tell_variants_and_bots_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("old/bot.toml", "prefer = ['back']");
    sandbox.write("new/bot.toml", "prefer = ['capture', 'rosette', 'front']");
    sandbox.write("short.toml", "name = 'Short'\npieces = 3");
    sandbox.write("child.toml", "extends = 'short.toml'\npieces = 2");
    sandbox.run(
        "tournament -v short.toml -v child.toml -s old/bot.toml -s new/bot.toml -s \
         random+name=Chaos --games 20 --no-skill-curve --out run",
    );
    let mut labels: Vec<String> = sandbox
        .csv("run/standings.csv")
        .iter()
        .flat_map(|row| [row["variant"].clone(), row["strategy"].clone()])
        .collect();
    labels.sort();
    labels.dedup();
    assert_eq!(labels, ["Chaos", "Short", "child", "new/bot", "old/bot"]);
    let verdict = sandbox.run("match new/bot.toml old/bot.toml");
    assert!(verdict.contains("new/bot passes against old/bot"), "{verdict}");
    assert!(verdict.contains("won both games of"));
}

#[test]
fn single_games_and_moves_have_the_knobs_columns() {
    let sandbox = Sandbox::new();
    let options = "--vary pieces=1..2 --games 4 --games-csv --moves-csv";
    sandbox.run(&format!("tournament -v finkel -s greedy --no-skill-curve {options} --out played"));
    sandbox.run(&format!("sweep finkel {options} --out swept"));
    for file in ["played/games.csv", "played/moves.csv", "swept/games.csv", "swept/moves.csv"] {
        let rows = sandbox.csv(file);
        assert!(rows.len() >= 8, "{file}");
        for row in rows {
            assert_eq!(row["variant"], format!("finkel+pieces={}", row["vary_pieces"]), "{file}");
        }
    }
    let (_, progress) = sandbox.exits(0, "review played --games 2");
    assert!(progress.contains("the first 2 of each pairing's 4 games"), "{progress}");
}

#[test]
fn a_dashed_series_is_one_line_through_its_points() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "tournament -v finkel --vary pieces=1..3 -s greedy -s random --games 20 --no-skill-curve \
         --out run",
    );
    sandbox.run("plot run --table standings --x pieces --y win_rate --out lines.svg");
    let svg = sandbox.read("lines.svg");
    let mut dashed = svg.lines().filter(|line| line.contains("stroke-dasharray=\"9 4\""));
    assert!(dashed.any(|line| line.matches(',').count() == 3), "{svg}");
    assert!(svg.contains("stroke-width=\"2\" stroke-dasharray=\"9 4\""), "{svg}");
}

#[test]
fn a_name_gains_later_changes_of_rule_but_not_of_description() {
    let label = |text| urlab::Variant::load(text).unwrap().label().to_owned();
    assert_eq!(label("finkel+name=Short+pieces=3"), "Short+pieces=3");
    assert_eq!(label("finkel+name=Short+description=Soon over+source=My own"), "Short");
    assert_eq!(label("finkel+description=Soon over"), "finkel+description=Soon over");
}

#[test]
fn a_report_opens_with_boards_and_a_scorecard_and_links_its_charts_to_their_data() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("compare finkel+pieces=1 finkel+pieces=2 --games 200 --out run");
    assert!(
        printed.lines().count() < 40
            && some(printed.lines()).all(|line| line.chars().count() <= 100)
    );
    let html = sandbox.read("run/report.html");
    let (opening, details) = html.split_once("<details").unwrap();
    assert!(opening.contains("<table") && opening.contains("<nav"));
    let links: Vec<&str> =
        details.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    let data: Vec<&&str> = links.iter().filter(|link| link.ends_with(".csv")).collect();
    assert!(
        data.len() > 3 && data.iter().all(|file| sandbox.path(&format!("run/{file}")).exists())
    );
    for entry in some(std::fs::read_dir(sandbox.path("run/charts")).unwrap()) {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        assert!(!has(&bytes, "yardstick") && !has(&bytes, "drift"));
    }
}

#[test]
fn a_dossier_holds_its_own_charts_and_flags_an_answer_whose_checks_have_changed() {
    let sandbox = Sandbox::new();
    let dossier = r#"
        runs.small = "tournament --vary pieces=1..2 -s greedy -s random --games 400 --no-skill-curve"
        charts.mine = "small --x pieces --y win_rate --title Mine"
        figures.greedy = "small standings win_rate strategy=greedy vary_pieces=2"
        [[claim]]
        title = "Greed pays"
        answer = "It does."
        charts = ["mine"]
        checks = [["It wins", "greedy > 50%"]]"#;
    sandbox.write("page/dossier.toml", dossier);
    assert!(!sandbox.exits(0, "publish page/dossier.toml").1.contains("out of date"));
    assert!(sandbox.read("page/charts/mine.svg").contains("Mine"));
    let turned = dossier.replace("strategy=greedy", "strategy=random");
    sandbox.write("page/dossier.toml", &turned);
    assert!(sandbox.exits(0, "publish page/dossier.toml").1.contains("was true and is now false"));
    assert!(sandbox.read("page/report.html").contains("out of date"));
    sandbox.write("page/dossier.toml", turned.replace("It does.", "It does not."));
    sandbox.run("publish page/dossier.toml");
    assert!(!sandbox.read("page/report.html").contains("out of date"));
}

#[test]
fn a_claim_leads_with_one_chart_and_its_table_and_folds_the_rest() {
    let sandbox = Sandbox::new();
    let dossier = r#"
        runs.small = "compare finkel+pieces=1 finkel+pieces=2 --games 20"
        figures.first = "small balance light_win variant=finkel+pieces=*"
        [[claim]]
        title = "Is it fair?"
        answer = "Nearly."
        table = [["Pieces", "Wins"], ["<i>Two", "{first:2%}"], ["No change", "{first:2 - first:2%}"]]
        charts = ["small/balance", "small/luck-versus-skill"]
        checks = [["One piece is less fair", "first:1 - first:2 > 0"]]"#;
    sandbox.write("d/dossier.toml", dossier);
    sandbox.run("publish d/dossier.toml");
    let page = sandbox.read("d/findings.md");
    let section = page.split_once("## 1.").unwrap().1;
    let parts =
        ["Nearly.", "balance.png", "| 51.86% |", "| 0.00% |", "<details>", "| true |", "skill.png"];
    assert!(parts.map(|part| section.find(part).expect(part)).is_sorted(), "{section}");
    assert!(!sandbox.read("d/report.html").contains("<i>Two"));
    assert!(sandbox.path("d/charts/small-luck-versus-skill.png").exists());
    sandbox.write("d/dossier.toml", dossier.replace(r#""No change", "#, ""));
    sandbox.refuses("publish d/dossier.toml", &["as many as the table's first"]);
}

#[test]
fn a_plot_is_the_same_however_a_spreadsheet_saved_its_table() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v finkel+pieces=2 -s greedy -s random -s runner --games 20 --out run");
    let plot = "plot run --x strategy --y win_rate --where variant=finkel+pieces=2 --out a.svg";
    sandbox.run(plot);
    let [clean, chart] = ["run/standings.csv", "a.svg"].map(|name| sandbox.read(name));
    let total = format!(
        "Total,,120,60,1.5{}\n",
        ",".repeat(clean.lines().next().unwrap().matches(',').count() - 4)
    );
    let tabs = clean.replace(',', "\t");
    let texts = [
        tabs.replace('.', ","),
        format!("sep=,\r\n{clean}"),
        format!("My results\n\n{}", clean.replace('\n', "\n   \n")),
        format!("{clean}{total}"),
        clean.replace("win_rate", "Win Rate").replace("_low", " Low").replace("_high", " High"),
        format!("{clean}{}", total.replace("Total", "finkel+pieces=2")),
    ];
    let wide = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        sandbox.write("run/standings.csv", &bytes);
        sandbox.run(plot);
        assert!(sandbox.read("a.svg") == chart, "{}", String::from_utf8_lossy(&bytes));
    }
    sandbox.write(
        "run/standings.csv",
        format!("{clean}{}", total.replace("Total,", "finkel+pieces=2,all")),
    );
    sandbox.refuses(plot, &["1.5", "from 0 to 1"]);
}

#[test]
fn a_dossier_prints_exact_figures_whole_and_draws_what_its_runs_gave() {
    let dossier = r#"
        runs.small = "tournament -v finkel+pieces=2 -s greedy -s random --games 20 --exact"
        figures.rate = "small standings win_rate strategy=greedy"
        charts.rates = "small --x strategy --y win_rate"
        [[claim]]
        title = "Greed pays"
        text = "It wins {rate} of games."
        charts = ["rates"]
        checks = [["It wins", "rate > 0.5"]]"#;
    let sandbox = Sandbox::new();
    sandbox.write("d/dossier.toml", dossier);
    sandbox.run("publish d/dossier.toml");
    let rate = sandbox.csv("d/runs/small/standings.csv")[0]["win_rate"].clone();
    assert!(sandbox.read("d/findings.md").contains(rate.trim_end_matches('0')));
    let chart = sandbox.read("d/charts/rates.svg");
    let edited = sandbox.read("d/runs/small/standings.csv").replace(&rate, "0.1");
    sandbox.write("d/runs/small/standings.csv", edited);
    sandbox.run("publish d/dossier.toml");
    assert!(sandbox.read("d/charts/rates.svg") == chart);
    sandbox.write("d/dossier.toml", dossier.replace("--exact", "--shard 0/2"));
    sandbox.refuses("publish d/dossier.toml", &["--shard"]);
}
