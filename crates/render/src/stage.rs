//! What is on the GPU, and what it was made from.

use std::sync::Arc;

use hammerite_bake::Lightmap;
use hammerite_core::{Bounds, BrushId, Chunk, ChunkKey, Decal, World};
use hammerite_material::Library;
use rustc_hash::FxHashSet;

use crate::View;
use crate::batches::Batches;
use crate::culling::Culler;
use crate::detail::Chooser;
use crate::gpu::Gpu;
use crate::ground::Grounds;
use crate::light::Lighting;
use crate::mesh::{Extras, Mesher};
use crate::pipelines::Layouts;
use crate::props::PropStage;
use crate::sun::Suns;
use crate::textures::Textures;

/// Everything that is drawn.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The walls, and the map's decals.
    pub world: &'a World,
    /// Their textures.
    pub library: &'a Library,
    /// Their light. A surface that has none is shaded neutrally.
    pub lightmap: Option<&'a Lightmap>,
    /// The brushes and patches that are left out.
    pub hidden: &'a FxHashSet<BrushId>,
}

/// What the renderer has done, counted since it was last asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Vertices uploaded.
    pub vertices: usize,
    /// Lightmap charts uploaded.
    pub charts: usize,
    /// Textures uploaded.
    pub textures: usize,
    /// Draw calls that shaded surfaces.
    pub draws: usize,
    /// Triangles in them.
    pub triangles: usize,
    /// Cells of the air that were looked into to choose them. There are none without portal culling.
    pub cells: usize,
}

pub(crate) struct Stage {
    gpu: Gpu,
    pub batches: Batches,
    pub grounds: Grounds,
    pub props: PropStage,
    pub textures: Textures,
    pub lighting: Lighting,
    pub tally: Tally,
    pub culler: Culler,
    pub suns: Suns,
    world: World,
    hidden: FxHashSet<BrushId>,
    decals: Vec<(Bounds, Arc<Decal>)>,
    extras: Extras,
    rooms_are_current: bool,
}

impl Stage {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self {
            gpu: gpu.clone(),
            batches: Batches::new(gpu),
            grounds: Grounds::default(),
            props: PropStage::default(),
            textures: Textures::new(gpu, &layouts.texture),
            lighting: Lighting::new(gpu, &layouts.light),
            tally: Tally::default(),
            culler: Culler::default(),
            suns: Suns::default(),
            world: World::default(),
            hidden: FxHashSet::default(),
            decals: Vec::new(),
            extras: Extras::default(),
            rooms_are_current: false,
        }
    }

    pub fn show(&mut self, scene: &Scene) {
        self.textures.use_library(scene.library);
        let (mut stale, charts) = self.lighting.update(scene.lightmap.unwrap_or(&Lightmap::default()));
        self.tally.charts += charts;
        let old = std::mem::replace(&mut self.world, scene.world.clone());
        let mut changed = self.world.changes_since(&old);
        self.culler.follow(scene.world, &changed, scene.hidden);
        self.props.relight(scene.lightmap, &self.world, &stale);
        self.grounds.forget(&stale);
        stale.extend(&changed);
        self.grounds.follow(&old, &self.world, &mut changed);
        self.grounds.forget(&changed);
        if !self.world.map().is_same(old.map()) {
            self.rooms_are_current = false;
            self.suns.follow(old.map(), self.world.map());
            stale.extend(self.take_decals(&old));
        }
        // A clone lists its members in the same order, and comparing so is far quicker than looking each one up.
        if !scene.hidden.iter().eq(&self.hidden) {
            let flipped = |key: &ChunkKey| scene.hidden.contains(&key.brush) != self.hidden.contains(&key.brush);
            stale.extend(self.world.chunks().map(|chunk| chunk.key).filter(flipped));
            self.hidden = scene.hidden.clone();
        }
        self.remesh(stale);
        if !self.world.map().terrains.is_same(&old.map().terrains) {
            crate::ground::request_textures(&self.world, &mut self.textures);
        }
        self.tally.textures += self.textures.receive(false);
    }

    /// Makes what a view needs beyond the usual. This may walk the level.
    pub fn provide(&mut self, wanted: Extras) {
        let had = self.extras;
        self.extras = Extras { edges: had.edges || wanted.edges, rooms: had.rooms || wanted.rooms };
        if self.extras != had {
            self.grounds.forget(&Vec::from_iter(self.world.chunks().map(|chunk| chunk.key)));
            self.remesh(self.world.chunks().map(|chunk| chunk.key).collect());
        } else if wanted.rooms && !self.rooms_are_current {
            let mesher = Mesher { world: &self.world, lighting: &self.lighting, decals: &[], extras: self.extras };
            let stale = self.world.chunks().filter(|chunk| self.batches.has_stale_rooms(chunk, &mesher));
            self.remesh(stale.map(|chunk| chunk.key).collect());
        }
        self.rooms_are_current |= wanted.rooms;
    }

    /// Makes the terrain that a view sees, at the detail that it needs.
    pub fn provide_ground(&mut self, view: &View) {
        let chooser = Chooser::new(view, &self.hidden, self.gpu.is_software);
        let mesher = Mesher { world: &self.world, lighting: &self.lighting, decals: &[], extras: self.extras };
        self.tally.vertices +=
            self.grounds.prepare(&self.gpu, &chooser, &mesher, &mut self.batches, &mut self.textures);
    }

    /// Makes the props that a view sees.
    pub fn provide_props(&mut self, view: &View) {
        let frustum = crate::camera::Frustum::new(&view.camera, view.aspect(), view.section);
        self.tally.vertices +=
            self.props.prepare(&self.gpu, &frustum, &self.world, &mut self.batches, &mut self.textures);
    }

    /// Notes the map's decals, and gives the chunks under those that came, went or changed.
    fn take_decals(&mut self, old: &World) -> Vec<ChunkKey> {
        let (before, now) = (&old.map().decals, &self.world.map().decals);
        let changed: Vec<_> = now.changes_since(before).flat_map(|change| [change.old, change.new]).flatten().collect();
        if !changed.is_empty() {
            self.decals = now.iter().map(|decal| (decal.bounds(), decal.clone())).collect();
        }
        changed.iter().flat_map(|decal| self.world.chunks_touching(decal.bounds())).map(|chunk| chunk.key).collect()
    }

    fn remesh(&mut self, mut stale: Vec<ChunkKey>) {
        stale.sort_unstable();
        stale.dedup();
        let shown = stale.iter().filter(|key| !self.hidden.contains(&key.brush));
        let fresh: Vec<&Chunk> = shown.filter_map(|&key| Some(&**self.world.chunk(key)?)).collect();
        let mesher = Mesher { world: &self.world, lighting: &self.lighting, decals: &self.decals, extras: self.extras };
        self.tally.vertices += self.batches.replace(&self.gpu, &stale, &fresh, &mesher, &mut self.textures);
    }
}
