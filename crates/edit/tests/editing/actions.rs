//! The table of actions, and rebinding its keys.

use std::collections::HashSet;

use hammerite_edit::{Action, Editor, MENUS, Preferences, keys_page};

use crate::driver::TestEditor;

#[test]
fn every_action_has_its_own_id_and_keys_and_a_menu() {
    let (mut ids, mut keys) = (HashSet::new(), HashSet::new());
    for action in Action::all() {
        assert!(ids.insert(action.id), "{} is there twice", action.id);
        assert!(MENUS.contains(&action.menu.split('/').next().unwrap()), "{}", action.id);
        assert!(action.help.ends_with('.'), "the help of {} is no sentence", action.id);
        assert_eq!(action.default_shortcuts().len(), action.keys.len(), "{} has a key that does not parse", action.id);
        for shortcut in action.default_shortcuts() {
            assert!(Preferences::default().bind(action, shortcut.clone()).is_ok(), "{shortcut} is for flying");
            assert!(keys.insert(shortcut.clone()), "{shortcut} of {} is taken", action.id);
        }
    }
}

#[test]
fn the_keys_page_is_the_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/keys.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, keys_page()).unwrap();
    }
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page == keys_page(), "docs/keys.md is out of date: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_palette_puts_a_match_in_the_label_first() {
    assert_eq!(Action::search("undo")[0].id, "edit.undo");
    assert_eq!(Action::search("SKY open")[0].id, "brush.open_to_sky");
    assert!(Action::search("zzz").is_empty());
}

#[test]
fn a_rebound_key_leaves_its_old_action_and_lasts_into_the_next_session() {
    let mut editor = TestEditor::with_room();
    let taken_from = editor.preferences.bind(Action::find("select.all").unwrap(), "H".parse().unwrap());
    assert_eq!(taken_from.unwrap().unwrap().id, "select.hide");
    editor.save_preferences();
    editor.preferences =
        Editor::start(editor.folders.clone(), Some(&editor.path("new.ron")), Vec::new()).unwrap().preferences;
    assert_eq!(editor.keys("Ctrl+A").selected(), [0; 0]);
    assert_eq!(editor.keys("H H").selected(), [1]);
}

#[test]
fn damaged_preferences_are_reported_and_wild_ones_are_tamed() {
    let editor = TestEditor::with([]);
    let start = |text: &str| {
        hammerite_formats::save_atomically(&editor.folders.config.join("preferences.ron"), text.as_bytes()).unwrap();
        Editor::start(editor.folders.clone(), Some(&editor.path("new.ron")), Vec::new()).unwrap()
    };
    assert!(start("(\nfly_speed: fast)").prompts.notices[0].text.contains("preferences.ron:2"));
    assert_eq!(start("\u{feff}(\r\nfield_of_view: 900, interface_scale: 0)").preferences.field_of_view, 110.0);
}

#[test]
fn a_held_key_goes_on_nudging_but_places_no_more_lights() {
    let mut editor = TestEditor::with_room();
    editor.point_at([128, 0, 128]).keys("L PageUp");
    ["L", "PageUp"].into_iter().for_each(|key| editor.key_held(&key.parse().unwrap()));
    let heights: Vec<_> = editor.map().entities.iter().map(|light| light.position.unwrap().y).collect();
    assert_eq!(heights, [96.0 + 128.0]);
}
