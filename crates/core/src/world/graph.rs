//! The air as a graph of convex cells in floating point, for whatever travels through it: sound, and sight.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::compiler::tiles::TileChanges;
use crate::{Bounds, Cell, CellId, Polygon, World};

/// The cells of a world and the openings between them. A cell is worked out when it is first opened, and is kept
/// until an edit reaches it.
#[derive(Clone, Debug, Default)]
pub struct AirGraph {
    world: World,
    ids: FxHashMap<CellId, NodeId>,
    nodes: Vec<(CellId, Option<Node>)>,
}

/// Names a cell within one [`AirGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

/// A convex piece of the air.
#[derive(Clone, Debug)]
pub struct Node {
    /// The world's name for it.
    pub cell: CellId,
    /// The box round it.
    pub bounds: Bounds,
    /// The planes that it lies behind.
    pub sides: Vec<FloatPlane>,
    /// The ways out.
    pub links: Vec<Link>,
}

/// A plane in floating point.
#[derive(Clone, Copy, Debug)]
pub struct FloatPlane {
    /// Of unit length.
    pub normal: DVec3,
    /// How far along `normal` it is from the origin.
    pub distance: f64,
}

impl FloatPlane {
    /// How far in front `point` is.
    #[inline]
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }
}

/// The opening from one cell into another: a convex polygon.
#[derive(Clone, Debug)]
pub struct Link {
    /// The cell beyond.
    pub to: NodeId,
    /// Its plane, facing the cell beyond.
    pub plane: FloatPlane,
    /// Its edges, anticlockwise as seen from beyond.
    pub rim: Vec<RimEdge>,
    /// Whether the two cells are of different brushes, as they are at a doorway.
    pub joins_brushes: bool,
}

/// One edge of a [`Link`].
#[derive(Clone, Copy, Debug)]
pub struct RimEdge {
    /// Where it begins.
    pub start: DVec3,
    /// Its direction, of unit length.
    pub along: DVec3,
    /// Its length.
    pub length: f64,
    /// The unit vector in the opening's plane that points out of the opening.
    pub outward: DVec3,
}

impl Link {
    fn new(to: NodeId, polygon: &Polygon, joins_brushes: bool) -> Self {
        let plane = FloatPlane { normal: polygon.plane().normal(), distance: polygon.plane().distance() };
        let corners = polygon.corners();
        let edge = |(index, edge): (usize, &crate::Plane)| {
            // Taken from the planes, since the ends of a very short edge say little of its direction.
            let along = plane.normal.cross(edge.normal()).normalize_or_zero();
            let (start, end) = (corners[index], corners[(index + 1) % corners.len()]);
            RimEdge { start, along, length: start.distance(end), outward: along.cross(plane.normal) }
        };
        Self { to, plane, rim: polygon.edge_planes().enumerate().map(edge).collect(), joins_brushes }
    }
}

impl World {
    /// Boxes that hold all the air whose cells differ from those of `old`. What the two share is not walked.
    pub fn air_changes_since(&self, old: &Self) -> Vec<Bounds> {
        let TileChanges { lost, made } = TileChanges::between(&old.cells, &self.cells);
        lost.iter().chain(&made).map(|tile| tile.bounds).collect()
    }
}

impl AirGraph {
    /// The world that it is the air of.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Becomes the air of `world`, forgetting only the cells that changed and their neighbours.
    pub fn follow(&mut self, world: &World) {
        let changes = if self.nodes.is_empty() { Vec::new() } else { world.air_changes_since(&self.world) };
        if changes.len() > self.nodes.len() {
            *self = Self::default();
        }
        for cell in changes.into_iter().flat_map(|bounds| self.world.cells_touching(bounds)) {
            if let Some(id) = self.ids.get(&cell.id) {
                self.nodes[id.0 as usize].1 = None;
            }
        }
        self.world = world.clone();
    }

    /// The cell at `point`, opened; `None` in rock.
    pub fn node_at(&mut self, point: DVec3) -> Option<NodeId> {
        let cell = self.world.cell_at(point)?.id;
        let id = self.id_of(cell);
        self.open(id);
        Some(id)
    }

    /// The graph's name for one of the world's cells.
    pub fn id_of(&mut self, cell: CellId) -> NodeId {
        *self.ids.entry(cell).or_insert_with(|| {
            self.nodes.push((cell, None));
            NodeId(self.nodes.len() as u32 - 1)
        })
    }

    /// The world's name for one of the graph's cells.
    pub fn cell_of(&self, id: NodeId) -> CellId {
        self.nodes[id.0 as usize].0
    }

    /// Works out a cell, unless that has been done.
    #[inline]
    pub fn open(&mut self, id: NodeId) -> &Node {
        if self.nodes[id.0 as usize].1.is_none() {
            self.nodes[id.0 as usize].1 = Some(self.work_out(self.cell_of(id)));
        }
        self.node(id)
    }

    /// A cell that has been opened since the last [`Self::follow`].
    ///
    /// # Panics
    /// If it has not.
    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        self.nodes[id.0 as usize].1.as_ref().expect("a cell is opened before it is read")
    }

    #[cold]
    fn work_out(&mut self, id: CellId) -> Node {
        let Some(cell) = self.world.cell(id) else {
            return Node { cell: id, bounds: Bounds::EMPTY, sides: Vec::new(), links: Vec::new() };
        };
        let bounds = cell.shape.bounds();
        let level = |plane: &crate::Plane| FloatPlane { normal: plane.normal(), distance: plane.distance() };
        let sides = cell.shape.planes().iter().map(level).collect();
        let contact = |other: Cell| Some((other.id, cell.shape.contact(other.shape)?, other.brush != cell.brush));
        let contacts: Vec<_> = self.world.cells_touching(bounds).into_iter().filter_map(contact).collect();
        let links = contacts.iter().map(|(to, polygon, joins)| Link::new(self.id_of(*to), polygon, *joins)).collect();
        Node { cell: id, bounds, sides, links }
    }
}
