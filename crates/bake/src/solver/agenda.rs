//! What is out of date, and what to do first.

use std::f32::consts::PI;

use glam::Vec3;
use hammerite_core::ChunkKey;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Solver;
use crate::{
    aabb::Aabb,
    sheet::Sheet,
    trace::{FAR, Hit},
};

/// A chunk's bounces are solved again when changes elsewhere may add up to this share of its light.
const NOTICEABLE: f32 = 0.01;

/// Each solve since the last edit multiplies that share by this. A solve has noise of its own, which looks like a change
/// to the chunks that see it, so with a fixed share two sets of chunks can wake each other for ever.
const GROWING_INDIFFERENCE: f32 = 4.0;

/// Light this dim is as good as none.
const DIM: f32 = 0.001;

/// Changes within one cube of this size are weighed as one.
const STIR_CELL: f32 = 256.0;

/// Columns and rows of rays that find what is in view.
const SIGHT_RAYS: (u32, u32) = (96, 54);

/// What a chunk's direct light needs. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Nothing,
    /// Something changed that may or may not reach it.
    Check,
    Direct,
    Samples,
}

pub(super) struct Task {
    pub bounds: Aabb,
    pub texels: usize,
    pub need: Need,
    /// The solver's epoch when its direct light was last right.
    pub checked: u32,
    /// Round the geometry that has changed since then.
    pub obstacles: Aabb,
    pub needs_bounce: bool,
    /// Round what it gathers light from.
    view: Aabb,
    /// The mean light on its dimmest sheet that has any.
    dimmest: f32,
    /// How much the light that it gathers may have changed.
    owed: f32,
    /// How often its bounces have been solved since the last edit.
    solves: i32,
}

impl Task {
    pub fn new(bounds: Aabb, texels: usize) -> Self {
        let (obstacles, view) = (Aabb::EMPTY, Aabb::EMPTY);
        Self {
            bounds,
            texels,
            need: Need::Samples,
            checked: 0,
            obstacles,
            needs_bounce: true,
            view,
            dimmest: 0.0,
            owed: 0.0,
            solves: 0,
        }
    }

    pub fn require(&mut self, need: Need) {
        self.need = self.need.max(need);
        self.needs_bounce |= need == Need::Samples;
    }

    pub fn settle_direct(&mut self, epoch: u32) {
        (self.need, self.checked, self.obstacles) = (Need::Nothing, epoch, Aabb::EMPTY);
    }

    pub fn settle_bounce(&mut self) {
        (self.needs_bounce, self.owed, self.view, self.dimmest) = (false, 0.0, Aabb::EMPTY, 0.0);
        self.solves += 1;
    }

    pub fn note_edit(&mut self) {
        self.solves = 0;
    }

    /// Notes that the light that it gathers may have changed by `amount`.
    fn owe(&mut self, amount: f32) {
        self.owed += amount;
        let share = NOTICEABLE * GROWING_INDIFFERENCE.powi((self.solves - 1).max(0));
        self.needs_bounce = self.owed > share * (self.dimmest + DIM);
    }

    /// Notes what one of its sheets sees, and how bright that sheet is.
    pub fn observe(&mut self, view: Aabb, light: f32) {
        self.view = self.view.union(view);
        if light > 0.0 && (light < self.dimmest || self.dimmest == 0.0) {
            self.dimmest = light;
        }
    }

    fn is_pending(&self) -> bool {
        self.needs_bounce || self.need != Need::Nothing
    }
}

/// A change in the light that leaves some surfaces.
#[derive(Clone, Copy, Default)]
pub(super) struct Stir {
    bounds: Aabb,
    area: f32,
    /// The change in radiance, times the area.
    power: f32,
    /// How much of the area came or went, and so hides or shows what is behind it.
    moved: f32,
}

impl Stir {
    pub fn of(sheet: &Sheet, change: f32) -> Self {
        let area = sheet.surface().area() as f32;
        Self { bounds: sheet.bounds(), area, power: change * area, moved: 0.0 }
    }

    pub fn moved(bounds: Aabb, area: f32, glow: f32) -> Self {
        Self { bounds, area, power: glow * area, moved: area }
    }

    /// Errs on the high side: it faces `task`, and nothing is in between.
    fn effect_on(&self, task: &Task) -> f32 {
        (self.power + self.moved * (task.dimmest + DIM)) / (PI * self.bounds.distance_squared(&task.bounds) + self.area)
    }
}

