//! A map's lights, kept up to date entity by entity and found by place.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3;
use hammerite_core::{Entity, EntityId, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lamp, Lights, Source, Surroundings};
use crate::{aabb::Aabb, layers::Modulations, places::Places};

/// Names a lamp for as long as nothing about it changes. A later lamp has a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LampId(u64);

/// An entity, or with none the map's own properties.
type Giver = Option<EntityId>;

#[derive(Default)]
pub(crate) struct Rig {
    pub surroundings: Surroundings,
    pub modulations: Arc<Modulations>,
    lamps: FxHashMap<LampId, Lamp>,
    places: Places<LampId>,
    dynamic: BTreeSet<(Source, LampId)>,
    latest: LampId,
    given: FxHashMap<Giver, Vec<LampId>>,
    /// What some give besides lamps.
    besides: BTreeMap<Giver, (Surroundings, Modulations)>,
    are_besides_changed: bool,
    /// The lights that may aim at another entity.
    aimed: BTreeSet<EntityId>,
    /// Those that stand on the faces that wear a texture.
    spread: BTreeMap<EntityId, String>,
}

impl Rig {
    /// Takes up `map` in place of `old`, and returns a box round all that the lamps which came or went can light.
    pub fn follow(&mut self, map: &Map, old: &Map) -> Aabb {
        let mut reach = Aabb::EMPTY;
        if map.properties != old.properties {
            reach = self.take(None, Lights::of_world(map));
        }
        for id in self.to_reread(map, old) {
            let entity = map.entities.get(id).map(|entity| &**entity);
            let lights = entity.map(|entity| Lights::of_entity(entity, map)).unwrap_or_default();
            self.note_dependence(id, entity, &lights);
            reach = reach.union(self.take(Some(id), lights));
        }
        if std::mem::take(&mut self.are_besides_changed) {
            self.surroundings = self.besides.values().fold(Surroundings::default(), |sum, part| sum.and(part.0));
            self.modulations = Arc::new(self.besides.values().flat_map(|part| part.1.clone()).collect());
        }
        reach
    }

    fn to_reread(&self, map: &Map, old: &Map) -> BTreeSet<EntityId> {
        let changes: Vec<_> = map.entities.changes_since(&old.entities).collect();
        let mut ids: BTreeSet<EntityId> = changes.iter().map(|change| change.id).collect();
        let mut entities = changes.iter().flat_map(|change| [change.old, change.new]).flatten();
        if entities.any(|entity| entity.properties.get("targetname").is_some()) {
            ids.extend(&self.aimed);
        }
        if !self.spread.is_empty() {
            let brushes =
                map.brush_table().changes_since(old.brush_table()).flat_map(|change| [change.old, change.new]);
            let worn: FxHashSet<&str> =
                brushes.flatten().flat_map(|brush| brush.faces.iter()).map(|face| &*face.look.texture).collect();
            let is_worn = |texture: &str| worn.iter().any(|name| name.eq_ignore_ascii_case(texture));
            ids.extend(self.spread.iter().filter(|(_, texture)| is_worn(texture)).map(|(id, _)| id));
        }
        ids
    }

    fn note_dependence(&mut self, id: EntityId, entity: Option<&Entity>, lights: &Lights) {
        if entity.is_some_and(|entity| super::is_light(entity) && entity.properties.get("target").is_some()) {
            self.aimed.insert(id);
        } else {
            self.aimed.remove(&id);
        }
        match &lights.on_texture {
            Some(texture) => self.spread.insert(id, texture.clone()),
            None => self.spread.remove(&id),
        };
    }

    /// Replaces what one giver gave. Lamps that are as they were keep their names.
    fn take(&mut self, giver: Giver, lights: Lights) -> Aabb {
        let besides = Some((lights.surroundings, lights.modulations)).filter(|besides| *besides != Default::default());
        if self.besides.get(&giver) != besides.as_ref() {
            self.besides.remove(&giver);
            self.besides.extend(besides.map(|besides| (giver, besides)));
            self.are_besides_changed = true;
        }
        let before = self.given.remove(&giver).unwrap_or_default();
        let mut gone: BTreeSet<(u64, LampId)> = before.into_iter().map(|id| (self.lamps[&id].digest(), id)).collect();
        let (mut reach, mut given) = (Aabb::EMPTY, Vec::new());
        for lamp in lights.lamps {
            let same = (lamp.digest(), LampId(0))..=(lamp.digest(), self.latest);
            let kept = gone.extract_if(same, |_| true).next();
            if kept.is_none() {
                reach = reach.union(lamp.bounds());
            }
            given.push(kept.map_or_else(|| self.hang(lamp), |kept| kept.1));
        }
        self.given.extend((!given.is_empty()).then_some((giver, given)));
        gone.into_iter().filter_map(|(_, id)| self.unhang(id)).fold(reach, |reach, lamp| reach.union(lamp.bounds()))
    }

    fn hang(&mut self, lamp: Lamp) -> LampId {
        self.latest.0 += 1;
        self.places.insert(lamp.bounds(), self.latest);
        self.dynamic.extend(lamp.source.map(|source| (source, self.latest)));
        self.lamps.insert(self.latest, lamp);
        self.latest
    }

    fn unhang(&mut self, id: LampId) -> Option<Lamp> {
        let lamp = self.lamps.remove(&id)?;
        self.places.remove(lamp.bounds(), id);
        if let Some(source) = lamp.source {
            self.dynamic.remove(&(source, id));
        }
        Some(lamp)
    }

    /// No lamp so far has a higher name.
    pub fn latest(&self) -> LampId {
        self.latest
    }

    pub fn has(&self, id: LampId) -> bool {
        self.lamps.contains_key(&id)
    }

    /// The lamps whose light could get into `bounds`, shadows aside, oldest first.
    pub fn reaching(&self, bounds: Aabb) -> impl Iterator<Item = (LampId, &Lamp)> {
        let near = self.places.touching(bounds).into_iter().map(|id| (id, &self.lamps[&id]));
        near.filter(move |(_, lamp)| lamp.is_in_range(&bounds))
    }

    /// Where the nearest lamp of a dynamic light seems to be from `point`.
    pub fn position_from(&self, source: Source, point: Vec3) -> Option<Vec3> {
        let lamps = self.dynamic.range((source, LampId(0))..=(source, self.latest)).map(|(_, id)| &self.lamps[id]);
        let positions = lamps.map(|lamp| lamp.position_from(point));
        positions.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    pub fn is_dark(&self) -> bool {
        self.lamps.is_empty() && self.surroundings == Surroundings::default()
    }
}
