//! Boxes in single precision, which is what rays are traced in.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Vec3> for Aabb {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<hammerite_core::Bounds> for Aabb {
    fn from(bounds: hammerite_core::Bounds) -> Self {
        if bounds.is_empty() { Self::EMPTY } else { Self { min: bounds.min.as_vec3(), max: bounds.max.as_vec3() } }
    }
}

impl From<Aabb> for hammerite_core::Bounds {
    fn from(bounds: Aabb) -> Self {
        if bounds.is_empty() { Self::EMPTY } else { Self::new(bounds.min.as_dvec3(), bounds.max.as_dvec3()) }
    }
}

impl Aabb {
    /// Finite, so that arithmetic on it never makes a NaN.
    pub const EMPTY: Self = Self { min: Vec3::splat(1e12), max: Vec3::splat(-1e12) };

    pub fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn with(self, point: Vec3) -> Self {
        self.union(Self::at(point))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        if self.overlaps(&other) {
            Self { min: self.min.max(other.min), max: self.max.min(other.max) }
        } else {
            Self::EMPTY
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn half_area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * (size.y + size.z) + size.y * size.z
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn distance_squared(&self, other: &Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO).length_squared()
    }

    /// Whether this box, moving by `travel`, touches `other` on the way.
    pub fn sweeps(&self, travel: Vec3, other: &Self) -> bool {
        let rate = reciprocal(travel);
        let (a, b) = ((other.min - self.max) * rate, (other.max - self.min) * rate);
        !other.is_empty() && a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
    }

    /// How far rounding can move a point of this box, with room to spare.
    pub fn tolerance(&self) -> f32 {
        (self.min.abs().max(self.max.abs()).max_element() * 4.0 * f32::EPSILON).max(0.004)
    }
}

/// A ray moves at least this much along every axis, so that one over it is finite.
pub(crate) const SLOWEST: f32 = 1e-12;

/// One over each component, kept finite for zeros of either sign.
#[inline(always)]
pub(crate) fn reciprocal(vector: Vec3) -> Vec3 {
    vector.abs().max(Vec3::splat(SLOWEST)).copysign(vector).recip()
}
