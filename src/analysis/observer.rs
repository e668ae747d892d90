//! One thread's watcher of a run of games.

use super::Ledger;
use super::meters::{Measure, Meters, Notes};
use super::story::Story;
use super::turns::{self, Traffic};
use crate::game::{Choice, Rules, Seat, Turn};
use crate::play::Outcome;
use crate::strategy::Judge;

/// Pieces' worths take several evaluations, and change little from roll to roll.
const ROLLS_BETWEEN_WORTHS: u32 = 7;

/// What games are watched with.
#[derive(Clone, Debug)]
pub struct Lens {
    pub judge: Judge,
    /// Whether to measure more than the ledger.
    pub detailed: bool,
    pub for_counters: Option<Judge>,
}

pub struct Observer<'a> {
    lens: &'a Lens,
    meters: Meters,
    notes: Notes,
    game: Watched,
}

#[derive(Default)]
struct Watched {
    ledger: Ledger,
    story: Story,
    traffic: Traffic,
    rolls: u32,
}

impl<'a> Observer<'a> {
    pub fn new(lens: &'a Lens) -> Self {
        Self { lens, meters: Meters::default(), notes: Notes::default(), game: Watched::default() }
    }

    pub fn turn(&mut self, turn: &Turn<'_>, choice: Choice) {
        let (notes, Watched { ledger, story, traffic, rolls }) = (&mut self.notes, &mut self.game);
        let entry = ledger.enter(&mut &self.lens.judge, turn, choice);
        if !self.lens.detailed {
            return;
        }
        if !turn.roll.is_converted() {
            *rolls += 1;
            story.roll(turn.position, entry.before);
            traffic.roll(turn.position);
            turns::note_roll(notes, turn, choice, &entry);
            if rolls.is_multiple_of(ROLLS_BETWEEN_WORTHS) {
                turns::note_worths(notes, &self.lens.judge, turn.rules, turn.position);
            }
        }
        self.lens.for_counters.iter().for_each(|judge| turns::note_counters_choice(notes, judge, turn, choice));
        if choice != Choice::GAMBLE
            && let Some(played) = turns::note_play(notes, turn, choice)
        {
            story.moves += 1;
            traffic.play(turn, &played);
        }
    }

    /// `first` is the seat of the duel's first bot.
    pub fn end_game(&mut self, rules: &Rules, outcome: &Outcome, first: Seat) {
        let (notes, Watched { ledger, story, traffic, rolls }) = (&mut self.notes, std::mem::take(&mut self.game));
        let adjusted = |seat: Seat| {
            f64::from(outcome.winner == Some(seat)) - if seat == Seat::Light { ledger.luck } else { -ledger.luck }
        };
        notes.count(Measure::AdjustedLightWins, 0_u8, adjusted(Seat::Light));
        notes.count(Measure::AdjustedWins, 0_u8, adjusted(first));
        notes.count(Measure::AdjustedWins, 1_u8, adjusted(first.other()));
        let sizes = [ledger.luck, ledger.choices, ledger.drift].map(f64::abs);
        if outcome.winner.is_some() && !outcome.forfeit && sizes[0] + sizes[1] > 0.0 {
            sizes.into_iter().enumerate().for_each(|(part, size)| notes.count(Measure::LedgerSizes, part, size));
            notes.add(Measure::DiceShare, 0, sizes[0], sizes[0] + sizes[1]);
        }
        if self.lens.detailed {
            story.end(rules, outcome, notes, &mut self.meters);
            traffic.end(rules, rolls, notes);
        }
    }

    /// After a pair, or a game that has no twin.
    pub fn end_unit(&mut self) {
        self.notes.file(&mut self.meters);
    }

    pub fn finish(self) -> Meters {
        self.meters
    }
}
