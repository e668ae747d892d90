//! `urlab plot`.

use std::path::PathBuf;

use serde_json::json;

use super::Console;
use crate::error::Result;
use crate::report::{RunFolder, Tallied};
use crate::text::printable;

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
        let page = Tallied::read(&folder, &manifest)?.report(&manifest)?.page;
        folder.write_page(&page)?;
        folder.write_charts(&page)?;
        folder.outputs.notes().iter().for_each(|note| console.warn(note));
        let (report, charts) = (self.dir.join("report.html"), page.charts().count());
        let report = report.to_string_lossy();
        console.show(
            || format!("Redrew {charts} charts and {}", printable(&report)),
            || json!({ "report": report, "charts": charts }),
        )
    }
}
