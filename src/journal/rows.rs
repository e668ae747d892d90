//! A duel's single games, in a file beside the journal. Each row is five little-endian words,
//! followed by a byte for each stored choice.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, FileContext, Result};
use crate::game::{Choice, Seat};
use crate::measures::Played;
use crate::sim::Outcome;

const ROW_HEAD_BYTES: usize = 20;
pub const EXTENSION: &str = "games";

pub struct StoredGame {
    pub outcome: Outcome,
    /// The choices that were not forced. They are kept only where a game must be played again from
    /// them.
    pub choices: Vec<Choice>,
}

/// The length of some rows in bytes, and the sum of their checksums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowsDigest(u64, u64);

impl RowsDigest {
    fn of(row: &[u8]) -> Self {
        Self(row.len() as u64, xxh3_64(row))
    }

    /// The digest of these rows followed by `more`.
    pub fn then(self, more: Self) -> Self {
        Self(self.0 + more.0, self.1.wrapping_add(more.1))
    }
}

fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{:016x}.{EXTENSION}", xxh3_64(name.as_bytes())))
}

pub fn encode(played: &Played) -> (Vec<u8>, RowsDigest) {
    let mut bytes = Vec::new();
    let mut digest = RowsDigest::default();
    for (number, game) in played.games().enumerate() {
        let start = bytes.len();
        let choices = played.choices.get(number).map_or(&[][..], Vec::as_slice);
        // The low two bits are the winner's seat, or 2 for none. The next bit marks a forfeit.
        let ending = game.winner.map_or(2, |winner| winner as u32) | u32::from(game.forfeit) << 2;
        bytes.extend(
            [ending, game.rolls, game.captures, game.light_net as u32, choices.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(choices.iter().map(|choice| choice.code()));
        digest = digest.then(RowsDigest::of(&bytes[start..]));
    }
    (bytes, digest)
}

pub fn read(
    folder: &Path,
    name: &str,
    digest: RowsDigest,
    mut take: impl FnMut(StoredGame) -> Result<()>,
) -> Result<()> {
    if digest.0 == 0 {
        return Ok(());
    }
    let path = path(folder, name);
    let mut seen = RowsDigest::default();
    let mut bytes = Vec::new();
    let damaged = || {
        Error::input(format!(
            "{} is damaged or cut short: resuming the run plays its games again",
            path.display()
        ))
    };
    let mut file = BufReader::new(File::open(&path).map_err(|_| damaged())?.take(digest.0));
    while seen.0 < digest.0 {
        bytes.resize(ROW_HEAD_BYTES, 0);
        file.read_exact(&mut bytes).map_err(|_| damaged())?;
        let [ending, rolls, captures, light_net, choices] =
            std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        (&mut file).take(choices.into()).read_to_end(&mut bytes).cannot("read", &path)?;
        seen = seen.then(RowsDigest::of(&bytes));
        let winner = Seat::BOTH.get(ending as usize % 4).copied();
        let outcome =
            Outcome { winner, forfeit: ending >= 4, rolls, captures, light_net: light_net as i32 };
        take(StoredGame {
            outcome,
            choices: bytes[ROW_HEAD_BYTES..]
                .iter()
                .map(|&choice| Choice::from_code(choice))
                .collect(),
        })?;
    }
    if seen == digest { Ok(()) } else { Err(damaged()) }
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

/// Drops the rows that were written after the journal was last saved.
pub fn truncate(folder: &Path, name: &str, digest: RowsDigest) -> Result<()> {
    let path = path(folder, name);
    if path.exists() {
        File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_len(digest.0))
            .cannot("write", &path)
    } else {
        Ok(())
    }
}

#[cfg(feature = "reports")]
pub fn copy(from: &Path, to: &Path, name: &str, digest: RowsDigest) -> Result<()> {
    if digest.0 == 0 {
        return Ok(());
    }
    read(from, name, digest, |_| Ok(()))?;
    let source = path(from, name);
    let target = path(to, name);
    let mut rows = File::open(&source).cannot("read", &source)?.take(digest.0);
    appending(&target)
        .and_then(|mut file| io::copy(&mut rows, &mut file))
        .map(drop)
        .cannot("write", &target)
}
