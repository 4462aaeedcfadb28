//! Takes in the chunks that an edit made, and lets go of those that it ended.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use hammerite_core::{Chunk, ChunkKey, Surface, SurfaceKind};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Solver, agenda::Entry, follow::SAMPLE_REACH, radiance::Kind, sheets_of, stir::Stir, task::Task};
use crate::{
    layers::{Layers, brightness},
    lightmap::misfit,
    sheet::{Finish, Sheet, bounds_of, chart_of, ground_quads},
    trace::{Mask, Quad, quads},
};

/// The textures whose pictures have changed.
pub(super) type Repainted = FxHashSet<Arc<str>>;

/// One chunk of the world, and all that is known of its light.
pub(super) struct Resident {
    pub chunk: Arc<Chunk>,
    pub finish: Finish,
    /// Each surface's number, unless it is in the void.
    ids: Vec<Option<u32>>,
    pub sheets: Vec<(u32, Sheet)>,
    pub quads: Vec<Quad>,
    pub task: Task,
}

impl Solver {
    /// Returns the surfaces that came or went.
    pub(super) fn replace_chunks(&mut self, keys: &BTreeSet<ChunkKey>, repainted: &Repainted) -> Vec<Stir> {
        let (world, is_first) = (self.world.clone(), self.residents.is_empty());
        let gone: FxHashMap<ChunkKey, Box<Resident>> =
            keys.iter().filter_map(|&key| Some((key, self.evict(key)?))).collect();
        let old = |key: &ChunkKey| gone.get(key).map(|old| &**old);
        let mut come: Vec<_> = keys.iter().filter_map(|&key| self.number(world.chunk(key)?)).collect();
        let looks = come.iter().flat_map(|resident| resident.surfaces()).map(|(_, surface)| &surface.look);
        self.palette.load(looks.filter(|look| look.is_mask()).map(|look| &*look.texture));
        come.par_iter_mut().for_each(|resident| {
            resident.furnish();
            self.inherit(resident, old(&resident.chunk.key), repainted);
        });
        self.stage.radiance.expect(self.owners.len(), come.iter().map(|resident| resident.task.texels).sum());
        come.into_iter().for_each(|resident| self.admit(resident));
        let heirs = gone.keys().filter_map(|key| self.residents.get(key));
        let heirs: Vec<(u32, &Sheet)> = sheets_of(heirs.map(|heir| &**heir)).collect();
        heirs.iter().for_each(|&(id, sheet)| self.stage.glow(id, sheet));
        self.stage.shine(&heirs);
        keys.iter().filter(|key| !self.residents.contains_key(key)).for_each(|&key| self.publisher.touch_chunk(key));
        self.replant(keys.iter().map(|key| key.block).collect());
        let changes = |key| {
            let (old, new) = (old(key), self.residents.get(key).map(|new| &**new));
            self.unmatched(old, new, repainted).chain(self.unmatched(new, old, repainted))
        };
        keys.iter().filter(|_| !is_first).flat_map(changes).collect()
    }

    fn replant(&mut self, blocks: BTreeSet<[i32; 3]>) {
        let quads_in = |block| self.blocks.within(block).flat_map(|key| &self.residents[key].quads).copied().collect();
        self.stage.scene.replace(blocks.into_iter().map(|block| (block, quads_in(block))).collect());
    }

