//! A terrain in the world, with its holes.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2};
use hammerite_terrain::Posts;

use super::clip::Hull;
use crate::world::triangle;
use crate::{Bounds, BrushId, ChunkKey, Look, Terrain, UNITS_PER_MM, Uv, WORLD_EDGE};

/// Cells along the side of a plot's surface.
const SURFACE_CELLS: u32 = 32;
/// The most plots along a terrain's side.
const MOST_PLOTS: u32 = 16;
/// The height, in blocks, under which plots are filed. It is far outside the world.
const PLOT_BLOCK: i32 = 1 << 20;

/// Lightmap texels along a terrain's longer side: at most, leaving room for each plot's padding, and unless asked.
const MOST_TEXELS: f64 = 2048.0 - 5.0 * MOST_PLOTS as f64;
const USUAL_MOST_TEXELS: f64 = 1024.0;

/// Ground is seen from further off than a wall, so its textures are this much larger.
const TEXTURE_SCALE: f64 = 2.0;

/// An air brush that opens a hole.
#[derive(Debug)]
pub(super) struct Cutter {
    pub id: BrushId,
    pub hull: Hull,
}

/// A terrain as it is drawn, picked and walked on.
///
/// It is divided into at most 16 by 16 square plots, each a chunk with one surface. Beyond 513 posts a side those
/// surfaces skip posts, which bounds what a bake holds. Everything here reads every post.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(super) terrain: Arc<Terrain>,
    pub(super) cutters: Arc<[Arc<Cutter>]>,
}

impl Ground {
    /// What the map says of it.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// Whether its heights, weights and holes are in the same places as `other`'s, but for what dabs have changed.
    pub fn is_laid_like(&self, other: &Self) -> bool {
        let (this, that) = (&self.terrain, &other.terrain);
        (this.origin, this.grid(), &this.layers, this.lightmap_scale)
            == (that.origin, that.grid(), &that.layers, that.lightmap_scale)
    }

    /// Whether the same brushes cut it as cut `other`, unchanged.
    pub fn is_cut_like(&self, other: &Self) -> bool {
        self.cutters.iter().map(Arc::as_ptr).eq(other.cutters.iter().map(Arc::as_ptr))
    }

    /// Cells along a plot's side, a power of two.
    pub fn plot_cells(&self) -> u32 {
        let [columns, rows] = self.terrain.grid().cells();
        columns.max(rows).div_ceil(MOST_PLOTS).next_power_of_two().max(SURFACE_CELLS)
    }

    /// Posts from one vertex of a plot's surface to the next.
    pub fn surface_stride(&self) -> u32 {
        self.plot_cells() / SURFACE_CELLS
    }

    /// The posts of the plot that a chunk is, or `None` if it is the walls of a hole.
    pub fn plot(&self, key: ChunkKey) -> Option<Posts> {
        let [column, PLOT_BLOCK, row] = key.block else { return None };
        let first = [column, row].map(|at| at as u32 * self.plot_cells());
        Posts { first, last: first.map(|at| at + self.plot_cells()) }.intersection(&self.terrain.grid().all())
    }

    /// The chunk of the plot that has a cell, which is named by its first post.
    pub fn plot_holding(&self, cell: [u32; 2]) -> ChunkKey {
        let [column, row] = cell.map(|at| (at / self.plot_cells()) as i32);
        ChunkKey { brush: BrushId(self.terrain.id.0), block: [column, PLOT_BLOCK, row] }
    }

    /// The chunks of the plots that have any cell among `posts`.
    pub fn plots_among(&self, posts: Posts) -> impl Iterator<Item = ChunkKey> {
        let (size, cells) = (self.plot_cells(), self.terrain.grid().cells());
        let last = [0, 1].map(|axis| (posts.last[axis].clamp(1, cells[axis]) - 1) / size);
        Posts { first: posts.first.map(|at| at / size), last }
            .iter()
            .map(move |plot| self.plot_holding(plot.map(|at| at * size)))
    }

    /// The look of its surfaces, which wear layer 0.
    pub fn look(&self) -> Look {
        let extent = f64::from(UVec2::from(self.terrain.grid().cells()).max_element()) * self.terrain.spacing();
        let usual = Look::DEFAULT_LIGHTMAP_SCALE.max(extent / USUAL_MOST_TEXELS);
        Look {
            uv: Uv([1.0 / TEXTURE_SCALE, 0.0, 0.0, 1.0 / TEXTURE_SCALE, 0.0, 0.0]),
            lightmap_scale: self.terrain.lightmap_scale.map_or(usual, |scale| scale.max(extent / MOST_TEXELS)),
            ..Look::textured(self.terrain.texture(0))
        }
    }

    /// Where a post is.
    pub fn point(&self, post: [u32; 2]) -> DVec3 {
        place(&self.terrain, post, self.terrain.field().height(post))
    }

    /// The box round some posts.
    pub fn bounds(&self, posts: Posts) -> Bounds {
        self.terrain.bounds(posts)
    }

    /// The corners of the cells that are under or over any of `bounds`.
    pub fn posts_under(&self, bounds: Bounds) -> Option<Posts> {
        let [a, b] = [bounds.min, bounds.max].map(|corner| self.terrain.post_under(corner));
        let cells = UVec2::from(self.terrain.grid().cells());
        let first = a.min(b).as_uvec2().min(cells - 1);
        let last = a.max(b).ceil().as_uvec2().clamp(first + 1, cells);
        self.terrain.footprint().touches(&bounds).then_some(Posts { first: first.into(), last: last.into() })
    }

    /// The post nearest to `point`, seen from above.
    pub fn nearest_post(&self, point: DVec3) -> [u32; 2] {
        self.terrain.post_under(point).round().as_uvec2().min(self.terrain.grid().cells().into()).into()
    }

