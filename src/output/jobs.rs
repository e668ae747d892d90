//! Tournaments and studies as jobs that fill a folder.

use super::Output;
use super::conduct::{Job, Play};
use crate::error::Result;
use crate::game::Objective;
use crate::journal::Journal;
use crate::learn::Recipe;
use crate::progress::Progress;
use crate::report::Report;
use crate::run::{Manifest, RunKind, Tallied};
use crate::store::Cache;
use crate::strategy::{ExpertSpec, Player};
use crate::study::{Explanation, Planned, Study};
use crate::tournament::{Results, Tournament};
use crate::variant::Variant;

impl Tournament {
    /// Plays into a folder. If it is cancelled or killed, [`Output::resume`] continues it to the
    /// same bytes.
    ///
    /// # Errors
    /// As [`Self::run_with`], or if the folder is taken or cannot be written.
    pub fn run_into(&self, output: &Output, progress: &dyn Progress) -> Result<Report> {
        if !self.settings.is_contest {
            return self.play_into(output, progress);
        }
        let mut contest = self.clone();
        let earlier = output.resumed().and_then(|(path, _)| Results::open(path).ok());
        contest.admit(earlier.as_ref(), progress)?;
        let mut report = contest.play_into(output, progress)?;
        while let Some(folder) = report.folder()
            && contest.dismiss(&Results::open(folder)?, progress)?
        {
            report = contest.play_into(
                &Output { folder: Some(folder.into()), ..output.clone() }.resume(),
                progress,
            )?;
        }
        Ok(report)
    }

    fn play_into(&self, output: &Output, progress: &dyn Progress) -> Result<Report> {
        self.check()?;
        let cache = self.cache.for_run(output.copies(Manifest::of_tournament(self)));
        let mut tournament = self.clone();
        tournament.cache = cache;
        output.restore(&mut tournament.strategies);
        output.conduct(&tournament, self.threads, progress)
    }
}

impl Job for Tournament {
    fn manifest(&self) -> Manifest {
        Manifest::of_tournament(self)
    }

    fn expert(&self) -> Option<ExpertSpec> {
        self.chosen_expert()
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
        let mut study = self.clone();
        let players = &mut study.request.players;
        output
            .restore(players.strong.iter_mut().chain(&mut players.weak).chain(&mut players.ladder));
        study.cache = self.cache.for_run(output.copies(Manifest::of_study(&self.plan()?)));
        output.conduct(&study.plan()?, self.threads, progress)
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

impl Study {
    /// As [`Self::explain`], with a page and a table written into a folder.
    ///
    /// # Errors
    /// As [`Self::explain`], or if the folder is taken or cannot be written.
    pub fn explain_into(
        &self,
        base: Option<&Variant>,
        output: &Output,
        progress: &dyn Progress,
    ) -> Result<(Explanation, Report)> {
        let manifest = Manifest {
            kind: RunKind::Explain,
            ..output.settled(Manifest::of_study(&self.plan()?))
        };
        output.check(&manifest, None)?;
        let explanation = self.explain(base, progress)?;
        let folder = output.create(&manifest)?;
        let report = explanation.report(manifest).write_whole(&folder, output.dialect)?;
        Ok((explanation, report))
    }
}

impl Job for Planned<'_> {
    fn manifest(&self) -> Manifest {
        Manifest::of_study(self)
    }

    fn expert(&self) -> Option<ExpertSpec> {
        self.plan.expert
    }

    fn cache(&self) -> &Cache {
        &self.study.cache
    }

    fn prepare<'a>(&'a self, progress: &'a dyn Progress) -> Result<Play<'a>> {
        self.check_expert()?;
        // A bot that cannot be trained again must be missed before the folder changes.
        if Recipe::of(&self.study.cache) != Recipe::NEWEST {
            self.obtain_bots(progress)?;
        }
        Ok(Box::new(move |journal| self.play(journal, progress).map(|()| None)))
    }

    fn gather(&self, _: &Manifest, journal: &Journal, stopped: Option<&str>) -> Result<Tallied> {
        Ok(Tallied::Study(Box::new(Planned::gather(self, journal, stopped)?)))
    }
}

impl Planned<'_> {
    /// Gets every trained bot that the study's variants need.
    fn obtain_bots(&self, progress: &dyn Progress) -> Result<()> {
        let Study { request, cache, .. } = self.study;

        for variant in self.study.variants() {
            let objectives = [
                (Objective::Win, self.plan.has_learned_expert()),
                (Objective::Counters, variant.rules().counters() > 0),
            ];
            for (objective, is_needed) in objectives {
                if is_needed && let Some(expert) = self.plan.expert {
                    expert.learn(variant, objective, cache, progress)?;
                }
            }
            for strategy in request.players.named() {
                Player::new(strategy, variant, cache, progress)?;
            }
        }
        Ok(())
    }
}
