//! Walls are merged within world-aligned blocks, so that a huge floor is never redone whole.

use glam::{DVec3, IVec3};

use crate::{Bounds, Convex, Plane, Polygon, Side};

/// The width of a block, in units.
pub const BLOCK_SIZE: i32 = 1024;

/// The blocks from one to another, both included.
#[derive(Clone, Copy, Debug)]
pub struct Blocks {
    min: IVec3,
    max: IVec3,
}

pub fn block_at(point: DVec3) -> IVec3 {
    (point / f64::from(BLOCK_SIZE)).floor().as_ivec3()
}

impl Blocks {
    pub fn one(block: IVec3) -> Self {
        Self { min: block, max: block }
    }

    /// The blocks that touch `bounds`, or come within rounding of it.
    pub fn touching(bounds: &Bounds) -> Self {
        let roomy = bounds.grown(2.0 * Bounds::SLACK);
        Self { min: block_at(roomy.min), max: block_at(roomy.max) }
    }

    /// The blocks that `solid` has a volume in, or that lie between those.
    pub fn of(solid: &Convex) -> Self {
        let (mut blocks, surely) = (Self::touching(&solid.bounds()), solid.bounds().grown(-2.0 * Bounds::SLACK));
        let (sure_min, sure_max) = (block_at(surely.min), block_at(surely.max));
        for axis in 0..3 {
            let lies = |block: i32, side| solid.side(&Plane::across(axis, block * BLOCK_SIZE)) == side;
            blocks.min[axis] += i32::from(blocks.min[axis] < sure_min[axis] && lies(sure_min[axis], Side::Front));
            blocks.max[axis] -= i32::from(blocks.max[axis] > sure_max[axis] && lies(blocks.max[axis], Side::Behind));
        }
        blocks
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: (self.min * BLOCK_SIZE).as_dvec3(), max: ((self.max + 1) * BLOCK_SIZE).as_dvec3() }
    }

    /// Visits those that the surface of `solid` may pass through.
    pub fn each_on(self, solid: &Convex, visit: &mut impl FnMut(IVec3)) {
        if self.min.cmpgt(self.max).any() || self.misses_surface_of(solid) {
            return;
        }
        if self.min == self.max {
            return visit(self.min);
        }
        let axis = (self.max - self.min).max_position();
        let (mut below, mut above) = (self, self);
        below.max[axis] = (self.min[axis] + self.max[axis]).div_euclid(2);
        above.min[axis] = below.max[axis] + 1;
        below.each_on(solid, visit);
        above.each_on(solid, visit);
    }

    fn misses_surface_of(&self, solid: &Convex) -> bool {
        let roomy = self.bounds().grown(1.0);
        let (centre, half) = (roomy.centre(), roomy.size() / 2.0);
        let mut is_inside = true;
        for plane in solid.planes() {
            let (height, spread) =
                (plane.long_normal().dot(centre) - plane.d() as f64, plane.long_normal().abs().dot(half));
            if height > spread {
                return true;
            }
            is_inside &= height < -spread;
        }
        is_inside
    }
}

/// The part of a brush's face in `block`. A face between two blocks belongs to the one that its brush is in.
pub fn clip_to_block(mut face: Polygon, block: IVec3) -> Option<Polygon> {
    let (bounds, inner) = (face.bounds(), Blocks::one(block).bounds().grown(-Bounds::SLACK));
    for axis in 0..3 {
        let low = (bounds.min[axis] < inner.min[axis]).then(|| Plane::across(axis, block[axis] * BLOCK_SIZE).flipped());
        let high = (bounds.max[axis] > inner.max[axis]).then(|| Plane::across(axis, (block[axis] + 1) * BLOCK_SIZE));
        for side in low.into_iter().chain(high) {
            face = Some(face).filter(|face| *face.plane() != side.flipped())?.clipped(&side)?;
        }
    }
    Some(face)
}
