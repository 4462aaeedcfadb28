//! The 3D view, alone or with top, front and side.

mod canvas;
mod guide;
mod handles;
mod legend;
mod marks;
mod notices;
mod picture;

use egui::{Align2, Id, Painter, Popup, Rect, Sense, SetOpenCommand, Ui, vec2};
use egui_wgpu::RenderState;
use glam::DVec2;
use hammerite_edit::{Editor, ViewKind};

pub use self::canvas::{Canvas, graphics_of};
pub use self::marks::tag;
use crate::controls::Controls;
use crate::{menus, theme, toolbar, widgets};

/// The views of the level.
#[derive(Default)]
pub struct Viewport {
    pub controls: Controls,
    /// Whether another pass follows in this frame, so that nothing drawn now will be seen.
    pub is_catching_up: bool,
    pictures: Option<picture::Pictures>,
    notices: notices::Notices,
}

impl Viewport {
    pub fn attach(&mut self, graphics: RenderState) {
        self.pictures = Some(picture::Pictures::new(graphics));
    }

    pub fn finish_loading(&mut self) {
        self.pictures.iter_mut().for_each(picture::Pictures::finish_loading);
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (whole, _) = ui.allocate_exact_size(ui.available_size().max(vec2(16.0, 16.0)), Sense::hover());
        ui.painter().rect_filled(whole, 0.0, theme::FRAME);
        self.controls.rects = divide(whole, editor.display.four_views, ui.pixels_per_point());
        let pointer = self.controls.hovering(ui.ctx(), editor);
        crate::texturing::take_dropped_texture(ui, editor, pointer);
        crate::entities::take_dropped_class(ui, editor, pointer);
        for &(kind, rect) in &self.controls.rects {
            editor.resize_view(kind, DVec2::new(rect.width().into(), rect.height().into()));
        }
        if let Some(pictures) = self.pictures.as_mut().filter(|_| !self.is_catching_up) {
            pictures.show(ui.ctx(), editor);
            self.controls
                .rects
                .iter()
                .for_each(|&(kind, rect)| paint(&ui.painter_at(rect), rect, pictures, editor, kind));
        }
        legend::paint(&ui.painter_at(whole), editor);
        self.notices.paint(&ui.painter_at(whole), editor);
        toolbar::tool_options(ui, editor, whole.min + vec2(8.0, 8.0));
        guide::ui(ui.ctx(), editor, whole.right_top() + vec2(-8.0, 8.0));
        self.context_menu(ui, editor);
    }

    fn context_menu(&mut self, ui: &Ui, editor: &mut Editor) {
        let opened = self.controls.menu_at.take().map(|_| SetOpenCommand::Bool(true));
        Popup::new(Id::unique("viewport menu"), ui.ctx().clone(), egui::PopupAnchor::PointerFixed, ui.layer_id())
            .kind(egui::PopupKind::Menu)
            .layout(egui::Layout::top_down_justified(egui::Align::Min))
            .style(egui::containers::menu::menu_style)
            .open_memory(opened)
            .show(|ui| menus::context(ui, editor));
    }
}

fn paint(painter: &Painter, rect: Rect, pictures: &mut picture::Pictures, editor: &Editor, kind: ViewKind) {
    let view = editor.view(kind);
    let overlay = editor.overlay(view);
    if let Some(texture) = pictures.draw(painter.ctx(), editor, view, &overlay) {
        widgets::paint_picture(painter, texture, rect);
    }
    if editor.game().is_none() {
        marks::paint(painter, view, &overlay);
    }
    if editor.display.statistics && !view.is_flat() {
        tag(painter, rect.right_top() + vec2(-12.0, 54.0), Align2::RIGHT_TOP, &pictures.statistics(), theme::TEXT);
    }
    if editor.display.four_views {
        tag(painter, rect.right_top() + vec2(-10.0, 8.0), Align2::RIGHT_TOP, kind.name(), theme::TEXT);
    }
}

/// The views' rectangles, on whole pixels so that their pictures are not resampled.
fn divide(whole: Rect, four_views: bool, pixels_per_point: f32) -> Vec<(ViewKind, Rect)> {
    use egui::emath::GuiRounding;
    let size = if four_views { (whole.size() - vec2(2.0, 2.0)) / 2.0 } else { whole.size() };
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
    let rects = corners.map(|corner| corner.align_size_within_rect(size, whole).round_to_pixels(pixels_per_point));
    ViewKind::ALL.into_iter().zip(rects).take(if four_views { 4 } else { 1 }).collect()
}
