//! Where one light shines, and how to change that in whichever keys the light uses.

use glam::{DVec3, Vec3};
use hammerite_core::{Entity, Map};

use super::{Falloff, Lights, Shape, is_quake_light, keys};

/// What a light's handles show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// The way that a spot light or a sun shines.
    pub direction: Option<Vec3>,
    /// A spot light's full angle, in degrees.
    pub cone: Option<f32>,
    /// Where the light ends, if it can be given an end. It is infinite until it has been.
    pub reach: Option<f32>,
}

impl Beam {
    /// The beam of a light of `map`, unless it gives no light or stands for many.
    pub fn of(entity: &Entity, map: &Map) -> Option<Self> {
        let mut lights = Lights::default();
        if entity.properties.get("_surface").is_none() {
            lights.add(entity, map);
        }
        let lamp = lights.lamps.pop()?;
        Some(match lamp.shape {
            Shape::Sun { toward, .. } => Self { direction: Some(-toward), cone: None, reach: None },
            Shape::Ball { .. } => Self {
                direction: lamp.cone.map(|cone| cone.axis),
                cone: lamp.cone.map(|cone| 2.0 * cone.outer.acos().to_degrees()),
                reach: match (lamp.falloff, entity.properties.number(keys::RANGE)) {
                    (Falloff::Physical, range) => {
                        Some(range.filter(|&range| range > 0.0).map_or(f32::INFINITY, |range| range as f32))
                    }
                    (Falloff::Linear(_), _) => Some(lamp.range()),
                    _ => None,
                },
            },
        })
    }

    /// Makes a light shine along a unit `direction`.
    pub fn aim(light: &mut Entity, direction: DVec3) {
        let rounded = |vector: DVec3| (vector * 1000.0).round() / 1000.0 + 0.0;
        light.rotation = DVec3::ZERO;
        if is_quake_light(light) {
            let angles = DVec3::new(f64::atan2(-direction.z, direction.x), direction.y.clamp(-1.0, 1.0).asin(), 0.0);
            light.properties.remove("target");
            light.properties.set("mangle", rounded(angles.map(f64::to_degrees)));
        } else {
            light.properties.set(keys::DIRECTION, rounded(direction));
        }
    }

    /// Gives a spot light's beam a full angle, in degrees.
    pub fn set_cone(light: &mut Entity, degrees: f64) {
        light.properties.set(if is_quake_light(light) { "angle" } else { keys::CONE }, degrees);
    }

    /// Makes a light end at a distance.
    pub fn set_reach(light: &mut Entity, units: f64) {
        light.properties.set(if is_quake_light(light) { "_falloff" } else { keys::RANGE }, units);
    }
}
