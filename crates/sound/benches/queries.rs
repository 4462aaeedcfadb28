//! Times sounds that are within earshot, in a grid of halls and in one sixteen times its size, or in the maps given.
//!
//! `cargo bench -p hammerite-sound [-- MAP.ron ..]`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use glam::{DVec3, IVec3, dvec3, ivec3};
use hammerite_core::{Bounds, Brush, BrushKind, Face, Look, Map, Plane, World, compile};
use hammerite_sound::{Acoustics, EARSHOT};

const QUERIES: usize = 3000;
/// Each is timed this often, and the least counts, which leaves out what else the machine is doing.
const REPEATS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for path in &paths {
        measure(path, &hammerite_formats::read_map(path.as_ref())?.map);
    }
    if paths.is_empty() {
        [16, 64].into_iter().for_each(|side| measure(&format!("{} halls", side * side), &halls(side)));
    }
    Ok(())
}

fn measure(name: &str, map: &Map) {
    let world = compile(map, &World::default());
    let (mut acoustics, started) = (Acoustics::new(&world), Instant::now());
    acoustics.prepare();
    println!("{name}: prepared in {:.0?}", started.elapsed());
    let pairs: Vec<_> = near_pairs(&world).take(QUERIES).collect();
    let mut times = vec![(false, f64::MAX); pairs.len()];
    for (index, &[source, ear]) in pairs.iter().enumerate().cycle().take(pairs.len() * REPEATS) {
        let started = Instant::now();
        let is_heard = black_box(acoustics.trace(source, ear, EARSHOT)).is_some();
        times[index] = (is_heard, times[index].1.min(started.elapsed().as_secs_f64() * 1e6));
    }
    for (wanted, outcome) in [(true, "heard"), (false, "not heard")] {
        let mut times: Vec<f64> = times.iter().filter(|(is_heard, _)| *is_heard == wanted).map(|it| it.1).collect();
        times.sort_by(f64::total_cmp);
        let Some(slowest) = times.last() else { continue };
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let (count, mean) = (times.len(), times.iter().sum::<f64>() / times.len() as f64);
        println!(
            "  {count} {outcome}: mean {mean:.1} µs, median {median:.1}, 99th percentile {slow:.1}, slowest {slowest:.1}"
        );
    }
}

/// Points in the level's air that are within earshot as the crow flies.
fn near_pairs(world: &World) -> impl Iterator<Item = [DVec3; 2]> {
    let (mut rng, bounds) = (fastrand::Rng::with_seed(1), world.bounds());
    let mut within = move |bounds: Bounds| bounds.min + bounds.size() * dvec3(rng.f64(), rng.f64(), rng.f64());
    let pairs = std::iter::repeat_with(move || {
        let source = within(bounds);
        [source, within(Bounds::around([source]).grown(EARSHOT).intersection(&bounds))]
    });
    let is_inside = |point: &DVec3| world.room_at(*point).is_some_and(|room| !world.is_void_room(room));
    pairs.take(QUERIES * 2000).filter(move |ends| ends[0].distance(ends[1]) < EARSHOT && ends.iter().all(is_inside))
}

/// Halls with an eight-sided pillar each and a ramp in every third, joined by corridors.
fn halls(side: i32) -> Map {
    let mut map = Map::default();
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let corner = ivec3(row, 0, column) * 512;
        let mut add = |kind, [low, high]: [[i32; 3]; 2], cuts: &[[i32; 4]]| {
            let [low, high] = [low, high].map(|offset| (corner + IVec3::from_array(offset)).as_dvec3());
            let mut brush = Brush::cuboid(kind, Bounds::new(low, high), &Look::default()).unwrap();
            for &[a, b, c, d] in cuts {
                let plane = Plane::new(a.into(), b.into(), c.into(), (d + ivec3(a, b, c).dot(corner)).into());
                brush.faces.push(Face::new(plane.unwrap(), Look::default()));
            }
            map.push_brush(brush);
        };
        add(BrushKind::Air, [[0, 0, 0], [384, 192, 384]], &[]);
        add(BrushKind::Air, [[384, 0, 144], [512, 128, 240]], &[]);
        add(BrushKind::Air, [[144, 0, 384], [240, 128, 512]], &[]);
        let bevels = [[1, 0, 1, 432], [1, 0, -1, 48], [-1, 0, 1, 48], [-1, 0, -1, -336]];
        add(BrushKind::Solid, [[160, 0, 160], [224, 192, 224]], &bevels);
        if (row * side + column) % 3 == 0 {
            add(BrushKind::Solid, [[0, 0, 0], [128, 64, 64]], &[[-1, 2, 0, 0]]);
        }
    }
    map
}
