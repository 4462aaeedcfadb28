//! Moving, resizing, turning, scaling, shearing, flipping and copying.

use glam::DVec3;
use hammerite_core::BrushKind::{Air, Solid};
use hammerite_core::{Brush, BrushId, Edit, Face, Look, Motion, Plane, Uv, turn};
use hammerite_edit::tools::Measure;
use hammerite_edit::{Modifiers, ViewKind};

use crate::driver::{TestEditor, at, between, cuboid};

fn room_with_pillar() -> TestEditor {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [512, 128, 512]), cuboid(Solid, [64, 0, 64], [192, 64, 128])]);
    editor.select_brushes(&[2]);
    editor
}

fn texel(brush: &Brush, index: usize, point: DVec3) -> glam::DVec2 {
    brush.faces[index].look.uv.texel(&brush.kind.seen(&brush.faces[index].plane), point)
}

#[test]
fn a_selected_solid_moves_when_dragged_and_alt_lifts_it_in_mid_drag() {
    let mut editor = room_with_pillar();
    editor.hold_drag([85, 64, 85], [213, 64, 85]).holding(Modifiers::ALT);
    editor.point_at([213, 64, 85]).point_at([213, 130, 85]).button_up();
    assert_eq!((editor.bounds_of(2), editor.steps()), (between([192, 64, 64], [320, 128, 128]), 1));
}

#[test]
fn shift_keeps_a_move_to_one_axis_and_digits_are_its_length() {
    let mut editor = room_with_pillar();
    editor.hold_drag([85, 64, 85], [150, 64, 280]).holding(Modifiers::SHIFT).point_at([150, 64, 280]).button_up();
    assert_eq!(editor.bounds_of(2).min, at([64, 0, 256]));
    editor.holding(Modifiers::NONE).hold_drag([85, 64, 277], [20, 64, 277]).keys("1 0 Enter").button_up();
    assert_eq!(editor.bounds_of(2).min, at([54, 0, 256]));
}

#[test]
fn air_moves_by_its_outline_or_its_centre_and_its_texture_stays_put() {
    let mut editor = TestEditor::with_room();
    let before = texel(&editor.last_brush(), 3, at([10, 0, 20]));
    editor.select_brushes(&[1]).drag([60, 128, 0], [124, 128, 0]).drag([192, 64, 128], [192, 64, 256]);
    assert_eq!(editor.bounds_of(1), between([64, 0, 128], [320, 128, 384]));
    assert_eq!(texel(&editor.last_brush(), 3, at([74, 0, 148])), before);
}

#[test]
fn a_ceiling_is_raised_from_above_by_its_handle() {
    let mut editor = TestEditor::with_room();
    editor.select_brushes(&[1]).drag([128, 128, 128], [128, 250, 128]);
    assert_eq!(editor.bounds_of(1), between([0, 0, 0], [256, 256, 256]));
}

#[test]
fn dragging_the_wall_between_two_rooms_moves_both_and_the_door_in_it() {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Air, [272, 0, 0], [528, 128, 256])]);
    editor.keys("O").click([256, 50, 120]).keys("Escape Escape");
    editor.holding(Modifiers::SHIFT).drag([256, 110, 40], [190, 110, 40]);
    assert_eq!(
        [1, 2, 3].map(|id| (editor.bounds_of(id).min.x, editor.bounds_of(id).max.x)),
        [(0., 192.), (208., 528.), (192., 208.)]
    );
    assert_eq!(editor.rooms_and_doorways(), (2, 1));
}

#[test]
fn a_resize_that_would_flatten_a_brush_stops_at_the_last_good_place_and_says_why() {
    let mut editor = TestEditor::with_room();
    editor.holding(Modifiers::SHIFT).hold_drag([256, 64, 100], [64, 64, 100]).point_at([-70, 64, 100]);
    assert!(editor.prompts.refusal.as_ref().is_some_and(|why| why.contains("no volume")));
    assert_eq!(editor.button_up().bounds_of(1).max.x, 64.0);
}

