//! What a map holds besides brushes.

use glam::{DQuat, DVec2, DVec3, EulerRot};
use serde::{Deserialize, Serialize};

use super::{DecalId, EntityId, GroupId, Holders, Identified, Look, PatchId, Properties};

/// A light, a marker, a prop, or the owner of some brushes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entity {
    /// Its id.
    pub id: EntityId,
    /// What it is, such as `light`.
    pub class: String,
    /// Where it is. An entity that only owns brushes is nowhere.
    pub position: Option<DVec3>,
    /// Degrees about X, Y and Z, applied in the order Z, X, Y: pitch, yaw and roll. Unturned, it faces -Z.
    pub rotation: DVec3,
    /// Its properties.
    pub properties: Properties,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

impl Entity {
    /// An entity at a point, with no id yet.
    pub fn at(class: impl Into<String>, position: DVec3) -> Self {
        Self { class: class.into(), position: Some(position), ..Self::default() }
    }

    /// Its rotation, as a quaternion.
    pub fn orientation(&self) -> DQuat {
        let radians = self.rotation.map(f64::to_radians);
        DQuat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    /// Sets its rotation from a quaternion, to a millionth of a degree.
    pub fn set_orientation(&mut self, orientation: DQuat) {
        let (yaw, pitch, roll) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = DVec3::new(pitch, yaw, roll).map(|angle| (angle.to_degrees() * 1e6).round() / 1e6 + 0.0);
    }

    /// The direction in which it faces.
    pub fn forward(&self) -> DVec3 {
        self.orientation() * DVec3::NEG_Z
    }
}

/// Objects that are handled together. Its members name it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// Its id.
    pub id: GroupId,
    /// Its name.
    pub name: String,
    /// A layer sorts its members, and does not make them one selection.
    pub layer: bool,
    /// Its properties.
    pub properties: Properties,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

/// A picture projected onto the walls within a box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Decal {
    /// Its id.
    pub id: DecalId,
    /// The picture's name.
    pub texture: String,
    /// The middle of the picture.
    pub position: DVec3,
    /// From the middle to the picture's right edge.
    pub right: DVec3,
    /// From the middle to its top edge. It is seen from the side that `right × up` points to.
    pub up: DVec3,
    /// How far it reaches in front of and behind `position`.
    pub depth: f64,
    /// Its properties.
    pub properties: Properties,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

/// A free mesh that is drawn and lit as detail: a curved patch or a displacement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    /// Its id.
    pub id: PatchId,
    /// What it looks like. Its `uv` is not used.
    pub look: Look,
    /// Its vertices.
    pub points: Vec<DVec3>,
    /// The texel at each vertex.
    pub texels: Vec<DVec2>,
    /// Indices of `points`, anticlockwise from the side that is seen.
    pub triangles: Vec<[u32; 3]>,
    /// Its properties.
    pub properties: Properties,
    /// The entity that it is part of.
    pub entity: Option<EntityId>,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

macro_rules! identified {
    ($($object:ty: $id:ident $(| $owner:ident)?,)*) => {$(
        impl Identified for $object {
            type Id = $id;

            fn id(&self) -> $id {
                self.id
            }

            fn holders(&self) -> Holders {
                [self.group.map(u32::from), None$(.or(self.$owner.map(u32::from)))?]
            }
        }
    )*};
}

identified! { Entity: EntityId, Group: GroupId, Decal: DecalId, Patch: PatchId | entity, }
