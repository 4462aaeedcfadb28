//! Edits: the ways in which one map becomes the next.

mod copies;
mod flip;
mod objects;
mod resize;
mod transform;

use glam::{DAffine3, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use thiserror::Error;

pub(crate) use flip::unmirror;
pub use objects::{Objects, Owner};
pub(crate) use objects::{check_brush, check_entity, distinct};
pub(crate) use transform::apply as transform_objects;
pub(crate) use transform::whole_within;
pub use transform::{Motion, turn};

use crate::{
    Bounds, GroupId, Keep, Plane, PlaneError, Primitive, Scrap, ShapeError, Stand, Value, grouping, modelling,
};
use crate::{Brush, BrushId, BrushKind, DecalId, Entity, EntityId, FaceId, Look, Map, PatchId, Place};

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
        repeat: Option<DVec2>,
    },
    /// Sets the property `key` on each of `owners`, or with no `value` removes it.
    SetProperty { owners: Vec<Owner>, key: String, value: Option<Value> },
    /// Adds, changes, sculpts or removes a terrain.
    Terrain(crate::TerrainEdit),
    /// Adds a `shape` that fills the box between two corners, with its top toward `up` and its far end `ahead`.
    AddShape {
        shape: Primitive,
        kind: BrushKind,
        from: DVec3,
        to: DVec3,
        #[serde(default = "upward")]
        up: DVec3,
        #[serde(default = "onward")]
        ahead: DVec3,
        #[serde(default)]
        texture: String,
    },
    /// Adds the space between two heights over an `outline` of `(x, z)` corners, which may be concave.
    AddPrism {
        outline: Vec<DVec2>,
        kind: BrushKind,
        bottom: f64,
        top: f64,
        #[serde(default)]
        texture: String,
    },
    /// Cuts brushes with a plane.
    Clip {
        brushes: Vec<BrushId>,
        plane: Plane,
        #[serde(default)]
        keep: Keep,
    },
    /// Splits air with a doorway on `plane`.
    Divide { brushes: Vec<BrushId>, plane: Plane },
    /// Takes away the doorways between air brushes.
    Join { brushes: Vec<BrushId> },
    /// Replaces brushes with the smallest one that holds them all.
    Merge { brushes: Vec<BrushId> },
    /// Replaces brushes with what they have in common.
    Intersect { brushes: Vec<BrushId> },
    /// Replaces brushes with what is left of them outside `cutters`, which stay.
    Subtract { brushes: Vec<BrushId>, cutters: Vec<BrushId> },
    /// Leaves only walls of brushes, `thickness` thick.
    Hollow { brushes: Vec<BrushId>, thickness: f64 },
    /// Adds a brush between each face and where it would be if moved `by` a vector. Inward, it splits the brush there.
    Extrude { faces: Vec<FaceId>, by: DVec3 },
    /// Rounds off the `edges` of brushes, each given by its ends, with `segments` facets that reach `width` back.
    Bevel { brushes: Vec<BrushId>, edges: Vec<[DVec3; 2]>, width: f64, segments: u32 },
    /// Moves the corners of brushes that are at `vertices`. Corners that meet merge, and faces that bend split.
    MoveVertices {
        brushes: Vec<BrushId>,
        vertices: Vec<DVec3>,
        by: DVec3,
        #[serde(default = "locked")]
        lock: bool,
    },
    /// Draws brushes out to a new corner.
    AddVertex { brushes: Vec<BrushId>, at: DVec3 },
    /// Takes away the corners of brushes that are at `vertices`.
    RemoveVertices { brushes: Vec<BrushId>, vertices: Vec<DVec3> },
    /// Moves every corner of brushes to the nearest multiple of `grid`.
    SnapVertices { brushes: Vec<BrushId>, grid: f64 },
    /// Puts objects into a new group.
    Group { objects: Objects, name: String },
    /// Removes groups or layers, and leaves their members.
    Ungroup { groups: Vec<GroupId> },
    /// Adds an empty layer.
    AddLayer { name: String },
    /// Renames a group or a layer.
    RenameGroup { group: GroupId, name: String },
    /// Moves objects into a layer or a group, or out of all.
    MoveInto { objects: Objects, group: Option<GroupId> },
    /// Makes objects a linked group: its copies follow an edit made within any one of them.
    Link { objects: Objects },
    /// Makes linked groups ordinary ones.
    Unlink { groups: Vec<GroupId> },
    /// Adds a piece of a map, with new ids, after `motion`. With a `name` it is one group.
    Paste {
        scrap: Box<Scrap>,
        motion: Motion,
        #[serde(default)]
        name: Option<String>,
    },
    /// Gives brushes to a new entity of `class`, or with none back to the level. `kind` also changes what they do.
    MakeEntity {
        brushes: Vec<BrushId>,
        class: Option<String>,
        #[serde(default)]
        kind: Option<BrushKind>,
    },
    /// Makes `edit`, and puts what it adds into `group`.
    Within { group: GroupId, edit: Box<Edit> },
    /// Several edits as one.
    All(Vec<Edit>),
}

