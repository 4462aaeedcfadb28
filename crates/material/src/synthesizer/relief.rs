//! A height field that tiles. Heights are integers, so a blur's running sums are exact wherever they start.

use glam::Vec2;
use rayon::prelude::*;

use super::is_transparent;
use crate::{Params, Picture, Rgba};

const TOP: f32 = u16::MAX as f32;
/// Rows that one job takes.
const BAND: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Relief {
    width: usize,
    heights: Vec<u16>,
}

impl Relief {
    /// From heights between 0 and 1, row by row.
    pub(crate) fn new(width: u32, heights: impl Iterator<Item = f32>) -> Self {
        Self { width: width as usize, heights: heights.map(|height| (height * TOP) as u16).collect() }
    }

    /// Darker is lower. Inclusions have their own level, and holes are at the top so that their rims stay flat.
    pub(super) fn from_brightness(colour: &Picture, params: &Params) -> Self {
        let levels = levels(colour, params.inverted);
        let height = |&texel: &Rgba| {
            let ground = levels[brightness(texel)];
            let height = match &params.inclusion {
                _ if is_transparent(texel) => 1.0,
                Some(inclusion) => ground + (inclusion.height - ground) * inclusion.share_of(texel) * 0.875,
                None => ground,
            };
            (height * TOP) as u16
        };
        Self {
            width: colour.width as usize,
            heights: colour.texels.par_iter().with_min_len(1 << 14).map(height).collect(),
        }
    }

    /// The height, from 0 to 1.
    #[inline]
    pub(super) fn at(&self, x: u32, y: u32) -> f32 {
        f32::from(self.heights[y as usize * self.width + x as usize]) * (1.0 / TOP)
    }

    /// How much the height rises over one texel to the right, and one down.
    #[inline]
    pub(super) fn slope(&self, x: u32, y: u32) -> Vec2 {
        let (x, row, all) = (x as usize, y as usize * self.width, self.heights.len());
        let left = if x == 0 { self.width } else { x } - 1;
        let right = if x + 1 == self.width { 0 } else { x + 1 };
        let above = if row == 0 { all } else { row } - self.width;
        let below = if row + self.width == all { 0 } else { row + self.width };
        let rise = |from: usize, to: usize| f32::from(self.heights[to]) - f32::from(self.heights[from]);
        Vec2::new(rise(row + left, row + right), rise(above + x, below + x)) * (0.5 / TOP)
    }

    /// Smoothed over a radius that need not be whole.
    pub(super) fn blurred(&self, radius: f32) -> Self {
        let (whole, part) = (radius as usize, ((radius - radius.floor()) * 256.0) as u32);
        let mut narrow = self.box_blurred(whole);
        if part > 0 {
            for (out, wide) in narrow.heights.iter_mut().zip(self.box_blurred(whole + 1).heights) {
                *out = ((u32::from(*out) * (256 - part) + u32::from(wide) * part) >> 8) as u16;
            }
        }
        narrow
    }

    /// The mean of the square that reaches `radius` texels each way.
    pub(super) fn box_blurred(&self, radius: usize) -> Self {
        let (width, rows, side) = (self.width, self.heights.len() / self.width, 2 * radius + 1);
        let row = |y: usize| &self.heights[(y + rows * radius - radius) % rows * width..][..width];
        let scale = 1.0 / (side * side) as f32;
        let mut heights = vec![0; self.heights.len()];
        heights.par_chunks_mut(width * BAND).enumerate().for_each(|(band, band_rows)| {
            let (mut columns, mut wrapped) = (vec![0u32; width], Vec::new());
            for y in band * BAND..band * BAND + side - 1 {
                columns.iter_mut().zip(row(y)).for_each(|(sum, &height)| *sum += u32::from(height));
            }
            for (y, out) in (band * BAND..).zip(band_rows.chunks_mut(width)) {
                columns.iter_mut().zip(row(y + side - 1)).for_each(|(sum, &height)| *sum += u32::from(height));
                wrapped.clear();
                wrapped.extend((0..radius).map(|x| columns[(x + width * radius - radius) % width]));
                wrapped.extend_from_slice(&columns);
                wrapped.extend((0..radius).map(|x| columns[x % width]));
                let mut sum: u32 = wrapped[..side - 1].iter().sum();
                for (out, (entering, leaving)) in out.iter_mut().zip(wrapped[side - 1..].iter().zip(&wrapped)) {
                    sum += entering;
                    *out = (sum as f32 * scale + 0.5) as u16;
                    sum -= leaving;
                }
                columns.iter_mut().zip(row(y)).for_each(|(sum, &height)| *sum -= u32::from(height));
            }
        });
        Self { width, heights }
    }
}

const BRIGHTNESSES: usize = 1024;

#[inline]
fn brightness([red, green, blue, _]: Rgba) -> usize {
    (54 * usize::from(red) + 183 * usize::from(green) + 19 * usize::from(blue)) >> 6
}

/// The height of each brightness. The picture's own range is stretched to fill the relief, leaving out the
/// darkest and palest hundredth; a nearly plain picture is stretched less, so that its noise is not made into hills.
fn levels(colour: &Picture, inverted: bool) -> [f32; BRIGHTNESSES] {
    let mut counts = [0usize; BRIGHTNESSES];
    for &texel in colour.texels.iter().filter(|&&texel| !is_transparent(texel)) {
        counts[brightness(texel)] += 1;
    }
    let outliers = counts.iter().sum::<usize>() / 100;
    let past_outliers = |counts: &mut dyn Iterator<Item = &usize>| {
        let seen = counts.scan(0, |seen, count| {
            *seen += count;
            Some(*seen)
        });
        seen.take_while(|&seen| seen <= outliers).count() as f32
    };
    let darkest = past_outliers(&mut counts.iter());
    let palest = (BRIGHTNESSES - 1) as f32 - past_outliers(&mut counts.iter().rev());
    let span = (palest - darkest).max(BRIGHTNESSES as f32 / 5.0);
    std::array::from_fn(|level| {
        let below_top = if inverted { level as f32 - darkest } else { palest - level as f32 };
        (1.0 - below_top / span).clamp(0.0, 1.0)
    })
}
