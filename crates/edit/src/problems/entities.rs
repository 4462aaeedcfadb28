//! Entities that are in rock, that name a target which is not there, or that can reach the outside.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use hammerite_core::{Bounds, Edit, Entity, EntityId, Map, Owner, World, keys};

use super::register::{Register, Users};
use super::{Changes, Finding, is_lived_in};

/// Classes whose place does not matter, by how they begin.
const PLACELESS: [&str; 9] =
    ["light_sun", "light_environment", "info_null", "info_notnull", "target_", "trigger_", "logic_", "env_", "func_"];
/// How far air is looked for round an entity in rock, and how far into it the entity is then put.
const SEARCH: f64 = 256.0;
const CLEARANCE: f64 = 16.0;

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    IsCalled,
    Targets(&'static str),
}

#[derive(Default)]
pub struct Entities {
    buried: BTreeMap<EntityId, Finding>,
    links: Register<Naming>,
}

impl Entities {
    pub fn follow(&mut self, changes: &Changes) {
        let (world, map) = (changes.new, changes.new.map());
        let near = changes.places.iter().flat_map(|place| world.entities_within(place.grown(SEARCH)));
        for id in near.chain(changes.entities.iter().copied()).collect::<BTreeSet<_>>() {
            match map.entities.get(id).and_then(|entity| in_rock(world, entity)) {
                Some(finding) => self.buried.insert(id, finding),
                None => self.buried.remove(&id),
            };
        }
        for &id in &changes.entities {
            self.links.set(id.0, map.entities.get(id).into_iter().flat_map(|entity| namings(entity)));
        }
        self.links.judge(|name, users| broken_link(map, name, users));
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.buried.values().chain(self.links.findings())
    }
}

fn in_rock(world: &World, entity: &Entity) -> Option<Finding> {
    let position = entity.position?;
    let is_placeless = PLACELESS.iter().any(|start| entity.class.starts_with(start));
    let is_by_air =
        || !world.cells_touching(Bounds::around([position])).into_iter().all(|it| !it.shape.contains(position));
    if is_placeless
        || entity.properties.flag(keys::EDITOR_IGNORED) == Some(true)
        || world.is_air(position)
        || is_by_air()
    {
        return None;
    }
    let move_out =
        nearest_air(world, position).map(|to| Edit::SetEntity(Entity { position: Some(to), ..entity.clone() }));
    let finding =
        Finding::warning(format!("the {} {} is in rock.", entity.class, entity.id), [entity.id.0], Some(position));
    Some(finding.error_if(entity.class == "info_player_start").fixed_by("Move into the air", move_out))
}

fn nearest_air(world: &World, from: DVec3) -> Option<DVec3> {
    let cells = world.cells_touching(Bounds::around([from]).grown(SEARCH));
    let places = cells.into_iter().flat_map(|cell| {
        let (bounds, centre) = (cell.shape.bounds(), cell.shape.centre());
        let margin = (bounds.size() / 2.0).min(DVec3::splat(CLEARANCE));
        [from.max(bounds.min + margin).min(bounds.max - margin).round(), centre.round()]
    });
    let mut places: Vec<DVec3> = places.collect();
    places.sort_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)));
    places.into_iter().find(|&place| world.is_clear(place) && is_lived_in(world, place))
}

fn namings(entity: &Entity) -> impl Iterator<Item = (&str, Naming)> {
    let keys = keys::TARGETS.map(|key| (key, Naming::Targets(key))).into_iter().chain([(keys::NAME, Naming::IsCalled)]);
    // Source's `!player` and the like stand for no entity of the map.
    let name = |key| entity.properties.text(key).filter(|name| !name.is_empty() && !name.starts_with('!'));
    keys.filter_map(move |(key, naming)| Some((name(key)?, naming)))
}

fn broken_link(map: &Map, name: &str, users: &Users<Naming>) -> Option<Finding> {
    let mut removals = Vec::new();
    for (&id, naming) in users.iter().flat_map(|(id, namings)| namings.iter().map(move |naming| (id, naming))) {
        let Naming::Targets(key) = *naming else { return None };
        removals.push(Edit::SetProperty { owners: vec![Owner::Entity(EntityId(id))], key: key.into(), value: None });
    }
    let first = map.entities.get(EntityId(*users.keys().next()?))?;
    let message = format!("the {} {} targets {name:?}, but no entity has that targetname.", first.class, first.id);
    let finding = Finding::warning(message, users.keys().copied(), first.position);
    Some(finding.fixed_by("Remove link", Some(Edit::All(removals))))
}

/// Only a level in a hull can leak.
pub fn leak(world: &World) -> Option<Finding> {
    let Entity { id, class, position, .. } = &**world.map().entities.get(world.leak()?)?;
    let message = format!("the level leaks: {class} {id} can reach the outside, so the outside is drawn and baked.");
    Some(Finding::warning(message, [id.0], *position).error_if(true).helped_by("Show the hole", "file.leak"))
}
