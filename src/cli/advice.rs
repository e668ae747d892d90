//! Ways round an error, in the options of the command that met it.

use crate::error::{Error, Remedy};
use crate::text::listed;

/// The long options of the running command. Advice names no others.
#[derive(Clone)]
pub struct Flags(Vec<String>);

impl Flags {
    pub fn of(command: &clap::Command) -> Self {
        Self(
            command
                .get_arguments()
                .filter_map(|argument| Some(format!("--{}", argument.get_long()?)))
                .collect(),
        )
    }

    fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|known| known == flag)
    }

    /// The error, with any way round it added to its message.
    pub fn advised(&self, error: &Error) -> Error {
        Error::new(error.kind(), format!("{error}{}", self.advice(error).unwrap_or_default()))
    }

    fn advice(&self, error: &Error) -> Option<String> {
        match error.remedy()? {
            Remedy::LearnedExpert => {
                self.has("--yardstick").then(|| " `--yardstick learned` needs no table.".into())
            }
            Remedy::AnyPort => self.has("--port").then(|| " `--port 0` takes any free one.".into()),
            Remedy::Reuse => self.has("--overwrite").then(|| ", or add --overwrite".into()),
            Remedy::ReuseFolder => {
                let flags: Vec<&str> =
                    ["--resume", "--overwrite"].into_iter().filter(|flag| self.has(flag)).collect();
                (!flags.is_empty()).then(|| format!(", or add {}", listed(flags, "or")))
            }
            Remedy::SolveFirst(command) => Some(format!(" Run `{command}` first.")),
            Remedy::Continue(command) if self.has("--resume") => {
                Some(format!("\nTo continue, run:\n  {command}"))
            }
            Remedy::Continue(_) => Some("\nTo continue, run the same command again.".into()),
        }
    }
}
