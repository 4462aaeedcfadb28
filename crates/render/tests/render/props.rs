//! Models in the level.

use std::sync::Arc;

use glam::{DAffine3, Vec2, Vec3, dvec3, vec2, vec3};
use hammerite_core::Properties;
use hammerite_material::{Library, Model, ModelPart, Picture, Prop, Props};

use crate::studio::{GREY, Studio, hue, quartered, quarters};

/// A level square that faces up and fills the picture, 32 units above `x`.
fn square(picture: Picture, x: f64) -> Props {
    let uvs = vec![Vec2::ZERO, vec2(1.0, 0.0), Vec2::ONE, vec2(0.0, 1.0)];
    let part = ModelPart {
        positions: uvs.iter().map(|uv| vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * 96.0).collect(),
        normals: vec![Vec3::Y; 4],
        colours: vec![Vec3::ONE; 4],
        triangles: vec![[0, 2, 1], [0, 3, 2]],
        texture: "own".into(),
        uvs,
        ..ModelPart::default()
    };
    let model = Model { textures: Library::default().with_picture("own", picture), ..Model::new(vec![part]) };
    Props::unit(1, Prop { model: Arc::new(model), to_world: DAffine3::from_translation(dvec3(x, 32.0, 0.0)) })
}

#[test]
fn a_prop_shows_its_own_picture_where_it_stands_and_is_uploaded_once() {
    let mut studio = Studio::with_floor("black");
    studio.renderer.show_props(&square(quartered(16), 0.0));
    assert_eq!(quarters(&studio.shoot()), "rgb-");
    studio.renderer.take_tally();
    studio.shoot();
    assert_eq!(studio.renderer.take_tally().vertices, 0);
    studio.renderer.show_props(&square(quartered(16), 48.0));
    assert_eq!(quarters(&studio.shoot()), "-r-b");
    studio.renderer.show_props(&Props::new());
    assert_eq!(quarters(&studio.shoot()), "----");
}

#[test]
fn a_prop_takes_the_light_of_its_room_when_that_arrives() {
    let mut studio = Studio::with_floor("black");
    studio.renderer.show_props(&square(Picture::filled(2, 2, GREY), 0.0));
    assert_eq!(hue(studio.middle()), '-');
    studio.add_light(dvec3(0.0, 120.0, 0.0), Properties::default().with("color", dvec3(0.0, 1.0, 0.0)));
    studio.bake();
    assert_eq!(hue(studio.middle()), 'g');
}
