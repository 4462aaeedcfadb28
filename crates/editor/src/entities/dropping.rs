//! Dragging a class from the browser into the level, which shows the entity before it is let go.

use egui::{DragAndDrop, Rect, Ui};
use glam::DVec2;
use hammerite_edit::{Editor, EntityChoice, Modifiers, Pointer, ViewKind};

pub struct DraggedClass(pub String);

/// Whether the editor's preview is that of a dragged class.
#[derive(Default)]
struct IsPlacing(bool);

/// Call this in every frame, with the views' places on the screen.
pub fn take_dropped_class(ui: &Ui, editor: &mut Editor, views: &[(ViewKind, Rect)]) {
    let dragged = DragAndDrop::payload::<DraggedClass>(ui.ctx());
    let edit = dragged.as_ref().zip(ui.input(|input| input.pointer.latest_pos())).and_then(|(dragged, mouse)| {
        let &(kind, rect) = views.iter().find(|(_, rect)| rect.contains(mouse))?;
        let (choice, at) = (editor.state_mut::<EntityChoice>(), mouse - rect.min);
        (choice.class, choice.model) = (dragged.0.clone(), None);
        editor.entity_under(&Pointer {
            view: *editor.view(kind),
            at: DVec2::new(at.x.into(), at.y.into()),
            modifiers: Modifiers::NONE,
        })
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
