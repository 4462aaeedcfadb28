use glam::DVec3;
use hammerite_core::BrushKind::{Air, Detail, Volume};
use hammerite_core::{Bounds, Brush, BrushId, Entity, EntityId, FaceId, Map, Properties, Value};
use hammerite_edit::play::{Intent, SAMPLE_RATE};
use hammerite_edit::{AudioView, Selection, ViewKind};

use crate::driver::{Point, TestEditor, at, cuboid};
use crate::walking::FORWARD;

/// Two halls, one behind the other, and a passage between them from z = -32 to 0. The player starts facing it.
fn two_halls() -> Map {
    let mut map = Map::default();
    for [low, high] in
        [[[-128, 0, 0], [128, 128, 384]], [[-128, 0, -416], [128, 128, -32]], [[-32, 0, -32], [32, 96, 0]]]
    {
        map.push_brush(cuboid(Air, low, high));
    }
    add(&mut map, "info_player_start", Some([0, 32, 256]), []);
    map
}

fn add<const N: usize>(map: &mut Map, class: &str, place: Option<Point>, keys: [(&str, Value); N]) -> EntityId {
    let (id, properties) = (map.new_id(), Properties::from_iter(keys));
    map.entities.set(Entity { id, class: class.into(), position: place.map(at), properties, ..Entity::default() });
    id
}

fn add_owner<const N: usize>(map: &mut Map, class: &str, brush: Brush, keys: [(&str, Value); N]) -> BrushId {
    let entity = Some(add(map, class, None, keys));
    map.push_brush(Brush { entity, ..brush })
}

fn door() -> Brush {
    cuboid(Detail, [-32, 0, -20], [32, 96, -12])
}

fn playing(map: Map) -> TestEditor {
    let mut editor = TestEditor::on(map);
    editor.keys("Shift+F5");
    editor
}

fn go(editor: &mut TestEditor, intent: Intent, seconds: f64) -> DVec3 {
    (0..(seconds * 30.0) as u32).for_each(|_| editor.advance_game(&intent, 1.0 / 30.0));
    editor.view(ViewKind::Perspective).position
}

/// The level in each ear, once the mixer has settled.
fn levels(editor: &TestEditor) -> [f32; 2] {
    let mut frames = vec![[0.0; 2]; 4 * SAMPLE_RATE as usize];
    editor.game().unwrap().mixer().render(&mut frames);
    let last = &frames[3 * SAMPLE_RATE as usize..];
    [0, 1].map(|side| (last.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / last.len() as f32).sqrt())
}

#[test]
fn play_begins_at_the_camera_in_a_room_and_at_the_start_outside() {
    let mut editor = TestEditor::on(two_halls());
    editor.look_from([64, 100, -200], [0, 100, -200]).keys("F5");
    assert!(go(&mut editor, Intent::default(), 1.0).distance(at([64, 50, -200])) < 1.0);
    editor.stop_playing();
    editor.look_from([900, 900, 900], [0, 0, 0]).keys("F5");
    assert!(go(&mut editor, Intent::default(), 1.0).distance(at([0, 50, 256])) < 1.0);
}

#[test]
fn from_the_rock_and_with_no_start_play_begins_where_the_camera_looks_or_else_in_a_room() {
    for (toward, eye) in [([64, 0, 64], [64, 50, 64]), ([64, 64, 0], [64, 50, 128]), ([-900, 520, 620], [128, 50, 128])]
    {
        let mut editor = TestEditor::with_room();
        editor.look_from([-200, 520, 620], toward).keys("F5");
        assert!(go(&mut editor, Intent::default(), 1.0).distance(at(eye)) < 1.0);
    }
}

#[test]
fn with_nowhere_to_stand_play_says_so() {
    let mut editor = TestEditor::on(Map::default());
    editor.keys("F5");
    assert!(editor.game().is_none() && editor.last_error().contains("nowhere to stand"));
}

#[test]
fn a_door_opens_for_the_player_and_the_map_never_knows() {
    let mut map = two_halls();
    let door = add_owner(&mut map, "func_door", door(), []);
    let mut editor = playing(map.clone());
    assert!(go(&mut editor, FORWARD, 3.5).z < -100.0);
    assert_eq!(editor.document.shown_world().shape(door).unwrap().bounds().min.y, 88.0);
    editor.stop_playing();
    assert!(*editor.document.shown_map() == map && editor.document.history().position() == 0);
}

#[test]
fn a_door_is_hung_in_the_selected_doorway_and_opens() {
    let mut editor = TestEditor::on(two_halls());
    editor.run("play.add_door");
    assert!(editor.last_error().contains("doorway's outline"));
    let face = FaceId { brush: BrushId(3), index: 4 };
    editor.select(Selection::of_faces([face]));
    editor.run("play.add_door");
    let door = editor.map().brush_ids().last().unwrap();
    assert_eq!(editor.world().shape(door).unwrap().bounds(), Bounds::new(at([-32, 0, -12]), at([32, 96, -4])));
    editor.keys("Shift+F5");
    assert!(go(&mut editor, FORWARD, 3.5).z < -100.0);
}

