//! Rolls a second on one thread, beside a baseline: `cargo bench --bench games`.
//!
//! `URLAB_SIMD=avx2` caps urlab's instruction set, which makes machines comparable.

mod baseline;

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::{Level, dispatch};
use urlab::{Strategy, Tournament, Variant};

/// Each variant with its bots, and enough games to take about a second.
const DUELS: &[(&str, &[&str], u64)] = &[
    ("finkel", &["greedy", "runner"], 3_000_000),
    ("finkel", &["random"], 2_000_000),
    ("tablet", &["random"], 800_000),
    ("finkel", &["cautious"], 800_000),
    ("finkel+exit=bounce+blocked=slide+to_win=5", &["greedy"], 800_000),
    ("tournament", &["greedy"], 100_000),
    ("senet", &["greedy"], 150_000),
    ("rapids", &["greedy"], 500_000),
    ("rapids", &["cautious"], 150_000),
    ("finkel+rerolls=1", &["greedy"], 400_000),
    ("finkel+hand=2", &["greedy"], 30_000),
    ("finkel", &["human"], 30_000),
    ("senet", &["human"], 6_000),
    ("rapids", &["human"], 12_000),
];
const BASELINE_GAMES: u64 = 500_000;
/// A machine's speed drifts, so each duel alternates with the baseline and the median is taken.
const ROUNDS: usize = 3;

/// Rolls a second, for work that returns its rolls.
fn rate(work: impl FnOnce() -> f64) -> f64 {
    let started = Instant::now();
    work() / started.elapsed().as_secs_f64()
}

fn baseline_rolls() -> f64 {
    dispatch!(Level::new(), _simd => baseline::play(black_box(BASELINE_GAMES))) as f64
}

fn main() -> urlab::Result<()> {
    let cap = std::env::var("URLAB_SIMD").unwrap_or_else(|_| "nothing".into());
    let level = format!("{:?}", Level::new());
    let best = level.split('(').next().unwrap_or_default();
    println!("This machine has {best}, and URLAB_SIMD caps it at {cap}.");
    println!("The baseline's games last {:.1} rolls.\n", baseline_rolls() / BASELINE_GAMES as f64);
    println!("| Variant | Bots | Million rolls a second | Times the baseline |\n|---|---|---|---|");
    for &(variant, bots, games) in DUELS {
        let strategies: urlab::Result<Vec<_>> =
            bots.iter().map(|name| Strategy::load(name)).collect();
        let tournament = Tournament::new([Variant::load(variant)?], strategies?);
        let tournament = tournament.games(games).threads(1).skill_curve(false);
        let rolls = || tournament.run().expect("the games run").variants()[0].rolls_mean().value;
        let mut rounds: [[f64; 2]; ROUNDS] = std::array::from_fn(|_| {
            let own = rate(|| rolls() * games as f64);
            [own / rate(baseline_rolls), own]
        });
        rounds.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [ratio, own] = rounds[ROUNDS / 2];
        println!("| `{variant}` | `{}` | {:.0} | {ratio:.2} |", bots.join("` v `"), own / 1e6);
    }
    Ok(())
}
