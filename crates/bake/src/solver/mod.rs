//! The one solver behind both the bake and live light. It follows a world, knows which chunks are out of date, and
//! brings any of them up to date when asked.

mod agenda;
mod follow;
mod publish;
mod radiance;
mod stage;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use hammerite_core::{Cancelled, Chunk, ChunkKey, Decal, Observer, World};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use agenda::Eye;
pub(crate) use agenda::{Need, Pending};
pub(crate) use publish::packed;
pub(crate) use radiance::{Link, Radiance, Tally};
pub(crate) use stage::{Arrival, Stage};

use crate::{
    Quality,
    bounce::{Bounces, Emitter, Pass},
    direct::Lighter,
    keys,
    probes::probes_over,
    progress::Part,
    sheet::{Coat, Finish, Palette, Samples, Sheet, Smoothing},
    trace::{LANES, Quad, Stream},
};
use agenda::{Stir, Task};
use publish::Publisher;
use radiance::Shine;

/// Light of which more than this survives a bounce is gathered twice.
const LONG_LIVED: f32 = 0.45;

/// One chunk of the world, and all that is known of its light.
struct Resident {
    chunk: Arc<Chunk>,
    finish: Finish,
    /// Each surface's number, unless it is in the void.
    ids: Vec<Option<u32>>,
    sheets: Vec<(u32, Sheet)>,
    quads: Vec<Quad>,
    task: Task,
}

#[derive(Default)]
pub(crate) struct Solver {
    world: World,
    stage: Stage,
    palette: Palette,
    smoothing: Smoothing,
    residents: BTreeMap<ChunkKey, Resident>,
    blocks: FxHashMap<[i32; 3], BTreeSet<ChunkKey>>,
    /// Whose each surface number is, and those that are nobody's.
    owners: Vec<ChunkKey>,
    spare_ids: Vec<u32>,
    /// Counts the changes to the lamps. Each lamp's digest maps to the count at which it came.
    epoch: u32,
    births: FxHashMap<u64, u32>,
    /// The same, for each lamp in turn.
    lamp_births: Vec<(u64, u32)>,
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

    /// Brings the direct light of some chunks up to date. If it is cancelled, the solver is of no further use.
    pub fn light_directly(&mut self, keys: &[ChunkKey], observer: &dyn Observer) -> Result<(), Cancelled> {
        let mut taken: Vec<Resident> = keys.iter().filter_map(|key| self.residents.remove(key)).collect();
        let redone = self.relight(&mut taken, observer)?;
        let mut stirs = Vec::new();
        let sheets: Vec<(u32, &Sheet)> = sheets_of(taken.iter()).filter(|(id, _)| redone.contains(id)).collect();
        let shines =
            self.stage.radiance.shine(&sheets, &self.stage.lights.modulations, |index| &sheets[index].1.bounced.light);
        for (&(id, sheet), shine) in sheets.iter().zip(shines) {
            stirs.push(Stir::of(sheet, shine.change));
            self.publisher.touch(sheet.chunk.key, id);
        }
        for mut resident in taken {
            if resident.task.need == Need::Samples {
                self.publisher.touch_chunk(resident.chunk.key);
                self.follow_emitters(&resident);
            }
            resident.task.settle_direct(self.epoch);
            self.residents.insert(resident.chunk.key, resident);
        }
        self.wake(&stirs, &FxHashSet::default());
        Ok(())
    }

    /// Returns the numbers of the sheets whose light may have changed.
    fn relight(&mut self, residents: &mut [Resident], observer: &dyn Observer) -> Result<FxHashSet<u32>, Cancelled> {
        let decals: Vec<&Decal> = baked_decals(&self.world).collect();
        let work: Vec<(&Task, &mut (u32, Sheet))> = residents
            .iter_mut()
            .flat_map(|Resident { task, sheets, .. }| std::iter::repeat(&*task).zip(sheets))
            .collect();
        let (done, total) = (AtomicUsize::new(0), work.iter().map(|work| work.1.1.chart.texels()).sum::<usize>());
        let relight = |stream: &mut Stream, (task, (id, sheet)): (&Task, &mut (u32, Sheet))| {
            observer.checkpoint()?;
            if let Some(ground) = self.world.ground_of(sheet.surface()).filter(|_| task.need == Need::Samples) {
                (sheet.samples, sheet.coat) = crate::sheet::survey(sheet, ground, &self.world, &self.palette);
            } else if task.need == Need::Samples {
                sheet.samples = Samples::new(sheet, &self.world, &self.stage.scene, &self.smoothing);
                sheet.coat = Coat::new(sheet, &self.palette, &decals);
            }
            let (direct, rays) = {
                let mut lighter = Lighter::new(&self.stage, sheet, stream);
                let is_stale = task.need >= Need::Direct || self.is_disturbed(task, sheet, &mut lighter);
                (is_stale.then(|| lighter.light()), lighter.rays)
            };
            observer.progress(done.fetch_add(sheet.chart.texels(), Ordering::Relaxed) as f32 / total as f32);
            Ok((direct.map(|direct| sheet.direct = direct).map(|()| *id), rays))
        };
        let results: Vec<(Option<u32>, u64)> =
            work.into_par_iter().with_max_len(16).map_init(Stream::default, relight).collect::<Result<_, _>>()?;
        self.rays += results.iter().map(|result| result.1).sum::<u64>();
        Ok(results.into_iter().filter_map(|result| result.0).collect())
    }

