//! Placing and linking entities, their models, and their properties.

use std::fs;

use hammerite_core::BrushKind::{Air, Detail, Solid, Volume};
use hammerite_core::{BrushId, Edit, Entity, EntityId, FaceId, Value};
use hammerite_edit::{Modifiers, Object, Selection, Shared};

use crate::driver::{Point, TestEditor, at, between, cuboid};

const FGD: &str = r#"
@BaseClass size(-16 -8 -24, 16 8 40) = Monster [ spawnflags(flags) = [ 1 : "Ambush" : 0  2 : "Deaf" : 0 ] ]
@PointClass base(Monster) = monster_rat [ angle(integer) friend(target_destination) health(integer) : "Health" : 5 ]
@PointClass base(Monster) = monster_bat [ health(integer) : "Health" : 2 ]"#;

const SCHEMAS: &str = r#"(schemas: [
    (title: "Gameplay", tiers: [Room, Detail], fields: [(key: "game/danger", kind: Number, default: 0.0)]),
])"#;

/// One upright triangle, two metres wide and high, that faces +Z.
const TRIANGLE: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0,0,0], "max": [2,2,0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "sail.bin"}]}"#;

fn entity(editor: &TestEditor, id: u32) -> &Entity {
    editor.map().entities.get(EntityId(id)).unwrap()
}

fn place(editor: &mut TestEditor, class: &str, point: Point) -> u32 {
    editor.take_up_class(class, None);
    editor.click(point).selected()[0]
}

fn define(editor: &mut TestEditor, name: &str, text: &str) {
    fs::write(editor.path(name), text).unwrap();
    editor.run("entity.definitions");
    editor.choose(name);
}

fn value(editor: &mut TestEditor, key: &str) -> Option<Shared> {
    editor.inspection().find(key).map(|setting| setting.value.clone())
}

fn set(editor: &mut TestEditor, key: &str, value: impl Into<Value>) {
    let setting = editor.inspection().find(key).unwrap().clone();
    editor.set_setting(&setting, Some(value.into()));
}

fn titles(editor: &mut TestEditor) -> Vec<String> {
    editor.inspection().sections.iter().map(|(title, _)| title.clone()).collect()
}

/// A door, entity 3, and a trigger, entity 5, that is linked to it and selected.
fn with_door_and_trigger() -> TestEditor {
    let mut editor =
        TestEditor::with([cuboid(Air, [0, 0, 0], [256, 128, 256]), cuboid(Solid, [192, 0, 0], [208, 96, 64])]);
    editor.select_brushes(&[2]).run("entity.door");
    editor.take_up_class("trigger_once", None);
    editor.drag([64, 0, 128], [128, 0, 192]).point_at([128, 64, 192]).button_down().button_up();
    editor.keys("Shift+L").click([192, 48, 32]);
    editor
}

#[test]
fn an_entity_is_previewed_and_then_stands_on_the_floor_or_against_a_wall() {
    let mut editor = TestEditor::with_room();
    let pointer = editor.keys("Shift+E").point_at([130, 0, 60]).pointer().unwrap();
    editor.scroll(pointer, 6);
    assert_eq!((editor.document.shown_map().entities.len(), editor.steps()), (1, 0));
    editor.holding(Modifiers::SHIFT).click([130, 0, 60]).holding(Modifiers::NONE).click([256, 64, 128]);
    assert_eq!((entity(&editor, 2).position, entity(&editor, 2).rotation.y), (Some(at([128, 24, 64])), 90.0));
    assert_eq!(entity(&editor, 3).position, Some(at([240, 64, 128])));
    assert_eq!(entity(editor.keys("End"), 3).position, Some(at([240, 24, 128])));
    assert_eq!(editor.steps(), 3);
}

#[test]
fn an_entity_is_picked_by_its_box_and_dragged() {
    let mut editor = TestEditor::with_room();
    place(&mut editor, "info_player_start", [128, 0, 128]);
    assert_eq!(editor.keys("Escape").click([140, 56, 116]).selected(), [2]);
    assert_eq!(entity(editor.drag([140, 56, 116], [204, 56, 116]), 2).position, Some(at([192, 24, 128])));
}

