//! The mouse and the keys in the viewport, and what it shows.

use egui::{Key, Modifiers, PointerButton, vec2};
use hammerite_core::Map;
use hammerite_edit::{ViewKind, colours};
use image::RgbaImage;

use crate::driver::{Window, rooms};

fn pixel(picture: &RgbaImage, at: egui::Pos2) -> [u8; 4] {
    picture.get_pixel(at.x as u32, at.y as u32).0
}

#[test]
fn carving_two_rooms_shows_them_and_the_status_bar_counts_them() {
    let mut window = Window::on(Map::default());
    let floor = window.place_of([90.0, 0.0, 210.0]);
    let empty = pixel(&window.screenshot("empty"), floor);
    window.drag([0.0, 0.0, 0.0], [256.0, 0.0, 256.0]);
    assert!(window.shows("1 room") && window.shows("Air 1"));
    window.drag([256.0, 20.0, 190.0], [256.0, 70.0, 130.0]).press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::NONE, Key::Escape);
    window.drag([256.0, 20.0, 64.0], [256.0, 70.0, 128.0]).click_at([384.0, 70.0, 128.0]);
    assert!(window.shows("2 rooms") && window.shows("1 doorway"));
    let carved = pixel(&window.screenshot("two_rooms"), floor);
    assert!(empty[0] < 60 && carved[0] > 90, "rock is {empty:?} and the floor {carved:?}");
    assert!(window.press(Modifiers::COMMAND, Key::Z).shows("1 room"));
}

#[test]
fn the_selection_is_outlined_in_its_kinds_colour_at_200_percent() {
    let mut window = Window::scaled(rooms(1), 2.0);
    let on_edge = window.place_of([60.0, 128.0, 256.0]) * 2.0;
    let is_outlined = |picture: RgbaImage| {
        assert_eq!(picture.dimensions(), (2560, 1440));
        pixel(&picture, on_edge).iter().zip(colours::AIR).all(|(seen, wanted)| seen.abs_diff(wanted) < 24)
    };
    assert!(!is_outlined(window.screenshot("unselected")));
    assert!(is_outlined(window.click_at([90.0, 0.0, 210.0]).screenshot("selected")));
}

#[test]
fn a_right_drag_looks_round_and_a_right_click_opens_the_menu() {
    let mut window = Window::on(rooms(1));
    let (wall, before) = (window.place_of([256.0, 64.0, 128.0]), *window.editor().view(ViewKind::Perspective));
    window.drag_with(PointerButton::Secondary, wall, wall).click("Next room");
    assert!(window.shows("2 rooms"));
    window.drag_with(PointerButton::Secondary, wall, wall + vec2(100.0, 0.0));
    let after = *window.editor().view(ViewKind::Perspective);
    assert!(after.position == before.position && after.forward().dot(before.right()) > 0.2);
}

#[test]
fn w_flies_forward_but_not_with_ctrl() {
    let mut window = Window::on(rooms(1));
    let before = *window.editor().view(ViewKind::Perspective);
    let mut flown = |modifiers| {
        window.harness.key_down_modifiers(modifiers, Key::W);
        window.settle().harness.key_up(Key::W);
        (window.settle().editor().view(ViewKind::Perspective).position - before.position).dot(before.forward())
    };
    assert_eq!(flown(Modifiers::COMMAND), 0.0);
    assert!(flown(Modifiers::NONE) > 50.0);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut window = Window::on(rooms(2));
    window.click_at([90.0, 0.0, 210.0]).press(Modifiers::NONE, Key::F2).screenshot("four_views");
    window.harness.run_steps(10);
    let delay = window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert!(
        delay > std::time::Duration::from_secs(3600),
        "a frame is wanted in {delay:?}: {:?}",
        window.harness.ctx.repaint_causes()
    );
}

#[test]
fn a_key_that_comes_up_as_another_letter_works_again() {
    let mut window = Window::on(rooms(1));
    for _ in 0..2 {
        window.editor().grid.size = 64.0;
        for (key, pressed) in [(Key::Exclamationmark, true), (Key::Num1, false)] {
            let (physical_key, modifiers) = (Some(Key::Num1), Modifiers::NONE);
            window.harness.event(egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        }
        assert_eq!(window.settle().editor().grid.size, 1.0);
    }
}
