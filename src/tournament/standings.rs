//! From one variant's tallies to the figures that are shown.

use serde::Serialize;

use super::results::{Entrant, PairingTally, VariantTallies};
use super::scale::Scale;
use crate::measures::wins::{ADJUSTED_LIGHT_WINS, ADJUSTED_WINS};
use crate::measures::{Seating, Tally};
use crate::sim::Fault;
use crate::stats::{Estimate, Histogram, Sample, expected_score};
use crate::strategy::ExpertSpec;
use crate::variant::Variant;

/// Ratings that miss a result by less than this, beyond its noise, fit it well enough.
const LEAST_MISFIT: f64 = 0.05;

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
    /// Wins over games, or the exact or luck-adjusted rate if the tournament asked for that.
    pub win_rate: Estimate,
    /// The Bradley-Terry rating, with `random` at 0, or the mean where it does not play. It
    /// is 0 with open ends unless the strategy [is rated](Self::is_rated).
    pub elo: Estimate,
    /// False if a run stopped before the strategy had games by which to compare it with the others.
    pub is_rated: bool,
    /// The confidence, from 0.5 to 1, that it is stronger than the next strategy down. `None` for
    /// the last, and where it surely lost its match with that one.
    pub above_next: Option<f64>,
    /// Counters won a game, with betting.
    pub counters: Option<Estimate>,
}

impl Standing {
    /// Whether its win rate rests on anything.
    pub(crate) fn has_results(&self) -> bool {
        self.games > 0 || self.is_rated
    }
}

/// How win rates and ratings were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Sampled,
    LuckAdjusted,
    Exact,
}

impl Method {
    /// As in the CSV files.
    pub fn word(self) -> &'static str {
        match self {
            Self::Sampled => "sampled",
            Self::LuckAdjusted => "luck-adjusted",
            Self::Exact => "exact",
        }
    }
}

/// The games with one strategy as light and another as dark.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub light: String,
    pub dark: String,
    pub seating: Seating,
    /// Light's exact chance.
    pub exact: Option<f64>,
}

/// The best bot's win rate against itself at each blunder rate.
#[derive(Clone, Debug)]
pub struct SkillCurve {
    pub player: String,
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
    /// Whether win rates and ratings were solved for.
    pub(crate) is_exact: bool,
    /// Whether the standings are in the order of the counters won, and not of the ratings.
    pub(crate) is_by_counters: bool,
    /// These two are `None` if no game was played out.
    pub(crate) rolls: Option<Estimate>,
    pub(crate) captures: Option<Estimate>,
    pub(crate) light_net: Option<Estimate>,
    pub(crate) lengths: Histogram,
    pub(crate) skill: Option<SkillCurve>,
    /// What measured the luck that was taken out, and how many times as many games the same
    /// intervals would take without.
    pub(crate) adjustment: Option<(ExpertSpec, f64)>,
    fault_reports: Vec<String>,
    pub(super) faults: Vec<Fault>,
    anchor: Option<&'static str>,
}

