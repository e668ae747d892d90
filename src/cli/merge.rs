//! `urlab merge`.

use std::path::PathBuf;

use super::Console;
use super::output::{Csv, present};
use crate::{Output, Result};

/// Join the runs of --shard I/N into the run that one machine would have made
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab merge part-0 part-1 part-2 --out whole")]
pub struct Args {
    /// Every shard's folder, in any order
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace a run that is already in the folder
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    csv: Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let output = Output::new(&self.out).decimal_comma(self.csv.decimal_comma);
        let output = if self.overwrite { output.overwrite() } else { output };
        present(console, &output.merge(&self.dirs, console)?, false)
    }
}
