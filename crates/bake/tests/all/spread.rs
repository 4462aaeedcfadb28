//! Light that comes from all round: bounces, the sky, emissive textures and decals, and the probes that hold it.

use std::f32::consts::PI;

use glam::{DVec2, DVec3, Vec3};
use hammerite_bake::{SUN_CLASS, keys};
use hammerite_core::{BrushKind, Decal, DecalId, Look};

use crate::scene::{GREY, Scene, assert_close, at, linear};

/// The share of the light of a square, `side` wide, that falls on a point `distance` straight in front of it.
fn form_factor(side: f32, distance: f32) -> f32 {
    let slope = side / 2.0 / (side / 2.0).hypot(distance);
    4.0 / PI * slope * slope.atan()
}

fn furnace(albedo: u8) -> Scene {
    let mut scene = Scene::suite();
    scene.add(BrushKind::Detail, [30, 0, 30], [53, 20, 61], "grey");
    for name in ["grey", "red"] {
        scene.paint(name, [albedo, albedo, albedo, 255]).paint(&format!("{name}_emission"), [128, 128, 128, 255]);
    }
    scene
}

#[test]
fn evenly_glowing_walls_are_evenly_lit_by_every_bounce() {
    for albedo in [0, GREY, 243] {
        let lit = furnace(albedo).bake();
        for point in
            [[128, 1, 40], [3, 1, 3], [255, 124, 252], [95, 3, 128], [54, 1, 40], [300, 95, 40], [511, 64, 128]]
        {
            assert_close(lit.near(at(point)).y, linear(128) / (1.0 - linear(albedo)), 0.04);
        }
    }
}

#[test]
fn the_walls_of_a_closed_room_absorb_all_that_the_lamp_gives() {
    let mut scene = Scene::suite();
    scene.paint("red", [GREY, GREY, GREY, 255]).light([192, 80, 208], &[]);
    let (lit, mut absorbed) = (scene.bake(), 0.0);
    for (surface, chart) in lit.lightmap.charts() {
        for [a, b, c] in surface.triangles.iter().map(|corners| corners.map(|corner| surface.points[corner as usize])) {
            let points = (0..2000)
                .map(f64::from)
                .map(|step| a.lerp(b.lerp(c, (step * 0.618_034).fract()), ((step + 0.5) / 2000.0).sqrt()));
            let mean = points.map(|point| chart.sample(point, |_| Vec3::ONE).x).sum::<f32>() / 2000.0;
            absorbed += mean * PI * (b - a).cross(c - a).length() as f32 / 2.0 / 1024.0 * (1.0 - linear(GREY));
        }
    }
    assert_close(absorbed, 4.0 * PI * 40.0, 0.02);
}

#[test]
fn a_glowing_panel_of_any_size_lights_by_its_form_factor() {
    for half in [8, 32, 128] {
        let mut scene = Scene::room([512, 128, 512], "black");
        scene.paint("panel", [0, 0, 0, 255]).paint("panel_emission", [255; 4]);
        let panel = scene.add(BrushKind::Solid, [256 - half, 120, 256 - half], [256 + half, 128, 256 + half], "black");
        scene.map.brush_mut(panel).unwrap().faces[3].look = Look::textured("panel");
        let want = form_factor(2.0 * half as f32, 120.0);
        assert_close(scene.bake().floor(256, 256).x, want, 0.1);
        scene.map.brush_mut(panel).unwrap().properties.set(keys::GLOW, 10.0);
        assert_close(scene.bake().floor(256, 256).x, 10.0 * want, 0.1);
    }
}

#[test]
fn the_sky_lights_by_how_much_of_it_is_seen_and_ambient_light_is_added_once() {
    let mut scene = Scene::room([512, 192, 512], "black");
    scene.open_to_sky();
    let sun = scene.entity(
        SUN_CLASS,
        [8; 3],
        &[(keys::INTENSITY, 0.0.into()), (keys::SKY_COLOR, DVec3::new(2.0, 0.0, 0.0).into())],
    );
    scene.set(sun, keys::AMBIENT, DVec3::new(0.0, 0.25, 0.0));
    let light = scene.bake().floor(256, 256);
    assert_close(light.x, 2.0 * form_factor(512.0, 192.0), 0.02);
    assert_eq!((light.y, light.z), (0.25, 0.0));
}

#[test]
fn there_is_no_seam_where_two_brushes_share_a_floor() {
    let mut scene = Scene::room([203, 128, 256], "grey");
    scene.add(BrushKind::Air, [203, 0, 0], [500, 128, 256], "grey");
    scene.light([150, 90, 100], &[]);
    let lit = scene.bake();
    for z in (1..256).step_by(11) {
        let [left, right] = [202.99, 203.01].map(|x| lit.near(DVec3::new(x, 0.5, z.into())).x);
        assert_close(left, right, 0.01);
    }
}

