//! The rules' masks and the bots' words, in the form that lanes use.

use std::collections::BTreeMap;

use crate::game::{BySeat, Exit, House, Place, Rules, Seat, Track, mask};
use crate::rng::{Odds, REJECTED};
use crate::strategy::{Player, Trait, Word};

/// Masks are 32-bit and signed, so that shifting right fills with the steps beyond home.
const MAX_HOME: u8 = 29;

pub struct Plan<'a> {
    pub(super) rules: &'a Rules,
    /// Whether there are named pieces, betting or a gamble.
    pub(super) has_extras: bool,
    pub(super) seats: BySeat<SeatPlan>,
}

pub struct SeatPlan {
    pub pieces: i32,
    pub board: i32,
    pub safe: i32,
    pub extra_roll: i32,
    /// The steps past home, if a piece may not reach them.
    pub too_far: i32,
    pub rosettes: i32,
    /// All ones if a capture gives an extra roll.
    pub rewarded_victims: i32,
    pub named: Vec<Named>,
    pub most_choices: i32,
    /// From this seat's steps to its other steps on the same squares.
    pub twins: Spread,
    /// From this seat's steps to the opponent's steps on the same squares.
    pub cross: Spread,
    pub filters: Vec<Filter>,
    pub blunder: Odds,
    /// Whether the bot ever needs a random number.
    pub draws: bool,
}

pub struct Named {
    pub roll: i32,
    pub launches: i32,
}

/// A map between steps, as the bits that move by each distance.
pub struct Spread {
    pub is_still: bool,
    pub still: i32,
    pub up: Vec<(i32, u32)>,
    pub down: Vec<(i32, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    /// Moves that leave one of these steps, and with `gambling` all ones, the gamble.
    From {
        steps: i32,
        gambling: i32,
    },
    /// Moves that end on one of `steps` or on an enemy in `enemies`, or with `flip` all ones, the other choices.
    To {
        steps: i32,
        enemies: i32,
        flip: i32,
    },
    Front,
    Back,
}

impl<'a> Plan<'a> {
    /// `None` where the rules or the bots need the game loop.
    pub fn new(rules: &'a Rules, players: BySeat<&Player>) -> Option<Self> {
        let setup = &rules.setup;
        if setup.house != House::default()
            || setup.exit == Exit::Bounce
            || rules.tracks.0.iter().any(|track| track.home > MAX_HOME)
        {
            return None;
        }
        let [light, dark] = Seat::BOTH.map(|seat| SeatPlan::new(rules, &rules.tracks[seat], players[seat]));
        let has_extras = rules.has_named() || setup.gamble.is_some() || setup.betting.is_some();
        Some(Self { rules, has_extras, seats: BySeat([light?, dark?]) })
    }
}

impl SeatPlan {
    fn new(rules: &Rules, track: &Track, player: &Player) -> Option<Self> {
        let mut filters = Vec::new();
        for &word in player.priority()?.words() {
            match word {
                Word::Is(wanted) => filters.extend(filter(rules, track, wanted, 0)),
                Word::Not(unwanted) => filters.extend(filter(rules, track, unwanted, !0)),
                Word::Front => filters.push(Filter::Front),
                Word::Back => filters.push(Filter::Back),
                Word::Counters if rules.setup.betting.is_none() => {
                    filters.push(Filter::From { steps: !0, gambling: 0 })
                }
                Word::Counters | Word::LeastRisk => return None,
            }
        }
        let blunder = Odds::new(player.blunder);
        let named = rules.setup.named.iter().take(track.pieces.into());
        let named = named.map(|piece| Named {
            roll: piece.enter_roll.into(),
            launches: track.launches[usize::from(piece.enter_roll)] as i32,
        });
        let most_launches = track.launches.iter().map(|steps| steps.count_ones()).max().unwrap_or(0).max(1);
        let most_choices = u32::from(track.pieces) - 1 + most_launches + u32::from(rules.gambles != 0);
        let is_decisive =
            !rules.has_named() && filters.iter().any(|filter| matches!(filter, Filter::Front | Filter::Back));
        (most_choices < REJECTED.len() as u32).then(|| Self {
            named: named.collect(),
            most_choices: most_choices as i32,
            rosettes: track.rosettes as i32,
            pieces: track.pieces.into(),
            board: track.board as i32,
            safe: track.safe as i32,
            extra_roll: track.extra_roll as i32,
            too_far: if rules.setup.exit == Exit::Exact { !mask::below(track.home + 1) as i32 } else { 0 },
            rewarded_victims: -i32::from(rules.setup.capture_extra_roll),
            twins: Spread::new(track, |place| place.same),
            cross: Spread::new(track, |place| place.cross),
            draws: !blunder.is_zero() || !is_decisive,
            filters,
            blunder,
        })
    }
}

/// `None` for passing, which is a house rule.
fn filter(rules: &Rules, track: &Track, wanted: Trait, flip: i32) -> Option<Filter> {
    let to =
        |steps: u64, on_enemies: bool| Some(Filter::To { steps: steps as i32, enemies: -i32::from(on_enemies), flip });
    match wanted {
        Trait::Capture => to(0, true),
        Trait::Rosette => to(track.rosettes, false),
        Trait::ExtraRoll => to(track.extra_roll, rules.setup.capture_extra_roll),
        Trait::Exit => to(!mask::below(track.home), false),
        Trait::Safe => to(track.sheltered(), false),
        Trait::Enter => Some(Filter::From { steps: 1 ^ flip, gambling: flip }),
        Trait::LeaveSafe => Some(Filter::From { steps: (track.safe & track.contested) as i32 ^ flip, gambling: flip }),
        Trait::Gamble => Some(Filter::From { steps: flip, gambling: !flip }),
        Trait::Pass => None,
    }
}

impl Spread {
    fn new(track: &Track, targets: fn(&Place) -> u64) -> Self {
        let mut by_distance = BTreeMap::<i32, i32>::new();
        for from in 1..track.home {
            for to in mask::steps(targets(track.place(from))) {
                *by_distance.entry(i32::from(to) - i32::from(from)).or_default() |= 1 << from;
            }
        }
        let term = |(distance, &steps): (&i32, &i32)| (steps, distance.unsigned_abs());
        Self {
            is_still: by_distance.keys().all(|&distance| distance == 0),
            still: by_distance.get(&0).copied().unwrap_or(0),
            up: by_distance.range(1..).map(term).collect(),
            down: by_distance.range(..0).map(term).collect(),
        }
    }
}
