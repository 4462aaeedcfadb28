//! Where an edit has been.

use std::collections::BTreeSet;

use hammerite_core::{Bounds, BrushId, EntityId, RoomId, World};

use super::near_misses::NEAR;

/// After an edit of more brushes than this, one look at the box round them is quicker than one at each.
const MOST_FOLLOWED: usize = 256;

pub struct Changes<'a> {
    pub old: &'a World,
    pub new: &'a World,
    /// Those that came, went, changed or were reordered.
    pub brushes: BTreeSet<BrushId>,
    /// Those that came, went or changed.
    pub entities: Vec<EntityId>,
    /// Boxes that hold those brushes as they were and as they are, and what is near them.
    pub places: Vec<Bounds>,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a World, new: &'a World) -> Self {
        let (before, now) = (old.map(), new.map());
        let changed = now.brush_table().changes_since(before.brush_table()).map(|change| change.id);
        let brushes: BTreeSet<BrushId> = changed.chain(now.reordered_since(before)).collect();
        let entities = now.entities.changes_since(&before.entities).map(|change| change.id).collect();
        let shapes = brushes.iter().flat_map(|&id| [old.shape(id), new.shape(id)]).flatten();
        let mut places: Vec<Bounds> = shapes.map(|shape| shape.bounds().grown(NEAR)).collect();
        places.dedup();
        if brushes.len() > MOST_FOLLOWED {
            places = places.into_iter().reduce(|all, place| all.union(&place)).into_iter().collect();
        }
        Self { old, new, brushes, entities, places }
    }

    /// Whether the edit may have changed anything within `bounds`.
    pub fn reaches(&self, bounds: &Bounds) -> bool {
        self.places.iter().any(|place| place.touches(bounds))
    }

    /// The rooms of the old world or the new that the edit touches.
    pub fn rooms_in(&self, world: &World) -> BTreeSet<RoomId> {
        let cells = self.places.iter().flat_map(|place| world.cells_touching(*place));
        cells.filter_map(|cell| world.room_of_cell(cell.id)).collect()
    }

    /// The boxes round the rooms that came or went. Joining two rooms can make one doorway of two, far from the edit.
    pub fn regrouped(&self) -> Vec<Bounds> {
        if self.old.doorway_count() == 0 {
            return Vec::new();
        }
        let [before, now] = [self.old, self.new].map(|world| self.rooms_in(world));
        let gone = before.difference(&now).filter_map(|&id| self.old.room(id));
        gone.chain(now.difference(&before).filter_map(|&id| self.new.room(id))).map(|room| room.bounds).collect()
    }

    /// The brushes that changed, and those beside them.
    pub fn brushes_near(&self) -> BTreeSet<BrushId> {
        let beside = self.places.iter().flat_map(|place| self.new.brushes_touching(*place));
        beside.chain(self.brushes.iter().copied()).collect()
    }
}
