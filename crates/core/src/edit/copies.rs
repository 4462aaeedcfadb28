//! Copying objects, and adding brushes as a group.

use std::collections::BTreeMap;

use glam::DAffine3;

use super::objects::{add_brush, distinct};
use super::{EditError, Motion, Objects, transform};
use crate::{Brush, Decal, Entity, Group, GroupId, Map, Patch, Place, keys};

/// The most objects that one edit may make.
const MOST_COPIES: usize = 500_000;

pub(super) fn add_group(map: &mut Map, name: &str, members: &[(Brush, Place)]) -> Result<(), EditError> {
    let id = map.new_id();
    map.groups.set(Group { id, name: name.into(), ..Group::default() });
    members.iter().try_for_each(|(brush, place)| add_brush(map, &Brush { group: Some(id), ..brush.clone() }, *place))
}

/// Each copy is made from the original, so that rounding does not build up along a row.
pub(super) fn duplicate(
    map: &mut Map,
    objects: &Objects,
    step: &Motion,
    count: u32,
    lock: bool,
) -> Result<(), EditError> {
    let each = objects.brushes.len() + objects.entities.len() + objects.decals.len() + objects.patches.len();
    if each.max(1).saturating_mul(count as usize) > MOST_COPIES {
        return Err(EditError::refused(format!("that would make more than {MOST_COPIES} objects")));
    }
    let mut affine = DAffine3::IDENTITY;
    for _ in 0..count {
        affine = step.affine * affine;
        let copies = copy(map, objects)?;
        transform::apply(map, &copies, &Motion { affine, ..*step }, lock)?;
    }
    Ok(())
}

fn copy(map: &mut Map, objects: &Objects) -> Result<Objects, EditError> {
    let old = map.clone();
    let missing = |kind, id: u32| EditError::Missing { kind, id };
    let (mut copies, mut entities) = (Objects::default(), BTreeMap::new());
    // A copy of part of a linked group stays in it.
    let mut groups = crate::grouping::partly_held_links(map, objects).into_iter().map(|id| (id, id)).collect();
    for from in distinct(&objects.entities) {
        let entity = old.entities.get(from).ok_or(missing("entity", from.0))?;
        let (id, group) = (map.new_id(), copy_group(map, entity.group, &mut groups));
        map.entities.set(Entity { id, group, ..Entity::clone(entity) });
        entities.insert(from, id);
        copies.entities.push(id);
    }
    let owner = |entity: Option<_>| entity.map(|id| entities.get(&id).copied().unwrap_or(id));
    let mut brushes = distinct(&objects.brushes);
    brushes.sort_by_key(|&id| old.order_of(id));
    for from in brushes {
        let mut brush = Brush::clone(old.brush(from).ok_or(missing("brush", from.0))?);
        (brush.entity, brush.group) = (owner(brush.entity), copy_group(map, brush.group, &mut groups));
        // Two rooms or doorways of one name could not be told apart.
        brush.properties.remove(keys::ROOM_NAME);
        brush.faces.iter_mut().for_each(|face| drop(face.properties.remove(keys::PORTAL_NAME)));
        copies.brushes.push(map.push_brush(brush));
    }
    for from in distinct(&objects.decals) {
        let decal = old.decals.get(from).ok_or(missing("decal", from.0))?;
        let (id, group) = (map.new_id(), copy_group(map, decal.group, &mut groups));
        map.decals.set(Decal { id, group, ..Decal::clone(decal) });
        copies.decals.push(id);
    }
    for from in distinct(&objects.patches) {
        let patch = old.patches.get(from).ok_or(missing("surface", from.0))?;
        let (id, group) = (map.new_id(), copy_group(map, patch.group, &mut groups));
        map.patches.set(Patch { id, group, entity: owner(patch.entity), ..Patch::clone(patch) });
        copies.patches.push(id);
    }
    crate::grouping::separate_names(map, &copies.entities, &old);
    Ok(copies)
}

/// The group for the copy of a member of `from`: a copy of that group, but the same layer.
fn copy_group(map: &mut Map, from: Option<GroupId>, made: &mut BTreeMap<GroupId, GroupId>) -> Option<GroupId> {
    let group = map.groups.get(from?)?.clone();
    if group.layer {
        return from;
    }
    if let Some(&id) = made.get(&group.id) {
        return Some(id);
    }
    let id = map.new_id();
    made.insert(group.id, id);
    let parent = copy_group(map, group.group, made);
    map.groups.set(Group { id, group: parent, ..Group::clone(&group) });
    Some(id)
}
