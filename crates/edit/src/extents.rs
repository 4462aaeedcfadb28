//! The solids, corners and boxes of the map's objects.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, Convex, FaceId, Map};

use crate::{Editor, Object, Selection};

impl Editor {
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
    pub(crate) fn shape_in(&self, map: &Map, id: BrushId) -> Option<Cow<'_, Convex>> {
        let brush = map.brush(id)?;
        let mut worlds = [self.document.shown_world(), self.world()].into_iter();
        match worlds.find(|world| world.map().brush(id).is_some_and(|compiled| Arc::ptr_eq(compiled, brush))) {
            Some(world) => world.shape(id).map(Cow::Borrowed),
            None => brush.shape().ok().map(Cow::Owned),
        }
    }

    pub(crate) fn polygon_in(&self, map: &Map, face: FaceId) -> Option<Vec<DVec3>> {
        Some(self.shape_in(map, face.brush)?.face_on(&map.face(face)?.plane)?.corners())
    }

    pub(crate) fn object_bounds_in(&self, map: &Map, object: Object) -> Bounds {
        match object {
            Object::Brush(id) => self.shape_in(map, id).map_or(Bounds::EMPTY, |shape| shape.bounds()),
            Object::Entity(id) => Bounds::around(map.entities.get(id).and_then(|entity| entity.position)),
            Object::Decal(id) => Bounds::around(map.decals.get(id).map(|decal| decal.position)),
            Object::Patch(id) => Bounds::around(map.patches.get(id).iter().flat_map(|it| it.points.iter().copied())),
        }
    }

    pub(crate) fn bounds_in(&self, map: &Map, selection: &Selection) -> Bounds {
        let objects = selection.objects.iter().map(|object| self.object_bounds_in(map, *object));
        let corners = selection.faces.iter().filter_map(|face| self.polygon_in(map, *face)).flatten();
        objects.fold(Bounds::around(corners), |all, one| all.union(&one))
    }
}
