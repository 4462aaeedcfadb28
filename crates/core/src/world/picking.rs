//! What a ray meets, and what is near a point.

use glam::DVec3;

use super::triangle;
use crate::{Bounds, BrushId, Chunk, Surface, World};

/// A point on a surface.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    /// The chunk that has the surface.
    pub chunk: &'a Chunk,
    /// The surface's place in the chunk.
    pub index: usize,
    /// The surface.
    pub surface: &'a Surface,
    /// The point.
    pub point: DVec3,
    /// How far it is: in lengths of the ray's direction, or in units from a point.
    pub distance: f64,
}

impl World {
    /// The first surface that faces the ray and that `accept`s the point where the ray meets it.
    /// Hidden and void surfaces are offered too; [`Self::is_drawn`] tells them apart.
    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        accept: impl Fn(&Surface, DVec3) -> bool,
    ) -> Option<Hit<'_>> {
        self.best_hit(
            |bounds| bounds.ray_entry(origin, direction),
            |surface, limit| {
                if let Some(ground) = self.ground_of(surface) {
                    let landing = ground.landing_on(surface, origin, direction, |point| accept(surface, point));
                    return landing.filter(|(_, distance)| *distance <= limit);
                }
                let (speed, height) = (-surface.normal.dot(direction), surface.normal.dot(origin - surface.points[0]));
                let distance = height / speed;
                let point = origin + direction * distance;
                let is_ahead = speed > 0.0 && height >= 0.0 && distance <= limit;
                let is_on = || surface.corners().any(|corners| triangle::holds(corners, surface.normal, point));
                (is_ahead && is_on() && accept(surface, point)).then_some((point, distance))
            },
        )
    }

    /// The nearest drawn surface that faces `point`.
    pub fn nearest_surface(&self, point: DVec3) -> Option<Hit<'_>> {
        self.best_hit(
            |bounds| Some(bounds.distance_to(point)),
            |surface, limit| {
                let height = match self.ground_of(surface) {
                    Some(ground) => (point.y - ground.under(point).y).min(0.0),
                    None => surface.normal.dot(point - surface.points[0]),
                };
                if height < -Bounds::SLACK || height > limit || surface.look.hidden {
                    return None;
                }
                let candidates = surface.corners().map(|corners| triangle::nearest_point(corners, point));
                let nearest = candidates.map(|on| (on, on.distance(point))).min_by(|a, b| a.1.total_cmp(&b.1))?;
                (nearest.1 <= limit && !self.is_void(surface)).then_some(nearest)
            },
        )
    }

    /// `reach` bounds the distance to a box, and `test` finds a point of a surface no further than a limit.
    fn best_hit(
        &self,
        reach: impl Fn(&Bounds) -> Option<f64>,
        test: impl Fn(&Surface, f64) -> Option<(DVec3, f64)>,
    ) -> Option<Hit<'_>> {
        let mut best: Option<Hit> = None;
        let limit = |best: &Option<Hit>| best.map_or(f64::MAX, |hit| hit.distance);
        self.walls.surfaces.nearest(reach, |chunk| {
            for (index, surface) in chunk.surfaces.iter().enumerate() {
                let Some((point, distance)) = test(surface, limit(&best)) else { continue };
                // Ties go by key, since the order of visits depends on past edits.
                if best.is_none_or(|hit| (distance, chunk.key) < (hit.distance, hit.chunk.key)) {
                    best = Some(Hit { chunk, index, surface, point, distance });
                }
            }
            limit(&best) + Bounds::SLACK
        });
        best
    }

    /// Whether a surface is seen in the level: not hidden, and not in the void.
    pub fn is_drawn(&self, surface: &Surface) -> bool {
        !surface.look.hidden && !self.is_void(surface)
    }

    /// Every valid brush that a ray passes through, nearest first, with the distance at which it enters.
    /// For a brush that the ray starts in, the distance is where it leaves.
    pub fn brushes_along(&self, origin: DVec3, direction: DVec3) -> Vec<(f64, BrushId)> {
        let mut found = Vec::new();
        self.program.index.nearest(
            |bounds| bounds.ray_entry(origin, direction),
            |shape| {
                let crossing = shape.convex.crossing(origin, direction);
                let ahead = crossing.into_iter().flatten().find(|(distance, _)| *distance >= 0.0);
                found.extend(ahead.map(|(distance, _)| (distance, shape.id)));
                f64::MAX
            },
        );
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found
    }
}
