//! A layout becomes ordinary brushes, entities and terrain.

mod corridors;
mod ground;
mod metadata;
mod rooms;
mod sides;

use glam::{DVec3, IVec3};
use hammerite_core::dungeon::{GOAL_CLASS, keys};
use hammerite_core::{Brush, Entity, Group, GroupId, Map, Properties, UNITS_PER_METRE, is_sky_texture};

use crate::{Layout, Light};
use metadata::Names;

const SUN_CLASS: &str = "light_sun";

/// The map that is being added to.
struct Site<'a> {
    layout: &'a Layout,
    map: &'a mut Map,
    group: GroupId,
    names: Names,
}

impl Layout {
    /// Builds it in `map`, after everything that is there, as one group.
    pub fn add_to(&self, map: &mut Map) -> GroupId {
        let (group, names) = (map.new_id(), Names::after_those_in(map));
        let properties = Properties::default().with(keys::SEED, self.recipe.seed.to_string());
        map.groups.set(Group { id: group, name: self.recipe.name.clone(), properties, ..Group::default() });
        let mut site = Site { layout: self, map, group, names };
        site.lay_ground();
        site.carve_rooms();
        site.carve_corridors();
        site.mark_clusters();
        site.mark_start_and_goal();
        site.add_sun();
        group
    }

    /// A map that holds nothing else.
    pub fn to_map(&self) -> Map {
        let mut map = Map::default();
        self.add_to(&mut map);
        map
    }
}

impl Site<'_> {
    fn add_brush(&mut self, brush: Brush) {
        self.map.push_brush(Brush { group: Some(self.group), ..brush });
    }

    fn add_entity(&mut self, entity: Entity) {
        let id = self.map.new_id();
        self.map.entities.set(Entity { id, group: Some(self.group), ..entity });
    }

    /// A lamp that is as bright as `light` says, `reach` units away.
    fn add_lamp(&mut self, at: IVec3, light: Light, reach: i32) {
        let metres = f64::from(reach) / UNITS_PER_METRE;
        let properties = Properties::default()
            .with("intensity", (20.0 * light.brightness * metres * metres).round() / 10.0)
            .with("color", DVec3::from(light.color))
            .with("radius", 6.0);
        if light.brightness > 0.0 {
            self.add_entity(Entity { properties, ..Entity::at("light", at.as_dvec3()) });
        }
    }

    /// The player faces the first door on the way to the goal.
    fn mark_start_and_goal(&mut self) {
        let Layout { rooms, corridors, longest_path: path, .. } = self.layout;
        let (start, goal) = (&rooms[path[0]], &rooms[path[path.len() - 1]]);
        let onward = start.doors.iter().find(|door| !corridors[door.corridor].is_loop);
        let yaw = onward.map_or(0.0, |door| match (door.edge.centre() - start.rect.centre()).signum().into() {
            (-1, _) => 90.0,
            (1, _) => -90.0,
            (_, 1) => 180.0,
            _ => 0.0,
        });
        self.add_entity(Entity {
            rotation: DVec3::Y * yaw + 0.0,
            ..Entity::at("info_player_start", start.centre().as_dvec3())
        });
        self.add_entity(Entity::at(GOAL_CLASS, goal.centre().as_dvec3()));
    }

    fn add_sun(&mut self) {
        let layout = self.layout;
        let courtyard = layout.rooms.iter().find(|room| is_sky_texture(&layout.room_kind(room).textures.ceiling));
        if let Some(room) = layout.mouth().map(|room| &layout.rooms[room]).or(courtyard)
            && !self.map.entities.iter().any(|entity| entity.class == SUN_CLASS)
        {
            self.add_entity(Entity::at(SUN_CLASS, room.centre().with_y(room.floor + room.height - 16).as_dvec3()));
        }
    }
}
