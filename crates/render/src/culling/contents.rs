//! What each cell of the air holds.

use hammerite_core::{Bounds, BrushId, ChunkKey, Node, Surface, SurfaceKind, World};
use hammerite_material::is_masked;
use rustc_hash::FxHashSet;

/// What is this near to a cell, in units, counts as in it.
pub const MARGIN: f64 = 0.125;

#[derive(Default)]
pub struct Contents {
    /// Each with the box round its part in the cell.
    pub chunks: Vec<(ChunkKey, Bounds)>,
    /// Walls that are hidden or have holes. Through them one sees into the rock, and so into any room.
    pub gaps: Vec<Bounds>,
}

impl Contents {
    pub fn of(cell: &Node, world: &World, hidden: &FxHashSet<BrushId>) -> Self {
        let near = cell.bounds.grown(MARGIN);
        let mut contents = Self { chunks: plots_within(world, near).collect(), gaps: Vec::new() };
        let may_be_in_cell = |surface: &&Surface| match surface.kind {
            SurfaceKind::Wall => is_side_of(cell, surface),
            kind => kind != SurfaceKind::Terrain,
        };
        for chunk in world.chunks_touching(near) {
            let mut part = Bounds::EMPTY;
            for surface in chunk.surfaces.iter().filter(may_be_in_cell) {
                let bounds = surface.bounds().intersection(&near);
                if reaches_into(cell, &bounds) {
                    part = part.union(&bounds);
                    contents.gaps.extend(is_gap(surface, hidden).then_some(bounds));
                }
            }
            contents.chunks.extend((!part.is_empty()).then_some((chunk.key, part)));
        }
        contents
    }
}

/// A plot's own surface is coarse, so its true box is asked of the ground.
fn plots_within(world: &World, near: Bounds) -> impl Iterator<Item = (ChunkKey, Bounds)> {
    let plots = world.grounds().flat_map(move |ground| {
        let keys = ground.posts_under(near).into_iter().flat_map(|posts| ground.plots_among(posts));
        keys.filter_map(move |key| Some((key, ground.bounds(ground.plot(key)?).grown(MARGIN).intersection(&near))))
    });
    plots.filter(|(_, bounds)| !bounds.is_empty())
}

fn reaches_into(cell: &Node, bounds: &Bounds) -> bool {
    let (centre, reach) = (bounds.centre(), bounds.size() / 2.0 + MARGIN);
    !bounds.is_empty() && cell.sides.iter().all(|side| side.height(centre) <= side.normal.abs().dot(reach))
}

fn is_side_of(cell: &Node, wall: &Surface) -> bool {
    cell.sides.iter().any(|side| side.normal.dot(wall.normal) < -0.999 && side.height(wall.points[0]).abs() < MARGIN)
}

fn is_gap(surface: &Surface, hidden: &FxHashSet<BrushId>) -> bool {
    surface.kind == SurfaceKind::Wall
        && (surface.look.hidden || is_masked(&surface.look.texture) || hidden.contains(&surface.face.brush))
}
