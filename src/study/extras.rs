//! The duels of a survey that its lineup adds.

use super::{Billing, Lineup, Surveyor};
use crate::error::Result;
use crate::game::Objective;
use crate::measures::{Extra, ObserverConfig, Tally, Watch};
use crate::progress::Progress;
use crate::rng::Key;
use crate::store::Cache;
use crate::strategy::{Expert, Player, Strategy};
use crate::tournament::{Duel, Fixture, Kept, KeptDuel};

/// What players are made with.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub lineup: &'a Lineup,
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

/// A variant's yardstick, and its bot for counters. A design's screening has neither.
#[derive(Clone, Copy, Default)]
pub struct Experts<'a> {
    pub for_win: Option<&'a Expert>,
    pub for_counters: Option<&'a Expert>,
}

impl<'a> Surveyor<'a> {
    /// Runs from before there were lineups have no billing.
    pub(super) fn extras(&self) -> Vec<Extra> {
        let has_counters_bot = self.has_counters() && !self.plan.yardstick.is_absent();
        self.plan.billing.iter().flat_map(|billing| billing.duels(has_counters_bot)).collect()
    }

    fn billing(&self) -> &Billing {
        self.plan.billing.as_ref().expect("only a plan with a billing has extra duels")
    }

    fn extra_games(&self, duel: Extra) -> u64 {
        duel.games(self.plan.games)
            * if duel == Extra::People { self.billing().multiple } else { 1 }
    }

    fn extra_name(&self, duel: Extra) -> String {
        let billing = self.billing();
        // A bot of the ladder has a fingerprint of its own, so that others can join it.
        let own =
            if let Extra::Ladder(place) = duel { billing.rungs.get(place as usize) } else { None };
        format!("{:016x}/{}/{}", self.hash, own.unwrap_or(&billing.fingerprint), context(duel))
    }

    /// People's games, as the journal keeps them.
    pub(super) fn kept_people(&self, first_number: u64) -> Option<KeptDuel<'a>> {
        let billing = self.plan.billing.as_ref()?;
        Some(KeptDuel {
            name: self.extra_name(Extra::People),
            labels: [billing.strong.clone(), billing.weak.clone()],
            key: Key::new(self.plan.seed, &["study", &context(Extra::People)]),
            is_paired: !billing.are_alike,
            ..self.kept_self_play(first_number)
        })
    }

    /// `None` unless the journal has all its games.
    pub(super) fn extra_tally(&self, duel: Extra) -> Option<Tally> {
        let tally = self.journal.tally(&self.extra_name(duel));
        (tally.games() == self.extra_games(duel)).then_some(tally)
    }

    pub(super) fn extra_fixture(
        &self,
        extra: Extra,
        experts: Experts<'_>,
        resources: Resources<'_>,
    ) -> Result<Fixture<'a>> {
        let Billing { are_alike, clock, .. } = *self.billing();
        let is_people = matches!(extra, Extra::People | Extra::PeopleInDetail);
        let expert = experts.for_win.cloned();
        let watch = match extra {
            Extra::People => Some(Watch::People { clock, expert: expert.map(Box::new) }),
            Extra::PeopleInDetail => expert.map(|expert| {
                Watch::judged(ObserverConfig { expert, detailed: true, for_counters: None })
            }),
            _ => None,
        };
        let dice_of = if is_people { Extra::People } else { extra };
        let duel = Duel {
            rules: self.variant.rules(),
            players: self.extra_players(extra, experts, resources)?,
            key: Key::new(self.plan.seed, &["study", &context(dice_of)]),
            paired: !(is_people && are_alike),
            games: self.extra_games(extra),
            max_rolls: self.plan.max_rolls,
            watch,
            varies_draws: extra == Extra::SameDice,
            first_game: None,
            kept: if extra == Extra::People { self.plan.kept() } else { Kept::Totals },
        };
        Ok(Fixture { name: self.extra_name(extra), duel })
    }

    fn extra_players(
        &self,
        duel: Extra,
        experts: Experts<'_>,
        resources: Resources<'_>,
    ) -> Result<[Player; 2]> {
        let Resources { lineup, cache, progress } = resources;
        let ready = |strategy: &Strategy| Player::new(strategy, self.variant, cache, progress);
        let expert = || experts.for_win.expect("a survey has its yardstick").clone();
        let search = |iterations: u32| Player::searching(iterations, Objective::Win);
        Ok(match duel {
            Extra::People | Extra::PeopleInDetail => {
                let [strong, weak] = lineup.people();
                [ready(&strong)?, ready(&weak)?]
            }
            Extra::SameDice => {
                let human = ready(&Strategy::human())?;
                [human.clone(), human]
            }
            Extra::Counters(rate) => {
                let player =
                    Player::from(experts.for_counters.expect("the variant has counters").clone());
                [player.clone(), player.blundering(rate)]
            }
            Extra::Temperature(temperature) => {
                [expert().into(), Player::tempered(expert(), temperature)]
            }
            Extra::Search(iterations) => [expert().into(), search(iterations)],
            Extra::Ladder(place) => [expert().into(), ready(&lineup.ladder[place as usize])?],
            Extra::Trace(iterations) => [search(2 * iterations), search(iterations)],
        })
    }
}

/// It names a duel's journal entry and keys its dice, so it never changes.
fn context(duel: Extra) -> String {
    serde_json::to_string(&duel).expect("a duel's name is plain data").replace(['"', '{', '}'], "")
}
