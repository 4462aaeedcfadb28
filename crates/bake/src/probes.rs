//! The light in the air, for things that move through it. Probes stand in columns over every floor.

use glam::{DVec3, Vec3};
use hammerite_core::World;

use crate::{
    Lightmap, Source, Texel,
    aabb::Aabb,
    direct::Sum,
    layers::{Layers, Mix},
    lightmap::{from_texel, to_texel},
    lights::{Lamp, Shape},
    sampling::{noise, sphere},
    sheet::{Sheet, Standing},
    solver::{Arrival, Stage, Tally},
    trace::{FAR, Stream},
};

/// Units from one column to the next.
const SPACING: f64 = 64.0;

/// The height of a column's first probe. Each next one is this many times as high, and a spacing more.
const LOWEST: f32 = 32.0;
const GROWTH: f32 = 2.0;

/// A floor is a surface whose normal points up at least this much.
const LEAST_LEVEL: f64 = 0.5;

/// How many of the nearest probes are blended.
const BLENDED: usize = 8;

const AXES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// What a lightmap would hold on walls that face +X, -X, +Y, -Y, +Z and -Z at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AmbientCube(pub [Vec3; 6]);

impl AmbientCube {
    /// The light on a surface with this unit normal.
    pub fn toward(&self, normal: Vec3) -> Vec3 {
        AXES.iter().zip(self.0).map(|(axis, light)| light * axis.dot(normal).max(0.0).powi(2)).sum()
    }
}

/// The light at one point of the air, as the sides of an [`AmbientCube`].
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    /// Where it is.
    pub position: Vec3,
    /// The static light.
    pub sides: [Texel; 6],
    /// Up to [`SLOTS`](crate::SLOTS) dynamic lights.
    pub slots: Vec<(Source, [Texel; 6])>,
}

impl Probe {
    /// Its light, with each slot multiplied by its `tint`.
    pub fn cube(&self, tint: impl Fn(Source) -> Vec3) -> AmbientCube {
        AmbientCube(std::array::from_fn(|side| {
            let slots = self.slots.iter().map(|(source, sides)| from_texel(sides[side]) * tint(*source));
            from_texel(self.sides[side]) + slots.sum::<Vec3>()
        }))
    }
}

impl Lightmap {
    /// Every probe.
    pub fn probes(&self) -> impl Iterator<Item = &Probe> {
        self.charts().flat_map(|(_, lit)| &lit.light.probes)
    }

