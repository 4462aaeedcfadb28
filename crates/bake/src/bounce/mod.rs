//! Every bounce, for little more than the price of one.
//!
//! Each station traces a few rays once, and keeps where they landed. Passing light along those links until it is spent
//! takes no more rays, and gives a rough answer. One thorough gather then reads that answer. What it finds beyond what
//! the links find is the links' error, so it is added to them, and the light is passed along again.

mod blend;
mod emitters;
mod gathered;
mod stations;

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use hammerite_core::{Cancelled, Observer};
use rayon::prelude::*;

pub(crate) use blend::{shares_stations, station_reach};
pub(crate) use emitters::{Emitter, Emitters};

use crate::{
    aabb::Aabb,
    layers::{Mix, brightness, pack_direction},
    sampling::{hemisphere, noise},
    sheet::{Bounced, Sheet},
    solver::{Arrival, Radiance, Stage, Tally},
    trace::{LANES, Stream},
};
use blend::Blend;
use gathered::{Gathered, LINKS};
use stations::{Station, Stations};

/// Stations that one thread takes at a time.
const BATCH: usize = 64;

/// Light is spent when what is still to come is less than this share of it, at every station.
const ROUGH: f32 = 0.05;
const FINE: f32 = 0.004;

/// Light this dim needs no care.
const DIM: f32 = 0.002;

/// The most that one station adds to its sheet's unevenness, which is variance over the square of the mean.
const MOST_UNEVEN: f32 = 50.0;

/// Light of which more than this survives a bounce is gathered twice.
const LONG_LIVED: f32 = 0.45;

/// More than the whitest room needs.
const MOST_PASSES: usize = 300;

/// The bounced light on some sheets, with the rest of the level held as it is.
pub(crate) struct Bounces<'a> {
    sheets: &'a [(u32, &'a Sheet)],
    stations: Vec<Station>,
    blends: Vec<Blend>,
    gathered: Vec<Gathered>,
    light: Vec<Mix>,
    /// What the links of each sheet's stations reach.
    pub views: Vec<Aabb>,
    pub rays: u64,
    pub gather_rays: u64,
}