impl VariantResults {
    pub(super) fn new(
        variant: Variant,
        entrants: &[Entrant],
        VariantTallies { pairings, skill, faults, expert, .. }: &VariantTallies,
        ranks_by_counters: bool,
    ) -> Self {
        let has_betting = variant.rules().has_betting();
        let scale = Scale::new(pairings, entrants.len());
        let random = entrants.iter().position(|entrant| entrant.label == "random");
        let anchor = random.filter(|&bot| scale.has(bot));
        let elo: Vec<_> = (0..entrants.len()).map(|bot| scale.gap(bot, anchor)).collect();
        let mut order: Vec<usize> = (0..entrants.len()).collect();
        let standings: Vec<_> = (order.iter())
            .map(|&bot| {
                standing(&entrants[bot].label, &sides(pairings, bot), elo[bot], has_betting)
            })
            .collect();
        let is_by_counters = ranks_by_counters && has_betting;
        let merit = |bot: usize| {
            elo[bot].and(if is_by_counters { standings[bot].counters } else { elo[bot] })
        };
        order.sort_by_key(|&bot| {
            (merit(bot).map_or(i64::MAX, |merit| -(merit.value * 1e6) as i64), &entrants[bot].label)
        });
        let samples = |sample: fn(&Tally) -> Sample| {
            pairings.iter().map(|pairing| sample(&pairing.tally)).collect::<Vec<_>>()
        };
        let total = |count: fn(&Seating) -> u64| {
            pairings.iter().map(|pairing| pairing.tally.total(count)).sum()
        };
        // The mean is over every game that was played out, and its margin over the pairs that both
        // were.
        let played_out: u64 = total(Seating::played_out);
        let per_game = |sample: fn(&Tally) -> Sample, count: fn(&Seating) -> u64| {
            let mean = total(count) as f64 / played_out as f64;
            (played_out > 0).then(|| Sample::mean(&samples(sample)).centred_on(mean))
        };
        let has_winner = total(|seating| seating.games) > total(Seating::unfinished);
        let mut lengths = Histogram::default();
        pairings.iter().for_each(|pairing| lengths.merge(&pairing.tally.lengths));
        let mut results = Self {
            standings: order.iter().map(|&bot| standings[bot].clone()).collect(),
            cross: cross_table(pairings, &order),
            pairings: seatings(pairings, entrants),
            games: total(|seating| seating.games),
            unfinished: total(Seating::unfinished),
            light_win: exact_mean(pairings.iter().map(PairingTally::exact_light_win))
                .or_else(|| {
                    adjusted_mean(
                        pairings
                            .iter()
                            .filter(|pairing| pairing.is_known())
                            .map(|pairing| pairing.tally.adjusted(ADJUSTED_LIGHT_WINS, 0)),
                    )
                })
                .unwrap_or_else(|| Sample::rate(&samples(Tally::light_scores))),
            is_exact: pairings.iter().all(|pairing| pairing.exact.is_some()),
            rolls: per_game(Tally::rolls, |seating| seating.rolls),
            captures: per_game(Tally::captures, |seating| seating.captures),
            light_net: has_betting.then(|| Sample::mean(&samples(Tally::light_net))),
            skill: skill.as_ref().filter(|_| has_winner).map(|skill| SkillCurve {
                player: entrants[skill.bot].label.clone(),
                games: skill.points.first().map_or(0, |(_, tally)| tally.games()),
                points: skill
                    .points
                    .iter()
                    .map(|(rate, tally)| (*rate, Sample::rate(&[tally.scores(0)])))
                    .collect(),
            }),
            fault_reports: faults.clone(),
            faults: Vec::new(),
            adjustment: expert.map(|expert| (expert, saving(pairings))),
            anchor: anchor.map(|_| "random"),
            is_by_counters,
            variant,
            order,
            lengths,
        };
        for place in 1..results.order.len() {
            let [upper, lower] = [results.order[place - 1], results.order[place]];
            let gap = match is_by_counters {
                // What one wins the other may lose, so their errors are added in full.
                true => merit(upper).zip(merit(lower)).map(|(upper, lower)| Estimate {
                    value: upper.value - lower.value,
                    low: upper.low - lower.high,
                    high: upper.high - lower.low,
                }),
                false => scale.gap(upper, Some(lower)),
            };
            let gap = gap.filter(|_| results.has_ranking() && !results.loses_to_next(place - 1));
            results.standings[place - 1].above_next = gap.map(|gap| gap.confidence_above_zero());
        }
        results
    }

    pub(crate) fn method(&self) -> Method {
        match self.adjustment {
            _ if self.is_exact => Method::Exact,
            Some(_) => Method::LuckAdjusted,
            None => Method::Sampled,
        }
    }

    /// One place's share of its finished games against another.
    fn share_of_decided(&self, place: usize, other: usize) -> Option<Estimate> {
        let won = self.cross[place][other]?;
        let decided = won.value + self.cross[other][place]?.value;
        (decided > 0.0).then(|| won.scaled(1.0 / decided))
    }

    /// Whether the strategy in this place surely lost its match with the next.
    pub(crate) fn loses_to_next(&self, place: usize) -> bool {
        !self.is_by_counters
            && place + 1 < self.order.len()
            && self.share_of_decided(place, place + 1).is_some_and(|share| share.high < 0.5)
    }

    /// The entrant that is rated highest among those that did not lose to the next.
    pub(crate) fn best(&self) -> usize {
        self.order[(0..self.order.len()).find(|&place| !self.loses_to_next(place)).unwrap_or(0)]
    }

