//! What the mouse does.

use egui::{Grid, RichText, Ui};
use hammerite_edit::{Editor, GESTURES};

use super::Dialog;
use crate::{theme, widgets};

#[derive(Default)]
pub struct Mouse;

impl Dialog for Mouse {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        Grid::new("gestures").num_columns(2).spacing([18.0, 2.0]).show(ui, |ui| {
            for (gesture, effect) in GESTURES {
                ui.label(RichText::new(*gesture).color(theme::STRONG));
                ui.add(egui::Label::new(*effect).wrap());
                ui.end_row();
            }
        });
        widgets::done_row(ui, |ui| widgets::action_button(ui, editor, "help.keys"));
    }

    fn width(&self) -> f32 {
        760.0
    }
}
