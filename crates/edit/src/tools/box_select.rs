//! Selecting with a rectangle on the screen.

use glam::DVec2;

use super::Tool;
use crate::{Editor, Input, Object, Overlay, Pointer, View};

/// Selects whatever is wholly inside a dragged rectangle, seen or not, and then puts itself down.
#[derive(Default)]
pub struct BoxSelect {
    corners: Option<(Pointer, DVec2)>,
}

fn select_within(editor: &mut Editor, from: DVec2, to: &Pointer) {
    let lens = to.view.lens();
    let is_inside = |object: &Object| {
        let bounds = editor.object_bounds(*object);
        let is_framed = |corner: &_| lens.frames([from, to.at], *corner);
        let is_there = !bounds.is_empty() && !editor.visibility.is_cut_away(bounds.min);
        is_there && bounds.corners().iter().all(is_framed) && !object.brush().is_some_and(|id| editor.is_hull(id))
    };
    let mut objects = editor.with_companions(Object::all(editor.map()).filter(is_inside));
    if to.modifiers.ctrl {
        objects.extend(editor.selection().objects.iter().copied());
    }
    editor.select_objects(objects);
}

impl Tool for BoxSelect {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (self.corners, input) {
            (None, Input::DragStart(pointer)) => self.corners = Some((pointer, pointer.at)),
            (Some((from, _)), Input::Drag(pointer)) => self.corners = Some((from, pointer.at)),
            (Some((from, _)), Input::DragEnd(pointer)) => {
                select_within(editor, from.at, &pointer);
                editor.put_tool_down();
            }
            (_, Input::Cancel) => self.corners = None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, _: &Editor, view: &View, overlay: &mut Overlay) {
        overlay.marquee = self.corners.filter(|(from, _)| from.view.kind == view.kind).map(|(from, to)| [from.at, to]);
    }

    fn hint(&self, _: &Editor) -> String {
        "Drag: select what is wholly inside | Ctrl: add to the selection | Esc: done".into()
    }

    fn is_busy(&self) -> bool {
        self.corners.is_some()
    }
}
