use glam::{DVec2, DVec3, DVec4, dvec3};
use hammerite_core::*;
use hammerite_material::Picture;
use hammerite_render::*;

use crate::studio::*;

#[test]
fn a_texture_reads_upright_on_a_wall_at_four_texels_a_unit() {
    let mut studio = Studio::new();
    studio.paint("quartered", quartered(256));
    studio.add(BrushKind::Air, [-256, -256, -256], [256, 256, 256], "quartered");
    // One repeat fills the picture, whose top left is then the texture's.
    for (toward, right) in [(DVec3::NEG_Z, DVec3::X), (DVec3::X, DVec3::Z), (DVec3::Z, DVec3::NEG_X)] {
        let from = right * 32.0 + DVec3::Y * 32.0;
        let camera = Camera::looking(from, from + toward);
        studio.view.camera = Camera { projection: Projection::Orthographic { height: 64.0 }, ..camera };
        assert_eq!(quarters(&studio.shoot()), "rgb-", "looking along {toward}");
    }
}

#[test]
fn a_distant_pattern_blends_as_light_does() {
    let mut studio = Studio::with_floor("stripes");
    studio.paint("stripes", Picture::from_fn(64, 64, |x, _| if x % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] }));
    let striped = studio.shoot();
    studio.paint("stripes", Picture::filled(64, 64, [188, 188, 188, 255]));
    assert!(greatest_difference(&striped, &studio.shoot()) <= 2);
}

#[test]
fn masks_sections_and_hiding_uncover_what_is_behind() {
    let mut studio = Studio::with_floor("green");
    let slab = studio.add(BrushKind::Detail, [-64, 32, -64], [64, 40, 64], "!mask");
    for (alpha, seen) in [(255, 'r'), (0, 'g'), (200, 'r')] {
        studio.paint("!mask", Picture::filled(4, 4, [160, 0, 0, alpha]));
        assert_eq!(hue(studio.middle()), seen);
    }
    studio.hidden.insert(slab);
    assert_eq!(hue(studio.middle()), 'g');
    studio.hidden.clear();
    studio.view.section = Some(DVec4::new(1.0, 0.0, 0.0, 0.0));
    assert_eq!(quarters(&studio.shoot()), "r-r-");
    studio.view.section = Some(DVec4::new(0.0, 1.0, 0.0, 20.0));
    assert_eq!(hue(studio.middle()), 'g');
}

#[test]
fn a_mask_has_no_rim_of_its_holes_colour_and_is_a_veil_from_afar() {
    let mut studio = Studio::with_floor("black");
    studio.add(BrushKind::Detail, [-100, 0, -100], [100, 1, 100], "!bars");
    studio.paint("!bars", Picture::from_fn(8, 8, |x, _| if x < 3 { RED } else { [0, 0, 255, 0] }));
    for height in [3.0, 120.0] {
        studio.view.camera = Camera::looking(DVec3::Y * height, DVec3::ZERO);
        let picture = studio.shoot();
        assert!(picture.texels.iter().all(|texel| texel[2] < 10) && picture.texels.iter().any(|texel| texel[0] > 25));
    }
}

#[test]
fn from_the_rock_a_room_is_a_dolls_house_and_from_inside_its_sky_is_unlit() {
    let mut studio = Studio::with_floor("green");
    studio.paint("sky_test", Picture::filled(4, 4, BLUE));
    studio.edit(&Edit::SetTexture { faces: vec![FaceId { brush: BrushId(1), index: 2 }], texture: "sky_test".into() });
    studio.view.camera = Camera::looking(DVec3::Y * 500.0, DVec3::ZERO);
    assert_eq!(hue(studio.middle()), 'g');
    studio.view.camera = Camera::looking(DVec3::Y * 50.0, DVec3::Y * 500.0);
    studio.view.exposure = -8.0;
    assert_eq!(studio.middle(), BLUE);
}

#[test]
fn with_no_light_each_side_of_a_box_has_its_own_shade() {
    let mut studio = Studio::new();
    studio.add(BrushKind::Air, [-64; 3], [64; 3], "grey");
    studio.view.camera = Camera::looking(DVec3::ZERO, DVec3::NEG_ONE);
    let picture = studio.shoot();
    let mut shades = [(20, 24), (44, 24), (32, 50)].map(|(x, y)| picture.at(x, y)[0]);
    shades.sort_unstable();
    assert!(shades[0] > 60 && shades.windows(2).all(|pair| pair[1] - pair[0] >= 3), "{shades:?}");
}

#[test]
fn a_decal_lies_on_its_wall_and_follows_edits() {
    let mut studio = Studio::with_floor("grey");
    studio.paint("quartered", quartered(32));
    let id = studio.map.new_id();
    studio.map.decals.set(Decal { id, ..Decal::on_wall("quartered", DVec3::ZERO, DVec3::Y, DVec2::splat(100.0)) });
    let picture = studio.shoot();
    assert_eq!(quarters(&picture), "rgb-");
    studio.map.decals.remove(id);
    let bare = studio.shoot();
    assert_eq!((quarters(&bare).as_str(), bare.at(48, 48)), ("----", picture.at(48, 48)));
}

