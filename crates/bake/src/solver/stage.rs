//! What every pass reads.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::radiance::{Kind, Link, Radiance, Shine};
use crate::{
    Quality,
    bounce::{Emitter, Emitters},
    lights::Rig,
    sheet::Sheet,
    trace::{Hit, Scene, Stream},
};

/// The level as rays see it. Surfaces are known by number.
#[derive(Default)]
pub(crate) struct Stage {
    pub quality: Quality,
    pub scene: Scene,
    pub lights: Rig,
    pub radiance: Radiance,
    pub emitters: Emitters,
}

impl Stage {
    /// Makes some sheets reflect the light that they have.
    pub fn shine(&mut self, sheets: &[(u32, &Sheet)]) -> Vec<Shine> {
        self.radiance.shine(sheets, &self.lights.modulations, |index| &sheets[index].1.bounced.light)
    }

    /// Makes a sheet give off what its coat does.
    pub fn glow(&mut self, id: u32, sheet: &Sheet) {
        self.radiance.set_glow(id, &sheet.coat.glow);
        self.emitters.set(id, Emitter::new(sheet).filter(|_| sheet.finish.casts_shadow));
    }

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
                    let emitter = self.emitters.get(hit.owner).filter(|_| emitters_are_sampled);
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
