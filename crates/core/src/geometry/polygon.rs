//! Exact convex polygons.

use glam::DVec3;

use super::point::{Estimate, Knife, Range};
use super::{Bounds, Plane, Side};

/// A convex polygon with an area, cut from a plane by other planes. No three of its corners are in line.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub(super) support: Plane,
    /// Anticlockwise, seen from the front of `support`.
    pub(crate) edges: Vec<Edge>,
}

/// One side of a polygon, which lies behind `plane`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub start: Estimate,
    pub plane: Plane,
}

/// Equal polygons answer every question alike, to the last bit, so one can stand in for the other.
impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        let exactly = |edge: &Edge| (edge.plane, edge.start.at.to_array().map(f64::to_bits));
        self.support == other.support && self.edges.iter().map(exactly).eq(other.edges.iter().map(exactly))
    }
}

impl Polygon {
    /// The plane that it lies in.
    pub fn plane(&self) -> &Plane {
        &self.support
    }

    /// Its corners, anticlockwise seen from the front.
    pub fn corners(&self) -> Vec<DVec3> {
        self.edges.iter().enumerate().map(|(i, edge)| edge.start.rounded(|| self.planes_at(i))).collect()
    }

    /// Its area, in square units.
    pub fn area(&self) -> f64 {
        let from_first = |edge: &Edge| edge.start.at - self.edges[0].start.at;
        let doubled: DVec3 = self.edges.windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum();
        doubled.length() / 2.0
    }

    /// The mean of its corners, which is inside it.
    pub fn centre(&self) -> DVec3 {
        self.edges.iter().map(|edge| edge.start.at).sum::<DVec3>() / self.edges.len() as f64
    }

    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.edges.iter().map(|edge| edge.start.at))
    }

    /// The same polygon, facing the other way.
    pub fn flipped(&self) -> Self {
        let backwards = |index: usize| Edge { start: self.edges[index].start, plane: *self.planes_at(index)[1] };
        Self { support: self.support.flipped(), edges: (0..self.edges.len()).rev().map(backwards).collect() }
    }

    /// The three planes that meet at corner `index`.
    #[inline]
    pub(crate) fn planes_at(&self, index: usize) -> [&Plane; 3] {
        let before = index.checked_sub(1).unwrap_or(self.edges.len() - 1);
        [&self.support, &self.edges[before].plane, &self.edges[index].plane]
    }

    #[inline]
    pub(crate) fn signs<'a>(&'a self, plane: &'a Plane) -> impl Iterator<Item = i8> + 'a {
        let knife = Knife::new(plane);
        self.edges.iter().enumerate().map(move |(i, edge)| knife.side(&edge.start, || self.planes_at(i)))
    }

    /// Where it lies from `plane`.
    #[inline]
    pub fn side(&self, plane: &Plane) -> Side {
        self.range(plane).side()
    }

    /// The least and the greatest sign of its corners.
    #[inline]
    pub(crate) fn range(&self, plane: &Plane) -> Range {
        Knife::new(plane).range(self.edges.iter().map(|edge| edge.start)).unwrap_or_else(|| self.exact_range(plane))
    }

    #[inline(never)]
    fn exact_range(&self, plane: &Plane) -> Range {
        Range::of(self.signs(plane))
    }

    /// The part that is not in front of `plane`, if that has an area.
    pub fn clipped(self, plane: &Plane) -> Option<Self> {
        match self.side(plane) {
            Side::Behind | Side::Within => Some(self),
            Side::Front => None,
            Side::Across => Some(self.halves(plane).0),
        }
    }

    /// The parts behind and in front of `plane`, which must run across it.
    pub(crate) fn halves(&self, plane: &Plane) -> (Self, Self) {
        let (knife, room) = (Knife::new(plane), self.edges.len() + 1);
        let sign = |index: usize| knife.side(&self.edges[index].start, || self.planes_at(index));
        let (mut behind, mut front, mut next) = (Vec::with_capacity(room), Vec::with_capacity(room), sign(0));
        for (index, edge) in self.edges.iter().enumerate() {
            let here = std::mem::replace(&mut next, sign(if index + 1 < self.edges.len() { index + 1 } else { 0 }));
            let runs_behind = if here == 0 { next < 0 } else { here < 0 };
            let (own, other, own_cut) = if runs_behind {
                (&mut behind, &mut front, *plane)
            } else {
                (&mut front, &mut behind, plane.flipped())
            };
            own.push(*edge);
            if here == 0 {
                other.push(Edge { start: edge.start, plane: own_cut.flipped() });
            } else if here == -next {
                let start = Estimate::meet([&self.support, &edge.plane, plane]);
                own.push(Edge { start, plane: own_cut });
                other.push(Edge { start, plane: edge.plane });
            }
        }
        (Self { support: self.support, edges: behind }, Self { support: self.support, edges: front })
    }
}
