//! Cutting an edge off a brush, flat or round.

use glam::DVec3;

use super::hull::SAME_CORNER;
use super::{positive, solids};
use crate::{Bounds, BrushId, Convex, EditError, Map, Plane, Primitive, ShapeError};

pub(crate) fn bevel(
    map: &mut Map,
    brushes: &[BrushId],
    edges: &[[DVec3; 2]],
    width: f64,
    segments: u32,
) -> Result<(), EditError> {
    let width = positive("a bevel's width", width)?;
    if !(1..=Primitive::MOST_FACETS).contains(&segments) {
        return Err(EditError::refused(format!("a bevel can have 1 to {} segments", Primitive::MOST_FACETS)));
    }
    let mut is_found = false;
    for (brush, shape) in solids(map, brushes)? {
        let (mut cuts, reach) = (Vec::new(), shape.bounds().grown(SAME_CORNER));
        for edge in edges.iter().filter(|[from, to]| reach.touches(&Bounds::new(*from, *to))) {
            cuts.extend(facets(&shape, *edge, width, segments)?);
        }
        if !cuts.is_empty() {
            let planes = shape.planes().iter().copied().chain(cuts);
            map.set_brush(brush.part(&Convex::new(planes)?));
            is_found = true;
        }
    }
    if is_found { Ok(()) } else { Err(EditError::refused("none of those brushes has an edge there")) }
}

/// The planes that round off an edge. There are none if `shape` has no such edge.
fn facets(shape: &Convex, [from, to]: [DVec3; 2], width: f64, segments: u32) -> Result<Vec<Plane>, EditError> {
    let holds = |plane: &&Plane| [from, to].iter().all(|end| plane.distance_to(*end).abs() <= SAME_CORNER);
    let faces: Vec<&Plane> = shape.planes().iter().filter(holds).collect();
    let (&[one, other], Some(along)) = (&faces[..], (to - from).try_normalize()) else { return Ok(Vec::new()) };
    let mut ends = [from; 2];
    for (end, [face, across]) in ends.iter_mut().zip([[one, other], [other, one]]) {
        let inward = face.normal().cross(along);
        let inward = inward * -inward.dot(across.normal()).signum();
        let corners = shape.face_on(face).ok_or(ShapeError::NoVolume)?.corners();
        if corners.iter().all(|corner| (corner - from).dot(inward) < width - SAME_CORNER) {
            return Err(EditError::refused("the bevel would be wider than the face beside it"));
        }
        *end += inward * width;
    }
    // A circular arc, as the conic through both ends that the edge pulls on.
    let pull = (ends[1] - ends[0]).normalize().dot((from - ends[0]).normalize());
    let on_arc = |step: u32| {
        let t = f64::from(step) / f64::from(segments);
        let weights = [(1.0 - t) * (1.0 - t), 2.0 * pull * t * (1.0 - t), t * t];
        (ends[0] * weights[0] + from * weights[1] + ends[1] * weights[2]) / weights.iter().sum::<f64>()
    };
    let facet = |step: u32| {
        let normal = (on_arc(step + 1) - on_arc(step)).cross(along);
        Ok(Plane::facing(normal * normal.dot(one.normal() + other.normal()).signum(), on_arc(step))?)
    };
    (0..segments).map(facet).collect()
}
