//! Feeling through the rock for the air beyond.

use glam::DVec3;
use hammerite_core::{Bounds, Plane};

use crate::{Editor, Ray, WallHit};

/// A place where a ray passes between rock and a room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub distance: f64,
    /// The plane that it passes, facing along the ray.
    pub plane: Plane,
    pub into_air: bool,
}

impl Editor {
    /// Whether `point` is in the air outside an imported level.
    pub fn is_in_void(&self, point: DVec3) -> bool {
        self.world().room_at(point).is_some_and(|room| self.world().is_void_room(room))
    }

    /// Whether `point` is in the air of the level itself.
    pub fn is_in_room(&self, point: DVec3) -> bool {
        crate::spaces::is_lived_in(self.world(), point)
    }

    /// The floor under `point`.
    pub fn floor_below(&self, point: DVec3) -> Option<WallHit> {
        self.wall_along(Ray { origin: point, direction: DVec3::NEG_Y })
    }

    /// Every place within `length` where `ray` enters or leaves the rooms, in order.
    pub(crate) fn crossings(&self, ray: Ray, length: f64) -> Vec<Crossing> {
        let world = self.world();
        let shapes = world
            .brushes_touching(Bounds::new(ray.origin, ray.at(length)))
            .into_iter()
            .filter_map(|id| world.shape(id));
        let mut faces: Vec<_> =
            shapes.filter_map(|shape| shape.crossing(ray.origin, ray.direction)).flatten().collect();
        faces.retain(|(distance, _)| (0.0..length).contains(distance));
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut is_air = self.is_in_room(ray.origin);
        let crossing = |(distance, plane): (f64, Plane)| {
            let into_air = self.is_in_room(ray.at(distance + 1.0 / 64.0));
            let plane = if plane.normal().dot(ray.direction) < 0.0 { plane.flipped() } else { plane };
            (std::mem::replace(&mut is_air, into_air) != into_air).then_some(Crossing { distance, plane, into_air })
        };
        faces.into_iter().filter_map(crossing).collect()
    }
}
