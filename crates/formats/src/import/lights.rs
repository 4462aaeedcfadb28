//! Gives each game's lights the keys that the bake reads. Their own keys stay.
//!
//! The bake knows Quake's falloffs, which Quake 2 and 3 can be put in. The other games' lights become our own.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};
use hammerite_bake::{SUN_CLASS, keys};
use hammerite_core::{Entity, Properties, UNITS_PER_METRE};

use super::entities::numbers_in;
use super::source::Game;

const QUAKE_DEFAULT: f64 = 300.0;
/// The distance, in units, at which a Source or Half-Life light has the brightness that it names.
const VALVE_DISTANCE: f64 = 100.0;

pub(super) fn translate(game: Game, light: &mut Entity) {
    let valve = numbers_in(&light.properties, "_light").filter(|numbers| numbers.len() >= 3);
    match (game, valve) {
        _ if light.properties.get(keys::INTENSITY).is_some() => light.rotation = DVec3::ZERO,
        (Game::Doom3, _) => doom3(&mut light.properties),
        (_, Some(numbers)) => self::valve(light, &numbers),
        (Game::Source, None) => self::valve(light, &[255.0, 255.0, 255.0, 200.0]),
        _ => quake(game, light),
    }
}

fn first(properties: &Properties, key: &str) -> Option<f64> {
    numbers_in(properties, key)?.first().copied()
}

fn quake(game: Game, light: &mut Entity) {
    // Its `angle` is the width of its beam, and the bake aims it by `mangle` or `target`.
    light.rotation = DVec3::ZERO;
    let properties = &mut light.properties;
    if first(properties, "light").is_none_or(|strength| strength == 0.0) {
        properties.set("light", first(properties, "_light").unwrap_or(QUAKE_DEFAULT));
    }
    let is_linear = first(properties, "spawnflags").is_some_and(|flags| flags as u32 & 1 != 0);
    if game == Game::Quake3 && !is_linear && properties.get("delay").is_none() {
        // Quake 3 gives 7,500 / d² of `light`, and Quake's inverse square (128 / (wait · d))².
        properties.set("delay", 2.0);
        properties.set("wait", 1.478);
        properties.set("_anglescale", 1.0);
    }
}

/// `_light` is a colour as the screen shows it, and then a brightness, each out of 255.
fn valve(light: &mut Entity, numbers: &[f64]) {
    let linear =
        |numbers: &[f64]| DVec3::from_slice(numbers).map(|part| rounded((part / 255.0).clamp(0.0, 1e3).powf(2.2)));
    let brightness = |numbers: &[f64]| numbers.get(3).map_or(1.0, |brightness| brightness.clamp(0.0, 1e9) / 255.0);
    let is_sun = light.class == "light_environment";
    let direction = (light.orientation() * DVec3::NEG_Z).map(rounded);
    light.set_orientation(DQuat::IDENTITY);
    let properties = &mut light.properties;
    let metres = if is_sun { 1.0 } else { VALVE_DISTANCE / UNITS_PER_METRE };
    properties.set(keys::COLOR, linear(numbers));
    properties.set(keys::INTENSITY, rounded(PI * brightness(numbers) * metres * metres));
    if is_sun {
        let sky = ["_ambient", "_diffuse_light"]
            .iter()
            .find_map(|key| numbers_in(properties, key).filter(|sky| sky.len() >= 3));
        properties.set(keys::SKY_COLOR, sky.as_deref().map_or(DVec3::ZERO, linear));
        properties.set(keys::SKY_INTENSITY, rounded(sky.as_deref().map_or(0.0, brightness)));
        properties.set(keys::DIRECTION, direction);
        properties.set(super::keys::CLASS, std::mem::replace(&mut light.class, SUN_CLASS.into()));
    } else if light.class == "light_spot" {
        // Half-Life calls the inner and outer half angles `_cone` and `_cone2`, and Source `_inner_cone` and `_cone`.
        let [inner, outer] =
            if properties.get("_cone2").is_some() { ["_cone", "_cone2"] } else { ["_inner_cone", "_cone"] };
        properties.set(keys::CONE_INNER, 2.0 * first(properties, inner).unwrap_or(30.0).min(180.0));
        properties.set(keys::CONE, 2.0 * first(properties, outer).unwrap_or(45.0).min(180.0));
        properties.set(keys::DIRECTION, direction);
    }
}

/// Such a light fills a box, and fades to half its colour about a third of the way out.
fn doom3(properties: &mut Properties) {
    let radii = numbers_in(properties, "light_radius").or(numbers_in(properties, "light")).unwrap_or_default();
    let radius = radii.into_iter().reduce(f64::max).unwrap_or(QUAKE_DEFAULT).clamp(1.0, 1e6);
    let colour = numbers_in(properties, "_color").filter(|colour| colour.len() >= 3);
    properties.set(keys::COLOR, colour.map_or(DVec3::ONE, |colour| DVec3::from_slice(&colour)));
    properties.set(keys::INTENSITY, rounded(0.5 * PI * (radius / 3.0 / UNITS_PER_METRE).powi(2)));
    properties.set(keys::RANGE, radius);
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
