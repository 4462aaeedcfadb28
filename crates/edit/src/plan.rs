//! The level from above: each room's floors, and the graph of rooms and doorways.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, FaceId, Map, RoomId, Surface, SurfaceKind, World};

use crate::Editor;
use crate::audio_view::middle_of_room;

/// Every room outside the void, and the doorways between them.
#[derive(Default)]
pub struct Plan {
    /// In order of the height of their floors.
    pub rooms: Vec<PlanRoom>,
    /// In the world's order.
    pub doorways: Vec<PlanDoorway>,
    /// The box round the rooms.
    pub bounds: Bounds,
}

/// A room in a [`Plan`].
pub struct PlanRoom {
    /// Its id.
    pub id: RoomId,
    /// Its name.
    pub name: Option<String>,
    /// Its air brushes.
    pub brushes: Vec<BrushId>,
    /// The box round it.
    pub bounds: Bounds,
    /// A point of its air.
    pub middle: DVec3,
    /// Whether it is under the sky.
    pub exterior: bool,
    /// The triangles that can be stood on, the lowest first.
    pub floors: Vec<[DVec3; 3]>,
}

/// A doorway in a [`Plan`].
pub struct PlanDoorway {
    /// The middles of its two rooms.
    pub rooms: [DVec3; 2],
    /// The box round it.
    pub bounds: Bounds,
    /// Its name.
    pub name: Option<String>,
    /// The faces that it was cut from.
    pub faces: Vec<FaceId>,
}

impl Plan {
    /// This walks the level.
    pub fn of(world: &World) -> Self {
        let room = |room: &hammerite_core::Room| PlanRoom {
            id: room.id,
            name: room.name.clone(),
            brushes: room.brushes.clone(),
            bounds: room.bounds,
            middle: middle_of_room(world, room),
            exterior: room.exterior,
            floors: Vec::new(),
        };
        let mut rooms: Vec<PlanRoom> = world.rooms().iter().map(room).collect();
        let is_floor = |it: &&Surface| it.kind == SurfaceKind::Wall && it.normal.y > 0.1;
        for floor in world.surfaces().filter(is_floor) {
            if let Some(index) = world.room_of(floor).and_then(|id| world.room_index(id)) {
                rooms[index].floors.extend(floor.corners());
            }
        }
        let doorway = |doorway: &hammerite_core::Doorway| {
            let [a, b] = doorway.rooms.map(|id| world.room_index(id).filter(|_| !world.is_void_room(id)));
            let (name, faces) = (doorway.name.clone(), doorway.faces.clone());
            Some(PlanDoorway { rooms: [a?, b?].map(|index| rooms[index].middle), bounds: doorway.bounds, name, faces })
        };
        let doorways = world.doorways().iter().filter_map(doorway).collect();
        rooms.retain(|room| !world.is_void_room(room.id));
        rooms.iter_mut().for_each(|room| room.floors.sort_by(|a, b| a[0].y.total_cmp(&b[0].y)));
        rooms.sort_by(|a, b| a.bounds.min.y.total_cmp(&b.bounds.min.y));
        Self { bounds: rooms.iter().fold(Bounds::EMPTY, |all, room| all.union(&room.bounds)), rooms, doorways }
    }
}

impl PlanRoom {
    /// Whether one of its floors is at `point`, whatever the height.
    pub fn is_at(&self, point: DVec3) -> bool {
        self.bounds.contains(point.with_y(self.bounds.min.y)) && self.floors.iter().any(|floor| is_under(floor, point))
    }
}

/// Whether a triangle that faces up is straight above or below `point`.
pub(crate) fn is_under(&[a, b, c]: &[DVec3; 3], point: DVec3) -> bool {
    [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(point - from).y >= 0.0)
}

#[derive(Default)]
struct Drawn {
    plan: Arc<Plan>,
    /// The map of the latest plan that was begun.
    asked: Map,
    is_waiting: bool,
}

impl Editor {
    /// The latest plan of the level. If it is out of date, a new one is begun in the background.
    pub fn plan(&mut self) -> Arc<Plan> {
        let world = self.world().clone();
        let drawn = self.state_mut::<Drawn>();
        if !drawn.is_waiting && !drawn.asked.is_same(world.map()) {
            (drawn.asked, drawn.is_waiting) = (world.map().clone(), true);
            let finish = |editor: &mut Self, plan| {
                let drawn = editor.state_mut::<Drawn>();
                (drawn.plan, drawn.is_waiting) = (Arc::new(plan), false);
            };
            self.spawn("", move |_| Plan::of(&world), finish);
        }
        self.state_mut::<Drawn>().plan.clone()
    }
}
