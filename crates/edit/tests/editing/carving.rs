//! Drawing, pushing and pulling, next rooms and doorways.

use glam::DVec3;
use hammerite_core::BrushKind::{Air, Detail, Solid};
use hammerite_core::{Brush, BrushId, Entity, Look, Map, Plane, keys};
use hammerite_edit::carving::DoorwayOptions;
use hammerite_edit::{Modifiers, ViewKind};

use crate::driver::{TestEditor, at, between, cuboid};

fn two_rooms_a_wall_apart() -> TestEditor {
    TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Air, [272, 0, 0], [528, 128, 256])])
}

/// A twelve-sided prism round the origin.
fn round(kind: hammerite_core::BrushKind, radius: f64) -> Brush {
    let sides = (0..12).map(|side| (f64::from(side) * 30f64.to_radians()).sin_cos());
    let sides = sides.map(|(z, x)| Plane::nearest(DVec3::new(x, 0.0, z), radius).unwrap());
    Brush::new(kind, sides.chain([Plane::across(1, 128), Plane::across(1, 0).flipped()]), &Look::default())
}

/// An additive level: a sealed room of 256 in a shell 16 thick, inside a hull.
fn imported_room() -> TestEditor {
    let mut map = Map::default();
    let mut hull = cuboid(Air, [-1024, -512, -1024], [1024, 512, 1024]);
    hull.properties.set(keys::ROOM_VOID, true);
    map.push_brush(hull);
    for (axis, inside) in [256, 128, 256].into_iter().enumerate() {
        for start in [-16, inside] {
            let (mut low, mut high) = ([-16; 3], [272, 144, 272]);
            (low[axis], high[axis]) = (start, start + 16);
            map.push_brush(cuboid(Solid, low, high));
        }
    }
    let id = map.new_id();
    map.entities.set(Entity { id, ..Entity::at("info_null", at([32, 32, 32])) });
    let mut editor = TestEditor::on(map);
    editor.look_from([-200, 520, 620], [128, 32, 128]);
    editor
}

#[test]
fn a_drag_on_the_grid_carves_a_room_128_high_and_selects_it() {
    let mut editor = TestEditor::with([]);
    editor.hold_drag([10, 0, -20], [250, 0, 200]);
    assert_eq!((editor.rooms_and_doorways(), editor.steps()), ((1, 0), 0), "the drag shows the result");
    editor.button_up();
    assert_eq!(editor.bounds_of(1), between([0, 0, 0], [256, 128, 192]));
    assert_eq!((editor.selected(), editor.steps()), (vec![1], 1));
}

#[test]
fn digits_size_a_box_and_enter_ends_the_drag() {
    let mut editor = TestEditor::with([]);
    editor.hold_drag([0, 0, 0], [-100, 0, 100]).keys("3 0 0 , 5 0 Space 9 9 Backspace Enter").button_up();
    assert_eq!(editor.bounds_of(1), between([-300, 0, 0], [0, 9, 50]));
    assert_eq!((editor.grid.size, editor.steps()), (64.0, 1));
}

#[test]
fn pushing_a_wall_in_makes_a_room_and_a_doorway() {
    let mut editor = TestEditor::with_room();
    editor.drag([256, 10, 64], [256, 70, 128]).click([384, 70, 128]);
    assert_eq!(editor.bounds_of(2), between([256, 0, 64], [384, 64, 128]));
    assert_eq!(editor.rooms_and_doorways(), (2, 1));
    editor.keys("Ctrl+Z");
    assert_eq!(editor.rooms_and_doorways(), (1, 0));
}

#[test]
fn pushing_with_ctrl_extends_the_room() {
    let mut editor = TestEditor::with_room();
    editor.drag([256, 10, 64], [256, 70, 128]).holding(Modifiers::CTRL).click([384, 70, 128]);
    assert_eq!((editor.rooms_and_doorways(), editor.cubic_metres_of_air()), ((1, 0), 256.0 + 16.0));
}

