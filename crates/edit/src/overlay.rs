//! What tools draw over the level, as plain data.

use glam::{DVec2, DVec3};
use hammerite_core::Bounds;

use crate::{length_text, signed_length_text};

/// Red, green, blue and opacity, in sRGB.
pub type Colour = [u8; 4];

/// The colours of everything that is drawn over the level. The panels use the same ones.
pub mod colours {
    use hammerite_core::BrushKind;

    use super::Colour;

    /// Air brushes.
    pub const AIR: Colour = [84, 190, 255, 255];
    /// Solid brushes.
    pub const SOLID: Colour = [255, 164, 72, 255];
    /// Detail brushes.
    pub const DETAIL: Colour = [132, 218, 120, 255];
    /// Volumes.
    pub const VOLUME: Colour = [200, 140, 255, 255];
    /// Selected entities and faces, and whatever a gesture holds.
    pub const ACTIVE: Colour = [255, 216, 92, 255];
    /// What the mouse is over.
    pub const HOVER: Colour = [255, 255, 255, 255];
    /// Doorways.
    pub const DOORWAY: Colour = [96, 240, 208, 255];
    /// What cannot be done.
    pub const REFUSED: Colour = [255, 104, 104, 255];
    /// X, Y and Z.
    pub const AXES: [Colour; 3] = [[244, 96, 104, 255], [136, 212, 88, 255], [88, 152, 255, 255]];

    /// The colour of a kind of brush.
    pub fn of_kind(kind: BrushKind) -> Colour {
        match kind {
            BrushKind::Air => AIR,
            BrushKind::Solid => SOLID,
            BrushKind::Detail => DETAIL,
            BrushKind::Volume => VOLUME,
        }
    }

    /// `colour` at another opacity.
    pub const fn faded(colour: Colour, opacity: u8) -> Colour {
        [colour[0], colour[1], colour[2], opacity]
    }
}

/// The shape of a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleShape {
    /// For points, and for moving.
    Disc,
    /// For faces.
    Square,
    /// Too small to grab: marks where a gesture would begin.
    Dot,
    /// For edges and centres.
    Diamond,
}

/// The picture that stands for something with no shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A lamp.
    Light,
    /// The sun.
    Sun,
    /// Where a player starts.
    Player,
    /// A source of sound.
    Sound,
    /// A decal.
    Decal,
    /// An unseen volume.
    Trigger,
    /// A door.
    Door,
    /// Any other entity that is made of brushes.
    Brushes,
    /// A monster or a character.
    Monster,
    /// Something to pick up.
    Item,
    /// A model.
    Prop,
    /// Any other entity.
    Other,
}

/// Marks in the world. Lines and polygons are fainter where walls hide them; the rest is always on top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// Segments, with their widths in points.
    pub lines: Vec<([DVec3; 2], Colour, f32)>,
    /// Segments that do not show through walls at all.
    pub in_sight: Vec<([DVec3; 2], Colour, f32)>,
    /// Segments that no wall hides.
    pub on_top: Vec<([DVec3; 2], Colour, f32)>,
    /// Filled convex polygons.
    pub polygons: Vec<(Vec<DVec3>, Colour)>,
    /// Things to grab, and whether the mouse is on each.
    pub handles: Vec<(DVec3, HandleShape, Colour, bool)>,
    /// Text.
    pub labels: Vec<(DVec3, String, Colour)>,
    /// Pictures, and whether each is selected.
    pub symbols: Vec<(DVec3, Symbol, Colour, bool)>,
    /// A rectangle on the screen, by two corners.
    pub marquee: Option<[DVec2; 2]>,
    /// Lit balls: the place, the mean light, and how it leans to one side.
    pub probes: Vec<(DVec3, glam::Vec3, glam::Vec3)>,
}

impl Overlay {
    /// The width of an ordinary line, in points.
    pub const WIDTH: f32 = 1.6;

    /// Draws a segment.
    pub fn line(&mut self, from: DVec3, to: DVec3, colour: Colour) {
        self.lines.push(([from, to], colour, Self::WIDTH));
    }

    /// Draws a closed loop.
    pub fn outline(&mut self, points: &[DVec3], colour: Colour) {
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.line(*from, *to, colour);
        }
    }

    /// Tints a convex polygon, and outlines it.
    pub fn face(&mut self, points: &[DVec3], colour: Colour) {
        self.polygons.push((points.to_vec(), colours::faded(colour, 44)));
        self.outline(points, colour);
    }

    /// Draws the twelve edges of a box.
    pub fn bounds(&mut self, bounds: Bounds, colour: Colour) {
        let corners = bounds.corners();
        for bits in 0..8 {
            for step in [1, 2, 4].into_iter().filter(|step| bits & step == 0) {
                self.line(corners[bits], corners[bits | step], colour);
            }
        }
    }

    /// Draws something to grab. It is larger and white when `hot`.
    pub fn handle(&mut self, at: DVec3, shape: HandleShape, colour: Colour, hot: bool) {
        self.handles.push((at, shape, colour, hot));
    }

    /// Writes text at a point.
    pub fn label(&mut self, at: DVec3, text: impl Into<String>, colour: Colour) {
        self.labels.push((at, text.into(), colour));
    }

    /// Draws and labels the way from `start` by a vector, one axis at a time.
    pub fn legs(&mut self, mut start: DVec3, by: DVec3) {
        for axis in [0, 2, 1].into_iter().filter(|&axis| by[axis].abs() > 1e-6) {
            let end = start + DVec3::AXES[axis] * by[axis];
            self.on_top.push(([start, end], colours::AXES[axis], Self::WIDTH));
            self.label(start.midpoint(end), signed_length_text(by[axis]), colours::HOVER);
            start = end;
        }
    }

    /// Writes a box's three lengths on its edges, where `view` can read them.
    pub fn sizes(&mut self, bounds: Bounds, view: &crate::View) {
        let (centre, size) = (bounds.centre(), bounds.size());
        let toward_eye = if view.is_flat() { -view.up() - view.right() } else { view.position - centre };
        let near = DVec3::select(toward_eye.cmpge(DVec3::ZERO), bounds.max, bounds.min);
        for axis in (0..3).filter(|&axis| size[axis] > 0.0 && view.kind.axis() != Some(axis)) {
            let mut at = near.with_y(bounds.min.y);
            if axis == 1 && !view.is_flat() {
                at = DVec3::select(view.right().cmpge(DVec3::ZERO), bounds.max, bounds.min);
            }
            at[axis] = centre[axis];
            self.label(at, length_text(size[axis]), colours::AXES[axis]);
        }
    }
}
