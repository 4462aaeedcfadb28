//! Where the designer looks from, and the mapping between the screen and the world.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3, EulerRot};
use hammerite_core::Bounds;

use crate::Ray;

/// How far behind its centre a flat view's rays begin: beyond the world's edge.
const FLAT_DEPTH: f64 = 140_000.0;

/// Which of the four views a camera belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ViewKind {
    /// The 3D view.
    #[default]
    Perspective,
    /// Looking down.
    Top,
    /// Looking along -Z.
    Front,
    /// Looking along -X.
    Side,
}

impl ViewKind {
    /// Every view, in the order of [`crate::Editor::views`].
    pub const ALL: [Self; 4] = [Self::Perspective, Self::Top, Self::Front, Self::Side];

    /// The world axis that a flat view looks along.
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Perspective => None,
            Self::Top => Some(1),
            Self::Front => Some(2),
            Self::Side => Some(0),
        }
    }

    /// The view's name.
    pub fn name(self) -> &'static str {
        ["3D", "Top", "Front", "Side"][self as usize]
    }
}

/// A camera with the size of the picture that it makes. Screen positions are points from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Which view this is.
    pub kind: ViewKind,
    /// The eye, or the centre of a flat view.
    pub position: DVec3,
    /// The turn about Y, in radians. Zero looks along -Z.
    pub yaw: f64,
    /// The tilt, in radians. Negative looks down.
    pub pitch: f64,
    /// The vertical field of view of the 3D view, in radians.
    pub fov: f64,
    /// Units per point in a flat view.
    pub zoom: f64,
    /// The picture's size in points.
    pub size: DVec2,
}

impl View {
    /// A view of the middle of the grid.
    pub fn new(kind: ViewKind) -> Self {
        let (position, yaw, pitch) = match kind {
            ViewKind::Perspective => (DVec3::new(150.0, 400.0, 440.0), 0.33, -0.68),
            ViewKind::Top => (DVec3::ZERO, 0.0, -FRAC_PI_2),
            ViewKind::Front => (DVec3::Y * 128.0, 0.0, 0.0),
            ViewKind::Side => (DVec3::Y * 128.0, FRAC_PI_2, 0.0),
        };
        let size = if kind == ViewKind::Perspective { DVec2::new(1280.0, 720.0) } else { DVec2::new(560.0, 280.0) };
        Self { kind, position, yaw, pitch, fov: 60f64.to_radians(), zoom: 3.0, size }
    }

    /// Whether this is a top, front or side view.
    pub fn is_flat(&self) -> bool {
        self.kind != ViewKind::Perspective
    }

    /// The turn from looking along -Z.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// The directions of the screen's right, of its top, and of looking.
    pub fn axes(&self) -> [DVec3; 3] {
        let rotation = self.rotation();
        let turned = [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|direction| rotation * direction);
        if self.is_flat() { turned.map(|axis| axis.round() + 0.0) } else { turned }
    }

    /// The direction of the screen's right.
    pub fn right(&self) -> DVec3 {
        self.axes()[0]
    }

    /// The direction of the screen's top.
    pub fn up(&self) -> DVec3 {
        self.axes()[1]
    }

    /// The direction of looking.
    pub fn forward(&self) -> DVec3 {
        self.axes()[2]
    }

    /// How many units one point of the screen covers at `point`.
    pub fn units_per_point(&self, point: DVec3) -> f64 {
        self.lens().units_per_point(point)
    }

    pub(crate) fn focal_length(&self) -> f64 {
        0.5 * self.size.y / (0.5 * self.fov).tan()
    }

    /// The ray through a point of the screen.
    pub fn ray(&self, at: DVec2) -> Ray {
        let (from_centre, [right, up, forward]) = (at - 0.5 * self.size, self.axes());
        let across = right * from_centre.x - up * from_centre.y;
        match self.kind.axis() {
            Some(axis) => {
                let mut origin = self.position + across * self.zoom;
                origin[axis] = FLAT_DEPTH;
                Ray { origin, direction: forward }
            }
            None => Ray { origin: self.position, direction: (forward * self.focal_length() + across).normalize() },
        }
    }

    /// Where `point` is on the screen, unless it is behind the eye. For many points, keep a [`View::lens`].
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        self.lens().project(point)
    }

    /// Turns the 3D view by a movement of the mouse, in radians.
    pub fn look(&mut self, by: DVec2) {
        if !self.is_flat() {
            self.yaw -= by.x;
            self.pitch = (self.pitch - by.y).clamp(-FRAC_PI_2 + 0.01, FRAC_PI_2 - 0.01);
        }
    }

    /// Turns the 3D view as [`View::look`] does, while `pivot` keeps its place on the screen.
    pub fn orbit(&mut self, pivot: DVec3, by: DVec2) {
        let offset = self.rotation().inverse() * (self.position - pivot);
        self.look(by);
        self.position = pivot + self.rotation() * offset;
    }

    /// Slides sideways, so that `grabbed` follows a movement of the mouse.
    pub fn pan(&mut self, grabbed: DVec3, by: DVec2) {
        self.position += (self.up() * by.y - self.right() * by.x) * self.units_per_point(grabbed);
    }

    /// Moves toward `target` by some notches of the wheel, or away if they are negative.
    pub fn dolly(&mut self, target: DVec3, notches: f64) {
        let kept = 0.82f64.powf(notches);
        if self.is_flat() {
            let zoom = (self.zoom * kept).clamp(0.02, 400.0);
            let across = (self.position - target).reject_from_normalized(self.forward());
            self.position += across * (zoom / self.zoom - 1.0);
            self.zoom = zoom;
        } else {
            // The least step lets the wheel pass through a wall instead of creeping up to it for ever.
            let toward = target - self.position;
            self.position += toward.normalize_or(self.forward()) * toward.length().clamp(96.0, 50_000.0) * (1.0 - kept);
        }
    }

    /// Flies by `by`: right, up and forward. Up is the world's.
    pub fn fly(&mut self, by: DVec3) {
        self.position += self.right() * by.x + DVec3::Y * by.y + self.forward() * by.z;
    }

    /// Puts the 3D view's eye at `from`, looking at `toward`.
    pub fn look_from(&mut self, from: DVec3, toward: DVec3) {
        let direction = (toward - from).normalize_or(DVec3::NEG_Z);
        self.position = from;
        self.yaw = (-direction.x).atan2(-direction.z);
        self.pitch = direction.y.asin();
        self.look(DVec2::ZERO);
    }

    /// Moves, without turning, until `bounds` fills the picture.
    pub fn frame(&mut self, bounds: Bounds) {
        let (centre, size) = (0.5 * (bounds.min + bounds.max), (bounds.max - bounds.min).max(DVec3::splat(128.0)));
        if self.is_flat() {
            let seen = DVec2::new(size.dot(self.right().abs()), size.dot(self.up().abs()));
            self.zoom = 1.3 * (seen / self.size).max_element();
            self.position = centre;
        } else {
            let reach = 0.5 * size.length() * self.focal_length() / (0.5 * self.size.min_element());
            self.position = centre - self.forward() * reach * 1.15;
        }
    }
}
