//! The selection's outline, size and face handles, worked out only when the selection or its shape changes.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, Brush, BrushKind, Convex, FaceId, Map, Plane};
use rustc_hash::FxHashMap;

use crate::carving::is_jacket;
use crate::{Editor, Object, Overlay, Selection, View, colours};

/// Past this many brushes or faces, only the box round them is outlined.
const MOST_OUTLINED: usize = 4000;
/// Past this many planes, only those of the box round the selection have handles.
const MOST_HANDLES: usize = 40;

/// A face of the selection that can be dragged. It stands for all the selected faces on its plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceHandle {
    /// The largest of them.
    pub face: FaceId,
    /// Their plane, facing out of the brush.
    pub plane: Plane,
    /// The middle of the largest.
    pub at: DVec3,
    /// The kind of its brush.
    pub kind: BrushKind,
}

/// The selection as it is drawn.
#[derive(Default)]
pub struct Outline {
    /// Its edges and tinted faces.
    pub marks: Overlay,
    /// The edges by which it can be moved.
    pub edges: Vec<[DVec3; 2]>,
    /// The handles of its faces.
    pub handles: Vec<FaceHandle>,
    /// The box round it.
    pub bounds: Bounds,
}

#[derive(Default)]
struct Cache {
    outline: Arc<Outline>,
    selection: Selection,
    map: Map,
    /// During a gesture no handles are shown, so none are made.
    is_in_gesture: bool,
    /// The box round the last selection that had one.
    last_bounds: Option<Bounds>,
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|cache: &mut Cache, editor| {
        let (map, selection) = (editor.document.shown_map(), editor.selection());
        let lacks_handles = cache.is_in_gesture && !editor.is_in_gesture();
        if !map.is_same(&cache.map) || !selection.is_same(&cache.selection) || lacks_handles {
            let added = Selection::of(Object::added(map, editor.map()));
            cache.outline = Arc::new(Outline::new(editor, if added.is_empty() { selection } else { &added }));
            (cache.map, cache.selection, cache.is_in_gesture) =
                (map.clone(), selection.clone(), editor.is_in_gesture());
            if selection.brushes().next().is_some() && !editor.is_in_gesture() && !cache.outline.bounds.is_empty() {
                cache.last_bounds = Some(cache.outline.bounds);
            }
        }
    });
}

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let outline = editor.outline();
    if !outline.marks.lines.is_empty() && editor.selection().faces.is_empty() {
        overlay.sizes(outline.bounds, view);
    }
}

impl Outline {
    fn new(editor: &Editor, selection: &Selection) -> Self {
        let map = editor.document.shown_map();
        if selection.objects.len() + selection.faces.len() > MOST_OUTLINED {
            let mut outline = Self { bounds: editor.bounds_in(map, selection), ..Self::default() };
            outline.marks.bounds(outline.bounds, colours::ACTIVE);
            return outline;
        }
        let others = selection.objects.iter().copied().filter(|object| object.brush().is_none());
        let others = Selection { faces: selection.faces.clone(), ..Selection::of(others) };
        let mut outline = Self { bounds: editor.bounds_in(map, &others), ..Self::default() };
        let mut largest = FxHashMap::default();
        for (brush, shape) in selection.brushes().filter_map(|id| map.brush(id).zip(editor.shape_in(map, id))) {
            outline.add_brush(brush, &shape);
            if !editor.is_in_gesture() && !is_jacket(brush) {
                keep_largest_faces(brush, &shape, &mut largest);
            }
        }
        outline.handles = largest.into_values().map(|(_, handle)| handle).collect();
        outline.handles.sort_by_key(|handle| handle.face);
        if outline.handles.len() > MOST_HANDLES {
            let reach = |normal: DVec3| normal.dot(outline.bounds.min).max(normal.dot(outline.bounds.max));
            outline
                .handles
                .retain(|it| it.plane.axis().is_some() && it.plane.distance() >= reach(it.plane.normal()) - 1e-6);
        }
        for polygon in selection.faces.iter().filter_map(|face| editor.polygon_in(map, *face)) {
            outline.marks.face(&polygon, colours::ACTIVE);
        }
        for object in selection.objects.iter().filter(|object| matches!(object, Object::Patch(_))) {
            outline.marks.bounds(editor.object_bounds_in(map, *object), colours::DETAIL);
        }
        outline
    }

    fn add_brush(&mut self, brush: &Brush, shape: &Convex) {
        let colour = colours::faded(colours::of_kind(brush.kind), if is_jacket(brush) { 90 } else { 255 });
        self.bounds = self.bounds.union(&shape.bounds());
        for edge in shape.edges() {
            self.marks.lines.push((edge, colour, 2.0));
            self.edges.push(edge);
        }
    }
}

/// `largest` has the area and the handle of the largest face on each plane.
fn keep_largest_faces(brush: &Brush, shape: &Convex, largest: &mut FxHashMap<Plane, (f64, FaceHandle)>) {
    for polygon in shape.polygons() {
        let (plane, area) = (*polygon.plane(), polygon.area());
        if let Some(index) = brush.face_on(&plane).filter(|_| largest.get(&plane).is_none_or(|(most, _)| area > *most))
        {
            let face = FaceId { brush: brush.id, index: index as u32 };
            largest.insert(plane, (area, FaceHandle { face, plane, at: polygon.centre(), kind: brush.kind }));
        }
    }
}

impl Editor {
    /// The selection as of the last [`Editor::tick`], or what a preview adds. It is replaced when it changes.
    pub fn outline(&self) -> Arc<Outline> {
        self.state::<Cache>().map(|cache| cache.outline.clone()).unwrap_or_default()
    }

    /// The box round the last selection of brushes. Flat views draw at its depth.
    pub fn last_selected_bounds(&self) -> Option<Bounds> {
        self.state::<Cache>()?.last_bounds
    }
}
