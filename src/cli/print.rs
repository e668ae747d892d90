//! `urlab print`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use super::options::Overwrite;
use crate::host::files;
use crate::report::charts::stamp;
use crate::report::print::{Paper, PrintAndPlay, Style};
use crate::text::{counted, folded, printable, suggestion};
use crate::{Cache, Error, Result, Variant};

/// Make a PDF to print and play: the board, pieces to cut out, and a rulebook
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  urlab print senet --out senet.pdf --paper letter\n  urlab print rapids --out board.svg"
)]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    /// The PDF file to write, or an SVG file for the board alone
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The size of the paper: a4 or letter
    #[arg(long, value_name = "SIZE", default_value = "a4", value_parser = parse_paper)]
    paper: Paper,
    /// Show rows, columns and steps [default: only where the rules need them]
    #[arg(long)]
    coordinates: bool,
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
        let is_svg = folded(&out).ends_with(".svg");
        if !is_svg && !folded(&out).ends_with(".pdf") {
            return Err(Error::input(format!("{out} must end in .pdf or .svg")));
        }
        self.overwrite.check_picture(&self.out)?;
        let variant = Variant::load(&self.variant)?;
        let style = Style { paper: self.paper, coordinates: self.coordinates };
        super::options::make_folder_for(&self.out)?;
        if is_svg {
            files::write(&self.out, stamp::markup(&style.picture(&variant).svg()))?;
            return console.show(|| format!("Wrote the board to {out}."), || json!({ "out": out }));
        }
        let game = PrintAndPlay::new(&variant, style, &Cache::default(), console)?;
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
