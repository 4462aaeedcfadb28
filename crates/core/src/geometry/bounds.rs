//! Boxes along the world's axes.

use glam::DVec3;

/// A box along the world's axes, its surface included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// Holds everything.
    pub const EVERYWHERE: Self = Self { min: DVec3::MIN, max: DVec3::MAX };

    /// Far more than a float misplaces an exact point, so that a quick test never rules out a true contact.
    pub(crate) const SLACK: f64 = 1.0 / (1 << 20) as f64;

    /// The box between two opposite corners, given in any order.
    pub fn new(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The smallest box that holds all of `points`.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self { min: point, max: point }))
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, which may be empty.
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The box with every side pushed out by `margin`.
    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share a point, or come within rounding of it.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.meets(&other.grown(Self::SLACK))
    }

    /// Whether the two share a point.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let on = |axis: usize| (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]);
        on(0) & on(1) & on(2)
    }

    /// Whether `point` is inside or on the surface.
    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether all of `other` is inside or on the surface.
    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The middle.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// The length on each axis.
    #[inline]
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose the high side of X, Y and Z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(glam::BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), self.max, self.min))
    }

    /// How far `point` is from the box; 0 inside it.
    #[inline]
    pub fn distance_to(&self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).length()
    }

    /// How many lengths of `direction` from `origin` a ray first meets the box; 0 if it starts inside.
    #[inline]
    pub fn ray_entry(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let roomy = self.grown(Self::SLACK);
        let (a, b) = ((roomy.min - origin) / direction, (roomy.max - origin) / direction);
        let (entry, exit) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (entry <= exit).then_some(entry)
    }
}
