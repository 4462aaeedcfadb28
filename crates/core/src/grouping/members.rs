//! Who is in which group. Members name their group, and each table keeps an index of that.

use std::collections::BTreeSet;

use crate::{BrushId, DecalId, EditError, EntityId, Group, GroupId, Map, Objects, Owner, PatchId};

/// Something that can be in a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Filed {
    Group(GroupId),
    Entity(EntityId),
    Brush(BrushId),
    Decal(DecalId),
    Patch(PatchId),
}

impl Filed {
    /// Everything in `map`.
    pub fn all(map: &Map) -> impl Iterator<Item = Self> {
        (map.groups.iter().map(|it| Self::Group(it.id)))
            .chain(map.entities.iter().map(|it| Self::Entity(it.id)))
            .chain(map.brush_table().iter().map(|it| Self::Brush(it.id)))
            .chain(map.decals.iter().map(|it| Self::Decal(it.id)))
            .chain(map.patches.iter().map(|it| Self::Patch(it.id)))
    }

    /// What is directly in a group, or part of an entity.
    pub fn held_by(map: &Map, holder: impl Into<u32>) -> impl Iterator<Item = Self> {
        let holder = holder.into();
        (map.groups.held_by(holder).map(Self::Group))
            .chain(map.entities.held_by(holder).map(Self::Entity))
            .chain(map.brush_table().held_by(holder).map(Self::Brush))
            .chain(map.decals.held_by(holder).map(Self::Decal))
            .chain(map.patches.held_by(holder).map(Self::Patch))
    }

    /// What is in `group` at any depth, found as it is asked for. A group is never within itself.
    pub fn within(map: &Map, group: GroupId) -> impl Iterator<Item = Self> {
        let mut pending = vec![Self::held_by(map, group)];
        std::iter::from_fn(move || {
            loop {
                match pending.last_mut()?.next() {
                    None => drop(pending.pop()),
                    Some(Self::Group(inner)) if inner == group => {}
                    Some(member) => {
                        pending.extend(member.as_group().map(|inner| Self::held_by(map, inner)));
                        return Some(member);
                    }
                }
            }
        })
    }

    pub fn as_group(self) -> Option<GroupId> {
        if let Self::Group(id) = self { Some(id) } else { None }
    }

    /// What came, went or changed since `old`.
    pub fn changed<'a>(map: &'a Map, old: &'a Map) -> impl Iterator<Item = Self> + 'a {
        (map.groups.changes_since(&old.groups).map(|it| Self::Group(it.id)))
            .chain(map.entities.changes_since(&old.entities).map(|it| Self::Entity(it.id)))
            .chain(map.brush_table().changes_since(old.brush_table()).map(|it| Self::Brush(it.id)))
            .chain(map.decals.changes_since(&old.decals).map(|it| Self::Decal(it.id)))
            .chain(map.patches.changes_since(&old.patches).map(|it| Self::Patch(it.id)))
    }

    pub fn of(objects: &Objects) -> impl Iterator<Item = Self> {
        (objects.entities.iter().copied().map(Self::Entity))
            .chain(objects.brushes.iter().copied().map(Self::Brush))
            .chain(objects.decals.iter().copied().map(Self::Decal))
            .chain(objects.patches.iter().copied().map(Self::Patch))
    }

    fn described(self) -> (Owner, &'static str, u32) {
        match self {
            Self::Group(id) => (Owner::Group(id), "group", id.0),
            Self::Entity(id) => (Owner::Entity(id), "entity", id.0),
            Self::Brush(id) => (Owner::Brush(id), "brush", id.0),
            Self::Decal(id) => (Owner::Decal(id), "decal", id.0),
            Self::Patch(id) => (Owner::Patch(id), "surface", id.0),
        }
    }

    pub fn number(self) -> u32 {
        self.described().2
    }

    pub fn is_in(self, map: &Map) -> bool {
        map.properties_of(self.described().0).is_some()
    }

    pub fn parent(self, map: &Map) -> Option<GroupId> {
        match self {
            Self::Group(id) => map.groups.get(id)?.group,
            Self::Entity(id) => map.entities.get(id)?.group,
            Self::Brush(id) => map.brush(id)?.group,
            Self::Decal(id) => map.decals.get(id)?.group,
            Self::Patch(id) => map.patches.get(id)?.group,
        }
    }

    /// The entity that it is part of.
    pub fn owner(self, map: &Map) -> Option<EntityId> {
        match self {
            Self::Brush(id) => map.brush(id)?.entity,
            Self::Patch(id) => map.patches.get(id)?.entity,
            _ => None,
        }
    }

    pub fn refile(self, map: &mut Map, group: Option<GroupId>) {
        let parent = match self {
            Self::Group(id) => map.groups.get_mut(id).map(|it| &mut it.group),
            Self::Entity(id) => map.entities.get_mut(id).map(|it| &mut it.group),
            Self::Brush(id) => map.brush_mut(id).map(|it| &mut it.group),
            Self::Decal(id) => map.decals.get_mut(id).map(|it| &mut it.group),
            Self::Patch(id) => map.patches.get_mut(id).map(|it| &mut it.group),
        };
        parent.into_iter().for_each(|parent| *parent = group);
    }

