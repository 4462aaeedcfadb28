//! The doorway tool: point at a wall, and click to cut through to the air behind it.

use super::Tool;
use crate::carving::{DoorwayOptions, doorway_at};
use crate::{Editor, Input, Pointer};

/// Cuts doors and windows, as [`DoorwayOptions`] says.
#[derive(Default)]
pub struct DoorwayTool;

fn show(editor: &mut Editor, pointer: &Pointer) {
    let mut options = *editor.state_mut::<DoorwayOptions>();
    options.window ^= pointer.modifiers.shift;
    options.arched ^= pointer.modifiers.ctrl;
    let Some(hit) = editor.wall_under(pointer) else { return editor.revert() };
    if !editor.preview(doorway_at(editor, &hit, &options)) {
        // The last good doorway is somewhere else, so it must not stay.
        let why = editor.prompts.refusal.take();
        editor.revert();
        editor.prompts.refusal = why;
    }
}

impl Tool for DoorwayTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match input {
            Input::Hover(pointer) | Input::Drag(pointer) => show(editor, &pointer),
            Input::Click(_) | Input::DragEnd(_) | Input::Confirm => drop(editor.commit("Cut doorway")),
            _ => {}
        }
        true
    }

    fn hint(&self, _: &Editor) -> String {
        "Click a wall: cut through it | Shift: door or window | Ctrl: square or arched | Esc: done".into()
    }
}
