//! Which posts a dab reaches, and how strongly.

use crate::fixed::{FULL, TRIG_BITS, WEIGHT_BITS, cos_sin, masked, root};
use crate::{Dab, DabKind, Falloff, Grid, Mask, Posts};

/// A squared distance is a share of the squared radius, in 32 bits. This one is outside.
const OUTSIDE: u32 = u32::MAX;

/// The bits after the point in a position across a mask, which runs from -1 to 1.
const ACROSS_BITS: u32 = 36;

/// A dab, placed on a grid.
pub struct Footprint<'a> {
    pub dab: &'a Dab,
    /// No post outside these has weight.
    pub posts: Posts,
    mask: Option<&'a Mask>,
    spacing: i64,
    /// No post further than this from the centre has weight.
    reach: i64,
}

/// For each post of a rectangle, row by row.
pub struct Weights {
    pub weights: Vec<u32>,
    /// The mask of a Stamp. It is empty for any other dab.
    pub shape: Vec<u16>,
}

impl<'a> Footprint<'a> {
    /// `None` if it misses the grid.
    pub fn new(dab: &'a Dab, mask: Option<&'a Mask>, grid: Grid) -> Option<Self> {
        let [wide, high] = dab.half_sides_mm();
        let reach = if dab.has(Dab::SQUARE) { (wide * wide + high * high).isqrt() + 1 } else { dab.radius_mm.into() };
        let (reach, spacing) = (reach as i64, i64::from(grid.spacing_mm()));
        let span = |centre: i64, cells: u32| {
            let first = centre.saturating_sub(reach).max(0).saturating_add(spacing - 1) / spacing;
            let last = centre.saturating_add(reach).div_euclid(spacing).min(cells.into());
            (first <= last).then_some([first as u32, last as u32])
        };
        let (columns, rows) = (span(dab.centre_mm.0, grid.cells()[0])?, span(dab.centre_mm.1, grid.cells()[1])?);
        Some(Self {
            dab,
            posts: Posts { first: [columns[0], rows[0]], last: [columns[1], rows[1]] },
            mask,
            spacing,
            reach,
        })
    }

    /// The posts of a tile that may have weight.
    pub fn within(&self, tile: [u32; 2]) -> Option<Posts> {
        let posts = self.posts.intersection(&Posts::of_tile(tile))?;
        let gap = |axis| 0.clamp(self.offset(axis, posts.first[axis]), self.offset(axis, posts.last[axis]));
        (gap(0).pow(2) + gap(1).pow(2) <= self.reach.pow(2)).then_some(posts)
    }

    #[inline(always)]
    pub fn weights(&self, posts: Posts) -> Weights {
        let (mut weights, mut shape) = match self.mask {
            Some(mask) => self.masked_distances(mask, posts),
            None => (self.distances(posts), Vec::new()),
        };
        fall_off(&mut weights, self.dab);
        if self.dab.kind != DabKind::Stamp {
            let scale = |(weight, value): (&mut u32, u16)| *weight = masked((*weight).into(), value) as u32;
            weights.iter_mut().zip(shape.drain(..)).for_each(scale);
        }
        Weights { weights, shape }
    }

    fn offset(&self, axis: usize, post: u32) -> i64 {
        i64::from(post) * self.spacing - <[i64; 2]>::from(self.dab.centre_mm)[axis]
    }

    /// Each axis is rounded up, far below the last bit kept, so that equal distances get equal weights.
    #[inline(always)]
    fn distances(&self, posts: Posts) -> Vec<u32> {
        let reciprocal = (1u128 << 110).div_ceil(u128::from(self.dab.radius_mm).pow(2));
        let share = |axis, post| ((self.offset(axis, post).pow(2) as u128 * reciprocal) >> 48) as u64 + 1;
        let columns: Vec<u64> = posts.along(0).map(|column| share(0, column)).collect();
        let mut squares = vec![0; columns.len() * posts.along(1).count()];
        for (line, row) in squares.chunks_exact_mut(columns.len()).zip(posts.along(1)) {
            let row = share(1, row);
            for (square, column) in line.iter_mut().zip(&columns) {
                *square = (column.wrapping_add(row) >> 30).min(OUTSIDE.into()) as u32;
            }
        }
        squares
    }

    /// The mask's first and last values lie on its edges, and those edges are inside.
    fn masked_distances(&self, mask: &Mask, posts: Posts) -> (Vec<u32>, Vec<u16>) {
        const ONE: i64 = 1 << ACROSS_BITS;
        const SHIFT: u32 = 62 + TRIG_BITS - ACROSS_BITS;
        let (dab, [cos, sin]) = (self.dab, cos_sin(self.dab.mask_angle));
        let reciprocals = dab.half_sides_mm().map(|half| i128::from((1 << 62) / half));
        let at_post = |[column, row]: [u32; 2]| {
            let (x, y) = (self.offset(0, column), self.offset(1, row));
            let local = [x * cos + y * sin, y * cos - x * sin];
            let across =
                [0, 1].map(|axis| ((i128::from(local[axis]) * reciprocals[axis] + (1 << (SHIFT - 1))) >> SHIFT) as i64);
            if across.iter().any(|across| across.abs() > ONE) {
                return (OUTSIDE, 0);
            }
            let [wide, high] = across.map(|across| (across.unsigned_abs() >> (ACROSS_BITS - 30)).pow(2));
            let square = if dab.has(Dab::SQUARE) { wide.max(high) } else { wide + high } >> 28;
            if square > 1 << 32 {
                return (OUTSIDE, 0);
            }
            let across = [if dab.has(Dab::MIRROR) { -across[0] } else { across[0] }, across[1]];
            let texel = |axis: usize| (across[axis] + ONE) * i64::from(mask.size()[axis] - 1);
            let at = [0, 1].map(|axis| (texel(axis) + (1 << (ACROSS_BITS - 16))) >> (ACROSS_BITS - 15));
            (square.min(u64::from(OUTSIDE - 1)) as u32, mask.sample(at, dab.has(Dab::BICUBIC)))
        };
        posts.iter().map(at_post).unzip()
    }
}

/// Turns squared distances into weights. Nothing here can wrap, and unchecked it is vectorised in every profile.
#[inline(always)]
fn fall_off(squares: &mut [u32], dab: &Dab) {
    let times = |a: u32, b: u32| a.wrapping_mul(b) >> WEIGHT_BITS;
    let rest = |whole: u32, part: u32| whole.wrapping_sub(part << 1);
    match dab.falloff {
        Falloff::Smooth => curve(squares, dab, |near| times(times(near, near), rest(3 * FULL, near))),
        Falloff::Linear => curve(squares, dab, |near| near),
        Falloff::Sphere => curve(squares, dab, |near| root(near.wrapping_mul((2 * FULL).wrapping_sub(near)))),
        Falloff::Sharp => curve(squares, dab, |near| times(near, near)),
        Falloff::Constant => squares.iter_mut().for_each(|square| *square = if *square == OUTSIDE { 0 } else { FULL }),
    }
}

/// `weight` is told how near the centre a post is: from 0 at the rim to [`FULL`] where the falloff starts.
#[inline(always)]
fn curve(squares: &mut [u32], dab: &Dab, weight: impl Fn(u32) -> u32) {
    let span = u32::from(u16::MAX - dab.falloff_start_q16).max(1);
    let stretch = (FULL << 16).div_ceil(span);
    for square in squares {
        let inside = (root(*square) ^ 0xffff).min(span);
        *square = weight((inside.wrapping_mul(stretch) >> 16).min(FULL));
    }
}
