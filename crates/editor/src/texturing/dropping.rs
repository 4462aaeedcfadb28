//! Dragging a texture from the browser onto a wall, which shows it before it is let go.

use egui::{Color32, DragAndDrop, Id, LayerId, Order, Pos2, Rect, TextureHandle, Ui, pos2, vec2};
use glam::DVec2;
use hammerite_edit::{Editor, Modifiers, Pointer, ViewKind};

pub struct DraggedTexture {
    pub name: String,
    pub picture: TextureHandle,
}

/// Whether the editor's preview is that of a drop.
#[derive(Default)]
struct IsPreviewing(bool);

/// Call this in every frame, with the views' places on the screen.
pub fn take_dropped_texture(ui: &Ui, editor: &mut Editor, views: &[(ViewKind, Rect)]) {
    let (mouse, released, shift) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_released(), input.modifiers.shift));
    let held = DragAndDrop::payload::<DraggedTexture>(ui.ctx()).zip(mouse);
    let edit = held.as_ref().and_then(|(dragged, mouse)| {
        let (kind, rect) = views.iter().find(|(_, rect)| rect.contains(*mouse))?;
        let at = DVec2::new((mouse.x - rect.left()).into(), (mouse.y - rect.top()).into());
        let (face, _) =
            editor.face_under(&Pointer { view: *editor.view(*kind), at, modifiers: Modifiers::default() })?;
        Some(editor.texture_drop(&dragged.name, face, shift))
    });
    let was_previewing = std::mem::replace(&mut editor.state_mut::<IsPreviewing>().0, edit.is_some() && !released);
    match (edit, &held) {
        (Some(edit), Some((dragged, _))) if released => {
            editor.apply("Set texture", &edit);
            editor.take_texture(&dragged.name);
        }
        (Some(edit), _) => drop(editor.preview(Ok(edit))),
        (None, _) if was_previewing => editor.revert(),
        (None, _) => {}
    }
    if let Some((dragged, mouse)) = held.filter(|_| !released) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged texture")));
        let place = Rect::from_min_size(mouse + vec2(12.0, 12.0), vec2(40.0, 40.0));
        painter.rect_filled(place.expand(1.5), 2.0, crate::theme::STRONG);
        painter.image(dragged.picture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }
}
