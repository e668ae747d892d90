//! Results for readers with other spreadsheets and other scripts.

use crate::sandbox::Sandbox;

#[test]
fn swept_values_take_the_decimal_comma() {
    let sandbox = Sandbox::new();
    let variant = "finkel+pieces=1+gamble={chance=0.5,becomes={1=5}}";
    sandbox.run(&format!(
        "sweep {variant} --vary gamble.chance=0.125,0.5 --games 20 --decimal-comma --out run"
    ));
    for (file, column) in [("run/balance.csv", "vary_gamble.chance"), ("run/effects.csv", "value")]
    {
        let reader =
            csv::ReaderBuilder::new().delimiter(b';').from_path(sandbox.path(file)).unwrap();
        let rows: Vec<crate::sandbox::Row> =
            reader.into_deserialize().map(Result::unwrap).collect();
        assert_eq!([&rows[0][column], &rows[1][column]], ["0,125", "0,5"], "{file}");
    }
    assert!(sandbox.read("run/balance.csv").contains("gamble.chance=0.125"));
}

/// Only there can a test say which fonts the system has.
#[cfg(target_os = "linux")]
#[test]
fn a_png_takes_a_missing_character_from_a_system_font_or_warns() {
    let sandbox = Sandbox::new();
    // DejaVu Sans Mono has this APL symbol, and the embedded DejaVu Sans does not.
    sandbox.write("⌹.toml", "extends = 'greedy'");
    sandbox.run(
        "tournament -v finkel+pieces=1 -s ⌹.toml -s random --games 20 --no-skill-curve --out run",
    );
    sandbox.write(
        "fonts.conf",
        format!("<fontconfig><dir>{}</dir></fontconfig>", sandbox.path("fonts").display()),
    );
    let plot_with = |font: &[u8]| {
        sandbox.write("fonts/only.ttf", font);
        let output = sandbox
            .command("plot run")
            .env("FONTCONFIG_FILE", sandbox.path("fonts.conf"))
            .output()
            .unwrap();
        assert!(output.status.success());
        let files = std::fs::read_dir(sandbox.path("run/charts"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut pngs: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|kind| kind == "png")).collect();
        pngs.sort();
        let pictures: Vec<Vec<u8>> = pngs.iter().map(|path| std::fs::read(path).unwrap()).collect();
        (String::from_utf8(output.stderr).unwrap(), pictures)
    };
    let (warning, boxed) = plot_with(dejavu::sans::regular());
    assert!(warning.contains("boxes for ⌹ (U+2339),"), "{warning}");
    let (warning, drawn) = plot_with(dejavu::sans_mono::regular());
    assert_eq!(warning, "");
    assert!(boxed != drawn);
}
