//! Whole fields of heights as stamps: importing, exporting, and merging a history.

use crate::{Dab, DabKind, Falloff, Field, Grid, Mask, Refusal, Sculpture, StampBlend};

const WHITE: i64 = u16::MAX as i64;

/// Heights as a 16-bit picture. Its first row is the terrain's first.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightMap {
    /// The picture.
    pub mask: Mask,
    /// The height of black.
    pub black_mm: i32,
    /// How much higher white is.
    pub range_mm: i32,
}

impl Field {
    /// One value for each post, from black at the lowest to white at the highest.
    pub fn height_map(&self) -> Result<HeightMap, Refusal> {
        let [low, high] = self.extremes(self.grid().all());
        let range_mm = high.checked_sub(low).ok_or(Refusal::TooLargeToStamp)?.max(1);
        let range = i64::from(range_mm);
        let mask = self.mask_of(self.grid().posts(), |height| (i64::from(height - low) * WHITE + range / 2) / range)?;
        Ok(HeightMap { mask, black_mm: low, range_mm })
    }

    fn mask_of(&self, size: [u32; 2], value: impl Fn(i32) -> i64) -> Result<Mask, Refusal> {
        let (columns, mut heights): (Vec<u32>, _) = ((0..size[0]).collect(), Vec::new());
        let mut values = Vec::with_capacity(columns.len() * size[1] as usize);
        for row in 0..size[1] {
            self.extend_with_row(&mut heights, row, &columns);
            values.extend(heights.drain(..).map(|height| value(height) as u16));
        }
        Mask::new(size, values)
    }
}

impl Sculpture {
    /// The same ground to the millimetre, as one stamp, or two if its heights span more than 16 bits. Paint is kept.
    pub fn merged(&self) -> Result<Self, Refusal> {
        let (field, cover) = (self.field(), Cover::of(self.field().grid())?);
        let [low, high] = field.extremes(field.grid().all());
        let above = |height: i32| i64::from(height) - i64::from(low);
        let step = above(high) / (WHITE + 1) + 1;
        let range = i32::try_from(step * WHITE).map_err(|_| Refusal::TooLargeToStamp)?;
        let coarse = field.mask_of(cover.size, |height| above(height) / step)?;
        let mut stamps = vec![(cover.stamp(&coarse, low, range), coarse)];
        if step > 1 {
            let fine = field.mask_of(cover.size, |height| above(height) % step)?;
            stamps.push((Dab { stamp_blend: StampBlend::Add, ..cover.stamp(&fine, 0, WHITE as i32) }, fine));
        }
        self.resculpted(stamps)
    }

    /// With the heights of `map`, stretched over the whole terrain, in the place of its own. Paint is kept.
    pub fn with_heights(&self, map: &HeightMap) -> Result<Self, Refusal> {
        let (grid, cover) = (self.field().grid(), Cover::of(self.field().grid())?);
        let along = |axis: usize, post: u32| {
            let (cells, steps) = (i64::from(grid.cells()[axis]), i64::from(map.mask.size()[axis] - 1));
            ((i64::from(post).min(cells) * steps) << 16) / cells
        };
        let posts = (0..cover.size[1]).flat_map(|row| (0..cover.size[0]).map(move |column| (column, row)));
        let values = posts.map(|(column, row)| map.mask.sample([along(0, column), along(1, row)], true));
        let fitted = Mask::new(cover.size, values.collect::<Vec<_>>())?;
        self.resculpted(vec![(cover.stamp(&fitted, map.black_mm, map.range_mm), fitted)])
    }

    /// With `stamps` in the place of every dab that sculpts, and only the masks that are still named.
    fn resculpted(&self, stamps: Vec<(Dab, Mask)>) -> Result<Self, Refusal> {
        let mut fresh = Self::new(self.field().grid());
        stamps.iter().for_each(|(_, mask)| fresh.add_mask(mask));
        let paint = self.dabs().filter(|dab| !dab.kind.sculpts()).copied();
        let dabs: Vec<Dab> = stamps.iter().map(|(dab, _)| *dab).chain(paint).collect();
        dabs.iter().filter_map(|dab| self.mask(dab.mask_hash)).for_each(|mask| fresh.add_mask(mask));
        fresh.apply(&dabs).map_err(|refused| refused.cause)?;
        Ok(fresh)
    }
}

/// A square stamp over a whole grid, whose mask has a value exactly on each post.
struct Cover {
    size: [u32; 2],
    radius_mm: u32,
}

impl Cover {
    fn of(grid: Grid) -> Result<Self, Refusal> {
        let half = grid.cells()[0].max(grid.cells()[1]).div_ceil(2);
        let radius = half.checked_mul(grid.spacing_mm()).filter(|radius| *radius <= DabKind::Stamp.largest_radius_mm());
        Ok(Self { size: [2 * half + 1; 2], radius_mm: radius.ok_or(Refusal::TooLargeToStamp)? })
    }

    fn stamp(&self, mask: &Mask, black_mm: i32, range_mm: i32) -> Dab {
        Dab {
            kind: DabKind::Stamp,
            falloff: Falloff::Constant,
            centre_mm: (self.radius_mm.into(), self.radius_mm.into()),
            radius_mm: self.radius_mm,
            strength_mm: range_mm,
            flatten_to_mm: black_mm,
            mask_hash: mask.hash(),
            mask_flags: Dab::SQUARE,
            stamp_blend: StampBlend::Replace,
            ..Dab::default()
        }
    }
}
