//! The layering that docs/architecture.md describes.
//!
//! The check reads tokens rather than text, so it skips comments and strings, and sees inside
//! macros' arguments.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const LAYERS: &[&str] = &[
    "error",
    "text",
    "bits",
    "simd",
    "progress",
    "host",
    "pace",
    "store",
    "rng",
    "stats",
    "game",
    "input",
    "variant",
    "sim",
    "solver",
    "learn",
    "strategy",
    "environment",
    "measures",
    "journal",
    "tournament",
    "tune",
    "study",
    "run",
    "play",
    "report",
    "output",
    "app",
    "cli",
];
/// The layers up to this one are the core, which must run in a browser.
const LAST_OF_THE_CORE: &str = "study";
/// The only parts of the core that may use [`MACHINE`].
const EDGES: &[&str] = &[
    "src/simd.rs",
    "src/host",
    "src/store/disk",
    "src/input/catalogue.rs",
    "src/input/source.rs",
    "src/journal",
];
const MACHINE: &[&str] = &[
    "std::env",
    "std::fs",
    "std::net",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "dirs",
    "fs4",
    "memmap2",
    "positioned_io",
    "tempfile",
];
const PRINTING: &[&str] = &["print", "println", "eprint", "eprintln", "dbg"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .filter(|&extension| extension == "rs" && !path.ends_with("tests.rs"))
            .map(|_| path.into())
            .into_iter()
            .collect(),
    }
}

fn listed(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Takes one path from the front of `tokens`. A list in braces makes several of it, as in `a::{b,
/// c::d}`.
fn take_paths(tokens: &mut &[TokenTree]) -> Vec<Vec<String>> {
    let (first, rest) = tokens.split_first().expect("a path is not empty");
    *tokens = rest;
    if let TokenTree::Group(group) = first {
        let inside = listed(group.stream());
        let items = inside.split(|token| is_mark(token, ',')).filter(|item| !item.is_empty());
        return items.flat_map(|mut item| take_paths(&mut item)).collect();
    }
    let tails = match rest {
        [a, b, tail @ ..] if is_mark(a, ':') && is_mark(b, ':') => {
            *tokens = tail;
            take_paths(tokens)
        }
        _ => vec![Vec::new()],
    };
    tails.into_iter().map(|tail| [vec![first.to_string()], tail].concat()).collect()
}

/// What some code uses, leaving out each item that is marked `#[cfg(test)]`.
#[derive(Default)]
struct Uses {
    /// Each path, with how many modules below the crate's root it is written.
    paths: Vec<(usize, Vec<String>)>,
    macros: Vec<String>,
}

impl Uses {
    fn of(code: &str, depth: usize) -> Self {
        let mut uses = Self::default();
        uses.scan(&listed(code.parse().unwrap()), depth);
        uses
    }

    fn scan(&mut self, mut tokens: &[TokenTree], depth: usize) {
        use TokenTree::{Group, Ident};
        while !tokens.is_empty() {
            match tokens {
                [hash, attribute, rest @ ..]
                    if is_mark(hash, '#')
                        && attribute.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    let end = rest.iter().position(|token| {
                        is_block(token) || is_mark(token, ';') || is_mark(token, ',')
                    });
                    tokens = end.map_or(&[], |end| &rest[end + 1..]);
                }
                [Ident(word), Ident(_), Group(body), rest @ ..] if word == "mod" => {
                    self.scan(&listed(body.stream()), depth + 1);
                    tokens = rest;
                }
                [Ident(_), ..] => {
                    let paths = take_paths(&mut tokens);
                    if matches!(tokens, [bang, Group(_), ..] if is_mark(bang, '!')) {
                        self.macros.extend(paths.iter().filter_map(|path| path.last().cloned()));
                    }
                    self.paths.extend(paths.into_iter().map(|path| (depth, path)));
                }
                [Group(group), rest @ ..] => {
                    self.scan(&listed(group.stream()), depth);
                    tokens = rest;
                }
                _ => tokens = &tokens[1..],
            }
        }
    }
}

/// The name at the crate's root that a path goes through, if it goes through the root.
fn root_name(path: &[String], depth: usize) -> Option<&String> {
    let path = if path[0] == "self" { &path[1..] } else { path };
    let steps_up = path.iter().take_while(|&part| part == "super").count();
    if path.first()? == "crate" {
        path.get(1)
    } else {
        path.get(steps_up).filter(|_| steps_up == depth)
    }
}

/// The module of each name that lib.rs re-exports.
fn re_exports() -> HashMap<String, String> {
    let uses = Uses::of(&std::fs::read_to_string("src/lib.rs").unwrap(), 0);
    let paths = uses.paths.into_iter().map(|(_, path)| path).filter(|path| path.len() > 1);
    paths.map(|path| (path[path.len() - 1].clone(), path[0].clone())).collect()
}

/// The path from the crate's root to the module of a file or a folder.
fn modules(path: &Path) -> Vec<String> {
    let stem = path.with_extension("");
    let parts = stem.iter().skip(1).map(|part| part.to_str().unwrap().to_string());
    parts.filter(|part| part != "mod").collect()
}

