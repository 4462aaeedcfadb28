//! Sorts a foreign level's objects into groups: TrenchBroom's layers and groups, and Hammer's groups and visgroups.

use glam::{DAffine3, DMat4, DVec3};
use hammerite_core::{Group, GroupId, LINK_ID, LINK_TRANSFORM, Map, Properties};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::properties_of;
use super::keys;
use super::source::{self, Filing, GroupKey, Level, Warning};
use crate::limits;
use crate::space::from_quake;

/// The keys by which TrenchBroom files an entity. Here the map's own groups say the same.
pub(super) const FILING_KEYS: [&str; 5] = ["_tb_type", "_tb_name", "_tb_id", "_tb_group", "_tb_layer"];

#[derive(Default)]
pub(super) struct Groups<'a> {
    by_key: FxHashMap<GroupKey<'a>, GroupId>,
    /// The group that each `func_group` became, by its place among the level's entities.
    by_entity: FxHashMap<usize, GroupId>,
    /// Where hidden objects go, by the group that they were in.
    hidden: FxHashMap<Option<GroupId>, GroupId>,
    omitted: FxHashSet<GroupId>,
}

impl<'a> Groups<'a> {
    /// Adds the level's groups to `map`.
    pub fn new(level: &Level<'a>, map: &mut Map, warnings: &mut Vec<Warning>) -> Self {
        let mut groups = Self::default();
        let mut parents = Vec::new();
        for source::Group { key, name, filing } in &level.groups {
            let properties = filing.hidden.then_some((keys::HIDDEN, true)).into_iter().collect();
            let id = add(map, name, matches!(key, GroupKey::Visgroup(_)), properties);
            groups.by_key.insert(*key, id);
            parents.push((id, filing.group));
        }
        for (index, entity) in level.entities.iter().enumerate() {
            if entity.class().eq_ignore_ascii_case("func_group") {
                let id = groups.add_func_group(entity, map, warnings);
                groups.by_entity.insert(index, id);
                parents.push((id, filing_of(entity).group));
            }
        }
        for (id, parent) in &parents {
            let parent = parent.and_then(|key| groups.by_key.get(&key).copied());
            let can_hold = |parent: &GroupId| ancestry(map, *parent).take(limits::NESTING).all(|above| above != *id);
            let parent =
                parent.filter(can_hold).filter(|&parent| ancestry(map, parent).nth(limits::NESTING - 2).is_none());
            if let Some(group) = map.groups.get_mut(*id) {
                group.group = parent;
            }
        }
        let is_omitted =
            |id: &GroupId| ancestry(map, *id).take(limits::NESTING).any(|above| groups.omitted.contains(&above));
        groups.omitted = parents.iter().map(|(id, _)| *id).filter(is_omitted).collect();
        groups
    }

    fn add_func_group(&mut self, entity: &source::Entity<'a>, map: &mut Map, warnings: &mut Vec<Warning>) -> GroupId {
        let name = ["_tb_name", "name", "targetname"].iter().find_map(|key| entity.get(key)).unwrap_or("func_group");
        let is_omitted = entity.get("_tb_layer_omit_from_export") == Some("1");
        let mut properties = properties_of(entity, warnings);
        if is_omitted || entity.get("_tb_layer_hidden") == Some("1") {
            properties.set(keys::HIDDEN, true);
        }
        link(entity, &mut properties);
        let id = add(map, name, entity.get("_tb_type") == Some("_tb_layer"), properties);
        self.by_key.extend(entity.get("_tb_id").map(|number| (GroupKey::Group(number), id)));
        if is_omitted {
            self.omitted.insert(id);
            let message = format!("the layer \"{name}\" is omitted from export, so its brushes came in as volumes");
            warnings.push(Warning::at(entity.line, message));
        }
        id
    }

    /// The group that the level's entity at `index` became.
    pub fn of_func_group(&self, index: usize) -> Option<GroupId> {
        self.by_entity.get(&index).copied()
    }

    /// The group for an object. One that was hidden goes into a hidden layer.
    pub fn place(&mut self, filing: Filing<'a>, map: &mut Map) -> Option<GroupId> {
        let group = filing.group.and_then(|key| self.by_key.get(&key).copied());
        if !filing.hidden {
            return group;
        }
        Some(*self.hidden.entry(group).or_insert_with(|| {
            let id = map.new_id();
            let properties = Properties::default().with(keys::HIDDEN, true);
            map.groups.set(Group { id, name: "Hidden".into(), layer: true, properties, group });
            id
        }))
    }

    /// Whether the level's own compiler never sees what is in `group`.
    pub fn is_omitted(&self, group: Option<GroupId>) -> bool {
        group.is_some_and(|group| self.omitted.contains(&group))
    }
}

/// Links a group as TrenchBroom had it linked. Its transform is four rows, in Quake's space.
fn link(entity: &source::Entity, properties: &mut Properties) {
    let Some(id) = entity.get("_tb_linked_group_id") else { return };
    properties.set(LINK_ID, id);
    if let Some(Ok(rows)) = entity.get("_tb_transformation").and_then(source::numbers).map(<[f64; 16]>::try_from) {
        let [x, y, z] = DVec3::AXES.map(from_quake);
        let to_ours = DAffine3::from_cols(x, y, z, DVec3::ZERO);
        let placement = to_ours * DAffine3::from_mat4(DMat4::from_cols_array(&rows).transpose()) * to_ours.inverse();
        if placement.is_finite() {
            properties.set(LINK_TRANSFORM, placement.to_cols_array().to_vec());
        }
    }
}

/// Where either editor filed `entity`.
pub(super) fn filing_of<'a>(entity: &source::Entity<'a>) -> Filing<'a> {
    let named = entity.get("_tb_group").or(entity.get("_tb_layer")).map(GroupKey::Group);
    Filing { group: entity.filing.group.or(named), ..entity.filing }
}

fn add(map: &mut Map, name: &str, layer: bool, properties: Properties) -> GroupId {
    let id = map.new_id();
    map.groups.set(Group { id, name: name.into(), layer, properties, group: None });
    id
}

/// `id`, and then each group that it is within.
fn ancestry(map: &Map, id: GroupId) -> impl Iterator<Item = GroupId> + '_ {
    std::iter::successors(Some(id), |&id| map.groups.get(id)?.group)
}