#[test]
fn brushes_become_a_door_and_a_drawn_trigger_is_linked_to_it() {
    let mut editor = with_door_and_trigger();
    let [door, trigger] = [2, 4].map(|id| editor.map().brush(BrushId(id)).map(|it| (it.kind, it.entity.unwrap().0)));
    assert_eq!((door, trigger, editor.steps()), (Some((Detail, 3)), Some((Volume, 5)), 3));
    assert_eq!(entity(&editor, 3).properties.text("targetname"), Some("door1"));
    assert_eq!(entity(&editor, 5).properties.text("target"), Some("door1"));
    editor.tick();
    let link = [at([96, 32, 160]), at([200, 48, 32])];
    assert!(editor.overlay(editor.view(editor.view_kind)).lines.iter().any(|(ends, ..)| *ends == link));
    assert_eq!(editor.keys("Escape").click([96, 32, 160]).selected(), [4, 5], "a trigger has a symbol to click");
    assert_eq!(editor.keys("Alt+L").selected(), [2, 4, 3, 5]);
    assert!(!editor.can_make_entity("func_plat"), "a class that is clicked now must not replace the door");
    editor.run("entity.dissolve");
    assert!(editor.map().entities.is_empty() && editor.last_brush().kind == Detail);
}

#[test]
fn copies_of_both_ends_of_a_link_are_linked_to_each_other_only() {
    for keys in ["Alt+L Ctrl+D", "Alt+L Ctrl+Shift+D", "Alt+L Ctrl+Shift+D Enter Ctrl+A PageUp"] {
        let mut editor = with_door_and_trigger();
        editor.keys(keys).tick();
        assert_eq!(editor.entity_names(), ["door1", "door2"]);
        assert!(editor.map().entities.iter().all(|it| editor.links_of(it.id).count() == 1), "{keys}");
    }
    let mut editor = with_door_and_trigger();
    editor.keys("Ctrl+D").tick();
    assert_eq!(editor.links_of(EntityId(3)).count(), 2, "a copy of the trigger alone opens the same door");
}

#[test]
fn an_fgd_gives_classes_their_boxes_and_links_and_is_undone_like_any_edit() {
    let mut editor = TestEditor::with_room();
    define(&mut editor, "game.fgd", FGD);
    let [bat, rat] =
        [("monster_bat", 64), ("monster_rat", 192)].map(|(class, x)| place(&mut editor, class, [x, 0, 64]));
    assert_eq!(editor.box_of(entity(&editor, rat)), Some(between([176, 0, 56], [208, 64, 72])));
    set(&mut editor, "friend", "fang");
    set(&mut editor, "angle", 180.0);
    assert!(entity(&editor, rat).forward().abs_diff_eq(at([-1, 0, 0]), 1e-9));
    editor.set_property(&[Object::Entity(EntityId(bat)).into()], "targetname", Some("fang".into()));
    editor.tick();
    assert_eq!(editor.links_of(EntityId(bat)).collect::<Vec<_>>(), [[rat, bat].map(EntityId)]);
    editor.go_to_step(0);
    editor.tick();
    assert!(!editor.definitions().classes.contains_key("monster_rat"));
}

#[test]
fn definitions_that_cannot_be_read_say_where_and_change_nothing() {
    let mut editor = TestEditor::with_room();
    define(&mut editor, "game.fgd", "\n@PointClass = a [ b(string ]");
    assert!(editor.prompts.question.as_ref().unwrap().text.contains("game.fgd:2: this `(` is never closed"));
    assert_eq!(editor.steps(), 0);
}

#[test]
fn entities_of_two_classes_show_what_they_share_and_a_flag_leaves_the_other_flags() {
    let mut editor = TestEditor::with_room();
    define(&mut editor, "game.fgd", FGD);
    let ids = [("monster_bat", 64), ("monster_rat", 192)].map(|(class, x)| place(&mut editor, class, [x, 0, 64]));
    set(&mut editor, "spawnflags", 2.0);
    editor.select_objects(ids.map(|id| Object::Entity(EntityId(id))));
    let inspection = editor.inspection();
    assert_eq!(inspection.class.iter().map(|it| &it.field.key).collect::<Vec<_>>(), ["spawnflags", "health"]);
    assert_eq!((inspection.class[0].bits, inspection.class[1].shown()), ([0, 2], None));
    editor.set_bit(&inspection.class[0], 1, true);
    assert_eq!(ids.map(|id| entity(&editor, id).properties.number("spawnflags")), [Some(1.0), Some(3.0)]);
}

