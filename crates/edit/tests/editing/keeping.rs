//! Work that comes back, files that change, imports and exports, as the designer meets them.

use std::fs;

use glam::DVec3;
use hammerite_core::{BrushId, BrushKind, Edit, Entity, Map};
use hammerite_edit::Editor;
use hammerite_formats::{Folders, read_map, save_map};

use crate::driver::{TestEditor, cuboid};

fn press(editor: &mut Editor, label: &str) {
    let has = |answers: &[(String, _)]| answers.iter().position(|(other, _)| other == label);
    let banner = editor
        .prompts
        .banners
        .iter()
        .position(|banner| has(&banner.answers).is_some())
        .expect("no banner has that button");
    let banner = editor.prompts.banners.remove(banner);
    let index = has(&banner.answers).unwrap();
    banner.choose(index, editor);
}

fn settle(editor: &mut Editor) {
    editor.tick();
    editor.finish_jobs();
}

fn saved_room() -> TestEditor {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+S").choose("room.ron");
    editor
}

fn with_a_closet(map: &Map) -> Map {
    let mut map = map.clone();
    map.push_brush(cuboid(BrushKind::Air, [1024, 0, 0], [1088, 64, 64]));
    map
}

fn floor(editor: &Editor) -> f64 {
    editor.map().brush(BrushId(1)).unwrap().shape().unwrap().bounds().min.y
}

/// Raises the room, and dies without saving.
fn crash_after_an_edit(desk: &TestEditor) -> impl Fn() -> Editor + use<> {
    let (folders, path) = (Folders::under(desk.folder.path()), desk.path("room.ron"));
    let start = move || Editor::start(folders.clone(), Some(&path), Vec::new()).unwrap();
    let mut editor = start();
    editor.run("select.all");
    editor.key(&"PageUp".parse().unwrap());
    start
}

#[test]
fn recovered_edits_can_be_discarded_and_that_can_be_undone() {
    let desk = saved_room();
    let mut editor = crash_after_an_edit(&desk)();
    assert_eq!((floor(&editor), editor.document.is_modified()), (64.0, true));
    press(&mut editor, "Discard them");
    assert_eq!((floor(&editor), editor.document.is_modified()), (0.0, false));
    editor.run("edit.undo");
    assert_eq!((floor(&editor), editor.document.is_modified()), (64.0, true));
}

#[test]
fn after_a_crash_and_a_checkout_both_versions_are_on_offer() {
    let desk = saved_room();
    let start = crash_after_an_edit(&desk);
    save_map(&desk.path("room.ron"), &with_a_closet(desk.map())).unwrap();
    let mut editor = start();
    editor.look_at_disk();
    assert_eq!((floor(&editor), editor.prompts.banners.len()), (64.0, 1));
    editor.run("file.save");
    assert!(editor.prompts.question.take().is_some_and(|question| question.title.contains("Overwrite")));
    press(&mut editor, "Use the file's version");
    assert_eq!((editor.map(), editor.file.changed_on_disk()), (&with_a_closet(desk.map()), false));
}

#[test]
fn a_change_on_disk_is_noticed_and_merges_with_unsaved_edits() {
    let mut editor = saved_room();
    save_map(&editor.path("room.ron"), &with_a_closet(editor.map())).unwrap();
    editor.look_at_disk();
    editor.keys("Ctrl+A PageUp");
    press(&mut editor, "Merge with my edits");
    editor.keys("Ctrl+S");
    assert_eq!((floor(&editor), editor.rooms_and_doorways()), (64.0, (2, 0)));
    assert_eq!(read_map(&editor.path("room.ron")).unwrap().map, *editor.map());
}

#[test]
fn a_map_that_git_could_not_merge_is_merged_as_it_opens() {
    let mut editor = saved_room();
    let (path, base) = (editor.path("room.ron"), editor.map().clone());
    let git = |line: &str| {
        let settings = "-c user.name=Designer -c user.email=designer@example.com -c commit.gpgsign=false";
        let mut command = std::process::Command::new("git");
        command.args(settings.split(' ').chain(line.split(' '))).current_dir(path.parent().unwrap());
        command.output().expect("this test needs git").status.success()
    };
    assert!(["init -b ours", "add room.ron", "commit -m base", "checkout -b theirs"].into_iter().all(git));
    save_map(&path, &with_a_closet(&base)).unwrap();
    assert!(["commit -am closet", "checkout ours"].into_iter().all(git));
    let mut ours = base;
    ours.push_brush(cuboid(BrushKind::Air, [0, 512, 0], [64, 576, 64]));
    save_map(&path, &ours).unwrap();
    assert!(git("commit -am attic") && !git("merge theirs"));

    editor.open_after_asking(path.clone());
    settle(&mut editor);
    settle(editor.answer("Merge and open"));
    assert_eq!((editor.rooms_and_doorways(), &read_map(&path).unwrap().map), ((3, 0), editor.map()));
}

#[test]
fn a_backup_brings_back_what_a_save_replaced() {
    let mut editor = saved_room();
    editor.keys("Ctrl+A PageUp Ctrl+S");
    let backup = editor.file.backups().remove(0);
    editor.restore_backup(&backup);
    assert_eq!((floor(&editor), editor.document.is_modified()), (0.0, true));
}

fn lit_room() -> TestEditor {
    let mut map = TestEditor::with_room().map().clone();
    let id = map.new_id();
    map.entities.set(Entity { id, ..Entity::at("light", DVec3::splat(64.0)) });
    TestEditor::on(map)
}

#[test]
fn an_export_offers_to_bake_and_a_key_repeats_it() {
    let mut editor = lit_room();
    let has_light = |editor: &TestEditor| {
        String::from_utf8_lossy(&fs::read(editor.path("room.glb")).unwrap()).contains("MOZ_lightmap")
    };
    editor.keys("Ctrl+S").choose("room.ron").keys("Ctrl+E").choose("room.glb").answer("Bake and export");
    assert!(has_light(&editor));
    editor.keys("Ctrl+E").finish_jobs();
    assert!(editor.prompts.question.is_none(), "the bake is still current");
    editor.select_brushes(&[1]).keys("PageDown Ctrl+E").finish_jobs();
    editor.answer("Export without light");
    assert!(!has_light(&editor));
}

#[test]
fn a_dropped_level_is_imported_and_a_hole_in_it_shows_until_it_is_closed() {
    let mut editor = lit_room();
    editor.run("file.export_map");
    editor.choose("room.map");
    let path = editor.path("room.map");
    editor.drop_file(path);
    editor.finish_jobs();
    settle(&mut editor);
    assert_eq!((editor.import_summary().unwrap().brushes, editor.leak(), editor.file.path()), (6, None, None));

    let wall = editor.last_brush().id;
    let delete: Edit = ron::from_str(&format!("Delete(brushes: [{wall}])")).unwrap();
    editor.apply("Delete", &delete);
    settle(&mut editor);
    let start = editor.leak().unwrap().path[0];
    press(&mut editor, "Show the line");
    let view = *editor.view(editor.view_kind);
    assert!(editor.overlay(&view).lines.iter().any(|([from, _], ..)| *from == start) && view.project(start).is_some());
    editor.keys("Ctrl+Z");
    settle(&mut editor);
    assert!(editor.leak().is_none());
}
