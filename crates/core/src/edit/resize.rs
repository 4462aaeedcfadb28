//! Moving faces, each parallel to itself.

use glam::{DAffine3, DVec3};

use super::EditError;
use super::objects::distinct;
use crate::{FaceId, Map};

pub(super) fn move_faces(map: &mut Map, faces: &[FaceId], by: DVec3) -> Result<(), EditError> {
    EditError::unless_finite(by.is_finite())?;
    let faces = distinct(faces);
    for of_one_brush in faces.chunk_by(|a, b| a.brush == b.brush) {
        for &id in of_one_brush {
            let face = map.edit_face(id)?;
            face.plane = face.plane.transformed(&DAffine3::from_translation(by), DVec3::ZERO)?;
        }
        map.edit_brush(of_one_brush[0].brush)?.shape()?;
    }
    Ok(())
}