#[test]
fn pulling_makes_a_solid_that_stops_at_a_ceiling_off_the_grid() {
    let mut editor = TestEditor::with([cuboid(Air, [0, 0, 0], [256, 150, 256])]);
    editor.drag([64, 0, 64], [128, 0, 128]).click([128, 160, 128]);
    assert_eq!((editor.last_brush().kind, editor.bounds_of(2)), (Solid, between([64, 0, 64], [128, 150, 128])));
    editor.keys("Ctrl+Z K K").drag([64, 0, 64], [128, 0, 128]).click([128, 60, 128]);
    assert_eq!((editor.last_brush().kind, editor.cubic_metres_of_air()), (Detail, 300.0));
}

#[test]
fn a_wall_seen_head_on_is_pushed_by_moving_up() {
    let mut editor = TestEditor::with_room();
    editor.look_from([8, 64, 128], [256, 64, 128]).drag([256, 10, 64], [256, 64, 128]).click([256, 124, 128]);
    assert_eq!(editor.bounds_of(2), between([256, 0, 64], [384, 64, 128]));
}

#[test]
fn pushing_a_slanted_wall_abuts_it_exactly() {
    let mut editor = TestEditor::with([round(Air, 256.0)]);
    let (normal, along) = (DVec3::new(0.75f64.sqrt(), 0.0, -0.5), DVec3::new(0.5, 0.0, 0.75f64.sqrt()));
    editor.keys("5").point_at_exactly(256.0 * normal - 30.0 * along + 20.0 * DVec3::Y).button_down();
    editor.point_at_exactly(256.0 * normal + 30.0 * along + 80.0 * DVec3::Y).button_up().keys("1 0 0 Enter");
    assert_eq!(editor.rooms_and_doorways(), (2, 1));
    assert!((editor.last_brush().shape().unwrap().volume() - 64.0 * 64.0 * 100.0).abs() < 1.0);
}

#[test]
fn a_new_brush_inherits_floor_from_floor_and_ceiling_from_ceiling() {
    let mut room = cuboid(Air, [0, 0, 0], [256, 128, 256]);
    (room.faces[2].look, room.faces[3].look) = (Look::textured("planks"), Look::textured("cobble"));
    let mut editor = TestEditor::with([room]);
    editor.drag([256, 10, 64], [256, 70, 128]).click([384, 70, 128]);
    let textures: Vec<_> = editor.last_brush().faces.iter().map(|face| face.look.texture.to_string()).collect();
    assert_eq!(textures, ["brick", "brick", "planks", "cobble", "brick", "brick"]);
}

#[test]
fn n_adds_a_matching_room_one_wall_away_and_a_second_storey_above() {
    let mut editor = TestEditor::with_room();
    editor.point_at([256, 64, 100]).keys("N");
    assert_eq!(editor.bounds_of(2), between([272, 0, 0], [528, 128, 256]));
    editor.point_at([100, 0, 100]).keys("Shift+N");
    assert_eq!(editor.bounds_of(3), between([0, 144, 0], [256, 272, 256]));
    assert_eq!((editor.rooms_and_doorways(), editor.grid.height), ((3, 0), 144.0));
}

#[test]
fn drawing_snaps_to_one_wall_from_a_room() {
    let mut editor = TestEditor::with_room();
    editor.view_kind = ViewKind::Top;
    editor.drag([520, 0, 250], [276, 0, 5]);
    assert_eq!(editor.bounds_of(2), between([272, 0, 0], [512, 128, 256]));
}

#[test]
fn the_doorway_tool_makes_one_doorway_and_no_extra_room() {
    for (arched, area) in [(false, 64.0 * 96.0), (true, 64.0 * 64.0 + 4.0 * 32.0 * 32.0 * 22.5f64.to_radians().sin())] {
        let mut editor = two_rooms_a_wall_apart();
        editor.state_mut::<DoorwayOptions>().arched = arched;
        editor.keys("O").click([256, 50, 120]);
        assert_eq!(editor.rooms_and_doorways(), (2, 1));
        let doorway = &editor.world().doorways()[0];
        assert!((doorway.area - area).abs() < 8.0, "{} is not {area}", doorway.area);
        assert_eq!(editor.bounds_of(3), between([256, 0, 96], [272, 96, 160]));
    }
}

