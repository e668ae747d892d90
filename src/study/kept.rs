//! A study's single games, for `games.csv` and `moves.csv`.

use super::plan::Sampling;
use super::tallies::StudyTallies;
use super::variant_study::VariantStudy;
use crate::journal::Journal;
use crate::measures::{DuelSpec, Role};
use crate::tournament::kept::{InStudy, KeptDuel};
use crate::variant::Variant;

impl StudyTallies {
    /// For each variant, the expert's games against itself, then people's, and then the other duels.
    pub fn kept_duels<'a>(
        &'a self,
        variants: &'a [Variant],
        journal: &'a Journal,
    ) -> Vec<KeptDuel<'a>> {
        let mut kept = Vec::new();
        let mut next_number = 1;
        for (variant, tallies) in variants.iter().zip(&self.tallies) {
            let Some(tallies) = tallies else { continue };
            let study = VariantStudy::new(&self.plan, variant, journal);
            let mut duels = study.duels();
            duels.retain(|duel| duel.shows_moves || self.plan.sampling != Sampling::Plain);
            duels.sort_by_key(|duel| !duel.shows_moves);
            for duel in duels {
                kept.push(study.kept_duel(duel, next_number));
                next_number += tallies.of(duel).map_or(0, |tally| tally.games());
            }
        }
        kept
    }
}

impl<'a> VariantStudy<'a> {
    fn kept_duel(&self, duel: DuelSpec, first_number: u64) -> KeptDuel<'a> {
        KeptDuel {
            name: self.entry_name(duel),
            in_study: Some(InStudy {
                label: duel.label(),
                shows_moves: duel.shows_moves,
                draws: self.draws(duel),
            }),
            variant: self.variant,
            labels: self.roles(duel).map(|role| self.role_label(role)),
            key: self.key(duel),
            is_paired: self.is_paired(duel),
            max_rolls: self.plan.max_rolls,
            first_number,
            expert: self
                .check()
                .map_or(self.plan.expert, |check| check.is_passed().then_some(check.spec)),
        }
    }

    /// As one would name the bot in a tournament.
    fn role_label(&self, role: Role) -> String {
        let blundering = |name: String, rate: f64| {
            if rate > 0.0 { format!("{name}+blunder={rate}") } else { name }
        };
        let expert = self.plan.expert_name();
        match role {
            Role::Expert(rate) => blundering(expert, rate),
            Role::ForCounters(rate) => blundering("learned+objective=counters".into(), rate),
            Role::Tempered(temperature) => format!("{expert}+temperature={temperature}"),
            Role::Search(iterations) => format!("mcts+iterations={iterations}"),
            Role::Strong => self.players().strong.clone(),
            Role::Weak => self.players().weak.clone(),
            Role::Human => "human".into(),
            Role::Beginner => "beginner".into(),
            Role::Tuned => "tuned".into(),
            Role::Ladder(place) => self.players().ladder[place as usize].clone(),
        }
    }
}
