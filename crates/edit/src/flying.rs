//! Putting the camera where something can be seen.

use std::f64::consts::TAU;

use glam::DVec3;
use hammerite_core::{Bounds, World};

use crate::{Editor, View, ViewKind};

/// A viewpoint is looked for in this many directions round its subject.
const DIRECTIONS: u32 = 16;

impl Editor {
    /// Frames `bounds` in every view. If a wall would then be in the way, the 3D view looks from the air beside it.
    pub fn fly_to(&mut self, bounds: Bounds) {
        self.frame(bounds.grown(48.0));
        let view = *self.view(ViewKind::Perspective);
        if let Some(eye) = viewpoint(self.world(), &view, bounds.centre()).filter(|_| !bounds.is_empty()) {
            self.view_mut(ViewKind::Perspective).look_from(eye, bounds.centre());
        }
    }
}

/// A place from which `subject` is in sight, unless it is from `view`.
fn viewpoint(world: &World, view: &View, subject: DVec3) -> Option<DVec3> {
    let is_in_sight = |eye: &DVec3| {
        let wall = world.raycast(*eye, (subject - *eye).normalize_or(DVec3::X), |surface, _| world.is_drawn(surface));
        wall.is_none_or(|wall| wall.distance > eye.distance(subject) - 1.0)
    };
    if is_in_sight(&view.position) {
        return None;
    }
    let round = |distance: f64| {
        (0..DIRECTIONS).map(move |turn| {
            let (sine, cosine) = (view.yaw + f64::from(turn) * TAU / f64::from(DIRECTIONS)).sin_cos();
            subject + DVec3::new(sine, 0.25, cosine) * distance
        })
    };
    let distance = view.position.distance(subject);
    [1.0, 0.5, 0.25]
        .into_iter()
        .flat_map(|share| round(share * distance))
        .filter(|&eye| world.is_clear(eye))
        .find(is_in_sight)
}
