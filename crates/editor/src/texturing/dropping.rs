//! Dragging a texture from the browser onto a wall, which shows it before it is let go.

use egui::{DragAndDrop, Id, LayerId, Order, Rect, TextureHandle, Ui, vec2};
use hammerite_edit::{Editor, Pointer};

pub struct DraggedTexture {
    pub name: String,
    /// It can be dragged before its thumbnail is made.
    pub picture: Option<TextureHandle>,
}

/// Whether the editor's preview is that of a drop.
#[derive(Default)]
struct IsPreviewing(bool);

/// Call this in every frame, with the mouse if it is over a view.
pub fn take_dropped_texture(ui: &Ui, editor: &mut Editor, pointer: Option<Pointer>) {
    let (mouse, released) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_released()));
    let held = DragAndDrop::payload::<DraggedTexture>(ui.ctx()).zip(mouse);
    let edit = held.as_ref().zip(pointer).and_then(|((dragged, _), pointer)| {
        let (face, _) = editor.face_under(&pointer)?;
        Some(editor.texture_drop(&dragged.name, face, pointer.modifiers.shift))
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
        dragged.picture.iter().for_each(|picture| crate::widgets::paint_picture(&painter, picture.id(), place));
    }
}
