//! The sections that schemas give the selection, and the keys that nothing defines.

use egui::{Id, Key, Ui};
use hammerite_edit::{Editor, parse_value};

use super::settings;
use crate::widgets;

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let inspection = editor.inspection();
    for (title, section) in &inspection.sections {
        // The Face section has a control of its own for the lock.
        let shown = section.iter().filter(|setting| setting.field.key != hammerite_core::keys::UV_LOCK);
        widgets::section(ui, title, |ui| shown.for_each(|setting| settings::row(ui, editor, setting)));
    }
    widgets::section(ui, "Other keys", |ui| {
        let of_lights = crate::lighting::light::own_keys(editor);
        let is_elsewhere = |key: &String| key.starts_with("editor/bookmark_") || of_lights.contains(key);
        let shown = inspection.others.iter().filter(|setting| !is_elsewhere(&setting.field.key));
        shown.for_each(|setting| settings::row(ui, editor, setting));
        if let Some((key, value)) = new_key(ui) {
            editor.set_property(&inspection.owners, &key, Some(parse_value(&value)));
        }
    });
}

fn new_key(ui: &mut Ui) -> Option<(String, String)> {
    let id = Id::unique("new property");
    let mut line: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_left = widgets::text_box(ui, &mut line, "Add: key = value").lost_focus();
    let entered = (is_left && ui.input(|input| input.key_pressed(Key::Enter))).then(|| std::mem::take(&mut line));
    ui.data_mut(|data| data.insert_temp(id, line));
    let entered = entered?;
    let (key, value) = entered.split_once('=').unwrap_or((&entered, ""));
    (!key.trim().is_empty()).then(|| (key.trim().into(), value.trim().into()))
}
