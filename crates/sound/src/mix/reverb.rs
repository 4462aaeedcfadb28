//! A room's ringing: eight delay lines that feed each other.

/// The lines' lengths in seconds, with no simple ratio between any two.
const DELAYS: [f64; 8] = [0.0211, 0.0269, 0.0313, 0.0373, 0.0419, 0.0479, 0.0547, 0.0613];
/// The share of each sample that a line's low-pass filter takes in, so that high pitches die first.
const BRIGHTNESS: f32 = 0.7;

#[derive(Clone, Debug)]
struct Line {
    samples: Vec<f32>,
    position: usize,
    /// What is left of a sound after one trip.
    kept: f32,
    filter: f32,
}

#[derive(Clone, Debug)]
pub struct Reverb {
    lines: [Line; 8],
}

impl Reverb {
    pub fn new(rate: u32) -> Self {
        let length = |seconds: f64| (seconds * f64::from(rate)) as usize | 1;
        Self { lines: DELAYS.map(|it| Line { samples: vec![0.0; length(it)], position: 0, kept: 0.0, filter: 0.0 }) }
    }

    /// Makes a sound fall by 60 dB in `seconds`.
    pub fn set_time(&mut self, seconds: f64) {
        for (line, delay) in self.lines.iter_mut().zip(DELAYS) {
            line.kept = if seconds > 0.0 { 0.001f64.powf(delay / seconds).min(0.999) as f32 } else { 0.0 };
        }
    }

    /// Takes in one sample, and gives the echo for each ear.
    pub fn next(&mut self, sample: f32) -> [f32; 2] {
        let out = self.lines.each_mut().map(|line| {
            // The offset keeps silence from decaying into subnormal numbers, which are slow.
            line.filter += BRIGHTNESS * (line.samples[line.position] * line.kept + 1e-18 - line.filter);
            line.filter
        });
        // A Householder reflection mixes the lines, and neither adds nor loses energy.
        let shared = out.iter().sum::<f32>() / 4.0;
        for (index, line) in self.lines.iter_mut().enumerate() {
            let fed = if index % 3 == 0 { -sample } else { sample };
            line.samples[line.position] = out[(index + 1) % 8] - shared + fed / 8f32.sqrt();
            line.position = if line.position + 1 == line.samples.len() { 0 } else { line.position + 1 };
        }
        [0, 1].map(|side| (out[side] - out[side + 2] + out[side + 4] - out[side + 6]) / 2.0)
    }
}
