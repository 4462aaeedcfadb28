//! How a brush lies against a face of another.

use smallvec::SmallVec;

use crate::compiler::program::Shape;
use crate::geometry::point::Range;
use crate::{Bounds, Plane, Polygon, Side};

/// A brush that may touch a face.
pub struct Cover<'a> {
    pub shape: &'a Shape,
    pub holds: Holds,
    /// Its planes that have some of the face in front. With none, it covers all of the face.
    pub crossing: SmallVec<&'a Plane, 6>,
    bounds: Bounds,
}

/// Which sides of a face a brush holds. The numbers are those of its own plane there.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Both,
    Inside(usize),
    Outside(usize),
    /// It rests on the face with an edge or a corner.
    Grazes,
    /// It touches only the rim of the face.
    Rim,
}

impl<'a> Cover<'a> {
    /// `None` if `shape` surely does not touch `face`, whose box is `bounds`.
    #[inline]
    pub fn of(shape: &'a Shape, face: &Polygon, bounds: &Bounds) -> Option<Self> {
        shape.bounds().touches(bounds).then(|| Self::examine(shape, face))?
    }

    fn examine(shape: &'a Shape, face: &Polygon) -> Option<Self> {
        let (support, opposite) = (face.plane(), face.plane().flipped());
        let mut holds = match shape.convex.range(support) {
            Range(1, _) | Range(_, -1) => return None,
            Range(-1, 1) => Holds::Both,
            _ => Holds::Grazes,
        };
        let (mut crossing, mut is_rim) = (SmallVec::new(), false);
        for (side, plane) in shape.convex.planes().iter().enumerate() {
            if plane == support {
                holds = Holds::Inside(side);
            } else if *plane == opposite {
                holds = Holds::Outside(side);
            } else {
                let Range(least, greatest) = face.range(plane);
                if least > 0 {
                    return None;
                }
                is_rim |= least == 0;
                if greatest > 0 {
                    crossing.push(plane);
                }
            }
        }
        let holds = if is_rim { Holds::Rim } else { holds };
        Some(Self { shape, holds, crossing, bounds: shape.bounds().grown(Bounds::SLACK) })
    }

    #[inline]
    pub fn may_reach(&self, bounds: &Bounds) -> bool {
        self.bounds.meets(bounds)
    }

    /// The plane at which to split the face, if the brush lays an edge across it.
    pub fn score(&self, support: &Plane) -> Option<&'a Plane> {
        (self.holds == Holds::Grazes).then(|| self.shape.convex.face_along(support))?
    }

    /// Trims `piece` to the part that the brush covers, and puts the rest in `outside`, which must be empty.
    /// If it covers no area, nothing changes and the answer is false.
    pub fn trim(&self, piece: &mut Polygon, outside: &mut Vec<Polygon>) -> bool {
        let mut cuts: SmallVec<&Plane, 8> = SmallVec::new();
        for &plane in &self.crossing {
            match piece.side(plane) {
                Side::Behind => {}
                Side::Across => cuts.push(plane),
                Side::Front | Side::Within => return false,
            }
        }
        let mut covered: Option<Polygon> = None;
        for plane in cuts {
            let rest = covered.as_ref().unwrap_or(piece);
            match covered.as_ref().map_or(Side::Across, |rest| rest.side(plane)) {
                Side::Behind => {}
                Side::Across => {
                    let (behind, front) = rest.halves(plane);
                    outside.push(front);
                    covered = Some(behind);
                }
                Side::Front | Side::Within => {
                    outside.clear();
                    return false;
                }
            }
        }
        if let Some(covered) = covered {
            *piece = covered;
        }
        true
    }
}

/// Hands over the pieces into which `planes` cut `piece`.
pub fn split_at(piece: Polygon, planes: &[&Plane], take: &mut impl FnMut(Polygon)) {
    match planes.iter().position(|plane| piece.side(plane) == Side::Across) {
        None => take(piece),
        Some(index) => {
            let (behind, front) = piece.halves(planes[index]);
            split_at(behind, &planes[index + 1..], take);
            split_at(front, &planes[index + 1..], take);
        }
    }
}
