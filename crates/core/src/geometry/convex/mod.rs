//! Exact convex solids.
//!
//! Exactly three faces meet at each corner. Where more meet in truth, several corners share a place, as if each
//! cut had gone a hair deeper than the one before. Every face still has an area.

mod cutting;

use glam::DVec3;
use smallvec::SmallVec;
use thiserror::Error;

use super::point::{Estimate, Knife, Range};
use super::polygon::Edge;
use super::{Bounds, Plane, Polygon, Side, WORLD_EDGE};

/// A convex solid with a volume: everything behind all of its planes.
#[derive(Clone, Debug)]
pub struct Convex {
    planes: Vec<Plane>,
    corners: Vec<Corner>,
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    /// An [`Estimate`], in parts that leave no padding. Most of a world's memory is corners.
    at: DVec3,
    weight: f32,
    /// Anticlockwise, seen from outside.
    planes: [u16; 3],
    /// `next[k]` is the corner at the far end of the edge that leaves `planes[k]`.
    next: [u16; 3],
}

impl Corner {
    #[inline]
    fn new(point: Estimate, planes: [u16; 3], next: [u16; 3]) -> Self {
        // The tests on a weight have a tenth to spare, which covers this rounding.
        Self { at: point.at, weight: point.weight as f32, planes, next }
    }

    #[inline]
    fn point(&self) -> Estimate {
        Estimate { at: self.at, weight: self.weight.into() }
    }
}

/// Why some planes do not enclose a usable solid.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum ShapeError {
    /// No point is behind all of them.
    #[error("is flat or empty, so it has no volume")]
    NoVolume,
    /// They leave a side open, or enclose something that is not wholly inside the world.
    #[error("is open on one side, or reaches the edge of the world")]
    Unbounded,
    /// There are more than [`Convex::MOST_SIDES`].
    #[error("has more than {} sides", Convex::MOST_SIDES)]
    TooManySides,
}

type Signs = SmallVec<i8, 64>;

impl Convex {
    /// The most planes that a brush may have.
    pub const MOST_SIDES: usize = 4096;

    /// The solid behind all of `planes`. Those that cut nothing off are left out.
    pub fn new(planes: impl IntoIterator<Item = Plane>) -> Result<Self, ShapeError> {
        let mut planes = planes.into_iter();
        let solid = Self::within_world(planes.by_ref().take(Self::MOST_SIDES));
        if planes.next().is_some() {
            return Err(ShapeError::TooManySides);
        }
        let solid = solid?;
        let reach = solid.bounds.min.abs().max(solid.bounds.max.abs()).max_element();
        if reach < WORLD_EDGE - Bounds::SLACK { Ok(solid) } else { Err(ShapeError::Unbounded) }
    }

    /// The part of the world that is behind all of `planes`.
    pub(crate) fn within_world(planes: impl Iterator<Item = Plane>) -> Result<Self, ShapeError> {
        let edge = WORLD_EDGE as i32;
        let mut sides = box_sides([-edge; 3], [edge; 3]);
        let mut slanted: SmallVec<Plane, 16> = SmallVec::new();
        for plane in planes {
            match plane.axis().map(|axis| (axis, plane.whole_normal()[axis])) {
                Some((axis, sign @ (1 | -1))) => {
                    let side = &mut sides[2 * axis + usize::from(sign > 0)];
                    *side = if plane.d() < side.d() { plane } else { *side };
                }
                _ => slanted.push(plane),
            }
        }
        if sides.chunks(2).any(|pair| pair[0].d() + pair[1].d() <= 0) {
            let is_outside = sides.iter().any(|side| side.d() <= -i64::from(edge));
            return Err(if is_outside { ShapeError::Unbounded } else { ShapeError::NoVolume });
        }
        slanted.iter().try_fold(Self::from_box_sides(sides), Self::clipped).ok_or(ShapeError::NoVolume)
    }

    /// The box between two whole points of the world, the first lower on every axis.
    pub(crate) fn cuboid(min: [i32; 3], max: [i32; 3]) -> Self {
        Self::from_box_sides(box_sides(min, max))
    }

