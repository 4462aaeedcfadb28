//! The room graph: what a game needs for sound, AI and culling. Lengths are in metres.

use std::path::Path;

use glam::DVec3;
use hammerite_core::{Convex, Doorway, Properties, Room, RoomId, UNITS_PER_METRE, World};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Output;
use crate::FileError;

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

#[derive(Serialize)]
pub(super) struct Graph<'a> {
    doorways: Vec<DoorwayRecord<'a>>,
    rooms: Vec<RoomRecord<'a>>,
    units: &'static str,
}

#[derive(Serialize)]
struct RoomRecord<'a> {
    cells: Vec<CellRecord>,
    exterior: bool,
    max: [f64; 3],
    min: [f64; 3],
    name: Option<&'a str>,
    properties: &'a Properties,
    volume: f64,
}

/// A point is inside if `a·x + b·y + c·z ≤ d` for every plane.
#[derive(Serialize)]
struct CellRecord {
    planes: Vec<[f64; 4]>,
}

#[derive(Serialize)]
struct DoorwayRecord<'a> {
    area: f64,
    name: Option<&'a str>,
    normal: DVec3,
    polygons: Vec<Vec<[f64; 3]>>,
    properties: &'a Properties,
    rooms: [usize; 2],
}

pub(super) fn write(world: &World, path: &Path) -> Result<Output, FileError> {
    let text = serde_json::to_string(&graph(world)).map_err(|error| FileError::new(path, error))? + "\n";
    Ok(Output { files: vec![(path.into(), text.into())], warnings: Vec::new() })
}

pub(super) fn graph(world: &World) -> Graph<'_> {
    let numbered = Numbered::new(world);
    let mut rooms: Vec<_> = numbered.rooms.iter().copied().map(room).collect();
    let cells = world.cells().filter_map(|cell| Some((numbered.of(world.room_of_cell(cell.id)?)?, cell.shape)));
    cells.for_each(|(room, shape)| rooms[room].cells.push(cell(shape)));
    let doorways = world.doorways().iter().filter_map(|it| doorway(it, &numbered)).collect();
    Graph { doorways, rooms, units: "metres" }
}

fn cell(shape: &Convex) -> CellRecord {
    let planes = shape.planes().iter().map(|plane| plane.normal().extend(plane.distance() / UNITS_PER_METRE) + 0.0);
    CellRecord { planes: planes.map(Into::into).collect() }
}

fn room(room: &Room) -> RoomRecord<'_> {
    RoomRecord {
        cells: Vec::new(),
        exterior: room.exterior,
        max: metres(room.bounds.max),
        min: metres(room.bounds.min),
        name: room.name.as_deref(),
        properties: &room.properties,
        volume: room.volume / UNITS_PER_METRE.powi(3),
    }
}

fn doorway<'a>(doorway: &'a Doorway, numbered: &Numbered) -> Option<DoorwayRecord<'a>> {
    Some(DoorwayRecord {
        area: doorway.area / UNITS_PER_METRE.powi(2),
        name: doorway.name.as_deref(),
        normal: doorway.plane.normal() + 0.0,
        polygons: doorway.polygons.iter().map(|polygon| polygon.corners().into_iter().map(metres).collect()).collect(),
        properties: &doorway.properties,
        rooms: [numbered.of(doorway.rooms[0])?, numbered.of(doorway.rooms[1])?],
    })
}
