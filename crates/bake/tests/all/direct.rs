//! Lamps and their shadows. Black walls keep bounces out of the answers.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use hammerite_bake::{BakeError, Quality, SUN_CLASS, bake, keys};
use hammerite_core::{Brush, BrushId, BrushKind, Cancelled, Edit, Look, Observer, Plane, Unobserved, turn};
use hammerite_material::Picture;

use crate::scene::{Scene, assert_close, at};

fn dark_hall() -> Scene {
    Scene::room([512, 192, 512], "black")
}

/// What a light of intensity 40, 128 above the floor, gives this far from the point under it.
fn lamp_on_floor(aside: f32) -> f32 {
    let metres = aside.hypot(128.0) / 32.0;
    40.0 * (4.0 / metres) / metres.powi(2) / PI
}

#[test]
fn a_lamp_follows_the_inverse_square_and_the_cosine() {
    let mut scene = dark_hall();
    scene.light([256, 128, 256], &[(keys::COLOR, DVec3::new(1.0, 0.5, 0.0).into())]);
    let lit = scene.bake();
    for (x, z) in [(0, 0), (37, 5), (-90, 60), (200, -170), (-255, -255)] {
        let (got, want) = (lit.floor(256 + x, 256 + z), lamp_on_floor((x as f32).hypot(z as f32)));
        assert!(got.abs_diff_eq(Vec3::new(1.0, 0.5, 0.0) * want, want * 0.02), "{got}, not {want}");
    }
}

#[test]
fn the_stored_direction_points_at_the_lamp() {
    let mut scene = dark_hall();
    scene.light([256, 128, 256], &[]);
    let lit = scene.bake();
    let (_, floor) = lit.lightmap.charts().find(|(surface, _)| surface.normal == DVec3::Y).unwrap();
    let direction =
        Vec3::from(floor.light.directions[floor.chart.filter(at([128, 0, 256]))[0].0].map(f32::from)) / 127.0;
    assert!(direction.abs_diff_eq(Vec3::new(1.0, 1.0, 0.0).normalize(), 0.02), "{direction}");
}

#[test]
fn a_spot_lights_only_its_cone_and_a_range_ends_a_lamp() {
    for (key, value) in [(keys::CONE, 90.0), (keys::RANGE, 180.0)] {
        let mut scene = dark_hall();
        scene.light([256, 128, 256], &[(key, value.into())]);
        let lit = scene.bake();
        assert_close(lit.floor(288, 256).x, lamp_on_floor(32.0), 0.02);
        assert_eq!(lit.floor(416, 256).x, 0.0);
    }
}

#[test]
fn a_radius_softens_a_shadow_by_the_share_of_the_lamp_that_is_hidden() {
    let mut scene = dark_hall();
    scene.add(BrushKind::Detail, [0, 63, 0], [256, 64, 512], "black");
    let lamp = scene.light([256, 128, 256], &[]);
    assert_eq!(scene.bake().floor(224, 256).x, 0.0);
    scene.set(lamp, keys::RADIUS, 56.0);
    let lit = scene.bake();
    assert_close(lit.floor(256, 256).x, lamp_on_floor(0.0) / 2.0, 0.12);
    assert!((0.08..0.3).contains(&(lit.floor(224, 256).x / lamp_on_floor(32.0))));
    assert_close(lit.floor(352, 256).x, lamp_on_floor(96.0), 0.02);
}

#[test]
fn detail_casts_a_shadow_where_its_mask_is_opaque() {
    let mut scene = dark_hall();
    let half = Picture::from_fn(2048, 1, |x, _| [0, 0, 0, if x < 1024 { 255 } else { 0 }]);
    scene.library = scene.library.with_picture("!half", half);
    scene.light([256, 128, 256], &[]);
    let grate = scene.add(BrushKind::Detail, [128, 64, 128], [384, 68, 384], "!half");
    let lit = scene.bake();
    assert_eq!(lit.floor(192, 256).x, 0.0);
    assert_close(lit.floor(320, 256).x, lamp_on_floor(64.0), 0.02);
    scene.map.brush_mut(grate).unwrap().properties.set(keys::SHADOW, false);
    assert_close(scene.bake().floor(192, 256).x, lamp_on_floor(64.0), 0.02);
}

