//! Short ways to say what is in a level.

use glam::{DVec3, IVec3};
use hammerite_core::{Bounds, Brush, BrushKind, Look, Map, World, compile};

pub fn block(kind: BrushKind, corners: [[i32; 3]; 2]) -> Brush {
    let [low, high] = corners.map(point);
    Brush::cuboid(kind, Bounds::new(low, high), &Look::textured("stone")).unwrap()
}

pub fn point(coordinates: [i32; 3]) -> DVec3 {
    IVec3::from_array(coordinates).as_dvec3()
}

pub fn world_of(brushes: &[Brush]) -> World {
    let mut map = Map::default();
    for brush in brushes {
        map.push_brush(brush.clone());
    }
    compile(&map, &World::default())
}

/// Halls 32 apart, and for each of `doors` a passage 64 wide from that `z` on, with its name and its blocking.
pub fn two_halls(doors: &[(i32, &str, f64)]) -> Vec<Brush> {
    let halls = [[[0, 0, 0], [256, 128, 512]], [[288, 0, 0], [544, 128, 512]]].map(|it| block(BrushKind::Air, it));
    let passage = |&(z, name, blocking): &(i32, &str, f64)| {
        let mut passage = block(BrushKind::Air, [[256, 0, z], [288, 96, z + 64]]);
        passage.faces[1].properties.set("portal/name", name);
        passage.faces[1].properties.set("sound/blocking", blocking);
        passage
    };
    halls.into_iter().chain(doors.iter().map(passage)).collect()
}
