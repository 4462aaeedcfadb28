use std::f32::consts::PI;

use glam::dvec3;
use hammerite_core::*;
use hammerite_material::{Picture, srgb};

use crate::studio::*;

fn lamp(intensity: f64) -> Properties {
    Properties::default().with("intensity", intensity)
}

#[test]
fn a_matte_floor_shows_albedo_times_light_plus_emission() {
    let mut studio = Studio::with_floor("grey");
    studio.add_light(dvec3(0.0, 64.0, 0.0), lamp(10.0));
    studio.bake();
    // Two metres below the lamp. The black walls bounce nothing.
    let reflected = srgb::decode(128) * 10.0 / 4.0 / PI;
    assert!(studio.middle()[0].abs_diff(srgb::encode(reflected)) <= 2);
    studio.view.exposure = 1.0;
    assert!(studio.middle()[0].abs_diff(srgb::encode(2.0 * reflected)) <= 2);
    studio.view.exposure = 0.0;
    studio.paint("grey_emission", Picture::filled(1, 1, GREY));
    assert!(studio.middle()[0].abs_diff(srgb::encode(reflected + srgb::decode(128))) <= 2);
}

#[test]
fn very_bright_light_keeps_its_shading() {
    let mut studio = Studio::with_floor("grey");
    studio.add_light(dvec3(0.0, 64.0, 0.0), lamp(200.0));
    studio.bake();
    let picture = studio.shoot();
    assert!(picture.at(MIDDLE, MIDDLE)[0] < 255 && picture.at(MIDDLE, MIDDLE)[0] > picture.at(0, 0)[0] + 3);
}

#[test]
fn dynamic_lights_add_up_to_the_static_picture_and_flicker_with_no_upload() {
    let lit = |dynamic: bool, pattern: &str| {
        let mut studio = Studio::with_floor("grey");
        for (x, colour) in [(-40.0, [1.0, 0.2, 0.0]), (40.0, [0.0, 0.3, 1.0])] {
            let lamp = lamp(5.0).with("color", colour.to_vec()).with("dynamic", dynamic).with("pattern", pattern);
            studio.add_light(dvec3(x, 50.0, 0.0), lamp);
        }
        studio.bake();
        studio
    };
    assert!(greatest_difference(&lit(false, "").shoot(), &lit(true, "").shoot()) <= 2);
    let mut studio = lit(true, "ma");
    assert!(studio.middle()[0] > 40);
    studio.renderer.take_tally();
    studio.view.seconds = 0.1;
    assert!(studio.middle()[0] < 10);
    let work = studio.renderer.take_tally();
    assert_eq!((work.vertices, work.charts), (0, 0));
}

/// The floor's picture has its top toward -Z, so that is where a normal with y up leans.
#[test]
fn a_normal_map_leans_into_baked_and_dynamic_light() {
    for (dynamic, lamp_at, toward, away) in
        [(false, dvec3(80.0, 50.0, 0.0), [200, 128], [56, 128]), (true, dvec3(0.0, 50.0, -80.0), [128, 200], [128, 56])]
    {
        let mut studio = Studio::with_floor("grey");
        studio.add_light(lamp_at, lamp(40.0).with("dynamic", dynamic));
        studio.bake();
        let plain = studio.middle()[0];
        let [toward, flat, away] = [toward, [128, 128], away].map(|[x, y]| {
            studio.paint("grey_normal", Picture::filled(4, 4, [x, y, 255, 255]));
            studio.middle()[0]
        });
        assert!(toward > flat + 10 && flat > away + 10 && flat.abs_diff(plain) <= 2, "{toward} {flat} {away} {plain}");
    }
}

#[test]
fn a_smooth_floor_has_a_highlight_and_gold_colours_it() {
    let mut studio = Studio::with_floor("grey");
    studio.add_light(dvec3(0.0, 96.0, 0.0), lamp(4.0));
    studio.bake();
    let [rough, smooth, gold] = [[0, 10], [170, 10], [100, 231]].map(|[smoothness, code]| {
        studio.paint("grey_specular", Picture::filled(4, 4, [smoothness, code, 0, 0]));
        studio.shoot()
    });
    assert!(smooth.at(MIDDLE, MIDDLE)[0] > rough.at(MIDDLE, MIDDLE)[0] + 30);
    assert!(smooth.at(2, 2)[0].abs_diff(rough.at(2, 2)[0]) < 6);
    let [red, green, blue, _] = gold.at(MIDDLE, MIDDLE);
    assert!(red > green && green > blue + 15);
}

#[test]
fn a_wall_that_has_moved_keeps_its_old_light_until_new_light_comes() {
    let mut studio = Studio::with_floor("grey");
    studio.add_light(dvec3(0.0, 64.0, 0.0), lamp(2.0));
    studio.bake();
    let before = studio.middle();
    studio.edit(&Edit::Translate { brushes: vec![BrushId(1)], entities: vec![], by: dvec3(8.0, 0.0, 0.0), lock: true });
    assert!(studio.middle()[0].abs_diff(before[0]) <= 4);
}
