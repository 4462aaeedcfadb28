//! The Edit menu.

use glam::DVec3;
use hammerite_core::{Edit, Motion, Objects};

use super::{Action, has_objects};
use crate::{Editor, nearest_direction};

pub(super) const HISTORY: &[Action] = &[
    Action::new("edit.undo", "Edit", "Undo", |editor| editor.go_to_step(editor.document.history().position() - 1))
        .keys(&["Ctrl+Z"])
        .repeating()
        .help("Take back the last edit.")
        .when(|editor| editor.document.history().can_undo()),
    Action::new("edit.redo", "Edit", "Redo", |editor| editor.go_to_step(editor.document.history().position() + 1))
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .repeating()
        .help("Make the undone edit again.")
        .when(|editor| editor.document.history().can_redo()),
    Action::new("edit.repeat", "Edit", "Repeat", Editor::repeat)
        .keys(&["Ctrl+R"])
        .repeating()
        .help("Do the last move, turn or copy again. A copy and the moves that placed it repeat together.")
        .when(Editor::can_repeat),
];

pub(super) const OBJECTS: &[Action] = &[
    Action::new("edit.duplicate", "Edit", "Duplicate", duplicate)
        .keys(&["Ctrl+D"])
        .help("Copy the selection, one grid step to the right.")
        .when(has_objects)
        .in_context_menu(),
    Action::new("edit.array", "Edit", "Array…", |editor| editor.request(crate::Request::Show("Array")))
        .help("Make a row, a ring or a spiral of copies.")
        .when(has_objects),
    Action::new("edit.delete", "Edit", "Delete", delete)
        .keys(&["Delete", "Backspace"])
        .help("Remove the selection.")
        .when(has_objects)
        .in_context_menu(),
];

const fn nudging(id: &'static str, label: &'static str, keys: &'static [&'static str], run: fn(&mut Editor)) -> Action {
    Action::new(id, "Edit/Nudge", label, run)
        .keys(keys)
        .repeating()
        .help("Move the selection one grid step.")
        .when(has_objects)
}

pub(super) const NUDGES: &[Action] = &[
    nudging("edit.nudge_left", "Left", &["Left"], |editor| nudge(editor, DVec3::NEG_X)),
    nudging("edit.nudge_right", "Right", &["Right"], |editor| nudge(editor, DVec3::X)),
    nudging("edit.nudge_away", "Away", &["Up"], |editor| nudge(editor, DVec3::Z)),
    nudging("edit.nudge_nearer", "Nearer", &["Down"], |editor| nudge(editor, DVec3::NEG_Z)),
    nudging("edit.nudge_up", "Up", &["PageUp"], |editor| nudge(editor, DVec3::Y)),
    nudging("edit.nudge_down", "Down", &["PageDown"], |editor| nudge(editor, DVec3::NEG_Y)),
];

/// One grid step along the world axis that looks like `way`: right, up or away. In a flat view, away is up the screen.
fn step(editor: &Editor, way: DVec3) -> DVec3 {
    let view = editor.aim().view;
    let right = nearest_direction(view.right());
    let away = if view.is_flat() { view.up() } else { DVec3::Y.cross(right) };
    (right * way.x + right.cross(away) * way.y + away * way.z) * editor.grid.size + 0.0
}

fn nudge(editor: &mut Editor, way: DVec3) {
    let by = step(editor, way);
    if !crate::shaping::nudge_chosen(editor, by) {
        editor.transform_selection("Nudge", Motion::translation(by), false);
    }
}

fn duplicate(editor: &mut Editor) {
    editor.transform_selection("Duplicate", Motion::translation(step(editor, DVec3::X)), true);
}

fn delete(editor: &mut Editor) {
    if !crate::shaping::delete_chosen(editor) {
        delete_selection(editor);
    }
}

pub(crate) fn delete_selection(editor: &mut Editor) {
    let Objects { brushes, entities, decals, patches } = editor.selection().to_objects();
    let count = editor.selection().objects.len();
    if editor.apply("Delete", &Edit::Delete { brushes, entities, decals, patches }) && count > 1 {
        // Some of them may have been out of sight.
        editor.notify(format!("Deleted {}", crate::counted(count, "object")));
    }
}
