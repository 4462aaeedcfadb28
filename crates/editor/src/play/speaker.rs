//! The system's audio device.

use hammerite_edit::play::{SAMPLE_RATE, SharedMixer};
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::{Alsa, CoreAudio, Jack, Oss, PulseAudio, Sndio, Wasapi};
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

pub type Speaker = Device<f32>;

/// Plays `mixer` on the default device, if there is one.
pub fn open(mixer: SharedMixer) -> Option<Speaker> {
    // Left to itself, the library would fall back on a device that plays nothing.
    let backends = [Wasapi, CoreAudio, PulseAudio, Alsa, Jack, Sndio, Oss];
    let backends = backends.into_iter().filter(|backend| *backend != Alsa || has_alsa_device());
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .with_callback(move |_, samples| mixer.render(samples.as_chunks_mut().0))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

/// With neither a card nor a device of the user's own making, ALSA only prints a page of complaints.
fn has_alsa_device() -> bool {
    let own = std::env::home_dir().map(|home| home.join(".asoundrc"));
    own.into_iter().chain(["/dev/snd", "/etc/asound.conf"].map(Into::into)).any(|path| path.exists())
}
