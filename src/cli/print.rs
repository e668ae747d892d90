//! `urlab print`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use super::options::Overwrite;
use crate::host::files;
use crate::report::print::{Paper, PrintAndPlay};
use crate::text::{counted, folded, printable, suggestion};
use crate::{Error, Result, Variant};

/// Make a PDF to print and play: the board, pieces to cut out, and a page of rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab print senet --out senet.pdf --paper letter")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    /// The PDF file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The size of the paper: a4 or letter
    #[arg(long, value_name = "SIZE", default_value = "a4", value_parser = parse_paper)]
    paper: Paper,
}

fn parse_paper(text: &str) -> Result<Paper, String> {
    match folded(text).as_str() {
        "a4" => Ok(Paper::A4),
        "letter" => Ok(Paper::Letter),
        _ => Err(suggestion(text, &["a4", "letter"])),
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let out = printable(&self.out.to_string_lossy());
        if !folded(&out).ends_with(".pdf") {
            return Err(Error::input(format!("{out} must end in .pdf")));
        }
        self.overwrite.check_picture(&self.out)?;
        let game = PrintAndPlay::new(&Variant::load(&self.variant)?, self.paper);
        super::options::make_folder_for(&self.out)?;
        files::write(&self.out, game.to_pdf(&self.out)?)?;
        let pages = counted(game.pages.len() as u64, "page");
        console.show(
            || {
                format!(
                    "Wrote {pages} to {out}. At full size, a square is {:.0} mm wide.",
                    game.square
                )
            },
            || json!({ "out": out, "pages": game.pages.len(), "square_mm": game.square }),
        )
    }
}
