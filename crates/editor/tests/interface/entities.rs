//! The Entities panel, and the inspector's sections for classes and schemas.

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use glam::dvec3;
use hammerite_core::{BrushId, Value};
use hammerite_edit::Request;

use crate::driver::{Window, rooms};

#[test]
fn a_class_is_dragged_into_the_level_and_its_fields_are_set() {
    let mut window = Window::on(rooms(1));
    window.editor().request(Request::Show("Entities"));
    window.settle().click("Search classes").type_text("soun");
    let (from, to) = (window.harness.get_by_label("sound").rect().center(), window.place_of([128.0, 0.0, 128.0]));
    window.drag_with(PointerButton::Primary, from, to);
    window.harness.get_by_label("Loops").click();
    window.settle().screenshot("entities");
    let sound = window.editor().map().entities.iter().next().unwrap().clone();
    assert_eq!((sound.class.as_str(), sound.position), ("sound", Some(dvec3(128.0, 16.0, 128.0))));
    assert_eq!(Vec::from_iter(sound.properties.iter()), [("loop", &Value::Bool(false))]);
}

#[test]
fn a_mixed_value_is_typed_once_for_all_and_unset_again() {
    let mut map = rooms(2);
    map.brush_mut(BrushId(2)).unwrap().properties.set("sound/reverb", 2.0);
    let mut window = Window::on(map);
    let reverbs = |window: &mut Window| {
        Vec::from_iter(window.editor().map().brushes().map(|it| it.properties.number("sound/reverb")))
    };
    window.press(Modifiers::COMMAND, Key::A).harness.get_by_label("Reverb").scroll_to_me();
    window.settle().settle().harness.get_by_label("Reverb").click();
    window.settle().type_text("0").press(Modifiers::NONE, Key::Enter).screenshot("mixed");
    assert_eq!(reverbs(&mut window), [Some(0.0); 2]);
    window.harness.get_by_role_and_label(egui::Role::Button, "Unset").click();
    assert_eq!(reverbs(window.settle()), [None; 2]);
}

#[test]
fn lights_that_differ_are_marked_where_they_do() {
    let mut map = rooms(1);
    for intensity in [10.0, 20.0] {
        let mut light = hammerite_core::Entity::at("light", dvec3(intensity, 64.0, 64.0));
        (light.id, light.properties) = (map.new_id(), light.properties.with("intensity", intensity));
        map.entities.set(light);
    }
    let mut window = Window::on(map);
    window.press(Modifiers::COMMAND, Key::A);
    let says_mixed = |label| window.harness.get_by_label(label).value().is_some_and(|text| text == "Mixed");
    assert_eq!(["Intensity", "Radius"].map(says_mixed), [true, false]);
}
