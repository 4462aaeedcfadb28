//! The compiled world, and the questions that it answers.

mod air;
mod air_only;
mod changes;
mod digest;
mod doorways;
mod graph;
mod picking;
mod rooms;
mod surface;
pub(crate) mod triangle;
mod void;
mod weld;

use std::sync::{Arc, OnceLock};

pub use air::{Cell, CellId, Portal};
pub use air_only::AirOnly;
pub use doorways::Doorway;
pub use graph::{AirGraph, FloatPlane, Link, Node, NodeId, RimEdge};
pub use picking::Hit;
pub use rooms::{Room, RoomId};
pub use surface::{Chunk, ChunkKey, Surface, SurfaceKind};
pub use weld::WELD_REACH;

use crate::compiler::cells::Cells;
use crate::compiler::portals::Portals;
use crate::compiler::program::Program;
use crate::compiler::seats::Seats;
use crate::compiler::solids::{Rock, Solids};
use crate::compiler::walls::Walls;
use crate::{Bounds, BrushId, Convex, EntityId, Map, Problem};

/// What a map compiles to. It never changes, a clone is cheap, and it shares what it can with the world before it.
/// The default is the world of an empty map.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(crate) map: Map,
    pub(crate) program: Program,
    pub(crate) solids: Solids,
    pub(crate) cells: Cells,
    pub(crate) walls: Walls,
    pub(crate) portals: Portals,
    pub(crate) seats: Option<Seats>,
    pub(crate) grounds: crate::terrain::stage::Grounds,
    pub(crate) work: Work,
    pub(crate) on_demand: Arc<OnDemand>,
}

/// Answers that take a walk of the level, kept once somebody has asked.
#[derive(Debug, Default)]
pub(crate) struct OnDemand {
    rooms: OnceLock<Vec<Room>>,
    doorways: OnceLock<Vec<Doorway>>,
    void: OnceLock<void::VoidRooms>,
}

/// How much geometry one compile made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Tiles of air or rock that were carved.
    pub tiles: usize,
    /// Faces that were cut into walls, counted once for each block.
    pub faces: usize,
}

impl World {
    /// The map that it was compiled from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What it took to make this world from the one before.
    pub fn work(&self) -> Work {
        self.work
    }

    /// The box round every valid brush and every patch.
    pub fn bounds(&self) -> Bounds {
        self.program.index.bounds().union(&self.walls.surfaces.bounds())
    }

    /// The solid of a brush of any kind, if it is valid.
    pub fn shape(&self, id: BrushId) -> Option<&Convex> {
        self.program.shapes.get(&id).map(|shape| &shape.convex)
    }

    /// The valid brushes whose boxes touch `bounds`, in program order.
    pub fn brushes_touching(&self, bounds: Bounds) -> Vec<BrushId> {
        let mut found = Vec::new();
        self.program.index.touching(&bounds, |shape| found.push((shape.order, shape.id)));
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// The entities that stand within `bounds`, in order of id.
    pub fn entities_within(&self, bounds: Bounds) -> Vec<EntityId> {
        let mut found = Vec::new();
        self.program.entities.touching(&bounds, |(id, _)| found.push(*id));
        found.sort_unstable();
        found
    }

    /// Every chunk, in order of key.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<Chunk>> {
        self.walls.chunks.values().map(|chunk| &chunk.0)
    }

    /// The chunk with this key.
    pub fn chunk(&self, key: ChunkKey) -> Option<&Arc<Chunk>> {
        self.walls.get(&key)
    }

    /// The chunks of one brush.
    pub fn chunks_of(&self, brush: BrushId) -> impl Iterator<Item = &Arc<Chunk>> {
        self.walls.of_brush(brush)
    }

    /// The chunks whose surfaces' box touches `bounds`, in order of key.
    pub fn chunks_touching(&self, bounds: Bounds) -> Vec<&Arc<Chunk>> {
        let mut found = Vec::new();
        self.walls.surfaces.touching(&bounds, |chunk| found.push(chunk));
        found.sort_unstable_by_key(|chunk| chunk.key);
        found
    }

    /// Every surface, hidden and void ones too.
    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.chunks().flat_map(|chunk| &chunk.surfaces)
    }

    /// The rock as convex pieces that do not overlap, each with the solid brush that it is left of, or the latest air
    /// brush that it is bedrock to. Bedrock is at least 16 units thick.
    pub fn solids(&self) -> impl Iterator<Item = (BrushId, Convex)> {
        self.solids.all().into_iter().flat_map(Rock::pieces)
    }

    /// The pieces of [`Self::solids`] whose boxes touch `bounds`.
    pub fn solids_touching(&self, bounds: Bounds) -> Vec<(BrushId, Convex)> {
        let rocks = self.solids.near(self.brushes_touching(bounds), &bounds);
        rocks.into_iter().flat_map(Rock::pieces).filter(|(_, piece)| piece.bounds().touches(&bounds)).collect()
    }

    /// How many pieces [`Self::solids`] has.
    pub fn solid_count(&self) -> usize {
        self.solids.all().into_iter().map(Rock::count).sum()
    }

    /// The brushes that take no part, in order of id.
    pub fn problems(&self) -> Vec<Problem> {
        self.program.invalid.iter().map(|(&id, &error)| Problem::invalid_brush(id, error)).collect()
    }
}