/// Where the designer is looking from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Where the camera is.
    pub position: Vec3,
    /// The unit direction that it looks in.
    pub forward: Vec3,
}

impl Default for Eye {
    fn default() -> Self {
        Self { position: Vec3::ZERO, forward: Vec3::NEG_Z }
    }
}

/// A chunk with work to do.
pub(crate) struct Pending {
    pub key: ChunkKey,
    pub texels: usize,
    pub need: Need,
    pub is_seen: bool,
}

impl Solver {
    /// Tells the chunks that see them, but for those in `solved`, of changes in the light.
    pub(super) fn wake(&mut self, stirs: &[Stir], solved: &FxHashSet<ChunkKey>) {
        let mut cells: FxHashMap<glam::IVec3, Stir> = FxHashMap::default();
        for stir in stirs.iter().filter(|stir| stir.power + stir.moved > 0.0) {
            let cell = cells.entry((stir.bounds.centre() / STIR_CELL).floor().as_ivec3()).or_default();
            *cell = Stir {
                bounds: cell.bounds.union(stir.bounds),
                area: cell.area + stir.area,
                power: cell.power + stir.power,
                moved: cell.moved + stir.moved,
            };
        }
        let stirs: Vec<Stir> = cells.into_values().collect();
        let all = stirs.iter().fold(Aabb::EMPTY, |all, stir| all.union(stir.bounds));
        for (key, resident) in &mut self.residents {
            let task = &mut resident.task;
            if !task.needs_bounce && task.view.grown(1.0).overlaps(&all) && !solved.contains(key) {
                let seen = stirs.iter().filter(|stir| task.view.grown(1.0).overlaps(&stir.bounds));
                task.owe(seen.map(|stir| stir.effect_on(task)).sum());
            }
        }
    }

    /// The chunks that are out of date: those in sight, then those ahead, nearest first, then those behind.
    pub fn pending(&self, eye: Eye, seen: &FxHashSet<ChunkKey>) -> Vec<Pending> {
        if self.is_dark() {
            return Vec::new();
        }
        let rank = |(key, task): (&ChunkKey, &Task)| {
            let is_ahead = (task.bounds.centre() - eye.position).dot(eye.forward) > 0.0;
            let distance = task.bounds.distance_squared(&Aabb::at(eye.position)) * if is_ahead { 1.0 } else { 4.0 };
            (
                distance.to_bits(),
                Pending { key: *key, texels: task.texels, need: task.need, is_seen: seen.contains(key) },
            )
        };
        let tasks = self.residents.iter().map(|(key, resident)| (key, &resident.task));
        let mut ranked: Vec<_> = tasks.filter(|(_, task)| task.is_pending()).map(rank).collect();
        ranked.sort_by_key(|(distance, pending)| (!pending.is_seen, *distance));
        ranked.into_iter().map(|(_, pending)| pending).collect()
    }

    /// From the rock one looks through the backs of walls, so a ray that meets one goes on.
    pub fn in_sight(&self, eye: Eye) -> FxHashSet<ChunkKey> {
        let right = eye.forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let (up, (columns, rows)) = (right.cross(eye.forward), SIGHT_RAYS);
        let owner = |ray: u32| {
            let [x, y] = [(ray % columns, columns), (ray / columns, rows)]
                .map(|(at, count)| (2.0 * at as f32 + 1.0 - count as f32) / rows as f32);
            let (mut from, direction) = (eye.position, (eye.forward + (right * x + up * y) * 0.75).normalize());
            (0..3).find_map(|_| {
                let hit = self.stage.scene.cast_one(from, direction, FAR);
                from += direction * (hit.distance + 0.5);
                (hit.owner != Hit::NOTHING).then_some(hit.owner)
            })
        };
        let ids: FxHashSet<u32> = (0..columns * rows).filter_map(owner).collect();
        ids.into_iter().map(|id| self.owners[id as usize]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_noise_stops_waking_a_chunk_until_the_next_edit() {
        let mut task = Task::new(Aabb::EMPTY, 1);
        let wakes = |task: &mut Task| {
            task.settle_bounce();
            task.observe(Aabb::EMPTY, 1.0);
            task.owe(0.1);
            task.needs_bounce
        };
        assert_eq!([(); 4].map(|()| wakes(&mut task)), [true, true, false, false]);
        task.note_edit();
        assert!(wakes(&mut task));
    }
}
