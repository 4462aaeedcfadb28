//! The shaders, and a pipeline for each way of drawing, made when it is first needed.

use rustc_hash::FxHashMap;
use wgpu::{BindingType, CompareFunction, PrimitiveTopology, TextureViewDimension};

use crate::ViewMode;
use crate::gpu::Gpu;
use crate::mesh::{Layer, Vertex};
use crate::overlay::Mark;
use crate::target::{COLOUR, DEPTH};

/// One way of drawing. Surfaces are drawn in the order of this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pass {
    /// Depth alone, so that each pixel is then shaded once.
    Depth,
    Sky {
        section: bool,
    },
    Surface(Shading),
    Edges {
        wireframe: bool,
        section: bool,
    },
    Atlas,
    Grid,
    Marks {
        hidden: bool,
    },
}

/// The constants of `surface.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shading {
    pub layer: Layer,
    pub masked: bool,
    /// A mask's rim covers some of a pixel's samples, and so is smoothed.
    pub feathered: bool,
    pub mapped: bool,
    pub parallax: bool,
    pub glowing: bool,
    pub section: bool,
    pub slots: bool,
    pub wall_grid: bool,
    pub mode: u8,
}

impl Shading {
    fn constants(self) -> Vec<(&'static str, f64)> {
        vec![
            ("MODE", self.mode.into()),
            ("MAPPED", self.mapped.into()),
            ("PARALLAX", self.parallax.into()),
            ("GLOWING", self.glowing.into()),
            ("MASKED", self.masked.into()),
            ("FEATHERED", self.feathered.into()),
            ("LAYER", (self.layer as u8).into()),
            ("SECTION", self.section.into()),
            ("SLOTS", self.slots.into()),
            ("WALL_GRID", self.wall_grid.into()),
        ]
    }
}

/// The three bind groups.
pub(crate) struct Layouts {
    pub view: wgpu::BindGroupLayout,
    pub light: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let uniform = buffer(wgpu::BufferBindingType::Uniform);
        let storage = buffer(wgpu::BufferBindingType::Storage { read_only: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let (flat, pages) = (texture(TextureViewDimension::D2), texture(TextureViewDimension::D2Array));
        let layout = |types: &[BindingType]| {
            let entry = |(binding, &ty)| {
                let visibility =
                    if ty == uniform { wgpu::ShaderStages::VERTEX_FRAGMENT } else { wgpu::ShaderStages::FRAGMENT };
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        Self {
            view: layout(&[uniform, sampler, sampler]),
            light: layout(&[pages, pages, sampler, storage]),
            texture: layout(&[flat, flat, flat, flat, uniform]),
        }
    }
}

macro_rules! shader {
    ($($name:literal),*) => {
        concat!(include_str!("../../../shaders/view.wgsl"), $(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),*)
    };
}

/// All that differs between pipelines.
struct Recipe {
    source: &'static str,
    vertex: &'static str,
    fragment: &'static str,
    constants: Vec<(&'static str, f64)>,
    buffer: Option<wgpu::VertexBufferLayout<'static>>,
    primitive: wgpu::PrimitiveState,
    textured: bool,
    /// Covers what is behind it, and writes depth.
    opaque: bool,
    compare: CompareFunction,
}

impl Pass {
    /// Whether it hides all that is behind its triangles.
    pub fn is_whole(self) -> bool {
        match self {
            Self::Sky { section } => !section,
            Self::Surface(shading) => shading.layer <= Layer::Ground && !shading.masked && !shading.section,
            _ => false,
        }
    }

    fn recipe(self) -> Recipe {
        let flat = |source| Recipe {
            source,
            vertex: "vertex",
            fragment: "fragment",
            constants: Vec::new(),
            buffer: None,
            primitive: wgpu::PrimitiveState::default(),
            textured: false,
            opaque: false,
            compare: CompareFunction::GreaterEqual,
        };
        let surface = |shading: Shading| Recipe {
            constants: shading.constants(),
            buffer: Some(buffer_of::<Vertex>(&Vertex::ATTRIBUTES, wgpu::VertexStepMode::Vertex)),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            textured: true,
            opaque: shading.layer <= Layer::Ground,
            ..flat(shader!("light", "surface", "ground"))
        };
        match self {
            Self::Depth => {
                Recipe { vertex: "depth_vertex", fragment: "depth", textured: false, ..surface(Shading::default()) }
            }
            Self::Sky { section } => Recipe { fragment: "sky", ..surface(Shading { section, ..Shading::default() }) },
            Self::Surface(shading) => surface(shading),
            Self::Edges { wireframe, section } => Recipe {
                vertex: "edge_vertex",
                fragment: "edge",
                primitive: wgpu::PrimitiveState { topology: PrimitiveTopology::LineList, ..Default::default() },
                textured: false,
                opaque: false,
                ..surface(Shading {
                    mode: u8::from(wireframe) * ViewMode::Wireframe as u8,
                    section,
                    ..Shading::default()
                })
            },
            Self::Atlas => flat(shader!("light", "atlas")),
            Self::Grid => flat(shader!("grid")),
            Self::Marks { hidden } => Recipe {
                constants: vec![("HIDDEN", hidden.into())],
                buffer: Some(buffer_of::<Mark>(&Mark::ATTRIBUTES, wgpu::VertexStepMode::Instance)),
                compare: if hidden { CompareFunction::Less } else { CompareFunction::GreaterEqual },
                ..flat(shader!("overlay"))
            },
        }
    }
}

fn buffer_of<T>(
    attributes: &'static [wgpu::VertexAttribute],
    step_mode: wgpu::VertexStepMode,
) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub layouts: Layouts,
    modules: FxHashMap<&'static str, wgpu::ShaderModule>,
    made: FxHashMap<(Pass, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            device: gpu.device.clone(),
            layouts: Layouts::new(gpu),
            modules: FxHashMap::default(),
            made: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, pass: Pass, samples: u32) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(pass, samples)) {
            let pipeline = self.make(pass, samples);
            self.made.insert((pass, samples), pipeline);
        }
        &self.made[&(pass, samples)]
    }

    fn make(&mut self, pass: Pass, samples: u32) -> wgpu::RenderPipeline {
        let (recipe, device) = (pass.recipe(), &self.device);
        let module = &*self.modules.entry(recipe.source).or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(recipe.source.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let groups = [Some(&self.layouts.view), Some(&self.layouts.light), Some(&self.layouts.texture)];
        let bind_group_layouts = &groups[..2 + usize::from(recipe.textured)];
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let options = wgpu::PipelineCompilationOptions { constants: &recipe.constants, ..Default::default() };
        let target = wgpu::ColorTargetState {
            format: COLOUR,
            blend: (!recipe.opaque).then_some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: if pass == Pass::Depth { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::COLOR },
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{pass:?}")),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: options.clone(),
                buffers: &[recipe.buffer],
            },
            primitive: recipe.primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(recipe.opaque),
                depth_compare: Some(recipe.compare),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: samples,
                alpha_to_coverage_enabled: matches!(pass, Pass::Surface(Shading { feathered: true, .. })),
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
