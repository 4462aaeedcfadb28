//! The edits of terrain.

use glam::DVec3;
use hammerite_terrain::{Dab, Mask};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Brush, BrushKind, EditError, Look, Map, Place, Terrain, TerrainId, keys};

/// The least room under and over new ground. A wide terrain gets more.
const LEAST_HEADROOM: f64 = 1024.0;

/// One change to a map's terrains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum TerrainEdit {
    /// Adds a terrain with a new id, and at the start of the program, a sky-faced air brush round it.
    Add(Box<Terrain>),
    /// Replaces the terrain that has this one's id.
    Set(Box<Terrain>),
    /// Applies one stroke of `dabs`. `masks` are any that they name and the terrain does not hold yet.
    Stroke {
        terrain: TerrainId,
        #[serde(default)]
        masks: Vec<Mask>,
        dabs: Vec<Dab>,
    },
    /// Replaces every dab that sculpts with a stamp of the same ground.
    Merge(TerrainId),
    /// Removes a terrain, and leaves its sky.
    Delete(TerrainId),
}

impl TerrainEdit {
    pub(crate) fn change(&self, map: &mut Map) -> Result<(), EditError> {
        let refused = |cause: &dyn std::fmt::Display| EditError::refused(cause.to_string());
        match self {
            Self::Add(terrain) => {
                check(terrain)?;
                map.insert_brush(terrain.sky()?, Place::First);
                let id = map.new_id();
                map.terrains.set(Terrain { id, ..Terrain::clone(terrain) });
            }
            Self::Set(terrain) => {
                check(terrain)?;
                *map.terrains.edit("terrain", terrain.id)? = Terrain::clone(terrain);
            }
            Self::Stroke { terrain, masks, dabs } => {
                let sculpture = &mut map.terrains.edit("terrain", *terrain)?.sculpture;
                masks.iter().for_each(|mask| sculpture.add_mask(mask));
                sculpture.apply(dabs).map_err(|cause| refused(&cause))?;
            }
            Self::Merge(id) => {
                let sculpture = &mut map.terrains.edit("terrain", *id)?.sculpture;
                *sculpture = sculpture.merged().map_err(|cause| refused(&cause))?;
            }
            Self::Delete(id) => drop(map.terrains.remove(*id).ok_or(EditError::Missing { kind: "terrain", id: id.0 })?),
        }
        Ok(())
    }
}

fn check(terrain: &Terrain) -> Result<(), EditError> {
    terrain.check().map_err(|cause| EditError::refused(format!("the terrain is refused: {cause}")))
}

impl Terrain {
    /// An air brush that fits round it, with room to sculpt, and the sky on every face.
    pub fn sky(&self) -> Result<Brush, EditError> {
        let ground = self.bounds(self.grid().all());
        let headroom = (ground.size().max_element() / 4.0).clamp(LEAST_HEADROOM, 16.0 * LEAST_HEADROOM);
        let (under, over) = (DVec3::Y * headroom / 2.0, DVec3::Y * headroom);
        // The world's edge itself is out of bounds.
        let world = Bounds::new(DVec3::ZERO, DVec3::ZERO).grown(crate::WORLD_EDGE - 1.0);
        if !world.grown(1.0).encloses(&ground) {
            return Err(EditError::refused("that terrain would reach past the edge of the world"));
        }
        let room = Bounds::new((ground.min - under).ceil(), (ground.max + over).floor()).intersection(&world);
        let mut sky = Brush::cuboid(BrushKind::Air, room, &Look::textured("sky_day"))?;
        sky.shape()?;
        sky.properties.set(keys::ROOM_NAME, "outdoors");
        sky.group = self.group;
        Ok(sky)
    }
}
