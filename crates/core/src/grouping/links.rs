//! Linked groups: copies that follow an edit made within any one of them.
//!
//! Each copy has the link's id, and the transform that has brought it to where it is. Moving a whole copy changes only
//! that transform. Any other change to its members is written over those of the other copies.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use glam::{DAffine3, DVec3};

use super::members::Filed;
use super::{Scrap, existing, group};
use crate::edit::{distinct, transform_objects, unmirror, whole_within};
use crate::{EditError, Group, GroupId, Map, Motion, Objects, Properties, keys};

/// On a group: text that it shares with the groups that it is linked to.
pub const LINK_ID: &str = "link/id";
/// On a linked group: the twelve numbers, column by column, of the transform that has brought it to where it is.
pub const LINK_TRANSFORM: &str = "link/transform";

impl Group {
    /// The id that it shares with the groups that it is linked to.
    pub fn link(&self) -> Option<&str> {
        self.properties.text(LINK_ID)
    }

    fn placement(&self) -> DAffine3 {
        let numbers = self.properties.numbers(LINK_TRANSFORM).and_then(|numbers| numbers.try_into().ok());
        numbers.map_or(DAffine3::IDENTITY, DAffine3::from_cols_array)
    }

    fn unlink(&mut self) {
        self.properties.remove(LINK_ID);
        self.properties.remove(LINK_TRANSFORM);
    }
}

fn unused_links(map: &Map) -> impl Iterator<Item = String> + use<> {
    let used: BTreeSet<String> = map.groups.iter().filter_map(|group| group.link().map(String::from)).collect();
    (1_u64..).map(|number| number.to_string()).filter(move |id| !used.contains(id))
}

/// Makes `objects` one linked group, if they are not one, so that their copies are linked to it.
pub(crate) fn link(map: &mut Map, objects: &Objects) -> Result<(), EditError> {
    let id = match Vec::from_iter(map.units_of(objects)?)[..] {
        [Filed::Group(id)] => id,
        _ => group(map, objects, "Linked group")?,
    };
    if let (None, Some(link)) = (existing(map, id)?.link(), unused_links(map).next()) {
        map.groups.edit("group", id)?.properties.set(LINK_ID, link);
    }
    Ok(())
}

pub(crate) fn unlink(map: &mut Map, groups: &[GroupId]) -> Result<(), EditError> {
    distinct(groups).into_iter().try_for_each(|id| map.groups.edit("group", id).map(Group::unlink))
}

/// Keeps pasted groups linked to each other, and to nothing in `map`, which may have changed since they were copied.
pub(super) fn renew_links(groups: &mut [Group], map: &Map) {
    let mut copies: BTreeMap<String, usize> = BTreeMap::new();
    groups.iter().filter_map(Group::link).for_each(|link| *copies.entry(link.into()).or_default() += 1);
    let shared = copies.into_iter().filter(|(_, count)| *count > 1).map(|(link, _)| link);
    let renamed: BTreeMap<String, String> = shared.zip(unused_links(map)).collect();
    for group in groups {
        match group.link().and_then(|link| renamed.get(link)) {
            Some(link) => group.properties.set(LINK_ID, link.clone()),
            None => group.unlink(),
        }
    }
}

/// The linked groups that `objects` are some, but not all, of.
pub(crate) fn partly_held_links(map: &Map, objects: &Objects) -> BTreeSet<GroupId> {
    let is_linked = |group: &Group| group.link().is_some();
    &map.groups_round(objects, is_linked) - &map.groups_held_by(objects, is_linked)
}

/// Notes that the linked groups that `objects` hold all of are being moved.
pub(crate) fn carry_links(map: &mut Map, objects: &Objects, affine: &DAffine3) {
    if map.groups.is_empty() {
        return;
    }
    for id in map.groups_held_by(objects, |group| group.link().is_some()) {
        if let Some(group) = map.groups.get_mut(id) {
            let numbers = (*affine * group.placement()).to_cols_array().map(tidied);
            group.properties.set(LINK_TRANSFORM, numbers.to_vec());
        }
    }
}

