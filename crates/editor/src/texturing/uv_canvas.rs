//! The UV editor's picture: a face as a shape over its endlessly tiled texture, with handles.

use egui::{
    Color32, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};
use glam::DVec2;
use hammerite_core::{Edit, FaceId};
use hammerite_edit::{Editor, Grip, UvSheet, colours, texture_of};

use super::thumbnails::Thumbnails;
use crate::{theme, widgets};

/// The most other faces whose outlines are drawn.
const OTHERS: usize = 64;
/// Points round a framed face, for its handles.
const MARGIN: f32 = 38.0;
/// The least and the most texels that a point may cover.
const ZOOMS: [f64; 2] = [1.0 / 64.0, 256.0];

#[derive(Default)]
pub struct UvCanvas {
    thumbnails: Thumbnails,
    lens: Lens,
    /// The face that the lens was last aimed at.
    aimed: Option<FaceId>,
    /// The shape when it was last in sight, or left out of sight on purpose.
    known: Vec<DVec2>,
    drag: Option<Drag>,
}

struct Drag {
    sheet: UvSheet,
    grip: Grip,
    /// Where the handle was, and where the mouse was.
    from: [DVec2; 2],
}

/// Between the screen and texels.
#[derive(Clone, Copy)]
struct Lens {
    rect: Rect,
    centre: DVec2,
    /// Texels that a point covers.
    zoom: f64,
}

impl Default for Lens {
    fn default() -> Self {
        Self { rect: Rect::ZERO, centre: DVec2::ZERO, zoom: 1.0 }
    }
}

impl Lens {
    fn texel(&self, at: Pos2) -> DVec2 {
        self.centre + precise(at - self.rect.center()) * self.zoom
    }

    fn screen(&self, texel: DVec2) -> Pos2 {
        self.rect.center() + egui::Vec2::from(((texel - self.centre) / self.zoom).as_vec2().to_array())
    }

    fn frame(&mut self, [low, high]: [DVec2; 2]) {
        let room = (precise(self.rect.size()) - f64::from(2.0 * MARGIN)).max(DVec2::splat(24.0));
        (self.centre, self.zoom) = ((low + high) / 2.0, ((high - low) / room).max_element().clamp(ZOOMS[0], ZOOMS[1]));
    }
}

