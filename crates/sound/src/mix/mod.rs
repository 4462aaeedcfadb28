//! Turns sounds and the ways that they take into stereo samples.

mod reverb;
mod voice;

use std::collections::BTreeMap;
use std::sync::Arc;

use reverb::Reverb;
pub use voice::Placement;
use voice::Voice;

/// A recording of one channel. A clone is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// From -1 to 1.
    pub samples: Arc<[f32]>,
    /// Samples a second.
    pub rate: u32,
}

/// Names a sound that is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VoiceId(u64);

/// Plays clips for one pair of ears. It knows no device: whoever has one calls [`Mixer::render`].
#[derive(Clone, Debug)]
pub struct Mixer {
    rate: u32,
    voices: BTreeMap<VoiceId, Voice>,
    started: u64,
    reverb: Reverb,
}

impl Mixer {
    /// A silent mixer that makes `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), voices: BTreeMap::new(), started: 0, reverb: Reverb::new(rate.max(1)) }
    }

    /// Starts a clip.
    pub fn play(&mut self, clip: Clip, is_looped: bool, placement: Placement) -> VoiceId {
        self.started += 1;
        self.voices.insert(VoiceId(self.started), Voice::new(clip, is_looped, placement, self.rate));
        VoiceId(self.started)
    }

    /// Changes how a voice is heard. The change is smoothed, so it does not click.
    pub fn place(&mut self, voice: VoiceId, placement: Placement) {
        if let Some(voice) = self.voices.get_mut(&voice) {
            voice.place(placement, self.rate);
        }
    }

    /// Whether a voice has neither ended nor been stopped.
    pub fn is_playing(&self, voice: VoiceId) -> bool {
        self.voices.contains_key(&voice)
    }

    /// Stops a voice. Its echo dies away.
    pub fn stop(&mut self, voice: VoiceId) {
        self.voices.remove(&voice);
    }

    /// Sets the reverb time of the room that the ears are in, in seconds. Zero is no reverb.
    pub fn set_reverb_time(&mut self, seconds: f64) {
        self.reverb.set_time(seconds);
    }

    /// Fills `frames` with what comes next, left and right, within -1 and 1.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        for block in frames.chunks_mut(256) {
            let mut sent = [0.0; 256];
            block.fill([0.0; 2]);
            self.voices.retain(|_, voice| voice.add_to(block, &mut sent));
            for (frame, sent) in block.iter_mut().zip(sent) {
                let echo = self.reverb.next(sent);
                *frame = [0, 1].map(|side| limited(frame[side] + echo[side]));
            }
        }
    }
}

/// Leaves ordinary levels alone, and rounds off what would clip.
fn limited(sample: f32) -> f32 {
    const KNEE: f32 = 0.75;
    let over = sample.abs() - KNEE;
    if over <= 0.0 { sample } else { (KNEE + (1.0 - KNEE) * (over / (1.0 - KNEE)).tanh()).copysign(sample) }
}
