//! Finds what changed by comparing two worlds, and marks what that may reach.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use hammerite_core::{Chunk, ChunkKey, Map, Surface, SurfaceKind, World};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Need, Resident, Solver,
    agenda::{Stir, Task},
    baked_decals, is_baked,
    radiance::Kind,
};
use crate::{
    aabb::Aabb,
    layers::{Layers, brightness},
    lightmap::misfit,
    lights::{Lamp, Lights},
    sheet::{Finish, Sheet, bounds_of, chart_of, ground_quads, ground_textures},
    trace::{Mask, quads},
};

/// Samples keep within this many units of their surface, at the default scale.
const SAMPLE_REACH: f32 = 24.0;

impl Solver {
    /// Takes up a new world and library. What is out of date keeps its old light meanwhile.
    pub fn follow(&mut self, world: &World, library: &Library) {
        let old = std::mem::replace(&mut self.world, world.clone());
        self.residents.values_mut().for_each(|resident| resident.task.note_edit());
        let mut keys: BTreeSet<ChunkKey> = world.changes_since(&old).into_iter().collect();
        let repainted = self.palette.follow(library);
        keys.extend(self.wearing(&repainted));
        keys.extend(self.refinished(old.map()));
        self.palette.load(baked_decals(world).map(|decal| &*decal.texture).chain(ground_textures(world)));
        let changed = self.replace_chunks(&keys, &repainted);
        self.follow_lights(old.map());
        self.follow_decals(old.map(), &repainted);
        self.disturb(&changed);
    }

    fn wearing(&self, textures: &FxHashSet<Arc<str>>) -> Vec<ChunkKey> {
        if textures.is_empty() {
            return Vec::new();
        }
        let is_ground_repainted = ground_textures(&self.world).any(|name| textures.contains(name));
        let wears = |resident: &&Resident| {
            resident.chunk.surfaces.iter().any(|surface| {
                textures.contains(&surface.look.texture)
                    || (is_ground_repainted && surface.kind == SurfaceKind::Terrain)
            })
        };
        self.residents.values().filter(wears).map(|resident| resident.chunk.key).collect()
    }

    /// A change of property rebuilds no mesh, so the world does not report it.
    fn refinished(&self, old: &Map) -> Vec<ChunkKey> {
        let map = self.world.map();
        let mut brushes =
            map.brush_table().changes_since(old.brush_table()).filter_map(|change| change.old.zip(change.new));
        let mut patches = map.patches.changes_since(&old.patches).filter_map(|change| change.old.zip(change.new));
        let mut owners = map.entities.changes_since(&old.entities).filter_map(|change| change.new);
        let is_possible = brushes.any(|(old, new)| old.properties != new.properties || old.entity != new.entity)
            || patches.any(|(old, new)| old.properties != new.properties || old.entity != new.entity)
            || owners.any(|entity| !crate::is_light(entity))
            || map.properties != old.properties;
        let residents = self.residents.values().take_while(|_| is_possible);
        residents
            .filter(|resident| Finish::of(&resident.chunk, map) != resident.finish)
            .map(|resident| resident.chunk.key)
            .collect()
    }

