//! Groups, layers, linked groups, the clipboard and prefabs.

use hammerite_core::BrushKind::{Air, Solid};
use hammerite_core::{BrushId, Edit};
use hammerite_edit::{LAYER_HIDDEN, LAYER_LOCKED, Request};

use crate::driver::{TestEditor, between, cuboid};

/// A room with two selected crates in it.
fn with_crates() -> TestEditor {
    let mut editor = TestEditor::with([
        cuboid(Air, [-128, 0, -128], [512, 256, 384]),
        cuboid(Solid, [0, 0, 0], [64, 64, 64]),
        cuboid(Solid, [0, 0, 128], [64, 64, 192]),
    ]);
    editor.select_brushes(&[2, 3]);
    editor
}

fn copied(editor: &mut TestEditor, keys: &str) -> String {
    let Some(Request::Copy(text)) = editor.keys(keys).prompts.requests.pop() else { panic!("nothing was copied") };
    text
}

fn heights(editor: &TestEditor) -> Vec<f64> {
    editor.map().brush_ids().skip(1).map(|id| editor.bounds_of(id.0).min.y).collect()
}

#[test]
fn a_group_is_one_thing_to_click_until_it_is_opened_or_taken_apart() {
    let mut editor = with_crates();
    assert_eq!(editor.keys("Ctrl+G Escape").click([32, 64, 32]).selected(), [2, 3]);
    assert_eq!(editor.keys("Enter").click([32, 64, 32]).selected(), [2]);
    assert_eq!(editor.keys("Escape Escape").selected(), [2, 3]);
    assert_eq!(editor.keys("Ctrl+Shift+G").click([32, 64, 160]).selected(), [3]);
}

#[test]
fn an_edit_within_a_linked_copy_is_made_in_both_in_one_step() {
    let mut editor = with_crates();
    editor.keys("Ctrl+Shift+D Right");
    assert_eq!(editor.selection_bounds(), Some(between([192, 0, 0], [256, 64, 192])));
    editor.keys("Enter").click([224, 64, 160]).keys("PageUp");
    assert_eq!(heights(&editor), [0.0, 64.0, 0.0, 64.0]);
    assert_eq!(heights(editor.keys("Ctrl+Z")), [0.0; 4]);
    editor.keys("Ctrl+D");
    assert_eq!((editor.selected().len(), heights(&editor).len()), (1, 6));
}

#[test]
fn new_things_go_into_the_current_layer_which_hides_and_locks_them() {
    let mut editor = with_crates();
    editor.apply("", &Edit::AddLayer { name: "Crates".into() });
    let layer = editor.map().groups.iter().next().unwrap().id;
    editor.set_current_layer(Some(layer));
    editor.keys("Escape").drag([256, 0, 0], [320, 0, 64]).point_at([320, 64, 64]).button_down().button_up();
    let added = editor.last_brush();
    assert_eq!((added.group, added.kind), (Some(layer), Solid));
    editor.toggle_layer(layer, LAYER_LOCKED);
    assert!(editor.click([288, 64, 32]).selected().is_empty());
    editor.toggle_layer(layer, LAYER_HIDDEN);
    assert!(editor.keys("Shift+H").click([288, 64, 32]).visibility.hidden_brushes().contains(&added.id));
    assert_eq!(editor.keys("Ctrl+Z Ctrl+Z").click([288, 64, 32]).selected(), [added.id.0]);
}

#[test]
fn what_is_cut_in_one_editor_is_pasted_in_another_in_place_or_under_the_mouse() {
    let mut from = with_crates();
    let original = from.map().brush(BrushId(2)).unwrap().faces.clone();
    let text = copied(from.keys("Ctrl+G"), "Ctrl+X");
    assert_eq!((from.map().brush_table().len(), from.map().groups.len()), (1, 0));
    let mut into = TestEditor::with([cuboid(Air, [-128, 32, -128], [512, 256, 384])]);
    into.keys("Ctrl+Alt+V").clipboard_arrived(&text.replace('\n', "\r\n"));
    assert_eq!(into.map().brushes().nth(1).unwrap().faces, original);
    into.point_at([288, 32, 96]).keys("Ctrl+V").clipboard_arrived(&text);
    assert_eq!(into.selection_bounds(), Some(between([256, 32, 0], [320, 96, 192])));
    assert_eq!((into.steps(), into.map().groups.len()), (2, 2));
}

#[test]
fn a_brush_copied_in_trenchbroom_is_pasted() {
    let text = "// brush 0\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n\
        ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 64 32 16 ) ( 64 33 16 ) ( 65 32 16 ) a 0 0 0 1 1\n\
        ( 64 32 16 ) ( 65 32 16 ) ( 64 32 17 ) a 0 0 0 1 1\n( 64 32 16 ) ( 64 32 17 ) ( 64 33 16 ) a 0 0 0 1 1\n}\n";
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+Alt+V").clipboard_arrived(text);
    assert_eq!(editor.selection_bounds(), Some(between([0, 0, -32], [64, 16, 0])));
}

#[test]
fn a_clipboard_of_other_text_says_so_and_changes_nothing() {
    let mut editor = TestEditor::with_room();
    editor.keys("Ctrl+V").clipboard_arrived("milk, eggs");
    assert!(editor.last_error().contains("does not hold a piece of a map") && editor.steps() == 0);
}

#[test]
fn a_saved_prefab_is_previewed_turned_and_placed_as_a_group() {
    let mut editor = with_crates();
    editor.run("prefab.save");
    editor.choose("crates.ron").run("prefab.place");
    let pointer = editor.choose("crates.ron").point_at([288, 0, 96]).pointer().unwrap();
    editor.scroll(pointer, 1);
    assert_eq!((editor.document.shown_map().brush_table().len(), editor.steps()), (5, 0));
    editor.button_down().button_up();
    assert_eq!(editor.selection_bounds(), Some(between([192, 0, 64], [384, 64, 128])));
    assert_eq!(editor.map().groups.iter().map(|group| &group.name).collect::<Vec<_>>(), ["crates"]);
}
