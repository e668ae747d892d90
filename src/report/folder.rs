//! A run's folder: claiming one, and what goes into it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::manifest::{FORMAT, TALLIES};
use super::{Dialect, Manifest, Page, Sheet};
use crate::error::{Error, FileContext, Result};
use crate::files;

const MANIFEST: &str = "run.toml";
const LOCK: &str = "run.lock";
const JOURNAL: &str = "journal";
const PAGE: &str = "report.html";
const CHARTS: &str = "charts";
/// Every CSV file that a run can write. Overwriting a run removes these, and leaves a user's own.
const SHEETS: &[&str] = &[
    "pairings",
    "standings",
    "summary",
    "skill",
    "games",
    "balance",
    "ledger",
    "details",
    "effects",
    "skipped",
    "candidates",
];

/// Held with a lock, so that two runs cannot write one folder.
pub struct RunFolder {
    path: PathBuf,
    pub dialect: Dialect,
    _lock: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct Sealed {
    format: u32,
    checksum: String,
    tallies: Box<RawValue>,
}

fn checksum(tallies: &RawValue) -> String {
    format!("{:016x}", xxh3_64(tallies.get().as_bytes()))
}

/// What a run that was killed before it had written anything may leave.
fn is_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name == LOCK || name.starts_with(".tmp") && name.ends_with(".partial")
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    let file = path.join(MANIFEST);
    let not_run =
        |cause| Error::input(format!("{} is not a run's folder: cannot read {MANIFEST}: {cause}", path.display()));
    Manifest::from_toml(&fs::read_to_string(&file).map_err(not_run)?, &file)
}

