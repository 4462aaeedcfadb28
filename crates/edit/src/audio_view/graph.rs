//! A marker in each room, with its reverb time, and lines through the doorways between them.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use hammerite_core::{Bounds, Doorway, Room, RoomId, World};
use hammerite_sound::{keys, reverb_time};

use crate::spaces::middle_of_room;
use crate::{HandleShape, Overlay, colours};

/// Rooms are marked this far round what the camera looks at.
const MARKED: f64 = 2048.0;

/// A place near `point` that stays the same while the camera moves a little.
pub fn centre_near(point: DVec3) -> DVec3 {
    (point / (MARKED / 4.0)).round() * (MARKED / 4.0)
}

pub fn marks(world: &World, &centre: &DVec3) -> Overlay {
    let (near, mut marks) = (Bounds::around([centre]).grown(MARKED), Overlay::default());
    let ids: BTreeSet<RoomId> = world.cells_touching(near).iter().filter_map(|it| world.room_of_cell(it.id)).collect();
    let rooms = ids.into_iter().filter(|&id| !world.is_void_room(id)).filter_map(|id| world.room(id));
    let markers: BTreeMap<RoomId, DVec3> = rooms.map(|room| (room.id, mark_room(world, &room, &mut marks))).collect();
    for doorway in world.doorways_touching(near) {
        mark_doorway(&doorway, doorway.rooms.iter().filter_map(|room| markers.get(room).copied()), &mut marks);
    }
    marks
}

fn mark_room(world: &World, room: &Room, marks: &mut Overlay) -> DVec3 {
    let (at, name) = (middle_of_room(world, room), room.name.as_deref().map(|name| format!("{name} · ")));
    marks.handle(at, HandleShape::Disc, colours::AIR, false);
    let text = format!("{}{:.1} s", name.unwrap_or_default(), reverb_time(world, room));
    marks.label(at, text, colours::AIR);
    at
}

fn mark_doorway(doorway: &Doorway, rooms: impl Iterator<Item = DVec3>, marks: &mut Overlay) {
    let (at, blocking) = (doorway.bounds.centre(), doorway.properties.number(keys::BLOCKING).unwrap_or(0.0));
    let colour = if blocking > 0.0 { colours::SOLID } else { colours::DOORWAY };
    marks.polygons.extend(doorway.polygons.iter().map(|it| (it.corners(), colours::faded(colour, 56))));
    doorway.outline.iter().for_each(|[from, to]| marks.line(*from, *to, colour));
    rooms.for_each(|room| marks.line(room, at, colour));
    let blocks = (blocking > 0.0).then(|| format!("blocks {:.0}%", 100.0 * blocking));
    let words: Vec<String> = doorway.name.iter().cloned().chain(blocks).collect();
    if !words.is_empty() {
        marks.label(at, words.join(" · "), colour);
    }
}
