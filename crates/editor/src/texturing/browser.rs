//! The texture browser.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Context, FontId, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use egui_material_icons::icons;
use hammerite_edit::{Editor, Request, Selection, counted};

use super::catalogue::{Catalogue, Filter};
use super::dropping::DraggedTexture;
use super::thumbnails::{Thumbnail, Thumbnails};
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{self, Row};

const SIDEBAR: f32 = 150.0;
const CAPTION: f32 = 17.0;
const GAP: f32 = 4.0;
const SIDES: [f32; 3] = [72.0, 120.0, 48.0];

#[derive(Default)]
pub struct Browser {
    filter: Filter,
    query: String,
    /// An index of [`SIDES`].
    zoom: usize,
    catalogue: Catalogue,
    thumbnails: Thumbnails,
    /// The texture in hand when it was last scrolled to.
    revealed: Option<String>,
}

impl Panel for Browser {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.catalogue.follow(editor, &self.filter, &self.query);
        self.thumbnails.begin(&editor.textures);
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.left() + SIDEBAR.min(whole.width() * 0.4));
        let before = (self.filter.clone(), self.query.clone());
        ui.scope_builder(egui::UiBuilder::new().max_rect(left).id_salt("sidebar"), |ui| self.sidebar(ui, editor));
        let right = right.with_min_x(right.left() + 8.0);
        ui.scope_builder(egui::UiBuilder::new().max_rect(right).id_salt(("grid", &before)), |ui| self.grid(ui, editor));
        if before != (self.filter.clone(), self.query.clone()) {
            ui.ctx().request_repaint();
        }
        self.thumbnails.end(ui.ctx());
    }
}

