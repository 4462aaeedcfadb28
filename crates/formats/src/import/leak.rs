//! Finds the way from an entity out through a hole in an imported level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use hammerite_core::{AirOnly, Cell, CellId, Entity, EntityId, World};
use rustc_hash::FxHashSet;

use super::sealing::{is_wide, occupants, rim};

/// What a narrow opening adds to the cost of a way, which is otherwise its length in sixteenths of a unit.
const SQUEEZE: u64 = 1 << 32;

/// A way from an entity to the outside of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    /// The entity.
    pub entity: EntityId,
    /// Its class, id and position, for a message.
    pub name: String,
    /// A line through the air, from the entity out through the hole.
    pub path: Vec<DVec3>,
}

#[derive(Clone, Copy)]
struct Step<'a> {
    cell: Cell<'a>,
    /// Where the way enters the cell.
    at: DVec3,
    before: Option<usize>,
    entity: &'a Entity,
}

impl Leak {
    /// The shortest way from any entity to the outside, by wide openings where there is a choice.
    pub fn find(world: &World) -> Option<Self> {
        world.leak().and_then(|_| Self::through(&world.into()))
    }

    pub(super) fn through(air: &AirOnly) -> Option<Self> {
        let rim: FxHashSet<CellId> = rim(air).iter().map(|cell| cell.id).collect();
        let mut steps: Vec<_> =
            occupants(air).map(|(entity, at, cell)| Step { cell, at, before: None, entity }).collect();
        let mut queue: BinaryHeap<_> = (0..steps.len()).map(|index| Reverse((0, index))).collect();
        let mut settled = FxHashSet::default();
        while let Some(Reverse((cost, index))) = queue.pop() {
            let step = steps[index];
            if rim.contains(&step.cell.id) {
                return Some(Self::ending_with(step, &steps));
            }
            if settled.insert(step.cell.id) {
                for (cell, opening) in air.neighbours(step.cell, |cell| !settled.contains(&cell)) {
                    let length = (opening.centre().distance(step.at) * 16.0) as u64;
                    queue.push(Reverse((cost + length + if is_wide(&opening) { 0 } else { SQUEEZE }, steps.len())));
                    steps.push(Step { cell, at: opening.centre(), before: Some(index), ..step });
                }
            }
        }
        None
    }

    fn ending_with(last: Step, steps: &[Step]) -> Self {
        let back = std::iter::successors(Some(last), |step| Some(steps[step.before?])).map(|step| step.at);
        let mut path: Vec<_> = [last.cell.shape.centre()].into_iter().chain(back).collect();
        path.reverse();
        let (Entity { id, class, .. }, DVec3 { x, y, z }) = (last.entity, path[0]);
        Self { entity: *id, name: format!("{class} {id} at {x},{y},{z}"), path }
    }
}