fn tidied(number: f64) -> f64 {
    whole_within(number, 1e-9)
}

/// Brings the copies of each linked group that has been edited since `before` up to date, the innermost first.
pub(crate) fn follow_links(map: &mut Map, before: &Map) -> Result<(), EditError> {
    let mut done = BTreeSet::new();
    while let Some((source, link)) = edited_group(map, before, &done) {
        let is_copy = |it: &Group| {
            it.link() == Some(&link) && !map.is_within(Some(it.id), source) && !map.is_within(Some(source), it.id)
        };
        let copies: Vec<GroupId> = map.groups.iter().filter(|it| is_copy(it)).map(|it| it.id).collect();
        let scrap = Scrap::of_members(map, &map.filed_in(source));
        for copy in copies.into_iter().filter(|_| !scrap.is_empty()) {
            overwrite(map, copy, source, &scrap)?;
        }
        done.insert(link);
    }
    Ok(())
}

/// Of two copies that were both edited, the older one wins.
fn edited_group(map: &Map, before: &Map, done: &BTreeSet<String>) -> Option<(GroupId, String)> {
    if map.groups.is_empty() {
        return None;
    }
    let changed = Filed::changed(map, before).chain(map.reordered_since(before).map(Filed::Brush));
    let parents: BTreeSet<GroupId> = changed.flat_map(|it| [it.parent(map), it.parent(before)]).flatten().collect();
    let round = parents.into_iter().flat_map(|id| map.ancestry(Some(id)).chain(before.ancestry(Some(id))));
    let stood_still = |group: &&std::sync::Arc<Group>| {
        let is_same = |old: &std::sync::Arc<Group>| old.link() == group.link() && old.placement() == group.placement();
        group.link().is_some_and(|link| !done.contains(link)) && before.groups.get(group.id).is_some_and(is_same)
    };
    let edited =
        round.filter(|group| group.link().is_some()).filter_map(|it| map.groups.get(it.id)).filter(stood_still);
    let group = edited.min_by_key(|group| (std::cmp::Reverse(map.ancestry(group.group).count()), group.id))?;
    Some((group.id, group.link()?.into()))
}

/// The members of `copy` keep their ids and their places in the program, as far as they go.
fn overwrite(map: &mut Map, copy: GroupId, source: GroupId, scrap: &Scrap) -> Result<(), EditError> {
    let affine = existing(map, copy)?.placement() * existing(map, source)?.placement().inverse();
    let motion = Motion { affine: DAffine3::from_cols_array(&affine.to_cols_array().map(tidied)), pivot: DVec3::ZERO };
    let (old, mut spare, mut ids) = (map.clone(), map.filed_in(copy), BTreeMap::new());
    for member in scrap.members() {
        let slot = spare.iter().position(|slot| discriminant(slot) == discriminant(&member));
        ids.extend(slot.map(|index| (member, spare.remove(index).number())));
    }
    spare.into_iter().for_each(|member| member.remove(map));
    let made = scrap.put_in(map, ids, Some(copy));
    super::separate_names(map, &made.entities, &old);
    let kept = existing(map, copy)?.clone();
    transform_objects(map, &made, &motion, true)?;
    map.groups.set(kept);
    for id in made.brushes {
        let (brush, was) = (map.edit_brush(id)?, old.brush(id));
        if affine.matrix3.determinant() < 0.0 {
            unmirror(brush, DVec3::AXES[affine.matrix3.diagonal().min_position()]);
        }
        keep_own(&mut brush.properties, was.map(|it| &it.properties), keys::ROOM_NAME);
        for (index, face) in brush.faces.iter_mut().enumerate() {
            keep_own(
                &mut face.properties,
                was.and_then(|it| it.faces.get(index)).map(|it| &it.properties),
                keys::PORTAL_NAME,
            );
        }
    }
    Ok(())
}

/// Each copy has its own names for its rooms and doorways.
fn keep_own(properties: &mut Properties, own: Option<&Properties>, key: &str) {
    match own.and_then(|own| own.get(key)) {
        Some(value) => properties.set(key, value.clone()),
        None => drop(properties.remove(key)),
    }
}
