//! Tells whether a bake is current, and puts a stored one back on its walls.

use std::sync::Arc;

use hammerite_core::{AtlasPlace, Chunk, World};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    ChartLight, Lightmap, LitChart, LitChunk, SLOTS,
    lights::Lights,
    sheet::{Finish, chart_of, ground_textures},
    solver::{baked_decals, packed},
};

/// The chunks that have a surface outside the void, in the order of their keys.
fn lit_chunks(world: &World) -> Vec<&Arc<Chunk>> {
    let mut chunks: Vec<_> =
        world.chunks().filter(|chunk| chunk.surfaces.iter().any(|surface| !world.is_void(surface))).collect();
    chunks.sort_by_key(|chunk| chunk.key);
    chunks
}

/// A hash of all that a bake depends on: geometry, looks, textures, lights, and the decals that count in it. A dynamic
/// light's colour, switch and pattern are not among them.
pub fn digest(world: &World, library: &Library) -> u128 {
    let chunks = lit_chunks(world);
    let surfaces = chunks
        .iter()
        .flat_map(|chunk| &chunk.surfaces)
        .filter(|surface| !world.is_void(surface) && !surface.look.is_sky());
    let names: FxHashSet<&str> = surfaces.map(|surface| &*surface.look.texture).collect();
    let textures: FxHashMap<&str, u64> = names.into_par_iter().map(|name| (name, library.get(name).digest)).collect();
    let mut hash = Xxh3::new();
    let chunks: Vec<u64> = chunks.par_iter().map(|chunk| chunk_digest(chunk, world, &textures)).collect();
    hash.update(bytemuck::cast_slice(&chunks));
    let Lights { lamps, surroundings, .. } = Lights::of(world.map());
    lamps.iter().for_each(|lamp| hash.update(&lamp.digest().to_le_bytes()));
    hash.update(bytemuck::cast_slice(&[
        surroundings.sky[0],
        surroundings.sky[1],
        surroundings.ambient,
        surroundings.least,
    ]));
    world.map().terrains.iter().for_each(|terrain| hash.update(&terrain.field().digest().to_le_bytes()));
    ground_textures(world).for_each(|name| hash.update(&library.get(name).digest.to_le_bytes()));
    for decal in baked_decals(world) {
        hash.update(bytemuck::cast_slice(&[decal.position, decal.right, decal.up, glam::DVec3::splat(decal.depth)]));
        hash.update(&library.get(&decal.texture).digest.to_le_bytes());
    }
    hash.digest128()
}

fn chunk_digest(chunk: &Chunk, world: &World, textures: &FxHashMap<&str, u64>) -> u64 {
    let (mut hash, finish) = (Xxh3::new(), Finish::of(chunk, world.map()));
    hash.update(bytemuck::cast_slice(&[
        finish.least.to_array(),
        [finish.smooth, finish.glow, f32::from(finish.casts_shadow)],
    ]));
    for surface in chunk.surfaces.iter().filter(|surface| !world.is_void(surface)) {
        let look = &surface.look;
        hash.update(bytemuck::cast_slice(&surface.points));
        hash.update(bytemuck::cast_slice(&surface.triangles));
        surface.points.iter().take(3).for_each(|&point| hash.update(bytemuck::bytes_of(&surface.texel(point))));
        hash.update(bytemuck::cast_slice(&[
            look.lightmap_scale.to_bits(),
            textures.get(&*look.texture).copied().unwrap_or(0),
        ]));
        hash.update(&[look.hidden, look.is_sky(), look.is_mask()].map(u8::from));
    }
    hash.digest()
}

impl Lightmap {
    /// Puts stored light back on `world`. `next` gives each chart's, in the order of [`Self::charts`], and is told how
    /// many texels that has. There is no lightmap if it gives none, or one that does not fit.
    pub fn restore(world: &World, mut next: impl FnMut(usize) -> Option<ChartLight>) -> Option<Self> {
        let mut chunks = Vec::new();
        for chunk in lit_chunks(world) {
            let mut charts = Vec::new();
            for surface in &chunk.surfaces {
                charts.push(match chart_of(surface).filter(|_| !world.is_void(surface)) {
                    Some(chart) => {
                        let light = Arc::new(next(chart.texels()).filter(|light| fits(light, chart.texels()))?);
                        Some(LitChart { chart, place: AtlasPlace::default(), light })
                    }
                    None => None,
                });
            }
            chunks.push(LitChunk { chunk: chunk.clone(), charts });
        }
        Some(packed(chunks, Lights::of(world.map()).modulations.into()))
    }
}

fn fits(light: &ChartLight, texels: usize) -> bool {
    let lengths = light.slots.iter().map(|slot| slot.texels.len());
    light.slots.len() <= SLOTS
        && lengths.chain([light.texels.len(), light.directions.len()]).all(|length| length == texels)
}
