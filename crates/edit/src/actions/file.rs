//! The File menu.

use hammerite_core::Map;

use super::Action;
use crate::{Editor, FilePurpose, Request};

pub(super) const OPENING: &[Action] = &[
    Action::new("file.new", "File", "New", |editor| {
        editor.after_asking(|editor| editor.begin_untitled(Map::default()))
    })
    .keys(&["Ctrl+N"])
    .help("Begin an empty map."),
    Action::new("file.open", "File", "Open…", open)
        .keys(&["Ctrl+O"])
        .help("Open a map, or import a Quake .map or a Source .vmf."),
    Action::new("file.showcase", "File/Open recent", "Showcase level", |editor| {
        editor.after_asking(Editor::open_showcase)
    })
    .help("Open a copy of the sample level."),
    Action::new("file.add_textures", "File", "Add texture folder…", add_textures)
        .help("Look for textures in another folder or WAD, from now on."),
];

pub(super) const SAVING: &[Action] = &[
    Action::new("file.save", "File", "Save", |editor| editor.save_then(|_| {})).keys(&["Ctrl+S"]).help("Save the map."),
    Action::new("file.save_as", "File", "Save as…", |editor| editor.save_as_then(|_| {}))
        .keys(&["Ctrl+Shift+S"])
        .help("Save the map under another name."),
];

pub(super) const LEAVING: &[Action] = &[Action::new("file.quit", "File", "Quit", |editor| editor.after_asking(quit))
    .keys(&["Ctrl+Q"])
    .help("Close the editor. It asks first if there are unsaved changes.")];

fn open(editor: &mut Editor) {
    let start = editor.file.suggested_path();
    editor.choose_file("Open a map", FilePurpose::Open, &["ron", "map", "vmf"], start, Editor::open_after_asking);
}

fn add_textures(editor: &mut Editor) {
    let start = editor.file.suggested_path();
    editor.choose_file("Add a texture folder or WAD", FilePurpose::Folder, &["wad"], start, |editor, path| {
        if !editor.preferences.texture_paths.contains(&path) {
            editor.preferences.texture_paths.push(path);
            editor.save_preferences();
        }
        editor.reload_textures();
    });
}

fn quit(editor: &mut Editor) {
    editor.file.close();
    editor.request(Request::Quit);
}
