//! The masks that every editor has.

use crate::{Mask, Noise};

const SIDE: u32 = 96;
const ONE: i64 = Noise::ONE;

/// A built-in mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskShape {
    /// Uneven all over.
    Rough,
    /// Scattered blotches.
    Patches,
    /// A peak with spurs.
    Mountain,
    /// A winding crest.
    Ridge,
    /// A ring round a hollow.
    Crater,
    /// Even all over, for square and oblong dabs.
    Slab,
}

impl MaskShape {
    /// Every one.
    pub const ALL: [Self; 6] = [Self::Rough, Self::Patches, Self::Mountain, Self::Ridge, Self::Crater, Self::Slab];

    /// Its mask.
    pub fn mask(self) -> Mask {
        let across = |at: u32| i64::from(at) * 2 * ONE / i64::from(SIDE - 1) - ONE;
        let points = (0..SIDE * SIDE).map(|index| [across(index % SIDE), across(index / SIDE)]);
        // Eight bits are enough for a shape, and halve the room that it takes in a map.
        let values: Vec<u16> = points.map(|point| (self.at(point).clamp(0, ONE - 1) >> 8) as u16 * 257).collect();
        Mask::new([SIDE; 2], values).expect("its size is within the limit")
    }

    fn at(self, [x, y]: [i64; 2]) -> i64 {
        let noise = |seed, share: u32, octaves| Noise { seed, wavelength: ONE as u32 / share, octaves }.at([x, y]);
        let (distance, crags) = ((x * x + y * y).isqrt(), ONE - 2 * noise(3, 2, 4).abs());
        match self {
            Self::Rough => ONE / 2 + noise(1, 3, 4),
            Self::Patches => ONE / 3 + 3 * noise(2, 4, 3),
            Self::Mountain => (ONE - distance * 3 / 4) * (ONE + crags) / (2 * ONE),
            Self::Ridge => (ONE - (y + noise(4, 1, 2) / 2).abs()) * (3 * ONE + crags) / (4 * ONE),
            Self::Crater => ONE - 3 * (distance - ONE / 2 + noise(5, 3, 3) / 6).abs(),
            Self::Slab => ONE,
        }
    }
}
