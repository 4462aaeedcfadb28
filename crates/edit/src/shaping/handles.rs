//! The corners, edges and faces of the selection, as things to pick and drag.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use hammerite_core::{BrushId, Convex, CornerSet, Edit, FaceId, Map, SAME_CORNER};
use rustc_hash::FxHashMap;

use super::{EdgeTool, FaceTool, VertexTool};
use crate::{Editor, Pointer, Selection, nearest_on_screen};

/// Past this many selected brushes, the rest have no handles.
const MOST_BRUSHES: usize = 1024;

/// What a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Corner,
    Edge,
    Face,
}

/// One corner, edge or face. Brushes that share it share its handle.
pub(super) struct Handle {
    /// The mean of its corners.
    pub at: DVec3,
    pub corners: Vec<DVec3>,
    pub brushes: Vec<BrushId>,
    pub face: Option<FaceId>,
}

/// The handles of the selection, made when they are first asked for.
#[derive(Default)]
pub(super) struct Handles {
    made_for: (Map, Selection),
    parts: [Option<Arc<[Handle]>>; 3],
    /// Where the chosen handles are. They are named by place, so they survive an edit and its undoing.
    chosen: Arc<CornerSet>,
}

fn parts_of(editor: &Editor, id: BrushId, shape: &Convex, part: Part) -> Vec<(Vec<DVec3>, Option<FaceId>)> {
    let face = |plane| Some(FaceId { brush: id, index: editor.map().brush(id)?.face_on(&plane)? as u32 });
    match part {
        Part::Corner => shape.corners().into_iter().map(|corner| (vec![corner], None)).collect(),
        Part::Edge => {
            let edges = shape.edges().into_iter().filter(|[from, to]| !from.abs_diff_eq(*to, SAME_CORNER));
            edges.map(|edge| (edge.to_vec(), None)).collect()
        }
        Part::Face => shape.polygons().map(|polygon| (polygon.corners(), face(*polygon.plane()))).collect(),
    }
}

fn make(editor: &Editor, part: Part) -> Arc<[Handle]> {
    let (mut handles, mut places) = (Vec::<Handle>::new(), FxHashMap::default());
    for id in editor.selection().brushes().take(MOST_BRUSHES) {
        for (corners, face) in editor.shape(id).map(|shape| parts_of(editor, id, &shape, part)).unwrap_or_default() {
            let at = corners.iter().sum::<DVec3>() / corners.len() as f64;
            let index = *places.entry((at / SAME_CORNER).round().as_i64vec3()).or_insert(handles.len());
            match handles.get_mut(index) {
                Some(handle) => {
                    handle.brushes.push(id);
                    if part == Part::Face {
                        handle.corners.extend(corners);
                    }
                }
                None => handles.push(Handle { at, corners, brushes: vec![id], face }),
            }
        }
    }
    handles.into()
}

impl Editor {
    /// Brings the handles of `part` up to date, and gives them.
    pub(super) fn update_handles(&mut self, part: Part) -> Arc<[Handle]> {
        self.with_state(|handles: &mut Handles, editor| {
            if !handles.made_for.0.is_same(editor.map()) || !handles.made_for.1.is_same(editor.selection()) {
                (handles.made_for, handles.parts) =
                    ((editor.map().clone(), editor.selection().clone()), Default::default());
            }
            handles.parts[part as usize].get_or_insert_with(|| make(editor, part)).clone()
        })
    }

    /// The handles of `part`, without keeping them if they are out of date.
    pub(super) fn handles(&self, part: Part) -> Arc<[Handle]> {
        let is_current = |it: &&Handles| it.made_for.0.is_same(self.map()) && it.made_for.1.is_same(self.selection());
        let kept = self.state::<Handles>().filter(is_current).and_then(|it| it.parts[part as usize].clone());
        kept.unwrap_or_else(|| make(self, part))
    }

    pub(super) fn chosen(&self) -> Arc<CornerSet> {
        self.state::<Handles>().map(|handles| handles.chosen.clone()).unwrap_or_default()
    }

    pub(super) fn choose(&mut self, chosen: impl IntoIterator<Item = DVec3>) {
        self.state_mut::<Handles>().chosen = Arc::new(chosen.into_iter().collect());
    }

    /// The corners of each chosen handle of `part`, and the selected brushes that have any of them.
    pub(super) fn chosen_parts(&self, part: Part) -> (Vec<Vec<DVec3>>, Vec<BrushId>) {
        let (handles, all_corners, chosen) = (self.handles(part), self.handles(Part::Corner), self.chosen());
        let parts: Vec<_> = handles.iter().filter(|it| chosen.contains(it.at)).map(|it| it.corners.clone()).collect();
        let corners: CornerSet = parts.iter().flatten().copied().collect();
        let mut brushes: Vec<_> =
            all_corners.iter().filter(|it| corners.contains(it.at)).flat_map(|it| it.brushes.clone()).collect();
        brushes.sort_unstable();
        brushes.dedup();
        (parts, brushes)
    }

    /// What the tool in hand has handles for.
    pub(super) fn part_in_hand(&self) -> Option<Part> {
        let corner = self.tool::<VertexTool>().map(|_| Part::Corner);
        corner.or(self.tool::<EdgeTool>().map(|_| Part::Edge)).or(self.tool::<FaceTool>().map(|_| Part::Face))
    }

    fn chosen_in_hand(&self) -> Option<(Vec<DVec3>, Vec<BrushId>)> {
        let (parts, brushes) = self.chosen_parts(self.part_in_hand()?);
        (!parts.is_empty()).then(|| (parts.concat(), brushes))
    }
}

/// Keeps the handles of the tool in hand ready for its overlay.
pub(crate) fn update(editor: &mut Editor) {
    if let Some(part) = editor.part_in_hand() {
        editor.update_handles(part);
    }
    if editor.part_in_hand() == Some(Part::Corner) && editor.pointer().is_some_and(|pointer| pointer.modifiers.ctrl) {
        editor.update_handles(Part::Edge);
        editor.update_handles(Part::Face);
    }
}

/// The handle under the mouse. In a flat view, those behind it come too.
pub(super) fn under<'a>(handles: &'a [Handle], pointer: &Pointer) -> Vec<&'a Handle> {
    let Some(nearest) = nearest_on_screen(pointer, handles.iter().map(|it| it.at)).map(|index| &handles[index]) else {
        return Vec::new();
    };
    let lens = pointer.view.lens();
    let place = |handle: &Handle| lens.project(handle.at).unwrap_or(DVec2::MAX);
    let is_behind = |other: &&Handle| pointer.view.is_flat() && place(other).abs_diff_eq(place(nearest), 0.01);
    [nearest].into_iter().chain(handles.iter().filter(is_behind).filter(|it| it.at != nearest.at)).collect()
}

/// Removes the chosen corners, if a corner, edge or face tool has any. Says whether it had.
pub(crate) fn delete_chosen(editor: &mut Editor) -> bool {
    let Some((vertices, brushes)) = editor.chosen_in_hand() else { return false };
    editor.apply("Remove corners", &Edit::RemoveVertices { brushes, vertices });
    true
}

/// Moves them instead.
pub(crate) fn nudge_chosen(editor: &mut Editor, by: DVec3) -> bool {
    let Some((vertices, brushes)) = editor.chosen_in_hand() else { return false };
    if editor.apply("Move corners", &Edit::MoveVertices { brushes, vertices, by, lock: editor.texture_lock }) {
        editor.choose(editor.chosen().iter().map(|at| at + by));
    }
    true
}
