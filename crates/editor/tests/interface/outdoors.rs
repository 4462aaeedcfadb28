//! The dungeon dialog, and the terrain's.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use hammerite_core::Map;
use hammerite_core::sculpting::DabKind;

use crate::driver::Window;

#[test]
fn the_dungeons_plan_follows_the_form_and_an_impossible_recipe_says_why() {
    let mut window = Window::on(Map::default());
    let first = window.click("Generate").click("Dungeon").screenshot("dungeon");
    let plan = window.harness.get_by_label("Plan of the dungeon").rect();
    let second = window.click("Next seed").screenshot("dungeon_next_seed");
    let changed = first.enumerate_pixels().filter(|&(x, y, pixel)| second.get_pixel(x, y) != pixel);
    assert!(changed.filter(|&(x, y, _)| plan.contains(egui::pos2(x as f32, y as f32))).count() > 10_000);

    window.editor().recipe_mut().rooms = Some(0);
    assert!(window.settle().shows("It asks for 0 rooms, and may have 1 to 20000."));
    window.editor().recipe_mut().rooms = Some(3);
    window.click("Keep").click("Add to the map");
    assert_eq!(window.editor().map().groups.iter().map(|group| &group.name).collect::<Vec<_>>(), ["Keep"]);
    assert!(window.press(Modifiers::COMMAND, Key::Z).editor().map().groups.is_empty());
}

#[test]
fn a_terrain_is_added_and_painted_from_the_menu_and_the_toolbar() {
    let mut window = Window::on(Map::default());
    window.click("Terrain").click("Add terrain").click("129").press(Modifiers::NONE, Key::Enter);
    window.click("Paint").drag([-200.0, 0.0, 0.0], [200.0, 0.0, 0.0]).screenshot("terrain");
    let terrain = window.editor().terrain().unwrap();
    assert!(
        terrain.sculpture.dabs().all(|dab| dab.kind == DabKind::Paint) && terrain.field().weight([64, 64], 1) > 200
    );
}
