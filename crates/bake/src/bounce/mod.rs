//! Every bounce, for little more than the price of one.
//!
//! Each station traces a few rays once, and keeps where they landed. Passing light along those links until it is spent
//! takes no more rays, and gives a rough answer. One thorough gather then reads that answer. What it finds beyond what
//! the links find is the links' error, so it is added to them, and the light is passed along again.

mod blend;
mod emitters;
mod stations;

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use hammerite_core::{Cancelled, Observer};
use rayon::prelude::*;

pub(crate) use emitters::Emitter;

use crate::{
    aabb::Aabb,
    layers::{Mix, brightness, pack_direction},
    sampling::{hemisphere, noise},
    sheet::{Bounced, Sheet},
    solver::{Link, Radiance, Stage},
    trace::{FAR, Hit},
};
use blend::Blend;
use stations::{Station, Stations};

const LINKS: usize = 16;

/// Stations that one thread takes at a time.
const BATCH: usize = 64;

/// Light is spent when what is still to come is less than this share of it, at every station.
const ROUGH: f32 = 0.05;
const FINE: f32 = 0.004;

/// Light this dim needs no care.
const DIM: f32 = 0.002;

/// More than the whitest room needs.
const MOST_PASSES: usize = 300;

/// The bounced light on some sheets, with the rest of the level held as it is.
pub(crate) struct Bounces<'a> {
    sheets: &'a [(u32, &'a Sheet)],
    stations: Vec<Station>,
    blends: Vec<Blend>,
    links: Vec<[Link; LINKS]>,
    /// What each station gets besides what its links bring.
    sources: Vec<Mix>,
    light: Vec<Mix>,
    /// The sum of the directions that each station's static light comes from, weighted by brightness.
    directions: Vec<Vec3>,
    /// What the links of each sheet's stations reach.
    pub views: Vec<Aabb>,
    pub rays: u64,
}

