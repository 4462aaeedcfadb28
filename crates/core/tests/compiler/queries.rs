//! Picking and point queries, against a search of everything.

use fastrand::Rng;
use glam::DVec3;
use hammerite_core::{Bounds, BrushId, World};

use crate::build::{air, assert_close, at, compiled, map_of, placed, solid};

fn scattered(rng: &mut Rng) -> World {
    let mut rock = || {
        let turn = [rng.i64(1..9), rng.i64(-9..9), rng.i64(-9..9), rng.i64(-9..9)];
        placed(solid([-40; 3], [60; 3]), turn, [(); 3].map(|()| rng.i64(-600..600)))
    };
    compiled(&map_of([air([-700; 3], [700; 3])].into_iter().chain((0..150).map(|_| rock()))))
}

fn anywhere(rng: &mut Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| rng.f64() * 1300.0 - 650.0))
}

#[test]
fn a_ray_from_the_air_stops_at_the_first_brush_face() {
    let mut rng = Rng::with_seed(1);
    let world = scattered(&mut rng);
    for (from, toward) in (0..300).map(|_| (anywhere(&mut rng), anywhere(&mut rng))).filter(|ray| world.is_air(ray.0)) {
        let crossings = world.map().brushes().filter_map(|brush| brush.shape().unwrap().crossing(from, toward));
        let first = crossings.flatten().map(|(distance, _)| distance).filter(|&far| far > 0.0).fold(f64::MAX, f64::min);
        let hit = world.raycast(from, toward, |_, _| true).unwrap();
        assert_close(hit.distance * 1e3, first * 1e3);
        assert_eq!(world.brushes_along(from, toward)[0].1, hit.surface.face.brush);
    }
}

#[test]
fn a_ray_from_the_rock_passes_the_near_wall_even_along_a_seam() {
    let world = compiled(&map_of([air([-64; 3], [64; 3])]));
    assert_eq!(world.raycast(at(0, 0, 500), DVec3::NEG_Z, |_, _| true).unwrap().point, at(0, 0, -64));
    assert!(world.raycast(at(0, 0, 500), DVec3::NEG_Z, |_, _| false).is_none());
}

#[test]
fn the_nearest_surface_is_no_further_than_any_corner_that_faces_the_point() {
    let mut rng = Rng::with_seed(2);
    let world = scattered(&mut rng);
    let points: Vec<_> = (0..200).map(|_| anywhere(&mut rng)).filter(|&point| world.is_air(point)).collect();
    for point in points {
        let hit = world.nearest_surface(point).unwrap();
        assert!(hit.surface.plane.distance_to(hit.point).abs() < 1e-6);
        assert!(
            world
                .surfaces()
                .flat_map(|surface| surface.points.iter())
                .all(|p| p.distance(point) >= hit.distance - 1e-6)
        );
        let within = |_| point + anywhere(&mut rng).normalize() * hit.distance * 0.999;
        assert!((0..50).map(within).all(|point| world.is_air(point)));
    }
}

#[test]
fn brushes_are_found_by_box() {
    let mut rng = Rng::with_seed(3);
    let world = scattered(&mut rng);
    for bounds in (0..50).map(|_| Bounds::new(anywhere(&mut rng), anywhere(&mut rng))) {
        let touches = |id: &BrushId| world.shape(*id).unwrap().bounds().touches(&bounds);
        assert_eq!(world.brushes_touching(bounds), world.map().brush_ids().filter(touches).collect::<Vec<_>>());
    }
}

#[test]
fn a_point_on_the_floor_is_in_the_room_and_nonsense_is_rock() {
    let world = compiled(&map_of([air([0; 3], [64; 3])]));
    assert!(world.is_air(at(8, 0, 8)) && !world.is_air(at(8, 64, 8)));
    assert!(!world.is_air(DVec3::NAN) && world.room_at(DVec3::splat(1e300)).is_none());
    assert!(
        world.raycast(DVec3::NAN, DVec3::ZERO, |_, _| true).is_none() && world.nearest_surface(DVec3::NAN).is_none()
    );
}
