//! Which room each entity is in. Only void needs to know, so a map with no hull keeps none of this.

use glam::DVec3;
use imbl::OrdMap;

use super::cells::{self, Air, Cells, Part};
use super::portals::rooms::{Label, Rooms};
use super::program::{Dirty, Program};
use super::tiles::Tile;
use crate::geometry::FreePoint;
use crate::{Bounds, BrushId, EntityId, Map, keys};

#[derive(Clone, Debug, Default)]
pub struct Seats {
    /// For each entity in the air that counts, the brush that owns that air, and the room.
    pub of_entity: OrdMap<EntityId, (BrushId, Label)>,
    /// How many of those each room has, if it has any.
    pub occupants: OrdMap<Label, u32>,
}

/// The parts of a new world that seating needs.
pub struct Seating<'a> {
    pub map: &'a Map,
    pub program: &'a Program,
    pub cells: &'a Cells,
    pub rooms: &'a Rooms,
}

impl<'a> Seating<'a> {
    /// `regrouped` are the tiles that were rebuilt, or that have a part in another room than before.
    pub fn update(
        &self,
        previous: Option<&Seats>,
        dirty: &Dirty,
        regrouped: impl Iterator<Item = &'a Tile<Air>>,
    ) -> Option<Seats> {
        self.program.hulls.get_min()?;
        let (mut seats, entities) = (previous.cloned().unwrap_or_default(), &self.program.entities);
        let mut moved: Vec<(EntityId, Option<DVec3>)> = dirty.entities.clone();
        let mut note_within = |bounds: &Bounds| entities.touching(bounds, |&(id, at)| moved.push((id, Some(at))));
        if previous.is_some() {
            dirty.causes().for_each(|cause| note_within(&cause.shape.bounds()));
            regrouped.for_each(|tile| self.regroup(&mut seats, tile));
        } else {
            note_within(&entities.bounds());
        }
        for (id, at) in moved {
            let counts =
                self.map.entities.get(id).is_some_and(|it| it.properties.flag(keys::EDITOR_IGNORED) != Some(true));
            let point = at.filter(|_| counts).and_then(FreePoint::new);
            self.seat(&mut seats, id, point.and_then(|point| cells::part_at(self.cells, self.program, &point)));
        }
        Some(seats)
    }

    /// An entity that no changed brush is near is in the air of the same brush as before, so there is no need to search.
    fn regroup(&self, seats: &mut Seats, tile: &Tile<Air>) {
        self.program.entities.touching(&tile.bounds, |&(id, at)| {
            let is_here = seats.of_entity.get(&id).is_some_and(|(brush, _)| *brush == tile.id.brush);
            if let Some(point) = FreePoint::new(at).filter(|_| is_here) {
                self.seat(seats, id, self.cells[&tile.id.brush].at(&point).part_at(&point));
            }
        });
    }

    fn seat(&self, seats: &mut Seats, id: EntityId, part: Option<Part>) {
        let new = part.and_then(|part| Some((part.brush, *self.rooms.labels.get(&part)?)));
        if seats.of_entity.get(&id) == new.as_ref() {
            return;
        }
        if let Some((_, room)) = seats.of_entity.remove(&id) {
            seats.occupants =
                seats.occupants.alter(|count| count.map(|count| count - 1).filter(|&left| left > 0), room);
        }
        if let Some((brush, room)) = new {
            seats.of_entity.insert(id, (brush, room));
            *seats.occupants.entry(room).or_default() += 1;
        }
    }
}
