//! How much work a bake puts into each texel.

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

    /// Texels from one point that gathers bounced light to the next.
    pub(crate) fn gather_spacing(self) -> f32 {
        [3.0, 2.0, 1.5][self as usize]
    }

    /// Gather rays from a point where direct light drowns the bounces, and from one that only bounces reach.
    pub(crate) fn gather_rays(self) -> (usize, usize) {
        [(16, 64), (32, 256), (128, 1024)][self as usize]
    }

    /// Packets of shadow rays for a texel in a soft shadow's edge.
    pub(crate) fn penumbra_packets(self) -> usize {
        [1, 4, 16][self as usize]
    }

    /// Rays from a probe.
    pub(crate) fn probe_rays(self) -> usize {
        [32, 64, 256][self as usize]
    }
}
