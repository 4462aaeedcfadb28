//! Brushes that no longer affect anything.

use hammerite_core::{BrushId, BrushKind, World, compile};

/// Whether a brush that should be seen has no wall. Only such a brush can have no effect. This is quick.
pub fn has_no_wall(world: &World, id: BrushId) -> bool {
    let is_drawn = world.map().brush(id).is_some_and(|brush| brush.kind != BrushKind::Volume);
    is_drawn && world.chunks_of(id).all(|chunk| chunk.surfaces.is_empty())
}

/// Whether the level would have the same walls, rooms and doorways without a brush. This costs a compile.
pub fn has_no_effect(world: &World, id: BrushId) -> bool {
    if !has_no_wall(world, id) {
        return false;
    }
    let mut map = world.map().clone();
    map.remove_brush(id);
    let without = compile(&map, world);
    let surfaces = |world: &World, key| world.chunk(key).map(|chunk| chunk.surfaces.clone()).unwrap_or_default();
    (without.room_count(), without.doorway_count()) == (world.room_count(), world.doorway_count())
        && without.changes_since(world).into_iter().all(|key| surfaces(&without, key) == surfaces(world, key))
}
