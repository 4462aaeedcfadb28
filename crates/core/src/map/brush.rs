//! Brushes and their faces.

use glam::{DAffine3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{BrushId, EntityId, GroupId, Holders, Identified, Look, Properties, UvAnchor, keys};
use crate::{Bounds, Convex, Plane, PlaneError, ShapeError};

/// What a brush does to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BrushKind {
    /// Carves the rock.
    #[default]
    Air,
    /// Puts rock back.
    Solid,
    /// Is drawn, lit and collided with, but changes no room, doorway or wall.
    Detail,
    /// Only marks a space: a trigger, a clip, a liquid.
    Volume,
}

impl BrushKind {
    /// Whether it decides what is air and what is rock.
    pub fn is_structural(self) -> bool {
        matches!(self, Self::Air | Self::Solid)
    }

    /// A face's plane turned the way from which it is seen: into an air brush, and out of any other.
    pub fn seen(self, plane: &Plane) -> Plane {
        if self == Self::Air { plane.flipped() } else { *plane }
    }
}

/// One side of a brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// Faces out of the brush.
    pub plane: Plane,
    /// What it looks like.
    #[serde(default)]
    pub look: Look,
    /// The texel on which the texture is scaled and turned, if the designer pinned one.
    #[serde(default)]
    pub anchor: Option<DVec2>,
    /// Its properties.
    #[serde(default)]
    pub properties: Properties,
}

impl Face {
    /// A face with no anchor or properties.
    pub fn new(plane: Plane, look: Look) -> Self {
        Self { plane, look, anchor: None, properties: Properties::default() }
    }

    /// Whether its texture moves with it, when the editor's lock is `editor_lock`.
    pub fn is_uv_locked(&self, editor_lock: bool) -> bool {
        self.properties.flag(keys::UV_LOCK).unwrap_or(editor_lock)
    }
}

/// A convex solid: everything behind all of its faces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Brush {
    /// Its id. A map gives one to a brush that is pushed or inserted.
    pub id: BrushId,
    /// What it does.
    pub kind: BrushKind,
    /// Its sides.
    pub faces: Vec<Face>,
    /// Its properties.
    pub properties: Properties,
    /// The entity that it is part of.
    pub entity: Option<EntityId>,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

impl Identified for Brush {
    type Id = BrushId;

    fn id(&self) -> BrushId {
        self.id
    }

    fn holders(&self) -> Holders {
        [self.group.map(u32::from), self.entity.map(u32::from)]
    }
}

impl Brush {
    /// Whether it is a volume that stops the player: by its property, or else by the texture that Quake uses for that.
    pub fn is_clip(&self) -> bool {
        let stops_players = |face: &Face| {
            let name = face.look.texture.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
            name.contains("clip") && !["mon", "npc", "bot", "weap", "missile"].iter().any(|other| name.contains(other))
        };
        let by_texture = || self.faces.iter().any(stops_players);
        self.kind == BrushKind::Volume && self.properties.flag(crate::keys::VOLUME_CLIP).unwrap_or_else(by_texture)
    }

    /// A brush with one look on every face, and no id yet.
    pub fn new(kind: BrushKind, planes: impl IntoIterator<Item = Plane>, look: &Look) -> Self {
        Self {
            kind,
            faces: planes.into_iter().map(|plane| Face::new(plane, look.clone())).collect(),
            ..Self::default()
        }
    }

    /// A box, with its faces in the order +X, -X, +Y, -Y, +Z, -Z.
    pub fn cuboid(kind: BrushKind, bounds: Bounds, look: &Look) -> Result<Self, PlaneError> {
        let sides = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [Plane::facing(axis, bounds.max), Plane::facing(-axis, bounds.min)]);
        Ok(Self::new(kind, sides.collect::<Result<Vec<_>, _>>()?, look))
    }

    /// The solid that its faces enclose.
    pub fn shape(&self) -> Result<Convex, ShapeError> {
        Convex::new(self.faces.iter().map(|face| face.plane))
    }

    /// The index of the face on `plane`. Of two on one plane, the first is the one that counts.
    pub fn face_on(&self, plane: &Plane) -> Option<usize> {
        self.faces.iter().position(|face| face.plane == *plane)
    }

    /// The brush after `transform`, which must not flatten it. Planes are rounded least around `pivot`.
    /// With `lock`, textures move along, but for faces that say otherwise.
    pub fn transformed(&self, transform: &DAffine3, pivot: DVec3, lock: bool) -> Result<Self, PlaneError> {
        let mut moved = self.clone();
        for face in &mut moved.faces {
            let anchor = UvAnchor::capture(&face.look.uv, &self.kind.seen(&face.plane));
            face.plane = face.plane.transformed(transform, pivot)?;
            if face.is_uv_locked(lock) {
                face.look.uv = anchor.apply(transform, &self.kind.seen(&face.plane));
            }
        }
        Ok(moved)
    }
}
