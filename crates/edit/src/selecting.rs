//! The ways of choosing what to select.

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, BrushKind, Convex, EntityId, FaceId, Map, RoomId, Side};
use rustc_hash::FxHashSet;

use crate::picking::point_on_edges;
use crate::{Editor, Object, Pointer, Selection};

/// How far off a face a point is taken, to ask which room it is in.
const OFF_THE_FACE: f64 = 0.125;

impl Editor {
    /// Selects those of `objects` that are neither hidden nor locked.
    pub fn select_objects(&mut self, objects: impl IntoIterator<Item = Object>) {
        self.select(Selection::of(objects.into_iter().filter(|object| self.visibility.can_select(*object))));
    }

    /// `objects` and all that goes with them: the rest of their groups, and of their entities.
    pub fn with_companions(&self, objects: impl IntoIterator<Item = Object>) -> Vec<Object> {
        let (map, mut objects) = (self.map(), Vec::from_iter(objects));
        let groups: FxHashSet<_> = objects.iter().filter_map(|object| self.closed_group_of(*object)).collect();
        let entities: FxHashSet<_> = objects.iter().filter_map(|object| owner(map, *object)).collect();
        if !groups.is_empty() || !entities.is_empty() {
            objects.extend(entities.iter().map(|id| Object::Entity(*id)).filter(|entity| entity.is_in(map)));
            objects.extend(Object::all(map).filter(|&other| {
                self.closed_group_of(other).is_some_and(|group| groups.contains(&group))
                    || owner(map, other).is_some_and(|entity| entities.contains(&entity))
            }));
        }
        objects
    }

    /// The id of what `object` is handled as part of: its group, its entity, or itself.
    pub fn unit_of(&self, object: Object) -> u32 {
        let map = self.map();
        self.closed_group_of(object).map(u32::from).or(owner(map, object).map(u32::from)).unwrap_or(object.number())
    }

    /// Selects what is under the mouse. Ctrl adds or takes away, and Shift picks faces.
    pub fn click(&mut self, pointer: &Pointer) {
        let old = if pointer.modifiers.ctrl { self.selection().clone() } else { Selection::default() };
        let wall = self.selectable_wall_under(pointer);
        let face = wall.map(|hit| hit.face).filter(|face| self.map().face(*face).is_some());
        if pointer.modifiers.shift {
            let faces = old.faces.symmetric_difference(face.into_iter().collect());
            return self.select(Selection {
                clicked_face: face.filter(|it| faces.contains(it)),
                ..Selection::of_faces(faces)
            });
        }
        if let Some(face) = self.doorway_under(pointer).filter(|_| !pointer.modifiers.ctrl) {
            return self.select(Selection::of_faces([face]));
        }
        let object = self.object_under(pointer).map(|(object, _)| object);
        let clicked = self.with_companions(object).into_iter().filter(|it| self.visibility.can_select(*it)).collect();
        let removes = object.is_some_and(|object| old.contains(object));
        let objects = if removes { old.objects.relative_complement(clicked) } else { old.objects.union(clicked) };
        let clicked_face = face.filter(|face| !removes && object == Some(Object::Brush(face.brush)));
        self.select(Selection { objects, clicked_face, ..Selection::default() });
    }

    /// Selects the room under the mouse with everything in it, or with Shift every face of the brush.
    pub fn double_click(&mut self, pointer: &Pointer) {
        let Some(hit) = self.wall_under(pointer).filter(|_| self.symbol_under(pointer).is_none()) else { return };
        if pointer.modifiers.shift {
            let brush = Selection::of(Some(hit.object).filter(|object| self.visibility.can_select(*object)));
            let faces = Selection::of_faces(brush.all_faces(self.map()));
            return self.select(faces);
        }
        let mut objects = self.room_contents(hit.in_front());
        if pointer.modifiers.ctrl {
            objects.extend(self.selection().objects.iter().copied());
        }
        self.select_objects(objects);
    }

    /// Steps the selection through the brushes under the mouse, seen or not.
    pub fn drill(&mut self, pointer: &Pointer, steps: i32) {
        let brushes = self.brushes_under(pointer);
        let current = brushes.iter().position(|id| self.selection().contains(Object::Brush(*id)));
        let next = current.map_or(0, |index| index.saturating_add_signed(steps as isize));
        if let Some(id) = brushes.get(next).or(brushes.last()) {
            self.select_objects([Object::Brush(*id)]);
        }
    }

