//! Places that lie on no plane, so that "inside" always has an answer.

use glam::{DVec3, I64Vec3};

use super::point::{Estimate, Knife};
use super::{Bounds, Convex, Plane, Polygon, WORLD_EDGE};

/// A place that is strictly on one side of every plane.
pub(crate) trait Probe {
    /// Where it is, near enough to search for.
    fn near(&self) -> DVec3;

    fn is_behind(&self, plane: &Plane) -> bool;

    fn is_in(&self, solid: &Convex) -> bool {
        solid.bounds().touches(&self.bounds()) && solid.planes().iter().all(|plane| self.is_behind(plane))
    }

    fn bounds(&self) -> Bounds {
        Bounds { min: self.near(), max: self.near() }
    }
}

/// A hair inside the corner of a flat piece, and a far smaller hair in front of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    /// The piece's plane, and the two that it lies behind at this corner.
    pub planes: [Plane; 3],
}

impl Spot {
    pub fn before(polygon: &Polygon) -> Self {
        Self { planes: polygon.planes_at(0).map(|plane| *plane) }
    }

    /// What is left of it when its piece's plane is known.
    pub fn corner(&self) -> [Plane; 2] {
        [self.planes[1], self.planes[2]]
    }

    /// The spot on the other side of the piece.
    pub fn flipped(&self) -> Self {
        let [support, first, second] = self.planes;
        Self { planes: [support.flipped(), first, second] }
    }

    pub fn probe(&self) -> impl Probe + '_ {
        SpotProbe { spot: self, corner: Estimate::meet(self.planes.each_ref()) }
    }
}

struct SpotProbe<'a> {
    spot: &'a Spot,
    corner: Estimate,
}

impl Probe for SpotProbe<'_> {
    fn near(&self) -> DVec3 {
        self.corner.at
    }

    fn is_behind(&self, plane: &Plane) -> bool {
        let side = Knife::new(plane).side(&self.corner, || self.spot.planes.each_ref());
        if side != 0 {
            return side < 0;
        }
        let [support, first, second] = self.spot.planes.map(|plane| plane.whole_normal());
        let steps = [first.cross(support), support.cross(second), first.cross(second)];
        let handedness = dot(support, steps[2]).signum();
        steps.into_iter().map(|step| dot(plane.whole_normal(), step)).find(|&rise| rise != 0).unwrap_or(0) * handedness
            < 0
    }
}

/// A point given in floats. On a plane it counts as a hair higher, then further along X, then Z.
pub(crate) struct FreePoint {
    at: DVec3,
    steps: I64Vec3,
}

impl FreePoint {
    const STEPS: i64 = 1 << 30;

    /// `None` outside the world.
    pub fn new(at: DVec3) -> Option<Self> {
        at.abs()
            .cmplt(DVec3::splat(WORLD_EDGE))
            .all()
            .then(|| Self { at, steps: (at * Self::STEPS as f64).as_i64vec3() })
    }
}

impl Probe for FreePoint {
    fn near(&self) -> DVec3 {
        self.at
    }

    fn is_behind(&self, plane: &Plane) -> bool {
        let normal = plane.whole_normal();
        let height = dot(normal, self.steps) - i128::from(plane.d()) * i128::from(Self::STEPS);
        (height, normal.y, normal.x, normal.z) < (0, 0, 0, 0)
    }
}

fn dot(a: I64Vec3, b: I64Vec3) -> i128 {
    (0..3).map(|axis| i128::from(a[axis]) * i128::from(b[axis])).sum()
}
