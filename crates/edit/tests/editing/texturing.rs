use std::time::{Duration, Instant};

use glam::{DVec2, DVec3, IVec2, dvec2};
use hammerite_core::{Alignment, BrushId, BrushKind, Edit, FaceId, UvNumber, UvNumbers};
use hammerite_edit::{Grip, Modifiers, Selection, Usage, UvSheet, texture_of};
use hammerite_formats::textures::save_picture;
use hammerite_material::{Params, Picture};

use crate::driver::*;

const EAST: FaceId = face(1, 0);
const FLOOR: FaceId = face(1, 3);
const NORTH: FaceId = face(1, 5);
const ON_NORTH: Point = [100, 60, 0];
const ON_EAST: Point = [256, 60, 100];
const ALT: Modifiers = Modifiers { alt: true, ..Modifiers::NONE };

const fn face(brush: u32, index: u32) -> FaceId {
    FaceId { brush: BrushId(brush), index }
}

impl TestEditor {
    fn texel(&self, face: FaceId, point: Point) -> DVec2 {
        self.map().face(face).unwrap().look.uv.texel(&self.map().face_shape(face).unwrap().seen, at(point))
    }

    fn select_faces(&mut self, faces: &[FaceId]) -> &mut Self {
        self.select(Selection::of_faces(faces.iter().copied()));
        self
    }

    fn sheet(&self, face: FaceId) -> UvSheet {
        UvSheet::new(self.map(), face, self.texture_size(face), &[]).unwrap()
    }

    /// Drags in the UV editor, where a point covers two texels.
    fn drag_grip(&mut self, face: FaceId, grip: Grip, by: DVec2) {
        let sheet = self.sheet(face);
        let from = sheet.handles(2.0).into_iter().find(|(it, _)| *it == grip).map_or(sheet.pivot + 40.0, |(_, at)| at);
        assert_eq!(sheet.grip_at(from, 2.0).0, grip);
        self.select_faces(&[face]).lay_textures("Drag", sheet.dragged(grip, [from, from + by], 2.0, true, false));
    }

    /// Waits for the system to tell of a change on disk.
    fn tick_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "the change was not noticed");
            std::thread::sleep(Duration::from_millis(10));
            self.tick();
        }
    }
}

#[test]
fn a_texture_goes_on_the_selected_brush_or_faces_in_one_step() {
    let mut editor = TestEditor::with_room();
    editor.click(ON_NORTH).use_texture("planks");
    editor.holding(Modifiers { shift: true, ..Modifiers::NONE }).click([128, 0, 100]).use_texture("cobble");
    assert_eq!([EAST, NORTH, FLOOR].map(|face| texture_of(editor.map(), face)), ["planks", "planks", "cobble"]);
    assert_eq!((editor.steps(), editor.recent_textures()), (2, &["cobble".to_owned(), "planks".into()][..]));
}

#[test]
fn a_click_on_a_wall_aligns_that_wall_alone() {
    let mut editor = TestEditor::with_room();
    editor.click(ON_NORTH).keys("Shift+F");
    assert_eq!(
        [[0, 128, 0], [256, 0, 0]].map(|corner| editor.texel(NORTH, corner)),
        [DVec2::ZERO, DVec2::splat(256.0)]
    );
    assert_eq!(editor.map().face(EAST).unwrap().look.uv, Default::default());
}

#[test]
fn alt_click_copies_a_look_and_with_shift_wraps_it_round_the_corner() {
    let mut editor = TestEditor::with_room();
    editor.select_faces(&[NORTH]).use_texture("planks");
    editor.lay_textures("Turn", Alignment::Turn(20.0));
    editor.adjust_looks("Scale", |look| look.lightmap_scale = 8.0);
    editor.holding(ALT).click(ON_EAST);
    assert_eq!(editor.map().face(EAST).unwrap().look, editor.map().face(NORTH).unwrap().look);
    editor.holding(Modifiers { shift: true, ..ALT }).click(ON_EAST);
    for corner in [[256, 0, 0], [256, 128, 0]] {
        assert!(editor.texel(EAST, corner).distance(editor.texel(NORTH, corner)) < 0.01);
    }
}

