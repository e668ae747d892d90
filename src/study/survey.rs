//! The games that a study plays on one variant.

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::analysis::Lens;
use crate::cache::Cache;
use crate::error::Result;
use crate::game::Objective;
use crate::progress::Progress;
use crate::rng::Key;
use crate::stats::{Estimate, Sample, elo_of};
use crate::strategy::{Judge, Player, Yardstick};
use crate::tournament::{BLUNDER_RATES, Duel, Fixture, Journal, Tally, play_all};
use crate::variant::Variant;

/// The ledger's players: the yardstick at these blunder rates.
pub const LEVELS: [(&str, f64); 3] = [("novice", 1.0), ("casual", 0.2), ("expert", 0.0)];
/// The journal's note of why a variant has no survey.
const UNSOLVABLE: &str = "unsolvable";
const LEDGER_PAIRINGS: [[usize; 2]; 6] = [[0, 0], [1, 0], [1, 1], [2, 0], [2, 1], [2, 2]];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    /// Light's chance, where it is solved.
    pub solved: Option<f64>,
    /// The yardstick against itself, watched in detail.
    pub self_play: Tally,
    /// The yardstick against its blundering self, by blunder rate.
    pub curve: Vec<(f64, Tally)>,
    /// Each blunder rate against the next.
    pub gaps: Vec<Tally>,
    /// By the two players' places in [`LEVELS`].
    pub ledger: Vec<([usize; 2], Tally)>,
    /// With betting, a bot that plays for counters against the yardstick.
    pub for_counters: Option<Tally>,
}

/// One of a survey's duels, before it has players.
struct Bout {
    name: &'static str,
    rates: [f64; 2],
    games: u64,
}

/// In the order of a survey's fields.
fn bouts(plan: &Plan, variant: &Variant) -> Vec<Bout> {
    let (bout, few) =
        (|name, rates| Bout { name, rates, games: plan.games }, (plan.games / 8).max(4).next_multiple_of(2));
    let mut bouts = vec![bout("self", [0.0; 2])];
    bouts.extend(BLUNDER_RATES.map(|rate| bout("curve", [0.0, rate])));
    bouts.extend(BLUNDER_RATES.array_windows().map(|&rates| bout("gap", rates)));
    bouts.extend(
        LEDGER_PAIRINGS.map(|pairing| Bout { games: few, ..bout("ledger", pairing.map(|level| LEVELS[level].1)) }),
    );
    bouts.extend((variant.rules().counters() > 0).then(|| bout("counters", [0.0; 2])));
    bouts
}

/// Names a survey's entries in a journal by all that decides them but the number of games.
fn namer(plan: &Plan, variant: &Variant) -> impl Fn(&str, [f64; 2]) -> String + use<> {
    let Plan { yardstick: Yardstick { perfect, budget, effort }, max_rolls, seed, .. } = plan;
    let key =
        format!("{perfect} {} {effort} {max_rolls} {seed}\n{}", budget.unwrap_or(0), variant.rules().setup.key(true));
    let hash = xxhash_rust::xxh3::xxh3_64(key.as_bytes());
    move |name, [first, second]| format!("{hash:016x}/{name}/{first}/{second}")
}

impl Survey {
    /// `None` unless the journal has all its games.
    pub fn read(plan: &Plan, variant: &Variant, journal: &Journal) -> Option<Self> {
        let name = namer(plan, variant);
        let tally = |bout: Bout| {
            Some(journal.tally(&name(bout.name, bout.rates)))
                .filter(|tally| tally.total(|seating| seating.games) == bout.games)
        };
        let mut tallies = bouts(plan, variant).into_iter().map(tally).collect::<Option<Vec<_>>>()?.into_iter();
        Some(Self {
            solved: journal.noted(&name("solved", [0.0; 2]))?,
            self_play: tallies.next()?,
            curve: BLUNDER_RATES.into_iter().zip(&mut tallies).collect(),
            gaps: tallies.by_ref().take(BLUNDER_RATES.len() - 1).collect(),
            ledger: LEDGER_PAIRINGS.into_iter().zip(&mut tallies).collect(),
            for_counters: tallies.next(),
        })
    }

