//! Lights as `KHR_lights_punctual`, whose candela and lux are our own units.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec3};
use hammerite_bake::{Beam, DEFAULT_INTENSITY, DEFAULT_SUN_INTENSITY, SUN_CLASS, is_light, is_quake_light, keys};
use hammerite_core::{Entity, Map, UNITS_PER_METRE};
use serde_json::{Value, json};

use crate::import::entities::numbers_in;

/// The light that `entity` gives, and the way that it points in the world.
pub(super) fn punctual(entity: &Entity, map: &Map) -> Option<(Value, DQuat)> {
    let beam = Beam::of(entity, map).filter(|_| is_light(entity))?;
    let is_sun = beam.direction.is_some() && beam.cone.is_none();
    let (colour, intensity) = if is_quake_light(entity) { like_quake(entity, is_sun, beam.reach) } else { own(entity) };
    let peak = colour.max_element().max(1.0);
    let mut light = json!({"type": if is_sun { "directional" } else { "point" }, "color": colour / peak, "intensity": intensity * peak});
    if let Some(cone) = beam.cone {
        let half = |degrees: f64| (degrees.to_radians() / 2.0).clamp(1e-3, FRAC_PI_2 - 1e-6);
        let (outer, inner) =
            (half(cone.into()), entity.properties.number(keys::CONE_INNER).unwrap_or(f64::from(cone) * 0.75));
        light["type"] = "spot".into();
        light["spot"] = json!({"outerConeAngle": outer, "innerConeAngle": half(inner).min(outer * 0.99)});
    }
    if let Some(reach) = beam.reach.filter(|&reach| reach > 0.0 && reach.is_finite()) {
        light["range"] = (f64::from(reach) / UNITS_PER_METRE).into();
    }
    let turn = beam.direction.and_then(|direction| direction.as_dvec3().try_normalize());
    Some((light, turn.map_or(DQuat::IDENTITY, |direction| DQuat::from_rotation_arc(DVec3::NEG_Z, direction))))
}

fn own(light: &Entity) -> (DVec3, f64) {
    let usual = if light.class == SUN_CLASS { DEFAULT_SUN_INTENSITY } else { DEFAULT_INTENSITY };
    let colour = light.properties.vector(keys::COLOR).unwrap_or(DVec3::ONE).clamp(DVec3::ZERO, DVec3::splat(1e9));
    (colour, light.properties.number(keys::INTENSITY).unwrap_or(usual).clamp(0.0, 1e9))
}

/// glTF has only the inverse square, so this is the one that is as bright at a telling distance.
fn like_quake(light: &Entity, is_sun: bool, reach: Option<f32>) -> (DVec3, f64) {
    let numbers = |key| numbers_in(&light.properties, key).unwrap_or_default();
    let number =
        |key| numbers(key).first().copied().filter(|&number| number > 0.0).map(|number| number.clamp(1e-3, 1e6));
    let colour = numbers("_color")
        .first_chunk()
        .map_or(DVec3::ONE, |colour| DVec3::from_array(*colour).clamp(DVec3::ZERO, DVec3::splat(255.0)));
    let (share, distance) = match number("delay") {
        _ if is_sun => (1.0, UNITS_PER_METRE),
        None => (0.5, reach.map_or(128.0, f64::from) / 2.0),
        Some(_) => (1.0, 128.0 / number("wait").unwrap_or(1.0)),
    };
    let shown = share * number("light").unwrap_or(0.0) / 256.0;
    let colour = if colour.max_element() > 1.0 { colour / 255.0 } else { colour };
    (colour.powf(2.2), PI * shown.powf(2.2) * (distance / UNITS_PER_METRE).powi(2))
}
