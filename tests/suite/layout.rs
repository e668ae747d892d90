//! The layering that docs/architecture.md describes.

use std::path::{Path, PathBuf};

const LAYERS: &[&str] = &[
    "error",
    "text",
    "files",
    "progress",
    "cache",
    "rng",
    "stats",
    "game",
    "input",
    "variant",
    "play",
    "solver",
    "learn",
    "strategy",
    "analysis",
    "tournament",
    "study",
    "report",
    "ui",
    "cli",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|&extension| extension == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

#[test]
fn a_module_uses_only_those_before_it_and_only_the_command_line_prints() {
    for path in sources(Path::new("src")) {
        let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "cli"].contains(&module) {
            continue;
        }
        let layer = LAYERS.iter().position(|&name| name == module).expect(module);
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap();
        let later = LAYERS[layer + 1..].iter().map(|name| format!("crate::{name}"));
        for forbidden in later.chain(["println!".into(), "clap::".into()]) {
            assert!(!code.contains(&forbidden), "{} uses {forbidden}", path.display());
        }
    }
}
