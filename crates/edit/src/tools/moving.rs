//! Drags that give a displacement: free across a plane, or along one line.

use glam::DVec3;

use crate::{Editor, Overlay, Pointer, colours, nearest_direction, signed_length_text};

/// A point dragged over the level: level in the 3D view and up and down with Alt, or across a flat view.
#[derive(Clone, Copy, Debug)]
pub struct FreeDrag {
    start: DVec3,
    /// How far it has gone, before snapping.
    travelled: DVec3,
    /// From the point to where the mouse meets its plane or line, and whether Alt was held when that was measured.
    grip: Option<(DVec3, bool)>,
    /// How far it has gone, as of the last [`FreeDrag::follow`].
    pub by: DVec3,
}

impl FreeDrag {
    /// Takes hold of `start`.
    pub fn begin(pointer: &Pointer, start: DVec3) -> Self {
        let mut drag = Self { start, travelled: DVec3::ZERO, grip: None, by: DVec3::ZERO };
        drag.track(pointer);
        drag
    }

    fn track(&mut self, pointer: &Pointer) {
        let (at, ray) = (self.start + self.travelled, pointer.ray());
        let vertical = pointer.modifiers.alt && !pointer.view.is_flat();
        let met = if vertical {
            ray.along_line(at, DVec3::Y).map(|up| at + up * DVec3::Y)
        } else {
            ray.on_plane(at, DVec3::AXES[pointer.view.kind.axis().unwrap_or(1)])
        };
        match (met, self.grip) {
            (Some(met), Some((grip, was_vertical))) if was_vertical == vertical => {
                self.travelled = met - grip - self.start
            }
            (Some(met), _) => self.grip = Some((met - at, vertical)),
            (None, _) => {}
        }
    }

    /// Follows the mouse in grid steps. Shift keeps to one axis, and typed numbers are a length or a vector.
    pub fn follow(&mut self, editor: &Editor, pointer: &Pointer) -> DVec3 {
        self.track(pointer);
        let way = nearest_direction(self.travelled);
        let free = if pointer.modifiers.shift { way.abs() } else { DVec3::ONE };
        self.by = editor.typed_vector(way).unwrap_or(editor.grid.snap_point(self.travelled) * free);
        self.by
    }

    /// Draws the way that it has come, one axis at a time.
    pub fn overlay(&self, overlay: &mut Overlay) {
        overlay.legs(self.start, self.by);
    }
}

/// A point dragged along a line.
#[derive(Clone, Copy, Debug)]
pub struct AxisDrag {
    /// Where it began.
    pub start: DVec3,
    /// The line's direction, of unit length.
    pub direction: DVec3,
    /// Where on the line the mouse took hold.
    grip: f64,
    travelled: f64,
}

impl AxisDrag {
    /// Takes hold of `start`.
    pub fn begin(pointer: &Pointer, start: DVec3, direction: DVec3) -> Self {
        let mut drag = Self { start, direction, grip: 0.0, travelled: 0.0 };
        drag.grip = drag.along(pointer).unwrap_or(0.0);
        drag
    }

    /// A line that points at the eye has no direction on the screen, so there down is toward the eye.
    fn along(&self, pointer: &Pointer) -> Option<f64> {
        let view = &pointer.view;
        let sight = if view.is_flat() { view.forward() } else { (self.start - view.position).normalize_or_zero() };
        match sight.dot(self.direction) {
            facing if facing.abs() > 0.97 => Some(-facing.signum() * pointer.at.y * view.units_per_point(self.start)),
            _ => pointer.ray().along_line(self.start, self.direction),
        }
    }

    /// Follows the mouse, and gives the distance before any snapping.
    pub fn follow(&mut self, pointer: &Pointer) -> f64 {
        self.travelled = self.along(pointer).map_or(self.travelled, |along| along - self.grip);
        self.travelled
    }

    /// A typed length, in the direction in which the mouse has gone.
    pub fn typed(&self, editor: &Editor) -> Option<f64> {
        editor.typed().first().map(|length| if self.travelled < 0.0 { -length } else { *length })
    }

    /// Follows the mouse in grid steps, or gives the typed length.
    pub fn follow_in_steps(&mut self, editor: &Editor, pointer: &Pointer) -> f64 {
        let travelled = self.follow(pointer);
        self.typed(editor).unwrap_or(editor.grid.snap(travelled))
    }

    /// Draws the way from the start to `distance` along the line.
    pub fn overlay(&self, distance: f64, overlay: &mut Overlay) {
        let end = self.start + self.direction * distance;
        overlay.line(self.start, end, colours::ACTIVE);
        overlay.label(self.start.midpoint(end), signed_length_text(distance), colours::HOVER);
    }
}
