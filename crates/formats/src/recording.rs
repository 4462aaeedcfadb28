//! Sounds: WAV and Ogg Vorbis.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

use crate::{FileError, read_limited};

const LARGEST_FILE: u64 = 256 << 20;
/// About twenty minutes of one channel, or ten of two.
const MOST_SAMPLES: usize = 64 << 20;

/// A sound, with its channels mixed into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// From -1 to 1.
    pub samples: Vec<f32>,
    /// Samples a second.
    pub rate: u32,
}

/// Reads a WAV or an Ogg Vorbis file, whatever it is called.
pub fn read_recording(path: &Path) -> Result<Recording, FileError> {
    let bytes = read_limited(path, LARGEST_FILE)?;
    let read = match bytes.first_chunk() {
        Some(b"RIFF") => wav(&bytes),
        Some(b"OggS") => ogg(&bytes),
        _ => Err("it is neither WAV nor Ogg Vorbis".into()),
    };
    read.map_err(|cause| FileError::new(path, format!("cannot be played: {cause}")))
}

fn wav(bytes: &[u8]) -> Result<Recording, Box<dyn Error>> {
    let reader = WavReader::new(bytes)?;
    let format = reader.spec();
    let full = 2f32.powi(i32::from(format.bits_per_sample) - 1);
    let samples: Result<Vec<f32>, _> = match format.sample_format {
        SampleFormat::Float => reader.into_samples().take(MOST_SAMPLES + 1).collect(),
        SampleFormat::Int => {
            reader.into_samples::<i32>().take(MOST_SAMPLES + 1).map(|it| it.map(|it| it as f32 / full)).collect()
        }
    };
    mixed(&samples?, format.channels.into(), format.sample_rate)
}

fn ogg(bytes: &[u8]) -> Result<Recording, Box<dyn Error>> {
    let (mut reader, mut samples) = (OggStreamReader::new(Cursor::new(bytes))?, Vec::new());
    while samples.len() <= MOST_SAMPLES
        && let Some(packet) = reader.read_dec_packet_itl()?
    {
        samples.extend(packet.into_iter().map(|sample| f32::from(sample) / 32768.0));
    }
    mixed(&samples, reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate)
}

fn mixed(samples: &[f32], channels: usize, rate: u32) -> Result<Recording, Box<dyn Error>> {
    if samples.len() > MOST_SAMPLES {
        return Err(format!("it has more than {MOST_SAMPLES} samples").into());
    } else if channels == 0 || rate == 0 || samples.len() < channels {
        return Err("it is empty".into());
    }
    let mean = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
    let tamed = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
    Ok(Recording { samples: samples.chunks_exact(channels).map(mean).map(tamed).collect(), rate })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Recording, FileError> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("bell.wav"), bytes).unwrap();
        read_recording(&folder.path().join("bell.wav"))
    }

    /// Two frames of 16-bit stereo at 8 kHz.
    const STEREO: &[u8] = b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x10\0\
        data\x08\0\0\0\0\x40\0\0\0\x80\0\x80";

    #[test]
    fn the_channels_of_a_wav_are_mixed() {
        assert_eq!(read(STEREO), Ok(Recording { samples: vec![0.25, -1.0], rate: 8000 }));
    }

    #[test]
    fn an_ogg_has_its_pitch_and_its_level() {
        // Three tenths of a second at 440 Hz, with an amplitude of a half.
        let Recording { samples, rate } = read(include_bytes!("../tests/tone.ogg")).unwrap();
        let periods = samples[..2000].windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        let level = (samples[..2000].iter().map(|sample| sample * sample).sum::<f32>() / 1000.0).sqrt();
        assert!(rate == 8000 && periods.abs_diff(110) <= 1 && (level - 0.5).abs() < 0.03, "{periods} {level}");
    }

    #[test]
    fn a_file_that_is_cut_short_or_is_no_sound_is_refused_by_name() {
        for bytes in [&STEREO[..46], &STEREO[..20], b"OggS and no more", b""] {
            assert!(read(bytes).unwrap_err().to_string().contains("bell.wav: cannot be played"));
        }
    }
}
