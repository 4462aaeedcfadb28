//! Making several brushes one: one space, one group, or one brush.

use super::hull::{distinct_corners, hull};
use super::solids;
use crate::grouping::{group_with, prune};
use crate::{Brush, BrushId, BrushKind, Convex, EditError, Look, Map, Place, Plane, ShapeError, keys};

/// Makes the air among `brushes` one room wherever two of them abut. The smaller face of each pair is opened, so that
/// the rest of the larger can still have doorways.
pub fn open_seams(brushes: &mut [Brush]) {
    let air = |brush: &Brush| if brush.kind == BrushKind::Air { brush.shape().ok() } else { None };
    let shapes: Vec<(usize, Convex)> = brushes.iter().enumerate().filter_map(|(at, it)| Some((at, air(it)?))).collect();
    for (count, (later, shape)) in shapes.iter().enumerate() {
        for (earlier, other) in shapes[..count].iter().filter(|(_, other)| other.bounds().touches(&shape.bounds())) {
            let Some(plane) = shape.contact(other).map(|seam| *seam.plane()) else { continue };
            let area = |shape: &Convex, plane: Plane| shape.face_on(&plane).map_or(0.0, |face| face.area());
            let is_larger = area(shape, plane) > area(other, plane.flipped()) + 1e-6;
            let (brush, plane) = if is_larger { (*earlier, plane.flipped()) } else { (*later, plane) };
            if let Some(face) = brushes[brush].face_on(&plane) {
                brushes[brush].faces[face].properties.set(keys::PORTAL_OPEN, true);
            }
        }
    }
}

/// Adds a brush for each of `pieces`. Several are one group called `name`, and one room.
pub(crate) fn add_pieces(
    map: &mut Map,
    name: &str,
    pieces: Vec<Vec<Plane>>,
    kind: BrushKind,
    texture: &str,
) -> Result<(), EditError> {
    let mut brushes = Vec::new();
    for planes in pieces {
        brushes.push(Brush::new(kind, Convex::needed(planes)?, &Look::textured(texture)));
    }
    brushes.retain(|brush| !brush.faces.is_empty());
    open_seams(&mut brushes);
    let ids: Vec<BrushId> = brushes.into_iter().map(|brush| map.push_brush(brush)).collect();
    group_with(map, *ids.first().ok_or(ShapeError::NoVolume)?, &ids, name)
}

/// The smallest brush round `solids`, with the id of the first and every face of theirs that it can keep.
fn merged(solids: &[(Brush, Convex)]) -> Result<(Brush, Convex), EditError> {
    let corners = distinct_corners(solids.iter().flat_map(|(_, shape)| shape.corners()));
    let known: Vec<Plane> = solids.iter().flat_map(|(_, shape)| shape.planes()).copied().collect();
    let (first, shape) = (&solids[0].0, Convex::new(hull(&corners, &known)?)?);
    let owner = |plane: Plane| solids.iter().find_map(|(brush, _)| Some(brush.faces[brush.face_on(&plane)?].clone()));
    let mut brush = first.refitted(&shape, |plane| owner(plane).unwrap_or_else(|| first.new_face(plane, first.kind)));
    let values = solids.iter().rev().flat_map(|(brush, _)| brush.properties.iter());
    brush.properties = values.map(|(key, value)| (key, value.clone())).collect();
    Ok((brush, shape))
}

/// Air stands where the earliest stood, so that what was built in it stays. Anything else stands where the latest did.
pub(crate) fn merge(map: &mut Map, brushes: &[BrushId]) -> Result<(), EditError> {
    let (before, solids) = (map.clone(), solids(map, brushes)?);
    let [(first, _), .., (last, _)] = &solids[..] else {
        return Err(EditError::refused("it takes two brushes or more"));
    };
    if solids.iter().any(|(brush, _)| brush.kind != first.kind) {
        return Err(EditError::refused("only brushes of one kind can be merged"));
    }
    map.set_brush(merged(&solids)?.0);
    if first.kind != BrushKind::Air {
        map.reorder_brush(first.id, Place::After(last.id));
    }
    solids[1..].iter().for_each(|(brush, _)| drop(map.remove_brush(brush.id)));
    prune(map, &before);
    Ok(())
}

/// Two halves of one convex space become one brush again. Any other two that abut are opened to each other.
pub(crate) fn join(map: &mut Map, brushes: &[BrushId]) -> Result<(), EditError> {
    let before = map.clone();
    let mut joined: Vec<(Brush, Convex)> = Vec::new();
    for next in solids(map, brushes)?.into_iter().filter(|(brush, _)| brush.kind == BrushKind::Air) {
        let is_next_to = |last: &&mut (Brush, Convex)| map.brush_before(next.0.id) == Some(last.0.id);
        match joined.last_mut().filter(is_next_to).and_then(|last| Some((whole(last, &next)?, last))) {
            Some((whole, last)) => {
                *last = whole;
                map.remove_brush(next.0.id);
            }
            None => joined.push(next),
        }
    }
    let mut brushes: Vec<Brush> = joined.into_iter().map(|(brush, _)| brush).collect();
    open_seams(&mut brushes);
    brushes.into_iter().for_each(|brush| map.set_brush(brush));
    prune(map, &before);
    if *map == before { Err(EditError::refused("there is no doorway between those brushes")) } else { Ok(()) }
}

/// The one brush that two abutting ones are the halves of, if nothing about them would be lost in it.
fn whole(one: &(Brush, Convex), other: &(Brush, Convex)) -> Option<(Brush, Convex)> {
    one.1.contact(&other.1)?;
    let agrees = |face: &crate::Face| one.0.face_on(&face.plane).is_none_or(|index| one.0.faces[index] == *face);
    let (brush, shape) = merged(&[one.clone(), other.clone()]).ok()?;
    let is_old = |plane: &Plane| one.0.face_on(plane).or(other.0.face_on(plane)).is_some();
    let fills = (one.1.volume() + other.1.volume() - shape.volume()).abs() <= 1e-9 * shape.volume();
    (fills && shape.planes().iter().all(is_old) && other.0.faces.iter().all(agrees)).then_some((brush, shape))
}