#[test]
fn a_door_with_a_name_waits_for_its_button() {
    let mut map = two_halls();
    add_owner(&mut map, "func_door", door(), [("targetname", "gate".into())]);
    assert!(go(&mut playing(map.clone()), FORWARD, 4.0).z > -12.0);
    add_owner(&mut map, "func_button", cuboid(Detail, [14, 0, 100], [40, 4, 132]), [("target", "gate".into())]);
    assert!(go(&mut playing(map), FORWARD, 4.0).z < -100.0);
}

#[test]
fn a_shutting_door_does_not_crush_the_player() {
    let mut map = two_halls();
    add_owner(&mut map, "func_door", door(), [("targetname", "gate".into()), ("wait", 0.5.into())]);
    let mut editor = playing(map);
    go(&mut editor, FORWARD, 2.0);
    assert_eq!(editor.game().unwrap().prompt(), Some("Open"));
    editor.advance_game(&Intent { operate: true, ..Intent::default() }, 0.0);
    while go(&mut editor, FORWARD, 0.04).z > -6.0 {}
    assert!(go(&mut editor, Intent::default(), 5.0).y > 48.0);
    assert!(go(&mut editor, FORWARD, 2.0).z < -100.0);
}

#[test]
fn a_lift_carries_the_player_up() {
    let mut map = two_halls();
    add_owner(&mut map, "func_plat", cuboid(Detail, [-64, 0, 0], [64, 64, 200]), []);
    let mut editor = playing(map);
    go(&mut editor, FORWARD, 0.8);
    assert!((go(&mut editor, Intent::default(), 1.0).y - 64.0 - 49.5).abs() < 0.5);
}

#[test]
fn a_light_is_switched_by_hand_and_by_a_trigger() {
    let mut map = two_halls();
    let lamp = add(&mut map, "light", Some([0, 56, 40]), [("dynamic", true.into()), ("targetname", "lamp".into())]);
    add_owner(&mut map, "trigger_once", cuboid(Volume, [-128, 0, 100], [128, 128, 120]), [("target", "lamp".into())]);
    let mut editor = playing(map);
    let is_on = |editor: &TestEditor| editor.document.shown_map().entities.get(lamp).unwrap().properties.flag("on");
    editor.advance_game(&Intent { operate: true, ..Intent::default() }, 0.1);
    assert_eq!(is_on(&editor), Some(false));
    go(&mut editor, FORWARD, 2.0);
    assert_eq!(is_on(&editor), Some(true));
}

#[test]
fn a_sound_behind_a_door_is_faint_until_that_opens_and_comes_from_the_doorway() {
    let mut map = two_halls();
    add_owner(&mut map, "func_door", door(), [("wait", (-1.0).into())]);
    add(&mut map, "sound", Some([-100, 48, -200]), [("range", 8000.0.into())]);
    map.brush_mut(BrushId(1)).unwrap().properties.set("sound/reverb", 0.0);
    let mut editor = playing(map);
    let level_at = |editor: &mut TestEditor| (go(editor, Intent::default(), 2.0), levels(editor)).1;
    let shut = level_at(&mut editor);
    go(&mut editor, FORWARD, 1.3);
    go(&mut editor, Intent { walk: -FORWARD.walk, ..FORWARD }, 1.3);
    let open = level_at(&mut editor);
    assert!((open[0] / shut[0] - 4.0).abs() < 0.6, "{shut:?} {open:?}");
    editor.advance_game(&Intent { turn: glam::dvec2(-1.5, 0.0), ..Intent::default() }, 0.0);
    let [left, right] = levels(&editor);
    assert!(right > 3.0 * left, "the doorway is to the right now: {left} {right}");
}

#[test]
fn a_sound_whose_file_is_missing_is_named_and_play_goes_on() {
    let mut map = two_halls();
    add(&mut map, "sound", Some([0, 48, 48]), [("file", "no/such bell.wav".into())]);
    let editor = playing(map);
    assert!(editor.game().is_some() && editor.last_error().contains("such bell.wav"));
}

#[test]
fn the_audio_view_shows_the_way_to_the_camera_and_follows_an_edit() {
    let mut editor = TestEditor::on(two_halls());
    editor.look_from([100, 100, -100], [100, 0, -300]).point_at([100, 0, -300]).keys("Shift+F6");
    editor.look_from([100, 32, 200], [0, 32, 0]);
    let settle = |editor: &mut TestEditor| {
        editor.tick();
        editor.finish_jobs();
        editor.tick();
        let tiles = editor.overlay(editor.view(ViewKind::Perspective)).polygons;
        let in_near_hall = tiles.iter().filter(|(corners, _)| corners[0].z > 1.0).count();
        (editor.state::<AudioView>().unwrap().heard().map(|heard| heard.distance.round()), in_near_hall)
    };
    let round_the_jambs = 68f64.hypot(268.0) + 32.0 + 68f64.hypot(200.0);
    assert_eq!(settle(&mut editor), (Some(round_the_jambs.round()), 8 * 12));
    editor.select_brushes(&[3]).keys("Delete");
    assert_eq!(settle(&mut editor), (None, 0));
}
