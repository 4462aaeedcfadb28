//! The air alone, for finding leaks in a level that nobody is looking at yet.

use glam::DVec3;

use crate::compiler::cells;
use crate::{Cell, CellId, Map, Polygon, World};

/// The cells of a map, with no walls, rooms or doorways. It takes a fraction of the time of a compile.
#[derive(Clone, Debug)]
pub struct AirOnly(World);

impl AirOnly {
    /// Runs only the stages that the cells need.
    pub fn of(map: &Map) -> Self {
        let empty = World::default();
        let (program, dirty) = empty.program.update(&empty.map, map);
        let (cells, _) = cells::update(&empty.cells, &program, &dirty);
        Self(World { map: map.clone(), program, cells, ..empty })
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// As [`World::cells`].
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.0.cells()
    }

    /// As [`World::cell_at`].
    pub fn cell_at(&self, point: DVec3) -> Option<Cell<'_>> {
        self.0.cell_at(point)
    }

    /// The `wanted` cells that `cell` opens into, each with the opening, which faces it.
    pub fn neighbours(&self, cell: Cell, wanted: impl Fn(CellId) -> bool) -> Vec<(Cell<'_>, Polygon)> {
        let near = self.0.cells_touching(cell.shape.bounds()).into_iter().filter(|other| wanted(other.id));
        near.filter_map(|other| Some((other, cell.shape.contact(other.shape)?))).collect()
    }
}

/// The air of a world that is compiled already.
impl From<&World> for AirOnly {
    fn from(world: &World) -> Self {
        Self(world.clone())
    }
}
