//! Stage one: the brushes as exact solids in a spatial index, and what an edit dirtied.

use std::sync::Arc;

use glam::DVec3;
use imbl::{OrdMap, OrdSet};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::index::Index;
use super::jobs;
use crate::map::Order;
use crate::{Bounds, Brush, BrushId, BrushKind, Convex, EntityId, Face, FaceId, Map, ShapeError, keys};

/// All that the geometry needs to know of a valid brush.
#[derive(Debug)]
pub struct Shape {
    pub id: BrushId,
    pub order: Order,
    pub role: Role,
    pub convex: Convex,
    /// The brush's face for each plane of `convex`.
    faces: SmallVec<u32, 8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Air,
    Solid,
    Detail { entity: Option<EntityId>, is_opaque: bool },
    Liquid { entity: Option<EntityId> },
    Marker,
}

impl Role {
    fn of(brush: &Brush) -> Self {
        match brush.kind {
            BrushKind::Air => Self::Air,
            BrushKind::Solid => Self::Solid,
            BrushKind::Detail => {
                let looks = || brush.faces.iter().map(|face| &face.look);
                let is_opaque = !looks().any(|look| look.is_mask()) && !looks().all(|look| look.hidden);
                Self::Detail { entity: brush.entity, is_opaque }
            }
            BrushKind::Volume if brush.properties.flag(keys::VOLUME_LIQUID) == Some(true) => {
                Self::Liquid { entity: brush.entity }
            }
            BrushKind::Volume => Self::Marker,
        }
    }

    pub fn is_structural(self) -> bool {
        matches!(self, Self::Air | Self::Solid)
    }

    /// Whether a brush in this role can change the surfaces of one in the role `other`.
    pub fn shapes(self, other: Self) -> bool {
        match (self, other) {
            (_, Self::Marker) => false,
            (Self::Air | Self::Solid, _) => true,
            (Self::Detail { entity, is_opaque }, Self::Detail { entity: theirs, .. }) => is_opaque && entity == theirs,
            (Self::Liquid { .. }, _) => self == other,
            _ => false,
        }
    }
}

impl Shape {
    fn new(brush: &Brush, order: Order) -> Result<Self, ShapeError> {
        let convex = brush.shape()?;
        let faces = convex.planes().iter().filter_map(|plane| brush.face_on(plane)).map(|index| index as u32).collect();
        Ok(Self { id: brush.id, order, role: Role::of(brush), convex, faces })
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.convex.bounds()
    }

    /// The face on plane number `side` of the solid.
    pub fn face(&self, side: usize) -> FaceId {
        FaceId { brush: self.id, index: self.faces[side] }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub shapes: OrdMap<BrushId, Arc<Shape>>,
    pub index: Index<Arc<Shape>>,
    pub invalid: OrdMap<BrushId, ShapeError>,
    /// The air brushes that hold additive levels.
    pub hulls: OrdSet<BrushId>,
    pub entities: Index<(EntityId, DVec3)>,
}

/// What differs between two maps, as the later stages need to know it.
#[derive(Default)]
pub struct Dirty {
    /// Shapes that are gone, or that were replaced.
    pub old: Vec<Arc<Shape>>,
    /// Shapes that are new, or that replace others.
    pub new: Vec<Arc<Shape>>,
    /// Each unchanged shape near those, with the ones that it is near.
    pub reached: Vec<(Arc<Shape>, Vec<Cause>)>,
    /// Brushes that kept their shape and changed their looks.
    pub redressed: Vec<BrushId>,
    /// Where faces were opened or shut by their properties.
    pub reopened: Vec<Bounds>,
    /// Entities that came, went or changed, and where they are now.
    pub entities: Vec<(EntityId, Option<DVec3>)>,
}

/// A shape that came or went.
#[derive(Clone)]
pub struct Cause {
    pub shape: Arc<Shape>,
    /// 1 if it came, and -1 if it went.
    pub sign: i32,
}

impl Dirty {
    pub fn causes(&self) -> impl Iterator<Item = Cause> {
        let with = |sign| move |shape: &Arc<Shape>| Cause { shape: shape.clone(), sign };
        self.old.iter().map(with(-1)).chain(self.new.iter().map(with(1)))
    }

