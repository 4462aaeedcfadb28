//! The vertex, edge and face tools. They drag corners, one at a time or an edge's or a face's together.

use glam::{DVec2, DVec3};
use hammerite_core::{BrushId, CornerSet, Edit, SAME_CORNER};

use super::CutOptions;
use super::handles::{Handle, Part, under};
use crate::tools::{FreeDrag, Resizing};
use crate::{Editor, HandleShape, Input, Overlay, Pointer, Tool, View, colours, length_text, nearest_on_screen};

/// Drags corners. With Ctrl it draws a new one out of an edge or a face.
pub type VertexTool = CornerTool<0>;
/// Drags edges. With Ctrl it bevels them.
pub type EdgeTool = CornerTool<1>;
/// Drags faces, which may tilt their neighbours. With Ctrl it extrudes one.
pub type FaceTool = CornerTool<2>;

/// Picks and drags the parts of the selected brushes that have `DIMENSIONS`.
#[derive(Default)]
pub struct CornerTool<const DIMENSIONS: usize>(Gesture);

#[derive(Default)]
enum Gesture {
    #[default]
    None,
    Boxing(Pointer, DVec2),
    Moving(Moving),
    Bevelling {
        from: Pointer,
        at: DVec3,
        edges: Vec<[DVec3; 2]>,
        brushes: Vec<BrushId>,
        width: f64,
    },
    Extruding(Resizing),
}

struct Moving {
    drag: FreeDrag,
    start: DVec3,
    /// With none, a new corner is being drawn out.
    vertices: Vec<DVec3>,
    brushes: Vec<BrushId>,
    /// The corners at the other ends of a dragged corner's edges, with which it merges.
    neighbours: Vec<DVec3>,
    /// The last move that could be made.
    by: DVec3,
}

impl Moving {
    fn follow(&mut self, editor: &mut Editor, pointer: &Pointer, is_corner: bool) {
        let mut by = self.drag.follow(editor, pointer);
        if is_corner && editor.typed().is_empty() {
            let on_grid = editor.grid.snap_point(self.start + by) - self.start;
            by = match nearest_on_screen(pointer, self.neighbours.iter().copied()).filter(|_| !pointer.view.is_flat()) {
                Some(index) => self.neighbours[index] - self.start,
                None => DVec3::select(by.cmpeq(DVec3::ZERO), by, on_grid),
            };
        }
        let (brushes, vertices, lock) = (self.brushes.clone(), self.vertices.clone(), editor.texture_lock);
        let edit = match vertices[..] {
            [] => Edit::AddVertex { brushes, at: self.start + by },
            _ => Edit::MoveVertices { brushes, vertices, by, lock },
        };
        if by == DVec3::ZERO {
            editor.revert();
        } else if !editor.preview(Ok(edit)) {
            return;
        }
        self.by = by;
    }
}

impl<const DIMENSIONS: usize> CornerTool<DIMENSIONS> {
    const PART: Part = [Part::Corner, Part::Edge, Part::Face][DIMENSIONS];

    /// Chooses `places`, or with Ctrl adds them or takes them away.
    fn pick(editor: &mut Editor, places: CornerSet, pointer: &Pointer, toggles: bool) {
        let old = if pointer.modifiers.ctrl { editor.chosen() } else { Default::default() };
        let removes = toggles && places.iter().any(|at| old.contains(at));
        editor.choose(old.iter().filter(|at| !places.contains(*at)).chain(places.iter().filter(|_| !removes)));
    }

