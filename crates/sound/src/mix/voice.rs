//! One clip as it plays: its level in each ear, and its dullness.

use std::f64::consts::{FRAC_PI_4, TAU};

use glam::{DQuat, Vec4};

use super::Clip;
use crate::Heard;

/// The time in which a change of place is mostly made, in seconds.
const GLIDE: f32 = 0.02;
/// The highest pitch of a sound in plain sight, in hertz.
const CLEAR: f64 = 20_000.0;
/// The highest pitch of the most muffled sound.
const DULLEST: f64 = 300.0;
/// How far to one side a sound is panned at most. Even the far ear hears some.
const WIDEST: f64 = 0.8;

/// How a sound reaches a pair of ears. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Its amplitude.
    pub loudness: f64,
    /// From -1 at the left to 1 at the right.
    pub pan: f64,
    /// From 0, for a clear sound, to 1, for one with only its lowest pitches left.
    pub muffling: f64,
    /// The amplitude with which it sets the room ringing.
    pub echo: f64,
}

impl Placement {
    /// A sound of `volume` that carries to `earshot`, as heard by a head that faces -Z when `facing` is no turn.
    /// Doors muffle it most, corners less, and being behind the head a little.
    pub fn of(heard: &Heard, volume: f64, earshot: f64, facing: DQuat) -> Self {
        let (from, loudness) = (facing.inverse() * heard.direction(), heard.loudness(earshot));
        let clarity = heard.gain.sqrt() * (-0.15 * heard.bending()).exp() * (1.0 - 0.15 * from.z.max(0.0));
        // The direct sound falls faster with distance than the echo, which is how far things sound far.
        let echo = 0.3 * volume * (loudness * heard.gain).sqrt();
        Self { loudness: volume * loudness, pan: WIDEST * from.x, muffling: 1.0 - clarity, echo }
    }

    /// The gains of left, right and echo, and the share of each sample that the low-pass filter takes in.
    fn levels(&self, rate: u32) -> Vec4 {
        let (right, left) = ((self.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        let cutoff = CLEAR * (DULLEST / CLEAR).powf(self.muffling.clamp(0.0, 1.0));
        let intake = 1.0 - (-TAU * cutoff / f64::from(rate)).exp();
        let levels = [left * self.loudness, right * self.loudness, self.echo, intake].map(|level| level as f32);
        Some(Vec4::from_array(levels)).filter(|levels| levels.is_finite()).unwrap_or(Vec4::W)
    }
}

#[derive(Clone, Debug)]
pub struct Voice {
    clip: Clip,
    is_looped: bool,
    /// In samples of the clip.
    position: f64,
    speed: f64,
    levels: Vec4,
    wanted: Vec4,
    glide: f32,
    filters: [f32; 2],
}

impl Voice {
    pub fn new(clip: Clip, is_looped: bool, placement: Placement, rate: u32) -> Self {
        let (levels, speed) = (placement.levels(rate), f64::from(clip.rate) / f64::from(rate));
        let glide = (1.0 / (GLIDE * rate as f32)).min(1.0);
        Self { clip, is_looped, position: 0.0, speed, levels, wanted: levels, glide, filters: [0.0; 2] }
    }

    pub fn place(&mut self, placement: Placement, rate: u32) {
        self.wanted = placement.levels(rate);
    }

    /// Adds what comes next to `frames`, and its echo to `sent`. Says whether there is more.
    pub fn add_to(&mut self, frames: &mut [[f32; 2]], sent: &mut [f32]) -> bool {
        if self.wanted.truncate().max(self.levels.truncate()).max_element() < 1e-6 {
            return self.advance(frames.len() as f64);
        }
        for (frame, sent) in frames.iter_mut().zip(sent) {
            self.levels = self.levels.lerp(self.wanted, self.glide);
            // The offset keeps silence from decaying into subnormal numbers, which are slow.
            self.filters[0] += self.levels.w * (self.sample() + 1e-18 - self.filters[0]);
            self.filters[1] += self.levels.w * (self.filters[0] - self.filters[1]);
            let [left, right, echo, _] = (self.levels * self.filters[1]).to_array();
            (*frame, *sent) = ([frame[0] + left, frame[1] + right], *sent + echo);
            if !self.advance(1.0) {
                return false;
            }
        }
        true
    }

    fn sample(&self) -> f32 {
        let (samples, index) = (&self.clip.samples, self.position as usize);
        let beyond = samples.first().filter(|_| self.is_looped);
        let [here, next] = [index, index + 1].map(|index| *samples.get(index).or(beyond).unwrap_or(&0.0));
        here + (next - here) * (self.position - index as f64) as f32
    }

    fn advance(&mut self, frames: f64) -> bool {
        let length = self.clip.samples.len() as f64;
        self.position += frames * self.speed;
        if self.position >= length && self.is_looped {
            self.position %= length;
        }
        self.position < length
    }
}