#[test]
fn each_tier_has_its_own_sections_and_a_game_adds_more() {
    let mut editor = TestEditor::with([Air, Solid, Detail, Volume].map(|kind| cuboid(kind, [0; 3], [64; 3])));
    define(&mut editor, "game.ron", SCHEMAS);
    assert_eq!(titles(&mut editor), ["Game"]);
    assert_eq!(titles(editor.select_brushes(&[1])), ["Room", "Lighting", "Gameplay"]);
    assert_eq!(titles(editor.select_brushes(&[2])), ["Solid", "Lighting"]);
    assert_eq!(titles(editor.select_brushes(&[4])), ["Volume"]);
    set(editor.select_brushes(&[1, 2, 3]), "game/danger", 0.5);
    let dangers = editor.map().brushes().map(|brush| brush.properties.number("game/danger"));
    assert_eq!(dangers.collect::<Vec<_>>(), [Some(0.5), None, Some(0.5), None]);
    for (brush, wanted) in [(1, &["Doorway", "Wall"][..]), (2, &["Wall"])] {
        editor.select(Selection::of_faces([FaceId { brush: BrushId(brush), index: 0 }]));
        assert_eq!(titles(&mut editor), wanted);
    }
}

#[test]
fn values_that_differ_are_mixed_a_default_is_not_stored_and_unknown_keys_are_kept() {
    let mut rooms: Vec<_> = (0..300).map(|x| cuboid(Air, [x * 128, 0, 0], [x * 128 + 64, 64, 64])).collect();
    rooms[299].properties.set("light/glow", 2.0);
    rooms[0].properties.set("mod/colour", "teal");
    let mut editor = TestEditor::with(rooms);
    editor.keys("Ctrl+A");
    let values = ["light/glow", "room/name", "mod/colour"].map(|key| value(&mut editor, key));
    assert_eq!(values, [Shared::Mixed, Shared::Unset, Shared::Mixed].map(Some));
    set(&mut editor, "light/glow", 3.0);
    assert_eq!(value(&mut editor, "light/glow"), Some(Shared::Same(3.0.into())));
    set(&mut editor, "light/glow", 1.0);
    let stored: Vec<_> = editor.map().brushes().flat_map(|brush| brush.properties.iter()).collect();
    assert_eq!(stored, [("mod/colour", &"teal".into())]);
}

#[test]
fn a_model_is_placed_picked_by_its_triangles_hidden_and_read_again() {
    let mut editor = TestEditor::with_room();
    let write = |editor: &TestEditor, side: f32| {
        let corners = [0.0, 0.0, 0.0, side, 0.0, 0.0, 0.0, side, 0.0].map(f32::to_le_bytes);
        fs::write(editor.path("sail.bin"), corners.as_flattened()).unwrap();
    };
    let corners = |editor: &mut TestEditor| {
        editor.tick();
        editor.finish_jobs();
        editor.tick();
        editor.props().values().map(|prop| prop.corners()).collect::<Vec<_>>()
    };
    write(&editor, 2.0);
    fs::write(editor.path("sail.gltf"), TRIANGLE).unwrap();
    editor.keys("Ctrl+S").choose("level.ron").run("entity.prop");
    editor.choose("sail.gltf").click([64, 0, 128]);
    assert_eq!(entity(&editor, 2).properties.text("model"), Some("sail.gltf"));
    assert_eq!(corners(&mut editor), [[at([64, 0, 128]), at([128, 64, 128])]]);
    assert_eq!(editor.click([120, 56, 128]).selected(), [1], "that is within its box, but beside it");
    assert_eq!(editor.click([72, 48, 128]).selected(), [2]);
    write(&editor, 1.0);
    editor.run("entity.reload");
    assert_eq!(corners(&mut editor)[0][1], at([96, 32, 128]));
    assert!(corners(editor.keys("H")).is_empty());
    define(&mut editor, "game.ron", r#"(classes: [(name: "boat", model: "sail.gltf")])"#);
    editor.apply("", &Edit::AddEntity(Entity::at("boat", at([64, 0, 64]))));
    assert_eq!(corners(&mut editor), [[at([32, 0, 64]), at([64, 32, 64])]], "its front is toward -Z");
    editor.keys("Ctrl+Z");
    let mut lost = Entity::at("prop", at([8; 3]));
    lost.properties.set("model", "lost.glb");
    editor.apply("", &Edit::AddEntity(lost));
    assert!(corners(&mut editor).is_empty() && editor.last_error().contains("lost.glb"));
}
