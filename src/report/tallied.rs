//! The tallies of a run of any kind, and writing all that is made from them.

use super::{Manifest, Report, RunFolder, games};
use crate::error::{Error, Result};
use crate::files;
use crate::study::Study;
use crate::tournament::{Journal, Results, Shard};

pub enum Tallied {
    Tournament(Results),
    Study(Box<Study>),
}

impl Tallied {
    pub fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        match manifest.kind.as_str() {
            "compare" | "sweep" | "design" => folder.read_tallies().map(Self::Study),
            _ => Results::read(folder, manifest).map(Self::Tournament),
        }
    }

    /// For any kind but a design search, whose journal does not say what it was looking for.
    pub fn gather(manifest: &Manifest, journal: &Journal, stopped: Option<&str>) -> Result<Self> {
        if manifest.kind == "tournament" {
            return Ok(Self::Tournament(manifest.bracket().results(journal, stopped)));
        }
        let study = Study::gather(&manifest.variants, journal, stopped);
        study.map(|study| Self::Study(Box::new(study))).ok_or_else(|| Error::failure("the study had not begun"))
    }

    /// Whether a shard's journal has all that the shard was to play.
    pub fn is_complete(manifest: &Manifest, shard: Shard, journal: &Journal) -> bool {
        if manifest.kind == "tournament" {
            manifest.bracket().is_complete(shard, journal)
        } else {
            Study::is_complete(&manifest.variants, shard, journal)
        }
    }

    pub fn report(&self, manifest: &Manifest) -> Result<Report> {
        match self {
            Self::Tournament(results) => results.report(manifest.clone()),
            Self::Study(study) => study.report(manifest.clone()),
        }
    }

    /// The tallies go first: `plot` can make the charts from them if anything after fails. Without the journal it leaves
    /// out what takes long, which is `games.csv` and the charts' own files.
    pub fn write(&self, folder: &RunFolder, manifest: &Manifest, journal: Option<&Journal>) -> Result<Report> {
        match self {
            Self::Tournament(results) => folder.write_tallies(&results.tallies)?,
            Self::Study(study) => {
                folder.write_tallies(study)?;
                folder.outputs.write(|place| {
                    let mut designs = study.finalists().iter();
                    designs.try_for_each(|(label, text)| files::write(&place.join(format!("{label}.toml")), text))
                })?;
            }
        }
        let mut report = self.report(manifest)?;
        folder.write_sheets(&report.sheets)?;
        folder.write_page(&report.page)?;
        if let Some(journal) = journal {
            folder.write_charts(&report.page)?;
            if manifest.settings.games_csv {
                folder.outputs.write(|place| games::write(place, folder.dialect, manifest.bracket(), journal))?;
            }
        }
        // These come after the page is written, since they are about the folder and not the results.
        report.page.warnings.extend(folder.outputs.notes());
        Ok(report)
    }
}
