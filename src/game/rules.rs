//! A variant compiled into tables.

use super::mask::{self, bit};
use super::{Backward, BySeat, Cup, Exit, Flaw, MAX_NAMED, Position, ROLLS, Roll, Seat, Setup, Side, Track};
use crate::error::{Error, Result};
use crate::rng::Odds;
use crate::text::listed;

/// The rules of one variant, checked and ready to play. Get them from a [`Variant`](crate::Variant).
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) setup: Setup,
    pub(crate) tracks: BySeat<Track>,
    pub(crate) cup: Cup,
    pub(crate) gamble_odds: Odds,
    /// Whether moves need the general code: they are irregular, or pieces stack.
    pub(crate) has_house: bool,
    /// Whether any move is not a plain shift forward, or needs more than its last square checked.
    pub(super) irregular: bool,
    pub(super) stacking: bool,
    /// Whether two pieces that differ can share a step, so that a step does not tell which one moves.
    pub(super) by_piece: bool,
    /// The rolls that may be gambled.
    pub(crate) gambles: u64,
    pub(crate) repeat_rolls: u64,
    /// By piece, what it takes on landing on a rosette and pays on passing one.
    pub(crate) stakes: [(u16, u16); MAX_NAMED],
    pub(crate) becomes: [u8; ROLLS],
    rolls: Vec<(Roll, f64)>,
}

impl Rules {
    pub(crate) fn new(setup: Setup) -> Result<Self, Flaw> {
        let (house, gamble) = (&setup.house, setup.gamble.as_ref());
        let stake = |piece: usize| {
            let usual = setup.betting.map_or((0, 0), |betting| (betting.land, betting.skip));
            setup.named.get(piece).and_then(|piece| piece.stake).map_or(usual, |stake| (stake, stake))
        };
        let total = f64::from(setup.dice.total());
        let irregular = setup.exit == Exit::Bounce
            || house.backward != Backward::Never
            || house.pass
            || house.no_overtaking
            || house.slide;
        let rules = Self {
            tracks: BySeat::from_fn(|seat| Track::new(&setup, seat)),
            cup: Cup::new(&setup.dice),
            gamble_odds: Odds::new(gamble.map_or(0.0, |gamble| gamble.chance)),
            has_house: irregular || !house.stack.is_empty(),
            irregular,
            stacking: !house.stack.is_empty(),
            by_piece: !house.stack.is_empty() && !setup.named.is_empty(),
            gambles: gamble.map_or(0, |gamble| mask::of(gamble.becomes.keys().copied())),
            repeat_rolls: mask::of(house.repeat_rolls.iter().copied()),
            stakes: std::array::from_fn(stake),
            becomes: std::array::from_fn(|roll| {
                gamble.and_then(|gamble| gamble.becomes.get(&(roll as u8))).map_or(0, |&to| to)
            }),
            rolls: setup.dice.weights().map(|(roll, weight)| (Roll::thrown(roll), f64::from(weight) / total)).collect(),
            setup,
        };
        rules.check_viable()?;
        Ok(rules)
    }

    /// The position before the first roll.
    pub fn start(&self) -> Position {
        let (purse, ante) = self.setup.betting.map_or((0, 0), |betting| (betting.purse, betting.ante));
        Position {
            sides: BySeat::from_fn(|seat| Side { waiting: self.tracks[seat].pieces, ..Side::default() }),
            purses: BySeat([purse - ante; 2]),
            pot: 2 * ante,
            mover: Seat::Light,
            over: false,
        }
    }

