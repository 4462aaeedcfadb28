//! The Select menu.

use hammerite_core::{Bounds, FaceId};

use super::{Action, has_brushes, has_objects};
use crate::{Editor, Object, Selection};

pub(super) const SIMPLE: &[Action] = &[
    Action::new("select.all", "Select", "All", |editor| editor.select_objects(Object::all(&editor.map().clone())))
        .keys(&["Ctrl+A"])
        .help("Select everything that is neither hidden nor locked."),
    Action::new("select.none", "Select", "None", Editor::escape)
        .keys(&["Escape"])
        .help("Cancel the drag, then put down the tool, then select nothing."),
    Action::new("select.invert", "Select", "Invert", |editor| editor.select_objects(unselected(editor)))
        .keys(&["Ctrl+Shift+A"])
        .help("Select what is not selected."),
];

pub(super) const RELATED: &[Action] = &[
    Action::new("select.touching", "Select", "Touching", |editor| editor.select_objects(editor.near_selection(false)))
        .keys(&["Alt+T"])
        .help("Select what touches the selected brushes.")
        .when(has_brushes),
    Action::new("select.inside", "Select", "Inside", |editor| editor.select_objects(editor.near_selection(true)))
        .keys(&["Alt+Shift+T"])
        .help("Select what is wholly inside a selected brush.")
        .when(has_brushes),
    Action::new("select.room", "Select", "Same room", same_room)
        .help("Select the selection's room with everything in it. A double click does the same.")
        .when(|editor| !editor.selection().is_empty())
        .in_context_menu(),
    Action::new("select.texture", "Select", "Same texture", |editor| {
        editor.select(Selection::of_faces(editor.faces_of_same_texture()));
    })
    .help("Select every face that has the clicked face's texture.")
    .when(|editor| editor.selection().clicked_face.is_some() || !editor.selection().faces.is_empty())
    .in_context_menu(),
];

pub(super) const VISIBILITY: &[Action] = &[
    Action::new("select.hide", "Select", "Hide", hide)
        .keys(&["H"])
        .help("Hide the selection. It still takes part in the level.")
        .when(has_objects)
        .in_context_menu(),
    Action::new("select.isolate", "Select", "Isolate", |editor| editor.visibility.set_hidden(unselected(editor), true))
        .keys(&["Ctrl+I"])
        .help("Hide everything but the selection.")
        .when(has_objects)
        .in_context_menu(),
    Action::new("select.show_all", "Select", "Show all", |editor| {
        editor.visibility.set_hidden(editor.visibility.hidden().clone(), false);
    })
    .keys(&["Shift+H"])
    .help("Show whatever is hidden.")
    .when(|editor| !editor.visibility.hidden().is_empty())
    .in_context_menu(),
    Action::new("select.lock", "Select", "Lock", lock)
        .keys(&["Ctrl+L"])
        .help("Keep the selection from being selected or changed. It can still be drawn on.")
        .when(has_objects),
    Action::new("select.unlock_all", "Select", "Unlock all", |editor| {
        editor.visibility.set_locked(editor.visibility.locked().clone(), false);
    })
    .keys(&["Ctrl+Shift+L"])
    .help("Unlock whatever is locked.")
    .when(|editor| !editor.visibility.locked().is_empty()),
];

fn unselected(editor: &Editor) -> Vec<Object> {
    Object::all(editor.map()).filter(|object| !editor.selection().contains(*object)).collect()
}

fn same_room(editor: &mut Editor) {
    let (map, selection) = (editor.map(), editor.selection());
    let in_front = |face: FaceId| {
        let seen = map.brush(face.brush)?.kind.seen(&map.face(face)?.plane);
        Some(Bounds::around(editor.polygon(face)?).centre() + seen.normal())
    };
    let faces = selection.clicked_face.into_iter().chain(selection.all_faces(map)).filter_map(in_front);
    let mut points = faces.chain(editor.selection_bounds().map(|bounds| bounds.centre()));
    let found = points.find(|point| editor.is_in_room(*point));
    drop(points);
    match found {
        Some(point) => editor.select_objects(editor.room_contents(point)),
        None => editor.refuse("The selection is in no room."),
    }
}

fn hide(editor: &mut Editor) {
    editor.visibility.set_hidden(editor.selection().objects.clone(), true);
    editor.select(Selection::default());
}

fn lock(editor: &mut Editor) {
    editor.visibility.set_locked(editor.selection().objects.clone(), true);
    editor.select(Selection::default());
}
