//! Moving faces, each parallel to itself.

use glam::{DAffine3, DVec3};

use super::EditError;
use super::objects::distinct;
use crate::{FaceId, Map};

/// A place that a property names moves with a face if it is this near. A turned room's planes are rounded.
const ON_A_FACE: f64 = 0.25;

pub(super) fn move_faces(map: &mut Map, faces: &[FaceId], by: DVec3) -> Result<(), EditError> {
    EditError::unless_finite(by.is_finite())?;
    let faces = distinct(faces);
    for of_one_brush in faces.chunk_by(|a, b| a.brush == b.brush) {
        for &id in of_one_brush {
            let face = map.edit_face(id)?;
            let (old, new) = (face.plane, face.plane.transformed(&DAffine3::from_translation(by), DVec3::ZERO)?);
            face.plane = new;
            let with_face = |point| if old.distance_to(point).abs() < ON_A_FACE { new.project(point) } else { point };
            crate::dungeon::carry(&mut map.edit_brush(id.brush)?.properties, &with_face);
        }
        map.edit_brush(of_one_brush[0].brush)?.shape()?;
    }
    Ok(())
}
