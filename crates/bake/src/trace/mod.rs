//! Traces rays through the level, with the widest vector instructions that the processor has. A few short rays go
//! one by one, shadow rays go in packets, and gather rays in streams.

mod packet;
mod quad;
mod ray;
mod stream;
#[cfg(test)]
mod tests;
mod tree;

use std::{collections::BTreeMap, sync::Arc};

use fearless_simd::{Level, dispatch};
use glam::{DVec2, DVec3, Vec3};
use hammerite_material::Texture;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use packet::{Blocker, Packet, lanes};
pub(crate) use quad::{Quad, quads};
pub(crate) use stream::Stream;
pub(crate) use tree::Row;
use tree::{Branch, Forest};

/// How many boxes, quads or rays are tested at once.
pub(crate) const LANES: usize = 16;

/// Farther than any two points of the world are apart.
pub(crate) const FAR: f32 = 500_000.0;

/// Where a ray ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// In lengths of the ray's direction.
    pub distance: f32,
    /// The surface, or [`Hit::NOTHING`] if the ray met none, or the back of one.
    pub owner: u32,
}

impl Hit {
    pub const NOTHING: u32 = u32::MAX;
    pub const MISS: Self = Self { distance: FAR, owner: Self::NOTHING };
}

/// A texture whose transparent texels let rays through.
pub(crate) struct Mask {
    pub texture: Arc<Texture>,
    pub texel: Box<dyn Fn(DVec3) -> DVec2 + Send + Sync>,
}

/// One tree for each of the compiler's blocks, and one over them, so an edit rebuilds only its own.
pub(crate) struct Scene {
    level: Level,
    forest: Forest,
    /// Each block's tree, and how many nodes and leaves it has.
    blocks: BTreeMap<[i32; 3], (Branch, usize)>,
    root: u32,
    pub masks: FxHashMap<u32, Mask>,
}

impl Default for Scene {
    fn default() -> Self {
        let mut forest = Forest::default();
        let root = forest.plant_quads(&mut []).reference;
        Self { level: Level::new(), forest, blocks: BTreeMap::new(), root, masks: FxHashMap::default() }
    }
}

impl Scene {
    /// Replaces what is in some blocks.
    pub fn replace(&mut self, blocks: Vec<([i32; 3], Vec<Quad>)>) {
        let grow = |(block, mut quads): (_, Vec<Quad>)| {
            let mut nursery = Forest::default();
            let tree = (!quads.is_empty()).then(|| nursery.plant_quads(&mut quads));
            (block, nursery, tree)
        };
        for (block, nursery, tree) in blocks.into_par_iter().map(grow).collect::<Vec<_>>() {
            self.blocks.remove(&block);
            if let Some(tree) = tree {
                let reference = self.forest.transplant(&nursery, tree.reference);
                self.blocks.insert(block, (Branch { reference, ..tree }, nursery.len()));
            }
        }
        self.clear_dead_wood();
        let mut trees: Vec<Branch> = self.blocks.values().map(|block| block.0).collect();
        self.root =
            if trees.is_empty() { self.forest.plant_quads(&mut []) } else { self.forest.join(&mut trees) }.reference;
    }

    fn clear_dead_wood(&mut self) {
        if self.forest.len() > 1024 + 3 * self.blocks.values().map(|block| block.1).sum::<usize>() {
            let old = std::mem::take(&mut self.forest);
            for (tree, _) in self.blocks.values_mut() {
                tree.reference = self.forest.transplant(&old, tree.reference);
            }
        }
    }

    /// The first thing that each ray from `origin` meets, short of `limit`.
    pub fn cast(&self, origin: Vec3, directions: &[Vec3], limit: f32, hits: &mut [Hit]) {
        dispatch!(self.level, simd => ray::cast(simd, self, origin, directions, limit, hits));
    }

    /// Finds the first thing that each ray of `stream` meets.
    pub fn trace(&self, stream: &mut Stream) {
        dispatch!(self.level, simd => stream::trace(simd, self, stream));
    }

    /// The first thing that one ray meets, short of `limit`.
    pub fn cast_one(&self, origin: Vec3, direction: Vec3, limit: f32) -> Hit {
        let mut hit = [Hit::MISS];
        self.cast(origin, &[direction], limit, &mut hit);
        hit[0]
    }

    /// A bit for each segment of `packet` that nothing crosses. `blocker` is tried first, and kept for the next.
    pub fn clear(&self, packet: &Packet, blocker: &mut Blocker) -> u16 {
        if packet.active == 0 { 0 } else { dispatch!(self.level, simd => packet::clear(simd, self, packet, blocker)) }
    }

    #[inline(never)]
    fn lets_through(&self, owner: u32, point: Vec3) -> bool {
        self.masks.get(&owner).is_some_and(|mask| !mask.texture.is_opaque((mask.texel)(point.as_dvec3()).as_vec2()))
    }
}
