//! A run's folder: claiming one, and what goes into it.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::manifest::{FORMAT, TALLIES};
use super::{Manifest, Page, Report};
use crate::error::{Error, FileContext, Result};
use crate::files;

const MANIFEST: &str = "run.toml";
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

/// Held with its `run.toml` locked, so that two runs cannot write one folder.
pub struct RunFolder {
    path: PathBuf,
    manifest: File,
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

impl RunFolder {
    /// Refuses a folder that holds anything, unless asked to overwrite. Nothing is changed.
    pub fn check_free(path: &Path, overwrite: bool) -> Result<()> {
        let is_taken = !overwrite && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some());
        match path.ancestors().find(|place| place.exists()).filter(|place| !place.is_dir()) {
            Some(file) => Err(Error::input(format!("{} is a file, and results go in a folder", file.display()))),
            None if is_taken => {
                Err(Error::input(format!("{} is not empty: choose another folder, or add --overwrite", path.display())))
            }
            None => Ok(()),
        }
    }

    pub fn create(path: &Path, overwrite: bool, manifest: &Manifest) -> Result<Self> {
        Self::check_free(path, overwrite)?;
        fs::create_dir_all(path).cannot("create", path)?;
        let (file, text) = (path.join(MANIFEST), manifest.to_toml()?);
        let was_run = file.exists();
        let mut folder = Self::lock(
            path,
            File::options()
                .write(true)
                .truncate(false)
                .create(true)
                .create_new(!overwrite)
                .open(&file)
                .cannot("create", &file)?,
        )?;
        if was_run {
            folder.clear()?;
        }
        folder.manifest.set_len(0).and_then(|()| folder.manifest.write_all(text.as_bytes())).cannot("write", &file)?;
        Ok(folder)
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
        let file = path.join(MANIFEST);
        let not_run =
            |cause| Error::input(format!("{} is not a run's folder: cannot read {MANIFEST}: {cause}", path.display()));
        let (mut folder, mut text) = (Self::lock(path, File::open(&file).map_err(not_run)?)?, String::new());
        folder.manifest.read_to_string(&mut text).map_err(not_run)?;
        Ok((folder, Manifest::from_toml(&text, &file)?))
    }

    fn lock(path: &Path, manifest: File) -> Result<Self> {
        match manifest.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                Err(Error::input(format!("another run is writing to {}", path.display())))
            }
            // Some network file systems have no locks, which is no reason to refuse a run.
            _ => Ok(Self { path: path.into(), manifest }),
        }
    }

    fn clear(&self) -> Result<()> {
        let charts = fs::read_dir(self.path.join(CHARTS)).into_iter().flatten().flatten().map(|entry| entry.path());
        let charts =
            charts.filter(|path| path.extension().is_some_and(|extension| extension == "svg" || extension == "png"));
        let names = SHEETS
            .iter()
            .map(|name| format!("{name}.csv"))
            .chain([TALLIES, PAGE, "design-1.toml", "design-2.toml", "design-3.toml"].map(String::from));
        let old = names.map(|name| self.path.join(name)).chain(charts).filter(|path| path.exists());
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
    pub fn write_report(&self, report: Report) -> Result<Report> {
        for sheet in report.sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
            debug_assert!(SHEETS.contains(&sheet.name));
            sheet.write(&self.path)?;
        }
        self.write_page(&report.page).map(|()| report)
    }

    /// The page, and each of its charts as SVG and PNG.
    pub fn write_page(&self, page: &Page) -> Result<()> {
        let folder = self.path.join(CHARTS);
        fs::create_dir_all(&folder).cannot("create", &folder)?;
        page.charts().collect::<Vec<_>>().into_par_iter().try_for_each(|chart| chart.write(&folder))?;
        files::write(&self.path.join(PAGE), page.to_html()?)
    }
}
