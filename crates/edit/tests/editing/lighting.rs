//! Lights, their handles, decals, live light and the bake.

use std::time::Duration;

use glam::{DVec2, DVec3};
use hammerite_bake::{Beam, keys};
use hammerite_core::{Edit, Entity};
use hammerite_edit::{HandleShape, Pointer, ViewKind, selected_lights};
use hammerite_formats::light_file::{self, Unusable};

use crate::driver::{TestEditor, at};

fn lit_room() -> TestEditor {
    let mut editor = TestEditor::with_room();
    editor
        .look_from([128, 64, 250], [128, 50, 0])
        .add("Add light", &Edit::AddEntity(Entity::at("light", at([128, 80, 100]))));
    editor
}

fn light(editor: &TestEditor) -> Entity {
    selected_lights(editor).next().unwrap().clone()
}

fn save_as(editor: &mut TestEditor, name: &str) {
    editor.run("file.save_as");
    editor.choose(name).finish_jobs();
    editor.tick();
    editor.finish_jobs();
}

fn stored_bake(editor: &TestEditor) -> Result<usize, Unusable> {
    light_file::read(&editor.path("room.ron"), editor.world(), &editor.textures).map(|lightmap| lightmap.texels())
}

/// Drags one of the handles of a shape to where `to` puts it on the screen.
fn drag_handle(editor: &mut TestEditor, shape: HandleShape, index: usize, to: impl Fn(DVec2) -> DVec2) {
    let view = *editor.view(ViewKind::Perspective);
    let handle = editor.overlay(&view).handles.into_iter().filter(|handle| handle.1 == shape).nth(index).unwrap().0;
    let from = editor.pointer_at(handle);
    editor.press(from);
    editor.release(Pointer { at: to(from.at), ..from }, false);
}

#[test]
fn a_bake_is_shown_saved_with_the_map_and_cleared() {
    let mut editor = lit_room();
    editor.keys("F9").finish_jobs();
    let texels = editor.lightmap.as_ref().unwrap().texels();
    save_as(&mut editor, "room.ron");
    assert_eq!(stored_bake(&editor), Ok(texels));
    editor.run("light.switch");
    assert_eq!(stored_bake(&editor), Err(Unusable::Stale));
    editor.run("light.bake_draft");
    editor.finish_jobs();
    assert_eq!(stored_bake(&editor), Ok(texels));
    editor.run("light.clear");
    assert_eq!((stored_bake(&editor), editor.lightmap.is_some()), (Err(Unusable::Missing), false));
}

#[test]
fn a_cancelled_bake_shows_nothing() {
    let mut editor = lit_room();
    assert!(editor.run("light.bake_final") && editor.run("light.cancel"));
    editor.finish_jobs();
    assert!(editor.lightmap.is_none() && !editor.is_baking());
}

#[test]
fn opening_a_map_shows_its_bake_unless_any_byte_of_it_is_damaged() {
    let mut editor = lit_room();
    save_as(&mut editor, "room.ron");
    editor.keys("F9").finish_jobs();
    let (path, whole) = (editor.path("room.light"), std::fs::read(editor.path("room.light")).unwrap());
    let mut reopened_with = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        editor.open_after_asking(path.with_extension("ron"));
        editor.finish_jobs();
        editor.prompts.notices.clear();
        editor.tick();
        editor.finish_jobs();
        (editor.lightmap.is_some(), editor.prompts.notices.iter().any(|notice| notice.text.contains("damaged")))
    };
    assert_eq!(reopened_with(&whole), (true, false));
    for place in [0, 9, 20, whole.len() / 2, whole.len() - 1] {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        assert_eq!([reopened_with(&flipped), reopened_with(&whole[..place])], [(false, true); 2], "at byte {place}");
    }
}

#[test]
fn with_a_window_the_light_follows_an_edit_by_itself() {
    let (mut editor, (sender, frames)) = (lit_room(), std::sync::mpsc::channel());
    editor.set_waker(move || _ = sender.send(()));
    let floor_when_settled = |editor: &mut TestEditor| loop {
        editor.document.finish_compiling();
        editor.tick();
        if editor.statuses.get("light").is_some_and(|status| status == "lit live") {
            let hit = editor.world().nearest_surface(at([128, 1, 100])).unwrap();
            break editor
                .lightmap
                .as_ref()
                .unwrap()
                .sample(hit.chunk.key, hit.index, hit.surface, hit.point)
                .unwrap()
                .x;
        }
        frames.recv_timeout(Duration::from_secs(120)).unwrap();
    };
    let before = floor_when_settled(&mut editor);
    let brighter = Entity { properties: light(&editor).properties.with(keys::INTENSITY, 80.0), ..light(&editor) };
    editor.apply("Change light", &Edit::SetEntity(brighter));
    assert!(before > 1.0 && (floor_when_settled(&mut editor) / before - 2.0).abs() < 0.03);
}

#[test]
fn handles_set_the_direction_cone_and_reach_of_our_lights_and_of_quakes() {
    for keys in [vec![("cone", 60.0.into())], vec![("light", 100.0.into()), ("mangle", "0 -90 0".into())]] {
        let mut editor = lit_room();
        let spot = Entity {
            properties: keys.into_iter().collect::<Vec<(&str, hammerite_core::Value)>>().into_iter().collect(),
            ..light(&editor)
        };
        editor.apply("Change light", &Edit::SetEntity(spot));
        let beam = |editor: &TestEditor| Beam::of(&light(editor), editor.map()).unwrap();
        let (narrow, steps, centre) =
            (beam(&editor).cone.unwrap(), editor.steps(), editor.pointer_at(at([128, 80, 100])).at);
        drag_handle(&mut editor, HandleShape::Square, 0, |at| at.with_y(centre.y + 30.0));
        assert!(beam(&editor).cone.unwrap() > narrow + 15.0);
        let aside = editor.pointer_at(at([178, 80, 100])).at;
        drag_handle(&mut editor, HandleShape::Square, 1, |_| aside);
        assert!((beam(&editor).reach.unwrap() - 50.0).abs() < 0.01);
        let target = editor.pointer_at(at([60, 30, 0])).at;
        drag_handle(&mut editor, HandleShape::Diamond, 0, |_| target);
        assert!(beam(&editor).direction.unwrap().as_dvec3().abs_diff_eq(at([-68, -50, -100]).normalize(), 0.002));
        assert_eq!(editor.steps(), steps + 3);
    }
}

#[test]
fn a_click_with_the_decal_tool_lays_a_decal_on_the_wall() {
    let mut editor = lit_room();
    editor.run("tool.decal");
    editor.click([100, 60, 0]);
    let decal = editor.map().decals.iter().next().unwrap().clone();
    assert_eq!((decal.position, decal.normal(), decal.right), (at([100, 60, 0]), DVec3::Z, at([32, 0, 0])));
    assert!(!decal.pieces(editor.world()).is_empty());
    assert!(editor.keys("Ctrl+Z").map().decals.is_empty());
}
