//! The line of sight under the mouse, and where it meets what is being dragged.

use glam::DVec3;

/// A ray that meets a plane at less than this slope would throw a drag to the horizon.
const SHALLOWEST: f64 = 0.03;

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it begins.
    pub origin: DVec3,
    /// Where it goes, of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// The point `distance` along the ray.
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where the ray meets the plane through `point`, if it does so ahead.
    pub fn on_plane(&self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let slope = self.direction.dot(normal);
        let distance = (point - self.origin).dot(normal) / slope;
        (distance >= 0.0 && slope.abs() > SHALLOWEST * normal.length()).then(|| self.at(distance))
    }

    /// How far along the line from `point` the ray passes it most closely. `None` if it looks along the line.
    pub fn along_line(&self, point: DVec3, direction: DVec3) -> Option<f64> {
        let facing = self.direction.reject_from_normalized(direction);
        let met = (facing.length_squared() > 1e-4).then(|| self.on_plane(point, facing))??;
        Some((met - point).dot(direction))
    }
}

/// The index of the world axis that is nearest to `direction`.
pub fn nearest_axis(direction: DVec3) -> usize {
    direction.abs().max_position()
}

/// The world axis that is nearest to `direction`, pointing the same way.
pub fn nearest_direction(direction: DVec3) -> DVec3 {
    let axis = nearest_axis(direction);
    DVec3::AXES[axis] * direction[axis].signum() + 0.0
}
