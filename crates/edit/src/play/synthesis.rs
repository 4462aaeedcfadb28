//! Built-in sounds, so that a level can be heard before it has any of its own.

use std::f32::consts::TAU;

use hammerite_sound::Clip;

use super::SOUND_CLASS;

const RATE: u32 = 24_000;

/// The built-in sound that entities of `class` make unless they name a file. Quake's own are given the nearest.
pub fn usual_sound(class: &str) -> Option<&'static str> {
    match class {
        SOUND_CLASS | "ambient_comp_hum" | "ambient_drone" | "ambient_light_buzz" | "light_fluoro" => Some("hum"),
        "ambient_drip" | "ambient_swamp1" | "ambient_swamp2" => Some("water"),
        "ambient_suck_wind" => Some("wind"),
        _ => (class.starts_with("light_torch") || class.starts_with("light_flame")).then_some("fire"),
    }
}

/// Seeded noise, and the same with its high pitches taken out.
struct Noise {
    rng: fastrand::Rng,
    low: f32,
}

impl Noise {
    fn white(&mut self) -> f32 {
        2.0 * self.rng.f32() - 1.0
    }

    fn below(&mut self, hertz: f32) -> f32 {
        let intake = (TAU * hertz / RATE as f32).min(1.0);
        self.low += intake * (self.white() - self.low);
        self.low / intake.sqrt()
    }

    /// True about this often a second.
    fn chance(&mut self, often: f32) -> bool {
        self.rng.f32() < often / RATE as f32
    }
}

/// The built-in sound with this name.
pub fn clip(name: &str) -> Option<Clip> {
    let mut noise = Noise { rng: fastrand::Rng::with_seed(7), low: 0.0 };
    let tone = |hertz: f32, time: f32| (TAU * hertz * time).sin();
    // When the last crackle or bubble began, and its pitch.
    let (mut began, mut pitch) = (-1.0, 0.0);
    Some(match name {
        "hum" => recorded(1.0, |time| 0.12 * tone(110.0, time) + 0.06 * tone(221.0, time) + 0.03 * tone(550.0, time)),
        "wind" => recorded(6.0, |time| {
            let gust = 1.0 + 0.4 * tone(1.0 / 6.0, time) + 0.2 * tone(0.5, time);
            0.2 * gust * noise.below(260.0 * gust)
        }),
        "fire" => recorded(5.0, |time| {
            began = if noise.chance(9.0) { time } else { began };
            0.16 * noise.below(140.0) + 0.35 * noise.white() * (-500.0 * (time - began)).exp()
        }),
        "water" => recorded(5.0, |time| {
            (began, pitch) = if noise.chance(26.0) { (time, 1000.0 + 600.0 * noise.white()) } else { (began, pitch) };
            let age = time - began;
            0.07 * noise.below(2200.0) + 0.14 * tone(pitch * (1.0 + 9.0 * age), age) * (-70.0 * age).exp()
        }),
        "step" => recorded(0.16, |time| (0.7 * noise.below(700.0) + 0.5 * tone(85.0, time)) * (-42.0 * time).exp()),
        "click" => recorded(0.08, |time| (0.3 * noise.white() + 0.4 * tone(1400.0, time)) * (-110.0 * time).exp()),
        "door" => recorded(0.9, |time| {
            (0.5 * noise.below(220.0) + 0.1 * tone(58.0, time)) * tone(0.5 / 0.9, time).abs().sqrt()
        }),
        _ => return None,
    })
}

fn recorded(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Clip {
    Clip {
        samples: (0..(seconds * RATE as f32) as u32).map(|index| wave(index as f32 / RATE as f32)).collect(),
        rate: RATE,
    }
}
