//! Named values on brushes, faces, entities and the map.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The property names that the compiler reads.
pub mod keys {
    /// On an air brush: the name of its room.
    pub const ROOM_NAME: &str = "room/name";
    /// On an air brush: it is the hull of an additive level, so its rooms are void unless an entity can reach them.
    pub const ROOM_VOID: &str = "room/void";
    /// On a face of an air brush: the name of the doorway cut from it.
    pub const PORTAL_NAME: &str = "portal/name";
    /// On a face of an air brush: what would be a doorway there joins the two rooms instead.
    pub const PORTAL_OPEN: &str = "portal/open";
    /// On a face: whether its texture moves with it, whatever the editor is set to.
    pub const UV_LOCK: &str = "uv/lock";
    /// On an entity: what others call it.
    pub const NAME: &str = "targetname";
    /// On an entity: the names of those that it sets off, and of those that it removes.
    pub const TARGETS: [&str; 2] = ["target", "killtarget"];
    /// On an entity: it is left out of the game, so it keeps no room from being void.
    pub const EDITOR_IGNORED: &str = "editor/ignored";
    /// On an air brush: it opens a hole in any terrain, and has walls below the ground.
    pub const TERRAIN_CUT: &str = "terrain/cut";
    /// On a volume brush: it stops the player.
    pub const VOLUME_CLIP: &str = "volume/clip";
    /// On a volume brush: it is a liquid, and its faces are drawn.
    pub const VOLUME_LIQUID: &str = "volume/liquid";
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a property must be a string, a number, true, false or a list of numbers")]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// A list of numbers, such as a colour.
    Numbers(Vec<f64>),
}

macro_rules! value_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from! { bool => Bool, f64 => Number, String => Text, &str => Text, Vec<f64> => Numbers, }

impl From<DVec3> for Value {
    fn from(vector: DVec3) -> Self {
        Self::Numbers(vector.to_array().into())
    }
}

impl Value {
    /// Whether every number in it is finite, as it must be to be saved.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Numbers(numbers) => numbers.iter().all(|number| number.is_finite()),
            Self::Bool(_) | Self::Text(_) => true,
        }
    }
}

/// Values by name, in order of name. Only what was set is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Value>", into = "BTreeMap<String, Value>")]
pub struct Properties(Option<Arc<BTreeMap<String, Value>>>);

impl Properties {
    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.as_ref()?.get(key)
    }

    /// The value of `key`, if it is a string.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    /// The value of `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        if let Value::Number(number) = self.get(key)? { Some(*number) } else { None }
    }

    /// The value of `key`, if it is true or false.
    pub fn flag(&self, key: &str) -> Option<bool> {
        if let Value::Bool(flag) = self.get(key)? { Some(*flag) } else { None }
    }

    /// The value of `key`, if it is a list of numbers.
    pub fn numbers(&self, key: &str) -> Option<&[f64]> {
        if let Value::Numbers(numbers) = self.get(key)? { Some(numbers) } else { None }
    }

    /// The value of `key`, if it is a list of three numbers.
    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.numbers(key)?.try_into().ok().map(DVec3::from_array)
    }

    /// Gives `key` a value.
    pub fn set(&mut self, key: impl Into<String>, value: impl Into<Value>) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(key.into(), value.into());
    }

    /// The same properties, with `key` set.
    pub fn with(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// Takes `key` out.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let removed = Arc::make_mut(self.0.as_mut()?).remove(key);
        self.0.take_if(|values| values.is_empty());
        removed
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|values| values.iter()).map(|(key, value)| (key.as_str(), value))
    }

    /// Whether nothing is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl From<BTreeMap<String, Value>> for Properties {
    fn from(values: BTreeMap<String, Value>) -> Self {
        Self((!values.is_empty()).then(|| Arc::new(values)))
    }
}

impl From<Properties> for BTreeMap<String, Value> {
    fn from(properties: Properties) -> Self {
        properties.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}

/// A later value for a name replaces an earlier one.
impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for Properties {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        pairs.into_iter().fold(Self::default(), |properties, (key, value)| properties.with(key, value))
    }
}
