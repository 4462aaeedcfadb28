//! The names of things in a map. All kinds draw on one series of numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl From<u32> for $name {
            fn from(number: u32) -> Self {
                Self(number)
            }
        }

        impl From<$name> for u32 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// Names a brush.
    BrushId,
    /// Names an entity.
    EntityId,
    /// Names a group or a layer.
    GroupId,
    /// Names a decal.
    DecalId,
    /// Names a patch.
    PatchId,
    /// Names a terrain.
    TerrainId,
}

/// Names one face of a brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FaceId {
    /// The brush.
    pub brush: BrushId,
    /// The face's place in the brush's list.
    pub index: u32,
}
