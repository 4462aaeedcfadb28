//! A frame: which passes a view takes, and in what order.

use hammerite_material::{Picture, Props};
use wgpu::{BindingResource, FilterMode, MipmapFilterMode};

use crate::batches::Draw;
use crate::camera::Frustum;
use crate::gpu::Gpu;
use crate::mesh::{Extras, Layer};
use crate::pipelines::{Pass, Pipelines, Shading};
use crate::stage::Stage;
use crate::view::ViewUniform;
use crate::{Overlay, RenderError, Scene, Tally, Target, View, ViewMode};

const SAMPLES: u32 = 4;

/// Keeps a scene on the GPU, and draws views of it.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    stage: Stage,
    view_buffer: wgpu::Buffer,
    /// With smooth filtering, and with crisp.
    view_groups: [wgpu::BindGroup; 2],
}

impl Renderer {
    /// A renderer on a device that was asked for with [`device_descriptor`](crate::device_descriptor).
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, adapter: &wgpu::AdapterInfo) -> Self {
        Self::on(Gpu::new(device, queue, adapter))
    }

    /// A renderer with a device of its own, which needs no display.
    pub fn headless() -> Result<Self, RenderError> {
        Ok(Self::on(Gpu::headless()?))
    }

    fn on(gpu: Gpu) -> Self {
        let pipelines = Pipelines::new(&gpu);
        let view_buffer = gpu.empty_buffer(size_of::<ViewUniform>() as u64, wgpu::BufferUsages::UNIFORM);
        let nearest = tiling_sampler(&gpu, FilterMode::Nearest, FilterMode::Nearest);
        let view_groups = [FilterMode::Linear, FilterMode::Nearest].map(|magnified| {
            let tiling = tiling_sampler(&gpu, magnified, FilterMode::Linear);
            let [tiling, nearest] = [&tiling, &nearest].map(BindingResource::Sampler);
            gpu.bind_group(&pipelines.layouts.view, &[view_buffer.as_entire_binding(), tiling, nearest])
        });
        Self { stage: Stage::new(&gpu, &pipelines.layouts), gpu, pipelines, view_buffer, view_groups }
    }

    /// Makes `scene` the one that is drawn. The cost follows what has changed since the last one.
    pub fn show(&mut self, scene: &Scene) {
        self.stage.show(scene);
    }

    /// Makes `props` the models that are drawn in it. The cost follows what has changed.
    pub fn show_props(&mut self, props: &Props) {
        self.stage.props.show(props, &mut self.stage.batches, &mut self.stage.textures);
    }

    /// Whether textures are still loading, so that the scene should soon be shown and drawn again.
    pub fn is_busy(&self) -> bool {
        self.stage.textures.is_loading()
    }

    /// Waits for the textures that are still loading.
    pub fn finish_loading(&mut self) {
        self.stage.tally.textures += self.stage.textures.receive(true);
    }

    /// Whether the adapter is the processor. Only then does [`View::hurried`] change the picture.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software
    }

    /// Whether part of a scene has been left out, because the device had no room for it.
    pub fn has_overflowed(&self) -> bool {
        self.stage.batches.overflowed
    }

    /// How many triangles the scene has, with terrain and models as the last view had them.
    pub fn triangle_count(&self) -> usize {
        let ground: usize = self.stage.grounds.draws(false).iter().map(|draw| draw.indices.len() / 3).sum();
        self.stage.batches.triangle_count() + ground + self.stage.props.triangle_count()
    }

    /// What has been done since this was last called.
    pub fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.stage.tally)
    }

    /// Draws a view of the scene, and says whether `target` has a new texture.
    pub fn draw(&mut self, target: &mut Target, view: &View, overlays: &[&Overlay]) -> bool {
        let size = view.size.map(|side| side.clamp(1, self.gpu.device.limits().max_texture_dimension_2d));
        let is_new = target.resize(&self.gpu, size);
        let edges = view.edges || view.mode == ViewMode::Wireframe;
        self.stage.provide(Extras { edges, rooms: view.mode == ViewMode::Rooms });
        self.stage.provide_ground(view);
        self.stage.provide_props(view);
        self.stage.lighting.set_time(view.seconds);
        self.gpu.queue.write_buffer(
            &self.view_buffer,
            0,
            bytemuck::bytes_of(&view.uniform(size, self.stage.suns.first())),
        );
        let gpu = self.gpu.clone();
        let samples = if self.is_hurried(view) { 1 } else { SAMPLES };
        gpu.submit(|encoder| {
            let Some(pass) = target.begin(&gpu, encoder, samples) else { return };
            let mut frame = Frame { pass, samples, current: None, renderer: self };
            frame.draw(view, overlays, edges);
        });
        is_new
    }

    /// Waits for the frames so far to be finished.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.gpu.wait()
    }

    /// The picture last drawn into `target`.
    pub fn read(&self, target: &Target) -> Result<Picture, RenderError> {
        target.read(&self.gpu)
    }

    fn is_hurried(&self, view: &View) -> bool {
        view.hurried && self.gpu.is_software
    }

    /// How `draw` is shaded in `view`, if it is drawn at all.
    fn pass_for(&self, draw: &Draw, view: &View) -> Option<Pass> {
        let (texture, section) = (self.stage.textures.bound(draw.texture), view.section.is_some());
        if texture.is_sky && draw.layer == Layer::Solid {
            return Some(Pass::Sky { section });
        }
        // The layers of a terrain must all be one pass, which keeps them in order.
        let is_plain = matches!(draw.layer, Layer::Ground | Layer::Blend);
        let textured = matches!(view.mode, ViewMode::Lit | ViewMode::Unlit);
        let mapped = texture.is_mapped && !is_plain && view.mode == ViewMode::Lit && !self.is_hurried(view);
        let shading = Shading {
            layer: draw.layer,
            masked: texture.is_masked && !is_plain && draw.layer != Layer::Decal,
            feathered: texture.is_masked && draw.layer == Layer::Solid && !self.is_hurried(view),
            mapped,
            parallax: mapped && !self.gpu.is_software,
            glowing: texture.is_glowing && !is_plain && textured,
            section,
            slots: self.stage.lighting.has_slots() && matches!(view.mode, ViewMode::Lit | ViewMode::LightOnly),
            wall_grid: view.wall_grid.is_some(),
            mode: view.mode as u8,
        };
        (textured || !matches!(draw.layer, Layer::Decal | Layer::Blend)).then_some(Pass::Surface(shading))
    }
}

