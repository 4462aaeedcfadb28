//! Triangles for any part of the ground, at any level of detail.

use glam::{DVec3, Vec3};
use hammerite_terrain::Posts;

use super::clip::{Piece, add_fan};
use super::ground::place;
use crate::{Bounds, Ground, UNITS_PER_MM};

/// Part of the ground, with its holes cut out.
pub struct GroundMesh {
    /// A vertex for each post that is used, row by row, and then those on the rims of holes.
    pub points: Vec<DVec3>,
    /// Indices of `points`, anticlockwise from above.
    pub triangles: Vec<[u32; 3]>,
    pub(super) posts: Posts,
    /// The columns and the rows that are used, with one more at each end.
    lines: [Vec<u32>; 2],
    /// At each crossing of those.
    heights: Vec<i32>,
    stride: u32,
}

impl Ground {
    /// The cells among `posts`, with a vertex at every `stride` of them.
    ///
    /// `edges` are the strides of the neighbours before its first column, after its last, before its first row and
    /// after its last. Along a coarser one it uses only that one's vertices, so that the two meet without a crack.
    pub fn mesh(&self, posts: Posts, stride: u32, edges: [u32; 4]) -> GroundMesh {
        let cells = self.terrain.grid().cells();
        let lines = [0, 1].map(|axis| {
            let (first, last) = (posts.first[axis], posts.last[axis]);
            let (before, after) = (first.saturating_sub(stride), (last + stride).min(cells[axis]));
            [before].into_iter().chain((first..last).step_by(stride as usize)).chain([last, after]).collect::<Vec<_>>()
        });
        let mut heights = Vec::with_capacity(lines[0].len() * lines[1].len());
        lines[1].iter().for_each(|&row| self.terrain.field().extend_with_row(&mut heights, row, &lines[0]));
        let [columns, rows] = lines.each_ref().map(|lines| &lines[1..lines.len() - 1]);
        let mut points = Vec::with_capacity(columns.len() * rows.len());
        for (&row, heights) in rows.iter().zip(heights.chunks(columns.len() + 2).skip(1)) {
            let line = columns.iter().zip(&heights[1..]);
            points.extend(line.map(|(&column, &height)| place(&self.terrain, [column, row], height)));
        }
        let triangles = triangulate(columns, rows, edges.map(|edge| edge.max(stride)), stride);
        let mut mesh = GroundMesh { points, triangles, posts, lines, heights, stride };
        self.cut_holes(&mut mesh);
        mesh
    }

    fn cut_holes(&self, GroundMesh { points, triangles, posts, .. }: &mut GroundMesh) {
        let is_over = |bounds| self.posts_under(bounds).is_some_and(|under| under.intersection(posts).is_some());
        let hulls: Vec<_> =
            self.cutters.iter().map(|cutter| &cutter.hull).filter(|hull| is_over(hull.bounds)).collect();
        if hulls.is_empty() {
            return;
        }
        for triangle in std::mem::take(triangles) {
            let whole: Piece = triangle.iter().map(|&corner| points[corner as usize]).collect();
            let bounds = Bounds::around(whole.iter().copied());
            let mut near =
                hulls.iter().filter(|hull| hull.bounds.touches(&bounds) && hull.inside(&whole).is_some()).peekable();
            if near.peek().is_none() {
                triangles.push(triangle);
            } else {
                let left = near.fold(vec![whole.clone()], |left, hull| hull.take_from(left));
                left.iter().for_each(|piece| add_fan(points, triangles, piece));
            }
        }
    }
}

fn triangulate(columns: &[u32], rows: &[u32], edges: [u32; 4], stride: u32) -> Vec<[u32; 3]> {
    let (width, height) = (columns.len() as u32, rows.len() as u32);
    let mut triangles = Vec::with_capacity(2 * columns.len() * rows.len());
    for first in (0..height - 1).flat_map(|row| row * width..(row + 1) * width - 1) {
        triangles.extend([[first, first + 1, first + width + 1], [first, first + width + 1, first + width]]);
    }
    if edges != [stride; 4] {
        let mut stand_ins: Vec<u32> = (0..width * height).collect();
        let sides = [(rows, 0, width), (rows, width - 1, width), (columns, 0, 1), (columns, (height - 1) * width, 1)];
        for ((line, start, step), edge) in sides.into_iter().zip(edges) {
            for at in (1..line.len() as u32 - 1).filter(|&at| !line[at as usize].is_multiple_of(edge)) {
                stand_ins[(start + at * step) as usize] = stand_ins[(start + (at - 1) * step) as usize];
            }
        }
        triangles.iter_mut().flatten().for_each(|corner| *corner = stand_ins[*corner as usize]);
        triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    }
    triangles
}

impl GroundMesh {
    /// The smooth normal at each point. `ground` is the one that made the mesh.
    pub fn normals(&self, ground: &Ground) -> Vec<Vec3> {
        let ([columns, rows], mut normals) = (&self.lines, Vec::with_capacity(self.points.len()));
        let scale = |line: &[u32]| (UNITS_PER_MM / ground.terrain.spacing()) as f32 / (line[2] - line[0]) as f32;
        let across: Vec<f32> = columns.windows(3).map(scale).collect();
        for (row, along) in rows.windows(3).map(scale).enumerate() {
            let [before, here, after] = [0, 1, 2].map(|next| &self.heights[(row + next) * columns.len()..]);
            let rise = |from: i32, to: i32| to.saturating_sub(from) as f32;
            normals.extend(across.iter().enumerate().map(|(at, across)| {
                Vec3::new(-rise(here[at], here[at + 2]) * across, 1.0, rise(before[at + 1], after[at + 1]) * along)
                    .normalize()
            }));
        }
        let rims = &self.points[normals.len()..];
        normals.extend(rims.iter().map(|&point| ground.normal(point, self.stride).as_vec3()));
        normals
    }

    /// The weight of a material layer at each point, of 255.
    pub fn weights(&self, ground: &Ground, layer: u8) -> Vec<u8> {
        let [columns, rows] = self.lines.each_ref().map(|lines| &lines[1..lines.len() - 1]);
        let mut weights = Vec::with_capacity(self.points.len());
        rows.iter().for_each(|&row| ground.terrain.field().extend_with_weights(&mut weights, row, columns, layer));
        let rims = &self.points[weights.len()..];
        weights.extend(rims.iter().map(|&point| (ground.weight(point, layer) * 255.0).round() as u8));
        weights
    }
}