#[test]
fn the_doorway_tool_says_when_there_is_no_air_behind() {
    let mut editor = TestEditor::with_room();
    editor.keys("O").click([256, 50, 120]);
    assert!(editor.last_error().contains("no air behind"));
    assert_eq!(editor.steps(), 0);
}

#[test]
fn a_doorway_wider_than_a_round_towers_sides_is_whole_from_inside_and_outside() {
    for (from, wall) in [([-60, 100, 0], [96, 50, 0]), ([480, 100, 0], [128, 50, 0])] {
        let courtyard = cuboid(Air, [-512, 0, -512], [512, 128, 512]);
        let mut editor = TestEditor::with([courtyard, round(Solid, 128.0), round(Air, 96.0)]);
        editor.state_mut::<DoorwayOptions>().door_size.x = 80.0;
        editor.look_from(from, wall).keys("O").click(wall);
        assert_eq!(editor.rooms_and_doorways(), (2, 1), "{}", editor.last_error());
        assert!((editor.world().doorways()[0].area - 80.0 * 96.0).abs() < 1e-6);
        assert!((60..160).all(|x| editor.world().is_air(at([x, 50, 39]))), "rock is left at the jamb");
    }
}

#[test]
fn clicking_a_doorways_outline_selects_the_smaller_of_its_faces() {
    let mut editor =
        TestEditor::with([cuboid(Air, [256, 0, 64], [384, 64, 128]), cuboid(Air, [0, 0, 0], [256, 128, 256])]);
    editor.click([256, 64, 96]);
    assert_eq!(
        editor.selection().faces.iter().map(|face| (face.brush, face.index)).collect::<Vec<_>>(),
        [(BrushId(1), 1)]
    );
}

#[test]
fn air_pushed_into_the_void_gets_a_jacket() {
    let mut editor = imported_room();
    editor.drag([256, 10, 64], [256, 70, 128]).click([384, 70, 128]);
    assert_eq!((editor.world().leak(), editor.rooms_and_doorways()), (None, (2, 1)));
    assert_eq!(editor.cubic_metres_of_air(), 256.0 + 16.0);
    let jacket = editor.map().brushes().nth(1).unwrap().clone();
    assert_eq!(editor.bounds_of(jacket.id.0), between([256, -16, 48], [400, 80, 144]));
    assert!(jacket.group.is_some() && jacket.group == editor.last_brush().group);

    editor.drag([384, 32, 96], [512, 32, 96]);
    assert_eq!(
        (editor.world().leak(), editor.cubic_metres_of_air()),
        (None, 256.0 + 32.0),
        "the jacket follows a resize"
    );
}

#[test]
fn open_to_sky_adds_one_sun() {
    let mut editor = two_rooms_a_wall_apart();
    for room in [1, 2] {
        editor.select_brushes(&[room]).run("brush.open_to_sky");
    }
    assert!(editor.world().rooms().iter().all(|room| room.exterior));
    assert_eq!(editor.map().entities.iter().map(|entity| entity.class.as_str()).collect::<Vec<_>>(), ["light_sun"]);
}

#[test]
fn l_puts_a_light_in_the_air() {
    let mut editor = TestEditor::with_room();
    editor.point_at([128, 0, 128]).keys("L");
    assert_eq!(editor.map().entities.iter().next().unwrap().position, Some(at([128, 96, 128])));
}

#[test]
fn escape_cancels_the_drag_then_the_tool_then_the_selection() {
    let mut editor = TestEditor::with_room();
    editor.click([100, 0, 100]).keys("T").hold_drag([256, 64, 128], [320, 64, 128]);
    assert!(editor.is_in_gesture());
    let state = |editor: &mut TestEditor| {
        editor.keys("Escape");
        (editor.is_in_gesture(), editor.tool::<hammerite_edit::tools::ScaleTool>().is_some(), editor.selected())
    };
    assert_eq!(state(&mut editor), (false, true, vec![1]));
    assert_eq!(state(&mut editor), (false, false, vec![1]));
    assert_eq!(state(&mut editor), (false, false, vec![]));
    assert_eq!(editor.button_up().steps(), 0);
}

