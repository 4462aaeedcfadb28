//! Finds what changed by comparing two worlds, and marks what that may reach.

use std::collections::BTreeSet;

use hammerite_core::{BrushId, ChunkKey, Map, SurfaceKind, World};
use hammerite_material::Library;

use super::{
    Solver, baked_decals, is_baked,
    residents::Repainted,
    stir::Stir,
    task::{Need, Task},
};
use crate::{
    aabb::Aabb,
    lights::is_imported,
    sheet::{Finish, Sheet, ground_textures},
};

/// Samples keep within this many units of their surface, at the default scale.
pub(super) const SAMPLE_REACH: f32 = 24.0;

impl Solver {
    /// Takes up a new world and library. What is out of date keeps its old light meanwhile.
    pub fn follow(&mut self, world: &World, library: &Library) {
        let old = std::mem::replace(&mut self.world, world.clone());
        self.agenda.edit += 1;
        let mut keys: BTreeSet<ChunkKey> = world.changes_since(&old).into_iter().collect();
        let repainted = self.palette.follow(library);
        keys.extend(self.wearing(&repainted));
        keys.extend(self.refinished(old.map()));
        self.follow_lights(old.map());
        let changed = self.replace_chunks(&keys, &repainted);
        self.follow_decals(old.map(), &repainted);
        self.disturb(&changed);
        if self.stage.lights.is_dark() {
            let worn = self.worn.iter().filter(|(_, sheets)| **sheets > 0).map(|(name, _)| &**name);
            self.palette.load(worn.chain(baked_decals(world).map(|decal| &*decal.texture)));
        }
    }

    /// Whether there is neither a lamp, a sky nor an emissive texture.
    pub fn is_dark(&self) -> bool {
        let glows = |name: &str| self.palette.mean_glow(name) > 0.0;
        self.stage.lights.is_dark()
            && !self.worn.iter().any(|(name, &sheets)| sheets > 0 && glows(name))
            && !baked_decals(&self.world).any(|decal| glows(&decal.texture))
    }

    fn wearing(&self, textures: &Repainted) -> Vec<ChunkKey> {
        if textures.is_empty() {
            return Vec::new();
        }
        let is_ground_repainted = ground_textures(&self.world).any(|name| textures.contains(name));
        let chunks = self.residents.values().map(|resident| &resident.chunk);
        let wearers = chunks.filter(|chunk| {
            chunk.surfaces.iter().any(|surface| {
                textures.contains(&surface.look.texture)
                    || (is_ground_repainted && surface.kind == SurfaceKind::Terrain)
            })
        });
        wearers.map(|chunk| chunk.key).collect()
    }

    /// A change of property rebuilds no mesh, so the world does not report it.
    fn refinished(&self, old: &Map) -> Vec<ChunkKey> {
        let map = self.world.map();
        let mut entities = map.entities.changes_since(&old.entities).filter_map(|change| change.old.zip(change.new));
        let suspects =
            if is_imported(map) != is_imported(old) || entities.any(|(old, new)| !Finish::is_same_for(old, new)) {
                self.keys()
            } else {
                let brushes = map.brush_table().changes_since(old.brush_table()).map(|change| change.id);
                let patches = map.patches.changes_since(&old.patches).map(|change| BrushId(change.id.0));
                brushes.chain(patches).flat_map(|id| self.world.chunks_of(id)).map(|chunk| chunk.key).collect()
            };
        let differs =
            |key: &ChunkKey| self.residents.get(key).is_some_and(|it| Finish::of(&it.chunk, map) != it.finish);
        suspects.into_iter().filter(differs).collect()
    }

    /// The chunks that may have a sample in `bounds`.
    fn near(&self, bounds: Aabb) -> Vec<ChunkKey> {
        self.world.chunks_touching(bounds.grown(SAMPLE_REACH).into()).into_iter().map(|chunk| chunk.key).collect()
    }

    fn amend_all(&mut self, keys: Vec<ChunkKey>, change: impl Fn(&mut Task)) {
        keys.into_iter().for_each(|key| self.amend(key, &change));
    }

    fn follow_lights(&mut self, old: &Map) {
        let was = self.stage.lights.surroundings;
        let reach = self.stage.lights.follow(self.world.map(), old);
        self.amend_all(self.near(reach), |task| task.require(Need::Check));
        let is = self.stage.lights.surroundings;
        if was != is {
            let need = if (was.least, was.ambient) == (is.least, is.ambient) { Need::Nothing } else { Need::Direct };
            self.amend_all(self.keys(), |task| {
                task.require(need);
                task.has_bounced = false;
            });
        }
    }

    fn follow_decals(&mut self, old: &Map, repainted: &Repainted) {
        let world = self.world.clone();
        let changes = world.map().decals.changes_since(&old.decals).flat_map(|change| [change.old, change.new]);
        let changed = changes.flatten().map(|decal| &**decal).filter(|decal| is_baked(decal));
        let all = baked_decals(&world).take_while(|_| !repainted.is_empty());
        for decal in changed.chain(all.filter(|decal| repainted.contains(&*decal.texture))) {
            self.amend_all(self.near(decal.bounds().into()), Task::recoat);
        }
    }

    /// Surfaces that came or went may bury their neighbours' samples, move shadows, and change what others gather.
    fn disturb(&mut self, changed: &[Stir]) {
        let region = changed.iter().fold(Aabb::EMPTY, |region, change| region.union(change.bounds));
        let is_beside = |(_, sheet): &(u32, Sheet)| {
            let bounds = sheet.bounds().grown(sheet.chart.scale as f32);
            changed.iter().any(|change| change.bounds.overlaps(&bounds))
        };
        let mut beside = self.near(region);
        beside.retain(|key| {
            self.residents.get(key).is_some_and(|it| it.task.need != Need::Samples && it.sheets.iter().any(is_beside))
        });
        self.amend_all(beside, |task| task.require(Need::Samples));
        let level = self.world.bounds().into();
        let shadows = self.stage.lights.reaching(region).map(|(_, lamp)| lamp.shadow_of(&region, &level));
        self.amend_all(self.near(shadows.fold(Aabb::EMPTY, Aabb::union)), |task| {
            task.require(Need::Check);
            task.obstacles = task.obstacles.union(region);
        });
        self.wake(changed, &[]);
    }
}
