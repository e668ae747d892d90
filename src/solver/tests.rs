//! What only the solver's own parts can show. Its values are tested in `tests/suite/solver.rs`.

use std::sync::atomic::{AtomicU64, Ordering};

use super::census::Census;
use super::index::Index;
use super::shape::Shape;
use super::*;
use crate::simd::instruction_sets;
use crate::store::CacheEntry;

#[test]
fn the_index_numbers_each_position_once_and_the_census_counts_them() {
    for (name, counters) in [
        ("finkel+pieces=3", false),
        ("senet+pieces=2", false),
        ("finkel+pieces=2+rerolls=1+dark.rerolls=2+captured=back 2", false),
        ("murray+pieces=2+stack=B4 B2 A1", false),
        ("finkel+pieces=3+dark_pieces=1+to_win=2+dark_route=C7 C8 B8 B1 C1", false),
        ("finkel+pieces=2+dice={2=1,4=1}+exit=overshoot", false),
        ("finkel-betting+pieces=2+betting={purse=2,ante=1}", true),
        (
            "tablet+route=A4 A1 B1 \
             B2+stack=B1+piece=[{name='a',enter_roll=2},{name='b',enter_roll=5}]",
            false,
        ),
    ] {
        let variant = Variant::load(name).unwrap();
        let rules = variant.rules();
        let shape = Shape::new(rules, rules.has_like_seats(), counters);
        let index = Index::new(rules, shape);
        let mut next = 0;
        let mut rows = 0;
        for id in shape.layers(rules) {
            for block in index.blocks(id) {
                rows += block.rows;
                for cell in 0..block.cells() {
                    let columns = block.columns as usize;
                    let position =
                        index.position(rules, id, &block, cell / columns, cell % columns, 0);
                    assert_eq!(
                        rules.parse_position(&rules.notation(&position)).unwrap(),
                        position,
                        "{name}"
                    );
                    assert_eq!(index.cell(&position), Some(next), "{name}");
                    next += 1;
                }
            }
        }
        let count = Census::new(rules, shape).count(shape.layers(rules));
        assert_eq!((count.cells, index.cells()), (next as f64, next), "{name}");
        assert!(
            count.rows == f64::from(rows)
                || (rules.has_named() || shape.is_general) && count.rows > f64::from(rows),
            "{name}"
        );
    }
}

#[test]
fn the_census_gives_finkels_published_count() {
    let variant = Variant::load("finkel").unwrap();
    assert_eq!(
        SolveTask::best_play(&variant, Objective::Win, 1e-6).unwrap().cost().positions,
        137_870_097.0
    );
}

fn table(task: &SolveTask<'_>, folder: &tempfile::TempDir, progress: &dyn Progress) -> Vec<u8> {
    let cache = Cache::from(folder.path());
    std::fs::read(task.solution(&cache, SolveLimit::Quick, progress).unwrap().path()).unwrap()
}

#[test]
fn a_table_is_the_same_on_every_instruction_set_and_thread_count() {
    for name in [
        "finkel+pieces=3",
        "finkel+pieces=2+guard=true",
        "murray+pieces=2+gamble={chance=0.4,becomes={1=5}}",
    ] {
        let variant = Variant::load(name).unwrap();
        let tables = instruction_sets().into_iter().zip([1, 3, 2].into_iter().cycle()).map(
            |(level, threads)| {
                let task = SolveTask {
                    level,
                    ..SolveTask::best_play(&variant, Objective::Win, 1e-7).unwrap()
                };
                on_threads(Some(threads), || Ok(table(&task, &tempfile::tempdir().unwrap(), &())))
                    .unwrap()
            },
        );
        assert_eq!(crate::text::distinct(tables).len(), 1, "{name}");
    }
}

/// Counts the positions solved, and stops the solve as a kill would once they pass a limit.
struct StopAfter(AtomicU64, u64);

impl Progress for StopAfter {
    fn advance(&self, units: u64) {
        assert!(self.0.fetch_add(units, Ordering::Relaxed) < self.1, "the fuse blew");
    }
}

#[test]
fn an_interrupted_solve_continues_to_the_same_table_even_past_a_torn_layer() {
    let variant = Variant::load("finkel+pieces=3").unwrap();
    let task = SolveTask::best_play(&variant, Objective::Win, 1e-6).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let interrupted = || table(&task, &folder, &StopAfter(0.into(), 200_000));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(interrupted)).is_err());
    let workspace = CacheEntry::all_in(folder.path()).unwrap().remove(0).path;
    std::fs::write(workspace.join("light-2-1.layer"), "torn").unwrap();
    let rest = StopAfter(0.into(), u64::MAX);
    assert!(table(&task, &folder, &rest) == table(&task, &tempfile::tempdir().unwrap(), &()));
    assert!(rest.0.into_inner() < 200_000 && !workspace.exists());
}

