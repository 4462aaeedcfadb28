//! The controls that panels share, so that they all look and behave alike.

use std::ops::Range;

use egui::{
    Align, Align2, Button, Color32, DragValue, FontId, Layout, Rect, Response, RichText, Role, ScrollArea, Sense,
    TextEdit, Ui, WidgetInfo, vec2,
};
use egui_material_icons::{MaterialIcon, icons};
use glam::DVec3;
use hammerite_edit::{Action, Editor, colours, length_text};

use crate::theme;

/// The width of the names beside an inspector's controls.
const NAME_WIDTH: f32 = 84.0;
/// Stands before a value in which the selected objects differ.
pub const MIXED: &str = "≠ ";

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

/// The button that a dialog is mainly for.
pub fn primary_button(label: &str) -> Button<'_> {
    Button::new(RichText::new(label).color(theme::STRONG)).fill(theme::SELECTED).min_size(vec2(72.0, theme::ROW))
}

/// A dialog's last row, whose buttons are added from right to left.
pub fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center), buttons)
        .inner
}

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
    let on = action.checked.is_some_and(|checked| checked(editor));
    let response = ui.add_enabled_ui((action.enabled)(editor), |ui| control(ui, action, on)).inner;
    let response = response.on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(action.label).font(theme::bold(12.5)).color(theme::STRONG));
            ui.weak(shortcut_text(editor, action));
        });
        if !action.help.is_empty() {
            ui.label(action.help);
        }
    });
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

/// A titled part of a panel, which folds away.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(title).font(theme::bold(12.0)).color(theme::STRONG);
    egui::CollapsingHeader::new(heading).id_salt(title).default_open(true).show_unindented(ui, contents);
    ui.add_space(4.0);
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
        // A drag that ends the difference must not lose its control.
        ui.push_id(name.trim_start_matches(MIXED), contents).inner.labelled_by(label.inner.id)
    });
    row.inner
}

/// A line of text that fills the width, with `hint` in it while it is empty.
pub fn text_box(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint).desired_width(ui.available_width()).margin(vec2(6.0, 3.0));
    named(ui.add(edit), hint)
}

/// Gives a control that has no caption the name that screen readers and tests know it by.
pub fn named(response: Response, name: &str) -> Response {
    if !name.is_empty() {
        response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    }
    response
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

/// What was held at this frame's click. On a slow frame that may not be what is held at its end.
pub fn click_modifiers(ui: &Ui) -> egui::Modifiers {
    let of_click = |event: &egui::Event| match event {
        egui::Event::PointerButton { modifiers, .. } => Some(*modifiers),
        _ => None,
    };
    ui.input(|input| input.events.iter().rev().find_map(of_click).unwrap_or(input.modifiers))
}

/// What a panel says when it has nothing to show.
pub fn empty_note(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.vertical_centered(|ui| ui.weak(text));
}

/// A scrolling list of `count` [`Row`]s, of which `rows` draws only those in sight. `reveal` scrolls to one.
pub fn list(ui: &mut Ui, count: usize, reveal: Option<usize>, rows: impl FnOnce(&mut Ui, Range<usize>)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (id, mut area) = (ui.make_persistent_id("scrolled"), ScrollArea::vertical().auto_shrink(false));
        if let Some(index) = reveal {
            let (offset, top) = (ui.data(|data| data.get_temp(id)).unwrap_or(0.0f32), index as f32 * theme::ROW);
            area = area.vertical_scroll_offset(offset.max(top + theme::ROW - ui.available_height()).min(top));
        }
        let offset = area.show_rows(ui, theme::ROW, count, rows).state.clamped_offset().y;
        ui.data_mut(|data| data.insert_temp(id, offset));
    });
}

/// The size of a dialog's list: so many rows, or as many as the window has room for.
pub fn list_size(ui: &Ui, rows: u8) -> egui::Vec2 {
    let room = ((ui.ctx().content_rect().height() - 250.0) / theme::ROW).floor();
    vec2(ui.available_width(), room.clamp(3.0, rows.into()) * theme::ROW)
}

/// One line of a [`list`].
pub struct Row<'a> {
    /// What is drawn at its left.
    pub icon: (MaterialIcon, Color32),
    /// What it says.
    pub text: &'a str,
    /// Fainter text at its right.
    pub note: &'a str,
    /// Whether it is highlighted.
    pub selected: bool,
    /// Whether it is greyed.
    pub faint: bool,
}

impl<'a> Row<'a> {
    /// A plain row.
    pub fn new(icon: MaterialIcon, colour: Color32, text: &'a str) -> Self {
        Self { icon: (icon, colour), text, note: "", selected: false, faint: false }
    }

    /// Draws it. It senses clicks and drags.
    pub fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.selected, self.text));
        paint_highlight(ui, rect, self.selected, response.hovered());
        let (painter, left) = (ui.painter(), rect.left_center());
        let colour = if self.selected { theme::STRONG } else { theme::TEXT };
        let dim = |colour: Color32| if self.faint { colour.gamma_multiply(0.5) } else { colour };
        let note_at = rect.right_center() - vec2(8.0, 0.0);
        let note = painter.text(note_at, Align2::RIGHT_CENTER, self.note, FontId::proportional(11.5), theme::WEAK);
        let (icon, tint) = self.icon;
        painter.text(left + vec2(13.0, 0.0), Align2::CENTER_CENTER, icon.codepoint, theme::icon_font(15.0), dim(tint));
        let painter = painter.with_clip_rect(rect.with_max_x(note.left() - 6.0));
        let line = self.text.lines().next().unwrap_or_default();
        painter.text(left + vec2(27.0, 0.0), Align2::LEFT_CENTER, line, FontId::proportional(12.5), dim(colour));
        response
    }
}

/// Gives a text box the keyboard, with its `text` selected so that typing replaces it.
pub fn focus_and_select(text_box: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    text_box.request_focus();
    let mut state = TextEdit::load_state(&text_box.ctx, text_box.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&text_box.ctx, text_box.id);
}
