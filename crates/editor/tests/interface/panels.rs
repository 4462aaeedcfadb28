//! Menus, panels and dialogs.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use hammerite_edit::{Action, Request};
use hammerite_editor::PANELS;

use crate::driver::{Window, rooms};

fn program(window: &mut Window) -> Vec<u32> {
    window.editor().map().brush_ids().map(u32::from).collect()
}

#[test]
fn menus_and_the_palette_run_actions() {
    let mut window = Window::on(rooms(2));
    window.click("Air 2").click("Edit").click("Delete");
    assert_eq!(program(&mut window), [1]);
    window.press(Modifiers::COMMAND, Key::P).type_text("undo").screenshot("palette");
    assert_eq!(program(window.press(Modifiers::NONE, Key::Enter)), [1, 2]);
}

#[test]
fn the_program_list_draws_only_visible_rows_and_a_drag_reorders_it() {
    let mut window = Window::on(rooms(2000));
    assert!((5..20).contains(&window.harness.query_all_by_label_contains("Air ").count()));
    let [first, third] = ["Air 1", "Air 3"].map(|label| window.harness.get_by_label(label).rect().center());
    window.drag_with(PointerButton::Primary, first, third + vec2(0.0, 6.0));
    assert_eq!(program(&mut window)[..4], [2, 3, 1, 4]);
    assert!(window.click("Find by name").type_text("1999").shows("Air 1999"));
    assert_eq!(window.editor().grid.size, 64.0, "digits typed in a field must not reach the action table");
}

#[test]
fn the_inspector_resizes_and_the_history_panel_goes_back() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").click("Size Y").type_text("200").press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.editor().world().bounds().max.y, 200.0);
    window.editor().request(Request::Show("History"));
    window.settle().click("Open");
    assert_eq!(window.editor().world().bounds().max.y, 128.0);
}

#[test]
fn the_file_dialog_saves_under_a_typed_name_and_asks_before_replacing() {
    let mut window = Window::on(rooms(1));
    let path = window.folder.path().join("hall");
    for is_there in [false, true] {
        window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.harness.event(egui::Event::Text(path.display().to_string()));
        window.settle().screenshot("save");
        assert_eq!(window.press(Modifiers::NONE, Key::Enter).shows("Replace"), is_there);
        assert_eq!(hammerite_formats::read_map(&path.with_extension("ron")).unwrap().map, rooms(1));
    }
}

#[test]
fn a_key_is_rebound_in_the_keys_dialog() {
    let mut window = Window::on(rooms(1));
    window.editor().run("help.keys");
    window.settle().click("File › New").press(Modifiers::ALT, Key::J).screenshot("keys");
    assert_eq!(window.editor().preferences.shortcuts(Action::find("file.new").unwrap()), ["Alt+J".parse().unwrap()]);
}

#[test]
fn the_array_dialog_previews_and_escape_drops_the_preview() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").editor().run("edit.array");
    assert!(window.settle().shows("4 rooms"));
    assert!(window.press(Modifiers::NONE, Key::Escape).shows("1 room"));
    window.editor().run("edit.array");
    assert_eq!(program(window.settle().click("Make copies")), [1, 2, 3, 4]);
}

#[test]
fn the_hollow_dialog_says_when_the_walls_do_not_fit() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").editor().run("brush.hollow");
    window.settle().editor().state_mut::<hammerite_edit::CutOptions>().wall = 64.0;
    assert!(window.settle().shows("Brush 1 is too thin for walls 64 thick."));
}

#[test]
fn every_default_key_is_one_that_a_keyboard_sends() {
    for shortcut in Action::all().flat_map(Action::default_shortcuts) {
        let key = Key::from_name(&shortcut.key).unwrap_or_else(|| panic!("{shortcut} names no key"));
        assert_eq!(hammerite_editor::shortcut(key, Modifiers::NONE).unwrap().key, shortcut.key);
    }
}

#[test]
fn the_camera_moves_beside_a_dialog_that_previews() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").editor().run("edit.array");
    let (wall, before) = (window.settle().place_of([256.0, 64.0, 128.0]), window.editor().views[0].yaw);
    window.drag_with(PointerButton::Secondary, wall, wall + vec2(100.0, 0.0));
    assert!(window.editor().views[0].yaw < before && window.shows("4 rooms"));
}

#[test]
fn every_tool_and_dialog_fits_a_small_window() {
    let mut window = Window::on(rooms(1));
    window.harness.set_size(vec2(800.0, 500.0));
    let screen = window.settle().harness.ctx.content_rect();
    for tool in Action::all().filter(|action| action.id.starts_with("tool.")) {
        let button = window.harness.get_all_by_label(tool.label).next().unwrap().rect();
        assert!(screen.contains_rect(button), "{} is at {button}", tool.label);
    }
    for action in ["help.palette", "help.mouse", "help.keys", "edit.preferences", "file.open"] {
        window.editor().run(action);
        let context = window.settle().harness.ctx.clone();
        let dialog = context.memory(|memory| memory.area_rect(memory.top_modal_layer().unwrap().id)).unwrap();
        assert!(screen.contains_rect(dialog), "{action} is at {dialog}");
        window.press(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn the_history_panel_keeps_the_present_step_in_sight() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").editor().request(Request::Show("History"));
    for step in 0..40 {
        window.editor().run(if step == 20 { "edit.duplicate" } else { "edit.nudge_up" });
    }
    assert!(!window.settle().shows("Duplicate"));
    for step in [30, 21] {
        window.editor().go_to_step(step);
        window.harness.step();
    }
    assert!(window.settle().shows("Duplicate"));
}

#[test]
fn a_slow_click_is_a_click() {
    let mut window = Window::on(rooms(2));
    let pos = window.harness.get_by_label("Air 2").rect().center();
    window.harness.hover_at(pos);
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        window.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        window.harness.run_steps(12);
        assert_eq!(window.editor().selection().is_empty(), pressed);
    }
}

#[test]
fn every_panel_is_opened_by_an_action() {
    let mut window = Window::on(rooms(1));
    let of_panels = || Action::all().filter(|action| action.menu == "View/Panels" && action.id != "panel.reset");
    assert_eq!(Vec::from_iter(of_panels().map(|it| it.label)), Vec::from_iter(PANELS.iter().map(|it| it.title)));
    assert!(!window.shows("Add terrain…"));
    window.editor().run("panel.terrain");
    assert!(window.settle().shows("Add terrain…"));
}

#[test]
fn enter_accepts_a_dialog_with_the_number_that_was_being_typed() {
    let mut window = Window::on(rooms(1));
    window.click("Air 1").editor().run("edit.array");
    window.settle().click("Move each Y").type_text("512").press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.editor().world().bounds().max.y, 3.0 * 512.0 + 128.0);
}
