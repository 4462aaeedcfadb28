//! What is drawn, lit, picked and exported.

use std::sync::Arc;

use glam::{DVec2, DVec3, IVec3};
use smallvec::SmallVec;

use crate::compiler::Opening;
use crate::compiler::blocks::Blocks;
use crate::{Bounds, BrushId, FaceId, Look, Plane};

/// Names a [`Chunk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChunkKey {
    /// The brush, or the patch or terrain with this number.
    pub brush: BrushId,
    /// The block: its lowest corner over [`crate::BLOCK_SIZE`].
    pub block: [i32; 3],
}

/// The surfaces of one brush within one block. A world shares the chunks that an edit left as they were.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    /// Its name.
    pub key: ChunkKey,
    /// The box round its surfaces. It is empty for a brush that has only openings here.
    pub bounds: Bounds,
    /// In order of face.
    pub surfaces: Vec<Surface>,
    pub(crate) openings: Vec<Opening>,
    /// The box round the brush's part in the block.
    pub(crate) extent: Bounds,
}

impl Chunk {
    pub(crate) fn new(key: ChunkKey, surfaces: Vec<Surface>, openings: Vec<Opening>, brush: &Bounds) -> Self {
        let bounds = surfaces.iter().fold(Bounds::EMPTY, |all, surface| all.union(&surface.bounds()));
        let extent = brush.intersection(&Blocks::one(IVec3::from_array(key.block)).bounds()).grown(Bounds::SLACK);
        Self { key, bounds, surfaces, openings, extent }
    }
}

/// What a surface is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SurfaceKind {
    /// The boundary between air and rock. Walls together are a closed mesh.
    Wall,
    /// A detail brush.
    Detail,
    /// A liquid volume, which is seen through and casts no shadow.
    Liquid,
    /// A patch or a displacement.
    Patch,
    /// A plot of a terrain, the one kind that is not flat. It is a height field over its plane; see [`crate::Ground`].
    Terrain,
}

/// One flat, connected piece of a face.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// The face that it wears. For a patch, the patch's number and the triangle's.
    pub face: FaceId,
    /// What it is part of.
    pub kind: SurfaceKind,
    /// The face's look.
    pub look: Look,
    /// Its plane, facing the side from which it is seen.
    pub plane: Plane,
    /// The unit normal of `plane`.
    pub normal: DVec3,
    /// Its vertices. They stay the same allocation for as long as the mesh is unchanged.
    pub points: Arc<[DVec3]>,
    /// Indices of `points`, anticlockwise as seen.
    pub triangles: Arc<[[u32; 3]]>,
    /// With `plane`, each is a spot in the air before it.
    pub(crate) spots: SmallVec<[Plane; 2], 1>,
}

impl Surface {
    /// The texel of its texture at `point`.
    pub fn texel(&self, point: DVec3) -> DVec2 {
        self.look.uv.texel(&self.plane, point)
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.points[index as usize]))
    }

    /// Its area, in square units.
    pub fn area(&self) -> f64 {
        self.corners().map(|[a, b, c]| (b - a).cross(c - a).dot(self.normal)).sum::<f64>() / 2.0
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }

    /// The edges round it and its holes, with the surface on their left.
    pub fn outline(&self) -> Vec<[DVec3; 2]> {
        self.outline_indices().into_iter().map(|edge| edge.map(|index| self.points[index as usize])).collect()
    }

    /// [`Self::outline`], as indices of `points`.
    pub fn outline_indices(&self) -> Vec<[u32; 2]> {
        let mut edges: Vec<_> = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        edges.sort_unstable();
        edges.iter().copied().filter(|&[from, to]| edges.binary_search(&[to, from]).is_err()).collect()
    }

    pub(crate) fn has_mesh_of(&self, other: &Self) -> bool {
        self.face == other.face && self.points == other.points && self.triangles == other.triangles
    }
}