    /// The point of the ground that is under or over `point`, holes aside. Past its edge, the ground goes on level.
    pub fn under(&self, point: DVec3) -> DVec3 {
        self.under_coarse(point, 1)
    }

    /// [`Self::under`], on a mesh that has a vertex at every `stride` posts.
    pub fn under_coarse(&self, point: DVec3, stride: u32) -> DVec3 {
        let (first, last, share) = self.cell_under(point, stride);
        let between = if share.x > share.y { [last.x, first.y] } else { [first.x, last.y] };
        let [start, middle, end] = [first.into(), between, last.into()].map(|post| self.point(post).y);
        point.with_y(start + (middle - start) * share.max_element() + (end - middle) * share.min_element())
    }

    /// The smooth normal under or over `point`, from posts `stride` apart.
    pub fn normal(&self, point: DVec3, stride: u32) -> DVec3 {
        let step = self.terrain.spacing() * f64::from(stride);
        let rise = |way: DVec3| {
            self.under_coarse(point + way * step, stride).y - self.under_coarse(point - way * step, stride).y
        };
        DVec3::new(-rise(DVec3::X), 2.0 * step, -rise(DVec3::Z)).normalize()
    }

    /// The share of a material layer under or over `point`, from 0 to 1.
    pub fn weight(&self, point: DVec3, layer: u8) -> f64 {
        let (first, last, share) = self.cell_under(point, 1);
        let at = |column, row| f64::from(self.terrain.field().weight([column, row], layer)) / 255.0;
        let along = |row| at(first.x, row) * (1.0 - share.x) + at(last.x, row) * share.x;
        along(first.y) * (1.0 - share.y) + along(last.y) * share.y
    }

    /// Whether `point` is inside a brush that cuts the ground.
    pub fn is_cut(&self, point: DVec3) -> bool {
        self.cutters.iter().any(|cutter| cutter.hull.holds(point))
    }

    /// Whether `point` is below the ground, and not in a hole or a cave.
    pub fn buries(&self, point: DVec3) -> bool {
        self.terrain.footprint().contains(point) && point.y < self.under(point).y && !self.is_cut(point)
    }

    /// How many lengths of `direction` from `origin` a ray first comes down on the cells among `posts`, holes aside
    /// unless `accept` refuses them.
    pub fn raycast(
        &self,
        posts: Posts,
        origin: DVec3,
        direction: DVec3,
        accept: impl Fn(DVec3) -> bool,
    ) -> Option<f64> {
        let (first, last) = (UVec2::from(posts.first), UVec2::from(posts.last) - 1);
        let entry = Bounds::new(self.point(posts.first).with_y(-WORLD_EDGE), self.point(posts.last).with_y(WORLD_EDGE))
            .ray_entry(origin, direction)?;
        let start = self.terrain.post_under(origin + direction * entry);
        let speed = DVec2::new(direction.x, -direction.z) / self.terrain.spacing();
        let mut cell = start.as_uvec2().clamp(first, last);
        loop {
            let hits = self.triangles_of(cell.into()).map(|corners| landing(corners, origin, direction));
            let hits = hits.into_iter().flatten().filter(|&distance| accept(origin + direction * distance));
            if let Some(distance) = hits.min_by(f64::total_cmp) {
                return Some(distance);
            }
            let exit = |axis: usize| match speed[axis] {
                0.0 => f64::INFINITY,
                speed => (f64::from(cell[axis] + u32::from(speed > 0.0)) - start[axis]) / speed,
            };
            let axis = usize::from(exit(1) < exit(0));
            if speed[axis] == 0.0 || cell[axis] == if speed[axis] > 0.0 { last[axis] } else { first[axis] } {
                return None;
            }
            cell[axis] = if speed[axis] > 0.0 { cell[axis] + 1 } else { cell[axis] - 1 };
        }
    }

    /// The two triangles of a cell, anticlockwise from above. They share the diagonal from its first corner.
    pub(super) fn triangles_of(&self, [column, row]: [u32; 2]) -> [[DVec3; 3]; 2] {
        let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[right, up]| self.point([column + right, row + up]));
        [[a, b, c], [a, c, d]]
    }

    /// The first and last corner of a cell `stride` posts wide, and how far across it `point` is.
    fn cell_under(&self, point: DVec3, stride: u32) -> (UVec2, UVec2, DVec2) {
        let cells = UVec2::from(self.terrain.grid().cells());
        let at = self.terrain.post_under(point).max(DVec2::ZERO).min(cells.as_dvec2());
        let first = at.as_uvec2().min(cells - 1) / stride * stride;
        let last = (first + stride).min(cells);
        (first, last, (at - first.as_dvec2()) / (last - first).as_dvec2())
    }
}

/// A height can be far outside the world, but no point is.
#[inline]
pub(super) fn place(terrain: &Terrain, [column, row]: [u32; 2], height_mm: i32) -> DVec3 {
    let spacing = terrain.spacing();
    let y = (terrain.origin.y + f64::from(height_mm) * UNITS_PER_MM).clamp(-WORLD_EDGE, WORLD_EDGE);
    DVec3::new(terrain.origin.x + f64::from(column) * spacing, y, terrain.origin.z - f64::from(row) * spacing)
}

fn landing(corners @ [a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> Option<f64> {
    let normal = (b - a).cross(c - a).normalize();
    let (speed, height) = (-normal.dot(direction), normal.dot(origin - a));
    let distance = height / speed;
    (speed > 0.0 && height >= 0.0 && triangle::holds(corners, normal, origin + direction * distance))
        .then_some(distance)
}
