//! The controls that panels share, so that they all look and behave alike.

mod actions;
mod buttons;
mod fields;
mod lists;
mod renaming;

pub use actions::{action_button, action_control, action_icon, shortcut_text};
pub use buttons::{accept_row, done_row, primary_button};
use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, RichText, Role, Sense, TextureId, Ui, WidgetInfo, pos2, vec2,
};
use egui_material_icons::MaterialIcon;
pub use fields::{MIXED, beside, field, focus_and_select, search_box, text_box, vector_field};
pub use lists::{Row, empty_note, list, list_size, table_row};
pub use renaming::Renaming;

use crate::theme;

/// An icon, to put in a label or a button.
pub fn icon(icon: MaterialIcon) -> RichText {
    RichText::new(icon.codepoint).font(theme::icon_font(16.0))
}

/// A square button with only an icon. `label` is what screen readers and tests know it by.
pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, label: &str, selected: bool, size: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, label));
    paint_highlight(ui, rect, selected, response.hovered());
    let colour = if selected || response.hovered() { theme::STRONG } else { theme::TEXT };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon.codepoint,
        theme::icon_font(size * 0.62 + 1.0),
        colour,
    );
    response
}

/// A row-high icon button with a tooltip. Says whether it was clicked.
pub fn small_button(ui: &mut Ui, icon: MaterialIcon, label: &str) -> bool {
    icon_button(ui, icon, label, false, theme::ROW).on_hover_text(label).clicked()
}

fn paint_highlight(ui: &Ui, rect: Rect, selected: bool, hovered: bool) {
    if selected || hovered {
        ui.painter().rect_filled(rect, theme::RADIUS, if selected { theme::SELECTED } else { theme::CONTROL });
    }
}

/// A titled part of a panel, which folds away.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(title).font(theme::bold(12.0)).color(theme::STRONG);
    egui::CollapsingHeader::new(heading).id_salt(title).default_open(true).show_unindented(ui, contents);
    ui.add_space(4.0);
}

/// Gives a control that has no caption the name that screen readers and tests know it by.
pub fn named(response: Response, name: &str) -> Response {
    if !name.is_empty() {
        response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    }
    response
}

/// What was held at this frame's click. On a slow frame that may not be what is held at its end.
pub fn click_modifiers(ui: &Ui) -> egui::Modifiers {
    let of_click = |event: &egui::Event| match event {
        egui::Event::PointerButton { modifiers, .. } => Some(*modifiers),
        _ => None,
    };
    ui.input(|input| input.events.iter().rev().find_map(of_click).unwrap_or(input.modifiers))
}

/// Paints the whole of a texture over `rect`.
pub fn paint_picture(painter: &Painter, texture: TextureId, rect: Rect) {
    painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}
