//! Hands of rolls, earned tokens and pieces with powers, wherever a user meets them.

use urlab::play::{Record, Session};
use urlab::{Cache, Seat, Strategy, Variant};

use crate::sandbox::{Sandbox, number};

const MIX: &str = "pieces = 2\nhand = 3\nunused = 'play'\nearn_rerolls = ['no-move', 'exit']\nfirst_dice = 'd6'\n\
                   stack = 'rosettes'\nstack_moves = 'together'\n[[square]]\nat = 'B2'\ngo = 'forward 3'\noptional = true";

#[test]
fn what_cannot_work_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("gamble = { chance = 0.5, becomes = { 1 = 5 } }\nhand = 2", "cannot go with a `gamble`"),
        ("pieces = 2\nhand = 4", "from 1 to 3"),
        ("pieces = 2\nunused = 'keep'", "does nothing without a `hand`"),
        ("pieces = 2\nmost_rerolls = 2", "does nothing without `earn_rerolls`"),
        ("pieces = 2\nearn_rerolls = ['captur']", "capture"),
        ("rerolls = 3\nmost_rerolls = 2\nearn_rerolls = 'exit'", "more than `most_rerolls`"),
        ("pieces = 2\nbackward_rolls = [1]", "does nothing without `backward`"),
        ("backward = 'always'\nbackward_rolls = [9]", "no roll that can move"),
        ("pieces = 2\nstack_moves = 'together'", "does nothing without `stack`"),
        ("[[square]]\noptional = true\nat = 'B2'", "does nothing without `go`"),
        ("[[piece]]\nenter_steps = [2]\nname = 'a'", "needs an `enter_roll`"),
        ("first_dice = 'd4'\ndice = { 2 = 1 }", "can never finish"),
    ] {
        sandbox.write("mine.toml", text);
        sandbox.refuses("show mine.toml", &["mine.toml:2:", cause]);
    }
    for (position, cause) in [
        ("0/0/L/held=1,2:", "fewer than 2 rolls"),
        ("0/0/L/held=:1", "cannot lead"),
        ("0/0/L/held=7:", "not `7`"),
        ("0/0/L/held=1:/throws=0", "cannot lead"),
        ("0/0/L/first", "no `first_dice`"),
    ] {
        sandbox.refuses(&format!("moves finkel+pieces=1+hand=2 {position} 1"), &[cause]);
    }
}

#[test]
fn every_kind_of_bot_plays_a_mix_whose_record_reads_back() {
    let variant = Variant::from_toml("mix", MIX).unwrap();
    let bots = [
        "human",
        "cautious",
        "expectimax",
        "mcts+iterations=2",
        "rollout+rollouts=2",
        "learned+budget=5k",
    ];
    for (seed, bot) in (0..).zip(bots) {
        let mut session = Session::new(Record::new(variant.clone(), ["a", "b"]), seed);
        let mut bot = session
            .bot(&Strategy::load(bot).unwrap(), Seat::Light, &Cache::in_memory(), &())
            .unwrap();
        while session.roll().is_some() {
            session.choose(session.ask(&mut *bot).unwrap()).unwrap();
        }
        let text = session.record().to_toml();
        let read = Record::from_bytes("game", text.as_bytes()).unwrap();
        assert!(
            read.winner().is_some()
                && read.to_toml() == text
                && text.contains(": hold")
                && text.contains(" -: ")
        );
        assert_eq!(
            read.rolls() as usize,
            read.turns().filter(|(turn, _)| turn.roll().is_thrown()).count()
        );
    }
    let sample = Record::load("tests/samples/record-1-hands/mix.toml").unwrap();
    assert!(
        sample.winner().is_some() && sample.turns().any(|(turn, choice)| turn.declines(choice))
    );
}

#[test]
fn a_turn_with_no_throw_is_no_roll_in_solved_or_played_games() {
    // Each turn is two throws of 1, so the 15th step comes in light's 8th turn, after 30 throws.
    let sandbox = Sandbox::new();
    sandbox.write("race.toml", "board = \"ooooooo\\nooooooo\\nooooooo\\nooooooo\" \nroute = 'A1 A7 B7 B1'\npieces = 1\ndice = { 1 = 1 }\nhand = 2\nunused = 'play'");
    let solved = sandbox.json("solve race.toml --length");
    assert!((solved["rolls_mean"].as_f64().unwrap() - 30.0).abs() < 0.02, "{solved}");
    sandbox.run("tournament -v race.toml -s random --games 10 --no-skill-curve --out run");
    assert_eq!(number(&sandbox.csv("run/pairings.csv")[0], "rolls_mean"), 30.0);
}

#[test]
fn human_judges_the_new_choices_by_what_they_lead_to() {
    let share = |rules: &str, position: &str, roll: u8, outcome: &str| {
        let variant = Variant::load(&format!("finkel+pieces=2+{rules}")).unwrap();
        let rules = variant.rules();
        let session = Session::new(Record::new(variant.clone(), ["a", "b"]), 1);
        let mut bot = session
            .bot(&Strategy::load("human").unwrap(), Seat::Light, &Cache::in_memory(), &())
            .unwrap();
        let position = rules.parse_position(position).unwrap();
        let turn = rules.turn(&position, rules.roll(roll).unwrap()).unwrap();
        let mut rng = urlab::Rng::new(1);
        let mut made =
            || rules.notation(&turn.after(bot.choose(&turn, &mut rng).unwrap()).unwrap());
        (0..1000).filter(|_| made().starts_with(outcome)).count()
    };
    assert!(share("hand=2", "9,15/15,13/L/held=0:", 3, "12,15") > 950);
    // The 1 would leave dark a 3, with which it captures.
    assert!(share("hand=2+unused=give", "9,15/7,15/L/held=1:", 3, "12,15") > 850);
    let ride = |go: &str| {
        share(&format!("square.B6.go={go} 4+square.B6.optional=true"), "9,15/13,15/L", 1, "10,15")
    };
    assert!(
        ride("forward") < 200 && ride("back") > 950,
        "{} and {}",
        ride("forward"),
        ride("back")
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_knows_nothing_of_hands_plays_them_by_the_protocol() {
    let sandbox = Sandbox::new();
    sandbox.write("mix.toml", MIX);
    sandbox.write("first.sh", r#"while read -r line; do case $line in
        *'"hello"'*) echo '{"protocol": 1}' ;;
        *'"choose"'*) echo "$line" >> seen; id=${line#*'"id":'}; echo "{\"id\": ${id%%,*}, \"choice\": 0}" ;;
        esac; done"#);
    sandbox.write("first.toml", "kind = 'external'\ncommand = ['sh', 'first.sh']");
    sandbox.run("tournament -v mix.toml -s first.toml -s random --games 6 --no-skill-curve --threads 1 --out run");
    let seen = sandbox.read("seen");
    assert!(
        ["\"thrown\":false", "\"hand\":[", "\"action\":\"hold\""]
            .iter()
            .all(|part| seen.contains(part))
    );
}
