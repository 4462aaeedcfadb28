//! What an eye sees through an opening.

use glam::{DMat3, DVec2, DVec3};
use hammerite_core::{Bounds, Link};

use crate::View;

/// An opening that is nearer than this to the eye, in units, may fill the screen.
const AT_THE_EYE: f64 = 0.01;

/// A rectangle of the screen, in units at one unit from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub min: DVec2,
    pub max: DVec2,
}

impl Window {
    pub const NONE: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn union(self, other: Self) -> Self {
        if other.is_empty() { self } else { Self { min: self.min.min(other.min), max: self.max.max(other.max) } }
    }

    fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}

#[derive(Clone, Copy)]
pub struct Eye {
    pub position: DVec3,
    /// From the world to right, up and ahead.
    turn: DMat3,
    /// Room for rounding and for multisampling: two pixels.
    margin: f64,
}

impl Eye {
    /// The eye of a perspective view, and the whole of its screen.
    pub fn of(view: &View) -> (Self, Window) {
        let (camera, half) = (view.camera, DVec2::new(view.aspect(), 1.0) * view.camera.half_height());
        let turn = DMat3::from_diagonal(DVec3::new(1.0, 1.0, -1.0)) * DMat3::from_quat(camera.rotation.inverse());
        let margin = 4.0 * half.y / f64::from(view.size[1].max(1));
        (Self { position: camera.position, turn, margin }, Window { min: -half - margin, max: half + margin })
    }

    /// The rectangle round what is ahead of the eye of a convex polygon.
    fn window_of(&self, corners: impl DoubleEndedIterator<Item = DVec3> + Clone) -> Window {
        const AHEAD: f64 = AT_THE_EYE / 100.0;
        let corners = corners.map(|corner| self.turn * (corner - self.position));
        let (mut window, mut last) = (Window::NONE, corners.clone().next_back().unwrap_or_default());
        for corner in corners {
            let crossing = ((last.z < AHEAD) != (corner.z < AHEAD))
                .then(|| last.lerp(corner, (AHEAD - last.z) / (corner.z - last.z)).with_z(AHEAD));
            for point in crossing.into_iter().chain((corner.z >= AHEAD).then_some(corner)) {
                let at = point.truncate() / point.z;
                window = window.union(Window { min: at - self.margin, max: at + self.margin });
            }
            last = corner;
        }
        window
    }

    pub fn through(&self, link: &Link, window: Window) -> Window {
        match link.plane.height(self.position) {
            height if height > AT_THE_EYE => Window::NONE,
            height if height > -AT_THE_EYE => window,
            _ => self.window_of(link.rim.iter().map(|edge| edge.start)).within(window),
        }
    }

    pub fn cone(&self, Window { min, max }: Window) -> Cone {
        let sides = [[1.0, 0.0, -min.x], [-1.0, 0.0, max.x], [0.0, 1.0, -min.y], [0.0, -1.0, max.y]];
        Cone { apex: self.position, inward: sides.map(|side| self.turn.transpose() * DVec3::from_array(side)) }
    }
}

/// What lies behind a window.
pub struct Cone {
    apex: DVec3,
    inward: [DVec3; 4],
}

impl Cone {
    pub fn may_hold(&self, bounds: &Bounds) -> bool {
        let (centre, reach) = (bounds.centre() - self.apex, bounds.size() / 2.0 + 0.25);
        self.inward.iter().all(|normal| normal.dot(centre) + normal.abs().dot(reach) >= 0.0)
    }
}
