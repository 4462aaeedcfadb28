//! The outside of an additive level, and the leaks into it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compiler::cells::Part;
use crate::compiler::portals::rooms::Label;
use crate::{EntityId, Surface, World};

pub(super) type VoidRooms = FxHashSet<Label>;

impl World {
    /// Whether a surface faces only void, so that it is not drawn, baked or exported.
    pub fn is_void(&self, surface: &Surface) -> bool {
        let void = self.void_rooms();
        if void.is_empty() {
            return false;
        }
        let labels = self.labels_before(surface);
        !labels.is_empty() && labels.iter().all(|label| void.contains(label))
    }

    /// The entity with the lowest id among those that can reach a hull's own faces.
    pub fn leak(&self) -> Option<EntityId> {
        let hull_chunks = self.program.hulls.iter().flat_map(|&hull| self.chunks_of(hull));
        let outside = hull_chunks.flat_map(|chunk| &chunk.surfaces).flat_map(|surface| self.labels_before(surface));
        let outside = self.reachable_from(outside.collect());
        self.seats.as_ref()?.of_entity.iter().find(|(_, (_, room))| outside.contains(room)).map(|(id, _)| *id)
    }

    pub(super) fn void_rooms(&self) -> &VoidRooms {
        self.on_demand.void.get_or_init(|| {
            let reached =
                self.reachable_from(self.seats.iter().flat_map(|seats| seats.occupants.keys()).copied().collect());
            if reached.is_empty() {
                return VoidRooms::default();
            }
            let is_of_a_hull = |parts: &imbl::OrdSet<Part>| {
                let has = |&hull| parts.get_next(&Part::first_of(hull)).is_some_and(|part| part.brush == hull);
                self.program.hulls.iter().any(has)
            };
            let rooms = self.portals.rooms.members.iter();
            rooms
                .filter(|(label, parts)| !reached.contains(label) && is_of_a_hull(parts))
                .map(|(label, _)| *label)
                .collect()
        })
    }

    /// `rooms`, and every room that their doorways lead to.
    fn reachable_from(&self, mut rooms: FxHashSet<Label>) -> FxHashSet<Label> {
        if rooms.is_empty() || self.portals.doorway_count == 0 {
            return rooms;
        }
        let (finder, mut beside) = (self.doorway_finder(), FxHashMap::<Label, Vec<Label>>::default());
        for [a, b] in finder.all_pieces().iter().map(|piece| finder.rooms_of(piece)) {
            beside.entry(a).or_default().push(b);
            beside.entry(b).or_default().push(a);
        }
        let mut pending: Vec<Label> = rooms.iter().copied().collect();
        while let Some(room) = pending.pop() {
            pending.extend(beside.remove(&room).into_iter().flatten().filter(|&next| rooms.insert(next)));
        }
        rooms
    }
}
