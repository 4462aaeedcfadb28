//! Finds which of many boxes touch another.

use hammerite_core::Bounds;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

pub(crate) struct Boxes(Bvh);

impl Boxes {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let leaves: Vec<Aabb> = boxes.into_iter().map(aabb).collect();
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves))
    }

    /// The places, in the order they were given, of the boxes that touch `bounds`.
    pub fn touching(&self, bounds: Bounds) -> Vec<usize> {
        let mut found: Vec<_> = self.0.intersect_aabb(&aabb(bounds.grown(1e-6))).map(|leaf| leaf as usize).collect();
        found.sort_unstable();
        found
    }
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.min.to_array().into(), bounds.max.to_array().into())
}
