//! Loads a map as a game would, and says which room a point is in and where its doorways lead.
//!
//! `cargo run -p hammerite-formats --example which_room -- maps/showcase.ron 128 64 128`

use std::error::Error;

use glam::DVec3;
use hammerite_core::{RoomId, World, compile};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, x, y, z] = &arguments[..] else { return Err("give a map, then X, Y and Z".into()) };
    let map = hammerite_formats::read_map(path.as_ref())?.map;
    let world = compile(&map, &World::default());

    let Some(room) = world.room_at(DVec3::new(x.parse()?, y.parse()?, z.parse()?)) else {
        println!("That point is in the rock.");
        return Ok(());
    };
    let name = |room: RoomId| world.room(room).and_then(|room| room.name).unwrap_or("an unnamed room".into());
    println!("That point is in {}.", name(room));
    for doorway in world.doorways().iter().filter(|doorway| doorway.rooms.contains(&room)) {
        let beyond = doorway.rooms[usize::from(doorway.rooms[0] == room)];
        println!("A doorway at {} leads to {}.", doorway.bounds.centre(), name(beyond));
    }
    Ok(())
}
