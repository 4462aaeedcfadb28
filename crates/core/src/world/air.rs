//! The air: what is at a point, the convex cells, and the portals between them.

use glam::DVec3;

use crate::compiler::cells::{self, Air, Part};
use crate::compiler::program::Role;
use crate::compiler::tiles::{Tile, TileId};
use crate::geometry::{FreePoint, Probe};
use crate::{Bounds, BrushId, Convex, FaceId, Polygon, World};

/// Names a cell within one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellId {
    tile: TileId,
    index: u32,
}

/// A convex piece of the air. Cells do not overlap, and together they are all of it.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// Its name.
    pub id: CellId,
    /// The air brush that it is left of.
    pub brush: BrushId,
    /// Its solid.
    pub shape: &'a Convex,
    pub(super) part: Part,
}

/// The whole of the opening between two cells.
#[derive(Clone, Debug)]
pub struct Portal {
    /// The cell beyond.
    pub to: CellId,
    /// The opening, facing the cell beyond.
    pub polygon: Polygon,
    /// Whether it is part of a doorway.
    pub is_doorway: bool,
    /// The faces that that doorway was cut from here, latest brush first.
    pub faces: Vec<FaceId>,
}

fn cell_in(tile: &Tile<Air>, index: usize) -> Option<Cell<'_>> {
    let (id, shape) = (CellId { tile: tile.id, index: index as u32 }, tile.content.cells.get(index)?);
    Some(Cell { id, brush: tile.id.brush, shape, part: tile.part_of_cell(index) })
}

impl World {
    /// Whether `point` is air, detail aside. A point on a floor is in the air above it.
    pub fn is_air(&self, point: DVec3) -> bool {
        FreePoint::new(point).is_some_and(|point| cells::air_brush_at(&self.program, &point).is_some())
    }

    /// Whether `point` is air, and outside all opaque detail.
    pub fn is_clear(&self, point: DVec3) -> bool {
        FreePoint::new(point).is_some_and(|point| {
            let is_in_detail = self.program.index.any_touching(&point.bounds(), |shape| {
                matches!(shape.role, Role::Detail { is_opaque: true, .. }) && point.is_in(&shape.convex)
            });
            !is_in_detail && cells::air_brush_at(&self.program, &point).is_some()
        })
    }

    /// Every cell, in an order that depends on the map alone.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells.keys().flat_map(|&brush| self.cells_of(brush, &Bounds::EVERYWHERE))
    }

    /// The cells whose boxes touch `bounds`.
    pub fn cells_touching(&self, bounds: Bounds) -> Vec<Cell<'_>> {
        self.brushes_touching(bounds).into_iter().flat_map(|brush| self.cells_of(brush, &bounds)).collect()
    }

    fn cells_of<'a>(&'a self, brush: BrushId, bounds: &Bounds) -> Vec<Cell<'a>> {
        let mut found = Vec::new();
        if let Some(tree) = self.cells.get(&brush) {
            tree.touching(bounds, &mut |tile| {
                let touching = tile.content.cells.iter().enumerate().filter(|(_, cell)| cell.bounds().touches(bounds));
                found.extend(touching.filter_map(|(index, _)| cell_in(tile, index)));
            });
        }
        found
    }

    pub(super) fn tile(&self, id: TileId) -> Option<&Tile<Air>> {
        self.cells.get(&id.brush)?.get(id.path)
    }

    /// The cell with this id.
    pub fn cell(&self, id: CellId) -> Option<Cell<'_>> {
        cell_in(self.tile(id.tile)?, id.index as usize)
    }

    /// The cell at `point`; `None` in rock.
    pub fn cell_at(&self, point: DVec3) -> Option<Cell<'_>> {
        let point = FreePoint::new(point)?;
        let tile = self.cells.get(&cells::air_brush_at(&self.program, &point)?.id)?.at(&point);
        cell_in(tile, tile.cell_at(&point)?)
    }

    /// The ways out of a cell.
    pub fn portals_of(&self, id: CellId) -> Vec<Portal> {
        let Some(cell) = self.cell(id) else { return Vec::new() };
        let portal = |other: Cell| {
            let polygon = cell.shape.contact(other.shape)?;
            let faces = if other.brush == cell.brush { Vec::new() } else { self.doorway_faces_at(&polygon) };
            Some(Portal { to: other.id, polygon, is_doorway: !faces.is_empty(), faces })
        };
        self.cells_touching(cell.shape.bounds()).into_iter().filter_map(portal).collect()
    }
}