#[test]
fn flooding_stops_where_the_surface_does() {
    let air = |low, high| cuboid(BrushKind::Air, low, high);
    let mut editor = TestEditor::with([
        air([0, 0, 0], [256, 128, 256]),
        air([256, 0, 64], [2000, 96, 128]),
        air([2000, 0, 0], [2100, 96, 128]),
        air([-64, 8, 0], [0, 96, 64]),
        air([0, 0, 300], [256, 128, 400]),
    ]);
    editor.select_faces(&[FLOOR]).use_texture("cobble");
    editor.run("face.flood");
    assert_eq!(editor.faces_wearing("COBBLE"), [FLOOR, face(2, 3), face(3, 3)]);
    editor.replace_texture("brick", "plaster");
    assert_eq!([editor.faces_wearing("brick").len(), editor.faces_wearing("plaster").len()], [0, 27]);
}

#[test]
fn wrapping_round_a_pillar_leaves_its_top_and_meets_itself() {
    let mut editor = TestEditor::with([cuboid(BrushKind::Solid, [0, 0, 0], [40, 64, 30])]);
    editor.select_faces(&[EAST]).use_texture("planks");
    editor.run("face.wrap_brush");
    assert_eq!(editor.faces_wearing("planks"), [0, 1, 4, 5].map(|index| face(1, index)));
    let widths = [0, 1, 4, 5].map(|index| editor.sheet(face(1, index)).range()).map(|[low, high]| high.x - low.x);
    assert!((widths.iter().sum::<f64>() - 512.0).abs() < 0.01);
}

#[test]
fn each_face_gets_the_hotspot_of_its_shape() {
    let mut editor = TestEditor::with([cuboid(BrushKind::Detail, [0, 0, 0], [64, 8, 16])]);
    editor.select_brushes(&[1]).keys("Alt+H");
    assert!(editor.last_error().contains("no hotspots"));
    editor.use_texture("trim_sheet");
    editor.keys("Alt+H");
    for (index, short, long) in [(0, 32.0, 64.0), (2, 64.0, 256.0), (4, 32.0, 256.0)] {
        let [low, high] = editor.sheet(face(1, index)).range();
        assert!(editor.textures.get("trim_sheet").hotspots.iter().any(|spot| [spot.min, spot.max] == [low, high]));
        assert_eq!([(high - low).min_element(), (high - low).max_element()], [short, long]);
    }
}

#[test]
fn dragging_in_the_uv_editor_snaps_to_texels_edges_and_corners() {
    let mut editor = TestEditor::with([cuboid(BrushKind::Air, [10, 0, 0], [60, 30, 50])]);
    assert_eq!(editor.sheet(NORTH).range(), [dvec2(40.0, -120.0), dvec2(240.0, 0.0)]);
    editor.drag_grip(NORTH, Grip::Move, dvec2(-33.0, 50.4));
    assert_eq!(editor.sheet(NORTH).range()[0], dvec2(0.0, -70.0));
    editor.drag_grip(NORTH, Grip::Pin, dvec2(-95.0, -55.0));
    assert_eq!(editor.map().face(NORTH).unwrap().anchor, Some(dvec2(0.0, -70.0)));
    editor.drag_grip(NORTH, Grip::Scale(IVec2::X), dvec2(50.0, 9.0));
    let [low, high] = editor.sheet(NORTH).range();
    assert!(low.abs_diff_eq(dvec2(0.0, -70.0), 1e-6) && high.abs_diff_eq(dvec2(256.0, 50.0), 1e-6));
    editor.drag_grip(NORTH, Grip::Shear(0), dvec2(82.0, 0.0));
    assert!((editor.sheet(NORTH).range()[1].x - 316.0).abs() < 1e-6);
}

#[test]
fn the_shape_turns_with_the_mouse_whether_or_not_it_is_mirrored() {
    for mirrored in [false, true] {
        let mut editor = TestEditor::with_room();
        if mirrored {
            editor.select_faces(&[NORTH]).run("uv.flip_across");
        }
        let before = editor.sheet(NORTH);
        let arm = before.handles(2.0)[1].1 - before.pivot;
        editor.drag_grip(NORTH, Grip::Turn, DVec2::from_angle(31f64.to_radians()).rotate(arm) - arm);
        let turned = (before.corners[0] - before.pivot).angle_to(editor.sheet(NORTH).corners[0] - before.pivot);
        assert!((turned.to_degrees() - 30.0).abs() < 1e-6);
    }
}

