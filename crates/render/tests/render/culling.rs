use fastrand::Rng;
use glam::{DVec3, dvec3};
use hammerite_core::{BrushKind, Edit, World, compile};
use hammerite_render::Camera;

use crate::studio::{MIDDLE, Studio, greatest_difference, hue};

/// The triangles drawn with culling and without, once the two pictures are known to be the same.
#[track_caller]
fn compare(studio: &mut Studio) -> [usize; 2] {
    let [(culled, few), (whole, all)] = [true, false].map(|culling| {
        studio.view.culling = culling;
        (studio.shoot(), studio.renderer.take_tally().triangles)
    });
    assert_eq!(greatest_difference(&culled, &whole), 0, "from {:?}", studio.view.camera);
    [few, all]
}

/// One big room that is a maze of walls, with detail and some walls that are not drawn.
fn maze(rng: &mut Rng) -> Studio {
    let mut studio = Studio::new();
    studio.add(BrushKind::Air, [0, 0, 0], [2048, 128, 2048], "grey");
    for number in 0..260 {
        let (x, z, texture) = (rng.i32(0..2000), rng.i32(0..2000), ["red", "green", "blue"][number % 3]);
        let (kind, size) = match number % 4 {
            0 => (BrushKind::Detail, [24, 40, 24]),
            1 => (BrushKind::Solid, [300, 128, 16]),
            2 => (BrushKind::Solid, [16, 128, 300]),
            _ => (BrushKind::Solid, [90, rng.i32(40..200), 90]),
        };
        let id = studio.add(kind, [x, 0, z], [x + size[0], size[1], z + size[2]], texture);
        studio.map.brush_mut(id).unwrap().faces[0].look.hidden = number % 50 == 3;
        let (axis, about) = (dvec3(0.1 * rng.f64(), 1.0, 0.0), dvec3(x.into(), 0.0, z.into()));
        studio.edit(&Edit::Rotate {
            brushes: vec![id],
            entities: vec![],
            axis,
            degrees: 20.0 * rng.f64(),
            about,
            lock: true,
        });
    }
    studio
}

#[test]
fn in_one_big_room_far_less_is_drawn_and_the_picture_is_the_same_through_edits() {
    let mut rng = Rng::with_seed(3);
    let (mut studio, mut totals, mut world) = (maze(&mut rng), [0, 0], World::default());
    for _ in 0..40 {
        let brushes = rng.choice(studio.map.brush_ids().skip(1).collect::<Vec<_>>()).into_iter().collect();
        studio.edit(&Edit::Translate { brushes, entities: vec![], by: DVec3::X * 64.0, lock: true });
        world = compile(&studio.map, &world);
        let mut points = std::iter::repeat_with(|| dvec3(rng.f64() * 2048.0, rng.f64() * 128.0, rng.f64() * 2048.0));
        // On whole numbers, the eye is often exactly in the plane between two cells.
        let eye =
            points.by_ref().map(|point| (point / 32.0).round() * 32.0).find(|&point| world.is_air(point)).unwrap();
        studio.view.camera = Camera::looking(eye, points.next().unwrap());
        let drawn = compare(&mut studio);
        totals = [totals[0] + drawn[0], totals[1] + drawn[1]];
    }
    assert!(totals[0] * 2 < totals[1], "{totals:?}");
}

#[test]
fn a_room_behind_a_wall_is_drawn_only_when_that_is_hidden_or_the_eye_is_against_it() {
    let mut studio = Studio::new();
    let near = studio.add(BrushKind::Air, [0, 0, 0], [256, 128, 256], "red");
    studio.add(BrushKind::Air, [272, 0, 0], [528, 128, 256], "green");
    let look_from = |studio: &mut Studio, x| {
        studio.view.camera = Camera::looking(dvec3(x, 64.0, 128.0), dvec3(999.0, 64.0, 128.0));
        (compare(studio)[0], hue(studio.shoot().at(MIDDLE, MIDDLE)), studio.renderer.take_tally())
    };
    assert!(matches!(look_from(&mut studio, 128.0), (12, 'r', _)));
    assert_eq!(look_from(&mut studio, 255.5).1, 'g');
    studio.hidden.insert(near);
    assert_eq!(look_from(&mut studio, 128.0).1, 'g');
}