    /// Each throw of the main dice with its probability.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (Roll, f64)> + Clone {
        self.rolls.iter().copied()
    }

    /// The probability of a throw of the main dice.
    pub(crate) fn chance(&self, roll: Roll) -> f64 {
        self.rolls().find(|&(other, _)| other == roll).map_or(0.0, |(_, chance)| chance)
    }

    /// What gambling a roll can give, with probabilities: the converted roll, or a roll of 0.
    #[inline]
    pub fn gamble_rolls(&self, roll: Roll) -> impl Iterator<Item = (Roll, f64)> + use<> {
        let chance = self.setup.gamble.as_ref().map_or(0.0, |gamble| gamble.chance);
        [(self.gambled(roll, true), chance), (self.gambled(roll, false), 1.0 - chance)]
            .into_iter()
            .filter(|&(_, chance)| chance > 0.0)
    }

    #[inline(always)]
    pub(crate) fn gambled(&self, roll: Roll, yes: bool) -> Roll {
        Roll::converted(std::hint::select_unpredictable(yes, self.becomes[usize::from(roll.value())], 0))
    }

    /// The roll of this value: the main dice's if they can throw it, and otherwise the gamble's.
    ///
    /// # Errors
    /// If neither can give it.
    pub fn roll(&self, value: u8) -> Result<Roll> {
        let playable = self.setup.playable_rolls();
        if self.setup.dice.can_throw(value) {
            Ok(Roll::thrown(value))
        } else if playable.contains(&value) {
            Ok(Roll::converted(value))
        } else {
            Err(Error::input(format!("these rules have no roll of {value}: the rolls are {}", listed(playable, "and"))))
        }
    }

    /// The step at which a side's pieces are home: one more than the length of its route.
    pub fn home_step(&self, seat: Seat) -> u8 {
        self.tracks[seat].home
    }

    /// The step of each of a side's pieces: ascending for identical pieces, in the file's order for named ones.
    pub fn steps(&self, position: &Position, seat: Seat) -> Vec<u8> {
        let (side, track) = (&position.sides[seat], &self.tracks[seat]);
        if self.has_named() {
            return side.named[..track.pieces.into()].to_vec();
        }
        let waiting = std::iter::repeat_n(0, side.waiting.into());
        waiting.chain(side.on_board()).chain(std::iter::repeat_n(track.home, side.home.into())).collect()
    }

    /// Counters that a side has won so far, counting its ante as spent; 0 without betting.
    pub fn net_counters(&self, position: &Position, seat: Seat) -> i32 {
        i32::from(position.purses[seat]) - self.setup.betting.map_or(0, |betting| betting.purse.into())
    }

    /// Whether both seats play the same game.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.tracks[Seat::Light] == self.tracks[Seat::Dark]
    }

    /// All the counters in the game.
    pub(crate) fn counters(&self) -> u16 {
        self.setup.betting.map_or(0, |betting| 2 * betting.purse)
    }

    #[inline(always)]
    pub(crate) fn has_named(&self) -> bool {
        !self.setup.named.is_empty()
    }

    /// A side with its pieces at these steps and no enemy in sight.
    pub(crate) fn side(&self, seat: Seat, steps: &[u8]) -> Side {
        let (track, mut side) = (&self.tracks[seat], Side::default());
        for &step in steps {
            match step {
                0 => side.waiting += 1,
                _ if step == track.home => side.home += 1,
                _ => side.put(step),
            }
            side.own |= track.place(step).same;
        }
        if self.has_named() {
            side.named[..steps.len()].copy_from_slice(steps);
        }
        side
    }

    /// The opponent's steps whose square holds one of this side's pieces.
    #[inline]
    pub(crate) fn shadow(&self, seat: Seat, at: u64) -> u64 {
        mask::steps(at).fold(0, |shadow, step| shadow | self.tracks[seat].place(step).cross)
    }

    /// Two sides face to face, with the counters of the start.
    pub(crate) fn arrange(&self, mut sides: BySeat<Side>, mover: Seat) -> Position {
        for seat in Seat::BOTH {
            sides[seat.other()].foe = self.shadow(seat, sides[seat].at);
        }
        Position { sides, mover, ..self.start() }
    }

    /// Whether the cached masks agree with where the pieces are.
    pub(super) fn is_consistent(&self, position: &Position) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let (side, track) = (&position.sides[seat], &self.tracks[seat]);
            side.own == mask::steps(side.at).fold(0, |own, step| own | track.place(step).same | bit(step))
                && position.sides[seat.other()].foe == self.shadow(seat, side.at)
        })
    }
}
