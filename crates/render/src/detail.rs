//! Levels of detail for terrain: which squares a view draws, and how finely.

use glam::DVec3;
use hammerite_core::sculpting::Posts;
use hammerite_core::{Bounds, BrushId, ChunkKey, Ground, World};
use rustc_hash::FxHashSet;

use crate::View;
use crate::camera::Frustum;

/// A square that would have more cells than this along its side is divided.
const MOST_CELLS: u32 = 32;
/// A plot is never drawn with fewer.
const FEWEST_CELLS: u32 = 4;

/// How many pixels wide a cell may be before it is halved.
const CELL_PIXELS: f64 = 16.0;
const SOFTWARE_CELL_PIXELS: f64 = 28.0;

/// Part of a plot, at one level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub plot: ChunkKey,
    pub posts: Posts,
    pub stride: u32,
    /// The strides of its neighbours, as [`Ground::mesh`] takes them.
    pub edges: [u32; 4],
}

pub(crate) struct Chooser<'a> {
    hidden: &'a FxHashSet<BrushId>,
    frustum: Frustum,
    /// `None` in an orthographic view, where all is equally near.
    eye: Option<DVec3>,
    /// How wide a cell may be: one unit from the eye, or anywhere in an orthographic view.
    cell: f64,
}

/// A square of the tree that divides a plot. It may reach past the terrain's edge.
#[derive(Clone, Copy)]
struct Node {
    first: [u32; 2],
    size: u32,
}

impl Node {
    fn posts(self, ground: &Ground) -> Option<Posts> {
        let posts = Posts { first: self.first, last: self.first.map(|at| at + self.size) };
        posts
            .intersection(&ground.terrain().grid().all())
            .filter(|posts| (0..2).all(|axis| posts.first[axis] < posts.last[axis]))
    }

    /// The node of this size that holds a cell.
    fn holding(cell: [u32; 2], size: u32) -> Self {
        Self { first: cell.map(|at| at / size * size), size }
    }
}

impl<'a> Chooser<'a> {
    pub fn new(view: &View, hidden: &'a FxHashSet<BrushId>, is_software: bool) -> Self {
        let pixel = 2.0 * view.camera.half_height() / f64::from(view.size[1].max(1));
        Self {
            hidden,
            frustum: Frustum::new(&view.camera, view.aspect(), view.section),
            eye: (!view.camera.is_orthographic()).then_some(view.camera.position),
            cell: pixel * if is_software { SOFTWARE_CELL_PIXELS } else { CELL_PIXELS },
        }
    }

    /// The squares that may be in view.
    pub fn squares(&self, world: &World) -> Vec<Square> {
        let mut squares = Vec::new();
        for ground in world.grounds().filter(|ground| !self.hidden.contains(&BrushId(ground.terrain().id.0))) {
            for chunk in world.chunks_of(BrushId(ground.terrain().id.0)) {
                let plot =
                    ground.plot(chunk.key).filter(|_| self.may_see(chunk.bounds) && world.is_drawn(&chunk.surfaces[0]));
                if let Some(plot) = plot {
                    let tree = Tree { chooser: self, world, ground };
                    tree.gather(chunk.key, chunk.bounds, Node::holding(plot.first, ground.plot_cells()), &mut squares);
                }
            }
        }
        squares
    }

    fn may_see(&self, bounds: Bounds) -> bool {
        self.frustum.may_see([bounds.min.as_vec3(), bounds.max.as_vec3()])
    }
}

struct Tree<'a> {
    chooser: &'a Chooser<'a>,
    world: &'a World,
    ground: &'a Ground,
}

impl Tree<'_> {
    fn gather(&self, plot: ChunkKey, heights: Bounds, node: Node, squares: &mut Vec<Square>) {
        let Some(posts) = node.posts(self.ground) else { return };
        let bounds = self.bounds(posts, heights);
        if !self.chooser.may_see(bounds) {
            return;
        }
        if let Some(stride) = self.stride(node, bounds) {
            let Posts { first: [left, near], last: [right, far] } = posts;
            let beside = [[left.wrapping_sub(1), near], [right, near], [left, near.wrapping_sub(1)], [left, far]];
            let edges = beside.map(|cell| self.stride_at(cell).unwrap_or(0).max(stride));
            return squares.push(Square { plot, posts, stride, edges });
        }
        for [right, up] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let size = node.size / 2;
            self.gather(
                plot,
                heights,
                Node { first: [node.first[0] + right * size, node.first[1] + up * size], size },
                squares,
            );
        }
    }

    /// The stride at which a cell is drawn, or would be if it were in view.
    fn stride_at(&self, cell: [u32; 2]) -> Option<u32> {
        let cells = self.ground.terrain().grid().cells();
        let plot = (cell[0] < cells[0] && cell[1] < cells[1]).then(|| self.ground.plot_holding(cell))?;
        let heights = self.world.chunk(plot)?.bounds;
        let mut sizes = std::iter::successors(Some(self.ground.plot_cells()), |size| Some(size / 2));
        sizes.find_map(|size| {
            let node = Node::holding(cell, size);
            self.stride(node, self.bounds(node.posts(self.ground)?, heights))
        })
    }

    /// `None` if the node has to be divided. A divided one's parts are all finer than it would have been, so a node
    /// that is smaller than its neighbour is never the coarser.
    fn stride(&self, node: Node, bounds: Bounds) -> Option<u32> {
        let width = self.chooser.cell * self.chooser.eye.map_or(1.0, |eye| bounds.distance_to(eye));
        let wanted = 1 << ((width / self.ground.terrain().spacing()) as u32).max(1).ilog2();
        let coarsest = node.size / if node.size == self.ground.plot_cells() { FEWEST_CELLS } else { MOST_CELLS };
        (node.size <= MOST_CELLS * wanted.min(node.size)).then_some(coarsest.min(wanted))
    }

    /// The box over `posts`, at the heights of their plot.
    fn bounds(&self, posts: Posts, heights: Bounds) -> Bounds {
        Bounds::new(
            self.ground.point(posts.first).with_y(heights.min.y),
            self.ground.point(posts.last).with_y(heights.max.y),
        )
    }
}
