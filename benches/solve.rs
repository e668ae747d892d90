//! Positions solved a second on all cores: `cargo bench --bench solve`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use urlab::{Solver, Variant};

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10);
    for name in ["finkel+pieces=4", "blitz+pieces=3", "murray+pieces=2"] {
        let variant = Variant::load(name).expect("a built-in loads");
        let solve = || {
            let cache = tempfile::tempdir().expect("there is a temporary folder");
            Solver::new(&variant).cache(cache.path()).solve().expect("it is solved").positions()
        };
        group.throughput(Throughput::Elements(solve()));
        group.bench_function(name, |timer| timer.iter(solve));
    }
    group.finish();
}

criterion_group!(benches, solve);
criterion_main!(benches);