    /// Returns the surfaces that came or went.
    fn replace_chunks(&mut self, keys: &BTreeSet<ChunkKey>, repainted: &FxHashSet<Arc<str>>) -> Vec<(Aabb, Stir)> {
        if keys.is_empty() {
            return Vec::new();
        }
        let world = self.world.clone();
        let gone: FxHashMap<ChunkKey, Resident> =
            keys.iter().filter_map(|&key| Some((key, self.evict(key)?))).collect();
        self.stage.radiance.tidy();
        let chunks: Vec<&Arc<Chunk>> = keys.iter().filter_map(|&key| world.chunk(key)).collect();
        let mut come: Vec<Resident> = chunks.into_iter().filter_map(|chunk| self.number(chunk)).collect();
        let drawn = come.iter().flat_map(|resident| resident.surfaces()).filter(|(_, surface)| !surface.look.is_sky());
        self.palette.load(drawn.map(|(_, surface)| &*surface.look.texture));
        come.par_iter_mut().for_each(|resident| {
            resident.furnish();
            self.inherit(resident, gone.get(&resident.chunk.key));
        });
        let mut changed = Vec::new();
        let is_first = self.residents.is_empty();
        come.into_iter().for_each(|resident| self.admit(resident));
        for key in keys.iter().filter(|_| !is_first) {
            let (old, new) = (gone.get(key), self.residents.get(key));
            changed.extend(self.unmatched(old, new, repainted).chain(self.unmatched(new, old, repainted)));
        }
        keys.iter().filter(|key| !self.residents.contains_key(key)).for_each(|&key| self.publisher.touch_chunk(key));
        let blocks: BTreeSet<[i32; 3]> = keys.iter().map(|key| key.block).collect();
        let quads_in = |block| {
            self.blocks.get(&block).into_iter().flatten().flat_map(|key| &self.residents[key].quads).copied().collect()
        };
        self.stage.scene.replace(blocks.into_iter().map(|block| (block, quads_in(block))).collect());
        changed
    }