    /// The face that takes the name of the doorway whose outline is under the mouse: the smaller of its two.
    pub fn doorway_under(&self, pointer: &Pointer) -> Option<FaceId> {
        let near = self.wall_under(pointer).filter(|_| self.display.doorways)?.point;
        let reach = 24.0 * pointer.view.units_per_point(near);
        let doorways = self.world().doorways_touching(Bounds::around([near]).grown(reach));
        let doorway = doorways.iter().find(|doorway| point_on_edges(pointer, &doorway.outline).is_some())?;
        self.naming_face(&doorway.faces).filter(|face| self.visibility.can_select(Object::Brush(face.brush)))
    }

    /// Of the faces that a doorway was cut from, the one that its name goes on.
    pub fn naming_face(&self, faces: &[FaceId]) -> Option<FaceId> {
        let area = |face: FaceId| Some((face, self.shape(face.brush)?.face_on(&self.map().face(face)?.plane)?.area()));
        faces.iter().copied().filter_map(area).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(face, _)| face)
    }

    /// The brushes that make and furnish the room at `point`, and the entities in it.
    pub fn room_contents(&self, point: DVec3) -> Vec<Object> {
        let world = self.world();
        let Some(room) = world.room_at(point).and_then(|id| world.room(id)) else { return Vec::new() };
        let is_in_it = |id: &BrushId| match self.map().brush(*id).map(|brush| brush.kind) {
            Some(BrushKind::Air) => room.brushes.contains(id) && !self.is_hull(*id),
            _ => self.shape(*id).is_some_and(|shape| self.is_seen_from(&shape, room.id)),
        };
        let brushes = world.brushes_touching(room.bounds).into_iter().filter(is_in_it).map(Object::Brush);
        let points = self.points_within(room.bounds).into_iter().filter(|(_, at)| world.room_at(*at) == Some(room.id));
        self.with_companions(brushes.chain(points.map(|(object, _)| object)))
    }

    fn is_seen_from(&self, shape: &Convex, room: RoomId) -> bool {
        let is_in_room = |point: DVec3| self.world().room_at(point) == Some(room);
        shape.polygons().any(|polygon| {
            let (centre, off) = (polygon.centre(), OFF_THE_FACE * polygon.plane().normal());
            is_in_room(centre + off)
                || polygon.corners().iter().any(|corner| is_in_room(corner.move_towards(centre, 1.0) + off))
        })
    }

    /// What touches the selected brushes, or with `wholly_inside` what is within one of them.
    pub fn near_selection(&self, wholly_inside: bool) -> Vec<Object> {
        let mut found = Vec::new();
        for probe in self.selection().brushes().filter_map(|id| self.shape(id)) {
            let is_found = |id: &BrushId| match self.shape(*id) {
                Some(other) if wholly_inside => probe.planes().iter().all(|plane| other.side(plane) == Side::Behind),
                Some(other) => !self.is_hull(*id) && !is_apart(&probe, &other) && !is_apart(&other, &probe),
                None => false,
            };
            found.extend(self.world().brushes_touching(probe.bounds()).into_iter().filter(is_found).map(Object::Brush));
            found.extend(
                self.points_within(probe.bounds()).iter().filter(|(_, at)| probe.contains(*at)).map(|(it, _)| it),
            );
        }
        found.retain(|object| !self.selection().contains(*object));
        found
    }

    /// Every face that has the texture of a selected face, or of the face that was clicked.
    pub fn faces_of_same_texture(&self) -> Vec<FaceId> {
        let (map, selection) = (self.map(), self.selection());
        let models = selection.faces.iter().chain(&selection.clicked_face).filter_map(|face| map.face(*face));
        let textures: FxHashSet<_> = models.map(|face| face.look.texture.to_lowercase()).collect();
        let brushes = Selection::of(Object::all(map).filter(|object| self.visibility.can_select(*object)));
        let matches =
            |id: &FaceId| map.face(*id).is_some_and(|face| textures.contains(&face.look.texture.to_lowercase()));
        brushes.all_faces(map).filter(matches).collect()
    }
}

/// Whether one of the faces of `shape` has all of `other` clearly in front of it.
fn is_apart(shape: &Convex, other: &Convex) -> bool {
    let corners = other.corners();
    shape.planes().iter().any(|plane| corners.iter().all(|corner| plane.distance_to(*corner) > 1e-3))
}

/// The entity that `object` is part of.
fn owner(map: &Map, object: Object) -> Option<EntityId> {
    match object {
        Object::Brush(id) => map.brush(id)?.entity,
        Object::Patch(id) => map.patches.get(id)?.entity,
        Object::Entity(id) => map.entities.get(id)?.position.is_none().then_some(id),
        Object::Decal(_) => None,
    }
}
