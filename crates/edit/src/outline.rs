//! The selection's outline, size and face handles, worked out only when the selection or its shape changes.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, BrushKind, Convex, FaceId, Map, Plane};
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
    /// The box round the last selection that had one.
    last_bounds: Option<Bounds>,
}

pub(crate) fn update(editor: &mut Editor) {
    editor.with_state(|cache: &mut Cache, editor| {
        let (map, selection) = (editor.document.shown_map(), editor.selection());
        if !map.is_same(&cache.map) || !selection.is_same(&cache.selection) {
            let added = Selection::of(Object::added(map, editor.map()));
            cache.outline = Arc::new(Outline::new(editor, if added.is_empty() { selection } else { &added }));
            (cache.map, cache.selection) = (map.clone(), selection.clone());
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
        let mut outline = Self { bounds: editor.bounds_in(map, selection), ..Self::default() };
        if selection.objects.len() + selection.faces.len() > MOST_OUTLINED {
            outline.marks.bounds(outline.bounds, colours::ACTIVE);
            return outline;
        }
        let mut largest = FxHashMap::default();
        for id in selection.brushes() {
            if let Some(shape) = editor.shape_in(map, id) {
                outline.add_brush(map, id, &shape, &mut largest);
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

    fn add_brush(&mut self, map: &Map, id: BrushId, shape: &Convex, largest: &mut FxHashMap<Plane, (f64, FaceHandle)>) {
        let Some(brush) = map.brush(id) else { return };
        let colour = colours::faded(colours::of_kind(brush.kind), if is_jacket(brush) { 90 } else { 255 });
        for edge in shape.edges() {
            self.marks.lines.push((edge, colour, 2.0));
            self.edges.push(edge);
        }
        for polygon in shape.polygons().filter(|_| !is_jacket(brush)) {
            let (plane, area) = (*polygon.plane(), polygon.area());
            if let Some(index) =
                brush.face_on(&plane).filter(|_| largest.get(&plane).is_none_or(|(most, _)| area > *most))
            {
                let face = FaceId { brush: id, index: index as u32 };
                largest.insert(plane, (area, FaceHandle { face, plane, at: polygon.centre(), kind: brush.kind }));
            }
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

    /// The box round what is selected, without any preview.
    pub fn selection_bounds(&self) -> Option<Bounds> {
        Some(self.bounds_in(self.map(), self.selection())).filter(|bounds| !bounds.is_empty())
    }

    /// The solid of a brush of the map, unless it is invalid.
    pub fn shape(&self, id: BrushId) -> Option<Cow<'_, Convex>> {
        self.shape_in(self.map(), id)
    }

    /// The corners of a face of the map, unless it has none.
    pub fn polygon(&self, face: FaceId) -> Option<Vec<DVec3>> {
        self.polygon_in(self.map(), face)
    }

    /// The box round an object of the map. It is empty for one that has no place.
    pub fn object_bounds(&self, object: Object) -> Bounds {
        self.object_bounds_in(self.map(), object)
    }

    /// The compiler's own solid serves unless the brush has changed since.
    fn shape_in(&self, map: &Map, id: BrushId) -> Option<Cow<'_, Convex>> {
        let brush = map.brush(id)?;
        let mut worlds = [self.document.shown_world(), self.world()].into_iter();
        match worlds.find(|world| world.map().brush(id).is_some_and(|compiled| Arc::ptr_eq(compiled, brush))) {
            Some(world) => world.shape(id).map(Cow::Borrowed),
            None => brush.shape().ok().map(Cow::Owned),
        }
    }

    fn polygon_in(&self, map: &Map, face: FaceId) -> Option<Vec<DVec3>> {
        Some(self.shape_in(map, face.brush)?.face_on(&map.face(face)?.plane)?.corners())
    }

    fn object_bounds_in(&self, map: &Map, object: Object) -> Bounds {
        match object {
            Object::Brush(id) => self.shape_in(map, id).map_or(Bounds::EMPTY, |shape| shape.bounds()),
            Object::Entity(id) => Bounds::around(map.entities.get(id).and_then(|entity| entity.position)),
            Object::Decal(id) => Bounds::around(map.decals.get(id).map(|decal| decal.position)),
            Object::Patch(id) => Bounds::around(map.patches.get(id).iter().flat_map(|it| it.points.iter().copied())),
        }
    }

    fn bounds_in(&self, map: &Map, selection: &Selection) -> Bounds {
        let objects = selection.objects.iter().map(|object| self.object_bounds_in(map, *object));
        let corners = selection.faces.iter().filter_map(|face| self.polygon_in(map, *face)).flatten();
        objects.fold(Bounds::around(corners), |all, one| all.union(&one))
    }
}
