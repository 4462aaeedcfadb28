//! Times sounds that are within earshot, in a grid of halls and in one sixteen times its size.

use std::hint::black_box;
use std::time::Instant;

use glam::{DVec3, IVec3, dvec3, ivec3};
use hammerite_core::{Bounds, Brush, BrushKind, Face, Look, Map, Plane, World, compile};
use hammerite_sound::{Acoustics, EARSHOT};

const QUERIES: usize = 2000;
/// Each is timed this often, and the least counts, which leaves out what else the machine is doing.
const REPEATS: usize = 5;

fn main() {
    for side in [16, 64] {
        let world = compile(&halls(side), &World::default());
        let mut acoustics = Acoustics::new(&world);
        let started = Instant::now();
        acoustics.prepare();
        let prepared = started.elapsed();
        let pairs = pairs_within_earshot(&mut acoustics, f64::from(side) * 512.0);
        let mut times = vec![f64::MAX; QUERIES];
        for (index, &[source, ear]) in pairs.iter().enumerate().cycle().take(QUERIES * REPEATS) {
            let started = Instant::now();
            black_box(acoustics.trace(source, ear, EARSHOT));
            times[index] = times[index].min(started.elapsed().as_secs_f64() * 1e6);
        }
        times.sort_by(f64::total_cmp);
        let [median, slow, slowest] = [QUERIES / 2, QUERIES * 99 / 100, QUERIES - 1].map(|index| times[index]);
        let mean = times.iter().sum::<f64>() / QUERIES as f64;
        print!("{} halls, prepared in {prepared:.0?}: ", side * side);
        println!("mean {mean:.1} µs, median {median:.1}, 99th percentile {slow:.1}, slowest {slowest:.1}");
    }
}

fn pairs_within_earshot(acoustics: &mut Acoustics, width: f64) -> Vec<[DVec3; 2]> {
    let mut rng = fastrand::Rng::with_seed(1);
    let pairs = std::iter::repeat_with(|| {
        let source = dvec3(rng.f64() * width, rng.f64() * 192.0, rng.f64() * width);
        let away = (dvec3(rng.f64(), 0.0, rng.f64()) - 0.5) * 2.0 * EARSHOT;
        [source, (source + away).with_y(rng.f64() * 192.0)]
    });
    pairs.filter(|&[source, ear]| acoustics.trace(source, ear, EARSHOT).is_some()).take(QUERIES).collect()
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
