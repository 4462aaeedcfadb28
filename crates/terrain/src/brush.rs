//! What each kind of dab does to one tile.

use std::ops::Range;

use crate::field::index_in;
use crate::fixed::{FULL, WEIGHT_BITS, masked, saturated, weighted};
use crate::footprint::{Footprint, Weights};
use crate::tile::{Bytes, Heights, SIDE, Tile};
use crate::{Dab, DabKind, Field, FlattenDirection, Posts, StampBlend};

/// A dab's work on one tile. It needs nothing from any other, so tiles can be worked on at once.
pub struct Touch<'a> {
    footprint: &'a Footprint<'a>,
    pub tile: [u32; 2],
    posts: Posts,
    /// For a Smooth: the heights of `posts` and of one more on each side, as they were before the dab.
    before: Vec<i32>,
}

impl<'a> Touch<'a> {
    /// `None` if the dab misses the tile.
    pub fn new(footprint: &'a Footprint, tile: [u32; 2], field: &Field) -> Option<Self> {
        let (posts, mut before) = (footprint.within(tile)?, Vec::new());
        if footprint.dab.kind == DabKind::Smooth {
            let around = |axis: usize| (posts.first[axis]..posts.last[axis] + 3).map(|at| at.saturating_sub(1));
            let columns: Vec<u32> = around(0).collect();
            before.reserve(columns.len() * around(1).len());
            around(1).for_each(|row| field.extend_with_row(&mut before, row, &columns));
        }
        Some(Self { footprint, tile, posts, before })
    }

    pub fn post_count(&self) -> usize {
        self.width() * self.posts.along(1).count()
    }

    #[inline(always)]
    pub fn apply(&self, tile: &mut Tile) {
        let dab = self.footprint.dab;
        let Weights { weights, shape } = self.footprint.weights(self.posts);
        match dab.kind {
            DabKind::Raise => self.raise(tile.heights_mut(), &weights, dab.strength_mm.into()),
            DabKind::Lower => self.raise(tile.heights_mut(), &weights, -i64::from(dab.strength_mm)),
            DabKind::Smooth => self.smooth(tile.heights_mut(), &weights, dab.strength_mm),
            DabKind::Flatten => self.flatten(tile.heights_mut(), &weights, dab),
            DabKind::Stamp => self.stamp(tile.heights_mut(), &weights, &shape, dab),
            DabKind::Paint => self.paint(tile, &weights, dab),
            DabKind::PaintChannel => {
                let values = tile.channels.entry(dab.channel);
                self.each(&weights).for_each(|(at, weight)| values[at] = toward(values[at], dab.channel_value, weight));
            }
        }
    }

    #[inline(always)]
    fn raise(&self, heights: &mut Heights, weights: &[u32], by: i64) {
        for (line, weights) in self.lines(weights) {
            for (height, &weight) in heights[line].iter_mut().zip(weights) {
                let step = share_of(by.unsigned_abs() as u32, weight);
                *height =
                    if by < 0 { height.saturating_sub_unsigned(step) } else { height.saturating_add_unsigned(step) };
            }
        }
    }

    /// Each post moves halfway to the mean of its four neighbours, but no further than its share of `strength`.
    #[inline(always)]
    fn smooth(&self, heights: &mut Heights, weights: &[u32], strength: i32) {
        let (width, stride) = (self.width(), self.width() + 2);
        for (row, (line, weights)) in self.lines(weights).enumerate() {
            let from = |down: usize, right: usize| &self.before[(row + down) * stride + right..][..width];
            let neighbours = from(0, 1).iter().zip(from(2, 1)).zip(from(1, 0).iter().zip(from(1, 2)));
            for ((height, &weight), ((&a, &b), (&c, &d))) in heights[line].iter_mut().zip(weights).zip(neighbours) {
                let rise = |to: i32| i64::from(to) - i64::from(*height);
                let most = i64::from(share_of(strength as u32, weight));
                let step = ((rise(a) + rise(b) + rise(c) + rise(d)) / 8).max(-most).min(most);
                *height = (i64::from(*height) + step) as i32;
            }
        }
    }

