//! Shapes, clipping, and the vertex, edge and face tools.

use glam::DVec3;
use hammerite_core::BrushKind::{Air, Detail, Solid};
use hammerite_core::{BrushId, Map, Primitive};
use hammerite_edit::{CutOptions, Modifiers, ShapeOptions, ViewKind};

use crate::driver::{TestEditor, at, between, cuboid};

const CUBE: f64 = 64.0 * 64.0 * 64.0;

/// A selected block of 128 by 64 by 128 in a large room. Its top and its -X and +Z sides show.
fn with_block() -> TestEditor {
    let mut editor =
        TestEditor::with([cuboid(Air, [-128, 0, -128], [384, 256, 384]), cuboid(Solid, [64, 0, 64], [192, 64, 192])]);
    editor.select_brushes(&[2]);
    editor
}

fn volume(editor: &TestEditor, id: u32) -> f64 {
    editor.document.shown_map().brush(BrushId(id)).unwrap().shape().unwrap().volume()
}

fn has_corner(editor: &TestEditor, id: u32, corner: [i32; 3]) -> bool {
    editor.shape(BrushId(id)).unwrap().corners().contains(&at(corner))
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found / wanted - 1.0).abs() < 1e-3, "{found} is not {wanted}");
}

fn choose_shape(editor: &mut TestEditor, name: &str) {
    let options = editor.state_mut::<ShapeOptions>();
    options.chosen = options.shapes.iter().position(|shape: &Primitive| shape.name().starts_with(name)).unwrap();
}

/// The texel that the nearest wall shows at a point.
fn texel_at(editor: &TestEditor, point: [i32; 3]) -> glam::DVec2 {
    let hit = editor.world().nearest_surface(at(point)).unwrap();
    hit.surface.texel(hit.point)
}

#[test]
fn every_shape_is_previewed_and_is_one_step_and_as_air_one_room() {
    for (chosen, kind) in (0..8).flat_map(|chosen| [Air, Solid, Detail].map(|kind| (chosen, kind))) {
        let mut editor = TestEditor::with([]);
        (editor.kind, editor.state_mut::<ShapeOptions>().chosen) = (kind, chosen);
        editor.keys("P").hold_drag([0, 0, 0], [256, 0, 256]);
        let previewed = editor.document.shown_map().clone();
        assert!(editor.map().brush_table().is_empty() && !previewed.brush_table().is_empty());
        editor.button_up();
        assert_eq!((editor.map(), editor.steps()), (&previewed, 1));
        assert!(editor.map().brushes().all(|brush| brush.kind == kind));
        assert_eq!(editor.rooms_and_doorways(), (usize::from(kind == Air), 0), "shape {chosen}");
        assert_eq!(editor.selected().len(), previewed.brush_table().len());
        assert_eq!(editor.map().groups.len(), usize::from(editor.selected().len() > 1));
    }
}

#[test]
fn a_cylinder_takes_typed_sizes() {
    let mut editor = TestEditor::with([]);
    editor.keys("P").hold_drag([0, 0, 0], [128, 0, 128]).keys("3 2 0 , 3 2 0 , 9 6 Enter").button_up();
    assert_eq!(editor.bounds_of(1), between([0, 0, 0], [320, 96, 320]));
    assert_eq!(editor.last_brush().properties.number("light/smooth"), Some(40.0));
    assert!((0.97..1.03).contains(&(volume(&editor, 1) / (std::f64::consts::PI * 160.0 * 160.0 * 96.0))));
}

#[test]
fn an_arch_pushed_into_a_wall_is_a_passage_with_one_doorway() {
    let mut editor = TestEditor::with_room();
    choose_shape(&mut editor, "Arch");
    editor.keys("P").drag([256, 0, 64], [256, 128, 192]).keys("1 2 8 Enter");
    assert_eq!(editor.rooms_and_doorways(), (2, 1));
    assert!(editor.world().is_air(at([320, 120, 128])) && !editor.world().is_air(at([320, 120, 70])));
}

#[test]
fn a_concave_polygon_is_one_room_of_its_own_area() {
    let mut editor = TestEditor::with([]);
    editor.keys("Shift+P");
    for [x, z] in [[0, 0], [256, 0], [256, 128], [128, 128], [128, 256], [0, 256], [0, 0]] {
        editor.click([x, 0, z]);
    }
    editor.keys("9 6 Enter");
    assert_eq!((editor.rooms_and_doorways(), editor.steps(), editor.map().groups.len()), ((1, 0), 1, 1));
    assert_near(editor.cubic_metres_of_air(), 3.0 * 4.0 * 4.0 * 3.0);
}

#[test]
fn a_polygon_that_crosses_itself_is_refused_and_can_be_mended() {
    let mut editor = TestEditor::with([]);
    editor.keys("Shift+P").click([0, 0, 0]).click([256, 0, 0]).click([0, 0, 256]).click([256, 0, 256]).keys("Enter");
    assert!(editor.last_error().contains("cross"), "{}", editor.last_error());
    editor.holding(Modifiers::CTRL).click([64, 0, 64]).holding(Modifiers::NONE).keys("Enter Enter");
    assert_near(editor.cubic_metres_of_air(), 8.0 * 8.0 / 2.0 * 4.0);
}

