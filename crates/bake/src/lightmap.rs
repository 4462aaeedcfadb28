//! The baked light of a level, as the renderer and the exports read it.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec3, UVec2, Vec2, Vec3};
use half::f16;
use hammerite_core::{AtlasPlace, Chart, Chunk, ChunkKey, Surface};
use imbl::{OrdMap, ordmap::DiffItem};

use crate::{Modulation, Probe, Source};

/// How many dynamic lights one face keeps apart from its static light.
pub const SLOTS: usize = 4;

/// The copy of its edge that surrounds each layer in the atlas, for engines that filter further than they should.
const PADDING: u32 = 1;

/// Irradiance over π, in linear red, green and blue.
pub type Texel = [f16; 3];

pub(crate) fn to_texel(light: Vec3) -> Texel {
    light.max(Vec3::ZERO).min(Vec3::splat(f16::MAX.to_f32_const())).to_array().map(f16::from_f32)
}

pub(crate) fn from_texel(texel: Texel) -> Vec3 {
    texel.map(f16::to_f32).into()
}

/// What one dynamic light adds to a chart, bounces included.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    /// Whose light this is.
    pub source: Source,
    /// Where the light is. A sun is far away.
    pub position: Vec3,
    /// To be multiplied by [`Lightmap::tint`].
    pub texels: Vec<Texel>,
}

/// The light on one chart, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartLight {
    /// The static light.
    pub texels: Vec<Texel>,
    /// The mean direction toward the static light, in 127ths. It is shorter where light comes from all round.
    pub directions: Vec<[i8; 3]>,
    /// Up to [`SLOTS`] dynamic lights.
    pub slots: Vec<Slot>,
    /// Whether more dynamic lights shine here than there are slots, so that the weakest became static.
    pub crowded: bool,
    /// The light in the air above, if this is a floor.
    pub probes: Vec<Probe>,
}

impl ChartLight {
    /// The room that the light takes in the atlas: its padded layers, side by side.
    pub(crate) fn atlas_size(&self, chart: &Chart) -> UVec2 {
        (chart.size + 2 * PADDING) * UVec2::new(1 + self.slots.len() as u32, 1)
    }
}

/// A chart, its light, and its place in the atlas.
#[derive(Clone, Debug, PartialEq)]
pub struct LitChart {
    /// The grid of texels on the surface.
    pub chart: Chart,
    /// The static layer, then each slot to the right of it.
    pub place: AtlasPlace,
    /// What the texels hold.
    pub light: Arc<ChartLight>,
}

impl LitChart {
    /// Where on its page the static light's first texel is.
    pub fn first_texel(&self) -> UVec2 {
        self.place.corner + PADDING
    }

    /// Where on its page, in texels, to filter the static light at `point`.
    pub fn atlas_texel(&self, point: DVec3) -> Vec2 {
        self.first_texel().as_vec2() + 0.5 + self.chart.locate_within(point).as_vec2()
    }

    /// How many texels each layer is to the right of the one before.
    pub fn layer_width(&self) -> u32 {
        self.chart.size.x + 2 * PADDING
    }

    /// The light of every layer, filling [`Self::place`] row by row.
    pub fn light_texels(&self) -> Vec<[f16; 4]> {
        self.padded(|layer, index| {
            opaque(layer.checked_sub(1).map_or(&self.light.texels, |slot| &self.light.slots[slot].texels)[index])
        })
    }

    /// Like [`Self::light_texels`], but every layer holds all the light, with each slot at full strength.
    pub fn merged_texels(&self, lightmap: &Lightmap) -> Vec<[f16; 4]> {
        self.padded(|_, index| opaque(to_texel(self.texel(index, |source| lightmap.full_tint(source)))))
    }

    /// The static light's direction, from -1 to 1 as 0 to 255, filling [`Self::place`] row by row.
    pub fn direction_texels(&self) -> Vec<[u8; 4]> {
        self.padded(|_, index| {
            let [x, y, z] = self.light.directions[index].map(|part| part.cast_unsigned() ^ 0x80);
            [x, y, z, 255]
        })
    }

    /// The light at `point` as the renderer filters it, with each slot multiplied by its `tint`.
    pub fn sample(&self, point: DVec3, tint: impl Fn(Source) -> Vec3) -> Vec3 {
        self.chart.filter(point).into_iter().map(|(index, share)| self.texel(index, &tint) * share).sum()
    }

    fn texel(&self, index: usize, tint: impl Fn(Source) -> Vec3) -> Vec3 {
        let slots = self.light.slots.iter().map(|slot| from_texel(slot.texels[index]) * tint(slot.source));
        from_texel(self.light.texels[index]) + slots.sum::<Vec3>()
    }

    fn padded<T>(&self, texel: impl Fn(usize, usize) -> T) -> Vec<T> {
        let (size, width) = (self.chart.size, self.layer_width());
        let mut texels = Vec::with_capacity(self.place.size.element_product() as usize);
        for y in 0..self.place.size.y {
            texels.extend((0..self.place.size.x).map(|x| {
                let at = UVec2::new(x % width, y).saturating_sub(UVec2::splat(PADDING)).min(size - 1);
                texel((x / width) as usize, (at.y * size.x + at.x) as usize)
            }));
        }
        texels
    }
}

