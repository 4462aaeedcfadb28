//! Opening rooms to the sky.

use glam::DVec3;
use hammerite_bake::SUN_CLASS;
use hammerite_core::{BrushKind, Edit, EditError, Entity, FaceId, Map};

use crate::Editor;

/// The edit that makes sky of the selected faces, or of the selected rooms' ceilings, and adds a sun if there is none.
pub fn open_to_sky(editor: &Editor) -> Result<Edit, EditError> {
    let (map, selection) = (editor.map(), editor.selection());
    let is_ceiling = |id: &FaceId| {
        let is_air = editor.is_of_kind(id.brush, BrushKind::Air);
        is_air && map.face(*id).is_some_and(|face| face.plane.normal().y > 0.5)
    };
    let faces: Vec<_> = selection.all_faces(map).filter(|id| selection.faces.contains(id) || is_ceiling(id)).collect();
    let (false, Some(bounds)) = (faces.is_empty(), editor.selection_bounds()) else {
        return Err(EditError::refused("select an air brush, or the faces that should be sky"));
    };
    let sun = missing_sun(map, bounds.centre().with_y(bounds.max.y).round() - DVec3::Y * 16.0);
    Ok(Edit::All([Edit::SetTexture { faces, texture: "sky_day".into() }].into_iter().chain(sun).collect()))
}

/// The edit that adds a sun at `place`, unless `map` has one.
pub(crate) fn missing_sun(map: &Map, place: DVec3) -> Option<Edit> {
    map.entities.iter().all(|entity| entity.class != SUN_CLASS).then(|| Edit::AddEntity(Entity::at(SUN_CLASS, place)))
}
