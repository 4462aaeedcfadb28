//! The player's box, and how it slides along what it meets.

use glam::DVec3;
use hammerite_core::{Bounds, Convex};

use super::Obstacles;

/// An upright box.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub centre: DVec3,
    pub half: DVec3,
}

impl Body {
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.centre - self.half, max: self.centre + self.half }
    }

    /// Whether it is in or across a convex solid. Near a slanted edge it may say so a little early.
    pub fn touches(&self, shape: &Convex) -> bool {
        let reaches =
            |plane: &hammerite_core::Plane| plane.distance_to(self.centre) < self.half.dot(plane.normal().abs());
        shape.bounds().touches(&self.bounds()) && shape.planes().iter().all(reaches)
    }

    /// With a margin that is more than rounding, and less than the skin.
    pub fn padded(self) -> Self {
        Self { half: self.half + 1e-6, ..self }
    }

    /// As far along `motion` as it can go, and the normal of what stopped it.
    pub fn moved(self, motion: DVec3, obstacles: &mut Obstacles) -> (Self, Option<DVec3>) {
        let contact = obstacles.sweep(self, motion);
        let share = contact.map_or(1.0, |contact| contact.share.clamp(0.0, 1.0));
        (Self { centre: self.centre + motion * share, ..self }, contact.map(|contact| contact.normal))
    }
}

/// A motion that follows the surfaces which it meets.
#[derive(Clone, Copy)]
pub struct Slide {
    pub body: Body,
    pub velocity: DVec3,
    pub was_blocked: bool,
}

impl Slide {
    pub fn of(mut body: Body, wanted: DVec3, mut seconds: f64, obstacles: &mut Obstacles) -> Self {
        let (mut velocity, mut walls) = (wanted, Vec::new());
        while velocity.length_squared() > 1e-6 && walls.len() < 6 {
            let (moved, Some(normal)) = body.moved(velocity * seconds, obstacles) else {
                body.centre += velocity * seconds;
                break;
            };
            seconds -= moved.centre.distance(body.centre) / velocity.length();
            walls.push(normal);
            (body, velocity) = (moved, deflected(wanted, &walls));
        }
        Self { body, velocity, was_blocked: !walls.is_empty() }
    }

    pub fn is_held_up(&self, obstacles: &mut Obstacles) -> bool {
        Self::of(self.body, DVec3::NEG_Y, 1.0, obstacles).velocity.y > -0.2
    }
}

/// The velocity nearest to `wanted` that goes into none of `walls`: along one of them, along a crease, or none.
fn deflected(wanted: DVec3, walls: &[DVec3]) -> DVec3 {
    let along_one = walls.iter().map(|&wall| wanted.reject_from_normalized(wall));
    let creases =
        walls.iter().flat_map(|a| walls.iter().filter_map(|&b| Some(a.cross(b)).filter(|it| it.length() > 1e-6)));
    let ways = along_one.chain(creases.map(|crease| wanted.project_onto(crease)));
    let open = ways.filter(|way| walls.iter().all(|wall| way.dot(*wall) > -1e-9));
    open.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}
