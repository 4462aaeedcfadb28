//! Things by the boxes that they fill, so that work in one part of a level never walks the rest.

use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{aabb::Aabb, trace::FAR};

type Place<T> = GeomWithData<Rectangle<[f32; 3]>, T>;

pub(crate) struct Places<T>(RTree<Place<T>>);

impl<T> Default for Places<T> {
    fn default() -> Self {
        Self(RTree::new())
    }
}

/// The tree compares volumes, which must stay finite wherever a lamp is put.
fn envelope(bounds: Aabb) -> AABB<[f32; 3]> {
    let finite = |part: f32| if part.is_nan() { 0.0 } else { part.clamp(-FAR, FAR) };
    AABB::from_corners(bounds.min.to_array().map(finite), bounds.max.to_array().map(finite))
}

impl<T: Copy + Ord> Places<T> {
    pub fn insert(&mut self, bounds: Aabb, item: T) {
        if !bounds.is_empty() {
            self.0.insert(Place::new(envelope(bounds).into(), item));
        }
    }

    /// Takes out an item that was inserted with `bounds`.
    pub fn remove(&mut self, bounds: Aabb, item: T) {
        if !bounds.is_empty() {
            self.0.remove(&Place::new(envelope(bounds).into(), item));
        }
    }

    /// In their own order, so that sums over them do not depend on the tree's shape.
    pub fn touching(&self, bounds: Aabb) -> Vec<T> {
        if bounds.is_empty() {
            return Vec::new();
        }
        let mut found: Vec<T> =
            self.0.locate_in_envelope_intersecting(envelope(bounds)).map(|place| place.data).collect();
        found.sort_unstable();
        found
    }
}