#[test]
fn a_front_view_draws_at_the_depth_of_the_last_selection() {
    let mut editor = TestEditor::with_room();
    editor.view_kind = ViewKind::Front;
    editor.select_brushes(&[1]).drag([380, 0, 0], [510, 190, 0]);
    assert_eq!(editor.bounds_of(2), between([384, 0, 0], [512, 192, 256]));
}

#[test]
fn the_doorway_tool_takes_the_nearest_wall_in_the_top_view() {
    let mut editor = two_rooms_a_wall_apart();
    editor.view_kind = ViewKind::Top;
    editor.keys("O").click([262, 0, 120]);
    assert_eq!((editor.rooms_and_doorways(), editor.bounds_of(3)), ((2, 1), between([256, 0, 96], [272, 96, 160])));
}

#[test]
fn a_solid_drawn_in_the_rock_is_explained() {
    let mut editor = TestEditor::with([]);
    editor.drag([0, 0, 0], [128, 0, 128]);
    assert!(editor.prompts.notices.is_empty());
    editor.keys("K").drag([256, 0, 256], [384, 0, 384]);
    assert!(editor.prompts.notices[0].text.contains("buried"));
}

#[test]
fn following_the_guide_ticks_off_its_steps_one_by_one() {
    let mut editor = TestEditor::with([]);
    let steps: [fn(&mut TestEditor) -> &mut TestEditor; 5] = [
        |editor| editor.drag([0, 0, 0], [256, 0, 256]).keys("Escape"),
        |editor| editor.drag([256, 10, 64], [256, 70, 128]).click([384, 70, 128]).keys("Escape"),
        |editor| editor.drag([64, 0, 64], [128, 0, 128]).click([128, 128, 128]),
        |editor| {
            let faces = editor.selection().all_faces(editor.map()).collect();
            editor.apply("Texture", &hammerite_core::Edit::SetTexture { faces, texture: "brick".into() });
            editor
        },
        |editor| editor.point_at([200, 0, 200]).keys("L"),
    ];
    editor.run("help.guide");
    for (index, step) in steps.into_iter().enumerate() {
        assert_eq!(step(&mut editor).guide_progress(), Some(std::array::from_fn(|other| other <= index)));
    }
}

#[test]
fn a_rectangle_dragged_off_the_top_of_a_wall_still_opens_into_it() {
    let mut editor = TestEditor::with_room();
    editor.drag([256, 110, 64], [256, 190, 128]).keys("6 4 Enter");
    assert_eq!((editor.bounds_of(2), editor.rooms_and_doorways()), (between([256, 64, 64], [320, 192, 128]), (2, 1)));
}

#[test]
fn a_pillar_pulled_a_little_too_far_stops_at_the_ceiling() {
    for (pulled, height) in [(200, 128.0), (320, 320.0)] {
        let mut editor = TestEditor::with_room();
        editor.drag([64, 0, 64], [128, 0, 128]).click([128, pulled, 128]);
        assert_eq!(editor.bounds_of(2).max.y, height);
    }
}

#[test]
fn a_grid_line_under_the_mouse_wins_over_a_stop_nearby() {
    let mut editor = TestEditor::with_room();
    editor.view_kind = ViewKind::Top;
    editor.keys("6").drag([286, 0, 0], [512, 0, 256]);
    assert_eq!(editor.bounds_of(2).min.x, 288.0);
}

#[test]
fn a_merlon_on_a_roof_under_the_sky_takes_the_buildings_walls() {
    let sky = Brush::cuboid(Air, between([-512, 0, -512], [768, 256, 768]), &Look::textured("sky_day")).unwrap();
    let mut editor = TestEditor::with([sky, cuboid(Solid, [0, 0, 0], [256, 64, 256])]);
    editor.drag([64, 64, 64], [128, 64, 128]).click([128, 128, 128]);
    assert!(editor.steps() == 1 && editor.last_brush().faces.iter().all(|face| &*face.look.texture == "brick"));
}
