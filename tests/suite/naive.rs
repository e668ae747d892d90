//! A slow engine that looks at one square at a time. It shares no code with urlab's.

use std::collections::{BTreeMap, BTreeSet};

pub type Square = (char, usize);

#[derive(Clone, Debug, Default)]
pub struct Bird {
    pub roll: usize,
    pub steps: Vec<usize>,
    pub stake: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Betting {
    pub purse: u32,
    pub ante: u32,
    pub land: u32,
    pub skip: u32,
    pub skip_on_exit: bool,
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
}

#[derive(Clone, Debug)]
pub struct State {
    pub steps: [Vec<usize>; 2],
    pub turn: Option<usize>,
    pub purses: [u32; 2],
    pub pot: u32,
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
            steps: self.pieces.map(|count| vec![0; count]),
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
        text
    }

    /// What a roll can lead to, by its notation. The gamble leads to no state.
    pub fn outcomes(
        &self,
        state: &State,
        roll: usize,
        converted: bool,
    ) -> BTreeMap<String, Option<State>> {
        let me = state.turn.unwrap();
        let mut states = Vec::new();
        for piece in 0..self.pieces[me] {
            for to in self.ends(state, piece, roll) {
                states.push(self.play(state, piece, to, roll));
            }
        }
        let may_gamble = !converted && self.gamble.contains_key(&roll);
        if if states.is_empty() { !may_gamble } else { self.pass } {
            states.push(State {
                turn: Some(if self.repeat_rolls.contains(&roll) { me } else { 1 - me }),
                ..state.clone()
            });
        }
        let gamble = may_gamble.then(|| ("gamble".to_owned(), None));
        states.into_iter().map(|next| (self.write(&next), Some(next))).chain(gamble).collect()
    }

    fn square(&self, seat: usize, step: usize) -> Option<Square> {
        self.routes[seat].get(step.checked_sub(1)?).copied()
    }

    fn holds(&self, state: &State, seat: usize, square: Option<Square>) -> bool {
        square.is_some() && state.steps[seat].iter().any(|&step| self.square(seat, step) == square)
    }

    fn is_guarded(&self, state: &State, me: usize, step: usize) -> bool {
        self.square(me, step).is_some_and(|square| {
            self.safe.contains(&square) && self.holds(state, 1 - me, Some(square))
        })
    }

    fn ends(&self, state: &State, piece: usize, roll: usize) -> BTreeSet<usize> {
        let me = state.turn.unwrap();
        let from = state.steps[me][piece];
        let home = self.routes[me].len() + 1;
        let may_enter = self.enter_rolls.as_ref().is_none_or(|rolls| rolls.contains(&roll));
        if roll == 0 || from == home || (from == 0 && !may_enter) {
            return BTreeSet::new();
        }
        let slid =
            |to: usize| if self.slide && self.is_guarded(state, me, to) { to + 1 } else { to };
        let mut ends: Vec<usize> = match (self.birds.get(piece).filter(|_| from == 0), self.exit) {
            (Some(bird), _) => bird
                .steps
                .iter()
                .filter(|&&step| bird.roll == roll && step < home)
                .map(|&step| slid(step))
                .collect(),
            _ if from + roll <= home => vec![slid(from + roll)],
            (_, "overshoot") => vec![home],
            (_, "bounce") if from + roll < 2 * home => vec![home - (from + roll - home)],
            _ => vec![],
        };
        if from > roll {
            let captures = self.holds(state, 1 - me, self.square(me, from - roll));
            if self.backward == "always" || (self.backward == "to-capture" && captures) {
                ends.push(from - roll);
            }
        }
        let is_legal = |&to: &usize| {
            let square = self.square(me, to);
            let crowded = self.holds(state, me, square) && !self.stack.contains(&square.unwrap());
            let overtakes =
                (from.min(to) + 1..from.max(to)).any(|step| state.steps[me].contains(&step));
            !(crowded || self.is_guarded(state, me, to) || (self.no_overtaking && overtakes))
        };
        ends.into_iter().filter(is_legal).collect()
    }

    fn play(&self, state: &State, piece: usize, to: usize, roll: usize) -> State {
        let me = state.turn.unwrap();
        let from = state.steps[me][piece];
        let home = self.routes[me].len() + 1;
        let square = self.square(me, to);
        let mut next = state.clone();
        next.steps[me][piece] = to;
        let captures = self.holds(state, 1 - me, square);
        for step in &mut next.steps[1 - me] {
            if square.is_some() && self.square(1 - me, *step) == square {
                *step = 0;
            }
        }
        if let Some(betting) = self.betting {
            let stake = self.birds.get(piece).and_then(|bird| bird.stake);
            let rosettes = self.squares_marked("*");
            let is_rosette =
                |step| self.square(me, step).is_some_and(|square| rosettes.contains(&square));
            if is_rosette(to) {
                let taken = stake.unwrap_or(betting.land).min(next.pot);
                next.pot -= taken;
                next.purses[me] += taken;
            } else if from > 0
                && (to < home || betting.skip_on_exit)
                && (from.min(to) + 1..from.max(to)).any(is_rosette)
            {
                let paid = stake.unwrap_or(betting.skip).min(next.purses[me]);
                next.pot += paid;
                next.purses[me] -= paid;
            }
        }
        let again = square.is_some_and(|square| self.extra_roll.contains(&square))
            || (captures && self.capture_extra_roll)
            || self.repeat_rolls.contains(&roll);
        next.turn = Some(if again { me } else { 1 - me });
        if next.steps[me].iter().filter(|&&step| step == home).count()
            >= self.to_win.unwrap_or(99).min(self.pieces[me])
        {
            next.purses[me] += std::mem::take(&mut next.pot);
            next.turn = None;
        }
        next
    }
}
