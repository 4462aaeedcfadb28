//! The buttons that end a dialog.

use egui::{Align, Button, Key, Layout, Modifiers, RichText, Ui, vec2};

use crate::theme;

/// The button that a dialog is mainly for.
pub fn primary_button(label: &str) -> Button<'_> {
    Button::new(RichText::new(label).color(theme::STRONG)).fill(theme::SELECTED).min_size(vec2(72.0, theme::ROW))
}

/// A dialog's last row, whose buttons are added from right to left.
fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center), buttons)
        .inner
}

/// The last row of a dialog that does something: `verb`, Cancel, and then `others`.
/// Says whether `verb` was chosen, by a click or by Enter.
pub fn accept_row(ui: &mut Ui, verb: &str, is_possible: bool, others: impl FnOnce(&mut Ui)) -> bool {
    // The key is used up, or it would also answer any question that follows.
    let is_entered = ui.memory(|memory| memory.allows_interaction(ui.layer_id()))
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    button_row(ui, |ui| {
        let is_clicked = ui.add_enabled(is_possible, primary_button(verb)).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        others(ui);
        is_clicked || is_entered && is_possible
    })
}

/// The last row of a dialog that has nothing to accept: Close, and then `others`.
pub fn done_row(ui: &mut Ui, others: impl FnOnce(&mut Ui)) {
    button_row(ui, |ui| {
        if ui.add(primary_button("Close")).clicked() {
            ui.close();
        }
        others(ui);
    });
}
