//! What the solver knows of one surface.

mod coat;
mod ground;
mod paint;
mod samples;
mod smoothing;

use std::sync::Arc;

use glam::{DVec3, Vec3};
use hammerite_core::{BrushKind, Chart, Chunk, Entity, Map, PatchId, Properties, Surface, SurfaceKind};

pub(crate) use coat::Coat;
pub(crate) use ground::{ground_coat, ground_quads, ground_samples, ground_textures};
pub(crate) use paint::{Paint, Palette};
pub(crate) use samples::{Samples, Standing};
pub(crate) use smoothing::Smoothing;

use crate::{
    ChartLight, Probe, Slot,
    aabb::Aabb,
    direct::Direct,
    keys,
    layers::{Layers, Modulations, brightness, pack_direction, unpack_direction},
    lightmap::to_texel,
    lights::{self, Rig},
};

/// The angle up to which a patch is smooth unless it says otherwise.
const PATCH_SMOOTHING: f64 = 75.0;

/// What the owner of a chunk says about its light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finish {
    /// The cosine of the largest angle that is smoothed over; 1 for none.
    pub smooth: f32,
    pub casts_shadow: bool,
    /// What the emission that it casts is multiplied by.
    pub glow: f32,
    /// What Quake's lights are raised to on it.
    pub least: Vec3,
}

impl Finish {
    pub fn of(chunk: &Chunk, map: &Map) -> Self {
        let nothing = Properties::default();
        let (id, kind) = (chunk.key.brush, chunk.surfaces.first().map_or(SurfaceKind::Wall, |surface| surface.kind));
        let (properties, owner, is_wall) = match (map.brush(id), map.patches.get(PatchId(id.0))) {
            (Some(brush), _) => (&brush.properties, brush.entity, BrushKind::is_structural(brush.kind)),
            (_, Some(patch)) => (&patch.properties, patch.entity, false),
            _ => (&nothing, None, false),
        };
        let owner = owner.and_then(|id| map.entities.get(id));
        let is_curve = kind == SurfaceKind::Patch;
        let degrees = properties.number(keys::SMOOTH).unwrap_or(if is_curve { PATCH_SMOOTHING } else { 0.0 });
        let casts =
            properties.flag(keys::SHADOW).unwrap_or_else(|| owner.is_none_or(|owner| lights::casts_shadow(owner, map)));
        let least = lights::least_light(owner.map_or(properties, |owner| &owner.properties));
        Self {
            smooth: degrees.clamp(0.0, 89.9).to_radians().cos() as f32,
            casts_shadow: is_wall || (casts && kind != SurfaceKind::Liquid),
            glow: properties.number(keys::GLOW).unwrap_or(1.0).clamp(0.0, 1e4) as f32,
            least,
        }
    }

    /// Whether two states of an entity are sure to give its brushes the same finish.
    pub fn is_same_for(old: &Entity, new: &Entity) -> bool {
        let says = |owner: &Entity| (lights::least_light(&owner.properties), lights::asks_for_shadow(owner));
        says(old) == says(new)
    }
}

/// The chart of a surface, if it is one that takes light.
pub(crate) fn chart_of(surface: &Surface) -> Option<Chart> {
    let look = &surface.look;
    (!look.hidden && !look.is_sky()).then(|| Chart::covering(&surface.points, surface.normal, look.lightmap_scale))
}

/// Light that has bounced, or come from the sky or from an emissive texture.
#[derive(Clone, Default)]
pub(crate) struct Bounced {
    pub light: Layers,
    /// Empty if not known.
    pub directions: Vec<[i8; 3]>,
}

/// A surface that takes light.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub chunk: Arc<Chunk>,
    pub index: usize,
    pub chart: Chart,
    pub finish: Finish,
    pub samples: Samples,
    pub coat: Coat,
    pub direct: Direct,
    pub bounced: Bounced,
    pub probes: Vec<Probe>,
}

impl Sheet {
    pub fn new(chunk: Arc<Chunk>, index: usize, chart: Chart, finish: Finish) -> Self {
        let (samples, coat, direct, bounced, probes) = Default::default();
        Self { chunk, index, chart, finish, samples, coat, direct, bounced, probes }
    }

    pub fn surface(&self) -> &Surface {
        &self.chunk.surfaces[self.index]
    }

    pub fn normal(&self) -> Vec3 {
        self.surface().normal.as_vec3()
    }

    /// The normal that a texel is lit with.
    #[inline]
    pub fn normal_at(&self, texel: usize) -> Vec3 {
        self.samples.normals.get(texel).copied().unwrap_or_else(|| self.normal())
    }

    pub fn bounds(&self) -> Aabb {
        bounds_of(self.surface())
    }

    /// Round everywhere that its shadow rays start from.
    pub fn surroundings(&self) -> Aabb {
        self.bounds().grown(2.0 * self.chart.scale as f32)
    }

