//! Detail, liquids and patches.

use glam::DVec2;
use hammerite_core::{Brush, BrushKind, EntityId, Look, Map, Patch, SurfaceKind, compile, keys};

use crate::build::{air, assert_close, at, compiled, cuboid, map_of};

const SQUARE: f64 = 64.0 * 64.0;

fn in_hall(brushes: impl IntoIterator<Item = Brush>) -> Map {
    map_of([air([0; 3], [256; 3])].into_iter().chain(brushes))
}

fn area(map: &Map, kind: SurfaceKind) -> f64 {
    compiled(map).surfaces().filter(|surface| surface.kind == kind).map(|surface| surface.area()).sum()
}

fn crate_at(corner: [i32; 3]) -> Brush {
    cuboid(BrushKind::Detail, corner, corner.map(|part| part + 64))
}

#[test]
fn detail_changes_no_wall_and_is_clipped_by_the_rock() {
    let map = in_hall([crate_at([-32, 0, 64])]);
    assert_close(area(&map, SurfaceKind::Wall), 6.0 * 256.0 * 256.0);
    assert_close(area(&map, SurfaceKind::Detail), 2.5 * SQUARE);
    assert_close(area(&in_hall([crate_at([-64, 0, 64])]), SurfaceKind::Detail), 0.0);
}

#[test]
fn detail_of_one_entity_is_neither_buried_nor_doubled() {
    let (first, second) = (crate_at([64; 3]), crate_at([96, 64, 64]));
    assert_close(area(&in_hall([first.clone(), second.clone()]), SurfaceKind::Detail), 8.0 * SQUARE);
    let door = Brush { entity: Some(EntityId(99)), ..second };
    assert_close(area(&in_hall([first, door]), SurfaceKind::Detail), 12.0 * SQUARE);
}

#[test]
fn a_grate_hides_nothing_and_is_no_obstacle_to_a_sample() {
    let mut grate = crate_at([128, 64, 64]);
    grate.faces[0].look.texture = "!grate".into();
    let map = in_hall([crate_at([64; 3]), grate]);
    assert_close(area(&map, SurfaceKind::Detail), 11.0 * SQUARE);
    let world = compiled(&map);
    assert_eq!(
        [100, 150].map(|x| (world.is_air(at(x, 99, 99)), world.is_clear(at(x, 99, 99)))),
        [(true, false), (true, true)]
    );
}

#[test]
fn a_pool_shows_only_its_top_and_a_trigger_nothing() {
    let half = |x| {
        let mut water = cuboid(BrushKind::Volume, [x, 0, 0], [x + 128, 64, 256]);
        water.properties.set(keys::VOLUME_LIQUID, true);
        water
    };
    let map = in_hall([half(0), half(128), cuboid(BrushKind::Volume, [64; 3], [128; 3])]);
    assert_close(area(&map, SurfaceKind::Liquid), 256.0 * 256.0);
    assert_close(area(&map, SurfaceKind::Detail), 0.0);
}

#[test]
fn a_patch_keeps_its_texels_and_goes_when_deleted() {
    let mut map = in_hall([]);
    let (points, texels) =
        (vec![at(0, 8, 0), at(0, 40, 64), at(64, 9, 0)], vec![DVec2::ZERO, DVec2::new(3.0, 50.0), DVec2::X * 7.0]);
    let (id, triangles) = (map.new_id(), vec![[0, 1, 2], [0, 0, 1], [0, 1, 7]]);
    map.patches.set(Patch { id, look: Look::textured("rock"), points, texels, triangles, ..Patch::default() });
    let (world, patch) = (compiled(&map), map.patches.remove(id).unwrap());
    let surfaces: Vec<_> = world.surfaces().filter(|surface| surface.kind == SurfaceKind::Patch).collect();
    assert_eq!(surfaces.len(), 1);
    assert!(
        patch.points.iter().zip(&patch.texels).all(|(&point, &texel)| surfaces[0].texel(point).distance(texel) < 1e-4)
    );
    assert_eq!(compile(&map, &world).surfaces().count(), 6);
}