#[test]
fn a_crate_leaves_no_dark_rim_on_the_floor() {
    let mut scene = dark_hall();
    scene.light([256, 128, 256], &[]);
    for start in [320, 321, 329] {
        let mut scene = scene.clone();
        scene.add(BrushKind::Detail, [start, 0, 200], [400, 40, 300], "black");
        assert_close(
            scene.bake().near(DVec3::new(f64::from(start) - 0.5, 0.1, 256.0)).x,
            lamp_on_floor(start as f32 - 256.0),
            0.06,
        );
    }
}

#[test]
fn no_light_passes_a_thin_wall_at_any_angle_or_place() {
    for (degrees, offset) in [(0.0, 0), (37.0, 0), (61.0, 9000), (12.0, -120_000)] {
        let mut scene = Scene::room([256, 128, 256], "grey");
        let wall = scene.add(BrushKind::Solid, [117, -8, -8], [118, 136, 264], "grey");
        let lamp = scene.light([100, 20, 128], &[(keys::INTENSITY, 1000.0.into())]);
        let (axis, brushes, entities) = (DVec3::new(2.0, 5.0, -3.0).normalize(), vec![BrushId(1), wall], vec![lamp]);
        let rotate = Edit::Rotate {
            brushes: brushes.clone(),
            entities: entities.clone(),
            axis,
            degrees,
            about: DVec3::ZERO,
            lock: true,
        };
        scene.map = scene
            .map
            .apply(&Edit::All(vec![rotate, Edit::Translate { brushes, entities, by: at([offset; 3]), lock: true }]))
            .unwrap();
        let (lit, turned) = (scene.bake(), turn(axis, degrees));
        let light = |point: [f64; 3]| lit.near(turned * DVec3::from(point) + at([offset; 3])).x;
        assert!(light([116.0, 0.25, 128.0]) > 10.0, "a dark rim, turned by {degrees}: {}", light([116.0, 0.25, 128.0]));
        for point in [[119.0, 0.25, 128.0], [118.25, 2.0, 4.0], [119.0, 127.75, 128.0], [200.0, 1.0, 128.0]] {
            assert_eq!(light(point), 0.0, "at {point:?}, turned by {degrees}");
        }
    }
}

#[test]
fn the_sun_shines_only_through_sky_faces() {
    let mut scene = dark_hall();
    let sun = [
        (keys::DIRECTION, DVec3::new(1.0, -1.0, 0.0).into()),
        (keys::SKY_INTENSITY, 0.0.into()),
        (keys::INTENSITY, 5.0.into()),
    ];
    scene.entity(SUN_CLASS, [8, 8, 8], &sun);
    assert_eq!(scene.bake().floor(300, 256).x, 0.0);
    scene.open_to_sky();
    scene.add(BrushKind::Air, [-400, 256, 0], [512, 320, 512], "black");
    let lit = scene.bake();
    assert_close(lit.floor(300, 256).x, 5.0 * 0.5_f32.sqrt() / PI, 0.01);
    assert_eq!(lit.floor(150, 256).x, 0.0, "the west wall's shadow");
    assert!(lit.lightmap.charts().all(|(surface, _)| !surface.look.is_sky()));
}

#[test]
fn a_shadow_that_ends_beside_the_joint_of_two_floors_leaves_no_seam() {
    for [from, to] in [[258, 500], [12, 257], [12, 254], [255, 500]] {
        let mut scene = Scene::room([256, 192, 256], "black");
        scene.add(BrushKind::Air, [256, 0, 0], [512, 192, 256], "black");
        scene.add(BrushKind::Detail, [from, 89, 0], [to, 90, 256], "black");
        scene.light([256, 180, 128], &[]);
        let lit = scene.bake();
        for z in [40.0, 128.0, 200.0] {
            let [left, right] = [255.99, 256.01].map(|x| lit.near(DVec3::new(x, 0.5, z)).x);
            assert!(left > 0.0);
            assert_close(left, right, 0.01);
        }
    }
}

