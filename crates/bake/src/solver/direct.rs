//! Brings chunks' direct light up to date, and then what they reflect of it.

use std::sync::atomic::{AtomicUsize, Ordering};

use hammerite_core::{Cancelled, ChunkKey, Decal, Observer};
use rayon::prelude::*;

use super::{
    Resident, Solver, baked_decals, sheets_of,
    stir::Stir,
    task::{Need, Reflection, Task},
};
use crate::{
    direct::Lighter,
    lights::{Lamp, LampId},
    sheet::{Coat, Samples, Sheet, ground_coat, ground_samples, ground_textures},
    trace::Stream,
};

impl Solver {
    /// Brings the direct light of some chunks up to date. If it is cancelled, the solver is of no further use.
    pub fn light_directly(&mut self, keys: &[ChunkKey], observer: &dyn Observer) -> Result<(), Cancelled> {
        let redone = self.with_residents(keys, |solver, residents| solver.relight(residents, observer))?;
        let latest = self.stage.lights.latest();
        for (&key, sheets) in keys.iter().zip(redone) {
            if self.residents[&key].task.need == Need::Samples {
                self.publisher.touch_chunk(key);
            }
            self.rays += sheets.iter().map(|sheet| sheet.1).sum::<u64>();
            let ids: Vec<u32> = sheets.into_iter().filter_map(|sheet| sheet.0).collect();
            self.amend(key, |task| task.settle_direct(latest, !ids.is_empty()));
            ids.into_iter().for_each(|id| self.publisher.touch(key, id));
        }
        Ok(())
    }

    /// Lends out some residents, to be changed while the rest of the solver is read.
    fn with_residents<T>(&mut self, keys: &[ChunkKey], work: impl FnOnce(&Self, &mut [Box<Resident>]) -> T) -> T {
        let mut taken: Vec<_> = keys.iter().filter_map(|key| self.residents.remove(key)).collect();
        let result = work(self, &mut taken);
        self.residents.extend(taken.into_iter().map(|resident| (resident.chunk.key, resident)));
        result
    }

    /// For each resident's each sheet: its number if its light may have changed, and the rays spent.
    fn relight(&self, residents: &mut [Box<Resident>], observer: &dyn Observer) -> Result<Vec<Vec<Relit>>, Cancelled> {
        let (done, total) = (AtomicUsize::new(0), residents.iter().map(|it| it.task.texels).sum::<usize>());
        let relight_one = |resident: &mut Box<Resident>| {
            let Resident { task, sheets, .. } = &mut **resident;
            let suspects = self.suspects(task, sheets);
            let relight = |stream: &mut Stream, (id, sheet): &mut (u32, Sheet)| {
                observer.checkpoint()?;
                let (is_relit, rays) = self.relight_sheet(task, &suspects, sheet, stream);
                observer.progress(done.fetch_add(sheet.chart.texels(), Ordering::Relaxed) as f32 / total as f32);
                Ok((is_relit.then_some(*id), rays))
            };
            sheets.par_iter_mut().map_init(Stream::default, relight).collect()
        };
        residents.par_iter_mut().with_max_len(4).map(relight_one).collect()
    }

    /// The lamps that are new to a chunk which needs a check, or that may be newly shaded from it.
    fn suspects(&self, task: &Task, sheets: &[(u32, Sheet)]) -> Vec<(LampId, &Lamp)> {
        if task.need != Need::Check {
            return Vec::new();
        }
        let bounds = sheets.iter().fold(task.bounds, |bounds, (_, sheet)| bounds.union(sheet.surroundings()));
        self.stage.lights.reaching(bounds).filter(|&(id, lamp)| task.suspects(id, lamp, &bounds)).collect()
    }

    fn relight_sheet(
        &self,
        task: &Task,
        suspects: &[(LampId, &Lamp)],
        sheet: &mut Sheet,
        stream: &mut Stream,
    ) -> (bool, u64) {
        if task.need == Need::Samples {
            sheet.samples = match self.world.ground_of(sheet.surface()) {
                Some(ground) => ground_samples(sheet, ground, &self.world),
                None => Samples::new(sheet, &self.world, &self.stage.scene, &self.smoothing),
            };
        }
        let (bounds, shining) = (sheet.surroundings(), &sheet.direct.lamps);
        let suspects: Vec<_> = suspects.iter().filter(|(id, lamp)| task.suspects(*id, lamp, &bounds)).collect();
        let is_stale = task.need >= Need::Direct
            || shining.iter().any(|&id| !self.stage.lights.has(id))
            || suspects.iter().any(|(id, _)| shining.contains(id));
        if !is_stale && suspects.is_empty() {
            return (false, 0);
        }
        let mut lighter = Lighter::new(&self.stage, sheet, stream);
        let is_stale = is_stale || suspects.iter().any(|(_, lamp)| lighter.is_reached_by(lamp));
        let (direct, rays) = (is_stale.then(|| lighter.light()), lighter.rays);
        drop(lighter);
        (direct.map(|direct| sheet.direct = direct).is_some(), rays)
    }

    /// Lets rays find the direct light and the textures of some chunks, and wakes those that would notice.
    pub fn reflect(&mut self, keys: &[ChunkKey]) {
        let is_bare = |key: &ChunkKey| self.residents[key].task.reflection == Reflection::Uncoated;
        let mut stirs = self.coat(&Vec::from_iter(keys.iter().copied().filter(is_bare)));
        let sheets: Vec<(u32, &Sheet)> = sheets_of(keys.iter().map(|key| &*self.residents[key])).collect();
        let shines = self.stage.shine(&sheets);
        stirs.extend(sheets.iter().zip(shines).map(|((_, sheet), shine)| Stir::of(sheet, shine.change)));
        keys.iter().for_each(|&key| self.amend(key, |task| task.reflection = Reflection::Current));
        self.wake(&stirs, &[]);
    }

    /// Reads the textures of some chunks, and returns the changes in what they give off.
    fn coat(&mut self, keys: &[ChunkKey]) -> Vec<Stir> {
        if keys.is_empty() {
            return Vec::new();
        }
        let world = self.world.clone();
        let decals: Vec<&Decal> = baked_decals(&world).collect();
        let sheets = || sheets_of(keys.iter().map(|key| &*self.residents[key])).map(|(_, sheet)| sheet);
        let has_ground = sheets().any(|sheet| world.ground_of(sheet.surface()).is_some());
        let worn = sheets().map(|sheet| &*sheet.surface().look.texture);
        let laid = decals.iter().map(|decal| &*decal.texture);
        self.palette.load(worn.chain(laid).chain(ground_textures(&world).take_while(|_| has_ground)));
        let recoat = |solver: &Self, sheet: &mut Sheet| {
            let coat = match world.ground_of(sheet.surface()) {
                Some(ground) => ground_coat(sheet, ground, &solver.palette),
                None => Coat::new(sheet, &solver.palette, &decals),
            };
            let old = std::mem::replace(&mut sheet.coat, coat);
            (old.glow != sheet.coat.glow).then(|| Stir::of(sheet, old.mean_glow().max(sheet.coat.mean_glow())))
        };
        let stirs = self.with_residents(keys, |solver, residents| {
            let sheets = residents.par_iter_mut().flat_map(|resident| &mut resident.sheets);
            sheets.filter_map(|(_, sheet)| recoat(solver, sheet)).collect()
        });
        sheets_of(keys.iter().map(|key| &*self.residents[key])).for_each(|(id, sheet)| self.stage.glow(id, sheet));
        stirs
    }
}

type Relit = (Option<u32>, u64);
