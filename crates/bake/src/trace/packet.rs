//! Sixteen nearby segments at once: the shaft round them culls boxes, and each quad left is tested against them all.

use fearless_simd::{f32x16, prelude::*};
use glam::Vec3;

use super::{
    LANES, Scene,
    ray::{Mask, load},
    tree::{Boxes, LEAF, Leaf, Row},
};

/// Up to sixteen segments.
#[derive(Clone, Default)]
pub(crate) struct Packet {
    pub from: [Row; 3],
    pub to: [Row; 3],
    /// A bit for each lane in use.
    pub active: u16,
}

impl Packet {
    #[inline]
    pub fn set(&mut self, lane: usize, from: Vec3, to: Vec3) {
        for axis in 0..3 {
            (self.from[axis][lane], self.to[axis][lane]) = (from[axis], to[axis]);
        }
        self.active |= 1 << lane;
    }

    #[inline]
    pub fn start(&self, lane: usize) -> Vec3 {
        crate::sampling::lane_of(&self.from, lane)
    }

    /// Makes every segment end at `point`.
    #[inline]
    pub fn aim_at(&mut self, point: Vec3) {
        self.to = point.to_array().map(|part| [part; LANES]);
    }
}

/// The positions of the set bits.
#[inline(always)]
pub(crate) fn lanes(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (lane < LANES).then_some(lane)
    })
}

/// The quad that last stopped a segment. The wall that hides a lamp from one texel mostly hides it from the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blocker(Option<(u32, usize)>);

#[inline(always)]
pub(super) fn clear<S: Simd>(simd: S, scene: &Scene, packet: &Packet, blocker: &mut Blocker) -> u16 {
    let segments = Segments { simd, from: load(simd, &packet.from), to: load(simd, &packet.to) };
    let mut clear = packet.active;
    if let Some((leaf, lane)) = blocker.0 {
        clear &= !segments.stopped_by(scene, &scene.forest.leaves[leaf as usize], lane, clear);
        if clear == 0 {
            return 0;
        }
    }
    let shaft = Shaft::round(&segments, clear);
    let mut stack = smallvec::SmallVec::<u32, 128>::new();
    stack.push(scene.root);
    while let Some(reference) = stack.pop() {
        if reference & LEAF == 0 {
            let node = &scene.forest.nodes[reference as usize];
            for lane in lanes(shaft.touches(simd, &node.boxes)) {
                stack.push(node.children[lane]);
            }
            continue;
        }
        let leaf = &scene.forest.leaves[(reference & !LEAF) as usize];
        for lane in lanes(shaft.touches(simd, &leaf.boxes)) {
            let stopped = segments.stopped_by(scene, leaf, lane, clear);
            clear &= !stopped;
            if clear == 0 {
                blocker.0 = Some((reference & !LEAF, lane));
                return 0;
            }
        }
    }
    clear
}

/// How far sixteen points are above the plane in one lane of `rows`.
#[inline(always)]
fn above<S: Simd>(rows: &[Row; 4], lane: usize, [x, y, z]: &[f32x16<S>; 3]) -> f32x16<S> {
    z.mul_add(rows[2][lane], y.mul_add(rows[1][lane], x.mul_add(rows[0][lane], rows[3][lane])))
}

struct Segments<S: Simd> {
    simd: S,
    from: [f32x16<S>; 3],
    to: [f32x16<S>; 3],
}

impl<S: Simd> Segments<S> {
    #[inline(always)]
    fn at(&self, axis: usize, share: f32x16<S>) -> f32x16<S> {
        (self.to[axis] - self.from[axis]).mul_add(share, self.from[axis])
    }

    /// Which of the `active` segments cross one quad of `leaf`.
    #[inline(always)]
    fn stopped_by(&self, scene: &Scene, leaf: &Leaf, lane: usize, active: u16) -> u16 {
        let (start, end) = (above(&leaf.plane, lane, &self.from), above(&leaf.plane, lane, &self.to));
        let share = start / (start - end);
        let point = [self.at(0, share), self.at(1, share), self.at(2, share)];
        let inside = above(&leaf.edges[0], lane, &point).min(above(&leaf.edges[1], lane, &point));
        let inside = inside.min(above(&leaf.edges[2], lane, &point).min(above(&leaf.edges[3], lane, &point)));
        let mut stopped = active & (inside.simd_ge(0.0) & (start * end).simd_lt(0.0)).to_bitmask() as u16;
        if leaf.masked >> lane & 1 != 0 {
            for ray in lanes(stopped) {
                let at = Vec3::new(point[0][ray], point[1][ray], point[2][ray]);
                stopped ^= u16::from(scene.lets_through(leaf.owners[lane], at)) << ray;
            }
        }
        stopped
    }

    /// The least of the `active` lanes of `values`.
    #[inline(always)]
    fn least(&self, values: f32x16<S>, active: u16) -> f32 {
        let active = Mask::<S>::from_bitmask(self.simd, active.into());
        active.select(values, f32x16::splat(self.simd, f32::MAX)).reduce_min()
    }
}

/// The box round the starts, turning into the box round the ends as `t` goes from 0 to 1. Each of its six sides has
/// passed the facing side of another box either up to some `t`, or from some `t` on.
struct Shaft {
    /// For each row of [`Boxes`]: where the facing side starts, one over its speed, and whether it is closing in.
    sides: [(f32, f32, bool); 6],
}

impl Shaft {
    #[inline(always)]
    fn round<S: Simd>(segments: &Segments<S>, active: u16) -> Self {
        let mut sides = [(0.0, 0.0, false); 6];
        for (row, side) in sides.iter_mut().enumerate() {
            let sign = if row < 3 { -1.0 } else { 1.0 };
            let start = segments.least(segments.from[row % 3] * sign, active);
            let travel = segments.least(segments.to[row % 3] * sign, active) - start;
            *side = (start * sign, sign / travel.abs().max(1e-9).copysign(travel), travel.is_sign_negative());
        }
        Self { sides }
    }

    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, boxes: &Boxes) -> u16 {
        let (mut first, mut last) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        for (row, &(start, rate, closing)) in boxes.0.iter().zip(&self.sides) {
            let when = (f32x16::load_array_ref(simd, row) - start) * rate;
            first = first.max(when.min(if closing { f32::MAX } else { 0.0 }));
            last = last.min(when.max(if closing { 1.0 } else { f32::MIN }));
        }
        first.simd_le(last).to_bitmask() as u16
    }
}