    /// The surfaces of `these` that `those` does not have.
    fn unmatched<'a>(
        &'a self,
        these: Option<&'a Resident>,
        those: Option<&'a Resident>,
        repainted: &'a Repainted,
    ) -> impl Iterator<Item = Stir> {
        these.into_iter().flat_map(move |these| {
            let is_kept =
                move |surface| those.is_some_and(|those| those.twin_of(surface, these.finish, repainted).is_some());
            these.surfaces().filter(move |(_, surface)| !is_kept(surface)).map(|(id, surface)| {
                let sky = brightness(self.stage.lights.surroundings.sky[0]);
                let glow = these.sheet(id).map_or(0.0, |sheet| sheet.coat.mean_glow());
                Stir::moved(bounds_of(surface), surface.area() as f32, if surface.look.is_sky() { sky } else { glow })
            })
        })
    }

    /// Gives a number to each surface of a chunk that is not in the void.
    fn number(&mut self, chunk: &Arc<Chunk>) -> Option<Box<Resident>> {
        let mut number = || {
            let id = self.spare_ids.pop().unwrap_or(self.owners.len() as u32);
            self.owners.resize(self.owners.len().max(id as usize + 1), chunk.key);
            self.owners[id as usize] = chunk.key;
            id
        };
        let ids: Vec<Option<u32>> =
            chunk.surfaces.iter().map(|surface| (!self.world.is_void(surface)).then(&mut number)).collect();
        let (finish, task) = (Finish::of(chunk, self.world.map()), Task::new(chunk.bounds.into()));
        let (chunk, sheets, quads) = (chunk.clone(), Vec::new(), Vec::new());
        ids.iter().any(Option::is_some).then(|| Box::new(Resident { chunk, finish, ids, sheets, quads, task }))
    }

    fn admit(&mut self, resident: Box<Resident>) {
        for (id, surface) in resident.surfaces() {
            let look = &surface.look;
            self.stage.radiance.set_unlit(id, if look.is_sky() { Kind::Sky } else { Kind::Dark });
            if look.is_mask() {
                let texture = self.palette.get(&look.texture).texture.clone();
                self.stage.scene.masks.insert(id, Mask { texture, mapping: look.uv.texel_map(&surface.plane) });
            }
        }
        for (id, sheet) in &resident.sheets {
            self.stage.radiance.set_lit(*id, sheet);
            *self.worn.entry(sheet.surface().look.texture.clone()).or_default() += 1;
            if sheet.finish.smooth < 1.0 {
                self.smoothing.add(sheet.surface());
            }
        }
        let key = resident.chunk.key;
        self.blocks.insert(key);
        self.agenda.replace(key, Entry::default(), Entry::of(&resident.task));
        self.residents.insert(key, resident);
    }

    fn evict(&mut self, key: ChunkKey) -> Option<Box<Resident>> {
        let resident = self.residents.remove(&key)?;
        for (id, _) in resident.surfaces() {
            self.stage.radiance.set_unlit(id, Kind::Dark);
            self.stage.scene.masks.remove(&id);
            self.stage.emitters.set(id, None);
            self.spare_ids.push(id);
        }
        for (_, sheet) in &resident.sheets {
            self.worn.entry(sheet.surface().look.texture.clone()).and_modify(|sheets| *sheets -= 1);
            if sheet.finish.smooth < 1.0 {
                self.smoothing.remove(sheet.surface());
            }
        }
        self.blocks.remove(key);
        self.agenda.replace(key, Entry::of(&resident.task), Entry::default());
        Some(resident)
    }

    /// Until its own is solved, a new sheet borrows the bounced light of the face it replaces, or of a neighbour.
    /// One that is as it was takes all of it, so that only what truly changes wakes others.
    fn inherit(&self, resident: &mut Resident, old: Option<&Resident>, repainted: &Repainted) {
        let neighbours = self.blocks.within(resident.chunk.key.block).map(|key| &*self.residents[key]);
        let neighbours =
            neighbours.filter(|other| other.task.bounds.grown(SAMPLE_REACH).overlaps(&resident.task.bounds));
        let sheets = old.into_iter().chain(neighbours).flat_map(|other| &other.sheets).take(32);
        let samples: Vec<Vec3> =
            sheets.filter_map(|(_, sheet)| sheet.bounced.light.fixed.get(sheet.chart.texels() / 2).copied()).collect();
        let typical = samples.iter().sum::<Vec3>() / samples.len().max(1) as f32;
        for (_, sheet) in &mut resident.sheets {
            if let Some(twin) = old.and_then(|old| old.sheet(old.twin_of(sheet.surface(), sheet.finish, repainted)?)) {
                *sheet = Sheet { chunk: sheet.chunk.clone(), index: sheet.index, ..twin.clone() };
                continue;
            }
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
}

impl Resident {
    fn surfaces(&self) -> impl Iterator<Item = (u32, &Surface)> {
        self.ids.iter().zip(&self.chunk.surfaces).filter_map(|(id, surface)| Some(((*id)?, surface)))
    }

    pub fn has_samples(&self) -> bool {
        self.sheets.iter().all(|(_, sheet)| !sheet.samples.standings.is_empty())
    }

    fn sheet(&self, id: u32) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.0 == id).map(|sheet| &sheet.1)
    }

    /// The number of its own surface that is in every way like another chunk's.
    fn twin_of(&self, surface: &Surface, finish: Finish, repainted: &Repainted) -> Option<u32> {
        let is_possible = self.finish == finish && !repainted.contains(&surface.look.texture);
        let mut own = self.surfaces().take_while(|_| is_possible);
        own.find(|(_, own)| own.points == surface.points && own.look == surface.look).map(|(id, _)| id)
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
        self.sheets.shrink_to_fit();
        self.quads.shrink_to_fit();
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
