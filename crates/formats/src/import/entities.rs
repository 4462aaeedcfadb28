//! A foreign entity's keys, place and direction.

use glam::DVec3;
use hammerite_core::{Entity, Properties, Value, WORLD_EDGE};

use super::filing::FILING_KEYS;
use super::source::{self, Warning, numbers};
use crate::space::{from_quake, rotation_from_quake};

/// With no id or group yet.
pub(super) fn entity(source: &source::Entity, warnings: &mut Vec<Warning>) -> Entity {
    let mut entity =
        Entity { class: source.class().into(), properties: properties_of(source, warnings), ..Entity::default() };
    if !source.brushes.is_empty() || !source.patches.is_empty() {
        return entity;
    }
    entity.position = source.vector("origin").map(from_quake).filter(|at| at.abs().max_element() < WORLD_EDGE - 2.0);
    if entity.position.is_some() {
        entity.properties.remove("origin");
    } else if source.get("origin").is_some() {
        warnings.push(Warning::at(source.line, "this entity's origin is not a point in the world, so it has no place"));
    }
    entity.rotation = rotation_by_keys(&entity.class, &entity.properties);
    entity
}

/// Every key but those that the map holds in another way. A second value of one key gets `#2` after its name.
pub(super) fn properties_of(source: &source::Entity, warnings: &mut Vec<Warning>) -> Properties {
    let mut properties = Properties::default();
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    let mut add = |key: String, value: Value| {
        let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        properties.set(if *count == 1 { key } else { format!("{key}#{count}") }, value);
        *count
    };
    // The last value is the one that a game reads, so it keeps the name.
    for &(key, text) in source.keys.iter().rev() {
        if !key.eq_ignore_ascii_case("classname")
            && !FILING_KEYS.contains(&key)
            && add(key.into(), value(key, text)) == 2
        {
            warnings.push(Warning::at(
                source.line,
                format!("\"{key}\" is set twice; the earlier value is now \"{key}#2\""),
            ));
        }
    }
    for &(output, text) in &source.outputs {
        add(format!("output/{output}"), text.into());
    }
    properties
}

/// Text becomes numbers only if they are written the same way again, and never where it is a name.
fn value(key: &str, text: &str) -> Value {
    let is_name = ["name", "target", "message"].iter().any(|word| key.contains(word));
    let spelled = |numbers: &Vec<f64>| numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
    match numbers(text).filter(|numbers| !is_name && !text.contains("-0") && spelled(numbers) == text) {
        Some(numbers) if numbers.len() == 1 => numbers[0].into(),
        Some(numbers) if numbers.len() > 1 => numbers.into(),
        _ => text.into(),
    }
}

/// The numbers that a property holds or spells.
pub(crate) fn numbers_in(properties: &Properties, key: &str) -> Option<Vec<f64>> {
    match properties.get(key)? {
        Value::Number(number) => Some(vec![*number]),
        Value::Numbers(numbers) => Some(numbers.clone()),
        Value::Text(text) => numbers(text),
        Value::Bool(_) => None,
    }
}

/// The keys from which a game reads the way that an entity faces.
pub const FACING_KEYS: [&str; 4] = ["angle", "angles", "mangle", "pitch"];

/// The rotation that a game would read from an entity's keys.
pub fn rotation_by_keys(class: &str, properties: &Properties) -> DVec3 {
    let is_light = class.starts_with("light");
    let read = |key| numbers_in(properties, key).unwrap_or_default();
    let mut angles = match (&read("mangle")[..], &read("angles")[..], &read("angle")[..]) {
        (&[yaw, rise, roll], _, _) if is_light => [-rise, yaw, roll],
        (&[pitch, yaw, roll], _, _) | (_, &[pitch, yaw, roll], _) => [pitch, yaw, roll],
        (_, _, [-1.0]) => [-90.0, 0.0, 0.0],
        (_, _, [-2.0]) => [90.0, 0.0, 0.0],
        (_, _, &[yaw]) => [0.0, yaw, 0.0],
        _ => [0.0; 3],
    };
    if let ([rise], true) = (&read("pitch")[..], is_light) {
        angles[0] = -rise;
    }
    rotation_from_quake(angles)
}