/// A view while it is being drawn.
struct Frame<'a> {
    pass: wgpu::RenderPass<'a>,
    samples: u32,
    current: Option<Pass>,
    renderer: &'a mut Renderer,
}

impl Frame<'_> {
    fn draw(&mut self, view: &View, overlays: &[&Overlay], edges: bool) {
        let stage = &self.renderer.stage;
        self.pass.set_bind_group(0, &self.renderer.view_groups[usize::from(view.crisp)], &[]);
        self.pass.set_bind_group(1, &stage.lighting.group, &[]);
        self.pass.set_vertex_buffer(0, stage.batches.vertices.slice());
        self.pass.set_index_buffer(stage.batches.indices.slice(), wgpu::IndexFormat::Uint32);
        if view.mode == ViewMode::Atlas {
            return self.quad(Pass::Atlas);
        }
        let frustum = Frustum::new(&view.camera, view.aspect(), view.section);
        if view.mode != ViewMode::Wireframe {
            self.surfaces(view, &frustum);
        }
        if view.grid.is_some() {
            self.quad(Pass::Grid);
        }
        if edges {
            self.switch(Pass::Edges { wireframe: view.mode == ViewMode::Wireframe, section: view.section.is_some() });
            for draw in
                self.renderer.stage.batches.draws(&frustum, true).into_iter().chain(
                    self.renderer.stage.grounds.draws(true).into_iter().filter(|_| view.mode == ViewMode::Wireframe),
                )
            {
                self.pass.draw_indexed(draw.indices, 0, 0..1);
            }
        }
        overlays.iter().for_each(|overlay| self.marks(overlay));
    }

    fn surfaces(&mut self, view: &View, frustum: &Frustum) {
        let stage = &mut self.renderer.stage;
        let sight = stage.culler.look(view);
        stage.tally.cells += sight.as_ref().map_or(0, |sight| sight.cells.len());
        let mut draws = sight
            .as_ref()
            .map_or_else(|| stage.batches.draws(frustum, false), |it| stage.batches.draws_in(frustum, it));
        draws.extend(stage.grounds.draws_in(sight.as_ref(), false));
        draws.extend(stage.props.draws(frustum, |bounds| sight.as_ref().is_none_or(|it| it.has_box(bounds))));
        let mut passes: Vec<(Pass, Draw)> =
            draws.into_iter().filter_map(|draw| Some((self.renderer.pass_for(&draw, view)?, draw))).collect();
        passes.sort_by_key(|(pass, _)| *pass);
        for (_, draw) in passes.iter().filter(|(pass, _)| pass.is_whole()) {
            self.switch(Pass::Depth);
            self.pass.draw_indexed(draw.indices.clone(), 0, 0..1);
        }
        for (pass, draw) in passes {
            self.switch(pass);
            let stage = &mut self.renderer.stage;
            stage.tally.draws += 1;
            stage.tally.triangles += draw.indices.len() / 3;
            self.pass.set_bind_group(2, &stage.textures.bound(draw.texture).group, &[]);
            self.pass.draw_indexed(draw.indices, 0, 0..1);
        }
    }

    fn marks(&mut self, overlay: &Overlay) {
        let Some((buffer, count)) = overlay.on(&self.renderer.gpu) else { return };
        self.pass.set_vertex_buffer(0, buffer.slice(..));
        for hidden in [true, false] {
            self.switch(Pass::Marks { hidden });
            self.pass.draw(0..6, 0..count);
        }
    }

    fn quad(&mut self, pass: Pass) {
        self.switch(pass);
        self.pass.draw(0..6, 0..1);
    }

    fn switch(&mut self, pass: Pass) {
        if self.current.replace(pass) != Some(pass) {
            self.pass.set_pipeline(self.renderer.pipelines.get(pass, self.samples));
        }
    }
}

fn tiling_sampler(gpu: &Gpu, mag_filter: FilterMode, min_filter: FilterMode) -> wgpu::Sampler {
    let is_smooth = (mag_filter, min_filter) == (FilterMode::Linear, FilterMode::Linear);
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter,
        min_filter,
        mipmap_filter: if min_filter == FilterMode::Linear {
            MipmapFilterMode::Linear
        } else {
            MipmapFilterMode::Nearest
        },
        anisotropy_clamp: if is_smooth && !gpu.is_software { 16 } else { 1 },
        ..Default::default()
    })
}
