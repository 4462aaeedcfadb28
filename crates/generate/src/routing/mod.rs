//! Finding a way for each corridor. No two share a cell, and none enters a room's.

mod search;

use glam::IVec2;
use hammerite_core::sculpting::Noise;

use crate::{Corridor, Layout, Rect, Route};

/// How many cells past its two rooms a corridor may stray.
const DETOUR: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Rock,
    /// Against a wall, where a door may be needed.
    BesideRoom,
    Taken,
}

/// The plan as cells, with the corridors that have been routed so far.
pub struct Router {
    rooms: Vec<Rect>,
    area: Rect,
    cells: Vec<Cell>,
    side: i32,
    width: i32,
    route: Route,
    /// Where winding corridors would rather not go.
    hardness: Noise,
}

impl Router {
    pub fn among(layout: &Layout) -> Self {
        let (recipe, side) = (&layout.recipe, layout.recipe.cell);
        let rooms: Vec<Rect> = layout.rooms.iter().map(|room| room.rect.in_cells(side)).collect();
        let area = layout.bounds().in_cells(side).grown(DETOUR);
        let (cells, hardness) = (
            vec![Cell::Rock; area.size().element_product() as usize],
            Noise { seed: recipe.seed, wavelength: 3, octaves: 1 },
        );
        let (width, route) = (recipe.corridors.width, recipe.corridors.route);
        let mut router = Self { rooms: rooms.clone(), area, cells, side, width, route, hardness };
        for room in &rooms {
            router.mark(room.grown(1).cells(), Cell::BesideRoom);
            router.mark(room.cells(), Cell::Taken);
        }
        if let Some(mouth) = layout.mouth().map(|room| rooms[room]) {
            router.mark(Rect { min: mouth.min.with_x(area.min.x), ..mouth }.cells(), Cell::Taken);
        }
        router
    }

    /// Digs a corridor between two rooms, if there is a way that is long enough to `climb` so far.
    pub fn route(&mut self, rooms: [usize; 2], climb: i32) -> Option<Corridor> {
        let [from, to] = rooms.map(|room| self.rooms[room]);
        let cells = search::cheapest_way(self, from, to)?;
        let corridor = Corridor { rooms, is_loop: false, points: self.middle_line(&cells) };
        (corridor.greatest_climb(self.width) >= climb).then(|| {
            self.mark(cells, Cell::Taken);
            corridor
        })
    }

    /// The first and the last of `cells` are within the rooms.
    fn middle_line(&self, cells: &[IVec2]) -> Vec<IVec2> {
        let between = |a: IVec2, b: IVec2| (a + b + 1) * (self.side / 2);
        let corners = cells.array_windows().filter(|[a, b, c]| b - a != c - b).map(|&[_, b, _]| between(b, b));
        let doors = [0, cells.len() - 2].map(|at| between(cells[at], cells[at + 1]));
        [doors[0]].into_iter().chain(corners).chain([doors[1]]).collect()
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = IVec2>, with: Cell) {
        for cell in cells {
            let index = self.index(cell);
            self.cells[index] = with;
        }
    }

    fn index(&self, cell: IVec2) -> usize {
        let within = cell - self.area.min;
        (within.y * self.area.size().x + within.x) as usize
    }
}
