//! What the player has found of a dungeon. It lasts for one game, and never reaches the map.

use std::collections::BTreeSet;

use glam::DVec3;
use hammerite_core::dungeon::{Area, keys};
use hammerite_core::{Bounds, BrushId, EntityId, World, keys::ROOM_NAME};

/// The fog that has not lifted, and the rooms that are used up.
pub struct Exploration {
    fog: Vec<(EntityId, Area)>,
    consumed: BTreeSet<BrushId>,
    /// The room that the player is in, if it was their coming in that used it up.
    consuming: Option<(BrushId, String)>,
}

impl Exploration {
    /// With nothing found yet.
    pub(crate) fn of(world: &World) -> Self {
        let entities = world.map().entities.iter();
        let fog = entities.filter_map(|it| Some((it.id, Area::read(&it.properties, keys::FOG_OF_WAR)?))).collect();
        Self { fog, consumed: BTreeSet::new(), consuming: None }
    }

    /// Whether the fog still lies on a cluster.
    pub fn is_hidden(&self, cluster: EntityId) -> bool {
        self.fog.iter().any(|(id, _)| *id == cluster)
    }

    /// Whether the room of an air brush has been used up.
    pub fn is_consumed(&self, room: BrushId) -> bool {
        self.consumed.contains(&room)
    }

    /// The name of the room that the player has used up, until they leave it.
    pub fn just_consumed(&self) -> Option<&str> {
        self.consuming.as_ref().map(|(_, name)| name.as_str())
    }

    /// Someone on open ground above a cluster has not found it.
    pub(crate) fn reach(&mut self, world: &World, point: DVec3) {
        let mut around = world.brushes_touching(Bounds::around([point]));
        around.retain(|&id| world.shape(id).is_some_and(|shape| shape.contains(point)));
        self.consuming.take_if(|(room, _)| !around.contains(room));
        for brush in around.into_iter().filter_map(|id| world.map().brush(id)) {
            if [keys::ROOM_CLUSTER, keys::CORRIDOR].iter().any(|key| brush.properties.get(key).is_some()) {
                self.fog.retain(|(_, fog)| !fog.covers(point));
            }
            if brush.properties.flag(keys::CONSUME_ONCE) == Some(true) && self.consumed.insert(brush.id) {
                self.consuming = Some((brush.id, brush.properties.text(ROOM_NAME).unwrap_or("This room").into()));
            }
        }
    }
}
