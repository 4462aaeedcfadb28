//! The world's triangles on the GPU, gathered by texture within regions that can be culled.
//!
//! A chunk's vertices are uploaded once. A change to it also rewrites the indices of its batches, whose size is
//! bounded by a region's, not the level's.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glam::Vec3;
use hammerite_core::{Chunk, ChunkKey};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::arena::Arena;
use crate::camera::Frustum;
use crate::culling::Sight;
use crate::gpu::Gpu;
use crate::mesh::{Layer, Mesh, Mesher, Vertex};
use crate::textures::{TextureId, Textures};

/// A region is two of the compiler's blocks each way.
const REGION_SHIFT: u32 = 1;
/// Chunks are meshed this many at a time, which bounds the memory that opening a level takes.
const CHUNKS_AN_UPLOAD: usize = 4096;
/// Fewer chunks than this are not worth waking another thread for.
const CHUNKS_A_JOB: usize = 64;
/// This many indices that cannot be seen are cheaper to draw than another call is to make.
const BRIDGED: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    layer: Layer,
    texture: TextureId,
    region: [i32; 3],
}

/// One chunk's share of a batch.
struct Share {
    triangles: Vec<u32>,
    edges: Vec<u32>,
    bounds: [Vec3; 2],
}

#[derive(Default)]
struct Batch {
    shares: BTreeMap<ChunkKey, Share>,
    bounds: [Vec3; 2],
    triangles: Range<u32>,
    edges: Range<u32>,
}

struct Placed {
    vertices: Range<u32>,
    batches: Vec<BatchKey>,
    room_signature: u64,
}

/// Indices that one draw call takes.
pub(crate) struct Draw {
    pub layer: Layer,
    pub texture: TextureId,
    pub indices: Range<u32>,
}

