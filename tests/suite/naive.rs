//! A slow engine that looks at one square at a time. It shares no code with urlab's.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub type Square = (char, usize);

#[derive(Clone, Debug, Default)]
pub struct Bird {
    /// 0 for one that enters as an unnamed piece does.
    pub roll: usize,
    pub steps: Vec<usize>,
    pub stake: Option<u32>,
    pub immune: bool,
    pub harmless: bool,
    pub decisive: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Betting {
    pub purse: u32,
    pub ante: u32,
    pub land: u32,
    pub skip: u32,
    pub skip_on_exit: bool,
    pub fine: u32,
    pub skip_each: bool,
    pub capture: u32,
    pub left: u32,
}

/// A word and a number, as in `back 3`. The number is 0 where the word takes none.
pub type Sending = (&'static str, usize);

#[derive(Clone, Debug, Default)]
pub struct Special {
    pub at: Vec<Square>,
    pub go: Option<Sending>,
    pub stays: bool,
    pub optional: bool,
    pub miss_turn: bool,
    pub stop: bool,
    pub leave_rolls: Option<Vec<usize>>,
}

/// What `[dark]` or `[behind]` replaces.
#[derive(Clone, Debug, Default)]
pub struct Own {
    pub dice: Option<BTreeMap<usize, u32>>,
    pub exit: Option<&'static str>,
    pub enter_rolls: Option<Option<Vec<usize>>>,
    pub extra_roll: Option<Vec<Square>>,
    pub capture_extra_roll: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Naive {
    pub rows: Vec<String>,
    pub routes: [Vec<Square>; 2],
    pub pieces: [usize; 2],
    pub birds: Vec<Bird>,
    pub dice: BTreeMap<usize, u32>,
    pub safe: Vec<Square>,
    pub extra_roll: Vec<Square>,
    pub capture_extra_roll: bool,
    pub exit: &'static str,
    pub gamble: BTreeMap<usize, usize>,
    pub betting: Option<Betting>,
    pub to_win: Option<usize>,
    pub enter_rolls: Option<Vec<usize>>,
    pub repeat_rolls: Vec<usize>,
    pub stack: Vec<Square>,
    pub backward: &'static str,
    pub pass: bool,
    pub no_overtaking: bool,
    pub slide: bool,
    pub starts: [Vec<usize>; 2],
    pub enter_step: Option<usize>,
    pub launch_order: bool,
    pub captured: Option<Sending>,
    pub must_capture: bool,
    pub guard: bool,
    pub blockade: Option<usize>,
    pub repeat_needs_move: bool,
    pub rerolls: [u32; 2],
    pub specials: Vec<Special>,
    pub dark: Own,
    pub behind: Option<(usize, Own)>,
    /// The size of a hand of several rolls, and what becomes of the unused ones.
    pub hand: Option<(usize, &'static str)>,
    pub first_dice: Option<BTreeMap<usize, u32>>,
    pub earn_rerolls: Vec<&'static str>,
    pub most_rerolls: Option<u32>,
    pub backward_rolls: Option<Vec<usize>>,
    pub together: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub steps: [Vec<usize>; 2],
    pub turn: Option<usize>,
    pub purses: [u32; 2],
    pub pot: u32,
    pub rerolls: [u32; 2],
    pub owes: [bool; 2],
    pub held: [Vec<usize>; 2],
    /// The throws that are due, once a side has begun to play all of its hand.
    pub throws: Option<usize>,
    pub is_first: bool,
}

impl State {
    /// The turn passes, and back again from a side that owes one.
    fn pass_turn(&mut self) {
        let next = 1 - self.turn.unwrap();
        self.turn = Some(next);
        if self.owes[next] {
            self.owes[next] = false;
            self.pass_turn();
        }
    }
}

fn pay(amount: u32, payer: &mut u32, payee: &mut u32) {
    let paid = amount.min(*payer);
    *payer -= paid;
    *payee += paid;
}

/// Every square from corner to corner.
pub fn walk(corners: &str) -> Vec<Square> {
    let mut squares: Vec<Square> = Vec::new();
    for corner in corners.split(' ') {
        let end = (corner.chars().next().unwrap(), corner[1..].parse().unwrap());
        while squares.last() != Some(&end) {
            squares.push(match squares.last() {
                None => end,
                Some(&(row, column)) if row < end.0 => ((row as u8 + 1) as char, column),
                Some(&(row, column)) if row > end.0 => ((row as u8 - 1) as char, column),
                Some(&(row, column)) if column < end.1 => (row, column + 1),
                Some(&(row, column)) => (row, column - 1),
            });
        }
    }
    squares
}

impl Naive {
    pub fn squares_marked(&self, marks: &str) -> Vec<Square> {
        let cells = self
            .rows
            .iter()
            .zip('A'..)
            .flat_map(|(row, letter)| row.chars().zip(1..).map(move |(c, n)| (c, (letter, n))));
        cells.filter(|&(mark, _)| marks.contains(mark)).map(|(_, square)| square).collect()
    }

    pub fn start(&self) -> State {
        let Betting { purse, ante, .. } = self.betting.unwrap_or_default();
        State {
            steps: [0, 1].map(|seat| {
                (0..self.pieces[seat])
                    .map(|piece| *self.starts[seat].get(piece).unwrap_or(&0))
                    .collect()
            }),
            rerolls: self.rerolls,
            owes: [false; 2],
            held: Default::default(),
            throws: None,
            is_first: self.first_dice.is_some(),
            turn: Some(0),
            purses: [purse - ante; 2],
            pot: 2 * ante,
        }
    }

    pub fn write(&self, state: &State) -> String {
        let sides = state.steps.clone().map(|mut steps| {
            if self.birds.is_empty() {
                steps.sort();
            }
            steps.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
        });
        let mut text = format!(
            "{}/{}/{}",
            sides[0],
            sides[1],
            state.turn.map_or("-", |seat| ["L", "D"][seat])
        );
        if self.betting.is_some() {
            text += &format!("/{},{},{}", state.purses[0], state.purses[1], state.pot);
        }
        if self.rerolls != [0; 2] || !self.earn_rerolls.is_empty() {
            text += &format!("/rerolls={},{}", state.rerolls[0], state.rerolls[1]);
        }
        if state.owes != [false; 2] {
            text += "/miss=";
            text.extend(
                [0, 1].into_iter().filter(|&seat| state.owes[seat]).map(|seat| ['L', 'D'][seat]),
            );
        }
        if state.held.iter().any(|rolls| !rolls.is_empty()) {
            let [light, dark] = state.held.each_ref().map(|rolls| rolls.iter().sorted().join(","));
            text += &format!("/held={light}:{dark}");
        }
        if let Some(me) = state.turn
            && self.due(state) != self.hand_size() - state.held[me].len()
        {
            text += &format!("/throws={}", self.due(state));
        }
        text + if state.is_first { "/first" } else { "" }
    }

    fn hand_size(&self) -> usize {
        self.hand.map_or(1, |(size, _)| size)
    }

    fn unused(&self) -> &'static str {
        self.hand.map_or("drop", |(_, unused)| unused)
    }

    pub fn due(&self, state: &State) -> usize {
        state.throws.unwrap_or(self.hand_size() - state.held[state.turn.unwrap()].len())
    }

    fn earn(&self, state: &mut State, seat: usize, deed: &str, is_done: bool) {
        let most = self.most_rerolls.unwrap_or(self.rerolls[seat].max(1));
        if is_done && self.earn_rerolls.contains(&deed) && state.rerolls[seat] < most {
            state.rerolls[seat] += 1;
        }
    }

    /// The mover's value of a rule that `[behind]` or `[dark]` may replace.
    fn own<T: Clone>(&self, state: &State, usual: &T, part: fn(&Own) -> &Option<T>) -> T {
        let me = state.turn.unwrap();
        let lag = self.at_home(state, 1 - me).saturating_sub(self.at_home(state, me));
        let behind = self.behind.iter().filter(|(by, _)| lag >= *by).map(|(_, own)| own);
        let mut tables = behind.chain((me == 1).then_some(&self.dark));
        tables.find_map(|own| part(own).clone()).unwrap_or(usual.clone())
    }

    pub fn dice_at(&self, state: &State) -> BTreeMap<usize, u32> {
        let first = self.first_dice.clone().filter(|_| state.is_first);
        first.unwrap_or_else(|| self.own(state, &self.dice, |own| &own.dice))
    }

    fn at_home(&self, state: &State, seat: usize) -> usize {
        state.steps[seat].iter().filter(|&&step| step > self.routes[seat].len()).count()
    }

    fn special(&self, seat: usize, step: usize) -> Special {
        let square = self.square(seat, step);
        let found =
            self.specials.iter().find(|special| square.is_some_and(|at| special.at.contains(&at)));
        found.cloned().unwrap_or_default()
    }

    /// Each piece that a roll can move, with where it lands.
    fn moves(&self, state: &State, roll: usize) -> Vec<(usize, usize)> {
        let me = state.turn.unwrap();
        let mut moves = Vec::new();
        for is_backward in [false, true] {
            let is_barred = self.backward == "when-stuck" && !moves.is_empty()
                || self.backward_rolls.as_ref().is_some_and(|rolls| !rolls.contains(&roll));
            if is_backward && is_barred {
                break;
            }
            for piece in
                (0..self.pieces[me]).filter(|&piece| self.company(state, piece)[0] == piece)
            {
                let ends = self.ends(state, piece, roll, is_backward);
                moves.extend(ends.into_iter().map(|to| (piece, to)));
            }
        }
        let captures = |&(_, to): &(usize, usize)| self.holds(state, 1 - me, self.square(me, to));
        if self.must_capture && moves.iter().any(captures) {
            moves.retain(captures);
        }
        moves
    }

    /// The mover's pieces that move when this one does.
    fn company(&self, state: &State, piece: usize) -> Vec<usize> {
        let steps = &state.steps[state.turn.unwrap()];
        let goes_too = |&other: &usize| {
            other == piece || self.together && steps[piece] > 0 && steps[other] == steps[piece]
        };
        (0..steps.len()).filter(goes_too).collect()
    }

    /// What a roll can lead to, by its notation. The gamble leads to no state. Where no throw is due,
    /// the roll is passed over.
    pub fn outcomes(
        &self,
        state: &State,
        roll: usize,
        converted: bool,
    ) -> BTreeMap<String, Option<State>> {
        let me = state.turn.unwrap();
        let due = self.due(state);
        let mut filled = State { is_first: false, ..state.clone() };
        filled.held[me].extend((due > 0).then_some(roll));
        let may_gamble = !converted && self.gamble.contains_key(&roll);
        let states = if due > 1 { vec![filled] } else { self.plays(&filled, may_gamble) };
        let gamble = may_gamble.then(|| ("gamble".to_owned(), None));
        let reroll = (!converted && due > 0 && state.rerolls[me] > 0).then(|| {
            let mut next = State { is_first: false, ..state.clone() };
            next.rerolls[me] -= 1;
            ("reroll".to_owned(), Some(next))
        });
        states
            .into_iter()
            .map(|next| (self.write(&next), Some(next)))
            .chain(gamble)
            .chain(reroll)
            .collect()
    }

    /// Every way to play one roll of a full hand.
    fn plays(&self, state: &State, may_gamble: bool) -> Vec<State> {
        let me = state.turn.unwrap();
        let pass = |mut next: State, again: bool| {
            self.earn(&mut next, me, "no-move", true);
            self.after_roll(next, again)
        };
        let mut states = Vec::new();
        for (place, &roll) in state.held[me].iter().enumerate() {
            let mut rest = state.clone();
            rest.held[me].remove(place);
            let moves = self.moves(state, roll);
            for &(piece, to) in &moves {
                states.push(self.play(&rest, piece, to, roll, true));
                states.extend(
                    self.special(me, to).optional.then(|| self.play(&rest, piece, to, roll, false)),
                );
            }
            if if moves.is_empty() { !may_gamble && self.unused() != "play" } else { self.pass } {
                states
                    .push(pass(rest, self.repeat_rolls.contains(&roll) && !self.repeat_needs_move));
            }
        }
        if states.is_empty() && self.unused() == "play" {
            states.push(pass(state.clone(), false));
        }
        states
    }

    /// Deals with the unused rolls, and with whose turn it is.
    fn after_roll(&self, mut state: State, again: bool) -> State {
        let me = state.turn.unwrap();
        let unused = std::mem::take(&mut state.held[me]);
        let has_move = unused.iter().any(|&roll| !self.moves(&state, roll).is_empty());
        let plays_on = self.unused() == "play" && (again || has_move);
        state.throws = plays_on.then_some(again.into());
        if !again && !plays_on {
            state.pass_turn();
        }
        match self.unused() {
            "give" => state.held[state.turn.unwrap()] = unused,
            "keep" => state.held[me] = unused,
            _ if plays_on => state.held[me] = unused,
            _ => {}
        }
        state
    }

    fn square(&self, seat: usize, step: usize) -> Option<Square> {
        self.routes[seat].get(step.checked_sub(1)?).copied()
    }

    fn holds(&self, state: &State, seat: usize, square: Option<Square>) -> bool {
        square.is_some() && state.steps[seat].iter().any(|&step| self.square(seat, step) == square)
    }

    /// Whether the mover's step holds an enemy that cannot be captured.
    fn is_guarded(&self, state: &State, me: usize, step: usize) -> bool {
        let Some(square) = self.square(me, step) else { return false };
        let enemies = &state.steps[1 - me];
        let has_neighbour = |at: usize| {
            [at - 1, at + 1]
                .iter()
                .any(|next| enemies.contains(next) && self.square(1 - me, *next).is_some())
        };
        let is_immune = |piece: usize| self.birds.get(piece).is_some_and(|bird| bird.immune);
        let mut there =
            enemies.iter().enumerate().filter(|&(_, &at)| self.square(1 - me, at) == Some(square));
        there.any(|(piece, &at)| {
            self.safe.contains(&square) || is_immune(piece) || (self.guard && has_neighbour(at))
        })
    }

    fn bars_passing(&self, state: &State, me: usize, step: usize) -> bool {
        let has_enemy = |step: &usize| self.holds(state, 1 - me, self.square(me, *step));
        let run =
            (step..).take_while(has_enemy).count() + (0..step).rev().take_while(has_enemy).count();
        (self.no_overtaking && state.steps[me].contains(&step))
            || self.special(me, step).stop
            || (has_enemy(&step) && self.blockade.is_some_and(|length| run >= length))
    }

    fn ends(&self, state: &State, piece: usize, roll: usize, is_backward: bool) -> BTreeSet<usize> {
        let me = state.turn.unwrap();
        let from = state.steps[me][piece];
        let home = self.routes[me].len() + 1;
        let enter_rolls = self.own(state, &self.enter_rolls, |own| &own.enter_rolls);
        let may_enter = enter_rolls.is_none_or(|rolls| rolls.contains(&roll))
            && !(self.launch_order && state.steps[me][..piece].contains(&0));
        let may_leave = self
            .special(me, from)
            .leave_rolls
            .is_none_or(|rolls| rolls.contains(&roll) && !is_backward);
        if roll == 0 || from == home || (from == 0 && !may_enter) || !may_leave {
            return BTreeSet::new();
        }
        let slid =
            |to: usize| if self.slide && self.is_guarded(state, me, to) { to + 1 } else { to };
        let exit = self.own(state, &self.exit, |own| &own.exit);
        let ends: Vec<usize> =
            match (self.birds.get(piece).filter(|bird| from == 0 && bird.roll > 0), exit) {
                _ if is_backward => {
                    let captures = |to: usize| self.holds(state, 1 - me, self.square(me, to));
                    let is_allowed = |&to: &usize| match self.backward {
                        "never" => false,
                        "to-capture" => captures(to),
                        _ => to > 0,
                    };
                    from.checked_sub(roll).filter(is_allowed).into_iter().collect()
                }
                (Some(bird), _) => bird
                    .steps
                    .iter()
                    .filter(|&&step| bird.roll == roll && step < home)
                    .map(|&step| slid(step))
                    .collect(),
                _ if from == 0 && self.enter_step.is_some() => vec![slid(self.enter_step.unwrap())],
                _ if from + roll <= home => vec![slid(from + roll)],
                (_, "overshoot") => vec![home],
                (_, "bounce") if from + roll < 2 * home => vec![home - (from + roll - home)],
                _ => vec![],
            };
        let is_legal = |&to: &usize| {
            let square = self.square(me, to);
            let crowded = self.holds(state, me, square) && !self.stack.contains(&square.unwrap());
            let is_barred =
                (from.min(to) + 1..from.max(to)).any(|step| self.bars_passing(state, me, step));
            let is_harmless =
                |piece: usize| self.birds.get(piece).is_some_and(|bird| bird.harmless);
            let spares = self.holds(state, 1 - me, square)
                && self.company(state, piece).into_iter().any(is_harmless);
            !(crowded || spares || self.is_guarded(state, me, to) || is_barred)
        };
        ends.into_iter().filter(is_legal).collect()
    }

    /// Puts a piece on the highest free step up to `target`.
    fn send(&self, state: &mut State, seat: usize, piece: usize, target: usize) {
        state.steps[seat][piece] = 0;
        let is_free = |&step: &usize| {
            let square = self.square(seat, step);
            !self.holds(state, 0, square) && !self.holds(state, 1, square)
        };
        state.steps[seat][piece] = (0..=target).rev().find(is_free).unwrap();
    }

    fn play(&self, state: &State, piece: usize, to: usize, roll: usize, rides: bool) -> State {
        let me = state.turn.unwrap();
        let them = 1 - me;
        let from = state.steps[me][piece];
        let home = self.routes[me].len() + 1;
        let square = self.square(me, to);
        let mut next = state.clone();
        let company = self.company(state, piece);
        company.iter().for_each(|&piece| next.steps[me][piece] = to);
        let mut victims: Vec<usize> = (0..self.pieces[them])
            .filter(|&victim| {
                square.is_some() && self.square(them, state.steps[them][victim]) == square
            })
            .collect();
        victims.sort_by_key(|&victim| std::cmp::Reverse(state.steps[them][victim]));
        for &victim in &victims {
            let at = state.steps[them][victim];
            let left = self.square(me, from);
            let target = match self.captured {
                Some(("back", by)) => at.saturating_sub(by),
                Some(("step", step)) => step.min(at),
                Some(_) => self.routes[them]
                    .iter()
                    .position(|&at| Some(at) == left)
                    .map_or(0, |step| step + 1),
                None => 0,
            };
            self.send(&mut next, them, victim, target);
        }
        let special = self.special(me, to);
        if let Some((word, number)) = special.go.filter(|_| rides) {
            let target = match word {
                "back" => to.saturating_sub(number),
                "forward" => home.min(to + number),
                "home" => home,
                _ => number,
            };
            company.iter().for_each(|&piece| next.steps[me][piece] = 0);
            self.send(&mut next, me, piece, target);
            if special.stays && next.steps[me][piece] != target {
                next.steps[me][piece] = to;
            }
            let end = next.steps[me][piece];
            company.iter().for_each(|&piece| next.steps[me][piece] = end);
        }
        let is_decided = self
            .birds
            .iter()
            .zip(&next.steps[me])
            .any(|(bird, &step)| bird.decisive && step == home);
        let has_won =
            is_decided || self.at_home(&next, me) >= self.to_win.unwrap_or(99).min(self.pieces[me]);
        if let Some(betting) = self.betting {
            let stake = self.birds.get(piece).and_then(|bird| bird.stake);
            let rosettes = self.squares_marked("*");
            let is_rosette = |step: &usize| {
                self.square(me, *step).is_some_and(|square| rosettes.contains(&square))
            };
            let [mut mine, mut theirs] = [me, them].map(|seat| next.purses[seat]);
            if is_rosette(&to) {
                pay(stake.unwrap_or(betting.land), &mut next.pot, &mut mine);
                pay(betting.fine, &mut theirs, &mut next.pot);
            } else if from > 0 && (to < home || betting.skip_on_exit) {
                let passed = (from.min(to) + 1..from.max(to)).filter(is_rosette);
                for _ in passed.take(if betting.skip_each { 99 } else { 1 }) {
                    pay(stake.unwrap_or(betting.skip), &mut mine, &mut next.pot);
                }
            }
            pay(betting.capture * victims.len() as u32, &mut theirs, &mut mine);
            if has_won {
                let left = self.pieces[them] - self.at_home(&next, them);
                pay(betting.left * left as u32, &mut theirs, &mut mine);
                pay(u32::MAX, &mut next.pot, &mut mine);
            }
            next.purses[me] = mine;
            next.purses[them] = theirs;
        }
        let extra_roll = self.own(state, &self.extra_roll, |own| &own.extra_roll);
        let again = square.is_some_and(|square| extra_roll.contains(&square))
            || (!victims.is_empty()
                && self.own(state, &self.capture_extra_roll, |own| &own.capture_extra_roll))
            || self.repeat_rolls.contains(&roll);
        next.owes[me] |= special.miss_turn;
        if has_won {
            return State {
                turn: None,
                owes: [false; 2],
                held: Default::default(),
                throws: None,
                ..next
            };
        }
        let has_exited = next.steps[me][piece] == home;
        self.earn(&mut next, me, "capture", !victims.is_empty());
        self.earn(&mut next, them, "captured", !victims.is_empty());
        self.earn(
            &mut next,
            me,
            "rosette",
            square.is_some_and(|square| self.squares_marked("*").contains(&square)),
        );
        self.earn(&mut next, me, "exit", has_exited);
        self.after_roll(next, again)
    }
}
