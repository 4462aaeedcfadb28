//! How high each floor is, and how much each corridor can climb.

use std::ops::Range;

use fastrand::Rng;
use glam::IVec2;

use crate::graph::Walk;
use crate::{Corridor, Layout};

/// The height of a step.
pub const RISE: i32 = 16;
/// Its depth. A ramp is as steep as stairs.
pub const TREAD: i32 = 32;
/// The level floor between a slope and a door or a corner.
const LANDING: i32 = 32;
/// Floors are multiples of this, which is the editor's usual grid.
const LEVEL: i32 = 64;
/// The most levels between the two ends of a corridor of the tree.
const MOST_LEVELS: i32 = 2;

/// Each room is as far above or below the one before it as chance says, and the corridor between them allows.
pub fn set_floors(layout: &mut Layout, tree: &[Corridor], walk: &Walk, random: &mut Rng) {
    let lowest = -layout.recipe.depth;
    for &room in &walk.order {
        let Some((before, corridor)) = walk.came_by[room] else { continue };
        let most = (tree[corridor].greatest_climb(layout.recipe.corridors.width) / LEVEL).min(MOST_LEVELS);
        layout.rooms[room].floor = (layout.rooms[before].floor + LEVEL * random.i32(-most..=most)).clamp(lowest, 0);
    }
}

/// A straight part of a corridor. Places on it are distances from `from`.
pub struct Stretch {
    pub from: IVec2,
    /// One unit along it.
    pub way: IVec2,
    /// To the middle of its next corner, or to its door.
    pub length: i32,
    /// Where it has air. At a corner it overlaps the next.
    pub air: Range<i32>,
    /// Where it may slope, clear of its corners and their landings.
    pub free: Range<i32>,
}

impl Corridor {
    pub(crate) fn stretches(&self, width: i32) -> impl Iterator<Item = Stretch> {
        self.points.array_windows().enumerate().map(move |(index, &[from, to])| {
            let [before, after] = [index > 0, index + 2 < self.points.len()].map(|turns| i32::from(turns) * width / 2);
            let (way, length) = ((to - from).signum(), (to - from).abs().max_element());
            Stretch {
                from,
                way,
                length,
                air: -before..length + after,
                free: before + LANDING..length - after - LANDING,
            }
        })
    }

    pub(crate) fn greatest_climb(&self, width: i32) -> i32 {
        self.stretches(width).map(|stretch| stretch.most_steps() * RISE).sum()
    }
}

impl Stretch {
    pub fn most_steps(&self) -> i32 {
        self.free.len() as i32 / TREAD
    }
}
