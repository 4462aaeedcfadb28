//! Small emissive surfaces, sampled as lights: gather rays would hit them too seldom. Very near one, and very far from
//! it, the gather rays take over, so no light is counted twice or lost.

use std::f32::consts::PI;

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::{
    aabb::Aabb,
    layers::brightness,
    lights::ease,
    places::Places,
    sampling::noise,
    sheet::Sheet,
    trace::{Blocker, LANES, Packet, Scene, lanes},
};

/// A surface with more square units than this is easy for gather rays to find.
const LARGEST: f64 = 128.0 * 128.0;

/// Where an emitter gives less light than this, it is left to them.
const FAINTEST: f32 = 0.0005;

/// Below this solid angle one point of an emitter stands for all of it.
const SMALLEST_ANGLE: f32 = 0.01;

/// The emitters of a level, by their surfaces' numbers and by where they shine.
#[derive(Default)]
pub(crate) struct Emitters {
    all: FxHashMap<u32, Box<Emitter>>,
    places: Places<u32>,
}

impl Emitters {
    pub fn set(&mut self, id: u32, emitter: Option<Emitter>) {
        if let Some(old) = self.all.remove(&id) {
            self.places.remove(old.bounds.grown(old.reach), id);
        }
        if let Some(emitter) = emitter {
            self.places.insert(emitter.bounds.grown(emitter.reach), id);
            self.all.insert(id, emitter.into());
        }
    }

    pub fn get(&self, id: u32) -> Option<&Emitter> {
        self.all.get(&id).map(|emitter| &**emitter)
    }

    pub fn reaching(&self, bounds: Aabb) -> impl Iterator<Item = &Emitter> {
        let near = self.places.touching(bounds).into_iter().filter_map(|id| self.get(id));
        near.filter(move |emitter| emitter.bounds.distance_squared(&bounds) < emitter.reach.powi(2))
    }
}

pub(crate) struct Emitter {
    points: [Vec3; LANES],
    /// Radiance times area, at each point.
    powers: [Vec3; LANES],
    normal: Vec3,
    pub bounds: Aabb,
    /// The distance below which its points are too far apart to stand for it.
    near: f32,
    reach: f32,
}

impl Emitter {
    pub fn new(sheet: &Sheet) -> Option<Self> {
        let area =
            (!sheet.coat.glow.is_empty()).then(|| sheet.surface().area()).filter(|&area| area <= LARGEST)? as f32;
        let spots = glowing_spots(sheet);
        let total: f32 = spots.iter().map(|spot| brightness(spot.1)).sum();
        let reach = (total / PI / FAINTEST).sqrt();
        let bounds = sheet.bounds();
        let near = (area / LANES as f32).sqrt().max((bounds.max - bounds.min).length() / LANES as f32);
        if reach < 3.0 * near {
            return None;
        }
        let (mut points, mut powers, mut passed) = ([Vec3::ZERO; LANES], [Vec3::ZERO; LANES], 0.0);
        for (point, power) in spots {
            let lane_at = |passed: f32| ((passed / total * LANES as f32 + 0.5) as usize).min(LANES);
            for lane in lane_at(passed)..lane_at(passed + brightness(power)) {
                (points[lane], powers[lane]) = (point, power * (total / LANES as f32 / brightness(power)));
            }
            passed += brightness(power);
        }
        Some(Self { points, powers, normal: sheet.normal(), bounds, near, reach })
    }

    /// The share of its light that is sampled here, and not by gather rays, from some distance.
    #[inline]
    pub fn share(&self, distance: f32) -> f32 {
        ease(distance / self.near - 1.0) * ease((1.0 - distance / self.reach) * 4.0)
    }

    /// Its light on a point, and the rays spent.
    pub fn light(&self, scene: &Scene, point: Vec3, normal: Vec3) -> (Vec3, u64) {
        if (point - self.points[0]).dot(self.normal) <= 0.0
            || self.bounds.distance_squared(&Aabb::at(point)) > self.reach.powi(2)
        {
            return (Vec3::ZERO, 0);
        }
        let arriving = |lane: usize| {
            let (toward, distance) = (self.points[lane] - point).normalize_and_length();
            let slants = toward.dot(normal).max(0.0) * (-toward.dot(self.normal)).max(0.0);
            if slants > 0.0 {
                self.powers[lane] * (slants * self.share(distance) / (PI * distance * distance))
            } else {
                Vec3::ZERO
            }
        };
        if self.near.powi(2) * (LANES as f32) < SMALLEST_ANGLE * self.bounds.centre().distance_squared(point) {
            let lane = (noise(point + self.bounds.min, 0).x * LANES as f32) as usize % LANES;
            let light = arriving(lane) * LANES as f32;
            let is_seen = light != Vec3::ZERO && scene.cast_one(point, self.points[lane] - point, 1.0).distance >= 1.0;
            return (if is_seen { light } else { Vec3::ZERO }, u64::from(light != Vec3::ZERO));
        }
        let mut packet = Packet::default();
        for (lane, &end) in self.points.iter().enumerate().filter(|(_, end)| (**end - point).dot(normal) > 0.0) {
            packet.set(lane, point, end);
        }
        (lanes(scene.clear(&packet, &mut Blocker::default())).map(arriving).sum(), packet.active.count_ones().into())
    }
}

/// Small even pieces of a sheet, just above it, each with its radiance times its area.
fn glowing_spots(sheet: &Sheet) -> Vec<(Vec3, Vec3)> {
    let surface = sheet.surface();
    let lift = surface.normal * f64::from(sheet.samples.clearance);
    let mut spots = Vec::new();
    for triangle in surface.triangles.iter() {
        let [a, b, c] = triangle.map(|corner| surface.points[corner as usize]);
        let area = (b - a).cross(c - a).length() / 2.0;
        let count = (area / surface.area() * 128.0).ceil();
        for step in (0..count as u32).map(f64::from) {
            let point = a.lerp(b.lerp(c, (step * 0.618_034 + 0.5).fract()), ((step + 0.5) / count).sqrt());
            let glow: Vec3 =
                sheet.chart.filter(point).into_iter().map(|(texel, share)| sheet.coat.glow[texel] * share).sum();
            spots.push(((point + lift).as_vec3(), glow * (area / count) as f32));
        }
    }
    spots
}
