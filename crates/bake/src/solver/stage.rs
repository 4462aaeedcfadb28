//! What every pass reads.

use std::{collections::BTreeMap, ops::Range};

use glam::{Vec3, Vec3A};

use super::radiance::{Kind, Link, Radiance};
use crate::{
    Quality,
    bounce::Emitter,
    lights::Lights,
    trace::{Hit, Scene, Stream},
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

    /// Sets `arrivals` to where some traced rays from `origin` landed. With `emitters_are_sampled`, their share of the
    /// emission is left out.
    pub fn land(
        &self,
        stream: &Stream,
        rays: Range<usize>,
        origin: Vec3,
        emitters_are_sampled: bool,
        arrivals: &mut Vec<Arrival>,
    ) {
        arrivals.clear();
        arrivals.extend(rays.map(|ray| {
            let (direction, hit) = stream.arrival(&self.scene, ray);
            let (link, texel) = self.radiance.link(hit, Vec3A::from(origin) + Vec3A::from(direction) * hit.distance);
            let emitted = match self.radiance.kind(hit) {
                Kind::Dark | Kind::Plain => Vec3::ZERO,
                Kind::Sky => self.lights.surroundings.sky_toward(direction),
                Kind::Glowing => {
                    let emitter = self.emitters.get(&hit.owner).filter(|_| emitters_are_sampled);
                    self.radiance.glow(hit, texel) * (1.0 - emitter.map_or(0.0, |emitter| emitter.share(hit.distance)))
                }
            };
            Arrival { direction, distance: hit.distance, link, emitted }
        }));
    }
}

/// Where a gather ray landed.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub direction: Vec3,
    pub distance: f32,
    pub link: Link,
    /// What the sky or an emissive texture sends back along it.
    pub emitted: Vec3,
}