pub(crate) struct Batches {
    pub vertices: Arena<Vertex>,
    pub indices: Arena<u32>,
    chunks: FxHashMap<ChunkKey, Placed>,
    batches: BTreeMap<BatchKey, Batch>,
    /// Something was left out, because the device had no room for it.
    pub overflowed: bool,
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: Arena::new(gpu, wgpu::BufferUsages::VERTEX),
            indices: Arena::new(gpu, wgpu::BufferUsages::INDEX),
            chunks: FxHashMap::default(),
            batches: BTreeMap::new(),
            overflowed: false,
        }
    }

    /// Takes out the chunks at `stale`, and puts `fresh` in. Says how many vertices were uploaded.
    pub fn replace(
        &mut self,
        gpu: &Gpu,
        stale: &[ChunkKey],
        fresh: &[&Chunk],
        mesher: &Mesher,
        textures: &mut Textures,
    ) -> usize {
        let (mut touched, mut uploaded) = (BTreeSet::new(), 0);
        for key in stale {
            self.remove(*key, &mut touched);
        }
        if fresh.len() > CHUNKS_AN_UPLOAD {
            self.vertices
                .reserve(gpu, fresh.iter().flat_map(|chunk| &chunk.surfaces).map(|each| each.points.len()).sum());
        }
        for chunks in fresh.chunks(CHUNKS_AN_UPLOAD) {
            let meshes: Vec<Mesh> = match chunks.len() {
                ..CHUNKS_A_JOB => chunks.iter().map(|chunk| mesher.mesh(chunk)).collect(),
                _ => chunks.par_iter().map(|chunk| mesher.mesh(chunk)).collect(),
            };
            let vertices = meshes.iter().map(|mesh| &mesh.vertices[..]).collect::<Vec<_>>().concat();
            let Some(mut first) = self.vertices.store(gpu, &vertices) else {
                self.overflowed = true;
                continue;
            };
            uploaded += vertices.len();
            for (chunk, mesh) in chunks.iter().zip(meshes) {
                let vertices = first..first + mesh.vertices.len() as u32;
                let batches = self.insert(chunk, mesh, first, textures);
                touched.extend(&batches);
                first = vertices.end;
                self.chunks
                    .insert(chunk.key, Placed { vertices, batches, room_signature: mesher.room_signature(chunk) });
            }
            if chunks.len() == CHUNKS_AN_UPLOAD {
                gpu.flush();
            }
        }
        self.write_indices(gpu, &touched);
        uploaded
    }

    /// Stores a mesh that is in no batch, whose `indices` count from its own first vertex. Gives where both went.
    pub fn store_apart(
        &mut self,
        gpu: &Gpu,
        vertices: &[Vertex],
        indices: &mut [u32],
    ) -> Option<(Range<u32>, Range<u32>)> {
        let first = self.vertices.store(gpu, vertices)?;
        let stored = first..first + vertices.len() as u32;
        indices.iter_mut().for_each(|index| *index += first);
        let Some(start) = self.indices.store(gpu, indices) else {
            self.vertices.free(stored);
            return None;
        };
        Some((stored, start..start + indices.len() as u32))
    }

    /// Whether a chunk is on the GPU in other rooms' colours than it has now.
    pub fn has_stale_rooms(&self, chunk: &Chunk, mesher: &Mesher) -> bool {
        self.chunks.get(&chunk.key).is_some_and(|placed| placed.room_signature != mesher.room_signature(chunk))
    }

    /// The triangles, or the edges, that may be in view, by layer and texture. Neighbours in the buffer are joined.
    pub fn draws(&self, frustum: &Frustum, edges: bool) -> Vec<Draw> {
        let mut draws: Vec<Draw> = Vec::new();
        for (key, batch) in self.batches.iter().filter(|(_, batch)| frustum.may_see(batch.bounds)) {
            let indices = if edges { batch.edges.clone() } else { batch.triangles.clone() };
            match draws.last_mut() {
                _ if indices.is_empty() => {}
                Some(last)
                    if (last.layer, last.texture, last.indices.end) == (key.layer, key.texture, indices.start) =>
                {
                    last.indices.end = indices.end;
                }
                _ => draws.push(Draw { layer: key.layer, texture: key.texture, indices }),
            }
        }
        draws
    }

    /// The triangles of the chunks that are in `sight`.
    pub fn draws_in(&self, frustum: &Frustum, sight: &Sight) -> Vec<Draw> {
        let mut draws: Vec<Draw> = Vec::new();
        let batches = self.batches.iter().filter(|(_, it)| !it.triangles.is_empty() && frustum.may_see(it.bounds));
        for (key, batch) in batches {
            let (mut end, first) = (batch.triangles.start, draws.len());
            for (chunk, share) in &batch.shares {
                let start = end;
                end += share.triangles.len() as u32;
                match draws[first..].last_mut() {
                    _ if !sight.has(chunk, share.bounds) => {}
                    Some(last) if start - last.indices.end <= BRIDGED => last.indices.end = end,
                    _ => draws.push(Draw { layer: key.layer, texture: key.texture, indices: start..end }),
                }
            }
        }
        draws
    }

    pub fn triangle_count(&self) -> usize {
        self.batches.values().map(|batch| batch.triangles.len() / 3).sum()
    }

    fn remove(&mut self, chunk: ChunkKey, touched: &mut BTreeSet<BatchKey>) {
        let Some(placed) = self.chunks.remove(&chunk) else { return };
        self.vertices.free(placed.vertices);
        for key in placed.batches {
            self.batches.entry(key).or_default().shares.remove(&chunk);
            touched.insert(key);
        }
    }

    fn insert(&mut self, chunk: &Chunk, mesh: Mesh, first: u32, textures: &mut Textures) -> Vec<BatchKey> {
        let region = chunk.key.block.map(|block| block >> REGION_SHIFT);
        let bounds = [chunk.bounds.min.as_vec3(), chunk.bounds.max.as_vec3()];
        let mut keys = Vec::with_capacity(mesh.parts.len());
        for mut part in mesh.parts {
            part.triangles.iter_mut().chain(&mut part.edges).for_each(|index| *index += first);
            let key = BatchKey { layer: part.layer, texture: textures.id(&part.texture), region };
            let share = Share { triangles: part.triangles, edges: part.edges, bounds };
            self.batches.entry(key).or_default().shares.insert(chunk.key, share);
            keys.push(key);
        }
        keys
    }

    fn write_indices(&mut self, gpu: &Gpu, touched: &BTreeSet<BatchKey>) {
        let (mut triangles, mut edges) = (Vec::new(), Vec::new());
        for key in touched {
            let Some(batch) = self.batches.get_mut(key) else { continue };
            self.indices.free(batch.triangles.clone());
            self.indices.free(batch.edges.clone());
            let starts = (triangles.len() as u32, edges.len() as u32);
            batch.bounds = [Vec3::INFINITY, Vec3::NEG_INFINITY];
            for share in batch.shares.values() {
                triangles.extend_from_slice(&share.triangles);
                edges.extend_from_slice(&share.edges);
                batch.bounds = [batch.bounds[0].min(share.bounds[0]), batch.bounds[1].max(share.bounds[1])];
            }
            (batch.triangles, batch.edges) = (starts.0..triangles.len() as u32, starts.1..edges.len() as u32);
            if batch.shares.is_empty() {
                self.batches.remove(key);
            }
        }
        let stored = [&triangles, &edges].map(|indices| self.indices.store(gpu, indices));
        self.overflowed |= stored.contains(&None);
        for key in touched {
            let Some(batch) = self.batches.get_mut(key) else { continue };
            for (range, first) in [&mut batch.triangles, &mut batch.edges].into_iter().zip(stored) {
                *range = first.map_or(0..0, |first| first + range.start..first + range.end);
            }
        }
    }
}
