//! `games.csv` and `moves.csv`, streamed from a journal in flat memory.

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::Dialect;
use super::sheet::{BYTE_ORDER_MARK, cell, inert};
use crate::error::{Error, Result};
use crate::game::{Seat, Turn};
use crate::journal::Journal;
use crate::measures::{Ledger, drama};
use crate::progress::{Progress, Silenced, check_cancelled};
use crate::store::Cache;
use crate::strategy::Expert;
use crate::text::distinct;
use crate::tournament::kept::{KeptDuel, KeptGame};

/// Games are turned into rows this many at a time, on all threads.
const BATCH: usize = 512;
const GAME_COLUMNS: [&str; 11] = [
    "game",
    "variant",
    "light",
    "dark",
    "seed",
    "pair",
    "winner",
    "forfeit",
    "rolls",
    "captures",
    "light_net",
];
const EXPERT_GAME_COLUMNS: [&str; 4] = ["luck", "light_cost", "dark_cost", "lead_changes"];
const STUDY_GAME_COLUMNS: [&str; 2] = ["draw_luck", "duel"];
const MOVE_COLUMNS: [&str; 14] = [
    "variant",
    "game",
    "roll_number",
    "seat",
    "strategy",
    "position",
    "roll",
    "choices",
    "action",
    "from",
    "to",
    "captures",
    "piece",
    "gambled_roll",
];
const EXPERT_MOVE_COLUMNS: [&str; 3] = ["luck", "cost", "light_win"];

/// Where a run's single games come from.
#[derive(Clone, Copy)]
pub struct GameSource<'a> {
    pub journal: &'a Journal,
    /// Where the expert's tables and bots are.
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

/// A run's single games.
pub struct GameLog<'a> {
    pub duels: Vec<KeptDuel<'a>>,
    pub source: GameSource<'a>,
    pub seed: u64,
    pub dialect: Dialect,
}

type Rows = csv::Writer<Vec<u8>>;

/// One game, with the expert that rates it.
#[derive(Clone, Copy)]
struct Game<'a> {
    duel: &'a KeptDuel<'a>,
    kept: &'a KeptGame,
    expert: Option<&'a Expert>,
    /// The cells that end each of its rows, one for each knob of the run.
    settings: &'a [String],
}

fn blank_or(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}

