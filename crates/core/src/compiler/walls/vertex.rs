//! Exact order and orientation of points within one plane.

use std::cmp::Ordering;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3};
use num_bigint::BigInt;

use crate::geometry::point::{ESTIMATE_ERROR, Estimate, Exact, Knife};
use crate::{Plane, Polygon};

/// A plane, seen from its front along the axis that it faces most.
pub struct Sheet<'a> {
    support: &'a Plane,
    axes: [usize; 2],
}

/// Where two planes cross on a sheet.
#[derive(Clone, Copy)]
pub struct Vertex<'a> {
    point: Estimate,
    flat: DVec2,
    planes: [&'a Plane; 2],
}

impl Vertex<'_> {
    pub fn near(&self) -> DVec3 {
        self.point.at
    }

    /// Whether the same two planes make both, as is usual for a corner that two fragments share.
    #[inline]
    fn is_named_as(&self, other: &Self) -> bool {
        let is_among = |plane: &Plane| other.planes.iter().any(|theirs| *theirs == plane || theirs.flipped() == *plane);
        is_among(self.planes[0]) && is_among(self.planes[1])
    }
}

impl<'a> Sheet<'a> {
    pub fn new(support: &'a Plane) -> Self {
        let facing = support.nearest_axis();
        let (next, last) = ((facing + 1) % 3, (facing + 2) % 3);
        Self { support, axes: if support.whole_normal()[facing] > 0 { [next, last] } else { [last, next] } }
    }

    #[inline]
    fn vertex(&self, point: Estimate, planes: [&'a Plane; 2]) -> Vertex<'a> {
        let at = point.at.to_array();
        Vertex { point, flat: DVec2::new(at[self.axes[0] % 3], at[self.axes[1] % 3]), planes }
    }

    #[inline]
    pub fn corner(&self, polygon: &'a Polygon, index: usize) -> Vertex<'a> {
        let [_, before, after] = polygon.planes_at(index);
        self.vertex(polygon.edges[index].start, [before, after])
    }

    pub fn crossing(&self, a: &'a Plane, b: &'a Plane) -> Vertex<'a> {
        self.vertex(Estimate::meet([self.support, a, b]), [a, b])
    }

    /// The direction of an edge that has its polygon behind `plane`, and so on its left.
    pub fn direction(&self, plane: &Plane) -> [i64; 2] {
        let along = self.support.whole_normal().cross(plane.whole_normal());
        [along[self.axes[0]], along[self.axes[1]]]
    }

    #[inline]
    fn planes(&self, vertex: &Vertex<'a>) -> [&'a Plane; 3] {
        [self.support, vertex.planes[0], vertex.planes[1]]
    }

    pub fn rounded(&self, vertex: &Vertex<'a>) -> DVec3 {
        vertex.point.rounded(|| self.planes(vertex))
    }

    #[inline]
    pub fn side(&self, knife: &Knife, vertex: &Vertex<'a>) -> i8 {
        knife.side(&vertex.point, || self.planes(vertex))
    }

    /// Left to right, and then bottom to top. Points on a line come in their order along it.
    #[inline]
    pub fn compare(&self, a: &Vertex<'a>, b: &Vertex<'a>) -> Ordering {
        if a.flat == b.flat && a.is_named_as(b) {
            return Ordering::Equal;
        }
        let on = |axis: usize| {
            let difference = a.flat[axis] - b.flat[axis];
            let weight = || a.point.weight * b.point.weight;
            settle(difference, ESTIMATE_ERROR, weight, || Gap([self.exact(a), self.exact(b)], axis))
        };
        on(0).then_with(|| on(1))
    }

    /// `Greater` if `c` is to the left of the line from `a` to `b`.
    #[inline]
    pub fn turn(&self, a: &Vertex<'a>, b: &Vertex<'a>, c: &Vertex<'a>) -> Ordering {
        let (ab, ac) = (b.flat - a.flat, c.flat - a.flat);
        let doubt = ESTIMATE_ERROR * ((ab.abs() + ac.abs()).element_sum() + ESTIMATE_ERROR);
        let weight = || a.point.weight * b.point.weight * c.point.weight;
        settle(ab.perp_dot(ac), doubt, weight, || Area([self.exact(a), self.exact(b), self.exact(c)]))
    }

    fn exact(&self, vertex: &Vertex<'a>) -> [i128; 3] {
        let Exact { xyz, w } = Exact::meet(self.planes(vertex));
        [xyz[self.axes[0]], xyz[self.axes[1]], w]
    }
}

/// The sign of a value that is within `doubt` of `estimate`, and that `weight` turns into the integer `formula`.
#[inline]
fn settle<F: Formula>(estimate: f64, doubt: f64, weight: impl Fn() -> f64, formula: impl Fn() -> F) -> Ordering {
    if estimate.abs() > doubt {
        return estimate.total_cmp(&0.0);
    }
    let largest = 2.0 * doubt * weight();
    if largest < 0.9 { Ordering::Equal } else { exact_sign(&formula(), largest) }
}

#[inline(never)]
fn exact_sign(formula: &impl Formula, largest: f64) -> Ordering {
    if largest < (1_i128 << 126) as f64 {
        // The terms may overflow, but the result does not, so the overflows cancel.
        formula.evaluate(Wrapping).0.cmp(&0)
    } else {
        formula.evaluate(BigInt::from).cmp(&BigInt::ZERO)
    }
}

trait Ring: Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Sized {}
impl<T: Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Ring for T {}

trait Formula {
    fn evaluate<T: Ring>(&self, number: impl Fn(i128) -> T) -> T;
}

/// One coordinate of the first point, less that of the second.
struct Gap([[i128; 3]; 2], usize);

impl Formula for Gap {
    fn evaluate<T: Ring>(&self, number: impl Fn(i128) -> T) -> T {
        let Self([a, b], axis) = *self;
        number(a[axis]) * number(b[2]) - number(b[axis]) * number(a[2])
    }
}

/// Twice the signed area of a triangle.
struct Area([[i128; 3]; 3]);

impl Formula for Area {
    fn evaluate<T: Ring>(&self, number: impl Fn(i128) -> T) -> T {
        let [a, b, c] = self.0;
        let term =
            |i: usize, j: usize, k: usize| number(a[i]) * (number(b[j]) * number(c[k]) - number(b[k]) * number(c[j]));
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1)
    }
}
