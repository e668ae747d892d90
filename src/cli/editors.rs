//! `urlab schema` and `urlab completions`: what editors and shells need to help with typing.

use clap::CommandFactory;

use super::{Cli, Console};
use crate::error::Result;
use crate::{Strategy, Variant};

/// Print the JSON Schema of a kind of file, for editors to complete and check it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab schema variant > variant.schema.json")]
pub struct Schema {
    /// The kind of file
    #[arg(value_parser = ["variant", "strategy"], ignore_case = true)]
    kind: String,
}

impl Schema {
    pub fn run(self, console: &Console) -> Result<()> {
        let schema = if self.kind.eq_ignore_ascii_case("variant") {
            Variant::schema()
        } else {
            Strategy::schema()
        };
        console.print(&schema)
    }
}

/// Print a script that completes urlab's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(urlab completions bash)")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "urlab", &mut script);
        console.print(String::from_utf8_lossy(&script).trim_end())
    }
}
