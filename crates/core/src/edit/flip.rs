//! Mirroring that leaves lettering readable.

use glam::{DAffine2, DMat3, DVec2, DVec3};

use super::objects::distinct;
use super::{EditError, Motion, Objects, transform};
use crate::{Brush, Map, Uv};

pub(super) fn apply(map: &mut Map, objects: &Objects, across: DVec3, about: DVec3) -> Result<(), EditError> {
    let across = across.try_normalize().ok_or_else(|| EditError::refused("the mirror has no direction"))?;
    let [x, y, z] = DVec3::AXES.map(|axis| axis.reflect(across));
    transform::apply(map, objects, &Motion::about(DMat3::from_cols(x, y, z), about), true)?;
    for id in distinct(&objects.brushes) {
        unmirror(map.edit_brush(id)?, across);
    }
    Ok(())
}

/// Turns each mirrored texture over within its face, so that the face shows the same texels the right way round.
pub(crate) fn unmirror(brush: &mut Brush, across: DVec3) {
    let Ok(shape) = brush.shape() else { return };
    for face in brush.faces.iter_mut().filter(|face| face.is_uv_locked(true)) {
        let Some(polygon) = shape.face_on(&face.plane) else { continue };
        let (seen, uv) = (brush.kind.seen(&face.plane), face.look.uv);
        let texels = polygon.corners().into_iter().map(|corner| uv.texel(&seen, corner));
        let (low, high) = texels.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        // Turn over the texture's axis that the mirror reversed. A face that looks into the mirror keeps its top up.
        let along = across.reject_from_normalized(seen.normal());
        let reversed = (uv.texel(&seen, along) - uv.texel(&seen, DVec3::ZERO)).abs();
        let is_vertical = if along.length() < 1e-6 { seen.nearest_axis() == 1 } else { reversed.y > reversed.x };
        let scale = if is_vertical { DVec2::new(1.0, -1.0) } else { DVec2::new(-1.0, 1.0) };
        let middle = 0.5 * (low + high);
        let over = DAffine2::from_translation(middle - scale * middle) * DAffine2::from_scale(scale);
        face.look.uv = Uv::from_affine(over * uv.affine());
    }
}
