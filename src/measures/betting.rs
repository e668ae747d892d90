//! Where the counters go.

use super::breakdown::{Breakdown, KeyKind, Unit};
use super::duel::{DuelSpec, DuelTallies, Role, Setting};
use super::measure::{Games, Measure, Topic};
use super::meters::{Meter, Notes};
use super::skill::SkillLevel;
use super::watcher::{Seen, Watcher};
use crate::game::{MAX_NAMED, Rules, Seat};
use crate::sim::{Evaluator, Outcome};
use crate::stats::{Estimate, Sample};

/// Playing for counters changes a choice if it gains this share of all counters. Less could be the
/// disagreement between two evaluators.
const WORTH_CHANGING: f64 = 0.002;
pub(super) const LEAST_COUNTERS: f64 = 0.05;

const DRY: Meter = Meter("pot_runs_dry");
pub(super) const WINNER_PAYS: Meter = Meter("winner_loses_counters");
const CHANGES: Meter = Meter("counters_change_choice");

/// The bot that plays for counters against the expert.
pub const FOR_COUNTERS: DuelSpec = DuelSpec {
    players: [Role::ForCounters(0.0), Role::Expert(0.0)],
    ..DuelSpec::between_experts("counters", [0.0; 2])
};

/// The bot that plays for counters against its copy at this blunder rate.
pub fn copy_duel(rate: f64) -> DuelSpec {
    DuelSpec::new("counters", Setting::Amount(rate), [0.0, rate].map(Role::ForCounters))
}

pub static LIGHT_NET_MEAN: Measure =
    Measure::amount("light_net_mean", "First mover's counters", Topic::Counters, light_net)
        .decimals(2)
        .least(LEAST_COUNTERS);

pub static DARK_NET_MEAN: Measure =
    Measure::amount("dark_net_mean", "Second mover's counters", Topic::Counters, |duels| {
        Some(light_net(duels)?.negated())
    })
    .decimals(2)
    .least(LEAST_COUNTERS);

pub static NET_SPREAD: Measure =
    Measure::amount("net_spread", "Standard deviation of counters", Topic::Counters, |duels| {
        duels.self_play()?.net_spread()
    })
    .decimals(1);

pub static POT_DRY: Measure = Measure::rate("pot_dry", "Pot runs dry", Topic::Counters, |duels| {
    duels.self_play()?.meters.share(DRY)
});

pub static WINNER_LOSES_COUNTERS: Measure =
    Measure::rate("winner_loses_counters", "Winner loses counters", Topic::Counters, |duels| {
        duels.self_play()?.meters.share(WINNER_PAYS)
    });

pub static COUNTERS_CHANGE_CHOICE: Measure = Measure::rate(
    "counters_change_choice",
    "Choices that counters change",
    Topic::Stakes,
    |duels| duels.self_play()?.meters.share(CHANGES),
)
.from(Games::ForCounters);

pub static COUNTERS_EDGE: Measure = Measure::amount(
    "counters_edge",
    "Counters gained by playing for them",
    Topic::Stakes,
    |duels| Some(Sample::mean(&[duels.of(FOR_COUNTERS)?.net(0)])),
)
.decimals(2)
.least(LEAST_COUNTERS)
.from(Games::ForCounters);

pub static SKILL_COUNTERS: Measure =
    Measure::amount("skill_counters", "Counters won from a casual copy", Topic::Stakes, |duels| {
        Some(Sample::mean(&[duels.of(copy_duel(SkillLevel::Casual.blunder_rate()))?.net(0)]))
    })
    .decimals(2)
    .least(LEAST_COUNTERS)
    .from(Games::ForCounters)
    .compared("more counters for skill", "fewer counters for skill");

pub static PIECE_COUNTERS: Breakdown = Breakdown {
    name: "piece-counters",
    title: "Counters by piece",
    axis: "Counters taken less counters paid, for one side in a game",
    keys: KeyKind::Pieces,
    unit: Unit::Count,
    meter: Meter("piece_counters"),
};

fn light_net(duels: &DuelTallies) -> Option<Estimate> {
    duels.of(FOR_COUNTERS)?;
    Some(Sample::mean(&[duels.self_play()?.light_net()]))
}

#[derive(Default)]
pub(super) struct BettingWatcher {
    pot_ran_dry: bool,
    /// What each named piece has won, for both sides.
    by_piece: [i32; MAX_NAMED],
}

impl Watcher for BettingWatcher {
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes) {
        let Seen { turn, choice, played, for_counters, .. } = *seen;
        self.pot_ran_dry |= turn.position().pot() == 0;
        if let Some(mut expert) = for_counters.filter(|_| !turn.choices().is_forced()) {
            let gain = expert.best(turn).1 - expert.worth(turn, choice);
            notes.count(CHANGES, gain >= WORTH_CHANGING);
        }
        // The pot that comes with the last piece home is the race's prize, not that piece's.
        if let Some(played) = played.filter(|played| !played.exits || played.counters < 0)
            && let Some(piece) = played.piece
        {
            self.by_piece[usize::from(piece)] += played.counters;
        }
    }

    fn end(&self, rules: &Rules, outcome: &Outcome, notes: &mut Notes) {
        if rules.counters() > 0 {
            for piece in 0..rules.piece_names().len() {
                notes.add(PIECE_COUNTERS.meter, piece, self.by_piece[piece].into(), 2.0);
            }
        }
        // A pot that starts empty cannot run dry.
        if outcome.winner.is_some() && rules.start().pot() > 0 {
            notes.count(DRY, self.pot_ran_dry);
        }
        note_purses(rules, outcome, notes);
    }
}

pub(super) fn note_purses(rules: &Rules, outcome: &Outcome, notes: &mut Notes) {
    let Some(winner) = outcome.winner.filter(|_| rules.has_betting()) else { return };
    let winners_net = if winner == Seat::Light { outcome.light_net } else { -outcome.light_net };
    notes.count(WINNER_PAYS, winners_net < 0);
    let light_purse = u32::from(rules.counters() / 2).saturating_add_signed(outcome.light_net);
    notes.meters.purses.add(light_purse, 1);
}