    /// The places of the match that the ratings predict worst, and the first one's predicted share,
    /// if that is surely far off.
    pub fn misfit(&self) -> Option<([usize; 2], f64)> {
        let rated = self.rated().count();
        let pairs: Vec<_> = (0..rated).flat_map(|a| (a + 1..rated).map(move |b| [a, b])).collect();
        // Among many matches, noise alone would put some far from their prediction.
        let deviations = (2.0 * libm::log(pairs.len() as f64 / 0.05)).sqrt();
        let miss = |[a, b]: [usize; 2]| {
            let share = self.share_of_decided(a, b)?;
            let predicted =
                expected_score(self.standings[a].elo.value - self.standings[b].elo.value);
            let miss = (share.value - predicted).abs() - deviations * share.standard_error();
            (miss > LEAST_MISFIT).then_some((miss, ([a, b], predicted)))
        };
        let worst = pairs.into_iter().filter_map(miss).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map(|(_, misfit)| misfit)
    }

    /// The standings that have ratings, which come first.
    pub fn rated(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().take_while(|standing| standing.is_rated)
    }

    /// The strategy whose rating is 0. Without one, ratings count from their mean.
    pub fn anchor(&self) -> Option<&'static str> {
        self.anchor
    }

    /// What went wrong in outside programs, in words.
    pub fn fault_reports(&self) -> &[String] {
        &self.fault_reports
    }

    /// The variant that was played.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Each strategy, the highest rated first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// A cell of the cross-table: one strategy's win rate against another, by their labels, over
    /// both seatings.
    pub fn win_rate(&self, strategy: &str, opponent: &str) -> Option<Estimate> {
        let place =
            |label: &str| self.standings.iter().position(|standing| standing.strategy == label);
        self.cross[place(strategy)?][place(opponent)?]
    }

    /// Why the first few forfeited games were lost, each with any cause that the bot gave. A folder
    /// does not store these, so results that were read from one have none.
    ///
    /// ```
    /// use std::error::Error;
    /// use urlab::{Bot, Choice, Fault, Rng, Strategy, Tournament, Turn, Variant};
    ///
    /// struct Broken;
    ///
    /// impl Bot for Broken {
    ///     fn choose(&mut self, _: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
    ///         Err(Fault::caused_by(std::fmt::Error))
    ///     }
    /// }
    ///
    /// let bots = [Strategy::custom("broken", || Broken), Strategy::load("random")?];
    /// let results = Tournament::new([Variant::load("finkel")?], bots).games(10).run()?;
    /// let fault = &results.variants()[0].faults()[0];
    /// assert!(fault.source().unwrap().is::<std::fmt::Error>());
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The first mover's share of all games.
    pub fn light_win_rate(&self) -> Estimate {
        self.light_win
    }

    /// The mean length of a game, in rolls. Forfeited games are left out, and it is 0 if there are
    /// no others.
    pub fn rolls_mean(&self) -> Estimate {
        self.rolls.unwrap_or(Estimate::student(0.0, 0.0, 0.0))
    }

    /// Whether any game had a winner, or the win rates were solved for.
    pub(crate) fn has_ranking(&self) -> bool {
        self.games > self.unfinished || self.is_exact
    }

    /// The win rate of one strategy against another, as light and as dark.
    pub fn win_rates_by_seat(&self, own: &str, other: &str) -> Option<[Estimate; 2]> {
        let find = |light: &str, dark: &str| {
            self.pairings.iter().find(|row| row.light == light && row.dark == dark)
        };
        let rate = |row: &Pairing, seat: usize| match row.exact {
            Some(light) => Estimate::exact([light, 1.0 - light][seat]),
            None => Sample::proportion(row.seating.wins[seat], row.seating.games),
        };
        Some([rate(find(own, other)?, 0), rate(find(other, own)?, 1)])
    }
}

fn exact_mean(values: impl ExactSizeIterator<Item = Option<f64>>) -> Option<Estimate> {
    let count = values.len() as f64;
    Some(Estimate::exact(values.sum::<Option<f64>>()? / count))
}

fn adjusted_mean(scores: impl Iterator<Item = Option<[(f64, f64); 2]>>) -> Option<Estimate> {
    let samples: Vec<Sample> =
        scores.map(|scores| scores.map(Sample::of)).collect::<Option<_>>()?;
    (!samples.is_empty()).then(|| Sample::mean(&samples).mapped(|rate| rate.clamp(0.0, 1.0)))
}

