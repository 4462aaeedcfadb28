//! What the plan shows of the dungeons in a level. It is read from properties, so it follows every edit.

use std::collections::BTreeMap;

use glam::DVec3;
use hammerite_core::dungeon::{Area, keys};
use hammerite_core::{BrushId, Entity, EntityId, World};

/// Clusters, longest paths, and the rooms that can be used up.
#[derive(Default)]
pub struct DungeonMarks {
    /// In order of id.
    pub clusters: Vec<ClusterMark>,
    /// For each dungeon, the middles of the rooms from its start to its goal.
    pub longest_paths: Vec<Vec<DVec3>>,
    /// The brush and the middle of each room that can be consumed only once.
    pub consumable: Vec<(BrushId, DVec3)>,
}

/// A cluster in the plan.
pub struct ClusterMark {
    /// Its entity.
    pub id: EntityId,
    /// The name of its kind.
    pub source: String,
    /// Its fog of war.
    pub fog: Area,
}

impl DungeonMarks {
    /// This walks the level.
    pub fn of(world: &World) -> Self {
        let cluster = |entity: &Entity| {
            let source = entity.properties.text(keys::CLUSTER_SOURCE).unwrap_or_default().into();
            Some(ClusterMark { id: entity.id, source, fog: Area::read(&entity.properties, keys::FOG_OF_WAR)? })
        };
        let (mut paths, mut consumable) = (BTreeMap::<_, BTreeMap<u32, DVec3>>::new(), Vec::new());
        for brush in world.map().brush_table().iter().filter(|brush| !brush.properties.is_empty()) {
            let Some(middle) = world.shape(brush.id).map(|shape| shape.bounds().centre()) else { continue };
            if let Some(order) = brush.properties.number(keys::ORDER).filter(|order| *order >= 0.0) {
                paths.entry(brush.group).or_default().insert(order as u32, middle);
            }
            if brush.properties.flag(keys::CONSUME_ONCE) == Some(true) {
                consumable.push((brush.id, middle));
            }
        }
        Self {
            clusters: world.map().entities.iter().filter_map(|entity| cluster(entity)).collect(),
            longest_paths: paths.into_values().map(|path| path.into_values().collect()).collect(),
            consumable,
        }
    }
}
