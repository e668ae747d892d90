//! Every fault is refused with its place, its cause and exit code 2.

use proptest::prelude::*;
use urlab::Variant;

use crate::generated::seeded;
use crate::sandbox::Sandbox;

#[test]
fn a_faulty_variant_file_is_refused_at_its_line() {
    let bird = |roll: u8| format!("[[piece]]\nname = \"b{roll}\"\nenter_roll = {roll}\n");
    let cases: &[(&str, &[&str])] = &[
        ("\npeices = 5", &["v.toml:2:1", "unknown key `peices`", "did you mean `pieces`?"]),
        ("route = \"master\"", &["v.toml:1:9", "did you mean `masters`?"]),
        ("exit = \"exactly\"", &["did you mean `exact`?"]),
        ("safe = \"rosette\"", &["did you mean `rosettes`?"]),
        ("extends = \"finkle\"", &["v.toml:1:11", "did you mean `finkel`?"]),
        ("extends = \"v.toml\"", &["circle"]),
        ("pieces = 16", &["from 1 to 15"]),
        ("pieces = 2.5", &["whole number"]),
        ("pieces = 3\nPieces = 4", &["given twice"]),
        ("dice = \"3d6\"", &["can throw 18", "15"]),
        ("dice = { 0 = 1 }", &["only ever throw 0"]),
        ("dice = { 1 = -1 }", &["a weight"]),
        ("dice = { 2 = 1, 3 = 1 }", &["v.toml:1:8", "step 14 can never finish", "overshoot"]),
        ("route = \"A4 A1 B2\"", &["A1 and B2 are not in one row or column"]),
        ("route = \"A1 A8\"", &["crosses A5"]),
        ("route = \"B1 B8 B1 B8 B1 B8 B1 B8\"", &["limit of 48 steps"]),
        ("board = \"long\"", &["crosses A8"]),
        ("board = \"\"\"\nooo\noo\n\"\"\"", &["row B has 2 cells"]),
        (&format!("board = \"{}\"", "o".repeat(49)), &["limit is 26 by 48"]),
        ("safe = \"A5\"", &["no square A5"]),
        ("[betting]\nante = 1", &["needs the key `purse`"]),
        ("[betting]\npurse = 1\nante = 2", &["v.toml:3:8", "more than the purse"]),
        ("[betting]\npurse = 10001", &["from 0 to 10000"]),
        ("[betting]\npurse = 1\npieces = 3", &["v.toml:3:1", "top-level key"]),
        ("[gamble]\nchance = nan\nbecomes = { 9 = 1 }", &["not a chance", "never throw 9"]),
        (&bird(5), &["b5 cannot enter"]),
        (&format!("pieces = 1\n{}", bird(1)), &["`pieces` is not allowed"]),
        (&(bird(1) + &bird(1).replace("b1", "other")), &["already launches the b1"]),
        (&(bird(1) + "stake = 1"), &["without betting"]),
        (&(1..=9).map(bird).collect::<String>(), &["1 to 8"]),
        ("enter_rolls = [9]", &["cannot enter"]),
        ("repeat_rolls = [0, 1, 2, 3, 4]", &["dark never gets a turn"]),
        ("route = masters", &["write `route = \"masters\"`"]),
        ("pieces = three", &["write `pieces = 3`"]),
        ("capture_extra_roll = Yes", &["write `capture_extra_roll = true`"]),
        ("[gamble]\nchance = 0,5", &["write `chance = 0.5`"]),
        ("pieces = 0\ndice = \"d0\"\nexitt = 1", &["v.toml:1:", "v.toml:2:", "v.toml:3:"]),
        (&"#".repeat(1 << 21), &["1 MiB"]),
    ];
    let sandbox = Sandbox::new();
    for (text, parts) in cases {
        sandbox.write("v.toml", text);
        sandbox.refuses("tournament -v v.toml", parts);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_faulty_command_line_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.toml", "prefer = [\"capture\", \"rossete\"]\nblunder = 1.5");
    sandbox.write("hand.py", "");
    sandbox.write("game.toml", include_str!("../samples/record-1/tablet.toml"));
    let cases: &[(&str, &[&str])] = &[
        ("tournament -s hand.py", &["a strategy is a TOML file"]),
        ("analyze game.toml", &["a game record, not a variant", "--record"]),
        ("tournament -s bot.toml", &["bot.toml:1:22", "did you mean `rosette`?", "bot.toml:2:11"]),
        ("tournament -s gredy", &["did you mean `greedy`?"]),
        ("tournament -s bot", &["did you mean `bot.toml`?"]),
        ("tournament -s greedy -s greedy", &["entered twice"]),
        ("tournament --games 0", &["from 1"]),
        ("tournament --out bot.toml/run", &["is a file"]),
        ("show finkel+piecs=3", &["did you mean `pieces`?"]),
        ("show finkel+pieces", &["+key=value"]),
        ("show tablet+pieces=3", &["not allowed with named pieces"]),
        ("show tablet+piece.egle.stake=3", &["did you mean `eagle`?"]),
        ("show missing.toml", &["cannot read missing.toml"]),
        ("moves finkel+pieces=2 0/0,0/L 1", &["light has 2 pieces"]),
        ("moves finkel+pieces=2 3,3/0,0/L 1", &["two pieces on A2"]),
        ("moves murray+pieces=2 5,23/0,0/L 1", &["two pieces on B1"]),
        ("moves masters+pieces=1 12/16/L 1", &["both sides have a piece on C7"]),
        ("moves finkel+pieces=1 15/3/D 1", &["light has won"]),
        ("moves finkel+pieces=1 15/3/- 1", &["game is over"]),
        ("moves finkel+pieces=1 0/0/L 5", &["no roll of 5"]),
        ("moves finkel-betting+pieces=1 0/0/L/1,1,1 1", &["add up to 3"]),
        ("plot .", &["not a run's folder"]),
    ];
    cases.iter().for_each(|(line, parts)| sandbox.refuses(line, parts));
}

#[test]
fn extends_goes_sixteen_deep_and_no_further() {
    let sandbox = Sandbox::new();
    sandbox.write("0.toml", "pieces = 2");
    (1..=17).for_each(|depth| {
        sandbox.write(&format!("{depth}.toml"), format!("extends = \"{}.toml\"", depth - 1))
    });
    assert_eq!(sandbox.json("show 16.toml")["start"], "0,0/0,0/L");
    sandbox.refuses("show 17.toml", &["limit of 16"]);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_value_loads_or_is_bad_input(
        key in "board|route|dark_route|dice|safe|pieces|piece|gamble|gamble.becomes|betting.purse|enter_rolls|stack",
        value in r"[A-Cdo*.0-9 ,\n{}=\[\]é-]{0,14}|[0-9]{0,21}(-binary|d|-binary-zero-is-)[0-9]{0,21}|([A-Z][0-9]{1,3} ){1,4}|\PC{0,8}",
    ) {
        for loaded in [Variant::load(&format!("finkel+{key}={value}")), Variant::from_toml("v", &format!("{key} = {value}"))] {
            prop_assert!(loaded.map_or_else(|error| error.is_bad_input(), |variant| !variant.to_toml().is_empty()));
        }
    }

    #[test]
    fn any_position_round_trips_or_is_bad_input(text in r"([0-9]{1,2},[0-9]{1,2}/){2}[LD-]/2[0-9],2[0-9],[0-9]|[0-9,/LD -]{0,24}|\PC{0,8}") {
        static VARIANT: std::sync::LazyLock<Variant> = std::sync::LazyLock::new(|| Variant::load("finkel-betting+pieces=2").unwrap());
        let rules = VARIANT.rules();
        match rules.parse_position(&text) {
            Ok(position) => prop_assert_eq!(rules.parse_position(&rules.notation(&position)).unwrap(), position),
            Err(error) => prop_assert!(error.is_bad_input()),
        }
    }
}