#[test]
fn two_points_clip_straight_down_and_the_texture_stays() {
    let mut editor = with_block();
    let before = texel_at(&editor, [100, 65, 170]);
    editor.keys("C").click([128, 64, 64]).click([192, 64, 128]);
    assert_near(volume(&editor, 2), 3.5 * CUBE);
    editor.keys("Enter");
    assert_eq!((editor.steps(), editor.selected(), texel_at(&editor, [100, 65, 170])), (1, vec![2], before));
    assert!(!has_corner(&editor, 2, [192, 64, 64]));
}

#[test]
fn three_points_clip_a_corner_off_and_the_wheel_chooses_what_stays() {
    let mut editor = with_block();
    editor.keys("C").click([128, 64, 191]).click([65, 64, 128]).click([64, 1, 191]);
    assert_near(volume(&editor, 2), (4.0 - 1.0 / 6.0) * CUBE);
    let pointer = editor.pointer().unwrap();
    editor.scroll(pointer, 1);
    assert_near(volume(&editor, 2), CUBE / 6.0);
    editor.scroll(pointer, 1);
    editor.keys("Enter");
    assert_eq!(editor.selected(), [2, 3]);
    assert_near(volume(&editor, 2) + volume(&editor, 3), 4.0 * CUBE);
}

#[test]
fn a_typed_offset_places_a_clip_point_exactly() {
    let mut editor = with_block();
    editor.keys("C").click([128, 64, 64]).keys("Minus 4 0 , 0 , 1 2 8 Enter Enter");
    assert!(has_corner(&editor, 2, [88, 64, 192]) && has_corner(&editor, 2, [128, 0, 64]));
}

#[test]
fn a_dragged_line_clips_in_the_front_view() {
    let mut editor = with_block();
    editor.keys("F2 Ctrl+U").view_kind = ViewKind::Front;
    editor.keys("C").drag([64, 0, 0], [128, 64, 0]).keys("Enter");
    assert_near(volume(&editor, 2), 3.0 * CUBE);
}

#[test]
fn a_corner_that_two_brushes_share_moves_in_both() {
    let mut editor = with_block();
    editor.apply(
        "",
        &hammerite_core::Edit::AddBrush {
            brush: cuboid(Solid, [192, 0, 64], [256, 64, 192]),
            place: Default::default(),
        },
    );
    editor.select_brushes(&[2, 3]).keys("V").holding(Modifiers::ALT).drag([192, 64, 192], [192, 128, 192]);
    assert!(has_corner(&editor, 2, [192, 128, 192]) && has_corner(&editor, 3, [192, 128, 192]));
    assert_eq!(editor.steps(), 2);
}

#[test]
fn a_corner_dropped_on_its_neighbour_merges_with_it() {
    let mut editor = with_block();
    editor.keys("V").drag([64, 64, 192], [64, 0, 192]);
    assert_eq!(editor.shape(BrushId(2)).unwrap().corners().len(), 7);
}

#[test]
fn ctrl_draws_a_new_corner_out_of_a_face() {
    let mut editor = with_block();
    editor.keys("V").holding(Modifiers { ctrl: true, alt: true, shift: false }).drag([128, 64, 128], [128, 128, 128]);
    assert_near(volume(&editor, 2), (4.0 + 4.0 / 3.0) * CUBE);
}

#[test]
fn a_drag_that_would_dent_a_brush_stops_at_the_last_good_place_and_says_why() {
    let mut editor = with_block();
    editor.keys("V").holding(Modifiers { ctrl: true, alt: true, shift: false }).drag([128, 64, 128], [128, 192, 128]);
    editor.grid.size = 32.0;
    editor.holding(Modifiers::ALT).hold_drag([128, 192, 128], [128, 96, 128]).point_at([128, 32, 128]);
    assert!(editor.prompts.refusal.as_ref().is_some_and(|why| why.contains("convex")));
    editor.button_up();
    assert!(has_corner(&editor, 2, [128, 96, 128]));
}

#[test]
fn an_edge_moves_by_a_typed_length_and_the_sides_keep_their_textures() {
    let mut editor = with_block();
    let before = texel_at(&editor, [63, 20, 100]);
    editor.keys("E").holding(Modifiers::ALT).hold_drag([128, 64, 192], [128, 128, 192]).keys("4 0 Enter").button_up();
    assert!(has_corner(&editor, 2, [64, 104, 192]) && has_corner(&editor, 2, [192, 104, 192]));
    assert_eq!(texel_at(&editor, [63, 20, 100]), before);
}

#[test]
fn a_box_in_the_top_view_chooses_corners_that_the_arrows_move_and_delete_removes() {
    let mut editor = with_block();
    editor.keys("F2 Ctrl+U").view_kind = ViewKind::Top;
    editor.keys("V").drag([170, 0, 40], [215, 0, 215]).keys("Right");
    assert_eq!(editor.bounds_of(2), between([64, 0, 64], [256, 64, 192]));
    editor.click([256, 0, 64]).keys("Delete");
    assert_near(volume(&editor, 2), 3.0 * CUBE);
}

