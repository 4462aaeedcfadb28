//! Giving a reshaped brush its faces: those that stay keep everything, and new ones borrow a look.

use glam::DAffine3;

use crate::{Brush, BrushKind, Convex, Face, Plane, UvAnchor};

/// A texture that would be stretched by more than the inverse of this is projected afresh.
const LEAST_FACING: f64 = 0.5;

impl Brush {
    /// A new face on `plane` for a brush of `kind`, with the look of this brush's face that is seen most nearly the
    /// same way.
    pub(super) fn new_face(&self, plane: Plane, kind: BrushKind) -> Face {
        let seen = kind.seen(&plane).normal();
        let likeness =
            |face: &&Face| self.kind.seen(&face.plane).normal().dot(seen) - if face.look.hidden { 4.0 } else { 0.0 };
        let model = self.faces.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Face::new(plane, model.map(|face| face.look.clone()).unwrap_or_default())
    }

    /// The brush with the faces of `shape`. Faces that it has keep their places in its list, and `fresh` makes the
    /// others, which take the places that fall free.
    pub(super) fn refitted(&self, shape: &Convex, fresh: impl Fn(Plane) -> Face) -> Self {
        let mut wanted: rustc_hash::FxHashSet<Plane> = shape.planes().iter().copied().collect();
        let kept: Vec<_> = self.faces.iter().map(|face| wanted.remove(&face.plane).then(|| face.clone())).collect();
        let mut new = shape.planes().iter().filter(|plane| wanted.contains(plane)).map(|plane| fresh(*plane));
        let mut faces: Vec<Face> = kept.into_iter().filter_map(|face| face.or_else(|| new.next())).collect();
        faces.extend(new);
        Self { faces, properties: self.properties.clone(), ..*self }
    }

    /// The part of it that is `shape`.
    pub(super) fn part(&self, shape: &Convex) -> Self {
        self.refitted(shape, |plane| self.new_face(plane, self.kind))
    }
}

impl Face {
    /// This face of a brush of `kind` on another plane, with its texture where `moved` takes it.
    pub(super) fn carried(&self, plane: Plane, kind: BrushKind, moved: &DAffine3) -> Self {
        let mut face = Self { plane, ..self.clone() };
        if plane.normal()[self.plane.nearest_axis()].abs() >= LEAST_FACING
            && plane.normal().dot(self.plane.normal()) > 0.0
        {
            face.look.uv = UvAnchor::capture(&self.look.uv, &kind.seen(&self.plane)).apply(moved, &kind.seen(&plane));
        }
        face
    }
}