impl RunFolder {
    /// Refuses a folder that holds anything, unless asked to overwrite. Nothing is changed.
    pub fn check_free(path: &Path, overwrite: bool) -> Result<()> {
        let is_taken = !overwrite
            && fs::read_dir(path).is_ok_and(|entries| entries.flatten().any(|entry| !is_leftover(&entry.path())));
        match path.ancestors().find(|place| place.exists()).filter(|place| !place.is_dir()) {
            Some(file) => Err(Error::input(format!("{} is a file, and results go in a folder", file.display()))),
            None if is_taken => Err(Error::input(format!(
                "{} is not empty: choose another folder, or add --resume or --overwrite",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    pub fn create(path: &Path, overwrite: bool, manifest: &Manifest) -> Result<Self> {
        let folder = Self::claim(path, || Self::check_free(path, overwrite))?;
        if path.join(MANIFEST).exists() && folder.journal().exists() {
            fs::remove_dir_all(folder.journal()).cannot("remove", &folder.journal())?;
        }
        folder.begin(manifest)
    }

    /// Refuses a folder unless it is free or holds the same run, with no more games. Nothing is changed.
    pub fn check_resumable(path: &Path, manifest: &Manifest) -> Result<()> {
        if Self::check_free(path, false).is_ok() {
            return Ok(());
        }
        let (saved, wanted) = (read_manifest(path)?, manifest.settings);
        let sizes = [
            (saved.settings.games > wanted.games, "--games to fewer"),
            (saved.settings.shard != wanted.shard, "the shard"),
        ];
        let changes = saved.changes(manifest).or(sizes.into_iter().find(|size| size.0).map(|size| size.1.into()));
        changes.map_or(Ok(()), |changes| {
            Err(Error::input(format!("cannot resume {}: this command changes {changes}", path.display())))
        })
    }

    /// As [`Self::create`], keeping the journal.
    pub fn resume(path: &Path, manifest: &Manifest) -> Result<Self> {
        Self::claim(path, || Self::check_resumable(path, manifest))?.begin(manifest)
    }

    /// The check is made again under the lock, in case another run came and went between the two.
    fn claim(path: &Path, check: impl Fn() -> Result<()>) -> Result<Self> {
        check()?;
        fs::create_dir_all(path).cannot("create", path)?;
        let folder = Self::lock(path)?;
        check().map(|()| folder)
    }

    fn begin(self, manifest: &Manifest) -> Result<Self> {
        if self.path.join(MANIFEST).exists() {
            self.clear()?;
        }
        files::write(&self.path.join(MANIFEST), manifest.to_toml()?).map(|()| self)
    }

    pub fn writing(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// The next unused `results/run-NNN-KIND`.
    pub fn fresh(manifest: &Manifest) -> Result<Self> {
        let root = Path::new("results");
        fs::create_dir_all(root).cannot("create", root)?;
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix("run-")?.split('-').next()?.parse::<u32>().ok()
        };
        let mut next =
            u64::from(fs::read_dir(root).cannot("read", root)?.flatten().filter_map(number).max().unwrap_or(0));
        loop {
            next += 1;
            let path = root.join(format!("run-{next:03}-{}", manifest.kind));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.cannot("create", &path).and_then(|()| Self::create(&path, false, manifest)),
            }
        }
    }

    pub fn open(path: &Path) -> Result<(Self, Manifest)> {
        read_manifest(path)?;
        Ok((Self::lock(path)?, read_manifest(path)?))
    }

    fn lock(path: &Path) -> Result<Self> {
        // A read-only folder, or a network file system without locks, is no reason to refuse.
        let lock = File::options().create(true).append(true).open(path.join(LOCK)).ok();
        match lock.as_ref().map(File::try_lock) {
            Some(Err(fs::TryLockError::WouldBlock)) => {
                Err(Error::input(format!("another run is writing to {}", path.display())))
            }
            _ => Ok(Self { path: path.into(), dialect: Dialect::default(), _lock: lock }),
        }
    }

    pub fn journal(&self) -> PathBuf {
        self.path.join(JOURNAL)
    }

    fn clear(&self) -> Result<()> {
        let charts = fs::read_dir(self.path.join(CHARTS)).into_iter().flatten().flatten().map(|entry| entry.path());
        let charts =
            charts.filter(|path| path.extension().is_some_and(|extension| extension == "svg" || extension == "png"));
        let names = SHEETS
            .iter()
            .map(|name| format!("{name}.csv"))
            .chain([TALLIES, PAGE, "design-1.toml", "design-2.toml", "design-3.toml"].map(String::from));
        let folders = [self.path.clone(), self.path.join(CHARTS), self.journal()];
        let all = folders.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let torn = all.filter(|path| is_leftover(path) && !path.ends_with(LOCK));
        let old = names.map(|name| self.path.join(name)).chain(charts).chain(torn).filter(|path| path.exists());
        old.collect::<Vec<_>>().iter().try_for_each(|path| fs::remove_file(path).cannot("remove", path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_tallies(&self, tallies: &impl Serialize) -> Result<()> {
        let path = self.path.join(TALLIES);
        let tallies = serde_json::value::to_raw_value(tallies).cannot("write", &path)?;
        let sealed = Sealed { format: FORMAT, checksum: checksum(&tallies), tallies };
        files::write(&path, serde_json::to_string(&sealed).cannot("write", &path)? + "\n")
    }

    pub fn read_tallies<T: DeserializeOwned>(&self) -> Result<T> {
        let path = self.path.join(TALLIES);
        let bytes = fs::read(&path)
            .map_err(|cause| Error::input(format!("cannot read {}: {cause}. Did the run finish?", path.display())))?;
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::input(format!("{} is damaged or cut short: {cause}", path.display()))
        };
        let sealed: Sealed = serde_json::from_slice(&bytes).map_err(|cause| damaged(&cause))?;
        if sealed.checksum != checksum(&sealed.tallies) {
            return Err(damaged(&"its checksum is wrong"));
        }
        serde_json::from_str(sealed.tallies.get()).map_err(|cause| damaged(&cause))
    }

    /// Sheets with no rows are left out.
    pub fn write_sheets(&self, sheets: &[Sheet]) -> Result<()> {
        debug_assert!(sheets.iter().all(|sheet| SHEETS.contains(&sheet.name)));
        sheets.iter().filter(|sheet| !sheet.rows.is_empty()).try_for_each(|sheet| sheet.write(&self.path, self.dialect))
    }

    pub fn write_page(&self, page: &Page) -> Result<()> {
        files::write(&self.path.join(PAGE), page.to_html()?)
    }

    /// Each of a page's charts as SVG and PNG.
    pub fn write_charts(&self, page: &Page) -> Result<()> {
        let folder = self.path.join(CHARTS);
        fs::create_dir_all(&folder).cannot("create", &folder)?;
        page.charts().collect::<Vec<_>>().into_par_iter().try_for_each(|chart| chart.write(&folder))
    }
}