    /// Whether a lamp that shone on a sheet has gone, or one that is new or newly shaded does or did.
    fn is_disturbed(&self, task: &Task, sheet: &Sheet, lighter: &mut Lighter) -> bool {
        let bounds = sheet.bounds().grown(2.0 * sheet.chart.scale as f32);
        let mut lamps = self.stage.lights.lamps.iter().zip(&self.lamp_births);
        sheet.direct.lamps.iter().any(|digest| !self.births.contains_key(digest))
            || lamps.any(|(lamp, (digest, birth))| {
                let is_suspect = *birth > task.checked
                    || (lamp.is_in_range(&task.obstacles) && lamp.passes(&task.obstacles, &bounds));
                is_suspect && (sheet.direct.lamps.contains(digest) || lighter.is_reached_by(lamp))
            })
    }

    fn follow_emitters(&mut self, resident: &Resident) {
        for (id, sheet) in &resident.sheets {
            self.stage.radiance.set_glow(*id, &sheet.coat.glow);
            match Emitter::new(sheet).filter(|_| sheet.finish.casts_shadow) {
                Some(emitter) => self.stage.emitters.insert(*id, emitter),
                None => self.stage.emitters.remove(id),
            };
        }
    }

    /// Solves the bounced light of some chunks, whose direct light is up to date. Cancelling it changes nothing.
    pub fn bounce(&mut self, keys: &[ChunkKey], observer: &dyn Observer) -> Result<(), Cancelled> {
        let sheets: Vec<(u32, &Sheet)> = sheets_of(keys.iter().map(|key| &self.residents[key])).collect();
        let stage = &mut self.stage;
        let restore = |stage: &mut Stage| {
            stage.radiance.shine(&sheets, &stage.lights.modulations, |index| &sheets[index].1.bounced.light)
        };
        let before = restore(stage);
        let mut bounces = solve(stage, &sheets, observer).inspect_err(|_| drop(restore(stage)))?;
        let (views, rays) = (std::mem::take(&mut bounces.views), bounces.rays);
        self.gather_rays += bounces.gather_rays;
        let bounced = bounces.finish();
        let after = stage.radiance.shine(&sheets, &stage.lights.modulations, |index| &bounced[index].light);
        observer.stage("probes");
        let probes = sheets.par_iter().with_max_len(64).map_init(Stream::default, |stream, (_, sheet)| {
            observer.checkpoint().map(|()| probes_over(stage, sheet, stream))
        });
        let probes: Vec<_> = probes.collect::<Result<_, _>>().inspect_err(|_| drop(restore(stage)))?;
        self.rays += rays + probes.iter().map(|probes| probes.1).sum::<u64>();
        let stir = |((_, sheet), (before, after)): (&(u32, &Sheet), (&Shine, &Shine))| {
            Stir::of(sheet, (after.reflected - before.reflected).abs().max_element())
        };
        let stirs: Vec<Stir> = sheets.iter().zip(before.iter().zip(&after)).map(stir).collect();
        let mut results = bounced.into_iter().zip(probes).zip(views.into_iter().zip(after));
        for key in keys {
            let Some(Resident { sheets, task, .. }) = self.residents.get_mut(key) else { continue };
            task.settle_bounce();
            for ((id, sheet), ((bounced, (probes, _)), (view, shine))) in sheets.iter_mut().zip(&mut results) {
                (sheet.bounced, sheet.probes) = (bounced, probes);
                task.observe(view, shine.received);
                self.publisher.touch(*key, *id);
            }
        }
        self.wake(&stirs, &keys.iter().copied().collect());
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
    let is_bright = bounces.settle(stage, false, observer)? > LONG_LIVED;
    if is_bright {
        // Between pale walls much of the light is still the links' guess, whose noise would outlast one correction.
        observer.stage("gather");
        let fewer: Vec<u16> = bounces.ray_counts(stage).iter().map(|count| (count / 4).max(LANES as u16)).collect();
        bounces.gather(stage, &fewer, Pass::Rehearsal, &Part::new(observer, 0.2..0.35))?;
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