#[test]
fn rooms_that_are_joined_share_a_colour() {
    let mut studio = Studio::new();
    let left = studio.add(BrushKind::Air, [-128, 0, -128], [0, 128, 128], "grey");
    studio.add(BrushKind::Air, [0, 0, -128], [128, 128, 128], "grey");
    studio.view.mode = ViewMode::Rooms;
    let differ = |picture: Picture| picture.at(15, MIDDLE) != picture.at(48, MIDDLE);
    assert!(differ(studio.shoot()));
    let owners = vec![Owner::Face(FaceId { brush: left, index: 0 })];
    studio.edit(&Edit::SetProperty { owners, key: "portal/open".into(), value: Some(true.into()) });
    assert!(!differ(studio.shoot()));
}

#[test]
fn marks_are_fainter_where_a_wall_hides_them() {
    let mut studio = Studio::with_floor("black");
    studio.add(BrushKind::Solid, [0, 0, -128], [128, 32, 128], "black");
    let mut overlay = Overlay::default();
    overlay.line(dvec3(-100.0, 0.0, 0.0), dvec3(100.0, 0.0, 0.0), [0, 240, 0, 255], 4.0);
    // This one begins behind the eye.
    overlay.line(dvec3(-20.0, 500.0, -20.0), dvec3(-20.0, 0.0, -20.0), [240, 0, 0, 255], 4.0);
    overlay.handle(dvec3(-28.0, 0.0, 28.0), [0, 0, 240, 255], 9.0, Shape::Square);
    let picture = studio.shoot_with(&[&overlay]);
    assert_eq!([picture.at(16, MIDDLE)[1], picture.at(48, MIDDLE)[1]], [240, 60]);
    assert_eq!([hue(picture.at(8, 8)), hue(picture.at(16, 48))], ['r', 'b']);
}

#[test]
fn edges_are_smoothed() {
    let mut studio = Studio::with_floor("black");
    let block = studio.add(BrushKind::Solid, [-20, 0, -20], [20, 1, 20], "red");
    let (axis, about) = (DVec3::Y, DVec3::ZERO);
    studio.edit(&Edit::Rotate { brushes: vec![block], entities: vec![], axis, degrees: 20.0, about, lock: true });
    let picture = studio.shoot();
    let full = picture.at(MIDDLE, MIDDLE)[0];
    assert!(picture.texels.iter().filter(|texel| (full / 5..full / 5 * 4).contains(&texel[0])).count() > 30);
}

#[test]
fn the_grid_has_lines_one_step_apart() {
    let mut studio = Studio::new();
    let above = Camera::looking(dvec3(1000.5, 50.0, 1000.5), dvec3(1000.5, 0.0, 1000.5));
    studio.view.camera = Camera { projection: Projection::Orthographic { height: SIDE.into() }, ..above };
    studio.view.grid = Some(Grid { step: 16.0, axis: 1, height: 0.0 });
    let picture = studio.shoot();
    let lines: Vec<u32> =
        (0..SIDE).filter(|&x| picture.at(x, 2)[0] > picture.at(2, 2)[0] + 5).map(|x| x + 969).collect();
    assert_eq!(lines, [976, 992, 1008, 1024]);
}

#[test]
fn every_mode_shows_something_of_its_own() {
    let mut studio = Studio::with_floor("cobble");
    studio.add(BrushKind::Solid, [-20, 0, -20], [20, 9, 20], "lava");
    studio.add_light(dvec3(40.0, 40.0, 0.0), Properties::default().with("intensity", 4.0));
    studio.bake();
    use ViewMode::*;
    let pictures = [Lit, Unlit, LightOnly, Rooms, Density, Atlas, Wireframe].map(|mode| {
        studio.view.mode = mode;
        studio.shoot()
    });
    for (index, picture) in pictures.iter().enumerate() {
        assert!(picture.texels.iter().any(|texel| *texel != picture.texels[0]), "mode {index} is blank");
        assert!(pictures[..index].iter().all(|other| greatest_difference(other, picture) > 20));
    }
}

#[test]
fn a_sky_of_clouds_shows_the_sun_where_it_is() {
    let mut studio = Studio::new();
    studio.paint("sky_black", Picture::filled(4, 4, [0, 0, 0, 255]));
    studio.add(BrushKind::Air, [-128, 0, -128], [128, 128, 128], "sky_black");
    studio.view.camera = Camera::looking(dvec3(0.0, 64.0, 0.0), dvec3(30.0, 94.0, 0.0));
    let sunless = studio.map.clone();
    for (direction, seen) in [(dvec3(-1.0, -1.0, 0.0), 'g'), (dvec3(1.0, -1.0, 0.0), '-')] {
        let properties = Properties::default().with("direction", direction).with("color", DVec3::Y);
        studio.edit(&Edit::AddEntity(Entity { properties, ..Entity::at("light_sun", DVec3::ONE) }));
        assert_eq!(hue(studio.middle()), seen);
        studio.map = sunless.clone();
        assert_eq!(studio.middle()[1], 0);
    }
}
