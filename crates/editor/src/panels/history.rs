//! The undo steps. A click goes back or forward to one.

use egui::Ui;
use egui_material_icons::icons;
use hammerite_edit::Editor;

use super::Panel;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct History {
    shown_position: usize,
}

impl Panel for History {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let history = editor.document.history();
        let position = history.position();
        let reveal = (std::mem::replace(&mut self.shown_position, position) != position).then_some(position);
        let mut chosen = None;
        widgets::list(ui, history.step_count(), reveal, |ui, range| {
            for index in range {
                let icon = if index == position { icons::ICON_ARROW_RIGHT } else { icons::ICON_HISTORY };
                let note = if history.is_saved(index) && editor.file.path().is_some() { "saved" } else { "" };
                let row = Row::new(icon, theme::WEAK, history.label(index));
                if (Row { note, selected: index == position, faint: index > position, ..row }).show(ui).clicked() {
                    chosen = Some(index);
                }
            }
        });
        if let Some(index) = chosen {
            editor.go_to_step(index);
        }
    }
}
