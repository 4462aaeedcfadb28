//! Groups, layers, linked copies, the owners of brushes, and pieces of one map put into another.

mod links;
mod members;
mod names;
mod scraps;

pub use links::{LINK_ID, LINK_TRANSFORM};
pub(crate) use links::{carry_links, follow_links, link, partly_held_links, unlink};
pub(crate) use names::separate_names;
pub use scraps::Scrap;
pub(crate) use scraps::paste;

use std::collections::BTreeSet;

use members::Filed;

use crate::edit::distinct;
use crate::{BrushId, BrushKind, EditError, Entity, EntityId, Group, GroupId, Map, Objects};

fn existing(map: &Map, id: GroupId) -> Result<&Group, EditError> {
    map.groups.get(id).map(|group| &**group).ok_or(EditError::Missing { kind: "group", id: id.0 })
}

fn add(map: &mut Map, name: &str, layer: bool, group: Option<GroupId>) -> GroupId {
    let id = map.new_id();
    map.groups.set(Group { id, name: name.into(), layer, group, ..Group::default() });
    id
}

/// Groups that `objects` hold all of go into the new group whole.
pub(crate) fn group(map: &mut Map, objects: &Objects, name: &str) -> Result<GroupId, EditError> {
    let (before, units) = (map.clone(), map.units_of(objects)?);
    let first = units.first().ok_or_else(|| EditError::refused("there is nothing to group"))?;
    let is_shared = |id: &GroupId| units.iter().all(|unit| map.is_within(unit.parent(map), *id));
    let parent = map.ancestry(first.parent(map)).map(|group| group.id).find(is_shared);
    if map.ancestry(parent).count() + map.depth_under(&units) >= Map::DEEPEST_NESTING {
        return Err(EditError::refused(format!("groups can be at most {} deep", Map::DEEPEST_NESTING)));
    }
    let id = add(map, name, false, parent);
    units.iter().for_each(|unit| unit.refile(map, Some(id)));
    prune(map, &before);
    Ok(id)
}

/// Makes several `brushes` one group, unless `model` is in one already: they were made from it, so they are too.
pub(crate) fn group_with(map: &mut Map, model: BrushId, brushes: &[BrushId], name: &str) -> Result<(), EditError> {
    let parent = map.edit_brush(model)?.group;
    if brushes.len() > 1 && map.ancestry(parent).next().is_none_or(|group| group.layer) {
        let id = add(map, name, false, parent);
        brushes.iter().for_each(|brush| Filed::Brush(*brush).refile(map, Some(id)));
    }
    Ok(())
}

/// What was in each of `groups` goes into the group round it.
pub(crate) fn ungroup(map: &mut Map, groups: &[GroupId]) -> Result<(), EditError> {
    for id in distinct(groups) {
        let parent = existing(map, id)?.group;
        let members: Vec<Filed> = Filed::held_by(map, id).collect();
        members.iter().for_each(|member| member.refile(map, parent));
        map.groups.remove(id);
    }
    Ok(())
}

pub(crate) fn add_layer(map: &mut Map, name: &str) -> Result<(), EditError> {
    if name.trim().is_empty() {
        return Err(EditError::refused("a layer needs a name"));
    }
    add(map, name, true, None);
    Ok(())
}

pub(crate) fn move_into(map: &mut Map, objects: &Objects, into: Option<GroupId>) -> Result<(), EditError> {
    into.map(|id| existing(map, id)).transpose()?;
    let (before, units) = (map.clone(), map.units_of(objects)?);
    if units.iter().any(|unit| matches!(unit, Filed::Group(id) if map.is_within(into, *id))) {
        return Err(EditError::refused("a group cannot go into itself"));
    }
    units.iter().for_each(|unit| unit.refile(map, into));
    prune(map, &before);
    Ok(())
}

/// Puts whatever is new since `before`, and is in no group, into `group`.
pub(crate) fn file_additions(map: &mut Map, before: &Map, group: GroupId) {
    if map.groups.get(group).is_some() {
        let is_layer = |it: &Filed| matches!(it, Filed::Group(id) if map.groups.get(*id).is_some_and(|it| it.layer));
        let is_loose = |it: &Filed| it.parent(map).is_none() && !it.is_in(before) && !is_layer(it);
        let holds_it = |it: &Filed| matches!(it, Filed::Group(id) if map.is_within(Some(group), *id));
        let added: Vec<Filed> = Filed::changed(map, before).filter(|it| is_loose(it) && !holds_it(it)).collect();
        added.iter().for_each(|it| it.refile(map, Some(group)));
    }
}

/// With no `class`, the brushes go back to being part of the level.
pub(crate) fn make_entity(
    map: &mut Map,
    brushes: &[BrushId],
    class: Option<&str>,
    kind: Option<BrushKind>,
) -> Result<(), EditError> {
    let before = map.clone();
    let first = brushes.first().ok_or_else(|| EditError::refused("a brush entity needs a brush"))?;
    let group = map.edit_brush(*first)?.group;
    let entity = class.map(|class| {
        let id = map.new_id();
        map.entities.set(Entity { id, class: class.into(), group, ..Entity::default() });
        id
    });
    for &id in brushes {
        let brush = map.edit_brush(id)?;
        (brush.entity, brush.kind) = (entity, kind.unwrap_or(brush.kind));
    }
    prune(map, &before);
    Ok(())
}

/// Removes the groups and brush entities that have lost their last member since `before`. Layers stay.
pub(crate) fn prune(map: &mut Map, before: &Map) {
    let owners = |it: Filed| it.owner(before).filter(|owner| it.owner(map) != Some(*owner));
    let mut entities: BTreeSet<EntityId> = Filed::changed(map, before).filter_map(owners).collect();
    entities.retain(|&id| {
        map.entities.get(id).is_some_and(|entity| entity.position.is_none()) && Filed::held_by(map, id).next().is_none()
    });
    entities.into_iter().for_each(|id| drop(map.entities.remove(id)));
    let left = Filed::changed(map, before).filter(|it| it.parent(map) != it.parent(before));
    let left = left.flat_map(|it| map.ancestry(it.parent(before))).filter(|group| !group.layer);
    let mut empty: BTreeSet<GroupId> = left.map(|group| group.id).collect();
    empty.retain(|&id| Filed::within(map, id).all(|it| it.as_group().is_some()));
    let inner = empty.iter().flat_map(|&id| Filed::within(map, id)).filter_map(Filed::as_group);
    let gone: Vec<GroupId> = inner.chain(empty.iter().copied()).collect();
    gone.into_iter().for_each(|id| drop(map.groups.remove(id)));
}
