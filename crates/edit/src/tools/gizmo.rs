//! Moving along one axis, by arrows.

use glam::DVec3;
use hammerite_core::Motion;

use super::{AxisDrag, Tool};
use crate::picking::GRAB_DISTANCE;
use crate::{Editor, HandleShape, Input, Overlay, Pointer, View, colours};

/// The length of an arrow, and the radius of a ring, in points.
pub(super) const GIZMO_SIZE: f64 = 84.0;

/// The middle of the selected objects, as they are shown.
pub(super) fn centre(editor: &Editor) -> Option<DVec3> {
    let bounds = editor.outline().bounds;
    (!bounds.is_empty() && !editor.selection().objects.is_empty()).then(|| bounds.centre())
}

/// Of `parts`, each with the segments that it is drawn as, the one under the mouse.
pub(super) fn part_under<Part>(
    pointer: &Pointer,
    parts: impl Iterator<Item = (Part, [DVec3; 2])>,
) -> Option<(Part, DVec3)> {
    let lens = pointer.view.lens();
    let near = parts.filter_map(|(part, segment)| Some((part, lens.distance_to_segment(pointer.at, segment)?)));
    let near = near.filter(|(_, (off, _))| *off <= GRAB_DISTANCE).min_by(|a, b| a.1.0.total_cmp(&b.1.0));
    near.map(|(part, (_, point))| (part, point))
}

/// Moves the selection along the arrow that is dragged.
#[derive(Default)]
pub struct MoveTool {
    drag: Option<(AxisDrag, bool)>,
    distance: f64,
}

fn arrows(editor: &Editor, view: View) -> impl Iterator<Item = (usize, [DVec3; 2])> {
    let arrow = move |centre: DVec3, axis: usize| {
        (axis, [0.15, 1.0].map(|share| centre + DVec3::AXES[axis] * share * GIZMO_SIZE * view.units_per_point(centre)))
    };
    let axes = move || (0..3).filter(move |&axis| view.kind.axis() != Some(axis));
    centre(editor).into_iter().flat_map(move |centre| axes().map(move |axis| arrow(centre, axis)))
}

impl Tool for MoveTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.drag, input) {
            (None, Input::DragStart(pointer)) => {
                let Some((axis, point)) = part_under(&pointer, arrows(editor, pointer.view)) else { return false };
                self.drag = Some((AxisDrag::begin(&pointer, point, DVec3::AXES[axis]), pointer.modifiers.ctrl));
            }
            (Some((drag, copies)), Input::Drag(pointer)) => {
                self.distance = drag.follow_in_steps(editor, &pointer);
                editor.preview_motion(Motion::translation(drag.direction * self.distance), *copies);
            }
            (Some((_, copies)), Input::DragEnd(_)) => {
                editor.commit_motion(if *copies { "Duplicate" } else { "Move" });
                self.drag = None;
            }
            (_, Input::Cancel) => self.drag = None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        if let Some((drag, _)) = &self.drag {
            return drag.overlay(self.distance, overlay);
        }
        let hot = editor
            .pointer()
            .and_then(|pointer| part_under(&pointer, arrows(editor, pointer.view)))
            .map(|(axis, _)| axis);
        for (axis, [from, to]) in arrows(editor, *view) {
            overlay.on_top.push((
                [from, to],
                if hot == Some(axis) { colours::HOVER } else { colours::AXES[axis] },
                2.5,
            ));
            overlay.handle(to, HandleShape::Diamond, colours::AXES[axis], hot == Some(axis));
        }
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag an arrow: move along it | Ctrl+drag: move a copy | Digits: distance | Click: select | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        self.drag.is_some()
    }
}
