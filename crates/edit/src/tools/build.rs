//! The tool that is in hand when no other is: select, draw, move and resize.

use glam::DVec3;
use hammerite_core::{BrushKind, FaceId, Motion};

use super::resizing::Resizing;
use super::{Drawing, FreeDrag, Tool};
use crate::lighting::handles::{self, LightHandle};
use crate::picking::{nearest_on_screen, point_on_edges};
use crate::{Editor, HandleShape, Input, Object, Overlay, Pointer, View, colours, outline};

/// A selection that is smaller than this on the screen, in points, would be all handles, and could not be moved.
const SMALLEST_WITH_HANDLES: f64 = 48.0;

/// What a drag from the mouse's place would take hold of.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// A face, at a point. It is the point of its handle if that is what the mouse is on.
    Face(FaceId, DVec3),
    /// The selection, at a point.
    Selection(DVec3),
    /// An entity that is not selected yet.
    Other(Object, DVec3),
    /// A handle of the selected light.
    Light(LightHandle),
    /// Nothing, so a drag draws.
    Nothing,
}

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    Drawing(Box<Drawing>),
    Moving {
        drag: FreeDrag,
        copies: bool,
    },
    Resizing(Resizing),
    Light(LightHandle),
}

/// Selects with clicks. A drag draws, moves or resizes, according to what it begins on.
#[derive(Default)]
pub struct Build {
    gesture: Gesture,
    /// Under another tool its handles are not drawn, so they cannot be grabbed either.
    pub(super) is_under_tool: bool,
}

impl Build {
    fn hold(&self, editor: &Editor, pointer: &Pointer) -> Hold {
        let outline = editor.outline();
        if !self.is_under_tool {
            if let Some(handle) = LightHandle::under(editor, pointer) {
                return Hold::Light(handle);
            }
            if centre_handle(editor).is_some_and(|centre| nearest_on_screen(pointer, [centre]).is_some()) {
                return Hold::Selection(outline.bounds.centre());
            }
            let handles: Vec<_> = shown_handles(&outline, &pointer.view).collect();
            if let Some(index) = nearest_on_screen(pointer, handles.iter().map(|handle| handle.at)) {
                return Hold::Face(handles[index].face, handles[index].at);
            }
        }
        if pointer.modifiers.shift {
            return face_under(editor, pointer).map_or(Hold::Nothing, |(face, point)| Hold::Face(face, point));
        }
        let is_air = |object: Object| {
            object.brush().and_then(|id| editor.map().brush(id)).is_some_and(|it| it.kind == BrushKind::Air)
        };
        match editor.object_under(pointer) {
            Some((object, point)) if editor.selection().contains(object) && !is_air(object) => Hold::Selection(point),
            Some((object @ (Object::Entity(_) | Object::Decal(_)), point)) => Hold::Other(object, point),
            _ if is_in_flat_solid(editor, pointer) => Hold::Selection(outline.bounds.centre()),
            _ => point_on_edges(pointer, &outline.edges).map_or(Hold::Nothing, Hold::Selection),
        }
    }

    fn begin(&self, editor: &mut Editor, pointer: &Pointer) -> Option<Gesture> {
        outline::update(editor);
        let moving = |point| Gesture::Moving { drag: FreeDrag::begin(pointer, point), copies: pointer.modifiers.ctrl };
        Some(match self.hold(editor, pointer) {
            Hold::Face(face, point) => Gesture::Resizing(Resizing::begin(editor, pointer, face, point)?),
            Hold::Selection(point) => moving(point),
            Hold::Light(handle) => Gesture::Light(handle),
            Hold::Other(object, point) => {
                editor.select_objects(editor.with_companions([object]));
                moving(point)
            }
            // A drag that just misses another tool's handle must not leave a brush behind.
            Hold::Nothing if self.is_under_tool => return None,
            Hold::Nothing => Gesture::Drawing(Box::new(Drawing::begin(editor, pointer, Drawing::BOX)?)),
        })
    }

    fn draw_at_rest(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let outline = editor.outline();
        let pointer = editor.pointer().filter(|pointer| pointer.view.kind == view.kind);
        let hold = pointer.map(|pointer| self.hold(editor, &pointer));
        for handle in shown_handles(&outline, view) {
            let hot = hold == Some(Hold::Face(handle.face, handle.at));
            overlay.handle(handle.at, HandleShape::Square, colours::of_kind(handle.kind), hot);
        }
        if let Some(centre) = centre_handle(editor) {
            overlay.handle(centre, HandleShape::Diamond, colours::ACTIVE, hold == Some(Hold::Selection(centre)));
        }
        handles::draw(editor, view, if let Some(Hold::Light(handle)) = hold { Some(handle) } else { None }, overlay);
        match hold.zip(pointer) {
            Some((Hold::Face(face, _), _)) => overlay.face(&editor.polygon(face).unwrap_or_default(), colours::ACTIVE),
            Some((Hold::Selection(_), _)) if outline.edges.len() < 600 => {
                outline.edges.iter().for_each(|[from, to]| overlay.line(*from, *to, colours::HOVER));
            }
            Some((Hold::Nothing, pointer)) => {
                let start = Drawing::starting_point(editor, &pointer);
                start.into_iter().for_each(|at| overlay.handle(at, HandleShape::Dot, colours::HOVER, false));
            }
            _ => {}
        }
    }
}

