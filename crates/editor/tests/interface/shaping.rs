//! The tools that reshape brushes, by their keys.

use egui::{Event, Key, Modifiers};

use crate::driver::{Window, rooms};

const FLOOR: [f64; 3] = [192.0, 0.0, 64.0];

fn rooms_and_doorways(window: &mut Window) -> (usize, usize) {
    (window.editor().world().room_count(), window.editor().world().doorway_count())
}

fn air(window: &mut Window) -> f64 {
    window.editor().world().rooms().iter().map(|room| room.volume).sum::<f64>() / (256.0 * 128.0 * 256.0)
}

#[test]
fn a_room_is_divided_under_the_mouse_and_joined_again() {
    let mut window = Window::on(rooms(1));
    let floor = window.place_of(FLOOR);
    window.harness.hover_at(floor);
    assert_eq!(rooms_and_doorways(window.settle().press(Modifiers::SHIFT, Key::J)), (2, 1));
    assert_eq!(rooms_and_doorways(window.press(Modifiers::COMMAND, Key::A).press(Modifiers::NONE, Key::J)), (1, 0));
}

#[test]
fn two_rooms_merge_into_one_brush() {
    let mut window = Window::on(rooms(2));
    window.press(Modifiers::COMMAND, Key::A).press(Modifiers::COMMAND, Key::J);
    assert_eq!((window.editor().map().brush_table().len(), air(&mut window)), (1, 2.0));
}

#[test]
fn a_bevel_in_one_linked_copy_is_made_in_the_other() {
    let mut window = Window::on(rooms(1));
    window.press(Modifiers::COMMAND, Key::A).press(Modifiers::COMMAND | Modifiers::SHIFT, Key::D);
    let copy = window.editor().selection_bounds().unwrap();
    window.press(Modifiers::NONE, Key::E).click_at([copy.min.x, copy.max.y, copy.centre().z]);
    window.press(Modifiers::COMMAND, Key::B).screenshot("bevel");
    assert_eq!(Vec::from_iter(window.editor().map().brushes().map(|brush| brush.faces.len())), [7, 7]);
}

#[test]
fn extruded_air_is_the_same_room() {
    let mut window = Window::on(rooms(1));
    window.press(Modifiers::COMMAND, Key::A).press(Modifiers::NONE, Key::F);
    let [from, to] = [128.0, 256.0].map(|height| window.place_of([128.0, height, 128.0]));
    let press = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::COMMAND,
    };
    for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)] {
        window.harness.event_modifiers(event, Modifiers::COMMAND);
    }
    window.settle().screenshot("extrude");
    assert_eq!(
        (window.editor().map().brush_table().len(), rooms_and_doorways(&mut window), air(&mut window)),
        (2, (1, 0), 2.0)
    );
}
