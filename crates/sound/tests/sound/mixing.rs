use std::f32::consts::TAU;

use glam::DQuat;
use hammerite_sound::{Acoustics, Clip, EARSHOT, Mixer, Placement};

use crate::levels::{point, two_halls, world_of};

const RATE: usize = 48_000;

fn tone(hertz: f32, rate: u32) -> Clip {
    Clip { samples: (0..rate).map(|index| 0.5 * (TAU * hertz * index as f32 / rate as f32).sin()).collect(), rate }
}

fn rendered(mixer: &mut Mixer, frames: usize) -> Vec<[f32; 2]> {
    let mut mix = vec![[0.0; 2]; frames];
    mixer.render(&mut mix);
    mix
}

fn levels(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt())
}

/// The level in each ear of a tone, for a head that faces -Z.
fn heard(hertz: f32, blocking: f64, source: [i32; 3], ear: [i32; 3]) -> [f32; 2] {
    let mut acoustics = Acoustics::new(&world_of(&two_halls(&[(96, "door", blocking)])));
    let heard = acoustics.trace(point(source), point(ear), 8.0 * EARSHOT).unwrap();
    let mut mixer = Mixer::new(RATE as u32);
    mixer.play(tone(hertz, 48_000), true, Placement::of(&heard, 1.0, 8.0 * EARSHOT, DQuat::IDENTITY));
    levels(&rendered(&mut mixer, RATE / 4))
}

#[test]
fn a_sound_is_louder_in_the_ear_that_is_toward_it() {
    let [left, right] = heard(400.0, 0.0, [20, 48, 128], [200, 48, 128]);
    assert!(left > 4.0 * right && right > 0.0);
}

#[test]
fn twice_as_far_is_half_as_loud() {
    let [near, far] = [300, 200].map(|z| heard(400.0, 0.0, [64, 48, z], [64, 48, 400])[0]);
    assert!((near / far - 2.0).abs() < 0.01);
}

#[test]
fn a_door_takes_more_of_high_pitches_than_of_low() {
    let through = |hertz| [0.75, 0.0].map(|blocking| heard(hertz, blocking, [200, 48, 128], [350, 48, 128])[0]);
    let [low, high] = [100.0, 8000.0].map(through).map(|[shut, open]| shut / open);
    assert!((low - 0.25).abs() < 0.01 && high < 0.05, "{low} {high}");
}

#[test]
fn a_clip_keeps_its_pitch_and_its_length_at_another_rate() {
    let mut mixer = Mixer::new(RATE as u32);
    let voice = mixer.play(tone(441.0, 11_025), false, Placement { loudness: 1.0, ..Placement::default() });
    let mix = rendered(&mut mixer, RATE - 100);
    assert_eq!(mix.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0).count(), 440);
    assert!(mixer.is_playing(voice));
    rendered(&mut mixer, 200);
    assert!(!mixer.is_playing(voice));
}

#[test]
fn an_echo_falls_by_sixty_decibels_in_the_reverb_time() {
    for seconds in [0.8, 2.5] {
        let mut mixer = Mixer::new(RATE as u32);
        mixer.set_reverb_time(seconds);
        let thump = Clip { samples: (0..200).map(|index| (index as f32 * TAU / 400.0).sin()).collect(), rate: 48_000 };
        mixer.play(thump, false, Placement { echo: 1.0, ..Placement::default() });
        let mix = rendered(&mut mixer, 4 * RATE);
        let level_at = |share: f64| levels(&mix[(share * seconds * RATE as f64) as usize..][..RATE / 4])[0];
        let fall = 20.0 * (level_at(0.25) / level_at(1.25)).log10();
        assert!((fall - 60.0).abs() < 4.0, "{fall} dB in {seconds} s");
    }
}

#[test]
fn a_crowd_of_voices_does_not_clip_and_a_move_does_not_click() {
    let (mut mixer, loud) = (Mixer::new(RATE as u32), Placement { loudness: 1.0, ..Placement::default() });
    let steady = mixer.play(Clip { samples: [0.5; 8].into(), rate: 8000 }, true, loud);
    let mut mix = rendered(&mut mixer, 1000).split_off(500);
    mixer.place(steady, Placement::default());
    mix.extend(rendered(&mut mixer, RATE / 4));
    assert!(mix.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.001) && mix[mix.len() - 1][0] < 1e-4);
    for _ in 0..40 {
        mixer.play(tone(300.0, 8000), true, loud);
    }
    assert!(rendered(&mut mixer, 1000).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
}
