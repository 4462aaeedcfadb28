//! Classes, schemas and their fields, and the RON in which a game writes them.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{BrushKind, Value};
use serde::{Deserialize, Serialize};

use crate::TextError;

/// What a property holds, and so which control edits it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FieldKind {
    /// Any text.
    #[default]
    Text,
    /// A number.
    Number,
    /// A whole number.
    Integer,
    /// Yes or no.
    Flag,
    /// Three numbers.
    Vector,
    /// Linear red, green and blue.
    Colour,
    /// Red, green and blue as the screen shows them, from 0 to 255. Further numbers, such as a brightness, are kept.
    Colour255,
    /// One of some values, each with its label.
    Choice(Vec<(Value, String)>),
    /// A sum of powers of two, each with its label.
    Bits(Vec<(u32, String)>),
    /// What other entities call this one.
    Name,
    /// Another entity's name.
    Target,
    /// A path from the map's folder, with one of these endings.
    File(Vec<String>),
}

/// One property that the editor knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// The name under which it is stored.
    pub key: String,
    /// What the inspector calls it, if not by its key.
    #[serde(default)]
    pub label: String,
    /// Its tooltip.
    #[serde(default)]
    pub help: String,
    /// What it holds.
    #[serde(default)]
    pub kind: FieldKind,
    /// What it is taken to be while it is not set.
    #[serde(default)]
    pub default: Option<Value>,
    /// The least and the most that a number can be set to.
    #[serde(default)]
    pub range: Option<(f64, f64)>,
}

impl Field {
    /// What the inspector calls it.
    pub fn caption(&self) -> &str {
        if self.label.is_empty() { &self.key } else { &self.label }
    }

    /// What a number can be set to.
    pub fn limits(&self) -> RangeInclusive<f64> {
        self.range.map_or(f64::MIN..=f64::MAX, |(least, most)| least..=most)
    }

    fn fault(&self) -> Option<&'static str> {
        use FieldKind::*;
        let default_fits = match (&self.kind, &self.default) {
            (_, None) | (Flag, Some(Value::Bool(_))) | (Text | Name | Target | File(_), Some(Value::Text(_))) => true,
            (Number | Integer | Bits(_), Some(Value::Number(number))) => self.limits().contains(number),
            (Vector | Colour | Colour255, Some(value @ Value::Numbers(many))) => many.len() >= 3 && value.is_finite(),
            (Choice(choices), Some(value)) => choices.iter().any(|(choice, _)| choice == value),
            _ => false,
        };
        if self.limits().is_empty() {
            Some("has a range that holds no number")
        } else {
            (!default_fits).then_some("has a default that does not fit its kind, range or choices")
        }
    }
}

/// A kind of thing that has properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Tier {
    /// The level as a whole.
    Map,
    /// An air brush.
    Room,
    /// A solid brush.
    Solid,
    /// A detail brush.
    Detail,
    /// A volume brush.
    Volume,
    /// A patch or a displacement.
    Surface,
    /// A face of any brush.
    Face,
    /// A face of an air brush.
    Doorway,
    /// An entity of any class.
    Entity,
    /// A decal.
    Decal,
}

impl From<BrushKind> for Tier {
    fn from(kind: BrushKind) -> Self {
        match kind {
            BrushKind::Air => Self::Room,
            BrushKind::Solid => Self::Solid,
            BrushKind::Detail => Self::Detail,
            BrushKind::Volume => Self::Volume,
        }
    }
}

/// Some properties, and the things that they apply to.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    /// The inspector's section. Schemas of one title share it.
    pub title: String,
    /// What it applies to.
    pub tiers: Vec<Tier>,
    /// Its properties. A game's keys have a namespace, as in `game/danger`.
    pub fields: Vec<Arc<Field>>,
}

/// What the entities of a class are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKind {
    /// They stand at a point.
    #[default]
    Point,
    /// They own detail brushes, as a door does.
    Detail,
    /// They own volumes, as a trigger does.
    Volume,
    /// There are none: other classes inherit from it.
    Base,
}

impl ClassKind {
    /// The kind of the brushes that such an entity owns.
    pub fn brushes(self) -> Option<BrushKind> {
        match self {
            Self::Detail => Some(BrushKind::Detail),
            Self::Volume => Some(BrushKind::Volume),
            Self::Point | Self::Base => None,
        }
    }
}

/// A class of entity.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// What its entities have as their `class`.
    pub name: String,
    /// What it is for.
    #[serde(default)]
    pub help: String,
    /// What it is made of.
    #[serde(default)]
    pub kind: ClassKind,
    /// The classes whose fields, box, colour and model it takes, unless it has its own.
    #[serde(default)]
    pub bases: Vec<String>,
    /// Two corners of its box, from its position. The box does not turn.
    #[serde(default)]
    pub size: Option<[DVec3; 2]>,
    /// The colour of its box and icon.
    #[serde(default)]
    pub colour: Option<[u8; 3]>,
    /// A glTF that stands for it in the viewport, from the folder of its file.
    #[serde(default)]
    pub model: Option<String>,
    /// Its properties.
    #[serde(default)]
    pub fields: Vec<Arc<Field>>,
    /// The file that defines it, unless it is built in.
    #[serde(skip)]
    pub source: Option<Arc<Path>>,
}

impl Class {
    /// The field that is stored under `key`.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().map(|field| &**field).find(|field| field.key == key)
    }
}

/// What a file says, before its classes have inherited anything.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Declared {
    pub schemas: Vec<Schema>,
    pub classes: Vec<Class>,
    /// Each with its line.
    #[serde(skip)]
    pub includes: Vec<(usize, String)>,
}

impl Declared {
    pub fn append(&mut self, other: Self) {
        self.schemas.extend(other.schemas);
        self.classes.extend(other.classes);
    }
}

pub(super) fn from_ron(text: &str) -> Result<Declared, TextError> {
    let declared: Declared = crate::text::from_ron(text)?;
    let refuse = |name: &str, fault: &str| {
        let line = text.lines().position(|line| line.contains(&format!("{name:?}"))).unwrap_or(0) + 1;
        Err(TextError::new(line, format!("{name:?} {fault}")))
    };
    let of_schemas = || declared.schemas.iter().flat_map(|schema| &schema.fields);
    let has_namespace = |key: &str| key.split_once('/').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    if let Some(field) = of_schemas().find(|field| !has_namespace(&field.key)) {
        return refuse(&field.key, &format!("needs a namespace, as in \"game/{}\"", field.key));
    }
    let mut fields = of_schemas().chain(declared.classes.iter().flat_map(|class| &class.fields));
    if let Some((field, fault)) = fields.find_map(|field| Some((field, field.fault()?))) {
        return refuse(&field.key, fault);
    }
    match declared.classes.iter().find(|class| class.size.iter().flatten().any(|corner| !corner.is_finite())) {
        Some(class) => refuse(&class.name, "has a size that is not finite"),
        None => Ok(declared),
    }
}
