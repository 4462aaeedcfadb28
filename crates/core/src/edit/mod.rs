//! Edits: the ways in which one map becomes the next.

mod apply;
mod copies;
mod error;
mod flip;
mod objects;
mod resize;
mod transform;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use error::EditError;
pub(crate) use flip::unmirror;
pub use objects::{Objects, Owner};
pub(crate) use objects::{check_brush, check_entity, distinct};
pub(crate) use transform::apply as transform_objects;
pub(crate) use transform::whole_within;
pub use transform::{Motion, turn};

use crate::{Brush, BrushId, BrushKind, DecalId, Entity, EntityId, FaceId, Look, PatchId, Place};
use crate::{GroupId, Keep, Plane, Primitive, Scrap, Value};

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
