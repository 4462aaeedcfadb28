//! Rectangles on the ground.

use glam::IVec2;
use hammerite_core::dungeon::Area;

/// A rectangle in whole numbers. Its vectors are the world's X and Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The lowest corner.
    pub min: IVec2,
    /// The highest.
    pub max: IVec2,
}

impl Rect {
    /// The same, as the map holds it.
    pub fn area(self) -> Area {
        Area { min: self.min.as_dvec2(), max: self.max.as_dvec2() }
    }

    pub(crate) fn around(rects: impl IntoIterator<Item = Self>) -> Self {
        rects.into_iter().reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub(crate) fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> IVec2 {
        (self.min + self.max) / 2
    }

    pub(crate) fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The squares of side `side` that it has any of.
    pub(crate) fn in_cells(self, side: i32) -> Self {
        let side = IVec2::splat(side);
        Self { min: self.min.div_euclid(side), max: (self.max - 1).div_euclid(side) + 1 }
    }

    /// Whether it has the unit square whose lowest corner is `cell`.
    pub(crate) fn holds(self, cell: IVec2) -> bool {
        self.min.cmple(cell).all() && cell.cmplt(self.max).all()
    }

    /// Its unit squares, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}
