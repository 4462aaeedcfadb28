//! Opening rooms to the sky.

use glam::DVec3;
use hammerite_core::{BrushKind, Edit, EditError, Entity, FaceId};

use crate::Editor;

/// The edit that makes sky of the selected faces, or of the selected rooms' ceilings, and adds a sun if there is none.
pub fn open_to_sky(editor: &Editor) -> Result<Edit, EditError> {
    let (map, selection) = (editor.map(), editor.selection());
    let is_ceiling = |id: &FaceId| {
        let is_air = map.brush(id.brush).is_some_and(|brush| brush.kind == BrushKind::Air);
        is_air && map.face(*id).is_some_and(|face| face.plane.normal().y > 0.5)
    };
    let faces: Vec<_> = selection.all_faces(map).filter(|id| selection.faces.contains(id) || is_ceiling(id)).collect();
    let (false, Some(bounds)) = (faces.is_empty(), editor.selection_bounds()) else {
        return Err(EditError::refused("select an air brush, or the faces that should be sky"));
    };
    let mut edits = vec![Edit::SetTexture { faces, texture: "sky_day".into() }];
    if !map.entities.iter().any(|entity| entity.class == "light_sun") {
        let under_the_sky = bounds.centre().with_y(bounds.max.y).round() - DVec3::Y * 16.0;
        edits.push(Edit::AddEntity(Entity::at("light_sun", under_the_sky)));
    }
    Ok(Edit::All(edits))
}
