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
    Action::new("file.save", "File", "Save", |editor| editor.save_then(|_| {}))
        .keys(&["Ctrl+S"])
        .help("Save the map.")
        .during_gestures(),
    Action::new("file.save_as", "File", "Save as…", |editor| editor.save_as_then(|_| {}))
        .keys(&["Ctrl+Shift+S"])
        .help("Save the map under another name."),
    Action::new("file.backups", "File", "Restore a backup…", |editor| editor.request(Request::Show("Backups")))
        .when(|editor| editor.file.path().is_some())
        .help("Go back to one of the last ten versions that saving replaced."),
];

pub(super) const IMPORTING: &[Action] = &[
    Action::new("file.import", "File", "Import…", import).help(
        "Open a level from Quake, Half-Life, Quake 2 or 3, Doom 3 (.map) or Source (.vmf). The file is never changed.",
    ),
    Action::new("file.import_summary", "File", "Import summary…", |editor| {
        editor.request(Request::Show("Import summary"))
    })
    .when(|editor| editor.import_summary().is_some())
    .help("List what the import skipped or changed."),
    Action::new("file.leak", "File", "Show the leak", Editor::look_along_leak)
        .when(|editor| editor.leak().is_some())
        .help("Look along the line that leads from an entity out of an imported level."),
];

pub(super) const LEAVING: &[Action] = &[Action::new("file.quit", "File", "Quit", |editor| editor.after_asking(quit))
    .keys(&["Ctrl+Q"])
    .help("Close the editor. It asks first if there are unsaved changes.")];

fn open(editor: &mut Editor) {
    let start = editor.file.suggested_path();
    editor.choose_file("Open a map", FilePurpose::Open, &["ron", "map", "vmf"], start, Editor::open_after_asking);
}

fn import(editor: &mut Editor) {
    let (start, extensions) = (editor.file.suggested_path(), &hammerite_formats::import::EXTENSIONS);
    editor.choose_file("Import a level", FilePurpose::Open, extensions, start, Editor::open_after_asking);
}

fn add_textures(editor: &mut Editor) {
    let start = editor.file.suggested_path();
    editor.choose_file("Add a texture folder or WAD", FilePurpose::Folder, &["wad"], start, Editor::add_texture_path);
}

fn quit(editor: &mut Editor) {
    editor.file.close();
    editor.request(Request::Quit);
}
