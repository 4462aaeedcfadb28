//! Between our space, in which Y is up, and that of Quake and Source, in which Z is.

use glam::DVec3;
use hammerite_core::{Bounds, WORLD_EDGE};

/// As much of `bounds` as a brush may fill.
pub(crate) fn within_world(bounds: Bounds) -> Bounds {
    bounds.intersection(&Bounds::new(DVec3::splat(1.0 - WORLD_EDGE), DVec3::splat(WORLD_EDGE - 1.0)))
}

pub(crate) fn from_quake(point: DVec3) -> DVec3 {
    DVec3::new(point.x, point.z, 0.0 - point.y)
}

pub(crate) fn to_quake(point: DVec3) -> DVec3 {
    DVec3::new(point.x, 0.0 - point.z, point.y)
}

/// An entity's rotation from Quake's pitch (downwards), yaw and roll. Unturned, theirs face +X and ours -Z.
pub(crate) fn rotation_from_quake([pitch, yaw, roll]: [f64; 3]) -> DVec3 {
    DVec3::new(0.0 - pitch, yaw - 90.0, 0.0 - roll)
}

/// Quake's pitch, yaw and roll for an entity's rotation.
pub(crate) fn rotation_to_quake(rotation: DVec3) -> [f64; 3] {
    [0.0 - rotation.x, (rotation.y + 90.0).rem_euclid(360.0), 0.0 - rotation.z]
}
