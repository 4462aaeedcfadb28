//! Terrain in the world: its meshes, its holes, and what an edit redoes.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use glam::DVec3;
use hammerite_core::sculpting::{Dab, DabKind, Falloff, Grid, Posts};
use hammerite_core::{
    Brush, Edit, Map, Place, Surface, SurfaceKind, Terrain, TerrainEdit, TerrainId, World, compile, keys,
};

use crate::build::{air, assert_close, at, compiled};

const TERRAIN: TerrainId = TerrainId(2);

/// Posts a metre apart. Unless they are many, they run from the origin toward +X and -Z.
fn level(posts: u32) -> Map {
    let origin = if posts > 129 { at(-65_536, 0, 65_536) } else { DVec3::ZERO };
    let terrain = Terrain::new(origin, Grid::new([posts; 2], 1000).unwrap());
    Map::default().apply(&Edit::Terrain(TerrainEdit::Add(terrain.into()))).unwrap()
}

fn stroke(map: &Map, dab: Dab) -> Map {
    map.apply(&Edit::Terrain(TerrainEdit::Stroke { terrain: TERRAIN, masks: Vec::new(), dabs: vec![dab] })).unwrap()
}

fn any_dab(random: &mut Rng) -> Dab {
    let centre_mm = (random.i64(0..128_000), random.i64(0..128_000));
    let dab =
        Dab { centre_mm, radius_mm: random.u32(2000..40_000), strength_mm: random.i32(-4000..4000), ..Dab::default() };
    if random.bool() { dab } else { Dab { kind: DabKind::Paint, paint_layer: random.u8(..4), ..dab } }
}

fn hills() -> Map {
    let mut random = Rng::with_seed(1);
    (0..40).fold(level(129), |map, _| stroke(&map, any_dab(&mut random)))
}

fn with_cut(map: &Map, mut brush: Brush) -> Map {
    brush.properties.set(keys::TERRAIN_CUT, true);
    map.apply(&Edit::AddBrush { brush, place: Place::Last }).unwrap()
}

fn area(world: &World, kind: SurfaceKind) -> f64 {
    let triangles = world.surfaces().filter(|surface| surface.kind == kind).flat_map(Surface::corners);
    triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[test]
fn a_new_terrain_lies_under_a_sky_and_sculpting_changes_no_room() {
    let [flat, hilly] = [level(129), hills()].map(|map| compiled(&map));
    assert!(flat.rooms().len() == 1 && flat.rooms()[0].exterior);
    assert_eq!((hilly.room_count(), hilly.rooms()[0].volume), (1, flat.rooms()[0].volume));
    assert_close(area(&flat, SurfaceKind::Terrain), 4096.0 * 4096.0);
}

#[test]
fn a_dabs_x_and_y_are_the_worlds_x_and_minus_z() {
    let world =
        compiled(&stroke(&level(129), Dab { centre_mm: (10_000, 30_000), strength_mm: 2000, ..Dab::default() }));
    assert_eq!(
        [at(320, 0, -960), at(960, 0, -320), at(320, 0, 960)].map(|it| world.ground_height(it)),
        [Some(64.0), Some(0.0), None]
    );
}

#[test]
fn a_ray_lands_where_marching_along_it_first_goes_under_the_ground() {
    let (world, mut random) = (compiled(&hills()), Rng::with_seed(2));
    for _ in 0..200 {
        let [from, toward] = [700, -500].map(|y| at(random.i32(1..4096), y, -random.i32(1..4096)));
        let way = (toward - from).normalize();
        let marched =
            (0..).map(|step| from + way * f64::from(step)).find(|point| world.is_under_ground(*point)).unwrap();
        let hit = world.raycast(from, way, |surface, _| surface.kind == SurfaceKind::Terrain).unwrap();
        assert!(hit.point.distance(marched) <= 1.0, "{} and {marched}", hit.point);
    }
}

#[test]
fn squares_at_any_levels_of_detail_meet_without_a_crack() {
    let (world, mut random) = (compiled(&hills()), Rng::with_seed(3));
    let ground = world.ground(TERRAIN).unwrap();
    for _ in 0..20 {
        let strides: [[u32; 4]; 4] = std::array::from_fn(|_| std::array::from_fn(|_| 1 << random.u32(0..5)));
        let stride =
            |column: u32, row: u32| *strides.get(row as usize).and_then(|it| it.get(column as usize)).unwrap_or(&1);
        let mut unpaired = BTreeMap::<[[i64; 3]; 2], i32>::new();
        for [column, row] in (Posts { first: [0; 2], last: [3; 2] }).iter() {
            let posts = Posts { first: [32 * column, 32 * row], last: [32 * column + 32, 32 * row + 32] };
            let beside = [
                stride(column.wrapping_sub(1), row),
                stride(column + 1, row),
                stride(column, row.wrapping_sub(1)),
                stride(column, row + 1),
            ];
            let mesh = ground.mesh(posts, stride(column, row), beside);
            for [a, b] in mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
                let [a, b] = [a, b].map(|corner| (mesh.points[corner as usize] * 1000.0).as_i64vec3().to_array());
                *unpaired.entry([a.min(b), a.max(b)]).or_default() += if a < b { 1 } else { -1 };
            }
        }
        let is_on_the_rim =
            |[a, b]: &[[i64; 3]; 2]| [0, 2].iter().any(|&axis| a[axis] == b[axis] && a[axis] % 4_096_000 == 0);
        assert!(unpaired.iter().all(|(edge, count)| *count == 0 || is_on_the_rim(edge)), "{strides:?}");
    }
}