/// What the file at `path` uses and must not.
fn violations(path: &Path, code: &str) -> Vec<String> {
    let modules = modules(path);
    if ["lib", "main", "cli"].contains(&modules[0].as_str()) {
        return Vec::new();
    }
    let layer = |module: &str| LAYERS.iter().position(|&name| name == module);
    let own_layer = layer(&modules[0]).expect(&modules[0]);
    let is_edge = EDGES.iter().any(|edge| path.starts_with(edge));
    let is_pure = Some(own_layer) <= layer(LAST_OF_THE_CORE) && !is_edge;
    let re_exports = re_exports();
    let uses = Uses::of(code, modules.len());

    let mut found: Vec<String> =
        uses.macros.into_iter().filter(|name| PRINTING.contains(&name.as_str())).collect();
    for (depth, path) in &uses.paths {
        if path[0] == "clap" {
            found.push("clap".into());
        }
        let is_in = |part: &&&str| (path.join("::") + "::").starts_with(&format!("{part}::"));
        found.extend(MACHINE.iter().filter(is_in).filter(|_| is_pure).map(|part| part.to_string()));
        if let Some(name) = root_name(path, *depth) {
            let module = re_exports.get(name).unwrap_or(name);
            // A name of no layer, such as `*`, could bring in any of them.
            if layer(module).is_none_or(|layer| layer > own_layer) {
                found.push(module.clone());
            }
        }
    }
    found
}

#[test]
fn a_module_uses_only_those_before_it_and_only_the_edges_use_the_machine() {
    let sources = sources(Path::new("src"));
    assert!(sources.len() > LAYERS.len());
    let mut found = Vec::new();
    for path in sources {
        let code = std::fs::read_to_string(&path).unwrap();
        found.extend(
            violations(&path, &code)
                .into_iter()
                .map(|name| format!("{} uses {name}", path.display())),
        );
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_check_finds_a_later_module_however_it_is_named() {
    let check = |code| violations(Path::new("src/sim/game.rs"), code).join(" ");
    for (code, expected) in [
        ("use crate::report::Page;", "report"),
        ("use crate::{game::{Seat, Turn}, solver::Solution as Table, app};", "solver app"),
        ("use crate::{Rules, Strategy};", "strategy"),
        ("use {std::fmt, crate::learn};", "learn"),
        ("use crate::*;", "*"),
        ("use super::super::study::Study;", "study"),
        ("mod inner { use super::super::super::study; }", "study"),
        ("fn f() { vec![crate::Tournament::new::<u8>()]; }", "tournament"),
        ("#[cfg(test)] use crate::app; use crate::cli;", "cli"),
        ("#[cfg(test)] mod tests { use crate::app; } fn f(_: crate::Solver) {}", "solver"),
        ("fn f() { std::eprint!(\"a\"); }", "eprint"),
        ("#[derive(clap::Args)] struct A;", "clap"),
        (
            "use std::time::{Duration, Instant}; use std::{fmt, fs::File};",
            "std::time::Instant std::fs",
        ),
        (
            "/// [`crate::Strategy`]\npub(crate) fn f(_: crate::Rules, _: super::Bot) { \
             \"crate::app\"; }",
            "",
        ),
    ] {
        assert_eq!(check(code), expected, "{code}");
    }
}

#[test]
fn only_the_engine_and_the_variant_files_know_the_keys_of_a_rule() {
    let knows = |path: &PathBuf| {
        let uses = Uses::of(&std::fs::read_to_string(path).unwrap(), 0);
        uses.paths.iter().flat_map(|(_, path)| path).any(|name| name == "setup" || name == "Setup")
    };
    let knowing: Vec<PathBuf> = sources(Path::new("src")).into_iter().filter(knows).collect();
    assert!(knowing.contains(&"src/variant/keys.rs".into()));
    let is_outside =
        |path: &&PathBuf| !path.starts_with("src/game") && !path.starts_with("src/variant");
    assert_eq!(knowing.iter().filter(is_outside).collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}

/// The other files of its own folder, or folders in it, that a file names.
fn siblings(path: &Path, folder: &Path) -> Vec<String> {
    let modules = modules(path);
    let prefix = self::modules(folder);
    let uses = Uses::of(&std::fs::read_to_string(path).unwrap(), modules.len());
    let sibling = |(depth, path): &(usize, Vec<String>)| {
        let steps_up = path.iter().take_while(|&part| part == "super").count();
        let whole = match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "super" => [modules.get(..depth - steps_up)?, &path[steps_up..]].concat(),
            _ => return None,
        };
        whole.strip_prefix(&prefix[..])?.first().cloned()
    };
    uses.paths.iter().filter_map(sibling).collect()
}

/// The parts of a folder that are in a circle of imports, or depend on one.
fn tangled(folder: &Path) -> Vec<String> {
    let mut imports: HashMap<String, Vec<String>> = HashMap::new();
    for path in sources(folder) {
        if let Some(part) = modules(&path).get(modules(folder).len()) {
            let others = siblings(&path, folder).into_iter().filter(|other| other != part);
            imports.entry(part.clone()).or_default().extend(others);
        }
    }
    assert!(imports.values().any(|others| !others.is_empty()), "{folder:?}");
    let is_free = |imports: &HashMap<String, Vec<String>>, part: &String| {
        imports[part].iter().all(|other| !imports.contains_key(other))
    };
    while let Some(part) = imports.keys().find(|part| is_free(&imports, part)).cloned() {
        imports.remove(&part);
    }
    imports.into_keys().collect()
}

#[test]
fn the_files_of_these_folders_import_each_other_in_no_circle() {
    for folder in ["solver", "solver/rows", "store", "measures", "report/charts"] {
        assert_eq!(tangled(&Path::new("src").join(folder)), [""; 0], "{folder}");
    }
}