#[test]
fn resizing_a_slanted_face_keeps_its_corners_on_the_grid() {
    for pull in [20.0, 50.0, 90.0, 130.0] {
        let mut ramp = cuboid(Solid, [0, 0, 0], [2048, 2048, 128]);
        ramp.faces.push(Face::new(Plane::new(1, 2, 0, 256).unwrap(), Look::default()));
        let mut editor = TestEditor::with([cuboid(Air, [-64, 0, -64], [1024, 512, 512]), ramp]);
        let (start, normal) = (at([128, 64, 64]), DVec3::new(1.0, 2.0, 0.0).normalize());
        editor.look_from([400, 300, 500], [128, 64, 64]).keys("6").holding(Modifiers::SHIFT);
        editor.point_at_exactly(start).button_down().point_at_exactly(start + pull * normal).button_up();
        let corners = editor.last_brush().shape().unwrap().corners();
        assert!(editor.bounds_of(2).max.x > 256.0);
        assert!(corners.iter().all(|corner| editor.grid.snap_point(*corner) == *corner), "{corners:?}");
    }
}

#[test]
fn undo_still_works_after_a_cancelled_drag() {
    let mut editor = room_with_pillar();
    let first = editor.map().clone();
    editor.keys("PageUp").hold_drag([85, 128, 85], [300, 128, 300]).keys("Ctrl+Z Escape").button_up();
    assert_eq!(editor.bounds_of(2).min, at([64, 64, 64]));
    assert_eq!(editor.document.shown_world().digest(), editor.world().digest());
    assert_eq!(*editor.keys("Ctrl+Z").map(), first);
    assert_eq!(editor.keys("Ctrl+Shift+Z").bounds_of(2).min, at([64, 64, 64]));
}

#[test]
fn quarter_turns_keep_a_brush_on_the_grid_and_never_drift() {
    let mut editor = room_with_pillar();
    let first = editor.map().clone();
    for _ in 0..400 {
        let bounds = editor.keys("Alt+Left").bounds_of(2);
        assert_eq!(editor.grid.snap_point(bounds.min), bounds.min);
    }
    assert_eq!((editor.map(), editor.steps()), (&first, 400));
}

#[test]
fn a_ring_turns_in_steps_of_15_degrees_and_24_of_them_end_where_they_began() {
    let mut editor = room_with_pillar();
    let (first, pivot) = (editor.last_brush(), at([128, 32, 96]));
    editor.view_kind = ViewKind::Top;
    let spoke = DVec3::X * 84.0 * editor.view(ViewKind::Top).zoom;
    editor.keys("R");
    for step in 0..24 {
        editor
            .point_at_exactly(pivot + spoke)
            .button_down()
            .point_at_exactly(pivot + turn(DVec3::Y, 18.0) * spoke)
            .button_up();
        let wanted = turn(DVec3::Y, 15.0 * f64::from(step + 1)) * DVec3::X;
        assert!(editor.last_brush().faces[0].plane.normal().abs_diff_eq(wanted, 1e-6));
    }
    let planes = |brush: &Brush| brush.faces.iter().map(|face| face.plane).collect::<Vec<_>>();
    assert_eq!(planes(&editor.last_brush()), planes(&first));
}

#[test]
fn an_arrow_moves_along_its_axis_only() {
    let mut editor = room_with_pillar();
    let centre = at([128, 32, 96]);
    let on_arrow = centre + DVec3::Y * 60.0 * editor.view(ViewKind::Perspective).units_per_point(centre);
    editor.keys("M").point_at_exactly(on_arrow).button_down().point_at_exactly(on_arrow + at([20, 64, 0])).button_up();
    assert_eq!(editor.bounds_of(2).min, at([64, 64, 64]));
}

#[test]
fn scaling_by_a_side_holds_the_opposite_side_and_a_corner_keeps_proportions() {
    let mut editor = room_with_pillar();
    editor.keys("T").drag([192, 32, 96], [325, 32, 96]);
    assert_eq!(editor.bounds_of(2), between([64, 0, 64], [320, 64, 128]));
    editor.keys("Ctrl+Z").drag([192, 64, 128], [320, 128, 192]);
    assert_eq!(editor.bounds_of(2), between([64, 0, 64], [320, 128, 192]));
}

#[test]
fn shearing_slides_one_side_and_keeps_the_volume() {
    let mut editor = room_with_pillar();
    editor.keys("G").drag([128, 64, 96], [192, 64, 96]);
    let shape = editor.last_brush().shape().unwrap();
    assert!(shape.corners().contains(&at([256, 64, 64])) && shape.corners().contains(&at([64, 0, 64])));
    assert!((shape.volume() - 128.0 * 64.0 * 64.0).abs() < 1e-6);
}

