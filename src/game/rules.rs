//! A variant compiled into tables, and what others may ask of it.

use super::in_force::CatchUp;
use super::powers::Powers;
use super::wide::Widths;
use super::{
    Board, BySeat, Coin, Cup, Demand, Flaw, Hand, MAX_NAMED, Position, ROLLS, Roll, RollSet, Rolls,
    Route, Seat, Setup, Side, Step, Track, Unused,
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
    pub(super) catch_up: Option<Box<CatchUp>>,
    start: Position,
    pub(super) gamble_die: Coin,
    /// By roll, what gambling it can give.
    pub(super) gamble_outcomes: [Vec<(Roll, f64)>; ROLLS],
    /// Whether moves need the general code. Each of the next three does.
    pub(super) is_general: bool,
    pub(super) has_irregular_moves: bool,
    pub(super) has_stacks: bool,
    pub(super) has_aftermath: bool,
    /// The highest value that a side may have to play.
    pub(super) longest_roll: u8,
    /// Whether anything can bar a move that passes over it.
    pub(super) has_obstacles: bool,
    /// Whether named pieces can share a step, so that a step does not tell which one moves.
    pub(super) chooses_by_name: bool,
    /// The rolls that may be gambled.
    pub(super) gambles: RollSet,
    pub(super) repeat_rolls: RollSet,
    /// By named piece. Identical pieces use the first.
    pub(super) stakes: [Stake; MAX_NAMED],
    /// By roll, what the gamble's yes makes of it.
    pub(super) becomes: [u8; ROLLS],
    pub(super) backward_rolls: RollSet,
    pub(super) powers: Powers,
    /// `None` if every choice is narrow.
    pub(super) widths: Option<Widths>,
    /// Whether the end of a roll may change a hand or earn a token.
    pub(super) has_holdings: bool,
    /// Whether a mover may have other dice than its usual ones.
    pub(super) has_other_cups: bool,
    pub(super) first_cup: Option<Cup>,
    pub(super) empty_cup: Cup,
}

/// The counters that a piece takes for landing on a rosette, and pays for passing one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stake {
    pub land: u16,
    pub skip: u16,
}

impl Rules {
    pub(crate) fn new(setup: Setup) -> Result<Self, Flaw> {
        let rules = Self::unchecked(setup);
        rules.check_viable()?;
        Ok(rules)
    }

    pub(super) fn unchecked(setup: Setup) -> Self {
        let gamble = setup.gamble.clone().unwrap_or_default();
        let betting = setup.betting.unwrap_or_default();
        let stake = |piece: usize| {
            let own = setup.piece.get(piece).and_then(|piece| piece.stake);
            Stake { land: own.unwrap_or(betting.land), skip: own.unwrap_or(betting.skip) }
        };
        let becomes: [u8; ROLLS] =
            std::array::from_fn(|roll| gamble.becomes.get(&(roll as u8)).copied().unwrap_or(0));
        let has_irregular_moves = setup.demands(Demand::IrregularMoves);
        let has_stacks = !setup.stack.is_empty();
        let has_aftermath = setup.demands(Demand::Aftermath);
        let catch_up = setup.behind.as_ref().map(|behind| CatchUp {
            by: behind.by,
            tracks: BySeat::from_fn(|seat| {
                Track::new(&setup.when_behind(seat).expect("there is a catch-up rule"), seat)
            }),
            has_own_dice: behind.dice.is_some(),
        });
        let powers = Powers::of(&setup);
        let mut rules = Self {
            tracks: BySeat::from_fn(|seat| Track::new(&setup.for_seat(seat), seat)),
            catch_up: catch_up.map(Box::new),
            start: Position {
                sides: BySeat::default(),
                purses: BySeat([betting.purse - betting.ante; 2]),
                pot: 2 * betting.ante,
                mover: Seat::Light,
                over: false,
            },
            has_aftermath,
            has_obstacles: setup.has_obstacles(),
            gamble_die: Coin { chance: gamble.chance, odds: Odds::new(gamble.chance) },
            gamble_outcomes: becomes.map(|value| {
                let outcomes = [(value, gamble.chance), (0, 1.0 - gamble.chance)];
                let possible = outcomes.into_iter().filter(|&(_, chance)| chance > 0.0);
                possible.map(|(value, chance)| (Roll::converted(value), chance)).collect()
            }),
            is_general: has_irregular_moves
                || has_stacks
                || has_aftermath
                || setup.demands(Demand::GeneralChoices),
            longest_roll: setup.playable_rolls().last().copied().unwrap_or(0),
            has_irregular_moves,
            has_stacks,
            chooses_by_name: has_stacks && !setup.piece.is_empty() || powers.are_apart,
            backward_rolls: RollSet::of(
                &setup.backward_rolls.clone().unwrap_or((0..ROLLS as u8).collect()),
            ),
            powers,
            widths: Widths::of(&setup),
            has_holdings: setup.hand > 1
                || setup.first_dice.is_some()
                || !setup.earn_rerolls.is_empty(),
            has_other_cups: setup.first_dice.is_some()
                || setup.unused == Unused::Play
                || setup.behind.as_ref().is_some_and(|behind| behind.dice.is_some()),
            first_cup: setup.first_dice.as_ref().map(Cup::new),
            empty_cup: Cup::empty(),
            gambles: RollSet::of(gamble.becomes.keys()),
            repeat_rolls: RollSet::of(&setup.repeat_rolls),
            stakes: std::array::from_fn(stake),
            becomes,
            setup,
        };
        let sides = BySeat::from_fn(|seat| Side {
            markers: rules.first_markers(seat),
            ..rules.side(seat, &rules.setup.start_of(seat))
        });
        rules.start = rules.arrange(sides, Seat::Light);
        if rules.first_cup.is_some() {
            rules.start.sides[Seat::Light].hand = Hand::BEFORE_FIRST;
        }
        rules
    }

