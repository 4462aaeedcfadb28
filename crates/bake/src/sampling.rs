//! Evenly spread directions, and random numbers that are addressed by their place in the world.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, Vec3};

/// The most rays in one set.
pub(crate) const MOST_RAYS: usize = 1024;

const GOLDEN_TURN: f64 = 0.618_033_988_749_894_9;

/// Two numbers from 0 to 1 that depend only on `point` and on what they are for.
#[inline]
pub(crate) fn noise(point: Vec3, purpose: u64) -> Vec2 {
    let cell = (point + 0.37).floor().as_ivec3();
    let hash = xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::bytes_of(&cell), purpose);
    Vec2::new((hash >> 40) as f32, (hash & 0xff_ffff) as f32) / (1 << 24) as f32
}

/// For each power of two, a sunflower's seeds as their ring and heading. They are ordered by sector, so that one ray
/// takes much the same way through the tree as the ray before.
static SUNFLOWERS: LazyLock<Vec<Vec<(f32, Vec2)>>> = LazyLock::new(|| {
    let sunflower = |power: u32| {
        let turn = |seed: u32| (f64::from(seed) * GOLDEN_TURN).fract() as f32;
        let sectors = (2 << (power / 2)) as f32;
        let mut seeds: Vec<u32> = (0..1 << power).collect();
        seeds.sort_by_key(|&seed| {
            let sector = (turn(seed) * sectors) as u32;
            (sector, if sector.is_multiple_of(2) { seed } else { !seed })
        });
        seeds.into_iter().map(|seed| (seed as f32, Vec2::from_angle(turn(seed) * TAU))).collect()
    };
    (0..=MOST_RAYS.ilog2()).map(sunflower).collect()
});

/// `count` points, a power of two, as their squared radius on the unit disc and their heading.
#[inline]
fn sunflower(count: usize, noise: Vec2) -> impl Iterator<Item = (f32, Vec2)> {
    let (turn, step) = (Vec2::from_angle(noise.x * TAU), (count as f32).recip());
    SUNFLOWERS[count.ilog2() as usize]
        .iter()
        .map(move |&(ring, heading)| ((ring + noise.y) * step, turn.rotate(heading)))
}

/// Points spread evenly over the unit disc that faces `normal`.
#[inline]
pub(crate) fn disc(normal: Vec3, count: usize, noise: Vec2) -> impl Iterator<Item = Vec3> {
    let (u, v) = normal.any_orthonormal_pair();
    sunflower(count, noise).map(move |(area, heading)| (u * heading.x + v * heading.y) * area.sqrt())
}

/// Unit directions round `normal`, as dense as the cosine, so that each carries the same share of the light.
#[inline]
pub(crate) fn hemisphere(normal: Vec3, count: usize, noise: Vec2) -> impl Iterator<Item = Vec3> {
    disc(normal, count, noise).map(move |flat| flat + normal * (1.0 - flat.length_squared()).max(0.0).sqrt())
}

/// Unit directions spread evenly over the sphere.
pub(crate) fn sphere(count: usize, noise: Vec2) -> impl Iterator<Item = Vec3> {
    sunflower(count, noise).map(|(area, heading)| {
        let height = 1.0 - 2.0 * area;
        (heading * (1.0 - height * height).max(0.0).sqrt()).extend(height)
    })
}
