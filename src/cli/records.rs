//! Finding the game records that a command names.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::options::count_up_to;
use crate::host::files;
use crate::input::{Source, decode, unfenced_lines};
use crate::play::{Notation, Playtest, Record};
use crate::run::RunFolder;
use crate::text::{counted, distinct, grouped, listed, printable};
use crate::{Error, Progress, Result, SavedRun};

/// The most files that a note names.
const MOST_NAMED: usize = 5;
/// A browser keeps less than this.
const MOST_PLAYTEST_BYTES: u64 = 1 << 26;

/// Where games come from.
#[derive(clap::Args)]
pub struct Sources {
    /// Game records, files of playtests, folders of them, or the folders of tournaments
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Of a tournament, the games to take from each pairing
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count_up_to::<u64>(100_000))]
    games: u64,
}

impl Sources {
    /// Whether this is one of the files that games come from.
    pub fn has(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let mut all = self
            .sources
            .iter()
            .flat_map(|source| paths(std::slice::from_ref(source), &()))
            .flatten();
        all.any(|path| path.canonicalize().is_ok_and(|path| path == file))
    }

    /// Hands over each game, after a name by which `replay` finds it.
    pub fn each(
        &self,
        progress: &dyn Progress,
        mut take: impl FnMut(&str, Playtest) -> Result<()>,
    ) -> Result<()> {
        let (runs, others): (Vec<_>, Vec<_>) =
            self.sources.iter().cloned().partition(|source| RunFolder::is_at(source));
        for (name, game) in load(&paths(&others, progress)?, progress)? {
            take(&name, game)?;
        }
        distinct(runs).iter().try_for_each(|run| self.each_of_run(run, progress, &mut take))
    }

    fn each_of_run(
        &self,
        path: &Path,
        progress: &dyn Progress,
        take: &mut dyn FnMut(&str, Playtest) -> Result<()>,
    ) -> Result<()> {
        SavedRun::open(path)?.recall(progress, |run| {
            let played = run.round_robin.settings.games;
            let games = self.games.min(played);
            if games < played {
                let [games, played] = [games, played].map(grouped);
                progress.note(&format!(
                    "Taking the first {games} of each pairing's {played} games. --games sets how many."
                ));
            }
            for meeting in 0..run.round_robin.meetings().len() {
                for game in run.games(meeting, 0..games)? {
                    take(&format!("{} --game {}", path.display(), game.number), Record::from(game).into())?;
                }
            }
            Ok(())
        })
    }
}

/// Each named file, and the records of each named folder. A file that is named twice counts once.
fn paths(sources: &[PathBuf], progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for source in sources {
        if source.is_dir() {
            paths.extend(in_folder(source, progress)?);
        } else {
            paths.push(source.clone());
        }
    }
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
    Ok(paths)
}

/// A file that looks like a record but is damaged counts as one, so that it is reported.
fn in_folder(folder: &Path, progress: &dyn Progress) -> Result<Vec<PathBuf>> {
    let mut paths = files::children(folder);
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (name.ends_with(".toml") || name.ends_with(".json")) && !name.starts_with('.')
    });
    paths.sort();
    let is_other = |path: &PathBuf| {
        Source::read(path)
            .is_ok_and(|file| Notation::of(&file.text).is_none() && !Playtest::is_in(&file.text))
    };
    let (others, records): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_other);
    if records.is_empty() {
        return Err(Error::input(format!("{} has no .toml or .json records", folder.display())));
    }
    let others: Vec<String> = others.iter().map(|path| path.display().to_string()).collect();
    note_left_out("Not records, and so left out", &others, progress);
    Ok(records)
}

/// The game of a record, or those of a file of playtests, which may be far larger than a record.
fn games_in(path: &Path) -> Result<Vec<(String, Playtest)>> {
    let name = path.to_string_lossy();
    let label = printable(&name);
    let bytes = Source::bytes_up_to(path, MOST_PLAYTEST_BYTES)?;
    match decode(&bytes).map(|text| unfenced_lines(&text).join("\n")) {
        Ok(text) if Playtest::is_in(&text) => {
            let games = (1..).zip(Playtest::read_all(&label, &text)?);
            Ok(games.map(|(number, game)| (format!("game {number} of {name}"), game)).collect())
        }
        _ => Ok(vec![(name.into(), Record::from_bytes(&label, &bytes)?.into())]),
    }
}

/// Each game once. Of one that was saved several times, it keeps the longest record.
fn load(paths: &[PathBuf], progress: &dyn Progress) -> Result<Vec<(String, Playtest)>> {
    let all = paths.iter().map(|path| games_in(path)).collect::<Result<Vec<_>>>()?.concat();
    let records: Vec<&Record> = all.iter().map(|(_, game)| &game.record).collect();
    let mut places: Vec<usize> = (0..records.len()).collect();
    // Of equal copies, the one that says most is kept.
    places.sort_by_key(|&place| {
        let Playtest { record, seconds, rating, remark } = &all[place].1;
        Reverse((record.played().len(), seconds.len(), rating.is_some(), remark.len()))
    });
    // The longer games that have come through each position after so many turns.
    let mut longer = HashMap::<_, Vec<usize>>::new();
    let mut is_copy = vec![false; records.len()];
    for place in places {
        let record = records[place];
        let turns = record.played().len();
        let mut alike = longer.get(&(turns, record.now().position)).into_iter().flatten();
        is_copy[place] = alike.any(|&other| records[other].continues(record));
        for turns in 0..=turns {
            longer.entry((turns, record.moment(turns).position)).or_default().push(place);
        }
    }
    let mut games = Vec::new();
    let mut copies = Vec::new();
    for ((name, game), is_copy) in all.into_iter().zip(is_copy) {
        if is_copy { copies.push(name) } else { games.push((name, game)) }
    }
    note_left_out("Copies of other games, and so left out", &copies, progress);
    Ok(games)
}

fn note_left_out(reason: &str, paths: &[String], progress: &dyn Progress) {
    if !paths.is_empty() {
        let named = paths.iter().take(MOST_NAMED).cloned();
        let more = paths.len().saturating_sub(MOST_NAMED) as u64;
        let more = (more > 0).then(|| counted(more, "other"));
        progress.note(&format!("{reason}: {}.", listed(named.chain(more), "and")));
    }
}