impl<'a> Bounces<'a> {
    /// Places the stations and traces their links.
    pub fn new(stage: &Stage, sheets: &'a [(u32, &'a Sheet)], observer: &dyn Observer) -> Result<Self, Cancelled> {
        let shared = Stations::new(stage, sheets, observer)?;
        let blend = |(index, (_, sheet)): (usize, &(u32, &Sheet))| {
            observer.checkpoint().map(|()| Blend::new(stage, sheet, index, &shared))
        };
        let mut blends: Vec<Blend> = sheets.par_iter().enumerate().map(blend).collect::<Result<_, _>>()?;
        let (count, mut stations) = (shared.all.len(), shared.all);
        blends.iter_mut().for_each(|blend| blend.settle(&mut stations, count));
        stations.shrink_to_fit();
        let direct =
            |station: &Station| brightness(sheets[station.sheet as usize].1.direct.light.total(station.texel as usize));
        let gathered = stations.par_iter().map(|station| Gathered::new(direct(station))).collect();
        let mut bounces =
            Self { sheets, stations, blends, gathered, light: Vec::new(), views: Vec::new(), rays: 0, gather_rays: 0 };
        bounces.link(stage, observer)?;
        bounces.light = vec![Mix::default(); bounces.stations.len()];
        Ok(bounces)
    }

    fn link(&mut self, stage: &Stage, observer: &dyn Observer) -> Result<(), Cancelled> {
        let mut views = vec![Aabb::EMPTY; self.stations.len()];
        let batches =
            (self.stations.par_chunks(BATCH), self.gathered.par_chunks_mut(BATCH), views.par_chunks_mut(BATCH));
        batches.into_par_iter().try_for_each_init(Stream::default, |stream, (stations, gathered, views)| {
            trace_around(
                stage,
                stream,
                stations,
                |_| LINKS,
                Pass::Links,
                |index, arrivals| views[index] = gathered[index].link(stations[index].point, arrivals),
            );
            observer.checkpoint()
        })?;
        let view = |blend: &Blend| blend.stations().fold(Aabb::EMPTY, |view, station| view.union(views[station]));
        self.views = self.blends.par_iter().map(view).collect();
        self.rays += (self.stations.len() * LINKS) as u64;
        Ok(())
    }

    /// Passes light along the links until it is spent: roughly at first, and finely at the end.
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
        let batches = (self.gathered.par_chunks(BATCH), self.light.par_chunks_mut(BATCH));
        let changes = batches.into_par_iter().map_init(Tally::default, |tally, (gathered, light)| {
            let (mut worst, mut total) = (0.0_f32, 0.0);
            for (gathered, light) in gathered.iter().zip(light) {
                let before = light.brightness();
                gathered.relight(radiance, tally, light);
                let change = (light.brightness() - before).abs();
                worst = worst.max(change / (light.brightness() + gathered.direct + DIM));
                total += change;
            }
            (worst, total)
        });
        // Summed in order, so that the number of passes is the same on any number of threads.
        changes.collect::<Vec<_>>().into_iter().fold((0.0, 0.0), |sum, batch| (sum.0.max(batch.0), sum.1 + batch.1))
    }

    /// Gathers with `counts` rays from each station, and reports its progress from 0 to 1.
    pub fn gather(
        &mut self,
        stage: &Stage,
        counts: &[u16],
        pass: Pass,
        observer: &dyn Observer,
    ) -> Result<(), Cancelled> {
        let (done, total) = (AtomicUsize::new(0), self.stations.len());
        let batches = (self.stations.par_chunks(BATCH), counts.par_chunks(BATCH), self.gathered.par_chunks_mut(BATCH));
        let scratch = || (Stream::default(), Tally::default());
        let rays = batches.into_par_iter().with_max_len(16).map_init(
            scratch,
            |(stream, tally), (stations, counts, gathered)| {
                observer.checkpoint()?;
                trace_around(
                    stage,
                    stream,
                    stations,
                    |index| counts[index].into(),
                    pass,
                    |index, arrivals| {
                        if pass == Pass::Rehearsal {
                            gathered[index].correct_square(&stage.radiance, arrivals);
                        }
                        gathered[index].correct(&stage.radiance, arrivals, tally);
                    },
                );
                observer.progress(done.fetch_add(stations.len(), Ordering::Relaxed) as f32 / total as f32);
                Ok(add_emitters(stage, stations, counts, gathered))
            },
        );
        let gathered: u64 = counts.iter().copied().map(u64::from).sum();
        self.gather_rays += gathered;
        self.rays += gathered + rays.sum::<Result<u64, Cancelled>>()?;
        Ok(())
    }

    /// Noise shows where bounces are much of the light, and where they come from a few bright spots. Earlier rays tell
    /// both, and owe nothing to the rays that they decide on, so the choice adds no bias.
    pub fn ray_counts(&self, stage: &Stage) -> Vec<u16> {
        let moments: Vec<Vec3> = self.gathered.par_iter().map(|gathered| gathered.moments(&stage.radiance)).collect();
        let around = |station: &Station| {
            let moments = self.blends[station.sheet as usize].mean(station.texel as usize, |other| moments[other]);
            (moments.x.max(0.0), (moments.y - moments.x * moments.x).max(0.0))
        };
        // A few stations may all miss a small bright spot, so none trusts to less unevenness than its sheet has.
        let mut unevenness = vec![(0.0, 0.0); self.sheets.len()];
        for station in &self.stations {
            let ((mean, variance), (sum, count)) = (around(station), &mut unevenness[station.sheet as usize]);
            *sum += (variance / (mean + DIM / 16.0).powi(2)).min(MOST_UNEVEN);
            *count += 1.0;
        }
        let count = |(station, gathered): (&Station, &Gathered)| {
            let ((mean, variance), (sum, count)) = (around(station), unevenness[station.sheet as usize]);
            let (all, deviation) = (mean + gathered.direct + DIM, variance.max(mean * mean * sum / count).sqrt());
            let paleness = self.sheets[station.sheet as usize].1.coat.paleness;
            stage.quality.gather_rays(paleness, mean / all, deviation / all) as u16
        };
        self.stations.par_iter().zip(&self.gathered).map(count).collect()
    }

    /// Between pale walls much of the light is still the links' guess, whose noise would outlast one correction. These
    /// are the rays for an earlier one, if any station needs it. That depends on the station alone, so that it gets the
    /// same rays whatever is solved with it.
    pub fn rehearsal_counts(&self, stage: &Stage) -> Option<Vec<u16>> {
        let is_long_lived = |(station, gathered): (&Station, &Gathered)| {
            self.sheets[station.sheet as usize].1.coat.paleness * gathered.enclosure() > LONG_LIVED
        };
        let needs = self.stations.iter().zip(&self.gathered).map(is_long_lived);
        let fewer = |(is_needed, count): (bool, u16)| if is_needed { (count / 4).max(LANES as u16) } else { 0 };
        needs.clone().any(|is_needed| is_needed).then(|| needs.zip(self.ray_counts(stage)).map(fewer).collect())
    }

    /// The result for each of the first `count` sheets.
    pub fn finish(mut self, count: usize) -> Vec<Bounced> {
        let directions: Vec<Vec3> =
            std::mem::take(&mut self.gathered).iter().map(|gathered| gathered.direction).collect();
        let finish = |(blend, (_, sheet)): (Blend, &(u32, &Sheet))| {
            let mut light = blend.spread(&self.light);
            sheet.fill_unsampled(&mut light);
            let direction = |(texel, light): (usize, &Vec3)| {
                let weighted = blend.mean(texel, |station| directions[station]);
                pack_direction(weighted, brightness(*light).max(weighted.length()))
            };
            Bounced { directions: light.fixed.iter().enumerate().map(direction).collect(), light }
        };
        self.blends.into_par_iter().zip(&self.sheets[..count]).map(finish).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    Links,
    Rehearsal,
    Gather,
}

