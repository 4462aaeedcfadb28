//! What the tools that place a thing with each click share: its preview, and typed distances.

use glam::{DAffine3, DVec3};
use hammerite_core::Edit;

use crate::{Editor, Input, Overlay, Pointer, nearest_direction};

/// The mouse of such a tool. While the button is down, digits give the way from where it went down.
#[derive(Default)]
pub(crate) struct Placing {
    pressed: Option<Pointer>,
    /// That place and that way, once there are digits.
    typed: Option<(DVec3, DVec3)>,
}

impl Placing {
    /// Previews what `edit_at` makes under the mouse, and commits it on a click. Says whether it did that.
    pub fn input(
        &mut self,
        editor: &mut Editor,
        input: Input,
        label: &str,
        edit_at: impl FnOnce(&Editor, &Pointer) -> Option<Edit>,
    ) -> bool {
        match input {
            Input::DragStart(pointer) => self.pressed = Some(pointer),
            Input::Hover(pointer) | Input::Drag(pointer) | Input::Scroll(pointer, _) => {
                self.typed = self.pressed.and_then(|pressed| typed_way(editor, &pressed, &pointer));
                let edit = match self.pressed.zip(self.typed) {
                    Some((pressed, (_, by))) => edit_at(editor, &pressed).map(|edit| moved(edit, by)),
                    None => edit_at(editor, &pointer),
                };
                match edit {
                    Some(edit) => drop(editor.preview(Ok(edit))),
                    None => editor.revert(),
                }
            }
            Input::Click(_) | Input::DragEnd(_) | Input::Confirm => {
                *self = Self::default();
                return editor.commit(label);
            }
            Input::Cancel => *self = Self::default(),
            Input::DoubleClick(_) => {}
        }
        false
    }

    pub fn overlay(&self, overlay: &mut Overlay) {
        self.typed.into_iter().for_each(|(start, by)| overlay.legs(start, by));
    }

    /// What the mouse does, of which `at_rest` is the tool's own part.
    pub fn hint(&self, at_rest: &str) -> String {
        match self.pressed {
            Some(_) => "Release: place it | Digits: distance from where the drag began, or x,y,z | Esc: cancel".into(),
            None => format!("{at_rest} | Drag, then digits: an exact distance | Esc: done"),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.pressed.is_some()
    }
}

fn typed_way(editor: &Editor, pressed: &Pointer, pointer: &Pointer) -> Option<(DVec3, DVec3)> {
    let start = editor.point_under(pressed);
    let normal = match pressed.view.kind.axis() {
        Some(axis) => DVec3::AXES[axis],
        None => editor.wall_under(pressed).map_or(DVec3::Y, |hit| hit.normal()),
    };
    let travelled = pointer.ray().on_plane(start, normal).unwrap_or(start) - start;
    Some((start, editor.typed_vector(nearest_direction(travelled))?))
}

fn moved(mut edit: Edit, by: DVec3) -> Edit {
    match &mut edit {
        Edit::AddEntity(entity) => entity.position = entity.position.map(|position| position + by),
        Edit::AddDecal(decal) => decal.position += by,
        Edit::Paste { motion, .. } => motion.affine = DAffine3::from_translation(by) * motion.affine,
        _ => {}
    }
    edit
}
