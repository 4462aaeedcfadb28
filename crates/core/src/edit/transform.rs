//! Moving, turning, scaling, shearing and mirroring.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::objects::distinct;
use super::{EditError, Objects};
use crate::{Entity, Map, WORLD_EDGE};

/// An affine transform, with the point around which it should round least.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    /// Takes a point to its new place.
    pub affine: DAffine3,
    /// The point that it turns or scales about.
    #[serde(default)]
    pub pivot: DVec3,
}

impl Motion {
    /// A move by a vector.
    pub fn translation(by: DVec3) -> Self {
        Self { affine: DAffine3::from_translation(by), pivot: DVec3::ZERO }
    }

    /// A linear transform that leaves `pivot` where it is.
    pub fn about(matrix: DMat3, pivot: DVec3) -> Self {
        Self { affine: DAffine3::from_mat3_translation(matrix, pivot - matrix * pivot), pivot }
    }

    /// A right-handed turn round the line through `pivot` along `axis`, which may have any length.
    pub fn rotation(axis: DVec3, degrees: f64, pivot: DVec3) -> Result<Self, EditError> {
        let axis = axis.try_normalize().ok_or_else(|| EditError::refused("the axis of a turn has no direction"))?;
        Ok(Self::about(turn(axis, degrees), pivot))
    }
}

/// The turn about a unit `axis`. A quarter turn is exact, and every platform gives the same bits.
pub fn turn(axis: DVec3, degrees: f64) -> DMat3 {
    let (sine, cosine) = libm::sincos((degrees % 720.0).to_radians() / 2.0);
    let parts = DMat3::from_quat(DQuat::from_vec4((axis * sine).extend(cosine))).to_cols_array();
    DMat3::from_cols_array(&parts.map(|part| whole_within(part, 1e-14)))
}

pub(crate) fn apply(map: &mut Map, objects: &Objects, motion: &Motion, lock: bool) -> Result<(), EditError> {
    let affine = &motion.affine;
    EditError::unless_finite(affine.is_finite() && motion.pivot.is_finite())?;
    if !affine.inverse().is_finite() {
        return Err(EditError::refused("that would squash everything flat"));
    }
    crate::grouping::carry_links(map, objects, affine);
    for id in distinct(&objects.brushes) {
        let brush = map.brush(id).ok_or(EditError::Missing { kind: "brush", id: id.0 })?;
        let mut moved = brush.transformed(affine, motion.pivot, lock)?;
        crate::dungeon::carry(&mut moved.properties, &|point| affine.transform_point3(point));
        EditError::unless_finite(moved.faces.iter().all(|face| face.look.is_finite()))?;
        // A brush that is already invalid may be moved, which is one way to mend it.
        moved.shape().map(drop).or_else(|error| if brush.shape().is_ok() { Err(error) } else { Ok(()) })?;
        map.set_brush(moved);
    }
    for id in distinct(&objects.entities) {
        move_entity(map.entities.edit("entity", id)?, affine)?;
    }
    for id in distinct(&objects.decals) {
        let decal = map.decals.edit("decal", id)?;
        decal.position = moved_point(affine, decal.position)?;
        // A mirrored decal must still face the same way from its wall.
        decal.right = affine.transform_vector3(decal.right) * affine.matrix3.determinant().signum();
        decal.up = affine.transform_vector3(decal.up);
    }
    for id in distinct(&objects.patches) {
        let patch = map.patches.edit("surface", id)?;
        patch.points = patch.points.iter().map(|&point| moved_point(affine, point)).collect::<Result<_, _>>()?;
        if affine.matrix3.determinant() < 0.0 {
            patch.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
    }
    Ok(())
}

fn move_entity(entity: &mut Entity, affine: &DAffine3) -> Result<(), EditError> {
    crate::dungeon::carry(&mut entity.properties, &|point| affine.transform_point3(point));
    entity.position = entity.position.map(|position| moved_point(affine, position)).transpose()?;
    if affine.matrix3 != DMat3::IDENTITY && entity.position.is_some() {
        let [back, up] =
            [DVec3::Z, DVec3::Y].map(|axis| affine.transform_vector3(entity.orientation() * axis).normalize());
        let right = up.cross(back).normalize();
        entity.set_orientation(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)));
    }
    EditError::unless_finite(entity.rotation.is_finite())
}

/// A point within float noise of a whole one lands on it, so that turning all the way round leaves no trace.
fn moved_point(affine: &DAffine3, point: DVec3) -> Result<DVec3, EditError> {
    let moved = affine.transform_point3(point);
    if moved.abs().cmplt(DVec3::splat(WORLD_EDGE)).all() {
        Ok(moved.map(|part| whole_within(part, 1e-8)))
    } else {
        Err(EditError::refused("that would reach the edge of the world"))
    }
}

/// The whole number within `noise` of `number`, if there is one. It is never a negative zero.
pub(crate) fn whole_within(number: f64, noise: f64) -> f64 {
    (if (number - number.round()).abs() < noise { number.round() } else { number }) + 0.0
}