    /// Whether there is enough to do that it pays to wake other threads.
    pub fn is_large(&self) -> bool {
        let is_complex =
            |shape: &Arc<Shape>| shape.convex.planes().len() > 64 || shape.bounds().size().max_element() > 2048.0;
        self.new.len() + self.reached.len() >= 12 || self.new.iter().any(is_complex)
    }
}

impl Program {
    /// The program of `map`, given that this is the one of `old_map`.
    pub fn update(&self, old_map: &Map, map: &Map) -> (Self, Dirty) {
        let (mut program, mut dirty) = (self.clone(), Dirty::default());
        let mut ids: Vec<_> = map.brush_table().changes_since(old_map.brush_table()).map(|change| change.id).collect();
        ids.extend(map.reordered_since(old_map));
        ids.sort();
        ids.dedup();
        for &id in &ids {
            program.note_hull(id, map);
        }
        ids.retain(|&id| !self.keeps_its_shape(id, old_map, map, &mut dirty));
        let shapes =
            jobs::each(&ids, ids.len() >= 64, |&id| Some(Shape::new(map.brush(id)?, map.order_of(id)?).map(Arc::new)));
        for (&id, shape) in ids.iter().zip(shapes) {
            program.replace(id, shape, &mut dirty);
        }
        if dirty.new.len() < program.shapes.len() {
            dirty.reached = program.reached_by(&dirty, &ids);
        }
        program.move_entities(old_map, map, &mut dirty);
        (program, dirty)
    }

    fn note_hull(&mut self, id: BrushId, map: &Map) {
        let is_hull =
            |brush: &Arc<Brush>| brush.kind == BrushKind::Air && brush.properties.flag(keys::ROOM_VOID) == Some(true);
        if map.brush(id).is_some_and(is_hull) {
            self.hulls.insert(id);
        } else if self.hulls.contains(&id) {
            self.hulls.remove(&id);
        }
    }

    /// If only looks or properties changed, notes that in `dirty`.
    fn keeps_its_shape(&self, id: BrushId, old_map: &Map, map: &Map, dirty: &mut Dirty) -> bool {
        let Some(shape) = self.shapes.get(&id) else { return false };
        let (Some(old), Some(new)) = (old_map.brush(id), map.brush(id)) else { return false };
        let differs = |differ: fn(&Face, &Face) -> bool| old.faces.iter().zip(&new.faces).any(|(a, b)| differ(a, b));
        let is_same_solid = old.faces.len() == new.faces.len() && !differs(|a, b| a.plane != b.plane);
        if !is_same_solid || shape.role != Role::of(new) || Some(shape.order) != map.order_of(id) {
            return false;
        }
        if differs(|a, b| a.look != b.look) {
            dirty.redressed.push(id);
        }
        if differs(|a, b| a.properties.flag(keys::PORTAL_OPEN) != b.properties.flag(keys::PORTAL_OPEN)) {
            dirty.reopened.push(shape.bounds());
        }
        true
    }

    fn replace(&mut self, id: BrushId, shape: Option<Result<Arc<Shape>, ShapeError>>, dirty: &mut Dirty) {
        match shape {
            Some(Err(error)) => drop(self.invalid.insert(id, error)),
            _ if self.invalid.contains_key(&id) => drop(self.invalid.remove(&id)),
            _ => {}
        }
        let new = shape.and_then(Result::ok);
        let old = match &new {
            Some(new) => self.shapes.insert(id, new.clone()),
            None => self.shapes.remove(&id),
        };
        if let Some(old) = old {
            self.index.remove(&old.bounds(), |shape| shape.id == id);
            dirty.old.push(old);
        }
        if let Some(new) = new {
            self.index.insert(new.bounds(), new.clone());
            dirty.new.push(new);
        }
    }

    fn reached_by(&self, dirty: &Dirty, changed: &[BrushId]) -> Vec<(Arc<Shape>, Vec<Cause>)> {
        let mut reached: FxHashMap<BrushId, (Arc<Shape>, Vec<Cause>)> = FxHashMap::default();
        for cause in dirty.causes() {
            self.index.touching(&cause.shape.bounds().grown(2.0), |shape| {
                if cause.shape.role.shapes(shape.role) && changed.binary_search(&shape.id).is_err() {
                    reached.entry(shape.id).or_insert_with(|| (shape.clone(), Vec::new())).1.push(cause.clone());
                }
            });
        }
        reached.into_values().collect()
    }

    fn move_entities(&mut self, old_map: &Map, map: &Map, dirty: &mut Dirty) {
        for change in map.entities.changes_since(&old_map.entities) {
            let [old, new] = [change.old, change.new].map(|entity| entity?.position.filter(|at| at.is_finite()));
            if old != new {
                old.inspect(|&at| self.entities.remove(&Bounds::new(at, at), |(id, _)| *id == change.id));
                new.inspect(|&at| self.entities.insert(Bounds::new(at, at), (change.id, at)));
            }
            dirty.entities.push((change.id, new));
        }
    }
}
