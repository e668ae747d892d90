//! Priority bots against outside figures. Each word has its own cases beside the code.

use crate::sandbox::{Sandbox, number};

#[test]
fn duels_match_exact_figures_from_an_independent_model() {
    let sandbox = Sandbox::new();
    for (variant, light, dark, light_win, rolls) in [
        ("finkel+pieces=2", "greedy", "random", 0.645884, 34.9847),
        ("finkel-d4+pieces=2", "random", "runner", 0.442725, 29.3515),
        ("finkel+pieces=2+exit=overshoot", "greedy", "random", 0.647713, 31.1035),
    ] {
        sandbox.run(&format!(
            "tournament -v {variant} -s {light} -s {dark} --games 400k --no-skill-curve --out run \
             --overwrite"
        ));
        let row = &sandbox.csv("run/pairings.csv")[0];
        assert!((number(row, "light_wins") / 200_000.0 - light_win).abs() < 0.0045, "{variant}");
        assert!((number(row, "rolls_mean") / rolls - 1.0).abs() < 0.003, "{variant}");
        assert_eq!(row["light_net_mean"], "");
    }
}
