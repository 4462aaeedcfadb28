//! Any action, by typing part of its name.

use egui::{Key, Modifiers, Ui};
use hammerite_edit::{Action, Editor};

use super::Dialog;
use crate::widgets::{self, Row};
use crate::{icons, theme};

#[derive(Default)]
pub struct Palette {
    query: String,
    cursor: usize,
}

impl Dialog for Palette {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let search = widgets::search_box(ui, &mut self.query, "Type a command");
        search.request_focus();
        let mut found = Action::search(&self.query);
        found.sort_by_key(|action| !editor.can_run(action));
        self.cursor = if search.changed() { 0 } else { (self.cursor + down).saturating_sub(up) };
        self.cursor = self.cursor.min(found.len().saturating_sub(1));

        let mut chosen = found.get(self.cursor).filter(|_| enter > 0);
        let reveal = (up + down > 0 || search.changed()).then_some(self.cursor);
        ui.allocate_ui(widgets::list_size(ui, 13), |ui| {
            widgets::list(ui, found.len(), reveal, |ui, range| {
                for index in range {
                    let action = found[index];
                    let (text, note) = (action.path(), widgets::shortcut_text(editor, action));
                    let row = Row::new(icons::of(action.id), theme::WEAK, &text);
                    let row =
                        Row { note: &note, selected: index == self.cursor, faint: !editor.can_run(action), ..row };
                    if row.show(ui).clicked() {
                        chosen = found.get(index);
                    }
                }
            });
        });
        ui.weak(found.get(self.cursor).map_or("No command has those words.", |action| action.help));
        if chosen.is_some_and(|action| editor.run(action.id)) {
            ui.close();
        }
    }

    fn width(&self) -> f32 {
        540.0
    }
}
