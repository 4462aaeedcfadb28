//! The sun, or moon, that a sky of clouds shows.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use hammerite_bake::{Beam, SUN_CLASS, keys};
use hammerite_core::{Entity, EntityId, Map};

#[derive(Clone, Copy, Default)]
pub(crate) struct Sun {
    pub toward: Vec3,
    /// Its brightest part is one, or it is black if there is no sun.
    pub colour: Vec3,
}

#[derive(Default)]
pub(crate) struct Suns(BTreeMap<EntityId, Sun>);

impl Suns {
    pub fn follow(&mut self, old: &Map, new: &Map) {
        for change in new.entities.changes_since(&old.entities) {
            self.0.remove(&change.id);
            self.0.extend(change.new.and_then(|entity| Some((change.id, sun_of(entity, new)?))));
        }
    }

    pub fn first(&self) -> Sun {
        self.0.values().next().copied().unwrap_or_default()
    }
}

fn sun_of(entity: &Entity, map: &Map) -> Option<Sun> {
    let direction = (entity.class == SUN_CLASS).then(|| Beam::of(entity, map))??.direction?;
    let colour = entity.properties.vector(keys::COLOR).unwrap_or(DVec3::ONE).max(DVec3::ZERO);
    Some(Sun { toward: -direction, colour: (colour / colour.max_element().max(1e-6)).as_vec3() })
}