#[test]
fn blending_the_coats_gives_each_layer_its_weight() {
    let world = compiled(&hills());
    let ground = world.ground(TERRAIN).unwrap();
    let mesh = ground.mesh(ground.terrain().grid().all(), 2, [2; 4]);
    let mut shown = BTreeMap::<([u32; 3], u32), [f64; 4]>::new();
    for coat in mesh.coats(ground) {
        for corners in coat.triangles.iter().map(|triangle| triangle.map(|at| coat.vertices[at as usize])) {
            for (point, opacity) in corners {
                let (shares, opacity) =
                    (shown.entry((corners.map(|it| it.0), point)).or_default(), f64::from(opacity) / 255.0);
                *shares = shares.map(|share| share * (1.0 - opacity));
                shares[usize::from(coat.layer)] += opacity;
            }
        }
    }
    assert_eq!(shown.len(), 3 * mesh.triangles.len());
    for ((_, point), shares) in shown {
        let wanted = [0, 1, 2, 3].map(|layer| ground.weight(mesh.points[point as usize], layer));
        assert!(shares.iter().zip(wanted).all(|(got, want)| (got - want).abs() < 0.015), "{shares:?}, not {wanted:?}");
    }
}

#[test]
fn a_cellar_opens_a_hole_and_has_walls_only_below_the_ground() {
    let world = compiled(&with_cut(&level(129), air([1000, -100, -1200], [1300, 50, -1000])));
    assert_close(area(&world, SurfaceKind::Terrain), 4096.0 * 4096.0 - 300.0 * 200.0);
    assert!((area(&world, SurfaceKind::Detail) - (300.0 * 200.0 + 1000.0 * 100.0)).abs() < 1.0);
    assert_eq!((world.room_count(), world.ground_height(at(1100, 0, -1100))), (1, None));
    assert_eq!([1100, 900].map(|x| world.is_under_ground(at(x, -50, -1100))), [false, true]);
    let floor = world.raycast(at(1100, 200, -1100), DVec3::NEG_Y, |_, _| true).unwrap();
    assert!(floor.point.distance(at(1100, -100, -1100)) < 1e-6);
}

#[test]
fn a_tunnel_into_a_hill_has_a_roof_and_leaves_the_ground_over_it() {
    let hill = Dab {
        centre_mm: (64_000, 64_000),
        radius_mm: 20_000,
        strength_mm: 20_000,
        falloff: Falloff::Linear,
        ..Dab::default()
    };
    let world = compiled(&with_cut(&stroke(&level(129), hill), air([1300, 8, -2100], [2048, 108, -2000])));
    let up_from = |x| world.raycast(at(x, 50, -2048), DVec3::Y, |_, _| true).unwrap().point.y;
    assert!(up_from(1900) == 108.0 && up_from(1400) > 1000.0);
    assert_eq!(world.ground_height(at(1888, 0, -2048)), Some(480.0));
    assert_close(world.raycast(at(1200, 50, -2048), DVec3::X, |_, _| true).unwrap().point.x, 2048.0);
}

#[test]
fn a_room_in_the_rock_below_the_sky_is_not_buried() {
    let crypt = Edit::AddBrush { brush: air([100, -900, -300], [300, -700, -100]), place: Place::Last };
    let world = compiled(&level(129).apply(&crypt).unwrap());
    assert_eq!([-100, -800].map(|y| world.is_under_ground(at(200, y, -200))), [true, false]);
}

#[test]
fn any_run_of_dabs_and_cuts_compiles_to_what_a_fresh_compile_gives() {
    let (mut map, mut random) = (level(129), Rng::with_seed(4));
    let mut world = compiled(&map);
    for step in 0..60 {
        let [x, z] = [random.i32(0..3800), random.i32(-4096..-300)];
        let brushes: Vec<_> = map.brush_ids().skip(1).take(1).collect();
        map = match random.u8(..6) {
            0 => with_cut(&map, air([x, -90, z], [x + 300, 40, z + 200])),
            1 => map.apply(&Edit::Translate { brushes, entities: Vec::new(), by: at(40, 8, -24), lock: true }).unwrap(),
            _ => stroke(&map, any_dab(&mut random)),
        };
        world = compile(&map, &world);
        assert_eq!(world.digest(), compiled(&map).digest(), "after step {step}");
    }
}

#[test]
fn a_dab_redoes_only_the_plot_under_it_and_a_large_terrains_lightmap_is_bounded() {
    let map = level(4097);
    let before = compiled(&map);
    let after = compile(&stroke(&map, Dab { centre_mm: (100_000, 100_000), ..Dab::default() }), &before);
    assert_eq!(after.chunks().filter(|chunk| !Arc::ptr_eq(chunk, before.chunk(chunk.key).unwrap())).count(), 1);

    let finest = Terrain { lightmap_scale: Some(4.0), ..Terrain::clone(map.terrains.get(TERRAIN).unwrap()) };
    let world = compile(&map.apply(&Edit::Terrain(TerrainEdit::Set(finest.into()))).unwrap(), &before);
    assert!((1900.0..2048.0).contains(&(131_072.0 / world.ground(TERRAIN).unwrap().look().lightmap_scale)));
}
