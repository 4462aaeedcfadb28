//! The lightmap on the GPU: its pages, and the table of dynamic lights.

use std::sync::Arc;

use bytemuck::Pod;
use glam::{Vec3, Vec4};
use hammerite_bake::{Lightmap, LitChart, LitChunk, Source};
use hammerite_core::{ChunkKey, PAGE_SIZE, Surface};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use crate::gpu::{Gpu, texture_descriptor};

/// A chart is wider than this, so a narrower gap between two holds no other.
const NARROWEST_CHART: u32 = 4;
const FIRST_TABLE: usize = 64;

pub(crate) struct Lighting {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    lightmap: Lightmap,
    /// The light and its direction.
    pages: [wgpu::Texture; 2],
    table: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// Each dynamic light and its position, in the table's order.
    sources: Vec<(Source, Vec3)>,
    numbers: FxHashMap<Source, u16>,
}

impl Lighting {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let (pages, table) = (new_pages(gpu, [1, 1, 1]), new_table(gpu, FIRST_TABLE));
        Self {
            gpu: gpu.clone(),
            layout: layout.clone(),
            lightmap: Lightmap::default(),
            group: bind(gpu, layout, &pages, &table),
            pages,
            table,
            sources: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    /// Uploads the charts whose light is new. Gives the chunks whose vertices no longer lead to their charts,
    /// and how many charts were uploaded.
    pub fn update(&mut self, lightmap: &Lightmap) -> (Vec<ChunkKey>, usize) {
        let old = std::mem::replace(&mut self.lightmap, lightmap.clone());
        let mut changed = lightmap.changes_since(&old);
        let mut charts: Vec<&LitChart> = Vec::new();
        for (&key, lit) in changed.iter().filter_map(|key| Some((key, lightmap.chunk(*key)?))) {
            let before = |index: usize| old.chunk(key)?.charts.get(index)?.as_ref();
            let is_new = |index, chart: &LitChart| {
                before(index).is_none_or(|old| old.place != chart.place || !Arc::ptr_eq(&old.light, &chart.light))
            };
            let own = lit.charts.iter().enumerate().filter_map(|(index, chart)| Some((index, chart.as_ref()?)));
            charts.extend(own.filter(|&(index, chart)| is_new(index, chart)).map(|(_, chart)| chart));
        }
        self.fit_pages();
        self.upload(&mut charts);
        changed.retain(|&key| !old.chunk(key).zip(lightmap.chunk(key)).is_some_and(|(old, new)| same_layout(old, new)));
        (changed, charts.len())
    }

    pub fn chart(&self, key: ChunkKey, index: usize, surface: &Surface) -> Option<&LitChart> {
        self.lightmap.chart(key, index, surface)
    }

    /// Where in the table the light in one of a chart's slots is.
    pub fn slot_number(&self, chart: &LitChart, slot: usize) -> Option<u16> {
        self.numbers.get(&chart.light.slots.get(slot)?.source).copied()
    }

    pub fn has_slots(&self) -> bool {
        !self.lightmap.modulations().is_empty()
    }

    /// Sets every dynamic light as it is at one moment.
    pub fn set_time(&mut self, seconds: f64) {
        if !self.has_slots() || self.sources.is_empty() {
            return;
        }
        let row = |&(source, at): &(Source, Vec3)| [self.lightmap.tint(source, seconds).extend(0.0), at.extend(1.0)];
        let rows: Vec<[Vec4; 2]> = self.sources.iter().map(row).collect();
        if size_of_val(&rows[..]) as u64 > self.table.size() {
            self.table = new_table(&self.gpu, 2 * rows.len());
            self.group = bind(&self.gpu, &self.layout, &self.pages, &self.table);
        }
        self.gpu.queue.write_buffer(&self.table, 0, bytemuck::cast_slice(&rows));
    }

    /// Makes new pages if the lightmap has outgrown these or fills little of them. The GPU copies what they held,
    /// since uploading a whole level again would take many frames' time.
    fn fit_pages(&mut self) {
        let rows = self.lightmap.rows();
        let height = rows.iter().max().map_or(1, |rows| rows.next_power_of_two());
        let (layers, has) = (rows.len().max(1) as u32, self.pages[0].size());
        let fits = height <= has.height && layers <= has.depth_or_array_layers && (rows.is_empty() || has.width > 1);
        if fits && 4 * height * layers > has.height * has.depth_or_array_layers {
            return;
        }
        let layers = (layers + layers / 4).min(self.gpu.device.limits().max_texture_array_layers);
        let new = new_pages(&self.gpu, [if rows.is_empty() { 1 } else { PAGE_SIZE }, height, layers]);
        let common = wgpu::Extent3d {
            width: has.width.min(new[0].width()),
            height: has.height.min(height),
            depth_or_array_layers: has.depth_or_array_layers.min(layers),
        };
        self.gpu.submit(|encoder| {
            for (old, new) in self.pages.iter().zip(&new) {
                encoder.copy_texture_to_texture(old.as_image_copy(), new.as_image_copy(), common);
            }
        });
        self.pages = new;
        self.group = bind(&self.gpu, &self.layout, &self.pages, &self.table);
    }

    /// A write costs more than a chart's texels do, so neighbours on a shelf go in one.
    fn upload(&mut self, charts: &mut [&LitChart]) {
        for slot in charts.iter().flat_map(|chart| &chart.light.slots) {
            let number = *self.numbers.entry(slot.source).or_insert(self.sources.len().min(u16::MAX.into()) as u16);
            self.sources.resize(self.sources.len().max(usize::from(number) + 1), (slot.source, slot.position));
            self.sources[usize::from(number)].1 = slot.position;
        }
        charts.sort_unstable_by_key(|chart| (chart.place.page, chart.place.corner.y, chart.place.corner.x));
        let adjoin = |left: &&LitChart, right: &&LitChart| {
            let (left, right) = (left.place, right.place);
            (left.page, left.corner.y) == (right.page, right.corner.y)
                && right.corner.x < left.corner.x + left.size.x + NARROWEST_CHART
        };
        for run in charts.chunk_by(adjoin).filter(|run| run[0].place.page < self.pages[0].depth_or_array_layers()) {
            self.write_run(&self.pages[0], run, LitChart::light_texels);
            self.write_run(&self.pages[1], run, LitChart::direction_texels);
        }
    }

    fn write_run<T: Pod>(&self, pages: &wgpu::Texture, run: &[&LitChart], texels_of: impl Fn(&LitChart) -> Vec<T>) {
        let start = run[0].place;
        let end = run.iter().fold(start.corner, |end, chart| end.max(chart.place.corner + chart.place.size));
        let size = end - start.corner;
        let mut texels = vec![T::zeroed(); size.element_product() as usize];
        for chart in run {
            let (left, width) = ((chart.place.corner.x - start.corner.x) as usize, chart.place.size.x as usize);
            for (row, own) in texels.chunks_mut(size.x as usize).zip(texels_of(chart).chunks(width)) {
                row[left..left + width].copy_from_slice(own);
            }
        }
        self.gpu.write_texels(pages, 0, [start.corner.x, start.corner.y, start.page], size.x, &texels);
    }
}

/// Whether vertices made for `old` are right for `new`.
fn same_layout(old: &LitChunk, new: &LitChunk) -> bool {
    let same = |pair: (&Option<LitChart>, &Option<LitChart>)| match pair {
        (Some(old), Some(new)) => {
            let sources = [old, new].map(|chart| chart.light.slots.iter().map(|slot| slot.source));
            let [old_sources, new_sources] = sources;
            (old.chart, old.place) == (new.chart, new.place) && old_sources.eq(new_sources)
        }
        (old, new) => old.is_none() && new.is_none(),
    };
    Arc::ptr_eq(&old.chunk, &new.chunk) && old.charts.iter().zip(&new.charts).all(same)
}

fn new_pages(gpu: &Gpu, size: [u32; 3]) -> [wgpu::Texture; 2] {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
    [TextureFormat::Rgba16Float, TextureFormat::Rgba8Unorm]
        .map(|format| gpu.device.create_texture(&texture_descriptor(size, format, usage)))
}

fn new_table(gpu: &Gpu, lights: usize) -> wgpu::Buffer {
    gpu.empty_buffer((lights * size_of::<[Vec4; 2]>()) as u64, wgpu::BufferUsages::STORAGE)
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    pages: &[wgpu::Texture; 2],
    table: &wgpu::Buffer,
) -> wgpu::BindGroup {
    let array =
        wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
    let [light, direction] = pages.each_ref().map(|pages| pages.create_view(&array));
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let resources = [
        BindingResource::TextureView(&light),
        BindingResource::TextureView(&direction),
        BindingResource::Sampler(&sampler),
        table.as_entire_binding(),
    ];
    gpu.bind_group(layout, &resources)
}