impl Browser {
    fn sidebar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if widgets::small_button(ui, icons::ICON_PHOTO_SIZE_SELECT_LARGE, "Thumbnail size") {
                self.zoom = (self.zoom + 1) % SIDES.len();
            }
            if widgets::small_button(ui, icons::ICON_CREATE_NEW_FOLDER, "Add a texture folder or WAD") {
                editor.run("file.add_textures");
            }
            widgets::text_box(ui, &mut self.query, "Find a texture");
        });
        let (catalogue, missing) = (&self.catalogue, self.catalogue.missing.len());
        let fixed = [
            (Filter::All, icons::ICON_APPS, "All", editor.textures.listings().len()),
            (Filter::Recent, icons::ICON_HISTORY, "Recent", editor.recent_textures().len()),
            (Filter::Used, icons::ICON_MAP, "In this map", catalogue.used_count()),
            (Filter::Missing, icons::ICON_BROKEN_IMAGE, "Missing", missing),
        ];
        widgets::list(ui, fixed.len() + catalogue.folders.len(), None, |ui, range| {
            let folders = catalogue.folders.iter();
            let folders =
                folders.map(|(name, &count)| (Filter::Folder(name.clone()), icons::ICON_FOLDER, name.as_str(), count));
            for (filter, icon, text, count) in fixed.into_iter().chain(folders).take(range.end).skip(range.start) {
                let colour = if filter == Filter::Missing && missing > 0 { theme::WARNING } else { theme::WEAK };
                let short = text.split_once('/').map_or(text, |(_, inner)| inner);
                let row =
                    Row { note: &count.to_string(), selected: filter == self.filter, ..Row::new(icon, colour, short) };
                if row.show(ui).on_hover_text(text).clicked() {
                    self.filter = filter;
                }
            }
        });
    }

    fn grid(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let count = self.catalogue.shown.len();
        if count == 0 {
            return widgets::empty_note(ui, self.why_empty());
        }
        let side = SIDES[self.zoom];
        let columns = (((ui.available_width() - 8.0) / (side + 2.0 * GAP)) as usize).max(1);
        let cell = vec2(((ui.available_width() - 8.0) / columns as f32).floor(), side + CAPTION + 2.0 * GAP);
        let current = editor.current_texture().map(|name| editor.textures.home_key(name));
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if std::mem::replace(&mut self.revealed, current.clone()) != current {
            let index = self.catalogue.shown.iter().position(|name| Some(editor.textures.home_key(name)) == current);
            area = index
                .into_iter()
                .fold(area, |area, index| area.vertical_scroll_offset((index / columns) as f32 * cell.y));
        }
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        area.show_rows(ui, cell.y, count.div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for index in row * columns..count.min((row + 1) * columns) {
                        let name = self.catalogue.shown[index].clone();
                        let (_, rect) = ui.allocate_space(cell);
                        let response =
                            ui.interact(rect, egui::Id::unique(("texture", &name)), Sense::CLICK | Sense::DRAG);
                        self.paint_cell(ui, &response, &name, Some(editor.textures.home_key(&name)) == current);
                        self.answer(response, &name, editor);
                    }
                });
            }
        });
    }

    fn why_empty(&self) -> &'static str {
        match self.filter {
            _ if !self.query.trim().is_empty() => "No texture here has that in its name.",
            Filter::Recent => "The textures that you use will be listed here.",
            Filter::Used => "This map has no textures yet.",
            Filter::Missing => "Every texture in this map was found.",
            _ => "This folder is empty.",
        }
    }

    fn thumbnail(&mut self, context: &Context, name: &str) -> Option<&Thumbnail> {
        self.thumbnails.get(name, ((SIDES[self.zoom] * context.pixels_per_point()) as u32).next_power_of_two())
    }

    fn paint_cell(&mut self, ui: &Ui, response: &Response, name: &str, is_current: bool) {
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name));
        let (painter, rect, side) = (ui.painter(), response.rect, SIDES[self.zoom]);
        if is_current || response.hovered() {
            painter.rect_filled(
                rect.shrink(1.0),
                theme::RADIUS,
                if is_current { theme::SELECTED } else { theme::CONTROL },
            );
        }
        let frame = Rect::from_center_size(pos2(rect.center().x, rect.top() + GAP + side / 2.0), vec2(side, side));
        painter.rect_filled(frame, 2.0, theme::FRAME);
        let mut colour = if is_current { theme::STRONG } else { theme::TEXT };
        if let Some(thumbnail) = self.thumbnail(ui.ctx(), name) {
            let size = thumbnail.picture.size_vec2();
            let fitted = Rect::from_center_size(frame.center(), size * side / size.max_elem());
            widgets::paint_picture(painter, thumbnail.picture.id(), fitted);
            if thumbnail.size.is_err() {
                painter.rect_stroke(frame, 2.0, Stroke::new(1.5, theme::WARNING), StrokeKind::Inside);
                colour = theme::WARNING;
            }
        }
        let short = name.rsplit('/').next().unwrap_or(name);
        let mut caption = LayoutJob::simple_singleline(short.into(), FontId::proportional(11.0), colour);
        caption.wrap = TextWrapping::truncate_at_width(rect.width() - GAP);
        let caption = painter.layout_job(caption);
        let place = Align2::CENTER_TOP.anchor_size(frame.center_bottom() + vec2(0.0, 3.0), caption.size());
        painter.galley(place.min, caption, colour);
    }

    fn answer(&mut self, response: Response, name: &str, editor: &mut Editor) {
        let response = response.on_hover_ui(|ui| {
            ui.strong(name);
            match self.thumbnail(ui.ctx(), name).map(|thumbnail| thumbnail.size.clone()) {
                Some(Ok(size)) => drop(ui.label(format!("{} × {} texels", size.x, size.y))),
                Some(Err(why)) => drop(ui.colored_label(theme::WARNING, why)),
                None => {}
            }
            ui.label(format!("On {} in this map", counted(self.catalogue.uses(&editor.textures, name), "face")));
            ui.weak("Click to apply it to the selection, or drag it onto a wall.");
        });
        if response.drag_started() {
            let picture = self.thumbnail(&response.ctx, name).map(|thumbnail| thumbnail.picture.clone());
            response.dnd_set_drag_payload(DraggedTexture { name: name.into(), picture });
        }
        if response.clicked() {
            editor.use_texture(name);
            self.revealed = Some(editor.textures.home_key(name));
        }
        response.context_menu(|ui| self.menu(ui, name, editor));
    }

    fn menu(&mut self, ui: &mut Ui, name: &str, editor: &mut Editor) {
        let is_used = self.catalogue.uses(&editor.textures, name) > 0;
        if ui.button("Take in hand").clicked() {
            editor.take_texture(name);
        }
        if ui.add_enabled(is_used, egui::Button::new("Select the faces that wear it")).clicked() {
            editor.select(Selection::of_faces(editor.faces_wearing(name)));
        }
        if let Some(current) = editor.current_texture().filter(|current| *current != name).map(String::from)
            && ui.add_enabled(is_used, egui::Button::new(format!("Replace it everywhere with {current}"))).clicked()
        {
            editor.replace_texture(name, &current);
        }
        if ui.button("Edit its material").clicked() {
            editor.take_texture(name);
            editor.request(Request::Show("Material"));
        }
    }
}
