//! What reaches an ear.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::UNITS_PER_METRE;

/// How far an ordinary sound carries through open air, in units: 32 m.
pub const EARSHOT: f64 = 1024.0;
/// Nearer than this, a sound gets no louder.
const FULL_VOLUME_DISTANCE: f64 = 2.0 * UNITS_PER_METRE;

/// The loudest way from a source to an ear.
#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    /// The source, each corner that the sound bends round, and the ear.
    pub path: Vec<DVec3>,
    /// The length of `path`, in units.
    pub distance: f64,
    /// The share that the doorways let through.
    pub gain: f64,
    /// The names of the doorways crossed, from the source on. One that has no name is `None`.
    pub doorways: Vec<Option<Arc<str>>>,
}

impl Heard {
    /// The unit vector from the ear toward where the sound seems to be: the last corner. Zero at the source itself.
    pub fn direction(&self) -> DVec3 {
        let ear = self.path.last().copied().unwrap_or_default();
        self.path.iter().rev().find_map(|&point| (point - ear).try_normalize()).unwrap_or_default()
    }

    /// The angle that the path turns through, in radians.
    pub fn bending(&self) -> f64 {
        let turn = |points: &[DVec3]| {
            let (before, after) = ((points[1] - points[0]).try_normalize()?, (points[2] - points[1]).try_normalize()?);
            Some(before.dot(after).clamp(-1.0, 1.0).acos())
        };
        self.path.windows(3).filter_map(turn).sum()
    }

    /// Its amplitude, where 1 is that at the source. It falls as one over the distance, and fades out at `earshot`.
    pub fn loudness(&self, earshot: f64) -> f64 {
        let fade = 1.0 - (self.distance / self.gain / earshot).min(1.0).powi(4);
        self.gain * fade * (FULL_VOLUME_DISTANCE / self.distance).min(1.0)
    }
}
