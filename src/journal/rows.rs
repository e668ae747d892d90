//! A duel's single games, in a file beside the journal: five little-endian words each, and then any
//! choices.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, FileContext, Result};
use crate::game::{Choice, Seat};
use crate::measures::Played;
use crate::sim::Outcome;

const HEAD: usize = 20;
pub const EXTENSION: &str = "games";

pub struct StoredGame {
    pub outcome: Outcome,
    /// Each that was not forced, where an outside bot played.
    pub choices: Vec<Choice>,
}

/// The length of some rows, and the sum of their checksums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark(u64, u64);

impl Mark {
    fn of(row: &[u8]) -> Self {
        Self(row.len() as u64, xxh3_64(row))
    }

    pub fn then(self, more: Self) -> Self {
        Self(self.0 + more.0, self.1.wrapping_add(more.1))
    }
}

fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{:016x}.{EXTENSION}", xxh3_64(name.as_bytes())))
}

pub fn encode(played: &Played) -> (Vec<u8>, Mark) {
    let mut bytes = Vec::new();
    let mut mark = Mark::default();
    for (number, game) in played.games().enumerate() {
        let start = bytes.len();
        let choices = played.choices.get(number).map_or(&[][..], Vec::as_slice);
        let ending = game.winner.map_or(2, |winner| winner as u32) | u32::from(game.forfeit) << 2;
        bytes.extend(
            [ending, game.rolls, game.captures, game.light_net as u32, choices.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(choices.iter().map(|choice| choice.code()));
        mark = mark.then(Mark::of(&bytes[start..]));
    }
    (bytes, mark)
}

pub fn read(
    folder: &Path,
    name: &str,
    mark: Mark,
    mut take: impl FnMut(StoredGame) -> Result<()>,
) -> Result<()> {
    if mark.0 == 0 {
        return Ok(());
    }
    let path = path(folder, name);
    let mut seen = Mark::default();
    let mut bytes = Vec::new();
    let damaged = || {
        Error::input(format!(
            "{} is damaged or cut short: resuming the run plays its games again",
            path.display()
        ))
    };
    let mut file = BufReader::new(File::open(&path).map_err(|_| damaged())?.take(mark.0));
    while seen.0 < mark.0 {
        bytes.resize(HEAD, 0);
        file.read_exact(&mut bytes).map_err(|_| damaged())?;
        let [ending, rolls, captures, light_net, choices] =
            std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        (&mut file).take(choices.into()).read_to_end(&mut bytes).cannot("read", &path)?;
        seen = seen.then(Mark::of(&bytes));
        let winner = Seat::BOTH.get(ending as usize % 4).copied();
        let outcome =
            Outcome { winner, forfeit: ending >= 4, rolls, captures, light_net: light_net as i32 };
        take(StoredGame {
            outcome,
            choices: bytes[HEAD..].iter().map(|&choice| Choice::from_code(choice)).collect(),
        })?;
    }
    if seen == mark { Ok(()) } else { Err(damaged()) }
}

fn appending(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

pub fn append(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    let path = path(folder, name);
    appending(&path).and_then(|mut file| file.write_all(bytes)).cannot("write", &path)
}

/// Drops what was written after the journal last spoke of it.
pub fn cut(folder: &Path, name: &str, mark: Mark) -> Result<()> {
    let path = path(folder, name);
    if path.exists() {
        File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_len(mark.0))
            .cannot("write", &path)
    } else {
        Ok(())
    }
}

pub fn copy(from: &Path, to: &Path, name: &str, mark: Mark) -> Result<()> {
    if mark.0 == 0 {
        return Ok(());
    }
    read(from, name, mark, |_| Ok(()))?;
    let source = path(from, name);
    let target = path(to, name);
    let mut rows = File::open(&source).cannot("read", &source)?.take(mark.0);
    appending(&target)
        .and_then(|mut file| io::copy(&mut rows, &mut file))
        .map(drop)
        .cannot("write", &target)
}
