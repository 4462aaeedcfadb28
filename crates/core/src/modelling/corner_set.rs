//! Corners that are named by their places.

use glam::DVec3;

use super::SAME_CORNER;

/// Corners are sorted along this direction, which no row of a grid is square to.
pub(super) const ASKEW: DVec3 = DVec3::new(0.271_828, 0.414_214, 0.314_159);

/// Points, among which any that is within [`SAME_CORNER`] of a place is found without looking at the rest.
#[derive(Clone, Debug, Default)]
pub struct CornerSet(Vec<DVec3>);

impl CornerSet {
    /// Whether one of them is at `place`.
    pub fn contains(&self, place: DVec3) -> bool {
        let (along, reach) = (place.dot(ASKEW), 2.0 * SAME_CORNER);
        let first = self.0.partition_point(|corner| corner.dot(ASKEW) < along - reach);
        let mut near = self.0[first..].iter().take_while(|corner| corner.dot(ASKEW) <= along + reach);
        near.any(|corner| corner.abs_diff_eq(place, SAME_CORNER))
    }

    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().copied()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<DVec3> for CornerSet {
    fn from_iter<I: IntoIterator<Item = DVec3>>(points: I) -> Self {
        let mut points: Vec<DVec3> = points.into_iter().filter(|point| point.is_finite()).collect();
        points.sort_by(|a, b| a.dot(ASKEW).total_cmp(&b.dot(ASKEW)));
        points.dedup();
        Self(points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_found_from_as_far_as_counts_as_the_same_and_no_farther() {
        let lattice = (0..512).map(|index| 8.0 * glam::IVec3::new(index % 8, index / 8 % 8, index / 64).as_dvec3());
        let set: CornerSet = lattice.chain([DVec3::NAN]).collect();
        for corner in set.iter() {
            assert!([SAME_CORNER, -SAME_CORNER].iter().all(|off| set.contains(corner + off)));
            assert!(DVec3::AXES.iter().all(|axis| !set.contains(corner + axis * 1.5 * SAME_CORNER)));
        }
        assert_eq!(set.iter().count(), 512);
    }
}
