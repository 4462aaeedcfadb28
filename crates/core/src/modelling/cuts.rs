//! Cutting brushes with planes and with each other. Every cut is exact.

use serde::{Deserialize, Serialize};

use super::seams::open_seams;
use super::{positive, solids};
use crate::grouping::{group_with, prune};
use crate::{Brush, BrushId, BrushKind, Convex, EditError, Face, Map, Place, Plane, Side, keys};

/// Which side of a cut stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keep {
    /// What is behind the plane.
    #[default]
    Behind,
    /// What is in front of it.
    Front,
    /// Both, as two brushes. Air stays one room.
    Both,
}

/// Puts `parts` where the brush `id` stands in the program. The first keeps its id.
fn replace(map: &mut Map, id: BrushId, parts: Vec<Brush>) -> Vec<BrushId> {
    let mut ids: Vec<BrushId> = Vec::new();
    for part in parts {
        ids.push(match ids.last() {
            Some(&last) => map.insert_brush(part, Place::After(last)),
            None => {
                map.set_brush(part);
                id
            }
        });
    }
    if ids.is_empty() {
        map.remove_brush(id);
    }
    ids
}

fn parts(brush: &Brush, shape: &Convex, sides: &[Plane]) -> Vec<Brush> {
    sides.iter().filter_map(|side| shape.clone().clipped(side)).map(|part| brush.part(&part)).collect()
}

pub(crate) fn clip(map: &mut Map, brushes: &[BrushId], plane: Plane, keep: Keep) -> Result<(), EditError> {
    let before = map.clone();
    let sides = match keep {
        Keep::Behind => &[plane][..],
        Keep::Front => &[plane.flipped()],
        Keep::Both => &[plane, plane.flipped()],
    };
    for (brush, shape) in solids(map, brushes)? {
        let mut parts = parts(&brush, &shape, sides);
        open_seams(&mut parts);
        replace(map, brush.id, parts);
    }
    prune(map, &before);
    Ok(())
}

/// The part behind the plane keeps the room's name.
pub(crate) fn divide(map: &mut Map, brushes: &[BrushId], plane: Plane) -> Result<(), EditError> {
    let before = map.clone();
    for (brush, shape) in solids(map, brushes)?.into_iter().filter(|(brush, _)| brush.kind == BrushKind::Air) {
        let mut parts = parts(&brush, &shape, &[plane, plane.flipped()]);
        if shape.side(&plane) == Side::Across {
            parts[1].properties.remove(keys::ROOM_NAME);
        }
        let on_plane =
            parts.iter_mut().flat_map(|it| &mut it.faces).filter(|it| it.plane.unsigned() == plane.unsigned());
        on_plane.for_each(|face| drop(face.properties.remove(keys::PORTAL_OPEN)));
        replace(map, brush.id, parts);
    }
    if *map == before { Err(EditError::refused("that plane divides no air")) } else { Ok(()) }
}

/// What is left of `brush` outside `cutters`. The faces of the cut look like the cutters'.
fn remainder(brush: &Brush, shape: Convex, cutters: &[(Brush, Convex)]) -> Vec<Brush> {
    let cutters: Vec<_> = cutters.iter().filter(|(_, cutter)| cutter.bounds().touches(&shape.bounds())).collect();
    let (mut pieces, mut offcuts) = (vec![shape], Vec::new());
    for (_, cutter) in &cutters {
        pieces.retain(|piece| !(piece.bounds().touches(&cutter.bounds()) && piece.subtract(cutter, &mut offcuts)));
        pieces.append(&mut offcuts);
    }
    let fresh = |plane: Plane| {
        let of_cutter =
            |(cutter, _): &(Brush, Convex)| Some(cutter.faces[cutter.face_on(&plane.flipped())?].look.clone());
        cutters
            .iter()
            .copied()
            .find_map(of_cutter)
            .map_or_else(|| brush.new_face(plane, brush.kind), |it| Face::new(plane, it))
    };
    let mut parts: Vec<Brush> = pieces.iter().map(|piece| brush.refitted(piece, fresh)).collect();
    open_seams(&mut parts);
    parts
}

pub(crate) fn subtract(map: &mut Map, brushes: &[BrushId], cutters: &[BrushId]) -> Result<(), EditError> {
    let (before, knives) = (map.clone(), solids(map, cutters)?);
    for (brush, shape) in solids(map, brushes)?.into_iter().filter(|(brush, _)| !cutters.contains(&brush.id)) {
        replace(map, brush.id, remainder(&brush, shape, &knives));
    }
    prune(map, &before);
    Ok(())
}

pub(crate) fn intersect(map: &mut Map, brushes: &[BrushId]) -> Result<(), EditError> {
    let (before, solids) = (map.clone(), solids(map, brushes)?);
    let [(first, shape), _, ..] = &solids[..] else { return Err(EditError::refused("it takes two brushes or more")) };
    let shared = solids.iter().try_fold(shape.clone(), |shared, (_, other)| shared.intersection(other));
    let shared = shared.ok_or_else(|| EditError::refused("those brushes have nothing in common"))?;
    let owner = |plane: Plane| solids.iter().find_map(|(brush, _)| Some(brush.faces[brush.face_on(&plane)?].clone()));
    map.set_brush(first.refitted(&shared, |plane| owner(plane).unwrap_or_else(|| first.new_face(plane, first.kind))));
    solids[1..].iter().for_each(|(brush, _)| drop(map.remove_brush(brush.id)));
    prune(map, &before);
    Ok(())
}

/// A solid gets a core of air and air a solid one, which stay brushes. Nothing carves detail, so that is cut up.
pub(crate) fn hollow(map: &mut Map, brushes: &[BrushId], thickness: f64) -> Result<(), EditError> {
    let thickness = positive("a wall's thickness", thickness)?;
    for (brush, shape) in solids(map, brushes)? {
        let inset = brush.faces.iter().map(|face| face.plane.pushed(-thickness)).collect::<Result<Vec<_>, _>>()?;
        let inset = Convex::needed(inset)?;
        if inset.is_empty() {
            return Err(EditError::refused(format!("brush {} is too thin for walls {thickness} thick", brush.id)));
        }
        let kind = if brush.kind == BrushKind::Air { BrushKind::Solid } else { BrushKind::Air };
        let faces = inset.into_iter().map(|plane| brush.new_face(plane, kind)).collect();
        let core = Brush { kind, faces, properties: Default::default(), ..brush };
        let parts = if brush.kind.is_structural() {
            vec![brush.clone(), core]
        } else {
            let hole = core.shape()?;
            remainder(&brush, shape, &[(core, hole)])
        };
        let ids = replace(map, brush.id, parts);
        group_with(map, brush.id, &ids, "Hollow")?;
    }
    Ok(())
}
