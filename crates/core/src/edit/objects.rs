//! Finding, adding, replacing and removing a map's objects.

use serde::{Deserialize, Serialize};

use super::EditError;
use crate::{Brush, BrushId, Decal, DecalId, Entity, EntityId, Face, FaceId, GroupId, Identified, Map, PatchId};
use crate::{Place, Properties, Table, Value};

/// Some objects of a map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Objects {
    /// The brushes among them.
    pub brushes: Vec<BrushId>,
    /// The entities.
    pub entities: Vec<EntityId>,
    /// The decals.
    pub decals: Vec<DecalId>,
    /// The patches.
    pub patches: Vec<PatchId>,
}

impl Objects {
    /// These brushes and entities.
    pub fn of(brushes: &[BrushId], entities: &[EntityId]) -> Self {
        Self { brushes: brushes.to_vec(), entities: entities.to_vec(), ..Self::default() }
    }
}

/// Something that has properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub enum Owner {
    Map,
    Brush(BrushId),
    Face(FaceId),
    Entity(EntityId),
    Group(GroupId),
    Decal(DecalId),
    Patch(PatchId),
}

/// `ids` in order, each once, so that naming an object twice does not edit it twice.
pub(crate) fn distinct<Id: Copy + Ord>(ids: &[Id]) -> Vec<Id> {
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids.dedup();
    ids
}

impl<T: Identified> Table<T> {
    /// The object to change, or the error for an edit that names a missing `kind` of object.
    pub fn edit(&mut self, kind: &'static str, id: T::Id) -> Result<&mut T, EditError> {
        self.get_mut(id).ok_or(EditError::Missing { kind, id: id.into() })
    }
}

impl Map {
    /// The brush to change, or the error for an edit that names a missing one.
    pub fn edit_brush(&mut self, id: BrushId) -> Result<&mut Brush, EditError> {
        self.brush_mut(id).ok_or(EditError::Missing { kind: "brush", id: id.0 })
    }

    /// The face to change, or the error for an edit that names a missing one.
    pub fn edit_face(&mut self, id: FaceId) -> Result<&mut Face, EditError> {
        self.edit_brush(id.brush)?.faces.get_mut(id.index as usize).ok_or(EditError::MissingFace(id))
    }

    /// The properties of `owner`, if the map has it.
    pub fn properties_of(&self, owner: Owner) -> Option<&Properties> {
        Some(match owner {
            Owner::Map => &self.properties,
            Owner::Brush(id) => &self.brush(id)?.properties,
            Owner::Face(id) => &self.face(id)?.properties,
            Owner::Entity(id) => &self.entities.get(id)?.properties,
            Owner::Group(id) => &self.groups.get(id)?.properties,
            Owner::Decal(id) => &self.decals.get(id)?.properties,
            Owner::Patch(id) => &self.patches.get(id)?.properties,
        })
    }

    fn edit_properties(&mut self, owner: Owner) -> Result<&mut Properties, EditError> {
        Ok(match owner {
            Owner::Map => &mut self.properties,
            Owner::Brush(id) => &mut self.edit_brush(id)?.properties,
            Owner::Face(id) => &mut self.edit_face(id)?.properties,
            Owner::Entity(id) => &mut self.entities.edit("entity", id)?.properties,
            Owner::Group(id) => &mut self.groups.edit("group", id)?.properties,
            Owner::Decal(id) => &mut self.decals.edit("decal", id)?.properties,
            Owner::Patch(id) => &mut self.patches.edit("surface", id)?.properties,
        })
    }
}

pub(super) fn set_property(map: &mut Map, owners: &[Owner], key: &str, value: Option<&Value>) -> Result<(), EditError> {
    EditError::unless_finite(value.is_none_or(Value::is_finite))?;
    for &owner in owners {
        let properties = map.edit_properties(owner)?;
        match value {
            Some(value) => properties.set(key, value.clone()),
            None => drop(properties.remove(key)),
        }
    }
    Ok(())
}

fn are_finite(properties: &Properties) -> bool {
    properties.iter().all(|(_, value)| value.is_finite())
}

