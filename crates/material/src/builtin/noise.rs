//! Noise and layouts that tile over the unit square.

use glam::{IVec2, Vec2};

/// A number from 0 to 1 that depends only on its arguments.
#[inline]
pub(super) const fn random(at: IVec2, seed: u32) -> f32 {
    let mut bits = (at.x as u32).wrapping_mul(0x9E37_79B1) ^ (at.y as u32).wrapping_mul(0x85EB_CA77);
    bits = (bits ^ (bits >> 15) ^ seed.wrapping_mul(0xC2B2_AE3D)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Random numbers to look up, which smooth noise needs too many of to work out.
static LATTICE: [f32; 1 << 15] = {
    let (mut values, mut index) = ([0.0; 1 << 15], 0);
    while index < values.len() {
        values[index] = random(IVec2::new(index as i32 % 256, index as i32 / 256), 1);
        index += 1;
    }
    values
};
/// How far apart in the lattice two rows begin, and two seeds. No row of noise is as long as the first.
const STRIDES: [u32; 2] = [1031, 7919];

/// The whole part and the rest of a point that is not far below zero. `floor` is a slow call without SSE4.
#[inline]
fn split(point: Vec2) -> (IVec2, Vec2) {
    let whole = (point + 4096.0).as_ivec2() - 4096;
    (whole, point - whole.as_vec2())
}

/// Smooth noise from 0 to 1, with `across × down` bumps. Both are powers of two.
#[inline]
pub(super) fn grain(at: Vec2, across: i32, down: i32, seed: u32) -> f32 {
    let period = IVec2::new(across, down);
    let (cell, within) = split(at * period.as_vec2());
    let ease = within * within * (3.0 - 2.0 * within);
    let (first, next) = ((cell & (period - 1)).as_uvec2(), ((cell + 1) & (period - 1)).as_uvec2());
    let row = |y: u32| {
        let start = (y * STRIDES[0]).wrapping_add(seed.wrapping_mul(STRIDES[1]));
        let value = |x: u32| LATTICE[start.wrapping_add(x) as usize % LATTICE.len()];
        value(first.x) + (value(next.x) - value(first.x)) * ease.x
    };
    row(first.y) + (row(next.y) - row(first.y)) * ease.y
}

/// Layers of noise, each twice as fine as the last and a little over half as strong.
pub(super) fn clouds(at: Vec2, period: i32, layers: u32, seed: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for layer in 0..layers {
        // The shift keeps the layers' lattices from lining up.
        let shifted = at + Vec2::new(0.137, 0.291) * layer as f32;
        sum += weight * grain(shifted, period << layer, period << layer, seed + layer * 101);
        total += weight;
        weight *= 0.58;
    }
    sum / total
}

/// The point, pushed up to `by` in a smoothly changing direction.
pub(super) fn wobble(at: Vec2, period: i32, by: f32, seed: u32) -> Vec2 {
    at + (Vec2::new(clouds(at, period, 2, seed), clouds(at, period, 2, seed + 7)) - 0.5) * (2.0 * by)
}

/// 0 up to `from`, 1 from `to` on, and smooth between.
#[inline]
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rises from 0 at each whole number to 1 halfway between them.
#[inline]
pub(super) fn zigzag(value: f32) -> f32 {
    1.0 - (2.0 * split(Vec2::splat(value)).1.x - 1.0).abs()
}

/// One brick, tile, board or stone of a layout.
pub(super) struct Piece {
    /// Which one it is.
    pub(super) id: IVec2,
    /// From its middle to the point.
    pub(super) offset: Vec2,
    /// From the point to its nearest edge.
    pub(super) edge: f32,
}

impl Piece {
    /// A number from 0 to 1 that is the same all over the piece.
    pub(super) fn own(&self, seed: u32) -> f32 {
        random(self.id, seed)
    }
}

/// Rows of rectangles, each row moved along by `shift(row)` of a rectangle.
pub(super) fn courses(at: Vec2, across: i32, down: i32, shift: impl Fn(i32) -> f32) -> Piece {
    let count = IVec2::new(across, down);
    let scaled = at * count.as_vec2();
    let (cell, within) = split(scaled + Vec2::X * shift(split(scaled).0.y.rem_euclid(down)));
    let offset = (within - 0.5) / count.as_vec2();
    Piece { id: cell.rem_euclid(count), offset, edge: (0.5 / count.as_vec2() - offset.abs()).min_element() }
}

/// Squares in straight rows.
pub(super) fn squares(at: Vec2, count: i32) -> Piece {
    courses(at, count, count, |_| 0.0)
}

/// Irregular stones: each point belongs to the nearest of some scattered seeds.
pub(super) fn stones(at: Vec2, across: i32, down: i32, scatter: f32, seed: u32) -> Piece {
    let count = IVec2::new(across, down);
    let (cell, within) = split(at * count.as_vec2());
    let (cell, mut near) = (cell.rem_euclid(count), [(IVec2::ZERO, Vec2::ZERO); 9]);
    for (index, neighbour) in (0..).zip(&mut near) {
        let step = IVec2::new(index % 3 - 1, index / 3 - 1);
        let (beside, last) = (cell + step, count - 1);
        let id = IVec2::select(beside.cmplt(IVec2::ZERO), last, IVec2::select(beside.cmpgt(last), IVec2::ZERO, beside));
        let jitter = Vec2::new(random(id, seed), random(id, seed + 1)) - 0.5;
        *neighbour = (id, within - (step.as_vec2() + 0.5 + jitter * scatter));
    }
    let nearer = |best: (IVec2, Vec2), other: &(IVec2, Vec2)| {
        if other.1.length_squared() < best.1.length_squared() { *other } else { best }
    };
    let (id, offset) = near.iter().fold(near[0], nearer);
    // A soft minimum of the distances to its borders rounds the stone's corners.
    let crowding: f32 = (near.iter().filter(|other| other.1 != offset))
        .map(|&(_, other)| (0.5 * (other + offset).dot(other - offset), other.distance_squared(offset)))
        .map(|(along, apart)| apart / (along * along).max(1e-8 * apart))
        .map(|nearness| nearness * nearness)
        .sum();
    Piece { id, offset: offset / count.as_vec2(), edge: 1.0 / crowding.sqrt().sqrt() / across as f32 }
}
