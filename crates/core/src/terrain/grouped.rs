//! A terrain cannot be selected. One that is grouped with its sky, as a dungeon's is, goes where that sky goes.

use crate::{Brush, BrushKind, Map, Terrain};

/// Moves or removes each such terrain whose sky has been moved or removed since `before`.
pub(crate) fn follow_skies(map: &mut Map, before: &Map) {
    for terrain in before.terrains.iter().filter(|terrain| terrain.group.is_some()) {
        if !map.terrains.get(terrain.id).is_some_and(|now| std::sync::Arc::ptr_eq(now, terrain)) {
            continue;
        }
        let mut changes = map.brush_table().changes_since(before.brush_table());
        let sky = changes.find(|change| change.old.is_some_and(|old| is_sky_of(terrain, old, before)));
        let shapes = sky.map(|sky| [sky.old, sky.new].map(|it| it.map(|brush| brush.shape().map(|it| it.bounds()))));
        drop(changes);
        let mut next = Terrain::clone(terrain);
        match shapes {
            Some([_, None]) => {
                map.terrains.remove(terrain.id);
                continue;
            }
            Some([Some(Ok(was)), Some(Ok(is))]) if was.size() == is.size() => next.origin += is.min - was.min,
            _ => {}
        }
        if let Some(gone) = terrain.group.filter(|id| map.groups.get(*id).is_none()) {
            next.group = before.groups.get(gone).and_then(|it| it.group).filter(|id| map.groups.get(*id).is_some());
        }
        if (next.origin, next.group) != (terrain.origin, terrain.group) {
            map.terrains.set(next);
        }
    }
}

fn is_sky_of(terrain: &Terrain, brush: &Brush, map: &Map) -> bool {
    let is_grouped =
        brush.group == terrain.group && brush.group.and_then(|id| map.groups.get(id)).is_some_and(|it| !it.layer);
    let is_sky = is_grouped && brush.kind == BrushKind::Air && brush.faces.iter().all(|face| face.look.is_sky());
    is_sky && brush.shape().is_ok_and(|shape| shape.bounds().grown(1.0).contains(terrain.origin))
}
