//! Controls that run the actions of the table.

use egui::{Button, Response, RichText, Ui};
use hammerite_edit::{Action, Editor};

use super::icon_button;
use crate::theme;

/// An action's first key, or nothing.
pub fn shortcut_text(editor: &Editor, action: &Action) -> String {
    editor.preferences.shortcuts(action).first().map(ToString::to_string).unwrap_or_default()
}

/// Makes `control` the way to run the action `id`: it is told whether the action is on, and gets its tooltip.
pub fn action_control(
    ui: &mut Ui,
    editor: &mut Editor,
    id: &str,
    control: impl FnOnce(&mut Ui, &Action, bool) -> Response,
) {
    let Some(action) = Action::find(id) else { return };
    let on = action.is_on(editor);
    let response = ui.add_enabled_ui((action.enabled)(editor), |ui| control(ui, action, on)).inner;
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(action.label).font(theme::bold(12.5)).color(theme::STRONG));
            ui.weak(shortcut_text(editor, action));
        });
        ui.label(action.help);
    };
    let response = response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
    if response.clicked() {
        editor.run(id);
    }
}

/// A text button that runs the action `id`.
pub fn action_button(ui: &mut Ui, editor: &mut Editor, id: &str) {
    action_control(ui, editor, id, |ui, action, on| ui.add(Button::new(action.label).selected(on)));
}

/// An icon button that runs the action `id`.
pub fn action_icon(ui: &mut Ui, editor: &mut Editor, id: &str, size: f32) {
    action_control(ui, editor, id, |ui, action, on| icon_button(ui, crate::icons::of(id), action.label, on, size));
}
