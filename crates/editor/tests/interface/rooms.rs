//! The Rooms and Problems panels, and play mode.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use glam::dvec3;
use hammerite_core::{Edit, Entity};
use hammerite_edit::{Request, ViewKind};

use crate::driver::{Window, rooms};

#[test]
fn a_room_and_a_doorway_are_renamed_in_the_list_and_a_click_on_the_plan_selects() {
    let mut window = Window::on(rooms(3));
    window.editor().request(Request::Show("Rooms"));
    for (row, name) in [("Room 1 – Room 2", "gate"), ("Room 3", "vault")] {
        window.settle();
        window.harness.get_by_label(row).click();
        window.settle().click("Rename the selected").type_text(name).press(Modifiers::NONE, Key::Enter);
    }
    let world = window.editor().world().clone();
    assert_eq!((world.doorways()[0].name.as_deref(), world.rooms()[2].name.as_deref()), (Some("gate"), Some("vault")));
    window.click("Plan").click("Plan of the rooms").screenshot("plan");
    assert_eq!(window.editor().selection().brushes().map(u32::from).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_problem_is_flown_to_and_its_button_fixes_it() {
    let (mut window, buried) = (Window::on(rooms(1)), dvec3(128.0, 150.0, 128.0));
    window.editor().apply("", &Edit::AddEntity(Entity::at("light", buried)));
    window.press(Modifiers::NONE, Key::F4).click("The light 2 is in rock");
    let view = *window.editor().view(ViewKind::Perspective);
    assert!(view.project(buried).unwrap().distance(view.size / 2.0) < 1.0);
    assert!(window.click("Move into the air").settle().shows("No problems"));
}

#[test]
fn in_play_the_keys_walk_and_escape_gives_the_editor_back() {
    let mut window = Window::on(rooms(2));
    window.editor().view_mut(ViewKind::Perspective).look_from(dvec3(64.0, 50.0, 128.0), dvec3(500.0, 50.0, 128.0));
    assert!(window.press(Modifiers::NONE, Key::F5).editor().game().is_some());
    window.harness.key_down(Key::W);
    window.harness.run_steps(20);
    window.harness.key_up(Key::W);
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.editor().game().is_none() && window.editor().view(ViewKind::Perspective).position.x > 300.0);
}