pub(crate) fn check_brush(brush: &Brush) -> Result<(), EditError> {
    brush.shape()?;
    let is_finite = |face: &Face| {
        face.look.is_finite() && face.anchor.is_none_or(|at| at.is_finite()) && are_finite(&face.properties)
    };
    EditError::unless_finite(brush.faces.iter().all(is_finite) && are_finite(&brush.properties))
}

pub(crate) fn check_entity(entity: &Entity) -> Result<(), EditError> {
    let is_placed = entity.position.is_none_or(|at| at.is_finite()) && entity.rotation.is_finite();
    EditError::unless_finite(is_placed && are_finite(&entity.properties))
}

pub(super) fn add_brush(map: &mut Map, brush: &Brush, place: Place) -> Result<(), EditError> {
    check_brush(brush)?;
    map.insert_brush(brush.clone(), place);
    Ok(())
}

pub(super) fn set_brush(map: &mut Map, brush: &Brush) -> Result<(), EditError> {
    check_brush(brush)?;
    map.edit_brush(brush.id).map(|old| *old = brush.clone())
}

pub(super) fn add_entity(map: &mut Map, entity: &Entity) -> Result<(), EditError> {
    check_entity(entity)?;
    let id = map.new_id();
    map.entities.set(Entity { id, ..entity.clone() });
    Ok(())
}

pub(super) fn set_entity(map: &mut Map, entity: &Entity) -> Result<(), EditError> {
    check_entity(entity)?;
    map.entities.edit("entity", entity.id).map(|old| *old = entity.clone())
}

fn check_decal(decal: &Decal) -> Result<(), EditError> {
    let is_placed = [decal.position, decal.right, decal.up].iter().all(|vector| vector.is_finite());
    EditError::unless_finite(is_placed && decal.depth.is_finite() && are_finite(&decal.properties))
}

pub(super) fn add_decal(map: &mut Map, decal: &Decal) -> Result<(), EditError> {
    check_decal(decal)?;
    let id = map.new_id();
    map.decals.set(Decal { id, ..decal.clone() });
    Ok(())
}

pub(super) fn set_decal(map: &mut Map, decal: &Decal) -> Result<(), EditError> {
    check_decal(decal)?;
    map.decals.edit("decal", decal.id).map(|old| *old = decal.clone())
}

pub(super) fn reorder(map: &mut Map, brushes: &[BrushId], mut place: Place) -> Result<(), EditError> {
    let mut brushes = distinct(brushes);
    let beside = if let Place::Before(id) | Place::After(id) = place { Some(id) } else { None };
    if let Some(id) = brushes.iter().copied().chain(beside).find(|&id| map.brush(id).is_none()) {
        return Err(EditError::Missing { kind: "brush", id: id.0 });
    }
    brushes.sort_by_key(|&id| map.order_of(id));
    for id in brushes {
        map.reorder_brush(id, place);
        place = Place::After(id);
    }
    Ok(())
}

/// A deleted entity leaves its brushes and patches behind, as part of the level.
pub(super) fn delete(map: &mut Map, objects: &Objects) -> Result<(), EditError> {
    let (before, missing) = (map.clone(), |kind, id: u32| EditError::Missing { kind, id });
    for id in distinct(&objects.brushes) {
        map.remove_brush(id).ok_or(missing("brush", id.0))?;
    }
    for id in distinct(&objects.decals) {
        map.decals.remove(id).ok_or(missing("decal", id.0))?;
    }
    for id in distinct(&objects.patches) {
        map.patches.remove(id).ok_or(missing("surface", id.0))?;
    }
    for id in distinct(&objects.entities) {
        map.entities.remove(id).ok_or(missing("entity", id.0))?;
        disown(map, id)?;
    }
    crate::grouping::prune(map, &before);
    Ok(())
}

fn disown(map: &mut Map, entity: EntityId) -> Result<(), EditError> {
    for id in Vec::from_iter(map.brush_table().held_by(entity)) {
        map.edit_brush(id)?.entity = None;
    }
    for id in Vec::from_iter(map.patches.held_by(entity)) {
        map.patches.edit("surface", id)?.entity = None;
    }
    Ok(())
}