#[test]
fn a_chosen_edge_is_bevelled_by_key_or_by_drag() {
    let mut editor = with_block();
    editor.keys("E").click([128, 64, 192]).keys("Ctrl+B");
    assert_near(volume(&editor, 2), 4.0 * CUBE - 16.0 * 16.0 / 2.0 * 128.0);
    editor
        .keys("Ctrl+Z")
        .holding(Modifiers::CTRL)
        .hold_drag([128, 64, 192], [128, 64, 160])
        .keys("2 4 Enter")
        .button_up();
    assert_near(volume(&editor, 2), 4.0 * CUBE - 24.0 * 24.0 / 2.0 * 128.0);
}

#[test]
fn a_face_is_moved_or_with_ctrl_extruded() {
    let mut editor = with_block();
    editor.keys("F").drag([128, 64, 128], [192, 64, 128]);
    assert_eq!(editor.bounds_of(2), between([64, 0, 64], [256, 64, 192]));
    editor.keys("Ctrl+Z").holding(Modifiers::CTRL).drag([128, 64, 128], [128, 128, 128]);
    assert_eq!(editor.bounds_of(3), between([64, 64, 64], [192, 128, 192]));
}

#[test]
fn escape_cancels_every_gesture_and_undo_goes_on_working() {
    let gestures: [fn(&mut TestEditor) -> &mut TestEditor; 7] = [
        |editor| editor.keys("P").drag([256, 0, 0], [320, 0, 64]).point_at([320, 128, 64]),
        |editor| editor.keys("Shift+P").click([256, 0, 0]).click([320, 0, 0]).click([320, 0, 64]).keys("Enter 6 4"),
        |editor| editor.keys("C").click([128, 64, 64]).click([192, 64, 128]),
        |editor| editor.keys("V").hold_drag([64, 64, 192], [0, 64, 256]),
        |editor| editor.keys("E").hold_drag([128, 64, 192], [128, 64, 256]),
        |editor| editor.keys("E").holding(Modifiers::CTRL).hold_drag([128, 64, 192], [128, 64, 160]),
        |editor| editor.keys("F").holding(Modifiers::CTRL).hold_drag([128, 64, 128], [128, 128, 128]),
    ];
    for (index, gesture) in gestures.into_iter().enumerate() {
        let mut editor = with_block();
        let first: Map = editor.map().clone();
        gesture(editor.keys("PageUp PageDown"));
        assert_ne!(*editor.document.shown_map(), first, "gesture {index} shows nothing");
        editor.keys("Escape").button_up();
        assert_eq!((editor.document.shown_map(), editor.steps()), (&first, 2), "gesture {index}");
        assert_eq!(editor.keys("Ctrl+Z").bounds_of(2).min.y, 64.0);
    }
}

#[test]
fn dividing_makes_a_doorway_and_joining_gives_the_room_back() {
    let mut editor = TestEditor::with([cuboid(Air, [0, 0, 0], [512, 128, 256])]);
    let first = editor.map().clone();
    editor.point_at([200, 0, 128]).keys("Shift+J");
    assert_eq!((editor.rooms_and_doorways(), editor.bounds_of(1).max.x), ((2, 1), 192.0));
    editor.keys("Escape").point_at([200, 0, 128]).keys("J");
    assert_eq!(*editor.map(), first);
}

#[test]
fn merging_fills_the_gap_between_two_blocks() {
    let mut editor = with_block();
    editor.keys("Ctrl+D Right Right").select_brushes(&[2, 3]).keys("Ctrl+J");
    assert_eq!((editor.selected(), editor.map().brush_table().len()), (vec![2], 2));
    assert_near(volume(&editor, 2), 10.0 * CUBE);
}

#[test]
fn hollowing_a_round_tower_of_many_sides_leaves_a_sealed_room() {
    let mut editor = TestEditor::with([cuboid(Air, [-128, 0, -128], [384, 256, 384])]);
    editor.state_mut::<ShapeOptions>().shapes[2] = Primitive::Cylinder { sides: 61 };
    editor.kind = Solid;
    editor.keys("P").drag([0, 0, 0], [256, 0, 256]).keys("1 9 2 Enter");
    editor.state_mut::<CutOptions>().wall = 1.0;
    let hollowing = editor.hollowing();
    editor.apply("Hollow", &hollowing);
    assert_eq!((editor.rooms_and_doorways(), editor.steps()), ((2, 0), 2));
    assert_ne!(editor.world().room_at(at([128, 64, 128])), editor.world().room_at(DVec3::ONE));
}

#[test]
fn subtracting_from_detail_loses_no_piece_and_keeps_the_cutter() {
    let mut editor = TestEditor::with([cuboid(Detail, [0, 0, 0], [192; 3]), cuboid(Detail, [64; 3], [128; 3])]);
    editor.select_brushes(&[2]).keys("Ctrl+K");
    assert_eq!(editor.selected(), [2]);
    editor.keys("Delete");
    assert_near(editor.map().brush_ids().map(|id| volume(&editor, id.0)).sum(), 26.0 * CUBE);
}
