//! Carries a change in the light that leaves some surfaces to the chunks that see them.

use std::f32::consts::PI;

use glam::IVec3;
use hammerite_core::ChunkKey;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Solver, task::Task};
use crate::{aabb::Aabb, sheet::Sheet};

/// Changes within one cube of this size are weighed as one.
const CELL: f32 = 256.0;

/// A change in the light that leaves some surfaces.
#[derive(Clone, Copy, Default)]
pub(super) struct Stir {
    pub bounds: Aabb,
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

    fn and(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            area: self.area + other.area,
            power: self.power + other.power,
            moved: self.moved + other.moved,
        }
    }

    /// Errs on the high side: it faces `task`, and nothing is in between.
    fn effect_on(&self, task: &Task) -> f32 {
        (self.power + self.moved * task.level()) / (PI * self.bounds.distance_squared(&task.bounds) + self.area)
    }
}

impl Solver {
    /// Tells the chunks that see them, but for those in `solved`, of changes in the light.
    pub(super) fn wake(&mut self, stirs: &[Stir], solved: &[ChunkKey]) {
        let mut cells: FxHashMap<IVec3, Stir> = FxHashMap::default();
        for stir in stirs.iter().filter(|stir| stir.power + stir.moved > 0.0) {
            let cell = cells.entry((stir.bounds.centre() / CELL).floor().as_ivec3()).or_default();
            *cell = cell.and(*stir);
        }
        let stirs: Vec<Stir> = cells.into_values().collect();
        let all = stirs.iter().fold(Aabb::EMPTY, |all, stir| all.union(stir.bounds));
        let solved: FxHashSet<&ChunkKey> = solved.iter().collect();
        for key in self.agenda.watching(all).into_iter().filter(|key| !solved.contains(key)) {
            self.amend(key, |task| {
                let seen = stirs.iter().filter(|stir| task.view.overlaps(&stir.bounds));
                task.owe(seen.map(|stir| stir.effect_on(task)).sum());
            });
        }
    }
}
