//! Much input in one frame does what it would have done in many.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use hammerite_edit::Request;

use crate::driver::{Window, rooms};

/// The mouse goes on elsewhere afterwards.
fn drag(from: Pos2, to: Pos2) -> [Event; 5] {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false), Event::PointerMoved(from)]
}

fn tap(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

#[test]
fn a_texture_and_a_class_are_dropped_where_the_button_came_up() {
    let mut window = Window::on(rooms(1));
    let (floor, texture) = (window.place_of([128.0, 0.0, 128.0]), window.harness.get_by_label("accent").rect());
    window.all_at_once(drag(texture.center(), floor));
    let faces = window.editor().map().brushes().flat_map(|brush| &brush.faces);
    assert_eq!(faces.filter(|face| &*face.look.texture == "accent").count(), 1);

    window.editor().request(Request::Show("Entities"));
    let class = window.settle().harness.get_by_role_and_label(egui::Role::Button, "info_goal").rect();
    assert_eq!(window.all_at_once(drag(class.center(), floor)).editor().map().entities.len(), 1);
}

#[test]
fn a_drag_is_saved_under_a_name_that_was_typed_before_the_dialog_showed() {
    let mut window = Window::on(Default::default());
    let [from, to] = [[0.0; 3], [256.0, 0.0, 256.0]].map(|point| window.place_of(point));
    let path = window.folder.path().join("hall.ron");
    let saving = tap(Modifiers::COMMAND, Key::S).into_iter().chain([Event::Text(path.display().to_string())]);
    window.all_at_once(drag(from, to).into_iter().chain(saving).chain(tap(Modifiers::NONE, Key::Enter)));
    assert_eq!(hammerite_formats::read_map(&path).unwrap().map.brush_table().len(), 1);
}

#[test]
fn letters_after_ctrl_p_go_to_the_palette() {
    let mut window = Window::on(rooms(2));
    let letters = [Key::I, Key::N, Key::V].into_iter().flat_map(|key| {
        let [down, up] = tap(Modifiers::NONE, key);
        [down, Event::Text(key.name().into()), up]
    });
    let events = tap(Modifiers::COMMAND, Key::P).into_iter().chain(letters).chain(tap(Modifiers::NONE, Key::Enter));
    let editor = window.all_at_once(events).editor();
    assert_eq!((editor.selection().objects.len(), editor.map().brush_table().len()), (2, 2));
}

#[test]
fn a_key_in_the_frame_after_the_palette_closed_is_the_editors() {
    let mut window = Window::on(rooms(1));
    let [down, up] = tap(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::COMMAND, Key::P).all_at_once([down]);
    window.all_at_once([up].into_iter().chain(tap(Modifiers::NONE, Key::Num1)));
    assert_eq!(window.editor().grid.size, 1.0);
}
