//! Hundreds of rays that start near each other and go every way. They descend the tree together: each node is loaded
//! once and tested against all the rays that reach it, so no test waits for the one before, and few branches are taken.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;

use super::{
    FAR, Hit, LANES, Scene,
    ray::{Crossing, Mask, NUMBERED, load},
    tree::{LEAF, Node, Row},
};
use crate::aabb::SLOWEST;

/// How many rays travel together. Their data then stays in the fastest cache.
const TOGETHER: usize = 256;

/// The last bits of a hit's distance give way to its lane and, above that, whether it met the quad's back.
const BACK: u32 = LANES as u32;
const TAG: u32 = 2 * BACK - 1;

/// One number for each ray. A byte can name any ray, so no index needs checking.
type Column<T> = [T; TOGETHER];

/// Rays that travel together.
#[repr(align(64))]
struct Flock {
    origins: [Column<f32>; 3],
    directions: [Column<f32>; 3],
    /// The nearest hit's tagged distance, and its leaf. Positive floats sort as their bits do.
    nearest: Column<u64>,
}

const UNMET: u64 = (FAR.to_bits() as u64) << 32 | u32::MAX as u64;

impl Flock {
    #[inline(always)]
    fn limit(&self, ray: u8) -> u32 {
        (self.nearest[usize::from(ray)] >> 32) as u32 | TAG
    }
}

#[inline(always)]
fn vector(columns: &[Column<f32>; 3], ray: u8) -> Vec3 {
    Vec3::new(columns[0][usize::from(ray)], columns[1][usize::from(ray)], columns[2][usize::from(ray)])
}

/// The rays at one depth of the tree.
#[repr(C, align(64))]
struct Tier {
    /// For each, the bits of the distance at which it enters every child.
    entries: Column<[u32; LANES]>,
    /// For each, a bit for every child that it meets, then its place in this tier, then its number.
    meetings: [u32; TOGETHER + LANES],
    /// Those that meet one child.
    chosen: [u32; TOGETHER + LANES],
    onward: Column<u8>,
}

/// Rays to be traced, and room to do it in.
#[derive(Default)]
pub(crate) struct Stream {
    flocks: Vec<Flock>,
    count: usize,
    tiers: Vec<Box<Tier>>,
}

impl Stream {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds sixteen rays.
    #[inline]
    pub fn push(&mut self, origins: &[Row; 3], directions: &[Row; 3]) {
        if self.count == self.flocks.len() * TOGETHER {
            self.flocks.push(Flock { origins: [[0.0; _]; 3], directions: [[0.0; _]; 3], nearest: [UNMET; _] });
        }
        let (flock, first) = (&mut self.flocks[self.count / TOGETHER], self.count % TOGETHER);
        for axis in 0..3 {
            flock.origins[axis][first..first + LANES].copy_from_slice(&origins[axis]);
            flock.directions[axis][first..first + LANES].copy_from_slice(&directions[axis]);
        }
        flock.nearest[first..first + LANES].fill(UNMET);
        self.count += LANES;
    }

    /// Adds rays from one point.
    #[inline]
    pub fn push_from(&mut self, origin: Vec3, directions: impl Iterator<Item = [Row; 3]>) {
        let origins = origin.to_array().map(|part| [part; LANES]);
        directions.for_each(|directions| self.push(&origins, &directions));
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether adding more would no longer make each cheaper.
    pub fn is_full(&self) -> bool {
        self.count >= TOGETHER
    }

    /// A ray's direction and hit, once it is traced.
    #[inline(always)]
    pub fn arrival(&self, scene: &Scene, ray: usize) -> (Vec3, Hit) {
        let flock = &self.flocks[ray / TOGETHER];
        let nearest = flock.nearest[ray % TOGETHER];
        let key = (nearest >> 32) as u32;
        let front = scene.forest.leaves.get(nearest as u32 as usize).filter(|_| key & BACK == 0);
        let owner = front.map_or(Hit::NOTHING, |leaf| leaf.owners[key as usize % LANES]);
        (vector(&flock.directions, ray as u8), Hit { distance: f32::from_bits(key & !TAG), owner })
    }
}

#[inline(always)]
pub(super) fn trace<S: Simd>(simd: S, scene: &Scene, stream: &mut Stream) {
    let all: Column<u8> = std::array::from_fn(|ray| ray as u8);
    let (mut rates, mut offsets) = ([[0.0; TOGETHER]; 3], [[0.0; TOGETHER]; 3]);
    for (flock, first) in stream.flocks.iter_mut().zip((0..stream.count).step_by(TOGETHER)) {
        let count = TOGETHER.min(stream.count - first);
        for (axis, ray) in (0..3).flat_map(|axis| (0..count).step_by(LANES).map(move |ray| (axis, ray))) {
            let direction = f32x16::from_slice(simd, &flock.directions[axis][ray..ray + LANES]);
            let rate = direction.abs().max(SLOWEST).copysign(direction).recip();
            rate.store_slice(&mut rates[axis][ray..ray + LANES]);
            (rate * f32x16::from_slice(simd, &flock.origins[axis][ray..ray + LANES]))
                .store_slice(&mut offsets[axis][ray..ray + LANES]);
        }
        let centre = vector(&flock.origins, (count / 2) as u8);
        Descent { simd, scene, flock, rates: &rates, offsets: &offsets, centre, spare: &mut stream.tiers }
            .visit(scene.root, &all[..count]);
    }
}

struct Descent<'a, S: Simd> {
    simd: S,
    scene: &'a Scene,
    flock: &'a mut Flock,
    /// One over each direction, and that times the origin.
    rates: &'a [Column<f32>; 3],
    offsets: &'a [Column<f32>; 3],
    /// Children are visited in the order of their distance from here.
    centre: Vec3,
    spare: &'a mut Vec<Box<Tier>>,
}

