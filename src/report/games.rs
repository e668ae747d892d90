//! `games.csv`, written as the games are played.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::RunFolder;
use super::sheet::{BYTE_ORDER_MARK, inert};
use crate::error::{FileContext, Result};
use crate::game::Seat;
use crate::tournament::GameRow;

pub struct GamesFile {
    path: PathBuf,
    writer: csv::Writer<File>,
    /// In hexadecimal, since a spreadsheet would round a long decimal.
    seed: String,
    written: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    game: u64,
    variant: &'a str,
    light: &'a str,
    dark: &'a str,
    seed: &'a str,
    pair: u64,
    winner: &'static str,
    forfeit: bool,
    rolls: u32,
    captures: u32,
    light_net: Option<i32>,
}

impl GamesFile {
    pub fn create<'a>(folder: &RunFolder, seed: u64, mut labels: impl Iterator<Item = &'a str>) -> Result<Self> {
        let path = folder.path().join("games.csv");
        let mut file = File::create(&path).cannot("write", &path)?;
        if !labels.all(str::is_ascii) {
            file.write_all(BYTE_ORDER_MARK.as_bytes()).cannot("write", &path)?;
        }
        let writer = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(file);
        Ok(Self { path, writer, seed: format!("{seed:#x}"), written: 0 })
    }

    pub fn write(&mut self, &GameRow { variant, light, dark, unit, outcome }: &GameRow<'_>) -> Result<()> {
        self.written += 1;
        let line = Line {
            game: self.written,
            variant: &inert(variant.label()),
            light: &inert(light),
            dark: &inert(dark),
            seed: &self.seed,
            pair: unit,
            winner: outcome.winner.map_or("unfinished", |winner| if winner == Seat::Light { "light" } else { "dark" }),
            forfeit: outcome.forfeit,
            rolls: outcome.rolls,
            captures: outcome.captures,
            light_net: variant.rules().setup.betting.map(|_| outcome.light_net),
        };
        self.writer.serialize(line).cannot("write", &self.path)
    }

    /// Without this a full disk would go unnoticed.
    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().cannot("write", &self.path)
    }
}
