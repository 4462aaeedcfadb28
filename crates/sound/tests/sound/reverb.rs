use hammerite_core::{Brush, BrushKind};
use hammerite_sound::Acoustics;

use crate::levels::{block, point, world_of};

fn time_in(change: impl Fn(&mut Brush)) -> f64 {
    let mut hall = block(BrushKind::Air, [[0, 0, 0], [320, 160, 640]]);
    change(&mut hall);
    Acoustics::new(&world_of(&[hall])).reverb_at(point([9, 9, 9])).unwrap()
}

#[test]
fn a_hall_rings_as_long_as_eyring_says() {
    // 10 by 5 by 20 metres: 1,000 cubic metres, and 700 square metres that absorb a fifth.
    let seconds = time_in(|hall| hall.faces.iter_mut().for_each(|face| face.properties.set("sound/absorption", 0.2)));
    assert!((seconds - 161.0 / (700.0 * 0.223_14 + 10.0)).abs() < 1e-3, "{seconds}");
}

#[test]
fn carpet_and_sky_deaden_a_room() {
    let wearing = |face: usize, texture: &str| time_in(|hall| hall.faces[face].look.texture = texture.into());
    assert!(wearing(2, "sky_day") < wearing(3, "red_carpet") && wearing(3, "red_carpet") < wearing(3, "stone"));
}

#[test]
fn a_property_overrides_the_formula() {
    assert_eq!(time_in(|hall| hall.properties.set("sound/reverb", 7.5)), 7.5);
}
