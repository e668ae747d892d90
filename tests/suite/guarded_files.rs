//! A file that a command is told to write replaces only the same work, unless it is asked to.

use std::fs;

use crate::sandbox::Sandbox;

const GAME: &str = "play finkel+pieces=2 --player greedy --against random";

#[test]
fn a_picture_replaces_only_an_unchanged_one_of_urlabs() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v finkel+pieces=1 -s greedy -s random --games 20 --out run");
    sandbox.run(&format!("{GAME} --seed 1 --save game.toml"));
    let plot = "plot run --x strategy --y win_rate --out";
    for (line, file) in [
        ("print finkel --out thesis.pdf".into(), "thesis.pdf"),
        (format!("{plot} a.pdf"), "a.pdf"),
        (format!("{plot} a.svg"), "a.svg"),
        (format!("{plot} a.png"), "a.png"),
        ("analyze --record game.toml --out charts".into(), "charts/chance.png"),
    ] {
        sandbox.write(file, "mine");
        sandbox.refuses(&line, &[file, "--overwrite"]);
        assert_eq!(sandbox.read(file), "mine");
        sandbox.run(&format!("{line} --overwrite"));
        sandbox.run(&line);
        let mut edited = fs::read(sandbox.path(file)).unwrap();
        edited[100] ^= 1;
        sandbox.write(file, edited);
        sandbox.refuses(&line, &["--overwrite"]);
    }
}

#[test]
fn a_record_replaces_only_the_same_game() {
    let sandbox = Sandbox::new();
    let first = format!("{GAME} --seed 1 --save game.toml");
    sandbox.run(&first);
    let record = sandbox.read("game.toml");
    sandbox.run(&format!("{GAME} --seed 2 --save other.toml"));
    for line in [&first, "replay game.toml --all --save game.toml"] {
        sandbox.run(line);
    }
    for line in [&format!("{GAME} --seed 2 --save game.toml"), "replay other.toml --save game.toml"]
    {
        sandbox.refuses(line, &["game.toml is there already", "--overwrite"]);
    }
    assert_eq!(sandbox.read("game.toml"), record);
    assert!(!sandbox.path("game-1.toml").exists());

    // A person who plays the same dice and leaves at once has a shorter game.
    sandbox.run("play finkel+pieces=2 --against human --seed 1 --save game.toml");
    assert_eq!(sandbox.read("game.toml"), record);
    assert!(sandbox.path("game-1.toml").exists());

    sandbox.run("replay other.toml --all --save game.toml --overwrite");
    assert_eq!(sandbox.read("game.toml"), sandbox.read("other.toml"));
}

#[test]
fn a_game_in_royalurs_first_notation_is_read_and_never_saved_over() {
    let original = r#"{"notation_version": 1,
        "settings": {"board_shape": "Standard", "paths": "Bell", "dice": "DICE", "start_pieces": 1,
            "safe_rosettes": true, "rosettes_grant_rolls": true, "captures_grant_rolls": false},
        "initial_state": {"board": {"pieces": {}}, "players": {}, "turn": "L"},
        "states": [{"type": "move", "turn": "L", "roll": {"value": 3},
            "move": {"src": null, "dest": {"owner": "L", "index": 2}}}]}"#;
    let sandbox = Sandbox::new();
    for dice in ["FourBinary", "ThreeBinary0Max", "three_binary_0eq4"] {
        sandbox.write("game.json", original.replace("DICE", dice));
        assert_eq!(sandbox.json("replay game.json")["turns"][0]["position"], "3/0/D");
        sandbox.refuses("replay game.json --save game.json", &["--overwrite"]);
    }
}
