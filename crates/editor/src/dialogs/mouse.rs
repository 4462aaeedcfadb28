//! What the mouse does.

use egui::{RichText, Ui};
use hammerite_edit::{Editor, GESTURES};

use super::Dialog;
use crate::{theme, widgets};

#[derive(Default)]
pub struct Mouse;

impl Dialog for Mouse {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        for (gesture, effect) in GESTURES {
            widgets::table_row(ui, 236.0, RichText::new(*gesture).color(theme::STRONG), effect);
        }
        widgets::done_row(ui, |ui| widgets::action_button(ui, editor, "help.keys"));
    }

    fn width(&self) -> f32 {
        790.0
    }
}
