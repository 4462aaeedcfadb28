//! Can the guard hear the thief? Run it with `cargo run -p hammerite-sound --example guard`.

use std::error::Error;

use glam::{DQuat, DVec3, dvec3};
use hammerite_core::{Bounds, Brush, BrushKind, Look, Map, World, compile, keys};
use hammerite_sound::{Acoustics, Clip, EARSHOT, Mixer, Placement};

fn main() -> Result<(), Box<dyn Error>> {
    let mut acoustics = Acoustics::new(&compile(&two_halls()?, &World::default()));
    let (thief, guard) = (dvec3(64.0, 16.0, 32.0), dvec3(400.0, 52.0, 200.0));
    for (state, blocking) in [("open", 0.0), ("ajar", 0.5), ("shut", 1.0)] {
        acoustics.set_blocking("door", blocking);
        let Some(heard) = acoustics.trace(thief, guard, EARSHOT) else {
            println!("door {state}: the guard hears nothing");
            continue;
        };
        let mut mixer = Mixer::new(48_000);
        mixer.set_reverb_time(acoustics.reverb_at(guard).unwrap_or(0.0));
        mixer.play(footstep(), false, Placement::of(&heard, 1.0, EARSHOT, DQuat::IDENTITY));
        let mut second = vec![[0.0; 2]; 48_000];
        mixer.render(&mut second);
        let [left, right] = [0, 1].map(|side| second.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max));
        println!(
            "door {state}: {:.0} units away, toward {:.2}; peaks of {left:.3} at the left and {right:.3} at the right",
            heard.distance,
            heard.direction(),
        );
    }
    Ok(())
}

/// A game would read its level with `hammerite_formats::read_map`.
fn two_halls() -> Result<Map, Box<dyn Error>> {
    let air = |low: DVec3, high| Brush::cuboid(BrushKind::Air, Bounds::new(low, high), &Look::textured("brick"));
    let mut passage = air(dvec3(256.0, 0.0, 96.0), dvec3(288.0, 96.0, 160.0))?;
    passage.faces[0].properties.set(keys::PORTAL_NAME, "door");
    let mut map = Map::default();
    map.push_brush(air(DVec3::ZERO, dvec3(256.0, 128.0, 256.0))?);
    map.push_brush(air(dvec3(288.0, 0.0, 0.0), dvec3(544.0, 128.0, 256.0))?);
    map.push_brush(passage);
    Ok(map)
}

fn footstep() -> Clip {
    let thud = (0..2400).map(|index| (index as f32 * 0.05).sin() * (index as f32 / -400.0).exp());
    Clip { samples: thud.collect(), rate: 24_000 }
}
