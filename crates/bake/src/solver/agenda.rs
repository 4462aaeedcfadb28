//! Which chunks are out of date, and which to do first. Nothing here walks those that are not.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3};
use hammerite_core::{BLOCK_SIZE, ChunkKey};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Solver,
    task::{Due, Task},
};
use crate::{
    aabb::Aabb,
    places::Places,
    trace::{FAR, Hit},
};

/// Columns and rows of rays that find what is in view.
const SIGHT_RAYS: (u32, u32) = (96, 54);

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

impl Eye {
    /// Grows with distance, and faster behind.
    fn rank(&self, bounds: &Aabb) -> u32 {
        let is_ahead = (bounds.centre() - self.position).dot(self.forward) > 0.0;
        (bounds.distance_squared(&Aabb::at(self.position)) * if is_ahead { 1.0 } else { 4.0 }).to_bits()
    }
}

/// Chunks, by their blocks.
#[derive(Default)]
pub(super) struct Blocks(FxHashMap<[i32; 3], BTreeSet<ChunkKey>>);

impl Blocks {
    pub fn insert(&mut self, key: ChunkKey) {
        self.0.entry(key.block).or_default().insert(key);
    }

    pub fn remove(&mut self, key: ChunkKey) {
        if self.0.get_mut(&key.block).is_some_and(|keys| keys.remove(&key) && keys.is_empty()) {
            self.0.remove(&key.block);
        }
    }

    pub fn within(&self, block: [i32; 3]) -> impl Iterator<Item = &ChunkKey> {
        self.0.get(&block).into_iter().flatten()
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    /// The chunks that have something due, and how many texels they have.
    pending: Blocks,
    texels: usize,
    /// Every chunk by its task's view.
    views: Places<ChunkKey>,
    /// Counts the edits.
    pub edit: u64,
}

/// All that the agenda knows of a task.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pending_texels: Option<usize>,
    view: Aabb,
}

impl Entry {
    pub fn of(task: &Task) -> Self {
        Self { pending_texels: task.due().map(|_| task.texels), view: task.view }
    }
}

impl Agenda {
    pub fn replace(&mut self, key: ChunkKey, old: Entry, new: Entry) {
        self.texels = self.texels + new.pending_texels.unwrap_or(0) - old.pending_texels.unwrap_or(0);
        match (old.pending_texels, new.pending_texels) {
            (None, Some(_)) => self.pending.insert(key),
            (Some(_), None) => self.pending.remove(key),
            _ => {}
        }
        if old.view != new.view {
            self.views.remove(old.view, key);
            self.views.insert(new.view, key);
        }
    }

    /// The chunks that may gather light from inside `bounds`.
    pub fn watching(&self, bounds: Aabb) -> Vec<ChunkKey> {
        self.views.touching(bounds)
    }
}

/// A chunk with work to do.
#[derive(Clone, Copy)]
pub(crate) struct Pending {
    pub key: ChunkKey,
    pub texels: usize,
    pub due: Due,
}

impl Solver {
    /// The one way to change a resident's task, which keeps the agenda in step.
    pub(super) fn amend(&mut self, key: ChunkKey, change: impl FnOnce(&mut Task)) {
        let Some(task) = self.residents.get_mut(&key).map(|resident| &mut resident.task) else { return };
        let old = Entry::of(task);
        task.hear_of(self.agenda.edit);
        change(task);
        self.agenda.replace(key, old, Entry::of(task));
    }

    /// Those of some chunks that are out of date.
    pub fn pending_among<'a>(&self, keys: impl IntoIterator<Item = &'a ChunkKey>) -> Vec<Pending> {
        let pending = |&key: &ChunkKey| {
            let task = &self.residents.get(&key)?.task;
            Some(Pending { key, texels: task.texels, due: task.due()? })
        };
        keys.into_iter().filter_map(pending).collect()
    }

    /// The chunks that are out of date, block by block from the eye.
    pub fn pending_from(&self, eye: Eye) -> impl Iterator<Item = Pending> {
        let rank = |&block: &[i32; 3]| {
            let min = IVec3::from(block).as_vec3() * BLOCK_SIZE as f32;
            (eye.rank(&Aabb { min, max: min + BLOCK_SIZE as f32 }), block)
        };
        let mut blocks: Vec<_> = self.agenda.pending.0.keys().map(rank).collect();
        blocks.sort_unstable();
        blocks.into_iter().flat_map(move |(_, block)| {
            let mut pending = self.pending_among(self.agenda.pending.within(block));
            pending.sort_by_cached_key(|pending| eye.rank(&self.residents[&pending.key].task.bounds));
            pending
        })
    }

    /// How many texels are out of date, unless no chunk is.
    pub fn pending_texels(&self) -> Option<usize> {
        (!self.agenda.pending.0.is_empty()).then_some(self.agenda.texels)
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
