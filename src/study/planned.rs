//! A study whose settings are settled, and playing it.

use super::builder::{Kind, Study};
use super::variant_study::VariantStudy;
use super::{DesignSearch, Layout, Plan, Resources, StudyTallies};
use crate::error::{Error, Result};

use crate::host::{cores, on_threads};
use crate::journal::Journal;
use crate::progress::Progress;
use crate::strategy::{ExpertSpec, PERFECT_POSITIONS, YardstickKind};
use crate::text::{counted, duration};

impl Study {
    /// Checks the settings, and settles those that were left open.
    pub(crate) fn plan(&self) -> Result<Planned<'_>> {
        self.check()?;
        let (plan, search) = match &self.kind {
            Kind::Compare => (self.request.plan(&self.variants, 0.0), None),
            Kind::Sweep(_) => (self.request.plan_sweep(&self.variants), None),
            Kind::Design { knobs, goal } => {
                let candidates =
                    self.candidates.unwrap_or(if self.request.quick { 100 } else { 1000 });
                let base = self.variants[0].clone();
                let search = DesignSearch::new(
                    base,
                    knobs.clone(),
                    goal.clone(),
                    candidates,
                    self.request.clone(),
                )?;
                (search.plan(&self.variants), Some(search))
            }
        };
        Ok(Planned { study: self, plan, search })
    }
}

/// A study with every setting settled.
pub struct Planned<'a> {
    pub study: &'a Study,
    pub plan: Plan,
    pub search: Option<DesignSearch>,
}

impl Planned<'_> {
    /// Refuses at once a table that this machine could not hold.
    pub fn check_expert(&self) -> Result<()> {
        self.plan.check(&self.study.variants, &self.study.cache)
    }

    /// Plays it all, with no folder.
    pub fn tallies(&self, progress: &dyn Progress) -> Result<StudyTallies> {
        self.check_expert()?;
        let journal = Journal::default();
        on_threads(self.study.threads, || self.play(&journal, progress))?;
        self.gather(&journal, None)
    }

    /// A sentence on how long it will take on the current thread pool.
    #[cfg(feature = "cli")]
    pub fn estimate(&self) -> String {
        self.announcement(&self.plan.core_seconds(&self.study.variants))
    }

    fn announcement(&self, core_seconds: &[f64]) -> String {
        let (work, seconds) = match &self.search {
            Some(search) => (counted(search.pool_size() as u64, "candidate"), search.seconds()),
            None => {
                let count = counted(self.study.variants.len() as u64, "variant");
                let players = match self.plan.expert {
                    None => "people's games alone".into(),
                    Some(expert) => format!("`{expert}`"),
                };
                (
                    format!("{count}, measured by {players}"),
                    core_seconds.iter().sum::<f64>() / cores() as f64,
                )
            }
        };
        let offer = self.exact_offer().unwrap_or_default();
        format!("{work}: roughly {} with an empty cache.{offer}", duration(seconds))
    }

    /// Offers perfect play where the variants are only a little too large to get it unasked.
    fn exact_offer(&self) -> Option<String> {
        let Study { variants, request, .. } = self.study;
        let is_open = request.expert == YardstickKind::Automatic && !request.quick;
        let is_passed_over = is_open && self.plan.has_learned_expert() && self.search.is_none();
        (is_passed_over && ExpertSpec::can_solve(variants, 10 * PERFECT_POSITIONS)).then(|| {
            let plan =
                Plan { expert: Some(ExpertSpec::new(true, request.budget)), ..self.plan.clone() };
            let time = duration(plan.seconds(variants));
            format!(" `--yardstick perfect` would solve them instead, in roughly {time}.")
        })
    }

    /// Plays what the journal lacks.
    pub fn play(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Study { kind, variants, shard, cache, .. } = self.study;
        self.plan.warning(variants).iter().for_each(|warning| progress.warn(warning));
        let is_played = |variant| VariantStudy::new(&self.plan, variant, journal).read().is_some();
        let mut work = vec![0.0; variants.len()];
        if self.search.is_some() || !variants.iter().all(is_played) {
            work = self.plan.core_seconds(variants);
            progress.note(&self.announcement(&work));
        }
        let resources = Resources { players: &self.study.request.players, cache, progress };
        if let Some(search) = &self.search {
            return search.run(journal, Some(resources)).map(drop);
        }
        let layout = if let Kind::Sweep(grid) = kind {
            Layout::Sweep(grid.clone())
        } else {
            Layout::Compare
        };
        StudyTallies::play(&self.plan, &layout, variants, &work, *shard, journal, resources)
    }

    /// What the journal has so far.
    pub fn gather(&self, journal: &Journal, stopped: Option<&str>) -> Result<StudyTallies> {
        match &self.search {
            Some(search) => Ok(StudyTallies {
                stopped: stopped.map(str::to_owned),
                ..search.run(journal, None)?
            }),
            None => StudyTallies::gather(&self.study.variants, journal, stopped)
                .ok_or_else(|| Error::failure("the study had not begun")),
        }
    }
}
