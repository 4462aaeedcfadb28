//! Levels of any size, each hard in its own way.

use fastrand::Rng;
use hammerite_core::{Brush, BrushKind, Face, Look, Map, Plane};

use crate::build::{air, cuboid, from_planes, map_of, placed, prism, solid};

/// `side` × `side` halls with a pillar each and a ramp in every third, joined by corridors.
pub fn grid(side: i32) -> Map {
    let mut brushes = Vec::new();
    for (i, j) in (0..side * side).map(|n| (n / side, n % side)) {
        let mut hall = vec![air([0, 0, 0], [384, 192, 384])];
        hall.extend((i + 1 < side).then(|| air([384, 0, 144], [512, 128, 240])));
        hall.extend((j + 1 < side).then(|| air([144, 0, 384], [240, 128, 512])));
        let mut pillar = solid([160, 0, 160], [224, 192, 224]);
        let bevel = |(a, c): (i64, i64)| Face::new(Plane::new(a, 0, c, (a + c) * 192 + 48).unwrap(), Look::default());
        pillar.faces.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)].map(bevel));
        hall.push(pillar);
        let ramp = [[1, 0, 0, 128], [0, -1, 0, 0], [0, 0, 1, 64], [0, 0, -1, 0], [-1, 2, 0, 0]];
        hall.extend(((i * side + j) % 3 == 0).then(|| from_planes(BrushKind::Solid, &ramp)));
        let corner = [i - side / 2, 0, j - side / 2].map(|part| i64::from(part) * 512);
        brushes.extend(hall.into_iter().map(|brush| placed(brush, [1, 0, 0, 0], corner)));
    }
    map_of(brushes)
}

/// One air brush that holds `side` × `side` turned houses, each with a room and a door.
pub fn city(side: i32) -> Map {
    let (mut rng, half) = (Rng::with_seed(1), side * 256);
    let mut brushes = vec![air([-half, 0, -half], [half, 1024, half])];
    for (i, j) in (0..side * side).map(|n| (n / side, n % side)) {
        let turn = [rng.i64(5..=40), 0, rng.i64(-40..=40), 0];
        let centre = [i * 512 + 256 - half, 0, j * 512 + 256 - half].map(i64::from);
        let shell = solid([-160, 0, -128], [160, 64 * rng.i32(3..10), 128]);
        let house = [shell, air([-144, 0, -112], [144, 160, 112]), air([-32, 0, 112], [32, 96, 128])];
        brushes.extend(house.map(|brush| placed(brush, turn, centre)));
    }
    map_of(brushes)
}

/// `count` boxes at any angle that overlap heavily, seven in ten of them air.
pub fn tangle(count: u32) -> Map {
    let (mut rng, span) = (Rng::with_seed(1), (200.0 * f64::from(count).cbrt()) as i64);
    map_of((0..count).map(|_| {
        let half = [(); 3].map(|()| rng.i32(64..=256));
        let kind = if rng.f32() < 0.7 { BrushKind::Air } else { BrushKind::Solid };
        let turn = [rng.i64(1..2000), rng.i64(-2000..2000), rng.i64(-2000..2000), rng.i64(-2000..2000)];
        placed(cuboid(kind, half.map(|part| -part), half), turn, [(); 3].map(|()| rng.i64(0..span)))
    }))
}

/// A hall with a pillar of 360 sides in it, which is the second brush.
pub fn round_pillar() -> Map {
    let pillar = Brush { kind: BrushKind::Solid, ..prism(360, 200.0, [0, 256]) };
    map_of([air([-500, 0, -500], [500, 256, 500]), pillar])
}
