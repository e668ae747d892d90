//! A variant compiled into tables, and what others may ask of it.

use super::{
    Board, BySeat, Cup, Demand, Dice, Flaw, MAX_NAMED, Position, ROLLS, Roll, RollSet, Rolls,
    Route, Seat, Setup, Side, Step, StepSet, Track,
};
use crate::error::{Error, Result};
use crate::rng::Odds;
use crate::text::listed;

/// The rules of one variant, checked and ready to play. Get them from a
/// [`Variant`](crate::Variant).
///
/// ```
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let rules = variant.rules();
/// let start = rules.start();
/// let turn = rules.turn(&start, rules.roll(3)?).expect("the game goes on");
/// let next = turn.after(turn.choices().first()).expect("it is no gamble");
/// assert_eq!(rules.notation(&next), "0,3/0,0/D");
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) setup: Setup,
    pub(super) tracks: BySeat<Track>,
    cup: Cup,
    gamble_odds: Odds,
    /// Whether moves need the general code, because they are irregular or pieces stack.
    pub(super) is_general: bool,
    pub(super) has_irregular_moves: bool,
    pub(super) has_stacks: bool,
    /// Whether named pieces can share a step, so that a step does not tell which one moves.
    pub(super) chooses_by_name: bool,
    /// The rolls that may be gambled.
    pub(super) gambles: RollSet,
    pub(super) repeat_rolls: RollSet,
    /// By named piece. Identical pieces use the first.
    pub(super) stakes: [Stake; MAX_NAMED],
    /// By roll, what the gamble's yes makes of it.
    pub(super) becomes: [u8; ROLLS],
    rolls: Vec<(Roll, f64)>,
}

/// The counters that a piece takes for landing on a rosette, and pays for passing one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stake {
    pub land: u16,
    pub skip: u16,
}

impl Rules {
    pub(crate) fn new(setup: Setup) -> Result<Self, Flaw> {
        let gamble = setup.gamble.clone().unwrap_or_default();
        let betting = setup.betting.unwrap_or_default();
        let stake = |piece: usize| {
            let own = setup.piece.get(piece).and_then(|piece| piece.stake);
            Stake { land: own.unwrap_or(betting.land), skip: own.unwrap_or(betting.skip) }
        };
        let total = f64::from(setup.dice.total());
        let has_irregular_moves = setup.demands(Demand::IrregularMoves);
        let has_stacks = !setup.stack.is_empty();
        let rules = Self {
            tracks: BySeat::from_fn(|seat| Track::new(&setup, seat)),
            cup: Cup::new(&setup.dice),
            gamble_odds: Odds::new(gamble.chance),
            is_general: has_irregular_moves || has_stacks,
            has_irregular_moves,
            has_stacks,
            chooses_by_name: has_stacks && !setup.piece.is_empty(),
            gambles: RollSet::of(gamble.becomes.keys()),
            repeat_rolls: RollSet::of(&setup.repeat_rolls),
            stakes: std::array::from_fn(stake),
            becomes: std::array::from_fn(|roll| {
                gamble.becomes.get(&(roll as u8)).copied().unwrap_or(0)
            }),
            rolls: setup
                .dice
                .weights()
                .map(|(roll, weight)| (Roll::thrown(roll), f64::from(weight) / total))
                .collect(),
            setup,
        };
        rules.check_viable()?;
        Ok(rules)
    }

    /// The position before the first roll.
    pub fn start(&self) -> Position {
        let betting = self.setup.betting.unwrap_or_default();
        Position {
            sides: BySeat::from_fn(|seat| Side::all_waiting(self.tracks[seat].pieces)),
            purses: BySeat([betting.purse - betting.ante; 2]),
            pot: 2 * betting.ante,
            mover: Seat::Light,
            over: false,
        }
    }

    /// Each throw of the main dice with its probability.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (Roll, f64)> + Clone {
        self.rolls.iter().copied()
    }

    /// What gambling a roll can give, with probabilities: the converted roll, or a roll of 0.
    #[inline]
    pub fn gamble_rolls(&self, roll: Roll) -> impl Iterator<Item = (Roll, f64)> + use<> {
        let chance = self.gamble_chance().unwrap_or(0.0);
        let outcomes =
            [(self.gambled(roll, true), chance), (self.gambled(roll, false), 1.0 - chance)];
        outcomes.into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    /// The roll of this value: the main dice's if they can throw it, and otherwise the gamble's.
    ///
    /// # Errors
    /// If neither can give it.
    pub fn roll(&self, value: u8) -> Result<Roll> {
        let playable = self.playable_rolls();
        if self.setup.dice.can_throw(value) {
            Ok(Roll::thrown(value))
        } else if playable.contains(&value) {
            Ok(Roll::converted(value))
        } else {
            let rolls = listed(playable, "and");
            Err(Error::input(format!("these rules have no roll of {value}: the rolls are {rolls}")))
        }
    }

    /// The step at which a side's pieces are home: one more than the length of its route.
    pub fn home_step(&self, seat: Seat) -> u8 {
        self.tracks[seat].home.get()
    }

    /// The step of each of a side's pieces: ascending for identical pieces, and in the file's order
    /// for named ones.
    pub fn steps(&self, position: &Position, seat: Seat) -> Vec<u8> {
        let side = &position.sides[seat];
        let track = &self.tracks[seat];
        if self.has_named() {
            return side.named[..track.pieces.into()].to_vec();
        }
        let waiting = std::iter::repeat_n(Step::WAITING, side.waiting.into());
        let home = std::iter::repeat_n(track.home, side.home.into());
        waiting.chain(side.on_board()).chain(home).map(Step::get).collect()
    }

    /// Counters that a side has won so far, counting its ante as spent; 0 without betting.
    pub fn net_counters(&self, position: &Position, seat: Seat) -> i32 {
        i32::from(position.purses[seat]) - i32::from(self.counters() / 2)
    }
}