impl<S: Simd> Descent<'_, S> {
    #[inline(always)]
    fn visit(&mut self, reference: u32, rays: &[u8]) {
        if reference & LEAF == 0 {
            self.simd.vectorize(
                #[inline(always)]
                || self.descend(&self.scene.forest.nodes[reference as usize], rays),
            );
        } else {
            self.meet(reference & !LEAF, rays);
        }
    }

    #[inline(always)]
    fn descend(&mut self, node: &Node, rays: &[u8]) {
        let fresh = || Box::new(Tier { entries: [[0; _]; _], meetings: [0; _], chosen: [0; _], onward: [0; _] });
        let mut tier = self.spare.pop().unwrap_or_else(fresh);
        let met = self.enter(node, rays, &mut tier);
        let spent = u32x16::splat(self.simd, u32::MAX);
        let mut order = Mask::<S>::from_bitmask(self.simd, met.into()).select(self.order(node), spent);
        for _ in 0..met.count_ones() {
            let key = order.reduce_min();
            order = order.simd_eq(key).select(spent, order);
            let count = self.select(key as usize % LANES, rays.len(), &mut tier);
            if count > 0 {
                self.visit(node.children[key as usize % LANES], &tier.onward[..count]);
            }
        }
        self.spare.push(tier);
    }

    /// Tests `rays` against a node's children, and returns a bit for each child that any of them meets.
    #[inline(always)]
    fn enter(&self, node: &Node, rays: &[u8], tier: &mut Tier) -> u32 {
        let (simd, rows, flock, rates, offsets) = (self.simd, &node.boxes.0, &*self.flock, self.rates, self.offsets);

        let (low, high) = (load(simd, &rows[..3]), load(simd, &rows[3..]));
        let (present, mut met) = (low[0].simd_le(high[0]).to_bitmask() as u32, 0);
        for (place, ((&ray, meeting), entries)) in
            rays.iter().zip(&mut tier.meetings).zip(&mut tier.entries).enumerate()
        {
            let (rate, offset) = (vector(rates, ray), vector(offsets, ray));
            let (mut near, mut far) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, f32::from_bits(flock.limit(ray))));
            for axis in 0..3 {
                let (a, b) =
                    (low[axis].mul_sub(rate[axis], offset[axis]), high[axis].mul_sub(rate[axis], offset[axis]));
                (near, far) = (near.max(a.min(b)), far.min(a.max(b)));
            }
            let children = near.simd_le(far).to_bitmask() as u32;
            near.abs().to_bits().store_array(entries);
            *meeting = u32::from(ray) << 24 | (place as u32) << 16 | children;
            met |= children;
        }
        tier.meetings[rays.len()..rays.len() + LANES].fill(0);
        met & present
    }

    /// Keys that sort a node's children from near to far, with their lanes in the last bits.
    #[inline(always)]
    fn order(&self, node: &Node) -> u32x16<S> {
        let mut distance = f32x16::splat(self.simd, 0.0);
        for axis in 0..3 {
            let low = f32x16::load_array_ref(self.simd, &node.boxes.0[axis]) - self.centre[axis];
            let high = f32x16::load_array_ref(self.simd, &node.boxes.0[axis + 3]) - self.centre[axis];
            // Of boxes that hold the centre, the one whose middle is nearest goes first.
            let gap = (low + high).abs().mul_add(0.05, low.max(-high).max(0.0));
            distance = gap.mul_add(gap, distance);
        }
        (distance.to_bits() & !(BACK - 1)) | u32x16::load_array(self.simd, NUMBERED)
    }

    /// Lists in `tier` the rays that meet one child before anything that they have hit since, and counts them.
    #[inline(always)]
    fn select(&self, child: usize, rays: usize, tier: &mut Tier) -> usize {
        let (Tier { entries, meetings, chosen, onward }, flock, mut found) = (tier, &*self.flock, 0);
        for meetings in meetings.as_chunks::<LANES>().0.iter().take(rays.div_ceil(LANES)) {
            let meetings = u32x16::from_slice(self.simd, meetings);
            let meets = (meetings & (1 << child)).simd_ne(0);
            meetings.compress(meets).store_slice(&mut chosen[found..found + LANES]);
            found += meets.to_bitmask().count_ones() as usize;
        }
        let mut count = 0;
        for meeting in &chosen[..found] {
            let (place, ray) = ((meeting >> 16) as u8, (meeting >> 24) as u8);
            onward[count % TOGETHER] = ray;
            count += usize::from(entries[usize::from(place)][child % LANES] <= flock.limit(ray));
        }
        count
    }

    #[inline(always)]
    fn meet(&mut self, number: u32, rays: &[u8]) {
        let (simd, scene, flock) = (self.simd, self.scene, &mut *self.flock);
        let leaf = &scene.forest.leaves[number as usize];
        let (spent, lanes) = (u32x16::splat(simd, u32::MAX), u32x16::load_array(simd, NUMBERED));
        for &ray in rays {
            let crossing = Crossing::new(simd, leaf, vector(&flock.origins, ray), vector(&flock.directions, ray));
            let met = crossing.opaque(simd, scene, leaf, crossing.inside);
            let keys = (crossing.distances.to_bits() & !TAG) | crossing.from_front.select(lanes, lanes | BACK);
            let nearest = &mut flock.nearest[usize::from(ray)];
            *nearest = (*nearest).min(u64::from(met.select(keys, spent).reduce_min()) << 32 | u64::from(number));
        }
    }
}
