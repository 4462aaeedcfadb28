//! The memory that 1,000 undo steps keep, and the time of each.
//!
//! `cargo bench -p hammerite-edit -- MAP` nudges a different brush of `MAP` in every step, and then undoes them all.

use std::alloc::System;
use std::error::Error;
use std::time::Instant;

use cap::Cap;
use glam::DVec3;
use hammerite_core::{Edit, Map};
use hammerite_edit::Document;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

const STEPS: usize = 1000;

fn median_ms(mut step: impl FnMut()) -> f64 {
    let timed = |_| {
        let started = Instant::now();
        step();
        started.elapsed()
    };
    let mut times: Vec<_> = (0..STEPS).map(timed).collect();
    times.sort_unstable();
    times[STEPS / 2].as_secs_f64() * 1000.0
}

fn measure(map: Map) {
    let brushes: Vec<_> = map.brush_ids().collect();
    let (mut document, mut random) = (Document::new(map), fastrand::Rng::with_seed(1));
    let before = MEMORY.allocated();
    let edit = median_ms(|| {
        let brushes = random.choice(&brushes).into_iter().copied().collect();
        let nudge = Edit::Translate { brushes, entities: Vec::new(), by: 16.0 * DVec3::X, lock: true };
        document.apply(&nudge).expect("a brush can be nudged");
    });
    let kept = (MEMORY.allocated() as f64 - before as f64) / 1e6;
    let undo = median_ms(|| assert!(document.undo()));
    println!(
        "{STEPS} steps in {} brushes keep {kept:.1} MB; median edit {edit:.2} ms, undo {undo:.2} ms",
        brushes.len()
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let map = map.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    measure(hammerite_formats::read_map(map.as_ref())?.map);
    Ok(())
}
