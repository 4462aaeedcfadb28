//! The thickness of a hollowed brush's walls, previewed as it changes.

use egui::{DragValue, Key, Ui};
use hammerite_edit::{CutOptions, Editor};

use super::Dialog;
use crate::widgets::{self, field};

#[derive(Default)]
pub struct Hollow;

impl Dialog for Hollow {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let wall = &mut editor.state_mut::<CutOptions>().wall;
        field(ui, "Thickness", |ui| ui.add(DragValue::new(wall).range(1.0..=4096.0).speed(0.25).fixed_decimals(0)));
        editor.hollow(false);
        if let Some(why) = &editor.prompts.refusal {
            ui.colored_label(crate::theme::ERROR, why);
        }
        widgets::button_row(ui, |ui| {
            if ui.add(widgets::primary_button("Hollow")).clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
                editor.hollow(true);
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }

    fn width(&self) -> f32 {
        240.0
    }

    fn previews(&self) -> bool {
        true
    }
}