impl<'a> Bounces<'a> {
    /// Places the stations and traces their links.
    pub fn new(stage: &Stage, sheets: &'a [(u32, &'a Sheet)], observer: &dyn Observer) -> Result<Self, Cancelled> {
        let shared = Stations::new(sheets, stage.quality);
        let blend = |(index, (_, sheet)): (usize, &(u32, &Sheet))| {
            observer.checkpoint().map(|()| Blend::new(stage, sheet, index, &shared))
        };
        let mut blends: Vec<Blend> = sheets.par_iter().enumerate().map(blend).collect::<Result<_, _>>()?;
        let (count, mut stations) = (shared.all.len(), shared.all);
        blends.iter_mut().for_each(|blend| blend.settle(&mut stations, count));
        let count = stations.len();
        let (links, sources, light) =
            (vec![[0; LINKS]; count], vec![Mix::default(); count], vec![Mix::default(); count]);
        let mut bounces = Self {
            sheets,
            stations,
            blends,
            links,
            sources,
            light,
            directions: vec![Vec3::ZERO; count],
            views: Vec::new(),
            rays: 0,
        };
        bounces.link(stage, observer)?;
        Ok(bounces)
    }

    fn link(&mut self, stage: &Stage, observer: &dyn Observer) -> Result<(), Cancelled> {
        let link_one = |station: &Station, links: &mut [Link; LINKS], source: &mut Mix| {
            let (mut directions, mut hits) =
                (hemisphere(station.normal, LINKS, noise(station.point, 100)), [Hit::MISS; LINKS]);
            let directions: [Vec3; LINKS] = std::array::from_fn(|_| directions.next().unwrap_or_default());
            stage.scene.cast(station.point, &directions, FAR, &mut hits);
            let mut view = Aabb::at(station.point);
            for ((link, hit), direction) in links.iter_mut().zip(hits).zip(directions) {
                let emitted;
                (*link, emitted) = stage.landing(station.point, direction, hit, false);
                source.fixed += emitted / LINKS as f32;
                view = if *link == 0 { view } else { view.with(station.point + direction * hit.distance) };
            }
            view
        };
        let all = (&self.stations, &mut self.links, &mut self.sources).into_par_iter().with_min_len(BATCH);
        let views: Vec<Aabb> = all
            .map(
                |(station, links, source)| {
                    if observer.is_cancelled() { Aabb::EMPTY } else { link_one(station, links, source) }
                },
            )
            .collect();
        self.views = self
            .blends
            .par_iter()
            .map(|blend| blend.stations().fold(Aabb::EMPTY, |view, station| view.union(views[station])))
            .collect();
        self.rays += (self.stations.len() * LINKS) as u64;
        observer.checkpoint()
    }

    /// Passes light along the links until it is spent: roughly before [`Self::gather`], and finely after.
    pub fn settle(&mut self, stage: &mut Stage, finely: bool, observer: &dyn Observer) -> Result<(), Cancelled> {
        let mut last_change = f32::INFINITY;
        for pass in 0..MOST_PASSES {
            observer.checkpoint()?;
            let (worst, change) = self.pass(&stage.radiance);
            stage
                .radiance
                .shine(self.sheets, &stage.lights.modulations, |index| self.blends[index].spread(&self.light));
            // What is to come is a geometric series, and the last two passes give its ratio.
            let ratio = if pass == 0 { 0.9 } else { (change / last_change).min(0.98) };
            if change == 0.0 || worst * ratio / (1.0 - ratio) < if finely { FINE } else { ROUGH } {
                break;
            }
            last_change = change;
        }
        Ok(())
    }

    /// Returns the largest change as a share of a station's light, and the sum of all changes.
    fn pass(&mut self, radiance: &Radiance) -> (f32, f32) {
        let batches = (
            self.stations.par_chunks(BATCH),
            self.links.par_chunks(BATCH),
            self.sources.par_chunks(BATCH),
            self.light.par_chunks_mut(BATCH),
        );
        let changes = batches.into_par_iter().map(|(stations, links, sources, light)| {
            let (mut worst, mut total) = (0.0_f32, 0.0);
            for (index, light) in light.iter_mut().enumerate() {
                let before = light.brightness();
                follow(radiance, &links[index], light);
                light.add_scaled(&sources[index], 1.0);
                light.fixed = light.fixed.max(Vec3::ZERO);
                light.dynamic.iter_mut().for_each(|part| part.1 = part.1.max(Vec3::ZERO));
                let change = (light.brightness() - before).abs();
                if change > worst * (before + DIM) {
                    worst = worst.max(change / (light.brightness() + direct_at(self.sheets, &stations[index]) + DIM));
                }
                total += change;
            }
            (worst, total)
        });
        // Summed in order, so that the number of passes is the same on any number of threads.
        changes.collect::<Vec<_>>().into_iter().fold((0.0, 0.0), |sum, batch| (sum.0.max(batch.0), sum.1 + batch.1))
    }

    /// The thorough gather. It reports its progress from 0 to 1.
    pub fn gather(&mut self, stage: &Stage, observer: &dyn Observer) -> Result<(), Cancelled> {
        let counts: Vec<u16> = self.stations.par_iter().map(|station| self.rays_for(stage, station) as u16).collect();
        let (done, total) = (AtomicUsize::new(0), self.stations.len());
        let batches = (
            self.stations.par_chunks(BATCH),
            counts.par_chunks(BATCH),
            self.links.par_chunks(BATCH),
            self.sources.par_chunks_mut(BATCH),
            self.directions.par_chunks_mut(BATCH),
        );
        let rays = batches.into_par_iter().with_max_len(4).map(|(stations, counts, links, sources, directions)| {
            observer.checkpoint()?;
            let (mut gatherer, mut linked) = (Gatherer::new(stage, stations), Mix::default());
            for (index, station) in stations.iter().enumerate() {
                (sources[index], directions[index]) = gatherer.gather(station, counts[index].into());
                follow(&stage.radiance, &links[index], &mut linked);
                sources[index].add_scaled(&linked, -1.0);
            }
            observer.progress(done.fetch_add(stations.len(), Ordering::Relaxed) as f32 / total as f32);
            Ok(gatherer.rays)
        });
        self.rays += rays.sum::<Result<u64, Cancelled>>()?;
        Ok(())
    }

    /// Noise shows by how much of the light is bounced. The rough answer tells that, and owes nothing to the rays that
    /// it decides on, so the choice adds no bias.
    fn rays_for(&self, stage: &Stage, station: &Station) -> usize {
        let rough = self.blends[station.sheet as usize]
            .mean(station.texel as usize, |other| Vec3::splat(self.light[other].brightness()))
            .x;
        let share = (rough + DIM / 2.0) / (rough + direct_at(self.sheets, station) + DIM);
        let (fewest, most) = stage.quality.gather_rays();
        ((most as f32 * share * 0.7) as usize).next_power_of_two().clamp(fewest, most)
    }

    /// The result for each sheet.
    pub fn finish(mut self) -> Vec<Bounced> {
        (self.links, self.sources) = Default::default();
        let finish = |blend: Blend| {
            let mut light = blend.spread(&self.light);
            light.layers_mut().for_each(|layer| blend.fill_unsampled(layer));
            let direction = |(texel, light): (usize, &Vec3)| {
                let weighted = blend.mean(texel, |station| self.directions[station]);
                pack_direction(weighted, brightness(*light).max(weighted.length()))
            };
            Bounced { directions: light.fixed.iter().enumerate().map(direction).collect(), light }
        };
        self.blends.into_par_iter().map(finish).collect()
    }
}

