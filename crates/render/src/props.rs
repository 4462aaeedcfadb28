//! Props on the GPU. Each is uploaded when it comes into view, with the light of the probes round it in its vertices.

use std::ops::Range;

use glam::Vec3;
use hammerite_bake::{AmbientCube, Lightmap};
use hammerite_core::{Bounds, ChunkKey, World};
use hammerite_material::{ModelPart, Prop, Props};
use imbl::ordmap::DiffItem;
use rustc_hash::FxHashMap;

use crate::batches::{Batches, Draw};
use crate::camera::Frustum;
use crate::gpu::Gpu;
use crate::mesh::{Layer, Vertex};
use crate::textures::{TextureId, Textures};

/// A change of light this near to a prop may have changed its probes.
const PROBE_REACH: f64 = 256.0;
/// Stands in where there is no light, much as it does on walls.
const NEUTRAL: [f32; 6] = [0.55, 0.5, 0.85, 0.42, 0.7, 0.64];

struct Uploaded {
    vertices: Range<u32>,
    indices: Range<u32>,
    parts: Vec<(TextureId, Range<u32>)>,
    light: AmbientCube,
    is_light_stale: bool,
}

#[derive(Default)]
pub(crate) struct PropStage {
    props: Props,
    uploaded: FxHashMap<u32, Uploaded>,
    lightmap: Lightmap,
}

impl PropStage {
    pub fn show(&mut self, props: &Props, batches: &mut Batches, textures: &mut Textures) {
        let old = std::mem::replace(&mut self.props, props.clone());
        for change in old.diff(props) {
            let (DiffItem::Add(id, prop) | DiffItem::Remove(id, prop) | DiffItem::Update { new: (id, prop), .. }) =
                change;
            self.free(*id, batches);
            prop.model.parts.iter().for_each(|part| _ = textures.id_in(&prop.model.textures, &part.texture));
        }
    }

    /// Notes that the light of some chunks has changed.
    pub fn relight(&mut self, lightmap: Option<&Lightmap>, world: &World, chunks: &[ChunkKey]) {
        self.lightmap = lightmap.cloned().unwrap_or_default();
        if !self.uploaded.is_empty() {
            let chunks = chunks.iter().filter_map(|key| world.chunk(*key));
            let changed = chunks.fold(Bounds::EMPTY, |all, chunk| all.union(&chunk.bounds)).grown(PROBE_REACH);
            for (id, uploaded) in &mut self.uploaded {
                let [min, max] = self.props[id].corners();
                uploaded.is_light_stale |= changed.touches(&Bounds { min, max });
            }
        }
    }

    /// Uploads the props in view that are missing or wrongly lit. Says how many vertices that took.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        frustum: &Frustum,
        world: &World,
        batches: &mut Batches,
        textures: &mut Textures,
    ) -> usize {
        let mut count = 0;
        for (id, prop) in self.props.clone().iter().filter(|(_, prop)| may_see(frustum, prop)) {
            let mut old = self.uploaded.get_mut(id);
            if old.as_mut().is_some_and(|old| !std::mem::take(&mut old.is_light_stale)) {
                continue;
            }
            let light = light_on(prop, &self.lightmap, world);
            if old.is_none_or(|old| old.light != light) {
                self.free(*id, batches);
                let uploaded = upload(gpu, prop, light, batches, textures);
                batches.overflowed |= uploaded.is_none();
                count += uploaded.as_ref().map_or(0, |it| it.vertices.len());
                self.uploaded.extend(uploaded.map(|it| (*id, it)));
            }
        }
        count
    }

    pub fn draws(&self, frustum: &Frustum, is_in_sight: impl Fn(Bounds) -> bool) -> impl Iterator<Item = Draw> {
        let is_seen = move |prop: &Prop| may_see(frustum, prop) && is_in_sight(Bounds::around(prop.corners()));
        let seen = self.props.iter().filter(move |(_, prop)| is_seen(prop));
        let parts = seen.filter_map(|(id, _)| self.uploaded.get(id)).flat_map(|it| it.parts.iter().cloned());
        parts.map(|(texture, indices)| Draw { layer: Layer::Solid, texture, indices })
    }

    pub fn triangle_count(&self) -> usize {
        self.uploaded.values().map(|prop| prop.indices.len() / 3).sum()
    }

    fn free(&mut self, id: u32, batches: &mut Batches) {
        if let Some(old) = self.uploaded.remove(&id) {
            batches.vertices.free(old.vertices);
            batches.indices.free(old.indices);
        }
    }
}

fn may_see(frustum: &Frustum, prop: &Prop) -> bool {
    frustum.may_see(prop.corners().map(|corner| corner.as_vec3()))
}

/// At its middle, or at its top if it is sunk into a floor.
fn light_on(prop: &Prop, lightmap: &Lightmap, world: &World) -> AmbientCube {
    let [min, max] = prop.corners();
    let mut places = [min.midpoint(max), min.midpoint(max).with_y(max.y)].into_iter();
    let lit = places.find(|at| world.is_air(*at)).and_then(|at| lightmap.light_at(world, at, 0.0));
    lit.filter(|_| !lightmap.is_dark()).unwrap_or(AmbientCube(NEUTRAL.map(Vec3::splat)))
}

fn upload(
    gpu: &Gpu,
    prop: &Prop,
    light: AmbientCube,
    batches: &mut Batches,
    textures: &mut Textures,
) -> Option<Uploaded> {
    let (mut vertices, mut indices, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for part in &prop.model.parts {
        let start = indices.len() as u32;
        for is_back in [false, true].into_iter().filter(|is_back| part.is_two_sided || !is_back) {
            let wound = |&[a, b, c]: &[u32; 3]| if is_back { [a, c, b] } else { [a, b, c] };
            indices.extend(part.triangles.iter().flat_map(wound).map(|corner| vertices.len() as u32 + corner));
            vertices.extend(vertices_of(part, prop, &light, is_back));
        }
        parts.push((textures.id_in(&prop.model.textures, &part.texture), start..indices.len() as u32));
    }
    let (vertices, indices) = batches.store_apart(gpu, &vertices, &mut indices)?;
    parts.iter_mut().for_each(|(_, range)| *range = indices.start + range.start..indices.start + range.end);
    Some(Uploaded { vertices, indices, parts, light, is_light_stale: false })
}

fn vertices_of(part: &ModelPart, prop: &Prop, light: &AmbientCube, is_back: bool) -> impl Iterator<Item = Vertex> {
    let (to_world, side) = (prop.to_world.as_affine3a(), if is_back { -1.0 } else { 1.0 });
    (0..part.positions.len()).map(move |index| {
        let normal = to_world.transform_vector3(part.normals[index] * side).normalize_or_zero();
        let (position, uv) =
            (to_world.transform_point3(part.positions[index]), part.uv_map.transform_point2(part.uvs[index]));
        Vertex::of_prop(position, normal, uv, light.toward(normal) * part.colours[index])
    })
}