/// Traces each station's `count` rays, in streams, and hands over its number and where they landed.
#[inline]
fn trace_around(
    stage: &Stage,
    stream: &mut Stream,
    stations: &[Station],
    count: impl Fn(usize) -> usize,
    pass: Pass,
    mut arrived: impl FnMut(usize, &[Arrival]),
) {
    let (mut waiting, mut arrivals) = (Vec::new(), Vec::new());
    let mut indices = (0..stations.len()).filter(|&index| count(index) > 0).peekable();
    stream.clear();
    while let Some(index) = indices.next() {
        let Station { point, normal, .. } = stations[index];
        stream.push_from(point, hemisphere(normal, count(index), noise(point, 100 + pass as u64)));
        waiting.push(index);
        if stream.is_full() || indices.peek().is_none() {
            stage.scene.trace(stream);
            let mut rays = 0..0;
            for index in waiting.drain(..) {
                rays = rays.end..rays.end + count(index);
                stage.land(stream, rays.clone(), stations[index].point, pass != Pass::Links, &mut arrivals);
                arrived(index, &arrivals);
            }
            stream.clear();
        }
    }
}

/// Adds the light of the small emissive surfaces near those stations that have gathered, and returns the rays spent.
fn add_emitters(stage: &Stage, stations: &[Station], counts: &[u16], gathered: &mut [Gathered]) -> u64 {
    let (bounds, mut rays): (Aabb, _) = (stations.iter().map(|station| station.point).collect(), 0);
    for emitter in stage.emitters.reaching(bounds) {
        for ((station, gathered), _) in stations.iter().zip(&mut *gathered).zip(counts).filter(|it| *it.1 > 0) {
            let (light, spent) = emitter.light(&stage.scene, station.point, station.normal);
            if light != Vec3::ZERO {
                gathered.add(light, (emitter.bounds.centre() - station.point).normalize_or_zero());
            }
            rays += spent;
        }
    }
    rays
}
