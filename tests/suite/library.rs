//! The library does what the commands do, with the same results.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use urlab::{
    ErrorKind, Game, Output, Progress, Report, Seat, Solver, Strategy, Study, Tournament, Trainer,
    Variant,
};

use crate::sandbox::{Sandbox, number};

/// Cancels once so many units of work are done.
struct CancelAfter {
    units: u64,
    done: AtomicU64,
    stages: Mutex<Vec<String>>,
}

impl CancelAfter {
    fn new(units: u64) -> Self {
        Self { units, done: AtomicU64::new(0), stages: Mutex::default() }
    }
}

impl Progress for CancelAfter {
    fn begin(&self, stage: &str, _: u64, _: &str) {
        self.stages.lock().unwrap().push(stage.into());
    }

    fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.done.load(Relaxed) >= self.units
    }
}

fn variant(name: &str) -> Variant {
    Variant::load(name).unwrap()
}

fn strategies<const N: usize>(names: [&str; N]) -> [Strategy; N] {
    names.map(|name| Strategy::load(name).unwrap())
}

#[test]
fn a_sweep_of_a_variant_from_text_has_the_figures_of_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", "dice = 'd4'");
    sandbox.run("sweep own.toml --vary pieces=1..2 --games 60 --out run");
    let base = Variant::from_toml("own", "dice = 'd4'").unwrap();
    let study = Study::sweep(&base, ["pieces=1..2".parse().unwrap()]).unwrap();
    let study = study.games(60).cache(sandbox.path("cache"));
    assert_eq!(study.report(&()).unwrap().csv("balance").unwrap(), sandbox.read("run/balance.csv"));
    let results = study.run().unwrap();
    let rows = sandbox.csv("run/balance.csv");
    assert_eq!(results.variants().len(), 2);
    for (figures, row) in results.variants().iter().zip(&rows) {
        assert_eq!(figures.variant().label(), row["variant"]);
        assert!(
            (figures.measure("rolls_mean").unwrap().value - number(row, "rolls_mean")).abs() < 1e-5
        );
        assert!(figures.breakdown("occupancy").iter().any(|(square, _)| square == "B4"));
    }
}

#[test]
fn solving_training_and_studies_report_progress_and_can_be_cancelled() {
    let cache = tempfile::tempdir().unwrap();
    let finkel = variant("finkel+pieces=4");
    let check = |stage: &str, work: &dyn Fn(&CancelAfter) -> Option<urlab::Error>| {
        let progress = CancelAfter::new(1);
        assert_eq!(work(&progress).expect(stage).kind(), ErrorKind::Cancelled);
        assert!(progress.stages.lock().unwrap()[0].starts_with(stage));
    };
    check("Solving", &|progress| {
        Solver::new(&finkel).cache(cache.path()).solve_with(progress).err()
    });
    check("Training", &|progress| {
        Trainer::new(&finkel).cache(cache.path()).train_with(progress).err()
    });
    let design = Study::design(&finkel, ["pieces=1..3".parse().unwrap()], Default::default());
    check("Screening", &|progress| {
        design.clone().quick(true).cache(cache.path()).run_with(progress).err()
    });
}

#[test]
fn a_cancelled_run_keeps_partial_results_and_resumes_to_the_bytes_of_the_command() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tournament -v tablet -s greedy -s random --games 40000 --no-skill-curve --out whole");
    let tournament = Tournament::new([variant("tablet")], strategies(["greedy", "random"]));
    let tournament = tournament.games(40_000).skill_curve(false).threads(1);
    let output = Output::new(sandbox.path("run")).resume();
    let error = tournament.run_into(&output, &CancelAfter::new(1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(sandbox.csv("run/standings.csv")[0]["partial"], "true");
    let report = tournament.run_into(&output, &()).unwrap();
    for file in ["standings.csv", "pairings.csv"] {
        assert_eq!(sandbox.read(&format!("run/{file}")), sandbox.read(&format!("whole/{file}")));
    }
    assert_eq!(Report::redraw(sandbox.path("whole")).unwrap().findings(), report.findings());
}

#[test]
fn the_best_move_is_the_capture_that_wins_the_race() {
    let cache = tempfile::tempdir().unwrap();
    let variant = variant("finkel+pieces=2");
    let rules = variant.rules();
    // Dark's last piece is three steps from home, and light can hit it or enter.
    let position = rules.parse_position("0,11/12,15/L").unwrap();
    let turn = rules.turn(&position, rules.roll(1).unwrap()).unwrap();
    let exact = Solver::new(&variant).cache(cache.path()).solve().unwrap().rank(&turn).unwrap();
    let learned =
        Trainer::new(&variant).budget(100_000).cache(cache.path()).train().unwrap().rank(&turn);
    for ranking in [exact, learned] {
        assert_eq!(rules.notation(&turn.after(ranking[0].choice).unwrap()), "0,12/0,15/D");
        assert!(ranking[1].cost > 0.1 && ranking[0].light_value == ranking[0].value);
    }
}

#[test]
fn a_game_s_log_replays_to_its_winner() {
    let variant = variant("finkel+pieces=3");
    let rules = variant.rules();
    let [light, dark] = strategies(["greedy", "random"]);
    let log = Game::new(&variant, &light, &dark).seed(5).play().unwrap();
    let mut position = rules.start();
    for played in log.turns() {
        assert_eq!(played.position, position);
        position = rules.turn(&position, played.roll).unwrap().after(played.choice).unwrap();
    }
    assert!(
        matches!(position.winner(), Some(Seat::Light | Seat::Dark))
            && position.winner() == log.winner()
    );
}

#[test]
fn errors_have_kinds_and_name_no_option() {
    let cache = tempfile::tempdir().unwrap();
    let endless = variant("finkel+pieces=2+route=B1 B8+dark_route=B8 B1+dice=d2+safe=all");
    let one = || Study::compare([variant("finkel+pieces=1")]);
    std::fs::write(cache.path().join("notes.txt"), "mine").unwrap();
    for (error, kind) in [
        (Study::compare([endless]).cache(cache.path()).run().err(), ErrorKind::Unsolvable),
        (
            Solver::new(&variant("finkel")).memory(1).cache(cache.path()).solve().err(),
            ErrorKind::TooLarge,
        ),
        (one().games(0).run().err(), ErrorKind::BadInput),
        (one().shard(2, 2).run().err(), ErrorKind::BadInput),
        (one().run_into(&Output::new(cache.path()), &()).err(), ErrorKind::BadInput),
    ] {
        let error = error.unwrap();
        assert!(error.kind() == kind && !error.to_string().contains("--"), "{error}");
    }
}
