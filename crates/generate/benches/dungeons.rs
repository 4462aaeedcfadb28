//! CPU time to lay out and to build each built-in recipe, the least of several runs.

use std::hint::black_box;

use cpu_time::ProcessTime;
use hammerite_generate::{BUILT_IN, Recipe, lay_out};

fn least_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = ProcessTime::now();
        let _kept = black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..5).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    println!("recipe   rooms  brushes  lay out ms  build ms");
    for (name, _) in BUILT_IN {
        for rooms in [100, 1000, 10_000] {
            let recipe = Recipe { rooms: Some(rooms), ..Recipe::built_in(name).unwrap() };
            let layout = lay_out(&recipe).unwrap();
            let (laying, building) = (least_ms(|| lay_out(&recipe)), least_ms(|| layout.to_map()));
            let brushes = layout.to_map().brush_table().len();
            println!("{name:6} {rooms:7} {brushes:8} {laying:11.1} {building:9.1}");
        }
    }
}