    /// The position before the first roll.
    #[inline]
    pub fn start(&self) -> Position {
        self.start
    }

    /// Each throw of light's usual dice with its probability. Use [`Self::rolls_at`] where
    /// the mover may have other dice, or no throw.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (Roll, f64)> + Clone {
        self.cup(Seat::Light).rolls()
    }

    /// Each throw of the dice that the mover has in this position, with its probability.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel+pieces=1+dark.dice=d2")?;
    /// let rules = variant.rules();
    /// assert_eq!(rules.rolls_at(&rules.parse_position("3/0/D")?).count(), 2);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    #[inline]
    pub fn rolls_at(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = (Roll, f64)> + Clone + use<'_> {
        self.cup_at(position).rolls()
    }

    /// What gambling a roll can give, with probabilities: the converted roll, or a roll of 0.
    #[inline]
    pub fn gamble_rolls(&self, roll: Roll) -> impl Iterator<Item = (Roll, f64)> + use<> {
        self.gamble_outcomes[roll.index()].clone().into_iter()
    }

    /// The roll of this value: the main dice's if they can throw it, and otherwise the gamble's.
    ///
    /// # Errors
    /// If neither can give it.
    pub fn roll(&self, value: u8) -> Result<Roll> {
        roll_under(&self.setup, value, "these rules have")
    }

    /// As [`Self::roll`], for the dice that the mover has in this position.
    ///
    /// # Errors
    /// If neither they nor the gamble can give it.
    pub fn roll_at(&self, position: &Position, value: u8) -> Result<Roll> {
        if self.throws_due(position) == 0 {
            return Err(Error::input("no throw is due in this position, so its roll is `-`"));
        } else if self.setup.all_dice().count() == 1 {
            return self.roll(value);
        }
        let dice = self.cup_at(position).dice().clone();
        let own = Setup { dice, first_dice: None, ..self.setup.for_seat(position.mover) };
        roll_under(&own, value, &format!("in this position {} has", position.mover))
    }

    /// The step at which a side's pieces are home: one more than the length of its route.
    #[inline]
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

