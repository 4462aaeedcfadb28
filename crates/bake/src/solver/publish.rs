//! Turns what the solver knows into a [`Lightmap`], and back.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use hammerite_core::{Atlas, AtlasPlace, Cancelled, ChunkKey, Observer, World};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Resident, Solver, Stage, sheets_of};
use crate::{
    Lightmap, LitChart, LitChunk, Texel,
    aabb::Aabb,
    layers::{Layers, Modulations, brightness},
    lightmap::{Shared, from_texel},
    lights::Rig,
    sampling::{hemisphere, noise},
    sheet::Sheet,
    trace::{Hit, LANES, Stream},
};

/// What showing a chart costs the window besides its texels, counted in texels.
const CHART_COST: usize = 40;

#[derive(Default)]
pub(super) struct Publisher {
    lightmap: Lightmap,
    atlas: Atlas,
    /// What has changed since that lightmap.
    chunks: BTreeSet<ChunkKey>,
    sheets: FxHashSet<u32>,
}

impl Publisher {
    pub fn touch_chunk(&mut self, key: ChunkKey) {
        self.chunks.insert(key);
    }

    pub fn touch(&mut self, key: ChunkKey, sheet: u32) {
        self.chunks.insert(key);
        self.sheets.insert(sheet);
    }

    /// A chart keeps its place if it is the same size, so the mesh that points to it can stay.
    fn replace(&mut self, key: ChunkKey, mut new: Option<LitChunk>) {
        let old = self.lightmap.chunks.remove(&key);
        let mut places: Vec<Option<AtlasPlace>> =
            old.iter().flat_map(|old| &old.0.charts).map(|lit| lit.as_ref().map(|lit| lit.place)).collect();
        for (index, lit) in new.iter_mut().flat_map(|new| &mut new.charts).enumerate() {
            let Some(lit) = lit else { continue };
            let size = lit.light.atlas_size(&lit.chart);
            let kept = places.get_mut(index).and_then(|place| place.take_if(|place| place.size == size));
            lit.place = kept.unwrap_or_else(|| self.atlas.place(size));
        }
        places.into_iter().flatten().for_each(|place| self.atlas.free(place));
        self.lightmap.chunks.extend(new.map(|new| (key, Shared(Arc::new(new)))));
    }
}

/// Packs charts afresh and tightly.
pub(crate) fn packed(mut chunks: Vec<LitChunk>, modulations: Arc<Modulations>) -> Lightmap {
    let charts = chunks.iter().flat_map(|lit| lit.charts.iter().flatten());
    let (atlas, places) = Atlas::pack(&charts.map(|lit| lit.light.atlas_size(&lit.chart)).collect::<Vec<_>>());
    chunks
        .iter_mut()
        .flat_map(|lit| lit.charts.iter_mut().flatten())
        .zip(places)
        .for_each(|(lit, place)| lit.place = place);
    let chunks = chunks.into_iter().map(|lit| (lit.chunk.key, Shared(Arc::new(lit)))).collect();
    Lightmap { chunks, rows: atlas.rows().to_vec(), modulations }
}

impl Solver {
    /// The chunks whose light has changed since they were published.
    pub fn unpublished(&self) -> &BTreeSet<ChunkKey> {
        &self.publisher.chunks
    }

    /// Publishes chunks, those in `first` first, until they cost `budget` texels. Returns what they did cost.
    pub fn publish(&mut self, first: &FxHashSet<ChunkKey>, budget: usize) -> usize {
        let (mut keys, mut cost, mut first) = (Vec::new(), 0, first.iter());
        let Publisher { chunks, sheets, .. } = &mut self.publisher;
        while cost < budget
            && let Some(key) = first.find_map(|key| chunks.take(key)).or_else(|| chunks.pop_first())
        {
            let own = self.residents.get(&key).into_iter().flat_map(|resident| &resident.sheets);
            let changed = own.filter(|(id, _)| sheets.contains(id));
            cost += changed.map(|(_, sheet)| sheet.chart.texels() + CHART_COST).sum::<usize>();
            keys.push(key);
        }
        // A chunk that an edit has replaced since keeps its old light until it has new.
        keys.retain(|key| self.residents.get(key).is_none_or(|resident| resident.has_samples()));
        let lit: Vec<Option<LitChunk>> =
            keys.par_iter().map(|key| self.residents.get(key).map(|resident| self.lit_chunk(resident))).collect();
        for (id, _) in sheets_of(keys.iter().filter_map(|key| self.residents.get(key)).map(|resident| &**resident)) {
            self.publisher.sheets.remove(&id);
        }
        keys.into_iter().zip(lit).for_each(|(key, lit)| self.publisher.replace(key, lit));
        self.publisher.lightmap.rows = self.publisher.atlas.rows().to_vec();
        self.publisher.lightmap.modulations = self.stage.lights.modulations.clone();
        cost
    }

