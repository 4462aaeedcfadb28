//! The room graph: what a game needs for sound, AI and culling. Lengths are in metres.

use glam::DVec3;
use hammerite_core::{Convex, Doorway, Room, RoomId, UNITS_PER_METRE, World};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// The rooms that are not void. A room's place in this list is its number in every export.
pub(super) struct Numbered<'a> {
    pub rooms: Vec<&'a Room>,
    numbers: FxHashMap<RoomId, usize>,
}

impl<'a> Numbered<'a> {
    pub fn new(world: &'a World) -> Self {
        let rooms: Vec<_> = world.rooms().iter().filter(|room| !room.void).collect();
        Self { numbers: rooms.iter().enumerate().map(|(number, room)| (room.id, number)).collect(), rooms }
    }

    pub fn of(&self, room: RoomId) -> Option<usize> {
        self.numbers.get(&room).copied()
    }
}

pub(super) fn metres(point: DVec3) -> [f64; 3] {
    (point / UNITS_PER_METRE + 0.0).to_array()
}

pub(super) fn graph(world: &World) -> Value {
    let numbered = Numbered::new(world);
    let cells = world.cells().filter_map(|cell| Some((numbered.of(world.room_of_cell(cell.id)?)?, cell.shape)));
    let mut cells_of = vec![Vec::new(); numbered.rooms.len()];
    cells.for_each(|(room, shape)| cells_of[room].push(cell(shape)));
    let rooms = numbered.rooms.iter().zip(cells_of).map(|(room, cells)| self::room(room, cells));
    let doorways = world.doorways().iter().filter_map(|doorway| self::doorway(doorway, &numbered));
    object([("units", "metres".into()), ("rooms", rooms.collect()), ("doorways", doorways.collect())])
}

/// Unlike `json!`, it moves its values and does not copy them.
pub(super) fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().collect()
}

/// A point is inside if `a·x + b·y + c·z ≤ d` for every plane.
fn cell(shape: &Convex) -> Value {
    let planes =
        shape.planes().iter().map(|plane| (plane.normal().extend(plane.distance() / UNITS_PER_METRE) + 0.0).to_array());
    object([("planes", planes.map(|plane| json!(plane)).collect())])
}

fn room(room: &Room, cells: Vec<Value>) -> Value {
    let mut room = json!({
        "name": room.name,
        "exterior": room.exterior,
        "volume": room.volume / UNITS_PER_METRE.powi(3),
        "min": metres(room.bounds.min),
        "max": metres(room.bounds.max),
        "properties": room.properties,
    });
    room["cells"] = cells.into();
    room
}

fn doorway(doorway: &Doorway, numbered: &Numbered) -> Option<Value> {
    let polygons = doorway.polygons.iter().map(|polygon| polygon.corners().into_iter().map(metres).collect::<Vec<_>>());
    Some(json!({
        "rooms": [numbered.of(doorway.rooms[0])?, numbered.of(doorway.rooms[1])?],
        "name": doorway.name,
        "area": doorway.area / UNITS_PER_METRE.powi(2),
        "normal": doorway.plane.normal() + 0.0,
        "polygons": polygons.collect::<Vec<_>>(),
        "properties": doorway.properties,
    }))
}
