//! How much work a bake puts into each texel.

use crate::sampling::MOST_RAYS;

/// The albedo above which a wall counts as pale.
const PALE: f32 = 0.3;

/// One setting for every level: none of it falls as a level grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Jagged shadows and rough bounces.
    Draft,
    /// What live light converges to.
    #[default]
    Normal,
    /// Every shadow supersampled, and finer, smoother bounces.
    Final,
}

impl Quality {
    /// From the quickest to the best.
    pub const ALL: [Self; 3] = [Self::Draft, Self::Normal, Self::Final];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["draft", "normal", "final"][self as usize]
    }

    /// Texels from one point that gathers bounced light to the next, on a wall of this albedo. A pale wall shows more
    /// of the light's detail, and hands more of its errors on.
    pub(crate) fn gather_spacing(self, albedo: f32) -> f32 {
        [[3.0, 2.0], [2.0, 4.0 / 3.0], [1.5, 1.0]][self as usize][usize::from(albedo > PALE)]
    }

    /// Gather rays for such a point, given the bounced light's mean and its deviation from one direction to another,
    /// both as shares of all the light there.
    pub(crate) fn gather_rays(self, albedo: f32, share: f32, deviation: f32) -> usize {
        let (fewest, effort, most) = [(16, 0.2, 64), (32, 1.0, MOST_RAYS / 2), (128, 4.0, MOST_RAYS)][self as usize];
        let wanted = effort * (0.5 + 1.5 * albedo) * (200.0 * share).max(180.0 * deviation * deviation.sqrt());
        (wanted.min(most as f32) as usize).next_power_of_two().max(fewest)
    }

    /// Further packets of shadow rays for a texel in a soft shadow's edge.
    pub(crate) fn penumbra_packets(self) -> usize {
        [0, 4, 16][self as usize]
    }

    /// Rays from a probe.
    pub(crate) fn probe_rays(self) -> usize {
        [32, 64, 256][self as usize]
    }
}