fn precise(vector: egui::Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

impl UvCanvas {
    /// Brings the whole face into sight in the next frame.
    pub fn reframe(&mut self) {
        self.aimed = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, face: FaceId, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, "UV canvas");
        let is_resized = std::mem::replace(&mut self.lens.rect, rect).size() != rect.size();
        let name = texture_of(editor.map(), face).to_owned();
        let texture = editor.textures.get(&name);
        let sheet_of = |editor: &Editor, face| {
            UvSheet::new(editor.document.shown_map(), face, texture.colour.size().as_dvec2(), &texture.hotspots)
        };
        let Some(sheet) = sheet_of(editor, face) else { return };
        if self.drag.is_none() {
            self.keep_in_sight(&sheet, face, is_resized);
        }
        self.look_around(ui, &response);
        self.drag(ui, &response, editor, &sheet, face);
        let Some(sheet) = sheet_of(editor, face) else { return };
        let painter = ui.painter_at(rect);
        self.paint_texture(ui, &painter, editor, &name, &sheet);
        let wears_it = |other: &&FaceId| **other != face && texture_of(editor.map(), **other) == name;
        for other in
            editor.selection().faces.iter().take(OTHERS).filter(wears_it).filter_map(|&other| sheet_of(editor, other))
        {
            painter.add(Shape::closed_line(self.outline(&other), Stroke::new(1.0, Color32::from_white_alpha(170))));
        }
        let hovered = response.hover_pos().map(|at| sheet.grip_at(self.lens.texel(at), self.lens.zoom).0);
        let hot = self.drag.as_ref().map(|drag| drag.grip).or(hovered);
        self.paint_face(&painter, &sheet, hot);
        if let Some(grip) = hot {
            ui.ctx().set_cursor_icon(if grip == Grip::Move { CursorIcon::Move } else { CursorIcon::PointingHand });
            let hint = format!("{} · Ctrl: no snapping", grip.label());
            crate::viewport::tag(
                &painter,
                rect.left_bottom() + vec2(6.0, -6.0),
                egui::Align2::LEFT_BOTTOM,
                &hint,
                theme::TEXT,
            );
        }
    }

    /// Follows another face, and a shape that an edit has taken out of sight or made too small to work on.
    fn keep_in_sight(&mut self, sheet: &UvSheet, face: FaceId, is_resized: bool) {
        let [low, high] = sheet.range();
        let shown = Rect::from_min_max(self.lens.screen(low), self.lens.screen(high));
        let is_lost = !self.lens.rect.contains_rect(shown.expand(MARGIN - 8.0)) || shown.size().max_elem() < 32.0;
        if self.aimed.replace(face) != Some(face) || is_resized || is_lost && self.known != sheet.corners {
            self.lens.frame([low, high]);
        }
        self.known.clone_from(&sheet.corners);
    }

    fn look_around(&mut self, ui: &Ui, response: &Response) {
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.lens.centre -= precise(response.drag_delta()) * self.lens.zoom;
        }
        if let Some(mouse) = response.hover_pos() {
            let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta).y);
            let held = self.lens.texel(mouse);
            self.lens.zoom = (self.lens.zoom * (f64::from(-wheel) / 250.0).exp()).clamp(ZOOMS[0], ZOOMS[1]);
            self.lens.centre += held - self.lens.texel(mouse);
        }
    }

    fn drag(&mut self, ui: &Ui, response: &Response, editor: &mut Editor, sheet: &UvSheet, face: FaceId) {
        let (pressed_at, modifiers, escaped) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers, input.key_pressed(Key::Escape)));
        if let Some(at) =
            pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)).map(|at| self.lens.texel(at))
        {
            let (grip, handle) = sheet.grip_at(at, self.lens.zoom);
            self.drag = Some(Drag { sheet: sheet.clone(), grip, from: [handle, at] });
        }
        let Some(Drag { sheet, grip, from: [handle, start] }) = &self.drag else { return };
        if let Some(mouse) = response.interact_pointer_pos().filter(|_| !escaped) {
            let path = [*handle, *handle + self.lens.texel(mouse) - *start];
            let how = sheet.dragged(*grip, path, self.lens.zoom, !modifiers.command, modifiers.shift);
            let faces = if *grip == Grip::Pin { vec![face] } else { editor.aligned_faces() };
            editor.preview(Ok(Edit::Align { faces, how }));
            ui.ctx().request_repaint();
        }
        if escaped || !response.dragged() {
            if escaped {
                editor.revert()
            } else {
                _ = editor.commit(grip.label())
            }
            self.drag = None;
        }
    }

    fn paint_texture(&mut self, ui: &Ui, painter: &Painter, editor: &Editor, name: &str, sheet: &UvSheet) {
        let (lens, size) = (self.lens, sheet.size);
        painter.rect_filled(lens.rect, 0.0, theme::FRAME);
        self.thumbnails.begin(&editor.textures);
        // egui has no mips, so the picture is made at about the size at which it is shown.
        let pixels = (size.max_element() / lens.zoom) as f32 * ui.pixels_per_point();
        let side = (pixels as u32).clamp(4, 2048).next_power_of_two();
        let picture = self.thumbnails.get(name, side).map(|thumbnail| thumbnail.picture.id());
        let picture = picture.or_else(|| Some(self.thumbnails.get(name, 128)?.picture.id()));
        self.thumbnails.end(ui.ctx());
        let (first, last) = (lens.texel(lens.rect.min) / size, lens.texel(lens.rect.max) / size);
        let uv = |repeats: DVec2| Pos2::from((repeats - first.floor()).as_vec2().to_array());
        if let Some(picture) = picture {
            painter.image(picture, lens.rect, Rect::from_min_max(uv(first), uv(last)), Color32::from_gray(130));
            let mut face = egui::Mesh::with_texture(picture);
            let vertex = |&texel: &DVec2| egui::epaint::Vertex {
                pos: lens.screen(texel),
                uv: uv(texel / size),
                color: Color32::WHITE,
            };
            face.vertices.extend(sheet.corners.iter().map(vertex));
            (2..sheet.corners.len() as u32).for_each(|corner| face.add_triangle(0, corner - 1, corner));
            painter.add(face);
        }
        if size.min_element() / lens.zoom < 12.0 {
            return;
        }
        let seam = Stroke::new(1.0, Color32::from_black_alpha(120));
        for column in first.x.ceil() as i64..=last.x.floor() as i64 {
            painter.vline(lens.screen(size * column as f64).x, lens.rect.y_range(), seam);
        }
        for row in first.y.ceil() as i64..=last.y.floor() as i64 {
            painter.hline(lens.rect.x_range(), lens.screen(size * row as f64).y, seam);
        }
        let tile = (sheet.pivot / size).floor() * size;
        for hotspot in &sheet.hotspots {
            let rect = Rect::from_min_max(lens.screen(tile + hotspot.min), lens.screen(tile + hotspot.max));
            painter.rect_stroke(rect, 0.0, Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6)), StrokeKind::Middle);
        }
    }

    fn outline(&self, sheet: &UvSheet) -> Vec<Pos2> {
        sheet.corners.iter().map(|&corner| self.lens.screen(corner)).collect()
    }

    fn paint_face(&self, painter: &Painter, sheet: &UvSheet, hot: Option<Grip>) {
        let (active, rim) = (theme::colour(colours::ACTIVE), Stroke::new(1.0, theme::FRAME));
        painter.add(Shape::closed_line(self.outline(sheet), Stroke::new(3.5, Color32::from_black_alpha(130))));
        painter.add(Shape::closed_line(self.outline(sheet), Stroke::new(1.5, active)));
        for (grip, texel) in sheet.handles(self.lens.zoom).into_iter().rev() {
            let (at, fill) = (self.lens.screen(texel), if hot == Some(grip) { Color32::WHITE } else { active });
            match grip {
                Grip::Scale(_) => {
                    painter.rect(Rect::from_center_size(at, vec2(8.0, 8.0)), 1.0, fill, rim, StrokeKind::Outside);
                }
                Grip::Pin if sheet.is_pinned => drop(painter.circle(at, 5.5, theme::ERROR, Stroke::new(1.5, fill))),
                Grip::Pin => drop(painter.circle(at, 5.0, Color32::from_black_alpha(140), Stroke::new(1.5, fill))),
                _ => {
                    use egui_material_icons::icons::{ICON_ROTATE_RIGHT, ICON_SWAP_HORIZ, ICON_SWAP_VERT};
                    let icon = if let Grip::Shear(axis) = grip {
                        [ICON_SWAP_HORIZ, ICON_SWAP_VERT][axis]
                    } else {
                        ICON_ROTATE_RIGHT
                    };
                    painter.circle_filled(at, 9.0, Color32::from_black_alpha(190));
                    painter.text(at, egui::Align2::CENTER_CENTER, icon.codepoint, theme::icon_font(14.0), fill);
                }
            }
        }
    }
}
