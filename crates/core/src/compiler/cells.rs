//! Stage three: the air as convex cells. Each air brush owns what later brushes leave of it.

use smallvec::SmallVec;

use super::bodies::Remains;
use super::program::{Dirty, Program, Role, Shape};
use super::tiles::{self, Tile, TileChanges, TileId, Tiling, Tree};
use super::union_find::UnionFind;
use crate::geometry::{Probe, Spot};
use crate::{Bounds, BrushId, Convex};

pub type Cells = Tiling<Air>;

/// The cells of one tile.
#[derive(Debug)]
pub struct Air {
    pub cells: Vec<Convex>,
    /// For each cell, the number of the connected part that it is in.
    parts: SmallVec<u32, 4>,
    part_count: u32,
}

/// Cells of one tile that are joined to each other. Rooms are made of these, so a cell needs no room of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part {
    pub brush: BrushId,
    number: u32,
    path: u64,
}

impl Part {
    pub fn tile(&self) -> TileId {
        TileId { brush: self.brush, path: self.path }
    }

    /// No part of `brush` sorts before this.
    pub fn first_of(brush: BrushId) -> Self {
        Self { brush, number: 0, path: 0 }
    }
}

pub fn update(previous: &Cells, program: &Program, dirty: &Dirty) -> (Cells, TileChanges<Air>) {
    tiles::update(previous, program, dirty, Role::Air, Air::new)
}

impl Air {
    fn new(Remains { pieces: mut cells, .. }: Remains) -> Self {
        cells.shrink_to_fit();
        let mut joined = UnionFind::new(cells.len());
        // Cells cut one after another are the likeliest to meet, and a pair that is already joined is skipped.
        for (later, cell) in cells.iter().enumerate() {
            let bounds = cell.bounds().grown(Bounds::SLACK);
            for (earlier, other) in cells[..later].iter().enumerate().rev() {
                if other.bounds().meets(&bounds)
                    && joined.find(earlier) != joined.find(later)
                    && cell.face_against(other).is_some()
                {
                    joined.join(earlier, later);
                }
            }
        }
        let (parts, count) = joined.numbered();
        Self { cells, parts: SmallVec::from(parts.as_slice()), part_count: count as u32 }
    }
}

impl Tile<Air> {
    fn part(&self, number: u32) -> Part {
        Part { brush: self.id.brush, number, path: self.id.path }
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        (0..self.content.part_count).map(|number| self.part(number))
    }

    pub fn part_of_cell(&self, cell: usize) -> Part {
        self.part(self.content.parts[cell])
    }

    pub fn cell_at(&self, probe: &impl Probe) -> Option<usize> {
        self.content.cells.iter().position(|cell| probe.is_in(cell))
    }

    /// The part at a place that is known to be in this tile's air.
    pub fn part_at(&self, probe: &impl Probe) -> Option<Part> {
        if self.content.part_count == 1 { Some(self.part(0)) } else { Some(self.part_of_cell(self.cell_at(probe)?)) }
    }

    /// The pairs of parts, one of each tile, that meet where the two tiles do.
    pub fn seams_with(&self, other: &Self) -> SmallVec<[Part; 2], 2> {
        let bordering = |tile: &Self, beside: &Self| -> SmallVec<usize, 32> {
            (0..tile.content.cells.len())
                .filter(|&cell| tile.content.cells[cell].bounds().meets(&beside.bounds))
                .collect()
        };
        let (mut seams, theirs) = (SmallVec::new(), bordering(other, self));
        for own in bordering(self, other) {
            for &their in &theirs {
                let (a, b) = (&self.content.cells[own], &other.content.cells[their]);
                let pair = [self.part_of_cell(own), other.part_of_cell(their)];
                if a.bounds().touches(&b.bounds()) && !seams.contains(&pair) && a.face_against(b).is_some() {
                    seams.push(pair);
                }
            }
        }
        seams
    }
}

impl Tree<Air> {
    /// The part at `spot`, which must be in the air that this brush owns.
    pub fn part_at(&self, spot: &Spot) -> Option<Part> {
        match self.only() {
            Some(tile) if tile.content.part_count == 1 => Some(tile.part(0)),
            _ => {
                let probe = spot.probe();
                self.at(&probe).part_at(&probe)
            }
        }
    }
}

/// The latest structural brush that holds `probe`, if it is air.
pub fn air_brush_at<'a>(program: &'a Program, probe: &impl Probe) -> Option<&'a Shape> {
    let mut latest: Option<&Shape> = None;
    program.index.touching(&probe.bounds(), |shape| {
        if shape.role.is_structural()
            && latest.is_none_or(|best| shape.order > best.order)
            && probe.is_in(&shape.convex)
        {
            latest = Some(shape);
        }
    });
    latest.filter(|shape| shape.role == Role::Air)
}

/// The part at any place; `None` in rock.
pub fn part_at(cells: &Cells, program: &Program, probe: &impl Probe) -> Option<Part> {
    cells.get(&air_brush_at(program, probe)?.id)?.at(probe).part_at(probe)
}
