//! History, saving, opening, and work in the background.

use hammerite_core::BrushKind::Air;
use hammerite_core::{BrushId, Edit, Motion, World, compile};
use hammerite_edit::{Editor, Request, ViewKind};
use hammerite_formats::read_map;

use crate::driver::{TestEditor, at, cuboid};

fn translation(brush: u32, x: i32) -> Edit {
    Edit::Translate { brushes: vec![BrushId(brush)], entities: Vec::new(), by: at([x, 0, 0]), lock: true }
}

fn many_rooms() -> TestEditor {
    let rooms = (0..3000).map(|index| [index % 60 * 128, 0, index / 60 * 128]);
    TestEditor::with(rooms.map(|[x, y, z]| cuboid(Air, [x, y, z], [x + 128, 64, z + 128])))
}

#[test]
fn undo_brings_back_what_was_selected() {
    let mut editor = TestEditor::with_room();
    assert_eq!(editor.keys("Ctrl+A Ctrl+D Delete").selected(), [0; 0]);
    assert_eq!(editor.keys("Ctrl+Z").selected(), [2]);
    assert_eq!(editor.keys("Ctrl+Z").selected(), [1]);
    assert_eq!(editor.keys("Escape Ctrl+Y").selected(), [2]);
}

#[test]
fn one_drag_of_a_slider_is_one_step() {
    let mut editor = TestEditor::with_room();
    for _ in 0..2 {
        for _ in 0..5 {
            editor.adjust("Move", &translation(1, 1));
        }
        editor.document.finish_adjusting();
    }
    assert_eq!((editor.steps(), editor.keys("Ctrl+Z").bounds_of(1).min.x), (2, 5.0));
}

#[test]
fn a_refused_edit_says_why_and_changes_nothing() {
    let mut editor = TestEditor::with_room();
    assert!(!editor.apply("Move", &Edit::All(vec![translation(1, 64), translation(7, 64)])));
    assert_eq!((editor.last_error(), editor.steps(), editor.bounds_of(1).min.x), ("There is no brush 7.", 0, 0.0));
}

#[test]
fn a_saved_map_opens_again_and_is_modified_only_away_from_its_saved_step() {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+A PageUp Ctrl+S").choose("hall.ron");
    let saved = editor.map().clone();
    assert_eq!(["Escape", "Ctrl+Z", "Ctrl+Y"].map(|key| editor.keys(key).document.is_modified()), [false, true, false]);
    assert!(editor.keys("Ctrl+N").map().brush_table().is_empty());
    editor.keys("Ctrl+O").choose("hall.ron");
    assert_eq!((editor.map(), &editor.preferences.recent), (&saved, &vec![editor.path("hall.ron")]));
}

#[test]
fn quitting_with_unsaved_changes_asks_first() {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+A PageUp Ctrl+Q").answer("Save");
    assert!(!editor.prompts.requests.contains(&Request::Quit), "it has no name yet");
    editor.choose("hall.ron");
    assert!(editor.prompts.requests.contains(&Request::Quit));
    assert_eq!(read_map(&editor.path("hall.ron")).unwrap().map, *editor.map());
}

#[test]
fn a_map_that_cannot_be_read_leaves_the_open_one() {
    let mut editor = TestEditor::with_room();
    std::fs::write(editor.path("bad.ron"), "(format: 1,\nbrushes: [oops])").unwrap();
    editor.keys("Ctrl+O").choose("bad.ron");
    assert!(editor.prompts.question.as_ref().unwrap().text.contains("bad.ron:2"));
    assert_eq!(editor.rooms_and_doorways(), (1, 0));
}

#[test]
fn with_no_file_the_editor_opens_the_showcase_from_inside() {
    let folders = TestEditor::with([]);
    let editor = Editor::start(folders.folders.clone(), None, Vec::new()).unwrap();
    assert!(editor.file.path().is_none() && editor.is_in_room(editor.view(ViewKind::Perspective).position));
}

#[test]
fn edits_made_during_a_background_compile_all_arrive() {
    let mut editor = many_rooms();
    editor.set_waker(|| {});
    editor.keys("Ctrl+A PageUp PageUp Ctrl+Z").select_brushes(&[1]).keys("PageDown");
    editor.document.finish_compiling();
    assert_eq!(editor.bounds_of(2).min.y, 64.0);
    assert_eq!(editor.world().digest(), compile(editor.map(), &World::default()).digest());
}

#[test]
fn a_job_that_panics_or_is_cancelled_changes_nothing() {
    let mut editor = TestEditor::with_room();
    let edit = |editor: &mut Editor, ()| assert!(editor.apply("Move", &translation(1, 64)));
    editor.spawn("Baking", |_| panic!("on purpose"), edit);
    editor.spawn("Exporting", |_| (), edit).cancel();
    editor.finish_jobs();
    assert_eq!((editor.steps(), editor.last_error()), (0, "Baking failed. Your edits are unharmed."));
}

#[test]
fn a_bookmark_brings_the_camera_back() {
    let mut editor = TestEditor::with_room();
    let before = *editor.keys("Ctrl+Shift+2").view(ViewKind::Perspective);
    let after = *editor.look_from([0, 0, 0], [1, 0, 0]).keys("Ctrl+2").view(ViewKind::Perspective);
    assert!(after.position == before.position && after.forward().abs_diff_eq(before.forward(), 1e-3));
}

#[test]
fn cancelling_a_large_drag_shows_the_level_again_at_once() {
    let mut editor = many_rooms();
    let before = editor.world().digest();
    editor.set_waker(|| {});
    editor.keys("Ctrl+A").preview_motion(Motion::translation(at([0, 64, 0])), false);
    editor.revert();
    assert!(editor.document.compile_time().is_some(), "the dropped preview is still being compiled");
    assert_eq!(editor.document.shown_world().digest(), before);
}

#[test]
fn each_compiler_stage_has_a_view() {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Air, [256, 0, 64], [384, 64, 128])]);
    editor.display.doorways = false;
    let mut drawn = |stage: &str| {
        editor.run(stage);
        editor.tick();
        let overlay = editor.overlay(editor.view(ViewKind::Perspective));
        (overlay.polygons.len(), overlay.in_sight.len() / 3)
    };
    let [program, cells, portals, faces] =
        ["program", "cells", "portals", "faces"].map(|it| drawn(&format!("stage.{it}")).0);
    assert_eq!([program, cells, portals, faces], [12, 12, 1, 11]);
    assert!(drawn("stage.solids").0 >= 6 * 6, "bedrock lies on every side");
    assert_eq!(drawn("stage.walls"), (0, 2 * 16 - 4), "a closed mesh with 16 corners");
    assert_eq!(drawn("stage.walls"), (0, 0));
}
