//! Named controls, and boxes to type in.

use egui::{Align, DragValue, Layout, Rect, Response, RichText, TextEdit, Ui, Widget, vec2};
use egui_material_icons::icons;
use glam::DVec3;
use hammerite_edit::{colours, length_text};

use super::{icon, named};
use crate::theme;

/// The width of the names beside an inspector's controls.
const NAME_WIDTH: f32 = 84.0;
/// Stands before a value in which the selected faces differ.
pub const MIXED: &str = "≠ ";

/// A control after its name, in a bar.
pub fn beside(ui: &mut Ui, name: &str, control: impl Widget) {
    let label = ui.weak(name);
    ui.add(control).labelled_by(label.id);
}

/// A name, and beside it the control that `contents` adds and that the name labels.
pub fn field(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = ui.horizontal(|ui| {
        let label =
            ui.allocate_ui_with_layout(vec2(NAME_WIDTH, theme::ROW), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(NAME_WIDTH);
                ui.add(egui::Label::new(RichText::new(name).color(theme::WEAK)).truncate())
            });
        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).max(40.0);
        ui.spacing_mut().combo_width = ui.available_width();
        ui.push_id(name, contents).inner.labelled_by(label.inner.id)
    });
    row.inner
}

/// A line of text that fills the width, with `hint` in it while it is empty.
pub fn text_box(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint).desired_width(ui.available_width()).margin(vec2(6.0, 3.0));
    named(ui.add(edit), hint)
}

/// A box for narrowing a list.
pub fn search_box(ui: &mut Ui, query: &mut String, hint: &str) -> Response {
    let row = ui.horizontal(|ui| {
        ui.label(icon(icons::ICON_SEARCH).color(theme::WEAK));
        text_box(ui, query, hint)
    });
    row.inner
}

/// Three numbers in the axes' colours. Says whether one was changed.
pub fn vector_field(ui: &mut Ui, name: &str, value: &mut DVec3, speed: f64) -> bool {
    let before = *value;
    field(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), theme::ROW);
        ui.spacing_mut().button_padding.x = 2.0;
        let [first, ..] = [0, 1, 2].map(|axis| {
            let number = DragValue::new(&mut value[axis]).speed(speed).update_while_editing(false);
            let response = ui.add_sized(size, number.custom_formatter(|units, _| length_text(units)));
            let mark = Rect::from_min_size(response.rect.min + vec2(0.0, 4.0), vec2(2.0, response.rect.height() - 8.0));
            ui.painter().rect_filled(mark, 1.0, theme::colour(colours::AXES[axis]));
            named(response, &format!("{name} {}", ["X", "Y", "Z"][axis]))
        });
        first
    });
    if !value.is_finite() {
        *value = before;
    }
    *value != before
}

/// Gives a text box the keyboard, with its `text` selected so that typing replaces it.
pub fn focus_and_select(text_box: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    text_box.request_focus();
    let mut state = TextEdit::load_state(&text_box.ctx, text_box.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&text_box.ctx, text_box.id);
}
