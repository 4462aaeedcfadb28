//! Smooth noise in whole numbers, which no library of float noise could promise to repeat everywhere.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A sum of ever finer and fainter random slopes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noise {
    /// Chooses the pattern.
    pub seed: u64,
    /// The width of its largest features, in whatever unit it is asked about.
    pub wavelength: u32,
    /// How many sizes of feature it has, each half the last.
    pub octaves: u32,
}

impl Noise {
    /// The noise stays within this, either way.
    pub const ONE: i64 = 1 << 16;

    /// Its value at a point.
    pub fn at(&self, point: [i64; 2]) -> i64 {
        let octave = |octave: u32| {
            let scaled = point.map(|at| (at << (16 + octave)) / i64::from(self.wavelength.max(1)));
            // The shift keeps the octaves' grids from lining up.
            slopes(self.seed.wrapping_add(octave.into()), scaled.map(|at| at + 23_911 * i64::from(octave + 1)))
                >> octave
        };
        (0..self.octaves.min(8)).map(octave).sum::<i64>().clamp(-Self::ONE, Self::ONE)
    }
}

/// Perlin's gradient noise, at a point in 65,536ths of a cell.
fn slopes(seed: u64, point: [i64; 2]) -> i64 {
    let (cell, within) = (point.map(|at| at >> 16), point.map(|at| at & 0xffff));
    let corner = |right: i64, up: i64| {
        let random = xxh3_64_with_seed([cell[0] + right, cell[1] + up].map(i64::to_le_bytes).as_flattened(), seed);
        let slope = [random as i16, (random >> 16) as i16].map(i64::from);
        (slope[0] * (within[0] - (right << 16)) + slope[1] * (within[1] - (up << 16))) >> 15
    };
    let eased = within.map(|share| (share * share * (3 * Noise::ONE - 2 * share)) >> 32);
    let mix = |from: i64, to: i64, share: i64| from + (((to - from) * share) >> 16);
    mix(mix(corner(0, 0), corner(1, 0), eased[0]), mix(corner(0, 1), corner(1, 1), eased[0]), eased[1])
}
