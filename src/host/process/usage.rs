//! How much of the processor a bot's processes have had, where the system tells.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::host::files::children;

/// Linux counts processor time in these, on every architecture that Rust supports.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// In all, with that of the children that have ended.
    pub time: Duration,
    /// Whether a thread is running, or would be if a core were free.
    pub wants_to_run: bool,
}

/// The fields of a `stat` file after the program's name, which may have spaces.
fn fields(folder: &Path) -> Option<Vec<String>> {
    let stat = fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some(stat.rsplit_once(')')?.1.split_whitespace().map(str::to_owned).collect())
}

impl Usage {
    /// That of a process group. It is nothing on a system without Linux's `/proc`.
    pub fn of_group(group: u32) -> Self {
        let mut usage = Self::default();
        for process in children(Path::new("/proc")) {
            let own = fields(&process).filter(|fields| fields.get(2) == Some(&group.to_string()));
            let Some(own) = own else { continue };
            let ticks = own.iter().skip(11).take(4).flat_map(|ticks| ticks.parse::<u32>());
            usage.time += TICK * ticks.sum::<u32>();
            let mut threads =
                children(&process.join("task")).into_iter().filter_map(|task| fields(&task));
            usage.wants_to_run |=
                threads.any(|fields| fields.first().is_some_and(|state| state == "R"));
        }
        usage
    }
}
