//! Growing a new brush out of a face.

use glam::{DAffine3, DVec3};

use super::cuts::{Keep, clip};
use super::solids;
use crate::edit::distinct;
use crate::grouping::group_with;
use crate::{Brush, BrushKind, Convex, EditError, Face, FaceId, Map, Place, Plane, ShapeError, keys};

/// A side that leans on the face by more than this cosine, as a cylinder's do, is not carried on.
const STEEPEST_LEAN: f64 = 0.72;

/// A face that goes inward splits its brush instead.
pub(crate) fn extrude(map: &mut Map, faces: &[FaceId], by: DVec3) -> Result<(), EditError> {
    EditError::unless_finite(by.is_finite())?;
    let before = map.clone();
    for id in distinct(faces) {
        let face = before.face(id).ok_or(EditError::MissingFace(id))?;
        let cap = face.plane.transformed(&DAffine3::from_translation(by), DVec3::ZERO)?;
        if face.plane.normal().dot(by) < 0.0 {
            clip(map, &[id.brush], cap, Keep::Both)?;
            continue;
        }
        for (brush, shape) in solids(map, &[id.brush])? {
            let grown = map.insert_brush(grown(&brush, &shape, face, cap)?, Place::After(brush.id));
            if brush.kind == BrushKind::Air {
                group_with(map, brush.id, &[brush.id, grown], "Room")?;
            }
        }
    }
    Ok(())
}

/// The sides carry on those of the brush, so its textures run on.
fn grown(brush: &Brush, shape: &Convex, face: &Face, cap: Plane) -> Result<Brush, EditError> {
    let (polygon, normal) = (shape.face_on(&face.plane).ok_or(ShapeError::NoVolume)?, face.plane.normal());
    let corners = polygon.corners();
    let mut faces = vec![Face { plane: cap, ..face.clone() }, brush.new_face(face.plane.flipped(), brush.kind)];
    if brush.kind == BrushKind::Air {
        faces[1].properties.set(keys::PORTAL_OPEN, true);
    }
    for (index, side) in polygon.edge_planes().enumerate() {
        let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
        let is_carried_on = side.normal().dot(normal).abs() <= STEEPEST_LEAN;
        faces.push(match brush.face_on(side).filter(|_| is_carried_on) {
            Some(index) => brush.faces[index].clone(),
            None => brush.new_face(Plane::facing((to - from).cross(normal), from)?, brush.kind),
        });
    }
    // A doorway's name stays on the face that it was given to.
    faces.iter_mut().for_each(|face| drop(face.properties.remove(keys::PORTAL_NAME)));
    let grown = Brush { faces, properties: brush.properties.clone(), ..*brush };
    Ok(grown.part(&grown.shape()?))
}