    /// The light at a point of the air at some moment, blended from the nearest probes that it can see.
    pub fn light_at(&self, world: &World, point: DVec3, seconds: f64) -> Option<AmbientCube> {
        let below = world.raycast(point, DVec3::NEG_Y, |_, _| true).map_or(point, |hit| hit.point);
        let around = hammerite_core::Bounds::new(point, below).grown(3.0 * SPACING);
        let chunks = world.chunks_touching(around).into_iter().filter_map(|chunk| self.chunk(chunk.key));
        let probes = chunks.flat_map(|lit| lit.charts.iter().flatten()).flat_map(|lit| &lit.light.probes);
        let mut near: Vec<(f64, &Probe)> =
            probes.map(|probe| (probe.position.as_dvec3().distance(point), probe)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_seen = |&(distance, probe): &(f64, &Probe)| {
            let toward = (probe.position.as_dvec3() - point).normalize_or(DVec3::Y);
            world
                .raycast(point, toward, |surface, _| {
                    !surface.look.is_mask() && surface.kind != hammerite_core::SurfaceKind::Liquid
                })
                .is_none_or(|hit| hit.distance >= distance)
        };
        let seen: Vec<_> = near.into_iter().take(4 * BLENDED).filter(is_seen).take(BLENDED).collect();
        // Weights reach nothing just past the farthest, so that light does not jump when another takes its place.
        let limit = seen.last()?.0 * 1.01 + 1.0;
        let weight = |distance: f64| ((limit - distance) / (distance + 1.0)).powi(2) as f32;
        let total: f32 = seen.iter().map(|probe| weight(probe.0)).sum();
        Some(seen.iter().fold(AmbientCube::default(), |sum, (distance, probe)| {
            let cube = probe.cube(|source| self.tint(source, seconds));
            AmbientCube(std::array::from_fn(|side| sum.0[side] + cube.0[side] * weight(*distance) / total))
        }))
    }
}

/// The probes over a sheet, and the rays spent on them.
pub(crate) fn probes_over(stage: &Stage, sheet: &Sheet, stream: &mut Stream) -> (Vec<Probe>, u64) {
    if sheet.surface().normal.y < LEAST_LEVEL || !sheet.finish.casts_shadow {
        return (Vec::new(), 0);
    }
    let chart = &sheet.chart;
    let every = (SPACING / chart.scale).round().max(1.0) as i32;
    let is_column = |texel: usize| {
        let at = chart.first + glam::IVec2::new(texel as i32 % chart.size.x as i32, texel as i32 / chart.size.x as i32);
        sheet.samples.standings[texel] == Standing::Inside
            && at.rem_euclid(glam::IVec2::splat(every)) == glam::IVec2::splat(every / 2)
    };
    let column = |texel: usize| {
        let foot = sheet.samples.points[texel];
        let room = stage.scene.cast_one(foot, Vec3::Y, FAR).distance;
        let heights =
            std::iter::successors(Some(LOWEST.min(room / 2.0)), |height| Some(height * GROWTH + SPACING as f32));
        heights.take_while(move |&height| height < room - 8.0 && room < FAR).map(move |height| foot + Vec3::Y * height)
    };
    let positions: Vec<Vec3> = (0..chart.texels()).filter(|&texel| is_column(texel)).flat_map(column).collect();
    if positions.is_empty() {
        return (Vec::new(), 0);
    }
    let bounds: Aabb = positions.iter().copied().collect();
    let lamps: Vec<&Lamp> = stage.lights.reaching(bounds).map(|(_, lamp)| lamp).collect();
    let (rays, mut probes) = (stage.quality.probe_rays(), Vec::with_capacity(positions.len()));
    let mut arrivals = Vec::new();
    for together in positions.chunks(4) {
        stream.clear();
        together.iter().for_each(|&position| stream.push_from(position, sphere(rays, noise(position, 102))));
        stage.scene.trace(stream);
        for (index, &position) in together.iter().enumerate() {
            stage.land(stream, index * rays..(index + 1) * rays, position, false, &mut arrivals);
            probes.push(measure(stage, &lamps, position, &arrivals));
        }
    }
    (probes, (positions.len() * rays) as u64)
}

fn measure(stage: &Stage, lamps: &[&Lamp], position: Vec3, arrivals: &[Arrival]) -> Probe {
    let mut light = direct_light(stage, lamps, position);
    add_gathered(stage, arrivals, &mut light);
    light.fit_slots(&stage.lights.modulations);
    let sides = |light: &[Vec3], ambient: Vec3| std::array::from_fn(|side| to_texel(light[side] + ambient));
    let slots = light.dynamic.iter().map(|(source, light)| (*source, sides(light, Vec3::ZERO))).collect();
    Probe { position, sides: sides(&light.fixed, stage.lights.surroundings.ambient), slots }
}

fn direct_light(stage: &Stage, lamps: &[&Lamp], position: Vec3) -> Layers {
    let mut sum = Sum::new(AXES.len());
    for lamp in lamps.iter().filter(|lamp| lamp.is_in_range(&Aabb::at(position))) {
        let (toward, strength) = lamp.arriving(position);
        let is_seen = || match lamp.shape {
            Shape::Ball { centre, .. } => stage.scene.cast_one(position, centre - position, 0.999).distance >= 0.999,
            Shape::Sun { .. } => stage.is_sky(stage.scene.cast_one(position, toward, FAR)),
        };
        if strength > 0.0 && is_seen() {
            sum.add(lamp, AXES.iter().map(|axis| strength * lamp.slanted(axis.dot(toward))).enumerate());
        }
    }
    sum.finish(stage.lights.surroundings.least)
}

/// A side is reached by the half of the rays that it faces, each by its cosine.
fn add_gathered(stage: &Stage, arrivals: &[Arrival], light: &mut Layers) {
    let (share, mut sides) = (4.0 / stage.quality.probe_rays() as f32, <[Tally; 6]>::default());
    for &Arrival { direction, link, emitted, .. } in arrivals {
        for (axis, part) in direction.to_array().into_iter().enumerate() {
            let side = 2 * axis + usize::from(part < 0.0);
            stage.radiance.read(link, part.abs() * share, &mut sides[side]);
            light.fixed[side] += emitted * part.abs() * share;
        }
    }
    let mut sum = Mix::default();
    for (side, tally) in sides.iter_mut().enumerate() {
        tally.empty_into(&mut sum);
        light.fixed[side] += sum.fixed;
        sum.dynamic.iter().for_each(|(source, part)| light.layer(Some(*source))[side] += part);
    }
}
