//! The level from above: each room's floors, and the graph of rooms and doorways.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, Doorway, Room, RoomId, Surface, SurfaceKind, World};

use crate::spaces::middle_of_room;
use crate::{Editor, Space};

/// Every room outside the void, and the doorways between them.
#[derive(Default)]
pub struct Plan {
    /// In order of the height of their floors.
    pub rooms: Vec<PlanRoom>,
    /// In the world's order.
    pub doorways: Vec<PlanDoorway>,
    /// The box round the rooms.
    pub bounds: Bounds,
    /// What generated dungeons say of themselves.
    pub dungeons: crate::DungeonMarks,
}

/// A room in a [`Plan`].
pub struct PlanRoom {
    /// Its id.
    pub id: RoomId,
    /// Its name, its box and its brushes.
    pub space: Space,
    /// A point of its air.
    pub middle: DVec3,
    /// The triangles that can be stood on, the lowest first.
    pub floors: Vec<[DVec3; 3]>,
}

/// A doorway in a [`Plan`].
pub struct PlanDoorway {
    /// Its name, its box and its faces.
    pub space: Space,
    /// The middles of its two rooms.
    pub rooms: [DVec3; 2],
}

impl Plan {
    /// This walks the level.
    pub fn of(world: &World) -> Self {
        let room = |room: &Room| {
            let middle = if room.void { DVec3::ZERO } else { middle_of_room(world, room) };
            PlanRoom { id: room.id, space: Space::of_room(room), middle, floors: Vec::new() }
        };
        let mut rooms: Vec<PlanRoom> = world.rooms().iter().map(room).collect();
        let is_floor = |it: &&Surface| matches!(it.kind, SurfaceKind::Wall | SurfaceKind::Terrain) && it.normal.y > 0.1;
        for floor in world.surfaces().filter(is_floor) {
            if let Some(index) = world.room_of(floor).and_then(|id| world.room_index(id)) {
                rooms[index].floors.extend(floor.corners());
            }
        }
        let doorway = |doorway: &Doorway| {
            let [a, b] = doorway.rooms.map(|id| world.room_index(id).map(|index| rooms[index].middle));
            Some(PlanDoorway { space: Space::of_doorway(world, doorway)?, rooms: [a?, b?] })
        };
        let doorways = world.doorways().iter().filter_map(doorway).collect();
        rooms.retain(|room| !world.is_void_room(room.id));
        rooms.iter_mut().for_each(|room| room.floors.sort_by(|a, b| a[0].y.total_cmp(&b[0].y)));
        rooms.sort_by(|a, b| a.space.bounds.min.y.total_cmp(&b.space.bounds.min.y));
        Self {
            bounds: rooms.iter().fold(Bounds::EMPTY, |all, room| all.union(&room.space.bounds)),
            rooms,
            doorways,
            dungeons: crate::DungeonMarks::of(world),
        }
    }
}

impl PlanRoom {
    /// Whether one of its floors is at `point`, whatever the height.
    pub fn is_at(&self, point: DVec3) -> bool {
        let bounds = self.space.bounds;
        bounds.contains(point.with_y(bounds.min.y)) && self.floors.iter().any(|floor| is_under(floor, point))
    }
}

/// Whether a triangle that faces up is straight above or below `point`.
pub(crate) fn is_under(&[a, b, c]: &[DVec3; 3], point: DVec3) -> bool {
    [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(point - from).y >= 0.0)
}

impl Editor {
    /// The latest plan of the level. It follows in the background.
    pub fn plan(&mut self) -> Arc<Plan> {
        self.derive(self.world().clone(), (), |world, ()| Plan::of(world))
    }
}
