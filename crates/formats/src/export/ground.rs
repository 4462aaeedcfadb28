//! Terrain as plain meshes.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use hammerite_core::{ChunkKey, Ground, GroundMesh, World};

use super::pieces::Piece;
use crate::limits::EXPORTED_POSTS;

/// A terrain is exported this many times finer than it is baked, which is every post up to 2,049 a side.
const FINENESS: u32 = 4;
/// How far each blended layer stands above the last, in units, so that they do not flicker.
const LIFT: f64 = 0.125;

/// What a piece of ground has that a flat one does not.
pub(super) struct Earth<'a> {
    pub texture: &'a str,
    pub normals: Vec<Vec3>,
    /// For each point, if it is blended over other ground.
    pub opacities: Option<Vec<u8>>,
}

fn stride(ground: &Ground) -> u32 {
    (ground.surface_stride() / FINENESS).max(1)
}

/// Refuses terrains whose meshes would not fit in memory.
pub(super) fn check_size(world: &World) -> Result<(), String> {
    let mut posts = 0;
    for ground in world.grounds() {
        let [columns, rows] = ground.terrain().grid().posts().map(|posts| u64::from(posts.div_ceil(stride(ground))));
        posts += columns * rows;
    }
    if posts > EXPORTED_POSTS {
        return Err(format!("the terrains would have {posts} vertices, and the limit is {EXPORTED_POSTS}"));
    }
    Ok(())
}

/// The mesh of a chunk, if that is a plot.
pub(super) fn plot_mesh(ground: &Ground, key: ChunkKey) -> Option<GroundMesh> {
    let stride = stride(ground);
    Some(ground.mesh(ground.plot(key)?, stride, [stride; 4]))
}

/// A piece for each coat of the plot that `whole` is.
pub(super) fn coats<'a>(whole: &Piece<'a>, ground: &'a Ground, mesh: &GroundMesh) -> Vec<Piece<'a>> {
    let (normals, mut lift, mut pieces) = (mesh.normals(ground), 0.0, Vec::new());
    for coat in mesh.coats(ground) {
        lift += if coat.is_blended { LIFT } else { 0.0 };
        let indices = coat.vertices.iter().map(|&(index, _)| index as usize);
        let earth = Earth {
            texture: ground.terrain().texture(coat.layer),
            normals: indices.clone().map(|index| normals[index]).collect(),
            opacities: coat.is_blended.then(|| coat.vertices.iter().map(|&(_, opacity)| opacity).collect()),
        };
        let points = indices.map(|index| mesh.points[index] + DVec3::Y * lift).collect();
        pieces.push(Piece { earth: Some(Arc::new(earth)), points, triangles: coat.triangles.into(), ..whole.clone() });
    }
    pieces
}
