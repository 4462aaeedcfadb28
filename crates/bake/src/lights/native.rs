//! Our own lights, in physical units.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use hammerite_core::Entity;

use super::{
    Falloff, Lamp, Lights, Modulation, Shape, Source,
    lamp::{BRIGHTEST, Cone},
};
use crate::trace::FAR;

/// The names of the properties that the bake reads.
pub mod keys {
    /// On a light: its irradiance a metre away. On a sun: its irradiance.
    pub const INTENSITY: &str = "intensity";
    /// On a light: linear red, green and blue.
    pub const COLOR: &str = "color";
    /// On a light: its size in units, which softens its shadows.
    pub const RADIUS: &str = "radius";
    /// On a light: where it ends, in units.
    pub const RANGE: &str = "range";
    /// On a light: the full angle of its beam, in degrees. It makes a spot light.
    pub const CONE: &str = "cone";
    /// On a spot light: the full angle within which it has all its strength.
    pub const CONE_INNER: &str = "cone_inner";
    /// On a spot light or sun: the way it shines, before the entity's rotation.
    pub const DIRECTION: &str = "direction";
    /// On a light: it is baked into slots.
    pub const DYNAMIC: &str = "dynamic";
    /// On a light: whether it is switched on.
    pub const ON: &str = "on";
    /// On a dynamic light: how it flickers.
    pub const PATTERN: &str = "pattern";
    /// On a sun: its apparent width in degrees, which softens its shadows.
    pub const SPREAD: &str = "spread";
    /// On a sun: the sky's linear colour.
    pub const SKY_COLOR: &str = "sky_color";
    /// On a sun: what the sky's colour is multiplied by.
    pub const SKY_INTENSITY: &str = "sky_intensity";
    /// On a sun: a colour added to the light everywhere.
    pub const AMBIENT: &str = "ambient";
    /// On a brush or patch: its faces are lit as one curve where they meet at up to this many degrees.
    pub const SMOOTH: &str = "light/smooth";
    /// On a detail brush or patch: whether it casts a shadow.
    pub const SHADOW: &str = "light/shadow";
    /// On a brush or patch: what the light cast by its emissive textures is multiplied by.
    pub const GLOW: &str = "light/glow";
    /// On a decal: its colour and emission count in the bake.
    pub const BAKE: &str = "light/bake";
}

/// The class of a sun. It also carries the sky.
pub const SUN_CLASS: &str = "light_sun";

/// A light's intensity unless it has its own.
pub const DEFAULT_INTENSITY: f64 = 40.0;

/// A sun's intensity unless it has its own.
pub const DEFAULT_SUN_INTENSITY: f64 = 3.0;

/// The sky's colour unless the sun says otherwise.
pub const DEFAULT_SKY_COLOR: DVec3 = DVec3::new(0.22, 0.32, 0.5);

/// The way that a light with no `direction` shines: a spot straight down, and a sun aslant.
pub fn default_direction(entity: &Entity) -> DVec3 {
    if entity.class == SUN_CLASS { DVec3::new(-0.4, -0.85, -0.3) } else { DVec3::NEG_Y }
}

impl Lights {
    /// Gives a light slots of its own.
    pub(super) fn modulate(&mut self, entity: &Entity, color: Vec3) -> Source {
        let pattern = Modulation::letters(entity.properties.text(keys::PATTERN).unwrap_or_default());
        let on = entity.properties.flag(keys::ON) != Some(false);
        self.modulations.insert(entity.id.into(), Modulation { color, on, pattern });
        entity.id.into()
    }

    pub(super) fn add_native(&mut self, entity: &Entity) {
        let properties = &entity.properties;
        let number = |key| properties.number(key).map(|number| number.clamp(0.0, BRIGHTEST) as f32);
        let colour =
            |key, default| properties.vector(key).unwrap_or(default).map(|part| part.clamp(0.0, BRIGHTEST)).as_vec3();
        let direction = properties.vector(keys::DIRECTION).and_then(DVec3::try_normalize);
        let direction = (entity.orientation() * direction.unwrap_or(default_direction(entity).normalize())).as_vec3();
        let (color, on) = (colour(keys::COLOR, DVec3::ONE), properties.flag(keys::ON) != Some(false));
        let source = (properties.flag(keys::DYNAMIC) == Some(true)).then(|| self.modulate(entity, color));
        let tint = match source {
            Some(_) => Vec3::ONE,
            None if on => color,
            None => Vec3::ZERO,
        };
        if entity.class == SUN_CLASS {
            let sky = colour(keys::SKY_COLOR, DEFAULT_SKY_COLOR) * number(keys::SKY_INTENSITY).unwrap_or(1.0);
            self.surroundings.sky = self.surroundings.sky.map(|others| others + sky);
            self.surroundings.ambient += colour(keys::AMBIENT, DVec3::ZERO);
            let power = tint * number(keys::INTENSITY).unwrap_or(DEFAULT_SUN_INTENSITY as f32) / PI;
            self.push(Lamp { source, ..Lamp::sun(direction, number(keys::SPREAD).unwrap_or(0.0), power) });
        } else if let Some(position) = entity.position {
            let cone = number(keys::CONE).filter(|&outer| outer > 0.0);
            self.push(Lamp {
                shape: Shape::Ball { centre: position.as_vec3(), radius: number(keys::RADIUS).unwrap_or(0.0) },
                cone: cone.map(|outer| Cone::new(direction, outer, number(keys::CONE_INNER).unwrap_or(outer * 0.75))),
                falloff: Falloff::Physical,
                power: tint * number(keys::INTENSITY).unwrap_or(DEFAULT_INTENSITY as f32),
                quake: None,
                reach: number(keys::RANGE).filter(|&range| range > 0.0).unwrap_or(FAR),
                source,
            });
        }
    }
}
