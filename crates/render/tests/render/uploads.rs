use glam::{DVec3, dvec3};
use hammerite_core::*;
use hammerite_material::Picture;
use hammerite_render::*;

use crate::studio::*;

fn rooms(side: i32) -> Studio {
    let mut studio = Studio::new();
    for (x, z) in (0..side * side).map(|index| (index % side * 512, index / side * 512)) {
        studio.add(
            BrushKind::Air,
            [x + 16, 0, z + 16],
            [x + 400, 128, z + 400],
            ["red", "green"][(x / 512 % 2) as usize],
        );
    }
    studio.view.camera = Camera::looking(dvec3(200.0, 96.0, 200.0), dvec3(0.0, 0.0, 0.0));
    studio
}

fn work_of(studio: &mut Studio, change: impl FnOnce(&mut Studio)) -> Tally {
    studio.shoot();
    studio.renderer.take_tally();
    change(studio);
    studio.shoot();
    studio.renderer.take_tally()
}

fn moved(brush: BrushId, by: DVec3) -> Edit {
    Edit::Translate { brushes: vec![brush], entities: vec![], by, lock: true }
}

#[test]
fn an_edit_uploads_and_draws_the_same_in_any_size_of_level() {
    let [small, large] =
        [4, 24].map(|side| work_of(&mut rooms(side), |it| it.edit(&moved(BrushId(1), DVec3::X * 8.0))));
    assert_eq!(small, large);
    assert_eq!((small.vertices, small.textures), (24, 0));
}

#[test]
fn a_whole_level_in_view_takes_one_draw_for_each_texture() {
    let mut studio = rooms(24);
    studio.view.camera = Camera::looking(dvec3(6000.0, 30_000.0, 6000.0), dvec3(6000.0, 0.0, 6000.0));
    assert_eq!(work_of(&mut studio, |_| ()), Tally { draws: 2, triangles: 24 * 24 * 12, ..Tally::default() });
}

#[test]
fn a_changed_picture_is_the_only_thing_uploaded() {
    let work = work_of(&mut rooms(2), |studio| studio.paint("red", Picture::filled(2, 2, BLUE)));
    assert_eq!((work.vertices, work.textures), (0, 1));
}

#[test]
fn after_any_edits_the_picture_is_that_of_a_new_renderer() {
    let (mut studio, mut random) = (rooms(5), fastrand::Rng::with_seed(2));
    studio.add_light(dvec3(200.0, 100.0, 200.0), Properties::default());
    studio.view = View {
        edges: true,
        ..View::new(Camera::looking(dvec3(1200.0, 2400.0, 1200.0), dvec3(1200.0, 0.0, 1200.0)), [160; 2])
    };
    for step in 0..60 {
        let brushes: Vec<BrushId> = studio.map.brush_ids().collect();
        let brush = brushes[random.usize(..brushes.len())];
        let (x, z) = (random.i32(0..2400), random.i32(0..2400));
        match random.u8(..6) {
            0 => drop(studio.add(BrushKind::Air, [x, -64, z], [x + 700, 64, z + 90], "blue")),
            1 => drop(studio.map.remove_brush(brush)),
            2 => drop(studio.hidden.remove(&brush) || studio.hidden.insert(brush)),
            3 => studio.edit(&Edit::SetTexture { faces: vec![FaceId { brush, index: 3 }], texture: "grey".into() }),
            _ => studio.edit(&moved(brush, dvec3(f64::from(x / 4 - 300), 0.0, f64::from(z / 4 - 300)))),
        }
        if step % 25 == 20 {
            studio.bake();
        }
        studio.shoot();
    }
    let followed = studio.shoot();
    studio.renderer = Renderer::headless().unwrap();
    assert_eq!(greatest_difference(&followed, &studio.shoot()), 0);
}
