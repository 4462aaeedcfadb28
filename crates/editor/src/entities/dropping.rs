//! Dragging a class from the browser into the level, which shows the entity before it is let go.

use egui::{DragAndDrop, Ui};
use hammerite_edit::{Editor, EntityChoice, Pointer};

pub struct DraggedClass(pub String);

/// Whether the editor's preview is that of a dragged class.
#[derive(Default)]
struct IsPlacing(bool);

/// Call this in every frame, with the mouse if it is over a view.
pub fn take_dropped_class(ui: &Ui, editor: &mut Editor, pointer: Option<Pointer>) {
    let dragged = DragAndDrop::payload::<DraggedClass>(ui.ctx());
    let edit = dragged.as_ref().zip(pointer).and_then(|(dragged, pointer)| {
        let choice = editor.state_mut::<EntityChoice>();
        (choice.class, choice.model) = (dragged.0.clone(), None);
        editor.entity_under(&pointer)
    });
    let was_placing = std::mem::replace(&mut editor.state_mut::<IsPlacing>().0, edit.is_some());
    match edit.zip(dragged) {
        Some((edit, dragged)) if ui.input(|input| input.pointer.any_released()) => {
            editor.add(&format!("Add {}", dragged.0), &edit);
        }
        Some((edit, _)) => drop(editor.preview(Ok(edit))),
        None if was_placing => editor.revert(),
        None => {}
    }
}
