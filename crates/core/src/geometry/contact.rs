//! How convex solids and polygons meet each other.

use super::point::Knife;
use super::{Convex, Plane, Polygon};

impl Convex {
    /// Whether a face of one has all of the other in front. If not, they may still only touch, edge to edge.
    pub(crate) fn is_apart_from(&self, other: &Self) -> bool {
        self.has_in_front(other) || other.has_in_front(self)
    }

    /// The number of the face on which it abuts `other` with an area.
    pub(crate) fn face_against(&self, other: &Self) -> Option<usize> {
        let opposite = |plane: &Plane| other.planes().iter().position(|theirs| *theirs == plane.flipped());
        let (own, theirs) = self.planes().iter().enumerate().find_map(|(own, plane)| Some((own, opposite(plane)?)))?;
        (!self.face_misses(own, other, theirs) && !other.face_misses(theirs, self, own)).then_some(own)
    }

    /// Whether one of the planes of `other`, but for number `shared`, has all of this face in front.
    fn face_misses(&self, face: usize, other: &Self, shared: usize) -> bool {
        let mut sides = other.planes().iter().enumerate();
        sides.any(|(index, plane)| index != shared && self.face_signs(face, plane).all(|sign| sign >= 0))
    }

    /// The polygon on which it abuts `other`, facing into `other`.
    pub fn contact(&self, other: &Self) -> Option<Polygon> {
        other.planes().iter().try_fold(self.polygon(self.face_against(other)?), Polygon::clipped)
    }
}

impl Polygon {
    /// The planes that it lies behind, one for each edge.
    pub(crate) fn edge_planes(&self) -> impl Iterator<Item = &Plane> {
        self.edges.iter().map(|edge| &edge.plane)
    }

    /// Whether it shares an area with `other`, which is in the same plane.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let clears = |a: &Self, b: &Self| a.edge_planes().any(|plane| b.range(plane).0 >= 0);
        !clears(self, other) && !clears(other, self)
    }

    /// Whether it shares a length of edge with `other`, which is in the same plane and does not overlap it.
    pub(crate) fn adjoins(&self, other: &Self) -> bool {
        self.edge_planes().any(|line| {
            let mut on_line = other.signs(line).enumerate().filter(|(_, sign)| *sign == 0);
            let (Some((a, _)), Some((b, _))) = (on_line.next(), on_line.next()) else {
                return false;
            };
            self.edge_planes().filter(|plane| *plane != line).map(Knife::new).all(|knife| {
                [a, b].into_iter().any(|end| knife.side(&other.edges[end].start, || other.planes_at(end)) < 0)
            })
        })
    }
}
