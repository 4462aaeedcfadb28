//! The doorway tool: point at a wall, and click to cut through to the air behind it.

use glam::DVec3;

use super::Tool;
use crate::carving::{DoorwayOptions, doorway_at};
use crate::{Editor, Input, Pointer, Ray, ViewKind, WallHit};

/// How far from the mouse the top view looks for a wall, in points.
const REACH: f64 = 16.0;
/// How high above the floor it looks.
const SILL: f64 = 64.0;

/// Cuts doors and windows, as [`DoorwayOptions`] says.
#[derive(Default)]
pub struct DoorwayTool {
    is_dragging: bool,
}

/// From above a wall is only a line, so the top view takes the nearest one round the mouse.
fn wall_beside(editor: &Editor, pointer: &Pointer) -> Option<WallHit> {
    let (mouse, reach) = (pointer.ray().origin, REACH * pointer.view.zoom);
    let toward_mouse = |way: DVec3| {
        let floor = editor.wall_along(Ray { origin: mouse - way * reach, direction: DVec3::NEG_Y })?;
        editor.wall_along(Ray { origin: floor.point + SILL * DVec3::Y, direction: way })
    };
    let off = |hit: &WallHit| (hit.point - mouse).with_y(0.0).length();
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].into_iter();
    let walls = ways.filter(|_| pointer.view.kind == ViewKind::Top).filter_map(toward_mouse);
    walls.filter(|hit| off(hit) <= reach).min_by(|a, b| off(a).total_cmp(&off(b)))
}

fn show(editor: &mut Editor, pointer: &Pointer) {
    let mut options = *editor.state_mut::<DoorwayOptions>();
    options.window ^= pointer.modifiers.shift;
    options.arched ^= pointer.modifiers.ctrl;
    let size = if options.window { &mut options.window_size } else { &mut options.door_size };
    for (length, typed) in size.as_mut().iter_mut().zip(editor.typed()) {
        *length = typed.clamp(*DoorwayOptions::SIZES.start(), *DoorwayOptions::SIZES.end());
    }
    let Some(hit) = wall_beside(editor, pointer).or_else(|| editor.wall_under(pointer)) else { return editor.revert() };
    if !editor.preview(doorway_at(editor, &hit, &options)) {
        // The last good doorway is somewhere else, so it must not stay.
        let why = editor.prompts.refusal.take();
        editor.revert();
        editor.prompts.refusal = why;
    }
}

impl Tool for DoorwayTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        self.is_dragging = match input {
            Input::DragStart(_) => true,
            Input::DragEnd(_) | Input::Cancel => false,
            _ => self.is_dragging,
        };
        match input {
            Input::Hover(pointer) | Input::Drag(pointer) => show(editor, &pointer),
            Input::Click(_) | Input::DragEnd(_) | Input::Confirm => drop(editor.commit("Cut doorway")),
            _ => {}
        }
        true
    }

    fn hint(&self, _: &Editor) -> String {
        let hint = match self.is_dragging {
            true => "Release: cut | Digits: width,height | Esc: cancel",
            false => {
                "Click a wall: cut through it | Shift: door or window | Ctrl: square or arched | Drag, then digits: its size | Esc: done"
            }
        };
        hint.into()
    }

    fn is_busy(&self) -> bool {
        self.is_dragging
    }
}
