//! What every pass reads.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3A};

use super::radiance::{Kind, Link, Radiance};
use crate::{
    Quality,
    bounce::Emitter,
    lights::Lights,
    trace::{Hit, Scene},
};

/// The level as rays see it. Surfaces are known by number.
#[derive(Default)]
pub(crate) struct Stage {
    pub quality: Quality,
    pub scene: Scene,
    pub lights: Lights,
    pub radiance: Radiance,
    pub emitters: BTreeMap<u32, Emitter>,
}

impl Stage {
    #[inline]
    pub fn is_sky(&self, hit: Hit) -> bool {
        self.radiance.kind(hit) == Kind::Sky
    }

    /// The texel where a ray landed, and the light that the sky or an emissive texture sends back along it. With
    /// `emitters_are_sampled`, their share is left out.
    #[inline]
    pub fn landing(&self, origin: Vec3, direction: Vec3, hit: Hit, emitters_are_sampled: bool) -> (Link, Vec3) {
        let (link, texel) = self.radiance.link(hit, Vec3A::from(origin) + Vec3A::from(direction) * hit.distance);
        let emitted = match self.radiance.kind(hit) {
            Kind::Dark | Kind::Plain => Vec3::ZERO,
            Kind::Sky => self.lights.surroundings.sky_toward(direction),
            Kind::Glowing => {
                let emitter = self.emitters.get(&hit.owner).filter(|_| emitters_are_sampled);
                self.radiance.glow(hit, texel) * (1.0 - emitter.map_or(0.0, |emitter| emitter.share(hit.distance)))
            }
        };
        (link, emitted)
    }
}