    pub fn remove(self, map: &mut Map) {
        match self {
            Self::Group(id) => drop(map.groups.remove(id)),
            Self::Entity(id) => drop(map.entities.remove(id)),
            Self::Brush(id) => drop(map.remove_brush(id)),
            Self::Decal(id) => drop(map.decals.remove(id)),
            Self::Patch(id) => drop(map.patches.remove(id)),
        }
    }
}

impl FromIterator<Filed> for Objects {
    fn from_iter<I: IntoIterator<Item = Filed>>(members: I) -> Self {
        let mut objects = Self::default();
        for member in members {
            match member {
                Filed::Group(_) => {}
                Filed::Entity(id) => objects.entities.push(id),
                Filed::Brush(id) => objects.brushes.push(id),
                Filed::Decal(id) => objects.decals.push(id),
                Filed::Patch(id) => objects.patches.push(id),
            }
        }
        objects
    }
}

impl Map {
    /// The most groups within each other.
    pub const DEEPEST_NESTING: usize = 64;

    /// `group`, and then each group round it.
    pub fn ancestry(&self, group: Option<GroupId>) -> impl Iterator<Item = &Group> {
        let get = |id: Option<GroupId>| self.groups.get(id?).map(|group| &**group);
        std::iter::successors(get(group), move |group| get(group.group)).take(Self::DEEPEST_NESTING)
    }

    /// Whether `group` is `outer` or inside it.
    pub fn is_within(&self, group: Option<GroupId>, outer: GroupId) -> bool {
        self.ancestry(group).any(|group| group.id == outer)
    }

    /// The objects in `group`, and in the groups within it.
    pub fn members_of(&self, group: GroupId) -> Objects {
        self.filed_in(group).into_iter().collect()
    }

    /// The same with those groups, each kind together, and the brushes in program order.
    pub(super) fn filed_in(&self, group: GroupId) -> Vec<Filed> {
        let mut members: Vec<Filed> = Filed::within(self, group).collect();
        members.sort_by_cached_key(|it| (if let Filed::Brush(id) = it { self.order_of(*id) } else { None }, *it));
        members
    }

    /// Those of the groups round `objects` that `counts`, and that have no other members.
    pub(super) fn groups_held_by(&self, objects: &Objects, counts: impl Fn(&Group) -> bool) -> BTreeSet<GroupId> {
        let mut held = self.groups_round(objects, counts);
        if !held.is_empty() {
            let given: BTreeSet<Filed> = Filed::of(objects).collect();
            // An entity that only owns brushes goes wherever they go.
            let owners: BTreeSet<Filed> = given.iter().filter_map(|it| it.owner(self)).map(Filed::Entity).collect();
            let is_other = |it: &Filed| !matches!(it, Filed::Group(_)) && !given.contains(it) && !owners.contains(it);
            held.retain(|&group| !Filed::within(self, group).any(|it| is_other(&it)));
        }
        held
    }

    pub(super) fn groups_round(&self, objects: &Objects, counts: impl Fn(&Group) -> bool) -> BTreeSet<GroupId> {
        let parents: BTreeSet<GroupId> = Filed::of(objects).filter_map(|it| it.parent(self)).collect();
        parents.into_iter().flat_map(|id| self.ancestry(Some(id))).filter(|it| counts(it)).map(|it| it.id).collect()
    }

    /// The largest groups that `objects` hold all of. Layers are not counted.
    pub fn whole_groups(&self, objects: &Objects) -> Vec<GroupId> {
        self.units_of(objects).into_iter().flatten().filter_map(Filed::as_group).collect()
    }

    /// `objects`, with [`Self::whole_groups`] in place of their members.
    pub(super) fn units_of(&self, objects: &Objects) -> Result<BTreeSet<Filed>, EditError> {
        if let Some((_, kind, id)) = Filed::of(objects).find(|it| !it.is_in(self)).map(Filed::described) {
            return Err(EditError::Missing { kind, id });
        }
        let held = self.groups_held_by(objects, |group| !group.layer);
        let unit = |it: Filed| {
            let round = self.ancestry(it.parent(self)).take_while(|group| held.contains(&group.id));
            round.last().map_or(it, |group| Filed::Group(group.id))
        };
        Ok(Filed::of(objects).map(unit).collect())
    }

    /// How many groups deep the deepest of `units` is.
    pub(super) fn depth_under(&self, units: &BTreeSet<Filed>) -> usize {
        let depth = |id| self.ancestry(Some(id)).position(|group| units.contains(&Filed::Group(group.id)));
        self.groups.iter().filter_map(|group| depth(group.id)).max().map_or(0, |depth| depth + 1)
    }
}