#[test]
fn the_bake_is_the_same_on_any_number_of_threads() {
    let mut scene = furnace(GREY);
    scene.light([192, 80, 208], &[(keys::RADIUS, 8.0.into()), (keys::DYNAMIC, true.into())]);
    let [one, three] = [1, 3]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| scene.bake()));
    assert!(one.lightmap.charts().map(|chart| chart.1).eq(three.lightmap.charts().map(|chart| chart.1)));
}

fn add_decal(scene: &mut Scene, texture: &str, position: [i32; 3], normal: DVec3, size: f64) -> DecalId {
    let id = scene.map.new_id();
    scene.map.decals.set(Decal { id, ..Decal::on_wall(texture, at(position), normal, DVec2::splat(size)) });
    id
}

#[test]
fn a_decal_that_opts_in_adds_its_emission_and_its_colour() {
    let mut scene = Scene::room([512, 128, 512], "black");
    scene.paint("sign", [0, 0, 0, 255]).paint("sign_emission", [0, 0, 255, 255]).paint("stain", [255, 0, 0, 255]);
    scene.light([256, 64, 256], &[(keys::COLOR, DVec3::X.into()), (keys::CONE, 60.0.into())]);
    let decals = [
        add_decal(&mut scene, "sign", [256, 128, 256], DVec3::NEG_Y, 150.0),
        add_decal(&mut scene, "stain", [256, 0, 256], DVec3::Y, 128.0),
    ];
    let lit = scene.bake();
    assert_eq!((lit.floor(256, 256).z, lit.near(at([256, 127, 256])).x), (0.0, 0.0));
    decals.into_iter().for_each(|id| scene.map.decals.get_mut(id).unwrap().properties.set(keys::BAKE, true));
    let lit = scene.bake();
    assert_close(lit.floor(256, 256).z, form_factor(150.0, 128.0), 0.1);
    assert!(lit.near(at([256, 127, 256])).x > 0.05);
}

#[test]
fn a_decal_is_clipped_to_the_walls_that_it_covers() {
    let mut scene = Scene::suite();
    let id = add_decal(&mut scene, "red", [256, 96, 128], DVec3::NEG_X, 40.0);
    let pieces = scene.map.decals.get(id).unwrap().pieces(&scene.world());
    let area = |corners: &[(DVec3, DVec2)]| {
        corners.windows(2).map(|edge| (edge[0].0 - corners[0].0).cross(edge[1].0 - corners[0].0).x).sum::<f64>() / -2.0
    };
    assert_close(pieces.iter().map(|piece| area(&piece.corners)).sum::<f64>() as f32, 1200.0, 1e-6);
    for &(point, picture) in pieces.iter().flat_map(|piece| &piece.corners) {
        assert!(
            picture.abs_diff_eq(DVec2::new(point.z - 108.0, 116.0 - point.y) / 40.0, 1e-9),
            "upright and unmirrored"
        );
    }
}

#[test]
fn probes_match_the_walls() {
    let lit = furnace(GREY).bake();
    for point in [[40, 60, 200], [288, 20, 80], [500, 120, 10]] {
        let cube = lit.lightmap.light_at(&lit.world, at(point), 0.0).unwrap();
        assert_close(cube.toward(Vec3::new(0.6, -0.8, 0.0)).x, linear(128) / (1.0 - linear(GREY)), 0.06);
    }
}

#[test]
fn probes_know_where_the_lamp_is_follow_its_switch_and_stop_at_walls() {
    let mut scene = Scene::room([512, 192, 512], "black");
    scene.add(BrushKind::Solid, [300, 0, 0], [301, 192, 512], "black");
    let lamp = scene.light([224, 160, 224], &[(keys::DYNAMIC, true.into())]);
    let light_at = |scene: &Scene, point| {
        let lit = scene.bake();
        lit.lightmap.light_at(&lit.world, at(point), 0.0).unwrap()
    };
    assert_close(light_at(&scene, [224, 32, 224]).toward(Vec3::Y).x, 40.0 / 16.0 / PI, 0.02);
    assert!(light_at(&scene, [224, 32, 224]).toward(Vec3::NEG_Y).x < 1e-3);
    assert_eq!(light_at(&scene, [302, 32, 224]).0, [Vec3::ZERO; 6]);
    scene.set(lamp, keys::ON, false);
    assert_eq!(light_at(&scene, [224, 32, 224]).0, [Vec3::ZERO; 6]);
}

#[test]
fn a_missing_texture_bounces_grey_and_is_named() {
    let mut scene = Scene::room([256, 128, 256], "lost");
    scene.light([128, 64, 128], &[]);
    let (lit, direct) = (scene.bake(), 10.0 / std::f32::consts::PI);
    let light = lit.floor(128, 128);
    assert!(light.min_element() > 1.02 * direct && light.max_element() < 1.05 * light.min_element(), "{light}");
    assert!(lit.lightmap.warnings(&scene.library)[0].contains("\"lost\""));
}