    #[inline(always)]
    fn flatten(&self, heights: &mut Heights, weights: &[u32], dab: &Dab) {
        let most = |barred| if dab.flatten_direction == barred { 0 } else { dab.strength_mm as u32 };
        let (level, up, down) = (dab.flatten_to_mm, most(FlattenDirection::Down), most(FlattenDirection::Up));
        for (line, weights) in self.lines(weights) {
            for (height, &weight) in heights[line].iter_mut().zip(weights) {
                let step = share_of(height.abs_diff(level), weight);
                let (filled, cut) =
                    (height.wrapping_add_unsigned(step.min(up)), height.wrapping_sub_unsigned(step.min(down)));
                *height = if *height < level { filled } else { cut };
            }
        }
    }

    fn stamp(&self, heights: &mut Heights, weights: &[u32], shape: &[u16], dab: &Dab) {
        for (number, (at, weight)) in self.each(weights).enumerate() {
            let relief = masked(dab.strength_mm.into(), shape.get(number).copied().unwrap_or(u16::MAX));
            let (height, target) = (i64::from(heights[at]), i64::from(dab.flatten_to_mm) + relief);
            let change = match dab.stamp_blend {
                StampBlend::Add => target,
                StampBlend::Max => (target - height).max(0),
                StampBlend::Min => (target - height).min(0),
                StampBlend::Replace => target - height,
            };
            heights[at] = saturated(height + weighted(change, weight));
        }
    }

    /// The other layers keep their proportions. What is left over goes to layer 0.
    fn paint(&self, tile: &mut Tile, weights: &[u32], dab: &Dab) {
        if dab.paint_layer != 0 {
            tile.layers.entry(dab.paint_layer);
        }
        let (own, others): (Vec<_>, Vec<_>) = tile.layers.iter_mut().partition(|(id, _)| *id == dab.paint_layer);
        let mut own: Option<&mut Bytes> = own.into_iter().next().map(|(_, plane)| plane);
        let mut others: Vec<&mut Bytes> = others.into_iter().map(|(_, plane)| plane).collect();
        for (at, weight) in self.each(weights).filter(|(_, weight)| *weight > 0) {
            let rest = || u8::MAX - others.iter().map(|plane| plane[at]).sum::<u8>();
            let old = own.as_ref().map_or_else(rest, |plane| plane[at]);
            let new = toward(old, dab.paint_opacity, weight);
            own.iter_mut().for_each(|plane| plane[at] = new);
            let [room_before, room] = [old, new].map(|weight| u16::from(u8::MAX - weight));
            let (mut counted, mut given) = (0, 0);
            for plane in &mut others {
                // Rounding the running total loses nothing between layers.
                counted += u16::from(plane[at]);
                let due = (counted * room + room_before / 2).checked_div(room_before).unwrap_or(0);
                plane[at] = (due - std::mem::replace(&mut given, due)) as u8;
            }
        }
        tile.layers.drop_empty();
    }

    fn width(&self) -> usize {
        (self.posts.last[0] - self.posts.first[0] + 1) as usize
    }

    /// Where each row is in the tile, with its weights.
    #[inline(always)]
    fn lines<'w>(&self, weights: &'w [u32]) -> impl Iterator<Item = (Range<usize>, &'w [u32])> + use<'w> {
        let starts = (index_in(self.tile, self.posts.first)..).step_by(SIDE);
        starts.zip(weights.chunks_exact(self.width())).map(|(start, weights)| (start..start + weights.len(), weights))
    }

    /// Where each post is in the tile, with its weight.
    fn each(&self, weights: &[u32]) -> impl Iterator<Item = (usize, u32)> {
        self.lines(weights).flat_map(|(line, weights)| line.zip(weights.iter().copied()))
    }
}

/// [`weighted`] without a sign, and within 32 bits, so that twice as many fit in a vector.
#[inline(always)]
fn share_of(amount: u32, weight: u32) -> u32 {
    let fine = (amount % FULL).wrapping_mul(weight).wrapping_add(FULL / 2) >> WEIGHT_BITS;
    (amount >> WEIGHT_BITS).wrapping_mul(weight).wrapping_add(fine)
}

fn toward(from: u8, to: u8, weight: u32) -> u8 {
    (i64::from(from) + weighted(i64::from(to) - i64::from(from), weight)) as u8
}