fn direct_at(sheets: &[(u32, &Sheet)], station: &Station) -> f32 {
    brightness(sheets[station.sheet as usize].1.direct.light.total(station.texel as usize))
}

/// Sets `light` to the mean of what the links' texels reflect.
#[inline]
fn follow(radiance: &Radiance, links: &[Link; LINKS], light: &mut Mix) {
    light.dynamic.clear();
    light.fixed = links.iter().map(|&link| radiance.read(link, light)).sum::<Vec3>() / LINKS as f32;
    light.dynamic.iter_mut().for_each(|part| part.1 /= LINKS as f32);
}

/// Gathers for some stations that are near each other.
struct Gatherer<'a> {
    stage: &'a Stage,
    emitters: Vec<&'a Emitter>,
    directions: Vec<Vec3>,
    hits: Vec<Hit>,
    rays: u64,
}

impl<'a> Gatherer<'a> {
    fn new(stage: &'a Stage, stations: &[Station]) -> Self {
        let bounds: Aabb = stations.iter().map(|station| station.point).collect();
        let emitters =
            stage.emitters.values().filter(|emitter| emitter.bounds.distance_squared(&bounds) < emitter.reach.powi(2));
        Self { stage, emitters: emitters.collect(), directions: Vec::new(), hits: Vec::new(), rays: 0 }
    }

    /// The light at a station, and the weighted sum of the directions that its static part comes from.
    fn gather(&mut self, station: &Station, count: usize) -> (Mix, Vec3) {
        let (stage, point) = (self.stage, station.point);
        self.directions.clear();
        self.directions.extend(hemisphere(station.normal, count, noise(point, 101)));
        self.hits.resize(count, Hit::MISS);
        stage.scene.cast(point, &self.directions, FAR, &mut self.hits);
        let (mut sum, mut weighted) = (Mix::default(), Vec3::ZERO);
        for (&direction, &hit) in self.directions.iter().zip(&self.hits) {
            let (link, emitted) = stage.landing(point, direction, hit, true);
            let light = stage.radiance.read(link, &mut sum) + emitted;
            sum.fixed += light;
            weighted += direction * light.element_sum();
        }
        let mut light = Mix::default();
        light.add_scaled(&sum, (count as f32).recip());
        weighted /= 3.0 * count as f32;
        self.rays += count as u64;
        for emitter in &self.emitters {
            let (sampled, rays) = emitter.light(&stage.scene, point, station.normal);
            if sampled != Vec3::ZERO {
                light.fixed += sampled;
                weighted += (emitter.bounds.centre() - point).normalize_or_zero() * brightness(sampled);
            }
            self.rays += rays;
        }
        (light, weighted)
    }
}