/// `subject` starts the message of a refusal.
fn roll_under(setup: &Setup, value: u8, subject: &str) -> Result<Roll> {
    let playable = setup.playable_rolls();
    if setup.all_dice().any(|dice| dice.can_throw(value)) {
        Ok(Roll::thrown(value))
    } else if playable.contains(&value) {
        Ok(Roll::converted(value))
    } else {
        let rolls = listed(playable, "and");
        Err(Error::input(format!("{subject} no roll of {value}: the rolls are {rolls}")))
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

    pub(crate) fn thrown_rolls(&self) -> Rolls {
        self.setup.thrown_rolls()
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
        self.gamble_die.odds
    }

    /// The roll to play once the gamble die has said yes or no.
    #[inline(always)]
    pub(crate) fn gambled(&self, roll: Roll, yes: bool) -> Roll {
        Roll::converted(std::hint::select_unpredictable(yes, self.becomes[roll.index()], 0))
    }

    /// Whether both seats play the same game from the same start.
    pub(crate) fn is_mirrored(&self) -> bool {
        let [light, dark] = Seat::BOTH.map(|seat| self.steps(&self.start, seat));
        self.has_like_seats() && light == dark
    }

    /// Whether a position is worth the same with the seats exchanged. Their starts may differ.
    pub(crate) fn has_like_seats(&self) -> bool {
        let are_alike = |BySeat([light, dark]): &BySeat<Track>| light == dark;
        are_alike(&self.tracks) && self.catch_up.as_ref().is_none_or(|rule| are_alike(&rule.tracks))
    }

    #[inline(always)]
    pub(crate) fn is_general(&self) -> bool {
        self.is_general
    }

    #[inline(always)]
    pub(crate) fn has_betting(&self) -> bool {
        self.setup.betting.is_some()
    }

    /// All the counters in the game.
    #[inline]
    pub(crate) fn counters(&self) -> u16 {
        self.setup.betting.map_or(0, |betting| 2 * betting.purse)
    }

    /// The start of a game to which light brings so many of the counters, and dark the rest. `None`
    /// if either cannot pay the ante.
    pub(crate) fn start_with(&self, lights_purse: u16) -> Option<Position> {
        let ante = self.start.pot / 2;
        let purses =
            [lights_purse, self.counters() - lights_purse].map(|purse| purse.checked_sub(ante));
        Some(Position { purses: BySeat([purses[0]?, purses[1]?]), ..self.start })
    }

    /// The step that a piece is sent to from this one, unless that is taken.
    pub(crate) fn sent_to(&self, seat: Seat, step: u8) -> Option<u8> {
        Some(self.tracks[seat].place(Step::new(step)).target.get()).filter(|&target| target != step)
    }

    /// The most counters that one payment can move, the pot aside.
    #[inline(never)]
    pub(crate) fn largest_stake(&self) -> u16 {
        let betting = self.setup.betting.unwrap_or_default();
        let stakes = self.stakes.iter().flat_map(|stake| [stake.land, stake.skip]);
        stakes.chain([betting.fine, betting.capture, betting.left]).max().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn has_named(&self) -> bool {
        !self.setup.piece.is_empty()
    }

    /// The pieces' names in the file's order. Empty where they are identical.
    pub(crate) fn piece_names(&self) -> Vec<&str> {
        self.setup.piece.iter().map(|piece| piece.name.as_str()).collect()
    }

    /// The roll that launches each named piece.
    #[cfg(feature = "app")]
    pub(crate) fn launch_rolls(&self) -> impl Iterator<Item = Option<u8>> {
        self.setup.piece.iter().map(|piece| piece.enter_roll)
    }

    /// The same rules with no more than so many pieces a side. Named ones are the first.
    pub(crate) fn with_pieces_at_most(&self, most: u8) -> Option<Self> {
        let mut setup = self.setup.clone();
        setup.pieces = setup.pieces.min(most);
        setup.dark_pieces = setup.dark_pieces.map(|pieces| pieces.min(most));
        setup.to_win = setup.to_win.map(|pieces| pieces.min(most));
        setup.piece.truncate(most.into());
        let darks_start = setup.dark.as_mut().and_then(|dark| dark.start.as_mut());
        for start in darks_start.into_iter().chain([&mut setup.start]) {
            start.truncate(most.into());
        }
        Self::new(setup).ok()
    }

    /// The pieces of the side that has more.
    pub(crate) fn most_pieces(&self) -> u8 {
        self.track(Seat::Light).pieces().max(self.track(Seat::Dark).pieces())
    }
}
