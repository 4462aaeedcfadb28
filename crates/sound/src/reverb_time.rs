//! How long a room rings, by Eyring's formula.

use hammerite_core::{Room, Surface, SurfaceKind, UNITS_PER_METRE, World};

use crate::keys;

/// Sabine's constant, in seconds a metre.
const SABINE: f64 = 0.161;
/// What the air itself absorbs, for each metre, at about 2 kHz.
const AIR_ABSORPTION: f64 = 0.01;
/// No room rings for longer, in seconds.
const LONGEST: f64 = 20.0;
/// What a wall absorbs if nothing says otherwise: rough stone or plaster.
const USUAL_ABSORPTION: f64 = 0.1;
/// What walls absorb, by a word in their texture's name. The first that fits counts.
const ABSORPTIONS: [(&[&str], f64); 4] = [
    (&["carpet", "cloth", "rug", "curtain", "fabric", "snow", "grass", "moss"], 0.5),
    (&["dirt", "sand", "mud", "gravel", "ground", "earth"], 0.3),
    (&["wood", "plank", "crate", "book"], 0.15),
    (&["metal", "tile", "marble", "glass", "concrete", "water"], 0.05),
];

/// The seconds that a sound in `room` takes to fall by 60 dB: its `sound/reverb`, or else what its volume and its
/// walls give. The sky and open doorways absorb all that meets them.
pub fn reverb_time(world: &World, room: &Room) -> f64 {
    if let Some(seconds) = room.properties.number(keys::REVERB) {
        return seconds.clamp(0.0, LONGEST);
    }
    let chunks = world.chunks_touching(room.bounds);
    let walls = chunks.iter().flat_map(|chunk| &chunk.surfaces).filter(|surface| {
        surface.kind == SurfaceKind::Wall
            && surface.bounds().touches(&room.bounds)
            && world.room_of(surface) == Some(room.id)
    });
    let doorways = world.doorways_touching(room.bounds);
    let ways_out = doorways.iter().filter(|doorway| doorway.rooms.contains(&room.id) && !doorway.is_loop());
    let ways_out = ways_out.map(|doorway| {
        let blocking = doorway.properties.number(keys::BLOCKING).unwrap_or(0.0);
        (doorway.area, (1.0 - blocking).clamp(USUAL_ABSORPTION, 1.0))
    });
    let (mut area, mut absorbed) = (0.0, 0.0);
    for (size, share) in walls.map(|wall| (wall.area(), absorption(world, wall))).chain(ways_out) {
        (area, absorbed) = (area + size, absorbed + size * share);
    }
    let (volume, mean) = (room.volume / UNITS_PER_METRE.powi(3), (absorbed / area).min(1.0));
    let seconds = SABINE * volume / (-area / UNITS_PER_METRE.powi(2) * (1.0 - mean).ln() + AIR_ABSORPTION * volume);
    if seconds.is_finite() { seconds.min(LONGEST) } else { 0.0 }
}

fn absorption(world: &World, wall: &Surface) -> f64 {
    if let Some(share) = world.map().face(wall.face).and_then(|face| face.properties.number(keys::ABSORPTION)) {
        return share.clamp(0.0, 1.0);
    }
    if wall.look.is_sky() {
        return 1.0;
    }
    let name = wall.look.texture.to_ascii_lowercase();
    let fits = ABSORPTIONS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)));
    fits.map_or(USUAL_ABSORPTION, |(_, share)| *share)
}
