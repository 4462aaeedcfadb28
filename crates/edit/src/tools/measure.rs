//! The measuring tape.

use glam::DVec3;
use hammerite_core::UNITS_PER_METRE;

use super::Tool;
use crate::picking::nearest_on_screen;
use crate::{Editor, HandleShape, Input, Overlay, Pointer, View, colours, length_text, nearest_direction};

/// Measures between two points of the walls or the grid.
#[derive(Default)]
pub struct Measure {
    /// The ends of the tape. They stay until the next drag.
    pub ends: Option<[DVec3; 2]>,
    is_dragging: bool,
}

/// A corner of the face under the mouse, or the grid point nearest to it on that face. Alt leaves it unsnapped.
fn point_at(editor: &Editor, pointer: &Pointer) -> Option<DVec3> {
    if pointer.modifiers.alt {
        return Some(editor.point_under(pointer));
    }
    let corners = editor.wall_under(pointer).and_then(|hit| editor.polygon(hit.face)).unwrap_or_default();
    let corner = nearest_on_screen(pointer, corners.iter().copied()).filter(|_| !pointer.view.is_flat());
    corner.map(|index| corners[index]).or_else(|| super::Drawing::starting_point(editor, pointer))
}

impl Tool for Measure {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (input, &mut self.ends) {
            (Input::DragStart(pointer), ends) => {
                *ends = point_at(editor, &pointer).map(|point| [point; 2]);
                self.is_dragging = ends.is_some();
            }
            (Input::Drag(pointer), Some([from, to])) => {
                *to = point_at(editor, &pointer).unwrap_or(*to);
                if pointer.modifiers.shift {
                    *to = *from + (*to - *from) * nearest_direction(*to - *from).abs();
                }
                *to = editor.typed_vector(nearest_direction(*to - *from)).map_or(*to, |by| *from + by);
            }
            (Input::DragEnd(_), _) => self.is_dragging = false,
            (Input::Cancel | Input::Click(_), _) => *self = Self::default(),
            _ => {}
        }
        true
    }

    fn overlay(&self, editor: &Editor, _: &View, overlay: &mut Overlay) {
        if let Some(point) = editor.pointer().and_then(|pointer| point_at(editor, &pointer)) {
            overlay.handle(point, HandleShape::Dot, colours::HOVER, false);
        }
        let Some([from, to]) = self.ends else { return };
        let length = from.distance(to);
        overlay.line(from, to, colours::ACTIVE);
        overlay.label(
            from.midpoint(to),
            format!("{} · {:.2} m", length_text(length), length / UNITS_PER_METRE),
            colours::ACTIVE,
        );
        [from, to].into_iter().for_each(|end| overlay.handle(end, HandleShape::Disc, colours::ACTIVE, false));
        if (to - from).abs().max_element() < length - 1e-6 {
            overlay.legs(from, to - from);
        }
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag: measure | Shift: along one axis | Alt: no snapping | Digits: length | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        self.is_dragging
    }
}
