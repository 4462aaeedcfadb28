//! Dynamic lights.

use glam::{DVec3, Vec3};
use hammerite_bake::{SLOTS, Source, digest, direct_light, keys};
use hammerite_core::{EntityId, Unobserved};

use crate::scene::{Scene, assert_close};

fn with_lamps(count: i32, dynamic: bool) -> (Scene, Vec<EntityId>) {
    let mut scene = Scene::suite();
    let mut lamp = |index: i32| {
        let (color, intensity) = (DVec3::new(1.0, 0.2 * f64::from(index), 0.5), 40.0 / f64::from(index + 1));
        let properties =
            [(keys::COLOR, color.into()), (keys::INTENSITY, intensity.into()), (keys::DYNAMIC, dynamic.into())];
        scene.light([40 + 30 * index, 80, 208], &properties)
    };
    let lamps = (0..count).map(&mut lamp).collect();
    (scene, lamps)
}

#[test]
fn the_sum_of_the_slots_equals_the_static_bake() {
    for count in [1, 4, 6] {
        let dynamic = with_lamps(count, true).0.bake();
        assert!(dynamic.lightmap.charts().any(|(_, lit)| lit.light.slots.len() == SLOTS.min(count as usize)));
        let (mean, worst) = dynamic.difference(&with_lamps(count, false).0.bake());
        assert!(mean < 0.01 && worst < 0.04, "{count} lamps: {mean}, {worst}");
    }
}

#[test]
fn a_light_that_is_switched_off_takes_its_bounce_with_it() {
    let (mut scene, lamps) = with_lamps(2, true);
    scene.set(lamps[0], keys::ON, false);
    let switched = scene.bake();
    scene.map.entities.remove(lamps[0]);
    let (mean, worst) = switched.difference(&scene.bake());
    assert!(mean < 0.02 && worst < 0.08, "{mean}, {worst}");
}

#[test]
fn a_fifth_light_on_a_face_is_reported_and_the_weakest_becomes_static() {
    let (scene, lamps) = with_lamps(5, true);
    let lit = scene.bake();
    let (_, floor) = lit.lightmap.charts().find(|(surface, _)| surface.normal == DVec3::Y).unwrap();
    assert!(floor.light.slots.iter().map(|slot| slot.source).eq(lamps[..4].iter().map(|&id| Source::from(id))));
    assert_eq!(floor.light.slots[1].position, Vec3::new(70.0, 80.0, 208.0));
    assert!(lit.lightmap.warnings(&scene.library)[0].contains("face 3 of brush 1"));
    assert!(with_lamps(4, true).0.bake().lightmap.warnings(&scene.library).is_empty());
}

#[test]
fn direct_light_alone_finds_a_crowded_floor() {
    let is_floor_crowded = |count| {
        let scene = with_lamps(count, true).0;
        let lightmap = direct_light(&scene.world(), &scene.library, &Unobserved).unwrap();
        lightmap.crowded().any(|surface| surface.normal == DVec3::Y)
    };
    assert_eq!([4, 5].map(is_floor_crowded), [false, true]);
}

#[test]
fn only_what_needs_a_bake_changes_the_digest() {
    let (scene, lamps) = with_lamps(1, true);
    let digest_after = |change: &dyn Fn(&mut Scene)| {
        let mut scene = scene.clone();
        change(&mut scene);
        digest(&scene.world(), &scene.library)
    };
    let before = digest_after(&|_| ());
    assert_eq!(before, digest_after(&|scene| scene.set(lamps[0], keys::COLOR, DVec3::X)));
    assert_eq!(before, digest_after(&|scene| scene.set(lamps[0], keys::ON, false)));
    assert_eq!(before, digest_after(&|scene| scene.set(lamps[0], keys::PATTERN, "candle")));
    assert_eq!(before, digest_after(&|scene| _ = scene.paint("unused", [1; 4])));
    assert_ne!(before, digest_after(&|scene| scene.set(lamps[0], keys::INTENSITY, 41.0)));
    assert_ne!(before, digest_after(&|scene| _ = scene.paint("red", [221, 60, 50, 255])));
    assert_ne!(before, digest_after(&|scene| _ = scene.paint("red_emission", [9; 4])));
    assert_ne!(
        before,
        digest_after(&|scene| scene.map.brush_mut(2.into()).unwrap().properties.set(keys::SMOOTH, 30.0))
    );
    assert_ne!(
        before,
        digest_after(&|scene| scene.map.brush_mut(2.into()).unwrap().faces[0].look.lightmap_scale = 8.0)
    );
    assert_ne!(before, digest_after(&|scene| _ = scene.map.remove_brush(2.into())));
}

#[test]
fn a_pattern_plays_ten_letters_a_second() {
    let (mut scene, lamps) = with_lamps(1, true);
    assert!(!scene.bake().lightmap.is_animated());
    scene.set(lamps[0], keys::PATTERN, "agmy");
    let lightmap = scene.bake().lightmap;
    assert!(lightmap.is_animated());
    assert_eq!(
        [0.05, 0.15, 0.25, 0.35, 0.45].map(|seconds| lightmap.tint(lamps[0].into(), seconds).x),
        [0.0, 0.5, 1.0, 2.0, 0.0]
    );
}

#[test]
fn quake_lights_of_one_style_share_a_slot() {
    let baked = |style: f64| {
        let mut scene = Scene::room([256, 128, 256], "grey");
        (0..6).for_each(|step| {
            _ = scene.light([40 + 30 * step, 64, 128], &[("light", 120.0.into()), ("style", style.into())])
        });
        scene.bake()
    };
    let (styled, plain) = (baked(10.0), baked(0.0));
    assert!(styled.lightmap.is_animated() && styled.lightmap.charts().all(|(_, lit)| lit.light.slots.len() == 1));
    assert_close(styled.floor(100, 100).x, plain.floor(100, 100).x, 0.01);
}
