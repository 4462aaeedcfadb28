//! One ray against sixteen boxes or quads at a time, nearest first.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;

use super::{
    Hit, LANES, Scene,
    tree::{LEAF, Leaf, Node, Row},
};
use crate::aabb::reciprocal;

/// Positive floats sort as their bits do. A key is a distance with its lane in the last four.
const LANE_BITS: u32 = LANES as u32 - 1;
const NUMBERED: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Far deeper than any tree: a node that is not the last has sixteen children.
const DEPTH: usize = 64;

#[inline(always)]
pub(super) fn cast<S: Simd>(simd: S, scene: &Scene, origin: Vec3, directions: &[Vec3], limit: f32, hits: &mut [Hit]) {
    let mut stack = [(u32x16::splat(simd, 0), 0); DEPTH];
    for (&direction, hit) in directions.iter().zip(hits) {
        *hit = Ray::new(simd, origin, direction).nearest(scene, limit, &mut stack);
    }
}

/// `rows` are the coefficients of sixteen planes.
#[inline(always)]
fn heights<S: Simd>(simd: S, rows: &[Row; 4], point: &[f32x16<S>; 3]) -> f32x16<S> {
    let x = point[0].mul_add(f32x16::load_array_ref(simd, &rows[0]), f32x16::load_array_ref(simd, &rows[3]));
    point[2]
        .mul_add(f32x16::load_array_ref(simd, &rows[2]), point[1].mul_add(f32x16::load_array_ref(simd, &rows[1]), x))
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: Vec3) -> [f32x16<S>; 3] {
    [f32x16::splat(simd, vector.x), f32x16::splat(simd, vector.y), f32x16::splat(simd, vector.z)]
}

struct Ray<S: Simd> {
    simd: S,
    origin: [f32x16<S>; 3],
    direction: [f32x16<S>; 3],
    rate: [f32x16<S>; 3],
    offset: [f32x16<S>; 3],
    /// Along each axis, whether the ray enters a box by its greater side.
    backward: [bool; 3],
}

impl<S: Simd> Ray<S> {
    #[inline(always)]
    fn new(simd: S, origin: Vec3, direction: Vec3) -> Self {
        let rate = reciprocal(direction);
        Self {
            simd,
            origin: splat(simd, origin),
            direction: splat(simd, direction),
            rate: splat(simd, rate),
            offset: splat(simd, origin * rate),
            backward: [rate.x < 0.0, rate.y < 0.0, rate.z < 0.0],
        }
    }

    #[inline(always)]
    fn nearest(&self, scene: &Scene, limit: f32, stack: &mut [(u32x16<S>, u32); DEPTH]) -> Hit {
        let mut hit = Hit { distance: limit, owner: Hit::NOTHING };
        let spent = u32x16::splat(self.simd, u32::MAX);
        let (mut keys, mut node, mut depth, mut child) = (spent, 0, 0, scene.root);
        loop {
            if child & LEAF == 0 {
                stack[depth % DEPTH] = (keys, node);
                depth += usize::from(keys.simd_le(hit.distance.to_bits()).any_true());
                (keys, node) = (self.enter(&scene.forest.nodes[child as usize]), child);
            } else {
                self.meet(scene, &scene.forest.leaves[(child & !LEAF) as usize], &mut hit);
            }
            while !keys.simd_le(hit.distance.to_bits()).any_true() {
                if depth == 0 {
                    return hit;
                }
                depth -= 1;
                (keys, node) = stack[depth % DEPTH];
            }
            let key = keys.reduce_min();
            keys = keys.simd_eq(key).select(spent, keys);
            child = scene.forest.nodes[node as usize].children[(key & LANE_BITS) as usize];
        }
    }

    #[inline(always)]
    fn keys(&self, distances: f32x16<S>, met: <f32x16<S> as SimdBase<S>>::Mask) -> u32x16<S> {
        let keys = (distances.to_bits() & !LANE_BITS) | u32x16::load_array(self.simd, NUMBERED);
        met.select(keys, u32x16::splat(self.simd, u32::MAX))
    }

    #[inline(always)]
    fn crossing(&self, node: &Node, axis: usize, leaving: bool) -> f32x16<S> {
        let row = &node.boxes.0[axis + 3 * usize::from(self.backward[axis] != leaving)];
        f32x16::load_array_ref(self.simd, row).mul_sub(self.rate[axis], self.offset[axis])
    }

    /// Where the ray enters each child's box.
    #[inline(always)]
    fn enter(&self, node: &Node) -> u32x16<S> {
        let near = self.crossing(node, 0, false).max(self.crossing(node, 1, false));
        let near = near.max(self.crossing(node, 2, false).max(f32::MIN_POSITIVE));
        let far = self.crossing(node, 0, true).min(self.crossing(node, 1, true)).min(self.crossing(node, 2, true));
        self.keys(near, near.simd_le(far))
    }

    /// Shortens `hit` to the nearest quad of `leaf`.
    #[inline(always)]
    fn meet(&self, scene: &Scene, leaf: &Leaf, hit: &mut Hit) {
        let (simd, [x, y, z]) = (self.simd, self.direction);
        let approach =
            -z.mul_add(leaf.plane[2], y.mul_add(leaf.plane[1], x * f32x16::load_array_ref(simd, &leaf.plane[0])));
        let distances = heights(simd, &leaf.plane, &self.origin) / approach;
        let point = [
            x.mul_add(distances, self.origin[0]),
            y.mul_add(distances, self.origin[1]),
            z.mul_add(distances, self.origin[2]),
        ];
        let inside = heights(simd, &leaf.edges[0], &point).min(heights(simd, &leaf.edges[1], &point));
        let inside = inside.min(heights(simd, &leaf.edges[2], &point).min(heights(simd, &leaf.edges[3], &point)));
        let met = inside.simd_ge(0.0) & distances.simd_gt(0.0) & distances.simd_lt(hit.distance);
        let (mut remaining, fronts) = (met.to_bitmask(), approach.simd_gt(0.0).to_bitmask());
        while remaining != 0 {
            let lane = remaining.trailing_zeros() as usize % LANES;
            remaining &= remaining - 1;
            let owner = leaf.owners[lane];
            let is_masked = leaf.masked >> lane & 1 != 0;
            if is_masked && scene.lets_through(owner, Vec3::new(point[0][lane], point[1][lane], point[2][lane])) {
                continue;
            }
            let owner = if fronts >> lane & 1 != 0 { owner } else { Hit::NOTHING };
            if distances[lane] < hit.distance {
                *hit = Hit { distance: distances[lane], owner };
            }
        }
    }
}
