//! Who is in which group. Members name their group, so finding a group's members walks the level.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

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
    /// Everything in `map`, each with the group that it is directly in.
    pub fn all(map: &Map) -> impl Iterator<Item = (Self, Option<GroupId>)> {
        (map.groups.iter().map(|it| (Self::Group(it.id), it.group)))
            .chain(map.entities.iter().map(|it| (Self::Entity(it.id), it.group)))
            .chain(map.brush_table().iter().map(|it| (Self::Brush(it.id), it.group)))
            .chain(map.decals.iter().map(|it| (Self::Decal(it.id), it.group)))
            .chain(map.patches.iter().map(|it| (Self::Patch(it.id), it.group)))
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

    /// The objects in `group`, and in the groups within it. It walks the level.
    pub fn members_of(&self, group: GroupId) -> Objects {
        self.filed_in(group).into_iter().collect()
    }

    /// The same with those groups, each kind together, and the brushes in program order.
    pub(super) fn filed_in(&self, group: GroupId) -> Vec<Filed> {
        self.filed_in_each(&[group]).swap_remove(0)
    }

    /// [`Self::filed_in`] for each of `groups`, in one walk of the level.
    pub(super) fn filed_in_each(&self, groups: &[GroupId]) -> Vec<Vec<Filed>> {
        let places: FxHashMap<GroupId, usize> = groups.iter().copied().zip(0..).collect();
        let lists_of = |id| Vec::from_iter(self.ancestry(Some(id)).filter_map(|outer| places.get(&outer.id).copied()));
        let within: FxHashMap<_, _> = self.groups.iter().map(|it| (it.id, lists_of(it.id))).collect();
        let mut lists = vec![Vec::new(); groups.len()];
        for (member, parent) in Filed::all(self) {
            for &place in parent.and_then(|id| within.get(&id)).into_iter().flatten() {
                lists[place].extend((member != Filed::Group(groups[place])).then_some(member));
            }
        }
        for members in &mut lists {
            members.sort_by_cached_key(|it| if let Filed::Brush(id) = it { self.order_of(*id) } else { None });
        }
        lists
    }

    /// Those of the groups round `objects` that `counts`, and that have no other members.
    pub(super) fn groups_held_by(&self, objects: &Objects, counts: impl Fn(&Group) -> bool) -> BTreeSet<GroupId> {
        let mut held = self.groups_round(objects, counts);
        if !held.is_empty() {
            let given: BTreeSet<Filed> = Filed::of(objects).collect();
            // An entity that only owns brushes goes wherever they go.
            let owners: BTreeSet<Filed> = given.iter().filter_map(|it| it.owner(self)).map(Filed::Entity).collect();
            let is_other = |it: &Filed| !matches!(it, Filed::Group(_)) && !given.contains(it) && !owners.contains(it);
            let inner = self
                .groups
                .iter()
                .map(|it| it.id)
                .filter(|&id| self.ancestry(Some(id)).any(|it| held.contains(&it.id)));
            let inner: BTreeSet<GroupId> = inner.collect();
            let members = Filed::all(self).filter(|(_, parent)| parent.is_some_and(|id| inner.contains(&id)));
            for (_, parent) in members.filter(|(it, _)| is_other(it)) {
                self.ancestry(parent).for_each(|group| _ = held.remove(&group.id));
            }
        }
        held
    }

    pub(super) fn groups_round(&self, objects: &Objects, counts: impl Fn(&Group) -> bool) -> BTreeSet<GroupId> {
        let parents: BTreeSet<GroupId> = Filed::of(objects).filter_map(|it| it.parent(self)).collect();
        parents.into_iter().flat_map(|id| self.ancestry(Some(id))).filter(|it| counts(it)).map(|it| it.id).collect()
    }

    /// The largest groups that `objects` hold all of. Layers are not counted.
    pub fn whole_groups(&self, objects: &Objects) -> Vec<GroupId> {
        let group = |unit| if let Filed::Group(id) = unit { Some(id) } else { None };
        self.units_of(objects).into_iter().flatten().filter_map(group).collect()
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
