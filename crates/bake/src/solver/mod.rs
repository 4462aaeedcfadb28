//! The one solver behind both the bake and live light. It follows a world, knows which chunks are out of date, and
//! brings any of them up to date when asked.

mod agenda;
mod direct;
mod follow;
mod publish;
mod radiance;
mod residents;
mod rim;
mod stage;
mod stir;
mod task;

use std::{collections::BTreeMap, sync::Arc};

use hammerite_core::{Cancelled, ChunkKey, Decal, Observer, World};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use agenda::Eye;
pub(crate) use agenda::Pending;
pub(crate) use publish::packed;
pub(crate) use radiance::{Link, Radiance, Tally};
pub(crate) use stage::{Arrival, Stage};
pub(crate) use task::Due;

use crate::{
    Quality,
    bounce::{Bounces, Pass},
    keys,
    probes::probes_over,
    progress::Part,
    sheet::{Palette, Sheet, Smoothing},
    trace::Stream,
};
use agenda::{Agenda, Blocks};
use publish::Publisher;
use radiance::Shine;
use residents::Resident;
use stir::Stir;

#[derive(Default)]
pub(crate) struct Solver {
    world: World,
    stage: Stage,
    palette: Palette,
    smoothing: Smoothing,
    residents: BTreeMap<ChunkKey, Box<Resident>>,
    blocks: Blocks,
    /// How many sheets wear each texture.
    worn: FxHashMap<Arc<str>, usize>,
    /// Whose each surface number is, and those that are nobody's.
    owners: Vec<ChunkKey>,
    spare_ids: Vec<u32>,
    agenda: Agenda,
    publisher: Publisher,
    pub rays: u64,
    pub gather_rays: u64,
}

impl Solver {
    pub fn new(quality: Quality) -> Self {
        Self { stage: Stage { quality, ..Stage::default() }, ..Self::default() }
    }

    pub fn keys(&self) -> Vec<ChunkKey> {
        self.residents.keys().copied().collect()
    }

    /// Frees what only a later edit would need.
    pub fn expect_no_edits(&mut self) {
        self.residents.values_mut().for_each(|resident| resident.quads = Vec::new());
    }

    /// Whether following `world` might take it past the limit, found without walking the level.
    pub fn could_outgrow(&self, world: &World) -> bool {
        let chunks = world.changes_since(&self.world).into_iter().filter_map(|key| world.chunk(key));
        let charts = chunks.flat_map(|chunk| &chunk.surfaces).filter_map(crate::sheet::chart_of);
        self.stage.radiance.texels() + charts.map(|chart| chart.texels()).sum::<usize>() > crate::MOST_TEXELS
    }

    /// Solves the bounced light of some chunks, whose direct light and reflection are up to date. Cancelling it changes nothing.
    pub fn bounce(&mut self, keys: &[ChunkKey], observer: &dyn Observer) -> Result<(), Cancelled> {
        let sheets: Vec<(u32, &Sheet)> = sheets_of(keys.iter().map(|key| &*self.residents[key])).collect();
        let rim = rim::rim_of(keys, &self.residents, &self.world, self.stage.quality);
        let (stage, with_rim) = (&mut self.stage, [&sheets[..], &rim].concat());
        let before = stage.shine(&sheets);
        let mut bounces = solve(stage, &with_rim, observer).inspect_err(|_| drop(stage.shine(&with_rim)))?;
        // The rim keeps the light that it had: it lacks the stations beyond itself.
        stage.shine(&rim);
        let (views, rays) = (std::mem::take(&mut bounces.views), bounces.rays);
        self.gather_rays += bounces.gather_rays;
        let bounced = bounces.finish(sheets.len());
        let after = stage.radiance.shine(&sheets, &stage.lights.modulations, |index| &bounced[index].light);
        observer.stage("probes");
        let probes = sheets.par_iter().with_max_len(64).map_init(Stream::default, |stream, (_, sheet)| {
            observer.checkpoint().map(|()| probes_over(stage, sheet, stream))
        });
        let probes: Vec<_> = probes.collect::<Result<_, _>>().inspect_err(|_| drop(stage.shine(&sheets)))?;
        self.rays += rays + probes.iter().map(|probes| probes.1).sum::<u64>();
        let stir = |((_, sheet), (before, after)): (&(u32, &Sheet), (&Shine, &Shine))| {
            Stir::of(sheet, (after.reflected - before.reflected).abs().max_element())
        };
        let stirs: Vec<Stir> = sheets.iter().zip(before.iter().zip(&after)).map(stir).collect();
        let mut results = bounced.into_iter().zip(probes);
        let mut outlooks = views.into_iter().zip(after).map(|(view, shine)| (view, shine.received));
        for &key in keys {
            let Some(resident) = self.residents.get_mut(&key) else { continue };
            for ((id, sheet), (bounced, (probes, _))) in resident.sheets.iter_mut().zip(&mut results) {
                (sheet.bounced, sheet.probes) = (bounced, probes);
                self.publisher.touch(key, *id);
            }
            let outlooks = outlooks.by_ref().take(resident.sheets.len());
            self.amend(key, |task| task.settle_bounces(outlooks));
        }
        self.wake(&stirs, keys);
        Ok(())
    }
}

fn solve<'a>(
    stage: &mut Stage,
    sheets: &'a [(u32, &'a Sheet)],
    observer: &dyn Observer,
) -> Result<Bounces<'a>, Cancelled> {
    observer.stage("links");
    let mut bounces = Bounces::new(stage, sheets, observer)?;
    observer.progress(0.2);
    observer.stage("bounces");
    bounces.settle(stage, false, observer)?;
    if let Some(counts) = bounces.rehearsal_counts(stage) {
        observer.stage("gather");
        bounces.gather(stage, &counts, Pass::Rehearsal, &Part::new(observer, 0.2..0.35))?;
        observer.stage("bounces");
        bounces.settle(stage, false, observer)?;
    }
    observer.stage("gather");
    bounces.gather(stage, &bounces.ray_counts(stage), Pass::Gather, &Part::new(observer, 0.35..0.9))?;
    observer.stage("bounces");
    bounces.settle(stage, true, observer)?;
    observer.progress(0.95);
    Ok(bounces)
}

fn sheets_of<'a>(residents: impl Iterator<Item = &'a Resident>) -> impl Iterator<Item = (u32, &'a Sheet)> {
    residents.flat_map(|resident| &resident.sheets).map(|(id, sheet)| (*id, sheet))
}

/// The decals that count in the bake, lowest first.
pub(crate) fn baked_decals(world: &World) -> impl Iterator<Item = &Decal> {
    world.map().decals.iter().map(|decal| &**decal).filter(|decal| is_baked(decal))
}

fn is_baked(decal: &Decal) -> bool {
    decal.properties.flag(keys::BAKE) == Some(true)
}
