//! Patches become flat surfaces, one a triangle, so that nothing downstream needs a second kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::blocks::block_at;
use super::jobs;
use super::walls::Revision;
use crate::{
    Bounds, BrushId, Chunk, ChunkKey, FaceId, Look, Map, Patch, Plane, Surface, SurfaceKind, TexelMap, WORLD_EDGE,
};

pub fn update(walls: &mut Revision, old_map: &Map, map: &Map) {
    let changes: Vec<_> = map.patches.changes_since(&old_map.patches).collect();
    changes.iter().filter(|change| change.old.is_some()).for_each(|change| walls.forget(BrushId(change.id.0)));
    for chunk in jobs::each(&changes, changes.len() > 1, |change| change.new.map(|patch| chunks(patch)))
        .into_iter()
        .flatten()
        .flatten()
    {
        walls.set(chunk.key, Some(Arc::new(chunk)));
    }
}

fn chunks(patch: &Patch) -> Vec<Chunk> {
    let mut by_block: BTreeMap<[i32; 3], Vec<Surface>> = BTreeMap::new();
    for surface in (0..patch.triangles.len()).filter_map(|index| surface(patch, index)) {
        by_block.entry(block_at(surface.bounds().centre()).to_array()).or_default().push(surface);
    }
    let key = |block| ChunkKey { brush: BrushId(patch.id.0), block };
    by_block.into_iter().map(|(block, surfaces)| Chunk::new(key(block), surfaces, Vec::new(), &Bounds::EMPTY)).collect()
}

/// `None` for a triangle with no area, a corner that the patch lacks, or one outside the world.
fn surface(patch: &Patch, index: usize) -> Option<Surface> {
    let corner = |corner: usize| {
        let index = patch.triangles[index][corner] as usize;
        let point = patch.points.get(index).filter(|point| point.abs().max_element() < WORLD_EDGE)?;
        Some((*point, patch.texels.get(index).copied().unwrap_or_default()))
    };
    let corners = [corner(0)?, corner(1)?, corner(2)?];
    let [a, b, c] = corners.map(|(point, _)| point);
    let plane = Plane::facing((b - a).cross(c - a), a).ok()?;
    let uv = TexelMap::through([a, b, c], corners.map(|(_, texel)| texel))?.on(&plane);
    Some(Surface {
        face: FaceId { brush: BrushId(patch.id.0), index: index as u32 },
        kind: SurfaceKind::Patch,
        look: Look { uv, ..patch.look.clone() },
        plane,
        normal: plane.normal(),
        points: Arc::new([a, b, c]),
        triangles: Arc::new([[0, 1, 2]]),
        spots: Default::default(),
    })
}
