//! The shape of a map file. A field that is not named here is refused, so none is ever lost by saving.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec2;
use hammerite_core::{
    Brush, BrushId, BrushKind, Decal, Entity, EntityId, Face, Group, GroupId, Look, Map, Patch, Plane, Properties,
    Terrain, Uv,
};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::FORMAT;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapRecord {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    #[serde(default)]
    properties: Properties,
    #[serde(default)]
    brushes: Vec<ReadBrush>,
    #[serde(default)]
    entities: Vec<Entity>,
    #[serde(default)]
    groups: Vec<Group>,
    #[serde(default)]
    surfaces: Vec<Patch>,
    #[serde(default)]
    decals: Vec<Decal>,
    #[serde(default)]
    terrains: Vec<Terrain>,
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    check_format(u64::deserialize(deserializer)?).map_err(D::Error::custom)
}

pub(super) fn check_format(format: u64) -> Result<(), String> {
    match format {
        0 => Err("there is no format 0".into()),
        format if format <= FORMAT.into() => Ok(()),
        newer => Err(format!(
            "the map is in format {newer}, and this version reads only up to format {FORMAT}. Open it in a newer Hammerite"
        )),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BrushRecord<'a> {
    id: BrushId,
    kind: BrushKind,
    entity: Option<EntityId>,
    group: Option<GroupId>,
    #[serde(default)]
    properties: Properties,
    #[serde(borrow)]
    faces: Vec<FaceRecord<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FaceRecord<'a> {
    plane: Plane,
    #[serde(default, borrow)]
    texture: Cow<'a, str>,
    #[serde(default)]
    uv: Uv,
    lightmap_scale: Option<f64>,
    anchor: Option<DVec2>,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    properties: Properties,
}

struct ReadBrush(Brush);

impl<'de> Deserialize<'de> for ReadBrush {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let BrushRecord { id, kind, entity, group, properties, faces } = BrushRecord::deserialize(deserializer)?;
        let mut name = Arc::<str>::default();
        let mut read = Vec::with_capacity(faces.len());
        for FaceRecord { plane, texture, uv, lightmap_scale, anchor, hidden, properties } in faces {
            if *name != *texture {
                name = texture.into();
            }
            let lightmap_scale = lightmap_scale.unwrap_or(Look::DEFAULT_LIGHTMAP_SCALE);
            read.push(Face {
                plane,
                look: Look { texture: name.clone(), uv, lightmap_scale, hidden },
                anchor,
                properties,
            });
        }
        Ok(Self(Brush { id, kind, faces: read, properties, entity, group }))
    }
}

/// What a file lists, in its order. Ids may still repeat.
#[derive(Default)]
pub(crate) struct Contents {
    pub properties: Properties,
    pub brushes: Vec<Brush>,
    pub entities: Vec<Entity>,
    pub groups: Vec<Group>,
    pub patches: Vec<Patch>,
    pub decals: Vec<Decal>,
    pub terrains: Vec<Terrain>,
}

impl From<MapRecord> for Contents {
    fn from(MapRecord { properties, brushes, entities, groups, surfaces, decals, terrains, .. }: MapRecord) -> Self {
        let brushes = brushes.into_iter().map(|brush| brush.0).collect();
        Self { properties, brushes, entities, groups, patches: surfaces, decals, terrains }
    }
}

impl Contents {
    /// A copy of all that `map` holds.
    pub fn of(map: &Map) -> Self {
        fn copies<'a, T: Clone + 'a>(objects: impl Iterator<Item = &'a Arc<T>>) -> Vec<T> {
            objects.map(|object| T::clone(object)).collect()
        }
        Self {
            properties: map.properties.clone(),
            brushes: copies(map.brushes()),
            entities: copies(map.entities.iter()),
            groups: copies(map.groups.iter()),
            patches: copies(map.patches.iter()),
            decals: copies(map.decals.iter()),
            terrains: copies(map.terrains.iter()),
        }
    }

    /// Adds everything to `map`, in the place of whatever has the same id.
    pub fn put_in(self, map: &mut Map) {
        map.properties = self.properties;
        self.brushes.into_iter().for_each(|brush| map.set_brush(brush));
        self.entities.into_iter().for_each(|entity| map.entities.set(entity));
        self.groups.into_iter().for_each(|group| map.groups.set(group));
        self.patches.into_iter().for_each(|patch| map.patches.set(patch));
        self.decals.into_iter().for_each(|decal| map.decals.set(decal));
        self.terrains.into_iter().for_each(|terrain| map.terrains.set(terrain));
    }
}
