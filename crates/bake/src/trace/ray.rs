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
pub(super) const NUMBERED: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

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
pub(super) fn load<S: Simd>(simd: S, rows: &[Row]) -> [f32x16<S>; 3] {
    [
        f32x16::load_array_ref(simd, &rows[0]),
        f32x16::load_array_ref(simd, &rows[1]),
        f32x16::load_array_ref(simd, &rows[2]),
    ]
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: Vec3) -> [f32x16<S>; 3] {
    [f32x16::splat(simd, vector.x), f32x16::splat(simd, vector.y), f32x16::splat(simd, vector.z)]
}

struct Ray<S: Simd> {
    simd: S,
    origin: Vec3,
    direction: Vec3,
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
            origin,
            direction,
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
    fn keys(&self, distances: f32x16<S>, met: Mask<S>) -> u32x16<S> {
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
        let crossing = Crossing::new(self.simd, leaf, self.origin, self.direction);
        let met = crossing.opaque(self.simd, scene, leaf, crossing.inside & crossing.distances.simd_lt(hit.distance));
        let fronts = crossing.from_front.to_bitmask();
        for lane in super::lanes(met.to_bitmask() as u16) {
            if crossing.distances[lane] < hit.distance {
                let owner = if fronts >> lane & 1 != 0 { leaf.owners[lane] } else { Hit::NOTHING };
                *hit = Hit { distance: crossing.distances[lane], owner };
            }
        }
    }
}

/// A yes or no for each lane.
pub(super) type Mask<S> = <f32x16<S> as SimdBase<S>>::Mask;

/// Where one ray crosses the planes of a leaf's quads.
pub(super) struct Crossing<S: Simd> {
    pub distances: f32x16<S>,
    point: [f32x16<S>; 3],
    /// Whether that is ahead, and within the quad.
    pub inside: Mask<S>,
    pub from_front: Mask<S>,
}

impl<S: Simd> Crossing<S> {
    #[inline(always)]
    pub fn new(simd: S, leaf: &Leaf, origin: Vec3, direction: Vec3) -> Self {
        let (origin, [x, y, z]) = (splat(simd, origin), splat(simd, direction));
        let rise = z.mul_add(leaf.plane[2], y.mul_add(leaf.plane[1], x * f32x16::load_array_ref(simd, &leaf.plane[0])));
        let distances = -heights(simd, &leaf.plane, &origin) / rise;
        let point = [x.mul_add(distances, origin[0]), y.mul_add(distances, origin[1]), z.mul_add(distances, origin[2])];
        let inside = heights(simd, &leaf.edges[0], &point).min(heights(simd, &leaf.edges[1], &point));
        let inside = inside.min(heights(simd, &leaf.edges[2], &point).min(heights(simd, &leaf.edges[3], &point)));
        Self { distances, point, inside: inside.simd_ge(0.0) & distances.simd_gt(0.0), from_front: rise.simd_lt(0.0) }
    }

    /// Those of `met` that a mask does not let through.
    #[inline(always)]
    pub fn opaque(&self, simd: S, scene: &Scene, leaf: &Leaf, met: Mask<S>) -> Mask<S> {
        if leaf.masked == 0 {
            return met;
        }
        let mut bits = met.to_bitmask() as u16;
        for lane in super::lanes(bits & leaf.masked) {
            let point = Vec3::new(self.point[0][lane], self.point[1][lane], self.point[2][lane]);
            bits ^= u16::from(scene.lets_through(leaf.owners[lane], point)) << lane;
        }
        Mask::<S>::from_bitmask(simd, bits.into())
    }
}
