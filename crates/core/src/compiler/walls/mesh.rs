//! Merges the fragments of a face and triangulates them.
//!
//! An edge gets a vertex wherever it enters or leaves any brush. Every corner of every wall is such a point, and the
//! walls on both sides of an edge find the same ones, so the mesh is closed without any wall looking at another.

use std::sync::Arc;

use glam::DVec3;
use smallvec::SmallVec;

use super::outline::{Run, outline};
use super::sweep::{Island, Segment, triangulate};
use super::vertex::{Sheet, Vertex};
use crate::compiler::faces::WallFace;
use crate::geometry::Spot;
use crate::world::triangle;
use crate::{Bounds, Plane, Polygon};

/// One connected piece of a face.
pub struct Mesh {
    pub points: Arc<[DVec3]>,
    pub triangles: Arc<[[u32; 3]]>,
    /// The planes at a corner: of the whole, or of each fragment too if it may span rooms.
    pub spots: SmallVec<[Plane; 2], 1>,
}

/// The pieces of `face`, facing out of its brush, or with `inward` into it.
pub fn meshes(face: &WallFace, inward: bool) -> SmallVec<Mesh, 1> {
    let support = face.fragments[0].plane();
    let sheet = Sheet::new(support);
    let runs = outline(&sheet, &face.fragments);
    let mut marks: Vec<(Vertex, u32)> = Vec::new();
    for (number, run) in (0..).zip(&runs) {
        let bounds = run.bounds();
        for cover in face.covers.iter().filter(|cover| cover.may_reach(&bounds)) {
            run.crossings(&sheet, &cover.crossing, |vertex| marks.push((vertex, number)));
        }
    }
    let wind = |[a, b, c]: [u32; 3]| if inward { [a, c, b] } else { [a, b, c] };
    if let ([only], []) = (&face.fragments[..], &marks[..]) {
        let (points, triangles) = convex(&sheet, only);
        let triangles = triangles.into_iter().map(wind).collect();
        return SmallVec::from([Mesh { points, triangles, spots: SmallVec::from([Spot::before(only).corner()]) }]);
    }
    let (vertices, mut segments) = number(&sheet, &runs, marks);
    let islands = triangulate(&sheet, &vertices, &mut segments);
    let points: Vec<DVec3> = vertices.iter().map(|vertex| sheet.rounded(vertex)).collect();
    let mut numbers = vec![u32::MAX; points.len()];
    let mesh = |island: Island| {
        let mut spots = SmallVec::from([island.corner.map(|run| runs[run as usize].plane())]);
        if face.is_scored {
            let own = face.fragments.iter().filter(|fragment| covers(&island, &points, fragment));
            spots.extend(own.map(|fragment| Spot::before(fragment).corner()));
        }
        let (points, triangles) = extract(&island, &points, &mut numbers);
        Mesh { points, triangles: triangles.map(wind).collect(), spots }
    };
    islands.into_iter().map(mesh).collect()
}

/// What the sweep would make of a convex polygon, so that a mesh never depends on how its face was cut up.
fn convex<'a>(sheet: &Sheet<'a>, polygon: &'a Polygon) -> (Arc<[DVec3]>, SmallVec<[u32; 3], 8>) {
    let count = polygon.edges.len();
    let corners: SmallVec<Vertex, 8> = (0..count).map(|index| sheet.corner(polygon, index)).collect();
    let first = (0..count).min_by(|&a, &b| sheet.compare(&corners[a], &corners[b])).unwrap_or(0);
    let (mut ahead, mut tips, mut triangles) = ([first, (first + count - 1) % count], [0; 2], SmallVec::new());
    let point = |number: u32| {
        let side = usize::from(sheet.compare(&corners[ahead[0]], &corners[ahead[1]]).is_gt());
        let corner = &corners[ahead[side]];
        ahead[side] = (ahead[side] + [1, count - 1][side]) % count;
        triangles.extend((number >= 2).then_some([tips[1], tips[0], number]));
        tips[side] = number;
        sheet.rounded(corner)
    };
    ((0..count as u32).map(point).collect(), triangles)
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
    let mut reached: SmallVec<Option<u32>, 32> = std::iter::repeat_n(None, runs.len()).collect();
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
    let mut used: SmallVec<u32, 64> = SmallVec::from(island.triangles.as_flattened());
    used.sort_unstable();
    used.dedup();
    (0..).zip(&used).for_each(|(number, &index)| numbers[index as usize] = number);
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
