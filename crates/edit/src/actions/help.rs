//! The Help menu, the preferences, and the manual's key page.

use super::{Action, MENUS};
use crate::Request;

pub(super) const SETTINGS: &[Action] =
    &[Action::new("edit.preferences", "Edit", "Preferences…", |editor| editor.request(Request::Show("Preferences")))
        .keys(&["Ctrl+,"])
        .help("Set the camera's speed, the interface's scale and the texture folders.")];

pub(super) const HELP: &[Action] = &[
    Action::new("help.guide", "Help", "Your first level", crate::Editor::begin_guide)
        .help("Build two lit rooms in five steps, on an empty map."),
    Action::new("help.palette", "Help", "Command palette…", |editor| {
        editor.request(Request::Show("Command palette"))
    })
    .keys(&["Ctrl+P"])
    .help("Run any action by typing part of its name."),
    Action::new("help.mouse", "Help", "Mouse and camera…", |editor| {
        editor.request(Request::Show("Mouse and camera"))
    })
    .keys(&["F1"])
    .help("List what the mouse does."),
    Action::new("help.keys", "Help", "Keys…", |editor| editor.request(Request::Show("Keys")))
        .help("List every action's keys, and change them."),
];

/// What the mouse and the flying keys do. They cannot be rebound.
pub const GESTURES: &[(&str, &str)] = &[
    ("Right-drag", "Look round. In a flat view, pan."),
    ("W A S D, Q, X", "Fly: forward, left, back, right, up, down. Shift is three times as fast."),
    ("Alt+right-drag", "Orbit the point under the mouse."),
    ("Middle-drag", "Pan."),
    ("Wheel", "Move toward the point under the mouse. While looking round, change the flying speed."),
    ("Right click", "Open a menu."),
    ("Click", "Select the brush that a wall wears, an entity, or a doorway by its outline."),
    ("Ctrl+click", "Add to the selection, or take away."),
    ("Shift+click", "Select a face."),
    ("Double click", "Select a room with everything in it. With Shift, every face of a brush."),
    ("Ctrl+wheel", "Drill through the brushes under the mouse."),
    ("Alt+click", "Give a face the selected face's look. With Shift, wrap it round the corner."),
    ("Drag on the grid", "Draw a box. Alt changes its height."),
    ("Drag on a wall", "Draw a rectangle, then push it in or pull it out, and click."),
    ("Drag the selection", "Move it. Air moves by its outline or its centre handle. With Ctrl, move a copy."),
    ("Drag a handle, Shift+drag", "Move a face."),
    ("Ctrl+drag a handle, Ctrl+Shift+drag", "Extrude a face. Inward, split its brush."),
    ("Alt, Shift, digits in a drag", "Go up and down; keep to one axis; give a length, which Enter accepts."),
];

/// The manual's page of keys, in Markdown.
pub fn keys_page() -> String {
    let mut page = String::from(
        "# Keys\n\nCtrl is Cmd on macOS. Help > Keys rebinds any action, and Ctrl+P runs one by name.\n\n\
         This page is made from the table of actions. `UPDATE_DOCS=1 cargo test -p hammerite-edit keys_page` rewrites it.\n\n\
         ## Mouse and camera\n\n| Gesture | Does |\n|---|---|\n",
    );
    page.extend(GESTURES.iter().map(|(gesture, effect)| format!("| {gesture} | {effect} |\n")));
    for menu in MENUS {
        let row = |action: &Action| {
            let name = action.path().replace('›', ">");
            let name = name.strip_prefix(menu)?.strip_prefix(" > ")?;
            let keys: Vec<_> = action.keys.iter().map(|keys| format!("`{keys}`")).collect();
            Some(format!("| {name} | {} | {} |\n", keys.join(", "), action.help))
        };
        let rows: String = Action::all().filter_map(row).collect();
        if !rows.is_empty() {
            page += &format!("\n## {menu}\n\n| Action | Keys | Does |\n|---|---|---|\n{rows}");
        }
    }
    page
}
