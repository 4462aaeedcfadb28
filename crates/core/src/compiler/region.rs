//! Boxes with whole-number sides, which tiles are cut to.

use glam::IVec3;

use crate::{Bounds, Convex, Plane, WORLD_EDGE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: IVec3,
    pub max: IVec3,
}

impl Region {
    pub const WORLD: Self = Self { min: IVec3::splat(-WORLD_EDGE as i32), max: IVec3::splat(WORLD_EDGE as i32) };

    /// The smallest region that holds `bounds`, but for rounding.
    #[inline]
    pub fn around(bounds: &Bounds) -> Self {
        // Every coordinate is positive after this shift, so a cast rounds it down.
        let (snug, shift) = (bounds.grown(-Bounds::SLACK), 2.0 * WORLD_EDGE);
        let (min, max) = ((shift + snug.min).as_ivec3() - shift as i32, shift as i32 - (shift - snug.max).as_ivec3());
        Self { min, max: max.max(min + 1) }
    }

    pub fn grown(&self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, if that has a volume.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.min.as_dvec3(), max: self.max.as_dvec3() }
    }

    /// Its bounds, and the little by which a solid that it is around may stick out.
    pub fn roomy_bounds(&self) -> Bounds {
        self.bounds().grown(2.0 * Bounds::SLACK)
    }

    pub fn solid(&self) -> Convex {
        Convex::cuboid(self.min.to_array(), self.max.to_array())
    }

    /// The sides that cut it out of `whole`. The others may miss a solid by rounding, so they cut nothing.
    pub fn planes_within(self, whole: Self) -> impl Iterator<Item = Plane> {
        let low = move |axis| (self.min[axis] > whole.min[axis]).then(|| Plane::across(axis, self.min[axis]).flipped());
        let high = move |axis| (self.max[axis] < whole.max[axis]).then(|| Plane::across(axis, self.max[axis]));
        (0..3).filter_map(low).chain((0..3).filter_map(high))
    }

    /// How many of the eight corner cubes of `other` are in it. The counts of two halves add up to the whole's.
    #[inline]
    pub fn count_corners(&self, other: &Self) -> i32 {
        let holds = |cube: IVec3| IVec3::select(self.min.cmple(cube) & cube.cmplt(self.max), IVec3::ONE, IVec3::ZERO);
        (holds(other.min) + holds(other.max - 1)).element_product()
    }

    /// Splits the longest side at the roundest number in its middle half, where walls tend to be anyway.
    pub fn halves(&self) -> (Plane, [Self; 2]) {
        let axis = (self.max - self.min).max_position();
        let quarter = (self.max[axis] - self.min[axis]) / 4;
        let (low, high) = (self.min[axis] + quarter - 1, self.max[axis] - quarter);
        let at = if low < 0 && high >= 0 { 0 } else { high & (-1 << ((low ^ high) as u32).ilog2()) };
        let (mut below, mut above) = (*self, *self);
        (below.max[axis], above.min[axis]) = (at, at);
        (Plane::across(axis, at), [below, above])
    }
}