fn opaque([red, green, blue]: Texel) -> [f16; 4] {
    [red, green, blue, f16::ONE]
}

/// The light on one chunk.
#[derive(Clone)]
pub struct LitChunk {
    /// The chunk that it was made for. The world may have moved on.
    pub chunk: Arc<Chunk>,
    /// One for each of its surfaces; none for those that take no light.
    pub charts: Vec<Option<LitChart>>,
}

/// Comparing lightmaps must not compare their texels.
#[derive(Clone)]
pub(crate) struct Shared(pub Arc<LitChunk>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The light on every wall. It is a value, with cheap clones that share what has not changed.
#[derive(Clone, Default)]
pub struct Lightmap {
    pub(crate) chunks: OrdMap<ChunkKey, Shared>,
    pub(crate) rows: Vec<u32>,
    pub(crate) modulations: Arc<BTreeMap<Source, Modulation>>,
}

impl Lightmap {
    /// The light on one chunk.
    pub fn chunk(&self, key: ChunkKey) -> Option<&Arc<LitChunk>> {
        self.chunks.get(&key).map(|shared| &shared.0)
    }

    /// Every chunk that has light, in the order of their keys.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkKey, &Arc<LitChunk>)> {
        self.chunks.iter().map(|(key, shared)| (*key, &shared.0))
    }

    /// Every chart, with the surface that it was made for.
    pub fn charts(&self) -> impl Iterator<Item = (&Surface, &LitChart)> {
        let pairs = self.chunks().flat_map(|(_, lit)| lit.chunk.surfaces.iter().zip(&lit.charts));
        pairs.filter_map(|(surface, chart)| Some((surface, chart.as_ref()?)))
    }

    /// The chunks whose light came, went or changed. The cost follows their number, not the level's size.
    pub fn changes_since(&self, old: &Self) -> Vec<ChunkKey> {
        let key = |change| match change {
            DiffItem::Add(key, _) | DiffItem::Remove(key, _) | DiffItem::Update { new: (key, _), .. } => key,
        };
        old.chunks.diff(&self.chunks).map(key).copied().collect()
    }

    /// How many rows of each page of the atlas are in use.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The chart of the surface at `index` in a chunk. While new light is on its way, that face's old chart.
    pub fn chart(&self, key: ChunkKey, index: usize, surface: &Surface) -> Option<&LitChart> {
        let lit = self.chunk(key)?;
        if lit.chunk.surfaces.get(index).is_some_and(|own| std::ptr::eq(own, surface)) {
            return lit.charts[index].as_ref();
        }
        let same_face = lit.chunk.surfaces.iter().zip(&lit.charts).filter(|(old, _)| old.face == surface.face);
        let charts = same_face.filter_map(|(_, chart)| chart.as_ref());
        charts.min_by(|a, b| misfit(&a.chart, surface).total_cmp(&misfit(&b.chart, surface)))
    }

    /// The light at `point` on a surface, as the renderer filters it, with every slot at full strength.
    pub fn sample(&self, key: ChunkKey, index: usize, surface: &Surface, point: DVec3) -> Option<Vec3> {
        Some(self.chart(key, index, surface)?.sample(point, |source| self.full_tint(source)))
    }

    /// What to multiply a slot by at some moment: its light's colour, switch and pattern.
    pub fn tint(&self, source: Source, seconds: f64) -> Vec3 {
        self.modulations.get(&source).map_or(Vec3::ZERO, |modulation| modulation.tint(seconds))
    }

    /// What to multiply a slot by when its light is on and at full strength.
    pub fn full_tint(&self, source: Source) -> Vec3 {
        self.modulations.get(&source).map_or(Vec3::ZERO, |modulation| modulation.color)
    }

    /// Every dynamic light.
    pub fn modulations(&self) -> &Arc<BTreeMap<Source, Modulation>> {
        &self.modulations
    }

    /// Whether no light falls anywhere.
    pub fn is_dark(&self) -> bool {
        let is_black = |texel: &Texel| from_texel(*texel) == Vec3::ZERO;
        self.charts().all(|(_, lit)| lit.light.slots.is_empty() && lit.light.texels.iter().all(is_black))
    }

    /// Whether any light changes with time.
    pub fn is_animated(&self) -> bool {
        self.modulations.values().any(Modulation::is_animated)
    }

    /// How many texels the charts have, without their padding and slots.
    pub fn texels(&self) -> usize {
        self.charts().map(|(_, lit)| lit.chart.texels()).sum()
    }

    /// The surfaces that more than [`SLOTS`] dynamic lights shine on.
    pub fn crowded(&self) -> impl Iterator<Item = &Surface> {
        self.charts().filter(|(_, lit)| lit.light.crowded).map(|(surface, _)| surface)
    }
}

/// How badly a chart suits a surface that it may not have been made for.
pub(crate) fn misfit(chart: &Chart, surface: &Surface) -> f64 {
    let outside: f64 = surface.points.iter().map(|&p| chart.locate(p).distance(chart.locate_within(p))).sum();
    outside + chart.texels() as f64 * 1e-6
}
