//! Every action's keys, and rebinding them.

use egui::{Event, Key, Ui};
use hammerite_edit::{Action, Editor};

use super::Dialog;
use crate::widgets::{self, Row};
use crate::{icons, keyboard, theme};

#[derive(Default)]
pub struct Keys {
    query: String,
    /// The action that gets the next key pressed.
    listening: Option<&'static Action>,
    outcome: String,
}

impl Keys {
    fn listen(&mut self, ui: &mut Ui, editor: &mut Editor, action: &'static Action) {
        let pressed = |event: Event| match event {
            Event::Key { key, modifiers, pressed: true, .. } => Some((key, keyboard::shortcut(key, modifiers)?)),
            _ => None,
        };
        let Some((key, shortcut)) = ui.input(|input| input.events.clone()).into_iter().find_map(pressed) else {
            return;
        };
        ui.input_mut(|input| input.events.clear());
        self.listening = None;
        self.outcome = match key {
            Key::Escape => return,
            Key::Backspace => {
                editor.preferences.unbind(action);
                format!("{} has no key.", action.label)
            }
            _ => match editor.preferences.bind(action, shortcut.clone()) {
                Ok(Some(other)) => format!("{shortcut} was taken from {}.", other.path()),
                Ok(None) => format!("{} is now {shortcut}.", action.label),
                Err(reserved) => reserved.to_string(),
            },
        };
        editor.save_preferences();
    }
}

impl Dialog for Keys {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(action) = self.listening {
            self.listen(ui, editor, action);
        }
        widgets::search_box(ui, &mut self.query, "Find an action");
        let found = Action::search(&self.query);
        ui.allocate_ui(widgets::list_size(ui, 16), |ui| {
            widgets::list(ui, found.len(), None, |ui, range| {
                for &action in &found[range] {
                    let selected = self.listening.is_some_and(|other| other.id == action.id);
                    let keys: Vec<_> = editor.preferences.shortcuts(action).iter().map(ToString::to_string).collect();
                    let (text, note) = (action.path(), if selected { "Press a key…".into() } else { keys.join(",  ") });
                    if (Row { note: &note, selected, ..Row::new(icons::of(action.id), theme::WEAK, &text) })
                        .show(ui)
                        .clicked()
                    {
                        self.listening = Some(action);
                    }
                }
            });
        });
        ui.weak(match self.listening {
            Some(_) => "Backspace leaves it with no key. Escape keeps the one it has.",
            None if self.outcome.is_empty() => "Click an action, then press its new key.",
            None => &self.outcome,
        });
        widgets::done_row(ui, |ui| {
            if ui.add_enabled(!editor.preferences.keys.is_empty(), egui::Button::new("Restore defaults")).clicked() {
                editor.preferences.keys.clear();
                editor.save_preferences();
            }
        });
    }

    fn width(&self) -> f32 {
        560.0
    }
}