    /// The label of each variant that was found to have no perfect play, with the reason.
    pub fn unsolvable(plan: &Plan, variants: &[Variant], journal: &Journal) -> Vec<(String, String)> {
        let reason = |variant: &Variant| journal.noted(&namer(plan, variant)(UNSOLVABLE, [0.0; 2]));
        variants.iter().filter_map(|variant| Some((variant.label().into(), reason(variant)?))).collect()
    }

    /// Plays what the journal lacks. A variant that has no perfect play is noted there instead.
    pub fn play(
        plan: &Plan,
        variant: &Variant,
        journal: &Journal,
        cache: &Cache,
        stage: &str,
        progress: &dyn Progress,
    ) -> Result<()> {
        if Self::read(plan, variant, journal).is_some() {
            return Ok(());
        }
        let rules = variant.rules();
        let name = namer(plan, variant);
        let judge = match plan.yardstick.judge(variant, cache, progress) {
            Err(error) if error.is_unsolvable() => {
                return journal.note(&name(UNSOLVABLE, [0.0; 2]), &error.to_string());
            }
            judge => judge?,
        };
        let for_counters =
            (rules.counters() > 0).then(|| plan.yardstick.learn(variant, Objective::Counters, cache, progress));
        let (for_counters, yardstick) = (for_counters.transpose()?, Player::from(judge.clone()));
        journal.note(
            &name("solved", [0.0; 2]),
            &if let Judge::Table(solution) = &judge { Some(solution.start_value()) } else { None },
        )?;
        let fixture = |Bout { name: kind, rates, games }: Bout| {
            let (mut players, detailed) = (rates.map(|rate| yardstick.blundering(rate)), kind == "self");
            if let Some(judge) = for_counters.clone().filter(|_| kind == "counters") {
                players[0] = judge.into();
            }
            let lens = Lens { judge: judge.clone(), detailed, for_counters: for_counters.clone().filter(|_| detailed) };
            let duel = Duel {
                rules,
                players,
                // Dice do not depend on the variant, so that equal rules give equal figures.
                key: Key::new(plan.seed, &["study", kind, &format!("{rates:?}")]),
                paired: rates[0] != rates[1] || kind == "curve" || kind == "counters",
                games,
                max_rolls: plan.max_rolls,
                lens: (detailed || kind == "ledger").then_some(lens),
                first_game: None,
            };
            Fixture { name: name(kind, rates), duel, keeps_rows: false }
        };
        play_all(&bouts(plan, variant).into_iter().map(fixture).collect::<Vec<_>>(), None, journal, stage, progress)
    }

    /// The yardstick's win rate by its opponent's blunder rate.
    pub fn skill_curve(&self) -> Vec<(f64, Estimate)> {
        self.curve.iter().map(|(rate, tally)| (*rate, Sample::rate(&[tally.scores(0)]))).collect()
    }

    /// The sum of the gaps between neighbouring blunder rates. One gap from 0 to 1 would be too near 100% to measure.
    pub fn skill_elo(&self) -> Estimate {
        let gaps = self.gaps.iter().map(|tally| {
            let margin = 0.5 / (tally.total(|seating| seating.games) + 1) as f64;
            Sample::rate(&[tally.points(0)]).mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
        });
        Estimate::sum(gaps)
    }

    /// The expert against the casual player, the pairing that single figures of luck are given for.
    pub fn reference(&self) -> Option<(&Tally, &Tally)> {
        let curve = self.curve.iter().find(|(rate, _)| *rate == LEVELS[1].1)?;
        Some((&curve.1, &self.ledger.iter().find(|(pairing, _)| *pairing == [2, 1])?.1))
    }

    pub fn games(&self) -> impl Iterator<Item = &Tally> {
        let lists = self
            .curve
            .iter()
            .map(|(_, tally)| tally)
            .chain(&self.gaps)
            .chain(self.ledger.iter().map(|(_, tally)| tally));
        lists.chain([&self.self_play]).chain(&self.for_counters)
    }
}
