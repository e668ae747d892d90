//! Duels that give no figure of their own. They show how far a figure may be off, with another expert
//! or other stated choices, or what it is likely to be.

use super::plan::{DEFAULT_GAMES, Plan, Sampling};
use super::players::Players;
use super::variant_study::{MadeBots, Resources, VariantStudy, play_whole};
use crate::error::Result;
use crate::game::{BySeat, Rules};
use crate::journal::Journal;
use crate::measures::people::{LIGHT_WIN, MINUTES, PEOPLE, PEOPLE_IN_DETAIL, ROLLS_MEAN};
use crate::measures::{DuelSpec, DuelTallies, Role};
use crate::progress::Silenced;
use crate::rng::Key;
use crate::sim::GameLoop;
use crate::strategy::{Expert, Habit, Player, Strategy};
use crate::text::{distinct, grouped};
use crate::variant::Variant;

/// What a stated weight is multiplied by. People's dislike of losing steps to a capture is about a
/// third of what their liking for an extra roll implies, and nothing suggests more than twice.
const FAIR_RANGE: [f64; 2] = [1.0 / 3.0, 2.0];
/// The rolls in which a habit must tell some choices apart, for its weight to be varied.
const PROBE_ROLLS: u32 = 20_000;

/// The games of each duel of a check, in a study that has this many. With under 200, noise would pass for error.
pub fn games(usual: u64) -> u64 {
    (usual / 4).max(200).min(usual)
}

/// Tells what people's first games show, long before the expert is ready.
pub fn preview(study: &VariantStudy<'_>, resources: Resources<'_>) -> Result<()> {
    let VariantStudy { plan, variant, .. } = *study;
    if plan.players.is_none()
        || PEOPLE.players.into_iter().any(|role| resources.players.is_slow(role))
    {
        return Ok(());
    }
    let plan = Plan { games: plan.games.min(DEFAULT_GAMES), ..plan.clone() };
    let quiet = Resources { progress: &Silenced(resources.progress), ..resources };
    let tallies = play(&plan, variant, &[PEOPLE], MadeBots::default(), "", quiet)?;
    if let [Some(wins), Some(rolls), Some(minutes)] =
        [&LIGHT_WIN, &ROLLS_MEAN, &MINUTES].map(|measure| measure.of(&tallies))
    {
        resources.progress.note(&format!(
            "In people's first {} games of {}, the first mover won {:.1}% ± {:.1}, and a game took {:.0} rolls or {:.1} minutes.",
            grouped(plan.games), variant.label(), 100.0 * wins.value, 100.0 * wins.margin(), rolls.value, minutes.value
        ));
    }
    Ok(())
}

/// The duels of a check's smaller game, with a trained expert and with a perfect one. The user's own
/// bots play no part, since they may not know that game.
pub fn with_each_expert(
    plan: &Plan,
    variant: &Variant,
    experts: &[Expert; 2],
    tuned: &Strategy,
    resources: Resources<'_>,
) -> Result<[DuelTallies; 2]> {
    let resources = Resources { players: &Players::default(), ..resources };
    let plan = &Plan { games: games(plan.games), ..plan.clone() };
    let mut duels = with_players(plan, resources.players).duels();
    duels.retain(|&duel| duel == PEOPLE || duel.needs_expert() && !duel.needs_counters());
    let with = |expert: &Expert, kind: &str| {
        let bots = MadeBots { expert: Some(expert), for_counters: None, tuned: Some(tuned) };
        let stage = format!("Checking on {}, with {kind} play", variant.label());
        play(plan, variant, &duels, bots, &stage, resources)
    };
    Ok([with(&experts[0], "trained")?, with(&experts[1], "perfect")?])
}

/// The duels of people's stand-ins, with each stated weight that matters under these rules at each
/// end of its range.
pub fn with_other_choices(
    study: &VariantStudy<'_>,
    bots: MadeBots<'_>,
    resources: Resources<'_>,
) -> Result<Vec<DuelTallies>> {
    let VariantStudy { plan, variant, .. } = *study;
    let stand_ins = Role::STAND_INS.map(|role| (role, resources.players.stand_in(role)));
    let stated = distinct(stand_ins.iter().flat_map(|(_, bot)| bot.stated()).copied());
    let mut all = Vec::new();
    for habit in telling(stated, variant.rules(), plan.max_rolls) {
        let rests_on_it = |duel: &DuelSpec| {
            stand_ins
                .iter()
                .any(|(role, bot)| duel.players.contains(role) && bot.stated().contains(&habit))
        };
        let mut duels = study.duels();
        duels.retain(|duel| rests_on_it(duel) && *duel != PEOPLE_IN_DETAIL);
        // Luck is taken out of the others, and only people's lengths need many games.
        duels.iter_mut().filter(|duel| **duel != PEOPLE).for_each(|duel| duel.games_divisor *= 4);
        for factor in FAIR_RANGE {
            let players = &Players { restated: Some((habit, factor)), ..resources.players.clone() };
            let stage = format!(
                "Trying {factor:.2} times the weight of `{}` on {}",
                habit.name(),
                variant.label()
            );
            all.push(play(
                plan,
                variant,
                &duels,
                bots,
                &stage,
                Resources { players, ..resources },
            )?);
        }
    }
    Ok(all)
}

/// Those of some habits that tell choices apart in games of `human` against itself.
pub fn telling(habits: Vec<Habit>, rules: &Rules, max_rolls: u32) -> Vec<Habit> {
    let human = Strategy::human();
    let features = human.habits().expect("it is a bot of habits");
    let mut bots = BySeat::from_fn(|_| Player::of(&human).seat());
    let mut game = GameLoop::new(rules, max_rolls);
    let mut unseen = habits.clone();
    let mut rolls = 0;
    while rolls < PROBE_ROLLS && !unseen.is_empty() {
        let key = Key::new(rolls.into(), &["stated"]);
        let outcome = game.play(rules, key, &mut bots, |turn, _| {
            if !turn.choices().is_forced() {
                let choices = features.features(turn);
                let is_even =
                    |place: usize| choices.iter().all(|choice| choice[place] == choices[0][place]);
                unseen.retain(|habit| is_even(habit.place()));
            }
        });
        rolls += outcome.rolls.max(1);
    }
    habits.into_iter().filter(|habit| !unseen.contains(habit)).collect()
}

fn with_players(plan: &Plan, players: &Players) -> Plan {
    Plan {
        sampling: Sampling::Even,
        players: Some(players.record()),
        keeps_games: false,
        ..plan.clone()
    }
}

fn play(
    plan: &Plan,
    variant: &Variant,
    duels: &[DuelSpec],
    bots: MadeBots<'_>,
    stage: &str,
    resources: Resources<'_>,
) -> Result<DuelTallies> {
    let plan = with_players(plan, resources.players);
    let journal = Journal::default();
    let study = VariantStudy::new(&plan, variant, &journal);
    let fixtures = duels.iter().map(|&duel| study.fixture(duel, bots, resources));
    let fixtures = fixtures.collect::<Result<Vec<_>>>()?;
    play_whole(&fixtures, &journal, stage, resources.progress)?;
    let mut tallies = study.blank();
    for (&duel, fixture) in duels.iter().zip(&fixtures) {
        tallies.add(duel, journal.tally(&fixture.name));
    }
    Ok(tallies)
}
