//! Rooms.

use std::fmt;

use glam::DVec3;
use imbl::OrdSet;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::compiler::cells::{self, Part};
use crate::compiler::portals::rooms::Label;
use crate::geometry::{FreePoint, Spot};
use crate::{Bounds, BrushId, CellId, Properties, Surface, SurfaceKind, World, keys};

/// Names a room. It depends on the map alone, and lasts through most edits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoomId(Part);

impl RoomId {
    /// The air brush with the lowest id among those that the room is made of.
    pub fn brush(&self) -> BrushId {
        self.0.brush
    }
}

impl fmt::Debug for RoomId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Air that is joined by open surfaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// Its id.
    pub id: RoomId,
    /// Its `room/name`.
    pub name: Option<String>,
    /// In cubic units.
    pub volume: f64,
    /// Whether it has a wall of sky.
    pub exterior: bool,
    /// Whether it is outside an additive level, or sealed within its rock.
    pub void: bool,
    /// The box round it.
    pub bounds: Bounds,
    /// Its air brushes, in program order.
    pub brushes: Vec<BrushId>,
    /// The properties of those brushes. The latest that has a value gives it.
    pub properties: Properties,
}

impl World {
    /// How many rooms there are outside the void.
    pub fn room_count(&self) -> usize {
        self.portals.rooms.members.len() - self.void_rooms().len()
    }

    /// Every room, void ones too, in order of id. The first call walks the level.
    pub fn rooms(&self) -> &[Room] {
        self.on_demand.rooms.get_or_init(|| {
            let exterior = self.rooms_with_sky(self.surfaces());
            let describe = |(label, parts)| self.describe(label, parts, |_| exterior.contains(label));
            let mut rooms: Vec<_> = self.portals.rooms.members.iter().filter_map(describe).collect();
            rooms.sort_unstable_by_key(|room| room.id);
            rooms
        })
    }

    /// One room, at a cost that depends on its own size.
    pub fn room(&self, id: RoomId) -> Option<Room> {
        let label = self.portals.rooms.labels.get(&id.0)?;
        self.describe(label, self.portals.rooms.members.get(label)?, |bounds| {
            let nearby = self.chunks_touching(*bounds);
            self.rooms_with_sky(nearby.into_iter().flat_map(|chunk| &chunk.surfaces)).contains(label)
        })
    }

    /// A room's place in [`Self::rooms`].
    pub fn room_index(&self, id: RoomId) -> Option<usize> {
        self.rooms().binary_search_by_key(&id, |room| room.id).ok()
    }

    /// The room at `point`; `None` in rock. Detail makes no difference.
    pub fn room_at(&self, point: DVec3) -> Option<RoomId> {
        self.room_named(self.label_at(point)?)
    }

    /// The room that a surface faces.
    pub fn room_of(&self, surface: &Surface) -> Option<RoomId> {
        let labels = self.labels_before(surface);
        let lived_in = labels.iter().find(|label| !self.void_rooms().contains(label));
        self.room_named(*lived_in.or(labels.first())?)
    }

    /// The room that a cell is in.
    pub fn room_of_cell(&self, cell: CellId) -> Option<RoomId> {
        self.room_of_part(&self.cell(cell)?.part)
    }

    /// Whether a room is void.
    pub fn is_void_room(&self, room: RoomId) -> bool {
        self.portals.rooms.labels.get(&room.0).is_some_and(|label| self.void_rooms().contains(label))
    }

    pub(super) fn room_of_part(&self, part: &Part) -> Option<RoomId> {
        self.room_named(*self.portals.rooms.labels.get(part)?)
    }

    fn room_named(&self, label: Label) -> Option<RoomId> {
        self.portals.rooms.members.get(&label)?.get_min().copied().map(RoomId)
    }

    fn label_at(&self, point: DVec3) -> Option<Label> {
        let part = cells::part_at(&self.cells, &self.program, &FreePoint::new(point)?)?;
        self.portals.rooms.labels.get(&part).copied()
    }

    /// The rooms that a surface faces. There is one, unless a brush's edge lies across it.
    pub(super) fn labels_before(&self, surface: &Surface) -> SmallVec<Label, 1> {
        if surface.spots.is_empty() {
            let centre = surface.points.iter().sum::<DVec3>() / surface.points.len() as f64;
            return self.label_at(centre + surface.normal / 8.0).into_iter().collect();
        }
        let spots = surface.spots.iter().map(|&[first, second]| Spot { planes: [surface.plane, first, second] });
        let parts = spots.filter_map(|spot| cells::part_at(&self.cells, &self.program, &spot.probe()));
        parts.filter_map(|part| self.portals.rooms.labels.get(&part).copied()).collect()
    }

    fn rooms_with_sky<'a>(&self, surfaces: impl Iterator<Item = &'a Surface>) -> FxHashSet<Label> {
        let sky = surfaces.filter(|surface| surface.kind == SurfaceKind::Wall && surface.look.is_sky());
        sky.flat_map(|surface| self.labels_before(surface)).collect()
    }

    fn describe(&self, label: &Label, parts: &OrdSet<Part>, has_sky: impl Fn(&Bounds) -> bool) -> Option<Room> {
        let (mut volume, mut bounds, mut brushes) = (0.0, Bounds::EMPTY, Vec::new());
        for part in parts {
            let tile = self.tile(part.tile())?;
            for (_, cell) in
                tile.content.cells.iter().enumerate().filter(|(index, _)| tile.part_of_cell(*index) == *part)
            {
                (volume, bounds) = (volume + cell.volume(), bounds.union(&cell.bounds()));
            }
            brushes.push(part.brush);
        }
        brushes.dedup();
        brushes.sort_by_cached_key(|&id| self.map.order_of(id));
        let values = brushes.iter().filter_map(|&id| self.map.brush(id)).flat_map(|brush| brush.properties.iter());
        let properties: Properties = values.map(|(key, value)| (key, value.clone())).collect();
        Some(Room {
            id: RoomId(*parts.get_min()?),
            name: properties.text(keys::ROOM_NAME).map(str::to_owned),
            volume,
            exterior: has_sky(&bounds),
            void: self.void_rooms().contains(label),
            bounds,
            brushes,
            properties,
        })
    }
}
