//! Where a moving box first meets a triangle, by their thirteen separating axes.
//!
//! The box stops a little short, and so glides over the seams between triangles without catching on their edges.
//! That needs exact normals, which an iterative shape cast does not give.

use glam::DVec3;
use parry3d_f64::shape::Triangle;

use super::body::Body;

/// How far short of a surface a box stops, in units.
pub const SKIN: f64 = 1.0 / 32.0;

/// What stopped a box.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The share of the motion that can be made. It is negative for a box that is within the skin already.
    pub share: f64,
    /// Points away from the obstacle.
    pub normal: DVec3,
}

/// `None` if `body` misses `triangle`, or is in it already and so may leave.
pub fn sweep(body: Body, motion: DVec3, triangle: &Triangle) -> Option<Contact> {
    let corners = triangle.vertices().map(|corner| corner - body.centre);
    let edges =
        [corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]].map(DVec3::normalize_or_zero);
    let bevels = edges.into_iter().flat_map(|edge| DVec3::AXES.map(|axis| axis.cross(edge)));
    let axes = DVec3::AXES.into_iter().chain([edges[0].cross(edges[1])]).chain(bevels);
    let (mut entry, mut exit) = (None::<Contact>, 1.0f64);
    for axis in axes.filter(|axis| axis.length_squared() > 1e-18).map(DVec3::normalize) {
        for normal in [axis, -axis] {
            let reach = corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
            let before = -reach - body.half.dot(normal.abs());
            let after = before + motion.dot(normal);
            if before <= 0.0 {
                exit = if after > 0.0 { exit.min(before / (before - after)) } else { exit };
            } else if after > 0.0 && after >= (before - 1e-9).min(SKIN / 2.0) {
                return None;
            } else {
                let share = (before - SKIN) / (before - after);
                entry = entry.filter(|entry| entry.share >= share).or(Some(Contact { share, normal }));
            }
        }
    }
    entry.filter(|entry| entry.share <= exit)
}