#[test]
fn a_threshold_has_no_seam_at_its_jambs() {
    for (lamp, x) in [([200, 80, 230], 256.0), ([200, 80, 10], 256.0), ([380, 80, 230], 320.0), ([380, 80, 10], 320.0)]
    {
        let mut scene = Scene::room([256, 128, 256], "black");
        scene.add(BrushKind::Air, [256, 0, 64], [320, 96, 128], "black");
        scene.add(BrushKind::Air, [320, 0, 0], [576, 128, 256], "black");
        scene.light(lamp, &[]);
        let lit = scene.bake();
        for z in [66.0, 126.0] {
            let [left, right] = [x - 0.01, x + 0.01].map(|x| lit.near(DVec3::new(x, 0.5, z)).x);
            assert_close(left, right, 0.02);
        }
    }
}

#[test]
fn a_slanting_shadow_has_half_the_light_all_along_its_edge() {
    let mut scene = dark_hall();
    scene.light([256, 128, 256], &[]);
    let roof = scene.add(BrushKind::Detail, [16, 63, 16], [496, 64, 496], "black");
    let planes = scene.map.brush(roof).unwrap().faces.iter().map(|face| face.plane).collect::<Vec<_>>();
    let cut = Plane::new(7, 0, -1, 6 * 256).unwrap();
    scene.map.remove_brush(roof);
    scene.map.push_brush(Brush::new(BrushKind::Detail, planes.into_iter().chain([cut]), &Look::textured("black")));
    let lit = scene.bake();
    for along in (-112..112).step_by(4).map(f64::from) {
        let aside = DVec3::new(along / 7.0, 0.0, along);
        let got = lit.near(DVec3::new(256.0, 0.5, 256.0) + aside).x;
        assert_close(got, lamp_on_floor(aside.length() as f32) / 2.0, 0.2);
    }
}

#[test]
fn a_quake_sun_that_runs_along_a_wall_leaves_it_dark() {
    let wall_at = |mangle: &str| {
        let mut scene = dark_hall();
        scene.open_to_sky();
        scene.map.properties.set("_sunlight", 256.0);
        scene.map.properties.set("_sun_mangle", mangle);
        scene.bake().near(at([511, 96, 256])).x
    };
    assert!(wall_at("0 -89.99 0") < 1e-4);
    assert_close(wall_at("0 -60 0"), 0.75_f32.powf(2.2), 0.01);
}

#[test]
fn a_smooth_pillar_is_lit_as_a_cylinder() {
    let mut scene = dark_hall();
    let side = |step: i32| {
        DVec3::new((f64::from(step) * 30.0).to_radians().cos(), 0.0, (f64::from(step) * 30.0).to_radians().sin())
    };
    let sides = (0..12).map(|step| Plane::nearest(side(step), side(step).dot(at([256, 0, 256])) + 64.0).unwrap());
    let ends = [Plane::new(0, 1, 0, 192).unwrap(), Plane::new(0, -1, 0, 0).unwrap()];
    let pillar = scene.map.push_brush(Brush::new(BrushKind::Solid, sides.chain(ends), &Look::textured("black")));
    scene.light([500, 96, 256], &[]);
    let step_at_edge = |scene: &Scene| {
        let lit = scene.bake();
        let [a, b] = [44.5_f64, 45.5].map(|degrees| {
            lit.near(
                at([256, 96, 256]) + DVec3::new(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin()) * 66.4,
            )
            .x
        });
        a / b
    };
    assert!(step_at_edge(&scene) > 2.0);
    scene.map.brush_mut(pillar).unwrap().properties.set(keys::SMOOTH, 45.0);
    assert_close(step_at_edge(&scene), 1.0, 0.1);
}