/// The best figure that the run has: exact, luck-adjusted, or plain.
fn win_rate(sides: &[(&PairingTally, usize)]) -> Estimate {
    if sides.is_empty() {
        return Estimate { value: 0.0, low: 0.0, high: 1.0 };
    }
    exact_mean(sides.iter().map(|&(pairing, side)| pairing.exact_score(side)))
        .or_else(|| {
            adjusted_mean(
                sides.iter().map(|&(pairing, side)| pairing.tally.adjusted(ADJUSTED_WINS, side)),
            )
        })
        .unwrap_or_else(|| {
            Sample::rate(
                &sides
                    .iter()
                    .map(|&(pairing, side)| pairing.tally.scores(side))
                    .collect::<Vec<_>>(),
            )
        })
}

/// The variance of plain scores over that of adjusted ones.
fn saving(pairings: &[PairingTally]) -> f64 {
    let plain: f64 = pairings.iter().map(|pairing| pairing.tally.scores(0).scatter()).sum();
    let adjusted = pairings.iter().filter_map(|pairing| pairing.tally.adjusted(ADJUSTED_WINS, 0));
    plain / adjusted.map(|scores| Sample::of(scores).scatter()).sum::<f64>().max(1e-9)
}

/// Each pairing that a bot is in, with whether it is the first bot there (0) or the second (1).
fn sides(pairings: &[PairingTally], bot: usize) -> Vec<(&PairingTally, usize)> {
    let both = pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]);
    both.filter(|&(pairing, side)| pairing.bots[side] == bot && pairing.is_known()).collect()
}

fn standing(
    label: &str,
    sides: &[(&PairingTally, usize)],
    elo: Option<Estimate>,
    has_betting: bool,
) -> Standing {
    let total = |count: fn(&Seating, usize) -> u64| -> u64 {
        sides
            .iter()
            .map(|&(PairingTally { tally, .. }, side)| {
                count(&tally.seatings[0], side) + count(&tally.seatings[1], 1 - side)
            })
            .sum()
    };
    let samples = |sample: fn(&Tally, usize) -> Sample| {
        sides.iter().map(|&(pairing, side)| sample(&pairing.tally, side)).collect::<Vec<_>>()
    };
    Standing {
        strategy: label.into(),
        games: total(|seating, _| seating.games),
        wins: total(|seating, seat| seating.wins[seat]),
        unfinished: total(|seating, _| seating.unfinished()),
        faults: total(|seating, seat| seating.faults[seat]),
        win_rate: win_rate(sides),
        elo: elo.unwrap_or(Estimate::student(0.0, 0.0, 0.0)),
        is_rated: elo.is_some(),
        above_next: None,
        counters: (has_betting && !sides.is_empty()).then(|| Sample::mean(&samples(Tally::net))),
    }
}

fn cross_table(pairings: &[PairingTally], order: &[usize]) -> Vec<Vec<Option<Estimate>>> {
    let mut rates = vec![vec![None; order.len()]; order.len()];
    for pairing in pairings.iter().filter(|pairing| pairing.tally.seatings[1].games > 0) {
        for side in 0..2 {
            let rate = win_rate(&[(pairing, side)]);
            rates[pairing.bots[side]][pairing.bots[1 - side]] = Some(rate);
        }
    }
    order.iter().map(|&row| order.iter().map(|&column| rates[row][column]).collect()).collect()
}

/// Ordered by light's place of entry, then dark's.
fn seatings(pairings: &[PairingTally], entrants: &[Entrant]) -> Vec<Pairing> {
    let mut rows: Vec<(&PairingTally, usize)> =
        pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]).collect();
    rows.retain(|&(pairing, light)| pairing.tally.seatings[light].games > 0);
    rows.sort_by_key(|&(pairing, light)| (pairing.bots[light], pairing.bots[1 - light]));
    let row = |(pairing, light): (&PairingTally, usize)| Pairing {
        light: entrants[pairing.bots[light]].label.clone(),
        dark: entrants[pairing.bots[1 - light]].label.clone(),
        seating: pairing.tally.seatings[light],
        exact: pairing.exact.map(|chances| chances[light]),
    };
    rows.into_iter().map(row).collect()
}
