//! Pieces of a map that go into another: what the clipboard and a prefab hold.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::links::renew_links;
use super::members::Filed;
use crate::edit::{check_brush, check_entity, transform_objects};
use crate::{Brush, Decal, EditError, Entity, Group, GroupId, Map, Motion, Objects, Patch, Place, keys};

/// Objects with the groups and entities that they belong to. Their ids mean something only to each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub struct Scrap {
    pub groups: Vec<Group>,
    pub entities: Vec<Entity>,
    /// In program order.
    pub brushes: Vec<Brush>,
    pub decals: Vec<Decal>,
    pub patches: Vec<Patch>,
}

impl Scrap {
    /// `objects`, the entities that own them, and the groups that they hold all of.
    pub fn of(map: &Map, objects: &Objects) -> Self {
        let groups = map.groups_held_by(objects, |group| !group.layer).into_iter().map(Filed::Group);
        let owners = Filed::of(objects).filter_map(|it| it.owner(map)).map(Filed::Entity);
        let mut members: Vec<Filed> = groups.chain(owners).chain(Filed::of(objects)).collect();
        members.sort_unstable();
        members.dedup();
        let mut scrap = Self::of_members(map, &members);
        scrap.brushes.sort_by_key(|brush| map.order_of(brush.id));
        scrap
    }

    /// Everything in `map` but its layers.
    pub fn of_all(map: &Map) -> Self {
        Self::of(map, &Filed::all(map).collect())
    }

    pub(super) fn of_members(map: &Map, members: &[Filed]) -> Self {
        let mut scrap = Self::default();
        for member in members {
            match *member {
                Filed::Group(id) => scrap.groups.extend(map.groups.get(id).map(|it| Group::clone(it))),
                Filed::Entity(id) => scrap.entities.extend(map.entities.get(id).map(|it| Entity::clone(it))),
                Filed::Brush(id) => scrap.brushes.extend(map.brush(id).map(|it| Brush::clone(it))),
                Filed::Decal(id) => scrap.decals.extend(map.decals.get(id).map(|it| Decal::clone(it))),
                Filed::Patch(id) => scrap.patches.extend(map.patches.get(id).map(|it| Patch::clone(it))),
            }
        }
        scrap
    }

    /// Whether it holds no object.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.brushes.is_empty() && self.decals.is_empty() && self.patches.is_empty()
    }

    /// A map that holds only this, with ids from 1.
    pub fn to_map(&self) -> Map {
        let mut map = Map::default();
        self.put_in(&mut map, BTreeMap::new(), None);
        map
    }

    pub(super) fn members(&self) -> impl Iterator<Item = Filed> {
        (self.groups.iter().map(|it| Filed::Group(it.id)))
            .chain(self.entities.iter().map(|it| Filed::Entity(it.id)))
            .chain(self.brushes.iter().map(|it| Filed::Brush(it.id)))
            .chain(self.decals.iter().map(|it| Filed::Decal(it.id)))
            .chain(self.patches.iter().map(|it| Filed::Patch(it.id)))
    }

    /// Writes it into `map`, within `parent`. What `ids` gives no id gets a new one.
    pub(super) fn put_in(&self, map: &mut Map, mut ids: BTreeMap<Filed, u32>, parent: Option<GroupId>) -> Objects {
        self.members().for_each(|member| _ = ids.entry(member).or_insert_with(|| map.new_id()));
        let group =
            |old: Option<GroupId>| old.and_then(|id| ids.get(&Filed::Group(id))).map(|id| GroupId(*id)).or(parent);
        let owner = |old: Option<_>| old.and_then(|id| ids.get(&Filed::Entity(id))).map(|id| (*id).into());
        let mut made = Objects::default();
        for it in &self.groups {
            map.groups.set(Group { id: ids[&Filed::Group(it.id)].into(), group: group(it.group), ..it.clone() });
        }
        for it in &self.entities {
            let id = *made.entities.push_mut(ids[&Filed::Entity(it.id)].into());
            map.entities.set(Entity { id, group: group(it.group), ..it.clone() });
        }
        for it in &self.brushes {
            let (id, last) = (ids[&Filed::Brush(it.id)].into(), made.brushes.last().copied());
            let is_new = map.brush(id).is_none();
            map.set_brush(Brush { id, group: group(it.group), entity: owner(it.entity), ..it.clone() });
            last.filter(|_| is_new).into_iter().for_each(|last| map.reorder_brush(id, Place::After(last)));
            made.brushes.push(id);
        }
        for it in &self.decals {
            let id = *made.decals.push_mut(ids[&Filed::Decal(it.id)].into());
            map.decals.set(Decal { id, group: group(it.group), ..it.clone() });
        }
        for it in &self.patches {
            let id = *made.patches.push_mut(ids[&Filed::Patch(it.id)].into());
            map.patches.set(Patch { id, group: group(it.group), entity: owner(it.entity), ..it.clone() });
        }
        made
    }

    fn check(&self) -> Result<(), EditError> {
        let mut seen = std::collections::BTreeSet::new();
        if let Some(twice) = self.members().find(|member| !seen.insert(*member)) {
            return Err(EditError::refused(format!("the id {} is used twice", twice.number())));
        }
        let is_whole = |it: &Patch| {
            it.texels.len() == it.points.len()
                && it.triangles.as_flattened().iter().all(|at| (*at as usize) < it.points.len())
        };
        if !self.patches.iter().all(is_whole) {
            return Err(EditError::refused("a surface's triangles or texels do not match its points"));
        }
        self.brushes.iter().try_for_each(check_brush)?;
        self.entities.iter().try_for_each(check_entity)
    }

    /// Takes out the names of rooms and doorways that `map` has already: two of one name could not be told apart.
    fn drop_names_taken_in(&mut self, map: &Map) {
        let rooms = LazyCell::new(|| names(map.brush_table().iter().map(|it| &it.properties), keys::ROOM_NAME));
        let faces = map.brush_table().iter().flat_map(|it| &it.faces);
        let doorways = LazyCell::new(|| names(faces.map(|it| &it.properties), keys::PORTAL_NAME));
        for brush in &mut self.brushes {
            if brush.properties.text(keys::ROOM_NAME).is_some_and(|name| rooms.contains(name)) {
                brush.properties.remove(keys::ROOM_NAME);
            }
            for face in &mut brush.faces {
                if face.properties.text(keys::PORTAL_NAME).is_some_and(|name| doorways.contains(name)) {
                    face.properties.remove(keys::PORTAL_NAME);
                }
            }
        }
    }
}

/// With a `name`, it all becomes one group.
pub(crate) fn paste(map: &mut Map, scrap: &Scrap, motion: &Motion, name: Option<&str>) -> Result<(), EditError> {
    scrap.check()?;
    let mut scrap = scrap.clone();
    scrap.drop_names_taken_in(map);
    renew_links(&mut scrap.groups, map);
    let parent = name.filter(|_| !scrap.is_empty()).map(|name| super::add(map, name, false, None));
    let made = scrap.put_in(map, BTreeMap::new(), parent);
    super::separate_names(map, &made.entities, &Map::default());
    transform_objects(map, &made, motion, true)
}

fn names<'a>(owners: impl Iterator<Item = &'a crate::Properties>, key: &str) -> BTreeSet<&'a str> {
    owners.filter_map(|properties| properties.text(key)).collect()
}