    /// The surfaces of `these` that `those` does not have.
    fn unmatched<'a>(
        &'a self,
        these: Option<&'a Resident>,
        those: Option<&'a Resident>,
        repainted: &'a FxHashSet<Arc<str>>,
    ) -> impl Iterator<Item = (Aabb, Stir)> {
        let is_kept = move |surface: &Surface| {
            let those = those.filter(|those| these.is_some_and(|these| these.finish == those.finish));
            let is_same = |(_, other): (u32, &Surface)| other.points == surface.points && other.look == surface.look;
            those.is_some_and(|those| those.surfaces().any(is_same)) && !repainted.contains(&surface.look.texture)
        };
        let surfaces =
            these.into_iter().flat_map(|these| these.surfaces().map(move |(_, surface)| (these.finish, surface)));
        surfaces.filter(move |(_, surface)| !is_kept(surface)).map(|(finish, surface)| {
            let sky = brightness(self.stage.lights.surroundings.sky[0]);
            let glow =
                if surface.look.is_sky() { sky } else { self.palette.mean_glow(&surface.look.texture) * finish.glow };
            (bounds_of(surface), Stir::moved(bounds_of(surface), surface.area() as f32, glow))
        })
    }

    /// Gives a number to each surface of a chunk that is not in the void.
    fn number(&mut self, chunk: &Arc<Chunk>) -> Option<Resident> {
        let mut number = || {
            let id = self.spare_ids.pop().unwrap_or(self.owners.len() as u32);
            self.owners.resize(self.owners.len().max(id as usize + 1), chunk.key);
            self.owners[id as usize] = chunk.key;
            id
        };
        let ids: Vec<Option<u32>> =
            chunk.surfaces.iter().map(|surface| (!self.world.is_void(surface)).then(&mut number)).collect();
        let (finish, task) = (Finish::of(chunk, self.world.map()), Task::new(chunk.bounds.into(), 0));
        ids.iter().any(Option::is_some).then(|| Resident {
            chunk: chunk.clone(),
            finish,
            ids,
            sheets: Vec::new(),
            quads: Vec::new(),
            task,
        })
    }

    fn admit(&mut self, resident: Resident) {
        for (index, (id, surface)) in resident.ids.iter().zip(&resident.chunk.surfaces).enumerate() {
            let Some(id) = *id else { continue };
            self.stage.radiance.set_unlit(id, if surface.look.is_sky() { Kind::Sky } else { Kind::Dark });
            if surface.look.is_mask() {
                let (chunk, texture) =
                    (resident.chunk.clone(), self.palette.get(&surface.look.texture).texture.clone());
                self.stage
                    .scene
                    .masks
                    .insert(id, Mask { texture, texel: Box::new(move |point| chunk.surfaces[index].texel(point)) });
            }
        }
        for (id, sheet) in &resident.sheets {
            self.stage.radiance.set_lit(*id, sheet);
            if sheet.finish.smooth < 1.0 {
                self.smoothing.add(sheet.surface());
            }
        }
        self.blocks.entry(resident.chunk.key.block).or_default().insert(resident.chunk.key);
        self.residents.insert(resident.chunk.key, resident);
    }

    fn evict(&mut self, key: ChunkKey) -> Option<Resident> {
        let resident = self.residents.remove(&key)?;
        for (id, _) in resident.surfaces() {
            self.stage.radiance.set_unlit(id, Kind::Dark);
            self.stage.scene.masks.remove(&id);
            self.stage.emitters.remove(&id);
            self.spare_ids.push(id);
        }
        for (_, sheet) in resident.sheets.iter().filter(|(_, sheet)| sheet.finish.smooth < 1.0) {
            self.smoothing.remove(sheet.surface());
        }
        self.blocks.get_mut(&key.block)?.remove(&key);
        Some(resident)
    }

    /// Until its own is solved, a new sheet borrows the bounced light of the face it replaces, or of a neighbour.
    fn inherit(&self, resident: &mut Resident, old: Option<&Resident>) {
        let neighbours =
            self.blocks.get(&resident.chunk.key.block).into_iter().flatten().map(|key| &self.residents[key]);
        let neighbours =
            neighbours.filter(|other| other.task.bounds.grown(SAMPLE_REACH).overlaps(&resident.task.bounds));
        let sheets = old.into_iter().chain(neighbours).flat_map(|other| &other.sheets).take(32);
        let samples: Vec<Vec3> =
            sheets.filter_map(|(_, sheet)| sheet.bounced.light.fixed.get(sheet.chart.texels() / 2).copied()).collect();
        let typical = samples.iter().sum::<Vec3>() / samples.len().max(1) as f32;
        for (_, sheet) in &mut resident.sheets {
            let same_face = old.into_iter().flat_map(|old| &old.sheets).map(|(_, old)| old);
            let same_face = same_face
                .filter(|old| old.surface().face == sheet.surface().face && !old.bounced.light.fixed.is_empty());
            sheet.bounced.light = match same_face
                .min_by(|a, b| misfit(&a.chart, sheet.surface()).total_cmp(&misfit(&b.chart, sheet.surface())))
            {
                Some(old) => resampled(old, sheet),
                None if samples.is_empty() => Layers::default(),
                None => Layers::fixed(vec![typical; sheet.chart.texels()]),
            };
        }
    }

    fn follow_lights(&mut self, old: &Map) {
        let (map, lights) = (self.world.map(), &self.stage.lights);
        let faces_moved = lights.follow_faces && !map.brush_table().is_same(old.brush_table());
        if map.entities.is_same(&old.entities) && map.properties == old.properties && !faces_moved {
            return;
        }
        let before = std::mem::replace(&mut self.stage.lights, Lights::of(map));
        let lights = &self.stage.lights;
        self.epoch += 1;
        let born = |digest| (digest, self.births.get(&digest).copied().unwrap_or(self.epoch));
        let were = std::mem::replace(&mut self.lamp_births, distinct_digests(&lights.lamps).map(born).collect());
        self.births = self.lamp_births.iter().copied().collect();
        let gone = before.lamps.iter().zip(were).filter(|(_, (digest, _))| !self.births.contains_key(digest));
        let come =
            lights.lamps.iter().zip(self.lamp_births.iter().copied()).filter(|(_, (_, birth))| *birth == self.epoch);
        let reach = gone.chain(come).fold(Aabb::EMPTY, |reach, (lamp, _)| reach.union(lamp.bounds()));
        let (was, is) = (before.surroundings, lights.surroundings);
        for resident in self.residents.values_mut() {
            let task = &mut resident.task;
            if was.least != is.least || was.ambient != is.ambient {
                task.require(Need::Direct);
            } else if reach.overlaps(&task.bounds.grown(SAMPLE_REACH)) {
                task.require(Need::Check);
            }
            task.needs_bounce |= was != is;
        }
    }

    fn follow_decals(&mut self, old: &Map, repainted: &FxHashSet<Arc<str>>) {
        let changes =
            self.world.map().decals.changes_since(&old.decals).flat_map(|change| [change.old, change.new]).flatten();
        let changed = changes.map(|decal| &**decal).filter(|decal| is_baked(decal));
        let mut stirs = Vec::new();
        for decal in changed.chain(baked_decals(&self.world).filter(|decal| repainted.contains(&*decal.texture))) {
            let (bounds, area) = (decal.bounds(), 4.0 * decal.right.cross(decal.up).length() as f32);
            stirs.push(Stir::moved(bounds.into(), area, self.palette.mean_glow(&decal.texture)));
            for chunk in self.world.chunks_touching(bounds) {
                self.residents
                    .get_mut(&chunk.key)
                    .into_iter()
                    .for_each(|resident| resident.task.require(Need::Samples));
            }
        }
        if !stirs.is_empty() {
            self.wake(&stirs, &FxHashSet::default());
        }
    }

    /// Surfaces that came or went may bury their neighbours' samples, move shadows, and change what others gather.
    fn disturb(&mut self, changed: &[(Aabb, Stir)]) {
        let region = changed.iter().fold(Aabb::EMPTY, |region, change| region.union(change.0));
        if region.is_empty() {
            return;
        }
        let lamps = self.stage.lights.lamps.iter().filter(|lamp| lamp.is_in_range(&region));
        let shaded = lamps.fold(Aabb::EMPTY, |shaded, lamp| shaded.union(lamp.bounds()));
        for Resident { task, sheets, .. } in self.residents.values_mut() {
            let bounds = task.bounds.grown(SAMPLE_REACH);
            let is_beside = |(_, sheet): &(u32, Sheet)| {
                let bounds = sheet.bounds().grown(sheet.chart.scale as f32);
                changed.iter().any(|change| change.0.overlaps(&bounds))
            };
            if task.need != Need::Samples && bounds.overlaps(&region) && sheets.iter().any(is_beside) {
                task.require(Need::Samples);
            } else if bounds.overlaps(&shaded) {
                task.require(Need::Check);
                task.obstacles = task.obstacles.union(region);
            }
        }
        self.wake(&changed.iter().map(|change| change.1).collect::<Vec<_>>(), &FxHashSet::default());
    }
}

