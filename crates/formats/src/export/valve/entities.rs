//! The keys by which Quake's tools and TrenchBroom know an entity, a light or a group.

use std::f64::consts::PI;

use glam::DVec3;
use hammerite_bake::{
    Beam, DEFAULT_INTENSITY, DEFAULT_SUN_INTENSITY, SUN_CLASS, is_light, is_quake_light, keys as light_keys,
};
use hammerite_core::{Entity, Group, Map, Properties, keys};

use super::is_layer;
use crate::import::{self, entities::rotation_by_keys};
use crate::space::{rotation_to_quake, to_quake};

pub(super) fn group_keys(group: &Group) -> Properties {
    let kind = if is_layer(group) { "_tb_layer" } else { "_tb_group" };
    let mut keys = group
        .properties
        .clone()
        .with("_tb_type", kind)
        .with("_tb_name", &*group.name)
        .with("_tb_id", f64::from(group.id.0));
    if keys.remove(import::keys::HIDDEN).is_some() && is_layer(group) {
        keys.set("_tb_layer_hidden", 1.0);
    }
    keys
}

pub(super) fn entity_keys(entity: &Entity, map: &Map) -> Properties {
    let mut keys = entity.properties.clone();
    keys.remove(import::keys::CLASS);
    keys.remove(keys::EDITOR_IGNORED);
    let Some(position) = entity.position else { return keys };
    keys.set("origin", to_quake(position));
    if is_light(entity) {
        light_keys(entity, map, &mut keys);
    } else if entity.rotation != rotation_by_keys(&entity.class, &keys) {
        let [pitch, yaw, roll] = rotation_to_quake(entity.rotation);
        match ["mangle", "angles"].into_iter().find(|key| keys.get(key).is_some()) {
            None if pitch == 0.0 && roll == 0.0 => keys.set("angle", yaw),
            key => keys.set(key.unwrap_or("angles"), vec![pitch, yaw, roll]),
        }
    }
    keys
}

/// Quake sums light as the screen shows it, where its 1 / d is close to our 1 / d².
fn light_keys(light: &Entity, map: &Map, keys: &mut Properties) {
    let is_ours = !is_quake_light(light);
    let beam =
        Beam::of(light, map).filter(|_| is_ours || light.rotation != DVec3::ZERO && keys.get("mangle").is_some());
    if let Some(Beam { direction: Some(direction), cone, .. }) = beam {
        let (ours, theirs) = (direction.as_dvec3(), to_quake(direction.as_dvec3()));
        let angles = [theirs.y.atan2(theirs.x), theirs.z.clamp(-1.0, 1.0).asin(), 0.0];
        keys.set("mangle", angles.map(|angle| (angle.to_degrees() * 100.0).round() / 100.0).to_vec());
        if is_ours {
            keys.set(light_keys::DIRECTION, ours);
            cone.into_iter().for_each(|cone| keys.set("angle", f64::from(cone).round()));
        }
    }
    if !is_ours {
        return;
    }
    let is_sun = light.class == SUN_CLASS;
    let intensity =
        keys.number(light_keys::INTENSITY).unwrap_or(if is_sun { DEFAULT_SUN_INTENSITY } else { DEFAULT_INTENSITY });
    let shown = |linear: f64| linear.max(0.0).powf(1.0 / 2.2);
    // Quake's inverse falloff has its full strength 128 units away, which is 4 metres.
    keys.set("light", (256.0 * shown(intensity / PI / if is_sun { 1.0 } else { 16.0 })).round());
    keys.set(light_keys::INTENSITY, intensity);
    keys.set(if is_sun { "_sun" } else { "delay" }, 1.0);
    keys.set("_anglescale", 1.0);
    if let Some(colour) = keys.vector(light_keys::COLOR) {
        keys.set("_color", colour.map(|part| (shown(part.min(1.0)) * 1000.0).round() / 1000.0));
    }
}
