//! Finding what a name stands for: a path, a file in the local folder, or a built-in.

use std::path::{Path, PathBuf};

use super::source::{Place, Source};
use crate::error::{Error, Result};
use crate::text::{folded, quoted, suggestion};

/// Embeds `FOLDER/NAME.toml` for each name.
macro_rules! built_in {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name, ".toml")))),+]
    };
}
pub(crate) use built_in;

/// One kind of file.
pub struct Catalogue {
    pub noun: &'static str,
    pub folder: &'static str,
    pub built_ins: &'static [(&'static str, &'static str)],
    /// The tables that inherit key by key.
    pub merged_tables: &'static [&'static str],
    /// The lists of tables to which an override may add one, each with the key that names a table.
    pub growing_lists: &'static [(&'static str, &'static str)],
}

/// A name that can be loaded.
pub struct Listing {
    pub name: String,
    /// The local file, unless the built-in is what the name loads. An unchanged copy of a built-in
    /// counts as the built-in.
    pub file: Option<PathBuf>,
}

impl Catalogue {
    /// The built-ins in their order, then the other local files by name.
    pub fn list(&self) -> Vec<Listing> {
        let mut listings: Vec<Listing> = self
            .built_ins
            .iter()
            .map(|&(name, _)| Listing { name: name.into(), file: None })
            .collect();
        for (stem, path) in self.local_files() {
            match self.built_ins.iter().position(|(name, _)| *name == folded(&stem)) {
                Some(index)
                    if Source::read(&path)
                        .is_ok_and(|source| source.text == self.built_ins[index].1) => {}
                Some(index) => listings[index].file = Some(path),
                None => listings.push(Listing { name: stem, file: Some(path) }),
            }
        }
        listings
    }

    fn local_files(&self) -> Vec<(String, PathBuf)> {
        let paths = crate::host::files::children(Path::new(self.folder)).into_iter();
        let mut files: Vec<_> =
            paths.filter(|path| is_toml(path)).map(|path| (stem(&path), path)).collect();
        files.sort();
        files
    }

    /// The source that a name stands for, when it is written in `referrer` or typed.
    pub fn find(&self, name: &str, referrer: Option<&Source>) -> Result<Source> {
        let path = referrer.map_or(Path::new(""), Source::folder).join(name);
        if is_path(name) {
            return Source::read(&path);
        }
        // A built-in means the same in every folder, and a local `finkel.toml` may extend the
        // built-in that it hides.
        let may_use = |local: &Path| match referrer.map(|source| &source.place) {
            Some(Place::BuiltIn) => false,
            Some(Place::File(own)) => own.canonicalize().ok() != local.canonicalize().ok(),
            Some(Place::Typed) | None => true,
        };
        let mut locals = self.local_files();
        locals.sort_by_key(|(stem, _)| stem != name);
        if let Some((_, local)) =
            locals.iter().find(|(stem, local)| folded(stem) == folded(name) && may_use(local))
        {
            return Source::read(local);
        }
        if let Some((name, text)) = self.built_ins.iter().find(|(known, _)| *known == folded(name))
        {
            return Ok(Source::new(format!("built-in {name}"), text, Place::BuiltIn));
        }
        let mut known: Vec<String> = self.list().into_iter().map(|listing| listing.name).collect();
        if path.with_added_extension("toml").is_file() {
            known.insert(0, format!("{name}.toml"));
        } else if path.is_file() {
            let noun = self.noun;
            let own = quoted(&format!("./{name}"));
            return Err(Error::input(format!(
                "a {noun} is a TOML file: if {} is one, write {own}",
                quoted(name)
            )));
        }
        Err(Error::input(format!(
            "there is no {} {}: {}",
            self.noun,
            quoted(name),
            suggestion(name, &known)
        )))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub fn is_path(name: &str) -> bool {
    is_toml(Path::new(name)) || name.contains(std::path::is_separator)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
