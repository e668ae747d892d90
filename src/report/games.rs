//! `games.csv`, streamed from a journal.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::Dialect;
use super::sheet::{BYTE_ORDER_MARK, inert};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::journal::Journal;
use crate::tournament::{Bracket, GameRow};

#[derive(Serialize)]
struct Line<'a> {
    game: u64,
    variant: &'a str,
    light: &'a str,
    dark: &'a str,
    /// In hexadecimal, since a spreadsheet would round a long decimal.
    seed: &'a str,
    pair: u64,
    winner: &'static str,
    forfeit: bool,
    rolls: u32,
    captures: u32,
    light_net: Option<i32>,
}

pub fn write(
    folder: &Path,
    dialect: Dialect,
    bracket: Bracket<'_>,
    journal: &Journal,
) -> Result<()> {
    let mut labels = bracket
        .variants
        .iter()
        .map(|variant| variant.label())
        .chain(bracket.entrants.iter().map(|entrant| &entrant.label[..]));
    let seed = format!("{:#x}", bracket.settings.seed);
    crate::files::replace(&folder.join("games.csv"), |file| {
        if !labels.all(str::is_ascii) {
            file.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut writer = dialect.writer().buffer_capacity(1 << 18).from_writer(file);
        let written =
            bracket.rows(journal, |&GameRow { number, variant, light, dark, unit, outcome }| {
                let line = Line {
                    game: number,
                    variant: &inert(variant.label()),
                    light: &inert(light),
                    dark: &inert(dark),
                    seed: &seed,
                    pair: unit,
                    winner: outcome.winner.map_or("unfinished", |winner| {
                        if winner == Seat::Light { "light" } else { "dark" }
                    }),
                    forfeit: outcome.forfeit,
                    rolls: outcome.rolls,
                    captures: outcome.captures,
                    light_net: variant.rules().has_betting().then_some(outcome.light_net),
                };
                writer.serialize(line).map_err(|cause| Error::failure(cause.to_string()))
            });
        written.map_err(io::Error::other)?;
        // Without this a full disk would go unnoticed.
        writer.flush()
    })
}