    fn begin(editor: &mut Editor, pointer: &Pointer) -> Option<Gesture> {
        let handles = editor.update_handles(Self::PART);
        let (held, is_special) = (under(&handles, pointer), pointer.modifiers.ctrl);
        let Some(&&Handle { at, face, .. }) = held.first() else {
            let new_corner = (is_special && Self::PART == Part::Corner).then(|| Self::draw_out(editor, pointer));
            return new_corner.flatten().or(Some(Gesture::Boxing(*pointer, pointer.at)));
        };
        if !editor.chosen().contains(at) {
            editor.choose(held.iter().map(|handle| handle.at));
        }
        editor.update_handles(Part::Corner);
        let (parts, brushes) = editor.chosen_parts(Self::PART);
        Some(match Self::PART {
            Part::Edge if is_special => {
                let edges = parts.iter().map(|ends| [ends[0], ends[1]]).collect();
                Gesture::Bevelling { from: *pointer, at, edges, brushes, width: 0.0 }
            }
            Part::Face if is_special => Gesture::Extruding(Resizing::begin(editor, pointer, face?, at)?),
            _ => {
                let edges = editor.update_handles(Part::Edge);
                let meeting =
                    edges.iter().filter(|edge| edge.corners.iter().any(|end| end.abs_diff_eq(at, SAME_CORNER)));
                let (drag, vertices) = (FreeDrag::begin(pointer, at), parts.concat());
                let moved: CornerSet = vertices.iter().copied().collect();
                let neighbours =
                    meeting.flat_map(|edge| edge.corners.clone()).filter(|end| !moved.contains(*end)).collect();
                Gesture::Moving(Moving { drag, start: at, vertices, brushes, neighbours, by: DVec3::ZERO })
            }
        })
    }

    fn draw_out(editor: &mut Editor, pointer: &Pointer) -> Option<Gesture> {
        let [edges, faces] = [Part::Edge, Part::Face].map(|part| editor.update_handles(part));
        let held = under(&edges, pointer).into_iter().chain(under(&faces, pointer)).next()?;
        let (start, brushes, [vertices, neighbours]) = (held.at, held.brushes.clone(), Default::default());
        editor.choose([start]);
        Some(Gesture::Moving(Moving {
            drag: FreeDrag::begin(pointer, start),
            start,
            vertices,
            brushes,
            neighbours,
            by: DVec3::ZERO,
        }))
    }

    fn follow(&mut self, editor: &mut Editor, pointer: &Pointer) {
        match &mut self.0 {
            Gesture::None => {}
            Gesture::Boxing(_, to) => *to = pointer.at,
            Gesture::Moving(moving) => moving.follow(editor, pointer, Self::PART == Part::Corner),
            Gesture::Extruding(resizing) => resizing.follow(editor, pointer),
            Gesture::Bevelling { from, at, edges, brushes, width } => {
                let (dragged, step) =
                    (from.at.distance(pointer.at) * from.view.units_per_point(*at), editor.grid.size.min(8.0));
                let wanted = editor.typed().first().copied().unwrap_or((dragged / step).ceil() * step);
                let (edges, brushes, segments) =
                    (edges.clone(), brushes.clone(), editor.state_mut::<CutOptions>().bevel_segments);
                if editor.preview(Ok(Edit::Bevel { brushes, edges, width: wanted, segments })) {
                    *width = wanted;
                }
            }
        }
    }

    fn finish(&mut self, editor: &mut Editor, pointer: &Pointer) {
        match std::mem::take(&mut self.0) {
            Gesture::None => {}
            Gesture::Boxing(from, to) => {
                let lens = from.view.lens();
                let is_framed = |at: &DVec3| lens.frames([from.at, to], *at);
                let framed = editor.update_handles(Self::PART).iter().map(|it| it.at).filter(is_framed).collect();
                Self::pick(editor, framed, pointer, false);
            }
            Gesture::Moving(Moving { by, .. }) => {
                if editor.commit(["Move corners", "Move edges", "Move faces"][DIMENSIONS]) {
                    editor.choose(editor.chosen().iter().map(|at| at + by));
                }
            }
            Gesture::Bevelling { .. } => drop(editor.commit("Bevel")),
            Gesture::Extruding(_) => drop(editor.commit("Extrude")),
        }
    }

