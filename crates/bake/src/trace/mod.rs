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
use glam::Vec3;
use hammerite_core::TexelMap;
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
    pub mapping: TexelMap,
}

/// One tree for each of the compiler's blocks, and one over them, so an edit rebuilds only its own.
pub(crate) struct Scene {
    level: Level,
    forest: Forest,
    /// Each block's tree, and how many nodes and leaves it has.
    blocks: BTreeMap<[i32; 3], (Branch, usize)>,
    /// The sum of those.
    living: usize,
    root: u32,
    pub masks: FxHashMap<u32, Mask>,
}

impl Default for Scene {
    fn default() -> Self {
        let mut forest = Forest::default();
        let root = forest.plant_quads(&mut []).reference;
        Self { level: Level::new(), forest, blocks: BTreeMap::new(), living: 0, root, masks: FxHashMap::default() }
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
        let grown: Vec<_> = blocks.into_par_iter().map(grow).collect();
        self.forest.make_room_for(grown.iter().map(|(_, nursery, _)| nursery));
        let mut is_joined = true;
        for (block, nursery, tree) in grown {
            let tree = tree.map(|tree| Branch { reference: self.forest.transplant(&nursery, tree.reference), ..tree });
            let old = self.blocks.remove(&block);
            self.living = self.living + nursery.len() - old.map_or(0, |old| old.1);
            self.blocks.extend(tree.map(|tree| (block, (tree, nursery.len()))));
            is_joined &= match (old, tree) {
                (Some((old, _)), Some(tree)) => is_joined && self.forest.graft(self.root, old, tree).is_some(),
                (old, tree) => old.is_none() && tree.is_none(),
            };
        }
        if self.clear_dead_wood() || !is_joined {
            let mut trees: Vec<Branch> = self.blocks.values().map(|block| block.0).collect();
            let top = if trees.is_empty() { self.forest.plant_quads(&mut []) } else { self.forest.join(&mut trees) };
            self.root = top.reference;
        }
    }

    /// Says whether there was enough to be worth it. The blocks are then no longer joined.
    fn clear_dead_wood(&mut self) -> bool {
        let is_due = self.forest.len() > 1024 + 3 * self.living;
        if is_due {
            let old = std::mem::take(&mut self.forest);
            for (tree, _) in self.blocks.values_mut() {
                tree.reference = self.forest.transplant(&old, tree.reference);
            }
        }
        is_due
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
        self.masks
            .get(&owner)
            .is_some_and(|mask| mask.texture.alpha(mask.mapping.texel(point.as_dvec3()).as_vec2()) < 0.5)
    }
}
