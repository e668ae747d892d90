use super::*;
use crate::Variant;
use crate::stats::dot;

/// Gives a turn of a variant to a test.
fn with_turn<T>(variant: &str, position: &str, roll: u8, test: impl FnOnce(&Turn<'_>) -> T) -> T {
    let variant = Variant::load(variant).unwrap();
    let rules = variant.rules();
    let position = rules.parse_position(position).unwrap();
    test(&rules.turn(&position, rules.roll(roll).unwrap()).unwrap())
}

/// Each choice's features that are not 0, as a bot that likes steps sees them.
fn described(variant: &str, position: &str, roll: u8) -> Vec<String> {
    let likes_steps =
        Habits::new(ByHabit::from_fn(|place| f64::from(HABITS[place] == Habit::Tempo)), true);
    let text = |values: ByHabit| {
        let named = HABITS.iter().zip(values.0).filter(|(_, value)| *value != 0.0);
        crate::text::joined(named.map(|(habit, value)| format!("{}={value:.3}", habit.name())), " ")
    };
    with_turn(variant, position, roll, |turn| {
        likes_steps.features(turn).into_iter().map(text).collect()
    })
}

#[test]
fn features_are_those_of_the_manual_in_plain_and_general_rules() {
    // Entering leaves the piece on 7 two ahead of dark's on 5 (6 in 16). Light then captures with a
    // 2 or a 3 (10 in 16), and reaches a rosette with a 1 or a 2. Dark reaches one with a 3. Light
    // trails by 7 steps of 15. Capturing on 9 leaves that piece four ahead of dark's (1 in 16), and
    // dark then has a rosette for a 3 or a 4.
    let expected = [
        "enter=1.000 safe=1.000 risk=0.375 threat=0.625 at_risk=0.175 exposed=1.000 tempo=1.000 \
         back=1.000 enemy_extra_chance=0.250 lead_at_risk=-0.082 prey=0.308 chased=1.000 \
         chasing=2.000 extra_chance=0.625 stuck=0.062",
        "capture=1.000 front=1.000 start=0.467 victim=0.600 risk=0.062 at_risk=0.037 \
         exposed=1.000 tempo=1.000 enemy_extra_chance=0.312 start_squared=0.218 \
         lead_at_risk=-0.018 chased=1.000 chasing=1.000 reserve=1.000 extra_chance=0.062 stuck=0.062",
    ];
    for variant in ["finkel+pieces=2", "finkel+pieces=2+blocked=slide"] {
        assert_eq!(described(variant, "0,7/5,9/L", 2), expected);
    }
    let house = described("finkel-betting+pieces=1+backward=always+pass=true", "3/0/L/9,9,32", 1);
    for (feature, choices) in
        [("counters=1.000", 1), ("backward=1.000", 1), ("tempo=-0.500", 1), ("stall=1.000", 2)]
    {
        assert_eq!(
            house.iter().filter(|choice| choice.contains(feature)).count(),
            choices,
            "{house:?}"
        );
    }
}

#[test]
fn a_gamble_and_a_reroll_have_the_mean_features_of_what_they_lead_to() {
    // One time in four the piece goes 6 steps, which is 3 mean throws, and captures.
    let gamble = described("finkel+pieces=1+gamble={chance=0.25,becomes={1=6}}", "1/7/L", 1);
    for feature in ["capture=0.250", "gamble=1.000", "tempo=0.750", "stall=0.750"] {
        assert!(gamble[1].contains(feature), "{gamble:?}");
    }
    // A new throw is worth a mean throw, and so is the token. One throw in 16 is a 0.
    let reroll = described("finkel+pieces=1+rerolls=1", "0/0/L/rerolls=1,1", 3);
    assert!(reroll[1].contains("reroll=1.000 stall=0.062"), "{reroll:?}");
}

#[test]
fn a_score_is_the_weighted_sum_of_the_features() {
    let weights = ByHabit::from_fn(|place| if place % 5 == 3 { 0.0 } else { (place as f64).sin() });
    let variant = "finkel+pieces=3+rerolls=1+pass=true+gamble={chance=0.3,becomes={2=5}}";
    for habits in [true, false].map(|foresight| Habits::new(weights, foresight)) {
        with_turn(variant, "0,6,8/0,5,11/L/rerolls=1,1", 2, |turn| {
            let sums = habits.features(turn).into_iter().map(|features| dot(&features, &weights));
            let scores = habits.scores(turn);
            assert_eq!(scores.len(), 5);
            sums.zip(scores).for_each(|(sum, score)| assert!((sum - score).abs() < 1e-12));
        });
    }
}
