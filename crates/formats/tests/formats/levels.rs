//! Small levels, in our format and in Quake's.

use std::path::Path;

use glam::{DVec3, IVec3};
use hammerite_core::{Bounds, Brush, BrushKind, Entity, EntityId, Look, Map, Place, Unobserved, World, compile};
use hammerite_formats::import::{Imported, import_bytes};
use hammerite_formats::{FileError, map_from_text};

pub const EVERY_FEATURE: &str = include_str!("samples/format_1.ron");
pub const DIALECTS: &str = include_str!("samples/dialects.map");
pub const DOOM3: &str = include_str!("samples/doom3.map");
pub const HAMMER: &str = include_str!("samples/hammer.vmf");

pub fn every_feature() -> Map {
    map_from_text(EVERY_FEATURE).unwrap().map
}

pub fn compiled(map: &Map) -> World {
    compile(map, &World::default())
}

pub fn cuboid(kind: BrushKind, low: [i32; 3], high: [i32; 3], texture: &str) -> Brush {
    let bounds = Bounds::new(IVec3::from(low).as_dvec3(), IVec3::from(high).as_dvec3());
    Brush::cuboid(kind, bounds, &Look::textured(texture)).unwrap()
}

pub fn add_entity(map: &mut Map, class: &str, position: DVec3) -> EntityId {
    let id = map.new_id();
    map.entities.set(Entity { id, ..Entity::at(class, position) });
    id
}

pub fn random_box(random: &mut fastrand::Rng, kind: BrushKind) -> Brush {
    let low = [(); 3].map(|()| random.i32(0..6) * 32);
    cuboid(kind, low, low.map(|low| low + random.i32(1..4) * 32), &format!("t{}", random.u8(..4)))
}

/// Adds, changes, moves or removes something.
pub fn change_at_random(map: &mut Map, random: &mut fastrand::Rng) {
    let ids: Vec<_> = map.brush_ids().collect();
    let [one, other] = [(); 2].map(|()| random.choice(&ids).copied().unwrap_or_default());
    match random.u8(..8) {
        0 => _ = map.push_brush(random_box(random, BrushKind::Air)),
        1 => _ = map.insert_brush(random_box(random, BrushKind::Solid), Place::Before(one)),
        2 => _ = map.remove_brush(one),
        3 => map.reorder_brush(one, Place::After(other)),
        4 => map.brush_mut(one).into_iter().for_each(|brush| brush.faces[0].look.uv.0[4] = random.f64()),
        5 => _ = add_entity(map, "light", DVec3::splat(random.f64())),
        6 => {
            let first = map.entities.iter().next().map(|entity| entity.id);
            map.entities.remove(first.unwrap_or_default());
        }
        _ => map.properties.set("message", random.f64()),
    }
}

/// A Standard brush between two corners, Z up.
pub fn quake_box([x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3], texture: &str) -> String {
    let faces = [
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {texture} 0 0 0 1 1\n")).concat())
}

pub fn quake_entity(keys: &[(&str, &str)], brushes: &str) -> String {
    format!(
        "{{\n{}{brushes}}}\n",
        keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect::<String>()
    )
}

pub fn try_import(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, FileError> {
    import_bytes(&Path::new("nowhere").join(name), bytes.as_ref(), &[], &Unobserved)
}

pub fn imported(text: &str) -> Imported {
    try_import("level.map", text).unwrap()
}
