//! What sets things off: the player's hand, triggers, and the links between entities.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;
use hammerite_bake::{is_light, is_quake_light, keys as light};
use hammerite_core::{Bounds, BrushId, Entity, EntityId};

use super::{Game, Start};
use crate::play::SOUND_CLASS;
use crate::play::movers::{Kind, Mover};

/// How far away a door or a button can be used, and a light switched.
const ARMS_REACH: f64 = 112.0;
const LIGHT_REACH: f64 = 320.0;

impl Game {
    /// What [`crate::play::Intent::operate`] would do now.
    pub fn prompt(&self) -> Option<&'static str> {
        Some(match Kind::of(&self.usable()?.class) {
            Some(Kind::Door) => "Open",
            Some(Kind::Button) => "Press",
            Some(Kind::Lift) => "Raise",
            None => "Switch",
        })
    }

    /// The mover or the switchable light that the player is looking at.
    pub(super) fn usable(&self) -> Option<&Arc<Entity>> {
        let (eye, ahead, world) = (self.player.eye(), self.player.facing() * DVec3::NEG_Z, self.world());
        let is_fixed = |id: BrushId| !self.movers.iter().any(|mover| mover.brushes.contains(&id));
        let wall =
            world.raycast(eye, ahead, |surface, _| is_fixed(surface.face.brush)).map_or(f64::MAX, |it| it.distance);
        let movers = self.movers.iter().filter_map(|it| Some((it.bounds().ray_entry(eye, ahead)?, it.entity)));
        let lights = world.entities_within(Bounds::around([eye]).grown(LIGHT_REACH)).into_iter().filter_map(|id| {
            let at = self.map.entities.get(id).filter(|entity| is_switchable(entity))?.position?;
            Some((Bounds::around([at]).grown(24.0).ray_entry(eye, ahead)?, id))
        });
        let in_reach = movers.filter(|(distance, _)| *distance < ARMS_REACH).chain(lights);
        let (_, id) = in_reach.filter(|(distance, _)| *distance <= wall + 1.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.map.entities.get(id)
    }

    pub(super) fn enter_triggers(&mut self) {
        let (world, body) = (self.world().clone(), self.player.body);
        let touched = world.brushes_touching(body.bounds()).into_iter();
        let touched = touched.filter(|&id| world.shape(id).is_some_and(|shape| body.touches(shape)));
        let owners = touched.filter_map(|id| world.map().entities.get(world.map().brush(id)?.entity?));
        let inside: BTreeSet<EntityId> = owners.filter(|it| it.class.starts_with("trigger_")).map(|it| it.id).collect();
        let fires_once = |id: &EntityId| world.map().entities.get(*id).is_some_and(|it| it.class == "trigger_once");
        self.spent.retain(|id| inside.contains(id) || fires_once(id));
        for id in inside {
            if self.spent.insert(id) {
                self.teleport_through(id);
                self.set_off(id);
            }
        }
    }

    fn teleport_through(&mut self, trigger: EntityId) {
        let trigger = self.map.entities.get(trigger).filter(|entity| entity.class == "trigger_teleport");
        let targets = trigger.into_iter().flat_map(|trigger| self.targets_of(trigger));
        let start = targets.filter_map(|id| Start::at(self.map.entities.get(id)?)).next();
        if let Some(player) = start.and_then(|start| start.player(&mut self.obstacles)) {
            self.player = player;
        }
    }

    fn targets_of(&self, entity: &Entity) -> Vec<EntityId> {
        entity.properties.text("target").and_then(|name| self.named.get(name)).cloned().unwrap_or_default()
    }

    /// Sets an entity off, and whatever it targets. A ring of targets is gone round once.
    pub(super) fn set_off(&mut self, id: EntityId) {
        let (mut pending, mut done) = (vec![id], BTreeSet::new());
        while let Some(id) = pending.pop() {
            let Some(entity) = self.map.entities.get(id).filter(|_| done.insert(id)).cloned() else { continue };
            if let Some(number) = self.movers.iter().position(|mover| mover.entity == id) {
                pending.extend(self.leaves_beside(number));
                if !self.movers[number].open() {
                    continue;
                }
                self.soundscape.mover_starts(&entity, &self.movers[number]);
            } else if is_light(&entity) {
                self.switch(&entity);
                // A light's target is what it points at.
                continue;
            } else if entity.class == SOUND_CLASS {
                self.soundscape.set_off(id);
            }
            pending.extend(self.targets_of(&entity));
        }
    }

    /// Doors that touch each other open together.
    fn leaves_beside(&self, number: usize) -> Vec<EntityId> {
        let own = &self.movers[number];
        let is_leaf =
            |other: &&Mover| own.kind == Kind::Door && other.kind == Kind::Door && other.home.touches(&own.home);
        self.movers.iter().filter(is_leaf).map(|mover| mover.entity).collect()
    }

    fn switch(&mut self, entity: &Entity) {
        let starts_off =
            is_quake_light(entity) && entity.properties.number("spawnflags").unwrap_or(0.0) as u32 & 1 != 0;
        let is_on = entity.properties.flag(light::ON).unwrap_or(!starts_off);
        self.map
            .entities
            .set(Entity { properties: entity.properties.clone().with(light::ON, !is_on), ..entity.clone() });
    }
}

fn is_switchable(entity: &Entity) -> bool {
    is_light(entity) && entity.properties.flag(light::DYNAMIC) == Some(true)
}
