//! Tournaments and studies as jobs that fill a folder.

use super::Output;
use super::conduct::{Job, Play};
use crate::cache::Cache;
use crate::error::Result;
use crate::journal::Journal;
use crate::learn::Recipe;
use crate::progress::Progress;
use crate::report::Report;
use crate::run::{Manifest, Tallied};
use crate::strategy::{Strategy, Yardstick};
use crate::study::{Planned, Study};
use crate::tournament::Tournament;
use crate::variant::Variant;

/// For each bot that a run needs, the older recipe from which the cache has it, if it does.
fn older_recipes<'a>(
    variants: &'a [Variant],
    bots: &'a [Strategy],
    yardstick: Option<Yardstick>,
    cache: &'a Cache,
) -> impl Iterator<Item = Option<Recipe>> {
    variants.iter().map(Variant::rules).flat_map(move |rules| {
        let of_bots = bots.iter().map(move |bot| bot.older_recipe(rules, cache));
        of_bots.chain(yardstick.map(|yardstick| yardstick.older_recipe(rules, cache)))
    })
}

impl Tournament {
    /// Plays into a folder. If it is cancelled or killed, [`Output::resume`] continues it to the
    /// same bytes.
    ///
    /// # Errors
    /// As [`Self::run_with`], or if the folder is taken or cannot be written.
    pub fn run_into(&self, output: &Output, progress: &dyn Progress) -> Result<Report> {
        self.check()?;
        let older =
            older_recipes(&self.variants, &self.strategies, self.chosen_yardstick(), &self.cache);
        let mut settled = self.clone();
        settled.settings.recipe = Some(output.recipe(older, progress));
        output.conduct(&settled, self.threads, progress)
    }
}

impl Job for Tournament {
    fn manifest(&self) -> Manifest {
        Manifest::of_tournament(self)
    }

    fn yardstick(&self) -> Option<Yardstick> {
        self.chosen_yardstick()
    }

    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn prepare<'a>(&'a self, progress: &'a dyn Progress) -> Result<Play<'a>> {
        let prepared = Tournament::prepare(self, progress)?;
        Ok(Box::new(move |journal| prepared.play(journal, progress)))
    }

    fn gather(
        &self,
        manifest: &Manifest,
        journal: &Journal,
        stopped: Option<&str>,
    ) -> Result<Tallied> {
        Tallied::gather(manifest, journal, stopped)
    }
}

impl Study {
    /// Runs into a folder. If it is cancelled or killed, [`Output::resume`] continues it to the
    /// same bytes.
    ///
    /// # Errors
    /// As [`Self::run_with`], or if the folder is taken or cannot be written.
    pub fn run_into(&self, output: &Output, progress: &dyn Progress) -> Result<Report> {
        let yardstick = self.plan()?.plan.yardstick;
        let bots: Vec<Strategy> = self.request.lineup.named().cloned().collect();
        let older = older_recipes(self.variants(), &bots, Some(yardstick), &self.cache);
        let mut settled = self.clone();
        settled.request.recipe = Some(output.recipe(older, progress));
        output.conduct(&settled.plan()?, self.threads, progress)
    }

    /// Runs, and gives the findings, tables and charts without writing a folder.
    ///
    /// # Errors
    /// As [`Self::run_with`].
    pub fn report(&self, progress: &dyn Progress) -> Result<Report> {
        let planned = self.plan()?;
        let tallied = Tallied::Study(Box::new(planned.tallies(progress)?));
        Report::of(&tallied, &Manifest::of_study(&planned))
    }
}

impl Job for Planned<'_> {
    fn manifest(&self) -> Manifest {
        Manifest::of_study(self)
    }

    fn yardstick(&self) -> Option<Yardstick> {
        Some(self.plan.yardstick)
    }

    fn cache(&self) -> &Cache {
        &self.study.cache
    }

    fn prepare<'a>(&'a self, progress: &'a dyn Progress) -> Result<Play<'a>> {
        self.check_yardstick()?;
        Ok(Box::new(move |journal| self.play(journal, progress).map(|()| None)))
    }

    fn gather(&self, _: &Manifest, journal: &Journal, stopped: Option<&str>) -> Result<Tallied> {
        Ok(Tallied::Study(Box::new(Planned::gather(self, journal, stopped)?)))
    }
}