/// Facts about the rules, for the rest of the crate.
impl Rules {
    /// The rules as plain data. Only `variant`, which reads and writes them, needs this.
    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn demands(&self, demand: Demand) -> bool {
        self.setup.demands(demand)
    }

    /// The keys in force that let both sides put off bearing off, in words.
    pub(crate) fn stalling_rules(&self) -> Option<String> {
        let keys = self.setup.keys_demanding(Demand::MayStall);
        (!keys.is_empty()).then(|| listed(keys.iter().map(|key| format!("`{key}`")), "or"))
    }

    pub(crate) fn board(&self) -> &Board {
        &self.setup.board
    }

    pub(crate) fn route(&self, seat: Seat) -> &Route {
        self.setup.route_of(seat)
    }

    #[inline(always)]
    pub(crate) fn track(&self, seat: Seat) -> &Track {
        &self.tracks[seat]
    }

    pub(crate) fn dice(&self) -> &Dice {
        &self.setup.dice
    }

    #[inline(always)]
    pub(crate) fn cup(&self) -> &Cup {
        &self.cup
    }

    /// The probability of a throw of the main dice.
    pub(crate) fn chance(&self, roll: Roll) -> f64 {
        self.rolls().find(|&(other, _)| other == roll).map_or(0.0, |(_, chance)| chance)
    }

    /// Every value that a side may have to play.
    pub(crate) fn playable_rolls(&self) -> Rolls {
        self.setup.playable_rolls()
    }

    /// The gamble die's chance of a yes, if there is such a die.
    #[inline(always)]
    pub(crate) fn gamble_chance(&self) -> Option<f64> {
        self.setup.gamble.as_ref().map(|gamble| gamble.chance)
    }

    #[inline(always)]
    pub(crate) fn gamble_odds(&self) -> Odds {
        self.gamble_odds
    }

    /// The roll to play once the gamble die has said yes or no.
    #[inline(always)]
    pub(crate) fn gambled(&self, roll: Roll, yes: bool) -> Roll {
        Roll::converted(std::hint::select_unpredictable(yes, self.becomes[roll.index()], 0))
    }

    /// Whether both seats play the same game.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.tracks[Seat::Light] == self.tracks[Seat::Dark]
    }

    #[inline(always)]
    pub(crate) fn is_general(&self) -> bool {
        self.is_general
    }

    pub(crate) fn has_betting(&self) -> bool {
        self.setup.betting.is_some()
    }

    /// All the counters in the game.
    #[inline]
    pub(crate) fn counters(&self) -> u16 {
        self.setup.betting.map_or(0, |betting| 2 * betting.purse)
    }

    /// The most counters that one payment can move, the pot aside.
    pub(crate) fn largest_stake(&self) -> u16 {
        self.stakes.iter().map(|stake| stake.land.max(stake.skip)).max().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn has_named(&self) -> bool {
        !self.setup.piece.is_empty()
    }

    /// The pieces' names in the file's order. Empty where they are identical.
    pub(crate) fn piece_names(&self) -> Vec<&str> {
        self.setup.piece.iter().map(|piece| piece.name.as_str()).collect()
    }

    /// The same rules with at most this many pieces a side, if that is still a game.
    pub(crate) fn with_pieces_at_most(&self, most: u8) -> Option<Self> {
        let mut setup = self.setup.clone();
        setup.pieces = setup.pieces.min(most);
        setup.dark_pieces = setup.dark_pieces.map(|pieces| pieces.min(most));
        Self::new(setup).ok()
    }
}

/// Making positions from their parts.
impl Rules {
    /// A side with its pieces at these steps and no enemy in sight.
    pub(crate) fn side(&self, seat: Seat, steps: &[u8]) -> Side {
        let track = &self.tracks[seat];
        let mut side = Side::default();
        for step in steps.iter().copied().map(Step::new) {
            match step {
                Step::WAITING => side.waiting += 1,
                _ if step == track.home => side.home += 1,
                _ => side.put(step),
            }
            side.friends |= track.same_square(step);
        }
        if self.has_named() {
            side.named[..steps.len()].copy_from_slice(steps);
        }
        side
    }

    /// The opponent's steps on the squares of these steps of a seat.
    #[inline]
    pub(crate) fn seen_by_opponent(&self, seat: Seat, steps: StepSet) -> StepSet {
        steps.iter().map(|step| self.tracks[seat].place(step).enemy_steps).collect()
    }

    /// The same position, with one side's pieces at these steps instead.
    pub(crate) fn with_steps(&self, position: &Position, seat: Seat, steps: &[u8]) -> Position {
        let mut sides = position.sides;
        sides[seat] = self.side(seat, steps);
        Position { sides: self.arrange(sides, position.mover).sides, ..*position }
    }

    /// Two sides face to face, with the counters of the start.
    pub(super) fn arrange(&self, mut sides: BySeat<Side>, mover: Seat) -> Position {
        for seat in Seat::BOTH {
            sides[seat.other()].enemies = self.seen_by_opponent(seat, sides[seat].occupied);
        }
        Position { sides, mover, ..self.start() }
    }

    /// Whether the sets that are kept for speed agree with where the pieces are.
    pub(super) fn is_consistent(&self, position: &Position) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let side = &position.sides[seat];
            let friends: StepSet =
                side.occupied.iter().map(|step| self.tracks[seat].same_square(step)).collect();
            side.friends == friends | side.occupied
                && position.sides[seat.other()].enemies
                    == self.seen_by_opponent(seat, side.occupied)
        })
    }
}
