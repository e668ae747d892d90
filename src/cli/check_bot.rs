//! `urlab check-bot`.

use std::path::Path;

use serde_json::{Value, json};

use super::Console;
use super::options::{count_up_to, load_all};
use crate::error::{Error, Result};
use crate::strategy::{Finding, Grade, Kind};
use crate::text::joined;
use crate::{Strategy, Variant};

/// Between them they have every kind of choice.
const VARIANTS: [&str; 3] =
    ["finkel", "tablet", "finkel+pieces=3+stack=rosettes+backward=to-capture+pass=true"];

/// Test an outside bot against the protocol, and say what is wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab check-bot strategies/external.toml")]
pub struct Args {
    /// A strategy of kind `external`, a script such as bot.py, or a folder with either
    strategy: String,
    /// A variant to try it on; repeat for several
    #[arg(short, long = "variant", value_name = "VARIANT", default_values = VARIANTS)]
    variants: Vec<String>,
    /// Games on each variant
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = count_up_to::<u64>(1_000_000))]
    games: u64,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let path = Path::new(&self.strategy);
        let strategy = if Strategy::is_script_or_folder(path) {
            Strategy::of_entry(path)
        } else {
            Strategy::load(&self.strategy)
        }?;
        let mut findings = Vec::new();
        let has_failed =
            |findings: &[Finding]| findings.iter().any(|finding| finding.grade == Grade::Fail);
        let is_plain =
            path.exists() && matches!(strategy.kind, Kind::Priority(_) | Kind::Habits(..));
        if is_plain {
            findings.push(Finding {
                grade: Grade::Ok,
                text: "It loads, and has no program to try.".into(),
            });
        }
        for variant in load_all(&self.variants, Variant::load)? {
            if !has_failed(&findings) && !is_plain {
                findings.extend(strategy.check(&variant, self.games)?);
            }
        }
        let grade = |finding: &Finding| format!("{:?}", finding.grade).to_lowercase();
        let row = |finding: &Finding| json!({ "grade": grade(finding), "text": finding.text });
        console.show(
            || joined(findings.iter().map(|finding| format!("{:8}{}", grade(finding), finding.text)), "\n"),
            || json!({ "passed": !has_failed(&findings), "findings": findings.iter().map(row).collect::<Value>() }),
        )?;
        if has_failed(&findings) {
            Err(Error::failure(format!("{} does not keep to the protocol", strategy.label())))
        } else {
            Ok(())
        }
    }
}
