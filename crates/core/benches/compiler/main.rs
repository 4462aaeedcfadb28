//! Times the compiler: `cargo bench -p hammerite-core`. A word on the command line picks the levels named with it.

#[path = "../../tests/compiler/build.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod build;
mod levels;

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use glam::DVec3;
use hammerite_core::{BrushId, Edit, Map, Place, World, compile};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Level = (&'static str, fn() -> Map);

const LEVELS: [Level; 7] = [
    ("grid 16", || levels::grid(16)),
    ("grid 64", || levels::grid(64)),
    ("grid 128", || levels::grid(128)),
    ("city 16", || levels::city(16)),
    ("city 64", || levels::city(64)),
    ("tangle 200", || levels::tangle(200)),
    ("round pillar", levels::round_pillar),
];

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("| Level | Brushes | Compile ms | Edit ms | Edit p99 | Reorder ms | Move 1,000 ms | Pick µs | Point µs |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for (name, level) in LEVELS.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        report(name, &level());
    }
}

fn report(name: &str, map: &Map) {
    let from_scratch = times(5, || compile(map, &World::default()))[0];
    let (world, mut rng) = (compile(map, &World::default()), Rng::with_seed(1));
    // The first brush may enclose the level, and to move that is to compile from scratch.
    let ids: Vec<BrushId> = map.brush_ids().skip(1).collect();
    let nudge = |brushes: Vec<BrushId>, rng: &mut Rng| {
        let by = DVec3::from_array([(); 3].map(|()| if rng.bool() { 16.0 } else { -16.0 }));
        Edit::Translate { brushes, entities: Vec::new(), by, lock: true }
    };
    let any = |rng: &mut Rng| vec![ids[rng.usize(..ids.len())]];
    let edits = edit_times(300, &world, || nudge(any(&mut rng), &mut rng));
    let reorders = edit_times(100, &world, || Edit::Reorder { brushes: any(&mut rng), place: Place::Last });
    let moves = edit_times(5, &world, || nudge(ids.iter().copied().take(1000).collect(), &mut rng));
    let points: Vec<_> = (0..2000).filter_map(|_| Some(world.shape(any(&mut rng)[0])?.centre() + DVec3::Y)).collect();
    let mut direction = || DVec3::from_array([(); 3].map(|()| rng.f64() - 0.5));
    let pick = per_point(&points, |point| world.raycast(point, direction(), |_, _| true).map(|hit| hit.distance));
    let query = per_point(&points, |point| world.room_at(point));
    println!(
        "| {name} | {} | {from_scratch:.1} | {:.3} | {:.2} | {:.3} | {:.1} | {pick:.1} | {query:.1} |",
        ids.len() + 1,
        edits[150],
        edits[297],
        reorders[50],
        moves[2],
    );
}

/// How long each of `count` runs took, in milliseconds, least first.
fn times<T>(count: usize, mut run: impl FnMut() -> T) -> Vec<f64> {
    let mut times: Vec<f64> = (0..count)
        .map(|_| {
            let start = Instant::now();
            let result = run();
            let taken = start.elapsed();
            black_box(result);
            taken.as_secs_f64() * 1e3
        })
        .collect();
    times.sort_by(f64::total_cmp);
    times
}

fn edit_times(count: usize, world: &World, mut edit: impl FnMut() -> Edit) -> Vec<f64> {
    times(count, || drop(black_box(compile(&world.map().apply(&edit()).expect("a nudge is valid"), world))))
}

/// Microseconds for each point.
fn per_point<T>(points: &[DVec3], mut ask: impl FnMut(DVec3) -> T) -> f64 {
    times(1, || points.iter().for_each(|&point| drop(black_box(ask(point)))))[0] * 1e3 / points.len() as f64
}
