//! Adds up lamps: ours as light adds, and Quake's as its own tools add them.

use glam::Vec3;

use crate::{
    layers::{Layers, brightness},
    lights::{Falloff, Lamp, QUAKE_GAMMA},
};

/// Quake's light ends at twice full.
const QUAKE_BRIGHTEST: f32 = 2.0;

pub(crate) struct Sum {
    linear: Layers,
    /// Made when first needed, as is `least`.
    quake: Option<Layers>,
    least: Option<Vec<Vec3>>,
}

impl Sum {
    pub fn new(texels: usize) -> Self {
        Self { linear: Layers::dark(texels), quake: None, least: None }
    }

    /// Adds a lamp's power times each strength to its texel.
    pub fn add(&mut self, lamp: &Lamp, strengths: impl Iterator<Item = (usize, f32)>) {
        let texels = self.linear.fixed.len();
        if lamp.falloff == Falloff::Least {
            let least = self.least.get_or_insert_with(|| vec![Vec3::ZERO; texels]);
            strengths.for_each(|(texel, _)| least[texel] = least[texel].max(lamp.power));
            return;
        }
        let layers = if lamp.quake.is_some() {
            self.quake.get_or_insert_with(|| Layers::dark(texels))
        } else {
            &mut self.linear
        };
        let layer = layers.layer(lamp.source);
        strengths.for_each(|(texel, strength)| layer[texel] += lamp.power * strength);
    }

    /// The strength past which a lamp adds no more. A shadow's edge is averaged below it, or it would turn hard again.
    #[inline]
    pub fn ceiling(lamp: &Lamp) -> f32 {
        let weakest = lamp.power.min_element();
        if lamp.quake.is_some() && weakest > 0.0 { QUAKE_BRIGHTEST / weakest } else { f32::MAX }
    }

    /// Roughly how bright a lamp is at some strength, in linear light.
    #[inline]
    pub fn weight(lamp: &Lamp, strength: f32) -> f32 {
        let value = (brightness(lamp.power) * strength).max(0.0);
        if lamp.quake.is_some() { value * value } else { value }
    }

    /// All of it in linear light, with Quake's raised to `least`.
    pub fn finish(mut self, least: Vec3) -> Layers {
        let texels = self.linear.fixed.len();
        let is_raised = least != Vec3::ZERO || self.least.is_some();
        let Some(mut quake) = self.quake.or_else(|| is_raised.then(|| Layers::dark(texels))) else {
            return self.linear;
        };
        for texel in 0..texels {
            let least = self.least.as_ref().map_or(least, |local| local[texel].max(least));
            let fixed = quake.fixed[texel].max(least);
            quake.fixed[texel] = linear(fixed);
            // Dynamic lights share what they add on top, so each slot is right when the others are all on.
            let added: Vec3 = quake.dynamic.iter().map(|part| part.1[texel].max(Vec3::ZERO)).sum();
            if added != Vec3::ZERO {
                let gain = (linear(fixed + added) - quake.fixed[texel]) / added.max(Vec3::splat(1e-9));
                quake.dynamic.iter_mut().for_each(|part| part.1[texel] = part.1[texel].max(Vec3::ZERO) * gain);
            }
        }
        self.linear.add_scaled(&quake, 1.0);
        self.linear
    }
}

fn linear(quake: Vec3) -> Vec3 {
    let part = |value: f32| if value > 0.0 { value.min(QUAKE_BRIGHTEST).powf(QUAKE_GAMMA) } else { 0.0 };
    if quake.x == quake.y && quake.y == quake.z { Vec3::splat(part(quake.x)) } else { quake.map(part) }
}
