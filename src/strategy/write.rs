//! A resolved strategy as a file's keys.

use toml::{Table, Value};

use super::features::FEATURES;
use super::habits::{HABITS, Habit, Habits};
use super::search::Leaves;
use super::{Kind, Priority, SECONDS_KEYS, Strategy, Tip};
use crate::learn::Training;

type Keys = Vec<(&'static str, Value)>;

impl Strategy {
    /// Every resolved key but `log`, which changes no game and so may differ when a run is resumed.
    pub(crate) fn to_table(&self) -> Table {
        let objective = || vec![("objective", self.objective.to_string().into())];
        let (kind, keys): (&str, Keys) = match &self.kind {
            Kind::Priority(priority) => ("priority", prefer(priority)),
            Kind::Search(search) => {
                let shape = vec![("depth", search.depth.into()), ("margin", search.margin.into())];
                ("search", [objective(), shape, leaves(&search.leaves)].concat())
            }
            Kind::Rollout(rollout) => (
                "rollout",
                [objective(), vec![("rollouts", rollout.games.into())], prefer(&rollout.policy)]
                    .concat(),
            ),
            Kind::Learned(budget) => ("learned", [objective(), training(budget)].concat()),
            Kind::Perfect => ("perfect", objective()),
            Kind::Habits(own, stated) => ("habits", habits(own, stated)),
            Kind::Mcts { iterations } => {
                ("mcts", [objective(), vec![("iterations", (*iterations).into())]].concat())
            }
            Kind::External(external) => (
                "external",
                vec![
                    ("command", external.command.clone().into()),
                    ("timeout", external.timeout.as_secs_f64().into()),
                    ("start_timeout", external.start_timeout.as_secs_f64().into()),
                    ("max_faults", (external.max_faults as i64).into()),
                ],
            ),
            Kind::Custom(_) | Kind::Batched(_) => ("custom", Vec::new()),
        };
        let has_temperature = self.temperature > 0.0 || matches!(self.kind, Kind::Habits(..));
        let first = [("description", self.description.as_str().into()), ("kind", kind.into())];
        first
            .into_iter()
            .chain(keys)
            .chain(has_temperature.then(|| ("temperature", self.temperature.into())))
            .chain(
                SECONDS_KEYS
                    .into_iter()
                    .zip(self.seconds)
                    .filter_map(|(key, seconds)| Some((key, seconds?.into()))),
            )
            .chain([("blunder", self.blunder.into())])
            .map(|(key, value)| (key.into(), value))
            .collect()
    }
}

fn prefer(priority: &Priority) -> Keys {
    vec![("prefer", priority.tips().iter().map(Tip::to_string).collect::<Vec<_>>().into())]
}

fn habits(habits: &Habits, stated: &[Habit]) -> Keys {
    let weighted = HABITS.iter().zip(habits.weights().0).filter(|&(_, weight)| weight != 0.0);
    let named = weighted.map(|(habit, weight)| (habit.name().into(), weight.into()));
    vec![
        ("foresight", habits.has_foresight().into()),
        ("stated", stated.iter().map(|habit| habit.name()).collect::<Vec<_>>().into()),
        ("weights", named.collect::<Table>().into()),
    ]
}

fn training(training: &Training) -> Keys {
    vec![("budget", (training.budget as i64).into()), ("seed", (training.seed as i64).into())]
}

fn leaves(leaves: &Leaves) -> Keys {
    match leaves {
        Leaves::Learned(budget) => {
            [vec![("evaluator", "learned".into())], training(budget)].concat()
        }
        Leaves::Features(weights) => {
            let named = weights
                .iter()
                .map(|&(feature, weight)| (FEATURES[feature as usize].0.into(), weight.into()));
            vec![("evaluator", "features".into()), ("weights", named.collect::<Table>().into())]
        }
    }
}
