//! A bot as someone hands it in: a strategy file, a script, or a folder with one of those.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::external::External;
use super::{Kind, Strategy};
use crate::error::{Error, Result};
use crate::host::files::children;
use crate::text::{listed, printable, quoted};

/// The program that runs each kind of script.
const INTERPRETERS: [(&str, &str); 8] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("js", "node"),
    ("mjs", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("jl", "julia"),
    ("r", "Rscript"),
    ("sh", "sh"),
];
/// What a folder's own file is called, where it has several.
const MAIN_STEMS: [&str; 2] = ["bot", "main"];

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_strategy_file(path: &Path) -> bool {
    path.is_file()
        && extension(path) == "toml"
        && !["Cargo.toml", "pyproject.toml"].contains(&&*name(path))
}

/// The command that runs a script or a program in its folder.
fn command(path: &Path) -> Option<Vec<String>> {
    let file = format!("./{}", name(path));
    let extension = extension(path);
    match INTERPRETERS.iter().find(|(known, _)| *known == extension) {
        _ if !path.is_file() => None,
        Some((_, interpreter)) => Some(vec![(*interpreter).into(), file]),
        None => {
            (extension == "exe" || extension.is_empty() && is_executable(path)).then(|| vec![file])
        }
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

/// A folder's contents in order, without what editors, archivers and Python leave there.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let mut paths = children(folder);
    paths.retain(|path| !name(path).starts_with('.') && !name(path).starts_with("__"));
    paths.sort();
    paths
}

/// The file that stands for a folder.
fn main_file(folder: &Path) -> Result<PathBuf> {
    let (mut files, others): (Vec<_>, Vec<_>) =
        contents(folder).into_iter().partition(|path| is_strategy_file(path));
    if files.is_empty() {
        files.extend(others.into_iter().filter(|path| command(path).is_some()));
    }
    let is_main = |path: &&PathBuf| files.len() == 1 || MAIN_STEMS.contains(&&*stem(path));
    files.iter().find(is_main).cloned().ok_or_else(|| {
        Error::input(match files.is_empty() {
            true => format!("{} has no strategy file and no script", quoted(&name(folder))),
            false => format!(
                "{} has {}: call the one to run `bot` or `main`",
                quoted(&name(folder)),
                listed(files.iter().map(|path| quoted(&name(path))), "and")
            ),
        })
    })
}

/// One thing in a contest's folder.
pub struct Entry {
    pub label: String,
    pub bot: Result<Strategy>,
}

impl Strategy {
    /// Whether [`Self::of_entry`] is the way to load this, and [`Self::load`] is not.
    #[cfg(feature = "cli")]
    pub(crate) fn is_script_or_folder(path: &Path) -> bool {
        path.is_dir() || command(path).is_some()
    }

    /// Loads a strategy file, a script or a folder, as a contest does.
    ///
    /// # Errors
    /// If it is none of those, or a key or value is wrong.
    pub fn of_entry(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = if path.is_dir() { main_file(path)? } else { path.into() };
        let folder = crate::host::files::parent(&file);
        let mut bot = match command(&file) {
            Some(command) => {
                Self::of_kind("", Kind::External(External::new(command, folder.into())))
            }
            None => Self::load(&file.to_string_lossy())?,
        };
        if let (Kind::External(external), true) = (&mut bot.kind, path.is_dir()) {
            let scripts = contents(folder).into_iter().filter(|path| command(path).is_some());
            external.helpers = scripts.map(|path| name(&path)).collect();
        }
        Ok(bot.labelled(&printable(&if path.is_dir() { name(path) } else { stem(path) })))
    }

    /// The same bot under an organiser's limits, in place of its own.
    fn limited(mut self, move_time: Duration) -> Result<Self> {
        match &mut self.kind {
            Kind::Priority(_) | Kind::Habits(..) => {}
            Kind::External(own) => {
                let usual = External::new(own.command.clone(), own.folder.clone());
                *own = External { timeout: move_time, helpers: own.helpers.clone(), ..usual };
            }
            _ => {
                return Err(Error::input(
                    "it uses one of urlab's own experts or searches, and an entrant must be of kind `priority`, `habits` or `external`",
                ));
            }
        }
        Ok(self)
    }
}

/// Every entrant in a folder, and the names of the files that are none.
pub fn entries(folder: &Path, move_time: Duration) -> Result<(Vec<Entry>, Vec<String>)> {
    if !folder.is_dir() {
        return Err(Error::input(format!("{} is not a folder", folder.display())));
    }
    let is_entry =
        |path: &PathBuf| path.is_dir() || is_strategy_file(path) || command(path).is_some();
    let (paths, others): (Vec<_>, Vec<_>) = contents(folder).into_iter().partition(is_entry);
    let mut bots: Vec<_> = paths.iter().map(|path| (path, Strategy::of_entry(path))).collect();

    // A script that a strategy file beside it runs is a part of that entrant.
    let files = bots.iter().filter(|(path, _)| is_strategy_file(path)).flat_map(|(_, bot)| bot);
    let parts: Vec<PathBuf> =
        files.flat_map(Strategy::files).map(|(name, _)| folder.join(name)).collect();
    bots.retain(|(path, _)| !parts.iter().any(|part| part.starts_with(path)));

    let short = |path: &Path| if path.is_dir() { name(path) } else { stem(path) };
    let shorts: Vec<String> = bots.iter().map(|(path, _)| short(path)).collect();
    let entry = |(path, bot): (&PathBuf, Result<Strategy>)| {
        let is_shared = shorts.iter().filter(|other| **other == short(path)).count() > 1;
        let label = printable(&if is_shared { name(path) } else { short(path) });
        Entry { bot: bot.and_then(|bot| bot.labelled(&label).limited(move_time)), label }
    };
    let others = others.iter().filter(|path| !parts.contains(path));
    Ok((bots.into_iter().map(entry).collect(), others.map(|path| printable(&name(path))).collect()))
}
