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
    solver::Stage,
    trace::{FAR, Hit},
};

/// Units from one column to the next.
const SPACING: f64 = 64.0;

/// The height of a column's first probe. Each next one is this many times as high, and a spacing more.
const LOWEST: f32 = 32.0;
const GROWTH: f32 = 1.5;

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
pub(crate) fn probes_over(stage: &Stage, sheet: &Sheet) -> (Vec<Probe>, u64) {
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
    let lamps: Vec<&Lamp> = stage.lights.lamps.iter().filter(|lamp| lamp.is_in_range(&bounds)).collect();
    let rays = (positions.len() * stage.quality.probe_rays()) as u64;
    (positions.into_iter().map(|position| measure(stage, &lamps, position)).collect(), rays)
}

fn measure(stage: &Stage, lamps: &[&Lamp], position: Vec3) -> Probe {
    let mut light = direct_light(stage, lamps, position);
    add_gathered(stage, position, &mut light);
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

fn add_gathered(stage: &Stage, position: Vec3, light: &mut Layers) {
    let directions: Vec<Vec3> = sphere(stage.quality.probe_rays(), noise(position, 102)).collect();
    let (mut hits, mut arriving) = (vec![Hit::MISS; directions.len()], Mix::default());
    stage.scene.cast(position, &directions, FAR, &mut hits);
    let share = 4.0 / directions.len() as f32;
    for (direction, hit) in directions.into_iter().zip(hits) {
        let (link, emitted) = stage.landing(position, direction, hit, false);
        arriving.dynamic.clear();
        let fixed = stage.radiance.read(link, &mut arriving) + emitted;
        for (source, arriving) in arriving.dynamic.iter().map(|part| (Some(part.0), part.1)).chain([(None, fixed)]) {
            let sides = light.layer(source);
            (0..3).for_each(|axis| {
                sides[2 * axis + usize::from(direction[axis] < 0.0)] += arriving * direction[axis].abs() * share
            });
        }
    }
}
