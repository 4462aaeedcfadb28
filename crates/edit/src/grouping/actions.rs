//! The clipboard, groups and prefabs in the Edit menu.

use glam::DVec3;
use hammerite_core::{Edit, Group, Motion};

use crate::{Action, Editor, has_objects, nearest_direction};

pub(crate) const CLIPBOARD: &[Action] = &[
    Action::new("edit.cut", "Edit", "Cut", |editor| {
        editor.copy();
        crate::actions::delete_selection(editor);
    })
    .keys(&["Ctrl+X"])
    .help("Put the selection on the clipboard, and remove it.")
    .when(has_objects),
    Action::new("edit.copy", "Edit", "Copy", Editor::copy)
        .keys(&["Ctrl+C"])
        .help("Put the selection on the clipboard, as the text of a map.")
        .when(has_objects),
    Action::new("edit.paste", "Edit", "Paste", |editor| editor.read_clipboard(Editor::paste_under_mouse))
        .keys(&["Ctrl+V"])
        .help("Add what is on the clipboard, under the mouse. It may have been copied in TrenchBroom.")
        .in_context_menu(),
    Action::new("edit.paste_in_place", "Edit", "Paste in place", |editor| {
        editor.read_clipboard(Editor::paste_in_place)
    })
    .keys(&["Ctrl+Alt+V"])
    .help("Add what is on the clipboard, where it was copied from."),
];

pub(crate) const GROUPS: &[Action] = &[
    Action::new("group.make", "Edit/Groups", "Group", |editor| {
        editor.apply("Group", &Edit::Group { objects: editor.selection().to_objects(), name: "Group".into() });
    })
    .keys(&["Ctrl+G"])
    .help("Make the selection one thing to click.")
    .when(has_objects)
    .in_context_menu(),
    Action::new("group.dissolve", "Edit/Groups", "Ungroup", |editor| {
        editor.apply("Ungroup", &Edit::Ungroup { groups: editor.selected_groups() });
    })
    .keys(&["Ctrl+Shift+G"])
    .help("Take the selected groups apart.")
    .when(|editor| has_group(editor, |_| true)),
    Action::new("group.open", "Edit/Groups", "Open group", open)
        .keys(&["Enter"])
        .help("Pick the group's members one by one, and add to it. Escape closes it again.")
        .when(|editor| editor.selection().objects.get_min().is_some_and(|it| editor.closed_group_of(*it).is_some()))
        .in_context_menu(),
    Action::new("group.close", "Edit/Groups", "Close group", |editor| _ = editor.close_group())
        .help("Make the open group one thing again.")
        .when(|editor| editor.open_group().is_some())
        .in_context_menu(),
    Action::new("group.link", "Edit/Groups", "Linked duplicate", duplicate_linked)
        .keys(&["Ctrl+Shift+D"])
        .help("Copy the selection as a linked group. An edit within any copy is made in all.")
        .when(has_objects)
        .in_context_menu(),
    Action::new("group.unlink", "Edit/Groups", "Unlink", |editor| {
        editor.apply("Unlink", &Edit::Unlink { groups: editor.selected_groups() });
    })
    .help("Let the selected copies go their own way.")
    .when(|editor| has_group(editor, |group| group.link().is_some())),
    Action::new("prefab.place", "Edit/Prefabs", "Place a prefab…", Editor::choose_prefab)
        .help("Choose a map, and place it as a group with each click."),
    Action::new("prefab.save", "Edit/Prefabs", "Save as prefab…", Editor::save_prefab)
        .help("Save the selection as a map of its own.")
        .when(has_objects),
];

/// Asked in every frame, so it looks at only some of a large selection.
fn has_group(editor: &Editor, wanted: fn(&Group) -> bool) -> bool {
    let groups = editor.selection().objects.iter().take(256).filter_map(|object| editor.closed_group_of(*object));
    groups.filter_map(|id| editor.map().groups.get(id)).any(|group| wanted(group))
}

fn open(editor: &mut Editor) {
    editor.set_open_group(editor.selection().objects.get_min().and_then(|object| editor.closed_group_of(*object)));
    editor.select(Default::default());
    editor.notify("The group is open: pick its members, or add to it. Escape closes it.");
}

/// The copy stands beside the original, so that it can be seen and taken hold of.
fn duplicate_linked(editor: &mut Editor) {
    let (objects, right) = (editor.selection().to_objects(), nearest_direction(editor.aim().view.right()));
    let width = editor.selection_bounds().map_or(DVec3::ZERO, |bounds| bounds.size()).dot(right.abs());
    let step = Motion::translation(right * ((width / editor.grid.size).floor() + 1.0) * editor.grid.size);
    let edits = vec![Edit::Link { objects: objects.clone() }, Edit::Duplicate { objects, step, count: 1, lock: true }];
    editor.add("Linked duplicate", &Edit::All(edits));
}
