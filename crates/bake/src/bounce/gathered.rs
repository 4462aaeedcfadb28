//! What one station's rays found.

use glam::Vec3;

use crate::{
    aabb::Aabb,
    layers::{Mix, brightness},
    solver::{Arrival, Link, Radiance, Tally},
};

pub(super) const LINKS: usize = 16;
const EACH_LINK: f32 = 1.0 / LINKS as f32;

pub(super) struct Gathered {
    links: [Link; LINKS],
    /// What it gets besides what its links bring.
    rest: Mix,
    /// Likewise, what the mean square of the brightness that it sees has besides.
    rest_square: f32,
    /// How bright the direct light is there.
    pub direct: f32,
    /// The sum of the directions that its static light comes from, weighted by brightness.
    pub direction: Vec3,
}

impl Gathered {
    pub fn new(direct: f32) -> Self {
        Self { links: [0; LINKS], rest: Mix::default(), rest_square: 0.0, direct, direction: Vec3::ZERO }
    }

    /// Keeps where the first few rays from `origin` landed, and returns the box round those places.
    pub fn link(&mut self, origin: Vec3, arrivals: &[Arrival]) -> Aabb {
        let mut view = Aabb::at(origin);
        for (kept, &Arrival { link, emitted, direction, distance }) in self.links.iter_mut().zip(arrivals) {
            *kept = link;
            self.rest.fixed += emitted * EACH_LINK;
            self.rest_square += brightness(emitted).powi(2) * EACH_LINK;
            view = view.with(origin + direction * if link == 0 { 0.0 } else { distance });
        }
        view
    }

    /// The share of its links that landed on something that reflects.
    pub fn enclosure(&self) -> f32 {
        self.links.iter().filter(|&&link| link != 0).count() as f32 * EACH_LINK
    }

    #[inline(always)]
    fn follow_links(&self, radiance: &Radiance, tally: &mut Tally, share: f32) {
        for &link in &self.links {
            radiance.read(link, share, tally);
        }
    }

    /// Sets `light` to what it now gets.
    #[inline]
    pub fn relight(&self, radiance: &Radiance, tally: &mut Tally, light: &mut Mix) {
        self.follow_links(radiance, tally, EACH_LINK);
        tally.empty_into(light);
        light.add_scaled(&self.rest, 1.0);
        light.fixed = light.fixed.max(Vec3::ZERO);
        light.dynamic.retain_mut(|part| {
            part.1 = part.1.max(Vec3::ZERO);
            part.1 != Vec3::ZERO
        });
    }

    /// The mean and the mean square of the brightness that its links see, as x and y.
    pub fn moments(&self, radiance: &Radiance) -> Vec3 {
        let moments =
            self.links.iter().map(|&link| radiance.brightness(link)).map(|light| Vec3::new(light, light * light, 0.0));
        moments.sum::<Vec3>() * EACH_LINK + Vec3::new(self.rest.brightness(), self.rest_square, 0.0)
    }

    /// Takes the mean square from some rays. Being more than the links, they miss fewer small bright spots.
    pub fn correct_square(&mut self, radiance: &Radiance, arrivals: &[Arrival]) {
        let square = |arrival: &Arrival| (radiance.brightness(arrival.link) + brightness(arrival.emitted)).powi(2);
        self.rest_square += arrivals.iter().map(square).sum::<f32>() / arrivals.len() as f32 - self.moments(radiance).y;
    }

    /// Takes what many rays found, less what the links find, as the rest.
    pub fn correct(&mut self, radiance: &Radiance, arrivals: &[Arrival], tally: &mut Tally) {
        let (share, mut all_emitted, mut weighted) = ((arrivals.len() as f32).recip(), Vec3::ZERO, Vec3::ZERO);
        for &Arrival { link, emitted, direction, .. } in arrivals {
            all_emitted += emitted;
            weighted += direction * (radiance.read(link, share, tally) + emitted).element_sum();
        }
        self.follow_links(radiance, tally, -EACH_LINK);
        tally.empty_into(&mut self.rest);
        self.rest.fixed += all_emitted * share;
        self.direction = weighted * (share / 3.0);
    }

    /// Adds static light from one direction.
    pub fn add(&mut self, light: Vec3, toward: Vec3) {
        self.rest.fixed += light;
        self.direction += toward * brightness(light);
    }
}
