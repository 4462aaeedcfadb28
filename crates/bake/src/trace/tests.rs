//! The tracer against a search of every triangle in double precision.

use glam::{DQuat, DVec3};

use super::*;

type Triangle = [DVec3; 3];

fn any_point(random: &mut fastrand::Rng, size: f64) -> DVec3 {
    (DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5) * size
}

fn scene_of(blocks: &[Vec<Triangle>], level: Level) -> Scene {
    let mut scene = Scene { level, ..Scene::default() };
    let mut owners = 0..;
    let mut quad = |corners @ &[a, b, c]: &Triangle| {
        quads(corners, &[[0, 1, 2]], (b - a).cross(c - a).normalize(), owners.next().unwrap(), false)
    };
    for (block, triangles) in blocks.iter().enumerate() {
        scene.replace(vec![([block as i32, 0, 0], triangles.iter().flat_map(&mut quad).collect())]);
    }
    scene
}

/// Möller and Trumbore's test: the distance, and how far inside the triangle the hit is.
fn crossing(origin: DVec3, direction: DVec3, [a, b, c]: Triangle) -> (f64, f64) {
    let (across, from) = (direction.cross(c - a), origin - a);
    let (scale, up) = ((b - a).dot(across).recip(), from.cross(b - a));
    let (u, v) = (from.dot(across) * scale, direction.dot(up) * scale);
    ((c - a).dot(up) * scale, u.min(v).min(1.0 - u - v))
}

#[test]
fn rays_packets_and_streams_agree_with_a_search_of_every_triangle() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut triangle = || {
        let centre = any_point(&mut random, 1000.0);
        [(); 3].map(|()| centre + any_point(&mut random, 200.0))
    };
    let blocks: Vec<Vec<Triangle>> = (0..20).map(|block| (0..block * 6).map(|_| triangle()).collect()).collect();
    for level in [Level::new(), Level::baseline()] {
        let (scene, mut hits, mut blocker) = (scene_of(&blocks, level), 0, Blocker::default());
        let (mut stream, mut singly) = (Stream::default(), Vec::new());
        for round in 0..100 {
            let (from, to) = (any_point(&mut random, 900.0), any_point(&mut random, 900.0));
            let (mut packet, mut clear, mut unsure) = (Packet::default(), 0, 0);
            for lane in 0..1 + round % LANES {
                let start = from + any_point(&mut random, 60.0);
                let direction = (to - start) * if lane == 0 { DVec3::new(1.0, -0.0, 0.0) } else { DVec3::ONE };
                packet.set(lane, start.as_vec3(), (start + direction).as_vec3());
                let crossings = blocks.iter().flatten().map(|&triangle| crossing(start, direction, triangle));
                let ahead: Vec<_> =
                    crossings.filter(|(distance, inside)| (0.0..1.0).contains(distance) && *inside > -0.01).collect();
                if ahead.iter().any(|(_, inside)| *inside < 0.01) {
                    unsure |= 1 << lane;
                    continue;
                }
                let want = ahead.iter().fold(1.0, |nearest, hit| hit.0.min(nearest));
                let got = scene.cast_one(start.as_vec3(), direction.as_vec3(), 1.0);
                assert!((f64::from(got.distance) - want).abs() < 1e-3, "{got:?}, not {want}");
                stream
                    .push_from(start.as_vec3(), [direction.as_vec3().to_array().map(|part| [part; LANES])].into_iter());
                singly.push(scene.cast_one(start.as_vec3(), direction.as_vec3(), FAR));
                clear |= u16::from(ahead.is_empty()) << lane;
                hits += ahead.len().min(1);
            }
            assert_eq!(scene.clear(&packet, &mut blocker) & !unsure, clear);
        }
        scene.trace(&mut stream);
        for (ray, want) in singly.into_iter().enumerate() {
            let got = stream.arrival(&scene, ray * LANES + ray % LANES).1;
            assert!(
                got.owner == want.owner && (got.distance / want.distance - 1.0).abs() < 1e-5,
                "{got:?}, not {want:?}"
            );
        }
        assert!((200..700).contains(&hits), "{hits} hits test too little");
    }
}

#[test]
fn no_ray_leaves_a_closed_shape_by_its_edges_anywhere_in_the_world() {
    let mut random = fastrand::Rng::with_seed(4);
    for distance in [0.0, 4000.0, 250_000.0] {
        let (centre, turn) = (any_point(&mut random, distance), DQuat::from_scaled_axis(any_point(&mut random, 6.0)));
        let corner = |axis: usize, signs: usize| {
            centre + turn * DVec3::AXES[axis] * if signs >> axis & 1 == 0 { 300.0 } else { -300.0 }
        };
        let octahedron: Vec<Triangle> = (0..8).map(|signs| [0, 1, 2].map(|axis| corner(axis, signs))).collect();
        let scene = scene_of(std::slice::from_ref(&octahedron), Level::new());
        for [a, b, _] in octahedron.into_iter().cycle().take(4000) {
            let (origin, edge) = (centre + any_point(&mut random, 100.0), a.lerp(b, random.f64().powi(8)));
            assert!(scene.cast_one(origin.as_vec3(), (edge - origin).as_vec3(), 2.0).distance < 1.01);
        }
    }
}

#[test]
fn a_rectangle_with_points_along_its_edge_is_one_quad() {
    let points = [(0, 0), (3, 0), (7, 0), (10, 0), (10, 5), (0, 5)].map(|(x, y)| DVec3::new(x.into(), y.into(), 0.0));
    assert_eq!(quads(&points, &[[0, 1, 5], [1, 2, 5], [2, 4, 5], [2, 3, 4]], DVec3::Z, 0, false).len(), 1);
}

#[test]
fn replacing_a_block_again_and_again_takes_no_more_memory() {
    let wall = |z: f64| {
        quads(
            &[DVec3::new(-9.0, -9.0, z), DVec3::new(0.0, 9.0, z), DVec3::new(9.0, -9.0, z)],
            &[[0, 1, 2]],
            DVec3::NEG_Z,
            7,
            false,
        )
    };
    let mut scene = Scene::default();
    for step in 1..3000 {
        scene.replace(vec![([0; 3], wall(step.into())), ([1; 3], wall(5000.0))]);
        let hit = scene.cast_one(Vec3::ZERO, Vec3::Z, FAR);
        assert_eq!((hit.owner, hit.distance), (7, step as f32));
    }
    assert!(scene.forest.len() < 1100);
}
