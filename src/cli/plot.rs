//! `urlab plot`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use crate::text::printable;
use crate::{Progress, Report, Result};

/// Redraw a run's charts and report from its saved tallies, playing nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab plot results/run-001-tournament")]
pub struct Args {
    /// The run's folder
    dir: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let redrawn = Report::redraw(&self.dir)?;
        redrawn.warnings().iter().for_each(|warning| console.warn(warning));
        let charts = redrawn.charts().count();
        let report = self.dir.join("report.html");
        let report = report.to_string_lossy();
        console.show(
            || format!("Redrew {charts} charts and {}", printable(&report)),
            || json!({ "report": report, "charts": charts }),
        )
    }
}
