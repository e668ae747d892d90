//! Games a second on one thread: `cargo bench --bench games`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use urlab::{Strategy, Tournament, Variant};

const DUELS: &[(&str, &[&str], u64)] = &[
    ("finkel", &["greedy", "runner"], 200_000),
    ("finkel", &["random"], 200_000),
    ("finkel", &["cautious", "greedy"], 10_000),
    ("finkel+pieces=5", &["perfect"], 20_000),
    ("finkel+exit=bounce", &["random"], 20_000),
    ("masters", &["greedy", "runner"], 100_000),
    ("murray", &["greedy", "runner"], 20_000),
    ("tablet", &["random"], 100_000),
];

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10);
    for &(variant, bots, games) in DUELS {
        let strategies = bots.iter().map(|name| Strategy::load(name).expect("a built-in loads"));
        let tournament =
            Tournament::new([Variant::load(variant).expect("a built-in loads")], strategies);
        let tournament = tournament.games(games).threads(1).skill_curve(false);
        group.throughput(Throughput::Elements(games));
        group.bench_function(format!("{variant}, {}", bots.join(" v ")), |timer| {
            timer.iter(|| tournament.run().expect("the games run"))
        });
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
