//! Writing files into a folder where a user's own may be, without losing any of those.
//!
//! The folder keeps a list of each file that urlab wrote, with its checksum. Only a file that
//! matches the list is ever replaced or removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use crate::error::{FileContext, Result};
use crate::host::files::{self, checksum};
use crate::progress::locked;
use crate::text::{joined, printable};

/// A line for each version of each file: its checksum, a space, and its path within the folder.
pub const LIST: &str = "written.txt";

pub const CHARTS: &str = "charts";

/// The folder that holds a run's finished results while it grows.
pub const PREVIOUS: &str = "previous";

/// The checksums that urlab has written under each name.
type List = BTreeMap<String, BTreeSet<u64>>;

pub struct Outputs {
    folder: PathBuf,
    /// Where each file that was written through this went, by the name that it was to have.
    written: Mutex<BTreeMap<String, String>>,
    /// What happened to each of the user's files, by its name.
    notes: Mutex<BTreeMap<String, String>>,
    /// Where files that were in the way have gone, once there is one.
    aside: Mutex<Option<PathBuf>>,
}

impl Outputs {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            written: Mutex::default(),
            notes: Mutex::default(),
            aside: Mutex::default(),
        }
    }

    /// Whether the folder has a list, which not every stored run does.
    pub fn has_list(&self) -> bool {
        self.folder.join(LIST).exists()
    }

    /// `fill` writes into an empty folder, and its files then move to the same places in the real
    /// one.
    pub fn write<T>(&self, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let staging = tempfile::Builder::new().suffix(files::PARTIAL).tempdir_in(&self.folder);
        let staging = staging.cannot("write to", &self.folder)?;
        let filled = fill(staging.path())?;
        let list = self.read_list()?;
        let mut additions = List::new();
        let mut moves = Vec::new();
        for name in names_under(staging.path()) {
            let source = staging.path().join(&name);
            let sum = checksum(&source).cannot("read", &source)?;
            let target = self.make_room(&name, sum, &list)?;
            locked(&self.written).insert(name, target.clone());
            moves.push((source, self.folder.join(&target)));
            if !is_listed(&list, &target, sum) {
                additions.entry(target).or_default().insert(sum);
            }
        }
        // The list goes first, so that a kill never leaves a file of ours that looks like the
        // user's.
        self.extend_list(&additions)?;
        for (source, target) in &moves {
            move_file(source, target)?;
        }
        let folders: BTreeSet<&Path> =
            moves.iter().map(|(_, target)| files::parent(target)).collect();
        folders.into_iter().for_each(files::sync_folder);
        Ok(filled)
    }

    /// Each file that was written through this, by the name that it was to have, with its path.
    pub fn written(&self) -> Vec<(String, PathBuf)> {
        let written = locked(&self.written);
        written.iter().map(|(name, target)| (name.clone(), self.folder.join(target))).collect()
    }

    /// Removes every file that urlab wrote earlier and nobody has changed.
    pub fn clear(&self) -> Result<()> {
        let written: BTreeSet<String> = locked(&self.written).values().cloned().collect();
        self.remove_unless(|name| written.contains(name))?;
        let previous = self.folder.join(PREVIOUS);
        for folder in [previous.join(CHARTS), previous] {
            let _unless_it_holds_more = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// As [`Self::clear`], keeping what has been [retired](Self::retire).
    pub fn clear_current(&self) -> Result<()> {
        self.remove_unless(is_retired)
    }

    fn remove_unless(&self, is_kept: impl Fn(&str) -> bool) -> Result<()> {
        let mut kept = List::new();
        for (name, sums) in self.read_list()? {
            let path = self.folder.join(&name);
            if !is_kept(&name) {
                match checksum(&path) {
                    Ok(sum) if sums.contains(&sum) => files::remove(&path)?,
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    _ => {
                        let note = format!("{} was edited, so it is kept as it is", path.display());
                        locked(&self.notes).entry(name.clone()).or_insert(note);
                    }
                }
            }
            if path.exists() {
                kept.insert(name, sums);
            }
        }
        files::write(&self.folder.join(LIST), lines(&kept))
    }

    /// Moves the results that nobody has changed into [`PREVIOUS`], with copies of some `others`.
    /// They stay there until the next [`Self::clear`].
    pub fn retire(&self, others: &[&str]) -> Result<()> {
        let list = self.read_list()?;
        let current = list.keys().map(String::as_str).filter(|name| !is_retired(name));
        for name in others.iter().copied().chain(current) {
            let source = self.folder.join(name);
            let is_other = others.contains(&name);
            let Ok(sum) = checksum(&source) else { continue };
            if is_other || is_listed(&list, name, sum) {
                let target = self.make_room(&format!("{PREVIOUS}/{name}"), sum, &list)?;
                self.extend_list(&List::from([(target.clone(), BTreeSet::from([sum]))]))?;
                let target = self.folder.join(target);
                let folder = files::parent(&target);
                fs::create_dir_all(folder).cannot("create", folder)?;
                if is_other {
                    copy_file(&source, &target)?;
                } else {
                    move_file(&source, &target)?;
                }
            }
        }
        Ok(())
    }

    /// Moves a file or folder, if it is there, into a new folder called `earlier-N`.
    pub fn set_aside(&self, name: &str) -> Result<()> {
        let source = self.folder.join(name);
        if !source.exists() {
            return Ok(());
        }
        let target = self.aside_folder()?.join(name);
        fs::create_dir_all(files::parent(&target)).cannot("create", files::parent(&target))?;
        match fs::rename(&source, &target) {
            // Another `plot` of the same run has just moved it.
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            moved => moved.cannot("move", &source),
        }
    }

    /// Adds to [`Self::notes`], in place of any earlier note about this name.
    pub fn note(&self, name: &str, note: String) {
        locked(&self.notes).insert(name.into(), note);
    }

    /// What the user should be told about their files.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = locked(&self.notes).values().cloned().collect();
        if let Some(aside) = &*locked(&self.aside) {
            notes.push(format!(
                "older files that urlab cannot tell from yours are kept in {}",
                aside.display()
            ));
        }
        notes.iter().map(|note| printable(note)).collect()
    }

    /// The name under which a new file can be written with nothing lost.
    fn make_room(&self, name: &str, new_sum: u64, list: &List) -> Result<String> {
        let is_replaceable = |name: &str| match checksum(&self.folder.join(name)) {
            Ok(sum) => sum == new_sum || is_listed(list, name, sum),
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        if is_replaceable(name) {
            return Ok(name.into());
        }
        // An unlisted file is most likely an old result, which would mislead under its usual name.
        // A variant's file is there to be edited and used, so it stays.
        if !list.contains_key(name) && !name.ends_with(".toml") {
            self.set_aside(name)?;
            return Ok(name.into());
        }
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
        let mut beside = format!("{stem}.new.{extension}");
        let mut number = 1;
        while !is_replaceable(&beside) && self.folder.join(&beside).exists() {
            number += 1;
            beside = format!("{stem}.new-{number}.{extension}");
        }
        let [old, new] = [name, &beside].map(|name| self.folder.join(name).display().to_string());
        self.note(
            name,
            format!(
                "{old} is kept as it is, since it may hold your edits: the new version is {new}"
            ),
        );
        Ok(beside)
    }

    fn aside_folder(&self) -> Result<PathBuf> {
        let mut aside = locked(&self.aside);
        let mut number = 0;
        loop {
            if let Some(folder) = &*aside {
                return Ok(folder.clone());
            }
            number += 1;
            let folder = self.folder.join(format!("earlier-{number}"));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => *aside = created.cannot("create", &folder).map(|()| Some(folder))?,
            }
        }
    }

    /// A damaged line is skipped, which only makes its file look like the user's.
    fn read_list(&self) -> Result<List> {
        let path = self.folder.join(LIST);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.cannot("read", &path)?,
        };
        let mut list = List::new();
        for (sum, name) in
            String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once(' '))
        {
            let is_inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            if is_inside && let Ok(sum) = u64::from_str_radix(sum, 16) {
                list.entry(name.into()).or_default().insert(sum);
            }
        }
        Ok(list)
    }

    /// It appends, so that two `plot`s of one run keep each other's lines.
    fn extend_list(&self, additions: &List) -> Result<()> {
        if additions.is_empty() {
            return Ok(());
        }
        let path = self.folder.join(LIST);
        let mut file =
            File::options().create(true).append(true).open(&path).cannot("write", &path)?;
        // The line break ends any line that a full disk cut short.
        file.write_all(format!("\n{}", lines(additions)).as_bytes()).cannot("write", &path)?;
        files::sync(&file).cannot("write", &path)
    }
}

fn is_retired(name: &str) -> bool {
    Path::new(name).starts_with(PREVIOUS)
}

fn is_listed(list: &List, name: &str, sum: u64) -> bool {
    list.get(name).is_some_and(|sums| sums.contains(&sum))
}

fn lines(list: &List) -> String {
    joined(
        list.iter()
            .flat_map(|(name, sums)| sums.iter().map(move |sum| format!("{sum:016x} {name}\n"))),
        "",
    )
}

/// The path of each file within a folder, with `/` between its parts on every system.
fn names_under(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in files::children(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            names.extend(names_under(&path).iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name.into());
        }
    }
    names
}

fn copy_file(source: &Path, target: &Path) -> Result<()> {
    files::replace(target, |file| io::copy(&mut File::open(source)?, file).map(drop))
}

fn move_file(source: &Path, target: &Path) -> Result<()> {
    let folder = files::parent(target);
    fs::create_dir_all(folder).cannot("create", folder)?;
    match fs::rename(source, target) {
        // A subfolder can be a link to another disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => copy_file(source, target),
        moved => moved.cannot("write", target),
    }
}