/// A face that a flat view looks straight at has no handle there.
fn handles_in<'a>(outline: &'a outline::Outline, view: &View) -> impl Iterator<Item = &'a outline::FaceHandle> {
    let axis = view.kind.axis();
    outline.handles.iter().filter(move |handle| axis.is_none() || handle.plane.axis() != axis)
}

/// The handles that are drawn, and can be grabbed.
fn shown_handles<'a>(outline: &'a outline::Outline, view: &View) -> impl Iterator<Item = &'a outline::FaceHandle> {
    let across = outline.bounds.size().length() / view.units_per_point(outline.bounds.centre());
    handles_in(outline, view).filter(move |_| across >= SMALLEST_WITH_HANDLES)
}

/// A flat view sees through walls, so there a selected solid can be dragged whatever is in front of it.
fn is_in_flat_solid(editor: &Editor, pointer: &Pointer) -> bool {
    let is_solid = |id| editor.map().brush(id).is_some_and(|brush| brush.kind != BrushKind::Air);
    let is_held = |id| editor.selection().contains(Object::Brush(id)) && is_solid(id);
    pointer.view.is_flat() && editor.brushes_under(pointer).into_iter().any(is_held)
}

fn centre_handle(editor: &Editor) -> Option<DVec3> {
    let bounds = editor.outline().bounds;
    (editor.selection().brushes().next().is_some() && !bounds.is_empty()).then(|| bounds.centre())
}

/// The face that Shift+drag takes: the wall under the mouse, or in a flat view the side nearest to the mouse.
fn face_under(editor: &Editor, pointer: &Pointer) -> Option<(FaceId, DVec3)> {
    if pointer.view.is_flat() {
        let (outline, point) = (editor.outline(), editor.grid_under(pointer)?);
        let beyond = |handle: &&outline::FaceHandle| handle.plane.distance_to(point);
        let side = handles_in(&outline, &pointer.view).max_by(|a, b| beyond(a).total_cmp(&beyond(b)))?;
        return Some((side.face, side.plane.project(point)));
    }
    let hit = editor.selectable_wall_under(pointer)?;
    Some((hit.face, hit.point))
}

impl Tool for Build {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match (&mut self.gesture, input) {
            (Gesture::None, Input::Click(pointer)) if pointer.modifiers.alt => editor.spread_look(&pointer),
            (Gesture::None, Input::Click(pointer)) => editor.click(&pointer),
            (Gesture::None, Input::DoubleClick(pointer)) => editor.double_click(&pointer),
            (Gesture::None, Input::Scroll(pointer, notches)) => editor.drill(&pointer, notches),
            (Gesture::None, Input::DragStart(pointer)) => {
                self.gesture = self.begin(editor, &pointer).unwrap_or_default()
            }
            (Gesture::Drawing(drawing), input) => {
                if !drawing.input(editor, input) {
                    self.gesture = Gesture::None;
                }
            }
            (Gesture::Moving { drag, copies }, Input::Drag(pointer)) => {
                let motion = Motion::translation(drag.follow(editor, &pointer));
                editor.preview_motion(motion, *copies);
            }
            (Gesture::Moving { copies, .. }, Input::DragEnd(_)) => {
                editor.commit_motion(if *copies { "Duplicate" } else { "Move" });
                self.gesture = Gesture::None;
            }
            (Gesture::Resizing(resizing), Input::Drag(pointer)) => resizing.follow(editor, &pointer),
            (Gesture::Resizing(resizing), Input::DragEnd(_)) => {
                editor.commit(if resizing.extrudes { "Extrude" } else { "Resize" });
                self.gesture = Gesture::None;
            }
            (Gesture::Light(handle), Input::Drag(pointer)) => handle.follow(editor, &pointer),
            (Gesture::Light(handle), Input::DragEnd(_)) => {
                editor.commit(handle.label());
                self.gesture = Gesture::None;
            }
            (_, Input::Cancel) => self.gesture = Gesture::None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        match &self.gesture {
            Gesture::None => self.draw_at_rest(editor, view, overlay),
            Gesture::Light(handle) => handles::draw(editor, view, Some(*handle), overlay),
            Gesture::Drawing(drawing) => drawing.overlay(overlay),
            Gesture::Moving { drag, .. } => drag.overlay(overlay),
            Gesture::Resizing(resizing) => resizing.overlay(overlay),
        }
    }

    fn hint(&self, editor: &Editor) -> String {
        let hovered = editor.pointer().filter(|_| !self.is_busy()).map(|pointer| self.hold(editor, &pointer));
        let hint = match (&self.gesture, hovered) {
            (Gesture::Drawing(drawing), _) => drawing.hint(),
            (Gesture::Moving { .. }, _) => "Alt: up and down | Shift: one axis | Digits: distance | Esc: cancel",
            (Gesture::Resizing(_), _) => "Alt: leave the neighbouring rooms | Digits: distance | Esc: cancel",
            (&Gesture::Light(handle), _) | (_, Some(Hold::Light(handle))) => handle.hint(),
            (_, Some(Hold::Face(..))) => "Drag: move this face | Ctrl+drag: extrude it | Shift+click: select a face",
            (_, Some(Hold::Selection(_) | Hold::Other(..))) => {
                "Drag: move | Alt+drag: up and down | Ctrl+drag: move a copy"
            }
            _ => {
                "Drag: draw | Click: select | Shift+drag: resize | N: next room | Right-drag: look | W A S D: fly | Ctrl+P: commands"
            }
        };
        hint.into()
    }

    fn is_busy(&self) -> bool {
        !matches!(self.gesture, Gesture::None)
    }
}
