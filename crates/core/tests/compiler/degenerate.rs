//! The cases that break compilers which round. Tests run with overflow checks on.

use std::f64::consts::PI;

use hammerite_core::{Brush, BrushKind, World};

use crate::build::{air, assert_close, compiled, from_planes, map_of, placed, prism, solid};
use crate::soundness::assert_sound;

#[track_caller]
fn check(brushes: impl IntoIterator<Item = Brush>, rooms: usize, doorways: usize, volume: f64) -> World {
    let world = compiled(&map_of(brushes));
    assert_sound(&world);
    assert_eq!((world.room_count(), world.doorway_count()), (rooms, doorways));
    assert_close(world.rooms().iter().map(|room| room.volume).sum(), volume);
    world
}

const CUBE: f64 = 64.0 * 64.0 * 64.0;

fn cube(corner: [i32; 3]) -> Brush {
    air(corner, corner.map(|part| part + 64))
}

#[test]
fn a_shared_plane() {
    check([cube([0; 3]), cube([64, 0, 0])], 2, 1, 2.0 * CUBE);
    check([cube([0; 3]), cube([32, 0, 0])], 1, 0, 1.5 * CUBE);
}

#[test]
fn a_shared_edge() {
    check([cube([0; 3]), cube([64, 64, 16])], 2, 0, 2.0 * CUBE);
}

#[test]
fn a_shared_corner() {
    check([cube([0; 3]), cube([64; 3])], 2, 0, 2.0 * CUBE);
}

#[test]
fn identical_brushes() {
    check(vec![cube([0; 3]); 40], 1, 0, CUBE);
    check([cube([0; 3]), solid([0; 3], [64; 3])], 0, 0, 0.0);
}

#[test]
fn repeated_and_needless_planes() {
    let mut brush = cube([0; 3]);
    brush
        .faces
        .extend(from_planes(brush.kind, &[[2, 0, 0, 128], [1, 1, 0, 128], [1, 1, 1, 192], [1, 0, 0, 1 << 60]]).faces);
    assert_eq!(check([brush], 1, 0, CUBE).surfaces().count(), 6);
}

/// The slab of `kind` between two planes of X that are given in parts of 2^25.
fn sliver(kind: BrushKind, from: i64, to: i64) -> Brush {
    let fine = 1 << 25;
    from_planes(
        kind,
        &[[fine, 0, 0, to], [-fine, 0, 0, -from], [0, 1, 0, 64], [0, -1, 0, 0], [0, 0, 1, 64], [0, 0, -1, 0]],
    )
}

#[test]
fn a_sliver_of_rock_divides() {
    check([cube([0; 3]), sliver(BrushKind::Solid, 32 << 25, (32 << 25) + 1)], 2, 0, CUBE);
}

#[test]
fn a_sliver_of_air_is_a_room() {
    check([cube([0; 3]), sliver(BrushKind::Air, 64 << 25, (64 << 25) + 1)], 2, 1, CUBE);
}

#[test]
fn a_knife_edge_on_a_wall_divides_the_room_and_its_doorway() {
    let wedge =
        from_planes(BrushKind::Solid, &[[1, 0, 2, 128], [1, 0, -2, 0], [-1, 0, 0, 0], [0, 1, 0, 64], [0, -1, 0, 0]]);
    check([cube([0; 3]), wedge.clone()], 2, 0, CUBE / 2.0);
    check([cube([0; 3]), wedge, cube([64, 0, 0])], 3, 2, 1.5 * CUBE);
}

#[test]
fn a_hole_that_touches_the_rim_at_a_point() {
    let planes = [[1, 0, 1, 64], [-1, 0, 1, 32], [1, 0, -1, 0], [-1, 0, -1, -32], [0, 1, 0, 64], [0, -1, 0, 0]];
    check([cube([0; 3]), from_planes(BrushKind::Solid, &planes)], 1, 0, CUBE - 512.0 * 64.0);
}

fn prism_volume(sides: f64, radius: f64) -> f64 {
    sides * radius * radius * (PI / sides).tan() * 128.0
}

#[test]
fn a_hollowed_cylinder_of_32_sides() {
    let tower = Brush { kind: BrushKind::Solid, ..prism(32, 200.0, [0, 128]) };
    let wall = prism_volume(32.0, 200.0) - prism_volume(32.0, 184.0);
    check(
        [air([-256, 0, -256], [256, 128, 256]), tower, prism(32, 184.0, [0, 128])],
        2,
        0,
        512.0 * 512.0 * 128.0 - wall,
    );
}

#[test]
fn a_pillar_of_362_sides() {
    let pillar = Brush { kind: BrushKind::Solid, ..prism(360, 200.0, [0, 128]) };
    check([air([-256, 0, -256], [256, 128, 256]), pillar], 1, 0, 512.0 * 512.0 * 128.0 - prism_volume(360.0, 200.0));
}

#[test]
fn many_planes_through_one_point() {
    // Six pyramids meet at the origin and make up a cube. Each has needless planes through its apex, too.
    let pyramid = |side: usize| {
        let sign = if side < 3 { 1 } else { -1 };
        let planes =
            [[1, 0, 0, 32], [-1, 1, 0, 0], [-1, -1, 0, 0], [-1, 0, 1, 0], [-1, 0, -1, 0], [-2, 1, 1, 0], [-3, 1, 0, 0]];
        let turned = planes.map(|[a, b, c, d]| {
            let normal: [i64; 3] = std::array::from_fn(|axis| sign * [a, b, c][(axis + side) % 3]);
            [normal[0], normal[1], normal[2], d]
        });
        from_planes(BrushKind::Air, &turned)
    };
    check((0..6).map(pyramid), 6, 12, CUBE);
}

#[test]
fn the_world_s_edge() {
    check([cube([131_007; 3]), cube([-131_071; 3]), cube([131_007, 131_007, 130_943])], 3, 1, 3.0 * CUBE);
}

#[test]
fn the_largest_normals_at_the_world_s_edge() {
    let brushes = [cube([0; 3]), cube([64, 0, 0]), solid([16, 0, 16], [48, 64, 48]), cube([64, 64, 64])];
    let turn = [4099, -4093, 4091, 4097];
    check(brushes.map(|brush| placed(brush, turn, [130_800, -130_800, 130_800])), 3, 1, 2.75 * CUBE);
}
