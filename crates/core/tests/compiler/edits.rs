//! Transforms, texture lock and program order.

use fastrand::Rng;
use glam::{DAffine3, DMat3, DVec3};
use hammerite_core::{BrushId, Edit, EditError, Map, Motion, Objects, Place, Plane, ShapeError, Uv, keys};

use crate::build::{air, at, compiled, from_planes, map_of, solid};

fn transform(map: &Map, motion: Motion) -> Result<Map, EditError> {
    map.apply(&Edit::Transform { objects: Objects::of(&map.brush_ids().collect::<Vec<_>>(), &[]), motion, lock: true })
}

fn planes(map: &Map) -> Vec<Plane> {
    map.brushes().flat_map(|brush| &brush.faces).map(|face| face.plane).collect()
}

fn block_with_ramp() -> Map {
    let mut block = solid([-64; 3], [64; 3]);
    block.faces.extend(from_planes(block.kind, &[[1, 2, 0, 100]]).faces);
    block.faces.iter_mut().for_each(|face| face.look.uv = Uv([0.5, 0.25, -0.125, 2.0, 7.0, -19.0]));
    map_of([air([-256; 3], [256; 3]), block])
}

#[test]
fn whole_circles_of_turns_end_where_they_began() {
    let start = block_with_ramp();
    for (count, degrees, axis) in
        [(24, 15.0, DVec3::Y), (400, 90.0, DVec3::X), (36, 10.0, DVec3::Z), (12, 30.0, DVec3::ONE)]
    {
        for pivot in [at(10, 0, 30), at(3000, -1700, 2501)] {
            let turn = Motion::rotation(axis, degrees, pivot).unwrap();
            let end = (0..count).fold(start.clone(), |map, _| transform(&map, turn).unwrap());
            assert_eq!(planes(&end), planes(&start), "{count} turns about {pivot}");
            assert!(degrees != 90.0 || end == start);
        }
    }
}

fn any_motion(rng: &mut Rng) -> Motion {
    let mut any = |reach: f64| DVec3::from_array([(); 3].map(|()| (rng.f64() - 0.5) * reach));
    let matrix = DMat3::from_cols(DVec3::X + any(0.5), DVec3::NEG_Y + any(0.5), DVec3::Z + any(0.5));
    let turn = DAffine3::from_axis_angle(any(1.0).normalize(), any(6.0).x);
    Motion { affine: DAffine3::from_translation(any(2000.0)) * turn * DAffine3::from_mat3(matrix), pivot: DVec3::ZERO }
}

#[test]
fn faces_that_abut_go_on_abutting() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let Ok(plane) = Plane::new(rng.i64(-999..999), rng.i64(-9..9), rng.i64(-2..2), rng.i64(-9999..9999)) else {
            continue;
        };
        let Motion { affine, pivot } = any_motion(&mut rng);
        assert_eq!(
            plane.flipped().transformed(&affine, pivot),
            plane.transformed(&affine, pivot).map(|plane| plane.flipped())
        );
    }
}

#[test]
fn a_locked_texture_stays_in_place_through_any_transform() {
    let (mut rng, start) = (Rng::with_seed(2), block_with_ramp());
    for motion in (0..50).map(|_| any_motion(&mut rng)) {
        let moved = transform(&start, motion).unwrap();
        for (old, new) in start.brushes().zip(moved.brushes()) {
            for (before, after) in old.faces.iter().zip(&new.faces) {
                let point = before.plane.project(at(5, 110, -170));
                let want = before.look.uv.texel(&old.kind.seen(&before.plane), point);
                let got = after.look.uv.texel(&new.kind.seen(&after.plane), motion.affine.transform_point3(point));
                assert!(got.distance(want) < 1e-2, "{got} and {want}");
            }
        }
    }
}

#[test]
fn a_face_can_opt_out_of_the_lock() {
    let mut room = air([0; 3], [64; 3]);
    room.faces[3].properties.set(keys::UV_LOCK, false);
    let moved = transform(&map_of([room]), Motion::translation(at(8, 0, 0))).unwrap();
    let faces = &moved.brush(BrushId(1)).unwrap().faces;
    assert_eq!([faces[3].look.uv, faces[2].look.uv], [Uv::IDENTITY, Uv([1.0, 0.0, 0.0, 1.0, -32.0, 0.0])]);
}

#[test]
fn an_impossible_transform_is_refused() {
    let map = block_with_ramp();
    assert_eq!(transform(&map, Motion::translation(at(131_000, 0, 0))), Err(ShapeError::Unbounded.into()));
    for scale in [0.0, f64::NAN, 1e-300, 1e300, f64::INFINITY] {
        assert!(
            transform(&map, Motion::about(DMat3::from_diagonal(DVec3::new(1.0, scale, 1.0)), at(1, 2, 3))).is_err()
        );
    }
    assert!(transform(&map, Motion::translation(DVec3::splat(1e300))).is_err());
}

#[test]
fn rooms_turned_one_after_the_other_abut_again_once_welded() {
    let turn = |map: &Map, id, degrees| {
        let motion = Motion::rotation(at(1, 5, 2), degrees, at(3, 0, 7)).unwrap();
        map.apply(&Edit::Transform { objects: Objects::of(&[BrushId(id)], &[]), motion, lock: true }).unwrap()
    };
    let half_way = turn(&turn(&map_of([air([0; 3], [256; 3]), air([256, 0, 64], [512, 96, 192])]), 1, 37.0), 2, 20.0);
    let (world, turned) = (compiled(&half_way), turn(&half_way, 2, 17.0001));
    assert_eq!(compiled(&turned).doorway_count(), 0);
    assert_eq!(compiled(&world.weld(&turned)).doorway_count(), 1);
    let too_far = turn(&half_way, 2, 17.1);
    assert_eq!(world.weld(&too_far), too_far);
}

#[test]
fn any_number_of_insertions_at_one_place_keeps_the_order() {
    let (mut rng, mut map) = (Rng::with_seed(3), block_with_ramp());
    let mut want: Vec<BrushId> = map.brush_ids().collect();
    for _ in 0..2000 {
        let index = rng.choice([0, 1, 1, 1, want.len() / 2, want.len() - 1]).unwrap();
        want.insert(index, map.insert_brush(air([0; 3], [8; 3]), Place::Before(want[index])));
    }
    assert_eq!(map.brush_ids().collect::<Vec<_>>(), want);
}
