//! Writing a report into its run's folder.

use std::fs;

use rayon::prelude::*;

use super::games::{GameLog, GameSource};
use super::{Dialect, Page, Report};
use crate::error::{FileContext, Result};
use crate::host::files;
use crate::run::{CHARTS, Manifest, PAGE, RunFolder, Tallied};

impl Report {
    pub(crate) fn of(tallied: &Tallied, manifest: &Manifest) -> Result<Self> {
        match tallied {
            Tallied::Tournament(results) => results.report_with(manifest.clone()),
            Tallied::Study(study) => study.report(manifest.clone()),
        }
    }

    /// Writes the tallies and all that is made from them.
    ///
    /// The tallies go first, so that the rest can be redrawn if anything fails. Without the
    /// `games` it leaves out what takes long, which is the single games and the charts' own
    /// files.
    pub(crate) fn save(
        tallied: &Tallied,
        manifest: &Manifest,
        games: Option<GameSource<'_>>,
        folder: &RunFolder,
        dialect: Dialect,
    ) -> Result<Self> {
        match tallied {
            Tallied::Tournament(results) => folder.write_tallies(&results.tallies)?,
            Tallied::Study(study) => folder.write_tallies(study)?,
        }
        if let Tallied::Study(study) = tallied {
            folder.outputs.write(|place| {
                let mut designs = study.finalists().iter();
                designs.try_for_each(|(label, text)| {
                    files::write(&place.join(format!("{label}.toml")), text)
                })
            })?;
        }
        let report = Self::of(tallied, manifest)?;
        report.write_sheets_and_page(folder, dialect)?;
        if let Some(source) = games {
            report.page.write_charts(folder)?;
            let duels = match tallied {
                Tallied::Tournament(_) => manifest.round_robin().kept_duels(source.journal),
                Tallied::Study(study) => study.kept_duels(&manifest.variants, source.journal),
            };
            let log = GameLog { duels, source, seed: manifest.settings.seed, dialect };
            if manifest.settings.games_csv {
                folder.outputs.write(|place| log.write_games(place))?;
            }
            if manifest.settings.moves_csv {
                folder.outputs.write(|place| log.write_moves(place))?;
            }
            if let Tallied::Tournament(results) = tallied
                && results.settings.is_contest
                && results.stopped().is_none()
            {
                folder.outputs.write(|place| results.write_feedback(manifest, source, place))?;
            }
            // Only now is every earlier result replaced or out of date.
            folder.outputs.clear()?;
        }
        Ok(report.saved_in(folder))
    }

    /// Writes a report that has no tallies behind it.
    pub(crate) fn write_whole(self, folder: &RunFolder, dialect: Dialect) -> Result<Self> {
        self.write_sheets_and_page(folder, dialect)?;
        self.page.write_charts(folder)?;
        folder.outputs.clear()?;
        Ok(self.saved_in(folder))
    }

    fn write_sheets_and_page(&self, folder: &RunFolder, dialect: Dialect) -> Result<()> {
        let mut sheets = self.sheets.iter().filter(|sheet| !sheet.rows.is_empty());
        folder.outputs.write(|place| sheets.try_for_each(|sheet| sheet.write(place, dialect)))?;
        self.page.write_html(folder)
    }

    /// Adds the warnings that are about the folder and not the results, and so are not on the page.
    pub(super) fn saved_in(mut self, folder: &RunFolder) -> Self {
        self.page.warnings.extend(folder.outputs.notes());
        self.written = folder.outputs.written();
        self.folder = Some(folder.path().into());
        self
    }
}

impl Page {
    pub(super) fn write_html(&self, folder: &RunFolder) -> Result<()> {
        folder.outputs.write(|place| files::write(&place.join(PAGE), self.to_html()?))
    }

    /// Each chart as SVG and PNG.
    pub(super) fn write_charts(&self, folder: &RunFolder) -> Result<()> {
        folder.outputs.write(|place| {
            let place = place.join(CHARTS);
            fs::create_dir(&place).cannot("create", &place)?;
            self.charts()
                .collect::<Vec<_>>()
                .into_par_iter()
                .try_for_each(|chart| chart.write(&place))
        })
    }
}
