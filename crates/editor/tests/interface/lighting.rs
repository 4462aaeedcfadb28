//! The inspector's sections for lights and decals.

use egui::{Key, Modifiers};
use glam::{DVec2, DVec3};
use hammerite_bake::keys;
use hammerite_core::{Decal, Edit, Entity};
use hammerite_edit::selected_lights;

use crate::driver::{Window, rooms};

fn enter(window: &mut Window, field: &str, text: &str) {
    window.click(field).type_text(text).press(Modifiers::NONE, Key::Enter);
}

#[test]
fn the_inspector_changes_lights_and_decals() {
    let mut window = Window::on(rooms(1));
    window.editor().add("Add light", &Edit::AddEntity(Entity::at("light", DVec3::new(128.0, 96.0, 128.0))));
    enter(window.settle().click("Spot"), "Radius", "12");
    let light = selected_lights(window.editor()).next().unwrap().properties.clone();
    assert_eq!([keys::CONE, keys::RADIUS].map(|key| light.number(key)), [Some(70.0), Some(12.0)]);

    let decal = Decal::on_wall("!moss", DVec3::new(128.0, 64.0, 0.0), DVec3::Z, DVec2::splat(64.0));
    window.editor().add("Add decal", &Edit::AddDecal(decal));
    enter(window.settle(), "Turn", "90");
    assert!(window.editor().map().decals.iter().next().unwrap().right.abs_diff_eq(32.0 * DVec3::Y, 1e-9));
}
