//! A compiled world, as `compile` and `edit` tell of it.

use std::collections::BTreeMap;

use hammerite_core::{SurfaceKind, World};
use serde_json::{Value, json};

use crate::common::count;

/// For `--json`.
pub fn json(world: &World, timings: &BTreeMap<&str, f64>) -> Value {
    let rooms = world.rooms().iter().enumerate().map(|(id, room)| {
        json!({"id": id, "name": room.name, "volume": room.volume, "exterior": room.exterior, "void": room.void})
    });
    let doorways = world.doorways().iter().map(|doorway| json!({"rooms": doorway.rooms.map(|room| world.room_index(room)), "name": doorway.name, "area": doorway.area}));
    let mut wall_area = BTreeMap::<&str, f64>::new();
    for wall in surfaces(world).filter(|surface| surface.kind == SurfaceKind::Wall) {
        *wall_area.entry(&wall.look.texture).or_default() += wall.area();
    }
    json!({
        "rooms": rooms.collect::<Vec<_>>(),
        "doorways": doorways.collect::<Vec<_>>(),
        "wall_area": wall_area,
        "cells": world.cells().count(),
        "solids": world.solid_count(),
        "triangles": triangles(world),
        "digest": format!("{:016x}", world.digest()),
        "timings_ms": timings,
    })
}

/// In one line.
pub fn text(world: &World) -> String {
    let rooms = count(world.room_count(), "room", "rooms");
    format!(
        "{rooms}, {}, {}",
        count(world.doorways().len(), "doorway", "doorways"),
        count(triangles(world), "triangle", "triangles")
    )
}

fn surfaces(world: &World) -> impl Iterator<Item = &hammerite_core::Surface> {
    world.surfaces().filter(|surface| !world.is_void(surface))
}

fn triangles(world: &World) -> usize {
    surfaces(world).filter(|surface| !surface.look.hidden).map(|surface| surface.triangles.len()).sum()
}
