//! `urlab share`.

use std::path::{Path, PathBuf};

use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::Console;
use super::options::{Overwrite, load_all, make_folder_for};
use crate::host::files;
use crate::report::charts::stamp;
use crate::text::{bytes, folded, printable};
use crate::{Error, Result, Variant};

/// web/build makes it.
const PAGE: &str = include_str!("../../docs/urlab.html");
/// What the built page has in place of a designer's games.
const NOTHING_SHARED: &str = r#"{"variants":[],"workshop":true,"edition":""}"#;

/// Write one web page in which anyone can play these variants, with nothing installed
///
/// The page opens from a disk or any static host, and asks the network for nothing. Its players can
/// save their games as one file, which `review` and `fit` read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab share rapids --out rapids.html")]
pub struct Args {
    /// Names or paths, with any +key=value; the page opens on the first
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    /// The HTML file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Include the rule editor and the built-in variants
    #[arg(long)]
    workshop: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let out = printable(&self.out.to_string_lossy());
        if !is_html(&self.out) {
            return Err(Error::input(format!("{out} must end in .html")));
        }
        self.overwrite.check_picture(&self.out)?;
        let page = stamp::markup(
            &self.page(&Variant::told_apart(load_all(&self.variants, Variant::load)?)),
        );
        make_folder_for(&self.out)?;
        files::write(&self.out, &page)?;
        console.show(
            || {
                format!(
                    "Wrote {out} ({}). Send it to your players, or put it on any web host.",
                    bytes(page.len() as f64)
                )
            },
            || json!({ "out": out, "bytes": page.len() }),
        )
    }

    fn page(&self, variants: &[Variant]) -> String {
        let entry = |variant: &Variant| {
            let plain =
                variant.described(variant.own_description().unwrap_or_default(), variant.source());
            json!({ "label": variant.label(), "toml": plain.to_toml() })
        };
        let variants: serde_json::Value = variants.iter().map(entry).collect();
        let edition = format!("{:016x}", xxh3_64(variants.to_string().as_bytes()));
        let shared = json!({ "variants": variants, "workshop": self.workshop, "edition": edition });
        // With no `<`, no text of the designer's can end the element that holds it.
        PAGE.replacen(NOTHING_SHARED, &shared.to_string().replace('<', "\\u003c"), 1)
    }
}

fn is_html(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["html", "htm"].contains(&&*folded(&extension.to_string_lossy())))
}