#[test]
fn on_the_wall_the_texture_follows_the_mouse_and_turns_about_its_pin() {
    let mut editor = TestEditor::with_room();
    editor.look_from([128, 64, 200], [128, 64, 0]);
    let held = editor.texel(NORTH, [40, 30, 0]);
    editor.keys("U").drag([40, 30, 0], [60, 40, 0]);
    assert_eq!((editor.texel(NORTH, [60, 40, 0]), editor.steps()), (held, 1));
    editor.drag([128, 64, 0], [255, 1, 0]);
    let pin = editor.texel(NORTH, [256, 0, 0]);
    assert_eq!(editor.map().face(NORTH).unwrap().anchor, Some(pin));
    editor.lay_textures("Turn", Alignment::Set(UvNumber::Rotation, 30.0));
    editor.apply(
        "Move",
        &Edit::Translate { brushes: vec![BrushId(1)], entities: vec![], by: DVec3::X * 7.0, lock: true },
    );
    assert!(editor.texel(NORTH, [263, 0, 0]).distance(pin) < 1e-3);
    assert!((UvNumbers::of(&editor.map().face(NORTH).unwrap().look.uv).get(UvNumber::Rotation) - 30.0).abs() < 1e-6);
}

#[test]
fn usage_follows_edits_and_undo() {
    let (mut editor, mut usage) = (TestEditor::with_room(), Usage::default());
    assert!(usage.follow(editor.map()));
    editor.select_faces(&[FLOOR, EAST]).use_texture("cobble");
    assert!(usage.follow(editor.map()) && !usage.follow(editor.map()));
    assert_eq!([usage.count("brick"), usage.count("cobble")], [4, 2]);
    editor.keys("Ctrl+Z");
    assert!(usage.follow(editor.map()));
    assert_eq!(usage.names().collect::<Vec<_>>(), ["brick"]);
}

#[test]
fn pictures_that_appear_or_change_beside_the_map_are_picked_up() {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+S").choose("level.ron").tick();
    let path = editor.path("textures/set/brick 2.png");
    for side in [3, 40] {
        save_picture(&path, &Picture::filled(side, side, [9; 4])).unwrap();
        editor.tick_until(|editor| editor.textures.size("set/brick 2").x == side);
    }
    std::fs::remove_file(path).unwrap();
    editor.tick_until(|editor| editor.textures.get("set/brick 2").missing.is_some());
}

#[test]
fn a_material_is_tried_then_reverted_or_saved() {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+S").choose("level.ron").tick();
    let params = |editor: &TestEditor| editor.textures.get("brick").params.clone();
    let own = params(&editor);
    editor.try_material("brick", Params::WOOD);
    editor.try_material("brick", Params::METAL);
    editor.finish_jobs();
    assert_eq!(params(&editor), Some(Params::METAL));
    editor.revert_material("brick");
    assert_eq!(params(&editor), own);
    editor.try_material("brick", Params::ORE);
    editor.save_material("brick");
    editor.finish_jobs();
    assert!(editor.path("textures/brick.material").exists() && !editor.textures.has_trial("brick"));
    assert_eq!(params(&editor), Some(Params::ORE));
    editor.export_maps("brick", true);
    editor.choose("pack").export_maps("brick", true);
    assert!(editor.choose("pack").prompts.question.is_some() && editor.path("pack/brick_s.png").exists());
}

#[test]
fn a_wad_that_the_map_names_is_searched() {
    let editor = TestEditor::with([]);
    // One texture of 16 by 8, with its mips and palette, and then the directory.
    let header = [0, 0, 0, 0, 16, 8, 40, 168, 200, 208].map(u32::to_le_bytes);
    let lump = [header.as_flattened(), &[0; 170], &[0, 1], &[9; 768]].concat();
    let size = lump.len() as u32;
    let (start, entry) = ([1, 12 + size].map(u32::to_le_bytes), [12, size, size, 0x43].map(u32::to_le_bytes));
    let wad = [b"WAD3".as_slice(), start.as_flattened(), &lump, entry.as_flattened(), b"PACKED", &[0; 10]].concat();
    std::fs::write(editor.path("set.wad"), wad).unwrap();
    std::fs::write(editor.path("level.ron"), r#"(format: 1, properties: {"wad": "elsewhere/set.wad"})"#).unwrap();
    let opened = hammerite_edit::Editor::start(editor.folders.clone(), Some(&editor.path("level.ron")), Vec::new());
    assert_eq!(opened.unwrap().textures.size("packed").to_array(), [16, 8]);
}