    /// The point of the surface's plane at a position on the chart.
    pub fn point_at(&self, column: f64, row: f64) -> DVec3 {
        let (chart, surface) = (&self.chart, self.surface());
        let across =
            chart.axes[0] * (f64::from(chart.first.x) + column) + chart.axes[1] * (f64::from(chart.first.y) + row);
        across * chart.scale + surface.normal * surface.normal.dot(surface.points[0])
    }

    /// Where a texel is on the grid, whether or not that is on the surface.
    pub fn grid_point(&self, texel: usize) -> DVec3 {
        let width = self.chart.size.x as usize;
        self.point_at((texel % width) as f64, (texel / width) as f64)
    }

    /// Whether a point is over the surface.
    pub fn covers(&self, point: Vec3) -> bool {
        let (point, normal) = (point.as_dvec3(), self.surface().normal);
        let is_left = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(normal) >= 0.0;
        self.surface().corners().any(|[a, b, c]| is_left(a, b) && is_left(b, c) && is_left(c, a))
    }

    /// A texel and the up to eight round it.
    #[inline]
    pub fn around(&self, texel: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = (self.chart.size.x as usize, self.chart.size.y as usize);
        let (x, y) = (texel % width, texel / width);
        let columns = x.saturating_sub(1)..(x + 2).min(width);
        (y.saturating_sub(1)..(y + 2).min(height))
            .flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The texels that have samples, in squares of four by four, so that neighbours in the list are neighbours.
    pub fn sampled_texels(&self) -> Vec<usize> {
        let (width, height) = (self.chart.size.x as usize, self.chart.size.y as usize);
        let mut texels = Vec::with_capacity(width * height);
        for top in (0..height).step_by(4) {
            for step in 0..width {
                let x = if top % 8 == 0 { step } else { width - 1 - step };
                texels
                    .extend((top..height.min(top + 4)).map(|y| y * width + x).filter(|&texel| self.samples.has(texel)));
            }
        }
        texels
    }

    /// Direct light and `bounced` together, fitted into the slots, and whether a direct light lost its slot.
    pub fn light(&self, bounced: &Layers, modulations: &Modulations) -> (Layers, bool) {
        let mut light = Layers::dark(self.chart.texels());
        light.add_scaled(&self.direct.light, 1.0);
        light.add_scaled(bounced, 1.0);
        let left_out = light.fit_slots(modulations);
        let is_direct = |source| self.direct.light.dynamic.iter().any(|part| part.0 == source);
        (light, self.direct.light.dynamic.len() > crate::SLOTS && left_out.into_iter().any(is_direct))
    }

    /// The light as it is stored and drawn.
    pub fn finished(&self, lights: &Rig) -> ChartLight {
        let (mut light, crowded) = self.light(&self.bounced.light, &lights.modulations);
        light.layers_mut().for_each(|layer| self.fill_buried(layer));
        let centre = self.bounds().centre();
        let slot = |(source, texels): (_, Vec<Vec3>)| {
            let position = lights.position_from(source, centre);
            Slot { source, position: position.unwrap_or(centre), texels: texels.into_iter().map(to_texel).collect() }
        };
        ChartLight {
            texels: light.fixed.iter().map(|light| to_texel(light + lights.surroundings.ambient)).collect(),
            directions: (0..self.chart.texels()).map(|texel| self.direction(texel)).collect(),
            slots: light.dynamic.into_iter().map(slot).collect(),
            crowded,
            probes: self.probes.clone(),
        }
    }

    fn direction(&self, texel: usize) -> [i8; 3] {
        let part = |light: &Layers, directions: &[[i8; 3]]| {
            let weight = light.fixed.get(texel).copied().map_or(0.0, brightness);
            (directions.get(texel).map_or(Vec3::ZERO, |direction| unpack_direction(*direction)) * weight, weight)
        };
        let (direct, bounced) =
            (part(&self.direct.light, &self.direct.directions), part(&self.bounced.light, &self.bounced.directions));
        pack_direction(direct.0 + bounced.0, direct.1 + bounced.1)
    }

    /// Gives texels without a sample the mean of the others, for an edit that uncovers them to start from.
    pub fn fill_unsampled(&self, light: &mut Layers) {
        for layer in light.layers_mut() {
            let (sampled, others): (Vec<_>, Vec<_>) = (0..layer.len()).partition(|&texel| self.samples.has(texel));
            let mean = sampled.iter().map(|&texel| layer[texel]).sum::<Vec3>() / sampled.len().max(1) as f32;
            others.into_iter().for_each(|texel| layer[texel] = mean);
        }
    }

    /// A texel that has no sample may still be filtered with some that have, so it takes their mean.
    fn fill_buried(&self, layer: &mut [Vec3]) {
        for texel in (0..layer.len()).filter(|&texel| !self.samples.has(texel)) {
            let sampled = self.around(texel).filter(|&other| self.samples.has(other));
            let (sum, count) =
                sampled.fold((Vec3::ZERO, 0.0_f32), |(sum, count), other| (sum + layer[other], count + 1.0));
            layer[texel] = sum / count.max(1.0);
        }
    }
}

pub(crate) fn bounds_of(surface: &Surface) -> Aabb {
    surface.points.iter().map(|point| point.as_vec3()).collect()
}