impl GameLog<'_> {
    pub fn write_games(&self, folder: &Path) -> Result<()> {
        let is_study = self.duels.iter().any(|duel| duel.in_study.is_some());
        let rated = &EXPERT_GAME_COLUMNS[..self.rated_columns(&EXPERT_GAME_COLUMNS)];
        let mut columns = [&GAME_COLUMNS[..], rated].concat();
        columns.extend(STUDY_GAME_COLUMNS.iter().filter(|_| is_study));
        self.write(&folder.join("games.csv"), &columns, |_| true, Self::game_row)
    }

    pub fn write_moves(&self, folder: &Path) -> Result<()> {
        let rated = &EXPERT_MOVE_COLUMNS[..self.rated_columns(&EXPERT_MOVE_COLUMNS)];
        let columns = [&MOVE_COLUMNS, rated].concat();
        let is_shown =
            |duel: &KeptDuel<'_>| duel.in_study.as_ref().is_none_or(|duel| duel.shows_moves);
        self.write(&folder.join("moves.csv"), &columns, is_shown, Self::move_rows)
    }

    /// How many of the columns that need an expert there are: all, if any duel has one.
    fn rated_columns(&self, columns: &[&str]) -> usize {
        if self.duels.iter().any(|duel| duel.expert.is_some()) { columns.len() } else { 0 }
    }

    /// The keys that the run varies.
    fn knobs(&self) -> Vec<&str> {
        let varied = self.duels.iter().filter_map(|duel| duel.variant.varied());
        distinct(varied.flat_map(|varied| &varied.values).map(|(key, _)| key.as_str()))
    }

    /// A duel's cell for each knob.
    fn settings(&self, duel: &KeptDuel<'_>, knobs: &[&str]) -> Vec<String> {
        let setting = |knob: &str| {
            let (_, value) = duel.variant.varied()?.values.iter().find(|(key, _)| key == knob)?;
            Some(cell(&value.as_str().into(), self.dialect))
        };
        knobs.iter().copied().map(setting).map(blank_or).collect()
    }

    fn write(
        &self,
        path: &Path,
        columns: &[&str],
        is_shown: fn(&KeptDuel<'_>) -> bool,
        add_rows: fn(&Self, Game<'_>, &mut Rows) -> csv::Result<()>,
    ) -> Result<()> {
        let is_ascii = self.duels.iter().all(|duel| {
            let names = duel.variant.rules().piece_names().concat();
            [duel.variant.label(), &duel.labels.concat(), &names].iter().all(|text| text.is_ascii())
        });
        let knobs = self.knobs();
        let written = crate::host::files::replace(path, |file| {
            if !is_ascii {
                file.write_all(BYTE_ORDER_MARK.as_bytes())?;
            }
            let varied = knobs.iter().map(|knob| format!("vary_{knob}"));
            let header = columns.iter().copied().map(String::from).chain(varied);
            let mut writer = self.dialect.writer().from_writer(&mut *file);
            writer.write_record(header)?;
            writer.flush()?;
            drop(writer);
            let written = self
                .duels
                .iter()
                .filter(|duel| is_shown(duel))
                .try_for_each(|duel| self.write_duel(file, duel, &knobs, add_rows));
            written.map_err(io::Error::other)
        });
        written.or_else(|error| check_cancelled(self.source.progress).and(Err(error)))
    }

    fn write_duel(
        &self,
        file: &mut impl Write,
        duel: &KeptDuel<'_>,
        knobs: &[&str],
        add_rows: fn(&Self, Game<'_>, &mut Rows) -> csv::Result<()>,
    ) -> Result<()> {
        let GameSource { journal, cache, progress } = self.source;
        let expert =
            duel.expert.map(|expert| expert.expert(duel.variant, cache, &Silenced(progress)));
        let expert = expert.transpose()?;
        let settings = &self.settings(duel, knobs);
        let rows_of = |games: &[KeptGame]| {
            let mut rows = self.dialect.writer().from_writer(Vec::new());
            for kept in games {
                add_rows(self, Game { duel, kept, expert: expert.as_ref(), settings }, &mut rows)?;
            }
            rows.into_inner().map_err(csv::IntoInnerError::into_error)
        };
        let mut flush = |games: &mut Vec<KeptGame>| {
            check_cancelled(progress)?;
            let parts: io::Result<Vec<_>> = games.par_chunks(BATCH / 8).map(rows_of).collect();
            games.clear();
            let written = parts.and_then(|parts| file.write_all(&parts.concat()));
            written.map_err(|cause| Error::failure(cause.to_string()))
        };
        let mut games = Vec::new();
        duel.games(journal, |game| {
            games.push(game);
            if games.len() == BATCH { flush(&mut games) } else { Ok(()) }
        })?;
        flush(&mut games)
    }

    fn game_row(&self, game: Game<'_>, rows: &mut Rows) -> csv::Result<()> {
        let Game { duel, kept, .. } = game;
        let outcome = kept.stored.outcome;
        let [light, dark] = duel.players(kept.light).0.map(|label| inert(label).into_owned());
        let cells = [
            kept.number.to_string(),
            inert(duel.variant.label()).into(),
            light,
            dark,
            // In hexadecimal, since a spreadsheet would round a long decimal.
            format!("{:#x}", self.seed),
            kept.unit.to_string(),
            outcome.winner.map_or("unfinished".into(), |winner| winner.to_string()),
            outcome.forfeit.to_string(),
            outcome.rolls.to_string(),
            outcome.captures.to_string(),
            blank_or(duel.variant.rules().has_betting().then_some(outcome.light_net)),
        ];
        let cells_of = |expert| self.expert_cells(game, expert);
        let [rated @ .., draw_luck] = game.expert.map(cells_of).unwrap_or_default();
        let of_study = duel.in_study.iter().flat_map(|duel| [&draw_luck, &duel.label]);
        let rated = &rated[..self.rated_columns(&EXPERT_GAME_COLUMNS)];
        rows.write_record(cells.iter().chain(rated).chain(of_study).chain(game.settings))
    }

    /// They are empty for a stored game whose choices were not kept.
    fn expert_cells(&self, game: Game<'_>, mut expert: &Expert) -> [String; 5] {
        let mut ledger = Ledger::default();
        let mut costs = [0.0; 2];
        let mut chances = Vec::new();
        let is_whole = game.duel.replay(game.kept, |turn, choice| {
            let entry = ledger.enter(&mut expert, turn, choice);
            if let Some(duel) = &game.duel.in_study {
                ledger.enter_draw(turn, &duel.draws[game.kept.light ^ turn.seat() as usize]);
            }
            costs[turn.seat() as usize] += entry.cost;
            if turn.starts_play() {
                chances.push(turn.position().equity_for(Seat::Light, entry.before));
            }
        });
        let [luck, light, dark, draws] =
            [ledger.luck, costs[0], costs[1], ledger.draws].map(|sum| self.dialect.number(sum));
        let winner = game.kept.stored.outcome.winner;
        let changes = blank_or(winner.map(|winner| drama::lead_changes(&chances, winner)));
        if is_whole { [luck, light, dark, changes, draws] } else { Default::default() }
    }

    /// A row for each roll. A gamble and the play of its result share one.
    fn move_rows(&self, game: Game<'_>, rows: &mut Rows) -> csv::Result<()> {
        let Game { duel, kept, expert, settings } = game;
        let rules = duel.variant.rules();
        let mut ledger = Ledger::default();
        let rated_columns = self.rated_columns(&EXPERT_MOVE_COLUMNS);
        let mut written = Ok(());
        let mut roll_number = 0;
        // The throw that began the roll, with its number of choices and what it was played as.
        let mut throw = (None, 0, "");
        let mut sums = [0.0; 2];
        duel.replay(kept, |turn: &Turn<'_>, choice| {
            let action = turn.action(choice);
            if turn.roll().starts_roll() {
                roll_number += u32::from(turn.roll().is_thrown());
                throw = (
                    turn.roll().is_thrown().then(|| turn.roll().value()),
                    turn.choices().count(),
                    action.name(),
                );
                sums = [0.0; 2];
            }
            let rated = expert.map(|mut expert| {
                let entry = ledger.enter(&mut expert, turn, choice);
                sums = [sums[0] + entry.luck, sums[1] + entry.cost];
                let light = turn.position().equity_for(Seat::Light, entry.best_worth - entry.cost);
                [sums[0], sums[1], light].map(|figure| self.dialect.number(figure))
            });
            if turn.follow_up(choice).is_some() || written.is_err() {
                return;
            }
            let played = action.as_move();
            let piece = played.and_then(|played| played.piece);
            let cells = [
                inert(duel.variant.label()).into(),
                kept.number.to_string(),
                roll_number.to_string(),
                turn.seat().to_string(),
                inert(duel.players(kept.light)[turn.seat()]).into(),
                rules.notation(turn.position()),
                blank_or(throw.0),
                throw.1.to_string(),
                throw.2.into(),
                blank_or(played.map(|played| played.from)),
                blank_or(played.map(|played| played.to)),
                turn.captures(choice).to_string(),
                blank_or(piece.map(|piece| inert(rules.piece_names()[usize::from(piece)]))),
                blank_or(turn.roll().is_converted().then(|| turn.roll().value())),
            ];
            let rated = &rated.unwrap_or_default()[..rated_columns];
            written = rows.write_record(cells.iter().chain(rated).chain(settings));
        });
        written
    }
}
