//! Spreading from one face over the walls that join it.

use std::collections::BTreeSet;

use glam::DVec3;
use hammerite_core::{Bounds, FaceId, FaceShape, Surface, SurfaceKind, World};
use rustc_hash::FxHashSet;

/// The faces of every drawn surface that can be reached from the face `start` across shared edges, stepping only
/// onto those for which `joins` holds.
pub(super) fn connected(world: &World, start: FaceId, joins: impl Fn(&Surface) -> bool) -> Vec<FaceId> {
    let is_drawn = |surface: &&Surface| surface.kind != SurfaceKind::Patch && world.is_drawn(surface);
    let near =
        |bounds: Bounds| world.chunks_touching(bounds).into_iter().flat_map(|chunk| &chunk.surfaces).filter(is_drawn);
    let own = world.map().face_shape(start).into_iter().flat_map(|shape| near(shape.bounds()));
    let mut waiting: Vec<&Surface> = own.filter(|surface| surface.face == start).collect();
    let mut reached: FxHashSet<*const Surface> = waiting.iter().map(|&surface| surface as *const Surface).collect();
    let mut faces = BTreeSet::from([start]);
    while let Some(surface) = waiting.pop() {
        let (edges, reach) = (surface.outline(), surface.bounds().grown(0.1));
        for other in near(reach).filter(|other| joins(other) && other.bounds().touches(&reach)) {
            let shares = |theirs: &[DVec3; 2]| edges.iter().any(|&own| FaceShape::overlap(own, *theirs).is_some());
            if !reached.contains(&(other as *const Surface)) && other.outline().iter().any(shares) {
                reached.insert(other);
                faces.insert(other.face);
                waiting.push(other);
            }
        }
    }
    faces.into_iter().collect()
}
