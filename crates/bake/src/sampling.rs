//! Evenly spread directions, and random numbers that are addressed by their place in the world.

use std::{array::from_fn, f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, Vec3};

use crate::trace::{LANES, Row};

/// The most rays in one set.
pub(crate) const MOST_RAYS: usize = 2048;

const GOLDEN_TURN: f64 = 0.618_033_988_749_894_9;

/// Two numbers from 0 to 1 that depend only on `point` and on what they are for.
#[inline]
pub(crate) fn noise(point: Vec3, purpose: u64) -> Vec2 {
    let cell = (point + 0.37).floor().as_ivec3();
    let hash = xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::bytes_of(&cell), purpose);
    Vec2::new((hash >> 40) as f32, (hash & 0xff_ffff) as f32) / (1 << 24) as f32
}

/// Sixteen seeds of a sunflower: their rings, and the cosines and sines of their headings.
type Seeds = [Row; 3];

/// A sunflower for each power of two from sixteen up. The seeds are ordered by sector, so that those which are traced
/// together go much the same way.
static SUNFLOWERS: LazyLock<Vec<Vec<Seeds>>> = LazyLock::new(|| {
    let sunflower = |power: u32| {
        let turn = |seed: u32| (f64::from(seed) * GOLDEN_TURN).fract() as f32;
        let mut seeds: Vec<u32> = (0..1 << power).collect();
        seeds.sort_by_key(|&seed| ((turn(seed) * 8.0) as u32, seed));
        let parts = |seed: u32| [seed as f32, (turn(seed) * TAU).cos(), (turn(seed) * TAU).sin()];
        seeds.chunks(LANES).map(|seeds| from_fn(|part| from_fn(|lane| parts(seeds[lane])[part]))).collect()
    };
    (LANES.ilog2()..=MOST_RAYS.ilog2()).map(sunflower).collect()
});

/// `count` vectors, a power of two, sixteen at a time. They are spread evenly round `axis`; `profile` turns an even
/// spread from 0 to 1 into their distance from it and their height along it.
#[inline(always)]
fn around(
    axis: Vec3,
    count: usize,
    noise: Vec2,
    profile: impl Fn(f32) -> (f32, f32),
) -> impl Iterator<Item = [Row; 3]> {
    let ((u, v), turn, step) = (axis.any_orthonormal_pair(), Vec2::from_angle(noise.x * TAU), (count as f32).recip());
    let (u, v) = (u * turn.x + v * turn.y, v * turn.x - u * turn.y);
    SUNFLOWERS[(count / LANES).ilog2() as usize].iter().map(move |[rings, cosines, sines]| {
        let mut vectors = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let (radius, height) = profile((rings[lane] + noise.y) * step);
            let vector = (u * cosines[lane] + v * sines[lane]) * radius + axis * height;
            (vectors[0][lane], vectors[1][lane], vectors[2][lane]) = vector.into();
        }
        vectors
    })
}

/// Points spread evenly over a disc that faces `normal`, and is `height` along it.
#[inline]
pub(crate) fn disc(
    normal: Vec3,
    radius: f32,
    height: f32,
    count: usize,
    noise: Vec2,
) -> impl Iterator<Item = [Row; 3]> {
    around(normal, count, noise, move |area| (area.sqrt() * radius, height))
}

/// Sixteen offsets in texels, as dense as bilinear filtering weighs a texel. Averaging a shadow's edge over them loses
/// no light and shows few stairs. No two share a row or a column, since most edges run along those.
pub(crate) fn tent() -> [Vec2; LANES] {
    let along = |step: usize| {
        let even = (2 * (step % LANES) + 1) as f32 / LANES as f32 - 1.0;
        (1.0 - (1.0 - even.abs()).sqrt()).copysign(even)
    };
    from_fn(|lane| Vec2::new(along(lane), along(5 * lane + 2)))
}

/// Unit directions round `normal`, as dense as the cosine, so that each carries the same share of the light.
#[inline]
pub(crate) fn hemisphere(normal: Vec3, count: usize, noise: Vec2) -> impl Iterator<Item = [Row; 3]> {
    around(normal, count, noise, |area| (area.sqrt(), (1.0 - area).abs().sqrt()))
}

/// Unit directions spread evenly over the sphere.
pub(crate) fn sphere(count: usize, noise: Vec2) -> impl Iterator<Item = [Row; 3]> {
    around(Vec3::Y, count, noise, |area| (2.0 * (area * (1.0 - area)).abs().sqrt(), 1.0 - 2.0 * area))
}

/// The vector in one lane.
#[inline(always)]
pub(crate) fn lane_of([x, y, z]: &[Row; 3], lane: usize) -> Vec3 {
    Vec3::new(x[lane], y[lane], z[lane])
}
