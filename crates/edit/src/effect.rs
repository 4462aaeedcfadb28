//! Brushes that no longer affect anything.

use std::collections::BTreeMap;

use hammerite_core::{BrushId, BrushKind, Map, World, compile};

use crate::Editor;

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

/// Which wall-less brushes of one map have no effect, as far as that has been worked out.
#[derive(Default)]
struct Effects {
    map: Map,
    has_none: BTreeMap<BrushId, bool>,
}

impl Editor {
    /// [`has_no_effect`], worked out in the background. It says no until the answer is there.
    pub fn is_without_effect(&mut self, id: BrushId) -> bool {
        if !has_no_wall(self.world(), id) {
            return false;
        }
        let world = self.world().clone();
        let effects = self.state_mut::<Effects>();
        if !effects.map.is_same(world.map()) {
            *effects = Effects { map: world.map().clone(), has_none: BTreeMap::new() };
        }
        if let Some(known) = effects.has_none.get(&id) {
            return *known;
        }
        effects.has_none.insert(id, false);
        let work = move |_: &_| (has_no_effect(&world, id), world.map().clone());
        self.spawn("", work, move |editor, (has_none, map)| {
            let effects = editor.state_mut::<Effects>();
            effects.has_none.extend(effects.map.is_same(&map).then_some((id, has_none)));
        });
        false
    }
}
