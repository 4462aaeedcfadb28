//! Exact planes, and the points, polygons and convex solids that are made of them.

mod bounds;
mod contact;
mod convex;
mod plane;
pub(crate) mod point;
mod polygon;
mod rounding;
mod spot;

pub use bounds::Bounds;
pub use convex::{Convex, ShapeError};
pub use plane::{Plane, PlaneError};
pub use polygon::Polygon;
pub(crate) use spot::{FreePoint, Probe, Spot};

/// Every brush lies strictly within this distance of the origin on each axis.
pub const WORLD_EDGE: f64 = 131_072.0;

/// The scale of the world.
pub const UNITS_PER_METRE: f64 = 32.0;

/// Where something lies, as seen from a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Nowhere in front of the plane. It may touch it.
    Behind,
    /// Nowhere behind the plane. It may touch it.
    Front,
    /// Partly on each side.
    Across,
    /// Wholly within the plane.
    Within,
}
