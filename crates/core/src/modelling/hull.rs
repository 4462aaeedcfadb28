//! The planes round some points.

use std::collections::BTreeSet;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::corner_set::ASKEW;
use crate::{EditError, Plane, ShapeError, WORLD_EDGE};

/// Corners nearer to each other than this are one, and a corner this near a plane is on it.
pub const SAME_CORNER: f64 = 1.0 / 64.0;
/// Points are counted in these parts of a unit, which keeps a volume within `i128`.
const STEPS: f64 = (1 << 20) as f64;

type Point = [i128; 3];

/// The faces of the smallest convex solid that holds `points`. A face that lies on one of the `known` planes takes it
/// exactly, so what did not move is not rounded again.
pub(super) fn hull(points: &[DVec3], known: &[Plane]) -> Result<Vec<Plane>, EditError> {
    if !points.iter().all(|point| point.abs().cmplt(DVec3::splat(WORLD_EDGE)).all()) {
        return Err(ShapeError::Unbounded.into());
    }
    let whole: Vec<Point> =
        points.iter().map(|point| (point * STEPS).round().to_array().map(|it| it as i128)).collect();
    let triangles = triangles(&whole).ok_or(ShapeError::NoVolume)?;
    let mut triangles: Vec<[DVec3; 3]> = triangles.iter().map(|corners| corners.map(|at| points[at])).collect();
    let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).length_squared();
    // The largest go first: they know their planes best, and slivers then lie on one of those.
    triangles.sort_by(|a, b| area(b).total_cmp(&area(a)));
    let mut planes: Vec<Plane> = Vec::new();
    for triangle @ [a, b, c] in triangles {
        let holds = |plane: &&Plane| triangle.iter().all(|corner| plane.distance_to(*corner).abs() <= SAME_CORNER);
        let bounds = |plane: &&Plane| points.iter().all(|point| plane.distance_to(*point) <= SAME_CORNER);
        if !planes.iter().any(|plane| holds(&plane)) {
            planes.push(known.iter().filter(holds).find(bounds).map_or_else(|| Plane::through(a, b, c), |it| Ok(*it))?);
        }
    }
    if planes.len() < 4 { Err(ShapeError::NoVolume.into()) } else { Ok(planes) }
}

/// `points` with those that are as good as one left out.
pub(super) fn distinct_corners(points: impl IntoIterator<Item = DVec3>) -> Vec<DVec3> {
    let (mut kept, mut sorted) = (Vec::<DVec3>::new(), BTreeSet::<(i64, usize)>::new());
    for point in points {
        let along = i64::from((point.dot(ASKEW) / (2.0 * SAME_CORNER)).floor() as i32);
        let mut near = sorted.range((along - 1, 0)..(along + 2, 0));
        if !near.any(|&(_, other)| kept[other].abs_diff_eq(point, SAME_CORNER)) {
            sorted.insert((along, kept.len()));
            kept.push(point);
        }
    }
    kept
}

fn normal(a: Point, b: Point, c: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]))
}

/// The hull's triangles, anticlockwise from outside, unless the points are all in one plane.
fn triangles(points: &[Point]) -> Option<Vec<[usize; 3]>> {
    let facet = |corners @ [a, b, c]: [usize; 3]| (corners, normal(points[a], points[b], points[c]));
    let height = |(corners, normal): &([usize; 3], Point), point: usize| {
        (0..3).map(|axis| normal[axis] * (points[point][axis] - points[corners[0]][axis])).sum::<i128>()
    };
    let all = || 0..points.len();
    let second = all().find(|&at| points[at] != points[0])?;
    let third = all().find(|&at| facet([0, second, at]).1 != [0; 3])?;
    // Two triangles back to back are a flat hull, which the first point off their plane opens out.
    let mut facets = vec![facet([0, second, third]), facet([0, third, second])];
    let apex = all().find(|&at| height(&facets[0], at) != 0)?;
    // Rows of points, taken in order, would each add facets. After a sample of them, most are already inside.
    let strides = std::iter::successors(Some(points.len() / 64 + 1), |&stride| (stride > 1).then_some(stride / 2));
    for point in [apex].into_iter().chain(strides.flat_map(|stride| all().step_by(stride))) {
        let seen = facets.extract_if(.., |facet| height(facet, point) > 0);
        let edges: Vec<_> = seen.flat_map(|([a, b, c], _)| [[a, b], [b, c], [c, a]]).collect();
        let inner: FxHashSet<_> = edges.iter().map(|&[from, to]| [to, from]).collect();
        facets.extend(edges.iter().filter(|edge| !inner.contains(*edge)).map(|&[from, to]| facet([from, to, point])));
    }
    Some(facets.into_iter().map(|(corners, _)| corners).collect())
}
