//! `urlab plot`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use crate::error::Result;
use crate::report::RunFolder;
use crate::study::Study;
use crate::text::printable;
use crate::tournament::Results;

/// Redraw a run's charts and report from its saved tallies, playing nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab plot results/run-001-tournament")]
pub struct Args {
    /// The run's folder
    dir: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let (folder, manifest) = RunFolder::open(&self.dir)?;
        let page = match manifest.kind.as_str() {
            "compare" | "sweep" | "design" => folder.read_tallies::<Study>()?.report(manifest)?.page,
            _ => Results::read(&folder, &manifest)?.report(manifest)?.page,
        };
        folder.write_page(&page)?;
        let (report, charts) = (self.dir.join("report.html"), page.charts().count());
        let report = report.to_string_lossy();
        console.show(
            || format!("Redrew {charts} charts and {}", printable(&report)),
            || json!({ "report": report, "charts": charts }),
        )
    }
}
