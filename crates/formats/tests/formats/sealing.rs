//! Hulls, welds, pinholes and leaks.

use glam::DVec3;
use hammerite_formats::import::Imported;

use crate::levels::{compiled, imported, quake_box, quake_entity};

/// A room of 128 units whose lid is in two halves, `gap` apart.
fn room_with_gap(gap: f64) -> Imported {
    let walls = [
        ([-16.0, -16.0, -16.0], [144.0, 144.0, 0.0]),
        ([-16.0, -16.0, 0.0], [0.0, 144.0, 128.0]),
        ([128.0, -16.0, 0.0], [144.0, 144.0, 128.0]),
        ([0.0, -16.0, 0.0], [128.0, 0.0, 128.0]),
        ([0.0, 128.0, 0.0], [128.0, 144.0, 128.0]),
        ([-16.0, -16.0, 128.0], [64.0, 144.0, 144.0]),
        ([64.0 + gap, -16.0, 128.0], [144.0, 144.0, 144.0]),
    ];
    let world =
        quake_entity(&[("classname", "worldspawn")], &walls.map(|(low, high)| quake_box(low, high, "wall")).concat());
    imported(&(world + &quake_entity(&[("classname", "info_player_start"), ("origin", "20 20 24")], "")))
}

fn lived_in_volume(imported: &Imported) -> f64 {
    compiled(&imported.map).rooms().iter().filter(|room| !room.void).map(|room| room.volume).sum()
}

#[test]
fn a_sealed_level_is_one_room_in_a_void() {
    let level = room_with_gap(0.0);
    assert_eq!((lived_in_volume(&level), compiled(&level.map).rooms().len()), (128.0_f64.powi(3), 2));
    assert_eq!((level.summary.leak, level.summary.warnings), (None, vec![]));
}

#[test]
fn planes_within_a_sixty_fourth_are_welded() {
    let level = room_with_gap(0.01);
    assert_eq!(level.map, room_with_gap(0.0).map);
    assert!(level.summary.warnings[0].message.contains("welded"));
}

#[test]
fn a_gap_under_an_eighth_is_plugged_from_outside() {
    let level = room_with_gap(0.1);
    assert!(level.summary.leak.is_none() && level.summary.warnings[0].message.contains("Pinhole plugs"));
    assert_eq!(compiled(&level.map).leak(), None);
    let extra = lived_in_volume(&level) - 128.0_f64.powi(3);
    assert!((0.0..=0.1 * 160.0 * 16.0 + 1e-3).contains(&extra), "{extra}");
}

#[test]
fn a_real_hole_is_a_leak_whose_line_runs_through_the_air() {
    let level = room_with_gap(0.25);
    let leak = level.summary.leak.unwrap();
    assert!(leak.name.starts_with("info_player_start") && leak.name.ends_with("(line 60)"), "{}", leak.name);
    assert_eq!(leak.path[0], DVec3::new(20.0, 24.0, -20.0));
    let world = compiled(&level.map);
    let mut points =
        leak.path.windows(2).flat_map(|ends| (1..20).map(|step| ends[0].lerp(ends[1], f64::from(step) / 20.0)));
    assert!(points.all(|point| world.is_air(point)));
    let end = leak.path[leak.path.len() - 1];
    assert!(end.y > 128.0 && level.map.brushes().count() == 8, "{end}");
}
