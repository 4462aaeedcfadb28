//! A decoded picture.

use glam::{UVec2, Vec2};
use rayon::prelude::*;

/// One texel: red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// A picture of at least one texel, row by row from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Texels across.
    pub width: u32,
    /// Texels down.
    pub height: u32,
    /// `width × height` texels.
    pub texels: Vec<Rgba>,
}

impl Picture {
    /// A picture of one colour.
    pub fn filled(width: u32, height: u32, texel: Rgba) -> Self {
        Self { width, height, texels: vec![texel; width as usize * height as usize] }
    }

    /// A picture whose texel in column `x` of row `y` is `texel(x, y)`.
    pub fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> Rgba + Sync) -> Self {
        let mut picture = Self::filled(width, height, [0; 4]);
        let rows_a_job = (16_384 / width.max(1) as usize).max(1);
        picture.texels.par_chunks_mut(width.max(1) as usize).with_min_len(rows_a_job).enumerate().for_each(
            |(y, row)| {
                for (x, out) in row.iter_mut().enumerate() {
                    *out = texel(x as u32, y as u32);
                }
            },
        );
        picture
    }

    /// A picture from four bytes a texel, or `None` if there are none or the wrong number.
    pub fn from_bytes(width: u32, height: u32, bytes: &[u8]) -> Option<Self> {
        let texels = bytemuck::try_cast_slice(bytes).ok()?.to_vec();
        Some(Self { width, height, texels }).filter(Self::is_whole)
    }

    /// Whether it has texels, and as many as its size says.
    pub(crate) fn is_whole(&self) -> bool {
        !self.texels.is_empty() && self.texels.len() as u64 == u64::from(self.width) * u64::from(self.height)
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    /// The texels as bytes.
    pub fn bytes(&self) -> &[u8] {
        self.texels.as_flattened()
    }

    /// The texel in column `x` of row `y`.
    #[inline]
    pub fn at(&self, x: u32, y: u32) -> Rgba {
        self.texels[y as usize * self.width as usize + x as usize]
    }

    /// The texel under a point, in texels, of the endlessly tiled picture.
    #[inline]
    pub fn wrapped(&self, point: Vec2) -> Rgba {
        let wrap = |at: f32, size: u32| (at.floor() as i32).rem_euclid(size as i32) as u32;
        self.at(wrap(point.x, self.width), wrap(point.y, self.height))
    }

    /// The same picture with every texel changed.
    pub fn map(&self, change: impl Fn(Rgba) -> Rgba) -> Self {
        Self { texels: self.texels.iter().map(|&texel| change(texel)).collect(), ..*self }
    }

    /// The texel at the place that `(x, y)` has in a picture of `size`.
    #[inline]
    pub fn stretched(&self, x: u32, y: u32, size: UVec2) -> Rgba {
        let scale = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
        self.at(scale(x, size.x, self.width), scale(y, size.y, self.height))
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Picture({} × {})", self.width, self.height)
    }
}

/// The byte nearest to a share of 255.
#[inline]
pub(crate) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