fn upward() -> DVec3 {
    DVec3::Y
}

fn onward() -> DVec3 {
    DVec3::Z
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
        grouping::follow_links(&mut map, self)?;
        crate::dungeon::follow_bounds(&mut map, self);
        crate::terrain::follow_skies(&mut map, self);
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
            Self::AddShape { shape, kind, from, to, up, ahead, texture } => {
                let pieces = shape.pieces(&Stand::filling(Bounds::new(*from, *to), *up, *ahead)?, *kind)?;
                modelling::add_pieces(map, shape.name(), pieces, *kind, texture)
            }
            Self::AddPrism { outline, kind, bottom, top, texture } => {
                let upright = DAffine3::from_cols(DVec3::X, DVec3::Z, DVec3::Y, DVec3::ZERO.with_y(*bottom));
                modelling::add_pieces(
                    map,
                    "Polygon",
                    modelling::prisms(outline, top - bottom, &upright)?,
                    *kind,
                    texture,
                )
            }
            Self::Clip { brushes, plane, keep } => modelling::clip(map, brushes, *plane, *keep),
            Self::Divide { brushes, plane } => modelling::divide(map, brushes, *plane),
            Self::Join { brushes } => modelling::join(map, brushes),
            Self::Merge { brushes } => modelling::merge(map, brushes),
            Self::Intersect { brushes } => modelling::intersect(map, brushes),
            Self::Subtract { brushes, cutters } => modelling::subtract(map, brushes, cutters),
            Self::Hollow { brushes, thickness } => modelling::hollow(map, brushes, *thickness),
            Self::Extrude { faces, by } => modelling::extrude(map, faces, *by),
            Self::Bevel { brushes, edges, width, segments } => modelling::bevel(map, brushes, edges, *width, *segments),
            Self::MoveVertices { brushes, vertices, by, lock } => {
                modelling::move_vertices(map, brushes, vertices, *by, *lock)
            }
            Self::AddVertex { brushes, at } => modelling::add_vertex(map, brushes, *at),
            Self::RemoveVertices { brushes, vertices } => modelling::remove_vertices(map, brushes, vertices),
            Self::SnapVertices { brushes, grid } => modelling::snap_vertices(map, brushes, *grid),
            Self::Group { objects, name } => grouping::group(map, objects, name).map(drop),
            Self::Ungroup { groups } => grouping::ungroup(map, groups),
            Self::AddLayer { name } => grouping::add_layer(map, name),
            Self::RenameGroup { group, name } => map.groups.edit("group", *group).map(|it| it.name.clone_from(name)),
            Self::MoveInto { objects, group } => grouping::move_into(map, objects, *group),
            Self::Link { objects } => grouping::link(map, objects),
            Self::Unlink { groups } => grouping::unlink(map, groups),
            Self::Paste { scrap, motion, name } => grouping::paste(map, scrap, motion, name.as_deref()),
            Self::MakeEntity { brushes, class, kind } => grouping::make_entity(map, brushes, class.as_deref(), *kind),
            Self::Within { group, edit } => {
                let before = map.clone();
                edit.change(map).map(|()| grouping::file_additions(map, &before, *group))
            }
            Self::All(edits) => edits.iter().try_for_each(|edit| edit.change(map)),
        }
    }
}