    fn from_box_sides(sides: [Plane; 6]) -> Self {
        let end = |first: usize| DVec3::from_array([0, 2, 4].map(|side| sides[side + first].d() as f64));
        let bounds = Bounds { min: 0.0 - end(0), max: end(1) };
        let corners = (0_u16..).zip(bounds.corners()).map(|(index, at)| {
            let axes = if index.count_ones() % 2 == 1 { [0, 1, 2] } else { [0, 2, 1] };
            let [a, b, c] = axes;
            let (side, across) = (|axis: u16| 2 * axis + ((index >> axis) & 1), |axis: u16| index ^ (1 << axis));
            Corner { at, weight: 1.0, planes: [side(a), side(b), side(c)], next: [across(a), across(b), across(c)] }
        });
        Self { planes: sides.to_vec(), corners: corners.collect(), bounds }
    }

    /// The planes of its faces, facing out.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its corners, each once.
    pub fn corners(&self) -> Vec<DVec3> {
        let mut points: Vec<_> = self.corners.iter().map(|corner| self.rounded(corner)).collect();
        points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).expect("corners are finite"));
        points.dedup();
        points
    }

    /// The two ends of each of its edges.
    pub fn edges(&self) -> Vec<[DVec3; 2]> {
        let onward = |(index, corner): (u16, &Corner)| corner.next.map(|next| [index, next]);
        let pairs = (0..).zip(&self.corners).flat_map(onward).filter(|[from, to]| from < to);
        pairs
            .map(|ends| ends.map(|end| self.rounded(&self.corners[usize::from(end)])))
            .filter(|[a, b]| a != b)
            .collect()
    }

    /// Its faces, in the order of [`Self::planes`].
    pub fn polygons(&self) -> impl Iterator<Item = Polygon> + '_ {
        (0..self.planes.len()).map(|index| self.polygon(index))
    }

    /// Its face on `plane`, if it has one.
    pub fn face_on(&self, plane: &Plane) -> Option<Polygon> {
        self.planes.iter().position(|own| own == plane).map(|index| self.polygon(index))
    }

    /// Its face on plane number `index`.
    pub(crate) fn polygon(&self, index: usize) -> Polygon {
        let mut edges = Vec::with_capacity(4);
        for (corner, slot) in self.walk(index as u16) {
            let (end, leaves) =
                (&self.corners[usize::from(corner.next[(slot + 1) % 3])], corner.planes[(slot + 1) % 3]);
            let has_length = corner.at.distance_squared(end.at) > Bounds::SLACK
                || self.sign(&Knife::new(&self.planes[usize::from(leaves)]), end) != 0;
            if has_length {
                edges.push(Edge {
                    start: corner.point(),
                    plane: self.planes[usize::from(corner.planes[(slot + 2) % 3])],
                });
            }
        }
        Polygon { support: self.planes[index], edges }
    }

    /// The corners of a face, anticlockwise, each with the face's place among that corner's planes.
    fn walk(&self, face: u16) -> impl Iterator<Item = (&Corner, usize)> {
        let first = self.corners.iter().position(|corner| corner.planes.contains(&face));
        let mut at = first;
        std::iter::from_fn(move || {
            let corner = &self.corners[at?];
            let slot = corner.planes.iter().position(|&plane| plane == face)?;
            at = Some(usize::from(corner.next[(slot + 1) % 3])).filter(|&next| Some(next) != first);
            Some((corner, slot))
        })
    }

    /// Its volume, in cubic units.
    pub fn volume(&self) -> f64 {
        let apex = self.corners[0].at;
        let mut sixfold = 0.0;
        for face in 0..self.planes.len() as u16 {
            let rim: SmallVec<DVec3, 8> = self.walk(face).map(|(corner, _)| corner.at - apex).collect();
            sixfold += rim.windows(2).map(|pair| rim[0].dot(pair[0].cross(pair[1]))).sum::<f64>();
        }
        sixfold / 6.0
    }

    /// The mean of its corners, which is inside it.
    pub fn centre(&self) -> DVec3 {
        self.corners.iter().map(|corner| corner.at).sum::<DVec3>() / self.corners.len() as f64
    }

    /// Whether `point` is inside or on the surface, as near as floats can tell.
    pub fn contains(&self, point: DVec3) -> bool {
        self.planes.iter().all(|plane| plane.long_normal().dot(point) <= plane.d() as f64)
    }

    /// Where a line enters and leaves, in lengths of `direction` from `origin`, each with the plane that it crosses.
    pub fn crossing(&self, origin: DVec3, direction: DVec3) -> Option<[(f64, Plane); 2]> {
        let [mut entry, mut exit] = [f64::NEG_INFINITY, f64::INFINITY].map(|along| (along, self.planes[0]));
        for plane in &self.planes {
            let (gap, speed) = (plane.d() as f64 - plane.long_normal().dot(origin), plane.long_normal().dot(direction));
            if speed == 0.0 && gap < 0.0 {
                return None;
            } else if speed < 0.0 && gap / speed > entry.0 {
                entry = (gap / speed, *plane);
            } else if speed > 0.0 && gap / speed < exit.0 {
                exit = (gap / speed, *plane);
            }
        }
        (entry.0 <= exit.0).then_some([entry, exit])
    }

    #[inline]
    fn planes_at(&self, corner: &Corner) -> [&Plane; 3] {
        let [a, b, c] = corner.planes;
        [&self.planes[usize::from(a)], &self.planes[usize::from(b)], &self.planes[usize::from(c)]]
    }

    fn rounded(&self, corner: &Corner) -> DVec3 {
        corner.point().rounded(|| self.planes_at(corner))
    }

    #[inline]
    fn sign(&self, knife: &Knife, corner: &Corner) -> i8 {
        knife.side(&corner.point(), || self.planes_at(corner))
    }

    /// The least and the greatest sign of its corners.
    #[inline]
    pub(crate) fn range(&self, plane: &Plane) -> Range {
        let quick = Knife::new(plane).range(self.corners.iter().map(Corner::point));
        quick.unwrap_or_else(|| self.sign_each(plane, &mut Signs::new()))
    }

    /// Fills `signs` with that of each corner.
    #[inline(never)]
    fn sign_each(&self, plane: &Plane, signs: &mut Signs) -> Range {
        let knife = Knife::new(plane);
        if signs.len() < self.corners.len() {
            *signs = std::iter::repeat_n(0, self.corners.len().max(32)).collect();
        }
        Range::of(self.corners.iter().zip(signs.as_mut_slice()).map(|(corner, sign)| {
            *sign = self.sign(&knife, corner);
            *sign
        }))
    }

    /// The signs of the corners of face number `face`.
    #[inline]
    pub(super) fn face_signs<'a>(&'a self, face: usize, plane: &'a Plane) -> impl Iterator<Item = i8> + 'a {
        let knife = Knife::new(plane);
        let on_face = self.corners.iter().filter(move |corner| corner.planes.contains(&(face as u16)));
        on_face.map(move |corner| self.sign(&knife, corner))
    }

    /// The plane of a face that holds every corner on `plane`, if two or more are.
    pub(crate) fn face_along(&self, plane: &Plane) -> Option<&Plane> {
        let knife = Knife::new(plane);
        let touching: SmallVec<&Corner, 8> = self.corners.iter().filter(|c| self.sign(&knife, c) == 0).collect();
        touching.get(1)?;
        self.planes.iter().find(|own| touching.iter().all(|corner| self.sign(&Knife::new(own), corner) == 0))
    }

    /// Where it lies from `plane`.
    #[inline]
    pub fn side(&self, plane: &Plane) -> Side {
        self.range(plane).side()
    }

    /// Whether one of its faces has all of `other` in front.
    pub(super) fn has_in_front(&self, other: &Self) -> bool {
        self.planes.iter().any(|plane| other.range(plane).0 >= 0)
    }
}

/// The low and then the high side on each axis.
fn box_sides(min: [i32; 3], max: [i32; 3]) -> [Plane; 6] {
    std::array::from_fn(|side| match (side / 2, side % 2) {
        (axis, 0) => Plane::across(axis, min[axis]).flipped(),
        (axis, _) => Plane::across(axis, max[axis]),
    })
}
