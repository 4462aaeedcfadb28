//! Edits: the ways in which one map becomes the next.

mod copies;
mod flip;
mod objects;
mod resize;
mod transform;

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};
use thiserror::Error;

pub use objects::{Objects, Owner};
pub use transform::{Motion, turn};

use crate::{Brush, BrushId, BrushKind, DecalId, Entity, EntityId, FaceId, Look, Map, PatchId, Place};
use crate::{PlaneError, ShapeError, Value};

/// One change to a map. In a transform, `lock` moves the textures along, but for faces that say otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Edit {
    /// Moves objects `by` a vector.
    Translate {
        #[serde(default)]
        brushes: Vec<BrushId>,
        #[serde(default)]
        entities: Vec<EntityId>,
        by: DVec3,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Turns objects, right-handed, round the line through `about` along `axis`.
    Rotate {
        #[serde(default)]
        brushes: Vec<BrushId>,
        #[serde(default)]
        entities: Vec<EntityId>,
        axis: DVec3,
        degrees: f64,
        about: DVec3,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Stretches objects away from `about`, `by` a factor on each axis. A negative factor mirrors.
    Scale {
        #[serde(default)]
        brushes: Vec<BrushId>,
        #[serde(default)]
        entities: Vec<EntityId>,
        by: DVec3,
        about: DVec3,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Applies any affine `motion` to any objects.
    Transform {
        objects: Objects,
        motion: Motion,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Mirrors objects in the plane through `about` that faces `across`. Each face shows the same texels, unmirrored.
    Flip { objects: Objects, across: DVec3, about: DVec3 },
    /// Moves faces `by` a vector, each parallel to itself, which resizes their brushes.
    MoveFaces { faces: Vec<FaceId>, by: DVec3 },
    /// Adds `count` copies of objects and their groups, each one `step` on from the last.
    Duplicate {
        objects: Objects,
        step: Motion,
        count: u32,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Adds a group of new brushes, each at its place in the program.
    AddGroup { name: String, members: Vec<(Brush, Place)> },
    /// Removes objects.
    Delete {
        #[serde(default)]
        brushes: Vec<BrushId>,
        #[serde(default)]
        entities: Vec<EntityId>,
        #[serde(default)]
        decals: Vec<DecalId>,
        #[serde(default)]
        patches: Vec<PatchId>,
    },
    /// Adds `brush`, with a new id, at `place` in the program.
    AddBrush {
        brush: Brush,
        #[serde(default)]
        place: Place,
    },
    /// Replaces the brush that has this one's id.
    SetBrush(Brush),
    /// Adds an entity, with a new id.
    AddEntity(Entity),
    /// Replaces the entity that has this one's id.
    SetEntity(Entity),
    /// Adds a decal, with a new id.
    AddDecal(crate::Decal),
    /// Replaces the decal that has this one's id.
    SetDecal(crate::Decal),
    /// Changes what brushes do.
    SetKind { brushes: Vec<BrushId>, kind: BrushKind },
    /// Moves brushes to `place` in the program, keeping their order among themselves.
    Reorder { brushes: Vec<BrushId>, place: Place },
    /// Gives faces a texture, and leaves their alignment.
    SetTexture { faces: Vec<FaceId>, texture: String },
    /// Gives faces a whole look.
    SetLook { faces: Vec<FaceId>, look: Look },
    /// Lays the textures of faces anew.
    Align { faces: Vec<FaceId>, how: crate::Alignment },
    /// Gives faces the look of the face `from`, with the same numbers.
    CopyLook { from: FaceId, onto: Vec<FaceId> },
    /// Gives faces the look of the face `from`, folded so that it runs on round each corner. If they form a ring, and
    /// `repeat` gives the texture's size, it is stretched a little so that its ends meet.
    WrapLook {
        from: FaceId,
        onto: Vec<FaceId>,
        #[serde(default)]
        repeat: Option<glam::DVec2>,
    },
    /// Sets the property `key` on each of `owners`, or with no `value` removes it.
    SetProperty { owners: Vec<Owner>, key: String, value: Option<Value> },
    /// Adds, changes, sculpts or removes a terrain.
    Terrain(crate::TerrainEdit),
    /// Several edits as one.
    All(Vec<Edit>),
}

fn locked() -> bool {
    true
}

/// Why an edit was refused.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum EditError {
    /// It names something that is not in the map.
    #[error("there is no {kind} {id}")]
    Missing {
        /// What was looked for, such as `brush`.
        kind: &'static str,
        /// Its id.
        id: u32,
    },
    /// It names a face that its brush does not have.
    #[error("brush {} has no face {}", .0.brush, .0.index)]
    MissingFace(FaceId),
    /// It would leave a brush that takes no part in the level.
    #[error("that would make a brush that {0}")]
    Shape(#[from] ShapeError),
    /// It needs a plane that cannot be represented.
    #[error(transparent)]
    Plane(#[from] PlaneError),
    /// Any other cause, in the designer's words.
    #[error("{0}")]
    Refused(String),
}

impl EditError {
    /// A refusal for the given cause.
    pub fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(cause.into())
    }

    /// Refuses numbers that could not be saved.
    pub fn unless_finite(is_finite: bool) -> Result<(), Self> {
        if is_finite { Ok(()) } else { Err(Self::refused("a number is not finite")) }
    }
}

impl Map {
    /// The map after `edit`, which applies whole or not at all.
    pub fn apply(&self, edit: &Edit) -> Result<Self, EditError> {
        let mut map = self.clone();
        edit.change(&mut map)?;
        Ok(map)
    }
}

impl Edit {
    fn change(&self, map: &mut Map) -> Result<(), EditError> {
        match self {
            Self::Translate { brushes, entities, by, lock } => {
                transform::apply(map, &Objects::of(brushes, entities), &Motion::translation(*by), *lock)
            }
            Self::Rotate { brushes, entities, axis, degrees, about, lock } => transform::apply(
                map,
                &Objects::of(brushes, entities),
                &Motion::rotation(*axis, *degrees, *about)?,
                *lock,
            ),
            Self::Scale { brushes, entities, by, about, lock } => {
                let motion = Motion::about(DAffine3::from_scale(*by).matrix3, *about);
                transform::apply(map, &Objects::of(brushes, entities), &motion, *lock)
            }
            Self::Transform { objects, motion, lock } => transform::apply(map, objects, motion, *lock),
            Self::Flip { objects, across, about } => flip::apply(map, objects, *across, *about),
            Self::MoveFaces { faces, by } => resize::move_faces(map, faces, *by),
            Self::Duplicate { objects, step, count, lock } => copies::duplicate(map, objects, step, *count, *lock),
            Self::AddGroup { name, members } => copies::add_group(map, name, members),
            Self::Delete { brushes, entities, decals, patches } => {
                let (decals, patches) = (decals.clone(), patches.clone());
                objects::delete(map, &Objects { decals, patches, ..Objects::of(brushes, entities) })
            }
            Self::AddBrush { brush, place } => objects::add_brush(map, brush, *place),
            Self::SetBrush(brush) => objects::set_brush(map, brush),
            Self::AddEntity(entity) => objects::add_entity(map, entity),
            Self::SetEntity(entity) => objects::set_entity(map, entity),
            Self::AddDecal(decal) => objects::add_decal(map, decal),
            Self::SetDecal(decal) => objects::set_decal(map, decal),
            Self::SetKind { brushes, kind } => {
                brushes.iter().try_for_each(|&id| map.edit_brush(id).map(|brush| brush.kind = *kind))
            }
            Self::Reorder { brushes, place } => objects::reorder(map, brushes, *place),
            Self::SetTexture { faces, texture } => {
                let texture = std::sync::Arc::<str>::from(texture.as_str());
                faces.iter().try_for_each(|&id| map.edit_face(id).map(|face| face.look.texture = texture.clone()))
            }
            Self::SetLook { faces, look } => {
                EditError::unless_finite(look.is_finite())?;
                faces.iter().try_for_each(|&id| map.edit_face(id).map(|face| face.look = look.clone()))
            }
            Self::Align { faces, how } => crate::faces::align(map, faces, how),
            Self::CopyLook { from, onto } => crate::faces::copy_look(map, *from, onto),
            Self::WrapLook { from, onto, repeat } => crate::faces::wrap_look(map, *from, onto, *repeat),
            Self::SetProperty { owners, key, value } => objects::set_property(map, owners, key, value.as_ref()),
            Self::Terrain(edit) => edit.change(map),
            Self::All(edits) => edits.iter().try_for_each(|edit| edit.change(map)),
        }
    }
}