#[test]
fn a_flip_keeps_lettering_readable_and_aligned() {
    let mut sign = cuboid(Solid, [64, 0, 64], [192, 64, 128]);
    sign.faces.iter_mut().for_each(|face| face.look.uv = Uv([0.5, 0.0, 0.0, 0.5, 13.0, 7.0]));
    for across in DVec3::AXES {
        let mut editor = TestEditor::with([sign.clone()]);
        let objects = editor.select_brushes(&[1]).selection().to_objects();
        editor.apply("Flip", &Edit::Flip { objects, across, about: at([300, 200, 100]) });
        let flipped = editor.last_brush();
        for (index, face) in flipped.faces.iter().enumerate() {
            let [a, b, c, d, ..] = face.look.uv.0;
            assert_eq!(
                [a, b, c, d],
                [0.5, 0.0, 0.0, 0.5],
                "face {index} is mirrored or upside down after a flip across {across}"
            );
            let middle = |brush: &Brush| {
                texel(brush, index, brush.shape().unwrap().face_on(&brush.faces[index].plane).unwrap().centre())
            };
            assert_eq!(middle(&flipped), middle(&sign));
        }
    }
}

#[test]
fn repeat_makes_the_copy_and_its_moves_again() {
    let mut editor = room_with_pillar();
    editor.keys("Ctrl+D Right PageUp Ctrl+R Ctrl+R");
    assert_eq!(
        [2, 3, 4, 5].map(|id| editor.bounds_of(id).min),
        [[64, 0, 64], [192, 64, 64], [320, 128, 64], [448, 192, 64]].map(at)
    );
    assert_eq!(editor.selected(), [5]);
}

#[test]
fn an_array_makes_a_ring_of_separate_groups() {
    let mut editor = TestEditor::with([]);
    let members = [0, 16].map(|y| (cuboid(Solid, [100, y, -8], [116, y + 16, 8]), Default::default())).into();
    editor.add("Add", &Edit::AddGroup { name: "Post".into(), members });
    let (objects, step) = (editor.selection().to_objects(), Motion::about(turn(DVec3::Y, 90.0), DVec3::ZERO));
    editor.add("Array", &Edit::Duplicate { objects, step, count: 3, lock: true });
    assert_eq!((editor.map().groups.len(), editor.selected().len()), (4, 6));
    assert_eq!(editor.last_brush().shape().unwrap().bounds(), between([-8, 16, 100], [8, 32, 116]));
}

#[test]
fn aligning_and_snapping_move_each_object_by_itself() {
    let mut editor =
        TestEditor::with([cuboid(Air, [5, 0, 0], [69, 64, 64]), cuboid(Air, [120, 30, 0], [220, 130, 64])]);
    editor.keys("Ctrl+A").run("align.y_high");
    assert_eq!([1, 2].map(|id| editor.bounds_of(id).min), [at([5, 66, 0]), at([120, 30, 0])]);
    editor.run("brush.snap");
    assert_eq!([1, 2].map(|id| editor.bounds_of(id).min), [at([0, 64, 0]), at([128, 0, 0])]);
}

#[test]
fn nudges_follow_the_camera() {
    let mut editor = room_with_pillar();
    editor.look_from([600, 200, 100], [0, 0, 100]).keys("Right Up");
    assert_eq!(editor.map().brush(BrushId(2)).unwrap().shape().unwrap().bounds().min, at([0, 0, 0]));
}

#[test]
fn the_tape_measures_between_snapped_points_and_edits_nothing() {
    let mut editor = TestEditor::with_room();
    editor.keys("Shift+M").drag([60, 0, 70], [256, 120, 130]);
    assert_eq!(editor.tool::<Measure>().unwrap().ends, Some([at([64, 0, 64]), at([256, 128, 128])]));
    assert_eq!(editor.steps(), 0);
}

#[test]
fn a_drag_that_misses_a_tools_handles_draws_nothing() {
    let mut editor = room_with_pillar();
    assert!(!editor.keys("R").drag([400, 0, 400], [480, 0, 480]).is_in_gesture());
    assert_eq!(editor.steps(), 0);
}
