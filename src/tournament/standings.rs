//! From one variant's tallies to the figures that are shown.

use serde::Serialize;

use super::results::{Entrant, PairingTally, VariantTallies};
use super::tally::{Seating, Tally};
use crate::stats::{self, Estimate, Histogram, Meeting, Sample};
use crate::variant::Variant;

/// How one strategy did on one variant. A strategy that plays itself is counted in both seats.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The strategy's label.
    pub strategy: String,
    /// Games played, unfinished ones included.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games stopped at the cap on rolls.
    pub unfinished: u64,
    /// Games lost because the bot faulted.
    pub faults: u64,
    /// Wins over games.
    pub win_rate: Estimate,
    /// The Bradley-Terry rating, with `random` at 0, or the mean where it does not play.
    pub elo: Estimate,
    /// Counters won a game, with betting.
    pub counters: Option<Estimate>,
}

/// The games with one strategy as light and another as dark.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub light: String,
    pub dark: String,
    pub seating: Seating,
}

/// The best bot's win rate against itself at each blunder rate.
#[derive(Clone, Debug)]
pub struct SkillCurve {
    pub yardstick: String,
    pub games: u64,
    pub points: Vec<(f64, Estimate)>,
}

/// The results of a round robin on one variant.
#[derive(Clone, Debug)]
pub struct VariantResults {
    variant: Variant,
    standings: Vec<Standing>,
    /// The entrant in each place.
    pub(crate) order: Vec<usize>,
    /// By place, the row's win rate against the column.
    pub(crate) cross: Vec<Vec<Option<Estimate>>>,
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) games: u64,
    pub(crate) unfinished: u64,
    pub(crate) light_win: Estimate,
    pub(crate) rolls: Estimate,
    pub(crate) captures: Estimate,
    pub(crate) light_net: Option<Estimate>,
    pub(crate) lengths: Histogram,
    pub(crate) skill: Option<SkillCurve>,
    pub(crate) anchor: Option<&'static str>,
}

impl VariantResults {
    pub(super) fn new(
        variant: Variant,
        entrants: &[Entrant],
        VariantTallies { pairings, skill }: &VariantTallies,
    ) -> Self {
        let has_betting = variant.rules().setup.betting.is_some();
        let anchor = entrants.iter().position(|entrant| entrant.label == "random");
        let meetings = pairings.iter().filter(|pairing| pairing.bots[0] != pairing.bots[1]);
        let meetings =
            meetings.map(|pairing| Meeting { players: pairing.bots, units: pairing.tally.unit_wins().collect() });
        let elo = stats::ratings(entrants.len(), &meetings.collect::<Vec<_>>(), anchor);
        let mut order: Vec<usize> = (0..entrants.len()).collect();
        order.sort_by_key(|&bot| (-(elo[bot].value * 1e6) as i64, &entrants[bot].label));
        let samples =
            |sample: fn(&Tally) -> Sample| pairings.iter().map(|pairing| sample(&pairing.tally)).collect::<Vec<_>>();
        let total = |count: fn(&Seating) -> u64| pairings.iter().map(|pairing| pairing.tally.total(count)).sum();
        let mut lengths = Histogram::default();
        pairings.iter().for_each(|pairing| lengths.merge(&pairing.tally.lengths));
        Self {
            standings: order
                .iter()
                .map(|&bot| standing(&entrants[bot].label, &sides(pairings, bot), elo[bot], has_betting))
                .collect(),
            cross: cross_table(pairings, &order),
            pairings: seatings(pairings, entrants),
            games: total(|seating| seating.games),
            unfinished: total(Seating::unfinished),
            light_win: Sample::rate(&samples(Tally::light_scores)),
            rolls: Sample::mean(&samples(Tally::rolls)),
            captures: Sample::mean(&samples(Tally::captures)),
            light_net: has_betting.then(|| Sample::mean(&samples(Tally::light_net))),
            skill: skill.as_ref().map(|skill| SkillCurve {
                yardstick: entrants[skill.bot].label.clone(),
                games: skill.points.first().map_or(0, |(_, tally)| tally.total(|seating| seating.games)),
                points: skill.points.iter().map(|(rate, tally)| (*rate, Sample::rate(&[tally.scores(0)]))).collect(),
            }),
            anchor: anchor.map(|_| "random"),
            variant,
            order,
            lengths,
        }
    }

    /// The variant that was played.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Each strategy, the highest rated first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The first mover's share of all games.
    pub fn light_win_rate(&self) -> Estimate {
        self.light_win
    }

    /// The mean length of a game, in rolls.
    pub fn rolls_mean(&self) -> Estimate {
        self.rolls
    }
}

/// Each tally that a bot is in, with whether it is the first bot there (0) or the second (1).
fn sides(pairings: &[PairingTally], bot: usize) -> Vec<(&Tally, usize)> {
    let both = pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]);
    both.filter(|&(pairing, side)| pairing.bots[side] == bot).map(|(pairing, side)| (&pairing.tally, side)).collect()
}

fn standing(label: &str, sides: &[(&Tally, usize)], elo: Estimate, has_betting: bool) -> Standing {
    let total = |count: fn(&Seating, usize) -> u64| -> u64 {
        sides.iter().map(|&(tally, side)| count(&tally.seatings[0], side) + count(&tally.seatings[1], 1 - side)).sum()
    };
    let samples = |sample: fn(&Tally, usize) -> Sample| {
        sides.iter().map(|&(tally, side)| sample(tally, side)).collect::<Vec<_>>()
    };
    Standing {
        strategy: label.into(),
        games: total(|seating, _| seating.games),
        wins: total(|seating, seat| seating.wins[seat]),
        unfinished: total(|seating, _| seating.unfinished()),
        faults: total(|seating, seat| seating.faults[seat]),
        win_rate: Sample::rate(&samples(Tally::scores)),
        elo,
        counters: has_betting.then(|| Sample::mean(&samples(Tally::net))),
    }
}

fn cross_table(pairings: &[PairingTally], order: &[usize]) -> Vec<Vec<Option<Estimate>>> {
    let mut rates = vec![vec![None; order.len()]; order.len()];
    for &PairingTally { bots: [first, second], ref tally } in
        pairings.iter().filter(|pairing| pairing.bots[0] != pairing.bots[1])
    {
        rates[first][second] = Some(Sample::rate(&[tally.scores(0)]));
        rates[second][first] = Some(Sample::rate(&[tally.scores(1)]));
    }
    order.iter().map(|&row| order.iter().map(|&column| rates[row][column]).collect()).collect()
}

/// Ordered by light's place of entry, then dark's.
fn seatings(pairings: &[PairingTally], entrants: &[Entrant]) -> Vec<Pairing> {
    let both = |pairing: &PairingTally| {
        [0, 1].map(|light| (pairing.bots[light], pairing.bots[1 - light], pairing.tally.seatings[light]))
    };
    let mut rows: Vec<(usize, usize, Seating)> =
        pairings.iter().flat_map(both).filter(|(.., seating)| seating.games > 0).collect();
    rows.sort_by_key(|&(light, dark, _)| (light, dark));
    let label = |bot: usize| entrants[bot].label.clone();
    rows.into_iter().map(|(light, dark, seating)| Pairing { light: label(light), dark: label(dark), seating }).collect()
}
