//! The duels that show a trained expert's error: the same ones on a smaller game, with a trained
//! expert and with a perfect one.

use super::plan::{Plan, Sampling};
use super::players::Players;
use super::variant_study::{Experts, Resources, VariantStudy, play_whole};
use crate::error::Result;
use crate::journal::Journal;
use crate::measures::DuelTallies;
use crate::measures::people::PEOPLE;
use crate::strategy::Expert;
use crate::variant::Variant;

/// The games of each duel, in a study that has this many. With under 200, noise would pass for error.
pub fn games(usual: u64) -> u64 {
    (usual / 4).max(200).min(usual)
}

/// The tallies with each expert. The user's own bots play no part, since they may not know the
/// smaller game.
pub fn tallies(
    plan: &Plan,
    variant: &Variant,
    experts: &[Expert; 2],
    resources: Resources<'_>,
) -> Result<[DuelTallies; 2]> {
    let players = &Players::default();
    let resources = Resources { players, ..resources };
    let plan = Plan {
        games: games(plan.games),
        sampling: Sampling::Even,
        players: Some(players.record()),
        keeps_games: false,
        ..plan.clone()
    };
    let mut duels = plan.duels();
    duels.retain(|&duel| duel == PEOPLE || duel.needs_expert() && !duel.needs_counters());
    let play = |expert: &Expert, kind: &str| -> Result<DuelTallies> {
        let journal = Journal::default();
        let study = VariantStudy::new(&plan, variant, &journal);
        let experts = Experts { for_win: Some(expert), for_counters: None };
        let fixtures = duels.iter().map(|&duel| study.fixture(duel, experts, resources));
        let fixtures = fixtures.collect::<Result<Vec<_>>>()?;
        let stage = format!("Checking on {}, with {kind} play", variant.label());
        play_whole(&fixtures, &journal, &stage, resources.progress)?;
        let mut tallies = DuelTallies::default();
        for (&duel, fixture) in duels.iter().zip(&fixtures) {
            tallies.add(duel, journal.tally(&fixture.name));
        }
        Ok(tallies)
    };
    Ok([play(&experts[0], "trained")?, play(&experts[1], "perfect")?])
}
