//! What an import read, skipped and changed.

use egui::{ScrollArea, Ui};
use hammerite_edit::{Editor, Request, counted};

use super::Dialog;
use crate::{theme, widgets};

/// More are left to the clipboard, since every one is laid out in every frame.
const SHOWN: usize = 300;

#[derive(Default)]
pub struct ImportSummary;

impl Dialog for ImportSummary {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(summary) = editor.import_summary() else { return ui.close() };
        let counts = [(summary.brushes, "brush"), (summary.entities, "entity"), (summary.surfaces, "curved surface")];
        ui.label(format!("{}: {}.", editor.map_name(), counts.map(|(count, noun)| counted(count, noun)).join(", ")));
        match &summary.leak {
            Some(leak) => ui.label(format!("It leaked: {} could reach the outside.", leak.name)),
            None => ui.label("No entity could reach the outside."),
        };
        ui.separator();
        ScrollArea::vertical().max_height(12.0 * theme::ROW).auto_shrink([false, true]).show(ui, |ui| {
            for warning in summary.warnings.iter().take(SHOWN) {
                let line = warning.line.map_or("whole file".into(), |line| format!("line {line}"));
                widgets::table_row(ui, 76.0, egui::RichText::new(line).weak(), &warning.message);
            }
            match summary.warnings.len() {
                0 => _ = ui.weak("Nothing was skipped or changed."),
                count if count > SHOWN => _ = ui.weak(format!("Copy the notes to read the other {}.", count - SHOWN)),
                _ => {}
            }
        });
        let mut copied = false;
        widgets::done_row(ui, |ui| copied = ui.button("Copy the notes").clicked());
        if copied {
            editor.request(Request::Copy(summary.warnings.iter().map(|warning| format!("{warning}\n")).collect()));
        }
    }

    fn width(&self) -> f32 {
        620.0
    }
}
