//! What a foreign entity hands down to its brushes and patches.

use glam::{DAffine3, DMat3};
use hammerite_core::{EntityId, GroupId};

use super::contents;
use super::source::{self, numbers};

/// In degrees, where a level asks for smooth light and names no angle.
pub(super) const USUAL_SMOOTHING: f64 = 89.0;

/// Whose a brush or a patch is.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub class: &'a str,
    pub entity: Option<EntityId>,
    pub group: Option<GroupId>,
    pub is_omitted: bool,
    /// Up to what angle between them its faces are lit as one curve.
    pub smoothing: Option<f64>,
    /// From the space of Doom 3's plane equations to the level's.
    pub frame: DAffine3,
}

impl<'a> Owner<'a> {
    pub fn new(
        source: &source::Entity<'a>,
        entity: Option<EntityId>,
        group: Option<GroupId>,
        is_omitted: bool,
    ) -> Self {
        let (smoothing, frame) = (smoothing_of(source), frame_of(source));
        Self { class: source.class(), entity, group, is_omitted, smoothing, frame }
    }
}

fn smoothing_of(entity: &source::Entity) -> Option<f64> {
    let angle = entity.number("_phong_angle").filter(|&angle| angle > 0.0);
    angle.or(entity.number("_phong").filter(|&on| on != 0.0).map(|_| USUAL_SMOOTHING))
}

/// In the file's space. Doom 3 measures an entity's planes from its origin.
fn frame_of(entity: &source::Entity) -> DAffine3 {
    if contents::is_world(entity.class()) {
        return DAffine3::IDENTITY;
    }
    let rotation = entity.get("rotation").and_then(numbers).and_then(|numbers| numbers.try_into().ok());
    let rotation = rotation
        .map(|numbers| DMat3::from_cols_array(&numbers))
        .filter(|matrix| (matrix.determinant() - 1.0).abs() < 0.01);
    DAffine3::from_mat3_translation(rotation.unwrap_or(DMat3::IDENTITY), entity.vector("origin").unwrap_or_default())
}
