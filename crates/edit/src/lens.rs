//! From the world to the screen, for many points at a time.

use glam::{DMat3, DVec2, DVec3};

use crate::View;

/// Nothing nearer to the eye than this is projected.
const NEAR: f64 = 1.0;

/// A [`View`] with its trigonometry done.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    eye: DVec3,
    /// From the world's axes to the screen's right, its down, and depth.
    to_screen: DMat3,
    middle: DVec2,
    /// Units per point: in a flat view everywhere, and otherwise at a depth of one unit.
    scale: f64,
    is_flat: bool,
}

impl View {
    /// What projects this view's points.
    pub fn lens(&self) -> Lens {
        let [right, up, forward] = self.axes();
        Lens {
            eye: self.position,
            to_screen: DMat3::from_cols(right, -up, forward).transpose(),
            middle: 0.5 * self.size,
            scale: if self.is_flat() { self.zoom } else { self.focal_length().recip() },
            is_flat: self.is_flat(),
        }
    }
}

impl Lens {
    fn seen(&self, point: DVec3) -> DVec3 {
        self.to_screen * (point - self.eye)
    }

    fn scale_at(&self, depth: f64) -> f64 {
        if self.is_flat { self.scale } else { self.scale * depth.max(NEAR) }
    }

    /// How many units one point of the screen covers at `point`.
    pub fn units_per_point(&self, point: DVec3) -> f64 {
        self.scale_at(self.seen(point).z)
    }

    /// Where `point` is on the screen, unless it is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.seen(point);
        (self.is_flat || seen.z > NEAR).then(|| self.middle + seen.truncate() / self.scale_at(seen.z))
    }

    /// Whether `point` is seen within the rectangle that has these opposite corners.
    pub fn frames(&self, [a, b]: [DVec2; 2], point: DVec3) -> bool {
        self.project(point).is_some_and(|at| at == at.clamp(a.min(b), a.max(b)))
    }

    /// How far `at` is from a segment on the screen, in points, and the nearest point of the segment.
    pub fn distance_to_segment(&self, at: DVec2, segment: [DVec3; 2]) -> Option<(f64, DVec3)> {
        let [from, to] = self.in_front(segment)?;
        let (start, end) = (self.project(from)?, self.project(to)?);
        let share = ((at - start).dot(end - start) / start.distance_squared(end).max(1e-9)).clamp(0.0, 1.0);
        // Perspective makes the far part of a segment shorter on the screen.
        let (near, far) = (share * self.units_per_point(from), (1.0 - share) * self.units_per_point(to));
        Some((at.distance(start.lerp(end, share)), from.lerp(to, near / (near + far))))
    }

    fn in_front(&self, [from, to]: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let [a, b] = [from, to].map(|point| self.seen(point).z - 2.0 * NEAR);
        match (self.is_flat || a >= 0.0, self.is_flat || b >= 0.0) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, from.lerp(to, a / (a - b))]),
            (false, true) => Some([from.lerp(to, a / (a - b)), to]),
            (false, false) => None,
        }
    }
}
