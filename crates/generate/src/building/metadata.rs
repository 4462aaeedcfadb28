//! Names, and the properties that tell a game what was generated.

use hammerite_core::dungeon::{self, CLUSTER_CLASS, keys};
use hammerite_core::keys::{PORTAL_NAME, ROOM_NAME};
use hammerite_core::{Entity, Map, Properties};

use super::Site;
use crate::Relief;

/// Rooms and clusters are numbered on from those of any dungeon that the map has already.
pub struct Names {
    first_room: u64,
    first_cluster: u64,
}

impl Names {
    pub fn after_those_in(map: &Map) -> Self {
        let room_names = map.brush_table().iter().filter_map(|brush| brush.properties.text(ROOM_NAME));
        let rooms = room_names.filter_map(|name| name.rsplit(' ').next()?.parse::<u32>().ok());
        let clusters = map.entities.iter().filter_map(|entity| Some(entity.properties.number(keys::INDEX)? as u32));
        let first_cluster = clusters.max().map_or(0, |last| u64::from(last) + 1);
        Self { first_room: u64::from(rooms.max().unwrap_or(0)) + 1, first_cluster }
    }

    fn cluster(&self, index: usize) -> f64 {
        (self.first_cluster + index as u64) as f64
    }
}

impl Site<'_> {
    fn room_name(&self, room: usize) -> String {
        format!("{} {}", self.layout.room_kind(&self.layout.rooms[room]).source(), self.names.first_room + room as u64)
    }

    pub(super) fn room_properties(&self, index: usize, order: i32) -> Properties {
        let room = &self.layout.rooms[index];
        let kind = self.layout.room_kind(room);
        let mut properties = Properties::default()
            .with(ROOM_NAME, self.room_name(index))
            .with(keys::ROOM_TAG, kind.tag.as_str())
            .with(keys::ROOM_SOURCE, kind.source())
            .with(keys::ROOM_CLUSTER, self.names.cluster(room.cluster))
            .with(keys::ORDER, f64::from(order))
            .with(keys::CONSUME_ONCE, kind.consume_once);
        for (door, number) in room.doors.iter().zip(1..) {
            let [position, edge, corridor] = keys::of_door(number);
            properties.set(position, door.position.as_dvec3());
            properties.set(edge, door.edge.area());
            properties.set(corridor, door.corridor as f64);
        }
        properties
    }

    /// For the end of a corridor that meets `room`.
    pub(super) fn door_properties(&self, room: usize, corridor: usize) -> Properties {
        let number = self.layout.rooms[room].doors.iter().take_while(|door| door.corridor != corridor).count() + 1;
        Properties::default().with(PORTAL_NAME, format!("{} door {number}", self.room_name(room)))
    }

    /// Each stands in its first room, where it can be seen and picked.
    pub(super) fn mark_clusters(&mut self) {
        let layout = self.layout;
        for (index, cluster) in layout.clusters.iter().enumerate() {
            let (kind, room) = (layout.cluster_kind(index), &layout.rooms[cluster.rooms.start]);
            let mut properties = Properties::default()
                .with(keys::INDEX, self.names.cluster(index))
                .with(keys::CLUSTER_TAG, kind.tag.as_str())
                .with(keys::CLUSTER_SOURCE, kind.source());
            dungeon::set_bounds(&mut properties, cluster.bounds.area());
            for (key, noise) in [(keys::HEIGHT_NOISE, kind.height_noise), (keys::SHIFT_NOISE, kind.shift_noise)] {
                if let Some(Relief { amplitude, wavelength, octaves }) = noise {
                    properties.set(key, [amplitude, wavelength, octaves].map(f64::from).to_vec());
                }
            }
            let position = room.centre().with_y(room.floor + 64).as_dvec3();
            self.add_entity(Entity { properties, ..Entity::at(CLUSTER_CLASS, position) });
        }
    }
}
