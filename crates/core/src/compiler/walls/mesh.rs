//! Merges the fragments of a face and triangulates them.
//!
//! An edge gets a vertex wherever it enters or leaves any brush. Every corner of every wall is such a point, and the
//! walls on both sides of an edge find the same ones, so the mesh is closed without any wall looking at another.

use std::sync::Arc;

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::outline::{Run, outline};
use super::sweep::{Island, Segment, triangulate};
use super::vertex::{Sheet, Vertex};
use crate::compiler::faces::WallFace;
use crate::geometry::Spot;
use crate::world::triangle;
use crate::{Bounds, Polygon};

/// One connected piece of a face.
pub struct Mesh {
    pub points: Arc<[DVec3]>,
    pub triangles: Arc<[[u32; 3]]>,
    /// In the air before it: one, or one for each fragment if it may span rooms.
    pub spots: SmallVec<[Spot; 1]>,
}

/// The pieces of `face`, facing out of its brush, or with `inward` into it.
pub fn meshes(face: &WallFace, inward: bool) -> SmallVec<[Mesh; 1]> {
    let support = face.fragments[0].plane();
    let sheet = Sheet::new(support);
    let runs = outline(&sheet, &face.fragments);
    let mut marks: Vec<(Vertex, u32)> = Vec::new();
    for (number, run) in (0..).zip(&runs) {
        let bounds = run.bounds().grown(Bounds::SLACK);
        for neighbour in face.neighbours.iter().filter(|neighbour| neighbour.bounds().meets(&bounds)) {
            run.crossings(&sheet, &neighbour.convex, |vertex| marks.push((vertex, number)));
        }
    }
    let wind = |[a, b, c]: [u32; 3]| if inward { [a, c, b] } else { [a, b, c] };
    let seen = |spot: Spot| if inward { spot.flipped() } else { spot };
    if let ([only], []) = (&face.fragments[..], &marks[..]) {
        let points = (0..runs.len()).map(|index| sheet.rounded(&sheet.corner(only, index))).collect();
        let triangles = (2..runs.len() as u32).map(|index| wind([0, index - 1, index])).collect();
        return smallvec![Mesh { points, triangles, spots: smallvec![seen(Spot::before(only))] }];
    }
    let (vertices, mut segments) = number(&sheet, &runs, marks);
    let islands = triangulate(&sheet, &vertices, &mut segments);
    let points: Vec<DVec3> = vertices.iter().map(|vertex| sheet.rounded(vertex)).collect();
    let mut numbers = vec![u32::MAX; points.len()];
    let mesh = |island: Island| {
        let [first, second] = island.corner.map(|run| runs[run as usize].plane());
        let mut spots = smallvec![seen(Spot { planes: [*support, first, second] })];
        if face.is_scored {
            let own = face.fragments.iter().filter(|fragment| covers(&island, &points, fragment));
            spots.extend(own.map(Spot::before).map(seen));
        }
        let (points, triangles) = extract(&island, &points, &mut numbers);
        Mesh { points, triangles: triangles.map(wind).collect(), spots }
    };
    islands.into_iter().map(mesh).collect()
}

/// Sorts the runs' ends and `marks` into distinct vertices, and cuts the runs into segments between them.
fn number<'a>(
    sheet: &Sheet<'a>,
    runs: &[Run<'a>],
    mut marks: Vec<(Vertex<'a>, u32)>,
) -> (Vec<Vertex<'a>>, Vec<Segment>) {
    marks.reserve(2 * runs.len());
    (0..).zip(runs).for_each(|(number, run)| marks.extend(run.ends.map(|end| (end, number))));
    let mut order: Vec<&(Vertex, u32)> = marks.iter().collect();
    order.sort_unstable_by(|a, b| sheet.compare(&a.0, &b.0));
    let (mut vertices, mut segments) = (Vec::with_capacity(marks.len()), Vec::with_capacity(marks.len()));
    let mut reached: SmallVec<[Option<u32>; 32]> = smallvec![None; runs.len()];
    for (to, together) in (0..).zip(order.chunk_by(|a, b| sheet.compare(&a.0, &b.0).is_eq())) {
        vertices.push(together[0].0);
        for &&(_, run) in together {
            let from = reached[run as usize].replace(to).filter(|&from| from != to);
            segments.extend(from.map(|from| Segment { from, to, run }));
        }
    }
    (vertices, segments)
}

/// The points that `island` uses, and its triangles over those. `numbers` is scratch, with a place for each point.
fn extract<'a>(
    island: &'a Island,
    points: &[DVec3],
    numbers: &'a mut [u32],
) -> (Arc<[DVec3]>, impl Iterator<Item = [u32; 3]> + 'a) {
    let mut used: SmallVec<[u32; 32]> = SmallVec::new();
    for &index in island.triangles.as_flattened() {
        if used.get(numbers[index as usize] as usize) != Some(&index) {
            numbers[index as usize] = used.len() as u32;
            used.push(index);
        }
    }
    let triangles = island.triangles.iter().map(|triangle| triangle.map(|index| numbers[index as usize]));
    (used.iter().map(|&index| points[index as usize]).collect(), triangles)
}

fn covers(island: &Island, points: &[DVec3], fragment: &Polygon) -> bool {
    let centre = fragment.centre();
    let is_under = |corners: &[u32; 3]| {
        triangle::nearest_point(corners.map(|index| points[index as usize]), centre).distance(centre) < Bounds::SLACK
    };
    island.triangles.iter().any(is_under)
}

/// The two ends of each straight run round `polygons`, which lie in one plane, face one way and do not overlap.
pub fn outline_of(polygons: &[Polygon]) -> Vec<[DVec3; 2]> {
    let Some(first) = polygons.first() else { return Vec::new() };
    let sheet = Sheet::new(first.plane());
    outline(&sheet, polygons).iter().map(|run| run.ends.map(|end| sheet.rounded(&end))).collect()
}
