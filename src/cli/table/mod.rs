//! `urlab play`, `urlab replay` and `urlab serve`.

use super::Console;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Console) -> Result<()> {
        match self {}
    }
}
