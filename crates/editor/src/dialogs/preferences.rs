//! The designer's own settings.

use egui::{Slider, Ui};
use egui_material_icons::icons;
use hammerite_edit::{Editor, Preferences};

use super::Dialog;
use crate::widgets::{self, field};

#[derive(Default)]
pub struct PreferencesDialog;

impl Dialog for PreferencesDialog {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let before = editor.preferences.clone();
        widgets::section(ui, "Camera", |ui| camera(ui, &mut editor.preferences));
        widgets::section(ui, "Interface", |ui| {
            field(ui, "Scale", |ui| {
                let [first, ..] = [1.0, 1.25, 1.5, 2.0].map(|scale| {
                    ui.selectable_value(&mut editor.preferences.interface_scale, scale, format!("{}%", scale * 100.0))
                });
                first
            });
        });
        widgets::section(ui, "Texture folders and WADs", |ui| texture_paths(ui, editor));
        if editor.preferences != before {
            editor.save_preferences();
        }
        widgets::done_row(ui, |ui| widgets::action_button(ui, editor, "help.keys"));
    }
}

fn camera(ui: &mut Ui, preferences: &mut Preferences) {
    let Preferences { fly_speed, look_speed, field_of_view, invert_look, .. } = preferences;
    field(ui, "Fly speed", |ui| ui.add(Slider::new(fly_speed, Preferences::FLY_SPEEDS).logarithmic(true).integer()));
    field(ui, "Look speed", |ui| ui.add(Slider::new(look_speed, Preferences::LOOK_SPEEDS).fixed_decimals(2)));
    field(ui, "Field of view", |ui| {
        ui.add(Slider::new(field_of_view, Preferences::FIELDS_OF_VIEW).integer().suffix("°"))
    });
    field(ui, "Looking", |ui| ui.checkbox(invert_look, "Invert up and down"));
}

fn texture_paths(ui: &mut Ui, editor: &mut Editor) {
    let count = editor.preferences.texture_paths.len();
    editor.preferences.texture_paths.retain(|path| {
        let row = ui.horizontal(|ui| {
            let removed = widgets::small_button(ui, icons::ICON_CLOSE, "Remove");
            ui.add(egui::Label::new(path.display().to_string()).truncate());
            !removed
        });
        row.inner
    });
    if editor.preferences.texture_paths.len() != count {
        editor.reload_textures();
    }
    widgets::action_button(ui, editor, "file.add_textures");
}
