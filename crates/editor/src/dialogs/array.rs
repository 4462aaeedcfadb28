//! A row, a ring or a spiral of copies, previewed as its numbers change.

use egui::{DragValue, Ui};
use glam::DVec3;
use hammerite_core::{Edit, Motion, turn};
use hammerite_edit::Editor;

use super::Dialog;
use crate::widgets::{self, field, vector_field};

/// The numbers are first taken from the selection.
#[derive(Default)]
pub struct Array(Option<Numbers>);

struct Numbers {
    count: u32,
    offset: DVec3,
    degrees: f64,
    pivot: DVec3,
}

impl Dialog for Array {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(bounds) = editor.selection_bounds() else { return ui.close() };
        let Numbers { count, offset, degrees, pivot } = self.0.get_or_insert_with(|| {
            let offset = DVec3::X * (editor.grid.snap(bounds.size().x) + editor.grid.size);
            Numbers { count: 3, offset, degrees: 0.0, pivot: bounds.centre() }
        });
        field(ui, "Copies", |ui| ui.add(DragValue::new(count).range(1..=1000).speed(0.1)));
        vector_field(ui, "Move each", offset, 1.0);
        field(ui, "Turn each", |ui| ui.add(DragValue::new(degrees).range(-360.0..=360.0).suffix("°")));
        if *degrees != 0.0 {
            vector_field(ui, "About", pivot, 1.0);
        }
        let mut step = Motion::about(turn(DVec3::Y, *degrees), *pivot);
        step.affine.translation += *offset;
        let (objects, lock) = (editor.selection().to_objects(), editor.texture_lock);
        let is_possible = editor.preview(Ok(Edit::Duplicate { objects, step, count: *count, lock }));
        super::refusal(ui, editor);
        if widgets::accept_row(ui, "Make copies", is_possible, |_| {}) {
            editor.commit("Array");
            ui.close();
        }
    }

    fn width(&self) -> f32 {
        300.0
    }

    fn previews(&self) -> bool {
        true
    }
}
