//! The thickness of a hollowed brush's walls, previewed as it changes.

use egui::{DragValue, Ui};
use hammerite_edit::{CutOptions, Editor};

use super::Dialog;
use crate::widgets::{self, field};

#[derive(Default)]
pub struct Hollow;

impl Dialog for Hollow {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let wall = &mut editor.state_mut::<CutOptions>().wall;
        field(ui, "Thickness", |ui| ui.add(DragValue::new(wall).range(1.0..=4096.0).speed(0.25).fixed_decimals(0)));
        let is_possible = editor.preview(Ok(editor.hollowing()));
        super::refusal(ui, editor);
        if widgets::accept_row(ui, "Hollow", is_possible, |_| {}) {
            editor.commit_keeping_selection("Hollow");
            ui.close();
        }
    }

    fn width(&self) -> f32 {
        240.0
    }

    fn previews(&self) -> bool {
        true
    }
}
