//! Reads the lights of a map from its entities.

mod beam;
mod lamp;
mod native;
mod pattern;
mod quake;
mod rig;

use std::collections::BTreeMap;

use glam::Vec3;
use hammerite_core::{Entity, EntityId, Map};

pub use beam::Beam;
pub(crate) use lamp::{Falloff, Lamp, QUAKE_GAMMA, Shape, ease};
pub use native::{DEFAULT_INTENSITY, DEFAULT_SKY_COLOR, DEFAULT_SUN_INTENSITY, SUN_CLASS, default_direction, keys};
pub use pattern::{Modulation, PATTERN_RATE, PATTERNS, Source};
pub(crate) use quake::{asks_for_shadow, casts_shadow, is_imported, least_light};
pub(crate) use rig::{LampId, Rig};

/// Whether an entity gives light.
pub fn is_light(entity: &Entity) -> bool {
    entity.class.starts_with("light")
}

/// Whether a light has Quake's keys and falloff, and not ours.
pub fn is_quake_light(entity: &Entity) -> bool {
    is_light(entity) && entity.properties.get(keys::INTENSITY).is_none() && entity.properties.get("light").is_some()
}

/// How many lights of `map` can change apart from each other. A wall keeps only a few of them apart.
pub fn dynamic_light_count(map: &Map) -> usize {
    Lights::of(map).modulations.len()
}

/// Light that comes from no one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    /// What is seen through a sky face above the horizon, and below it.
    pub sky: [Vec3; 2],
    /// Added everywhere, and never bounced.
    pub ambient: Vec3,
    /// What Quake's lights are raised to.
    pub least: Vec3,
}

impl Surroundings {
    fn and(self, other: Self) -> Self {
        let sky = [0, 1].map(|half| self.sky[half] + other.sky[half]);
        Self { sky, ambient: self.ambient + other.ambient, least: self.least.max(other.least) }
    }

    #[inline]
    pub fn sky_toward(&self, direction: Vec3) -> Vec3 {
        self.sky[usize::from(direction.y < 0.0)]
    }
}

/// The light that a map gives, or one part of it, but for emissive textures.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lights {
    pub lamps: Vec<Lamp>,
    pub surroundings: Surroundings,
    pub modulations: BTreeMap<Source, Modulation>,
    /// The texture on whose faces the last surface light stands.
    on_texture: Option<String>,
}

impl Lights {
    pub fn of(map: &Map) -> Self {
        let mut lights = Self::of_world(map);
        for entity in map.entities.iter() {
            lights.add(entity, map);
        }
        lights
    }

    fn of_world(map: &Map) -> Self {
        let mut lights = Self::default();
        lights.add_quake_world(&map.properties);
        lights
    }

    fn of_entity(entity: &Entity, map: &Map) -> Self {
        let mut lights = Self::default();
        lights.add(entity, map);
        lights
    }

    fn add(&mut self, entity: &Entity, map: &Map) {
        // An import also ignores, for leaks, what stands at the origin or asks for it. Those lights still shine.
        let is_exempt = entity.position == Some(glam::DVec3::ZERO) || entity.properties.get("_nofill").is_some();
        if entity.properties.flag("editor/ignored") == Some(true) && !is_exempt {
            return;
        }
        if is_quake_light(entity) {
            self.add_quake_light(entity, map);
        } else if is_light(entity) {
            self.add_native(entity);
        }
    }

    fn push(&mut self, lamp: Lamp) {
        if lamp.power != Vec3::ZERO {
            self.lamps.push(lamp.limited());
        }
    }
}

impl From<EntityId> for Source {
    fn from(id: EntityId) -> Self {
        Self(id.0.into())
    }
}
