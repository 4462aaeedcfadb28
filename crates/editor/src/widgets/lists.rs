//! Long lists, of which only the rows in sight are drawn.

use std::ops::Range;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Label, Response, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use egui_material_icons::MaterialIcon;

use super::paint_highlight;
use crate::theme;

/// Where a row's text begins, after its icon.
const TEXT_INDENT: f32 = 27.0;

/// What a panel says when it has nothing to show.
pub fn empty_note(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.vertical_centered(|ui| ui.weak(text));
}

/// A heading in a column of this `width`, and beside it text that wraps.
pub fn table_row(ui: &mut Ui, width: f32, heading: RichText, text: &str) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(width, 0.0), |ui| (ui.set_min_width(width), ui.label(heading)));
        ui.add(Label::new(text).wrap());
    });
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
        let (colour, weak) = if self.selected { (theme::STRONG, theme::TEXT) } else { (theme::TEXT, theme::WEAK) };
        let dim = |colour: Color32| if self.faint { colour.gamma_multiply(0.5) } else { colour };
        let (icon, tint) = self.icon;
        painter.text(left + vec2(13.0, 0.0), Align2::CENTER_CENTER, icon.codepoint, theme::icon_font(15.0), dim(tint));
        let note_at = rect.right_center() - vec2(8.0, 0.0);
        let note = painter.text(note_at, Align2::RIGHT_CENTER, self.note, FontId::proportional(11.5), weak);
        let line = self.text.lines().next().unwrap_or_default();
        let mut line = LayoutJob::simple_singleline(line.into(), FontId::proportional(12.5), dim(colour));
        line.wrap = TextWrapping::truncate_at_width(note.left() - rect.left() - TEXT_INDENT - 6.0);
        let line = painter.layout_job(line);
        let is_cut_short = line.elided;
        painter.galley(left + vec2(TEXT_INDENT, -0.5 * line.size().y), line, colour);
        if is_cut_short { response.on_hover_text(self.text) } else { response }
    }
}
