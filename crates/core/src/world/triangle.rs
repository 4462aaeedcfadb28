//! Float questions about triangles.

use glam::DVec3;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::Triangle;

use crate::Bounds;

/// The point of a triangle that is nearest to `point`.
pub fn nearest_point([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    Triangle::new(a, b, c).project_local_point(point, true).point
}

/// Whether `point`, in the triangle's plane, is within it or within rounding of it, so that no ray slips between two.
pub fn holds([a, b, c]: [DVec3; 3], normal: DVec3, point: DVec3) -> bool {
    let is_left_of = |from: DVec3, to: DVec3| {
        (to - from).cross(point - from).dot(normal) >= -Bounds::SLACK * (to - from).abs().max_element()
    };
    is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a) && Bounds::around([a, b, c]).distance_to(point) < 1e-3
}
