//! Cutting convex polygons, in floats. Terrain changes no room, so nothing here has to be exact.

use glam::{DVec3, DVec4};
use smallvec::SmallVec;

use crate::{Bounds, Convex};

/// A corner this near a plane is on it.
const ON_PLANE: f64 = 1e-7;

/// The corners of a convex polygon.
pub type Piece = SmallVec<DVec3, 8>;

/// A convex solid. A point `p` is outside if `plane · (p, 1)` is positive for any of its planes.
#[derive(Debug)]
pub struct Hull {
    pub bounds: Bounds,
    planes: Vec<DVec4>,
}

impl Hull {
    pub fn of(solid: &Convex) -> Self {
        let planes = solid.planes().iter().map(|plane| plane.normal().extend(-plane.distance()));
        Self { bounds: solid.bounds(), planes: planes.collect() }
    }

    pub fn holds(&self, point: DVec3) -> bool {
        self.planes.iter().all(|plane| plane.dot(point.extend(1.0)) <= ON_PLANE)
    }

    pub fn inside(&self, piece: &Piece) -> Option<Piece> {
        self.planes.iter().try_fold(piece.clone(), |piece, plane| split(&piece, *plane).behind)
    }

    /// What is left of `pieces` outside it. One that it does not reach stays whole.
    pub fn take_from(&self, pieces: Vec<Piece>) -> Vec<Piece> {
        let mut left = Vec::new();
        for piece in pieces {
            if self.inside(&piece).is_none() {
                left.push(piece);
                continue;
            }
            self.planes.iter().try_fold(piece, |piece, plane| {
                let halves = split(&piece, *plane);
                left.extend(halves.front);
                halves.behind
            });
        }
        left
    }
}

pub struct Halves {
    pub front: Option<Piece>,
    pub behind: Option<Piece>,
}

/// The plane through `point` that faces along `normal`.
pub fn plane_through(point: DVec3, normal: DVec3) -> DVec4 {
    normal.extend(-normal.dot(point))
}

/// A piece that lies in the plane is behind it.
pub fn split(piece: &Piece, plane: DVec4) -> Halves {
    let height = |point: &DVec3| Some(plane.dot(point.extend(1.0))).filter(|h| h.abs() > ON_PLANE).unwrap_or(0.0);
    if piece.iter().all(|corner| height(corner) <= 0.0) {
        return Halves { front: None, behind: Some(piece.clone()) };
    }
    if piece.iter().all(|corner| height(corner) >= 0.0) {
        return Halves { front: Some(piece.clone()), behind: None };
    }
    let (mut front, mut behind) = (Piece::new(), Piece::new());
    for (from, to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        let crossing = (start * end < 0.0).then(|| from.lerp(*to, start / (start - end)));
        front.extend((start >= 0.0).then_some(*from).into_iter().chain(crossing));
        behind.extend((start <= 0.0).then_some(*from).into_iter().chain(crossing));
    }
    Halves { front: Some(front), behind: Some(behind) }
}

/// Adds `piece` to a mesh, as a fan.
pub fn add_fan(points: &mut Vec<DVec3>, triangles: &mut Vec<[u32; 3]>, piece: &Piece) {
    let first = points.len() as u32;
    points.extend_from_slice(piece);
    triangles.extend((2..piece.len() as u32).map(|to| [first, first + to - 1, first + to]));
}