#[test]
fn quake_lights_keep_their_falloff_and_add_as_quake_adds_them() {
    let shown = |keys: &[(&str, &str)], copies: usize| {
        let mut scene = dark_hall();
        let keys: Vec<_> = keys.iter().map(|(key, text)| (*key, (*text).into())).collect();
        (0..copies).for_each(|_| _ = scene.entity("light_fluoro", [256, 128, 256], &keys));
        scene.bake().floor(256, 256).x.powf(1.0 / 2.2) * 256.0
    };
    assert_close(shown(&[("light", "300")], 1), 172.0, 0.01);
    assert_close(shown(&[("light", "300")], 2), 344.0, 0.01);
    assert_close(shown(&[("light", "300"), ("wait", "2")], 1), 44.0, 0.01);
    assert_close(shown(&[("light", "200"), ("delay", "1"), ("wait", "2")], 1), 100.0, 0.01);
    assert_close(shown(&[("light", "200"), ("delay", "2"), ("wait", "2")], 1), 50.0, 0.01);
    assert_close(shown(&[("light", "200"), ("delay", "5"), ("_color", "128 0 0")], 1), 25.1, 0.01);
    assert_close(shown(&[("light", "90"), ("delay", "4")], 2), 90.0, 0.01);
    assert_close(shown(&[("light", "300"), ("mangle", "0 -90 0")], 1), 172.0, 0.01);
    assert_eq!(shown(&[("light", "300"), ("mangle", "0 0 0")], 1), 0.0);
}

#[test]
fn a_quake_surface_light_stands_on_its_texture_and_not_at_its_entity() {
    let mut scene = dark_hall();
    scene.paint("tlight", [0, 0, 0, 255]).add(BrushKind::Solid, [48, 64, 48], [80, 72, 80], "black");
    scene.map.brush_mut(BrushId(2)).unwrap().faces[3].look = Look::textured("tlight");
    scene.light([448, 64, 448], &[("light", 200.0.into()), ("_surface", "TLIGHT".into())]);
    let lit = scene.bake();
    assert_close(lit.floor(64, 64).x, (138.0_f32 / 256.0).powf(2.2), 0.02);
    assert_eq!(lit.floor(448, 448).x, 0.0);
}

#[test]
fn absurd_numbers_give_finite_light() {
    let mut scene = Scene::room([128; 3], "grey");
    for value in [-1e300, 0.0, 1e-300, 1e300] {
        let names = [
            keys::INTENSITY,
            keys::RADIUS,
            keys::RANGE,
            keys::CONE,
            keys::CONE_INNER,
            "light",
            "wait",
            "angle",
            "_deviance",
        ];
        for name in names {
            scene.light([0, 64, 64], &[(name, value.into()), (keys::DIRECTION, DVec3::splat(value).into())]);
            scene.light([64, 0, 64], &[("light", 300.0.into()), (name, value.into()), ("delay", 2.0.into())]);
        }
    }
    let lit = scene.bake();
    assert!(lit.lightmap.charts().flat_map(|(_, lit)| lit.light.texels.as_flattened()).all(|part| part.is_finite()));
    assert!(lit.floor(30, 30).x > 1.0);
}

#[test]
fn too_large_a_bake_is_refused_and_names_the_faces() {
    let mut scene = Scene::room([22_000, 64, 22_000], "grey");
    scene.map.brush_mut(BrushId(1)).unwrap().faces[3].look.lightmap_scale = 4.0;
    let refusal = bake(&scene.world(), &scene.library, Quality::Draft, &Unobserved).err().unwrap();
    assert!(refusal.to_string().contains("most: face 3 of brush 1"), "{refusal}");
}

#[test]
fn a_bake_can_be_cancelled_at_every_stage() {
    struct StopAt(&'static str, std::sync::OnceLock<()>);
    impl Observer for StopAt {
        fn stage(&self, name: &'static str) {
            (name == self.0).then(|| self.1.set(()));
        }
        fn is_cancelled(&self) -> bool {
            self.1.get().is_some()
        }
    }
    let scene = Scene::suite();
    for stage in ["direct light", "links", "bounces", "gather", "probes"] {
        let outcome = bake(&scene.world(), &scene.library, Quality::Draft, &StopAt(stage, Default::default()));
        assert_eq!(outcome.err(), Some(BakeError::Cancelled(Cancelled)), "{stage}");
    }
}