fn table_within(task: &SolveTask<'_>, memory: f64) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let limit = SolveLimit::Unlimited { memory: Some(memory.ceil() as u64) };
    let solution = task.solution(&Cache::from(folder.path()), limit, &()).unwrap();
    std::fs::read(solution.path()).unwrap()
}

#[test]
fn a_table_is_the_same_in_the_least_memory_in_some_and_in_plenty() {
    for name in ["finkel+pieces=3+dice=d4+capture_extra_roll=true", "finkel+pieces=2+rerolls=1"] {
        let variant = Variant::load(name).unwrap();
        let task = SolveTask::best_play(&variant, Objective::Win, 1e-7).unwrap();
        let cost = task.cost();
        let least = cost.memory(|stage| stage.least_memory);
        let full = cost.memory(|stage| stage.full_memory);
        let budgets = [least, 0.7 * least + 0.3 * full, 0.3 * least + 0.7 * full, 1e12];
        let tables = budgets.map(|memory| table_within(&task, memory));
        assert_eq!(crate::text::distinct(tables).len(), 1, "{name}");
    }
}

/// Cancels a solve when it has asked so many times, and counts how often it asks.
struct CancelAfter(AtomicU64, u64);

impl Progress for CancelAfter {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) >= self.1
    }
}

#[test]
fn a_stage_continues_from_its_checkpoint_in_every_phase() {
    // Each has one stage, and there is one for each kind of sweep.
    for name in ["finkel+pieces=2+to_win=1", "finkel+pieces=1+dice={1=1,2=30}+guard=true"] {
        let variant = Variant::load(name).unwrap();
        let task = SolveTask::best_play(&variant, Objective::Win, 1e-7).unwrap();
        let unbroken = CancelAfter(0.into(), u64::MAX);
        let expected = table(&task, &tempfile::tempdir().unwrap(), &unbroken);
        let steps = unbroken.0.into_inner();

        let task = SolveTask { checkpoint_interval: std::time::Duration::ZERO, ..task };
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::from(folder.path());
        // Each try is cancelled after a few steps, so it gets nowhere unless it continues.
        let attempt =
            || task.solution(&cache, SolveLimit::Quick, &CancelAfter(0.into(), steps / 8));
        let (tries, solution) = (1..20).find_map(|tries| Some((tries, attempt().ok()?))).unwrap();
        assert!(tries > 4, "{name}");
        assert!(std::fs::read(solution.path()).unwrap() == expected, "{name}");
    }
}

#[test]
fn a_table_is_the_same_in_a_cache_in_memory_where_it_continues_and_leaves_nothing_else() {
    for name in ["finkel+pieces=3", "finkel+pieces=2+rerolls=1"] {
        let variant = Variant::load(name).unwrap();
        let task = SolveTask::best_play(&variant, Objective::Win, 1e-6).unwrap();
        let unbroken = CancelAfter(0.into(), u64::MAX);
        let expected = table(&task, &tempfile::tempdir().unwrap(), &unbroken);
        let steps = unbroken.0.into_inner();

        let cache = Cache::in_memory();
        let least = task.cost().memory(|stage| stage.least_memory).ceil() as u64;
        let limit = SolveLimit::Unlimited { memory: Some(least) };
        assert!(task.solution(&cache, limit, &CancelAfter(0.into(), steps * 3 / 4)).is_err());
        let solution = task.solution(&cache, limit, &CancelAfter(0.into(), steps * 3 / 4)).unwrap();

        let folder = cache.folder().unwrap();
        let table = folder.at(solution.path().into());
        assert!((*table.open().unwrap().bytes).as_ref() == expected, "{name}");
        assert_eq!(
            folder.medium.children(&table.path.with_extension("0.work")),
            [""; 0].map(std::path::PathBuf::from)
        );
        assert!(!folder.path.exists() && task.cached(&Cache::in_memory()).is_none());
    }
}

#[test]
fn a_general_sweep_gives_the_same_table_with_its_values_on_the_disk() {
    for name in ["senet+pieces=2", "rapids+pieces=2+dark.dice=d4"] {
        let variant = Variant::load(name).unwrap();
        let task = SolveTask::best_play(&variant, Objective::Win, 1e-6).unwrap();
        let least = task.cost().memory(|stage| stage.least_memory);
        let tables = [None, Some(least.ceil() as u64)].map(|memory| {
            let folder = tempfile::tempdir().unwrap();
            let solution =
                task.solution(&Cache::from(folder.path()), SolveLimit::Unlimited { memory }, &());
            std::fs::read(solution.unwrap().path()).unwrap()
        });
        assert!(tables[0] == tables[1], "{name}");
    }
}
