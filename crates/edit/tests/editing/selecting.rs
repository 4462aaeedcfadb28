//! Selecting, hiding, locking and the section plane.

use hammerite_core::BrushKind::{Air, Solid};
use hammerite_core::{BrushId, Edit, FaceId, Look};
use hammerite_edit::{Modifiers, ViewKind, has_no_effect};

use crate::driver::{TestEditor, at, cuboid};

/// A hall (1) with a pillar (2), a room (3) that abuts it, and a solid (4) lost in the rock under the hall.
fn level() -> TestEditor {
    TestEditor::with([
        cuboid(Air, [0, 0, 0], [256, 128, 256]),
        cuboid(Solid, [64, 0, 64], [128, 64, 128]),
        cuboid(Air, [256, 0, 0], [512, 128, 128]),
        cuboid(Solid, [0, -128, -256], [512, -64, 256]),
    ])
}

#[test]
fn a_click_passes_through_the_ceiling_and_ctrl_adds_and_takes_away() {
    let mut editor = level();
    assert_eq!(editor.click([96, 64, 96]).selected(), [2]);
    assert_eq!(editor.holding(Modifiers::CTRL).click([200, 0, 200]).selected(), [1, 2]);
    assert_eq!(editor.click([96, 64, 96]).selected(), [1]);
    assert_eq!(editor.holding(Modifiers::NONE).click([-300, 0, 0]).selected(), [0; 0]);
}

#[test]
fn a_double_click_selects_the_room_with_everything_in_it() {
    let mut editor = level();
    editor.point_at([192, 0, 64]).keys("L");
    assert_eq!(editor.double_click([200, 0, 200]).selected(), [1, 2, 5]);
    editor.click([96, 64, 96]).run("select.room");
    assert_eq!(editor.selected(), [1, 2, 5]);
}

#[test]
fn drilling_reaches_a_brush_that_has_no_wall() {
    let mut editor = level();
    let pointer = editor.pointer_at(at([96, 64, 96]));
    let drilled = [(); 4].map(|()| {
        editor.scroll(pointer, 1);
        editor.selected()[0]
    });
    assert_eq!(drilled, [2, 1, 4, 4]);
}

#[test]
fn a_box_selects_what_is_wholly_inside_it() {
    let mut editor = level();
    editor.view_kind = ViewKind::Top;
    assert_eq!(editor.keys("B").drag([-20, 0, -20], [300, 0, 300]).selected(), [1, 2]);
}

#[test]
fn touching_inside_and_invert() {
    let mut editor = level();
    for (keys, wanted) in [("Alt+T", &[2, 3][..]), ("Alt+Shift+T", &[2]), ("Ctrl+Shift+A", &[2, 3, 4])] {
        assert_eq!(editor.select_brushes(&[1]).keys(keys).selected(), wanted);
    }
}

#[test]
fn same_texture_finds_faces_in_any_letter_case() {
    let mut editor = level();
    let faces = [(1, 3), (3, 0)].map(|(brush, index)| FaceId { brush: BrushId(brush), index });
    for (face, name) in faces.into_iter().zip(["cobble", "Cobble"]) {
        editor.apply("Paint", &Edit::SetLook { faces: vec![face], look: Look::textured(name) });
    }
    editor.holding(Modifiers::SHIFT).click([200, 0, 200]).run("select.texture");
    assert!(editor.selection().faces.iter().eq(&faces));
}

#[test]
fn clicks_pass_through_what_is_hidden_and_stop_at_what_is_locked() {
    let mut editor = level();
    assert_eq!(editor.select_brushes(&[2]).keys("H").click([96, 64, 96]).selected(), [1]);
    assert_eq!(editor.keys("Shift+H").click([96, 64, 96]).selected(), [2]);
    assert_eq!(editor.keys("Ctrl+L").click([96, 64, 96]).selected(), [0; 0]);
    assert_eq!(editor.keys("Ctrl+A").selected(), [1, 3, 4]);
    assert_eq!(editor.select_brushes(&[3]).keys("Ctrl+Shift+L Ctrl+I Ctrl+A").selected(), [3]);
    assert_eq!(editor.steps(), 0);
}

#[test]
fn the_section_plane_cuts_away_the_upper_floor() {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Air, [0, 144, 0], [256, 272, 256])]);
    editor.look_from([128, 900, 140], [128, 0, 128]);
    assert_eq!(editor.click([100, 0, 100]).selected(), [2]);
    assert_eq!(editor.keys("Shift+C [ [").click([100, 0, 100]).selected(), [1]);
}

#[test]
fn only_a_brush_that_changes_nothing_has_no_effect() {
    let mut editor = level();
    let filled = [cuboid(Air, [0, 512, 0], [64, 576, 64]), cuboid(Solid, [-64, 448, -64], [128, 640, 128])];
    editor.apply("Add", &Edit::All(filled.map(|brush| Edit::AddBrush { brush, place: Default::default() }).into()));
    let without_effect: Vec<_> = (1..=6).filter(|id| has_no_effect(editor.world(), BrushId(*id))).collect();
    assert_eq!(without_effect, [4, 5], "the solid that fills a room has no wall, but has an effect");
}

#[test]
fn a_flat_view_picks_by_edges_and_drags_a_solid_that_is_covered() {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [512, 128, 512]), cuboid(Solid, [64, 0, 64], [256, 64, 256])]);
    let upstairs = Edit::AddBrush { brush: cuboid(Air, [0, 144, 0], [512, 272, 512]), place: Default::default() };
    editor.apply("Add", &upstairs);
    editor.view_kind = ViewKind::Top;
    assert_eq!(editor.click([110, 0, 110]).selected(), [3]);
    assert_eq!(editor.click([66, 0, 110]).selected(), [2]);
    assert_eq!(editor.drag([110, 0, 110], [174, 0, 110]).bounds_of(2).min, at([128, 0, 64]));
}
