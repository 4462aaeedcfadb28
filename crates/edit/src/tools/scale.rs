//! Scaling and shearing, by handles on the box round the selection.

use glam::{DMat3, DVec3};
use hammerite_core::{Bounds, EditError, Motion};

use super::{AxisDrag, FreeDrag, Tool};
use crate::picking::nearest_on_screen;
use crate::{Editor, HandleShape, Input, Overlay, Pointer, View, colours, nearest_axis};

/// The handles of the selection's box that `view` can use, each as -1, 0 or 1 on each axis and as a point.
fn handles(editor: &Editor, view: &View, with_corners: bool) -> Vec<(DVec3, DVec3)> {
    let bounds = editor.outline().bounds;
    let usable = |side: DVec3| view.kind.axis().map_or(side, |axis| side * (DVec3::ONE - DVec3::AXES[axis]));
    let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let corners = Bounds::new(DVec3::NEG_ONE, DVec3::ONE).corners().into_iter().filter(|_| with_corners);
    let has_size =
        |side: &DVec3| *side != DVec3::ZERO && (0..3).all(|axis| side[axis] == 0.0 || bounds.size()[axis] > 0.0);
    let sides =
        sides.chain(corners).map(usable).filter(|side| has_size(side) && !editor.selection().objects.is_empty());
    sides.map(|side| (side, bounds.centre() + 0.5 * side * bounds.size())).collect()
}

fn handle_under(editor: &Editor, pointer: &Pointer, with_corners: bool) -> Option<(DVec3, DVec3)> {
    let handles = handles(editor, &pointer.view, with_corners);
    nearest_on_screen(pointer, handles.iter().map(|(_, point)| *point)).map(|index| handles[index])
}

fn draw_box(editor: &Editor, view: &View, with_corners: bool, overlay: &mut Overlay) {
    let handles = handles(editor, view, with_corners);
    let hot = editor.pointer().and_then(|pointer| handle_under(editor, &pointer, with_corners));
    if !handles.is_empty() {
        overlay.bounds(editor.outline().bounds, colours::faded(colours::HOVER, 110));
    }
    for (side, point) in handles {
        let is_corner = side.abs().element_sum() > 1.0;
        let (shape, colour) = if is_corner {
            (HandleShape::Disc, colours::ACTIVE)
        } else {
            (HandleShape::Square, colours::AXES[nearest_axis(side)])
        };
        overlay.handle(point, shape, colour, hot == Some((side, point)));
    }
}

/// Stretches the selection by a side of its box, or in proportion by a corner.
#[derive(Default)]
pub struct ScaleTool {
    held: Option<(AxisDrag, DVec3, Bounds)>,
}

fn stretch(
    editor: &Editor,
    pointer: &Pointer,
    (drag, side, bounds): &mut (AxisDrag, DVec3, Bounds),
) -> Result<Motion, EditError> {
    let about = if pointer.modifiers.alt { bounds.centre() } else { bounds.centre() - 0.5 * *side * bounds.size() };
    let axis = nearest_axis(drag.direction);
    let reached = editor.grid.snap((drag.start + drag.direction * drag.follow(pointer))[axis]);
    let dragged = (reached - about[axis]) / (drag.start[axis] - about[axis]);
    let factor = editor.typed().first().map_or(dragged, |length| length / bounds.size()[axis]);
    if factor <= 0.0 {
        return Err(EditError::refused("that would turn the selection inside out"));
    }
    let by = if pointer.modifiers.shift { DVec3::splat(factor) } else { DVec3::ONE + side.abs() * (factor - 1.0) };
    Ok(Motion::about(DMat3::from_diagonal(by), about))
}

impl Tool for ScaleTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.held, input) {
            (None, Input::DragStart(pointer)) => {
                let Some((side, point)) = handle_under(editor, &pointer, true) else { return false };
                let bounds = editor.outline().bounds;
                self.held = Some((AxisDrag::begin(&pointer, point, (side * bounds.size()).normalize()), side, bounds));
            }
            (Some(held), Input::Drag(pointer)) => match stretch(editor, &pointer, held) {
                Ok(motion) => editor.preview_motion(motion, false),
                Err(error) => drop(editor.preview(Err(error))),
            },
            (Some(_), Input::DragEnd(_)) => {
                editor.commit_motion("Scale");
                self.held = None;
            }
            (_, Input::Cancel) => self.held = None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        draw_box(editor, view, true, overlay);
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag a side: stretch | Drag a corner, or Shift: in proportion | Alt: about the middle | Digits: new size | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        self.held.is_some()
    }
}

/// Leans the selection, by sliding one side of its box while the opposite side stays.
#[derive(Default)]
pub struct ShearTool {
    held: Option<(FreeDrag, DVec3, Bounds)>,
}

impl Tool for ShearTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.held, input) {
            (None, Input::DragStart(pointer)) => {
                let Some((side, point)) = handle_under(editor, &pointer, false) else { return false };
                self.held = Some((FreeDrag::begin(&pointer, point), side, editor.outline().bounds));
            }
            (Some((drag, side, bounds)), Input::Drag(pointer)) => {
                let slide = drag.follow(editor, &pointer).reject_from_normalized(*side) / bounds.size().dot(side.abs());
                let lean = DMat3::IDENTITY + DMat3::from_cols(slide * side.x, slide * side.y, slide * side.z);
                editor.preview_motion(Motion::about(lean, bounds.centre() - 0.5 * *side * bounds.size()), false);
            }
            (Some(_), Input::DragEnd(_)) => {
                editor.commit_motion("Shear");
                self.held = None;
            }
            (_, Input::Cancel) => self.held = None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        match &self.held {
            Some((drag, ..)) => drag.overlay(overlay),
            None => draw_box(editor, view, false, overlay),
        }
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag a side: slide it | Alt: up and down | Shift: one axis | Digits: distance | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        self.held.is_some()
    }
}