    fn draw_handles(editor: &Editor, view: &View, shift: Option<DVec3>, overlay: &mut Overlay) {
        let handles = editor.handles(Self::PART);
        let pointer = editor.pointer().filter(|pointer| pointer.view.kind == view.kind && shift.is_none());
        let hot = pointer.and_then(|pointer| under(&handles, &pointer).first().map(|handle| handle.at));
        let shape = [HandleShape::Disc, HandleShape::Diamond, HandleShape::Square][DIMENSIONS];
        let places = editor.chosen();
        let (chosen, others): (Vec<_>, Vec<_>) = handles.iter().partition(|it| places.contains(it.at));
        for handle in others.iter().filter(|_| shift.is_none() || Self::PART == Part::Corner) {
            overlay.handle(handle.at, shape, [196, 204, 220, 255], hot == Some(handle.at));
        }
        for handle in chosen.into_iter().chain(others.into_iter().filter(|it| hot == Some(it.at))) {
            let by = shift.unwrap_or_default();
            overlay.handle(handle.at + by, shape, colours::ACTIVE, hot == Some(handle.at));
            match handle.face.and_then(|face| editor.polygon(face)) {
                Some(corners) => overlay.face(&Vec::from_iter(corners.iter().map(|at| at + by)), colours::ACTIVE),
                None => overlay
                    .on_top
                    .extend(handle.corners.first_chunk().map(|ends| (ends.map(|at| at + by), colours::ACTIVE, 2.5))),
            }
        }
        if let Some(pointer) = pointer.filter(|pointer| pointer.modifiers.ctrl && Self::PART == Part::Corner) {
            let handles = [Part::Edge, Part::Face].map(|part| editor.handles(part));
            let places = handles.iter().flat_map(|handles| handles.iter().map(|handle| handle.at));
            let hot = nearest_on_screen(&pointer, places.clone());
            for (index, at) in places.enumerate() {
                overlay.handle(at, HandleShape::Diamond, colours::DOORWAY, hot == Some(index));
            }
        }
    }
}

impl<const DIMENSIONS: usize> Tool for CornerTool<DIMENSIONS> {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        let handles = editor.update_handles(Self::PART);
        match input {
            Input::Click(pointer) | Input::DoubleClick(pointer) => {
                let places: CornerSet = under(&handles, &pointer).iter().map(|handle| handle.at).collect();
                let is_on_handle = !places.is_empty();
                Self::pick(editor, places, &pointer, true);
                return is_on_handle;
            }
            Input::DragStart(pointer) => self.0 = Self::begin(editor, &pointer).unwrap_or_default(),
            Input::Drag(pointer) => self.follow(editor, &pointer),
            Input::DragEnd(pointer) => self.finish(editor, &pointer),
            Input::Cancel => self.0 = Gesture::None,
            _ => return false,
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        match &self.0 {
            Gesture::None => Self::draw_handles(editor, view, None, overlay),
            Gesture::Boxing(from, to) => {
                Self::draw_handles(editor, view, None, overlay);
                overlay.marquee = (from.view.kind == view.kind).then_some([from.at, *to]);
            }
            Gesture::Moving(moving) => {
                Self::draw_handles(editor, view, Some(moving.by), overlay);
                overlay.legs(moving.start, moving.by);
            }
            Gesture::Bevelling { at, width, .. } => overlay.label(*at, length_text(*width), colours::HOVER),
            Gesture::Extruding(resizing) => resizing.overlay(overlay),
        }
    }

    fn hint(&self, editor: &Editor) -> String {
        let special = ["Ctrl+drag an edge or face: new corner", "Ctrl+drag: bevel", "Ctrl+drag: extrude"][DIMENSIONS];
        match self.0 {
            Gesture::Moving(_) => "Alt: up and down | Shift: one axis | Digits: distance | Esc: cancel".into(),
            Gesture::Bevelling { .. } | Gesture::Extruding(_) => "Digits: distance | Esc: cancel".into(),
            _ if !crate::has_brushes(editor) => "Click: select a brush to reshape | Esc: done".into(),
            _ => format!(
                "Drag a handle: move | Ctrl+click or drag a box: choose several | {special} | Arrows: nudge | Delete: remove"
            ),
        }
    }

    fn is_busy(&self) -> bool {
        !matches!(self.0, Gesture::None)
    }
}
