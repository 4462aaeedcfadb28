//! The kind, place and size of what is selected.

use egui::{Button, Ui};
use glam::{DMat3, DVec3};
use hammerite_core::{Bounds, BrushKind, Edit, Motion};
use hammerite_edit::{Editor, Object, colours, counted, has_brushes};

use super::common;
use crate::theme;
use crate::widgets::{self, field, vector_field};

pub fn selection(ui: &mut Ui, editor: &mut Editor) {
    if editor.selection().objects.len() > 1 {
        field(ui, "Selected", |ui| ui.label(counted(editor.selection().objects.len(), "object")));
    }
    if has_brushes(editor) {
        kind(ui, editor);
    }
    // The outline follows a drag, but while a preview adds something it is round that.
    let is_adding = !Object::added(editor.document.shown_map(), editor.map()).is_empty();
    let bounds = if is_adding { editor.selection_bounds().unwrap_or(Bounds::EMPTY) } else { editor.outline().bounds };
    if bounds.is_empty() {
        return;
    }
    let (mut corner, mut size) = (bounds.min, bounds.size());
    let mut motion = None;
    if vector_field(ui, "Position", &mut corner, 1.0) {
        motion = Some(("Move", Motion::translation(corner - bounds.min), editor.texture_lock));
    }
    if has_brushes(editor) && vector_field(ui, "Size", &mut size, 1.0) {
        let by = DVec3::select(size.cmpne(bounds.size()), size.max(DVec3::ONE) / bounds.size(), DVec3::ONE);
        motion = Some(("Resize", Motion::about(DMat3::from_diagonal(by), bounds.min), false));
    }
    if let Some((label, motion, lock)) = motion {
        editor.adjust(label, &Edit::Transform { objects: editor.selection().to_objects(), motion, lock });
    }
}

fn kind(ui: &mut Ui, editor: &mut Editor) {
    let shared = common(editor.selection().brushes().filter_map(|id| editor.map().brush(id)).map(|brush| brush.kind));
    field(ui, "Kind", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 3.0;
        for kind in [BrushKind::Air, BrushKind::Solid, BrushKind::Detail, BrushKind::Volume] {
            let (on, colour) = (shared == Some(kind), theme::colour(colours::of_kind(kind)));
            let button = Button::selectable(on, format!("{kind:?}"));
            let button = ui.add(if on { button.fill(colour.gamma_multiply(0.3)) } else { button });
            if widgets::named(button, &format!("Make {kind:?}")).clicked() {
                editor.apply("Change kind", &Edit::SetKind { brushes: editor.selection().brushes().collect(), kind });
            }
        }
        ui.response()
    });
}

pub fn map(ui: &mut Ui, editor: &mut Editor) {
    let map = editor.map();
    field(ui, "Brushes", |ui| ui.label(map.brush_table().len().to_string()));
    field(ui, "Entities", |ui| ui.label(map.entities.len().to_string()));
    ui.add_space(2.0);
    ui.weak("Click a wall to inspect its brush, or Shift+click it for the face.");
}