    /// The light as it was published.
    pub fn lightmap(&self) -> Lightmap {
        self.publisher.lightmap.clone()
    }

    /// All of the light, not yet placed.
    pub fn into_chunks(mut self) -> (Vec<LitChunk>, Arc<Modulations>) {
        self.stage.radiance = Default::default();
        let residents = std::mem::take(&mut self.residents);
        let chunks = residents.into_par_iter().map(|(_, resident)| self.lit_chunk(&resident)).collect();
        (chunks, self.stage.lights.modulations)
    }

    fn lit_chunk(&self, resident: &Resident) -> LitChunk {
        let old =
            self.publisher.lightmap.chunk(resident.chunk.key).filter(|old| Arc::ptr_eq(&old.chunk, &resident.chunk));
        let mut charts = vec![None; resident.chunk.surfaces.len()];
        for (id, sheet) in &resident.sheets {
            let kept =
                old.filter(|_| !self.publisher.sheets.contains(id)).and_then(|old| old.charts[sheet.index].clone());
            let finished = || LitChart {
                chart: sheet.chart,
                place: AtlasPlace::default(),
                light: Arc::new(sheet.finished(&self.stage.lights)),
            };
            charts[sheet.index] = Some(kept.unwrap_or_else(finished));
        }
        LitChunk { chunk: resident.chunk.clone(), charts }
    }

    /// Carries on from a bake of `world`, so that only later edits cost any bounces.
    pub fn adopt(
        &mut self,
        world: &World,
        library: &Library,
        baked: &Lightmap,
        observer: &dyn Observer,
    ) -> Result<(), Cancelled> {
        self.follow(world, library);
        self.light_directly(&self.keys(), observer)?;
        let keys = self.keys();
        let stage = &self.stage;
        let adopt = |stream: &mut Stream, (&key, resident): (&ChunkKey, &mut Box<Resident>)| {
            let lit = baked.chunk(key).filter(|lit| Arc::ptr_eq(&lit.chunk, &resident.chunk))?;
            let outlook = |(_, sheet): &mut (u32, Sheet)| {
                adopt_chart(sheet, lit.charts[sheet.index].as_ref()?, &stage.lights);
                let texels = 0..sheet.chart.texels();
                let light = texels.map(|texel| sheet.direct.light.total(texel) + sheet.bounced.light.total(texel));
                Some((view_from(sheet, stage, stream), brightness(light.sum()) / sheet.chart.texels() as f32))
            };
            Some((key, Vec::from_iter(resident.sheets.iter_mut().filter_map(outlook))))
        };
        let outlooks: Vec<_> = self.residents.par_iter_mut().map_init(Stream::default, adopt).flatten().collect();
        self.reflect(&keys);
        outlooks.into_iter().for_each(|(key, outlooks)| self.amend(key, |task| task.settle_bounces(outlooks)));
        let (atlas, _) = Atlas::pack(&baked.charts().map(|(_, lit)| lit.place.size).collect::<Vec<_>>());
        self.publisher = Publisher { lightmap: baked.clone(), atlas, ..Publisher::default() };
        Ok(())
    }
}

/// What a bake holds beyond the direct light has bounced.
fn adopt_chart(sheet: &mut Sheet, lit: &LitChart, lights: &Rig) {
    let (ambient, modulations) = (lights.surroundings.ambient, &lights.modulations);
    let decode = |texels: &[Texel], less: Vec3| texels.iter().map(|&texel| from_texel(texel) - less).collect();
    let dynamic = lit.light.slots.iter().map(|slot| (slot.source, decode(&slot.texels, Vec3::ZERO))).collect();
    let (mut light, mut direct) =
        (Layers { fixed: decode(&lit.light.texels, ambient), dynamic }, sheet.direct.light.clone());
    direct.make_static(|source| lit.light.slots.iter().all(|slot| slot.source != source), modulations);
    light.add_scaled(&direct, -1.0);
    light.layers_mut().flatten().for_each(|light| *light = light.max(Vec3::ZERO));
    sheet.fill_unsampled(&mut light);
    sheet.bounced.light = light;
    sheet.probes = lit.light.probes.clone();
}

/// Round what some of a sheet's texels see.
fn view_from(sheet: &Sheet, stage: &Stage, stream: &mut Stream) -> Aabb {
    let points: Vec<Vec3> =
        sheet.sampled_texels().into_iter().step_by(LANES).map(|texel| sheet.samples.points[texel]).collect();
    stream.clear();
    points.iter().for_each(|&point| stream.push_from(point, hemisphere(sheet.normal(), LANES, noise(point, 0))));
    stage.scene.trace(stream);
    let end = |ray: usize| {
        let (direction, hit) = stream.arrival(&stage.scene, ray);
        (hit.owner != Hit::NOTHING).then(|| points[ray / LANES] + direction * hit.distance)
    };
    (0..stream.len()).filter_map(end).collect()
}
