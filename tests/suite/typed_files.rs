//! Names, `extends`, overrides, and files as people save them.

use crate::sandbox::Sandbox;

const FILE: &str = "extends = \"masters\"\npieces = 4\nsafe = \"B4 B8\"\ncapture_extra_roll = \
                    true\n[betting]\npurse = 9\n";

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FILE}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let forms: [Vec<u8>; 10] = [
        format!("\u{feff}{FILE}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        FILE.replace('\n', "\r\n").into(),
        FILE.replace('\n', "\r").into(),
        FILE.replace("= \"", "= “").replace("\"\n", "”\n").into(),
        FILE.replace(" = ", "\u{a0}=\u{a0}").into(),
        format!("```toml\n{FILE}```\n").into(),
        FILE.replace("masters", "Masters")
            .replace("B4 B8", "b4, b8")
            .replace("capture_extra_roll", "Capture-Extra-Roll")
            .into(),
        FILE.replace("= 4", "= \"4\"").replace("= 9", "= \"9\"").into(),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", FILE);
    let expected = sandbox.json("show v.toml");
    assert_eq!(expected["start"], "0,0,0,0/0,0,0,0/L/9,9,0");
    for bytes in forms {
        sandbox.write("v.toml", &bytes);
        assert_eq!(sandbox.json("show v.toml"), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn tables_inherit_key_by_key_and_none_drops_them() {
    let sandbox = Sandbox::new();
    sandbox.write("deep/base.toml", "extends = \"tablet\"\n[betting]\nante = 2");
    sandbox.write("deep/top.toml", "extends = \"base.toml\"\ngamble.chance = \"1/4\"");
    let rules = &sandbox.json("show deep/top.toml+betting.land=1+piece.eagle.stake=9")["rules"];
    assert_eq!(
        [&rules["betting"]["purse"], &rules["betting"]["ante"], &rules["betting"]["land"]],
        [25, 2, 1]
    );
    assert_eq!(
        (rules["gamble"]["chance"].as_f64(), rules["gamble"]["becomes"]["4"].as_u64()),
        (Some(0.25), Some(10))
    );
    assert_eq!(rules["piece"][4]["stake"], 9);
    let bare = sandbox.json("show deep/top.toml+betting=none+gamble=none+piece=none+pieces=1");
    assert_eq!(
        [&bare["start"], &bare["name"]],
        ["0/0/L", "top+betting=none+gamble=none+piece=none+pieces=1"]
    );
}

#[test]
fn a_local_file_hides_a_built_in_but_changes_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("variants/finkel.toml", "extends = \"finkel\"\npieces = 1");
    sandbox.write("variants/mine.toml", "extends = \"finkel\"\ndescription = \"My own\"");
    assert_eq!(sandbox.json("show mine")["start"], "0/0/L");
    assert_eq!(sandbox.json("show finkel-d4")["rules"]["pieces"], 7);
    assert!(sandbox.run("variants").contains("My own"));
}

#[test]
fn named_pieces_drop_an_inherited_count() {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", "extends = \"finkel\"\n[[piece]]\nname = \"wren\"\nenter_roll = 3");
    assert_eq!(sandbox.run("moves v.toml 0/0/L 3"), "3/0/D\n");
}

#[test]
fn a_file_with_no_keys_is_refused_and_empty_text_from_a_program_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("child.toml", "extends = \"blank.toml\"\ndescription = \"A child\"");
    for (text, cause) in [
        ("", "blank.toml is empty"),
        ("\u{feff} \r\n\n", "blank.toml is empty"),
        ("# pieces = 3\n\n", "blank.toml has only comments"),
    ] {
        sandbox.write("blank.toml", text);
        for file in ["blank.toml", "blank.toml+description=mine", "child.toml"] {
            sandbox.refuses(&format!("show {file}"), &[cause, "variant"]);
            sandbox.refuses(&format!("match {file} random"), &[cause, "strategy"]);
        }
    }
    assert!(urlab::Variant::from_toml("blank", "").unwrap().to_toml().contains("pieces = 7"));
    assert_eq!(urlab::Strategy::from_toml("blank", "").unwrap().label(), "blank");
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_with_the_remedy() {
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox.write(
        "mine.toml",
        "pieces = 3".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    sandbox.refuses("show mine.toml", &["save the file as UTF-8"]);
}
