//! Turns one chunk into vertices and triangles.

use std::hash::BuildHasher;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3};
use hammerite_bake::{LitChart, SLOTS};
use hammerite_core::{Bounds, Chart, Chunk, Decal, Surface, SurfaceKind, World};
use rustc_hash::FxBuildHasher;

use crate::light::Lighting;

/// No page of the lightmap, or no light in a slot.
const NONE: u16 = u16::MAX;
/// With no page, this in place of a width says that the tint is the root of a share of [`BRIGHTEST_PROP`].
const OWN_LIGHT: u16 = 1;
const BRIGHTEST_PROP: f32 = 16.0;
const LIQUID_OPACITY: u8 = 180;

/// `Vertex` in `surface.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: Vec3,
    texel: Vec2,
    light_texel: Vec2,
    normal: [i8; 4],
    chart: [u16; 2],
    /// The chart's first and last texel.
    chart_range: [u16; 4],
    slots: [u16; SLOTS],
    tint: [u8; 4],
}

impl Vertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Snorm8x4, 4 => Uint16x2, 5 => Uint16x4,
        6 => Uint16x4, 7 => Unorm8x4
    ];

    /// A vertex that carries its own light, and whose picture runs from 0 to 1.
    pub fn of_prop(position: Vec3, normal: Vec3, uv: Vec2, light: Vec3) -> Self {
        let tint =
            ((light / BRIGHTEST_PROP).map(f32::sqrt) * 255.0 + 0.5).extend(255.0).to_array().map(|part| part as u8);
        Self { position, texel: uv, chart: [NONE, OWN_LIGHT], tint, ..Self::zeroed() }.on_ground(normal, 255)
    }

    /// The same vertex, with what differs from point to point of a terrain.
    pub fn on_ground(mut self, normal: Vec3, opacity: u8) -> Self {
        (self.normal, self.tint[3]) = ((normal * 127.4).extend(0.0).to_array().map(|part| part as i8), opacity);
        self
    }
}

/// What is drawn over what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Layer {
    #[default]
    Solid,
    /// Terrain, in the material layer that it has most of.
    Ground,
    /// Its other material layers.
    Blend,
    Decal,
    Liquid,
}

/// The triangles of one chunk that one draw call can take.
pub(crate) struct Part {
    pub texture: Arc<str>,
    pub layer: Layer,
    pub triangles: Vec<u32>,
    pub edges: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub parts: Vec<Part>,
}

/// What only some views need, and so is not made until one asks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Extras {
    pub edges: bool,
    pub rooms: bool,
}

pub(crate) struct Mesher<'a> {
    pub world: &'a World,
    pub lighting: &'a Lighting,
    pub decals: &'a [(Bounds, Arc<Decal>)],
    pub extras: Extras,
}

impl Mesher<'_> {
    pub fn mesh(&self, chunk: &Chunk) -> Mesh {
        let mut mesh = Mesh::default();
        let decals: Vec<_> = self.decals.iter().filter(|(bounds, _)| bounds.touches(&chunk.bounds)).collect();
        for (index, surface) in chunk.surfaces.iter().enumerate() {
            if !self.world.is_drawn(surface) {
                continue;
            }
            let vertex = self.vertices_of(surface, self.lighting.chart(chunk.key, index, surface));
            // The ground itself is drawn apart, at the detail that each view needs.
            if surface.kind != SurfaceKind::Terrain {
                let layer = if surface.kind == SurfaceKind::Liquid { Layer::Liquid } else { Layer::Solid };
                let corners = surface.points.iter().map(|&point| vertex(point, surface.texel(point)));
                let (first, part) = mesh.add(&surface.look.texture, layer, corners);
                part.triangles.extend(surface.triangles.as_flattened().iter().map(|corner| first + corner));
                if self.extras.edges {
                    part.edges.extend(surface.outline_indices().into_iter().flatten().map(|corner| first + corner));
                }
            }
            for (_, decal) in &decals {
                for polygon in decal.clipped_to(surface) {
                    let corners = polygon.iter().map(|&(point, place)| vertex(point, place));
                    let (first, part) = mesh.add(&decal.texture.as_str().into(), Layer::Decal, corners);
                    part.triangles.extend((2..polygon.len() as u32).flat_map(|to| [first, first + to - 1, first + to]));
                }
            }
        }
        mesh
    }

    /// Differs when the colours of a chunk's rooms do.
    pub fn room_signature(&self, chunk: &Chunk) -> u64 {
        let rooms = chunk.surfaces.iter().map(|surface| self.room_colour(surface));
        rooms.fold(0, |signature, colour| FxBuildHasher.hash_one((signature, colour)))
    }

    /// Makes the vertex at a point of `surface`, given its texel.
    pub fn vertices_of<'a>(
        &self,
        surface: &'a Surface,
        lit: Option<&'a LitChart>,
    ) -> impl Fn(DVec3, DVec2) -> Vertex + 'a {
        let [red, green, blue] = self.room_colour(surface);
        let shared = Vertex {
            normal: (surface.normal * 127.0).round().extend(0.0).to_array().map(|part| part as i8),
            chart: lit.map_or([NONE, 0], |lit| [lit.place.page as u16, lit.layer_width() as u16]),
            chart_range: lit.map_or([0; 4], texel_range),
            slots: std::array::from_fn(|slot| lit.and_then(|lit| self.lighting.slot_number(lit, slot)).unwrap_or(NONE)),
            tint: [red, green, blue, if surface.kind == SurfaceKind::Liquid { LIQUID_OPACITY } else { 255 }],
            ..Vertex::zeroed()
        };
        // With no light, the density view still shows the texels that a bake would have.
        let unlit = || Chart::covering(&surface.points, surface.normal, surface.look.lightmap_scale);
        let chart = lit.map_or_else(unlit, |lit| lit.chart);
        let first = Vec2::new(shared.chart_range[0].into(), shared.chart_range[1].into()) + 0.5;
        move |point, texel| {
            let mut vertex = shared;
            (vertex.position, vertex.texel) = (point.as_vec3(), texel.as_vec2());
            vertex.light_texel = first + chart.locate(point).as_vec2();
            vertex
        }
    }

    /// Linear. Rooms with neighbouring numbers are far apart in hue.
    fn room_colour(&self, surface: &Surface) -> [u8; 3] {
        let Some(room) = self.extras.rooms.then(|| self.world.room_of(surface)).flatten() else { return [128; 3] };
        let hue = (f64::from(room.brush().0) * 0.618_034).fract();
        [0.0, 1.0, 2.0].map(|third| (130.0 + 100.0 * ((hue - third / 3.0) * std::f64::consts::TAU).cos()) as u8)
    }
}

fn texel_range(lit: &LitChart) -> [u16; 4] {
    let (first, last) = (lit.first_texel(), lit.first_texel() + lit.chart.size - 1);
    [first.x, first.y, last.x, last.y].map(|texel| texel as u16)
}

impl Mesh {
    /// Adds vertices, and gives the index of the first, and the part that their triangles belong in.
    fn add(&mut self, texture: &Arc<str>, layer: Layer, vertices: impl Iterator<Item = Vertex>) -> (u32, &mut Part) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        let found = self.parts.iter().position(|part| part.layer == layer && part.texture == *texture);
        let index = found.unwrap_or_else(|| {
            self.parts.push(Part { texture: texture.clone(), layer, triangles: Vec::new(), edges: Vec::new() });
            self.parts.len() - 1
        });
        (first, &mut self.parts[index])
    }
}