impl Resident {
    fn surfaces(&self) -> impl Iterator<Item = (u32, &Surface)> {
        self.ids.iter().zip(&self.chunk.surfaces).filter_map(|(id, surface)| Some(((*id)?, surface)))
    }

    /// Makes its sheets and quads.
    fn furnish(&mut self) {
        for (index, (id, surface)) in self.ids.iter().zip(&self.chunk.surfaces).enumerate() {
            let Some(id) = *id else { continue };
            self.sheets
                .extend(chart_of(surface).map(|chart| (id, Sheet::new(self.chunk.clone(), index, chart, self.finish))));
            if surface.kind == SurfaceKind::Terrain {
                self.quads.extend(ground_quads(surface, id));
            } else if self.finish.casts_shadow {
                self.quads.extend(quads(
                    &surface.points,
                    &surface.triangles,
                    surface.normal,
                    id,
                    surface.look.is_mask(),
                ));
            }
        }
        self.task.texels = self.sheets.iter().map(|(_, sheet)| sheet.chart.texels()).sum();
    }
}

fn resampled(old: &Sheet, new: &Sheet) -> Layers {
    let filters: Vec<_> = (0..new.chart.texels()).map(|texel| old.chart.filter(new.grid_point(texel))).collect();
    let resample = |texels: &[Vec3]| {
        filters.iter().map(|filter| filter.iter().map(|&(texel, share)| texels[texel] * share).sum()).collect()
    };
    let light = &old.bounced.light;
    Layers {
        fixed: resample(&light.fixed),
        dynamic: light.dynamic.iter().map(|(source, texels)| (*source, resample(texels))).collect(),
    }
}

/// A lamp's copy in the same place is another lamp.
fn distinct_digests(lamps: &[Lamp]) -> impl Iterator<Item = u64> {
    let mut copies: FxHashMap<u64, u64> = FxHashMap::default();
    lamps.iter().map(move |lamp| {
        let digest = lamp.digest();
        digest.wrapping_add(*copies.entry(digest).and_modify(|count| *count += 1).or_default())
    })
}
