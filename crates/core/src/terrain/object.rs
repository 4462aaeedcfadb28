//! A terrain as the map holds it.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use hammerite_terrain::{Dab, Field, Grid, Mask, Posts, Sculpture};
use serde::{Deserialize, Serialize};

use super::ground::place;
use crate::{Bounds, GroupId, Identified, Properties, TerrainId, UNITS_PER_METRE};

/// Units in one millimetre.
pub const UNITS_PER_MM: f64 = UNITS_PER_METRE / 1000.0;

/// Outdoor ground. Its columns of posts run along +X and its rows along -Z. Like detail, it changes no room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "TerrainRecord", into = "TerrainRecord")]
pub struct Terrain {
    /// Its id.
    pub id: TerrainId,
    /// Where its first post is, at height 0.
    pub origin: DVec3,
    /// Its dabs, and what they make.
    pub sculpture: Sculpture,
    /// The texture of each material layer. One that is not listed has a built-in.
    pub layers: Vec<Arc<str>>,
    /// The name of each channel.
    pub channels: Vec<String>,
    /// Units per lightmap texel, if the designer chose.
    pub lightmap_scale: Option<f64>,
    /// Its properties.
    pub properties: Properties,
    /// The group that it is in.
    pub group: Option<GroupId>,
}

impl Identified for Terrain {
    type Id = TerrainId;

    fn id(&self) -> TerrainId {
        self.id
    }

    fn holders(&self) -> crate::Holders {
        [self.group.map(u32::from), None]
    }
}

impl Terrain {
    /// The most material layers, and the most channels.
    pub const MOST_LAYERS: usize = 256;
    /// The textures of the layers that a terrain does not list.
    pub const USUAL_LAYERS: [&str; 4] = ["grass", "dirt", "rock", "sand"];

    /// Level ground, with no id yet.
    pub fn new(origin: DVec3, grid: Grid) -> Self {
        let (id, layers, channels, lightmap_scale, properties, group) = Default::default();
        Self { id, origin, sculpture: Sculpture::new(grid), layers, channels, lightmap_scale, properties, group }
    }

    /// Its heights, weights and channels.
    pub fn field(&self) -> &Field {
        self.sculpture.field()
    }

    /// Its posts.
    pub fn grid(&self) -> Grid {
        self.field().grid()
    }

    /// Units from one post to the next.
    pub fn spacing(&self) -> f64 {
        f64::from(self.grid().spacing_mm()) * UNITS_PER_METRE / 1000.0
    }

    /// The texture of a material layer.
    pub fn texture(&self, layer: u8) -> &str {
        let layer = usize::from(layer);
        self.layers.get(layer).map_or(Self::USUAL_LAYERS[layer % Self::USUAL_LAYERS.len()], |name| name)
    }

    /// The column and row under `point`, with fractions. It may be off the terrain.
    #[inline]
    pub fn post_under(&self, point: DVec3) -> DVec2 {
        (point - self.origin).xz() * DVec2::new(1.0, -1.0) / self.spacing()
    }

    /// The centre of a dab that is over `point`.
    pub fn centre_mm(&self, point: DVec3) -> (i64, i64) {
        (self.post_under(point) * f64::from(self.grid().spacing_mm())).round().as_i64vec2().into()
    }

    /// The height of `point`, as a dab gives one.
    pub fn height_mm(&self, point: DVec3) -> i32 {
        ((point.y - self.origin.y) / UNITS_PER_MM).round() as i32
    }

    /// The box round some of its posts.
    pub fn bounds(&self, posts: Posts) -> Bounds {
        let [low, high] = self.field().extremes(posts);
        Bounds::new(place(self, posts.first, low), place(self, posts.last, high))
    }

    /// The box round its posts, from far below to far above.
    pub fn footprint(&self) -> Bounds {
        let [wide, deep] = self.grid().cells().map(|cells| f64::from(cells) * self.spacing());
        Bounds::new(self.origin.with_y(f64::MIN), (self.origin + DVec3::new(wide, 0.0, -deep)).with_y(f64::MAX))
    }

    /// Says what is wrong with its settings. Its sculpture cannot be wrong.
    pub(crate) fn check(&self) -> Result<(), String> {
        let scale_is_usable = self.lightmap_scale.is_none_or(|scale| scale.is_finite() && scale > 0.0);
        if !self.origin.abs().cmple(DVec3::splat(crate::WORLD_EDGE)).all() {
            Err("its origin is outside the world".into())
        } else if self.layers.len().max(self.channels.len()) > Self::MOST_LAYERS {
            Err(format!("it may have at most {} layers, and as many channels", Self::MOST_LAYERS))
        } else if !scale_is_usable {
            Err("its lightmap_scale must be above 0".into())
        } else if !self.properties.iter().all(|(_, value)| value.is_finite()) {
            Err("a number is not finite".into())
        } else {
            Ok(())
        }
    }
}

/// A [`Terrain`] as a file has it: with its dabs, and not what they make.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainRecord {
    #[serde(default)]
    id: TerrainId,
    #[serde(default)]
    origin: DVec3,
    posts: [u32; 2],
    spacing_mm: u32,
    #[serde(default)]
    layers: Vec<Arc<str>>,
    #[serde(default)]
    channels: Vec<String>,
    lightmap_scale: Option<f64>,
    #[serde(default)]
    properties: Properties,
    group: Option<GroupId>,
    #[serde(default)]
    masks: Vec<Mask>,
    #[serde(default)]
    dabs: Vec<Dab>,
}

impl TryFrom<TerrainRecord> for Terrain {
    type Error = String;

    fn try_from(record: TerrainRecord) -> Result<Self, String> {
        let TerrainRecord { id, origin, layers, channels, lightmap_scale, properties, group, .. } = record;
        let named = |cause: &dyn std::fmt::Display| format!("terrain {id}: {cause}");
        let sculpture = Sculpture::new(Grid::new(record.posts, record.spacing_mm).map_err(|cause| named(&cause))?);
        let mut terrain = Self { id, origin, sculpture, layers, channels, lightmap_scale, properties, group };
        terrain.check().map_err(|cause| named(&cause))?;
        record.masks.iter().for_each(|mask| terrain.sculpture.add_mask(mask));
        terrain.sculpture.apply(&record.dabs).map_err(|cause| named(&cause))?;
        Ok(terrain)
    }
}

impl From<Terrain> for TerrainRecord {
    fn from(terrain: Terrain) -> Self {
        let Terrain { id, origin, sculpture, layers, channels, lightmap_scale, properties, group } = terrain;
        let (posts, spacing_mm) = (sculpture.field().grid().posts(), sculpture.field().grid().spacing_mm());
        let (masks, dabs) = (sculpture.masks().cloned().collect(), sculpture.dabs().copied().collect());
        Self { id, origin, posts, spacing_mm, layers, channels, lightmap_scale, properties, group, masks, dabs }
    }
}
